//! Answers that need no search.

use super::contest::{Contest, Goals, Proof};
use super::round::{Node, Pruning, Round};
use crate::rules::HouseRule;

/// The proof for a node, if the score or the last play gives one. A finished round always has one.
#[inline(always)]
pub fn settle<C: Contest, const N: usize>(node: &Node<C, N>, goals: Goals, round: &Round) -> Option<Proof> {
    let rules = node.rules(round);
    let takes_all_or_none = C::RICHER_IS_BETTER && !rules.has(HouseRule::Sweeps) && round.uses(Pruning::LastPlay);
    if node.left > u8::from(takes_all_or_none) {
        // Two plays from the end, the moves are as quick to try as the bounds are to work out.
        if (takes_all_or_none && node.left == 2) || !round.uses(Pruning::Bounds) {
            return None;
        }
        return goals.met_by(C::floors(node, round));
    }
    // Any capture on the last play brings the leftovers with it.
    let captures = node.unplayed.first().is_some_and(|card| node.mover(round).takers().contains(card));
    let mut end = node.contest;
    end.finish(captures.then(|| node.ply(round)), node.open, rules);
    let mut proof = goals.met_by([end.result(0, round, rules), end.result(1, round, rules)])?;
    proof.amounts.0[3] = if captures { Proof::ANY } else { 0 };
    Some(proof)
}
