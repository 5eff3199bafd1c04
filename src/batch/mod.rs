//! Many positions at once, and the learning environments. No rule is stated here: a row is put to the same generator,
//! players and solver as a single position.

mod columns;
pub mod environment;
mod error;
mod listing;
pub mod memory;
mod moves;
pub mod packing;
mod play;
mod playout;
mod solve;
mod workers;

pub use columns::{Batch, Identity};
pub use error::{BatchError, MAX_MOVES, MAX_ROWS};
pub use moves::MoveBatch;
pub use playout::Playout;
pub use solve::Solutions;
pub use workers::Workers;
