//! The sum search for up to six pieces. They have 64 subsets, so any collection of subsets is one word, in which bit
//! `s` stands for the pieces whose indices are the bits of `s`. Joining a group to every subset is then a mask and a
//! shift, and a subset that splits in two ways is still one bit.

use ::wide::bytemuck::cast;
use ::wide::{u8x16, u64x2};

use super::{Leave, Piece, Query, bits};
use crate::cards::{CardSet, Value};

/// For each subset, the subsets that share no piece with it.
static DISJOINT: [u64; 64] = {
    let mut table = [0; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (a, b) = (pair / 64, pair % 64);
        table[a] |= ((a & b == 0) as u64) << b;
        pair += 1;
    }
    table
};

/// For each subset and each piece, all ones if it holds the piece.
static MEMBERS: [[u64; Word::PIECES]; 64] = {
    let mut table = [[0; Word::PIECES]; 64];
    let mut pair = 0;
    while pair < 64 * Word::PIECES {
        let (subset, piece) = (pair / Word::PIECES, pair % Word::PIECES);
        table[subset][piece] = (subset as u64 >> piece & 1).wrapping_neg();
        pair += 1;
    }
    table
};

/// What a piece of each value adds to the sums of the first 16 subsets: as piece 0, 1, 2 or 3, and as one in them all.
static ADDS: [[u8x16; Word::MISSING + 1]; 5] = {
    let mut table = [[u8x16::ZERO; Word::MISSING + 1]; 5];
    let mut pair = 0;
    while pair < 5 * table[0].len() {
        let (piece, value, mut sums, mut subset) = (pair % 5, pair / 5, [0; 16], 0);
        while subset < 16 {
            (sums[subset], subset) = ((value * ((subset | 16) >> piece & 1)) as u8, subset + 1);
        }
        table[piece][value] = u8x16::new(sums);
        pair += 1;
    }
    table
};

/// The union of `group` with each of `subsets` that shares no piece with it.
#[inline(always)]
pub(super) fn join(subsets: u64, group: u32) -> u64 {
    (subsets & DISJOINT[group as usize % 64]) << group
}

/// The subsets that hold one piece.
const SINGLETONS: u64 = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16 | 1 << 32;

pub struct Word {
    cards: [CardSet; Word::PIECES],
    /// The sum of each subset, a byte each.
    sums: [u8x16; 4],
}

impl Word {
    pub const PIECES: usize = 6;
    /// The value of a missing piece: too high to be in any group.
    const MISSING: usize = Value::MAX.get() as usize + 1;

    /// From the first six of `pieces`.
    #[inline(always)]
    pub fn new(pieces: &[Piece]) -> Word {
        let (mut cards, mut values) = ([CardSet::EMPTY; Word::PIECES], [Word::MISSING; Word::PIECES]);
        for (i, piece) in pieces.iter().take(Word::PIECES).enumerate() {
            (cards[i], values[i]) = (piece.cards, piece.value.get().into());
        }
        Word::of(cards, values)
    }

    /// From the six lowest of `cards`, each a piece that counts its rank. It does not branch.
    #[inline(always)]
    pub fn of_lowest(CardSet(mut left): CardSet) -> Word {
        let (mut cards, mut values) = ([CardSet::EMPTY; Word::PIECES], [0; Word::PIECES]);
        for i in 0..Word::PIECES {
            // Once no card is left, the 64 zeros make the value `MISSING`.
            (cards[i], values[i]) = (CardSet(left & left.wrapping_neg()), left.trailing_zeros() as usize / 4 + 1);
            left &= left.wrapping_sub(1);
        }
        Word::of(cards, values)
    }

    #[inline(always)]
    fn of(cards: [CardSet; Word::PIECES], values: [usize; Word::PIECES]) -> Word {
        let adds = |i: usize| ADDS[i.min(4)][values[i]];
        let (four, fifth, sixth) = (adds(0) + adds(1) + adds(2) + adds(3), adds(4), adds(5));
        Word { cards, sums: [four, four + fifth, four + sixth, four + fifth + sixth] }
    }

    /// The subsets that add up to `sum`.
    #[inline(always)]
    pub(super) fn adding_to(&self, sum: u8) -> u64 {
        let matches = |i: usize| u64::from(self.sums[i].simd_eq(ADDS[4][usize::from(sum)]).to_bitmask()) << (16 * i);
        matches(0) | matches(1) | matches(2) | matches(3)
    }

    /// The subsets that answer the query.
    #[inline(always)]
    pub fn splitting(&self, Query { target, seed, leave }: Query) -> u64 {
        let mut groups = self.adding_to(target.sum.get());
        let mut found = if let Some(seed) = seed { self.adding_to(target.sum.get() - seed.get()) } else { 1 };
        if let Some(alone) = target.alone {
            groups |= self.adding_to(alone.get()) & SINGLETONS;
            found |= u64::from(seed == Some(alone));
        }
        for group in bits(groups) {
            found |= join(found, group);
        }
        let barred = match leave {
            Leave::Anything => 0,
            Leave::NoWholePiece => groups & SINGLETONS,
            Leave::NoGroup => groups,
        };
        bits(barred).fold(found, |found, group| found & !DISJOINT[group as usize % 64])
    }

    #[inline(always)]
    pub fn cards(&self, subset: u32) -> CardSet {
        let (masks, pairs): ([u64x2; 3], [u64x2; 3]) =
            (cast(MEMBERS[subset as usize % 64]), cast(self.cards.map(|cards| cards.0)));
        let [even, odd] = (pairs[0] & masks[0] | pairs[1] & masks[1] | pairs[2] & masks[2]).to_array();
        CardSet(even | odd)
    }
}
