//! What the search asks of an objective.

use crate::cards::CardSet;
use crate::round::Position;
use crate::rules::{Rules, Side};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::plans::Prospects;
use crate::solver::proof::Margins;

/// The captures so far. A value is for one team, and the other team's is its negative.
pub trait Objective: Copy + Send + Sync {
    type Margins: Margins;

    /// Whether it is compiled for the standard moves and points, and used only under those.
    const IS_STANDARD: bool = false;

    #[inline(always)]
    fn rules(context: &Context) -> Rules {
        context.rules(Self::IS_STANDARD)
    }

    fn new(position: &Position, context: &Context) -> Self;

    fn capture(&mut self, side: Side, cards: CardSet, is_sweep: bool, context: &Context);

    /// The side that captured last.
    fn last(&self, context: &Context) -> Option<Side>;

    /// The value for `team` of a finished round, if it reaches `goal`.
    fn result(&self, team: usize, goal: i16, context: &Context) -> Option<Self::Margins>;

    /// The value for `team` if all that is not guaranteed goes against it, if even that reaches `goal`.
    fn bound(&self, team: usize, prospects: &Prospects, goal: i16, context: &Context) -> Option<Self::Margins>;

    /// How `team` stands, in the respects that its margins measure.
    fn standing(&self, team: usize, dead: CardSet, context: &Context) -> Self::Margins;

    /// Adds to a key whatever matters, of the captures and the `dead` cards, and is not in the standing.
    fn hash(&self, hasher: &mut Hasher, dead: CardSet, context: &Context);

    /// Whether most cards, and most spades, may still go either way. It only guides the order of moves.
    #[inline(always)]
    fn open_majorities(&self, _: &Context) -> [bool; 2] {
        [true; 2]
    }
}
