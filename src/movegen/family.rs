//! The rules of a turn, as a generator of families of moves.

use super::{Turn, build_piece};
use crate::cards::{Card, CardSet, Value, ValueSet};
use crate::round::{Build, Move, indexed};
use crate::rules::HouseRule::*;
use crate::rules::{HIGH_ACE, HouseRules};
use crate::subset_sum::{Leave, Pool, Query, Word, bits, loose_pieces};

/// The house rules that leave the legal moves as they are.
pub(super) const SAME_MOVES: HouseRules =
    HouseRules::of(&[CarryTies, CountOut, Draw, NoLastSweeps, Partners, Spade, Sweeps, SweepsCancel]);

/// The moves that add to `base` any pieces that answer `query`, and that use at least one table card. No move is in
/// two families. A family may be empty.
#[derive(Clone, Copy)]
pub(super) struct Family {
    /// The played card and the table cards that every move of the family uses.
    pub base: Move,
    pub query: Query,
    /// The builds of the query's sum that may be used or left, as a mask of indices.
    pub optional: u32,
    /// The lower builds that may count as a card inside a group.
    pub summed: u32,
}

impl Family {
    /// The pieces that it may add.
    #[inline(always)]
    pub fn pool<const N: usize>(&self, turn: &Turn) -> Pool<N> {
        let mut pool = Pool::new(self.query);
        let sum = self.query.target.sum;
        let (whole, usable) = (ValueSet::of(sum).cards(), turn.loose & ValueSet::up_to(sum).cards());
        // `extend` is not inlined, and takes twice as long.
        loose_pieces(usable - whole).for_each(|piece| pool.parts.push(piece));
        turn.builds_in(self.summed).for_each(|build| pool.parts.push(build_piece(build)));
        ((usable & whole) - self.base.cards()).into_iter().for_each(|card| pool.wholes.push(CardSet::of(card)));
        turn.builds_in(self.optional).for_each(|build| pool.wholes.push(build.cards()));
        pool
    }

    /// The move that adds these cards, unless it would use no table card.
    #[inline(always)]
    pub fn move_with(&self, cards: CardSet) -> Option<Move> {
        Some(self.base.with(cards)).filter(|mv| !mv.cards().is_empty())
    }
}

pub(super) trait Visitor {
    /// A move that is in no family.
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
        let (word, takeable) = (Word::of_lowest(self.loose_numbers()), self.takeable_values());
        let (numbers, takers) = (cards & self.rules.number_cards(), cards & self.takers_of(takeable));
        let owned = self.owned_without(0);
        let play = |card| Play { turn: self, card, rest: self.hand.without(card), owned, word: &word };
        for card in takers & numbers {
            play(card).captures(visitor);
        }
        for card in takers - numbers {
            play(card).face_captures(visitor);
        }
        // A build takes a second number card in the hand.
        if !self.rules.has(NoBuilds) && (self.hand & self.rules.number_cards()).len() > 1 {
            for card in numbers {
                play(card).builds(takeable, visitor);
            }
        }
        let mut free = if self.rules.has(MustCapture) { cards - takers } else { cards };
        if self.rules.has(MustPair) {
            free -= self.matchers(self.loose);
        }
        if owned.is_empty() {
            visitor.trails(free);
        } else if self.rules.has(OwnerTrails) {
            visitor
                .trails(free.into_iter().filter(|&card| self.rules.covers(self.hand.without(card), owned)).collect());
        }
    }

    /// Every card of the pack that could capture something here, the owner's duties aside.
    #[inline(always)]
    pub fn takers(&self) -> CardSet {
        self.takers_of(self.takeable_values())
    }

    /// The values as which a number card could capture.
    #[inline(always)]
    pub fn takeable_values(&self) -> ValueSet {
        let (mut sums, mut wholes) = (ValueSet::sums_of(self.loose_numbers()), ValueSet::EMPTY);
        for (_, build) in indexed(self.builds) {
            wholes = wholes.with(build.value());
            if self.rules.has(BuildSums) && build.is_single() {
                sums = sums.with_addend(build.value());
            }
        }
        sums | wholes
    }

    #[inline(always)]
    fn takers_of(&self, takeable: ValueSet) -> CardSet {
        self.rules.takers(takeable) | (self.loose - self.rules.number_cards()).whole_ranks()
    }

    /// Every card of the pack that could take one of these loose cards alone.
    #[inline(always)]
    pub(super) fn matchers(&self, loose: CardSet) -> CardSet {
        self.rules.takers(ValueSet::of_ranks(loose)) | (loose - self.rules.number_cards()).whole_ranks()
    }

    /// The values of the mover's builds, once those in `mask` are gone.
    #[inline(always)]
    pub(super) fn owned_without(&self, mask: u32) -> ValueSet {
        let owned =
            |(i, build): (u32, Build)| ValueSet::only_if(build.value(), self.owns(build) & (mask >> i & 1 == 0));
        indexed(self.builds).map(owned).fold(ValueSet::EMPTY, |all, value| all | value)
    }

    /// What a capture may leave on the table.
    #[inline(always)]
    fn leave(&self) -> Leave {
        match (self.rules.has(TakeAll), self.rules.has(MustPair)) {
            (true, _) => Leave::NoGroup,
            (_, true) => Leave::NoWholePiece,
            _ => Leave::Anything,
        }
    }
}

