//! Text in and out. Each value is read with `str::parse` and written with `Display`; docs/notation.md has the forms.

mod cards;
mod fields;
mod grammar;
mod resolve;
mod round;
mod rules;
mod table;
mod tokens;
mod words;
mod write;

pub use cards::{ChosenSuits, choose_suits, names_card};
pub use fields::{FIELDS, Fields};
pub use grammar::names_move;
pub use resolve::{resolve_move, resolve_play};
pub use rules::{MAX_SCORE, read_scores};
pub use table::HandAndTable;
pub use tokens::{MAX_TEXT, plain, too_long};
pub use write::Onlooker;
