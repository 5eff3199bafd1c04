//! The exact value of a position with every card known. `docs/solver.md` says why each pruning is sound.
//!
//! The search knows two *teams*: team 0 is the side whose value is asked for, and team 1 is everybody else.

mod contest;
mod duel;
mod history;
mod key;
mod long;
mod melee;
mod ordering;
mod root;
mod round;
mod search;
mod settle;
mod short;
mod sure;
#[cfg(test)]
mod tests;
mod threads;
mod transpositions;
mod weights;

use std::borrow::Cow;

use duel::Duel;
use melee::Melee;
pub use ordering::Weights;
use root::Root;
use round::Round;
use transpositions::Transpositions;
pub use weights::WEIGHTS;

use crate::movegen::MAX_LISTED;
use crate::round::schedule::{PLAIN_BUILDS, is_plain};
use crate::round::{MAX_BUILDS, Move, Position};
use crate::watch::{Stopped, Watch};

pub const DEFAULT_MEMORY_MB: usize = 1024;
/// For the solves that a player makes.
const WATCHED_MEMORY_MB: usize = 16;

/// What one entry of `all_moves` costs by the time that it is in a Python dict.
const BYTES_A_MOVE: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub all_moves: bool,
    /// A side of the position; by default, that of the seat to move.
    pub side: Option<u8>,
    pub threads: usize,
    pub memory_mb: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { all_moves: false, side: None, threads: 1, memory_mb: DEFAULT_MEMORY_MB }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The final lead that `side` can force over the best other side.
    pub value: i32,
    pub side: u8,
    /// Optimal play to the end of the round.
    pub line: Vec<Move>,
    /// Every legal move with its value for `side`: the mover's best first, and ties in move order.
    pub moves: Option<Vec<(Move, i32)>>,
    /// The positions looked at.
    pub nodes: u64,
}

/// What is proven so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub lower: i32,
    pub upper: i32,
    /// The move that proved the mover's bound; before there is one, a move that looks good.
    pub best_move: Option<Move>,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("the solve was stopped")]
    Stopped(Progress),
    #[error("there are too many legal moves to give each its value in the memory allowed")]
    TooManyMoves,
}

/// Called from the calling thread about every millisecond; an error stops the solve.
pub type Poll<'a> = &'a mut dyn FnMut(&Progress) -> Result<(), Stopped>;

/// On one thread, the result repeats exactly.
pub fn solve(position: &Position, options: Options, poll: Poll) -> Result<Solution, SolveError> {
    Task::new(position, options).run(position, poll)
}

/// A solve on one thread, whose nodes count as the watch's work. Too many moves stop it too.
pub fn solve_watched(position: &Position, all_moves: bool, watch: &mut Watch) -> Result<Solution, Stopped> {
    let options = Options { all_moves, memory_mb: WATCHED_MEMORY_MB, ..Options::default() };
    Task::new(position, options).run_watched(position, watch)
}

/// The value alone, in the same way.
pub fn value(position: &Position, side: u8, watch: &mut Watch) -> Result<i32, Stopped> {
    let options = Options { side: Some(side), memory_mb: WATCHED_MEMORY_MB, ..Options::default() };
    Task { wants_line: false, ..Task::new(position, options) }
        .run_watched(position, watch)
        .map(|solution| solution.value)
}

/// How many nodes the value takes when moves are ordered by `weights`: what the tuner minimises.
pub fn nodes_with(position: &Position, weights: &Weights) -> u64 {
    let mut task = Task { wants_line: false, ..Task::new(position, Options::default()) };
    task.round.weights = Cow::Owned(*weights);
    task.run(position, &mut |_| Ok(())).map_or(u64::MAX, |solution| solution.nodes)
}

struct Task {
    round: Round,
    options: Options,
    wants_line: bool,
}

impl Task {
    fn new(position: &Position, options: Options) -> Task {
        let side = options.side.unwrap_or(position.rules.side_of(position.turn).get());
        Task { round: Round::new(position, side), options, wants_line: true }
    }

    fn run_watched(&self, position: &Position, watch: &mut Watch) -> Result<Solution, Stopped> {
        let solution = self.run(position, &mut |_| watch.tick(Watch::PERIOD)).or(Err(Stopped))?;
        watch.tick((solution.nodes % u64::from(Watch::PERIOD)) as u32).map(|()| solution)
    }

    /// Picks the version of the search that is compiled for this kind of game.
    fn run(&self, position: &Position, poll: Poll) -> Result<Solution, SolveError> {
        if position.sides() > 2 {
            self.run_as::<Melee, MAX_BUILDS>(position, poll)
        } else if is_plain(position) {
            self.run_as::<Duel, PLAIN_BUILDS>(position, poll)
        } else {
            self.run_as::<Duel, MAX_BUILDS>(position, poll)
        }
    }

    fn run_as<C: contest::Contest, const N: usize>(
        &self,
        position: &Position,
        poll: Poll,
    ) -> Result<Solution, SolveError> {
        let memory = self.options.memory_mb.saturating_mul(1 << 20);
        let table = Transpositions::new(position.plays_left(), memory);
        let mut root = Root::<C, N>::new(position, &self.round, &table, self.options.threads, poll);
        let mut legal = vec![];
        if self.options.all_moves {
            let limit = MAX_LISTED.min((memory / BYTES_A_MOVE) as u64);
            legal = root.list_moves(limit)?;
            table.set_aside(legal.len() * BYTES_A_MOVE);
        }
        let value = root.value()?;
        let line = if self.wants_line { root.line()? } else { vec![] };
        let moves = self.options.all_moves.then(|| root.rank(legal)).transpose()?;
        Ok(Solution { value, side: self.round.side, line, moves, nodes: root.nodes() })
    }
}
