//! The numbers by which moves are ordered. `tuning/ordering.rs` makes them.

use crate::cards::CardSet;
use crate::round::{HAND_SIZE, Position};
use crate::rules::HouseRule;

/// How many features a move has, and how many values each can take.
pub const FEATURES: usize = 6;
pub const VALUES: usize = 64;
/// The kinds of game that [`moment`] tells apart, and the moments of each.
pub const GAMES: usize = 7;
pub const MOMENTS: usize = 4 * HAND_SIZE;
/// For one moment, what each value of each feature is worth to a trail, a capture and a build. Each is an `i8`.
pub const WEIGHTS_A_MOMENT: usize = 3 * FEATURES * VALUES;

pub static WEIGHTS: &[u8; GAMES * MOMENTS * WEIGHTS_A_MOMENT] = include_bytes!("weights.bin");

/// Which weights apply when `team` moves with so many plays `left`. `plays_last` says whether it ends each deal.
pub fn moment(start: &Position, left: usize, team: usize, plays_last: bool) -> u8 {
    let (rules, players) = (start.rules, usize::from(start.players));
    let is_last_deal = left <= HAND_SIZE * players;
    let game = match start.sides() {
        _ if rules.point_sign() < 0 => 0,
        3.. => 1 + team,
        _ if players == 4 => 3,
        _ if rules.number_cards() == CardSet::ALL => 4,
        _ if rules.has(HouseRule::Draw) && !is_last_deal => 5,
        _ => 6,
    };
    let held = (left - 1) / players % HAND_SIZE;
    (game * MOMENTS + 4 * held + 2 * usize::from(plays_last) + usize::from(is_last_deal)) as u8
}
