//! A quick reading of what each seat's plays say of its hand. It is cheap enough to follow every play of a search.
//!
//! Each play gives three *clues* about each slot, such as "trailed, though a card of this slot could have taken much".
//! Each clue multiplies the odds of that slot's cards by a factor that is learnt in self-play.

use super::gains::{Counts, Gains, SIZES, SLOTS, size, slot_for, slot_of};
use super::grid::{cell, cells, lanes};
use super::worth::{CARD, POINT, Worth};
use crate::cards::{Card, CardSet};
use crate::round::{HAND_SIZE, Move, MoveKind, View};
use crate::rules::{HouseRule, MAX_PLAYERS, Seat};

/// The slot's gain before and after the play, the play's class, and the cards that are left in the hand.
const CHANGE: [u32; 4] = [SIZES, SIZES, 7, 3];
/// The slot, the played card's slot, the kind of move, and the cards that are left.
const PLAYED: [u32; 4] = [SLOTS as u32, SLOTS as u32, 3, 3];
/// The slot, its gain before the play, and the kind of move.
const PASSED: [u32; 3] = [SLOTS as u32, SIZES, 3];
pub const CLUES: usize = cells(&CHANGE) + cells(&PLAYED) + cells(&PASSED);

/// Under `draw`, the share of a hand that earlier clues still speak of after a play.
const STILL_HELD: f32 = 0.7;

/// The clues of a play by the view's seat to move, for each slot.
#[inline(always)]
pub fn clues(view: &View, mv: Move) -> [[u16; SLOTS]; 3] {
    let sizes = |table| Gains::on(table, view.rules, Worth::STANDARD).sizes();
    let (before, after) = (sizes(&view.table), sizes(&view.table.after(mv, view.turn)));
    let worth = Worth::STANDARD.of(mv.all_cards());
    let class = match mv.kind() {
        MoveKind::Trail => u32::from(worth > CARD) + u32::from(worth > POINT),
        MoveKind::Build => 3,
        MoveKind::Capture => 4 + u32::from(size(worth as i16) > 2) + u32::from(size(worth as i16) > 4),
    };
    let (played, kind) = (slot_of(mv.card(), view.rules) as u32, mv.kind() as u32);
    let left = u32::from(view.hand_sizes[view.turn].saturating_sub(2));
    let mut clues = [[0; SLOTS]; 3];
    for slot in 0..SLOTS {
        let (before, after) = (before[slot] as u32, after[slot] as u32);
        clues[0][slot] = cell(CHANGE, [before, after, class, left]) as u16;
        clues[1][slot] = (const { cells(&CHANGE) } + cell(PLAYED, [slot as u32, played, kind, left])) as u16;
        clues[2][slot] = (const { CLUES - cells(&PASSED) } + cell(PASSED, [slot as u32, before, kind])) as u16;
    }
    clues
}

/// How many cards the seat after the view's will hold at its next turn.
#[inline(always)]
pub fn next_hand_size(view: &View) -> u32 {
    match view.hand_sizes[view.seat.next(view.players)] {
        0 if view.stock_size > 0 => HAND_SIZE as u32,
        held => held.into(),
    }
}

/// What everybody can tell of one hand.
#[derive(Clone, Copy)]
pub struct HandOdds {
    /// How much likelier than by chance a card of each slot is to be in it.
    pub by_slot: [f32; SLOTS],
    /// A bit for each slot of which a build has shown a card that is not played yet.
    pub shown: u32,
}

impl HandOdds {
    const BLANK: HandOdds = HandOdds { by_slot: [1.0; SLOTS], shown: 0 };

    /// For each slot, how many cards of `pool` are not shown, and the chance that any one of them is among the `held`.
    #[inline(always)]
    pub fn shares(&self, pool: Counts, held: u32) -> ([f32; SLOTS], [f32; SLOTS]) {
        let mut counts = [0.0; SLOTS];
        let mut total = f32::MIN_POSITIVE;
        for (slot, count) in counts.iter_mut().enumerate() {
            *count = pool.get(slot).saturating_sub(self.shown >> slot & 1) as f32;
            total += *count * self.by_slot[slot];
        }
        let scale = held.saturating_sub(self.shown.count_ones()) as f32 / total;
        (counts, lanes(|slot| (scale * self.by_slot[slot]).min(1.0)))
    }
}

/// A hand for each seat.
#[derive(Clone, Copy)]
pub struct Odds([HandOdds; MAX_PLAYERS]);

impl Odds {
    pub const BLANK: Odds = Odds([HandOdds::BLANK; MAX_PLAYERS]);

    #[inline(always)]
    pub fn of(&self, seat: Seat) -> &HandOdds {
        &self.0[seat]
    }

    /// Takes in a play by the view's seat to move. It uses nothing of the view that is private.
    #[inline(always)]
    pub fn observe(&mut self, factors: &[f32; CLUES], view: &View, mv: Move) {
        let hand = &mut self.0[view.turn];
        if view.rules.has(HouseRule::Draw) {
            hand.by_slot = lanes(|slot| 1.0 + STILL_HELD * (hand.by_slot[slot] - 1.0));
        } else if view.hand_sizes[view.turn] == 1 {
            *hand = HandOdds::BLANK;
            return;
        }
        hand.shown &= !(1 << slot_of(mv.card(), view.rules));
        hand.shown |= mv.value().map_or(0, |value| 1 << slot_for(value, view.rules));
        for clues in clues(view, mv) {
            for (odds, clue) in hand.by_slot.iter_mut().zip(clues) {
                *odds *= factors[usize::from(clue)];
            }
        }
        // The factors fix only the odds' ratios. With no new deal to reset them, the odds would grow without end.
        if view.rules.has(HouseRule::Draw) {
            let pack = Counts::of(CardSet::ALL, view.rules);
            let total: f32 = (0..SLOTS).map(|slot| pack.get(slot) as f32 * hand.by_slot[slot]).sum();
            hand.by_slot = lanes(|slot| hand.by_slot[slot] * Card::COUNT as f32 / total);
        }
    }

    /// For each slot, the chance that the seat after the view's holds a card of it at its next turn.
    #[inline(always)]
    pub fn next_holds(&self, view: &View) -> [f32; SLOTS] {
        let (next, unseen, held) = (view.seat.next(view.players), view.unseen(), next_hand_size(view));
        let mut hand = if unseen.len() > held { self.0[next] } else { HandOdds::BLANK };
        for value in view.owned_by(next).iter() {
            hand.shown |= 1 << slot_for(value, view.rules);
        }
        let (counts, shares) = hand.shares(Counts::of(unseen, view.rules), held);
        let mut lacks: [f32; SLOTS] = lanes(|slot| (!hand.shown >> slot & 1) as f32);
        for card in [0.0, 1.0, 2.0, 3.0] {
            for slot in 0..SLOTS {
                lacks[slot] *= if card < counts[slot] { 1.0 - shares[slot] } else { 1.0 };
            }
        }
        lanes(|slot| 1.0 - lacks[slot])
    }
}
