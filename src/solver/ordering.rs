//! Which move to try first. The order never changes a value, only the work of proving it.

use std::hint::select_unpredictable;

use super::context::Context;
use super::node::Node;
use super::objective::{Objective, Worth};
use super::weights::{FEATURES, MOMENTS};
use crate::cards::{CardSet, ValueSet};
use crate::round::{Move, MoveKind};
use crate::rules::Rules;

/// The index of the weights for a play. They are tuned for two players, and a longer deal is scaled to fit.
pub fn moment(plays_left: usize, players: u8) -> u8 {
    let before_last = (plays_left - 1) * 2 / usize::from(players);
    (before_last % MOMENTS + if before_last < MOMENTS { 0 } else { MOMENTS }) as u8
}

/// Scores the moves of one node. The *rival* is whoever plays next.
pub struct MoveScorer<'a> {
    weights: &'a [[i32; FEATURES]; 3],
    rules: Rules,
    loose: CardSet,
    /// What one or more loose cards add up to.
    sums: ValueSet,
    rival_ranks: CardSet,
    rival_numbers: ValueSet,
    /// The hand that plays after the rival.
    own: CardSet,
    /// 1 while the point for most spades can go either way.
    spades_count: i32,
}

impl<'a> MoveScorer<'a> {
    #[inline(always)]
    pub fn new<O: Objective>(node: &Node<O>, context: &'a Context) -> MoveScorer<'a> {
        let (rules, loose, [rival, own]) =
            (O::rules(context), node.loose, [node.hand(1, context), node.hand(2, context)]);
        MoveScorer {
            weights: &context.weights[usize::from(node.ply(context).moment)],
            rules,
            loose,
            sums: ValueSet::sums_of(loose & rules.number_cards()),
            rival_ranks: rival.whole_ranks(),
            rival_numbers: ValueSet::of_ranks(rival & rules.number_cards()),
            own,
            spades_count: node.objective.is_spade_race_open(node.open).into(),
        }
    }

    /// How good `mv` looks for the mover.
    #[inline(always)]
    pub fn score(&self, mv: Move) -> i32 {
        let card = mv.card();
        let Worth { points, cards, spades } = Worth::of(mv.all_cards(), self.rules);
        let [points, cards, spades] = [points, cards, spades].map(i32::from);
        let (spades, rank) = (spades * self.spades_count, i32::from(card.rank().get()));
        let is_face = i32::from(!self.rules.number_cards().contains(card));
        // The number that the move puts on the table, or takes off it.
        let value = mv.value().unwrap_or(card.rank().value());
        let rival_takes = i32::from(self.rival_ranks.intersects(ValueSet::of(value).cards()));
        let rival_raises = i32::from(self.rival_numbers.plus(value).intersects(self.rival_numbers));
        let own_takes = i32::from(self.own.without(card).intersects(ValueSet::of(value).cards()));
        let uses_build = i32::from(!self.loose.contains_all(mv.cards()));
        let denied = (mv.cards() & self.rival_ranks).len() as i32;
        let [trail, capture, build] = self.weights;
        match mv.kind() {
            MoveKind::Trail => {
                let rival_sums = i32::from(self.sums.plus(value).intersects(self.rival_numbers));
                let could_take = i32::from(self.sums.contains(value));
                weigh(
                    trail,
                    [rank, points, spades, is_face, rival_takes, rival_sums, rival_raises, own_takes, could_take],
                )
            }
            MoveKind::Capture => {
                weigh(capture, [rank, points, spades, is_face, rival_takes, cards, denied, own_takes, uses_build, 1])
            }
            MoveKind::Build => {
                let [lost_points, lost_cards] = [rival_takes * points, rival_takes * cards];
                weigh(
                    build,
                    [rank, points, spades, lost_points, lost_cards, cards, denied, rival_raises, uses_build, 1],
                )
            }
        }
    }
}

/// The first feature is the rank, which is scaled down to the size of the others.
#[inline(always)]
fn weigh<const N: usize>(weights: &[i32; FEATURES], features: [i32; N]) -> i32 {
    (1..N).fold((features[0] * weights[0]) >> 2, |sum, i| sum + features[i] * weights[i])
}

/// Puts the most highly scored of the items from `at` on in that place, and returns it. Call it for each place in turn.
/// Most nodes need only their first move, so a short list is never sorted.
#[inline(always)]
pub fn bring_forward<T: Copy>(items: &mut [T], at: usize, score: impl Fn(&T) -> i32) -> T {
    const SHORT: usize = 32;
    if items.len() <= SHORT {
        let mut best = (at, i32::MIN);
        for (i, item) in items.iter().enumerate().skip(at) {
            best = select_unpredictable(score(item) > best.1, (i, score(item)), best);
        }
        items.swap(at, best.0);
    } else if at == 0 {
        items.sort_by_key(|item| -score(item));
    }
    items[at]
}
