//! Shuffling and dealing.

use super::{Position, Rng, Setup, Table};
use crate::cards::{Card, CardSet, Stock};
use crate::rules::{HouseRule, MAX_PLAYERS, Pot, Rules, Seat, Setting};

pub const HAND_SIZE: usize = 4;
/// The cards that the first deal gives to the table.
pub const TABLE_SIZE: u32 = 4;
/// Every other card is played.
pub const ROUND_PLAYS: usize = Card::COUNT - TABLE_SIZE as usize;

/// The cards that one deal gives to the hands.
pub const fn deal_size(players: u8) -> usize {
    HAND_SIZE * players as usize
}

/// The start of a round for two to four players, under a random mix of every word, and at times with a pot.
pub fn random_round(rng: &mut Rng) -> Position {
    loop {
        let players = 2 + rng.below(3) as u8;
        let mut rules = Rules::new(HouseRule::all().filter(|_| rng.below(5) == 0));
        for setting in Setting::all() {
            if rng.below(6) == 0 && !setting.conflict().is_some_and(|rule| rules.has(rule)) {
                let choices = if rng.below(4) == 0 { 21 } else { 4 };
                rules = rules.with(setting, setting.range().start() + rng.below(choices) as u16);
            }
        }
        let conflicts = HouseRule::CONFLICTS.iter().any(|&(a, b)| rules.has(a) && rules.has(b));
        if !conflicts && (players == 4 || !rules.has(HouseRule::Partners)) {
            let deal = Position::deal(players, Seat::new(rng.below(players.into()) as u8), rules, rng);
            let ties = rng.below(3) as u16 * u16::from(rules.has(HouseRule::CarryTies));
            let pot = Pot { cards: ties * rules.get(Setting::Cards), spades: ties * rules.get(Setting::Spades) };
            return Position(Setup { pot, ..deal.0 });
        }
    }
}

impl Position {
    /// The start of a round, from a shuffled pack. `players` must suit `rules`, and `dealer` is one of their seats.
    pub fn deal(players: u8, dealer: Seat, rules: Rules, rng: &mut Rng) -> Position {
        let mut pack: [Card; Card::COUNT] = std::array::from_fn(|index| Card::from_index(index as u8));
        rng.shuffle(&mut pack);
        let mut setup = Setup {
            hands: [CardSet::EMPTY; MAX_PLAYERS],
            piles: [CardSet::EMPTY; MAX_PLAYERS],
            table: Table::default(),
            stock: Stock::new(&pack),
            sweeps: [0; MAX_PLAYERS],
            pot: Pot::EMPTY,
            rules,
            players,
            turn: dealer.next(players),
            last: None,
        };
        setup.deal_twice_round(2);
        Position(setup)
    }
}

impl Setup {
    /// Gives each player four more cards.
    pub(super) fn deal_hands(&mut self) {
        self.deal_twice_round(0);
    }

    /// Deals two cards at a time from the seat to move, with `to_table` more before the dealer's.
    #[inline(always)]
    fn deal_twice_round(&mut self, to_table: u8) {
        let mut seat = self.turn;
        for _ in 0..2 * self.players {
            let next = seat.next(self.players);
            if next == self.turn {
                self.table.loose |= self.stock.take(to_table);
            }
            self.hands[seat] |= self.stock.take(2);
            seat = next;
        }
    }
}
