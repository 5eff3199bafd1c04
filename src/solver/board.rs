//! The cards that are still in play. The hands follow from the context and the cards not yet played.

use arrayvec::ArrayVec;

use super::context::{Context, Ply};
use super::key::Hasher;
use super::material::Material;
use super::pruning::Pruning;
use crate::cards::{Card, CardSet};
use crate::movegen::Turn;
use crate::round::{Build, MAX_BUILDS, Move, Position};
use crate::rules::Rules;

/// Where a board's builds are written, if they are not its parent's.
pub type Builds = ArrayVec<Build, MAX_BUILDS>;

/// Its methods take the rules beside the context, so that a search can be compiled with them as a constant.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub unplayed: CardSet,
    /// The cards that nobody has captured yet.
    pub open: CardSet,
    /// Without the dead ones.
    pub loose: CardSet,
    /// Loose cards that nobody can take or build on any more. They wait for whoever captures last.
    pub dead: CardSet,
    pub builds: &'a [Build],
    /// How many plays are left.
    pub left: u8,
}

impl<'a> Board<'a> {
    pub fn new(position: &Position, room: &'a mut Builds) -> Self {
        let (unplayed, table) = (position.unplayed(), &position.table);
        *room = table.builds().iter().copied().collect();
        room.sort_by_key(|&build| label(build));
        let (open, left) = (unplayed | table.cards(), unplayed.len() as u8);
        Board { unplayed, open, loose: table.loose, dead: CardSet::EMPTY, builds: room, left }
    }

    #[inline(always)]
    pub fn ply<'c>(&self, context: &'c Context) -> &'c Ply {
        &context.plies[usize::from(self.left)]
    }

    #[inline(always)]
    pub fn table(&self) -> CardSet {
        self.open - self.unplayed
    }

    #[inline(always)]
    pub fn mover(&self, rules: Rules, context: &Context) -> Turn<'a> {
        let ply = self.ply(context);
        Turn { hand: self.unplayed & ply.dealt, loose: self.loose, builds: self.builds, seat: Some(ply.seat), rules }
    }

    /// Most moves touch no build, and then `room` is not used.
    #[inline(always)]
    pub fn after<'b>(&self, mv: Move, room: &'b mut Builds, context: &Context) -> Board<'b>
    where
        'a: 'b,
    {
        let only_if = |wanted: bool| CardSet(mv.all_cards().0 * u64::from(wanted));
        let mut next = Board {
            unplayed: self.unplayed.without(mv.card()),
            open: self.open - only_if(is_capture(mv)),
            loose: (self.loose - mv.cards()) | only_if(mv.cards().is_empty()),
            left: self.left - 1,
            ..*self
        };
        if mv.value().is_some() | !self.loose.contains_all(mv.cards()) {
            let mut new = mv.value().map(|value| Build::new(mv.all_cards(), value, self.ply(context).seat));
            room.clear();
            for &build in self.builds {
                if let Some(new) = new.take_if(|new| label(*new) < label(build)) {
                    room.push(new);
                }
                if !build.cards().intersects(mv.cards()) {
                    room.push(build);
                }
            }
            if let Some(new) = new {
                room.push(new);
            }
            next.builds = room;
        }
        next
    }

    #[inline(always)]
    pub fn set_aside(&mut self, dead: CardSet) {
        (self.loose, self.dead) = (self.loose - dead, self.dead | dead);
    }

    /// A hash of what can still be played or taken, and the loose spades that it takes for plain cards.
    #[inline(always)]
    pub fn hash(&self, rules: Rules, context: &Context) -> (Hasher, CardSet) {
        let (mut hasher, loose) = (Hasher::NEW, self.loose);
        let spades = loose & context.plain_spades;
        let blocks_sweeps = rules.is_sweep(CardSet::EMPTY, 1) && !self.dead.is_empty();
        hasher.add(self.unplayed.0 | u64::from(blocks_sweeps) << Card::COUNT);
        // A rank's count takes three bits of its nibble, and its spade the fourth.
        let big_casino = u64::from(loose.contains(Card::BIG_CASINO)) << Card::COUNT;
        hasher.add(loose.rank_counts() | ((loose & CardSet::SPADES) - spades).0 | big_casino);
        for &build in self.builds {
            hasher.add(label(build) << 16 | Material::of(build.cards(), rules).id());
        }
        if !context.uses(Pruning::EquivalentCards) {
            hasher.add(loose.0);
            self.builds.iter().for_each(|build| hasher.add(build.cards().0));
        }
        (hasher, spades)
    }
}

/// It does not branch.
#[inline(always)]
pub fn is_capture(mv: Move) -> bool {
    mv.value().is_none() & !mv.cards().is_empty()
}

/// All that decides what can be done with a build. A board's builds are sorted by it, so that alike ones hash alike.
#[inline(always)]
fn label(build: Build) -> u64 {
    build.value().index() as u64 | u64::from(build.owner().get()) << 4 | u64::from(build.is_single()) << 6
}
