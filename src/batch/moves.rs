//! Moves kept as columns.

use std::sync::OnceLock;

use super::columns::{Batch, Identity};
use super::error::Result;
use super::memory::{collected, reserved};
use crate::round::Move;

/// Moves, each for one row of a batch.
#[derive(Debug)]
pub struct MoveBatch {
    moves: Vec<Move>,
    /// Each move's row. A listing has `offsets` instead, and works these out when they are wanted.
    rows: OnceLock<Vec<u32>>,
    offsets: Vec<u32>,
    source: Identity,
}

impl MoveBatch {
    /// There is a row of the `source` for each move.
    pub fn new(moves: Vec<Move>, rows: Vec<u32>, source: Identity) -> MoveBatch {
        MoveBatch { moves, rows: rows.into(), offsets: vec![], source }
    }

    /// From moves that are in the order of their rows, with their [`MoveBatch::offsets`].
    pub fn with_offsets(moves: Vec<Move>, offsets: Vec<u32>, source: Identity) -> MoveBatch {
        MoveBatch { moves, rows: OnceLock::new(), offsets, source }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn rows(&self) -> Result<&[u32]> {
        if let Some(rows) = self.rows.get() {
            return Ok(rows);
        }
        let mut rows = reserved(self.moves.len())?;
        (0..).zip(&self.offsets[1..]).for_each(|(row, &end)| rows.resize(end as usize, row));
        Ok(self.rows.get_or_init(|| rows))
    }

    /// How many moves come before each row of the batch, and after the last; `None` unless they are in row order.
    pub fn offsets(&self) -> Result<Option<Vec<u32>>> {
        if !self.offsets.is_empty() {
            return Ok(Some(collected(self.offsets.iter().copied())?));
        }
        let rows = self.rows()?;
        if !rows.is_sorted() {
            return Ok(None);
        }
        let mut offsets = reserved(self.source.rows + 1)?;
        (0..).zip(rows).for_each(|(index, &row)| offsets.resize(row as usize + 1, index));
        offsets.resize(self.source.rows + 1, self.moves.len() as u32);
        Ok(Some(offsets))
    }

    /// The batch that they are for.
    pub fn source(&self) -> Identity {
        self.source
    }

    /// The moves with these indices.
    pub fn select(&self, indices: &[usize]) -> Result<MoveBatch> {
        let rows = self.rows()?;
        let moves = collected(indices.iter().map(|&index| self.moves[index]))?;
        Ok(MoveBatch::new(moves, collected(indices.iter().map(|&index| rows[index]))?, self.source))
    }

    /// Whether they are the same moves, for the same rows of equal batches.
    pub fn equals(&self, other: &MoveBatch) -> Result<bool> {
        Ok((self.source, &self.moves) == (other.source, &other.moves) && self.rows()? == other.rows()?)
    }
}

impl Batch {
    /// The moves that there are among `by_row`, which has an entry for each row.
    pub(super) fn moves_of(&self, by_row: impl IntoIterator<Item = Option<Move>>) -> Result<MoveBatch> {
        let (mut moves, mut offsets) = (reserved(self.len())?, reserved(self.len() + 1)?);
        offsets.push(0);
        for mv in by_row {
            moves.extend(mv);
            offsets.push(moves.len() as u32);
        }
        Ok(MoveBatch::with_offsets(moves, offsets, self.identity()))
    }
}
