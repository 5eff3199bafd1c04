//! The cards that lie face up.

use super::{Build, Move, MoveKind};
use crate::cards::CardSet;
use crate::rules::Seat;

/// A build has two cards or more, and its owner holds another.
pub const MAX_BUILDS: usize = 25;

/// Loose cards and up to `N` builds. The builds are sorted by lowest card and the spare slots are blank, so equal
/// tables have equal fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table<const N: usize = MAX_BUILDS> {
    pub loose: CardSet,
    len: usize,
    builds: [Build; N],
}

impl<const N: usize> Table<N> {
    /// There are at most `N` builds.
    pub fn new(loose: CardSet, builds: impl IntoIterator<Item = Build>) -> Self {
        let mut table = Table { loose, len: 0, builds: [Build::default(); N] };
        builds.into_iter().for_each(|build| table.insert(build));
        table
    }

    /// The same table with room for `M` builds, which is enough.
    pub fn resized<const M: usize>(&self) -> Table<M> {
        Table::new(self.loose, self.builds().iter().copied())
    }

    #[inline(always)]
    pub fn builds(&self) -> &[Build] {
        &self.builds[..self.len]
    }

    /// Every card, loose or in a build.
    #[inline(always)]
    pub fn cards(&self) -> CardSet {
        self.loose | self.builds().iter().map(|build| build.cards()).collect()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.loose.is_empty() && self.len == 0
    }

    /// The table after a legal move by `seat`.
    #[inline(always)]
    pub fn after(&self, mv: Move, seat: Seat) -> Self {
        let mut next = Table { loose: self.loose_after(mv), len: 0, builds: [Build::default(); N] };
        for &build in self.builds() {
            next.keep_unless_used(build, mv);
        }
        next.add_build_of(mv, seat);
        next
    }

    /// The same as [`Table::after`], in place, so that a table with room for many builds is not copied.
    #[inline(always)]
    pub fn play(&mut self, mv: Move, seat: Seat) {
        self.loose = self.loose_after(mv);
        for index in 0..std::mem::take(&mut self.len) {
            let build = std::mem::take(&mut self.builds[index]);
            self.keep_unless_used(build, mv);
        }
        self.add_build_of(mv, seat);
    }

    /// It does not branch.
    #[inline(always)]
    fn keep_unless_used(&mut self, build: Build, mv: Move) {
        let stays = !build.cards().intersects(mv.cards());
        self.builds[self.len] = if stays { build } else { Build::default() };
        self.len += usize::from(stays);
    }

    #[inline(always)]
    fn add_build_of(&mut self, mv: Move, seat: Seat) {
        if let Some(value) = mv.value() {
            self.insert(Build::new(mv.all_cards(), value, seat));
        }
    }

    #[inline(always)]
    fn loose_after(&self, mv: Move) -> CardSet {
        (self.loose - mv.cards()) | if mv.kind() == MoveKind::Trail { mv.all_cards() } else { CardSet::EMPTY }
    }

    #[inline(always)]
    fn insert(&mut self, build: Build) {
        let lowest = |build: Build| build.cards().0.trailing_zeros();
        let mut at = self.len;
        while at > 0 && lowest(self.builds[at - 1]) > lowest(build) {
            self.builds[at] = self.builds[at - 1];
            at -= 1;
        }
        self.builds[at] = build;
        self.len += 1;
    }
}
