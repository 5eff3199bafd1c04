//! One round: its positions, what each seat sees of them, and what a move does.

mod build;
mod deal;
mod moves;
mod position;
mod sample;
pub(crate) mod schedule;
mod score;
mod table;
mod view;

pub use build::{Build, Owed};
pub use deal::{Rng, random_round};
pub use moves::{Move, MoveKind};
pub use position::{HAND_SIZE, MAX_PLAYERS, Position};
pub use sample::Sampler;
pub use score::{MOST_CARDS, Score, most_spades};
pub use table::{MAX_BUILDS, Table};
pub use view::{Tally, View};
