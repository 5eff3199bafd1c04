//! The learning environments' steps, masks, observations and episodes, as `docs/environment.md` describes them.

mod actions;
mod episode;
pub mod observation;
mod steps;
mod vector;

pub use actions::Actions;
pub use episode::{Episode, Opponent, Options, Transition};
pub use steps::PartMove;
pub use vector::change_all;
