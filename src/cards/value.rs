//! The numbers that cards count and builds announce.

use std::fmt;

/// A number from 1 to 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u8);

impl Value {
    pub const ONE: Value = Value(1);
    pub const MAX: Value = Value(16);

    /// `number` is 1 to 16.
    #[inline(always)]
    pub const fn new(number: u8) -> Value {
        debug_assert!(1 <= number && number <= Value::MAX.0);
        Value(number)
    }

    pub fn checked(number: u32) -> Option<Value> {
        (1..=Value::MAX.0.into()).contains(&number).then_some(Value(number as u8))
    }

    #[inline(always)]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// 0 for the value 1.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
