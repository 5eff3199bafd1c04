//! Judging one move, and saying which rule it breaks. It never lists moves, so it is quick on any table.

use super::{IllegalMove, Turn, build_piece};
use crate::cards::{Card, CardSet, Value, ValueSet};
use crate::cpu::fast_bits;
use crate::round::{Build, Move, MoveKind};
use crate::rules::HouseRule::*;
use crate::subset_sum::{Piece, loose_pieces, split, splits};

type Verdict<T = ()> = Result<T, IllegalMove>;

#[inline(always)]
fn require(holds: bool, otherwise: IllegalMove) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Refuses the move if there is an offender.
#[inline(always)]
fn forbid<T>(offender: Option<T>, rule: impl FnOnce(T) -> IllegalMove) -> Verdict {
    offender.map(rule).map_or(Ok(()), Err)
}

fast_bits! {
    /// A legal move under the standard rules, on a table with no build, is the usual case. So that is compiled by itself.
    fn judge(turn: &Turn, mv: Move) -> Verdict<Option<Value>> {
        if let Some(standard) = turn.as_standard().filter(|_| turn.builds.is_empty())
            && let Ok(value) = (Turn { builds: &[], ..standard }).judge(mv)
        {
            return Ok(value);
        }
        turn.judge(mv)
    }
}

