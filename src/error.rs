//! The ways in which input is refused.

use crate::movegen::IllegalMove;
use crate::round::validity::Invalid;

/// Each kind displays as a whole message, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Text that cannot be read.
    #[error("{0}")]
    Notation(String),
    /// A position or view that can be read, but that the rules do not allow.
    #[error("{0}")]
    InvalidPosition(String),
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// Typed text that names cards or builds that are not there.
    #[error("{0}")]
    NoSuchMove(String),
    /// Typed text that fits several moves.
    #[error("{0}")]
    AmbiguousMove(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Error {
        Error::InvalidPosition(invalid.to_string())
    }
}
