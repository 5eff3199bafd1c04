//! What the teams play for. An objective holds the captures so far, and bounds the value that they can come to.

mod contract;
mod game;
mod paranoid;
mod two_sided;

pub use contract::{Objective, Prospects, Worth};
pub use game::Game;
pub use paranoid::{FourSides, ThreeSides};
pub use two_sided::TwoSided;
