//! What a seat knows, as numbers. The layout is in `docs/environment.md`; changing it takes a new environment version.

use super::actions::{value_bound, write_bits};
use crate::cards::{Card, CardSet};
use crate::round::{HAND_SIZE, Position, View};
use crate::rules::{MAX_PLAYERS, Rules, Seat};

const CARDS: usize = Card::COUNT;

// Where each row starts. These have an entry for each card, and `OWNER` and `PILE` start a row for every seat.
const HAND: usize = 0;
const CHOSEN: usize = HAND + CARDS;
const UNSEEN: usize = CHOSEN + CARDS;
const LOOSE: usize = UNSEEN + CARDS;
const BUILD: usize = LOOSE + CARDS;
const VALUE: usize = BUILD + CARDS;
const MULTIPLE: usize = VALUE + CARDS;
const OWNER: usize = MULTIPLE + CARDS;
const PILE: usize = OWNER + MAX_PLAYERS * CARDS;
// These have an entry for each seat.
const TURN: usize = PILE + MAX_PLAYERS * CARDS;
const LAST: usize = TURN + MAX_PLAYERS;
const HAND_SIZES: usize = LAST + MAX_PLAYERS;
const SWEEPS: usize = HAND_SIZES + MAX_PLAYERS;
const STOCK_SIZE: usize = SWEEPS + MAX_PLAYERS;
pub const LEN: usize = STOCK_SIZE + 1;
// A state goes on with a row for every seat's hand, and one for the stock.
const HANDS: usize = LEN;
const STOCK: usize = HANDS + MAX_PLAYERS * CARDS;
pub const STATE_LEN: usize = STOCK + CARDS;

pub type Observation = [i8; LEN];

/// Writes the view, with the `chosen` cards of that seat's part-made move, over zeros. Seats are counted clockwise from
/// the one that looks.
#[inline]
pub fn write(view: &View, chosen: CardSet, out: &mut Observation) {
    let place = |seat: Seat| seat.index() + if seat < view.seat { view.players.into() } else { 0 } - view.seat.index();
    for (row, cards) in [(HAND, view.hand), (CHOSEN, chosen), (UNSEEN, view.unseen()), (LOOSE, view.table.loose)] {
        write_bits::<CARDS>(cards.0, &mut out[row..]);
    }
    for build in view.table.builds() {
        let name = build.cards().first().map_or(0, Card::index) + 1;
        for card in build.cards().into_iter().map(|card| usize::from(card.index())) {
            out[BUILD + card] = name as i8;
            out[VALUE + card] = build.value().get() as i8;
            out[MULTIPLE + card] = (!build.is_single()).into();
            out[OWNER + place(build.owner()) * CARDS + card] = 1;
        }
    }
    for seat in Seat::all(view.players) {
        let place = place(seat);
        write_bits::<CARDS>(view.piles[seat].0, &mut out[PILE + place * CARDS..]);
        out[TURN + place] = (seat == view.turn).into();
        out[LAST + place] = (Some(seat) == view.last).into();
        out[HAND_SIZES + place] = view.hand_sizes[seat] as i8;
        out[SWEEPS + place] = view.sweeps[seat] as i8;
    }
    out[STOCK_SIZE] = view.stock_size as i8;
}

#[inline]
pub fn of(view: &View, chosen: CardSet) -> Observation {
    let mut observation = [0; LEN];
    write(view, chosen, &mut observation);
    observation
}

/// Every card: seat 0's observation with the mover's `chosen` cards, then the hands, then the order of the stock.
pub fn state(position: &Position, chosen: CardSet) -> [i8; STATE_LEN] {
    let mut state = [0; STATE_LEN];
    state[..LEN].copy_from_slice(&of(&position.view(Seat::new(0)), chosen));
    for (seat, hand) in position.hands.iter().enumerate() {
        write_bits::<CARDS>(hand.0, &mut state[HANDS + seat * CARDS..]);
    }
    (1..).zip(position.stock.iter()).for_each(|(depth, card)| state[STOCK + usize::from(card.index())] = depth);
    state
}

/// A number that each entry of a state never passes. The first [`LEN`] are for an observation. None is ever below 0.
pub fn upper_bounds(rules: Rules) -> [i8; STATE_LEN] {
    let mut bounds = [1; STATE_LEN];
    bounds[BUILD..VALUE].fill(CARDS as i8);
    bounds[VALUE..MULTIPLE].fill(value_bound(rules) as i8);
    bounds[HAND_SIZES..SWEEPS].fill(HAND_SIZE as i8);
    bounds[SWEEPS..LEN].fill(CARDS as i8);
    bounds[STOCK..].fill(CARDS as i8);
    bounds
}
