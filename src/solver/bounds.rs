//! Proofs that need no search: from what a team is guaranteed, and at the round's end.

use std::ops::ControlFlow::{self, Break, Continue};

use super::context::Context;
use super::node::Node;
use super::objective::Objective;
use super::ordering::Hints;
use super::plans::{Plans, Prospects, might_sweep};
use super::proof::{Margins, NullWindow, Proof};
use super::pruning::Pruning;
use crate::round::award_leftovers;

/// The proof for a node, if a bound or the last play gives one. A finished round always has one. Otherwise it sets the
/// dead cards aside, and passes on what it has learnt that helps to order the moves.
#[inline(always)]
pub fn examine<O: Objective>(
    node: &mut Node<O>,
    window: NullWindow,
    context: &Context,
) -> ControlFlow<Proof<O::Margins>, Hints> {
    let rules = O::rules(context);
    if let Some((end, captures)) = ending(node, context) {
        let (team, margins) = match end.result(0, window.goal(0), context) {
            Some(margins) => (0, margins),
            None => (1, end.result(1, i16::MIN, context).expect("any value reaches that")),
        };
        return Break(Proof { team, margins: if captures { margins.before_capture() } else { margins } });
    }
    // Two plays from the end, the moves are as quick to try as the bounds are to work out.
    if node.board.left <= 2 && context.uses(Pruning::LastPlay) {
        return Continue(Hints::NONE);
    }
    let (Node { board, objective }, is_bounded) = (node, context.uses(Pruning::Bounds));
    let plans = Plans::new(board, rules, context);
    board.set_aside(plans.dead(board, rules, context));
    let first = plans.prospects(0, board, rules, context);
    if is_bounded && let Some(margins) = objective.bound(0, &first, window.goal(0), context) {
        return Break(Proof { team: 0, margins });
    }
    let second = plans.prospects(1, board, rules, context);
    if is_bounded && let Some(margins) = objective.bound(1, &second, window.goal(1), context) {
        return Break(Proof { team: 1, margins });
    }
    let (own, threatened) =
        if board.ply(context).team == 0 { (first, plans.reach[1]) } else { (second, plans.reach[0]) };
    Continue(Hints::new(own.guaranteed, threatened, objective.open_majorities(context)))
}

/// The captures at the round's end, and whether one more play captures, if no choice that is left can change them.
#[inline(always)]
fn ending<O: Objective>(node: &Node<O>, context: &Context) -> Option<(O, bool)> {
    let (board, rules, mut end) = (&node.board, O::rules(context), node.objective);
    if board.left > u8::from(context.uses(Pruning::LastPlay)) {
        return None;
    }
    // Any capture on the last play brings the leftovers with it.
    let captures = board.mover(rules, context).takers().intersects(board.unplayed);
    if rules.is_sweep(board.dead, 0) && captures && might_sweep(board.unplayed.first()?, board.table(), rules) {
        return None;
    }
    let last = if captures { Some(board.ply(context).side) } else { end.last(context) };
    award_leftovers(board.open, last, |side, cards| end.capture(side, cards, false, context));
    Some((end, captures))
}

/// The value that each team can force without a search: by its plans, or if `is_planned` is false, in any line at all.
pub fn lower_bounds<O: Objective>(node: &Node<O>, is_planned: bool, context: &Context) -> [i32; 2] {
    let (board, end) = (&node.board, ending(node, context).filter(|_| is_planned || node.board.left == 0));
    [0, 1].map(|team| {
        let margins = match end {
            Some((end, _)) => end.result(team, i16::MIN, context),
            None if is_planned => node.objective.bound(team, &Prospects::of(team, board, context), i16::MIN, context),
            None => node.objective.bound(team, &Prospects::at_stake(board, context), i16::MIN, context),
        };
        margins.expect("any value reaches that").value().into()
    })
}
