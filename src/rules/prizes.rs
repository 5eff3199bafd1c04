//! What scores, and how much.

use super::HouseRule::{Misere, NoLastSweeps, Spade, Sweeps, SweepsCancel};
use super::{Rules, Setting};
use crate::cards::{Card, CardSet};

/// The points that tied majorities of earlier rounds have left, under `carry-ties`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pot {
    pub cards: u16,
    pub spades: u16,
}

impl Pot {
    pub const EMPTY: Pot = Pot { cards: 0, spades: 0 };
    /// The most that either part may be given as. Play would reach it only by fifty ties in a row.
    pub const MAX: u16 = 1000;
}

/// The points of a round that no one card brings: for most cards, most spades and the last capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prizes {
    pub cards: u32,
    pub spades: u32,
    pub last_capture: u32,
}

/// Whether a side has "most" of something. A tie at the top scores for nobody.
#[inline(always)]
pub const fn has_majority(count: i32, best_other: i32) -> bool {
    count > best_other
}

impl Rules {
    #[inline(always)]
    pub const fn prizes(self, pot: Pot) -> Prizes {
        Prizes {
            cards: self.get(Setting::Cards) as u32 + pot.cards as u32,
            spades: self.get(Setting::Spades) as u32 + pot.spades as u32,
            last_capture: self.get(Setting::LastCapture) as u32,
        }
    }

    /// The points for each spade of `cards`, and for the jack, under `spade`.
    #[inline(always)]
    pub fn spade_points(self, cards: CardSet) -> u32 {
        if self.has(Spade) {
            (cards & CardSet::SPADES).len() + u32::from(cards.contains(Card::JACK_OF_SPADES))
        } else {
            0
        }
    }

    /// Whether a move scores a sweep, given the cards that it leaves on the table and the stock before it.
    #[inline(always)]
    pub const fn is_sweep(self, left_on_table: CardSet, stock_size: usize) -> bool {
        self.has(Sweeps) && left_on_table.is_empty() && !(self.has(NoLastSweeps) && stock_size == 0)
    }

    /// The points for a side's sweeps, given the fewest that any side has.
    #[inline(always)]
    pub const fn sweep_points(self, sweeps: u32, fewest: u32) -> u32 {
        if self.has(SweepsCancel) { sweeps - fewest } else { sweeps }
    }

    /// 1 if points are good to have, and -1 if they are bad.
    #[inline(always)]
    pub const fn point_sign(self) -> i32 {
        if self.has(Misere) { -1 } else { 1 }
    }
}
