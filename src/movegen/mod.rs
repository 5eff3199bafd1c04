//! Finding and checking moves.

use crate::build::Build;
use crate::card_set::CardSet;
use crate::rules::Rules;
use crate::table::Table;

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
}
