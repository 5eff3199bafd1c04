//! The margins between two sides, a byte each in one word.

use wide::bytemuck::cast;
use wide::i8x16;

use crate::solver::material::Material;
use crate::solver::proof::{Margins, Packed};

/// A team's lead in points, in cards and in spades. Each comes twice: for the endings in which the leftovers count for
/// the team, and for those in which they count against it. Then comes the last capture: 1 for it, -1 against, or 0.
#[derive(Clone, Copy, Default)]
pub struct Lanes(u64);

impl Lanes {
    const POINTS: u64 = 0xFFFF;
    const SPADES_SHIFT: u32 = 32;
    const LAST_SHIFT: u32 = 48;
    /// A margin on which nothing relies.
    pub const FREE: i32 = i8::MAX as i32;

    #[inline(always)]
    pub fn new(with: Material, without: Material, last: i8) -> Lanes {
        Lanes(spread(with) | spread(without) << 8 | u64::from(last as u8) << Lanes::LAST_SHIFT)
    }

    /// The margins of a round that ends with `last`. If nobody captured, they must hold either way.
    #[inline(always)]
    pub fn of_ending(margins: Material, last: i8) -> Lanes {
        let free = spread(Material { points: Lanes::FREE, cards: Lanes::FREE, spades: Lanes::FREE });
        let only_if = |applies: bool| if applies { spread(margins) } else { free };
        Lanes(only_if(last >= 0) | only_if(last <= 0) << 8)
    }

    /// The same with `bits` in place of the two lanes for points.
    #[inline(always)]
    pub fn with_points(self, bits: u16) -> Lanes {
        Lanes(self.0 & !Lanes::POINTS | u64::from(bits))
    }

    #[inline(always)]
    fn zip(self, other: Lanes, operation: impl Fn(i8x16, i8x16) -> i8x16) -> Lanes {
        Lanes(cast::<i8x16, [u64; 2]>(operation(cast([self.0, 0]), cast([other.0, 0])))[0])
    }
}

/// Into every other byte.
#[inline(always)]
fn spread(Material { points, cards, spades }: Material) -> u64 {
    u64::from(points as u8) | u64::from(cards as u8) << 16 | u64::from(spades as u8) << Lanes::SPADES_SHIFT
}

impl Margins for Lanes {
    const MAX: Lanes = Lanes(0x7F_7F7F_7F7F_7F7F);
    const WORDS: usize = 2;

    #[inline(always)]
    fn value(self) -> i16 {
        (self.0 as i8).min((self.0 >> 8) as i8).into()
    }

    #[inline(always)]
    fn hold(self) -> bool {
        self.0 & 0x80_8080_8080_0000 == 0
    }

    #[inline(always)]
    fn min(self, other: Lanes) -> Lanes {
        self.zip(other, i8x16::min)
    }

    #[inline(always)]
    fn minus(self, other: Lanes) -> Lanes {
        self.zip(other, i8x16::saturating_sub)
    }

    #[inline(always)]
    fn is_at_least(self, other: Lanes) -> bool {
        // What relies on nothing still differs by where it was found.
        let floor = Lanes(0xC0_C0C0_C0C0_C0C0);
        self.zip(floor, i8x16::max).min(other).0 == other.0
    }

    #[inline(always)]
    fn before_capture(self) -> Lanes {
        Lanes(self.0 & !(0xFF << Lanes::LAST_SHIFT) | (Lanes::FREE as u64) << Lanes::LAST_SHIFT)
    }

    /// A standing counts every open spade for the rival, so the team loses only if it was to take one that is gone.
    #[inline(always)]
    fn with_spades(self, then: u32, now: u32) -> Lanes {
        self.minus(Lanes((u64::from((then & !now).count_ones()) * 0x0202) << Lanes::SPADES_SHIFT))
    }

    #[inline(always)]
    fn pack(self) -> Packed {
        [self.0 as u32, (self.0 >> 32) as u32, 0, 0, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn unpack([low, high, ..]: Packed) -> Lanes {
        Lanes(u64::from(low) | u64::from(high) << 32)
    }
}
