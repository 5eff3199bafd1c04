//! Counting and listing the moves of every row.

use std::ops::Range;

use super::columns::Batch;
use super::error::{BatchError, MAX_MOVES, Result, reserved};
use super::moves::MoveBatch;
use super::workers::Workers;
use crate::cancel::Cancellation;
use crate::cpu::fast;
use crate::movegen::{Everything, ListError};
use crate::round::Move;

/// A listing is not counted first unless it passes this many moves a row, which take about twice the room of the row.
const USUAL_MOVES: usize = 24;

impl Batch {
    pub fn count_moves(&self, workers: &mut Workers) -> Result<Vec<u64>> {
        let mut counts = reserved(self.len())?;
        let count = |rows: Range<usize>, cancel: &mut Cancellation| -> Result<Vec<u64>> {
            rows.map(|row| Ok(self.mover(row).count_moves(cancel)?)).collect()
        };
        workers.run_rows(self.len(), Workers::QUICK_ROWS, count, |part| {
            counts.extend(part);
            Ok(())
        })?;
        Ok(counts)
    }

    /// Every legal move, row by row, unless there are more than [`MAX_MOVES`].
    pub fn legal_moves(&self, workers: &mut Workers) -> Result<MoveBatch> {
        match self.list(MAX_MOVES.min(USUAL_MOVES * self.len()), workers) {
            Err(BatchError::TooManyMoves { .. }) => self.list(self.total_moves(workers.cancel)?, workers),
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

fast! {
    /// The moves of `rows`, and where those of each row end.
    fn list_rows(batch: &Batch, rows: Range<usize>, limit: usize, cancel: &mut Cancellation) -> Result<(Vec<Move>, Vec<u32>)> {
        let (mut moves, mut ends) = (Vec::with_capacity(USUAL_MOVES * rows.len()), Vec::with_capacity(rows.len()));
        for row in rows {
            let turn = batch.mover(row);
            if let Some(standard) = turn.as_standard().filter(|turn| !turn.is_crowded()) {
                standard.generate(Everything, #[inline(always)] |mv| moves.push(mv));
            } else if !turn.is_crowded() {
                turn.generate(Everything, #[inline(always)] |mv| moves.push(mv));
            } else {
                batch.mover(row).list_up_to((limit - moves.len()) as u64, &mut moves, cancel).map_err(|error| match error {
                    ListError::TooMany => BatchError::TooManyMoves { row },
                    ListError::Cancelled(stopped) => stopped.into(),
                })?;
            }
            if moves.len() > limit {
                return Err(BatchError::TooManyMoves { row });
            }
            ends.push(moves.len() as u32);
        }
        Ok((moves, ends))
    }
}
