//! The fixed set of actions, and masks over it.
//!
//! An action below [`TRAIL`] is a card's index. The others finish a move.

use crate::cards::{Card, CardSet, Value};
use crate::round::{Move, MoveKind};
use crate::rules::{HIGH_ACE, Rules};
use crate::text::joined;

pub const TRAIL: u8 = Card::COUNT as u8;
/// Building a value is this plus the value.
pub const CAPTURE: u8 = TRAIL + 1;

/// The highest value that the spaces have room for. It is that of `royal` unless the rules need more.
pub fn value_bound(rules: Rules) -> u8 {
    rules.build_values().with(HIGH_ACE).highest().map_or(0, Value::get)
}

/// The action that finishes a move.
#[inline(always)]
pub fn finish(mv: Move) -> u8 {
    if mv.kind() == MoveKind::Trail { TRAIL } else { CAPTURE + mv.value().map_or(0, Value::get) }
}

/// A set of actions: a mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u128);

impl Actions {
    /// What a finished episode allows, since an empty mask would break a masked softmax.
    pub const IDLE: Actions = Actions(1 << TRAIL);

    /// Those that choose `cards`, and those that finish a move, as bits that count from [`TRAIL`].
    #[inline(always)]
    pub(super) fn new(cards: CardSet, finishes: u64) -> Actions {
        Actions(u128::from(cards.0) | u128::from(finishes) << TRAIL)
    }

    /// How many actions there are.
    pub fn count(rules: Rules) -> usize {
        usize::from(CAPTURE + value_bound(rules)) + 1
    }

    /// `action` as a member of the set, if it is one.
    #[inline]
    pub fn get(self, action: i64) -> Option<u8> {
        u8::try_from(action).ok().filter(|&action| self.0.checked_shr(action.into()).is_some_and(|bits| bits & 1 != 0))
    }

    /// The action, if there is exactly one.
    #[inline]
    pub fn forced(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8)
    }

    /// Writes 1 or 0 for each action. `out` has [`Actions::count`] entries.
    #[inline]
    pub fn write(self, out: &mut [i8]) {
        // The two words overlap, so that each has a fixed length.
        let tail = out.len() - 8;
        write_bits::<64>(self.0 as u64, out);
        write_bits::<8>((self.0 >> tail) as u64, &mut out[tail..]);
    }

    /// An action's number, with its meaning if it has one.
    pub fn name(action: i64, rules: Rules) -> String {
        match (0..Actions::count(rules) as i64).contains(&action).then_some(action as u8) {
            None => action.to_string(),
            Some(index @ ..TRAIL) => format!("{index} ({})", Card::from_index(index)),
            Some(TRAIL) => format!("{TRAIL} (trail)"),
            Some(CAPTURE) => format!("{CAPTURE} (capture)"),
            Some(build) => format!("{build} (build {})", build - CAPTURE),
        }
    }

    pub fn names(self, rules: Rules) -> String {
        let members = (0..u128::BITS.into()).filter(|&action| self.get(action).is_some());
        joined(members.map(|action| Actions::name(action, rules)), ", ")
    }
}

/// Writes the lowest `N` bits as 0 or 1, eight at a time.
#[inline(always)]
pub(super) fn write_bits<const N: usize>(bits: u64, out: &mut [i8]) {
    static BYTES: [[i8; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut at = 0;
        while at < 256 * 8 {
            table[at / 8][at % 8] = ((at / 8) >> (at % 8)) as i8 & 1;
            at += 1;
        }
        table
    };
    for (chunk, byte) in out[..N].chunks_mut(8).zip(bits.to_le_bytes()) {
        chunk.copy_from_slice(&BYTES[usize::from(byte)][..chunk.len()]);
    }
}
