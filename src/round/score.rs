//! What the captured cards are worth.

use crate::cards::{Card, CardSet};
use crate::rules::{HouseRule, Rules};

/// The points for most cards.
pub const MOST_CARDS: u32 = 3;

/// The points for most spades.
#[inline(always)]
pub const fn most_spades(rules: Rules) -> u32 {
    if rules.has(HouseRule::Spade) { 0 } else { 1 }
}

/// One side's points in a round, by what they are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub cards: u32,
    pub spades: u32,
    pub big_casino: u32,
    pub little_casino: u32,
    pub aces: u32,
    pub sweeps: u32,
}

impl Score {
    /// The points that `cards` score by themselves, whatever the other sides hold.
    #[inline(always)]
    pub fn of_cards(cards: CardSet, rules: Rules) -> Score {
        let each_spade = (cards & CardSet::SPADES).len() + u32::from(cards.contains(Card::JACK_OF_SPADES));
        Score {
            spades: if rules.has(HouseRule::Spade) { each_spade } else { 0 },
            big_casino: 2 * u32::from(cards.contains(Card::BIG_CASINO)),
            little_casino: u32::from(cards.contains(Card::LITTLE_CASINO)),
            aces: (cards & CardSet::ACES).len(),
            ..Score::default()
        }
    }

    /// The score of `side`, given every side's pile.
    pub fn of_side(side: usize, piles: &[CardSet], sweeps: u32, rules: Rules) -> Score {
        let has_most = |kind: CardSet| {
            let count = |side: usize| (piles[side] & kind).len();
            u32::from((0..piles.len()).all(|other| other == side || count(other) < count(side)))
        };
        let own = Score::of_cards(piles[side], rules);
        Score {
            cards: MOST_CARDS * has_most(CardSet::ALL),
            spades: own.spades + most_spades(rules) * has_most(CardSet::SPADES),
            sweeps,
            ..own
        }
    }

    #[inline(always)]
    pub const fn total(self) -> u32 {
        self.cards + self.spades + self.big_casino + self.little_casino + self.aces + self.sweeps
    }
}
