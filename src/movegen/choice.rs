//! Making a move step by step: a card, then table cards one by one. It never lists moves, so it is quick on any table.

use super::counts::Counts;
use super::family::Family;
use super::split::cover;
use super::{Piece, Turn};
use crate::cards::{Card, CardSet};
use crate::round::Move;

impl Turn<'_> {
    /// The legal moves that play `card` on exactly `cards`.
    pub fn moves_on(&self, card: Card, cards: CardSet) -> Vec<Move> {
        let builds = (1..=self.rules.max_value()).map(|value| Move::build(card, cards, value));
        std::iter::once(Move::capture(card, cards)).chain(builds).filter(|&mv| self.check(mv).is_ok()).collect()
    }

    /// The further table cards that some legal move plays `card` on, along with `chosen`; or `None` if no legal move
    /// plays it on all of `chosen`.
    pub fn addable(&self, card: Card, chosen: CardSet) -> Option<CardSet> {
        let plan = self.plan(self.hand & CardSet::of(card));
        let can_include = |cards: CardSet| {
            plan.singles.iter().any(|mv| mv.cards().contains_all(cards))
                || plan.families.iter().any(|family| self.can_include(family, cards))
        };
        let pieces = Piece::loose(self.loose).chain(self.builds.iter().copied().map(Piece::build));
        let unchosen = pieces.map(|piece| piece.cards - chosen).filter(|cards| !cards.is_empty());
        let addable: CardSet = unchosen.filter(|&cards| can_include(chosen | cards)).collect();
        (!addable.is_empty() || !self.moves_on(card, chosen).is_empty()).then_some(addable)
    }

    /// Whether a move of the family uses all of `cards`, of which there is at least one.
    fn can_include(&self, family: &Family, cards: CardSet) -> bool {
        let usable: CardSet = family.parts(self).chain(family.wholes(self)).map(|piece| piece.cards).collect();
        let parts = |is_chosen: bool| -> Counts {
            let parts = family.parts(self).filter(|piece| piece.cards.intersects(cards) == is_chosen);
            parts.map(|piece| piece.value).collect()
        };
        (usable | family.base.cards()).contains_all(cards)
            && cover(parts(true) + Counts::one(family.seed), parts(false), family.value).is_some()
    }
}
