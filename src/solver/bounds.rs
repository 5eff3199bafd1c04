//! Proofs that need no search: from the cards that a team is guaranteed, and at the round's end. `docs/solver.md` gives
//! the plans that guarantee cards: safe pairs, safe builds, waiting face cards and the last capture.

use std::hint::select_unpredictable;

use super::context::Context;
use super::forecast::safe_pairs;
use super::node::Node;
use super::objective::{Objective, Prospects};
use super::proof::{NullWindow, Proof};
use super::pruning::Pruning;
use crate::cards::{CardSet, ValueSet};
use crate::round::{Build, award_leftovers};
use crate::rules::Rules;

/// The proof for a node, if a bound or the last play gives one. A finished round always has one.
#[inline(always)]
pub fn cutoff<O: Objective>(node: &Node<O>, window: NullWindow, context: &Context) -> Option<Proof<O::Margins>> {
    let skips_last_play = context.uses(Pruning::LastPlay);
    if node.left > u8::from(skips_last_play) {
        // Two plays from the end, the moves are as quick to try as the bounds are to work out.
        if (skips_last_play && node.left == 2) || !context.uses(Pruning::Bounds) {
            return None;
        }
        let [first, second] = lower_bounds(node, context);
        return window.proof(0, first).or(window.proof(1, second));
    }
    // Any capture on the last play brings the leftovers with it.
    let captures = node.mover(context).takers().intersects(node.unplayed);
    let end = finished(node, captures, context);
    let proof = window.proof(0, end.result(0, context)).or(window.proof(1, end.result(1, context)))?;
    Some(if captures { proof.before_capture() } else { proof })
}

/// The captures once the open cards have gone to the mover, if it `captures`, or else to whoever captured last.
#[inline(always)]
pub fn finished<O: Objective>(node: &Node<O>, captures: bool, context: &Context) -> O {
    let mut end = node.objective;
    let last = if captures { Some(node.ply(context).side) } else { end.last() };
    award_leftovers(node.open, last, |side, cards| end.capture(side, cards, false, context));
    end
}

/// The value that each team can force by its guaranteed cards alone. The round is not over.
#[inline(always)]
pub fn lower_bounds<O: Objective>(node: &Node<O>, context: &Context) -> [O::Margins; 2] {
    let [first, second] = prospects(node, context);
    [node.objective.bound(0, &first, context), node.objective.bound(1, &second, context)]
}

/// What is still to be won, with nothing guaranteed.
#[inline(always)]
pub fn at_stake<O: Objective>(node: &Node<O>, context: &Context) -> Prospects {
    Prospects { open: node.open, sweep_chances: node.ply(context).sweep_chances, ..Prospects::default() }
}

#[inline(always)]
fn prospects<O: Objective>(node: &Node<O>, context: &Context) -> [Prospects; 2] {
    let (rules, forecasts) = (O::rules(context), &node.ply(context).forecasts);
    if !node.ply(context).has_plans {
        return [at_stake(node, context); 2];
    }
    let hands = [node.unplayed & forecasts[0].dealt, node.unplayed & forecasts[1].dealt];
    let (mut built, mut safe_builds) = (ValueSet::EMPTY, [CardSet::EMPTY; 2]);
    for &build in node.builds {
        built = built.with(build.value());
        let (team, takers) = (context.team_of(build.owner()), rules.takers(ValueSet::of(build.value())));
        if is_safe(build, select_unpredictable(team == 0, hands[1], hands[0]), rules)
            && context.uses(Pruning::SafeBuilds)
        {
            let takers = context.cards[build.owner()] & (hands[0] | hands[1]) & takers;
            safe_builds[team] |= build.cards() | takers.highest_of_each_rank();
        }
    }
    for_teams(
        #[inline(always)]
        |team| {
            let (own, reach) = (&forecasts[team], rules.reach(hands[team ^ 1]));
            // An owner must first spend a card on each value built, so those ranks are left out of the pairs.
            let pairs = safe_pairs((hands[team] | own.later_takers) - (reach | rules.takers(built)), node.loose, rules);
            let paired = own.later_pairs | pairs;
            if (own.waiting_faces | own.last_hand).is_empty() {
                return Prospects { guaranteed: paired | safe_builds[team], ..at_stake(node, context) };
            }
            let waiting = ((node.unplayed & own.waiting_faces) - paired.whole_ranks()).highest_of_each_rank();
            // With more players, only the deal's last play is sure to come after every match.
            let waiting = if context.players == 2 { waiting } else { waiting.lowest(1) };
            // Which card a waiting one will take is not known, so the poorest stands in for it.
            let awaited = ((node.open & waiting.whole_ranks()) - waiting).lowest_of_each_rank();
            let captures_last = ((pairs | waiting) & node.unplayed).intersects(own.last_hand);
            let leftovers = select_unpredictable(captures_last, node.open - reach, CardSet::EMPTY);
            let guaranteed = paired | safe_builds[team] | waiting | awaited | leftovers;
            Prospects { guaranteed, captures_last, ..at_stake(node, context) }
        },
    )
}

/// Whether those who hold `hand` can neither take the build nor change it.
#[inline(always)]
fn is_safe(build: Build, hand: CardSet, rules: Rules) -> bool {
    let held = rules.capture_values(hand);
    let can_raise = build.is_single() & held.plus(build.value()).intersects(held);
    !(held.contains(build.value()) | can_raise)
}

/// `array::map` is not reliably inlined, and what is not inlined is compiled without POPCNT.
#[inline(always)]
fn for_teams<T>(of_team: impl Fn(usize) -> T) -> [T; 2] {
    [of_team(0), of_team(1)]
}
