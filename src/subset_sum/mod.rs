//! Which subsets of some pieces split into groups that each add up to one sum? Nothing here knows a rule.
//!
//! `word` and `wide` answer with bitmaps of subsets, for up to six and up to sixteen pieces. `shapes` and `crowded`
//! answer lazily, for any number. `split` judges one given subset.

mod counts;
mod crowded;
mod shapes;
mod split;
pub mod wide;
mod word;

use arrayvec::ArrayVec;
pub use counts::Counts;
pub use crowded::Crowd;
pub use split::{can_cover, split, splits};
pub use word::Word;

use crate::cards::{Card, CardSet, Value, ValueSet};

/// Cards that go together, with what they count in a group.
#[derive(Clone, Copy)]
pub struct Piece {
    pub cards: CardSet,
    pub value: Value,
}

/// Each card as a piece that counts its rank.
#[inline(always)]
pub fn loose_pieces(cards: CardSet) -> impl Iterator<Item = Piece> + Clone {
    cards.into_iter().map(|card| Piece { cards: CardSet::of(card), value: card.rank().value() })
}

/// What makes a group: pieces that add up to `sum`, or else one piece of the value `alone`, which is 1 if it is given.
#[derive(Clone, Copy)]
pub struct Target {
    pub sum: Value,
    pub alone: Option<Value>,
}

impl Target {
    /// Whether one piece of this value is a group.
    #[inline(always)]
    pub fn is_met_by(self, value: Value) -> bool {
        value == self.sum || Some(value) == self.alone
    }
}

/// What a subset may leave behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leave {
    Anything,
    /// No piece that is a group by itself.
    NoWholePiece,
    NoGroup,
}

/// One search: for the subsets of some pieces that split into groups.
#[derive(Clone, Copy)]
pub struct Query {
    pub target: Target,
    /// The value of a further piece that is in every subset, and is lower than the sum.
    pub seed: Option<Value>,
    pub leave: Leave,
}

impl Query {
    /// Whether a subset may leave pieces of these values, each lower than the sum.
    #[inline(always)]
    fn may_leave(self, values: impl Iterator<Item = Value>) -> bool {
        let (mut sums, mut has_whole) = (ValueSet::EMPTY, false);
        if self.leave != Leave::Anything {
            for value in values {
                (sums, has_whole) = (sums.with_addend(value), has_whole || self.target.is_met_by(value));
            }
        }
        !(has_whole || (self.leave == Leave::NoGroup && sums.contains(self.target.sum)))
    }
}

/// A query with its pieces, and room for `N` of each kind.
pub struct Pool<const N: usize = { Card::COUNT }> {
    pub query: Query,
    /// The seed, with no cards, if there is one; and then the pieces that are lower than the sum.
    pub parts: ArrayVec<Piece, N>,
    /// The pieces that equal it. Each may be taken or left, whatever the query's `leave`.
    pub wholes: ArrayVec<CardSet, N>,
}

impl<const N: usize> Pool<N> {
    #[inline(always)]
    pub fn new(query: Query) -> Self {
        let mut parts = ArrayVec::new();
        if let Some(value) = query.seed {
            parts.push(Piece { cards: CardSet::EMPTY, value });
        }
        Pool { query, parts, wholes: ArrayVec::new() }
    }

    /// The parts that a subset may take or leave.
    #[inline(always)]
    pub fn free_parts(&self) -> &[Piece] {
        &self.parts[usize::from(self.query.seed.is_some())..]
    }

    /// Whether the empty subset is one of the answers.
    #[inline(always)]
    pub fn allows_nothing(&self) -> bool {
        self.query.seed.is_none_or(|seed| self.query.target.is_met_by(seed))
            && self.query.may_leave(self.free_parts().iter().map(|piece| piece.value))
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let index = mask.trailing_zeros();
            mask &= mask - 1;
            index
        })
    })
}

/// Every mask within `mask`, from all of it down to 0.
#[inline(always)]
pub fn submasks(mask: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(mask), move |&part| (part != 0).then(|| (part - 1) & mask))
}
