//! Solves every row, each on one thread.

use std::ops::Range;

use super::columns::Batch;
use super::error::Result;
use super::moves::MoveBatch;
use super::workers::Workers;
use crate::cancel::{Cancellation, Cancelled};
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
        let (mut values, mut nodes, mut moves, mut rows) = (vec![], vec![], vec![], vec![]);
        let solve = |rows: Range<usize>, cancel: &mut Cancellation| -> Result<Vec<_>> {
            let options = Options { line: false, memory_mb: MEMORY_MB, ..Options::default() };
            let solve =
                |row| solver::solve(&self.position(row), options, &mut |_| cancel.poll()).or(Err(Cancelled.into()));
            rows.map(solve).collect()
        };
        workers.run_rows(self.len(), 1, solve, |part| {
            for solution in part {
                if let Some(mv) = solution.best_move() {
                    moves.push(mv);
                    rows.push(values.len() as u32);
                }
                values.push(solution.value.into());
                nodes.push(solution.nodes as i64);
            }
            Ok(())
        })?;
        Ok(Solutions { values, nodes, best_moves: MoveBatch::new(moves, rows, self.identity()) })
    }
}
