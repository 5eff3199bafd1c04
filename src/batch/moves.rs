//! Moves kept as columns.

use std::sync::OnceLock;

use super::columns::Identity;
use crate::round::Move;

/// Moves, each for one row of a batch.
#[derive(Clone, Debug)]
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

    pub fn rows(&self) -> &[u32] {
        self.rows.get_or_init(|| {
            let mut rows = Vec::with_capacity(self.moves.len());
            (0..).zip(&self.offsets[1..]).for_each(|(row, &end)| rows.resize(end as usize, row));
            rows
        })
    }

    /// How many moves come before each row of the batch, and after the last; `None` unless they are in row order.
    pub fn offsets(&self) -> Option<Vec<u32>> {
        if !self.offsets.is_empty() {
            return Some(self.offsets.clone());
        }
        self.rows().is_sorted().then(|| {
            let mut offsets = Vec::with_capacity(self.source.rows + 1);
            (0..).zip(self.rows()).for_each(|(index, &row)| offsets.resize(row as usize + 1, index));
            offsets.resize(self.source.rows + 1, self.moves.len() as u32);
            offsets
        })
    }

    /// The batch that they are for.
    pub fn source(&self) -> Identity {
        self.source
    }

    /// The moves with these indices.
    pub fn select(&self, indices: &[usize]) -> MoveBatch {
        let rows = self.rows();
        let (moves, rows) = indices.iter().map(|&index| (self.moves[index], rows[index])).unzip();
        MoveBatch::new(moves, rows, self.source)
    }
}

impl PartialEq for MoveBatch {
    fn eq(&self, other: &MoveBatch) -> bool {
        (self.source, &self.moves, self.rows()) == (other.source, &other.moves, other.rows())
    }
}
