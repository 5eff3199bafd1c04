//! What has happened in a round, in full and as one seat saw it.

use std::sync::Arc;

use super::{Move, Outcome, Position, View};
use crate::rules::Seat;

/// A position, with the outcomes that led to it. It never changes, and shares its past with the history that it came
/// from, so keeping one for every play is cheap. It knows every card: a player is given only [`History::plays`].
///
/// ```
/// use casino::round::History;
/// use casino::rules::Seat;
///
/// let start = History::new("hands: 4D 8C / 2S 9H; table: 8D; rules: sweeps".parse()?);
/// let plays = start.after("8C takes 8D".parse()?).plays(Seat::new(1));
/// assert!(plays[0].is_sweep());
/// assert_eq!(plays[0].view.hand.to_string(), "2S 9H");
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone)]
pub struct History(Arc<(Position, Option<(History, Outcome)>)>);

impl History {
    pub fn new(start: Position) -> History {
        History(Arc::new((start, None)))
    }

    pub fn position(&self) -> &Position {
        &self.0.0
    }

    /// The history before the latest move, and what that move did.
    pub fn latest(&self) -> Option<&(History, Outcome)> {
        self.0.1.as_ref()
    }

    /// The history after a legal move.
    pub fn after(&self, mv: Move) -> History {
        let mut position = self.position().clone();
        let outcome = position.play(mv);
        History(Arc::new((position, Some((self.clone(), outcome)))))
    }

    /// Each move's outcome with the position before it, oldest first.
    pub fn steps(&self) -> Vec<(&Position, Outcome)> {
        let latest_first = std::iter::successors(self.latest(), |(before, _)| before.latest());
        let mut steps: Vec<_> = latest_first.map(|(before, outcome)| (before.position(), *outcome)).collect();
        steps.reverse();
        steps
    }

    /// The plays as `observer` saw them, oldest first.
    pub fn plays(&self, observer: Seat) -> Vec<Play> {
        self.steps().into_iter().map(|(before, outcome)| Play { view: before.view(observer), mv: outcome.mv }).collect()
    }
}

/// One play, as one observer saw it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    /// What the observer saw just before.
    pub view: View,
    pub mv: Move,
}

impl Play {
    /// The seat that played.
    #[expect(clippy::misnamed_getters, reason = "the view's own seat is the observer's")]
    pub fn seat(&self) -> Seat {
        self.view.turn
    }

    pub fn is_sweep(&self) -> bool {
        self.view.is_sweep(self.mv)
    }
}

/// What rides beside a view: the plays that led to it, as far as they are known. They are worked out only if they
/// are asked for.
#[derive(Clone, Default)]
pub enum Past {
    #[default]
    Unknown,
    Round(History),
    /// The first so many of these plays.
    Seen(Arc<[Play]>, usize),
}

impl Past {
    /// The plays as `observer`, whose view it is, saw them, oldest first.
    pub fn plays(&self, observer: Seat) -> Vec<Play> {
        match self {
            Past::Unknown => vec![],
            Past::Round(history) => history.plays(observer),
            Past::Seen(plays, count) => plays[..*count].to_vec(),
        }
    }
}
