//! Where every card lies, whether or not the rules allow it.

use super::Table;
use crate::cards::{CardSet, Stock};
use crate::rules::{MAX_PLAYERS, Pot, Prizes, Rules, Seat};

/// The fields of a [`Position`](super::Position). The arrays are indexed by seat, and blank from `players` on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub hands: [CardSet; MAX_PLAYERS],
    pub piles: [CardSet; MAX_PLAYERS],
    pub table: Table,
    pub stock: Stock,
    pub sweeps: [u8; MAX_PLAYERS],
    pub pot: Pot,
    pub rules: Rules,
    pub players: u8,
    pub turn: Seat,
    /// The seat that captured last.
    pub last: Option<Seat>,
}

impl Setup {
    /// The mover's hand is never the first to run out, and hands are filled while there is a stock.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.hands[self.turn].is_empty()
    }

    pub fn in_hands(&self) -> CardSet {
        self.hands.into_iter().collect()
    }

    /// The cards in the hands and the stock.
    pub fn unplayed(&self) -> CardSet {
        self.in_hands() | self.stock.cards()
    }

    pub fn plays_left(&self) -> usize {
        self.in_hands().len() as usize + self.stock.len()
    }

    #[inline(always)]
    pub fn sides(&self) -> u8 {
        self.rules.sides(self.players)
    }

    #[inline(always)]
    pub fn prizes(&self) -> Prizes {
        self.rules.prizes(self.pot)
    }
}
