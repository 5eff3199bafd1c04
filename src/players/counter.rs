//! Remembers the cards, and weighs what a move wins against what it leaves for the next player.

use super::outlook::Outlook;
use super::worth::worth;
use super::{candidates, greedy};
use crate::cpu::fast;
use crate::movegen::Everything;
use crate::moves::Move;
use crate::view::View;
use crate::watch::{Stopped, Watch};

#[inline(always)]
pub fn score(view: &View, mv: Move) -> f32 {
    let outlook = Outlook::after(view, mv);
    let kept = worth(outlook.hand, view.rules) as f32;
    greedy::gain(&view.mover(), mv) as f32 - outlook.threat() + 0.6 * outlook.follow_up() as f32 + 0.2 * kept
}

fast! {
    pub fn choose(view: &View, watch: &mut Watch) -> Result<Move, Stopped> {
        candidates::best(&view.mover(), Everything, watch, |mv| score(view, mv))
    }
}
