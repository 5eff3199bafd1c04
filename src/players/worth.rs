//! A rough worth for cards, which needs no knowledge of how the round stands.

use crate::cards::CardSet;
use crate::round::Score;
use crate::rules::Rules;

/// Worth is counted in cards. A point is worth about five, and a spade one more toward its own majority.
pub const POINT: u32 = 5;

#[inline(always)]
pub fn worth(cards: CardSet, rules: Rules) -> u32 {
    cards.len()
        + rules.prizes(Default::default()).spades * (cards & CardSet::SPADES).len()
        + POINT * Score::of_cards(cards, rules).total()
}
