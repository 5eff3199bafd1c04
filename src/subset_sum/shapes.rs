//! The sum search for any number of pieces, by value and not by suit: which multisets split into groups?
//!
//! A piece worth more than half a group is *high*, and needs a group of its own. The search walks the choices of high
//! pieces, and keeps for each the set of *low* multisets that complete it. Those sets stay small (there are at most
//! eight low values), so the memory is bounded even when the shapes run to millions.

use rustc_hash::FxHashSet;

use super::Target;
use super::counts::Counts;
use crate::cards::Value;

/// One choice of high pieces.
struct Level {
    high: Counts,
    lows: Vec<Counts>,
    /// The next of `lows` to hand over.
    next_low: usize,
    /// The next value to add to `high`. Values only rise along a path, so each choice is met once.
    next_value: u8,
}

/// Each multiset within `have` that splits into groups, together with the seed if there is one.
pub(super) struct Shapes {
    sum: u8,
    /// A low seed is searched as one more piece that every shape must hold.
    low_seed: Counts,
    have: Counts,
    path: Vec<Level>,
    seen: FxHashSet<Counts>,
}

impl Shapes {
    /// The pieces in `have`, and `seed`, are all lower than the target's sum.
    pub fn new(have: Counts, target: Target, seed: Option<Value>) -> Shapes {
        let (sum, lowest_high) = (target.sum.get(), Value::new(target.sum.get() / 2 + 1));
        let low_seed = seed.into_iter().filter(|&seed| seed < lowest_high).collect();
        let mut shapes = Shapes { sum, low_seed, have: have + low_seed, path: vec![], seen: FxHashSet::default() };
        let mut lows = shapes.low_groups_only(lowest_high, target.alone);
        if let Some(seed) = seed.filter(|&seed| seed >= lowest_high) {
            lows = shapes.completing(&lows, seed);
        }
        shapes.path.push(Level { high: Counts::NONE, lows, next_low: 0, next_value: lowest_high.get() });
        shapes
    }

    fn low_groups_only(&mut self, lowest_high: Value, alone: Option<Value>) -> Vec<Counts> {
        debug_assert!(alone < Some(lowest_high));
        let groups = Counts::adding_to(self.sum).iter().copied().filter(|group| group.highest() < Some(lowest_high));
        let mut found = vec![Counts::NONE];
        for group in groups.chain(alone.map(Counts::one)).filter(|&group| self.have.contains_all(group)) {
            let mut next = 0;
            while let Some(&low) = found.get(next) {
                if self.have.contains_all(low + group) && self.seen.insert(low + group) {
                    found.push(low + group);
                }
                next += 1;
            }
        }
        found
    }

    /// Each of `lows` with each way to fill the group of one more `high` piece.
    fn completing(&mut self, lows: &[Counts], high: Value) -> Vec<Counts> {
        self.seen.clear();
        let fillings = Counts::adding_to(self.sum - high.get());
        let all = fillings.iter().flat_map(|&filling| lows.iter().map(move |&low| low + filling));
        all.filter(|&low| self.have.contains_all(low) && self.seen.insert(low)).collect()
    }
}

impl Iterator for Shapes {
    type Item = Counts;

    fn next(&mut self) -> Option<Counts> {
        loop {
            let level = self.path.last_mut()?;
            while let Some(&low) = level.lows.get(level.next_low) {
                level.next_low += 1;
                if low.contains_all(self.low_seed) {
                    return Some(level.high + low - self.low_seed);
                }
            }
            let mut level = self.path.pop()?;
            let added =
                (level.next_value..self.sum).map(Value::new).find(|&value| level.high.of(value) < self.have.of(value));
            if let Some(added) = added.filter(|_| !level.lows.is_empty()) {
                let (high, lows) = (level.high + Counts::one(added), self.completing(&level.lows, added));
                level.next_value = added.get() + 1;
                self.path.extend([level, Level { high, lows, next_low: 0, next_value: added.get() }]);
            }
        }
    }
}
