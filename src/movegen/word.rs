//! The sum search for up to six pieces. They have 64 subsets, so any collection of subsets is one word, in which bit
//! `s` stands for the pieces whose indices are the bits of `s`. Joining a group to every subset is then a mask and a
//! shift, and a subset that splits in two ways is still one bit.

use std::ops::{BitAnd, BitOr};

use ::wide::bytemuck::cast;
use ::wide::{u8x16, u64x2};

use super::{Piece, bits};
use crate::cards::{ACE, CardSet};
use crate::rules::HIGH_ACE;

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

/// The union of `group` with each of `subsets` that shares no piece with it.
#[inline(always)]
pub(super) fn join(subsets: u64, group: u32) -> u64 {
    (subsets & DISJOINT[group as usize % 64]) << group
}

pub(super) struct Word {
    cards: [CardSet; Word::PIECES],
    /// The sum of each subset, a byte each.
    sums: [u8x16; 4],
}

impl Word {
    pub const PIECES: usize = 6;
    /// The value of a missing piece: too high to be in any group.
    const MISSING: u8 = HIGH_ACE + 1;

    /// From the first six of `pieces`.
    pub fn new(pieces: &[Piece]) -> Word {
        let missing = Piece { cards: CardSet::EMPTY, value: Word::MISSING };
        Word::of(std::array::from_fn(|i| pieces.get(i).copied().unwrap_or(missing)))
    }

    /// From the six lowest of `cards`, with the sums that all of `cards` can make. Up to six, it does not branch.
    #[inline(always)]
    pub fn of_lowest(cards: CardSet) -> (Word, Sums) {
        let (mut left, mut sums) = (cards.0, Sums::NONE.with(0));
        let mut pieces = [Piece { cards: CardSet::EMPTY, value: 0 }; Word::PIECES];
        for piece in &mut pieces {
            let value = (left | 1 << (4 * (Word::MISSING - 1))).trailing_zeros() as u8 / 4 + 1;
            *piece = Piece { cards: CardSet(left & left.wrapping_neg()), value };
            left ^= piece.cards.0;
            sums = sums.or_plus(value);
        }
        for card in CardSet(left) {
            sums = sums.or_plus(card.rank());
        }
        (Word::of(pieces), sums)
    }

    #[inline(always)]
    fn of(pieces: [Piece; Word::PIECES]) -> Word {
        // A 1 in the byte of each of eight subsets that holds piece 0, piece 1, piece 2, and in every byte.
        const HOLDS: [u64; 4] =
            [0x0100_0100_0100_0100, 0x0101_0000_0101_0000, 0x0101_0101_0000_0000, 0x0101_0101_0101_0101];
        let times = |i: usize| u64::from(pieces[i].value) * HOLDS[i];
        let three = times(0) + times(1) + times(2);
        let four: u8x16 = cast([three.to_le(), (three + times(3)).to_le()]);
        let (fifth, sixth) = (u8x16::splat(pieces[4].value), u8x16::splat(pieces[5].value));
        Word { cards: pieces.map(|piece| piece.cards), sums: [four, four + fifth, four + sixth, four + fifth + sixth] }
    }

    /// The subsets that add up to `sum`.
    #[inline(always)]
    pub fn adding_to(&self, sum: u8) -> u64 {
        let matches = |i: usize| u64::from(self.sums[i].simd_eq(u8x16::splat(sum)).to_bitmask()) << (16 * i);
        matches(0) | matches(1) | matches(2) | matches(3)
    }

    /// The subsets that split into groups of `value`, together with a further card of rank `seed` unless that is 0.
    #[inline(always)]
    pub fn splitting(&self, value: u8, seed: u8) -> u64 {
        let mut groups = self.adding_to(value);
        let mut found = if seed == 0 { 1 } else { self.adding_to(value - seed) };
        if value == HIGH_ACE {
            groups |= self.adding_to(ACE);
            found |= u64::from(seed == ACE);
        }
        for group in bits(groups) {
            found |= join(found, group);
        }
        found
    }

    #[inline(always)]
    pub fn cards(&self, subset: u32) -> CardSet {
        let (masks, pairs): ([u64x2; 3], [u64x2; 3]) =
            (cast(MEMBERS[subset as usize % 64]), cast(self.cards.map(|cards| cards.0)));
        let [even, odd] = (pairs[0] & masks[0] | pairs[1] & masks[1] | pairs[2] & masks[2]).to_array();
        CardSet(even | odd)
    }
}

/// A set of the numbers 0 to 15, a nibble apart so that it lines up with the ranks of a [`CardSet`].
#[derive(Clone, Copy)]
pub struct Sums(u64);

impl Sums {
    pub const NONE: Sums = Sums(0);

    #[inline(always)]
    pub fn of_ranks(cards: CardSet) -> Sums {
        Sums(cards.ranks().0 << 4)
    }

    /// What the subsets of some number cards add up to.
    #[inline(always)]
    pub fn of_subsets(cards: CardSet) -> Sums {
        Word::of_lowest(cards).1
    }

    /// The cards that can count as one of these numbers. Only where an ace may count 14 can 14 be among them.
    #[inline(always)]
    pub fn cards(self) -> CardSet {
        CardSet(((self.0 >> 4 | self.0 >> (4 * HIGH_ACE) & 1) & CardSet::CLUBS.0) * 15)
    }

    #[inline(always)]
    pub fn meets(self, other: Sums) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn up_to(value: u8) -> Sums {
        Sums(0x1111_1111_1111_1111 >> (4 * (15 - value)))
    }

    #[inline(always)]
    pub fn contains(self, value: u8) -> bool {
        self.0 >> (4 * value) & 1 != 0
    }

    #[inline(always)]
    pub fn with(self, value: u8) -> Sums {
        Sums(self.0 | 1 << (4 * value))
    }

    #[inline(always)]
    pub fn without(self, value: u8) -> Sums {
        Sums(self.0 & !(1 << (4 * value)))
    }

    /// Each number with `value` added.
    #[inline(always)]
    pub fn plus(self, value: u8) -> Sums {
        Sums(self.0 << (4 * value))
    }

    /// Each number with and without `value` added.
    #[inline(always)]
    pub fn or_plus(self, value: u8) -> Sums {
        self | self.plus(value)
    }

    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = u8> {
        bits(self.0).map(|bit| bit as u8 / 4)
    }
}

impl BitOr for Sums {
    type Output = Sums;

    #[inline(always)]
    fn bitor(self, other: Sums) -> Sums {
        Sums(self.0 | other.0)
    }
}

impl BitAnd for Sums {
    type Output = Sums;

    #[inline(always)]
    fn bitand(self, other: Sums) -> Sums {
        Sums(self.0 & other.0)
    }
}
