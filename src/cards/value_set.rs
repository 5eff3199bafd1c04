//! Sets of values.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::{CardSet, Value};

/// A set of values in one word. They lie a nibble apart, so that they line up with the ranks of a [`CardSet`].
///
/// ```
/// use casino::cards::{Value, ValueSet};
///
/// let sums = ValueSet::sums_of("2C 3D 9H".parse()?);
/// assert_eq!(sums.iter().map(Value::get).collect::<Vec<_>>(), [2, 3, 5, 9, 11, 12, 14]);
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueSet(u64);

impl ValueSet {
    pub const EMPTY: ValueSet = ValueSet(0);
    pub const ALL: ValueSet = ValueSet(u64::MAX / 15);

    #[inline(always)]
    pub const fn of(value: Value) -> ValueSet {
        ValueSet(1 << (4 * value.index()))
    }

    /// The value if it is `wanted`, or nothing. It does not branch.
    #[inline(always)]
    pub const fn only_if(value: Value, wanted: bool) -> ValueSet {
        ValueSet((wanted as u64) << (4 * value.index()))
    }

    #[inline(always)]
    pub const fn up_to(value: Value) -> ValueSet {
        ValueSet(ValueSet::ALL.0 >> (60 - 4 * value.index()))
    }

    /// The cards' ranks.
    #[inline(always)]
    pub const fn of_ranks(cards: CardSet) -> ValueSet {
        ValueSet(cards.ranks().0)
    }

    /// What the ranks of one or more of the cards add up to.
    #[inline(always)]
    pub fn sums_of(cards: CardSet) -> ValueSet {
        // Most tables have no more cards than this, and then nothing branches.
        const UNROLLED: usize = 6;
        // By the lowest card that is left. With none, a shift of 63 leaves only a bit that is no value.
        static SHIFTS: [u8; 65] = {
            let (mut shifts, mut card) = ([63; 65], 0);
            while card < 64 {
                (shifts[card], card) = (card as u8 & !3, card + 1);
            }
            shifts
        };
        let (mut left, mut sums, mut from_zero) = (cards.0, 0, 1);
        for _ in 0..UNROLLED {
            let added: u64 = from_zero << SHIFTS[left.trailing_zeros() as usize];
            (sums, from_zero, left) = (sums | added, from_zero | added << 4, left & left.wrapping_sub(1));
        }
        CardSet(left)
            .into_iter()
            .fold(ValueSet(sums) & ValueSet::ALL, |sums, card| sums.with_addend(card.rank().value()))
    }

    /// The ranks that make one of these values, alone or with some of the `addends`. Past six addends it errs toward
    /// more. It does two sets at once, and does not branch.
    #[inline(always)]
    pub fn parts_of([first, second]: [ValueSet; 2], addends: CardSet) -> [ValueSet; 2] {
        let (mut left, mut both) = (addends.0, first.0 | second.0 << 1);
        let less_lowest = |both: u64, left: u64| (both >> 4).unbounded_shr(left.trailing_zeros() & !3);
        for _ in 0..6 {
            both |= less_lowest(both, left);
            left &= left.wrapping_sub(1);
        }
        // The other addends take off at least the lowest of them.
        both |= [4, 8, 16, 32].iter().fold(less_lowest(both, left), |lower, shift| lower | lower >> shift);
        [ValueSet(both) & ValueSet::ALL, ValueSet(both >> 1) & ValueSet::ALL]
    }

    /// Every card whose rank is in the set.
    #[inline(always)]
    pub const fn cards(self) -> CardSet {
        CardSet((self.0 & CardSet::ALL.0) * 15)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn highest(self) -> Option<Value> {
        self.0.checked_ilog2().map(|bit| Value::new(bit as u8 / 4 + 1))
    }

    /// Every value up to its highest.
    #[inline(always)]
    pub const fn and_lower(self) -> ValueSet {
        ValueSet(self.0 | ValueSet::ALL.0 & ((1 << (self.0 | 1).ilog2()) - 1))
    }

    #[inline(always)]
    pub const fn contains(self, value: Value) -> bool {
        self.intersects(ValueSet::of(value))
    }

    #[inline(always)]
    pub const fn contains_all(self, other: ValueSet) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline(always)]
    pub const fn intersects(self, other: ValueSet) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub const fn with(self, value: Value) -> ValueSet {
        ValueSet(self.0 | ValueSet::of(value).0)
    }

    /// Each value with `addend` added, as far as 16.
    #[inline(always)]
    pub const fn plus(self, addend: Value) -> ValueSet {
        ValueSet(self.0 << 4 << (4 * addend.index()))
    }

    /// The sums that can be made once `addend` may be used too.
    #[inline(always)]
    pub const fn with_addend(self, addend: Value) -> ValueSet {
        ValueSet(self.0 | (self.0 << 4 | 1) << (4 * addend.index()))
    }

    /// Lowest first.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Value> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let value = (left != 0).then(|| Value::new(left.trailing_zeros() as u8 / 4 + 1));
            left &= left.wrapping_sub(1);
            value
        })
    }
}

impl BitOr for ValueSet {
    type Output = ValueSet;

    #[inline(always)]
    fn bitor(self, other: ValueSet) -> ValueSet {
        ValueSet(self.0 | other.0)
    }
}

impl BitAnd for ValueSet {
    type Output = ValueSet;

    #[inline(always)]
    fn bitand(self, other: ValueSet) -> ValueSet {
        ValueSet(self.0 & other.0)
    }
}

impl Sub for ValueSet {
    type Output = ValueSet;

    #[inline(always)]
    fn sub(self, other: ValueSet) -> ValueSet {
        ValueSet(self.0 & !other.0)
    }
}

/// Its lowest and highest values, as in "2 to 16".
impl fmt::Display for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.iter().next().zip(self.highest()) {
            Some((lowest, highest)) => write!(f, "{lowest} to {highest}"),
            None => f.write_str("-"),
        }
    }
}
