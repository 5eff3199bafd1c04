//! The exact value of a position with every card known. `docs/solver-proofs.md` says why each pruning is sound.
//!
//! The search knows two *teams*: team 0 is one side, and team 1 is everybody else. From the top down:
//!
//! - `driver` sets a solve up, `root` narrows the value by null windows, and `prover` gives each to the threads.
//! - `search` answers a null window, and leaves the last few plays to `endgame`.
//! - `bounds` (from `plans` and `forecast`) and `transpositions` give proofs without a search.
//! - `picker` (with `ordering` and `weights`), `statistics` and `lookahead` choose the move to try first.
//! - A `node` is a `board` and an `objective`, which says what is played for. `context` has all that stays fixed.

mod board;
mod bounds;
mod context;
mod driver;
mod endgame;
mod estimates;
mod forecast;
mod key;
mod lookahead;
mod material;
mod node;
mod objective;
mod ordering;
mod picker;
mod plans;
mod proof;
mod prover;
mod pruning;
mod root;
mod search;
mod solution;
mod statistics;
#[cfg(test)]
mod tests;
mod threads;
pub mod training;
mod transpositions;
pub mod weights;

pub use driver::{Solver, solve, solve_cancellable, value};
pub use solution::{Evaluation, Options, Poll, Progress, Solution, SolveError};
