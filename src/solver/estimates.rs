//! The lookahead's table.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::key::Key;

/// Above any gain.
pub const INFINITY: i32 = 2000;

/// The bounds of what a node gains for its mover by the end of the deal, and the move that did best.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub lower: i32,
    pub upper: i32,
    pub best: u16,
}

/// The estimates found so far. Each is one word, so threads share them without locks, and a false match costs only time.
pub struct Estimates(Vec<AtomicU64>);

impl Estimates {
    /// More than this saves few nodes, and misses the cache.
    const MAX_LEN: usize = 1 << 18;

    /// The largest that is of use and fits in `bytes`.
    pub fn within(bytes: usize) -> Estimates {
        let len = 1 << (bytes / size_of::<AtomicU64>()).clamp(1, Estimates::MAX_LEN).ilog2();
        Estimates((0..len).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.main as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn find(&self, key: Key) -> Estimate {
        let word = self.slot(key).load(Relaxed);
        let bound = |shift: u32| (word >> shift & 0xFFF) as i32 - INFINITY;
        if (word >> 40) as u32 == Key::check(key.tag) {
            Estimate { lower: bound(16), upper: bound(28), best: word as u16 }
        } else {
            Estimate { lower: -INFINITY, upper: INFINITY, best: 0 }
        }
    }

    #[inline(always)]
    pub fn store(&self, key: Key, Estimate { lower, upper, best }: Estimate) {
        let [lower, upper] = [lower, upper].map(|bound| (bound.clamp(-INFINITY, INFINITY) + INFINITY) as u64);
        self.slot(key)
            .store(u64::from(Key::check(key.tag)) << 40 | upper << 28 | lower << 16 | u64::from(best), Relaxed);
    }
}