/// One card about to be played.
struct Play<'a> {
    turn: &'a Turn<'a>,
    card: Card,
    /// The hand without the card.
    rest: CardSet,
    /// The values of the mover's builds.
    owned: ValueSet,
    word: &'a Word,
}

impl Play<'_> {
    #[inline(always)]
    fn face_captures(&self, visitor: &mut impl Visitor) {
        let (rules, matches) = (self.turn.rules, self.turn.loose & CardSet::of_rank(self.card.rank()));
        let least = if self.turn.leave() == Leave::Anything { 0 } else { rules.face_takes_at_most(matches.len()) };
        for cards in matches.subsets() {
            if rules.face_takes(cards.len()) && cards.len() >= least {
                visitor.single(Move::capture(self.card, cards));
            }
        }
    }

    #[inline(always)]
    fn captures(&self, visitor: &mut impl Visitor) {
        let value = self.turn.rules.capture_value(self.card);
        if let Some(family) = self.captures_as(value) {
            visitor.family(self.turn, family, self.word);
        }
        if let Some(low) = self.turn.rules.lone_value(value) {
            self.low_ace_captures(low, value, visitor);
        }
    }

    /// An ace takes loose aces as `low` or as `high` alike, so these are only the captures that need it as `low`.
    #[inline(always)]
    fn low_ace_captures(&self, low: Value, high: Value, visitor: &mut impl Visitor) {
        let turn = self.turn;
        let Some(mut family) = self.captures_as(low) else { return };
        let takes_build = !turn.loose.contains_all(family.base.cards());
        let left = Turn { loose: turn.loose - family.base.cards(), ..*turn };
        if takes_build || (turn.leave() == Leave::NoGroup && left.takeable_values().contains(high)) {
            return visitor.family(turn, family, self.word);
        }
        // Each build of 1 leads a family in turn, and is left out of the later ones.
        while family.optional != 0 {
            let leader = family.optional & family.optional.wrapping_neg();
            family.optional ^= leader;
            visitor.family(turn, Family { base: family.base.with(turn.cards_of_builds(leader)), ..family }, self.word);
        }
    }

    #[inline(always)]
    fn captures_as(&self, value: Value) -> Option<Family> {
        let (turn, rules, leave) = (self.turn, self.turn.rules, self.turn.leave());
        let matching = turn.build_mask(|build| build.value() == value);
        let mut due = if leave == Leave::NoGroup { matching } else { 0 };
        // The last card that covers the mover's builds must take them all.
        if !rules.covers(self.rest, self.owned) {
            due |= matching & turn.build_mask(|build| turn.owns(build));
            if !rules.covers(self.rest, turn.owned_without(due)) {
                return None;
            }
        }
        let matched = if leave == Leave::Anything { CardSet::EMPTY } else { turn.loose & ValueSet::of(value).cards() };
        Some(Family {
            base: Move::capture(self.card, turn.cards_of_builds(due) | matched),
            query: Query { target: rules.group_of(value), seed: None, leave },
            optional: matching ^ due,
            summed: turn.build_mask(|build| rules.has(BuildSums) && build.is_single() && build.value() < value),
        })
    }

    #[inline(always)]
    fn builds(&self, takeable: ValueSet, visitor: &mut impl Visitor) {
        let (rules, own) = (self.turn.rules, self.card.rank().value());
        // Only a quick way to skip values: the card completes a sum or a build, or is a group beside another.
        let mut within_reach = takeable.plus(own) | (takeable & ValueSet::of(own));
        if rules.lone_value(HIGH_ACE) == Some(own) {
            within_reach = within_reach.with(HIGH_ACE);
        }
        if rules.has(LooseRaise) && !self.turn.builds.is_empty() {
            within_reach = within_reach | (ValueSet::ALL - ValueSet::up_to(own));
        }
        for value in (rules.capture_values(self.rest) & within_reach).iter() {
            self.builds_to(value, visitor);
        }
    }

    #[inline(always)]
    fn builds_to(&self, value: Value, visitor: &mut impl Visitor) {
        let (turn, rules, own) = (self.turn, self.turn.rules, self.card.rank().get());
        let matching = turn.build_mask(|build| build.value() == value);
        let raisable = turn.build_mask(|build| {
            let sum = build.value().get() + own;
            build.is_single()
                && (sum == value.get() || (rules.has(LooseRaise) && sum < value.get()))
                && !(rules.has(NoOwnRaise) && turn.owns(build))
        });
        // The builds of that value: every move takes them in, or any move may, or the card goes on one of them.
        let (due, optional, added_to) = match (rules.has(OneBuild), rules.has(MergeBuilds)) {
            (true, _) => (matching, 0, 0),
            (_, true) => (0, matching, 0),
            _ => (0, 0, matching),
        };
        // The card starts a build (bit 0), or goes on one build (a bit for each, from 1).
        for choice in bits(u64::from(added_to | raisable) << 1 | 1) {
            let under = (1 << choice) >> 1;
            let (mut owned, mut sum) = (self.owned, own);
            if under & raisable != 0 {
                (owned, sum) = (turn.owned_without(under), own + turn.builds[choice as usize - 1].value().get());
            }
            if rules.covers(self.rest, owned.with(value)) {
                let base = Move::build(self.card, turn.cards_of_builds(under | due), value);
                let seed = (sum < value.get()).then(|| Value::new(sum));
                let query = Query { target: rules.group_of(value), seed, leave: Leave::Anything };
                visitor.family(turn, Family { base, query, optional, summed: 0 }, self.word);
            }
        }
    }
}
