//! The rules of a turn, as a generator of families of moves.

use super::word::{Sums, Word};
use super::{Piece, Turn, bits};
use crate::cards::{ACE, Card, CardSet};
use crate::round::{Move, Owed};
use crate::rules::HIGH_ACE;
use crate::rules::HouseRule::{BuildSums, MergeBuilds, MustCapture, NoOwnRaise, OwnerTrails, Royal};

/// The moves that add to `base` any pieces that split into groups of `value`, and that use at least one table card.
/// No move is in two families. A family may be empty.
#[derive(Clone, Copy)]
pub(super) struct Family {
    /// The played card and the builds that every move of the family uses.
    pub base: Move,
    pub value: u8,
    /// The rank of the played card if it must join other pieces in a group, else 0.
    pub seed: u8,
    /// The builds of `value` that may be used or left, as a mask of indices.
    pub optional: u32,
    /// The lower builds that may count as a card inside a group.
    pub summed: u32,
}

impl Family {
    /// Whether the played card can do without other pieces in its group.
    #[inline(always)]
    pub fn needs_no_pieces(&self) -> bool {
        self.seed == 0 || (self.seed, self.value) == (ACE, HIGH_ACE)
    }

    /// The pieces that make a group only with others.
    pub fn parts(&self, turn: &Turn) -> impl Iterator<Item = Piece> {
        let loose = turn.loose & CardSet::below_rank(self.value);
        Piece::loose(loose).chain(turn.builds_in(self.summed).map(Piece::build))
    }

    /// The pieces that are a group by themselves.
    pub fn wholes(&self, turn: &Turn) -> impl Iterator<Item = Piece> {
        let loose = turn.loose & CardSet::of_rank(self.value);
        Piece::loose(loose).chain(turn.builds_in(self.optional).map(Piece::build))
    }
}

pub(super) trait Visitor {
    /// A capture by a face card.
    fn single(&mut self, mv: Move);

    /// Each of these cards may trail.
    #[inline(always)]
    fn trails(&mut self, cards: CardSet) {
        for card in cards {
            self.single(Move::trail(card));
        }
    }

    /// `word` holds the lowest loose cards of `turn`.
    fn family(&mut self, turn: &Turn, family: Family, word: &Word);
}

impl Turn<'_> {
    /// Hands every legal play of `cards` to the visitor, exactly once.
    #[inline(always)]
    pub(super) fn visit(&self, cards: CardSet, visitor: &mut impl Visitor) {
        // Most tables have no build. Compiled knowing that, the same code is half as long.
        if self.builds.is_empty() {
            Turn { builds: &[], ..*self }.visit_any(cards, visitor);
        } else {
            self.visit_any(cards, visitor);
        }
    }

    #[inline(always)]
    fn visit_any(&self, cards: CardSet, visitor: &mut impl Visitor) {
        let (word, sums) = Word::of_lowest(self.loose_numbers());
        let takeable = self.takeable(sums);
        let (numbers, takers) = (cards & self.rules.number_cards(), cards & takeable.cards());
        let owed = Owed::by(self.seat, self.builds.iter().copied());
        let play = |card| Play { turn: self, card, rest: self.hand.without(card), owed, word: &word };
        for card in takers & numbers {
            play(card).captures(visitor);
        }
        for card in takers - numbers {
            play(card).face_captures(visitor);
        }
        // A build takes a second number card in the hand.
        if (self.hand & self.rules.number_cards()).len() > 1 {
            for card in numbers {
                play(card).builds(sums, takeable, visitor);
            }
        }
        let unforced = if self.rules.has(MustCapture) { cards - takers } else { cards };
        if owed.is_empty() {
            visitor.trails(unforced);
        } else if self.rules.has(OwnerTrails) {
            visitor.trails(unforced.into_iter().filter(|&card| owed.is_met_by(self.hand.without(card))).collect());
        }
    }

    /// Whether `card` has a capture, the owner's duties aside.
    #[inline(always)]
    pub fn has_capture(&self, card: Card) -> bool {
        self.takeable(Sums::of_subsets(self.loose_numbers())).cards().contains(card)
    }

    /// The values of the cards that could capture, given the `sums` of the loose number cards.
    #[inline(always)]
    fn takeable(&self, mut sums: Sums) -> Sums {
        let mut whole = Sums::of_ranks(self.loose);
        for build in self.builds {
            whole = whole.with(build.value());
            if self.rules.has(BuildSums) && build.is_single() {
                sums = sums.or_plus(build.value());
            }
        }
        (sums & Sums::up_to(self.rules.max_value())) | whole
    }
}

