//! Exact play, once only one deal fits the view.

use super::beliefs::Beliefs;
use super::budget::Budget;
use super::candidates;
use super::opponent::Style;
use crate::round::{Move, Position, Rng, Sampler, View};
use crate::solver::{self, Evaluation};
use crate::watch::{Stopped, Watch};

/// The solver's nodes for a move. A last deal takes about a hundred, unless the table is crowded.
pub const EXACT_WORK: u32 = 500_000;
/// The same for choosing among the optimal moves.
const TRAP_WORK: u32 = 20_000;

/// The position, if the view leaves no doubt of it.
pub fn deduced(view: &View) -> Option<Position> {
    let sampler = Sampler::new(view);
    sampler.is_certain().then(|| sampler.sample(&mut Rng::new(0)))
}

/// An optimal move, or `None` if that takes too long to find. Of the optimal moves, it is the one that does best if the
/// other sides play like the `dupe`: a trap that risks nothing.
pub fn choose(
    deal: &Position,
    scores: Option<&[u32]>,
    dupe: Style,
    budget: Budget,
    watch: &mut Watch,
) -> Result<Option<Move>, Stopped> {
    let solve = |watch: &mut Watch| solver::solve_watched(deal, false, scores, watch);
    let Some(solution) = budget.half_or(EXACT_WORK).run(watch, solve)? else { return Ok(None) };
    // The trap is a luxury, so running out of work on it loses nothing.
    let trap = budget.half_or(TRAP_WORK).run(watch, |watch| best_trap(deal, scores, dupe, watch))?;
    Ok(trap.map(|(_, mv)| mv).or(solution.best_move()))
}

/// What the best trap comes to against the dupe, and its move.
fn best_trap(
    deal: &Position,
    scores: Option<&[u32]>,
    dupe: Style,
    watch: &mut Watch,
) -> Result<(Evaluation, Move), Stopped> {
    let side = deal.rules.side_of(deal.turn);
    let value = |position: &Position, watch: &mut Watch| solver::value(position, side.get(), scores, watch);
    let (optimum, mut best) = (value(deal, watch)?, None);
    for mv in candidates::distinct(&deal.view(deal.turn), watch)? {
        let mut next = deal.after(mv);
        if value(&next, watch)? == optimum {
            while !next.is_over() && next.rules.side_of(next.turn) != side {
                next.play(dupe.choose(&next.view(next.turn), &Beliefs::BLANK, 0, watch)?);
            }
            let result = if next.is_over() { value(&next, watch)? } else { best_trap(&next, scores, dupe, watch)?.0 };
            best = best.max(Some((result, mv)));
        }
    }
    // On a crowded table the candidates may hold no optimal move.
    best.ok_or(Stopped)
}
