//! Making moves in the rows of a batch. Every move is checked.

use super::columns::Batch;
use super::error::{BatchError, Result};
use super::moves::MoveBatch;
use super::workers::Workers;
use crate::error;
use crate::movegen::Turn;
use crate::round::Move;
use crate::text::counted;

impl Batch {
    /// A row for each of `moves`: the position of its row, after it.
    pub fn play(&self, moves: &MoveBatch, workers: &mut Workers) -> Result<Batch> {
        if moves.source() != self.identity() {
            self.refuse_foreign(moves)?;
        }
        let (rows, moves) = (moves.rows()?, moves.moves());
        Batch::from_fn(self.game(), rows.len(), Workers::QUICK_ROWS, workers, |index, _| {
            let (row, mv) = (rows[index] as usize, moves[index]);
            self.mover(row).check(mv).map_err(|illegal| BatchError::Refused { row, error: illegal.into() })?;
            let mut position = self.position(row);
            position.play(mv);
            Ok(position)
        })
    }

    /// Each row after the legal move that `choose` gives for its number and its turn.
    pub fn play_each(
        &self,
        workers: &mut Workers,
        choose: impl Fn(usize, Turn) -> error::Result<Move> + Sync,
    ) -> Result<Batch> {
        Batch::from_fn(self.game(), self.len(), Workers::QUICK_ROWS, workers, |row, _| {
            let mv = choose(row, self.mover(row)).map_err(|error| BatchError::Refused { row, error })?;
            Ok(self.position(row).after(mv))
        })
    }

    /// Refuses the moves of another batch, if there are any: at the first that does not fit, or else at the first.
    #[cold]
    fn refuse_foreign(&self, moves: &MoveBatch) -> Result<()> {
        let rows = moves.rows()?.iter().map(|&row| row as usize);
        let misfit = rows.clone().zip(moves.moves()).find_map(|(row, &mv)| {
            if row >= self.len() {
                return Some((row, format!(", and this one has {}", counted(self.len() as u64, "row"))));
            }
            self.mover(row).check(mv).err().map(|illegal| (row, format!(", and here {illegal}")))
        });
        let first = rows.map(|row| (row, String::new())).next();
        misfit.or(first).map_or(Ok(()), |(row, detail)| Err(BatchError::ForeignMove { row, detail }))
    }
}
