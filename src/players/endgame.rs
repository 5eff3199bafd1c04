//! Exact play, once only one deal fits the view.

use super::budget::Budget;
use super::candidates;
use super::odds::Odds;
use super::opponent::Style;
use crate::cancel::{Cancellation, Cancelled};
use crate::round::{Move, Position, Rng, Sampler, View};
use crate::solver::{self, Evaluation};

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
    cancel: &mut Cancellation,
) -> Result<Option<Move>, Cancelled> {
    let solve = |cancel: &mut Cancellation| solver::solve_cancellable(deal, false, scores, cancel);
    let Some(solution) = budget.half_or(EXACT_WORK).run(cancel, solve)? else { return Ok(None) };
    // The trap is a luxury, so running out of work on it loses nothing.
    let trap = budget.half_or(TRAP_WORK).run(cancel, |cancel| best_trap(deal, scores, dupe, cancel))?;
    Ok(trap.map(|(_, mv)| mv).or(solution.best_move()))
}

/// What the best trap comes to against the dupe, and its move.
fn best_trap(
    deal: &Position,
    scores: Option<&[u32]>,
    dupe: Style,
    cancel: &mut Cancellation,
) -> Result<(Evaluation, Move), Cancelled> {
    let side = deal.rules.side_of(deal.turn);
    let value = |position: &Position, cancel: &mut Cancellation| solver::value(position, side.get(), scores, cancel);
    let (optimum, mut best) = (value(deal, cancel)?, None);
    for mv in candidates::distinct(&deal.view(deal.turn), cancel)? {
        let mut next = deal.after(mv);
        if value(&next, cancel)? == optimum {
            while !next.is_over() && next.rules.side_of(next.turn) != side {
                next.play(dupe.choose(&next.view(next.turn), &Odds::BLANK, 0, cancel)?);
            }
            let result = if next.is_over() { value(&next, cancel)? } else { best_trap(&next, scores, dupe, cancel)?.0 };
            best = best.max(Some((result, mv)));
        }
    }
    // On a crowded table the candidates may hold no optimal move.
    best.ok_or(Cancelled)
}
