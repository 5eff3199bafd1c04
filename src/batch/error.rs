//! The limits of a batch, and the ways in which work on one fails.

use std::collections::TryReserveError;

use crate::cancel::Cancelled;
use crate::error::Error;

/// The most rows that a batch may have, which take about 6 GB.
pub const MAX_ROWS: usize = 50_000_000;
/// The most moves that a listing may hold, which take 800 MB.
pub const MAX_MOVES: usize = 100_000_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BatchError {
    #[error("a batch has at most 50,000,000 rows")]
    TooManyRows,
    #[error("row {row}: it takes the listing past 100,000,000 moves")]
    TooManyMoves { row: usize },
    #[error("row {row}: the move was listed for another batch{detail}")]
    ForeignMove { row: usize, detail: String },
    #[error("row {row}: {error}")]
    Refused { row: usize, error: Error },
    #[error("there is not enough memory for so many rows")]
    OutOfMemory(#[from] TryReserveError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

pub type Result<T> = std::result::Result<T, BatchError>;
