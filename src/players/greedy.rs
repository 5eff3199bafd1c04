//! The richest capture now, else the cheapest trail.

use super::candidates;
use super::worth::{POINT, worth};
use crate::cpu::fast;
use crate::movegen::{Everything, Turn};
use crate::round::{Move, MoveKind};
use crate::rules::HouseRule;
use crate::watch::{Stopped, Watch};

/// The worth that a move wins at once.
#[inline(always)]
pub fn gain(turn: &Turn, mv: Move) -> u32 {
    let is_sweep = || mv.cards() == turn.loose | turn.builds.iter().map(|build| build.cards()).collect();
    match mv.kind() {
        MoveKind::Capture => {
            worth(mv.all_cards(), turn.rules) + POINT * u32::from(turn.rules.has(HouseRule::Sweeps) && is_sweep())
        }
        MoveKind::Trail | MoveKind::Build => 0,
    }
}

#[inline(always)]
pub fn score(turn: &Turn, mv: Move) -> f32 {
    match mv.kind() {
        MoveKind::Capture => gain(turn, mv) as f32,
        MoveKind::Trail => -(worth(mv.all_cards(), turn.rules) as f32),
        MoveKind::Build => f32::MIN,
    }
}

fast! {
    pub fn choose(turn: &Turn, watch: &mut Watch) -> Result<Move, Stopped> {
        candidates::best(turn, Everything, watch, |mv| score(turn, mv)).map(|(mv, _)| mv)
    }
}
