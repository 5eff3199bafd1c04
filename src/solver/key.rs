//! The hash by which the transposition table knows a node.

/// Two independent hashes, of 64 bits and of [`Key::CHECK_BITS`].
#[derive(Clone, Copy, Default)]
pub struct Key {
    pub main: u64,
    pub check: u32,
}

impl Key {
    pub const CHECK_BITS: u32 = 23;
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
    pub fn finish(mut self) -> Key {
        // One more round, so that the last word reaches every bit.
        self.add(0);
        Key { main: self.0[0], check: self.0[1] as u32 >> (32 - Key::CHECK_BITS) }
    }
}
