//! Listing and counting legal moves. All the ways of listing give each move once, in the same order.

use super::Turn;
use super::family::{Family, Visitor};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::cpu::{fast, fast_bits};
use crate::round::Move;
use crate::subset_sum::{Crowd, Word, bits, submasks, wide};

/// The most moves that one list may hold.
pub const MAX_LISTED: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("there are too many legal moves to list")]
    TooMany,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Moves made one at a time, in bounded memory.
pub type Moves = Box<dyn Iterator<Item = Move> + Send + Sync>;

/// Narrows a listing to the moves worth searching.
pub trait Filter: Copy + Send + Sync + 'static {
    /// The cards of `hand` to play.
    fn cards(self, hand: CardSet) -> CardSet;

    /// It must judge each rank of loose cards by itself, since a crowded table is filtered one rank at a time.
    fn wants(self, mv: Move) -> bool;
}

/// The filter that keeps every move.
#[derive(Clone, Copy)]
pub struct Everything;

impl Filter for Everything {
    #[inline(always)]
    fn cards(self, hand: CardSet) -> CardSet {
        hand
    }

    #[inline(always)]
    fn wants(self, _: Move) -> bool {
        true
    }
}

impl Turn<'_> {
    /// Hands over the moves that `filter` wants. The table must not be crowded.
    #[inline(always)]
    pub fn generate(&self, filter: impl Filter, push: impl FnMut(Move)) {
        self.visit(filter.cards(self.hand), &mut Lister { filter, push });
    }

    /// Hands over every legal move, with the standard rules compiled in where they do. The table must not be crowded.
    #[inline(always)]
    pub fn for_each_move(&self, push: impl FnMut(Move)) {
        match self.as_standard() {
            Some(standard) => standard.generate(Everything, push),
            None => self.generate(Everything, push),
        }
    }

    /// Adds every legal move to `out`, unless there are more than [`MAX_LISTED`].
    pub fn list(&self, out: &mut Vec<Move>, cancel: &mut Cancellation) -> Result<(), ListError> {
        if !self.is_crowded() {
            list(self, out);
            return Ok(());
        }
        self.list_up_to(MAX_LISTED, out, cancel)
    }

    /// The table must not be crowded.
    #[inline(always)]
    pub fn list_ordinary(&self, out: &mut Vec<Move>) {
        list(self, out);
    }

    /// Adds every legal move to `out`, unless there are more than `limit`.
    pub fn list_up_to(&self, limit: u64, out: &mut Vec<Move>, cancel: &mut Cancellation) -> Result<(), ListError> {
        if self.count_up_to(limit, cancel)? > limit {
            return Err(ListError::TooMany);
        }
        Ok(self.iter_moves().try_for_each(|mv| cancel.tick(1).map(|()| out.push(mv)))?)
    }

    pub fn iter_moves(&self) -> Moves {
        self.iter_filtered(Everything)
    }

    /// The moves that `filter` wants, on any table.
    pub fn iter_filtered(&self, filter: impl Filter) -> Moves {
        if !self.is_crowded() {
            let (mut moves, cards) = (vec![], filter.cards(self.hand));
            list(self, &mut moves);
            moves.retain(|&mv| cards.contains(mv.card()) && filter.wants(mv));
            return Box::new(moves.into_iter());
        }
        let Plan { singles, families } = self.plan(filter.cards(self.hand));
        let crowds: Vec<_> = families.into_iter().map(|family| family.lazy_moves(self, filter)).collect();
        let singles = singles.into_iter().filter(move |&mv| filter.wants(mv));
        Box::new(singles.chain(crowds.into_iter().flatten()))
    }

    /// The number of legal moves, without making them.
    pub fn count_moves(&self, cancel: &mut Cancellation) -> Result<u64, Cancelled> {
        self.count_up_to(u64::MAX, cancel)
    }

    /// The table must not be crowded.
    #[inline(always)]
    pub fn count_ordinary(&self) -> u64 {
        let mut counter = Counter { count: 0 };
        self.visit(self.hand, &mut counter);
        counter.count
    }

    /// A count above `limit` may be too low.
    pub fn count_up_to(&self, limit: u64, cancel: &mut Cancellation) -> Result<u64, Cancelled> {
        if !self.is_crowded() {
            return Ok(count(self));
        }
        let plan = self.plan(self.hand);
        let mut count = plan.singles.len() as u64;
        for family in plan.families {
            let Some(room) = limit.checked_sub(count) else { break };
            count += family.count_lazily(self, room, cancel)?;
        }
        Ok(count)
    }

    pub(super) fn plan(&self, cards: CardSet) -> Plan {
        let mut plan = Plan::default();
        self.visit(cards, &mut plan);
        plan
    }

    /// Whether every piece that the family can use is in the word of the lowest loose cards.
    #[inline(always)]
    fn fits_word(&self, family: &Family) -> bool {
        let left_out = (0..Word::PIECES).fold(self.loose_numbers().0, |left, _| left & left.wrapping_sub(1));
        left_out.trailing_zeros() >= 4 * u32::from(family.query.target.sum.get()) && family.summed == 0
    }
}

