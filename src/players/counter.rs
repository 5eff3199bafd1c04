//! Remembers the cards, and weighs what a move wins against what it leaves for the next player.

use super::hauls::Hauls;
use super::worth::worth;
use super::{candidates, greedy};
use crate::cards::{Card, CardSet};
use crate::cpu::fast;
use crate::movegen::Everything;
use crate::round::{Move, View};
use crate::watch::{Stopped, Watch};

/// Beside worth that is won now, what counts for worth that the next player may win, and for worth that the mover's
/// next card could.
const THREAT: f32 = 1.5;
const FOLLOW_UP: f32 = 1.0;
/// High cards take more, and pairs can build, so both are good to keep.
const KEPT_RANK: f32 = 0.2;
const KEPT_TWIN: f32 = 0.5;

fast! {
    pub fn choose(view: &View, watch: &mut Watch) -> Result<Move, Stopped> {
        candidates::best(&view.mover(), Everything, watch, |mv| score(view, mv)).map(|(mv, _)| mv)
    }
}

#[inline(always)]
fn score(view: &View, mv: Move) -> f32 {
    let (hand, hauls) = (view.hand.without(mv.card()), Hauls::on(&view.table.after(mv, view.seat), view.rules));
    let win = |card: Card| match hauls.of_rank(card.rank().get()) {
        0 => 0,
        haul => u32::from(haul) + worth(CardSet::of(card), view.rules),
    };
    let follow_up = hand.into_iter().map(win).max().unwrap_or(0);
    let numbers = hand & view.rules.number_cards();
    greedy::gain(&view.mover(), mv) as f32 - THREAT * hauls.threat(view)
        + FOLLOW_UP * follow_up as f32
        + KEPT_RANK * numbers.rank_sum() as f32
        + KEPT_TWIN * numbers.twins().len() as f32
}
