//! A pile on the table with an announced value, and what its owner must hold.

use std::fmt;

use crate::cards::{ACE, CardSet};
use crate::rules::HIGH_ACE;

/// One word: the cards in bits 0 to 51, then the value (4 bits), the owner (2) and whether it is single (1).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Build(u64);

impl Build {
    /// `value` is 1 to 14 and `owner` is below 4. Whether the cards make that value is not checked.
    #[inline(always)]
    pub fn new(cards: CardSet, value: u8, owner: u8) -> Build {
        let single = cards.rank_sum() == u32::from(value);
        Build(cards.0 | u64::from(value) << 52 | u64::from(owner) << 56 | u64::from(single) << 58)
    }

    #[inline(always)]
    pub const fn cards(self) -> CardSet {
        CardSet(self.0 & CardSet::ALL.0)
    }

    #[inline(always)]
    pub const fn value(self) -> u8 {
        (self.0 >> 52) as u8 & 15
    }

    /// The rank of the cards that have its value.
    #[inline(always)]
    pub const fn taking_rank(self) -> u8 {
        if self.value() == HIGH_ACE { ACE } else { self.value() }
    }

    #[inline(always)]
    pub const fn owner(self) -> u8 {
        (self.0 >> 56) as u8 & 3
    }

    /// Whether its cards add up to exactly its value, so that it can be raised.
    #[inline(always)]
    pub const fn is_single(self) -> bool {
        self.0 >> 58 != 0
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{} ={} @{}]", self.cards(), self.value(), self.owner())
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The values of the builds that one player owns. Each has the bit of that rank's club, and 14 the next such bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Owed(u64);

impl Owed {
    const fn bit(value: u8) -> u64 {
        1 << (4 * (value - 1))
    }

    #[inline(always)]
    pub fn by(seat: u8, builds: impl IntoIterator<Item = Build>) -> Owed {
        Owed(
            builds
                .into_iter()
                .fold(0, |bits, build| bits | (u64::from(build.owner() == seat) * Owed::bit(build.value()))),
        )
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn contains(self, value: u8) -> bool {
        self.0 & Owed::bit(value) != 0
    }

    #[inline(always)]
    pub const fn with(self, value: u8) -> Owed {
        Owed(self.0 | Owed::bit(value))
    }

    /// Every card that could take one of these builds.
    #[inline(always)]
    pub const fn takers(self) -> CardSet {
        CardSet(((self.0 | self.0 >> (4 * (HIGH_ACE - ACE))) & CardSet::ALL.0) * 15)
    }

    /// How many cards of `rank` the owner must hold. One covers all builds of a value; 1 and 14 take an ace each.
    #[inline(always)]
    pub const fn needs(self, rank: u8) -> u32 {
        self.contains(rank) as u32 + (rank == ACE && self.contains(HIGH_ACE)) as u32
    }

    /// Whether `hand` holds all that these builds need.
    #[inline(always)]
    pub const fn is_met_by(self, hand: CardSet) -> bool {
        hand.ranks().contains_all(CardSet(self.0 & CardSet::ALL.0))
            && (!self.contains(HIGH_ACE) || CardSet(hand.0 & CardSet::ACES.0).len() >= self.needs(ACE))
    }
}
