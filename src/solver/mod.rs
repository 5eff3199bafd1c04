//! The exact value of a position with every card known. `docs/solver.md` says why each pruning is sound.
//!
//! The search knows two *teams*: team 0 is one side, and team 1 is everybody else. `driver` sets a solve up, `root`
//! narrows the value by null windows, and `search` answers each. Below those, `objective` says what is played for,
//! `bounds` and `transpositions` give proofs without a search, and `ordering`, `lookahead` and `threads` change
//! only the speed.

mod bounds;
mod context;
mod driver;
mod forecast;
mod history;
mod key;
mod lookahead;
mod node;
mod objective;
mod ordering;
mod proof;
mod pruning;
mod root;
mod search;
mod solution;
#[cfg(test)]
mod tests;
mod threads;
mod transpositions;
mod weights;

pub use driver::{Solver, nodes_with, solve, solve_cancellable, value};
pub use solution::{DEFAULT_MEMORY_MB, Evaluation, Options, Poll, Progress, Solution, SolveError};
pub use weights::{WEIGHTS, Weights};
