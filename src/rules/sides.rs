//! Seats, and the sides that they play for.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{HouseRule, Rules};

pub const MAX_PLAYERS: usize = 4;

/// Declares a number below [`MAX_PLAYERS`] that indexes arrays of that length.
macro_rules! index_type {
    ($(#[$doc:meta])* $Name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $Name(u8);

        impl $Name {
            /// `number` is below 4.
            #[inline(always)]
            pub const fn new(number: u8) -> $Name {
                debug_assert!((number as usize) < MAX_PLAYERS);
                $Name(number)
            }

            /// The first `count`, from 0.
            #[inline(always)]
            pub fn all(count: u8) -> impl ExactSizeIterator<Item = $Name> + Clone {
                (0..count).map($Name)
            }

            #[inline(always)]
            pub const fn get(self) -> u8 {
                self.0
            }

            /// The remainder changes nothing, but spares a bounds check.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize % MAX_PLAYERS
            }
        }

        impl<T> Index<$Name> for [T; MAX_PLAYERS] {
            type Output = T;

            #[inline(always)]
            fn index(&self, at: $Name) -> &T {
                &self[at.index()]
            }
        }

        impl<T> IndexMut<$Name> for [T; MAX_PLAYERS] {
            #[inline(always)]
            fn index_mut(&mut self, at: $Name) -> &mut T {
                &mut self[at.index()]
            }
        }

        impl fmt::Display for $Name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

index_type! {
    /// A place at the table. They are numbered clockwise from 0.
    Seat
}

index_type! {
    /// One player, or two partners: those who score together.
    Side
}

impl Seat {
    /// The seat to the left.
    #[inline(always)]
    pub const fn next(self, players: u8) -> Seat {
        Seat(if self.0 + 1 == players { 0 } else { self.0 + 1 })
    }

    /// The seat to the right.
    pub const fn previous(self, players: u8) -> Seat {
        Seat(if self.0 == 0 { players - 1 } else { self.0 - 1 })
    }
}

impl Rules {
    #[inline(always)]
    pub const fn side_of(self, seat: Seat) -> Side {
        Side(if self.has(HouseRule::Partners) { seat.0 % 2 } else { seat.0 })
    }

    #[inline(always)]
    pub const fn sides(self, players: u8) -> u8 {
        if self.has(HouseRule::Partners) { 2 } else { players }
    }
}
