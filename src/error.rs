//! The ways in which input is refused.

use crate::movegen::IllegalMove;

/// Each kind holds its whole message, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Text that cannot be read.
    #[error("{0}")]
    Notation(String),
    /// A position or view that can be read, but that the rules do not allow.
    #[error("{0}")]
    InvalidPosition(String),
    #[error("{0}")]
    IllegalMove(String),
    /// Typed text that fits several moves.
    #[error("{0}")]
    AmbiguousMove(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<IllegalMove> for Error {
    fn from(illegal: IllegalMove) -> Error {
        Error::IllegalMove(illegal.to_string())
    }
}

/// A user's text, made fit for a message: quoted, cut short, and with nothing in it that a terminal would obey.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 30;
    let shown: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{shown}{more}'")
}

/// "1 card", "2 cards".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// The items with `separator` between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
