//! A family's moves on a crowded table: each shape, with each choice of suits for it.

use super::counts::Counts;
use super::family::Family;
use super::listing::Filter;
use super::shapes::Shapes;
use super::{Turn, bits};
use crate::cards::CardSet;
use crate::round::Move;
use crate::watch::{Stopped, Watch};

/// The pieces of one value, and which of them are picked: one wheel of an odometer.
struct Wheel {
    value: u8,
    pieces: Vec<CardSet>,
    picked: u64,
    cards: CardSet,
}

impl Wheel {
    /// The wheel of whole groups turns through every subset, most first; the others, through those of one size.
    fn following(&self, is_whole: bool) -> Option<u64> {
        if is_whole || self.picked == 0 {
            return self.picked.checked_sub(1);
        }
        // Gosper's hack: the next number with as many bits set.
        let carried = self.picked + (self.picked & self.picked.wrapping_neg());
        let next = carried | (self.picked ^ carried) >> (self.picked.trailing_zeros() + 2);
        (next >> self.pieces.len() == 0).then_some(next)
    }

    /// Turns to `picked`, or to the first setting after it that the filter wants.
    fn turn_to(&mut self, mut picked: Option<u64>, family: &Family, filter: impl Filter) -> bool {
        while let Some(mask) = picked {
            self.picked = mask;
            self.cards = bits(mask).map(|i| self.pieces[i as usize]).collect();
            if filter.wants(family.base.with(self.cards)) {
                return true;
            }
            picked = self.following(self.value == family.value);
        }
        false
    }
}

/// A family, with all that it needs from the table.
pub(super) struct Crowd {
    family: Family,
    have: Counts,
    wheels: Vec<Wheel>,
}

impl Crowd {
    pub fn new(turn: &Turn, family: Family) -> Crowd {
        let wheel = |value| {
            let pieces = family.parts(turn).chain(family.wholes(turn)).filter(|piece| piece.value == value);
            Wheel { value, pieces: pieces.map(|piece| piece.cards).collect(), picked: 0, cards: CardSet::EMPTY }
        };
        let wheels = (1..=family.value).rev().map(wheel).filter(|wheel| !wheel.pieces.is_empty()).collect();
        Crowd { family, have: family.parts(turn).map(|piece| piece.value).collect(), wheels }
    }

    fn shapes(&self) -> Shapes {
        Shapes::new(self.have, self.family.value, self.family.seed)
    }

    /// How many moves there are; or, as soon as that is known to pass `limit`, some number above it.
    pub fn count(&self, limit: u64, watch: &mut Watch) -> Result<u64, Stopped> {
        // For each wheel, its number of settings for each count in a shape.
        let ways = |wheel: &Wheel| {
            let n = wheel.pieces.len() as u64;
            let binomials = (0..=n).scan(1, |ways, k| Some(std::mem::replace(ways, *ways * (n - k) / (k + 1))));
            (wheel.value, if wheel.value == self.family.value { vec![1 << n] } else { binomials.collect() })
        };
        let ways: Vec<(u8, Vec<u64>)> = self.wheels.iter().map(ways).collect();
        let mut count = 0;
        for shape in self.shapes() {
            watch.tick(1)?;
            count += ways.iter().map(|(value, ways)| ways[usize::from(shape.of(*value))]).product::<u64>();
            count -= u64::from(shape == Counts::NONE && self.family.base.cards().is_empty());
            if count > limit {
                break;
            }
        }
        Ok(count)
    }

    pub fn moves(mut self, filter: impl Filter) -> impl Iterator<Item = Move> + Send + Sync {
        let (mut shapes, mut shape) = (self.shapes(), None);
        let settings = std::iter::from_fn(move || {
            if !shape.is_some_and(|shape| self.advance(shape, filter)) {
                shape = Some(shapes.find(|&shape| self.reset(self.wheels.len(), shape, filter))?);
            }
            Some(self.family.base.with(self.wheels.iter().map(|wheel| wheel.cards).collect()))
        });
        settings.filter(|mv| !mv.cards().is_empty())
    }

    /// Turns the first `count` wheels to their first settings.
    fn reset(&mut self, count: usize, shape: Counts, filter: impl Filter) -> bool {
        self.wheels[..count].iter_mut().all(|wheel| {
            let is_whole = wheel.value == self.family.value;
            let size = if is_whole { wheel.pieces.len() } else { shape.of(wheel.value).into() };
            wheel.turn_to(Some((1 << size) - 1), &self.family, filter)
        })
    }

    fn advance(&mut self, shape: Counts, filter: impl Filter) -> bool {
        let family = &self.family;
        let turn = |wheel: &mut Wheel| wheel.turn_to(wheel.following(wheel.value == family.value), family, filter);
        self.wheels.iter_mut().position(turn).is_some_and(|turned| self.reset(turned, shape, filter))
    }
}