impl Turn<'_> {
    #[inline]
    pub fn check(&self, mv: Move) -> Verdict {
        judge(self, mv).map(drop)
    }

    /// One way that a legal move's cards split, lowest group first. A build stays whole. The played card is in a group
    /// only if it builds.
    pub fn groups(&self, mv: Move) -> Vec<CardSet> {
        let Ok(Some(value)) = judge(self, mv) else { return mv.cards().into_iter().map(CardSet::of).collect() };
        let mut groups = split(self.pieces(mv).collect(), self.rules.group_of(value)).unwrap_or_default();
        groups.sort_by_key(|group| group.first());
        groups
    }

    /// The value of a legal move's groups. A trail and a face card's capture have none.
    #[inline(always)]
    fn judge(&self, mv: Move) -> Verdict<Option<Value>> {
        require(!self.hand.is_empty(), IllegalMove::RoundOver)?;
        require(self.hand.contains(mv.card()), IllegalMove::NotInHand(mv.card()))?;
        forbid((mv.cards() - self.table_cards()).first(), IllegalMove::NotOnTable)?;
        forbid(self.used_builds(mv).find(|build| !mv.cards().contains_all(build.cards())), IllegalMove::PartOfBuild)?;
        let value = match mv.value() {
            Some(value) => self.judge_build(mv, value).map(|()| Some(value)),
            None if mv.kind() == MoveKind::Trail => self.judge_trail(mv.card()).map(|()| None),
            None if self.rules.number_cards().contains(mv.card()) => self.judge_capture(mv).map(Some),
            None => self.judge_face_capture(mv).map(|()| None),
        }?;
        self.judge_holding(mv).map(|()| value)
    }

    #[inline(always)]
    fn used_builds(&self, mv: Move) -> impl Iterator<Item = Build> + Clone {
        self.builds.iter().copied().filter(move |build| build.cards().intersects(mv.cards()))
    }

    /// The builds whose value the move would change.
    #[inline(always)]
    fn raised_builds(&self, mv: Move) -> impl Iterator<Item = Build> + Clone {
        self.used_builds(mv).filter(move |build| mv.value().is_some_and(|value| value != build.value()))
    }

    /// What must split into groups. A raised build and the played card are one piece, of at most the move's value.
    #[inline(always)]
    fn pieces(&self, mv: Move) -> impl Iterator<Item = Piece> + Clone {
        let (card, raised) = (mv.card(), self.raised_builds(mv).next());
        let played = if mv.value().is_some() && raised.is_none() { CardSet::of(card) } else { CardSet::EMPTY };
        let builds = self.used_builds(mv).map(move |build| {
            let with_card = || Value::new(build.value().get() + card.rank().get());
            if Some(build) == raised {
                Piece { cards: build.cards().with(card), value: with_card() }
            } else {
                build_piece(build)
            }
        });
        loose_pieces((mv.cards() & self.loose) | played).chain(builds)
    }

    #[inline(always)]
    fn judge_groups(&self, mv: Move, value: Value) -> Verdict {
        forbid((mv.cards() - self.rules.number_cards()).first(), IllegalMove::NoNumber)?;
        if splits(self.pieces(mv).map(|piece| piece.value), self.rules.group_of(value)) {
            return Ok(());
        }
        let is_whole_build = |piece: &Piece| piece.value == value && piece.cards.len() > 1;
        let cards = self.pieces(mv).filter(|piece| !is_whole_build(piece)).map(|piece| piece.cards).collect();
        let card = mv.card();
        let is_revalued = mv.value().is_none() && self.rules.has(HandValues) && value != card.rank().value();
        Err(if is_revalued {
            IllegalMove::HandValue { card, value, cards }
        } else {
            IllegalMove::NoSplit { cards, value }
        })
    }

    #[inline(always)]
    fn judge_trail(&self, card: Card) -> Verdict {
        let own = self.builds.iter().copied().find(|&build| self.owns(build));
        forbid(own.filter(|_| !self.rules.has(OwnerTrails)), IllegalMove::OwnerTrails)?;
        require(!(self.rules.has(MustCapture) && self.takers().contains(card)), IllegalMove::MustCapture(card))?;
        forbid(self.due_matches(card).first(), |matched| IllegalMove::MustPair { card, matched })
    }

    /// Under `must-pair`, the loose cards that `card` could take alone.
    #[inline(always)]
    fn due_matches(&self, card: Card) -> CardSet {
        let is_due = self.rules.has(MustPair) && self.matchers(self.loose).contains(card);
        if is_due { self.loose & CardSet::of_rank(card.rank()) } else { CardSet::EMPTY }
    }

    #[inline(always)]
    fn judge_face_capture(&self, mv: Move) -> Verdict {
        let (card, count, rules) = (mv.card(), mv.cards().len(), self.rules);
        let matches = self.loose & CardSet::of_rank(card.rank());
        require(matches.contains_all(mv.cards()), IllegalMove::FaceMismatch)?;
        require(rules.face_takes(count), IllegalMove::FaceCount(rules))?;
        let (takes_most, left) = (count == rules.face_takes_at_most(matches.len()), matches - mv.cards());
        require(takes_most || !rules.has(MustPair), IllegalMove::LeavesMatch { card, left })?;
        require(takes_most || !rules.has(TakeAll), IllegalMove::LeavesGroup { card, left })
    }

    /// Returns what the card captures as. A two-way ace is refused as its higher value, unless it takes a build of 1.
    #[inline(always)]
    fn judge_capture(&self, mv: Move) -> Verdict<Value> {
        let high = self.rules.capture_value(mv.card());
        let Some(low) = self.rules.lone_value(high) else { return self.judge_capture_as(mv, high) };
        let takes_low_build = self.used_builds(mv).any(|build| build.value() == low);
        let [first, second] = if takes_low_build { [low, high] } else { [high, low] };
        self.judge_capture_as(mv, first).or_else(|refusal| self.judge_capture_as(mv, second).or(Err(refusal)))
    }

    #[inline(always)]
    fn judge_capture_as(&self, mv: Move, value: Value) -> Verdict<Value> {
        let card = mv.card();
        for build in self.used_builds(mv).filter(|build| build.value() != value) {
            let is_revalued = self.rules.has(HandValues) && build.value() == card.rank().value();
            let refusal = IllegalMove::HandValue { card, value, cards: build.cards() };
            require(self.rules.has(BuildSums) || !is_revalued, refusal)?;
            require(self.rules.has(BuildSums), IllegalMove::BuildInSum { card, build })?;
            require(build.is_single() && build.value() < value, IllegalMove::BuildNotSummable { card, build })?;
        }
        self.judge_groups(mv, value)?;
        let left = self.due_matches(card) - mv.cards();
        require(left.is_empty(), IllegalMove::LeavesMatch { card, left })?;
        if self.rules.has(TakeAll) {
            forbid(self.group_left_by(mv, value), |left| IllegalMove::LeavesGroup { card, left })?;
        }
        Ok(value)
    }

    /// One group of `value` that the capture leaves on the table, if there is any.
    fn group_left_by(&self, mv: Move, value: Value) -> Option<CardSet> {
        let can_count = |build: &Build| build.value() == value || (self.rules.has(BuildSums) && build.is_single());
        let pieces =
            loose_pieces(self.loose_numbers()).chain(self.builds.iter().copied().filter(can_count).map(build_piece));
        // For each sum, some pieces that make it.
        let mut making = [None; Value::MAX.get() as usize + 1];
        making[0] = Some(CardSet::EMPTY);
        for Piece { cards, value: own } in pieces.filter(|piece| !piece.cards.intersects(mv.cards())) {
            if self.rules.group_of(value).is_met_by(own) {
                return Some(cards);
            }
            for sum in (usize::from(own.get())..making.len()).rev() {
                making[sum] = making[sum].or(making[sum - usize::from(own.get())].map(|others| others | cards));
            }
        }
        making[usize::from(value.get())]
    }

    #[inline(always)]
    fn judge_build(&self, mv: Move, value: Value) -> Verdict {
        let (card, rules, allowed) = (mv.card(), self.rules, self.rules.build_values());
        require(!rules.has(NoBuilds), IllegalMove::NoBuilds)?;
        require(rules.number_cards().contains(card), IllegalMove::NoNumber(card))?;
        require(allowed.contains(value), IllegalMove::ValueOutOfRange { value: value.get().into(), allowed })?;
        require(!mv.cards().is_empty(), IllegalMove::EmptyBuild)?;
        let merges = rules.has(MergeBuilds) || rules.has(OneBuild);
        let under = if merges { self.raised_builds(mv).count() } else { self.used_builds(mv).count() };
        require(under <= 1, IllegalMove::SeveralBuilds)?;
        if let Some(build) = self.raised_builds(mv).next() {
            self.judge_raise(mv, build, value)?;
        }
        self.judge_groups(mv, value)?;
        let twin = self.builds.iter().find(|build| build.value() == value && !build.cards().intersects(mv.cards()));
        forbid(twin.copied().filter(|_| rules.has(OneBuild)), IllegalMove::SecondBuild)
    }

    #[inline(always)]
    fn judge_raise(&self, mv: Move, build: Build, value: Value) -> Verdict {
        let (card, sum) = (mv.card(), build.value().get() + mv.card().rank().get());
        require(build.is_single(), IllegalMove::RaisesMultiple(build))?;
        let counts_on_loose = sum < value.get() && mv.cards().intersects(self.loose);
        require(sum == value.get() || counts_on_loose, IllegalMove::WrongRaise { card, build, value })?;
        require(!counts_on_loose || self.rules.has(LooseRaise), IllegalMove::LooseRaise { card, build, value })?;
        require(!(self.rules.has(NoOwnRaise) && self.owns(build)), IllegalMove::OwnRaise(build))
    }

    /// The owner's second duty: to go on holding a card for each build.
    #[inline(always)]
    fn judge_holding(&self, mv: Move) -> Verdict {
        let (rules, rest) = (self.rules, self.hand.without(mv.card()));
        let (held, mut owned) = (rules.capture_values(rest), ValueSet::EMPTY);
        if let Some(value) = mv.value() {
            require(held.contains(value), IllegalMove::ValueNotHeld { value, rules })?;
            owned = owned.with(value);
        }
        for &build in self.builds.iter().filter(|&&build| self.owns(build) && !build.cards().intersects(mv.cards())) {
            require(held.contains(build.value()), IllegalMove::Uncovered { build, rules })?;
            owned = owned.with(build.value());
        }
        require(rules.covers(rest, owned), IllegalMove::NeedsTwoAces)
    }
}
