//! A position as the search holds it. The hands follow from the context and the cards not yet played.

use arrayvec::ArrayVec;

use super::context::{Context, Ply};
use super::key::{Hasher, Key};
use super::objective::{Objective, Worth};
use super::proof::Margins;
use super::pruning::Pruning;
use crate::cards::{Card, CardSet};
use crate::movegen::{Distinct, Turn};
use crate::round::{Build, MAX_BUILDS, Move, MoveKind, Position};
use crate::rules::Rules;

/// Where a node's builds are written, if they are not its parent's.
pub type Builds = ArrayVec<Build, MAX_BUILDS>;

#[derive(Clone, Copy)]
pub struct Node<'a, O> {
    pub unplayed: CardSet,
    /// The cards that nobody has captured yet.
    pub open: CardSet,
    pub loose: CardSet,
    /// Sorted by lowest card.
    pub builds: &'a [Build],
    /// How many plays are left.
    pub left: u8,
    pub objective: O,
}

impl<'a, O: Objective> Node<'a, O> {
    pub fn new(position: &'a Position, context: &Context) -> Self {
        let (unplayed, table) = (position.unplayed(), &position.table);
        Node {
            unplayed,
            open: unplayed | table.cards(),
            loose: table.loose,
            builds: table.builds(),
            left: unplayed.len() as u8,
            objective: O::new(position, context),
        }
    }

    #[inline(always)]
    pub fn ply<'c>(&self, context: &'c Context) -> &'c Ply {
        &context.plies[usize::from(self.left)]
    }

    /// The hand that plays so many plays from now, with the cards that it may play before then.
    #[inline(always)]
    pub fn hand(&self, ahead: u8, context: &Context) -> CardSet {
        self.unplayed & context.plies[usize::from(self.left.saturating_sub(ahead))].dealt
    }

    #[inline(always)]
    pub fn mover(&self, context: &Context) -> Turn<'a> {
        let (hand, seat) = (self.hand(0, context), Some(self.ply(context).seat));
        Turn { hand, loose: self.loose, builds: self.builds, seat, rules: O::rules(context) }
    }

    /// Picks the moves that are worth searching.
    #[inline(always)]
    pub fn filter(&self, context: &Context) -> Distinct {
        let filter = Distinct::new(&self.mover(context), context.uses(Pruning::RichestCapture));
        if context.uses(Pruning::EquivalentCards) { filter } else { filter.keeping_alike() }
    }

    /// Most moves touch no build, and then `room` is not used.
    #[inline(always)]
    pub fn after<'b>(&self, mv: Move, room: &'b mut Builds, context: &Context) -> Node<'b, O>
    where
        'a: 'b,
    {
        let (ply, unplayed) = (self.ply(context), self.unplayed.without(mv.card()));
        let mut next = Node { unplayed, loose: self.loose - mv.cards(), left: self.left - 1, ..*self };
        if mv.value().is_some() || !self.loose.contains_all(mv.cards()) {
            room.clear();
            room.extend(self.builds.iter().copied().filter(|build| !build.cards().intersects(mv.cards())));
            if let Some(value) = mv.value() {
                let at = room.partition_point(|build| build.cards().first() < mv.all_cards().first());
                room.insert(at, Build::new(mv.all_cards(), value, ply.seat));
            }
            next.builds = room;
        }
        match mv.kind() {
            MoveKind::Trail => next.loose |= mv.all_cards(),
            MoveKind::Build => {}
            MoveKind::Capture => {
                next.open -= mv.all_cards();
                let is_sweep = O::rules(context).is_sweep(next.open - unplayed, ply.stock_size.into());
                next.objective.capture(ply.side, mv.all_cards(), is_sweep, context);
            }
        }
        next
    }

    /// A hash of all that can still matter, but for the standing.
    #[inline(always)]
    pub fn key(&self, context: &Context) -> Key {
        let (rules, mut hasher) = (O::rules(context), Hasher::NEW);
        // A loose card that no unplayed card can reach only waits for whoever captures last.
        let reach = if context.uses(Pruning::DeadCards) { rules.reach(self.unplayed) } else { CardSet::ALL };
        let (loose, dead) = (self.loose & reach, lump(self.loose - reach, rules));
        // A rank's count takes three bits of its nibble, and its spade the fourth.
        let ranks =
            loose.rank_counts() | (loose & CardSet::SPADES).0 | u64::from(loose.contains(Card::BIG_CASINO)) << 52;
        hasher.add(self.unplayed.0 | (dead & 0xFF) << 56);
        hasher.add(ranks | (dead >> 8) << 56);
        for build in self.builds {
            let value = u64::from(build.value().get());
            let label = value & 15 | u64::from(build.owner().get()) << 4 | u64::from(build.is_single()) << 6;
            hasher.add(label << 16 | lump(build.cards(), rules));
        }
        if !context.uses(Pruning::EquivalentCards) {
            hasher.add(self.loose.0);
            self.builds.iter().for_each(|build| hasher.add(build.cards().0));
        }
        self.objective.hash(&mut hasher, context);
        if !context.uses(Pruning::Dominance) {
            self.objective.standing(0, context).pack().into_iter().for_each(|word| hasher.add(word));
        }
        hasher.finish()
    }
}

/// The worth of cards that will be captured together, in 16 bits.
#[inline(always)]
fn lump(cards: CardSet, rules: Rules) -> u64 {
    let Worth { points, cards, spades } = Worth::of(cards, rules);
    points as u64 & 31 | (cards as u64) << 5 | (spades as u64) << 11 | (points as u64 >> 5) << 15
}
