//! The subsets of any number of pieces: each shape, with each choice of pieces for it.

use super::counts::Counts;
use super::shapes::Shapes;
use super::{Pool, Query, bits};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{CardSet, Value};

/// The pieces of one value, and which of them are picked: one wheel of an odometer.
struct Wheel {
    /// `None` for the pieces that are whole groups.
    value: Option<Value>,
    pieces: Vec<CardSet>,
    picked: u64,
    cards: CardSet,
}

impl Wheel {
    /// The wheel of whole groups turns through every subset, most first; the others, through those of one size.
    fn following(&self) -> Option<u64> {
        if self.value.is_none() || self.picked == 0 {
            return self.picked.checked_sub(1);
        }
        // Gosper's hack: the next number with as many bits set.
        let carried = self.picked + (self.picked & self.picked.wrapping_neg());
        let next = carried | (self.picked ^ carried) >> (self.picked.trailing_zeros() + 2);
        (next >> self.pieces.len() == 0).then_some(next)
    }

    /// Turns to `picked`, or to the first setting after it that is wanted.
    fn turn_to(&mut self, mut picked: Option<u64>, is_wanted: impl Fn(CardSet) -> bool) -> bool {
        while let Some(mask) = picked {
            self.picked = mask;
            self.cards = bits(mask).map(|i| self.pieces[i as usize]).collect();
            if is_wanted(self.cards) {
                return true;
            }
            picked = self.following();
        }
        false
    }
}

/// A pool, sorted by value.
pub struct Crowd {
    query: Query,
    have: Counts,
    wheels: Vec<Wheel>,
}

impl Crowd {
    pub fn new(pool: &Pool) -> Crowd {
        let wheel = |value, pieces| Wheel { value, pieces, picked: 0, cards: CardSet::EMPTY };
        let mut wheels = vec![wheel(None, pool.wholes.to_vec())];
        for value in (1..pool.query.target.sum.get()).rev().map(Value::new) {
            let pieces = pool.free_parts().iter().filter(|piece| piece.value == value);
            wheels.push(wheel(Some(value), pieces.map(|piece| piece.cards).collect()));
        }
        wheels.retain(|wheel| !wheel.pieces.is_empty());
        Crowd { query: pool.query, have: pool.free_parts().iter().map(|piece| piece.value).collect(), wheels }
    }

    fn shapes(&self) -> Shapes {
        Shapes::new(self.have, self.query.target, self.query.seed)
    }

    fn allows(&self, shape: Counts) -> bool {
        self.query.may_leave((self.have - shape).values())
    }

    /// How many subsets answer the query; or, as soon as that is known to pass `limit`, some number above it.
    pub fn count(&self, limit: u64, cancel: &mut Cancellation) -> Result<u64, Cancelled> {
        // For each value, its number of settings for each count in a shape.
        let (mut binomials, mut wholes) = (vec![], 0);
        for wheel in &self.wheels {
            let n = wheel.pieces.len() as u64;
            let row = (0..=n).scan(1, |ways, k| Some(std::mem::replace(ways, *ways * (n - k) / (k + 1))));
            match wheel.value {
                Some(value) => binomials.push((value, row.collect::<Vec<u64>>())),
                None => wholes = n,
            }
        }
        let mut count = 0;
        for shape in self.shapes() {
            cancel.tick(1)?;
            if self.allows(shape) {
                let ways = binomials.iter().map(|(value, row)| row[usize::from(shape.of(*value))]);
                count += ways.product::<u64>() << wholes;
            }
            if count > limit {
                break;
            }
        }
        Ok(count)
    }

    /// The cards of each of those subsets whose pieces of each value are wanted.
    pub fn subsets(mut self, is_wanted: impl Fn(CardSet) -> bool + Copy) -> impl Iterator<Item = CardSet> {
        let (mut shapes, mut shape) = (self.shapes(), None);
        std::iter::from_fn(move || {
            if !shape.is_some_and(|shape| self.advance(shape, is_wanted)) {
                let fits = |&shape: &Counts| self.allows(shape) && self.reset(self.wheels.len(), shape, is_wanted);
                shape = Some(shapes.find(fits)?);
            }
            Some(self.wheels.iter().map(|wheel| wheel.cards).collect())
        })
    }

    /// Turns the first `count` wheels to their first settings.
    fn reset(&mut self, count: usize, shape: Counts, is_wanted: impl Fn(CardSet) -> bool + Copy) -> bool {
        self.wheels[..count].iter_mut().all(|wheel| {
            let size = wheel.value.map_or(wheel.pieces.len(), |value| shape.of(value).into());
            wheel.turn_to(Some((1 << size) - 1), is_wanted)
        })
    }

    fn advance(&mut self, shape: Counts, is_wanted: impl Fn(CardSet) -> bool + Copy) -> bool {
        let turned = self.wheels.iter_mut().position(|wheel| wheel.turn_to(wheel.following(), is_wanted));
        turned.is_some_and(|turned| self.reset(turned, shape, is_wanted))
    }
}