/// One card about to be played.
struct Play<'a> {
    turn: &'a Turn<'a>,
    card: Card,
    /// The hand without the card.
    rest: CardSet,
    owed: Owed,
    word: &'a Word,
}

impl Play<'_> {
    #[inline(always)]
    fn face_captures(&self, visitor: &mut impl Visitor) {
        for cards in (self.turn.loose & CardSet::of_rank(self.card.rank())).subsets() {
            if self.turn.rules.face_takes(cards.len()) {
                visitor.single(Move::capture(self.card, cards));
            }
        }
    }

    #[inline(always)]
    fn captures(&self, visitor: &mut impl Visitor) {
        let high_ace = self.turn.rules.is_high_ace(self.card);
        if let Some(family) = self.captures_as(if high_ace { HIGH_ACE } else { self.card.rank() }) {
            visitor.family(self.turn, family, self.word);
        }
        if high_ace {
            self.low_ace_captures(visitor);
        }
    }

    /// An ace takes loose aces as 1 or as 14 alike, so the captures that need it as 1 are those with a build of 1.
    #[inline(always)]
    fn low_ace_captures(&self, visitor: &mut impl Visitor) {
        let Some(mut family) = self.captures_as(ACE) else { return };
        let is_due = !family.base.cards().is_empty();
        while is_due || family.optional != 0 {
            // Unless a build is due, each one leads a family in turn, and is left out of the later ones.
            let leader = if is_due { 0 } else { family.optional & family.optional.wrapping_neg() };
            family.optional ^= leader;
            visitor.family(
                self.turn,
                Family { base: family.base.with(self.turn.cards_of_builds(leader)), ..family },
                self.word,
            );
            if is_due {
                break;
            }
        }
    }

    #[inline(always)]
    fn captures_as(&self, value: u8) -> Option<Family> {
        let turn = self.turn;
        let matching = turn.build_mask(|build| build.value() == value);
        // The last card that covers the mover's builds must take them all.
        let mut due = 0;
        if !self.owed.is_met_by(self.rest) {
            due = matching & turn.build_mask(|build| build.owner() == turn.seat);
            if !self.owed_without(due).is_met_by(self.rest) {
                return None;
            }
        }
        let summed = turn.build_mask(|build| turn.rules.has(BuildSums) && build.is_single() && build.value() < value);
        let base = Move::capture(self.card, turn.cards_of_builds(due));
        Some(Family { base, value, seed: 0, optional: matching ^ due, summed })
    }

    #[inline(always)]
    fn builds(&self, sums: Sums, takeable: Sums, visitor: &mut impl Visitor) {
        let (turn, rank) = (self.turn, self.card.rank());
        let mut held = Sums::of_ranks(self.rest & turn.rules.number_cards());
        if turn.rules.has(Royal) && held.contains(ACE) {
            held = held.with(HIGH_ACE);
        }
        // Only a quick way to skip values: the card completes a sum or a build, or is a group beside another.
        let mut within_reach = (sums | takeable).plus(rank).without(rank) | (takeable & Sums::NONE.with(rank));
        if turn.rules.is_high_ace(self.card) {
            within_reach = within_reach.with(HIGH_ACE);
        }
        for value in (held & within_reach).values() {
            self.builds_to(value, visitor);
        }
    }

    #[inline(always)]
    fn builds_to(&self, value: u8, visitor: &mut impl Visitor) {
        let (turn, rank) = (self.turn, self.card.rank());
        let matching = turn.build_mask(|build| build.value() == value);
        let raisable = turn.build_mask(|build| {
            build.is_single()
                && build.value() + rank == value
                && !(turn.rules.has(NoOwnRaise) && build.owner() == turn.seat)
        });
        let (optional, added_to) = if turn.rules.has(MergeBuilds) { (matching, 0) } else { (0, matching) };
        // The card starts a build (bit 0), or goes on one build (a bit for each, from 1).
        for choice in bits(u64::from(added_to | raisable) << 1 | 1) {
            let target = (1 << choice) >> 1;
            let raised = target & raisable;
            let owed = if raised == 0 { self.owed } else { self.owed_without(raised) };
            if owed.with(value).is_met_by(self.rest) {
                let base = Move::build(self.card, turn.cards_of_builds(target), value);
                let seed = if raised != 0 || rank == value { 0 } else { rank };
                visitor.family(self.turn, Family { base, value, seed, optional, summed: 0 }, self.word);
            }
        }
    }

    /// What the mover owes once the builds in `mask` are gone.
    #[inline(always)]
    fn owed_without(&self, mask: u32) -> Owed {
        let all = (1 << self.turn.builds.len()) - 1;
        Owed::by(self.turn.seat, self.turn.builds_in(all ^ mask))
    }
}
