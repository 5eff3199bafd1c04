//! A pile on the table with an announced value.

use crate::cards::{CardSet, Value, ValueSet};
use crate::rules::Seat;

/// One word: the cards in bits 0 to 51, then the value less one (4 bits), the owner (2) and whether it is single (1).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Build(u64);

impl Build {
    /// Whether the cards make the value is not checked.
    #[inline(always)]
    pub fn new(cards: CardSet, value: Value, owner: Seat) -> Build {
        let single = cards.rank_sum() == u32::from(value.get());
        Build(cards.0 | (value.index() as u64) << 52 | u64::from(owner.get()) << 56 | u64::from(single) << 58)
    }

    #[inline(always)]
    pub const fn cards(self) -> CardSet {
        CardSet(self.0 & CardSet::ALL.0)
    }

    #[inline(always)]
    pub const fn value(self) -> Value {
        Value::new(((self.0 >> 52) as u8 & 15) + 1)
    }

    #[inline(always)]
    pub const fn owner(self) -> Seat {
        Seat::new((self.0 >> 56) as u8 & 3)
    }

    /// Whether its cards add up to exactly its value, so that it can be raised.
    #[inline(always)]
    pub const fn is_single(self) -> bool {
        self.0 >> 58 != 0
    }
}

/// The values of the builds that `seat` owns.
#[inline(always)]
pub fn owned_values(seat: Seat, builds: impl IntoIterator<Item = Build>) -> ValueSet {
    let owned = builds.into_iter().map(|build| ValueSet::only_if(build.value(), build.owner() == seat));
    owned.fold(ValueSet::EMPTY, |all, value| all | value)
}
