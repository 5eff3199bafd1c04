//! Finding one way to split given pieces into groups.

use rustc_hash::FxHashSet;

use super::counts::Counts;
use super::{Piece, Target};
use crate::cards::{CardSet, Value};

/// Whether pieces of these values split into groups.
#[inline(always)]
pub fn splits(values: impl Iterator<Item = Value> + Clone, target: Target) -> bool {
    // Nearly every move has at most one group of several pieces, which needs no search.
    let parts = values.filter(|&value| value != target.sum);
    let mut total = 0;
    // `sum` is not inlined.
    for value in parts.clone() {
        total += u32::from(value.get());
    }
    total == 0 || total == u32::from(target.sum.get()) || can_cover(parts.collect(), Counts::NONE, target)
}

/// The cards of each group, for one way in which `pieces` split.
pub fn split(mut pieces: Vec<Piece>, target: Target) -> Option<Vec<CardSet>> {
    let mut groups = vec![];
    cover(pieces.iter().map(|piece| piece.value).collect(), Counts::NONE, target, &mut |group| groups.push(group))?;
    let mut take = |value| pieces.iter().position(|piece| piece.value == value).map(|at| pieces.remove(at).cards);
    groups.into_iter().map(|group| group.values().map(&mut take).collect()).collect()
}

/// Whether there are groups that use all of `required`, and any of `spare`.
pub fn can_cover(required: Counts, spare: Counts, target: Target) -> bool {
    cover(required, spare, target, &mut drop).is_some()
}

/// Hands over such groups, if there are any.
fn cover(required: Counts, spare: Counts, target: Target, found: &mut dyn FnMut(Counts)) -> Option<()> {
    let loners = target.alone.map_or(0, |alone| u32::from(required.of(alone) * alone.get()));
    let is_indivisible = spare == Counts::NONE && required.sum() % u32::from(target.sum.get()) > loners;
    if required.highest() > Some(target.sum) || is_indivisible {
        return None;
    }
    Search { target, failed: FxHashSet::default(), found }.cover(required, spare)
}

struct Search<'a> {
    target: Target,
    failed: FxHashSet<(Counts, Counts)>,
    found: &'a mut dyn FnMut(Counts),
}

impl Search<'_> {
    /// Tries each way to fill the group of the highest required piece.
    fn cover(&mut self, required: Counts, spare: Counts) -> Option<()> {
        let Some(highest) = required.highest() else { return Some(()) };
        if self.failed.contains(&(required, spare)) {
            return None;
        }
        let others = required - Counts::one(highest);
        let room = if self.target.is_met_by(highest) { 0 } else { self.target.sum.get() - highest.get() };
        let mut fillings = Counts::adding_to(room);
        if others.contains_all(fillings[0]) {
            // A required piece that fills the room exactly can trade places with any other filling.
            fillings = &fillings[..1];
        }
        for &filling in fillings.iter().filter(|&&filling| (others + spare).contains_all(filling)) {
            let used = others.common(filling);
            if self.cover(others - used, spare - (filling - used)).is_some() {
                (self.found)(filling + Counts::one(highest));
                return Some(());
            }
        }
        self.failed.insert((required, spare));
        None
    }
}
