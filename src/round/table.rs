//! The cards that lie face up.

use smallvec::SmallVec;

use super::{Build, Move, MoveKind};
use crate::cards::{Card, CardSet};
use crate::rules::Seat;
use crate::subset_sum::bits;

/// A build has two cards or more, and its owner holds another.
pub const MAX_BUILDS: usize = (Card::COUNT - 1) / 2;

/// Each build with its index. The compiler vectorises a loop over the slice, which is slow for so few, but not this one.
#[inline(always)]
pub fn indexed(builds: &[Build]) -> impl Iterator<Item = (u32, Build)> {
    bits((1 << builds.len()) - 1).map(|i| (i, builds[i as usize]))
}

/// Loose cards and builds. The builds are sorted by lowest card, so equal tables have equal fields.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub loose: CardSet,
    /// Play hardly ever leaves more than four, so only those take room in a position.
    builds: SmallVec<[Build; 4]>,
}

impl Table {
    pub fn new(loose: CardSet, builds: impl IntoIterator<Item = Build>) -> Table {
        let mut table = Table { loose, builds: SmallVec::new() };
        builds.into_iter().for_each(|build| table.insert(build));
        table
    }

    #[inline(always)]
    pub fn builds(&self) -> &[Build] {
        &self.builds
    }

    /// Every card, loose or in a build.
    #[inline(always)]
    pub fn cards(&self) -> CardSet {
        self.loose | indexed(&self.builds).map(|(_, build)| build.cards()).collect()
    }

    /// The table after a legal move by `seat`.
    #[inline(always)]
    pub fn after(&self, mv: Move, seat: Seat) -> Table {
        let mut next = self.clone();
        next.play(mv, seat);
        next
    }

    /// Makes a legal move by `seat`.
    #[inline(always)]
    pub fn play(&mut self, mv: Move, seat: Seat) {
        if !self.loose.contains_all(mv.cards()) {
            self.builds.retain(|build| !build.cards().intersects(mv.cards()));
        }
        self.loose -= mv.cards();
        self.loose |= if mv.kind() == MoveKind::Trail { mv.all_cards() } else { CardSet::EMPTY };
        if let Some(value) = mv.value() {
            self.insert(Build::new(mv.all_cards(), value, seat));
        }
    }

    #[inline(always)]
    fn insert(&mut self, build: Build) {
        let lower = indexed(&self.builds).filter(|(_, other)| other.cards().first() < build.cards().first()).count();
        self.builds.insert(lower, build);
    }
}

impl Clone for Table {
    /// A `SmallVec` is cloned item by item, which is slow even when it has none.
    #[inline(always)]
    fn clone(&self) -> Table {
        let builds = if self.builds.is_empty() { SmallVec::new() } else { SmallVec::from_slice(&self.builds) };
        Table { loose: self.loose, builds }
    }
}
