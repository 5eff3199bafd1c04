//! A rough worth for cards, which needs no knowledge of how the round stands.

use crate::cards::CardSet;
use crate::round::{Move, MoveKind, Score, View};
use crate::rules::{Pot, Rules};

/// The worth of a plain card, and of a point, in the standard game.
pub const CARD: u32 = 3;
pub const POINT: u32 = 5 * CARD;
/// A larger prize adds no more worth, so that the whole pack's fits 14 bits.
const HIGHEST_PRIZE: u32 = 60;

/// What cards bring toward the round's points. Under `misere`, that is what they cost.
#[derive(Clone, Copy)]
pub struct Worth {
    rules: Rules,
    card: u32,
    spade: u32,
}

impl Worth {
    pub const STANDARD: Worth = Worth::new(Rules::STANDARD, Pot::EMPTY);

    /// Each card is worth a share of the prize for most cards, and each spade a larger share of its own.
    #[inline(always)]
    pub const fn new(rules: Rules, pot: Pot) -> Worth {
        const fn capped(prize: u32) -> u32 {
            if prize < HIGHEST_PRIZE { prize } else { HIGHEST_PRIZE }
        }
        let prizes = rules.prizes(pot);
        // No card is worth nothing, so a worth of 0 means no cards.
        Worth {
            rules,
            card: if prizes.cards == 0 { 1 } else { capped(prizes.cards) },
            spade: 3 * capped(prizes.spades),
        }
    }

    #[inline(always)]
    pub fn of(self, cards: CardSet) -> u32 {
        self.card * cards.len()
            + self.spade * (cards & CardSet::SPADES).len()
            + POINT * Score::of_cards(cards, self.rules).total()
    }

    /// What a move wins at once.
    #[inline(always)]
    pub fn won_by(self, mv: Move, view: &View) -> u32 {
        match mv.kind() {
            MoveKind::Capture => self.of(mv.all_cards()) + POINT * u32::from(view.is_sweep(mv)),
            MoveKind::Trail | MoveKind::Build => 0,
        }
    }
}

/// Orders equally good moves as a person would pick them, highest first: the richest capture, a build, then the
/// poorest trail. Under `misere` it is the other way round.
pub fn appeal(mv: Move, rules: Rules) -> i32 {
    let cards = mv.all_cards();
    let riches =
        (100 * Score::of_cards(cards, rules).total() + 2 * cards.len() + (cards & CardSet::SPADES).len()) as i32;
    rules.point_sign()
        * match mv.kind() {
            MoveKind::Capture => riches,
            MoveKind::Build => 0,
            MoveKind::Trail => -riches,
        }
}
