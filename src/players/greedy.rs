//! The richest capture now, else the cheapest trail. Under `misere`, the richest trail, else the poorest capture.

use super::candidates;
use super::worth::Worth;
use crate::cancel::{Cancellation, Cancelled};
use crate::cpu::fast;
use crate::round::{Move, MoveKind, View};

fast! {
    pub fn choose(view: &View, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        let worth = Worth::new(view.rules, view.pot);
        let score = |mv: Move| match mv.kind() {
            MoveKind::Capture => (view.rules.point_sign() * worth.won_by(mv, view) as i32) as f32,
            MoveKind::Trail => (-view.rules.point_sign() * worth.of(mv.all_cards()) as i32) as f32,
            MoveKind::Build => f32::MIN,
        };
        Ok(candidates::best(&candidates::all(view, cancel)?, score))
    }
}
