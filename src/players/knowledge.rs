//! All that a seat knows when it is to move: its information state.

use crate::round::{Past, Play, View};

pub struct Knowledge<'a> {
    pub view: &'a View,
    /// The plays that led to the view, oldest first, as far back as they are known.
    pub plays: Vec<Play>,
    /// Each side's points before this round.
    pub scores: Option<&'a [u32]>,
}

impl<'a> Knowledge<'a> {
    /// Plays that do not lead to the view are left out.
    pub fn new(view: &'a View, past: &Past, scores: Option<&'a [u32]>) -> Knowledge<'a> {
        let mut plays = past.plays(view.seat);
        let next_view = |at: usize| plays.get(at + 1).map_or(view, |next| &next.view);
        let gap = (0..plays.len()).rfind(|&at| !leads_to(&plays[at], next_view(at)));
        plays.drain(..gap.map_or(0, |at| at + 1));
        Knowledge { view, plays, scores }
    }
}

fn leads_to(Play { view, mv }: &Play, next: &View) -> bool {
    (view.seat, view.players, view.rules, view.turn.next(view.players))
        == (next.seat, next.players, next.rules, next.turn)
        && view.plays_left() == next.plays_left() + 1
        && next.tallies.iter().all(|tally| tally.hidden == 0)
        && view.table.cards() & mv.all_cards() == mv.cards()
        && view.table.after(*mv, view.turn) == next.table
}
