//! One round: its positions, what each seat sees of them, what a move does, and what it all scores.

mod build;
mod deal;
mod ending;
mod history;
mod moves;
mod play;
mod position;
mod rng;
mod sample;
pub(crate) mod schedule;
mod score;
mod setup;
mod table;
pub mod validity;
mod view;

pub use build::{Build, owned_values};
pub use deal::{HAND_SIZE, ROUND_PLAYS, TABLE_SIZE, deal_size, random_round};
pub use ending::{RoundEnd, Scores, winner, winner_after};
pub use history::{History, Past, Play};
pub use moves::{Move, MoveKind};
pub use play::{Outcome, award_leftovers};
pub use position::Position;
pub use rng::Rng;
pub use sample::{Place, Sampler};
pub use score::{Score, lead, score_sides};
pub use setup::Setup;
pub use table::{MAX_BUILDS, Table, indexed};
pub use view::{Tally, View};