fast_bits! {
    fn list(turn: &Turn, out: &mut Vec<Move>) {
        turn.for_each_move(#[inline(always)] |mv| out.push(mv));
    }
}

fast_bits! {
    fn count(turn: &Turn) -> u64 {
        if let Some(standard) = turn.as_standard() { standard.count_ordinary() } else { turn.count_ordinary() }
    }
}

fast! {
    fn expand_wide(turn: &Turn, family: &Family, push: &mut dyn FnMut(CardSet)) {
        wide::expand(&family.pool(turn), push);
    }
}

fast! {
    fn count_wide(turn: &Turn, family: &Family) -> u64 {
        let pool = family.pool(turn);
        wide::count(&pool) - u64::from(family.base.cards().is_empty() && pool.allows_nothing())
    }
}

impl Family {
    pub(super) fn lazy_moves<F: Filter>(self, turn: &Turn, filter: F) -> impl Iterator<Item = Move> + use<F> {
        let subsets = Crowd::new(&self.pool(turn)).subsets(move |cards| filter.wants(self.base.with(cards)));
        subsets.filter_map(move |cards| self.move_with(cards))
    }

    /// A count above `limit` may be too low.
    pub(super) fn count_lazily(&self, turn: &Turn, limit: u64, cancel: &mut Cancellation) -> Result<u64, Cancelled> {
        let pool = self.pool(turn);
        let no_move = u64::from(self.base.cards().is_empty() && pool.allows_nothing());
        Ok(Crowd::new(&pool).count(limit.saturating_add(no_move), cancel)? - no_move)
    }
}

/// What the generator hands over, kept for later.
#[derive(Default)]
pub(super) struct Plan {
    pub singles: Vec<Move>,
    pub families: Vec<Family>,
}

impl Visitor for Plan {
    fn single(&mut self, mv: Move) {
        self.singles.push(mv);
    }

    fn family(&mut self, _: &Turn, family: Family, _: &Word) {
        self.families.push(family);
    }
}

struct Lister<F, P> {
    filter: F,
    push: P,
}

impl<F: Filter, P: FnMut(Move)> Visitor for Lister<F, P> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        if self.filter.wants(mv) {
            (self.push)(mv);
        }
    }

    #[inline(always)]
    fn family(&mut self, turn: &Turn, family: Family, word: &Word) {
        if !turn.fits_word(&family) {
            // The copies let the fast path keep its turn and its family in registers.
            let copy = family;
            return expand_wide(&{ *turn }, &copy, &mut |cards| {
                if let Some(mv) = copy.move_with(cards) {
                    self.single(mv);
                }
            });
        }
        let subsets = word.splitting(family.query);
        for builds in submasks(family.optional) {
            let base = family.base.with(turn.cards_of_builds(builds));
            for subset in bits(subsets & !u64::from(base.cards().is_empty())) {
                self.single(base.with(word.cards(subset)));
            }
        }
    }
}

struct Counter {
    count: u64,
}

impl Visitor for Counter {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.count += 1;
    }

    #[inline(always)]
    fn trails(&mut self, cards: CardSet) {
        self.count += u64::from(cards.len());
    }

    #[inline(always)]
    fn family(&mut self, turn: &Turn, family: Family, word: &Word) {
        self.count += if turn.fits_word(&family) {
            let subsets = word.splitting(family.query);
            let no_move = subsets & u64::from(family.base.cards().is_empty());
            (u64::from(subsets.count_ones()) << family.optional.count_ones()) - no_move
        } else {
            count_wide(&{ *turn }, &{ family })
        };
    }
}
