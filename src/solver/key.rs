//! How a table knows a node.

use crate::cards::CardSet;

/// 83 bits of hash, and the ranks of the loose spades that the hash leaves out.
#[derive(Clone, Copy, Default)]
pub struct Key {
    pub main: u64,
    /// More of the hash, and then a bit for each rank.
    pub tag: u32,
}

impl Key {
    const SPADE_BITS: u32 = 13;

    /// The part of the hash that is in the tag.
    #[inline(always)]
    pub fn check(tag: u32) -> u32 {
        tag >> Key::SPADE_BITS
    }

    #[inline(always)]
    pub fn spades(self) -> u32 {
        self.tag & ((1 << Key::SPADE_BITS) - 1)
    }

    /// Whether the nodes differ at most in which loose cards are spades.
    #[inline(always)]
    pub fn matches(self, other: Key) -> bool {
        self.main == other.main && Key::check(self.tag) == Key::check(other.tag)
    }
}

/// Two chains of folded multiplications, with different constants.
pub struct Hasher([u64; 2]);

impl Hasher {
    pub const NEW: Hasher = Hasher([0xBF58_476D_1CE4_E5B9, 0xC2B2_AE3D_27D4_EB4F]);

    #[inline(always)]
    pub fn add(&mut self, word: u64) {
        let fold = |state: u64, multiplier: u64| {
            let product = u128::from(state ^ word) * u128::from(multiplier);
            product as u64 ^ (product >> 64) as u64
        };
        self.0 = [fold(self.0[0], 0xD6E8_FEB8_6659_FD93), fold(self.0[1], 0x94D0_49BB_1331_11EB)];
    }

    #[inline(always)]
    pub fn finish(mut self, spades: CardSet) -> Key {
        // One more round, so that the last word reaches every bit.
        self.add(0);
        // The spades lie four bits apart, so no two are at the same place modulo 13.
        let halves = spades.0 | spades.0 >> (2 * Key::SPADE_BITS);
        let spades = Key { main: 0, tag: (halves | halves >> Key::SPADE_BITS) as u32 }.spades();
        Key { main: self.0[0], tag: (self.0[1] as u32) << Key::SPADE_BITS | spades }
    }
}
