//! What the search asks of an objective.

use crate::cards::CardSet;
use crate::round::{Position, Score};
use crate::rules::{MAX_PLAYERS, Rules, Side};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::proof::Margins;

/// The captures so far. A value is for one team, and the other team's is its negative.
pub trait Objective: Copy + Send + Sync {
    type Margins: Margins;

    /// Whether it is compiled for the standard moves and points, and used only under those.
    const IS_STANDARD: bool;

    /// The rules in force, as a constant where that is possible. Seats, sides and deals are in the context's plies.
    #[inline(always)]
    fn rules(context: &Context) -> Rules {
        if Self::IS_STANDARD { Rules::STANDARD } else { context.rules }
    }

    fn new(position: &Position, context: &Context) -> Self;

    fn capture(&mut self, side: Side, cards: CardSet, is_sweep: bool, context: &Context);

    /// The side that captured last.
    fn last(&self) -> Option<Side>;

    /// The value for `team` of a finished round.
    fn result(&self, team: usize, context: &Context) -> Self::Margins;

    /// A value that `team` reaches even if all that is not guaranteed goes against it.
    fn bound(&self, team: usize, prospects: &Prospects, context: &Context) -> Self::Margins;

    /// How `team` stands, in the respects that its margins measure.
    fn standing(&self, team: usize, context: &Context) -> Self::Margins;

    /// Adds to a key whatever matters and is not in the standing.
    fn hash(&self, hasher: &mut Hasher, context: &Context);

    /// Whether the prize for most spades may still go either way. It only guides the order of moves.
    fn is_spade_race_open(&self, _open: CardSet) -> bool {
        true
    }
}

/// What is still to be won, as one team sees it.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// The cards that nobody has captured yet.
    pub open: CardSet,
    /// Those of them that the team can capture, however the other plays.
    pub guaranteed: CardSet,
    /// Whether it can also make the last capture.
    pub captures_last: bool,
    pub sweep_chances: [u8; MAX_PLAYERS],
}

impl Prospects {
    /// The most sweeps that `side` can still make. Each takes two cards or more.
    #[inline(always)]
    pub fn sweeps(&self, side: Side) -> u8 {
        self.sweep_chances[side].min(self.open.len() as u8 / 2)
    }
}

/// What some cards add to a pile.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub points: i8,
    pub cards: i8,
    pub spades: i8,
}

impl Worth {
    #[inline(always)]
    pub fn of(cards: CardSet, rules: Rules) -> Worth {
        let (points, spades) = (Score::of_cards(cards, rules).total(), (cards & CardSet::SPADES).len());
        Worth { points: points as i8, cards: cards.len() as i8, spades: spades as i8 }
    }
}
