//! Finding one way to split given pieces into groups.

use rustc_hash::FxHashSet;

use super::Piece;
use super::counts::Counts;
use crate::cards::{ACE, CardSet};
use crate::rules::HIGH_ACE;

/// Whether `cards`, each counting its rank, split into groups of `value`. An ace is a group of 14 by itself.
pub fn splits(cards: CardSet, value: u8) -> bool {
    cover(cards.into_iter().map(|card| card.rank()).collect(), Counts::NONE, value).is_some()
}

/// The cards of each group, for one way in which `pieces` split.
pub(super) fn split(mut pieces: Vec<Piece>, value: u8) -> Option<Vec<CardSet>> {
    let groups = cover(pieces.iter().map(|piece| piece.value).collect(), Counts::NONE, value)?;
    let mut take = |value| pieces.iter().position(|piece| piece.value == value).map(|at| pieces.remove(at).cards);
    groups.into_iter().map(|group| group.values().map(&mut take).collect()).collect()
}

/// Groups of `value` that use all of `required`, and any of `spare`.
pub(super) fn cover(required: Counts, spare: Counts, value: u8) -> Option<Vec<Counts>> {
    let sum: u32 = required.values().map(u32::from).sum();
    let high_aces = if value == HIGH_ACE { required.of(ACE) } else { 0 };
    if required.highest() > Some(value) || (spare == Counts::NONE && sum % u32::from(value) > high_aces.into()) {
        return None;
    }
    Search { value, failed: FxHashSet::default() }.cover(required, spare)
}

struct Search {
    value: u8,
    failed: FxHashSet<(Counts, Counts)>,
}

impl Search {
    /// Tries each way to fill the group of the highest required piece.
    fn cover(&mut self, required: Counts, spare: Counts) -> Option<Vec<Counts>> {
        let Some(highest) = required.highest() else { return Some(vec![]) };
        if self.failed.contains(&(required, spare)) {
            return None;
        }
        let others = required - Counts::one(highest);
        let room = if (highest, self.value) == (ACE, HIGH_ACE) { 0 } else { self.value - highest };
        let mut fillings = Counts::adding_to(room);
        if others.contains_all(Counts::one(room)) {
            // A required piece that fills the room exactly can trade places with any other filling.
            fillings = &fillings[..1];
        }
        for &filling in fillings.iter().filter(|&&filling| (others + spare).contains_all(filling)) {
            let used = others.common(filling);
            if let Some(mut groups) = self.cover(others - used, spare - (filling - used)) {
                groups.push(filling + Counts::one(highest));
                return Some(groups);
            }
        }
        self.failed.insert((required, spare));
        None
    }
}
