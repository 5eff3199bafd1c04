//! Finding and checking moves.
//!
//! `family` applies the rules: it turns a [`Turn`] into families of moves that differ only in which groups they take.
//! `subset_sum` finds those groups, and knows no rule. `legality` judges one move without the generator, and says
//! which rule it breaks.

mod choice;
mod distinct;
mod family;
mod illegal;
mod legality;
mod listing;
mod perft;
#[cfg(test)]
mod tests;

pub use distinct::Distinct;
pub use illegal::{IllegalMove, card_for};
pub use listing::{Everything, Filter, ListError, MAX_LISTED, Moves};
pub use perft::perft;

use crate::cards::CardSet;
use crate::round::{Build, Position, Table, View, indexed};
use crate::rules::{Rules, Seat};
use crate::subset_sum::{Piece, bits, wide};

/// What the player to move sees: all that decides which moves are legal.
///
/// ```
/// use casino::round::Position;
///
/// let position: Position = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]".parse()?;
/// let turn = position.mover();
/// assert_eq!(turn.iter_moves().count(), 2);
/// assert_eq!(turn.check("4D trails".parse()?).unwrap_err().reason(), "owner-trails");
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub hand: CardSet,
    pub loose: CardSet,
    pub builds: &'a [Build],
    /// `None` for an onlooker, who owns no build.
    pub seat: Option<Seat>,
    pub rules: Rules,
}

impl Position {
    /// The mover's hand and the table.
    #[inline(always)]
    pub fn mover(&self) -> Turn<'_> {
        Turn::new(self.hands[self.turn], &self.table, self.turn, self.rules)
    }
}

impl View {
    /// This seat's hand and the table. Its moves are legal only when `seat` is `turn`.
    #[inline(always)]
    pub fn mover(&self) -> Turn<'_> {
        Turn::new(self.hand, &self.table, self.seat, self.rules)
    }
}

impl<'a> Turn<'a> {
    /// The most loose number cards and builds on a table that is not crowded.
    pub const MAX_UNCROWDED: usize = wide::MAX_PIECES;

    #[inline(always)]
    pub fn new(hand: CardSet, table: &'a Table, seat: Seat, rules: Rules) -> Turn<'a> {
        Turn { hand, loose: table.loose, builds: table.builds(), seat: Some(seat), rules }
    }

    /// The turn with [`Rules::STANDARD`] as a constant, if its moves are the same under those. Code that is inlined
    /// after this is compiled without the tests for house rules.
    #[inline(always)]
    pub fn as_standard(&self) -> Option<Turn<'a>> {
        self.rules.has_only(family::SAME_MOVES).then_some(Turn { rules: Rules::STANDARD, ..*self })
    }

    /// Whether there may be too many moves to handle at once. Otherwise listing them takes milliseconds at worst.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.loose_numbers().len() as usize + self.builds.len() > Turn::MAX_UNCROWDED
    }

    /// Every card on the table, loose or in a build.
    #[inline(always)]
    pub fn table_cards(&self) -> CardSet {
        self.loose | indexed(self.builds).map(|(_, build)| build.cards()).collect()
    }

    #[inline(always)]
    fn loose_numbers(&self) -> CardSet {
        self.loose & self.rules.number_cards()
    }

    #[inline(always)]
    fn owns(&self, build: Build) -> bool {
        Some(build.owner()) == self.seat
    }

    /// The builds that `is_wanted` picks, each as the bit of its index.
    #[inline(always)]
    fn build_mask(&self, is_wanted: impl Fn(Build) -> bool) -> u32 {
        indexed(self.builds).fold(0, |mask, (i, build)| mask | u32::from(is_wanted(build)) << i)
    }

    #[inline(always)]
    fn builds_in(&self, mask: u32) -> impl Iterator<Item = Build> + Clone {
        bits(mask.into()).map(|i| self.builds[i as usize])
    }

    #[inline(always)]
    fn cards_of_builds(&self, mask: u32) -> CardSet {
        self.builds_in(mask).map(Build::cards).collect()
    }
}

#[inline(always)]
fn build_piece(build: Build) -> Piece {
    Piece { cards: build.cards(), value: build.value() }
}
