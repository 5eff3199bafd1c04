//! Solves every row, each on one thread.

use super::columns::Batch;
use super::error::Result;
use super::memory::collected;
use super::moves::MoveBatch;
use super::workers::Workers;
use crate::cancel::Cancelled;
use crate::solver::{self, Options};

/// The most that one row's table may take. It does not depend on the threads, so neither do the nodes.
const MEMORY_MB: usize = 256;

pub struct Solutions {
    /// By row, the final lead that the mover's side can force.
    pub values: Vec<i64>,
    /// By row, the positions looked at.
    pub nodes: Vec<i64>,
    /// A move for each row that is not over.
    pub best_moves: MoveBatch,
}

impl Batch {
    pub fn solve(&self, workers: &mut Workers) -> Result<Solutions> {
        let options = Options { line: false, memory_mb: MEMORY_MB, ..Options::default() };
        let solved = workers.map(self.len(), 1, |row, cancel| {
            let solution = solver::solve(&self.position(row), options, &mut |_| cancel.poll()).or(Err(Cancelled))?;
            Ok((solution.value, solution.nodes, solution.best_move()))
        })?;
        Ok(Solutions {
            values: collected(solved.iter().map(|&(value, ..)| value.into()))?,
            nodes: collected(solved.iter().map(|&(_, nodes, _)| nodes as i64))?,
            best_moves: self.moves_of(solved.iter().map(|&(.., mv)| mv))?,
        })
    }
}
