//! Multisets of values. Whether pieces split into groups depends on these alone.

use std::ops::{Add, Sub};
use std::sync::LazyLock;

use crate::cards::{Value, ValueSet};

/// How many pieces there are of each value from 1 to 16, a byte each: with builds as pieces, a nibble is too small.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Counts(u128);

impl Counts {
    pub const NONE: Counts = Counts(0);
    const TOP_BITS: u128 = u128::MAX / 255 * 128;

    pub fn one(value: Value) -> Counts {
        Counts(1 << (8 * value.index()))
    }

    pub fn of(self, value: Value) -> u8 {
        (self.0 >> (8 * value.index())) as u8
    }

    pub fn highest(self) -> Option<Value> {
        self.0.checked_ilog2().map(|bit| Value::new(bit as u8 / 8 + 1))
    }

    pub fn contains_all(self, other: Counts) -> bool {
        ((self.0 | Counts::TOP_BITS) - other.0) & Counts::TOP_BITS == Counts::TOP_BITS
    }

    /// The pieces that both have.
    pub fn common(self, other: Counts) -> Counts {
        let (own, other) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        Counts(u128::from_le_bytes(std::array::from_fn(|i| own[i].min(other[i]))))
    }

    pub fn sum(self) -> u32 {
        (1..).zip(self.0.to_le_bytes()).map(|(value, count)| value * u32::from(count)).sum()
    }

    /// Each piece's value, lowest first.
    pub fn values(self) -> impl Iterator<Item = Value> {
        ValueSet::ALL.iter().flat_map(move |value| std::iter::repeat_n(value, self.of(value).into()))
    }

    /// Every multiset that adds up to `sum`, those with the highest values first.
    pub fn adding_to(sum: u8) -> &'static [Counts] {
        static PARTITIONS: LazyLock<Vec<Vec<Counts>>> = LazyLock::new(|| {
            let mut all = vec![vec![Counts::NONE]];
            for sum in 1..=Value::MAX.get() {
                let led_by = |top: Value| {
                    let rests =
                        all[usize::from(sum - top.get())].iter().filter(move |rest| rest.highest() <= Some(top));
                    rests.map(move |&rest| rest + Counts::one(top))
                };
                let partitions = (1..=sum).rev().map(Value::new).flat_map(led_by).collect();
                all.push(partitions);
            }
            all
        });
        &PARTITIONS[usize::from(sum)]
    }
}

impl Add for Counts {
    type Output = Counts;

    fn add(self, other: Counts) -> Counts {
        Counts(self.0 + other.0)
    }
}

/// `other` must be contained.
impl Sub for Counts {
    type Output = Counts;

    fn sub(self, other: Counts) -> Counts {
        Counts(self.0 - other.0)
    }
}

/// Counts values.
impl FromIterator<Value> for Counts {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Counts {
        values.into_iter().map(Counts::one).fold(Counts::NONE, Add::add)
    }
}
