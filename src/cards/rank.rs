//! A card's rank.

use std::fmt;

use super::Value;

/// Ace, two to ten, jack, queen or king. What a card of that rank counts is for the rules to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const COUNT: usize = 13;
    pub const NAMES: [&str; Rank::COUNT] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

    pub const ACE: Rank = Rank(1);
    pub const TWO: Rank = Rank(2);
    pub const TEN: Rank = Rank(10);
    pub const JACK: Rank = Rank(11);
    pub const KING: Rank = Rank(13);

    /// `number` is 1 for an ace, up to 13 for a king.
    #[inline(always)]
    pub const fn new(number: u8) -> Rank {
        debug_assert!(1 <= number && number as usize <= Rank::COUNT);
        Rank(number)
    }

    /// From the ace up.
    #[inline(always)]
    pub fn all() -> impl DoubleEndedIterator<Item = Rank> + Clone {
        (1..Rank::COUNT as u8 + 1).map(Rank)
    }

    #[inline(always)]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// 0 for an ace.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The same number as a value: what a number card counts on the table.
    #[inline(always)]
    pub const fn value(self) -> Value {
        Value::new(self.0)
    }

    pub const fn name(self) -> &'static str {
        Rank::NAMES[self.index()]
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
