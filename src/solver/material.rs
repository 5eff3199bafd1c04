//! What cards add to a pile.

use crate::cards::CardSet;
use crate::round::Score;
use crate::rules::Rules;

#[derive(Clone, Copy, Default)]
pub struct Material {
    /// Those that the cards score by themselves.
    pub points: i32,
    pub cards: i32,
    pub spades: i32,
}

impl Material {
    #[inline(always)]
    pub fn of(cards: CardSet, rules: Rules) -> Material {
        let (points, spades) = (Score::of_cards(cards, rules).total(), (cards & CardSet::SPADES).len());
        Material { points: points as i32, cards: cards.len() as i32, spades: spades as i32 }
    }

    /// A number below 2¹⁶ that no other material has.
    #[inline(always)]
    pub fn id(self) -> u64 {
        (self.points << 10 | self.cards << 4 | self.spades) as u64
    }
}
