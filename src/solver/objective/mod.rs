//! What the teams play for. An objective holds the captures so far, and bounds the value that they can come to.

mod contract;
mod game;
mod lanes;
mod paranoid;
mod two_sided;

pub use contract::Objective;
pub use game::{Game, WIN, may_end_game};
pub use paranoid::{FourSides, ThreeSides};
pub use two_sided::{TwoSided, fits_lanes};
