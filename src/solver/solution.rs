//! What a solve is given, and what it gives back.

use super::context::GameScores;
use crate::cancel::Cancelled;
use crate::round::Move;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub all_moves: bool,
    /// Whether the line is wanted, or only its first move.
    pub line: bool,
    /// A side of the position; by default, that of the seat to move.
    pub side: Option<u8>,
    /// With the scores of a game that is not yet won, its outcome comes before the lead.
    pub scores: Option<GameScores>,
    pub threads: usize,
    pub memory_mb: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { all_moves: false, line: true, side: None, scores: None, threads: 1, memory_mb: 1024 }
    }
}

impl Options {
    /// The same options with each side's points before the round, if they are known.
    pub fn with_scores(self, scores: Option<&[u32]>) -> Options {
        let padded = |scores: &[u32]| std::array::from_fn(|side| scores.get(side).copied().unwrap_or(0));
        Options { scores: scores.map(padded), ..self }
    }
}

/// What a side can force. A greater one is better for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evaluation {
    /// 1 if it wins the game with this round, -1 if another side does, and otherwise, or without scores, 0.
    pub outcome: i8,
    /// Its final lead over the best other side.
    pub lead: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The final lead that `side` can force over the best other side. With scores, the best that goes with `outcome`.
    pub value: i32,
    /// Given with scores.
    pub outcome: Option<i8>,
    pub side: u8,
    /// Optimal play to the end of the round, or only its first move.
    pub line: Vec<Move>,
    /// Every legal move with what it brings `side`: the mover's best first, and ties in move order.
    pub moves: Option<Vec<(Move, Evaluation)>>,
    /// The positions looked at.
    pub nodes: u64,
}

impl Solution {
    /// `None` if the round is over.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    pub fn evaluation(&self) -> Evaluation {
        Evaluation { outcome: self.outcome.unwrap_or(0), lead: self.value }
    }
}

/// What is proven so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The bounds of the solution's `value`. With scores, they narrow only once the outcome is known.
    pub lower: i32,
    pub upper: i32,
    /// The move that proved the mover's bound; before there is one, a move that looks good.
    pub best_move: Option<Move>,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("the solve was stopped")]
    Cancelled(Progress),
    #[error("there are too many legal moves to give each its value in the memory allowed")]
    TooManyMoves,
}

/// Called from the calling thread about every millisecond; an error stops the solve.
pub type Poll<'a> = &'a mut dyn FnMut(&Progress) -> Result<(), Cancelled>;
