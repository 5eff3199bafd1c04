//! Finding and checking moves.
//!
//! `family` states the rules: it turns a [`Turn`] into families of moves that differ only in which groups they take.
//! The other modules know no rules, and only find those groups: `word` and `wide` with bitmaps of subsets on an
//! ordinary table, `shapes` and `crowded` lazily on a crowded one. `legality` judges one move, without the generator.

mod choice;
mod counts;
mod crowded;
mod distinct;
mod family;
mod legality;
mod listing;
mod perft;
mod shapes;
mod split;
#[cfg(test)]
mod tests;
mod wide;
mod word;

pub use distinct::Distinct;
pub use legality::IllegalMove;
pub use listing::{Everything, Filter, ListError, MAX_LISTED, Moves};
pub use perft::perft;
pub use split::splits;
pub use word::Sums;

use crate::cards::CardSet;
use crate::round::{Build, Table};
use crate::rules::Rules;

/// What the player to move sees: all that decides which moves are legal.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub hand: CardSet,
    pub loose: CardSet,
    pub builds: &'a [Build],
    pub seat: u8,
    pub rules: Rules,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub fn new<const N: usize>(hand: CardSet, table: &'a Table<N>, seat: u8, rules: Rules) -> Turn<'a> {
        Turn { hand, loose: table.loose, builds: table.builds(), seat, rules }
    }

    /// Whether there may be too many moves to handle at once. Otherwise listing them takes milliseconds at worst.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.loose_numbers().len() as usize + self.builds.len() > wide::MAX_PIECES
    }

    #[inline(always)]
    fn loose_numbers(&self) -> CardSet {
        self.loose & self.rules.number_cards()
    }

    /// The builds that `is_wanted` picks, each as the bit of its index.
    #[inline(always)]
    fn build_mask(&self, is_wanted: impl Fn(Build) -> bool) -> u32 {
        self.builds.iter().enumerate().fold(0, |mask, (i, &build)| mask | u32::from(is_wanted(build)) << i)
    }

    #[inline(always)]
    fn builds_in(&self, mask: u32) -> impl Iterator<Item = Build> {
        bits(mask.into()).map(|i| self.builds[i as usize])
    }

    #[inline(always)]
    fn cards_of_builds(&self, mask: u32) -> CardSet {
        self.builds_in(mask).map(Build::cards).collect()
    }
}

/// A loose card or a whole build, with what it counts in a group.
#[derive(Clone, Copy)]
struct Piece {
    cards: CardSet,
    value: u8,
}

impl Piece {
    fn loose(cards: CardSet) -> impl Iterator<Item = Piece> {
        cards.into_iter().map(|card| Piece { cards: CardSet::of(card), value: card.rank() })
    }

    fn build(build: Build) -> Piece {
        Piece { cards: build.cards(), value: build.value() }
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let index = mask.trailing_zeros();
            mask &= mask - 1;
            index
        })
    })
}

/// Every mask within `mask`, from all of it down to 0.
#[inline(always)]
fn submasks(mask: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(mask), move |&part| (part != 0).then(|| (part - 1) & mask))
}
