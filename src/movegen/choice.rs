//! Making a move step by step: a card, then table cards one by one. It never lists moves, so it is quick on any table.

use super::family::Family;
use super::{IllegalMove, Turn, build_piece};
use crate::cards::{Card, CardSet, Value};
use crate::round::{Move, MoveKind};
use crate::subset_sum::{Counts, Pool, can_cover, loose_pieces};

impl Turn<'_> {
    /// The legal moves that play `card` on exactly `cards`.
    pub fn moves_on(&self, card: Card, cards: CardSet) -> Vec<Move> {
        let held = self.rules.capture_values(self.hand.without(card));
        let builds = held.iter().map(|value| Move::build(card, cards, value));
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
        let pieces = loose_pieces(self.loose).chain(self.builds.iter().copied().map(build_piece));
        let unchosen = pieces.map(|piece| piece.cards - chosen).filter(|cards| !cards.is_empty());
        let addable: CardSet = unchosen.filter(|&cards| can_include(chosen | cards)).collect();
        (!addable.is_empty() || !self.moves_on(card, chosen).is_empty()).then_some(addable)
    }

    /// Whether a move of the family uses all of `cards`, of which there is at least one. What the move may leave makes
    /// no difference, since any group that is left could be taken too.
    fn can_include(&self, family: &Family, cards: CardSet) -> bool {
        let pool: Pool = family.pool(self);
        let usable: CardSet =
            pool.free_parts().iter().map(|piece| piece.cards).chain(pool.wholes.iter().copied()).collect();
        let parts = |is_chosen: bool| -> Counts {
            let parts = pool.free_parts().iter().filter(|piece| piece.cards.intersects(cards) == is_chosen);
            parts.map(|piece| piece.value).collect()
        };
        (usable | family.base.cards()).contains_all(cards)
            && can_cover(parts(true) + pool.query.seed.into_iter().collect(), parts(false), pool.query.target)
    }

    /// Whether some move of that kind plays `card` on exactly `cards`; if none does, the rule that the likeliest
    /// attempt at one breaks.
    pub fn check_choice(&self, kind: MoveKind, card: Card, cards: CardSet) -> Result<(), IllegalMove> {
        match (kind, cards.is_empty()) {
            (MoveKind::Trail, false) => Err(IllegalMove::TrailWithCards),
            (MoveKind::Capture, true) => Err(IllegalMove::EmptyCapture),
            (MoveKind::Trail | MoveKind::Capture, _) => self.check(Move::capture(card, cards)),
            (MoveKind::Build, _) => self.check_build_choice(card, cards),
        }
    }

    /// The player most likely means a value that the cards make and that is held, or else their sum.
    fn check_build_choice(&self, card: Card, cards: CardSet) -> Result<(), IllegalMove> {
        use IllegalMove::*;
        let (allowed, held) = (self.rules.build_values(), self.rules.capture_values(self.hand.without(card)));
        let sum = cards.with(card).rank_sum();
        let attempts = allowed.iter().map(|value| (value, self.check(Move::build(card, cards, value))));
        let likeliest = attempts.max_by_key(|&(value, verdict)| {
            let is_made =
                !matches!(verdict, Err(NoSplit { .. } | WrongRaise { .. } | LooseRaise { .. } | RaisesMultiple(_)));
            let divides = sum.is_multiple_of(value.get().into());
            (verdict.is_ok(), is_made, divides, held.contains(value), Value::checked(sum) == Some(value))
        });
        let is_too_high = !Value::checked(sum).is_some_and(|sum| allowed.contains(sum));
        match likeliest.map_or(Ok(()), |(_, verdict)| verdict) {
            Err(NoSplit { .. } | WrongRaise { .. }) if is_too_high => Err(ValueOutOfRange { value: sum, allowed }),
            verdict => verdict,
        }
    }
}
