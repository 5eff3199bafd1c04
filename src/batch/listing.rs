//! Counting and listing the moves of every row.

use std::ops::Range;

use super::columns::Batch;
use super::error::{BatchError, MAX_MOVES, Result};
use super::memory::{self, reserved};
use super::moves::MoveBatch;
use super::workers::Workers;
use crate::cancel::Cancellation;
use crate::cpu::fast_bits;
use crate::movegen::Turn;
use crate::round::Move;

/// A listing is not counted first unless it passes this many moves a row, which take about twice the room of the row.
const USUAL_MOVES: usize = 24;

impl Batch {
    pub fn count_moves(&self, workers: &mut Workers) -> Result<Vec<u64>> {
        workers.map(self.len(), Workers::QUICK_ROWS, |row, cancel| self.mover(row).count_moves(cancel))
    }

    /// Every legal move, row by row, unless there are more than [`MAX_MOVES`].
    pub fn legal_moves(&self, workers: &mut Workers) -> Result<MoveBatch> {
        match self.list(MAX_MOVES.min(USUAL_MOVES * self.len()), workers) {
            Err(BatchError::TooManyMoves { .. } | BatchError::OutOfMemory(_)) => {
                self.list(self.total_moves(workers.cancel)?, workers)
            }
            listed => listed,
        }
    }

    fn total_moves(&self, cancel: &mut Cancellation) -> Result<usize> {
        (0..self.len()).try_fold(0, |total, row| {
            cancel.tick(1)?;
            let room = (MAX_MOVES - total) as u64;
            let count = self.mover(row).count_up_to(room, cancel)?;
            if count > room { Err(BatchError::TooManyMoves { row }) } else { Ok(total + count as usize) }
        })
    }

    /// Gives up as soon as there are more than `limit` moves.
    fn list(&self, limit: usize, workers: &mut Workers) -> Result<MoveBatch> {
        // Room that is never written to takes no memory.
        let (mut moves, mut offsets) = (reserved(limit)?, reserved(self.len() + 1)?);
        offsets.push(0);
        let list = |rows, cancel: &mut Cancellation| list_rows(self, rows, limit, cancel);
        workers.run_rows(self.len(), Workers::QUICK_ROWS, list, |(part, ends)| {
            if moves.len() + part.len() > limit {
                return Err(BatchError::TooManyMoves { row: offsets.len() - 1 });
            }
            offsets.extend(ends.iter().map(|end| moves.len() as u32 + end));
            moves.extend(part);
            Ok(())
        })?;
        Ok(MoveBatch::with_offsets(moves, offsets, self.identity()))
    }
}

fast_bits! {
    /// The moves of `rows`, and where those of each row end.
    fn list_rows(batch: &Batch, rows: Range<usize>, limit: usize, cancel: &mut Cancellation) -> Result<(Vec<Move>, Vec<u32>)> {
        let (mut moves, mut ends) = (reserved(USUAL_MOVES * rows.len())?, reserved(rows.len())?);
        for row in rows {
            let (turn, mut pushed) = (batch.mover(row), Ok(()));
            if turn.is_crowded() {
                list_crowded(batch.mover(row), row, limit, &mut moves, cancel)?;
            } else {
                turn.for_each_move(#[inline(always)] |mv| {
                    if let Err(error) = memory::push(&mut moves, mv) {
                        pushed = Err(error);
                    }
                });
            }
            pushed?;
            if moves.len() > limit {
                return Err(BatchError::TooManyMoves { row });
            }
            ends.push(moves.len() as u32);
        }
        Ok((moves, ends))
    }
}

/// Adds a row's moves to `moves`, unless that takes them past `limit`.
#[cold]
fn list_crowded(turn: Turn, row: usize, limit: usize, moves: &mut Vec<Move>, cancel: &mut Cancellation) -> Result<()> {
    let room = (limit - moves.len()) as u64;
    let count = turn.count_up_to(room, cancel)?;
    if count > room {
        return Err(BatchError::TooManyMoves { row });
    }
    moves.try_reserve(count as usize)?;
    Ok(turn.iter_moves().try_for_each(|mv| cancel.tick(1).map(|()| moves.push(mv)))?)
}
