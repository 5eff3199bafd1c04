//! How good a move looks. The order never changes a value, only the work of proving it.

use super::board::{Board, is_capture};
use super::context::Context;
use super::material::Material;
use super::weights::{FEATURES, VALUES, WEIGHTS, WEIGHTS_A_MOMENT};
use crate::cards::{CardSet, Value, ValueSet};
use crate::round::{Move, indexed};
use crate::rules::Rules;

/// What the bounds of a node have shown.
#[derive(Clone, Copy)]
pub struct Hints {
    /// The cards that the mover's team is not sure of.
    contested: CardSet,
    /// The cards within the other team's reach.
    threatened: CardSet,
    /// Whether most cards, and most spades, may still go either way.
    open_majorities: [bool; 2],
}

impl Hints {
    pub const NONE: Hints = Hints::new(CardSet::EMPTY, CardSet::ALL, [true; 2]);

    #[inline(always)]
    pub const fn new(guaranteed: CardSet, threatened: CardSet, open_majorities: [bool; 2]) -> Hints {
        Hints { contested: CardSet(!guaranteed.0), threatened, open_majorities }
    }
}

/// Scores the moves of one node.
pub struct Scorer {
    weights: &'static [u8; WEIGHTS_A_MOMENT],
    rules: Rules,
    hints: Hints,
    hand: CardSet,
    loose: CardSet,
    /// The cards in the builds of the mover's team.
    own_builds: CardSet,
    /// The table, if it may be swept.
    sweepable: Option<CardSet>,
    /// What one or more loose cards add up to.
    sums: ValueSet,
    /// The mover's cards at its next play, with the one that it plays now.
    own: CardSet,
    /// What the next rival, the other rivals and the allies can take.
    values: [ValueSet; 3],
    /// The numbers that the rivals can add to a build.
    addends: [ValueSet; 2],
}

impl Scorer {
    #[inline(always)]
    pub fn new(board: &Board, hints: Hints, rules: Rules, context: &Context) -> Scorer {
        let ply = board.ply(context);
        let held = |role: usize| board.unplayed & ply.later[role];
        let mut own_builds = CardSet::EMPTY;
        for (_, build) in indexed(board.builds) {
            own_builds |= CardSet(build.cards().0 * u64::from(context.team_of(build.owner()) == ply.team));
        }
        Scorer {
            weights: &WEIGHTS.as_chunks().0[usize::from(ply.moment)],
            rules,
            hints,
            hand: board.unplayed & ply.dealt,
            loose: board.loose,
            own_builds,
            sweepable: rules.is_sweep(board.dead, ply.stock_size.into()).then_some(board.table()),
            sums: ValueSet::sums_of(board.loose & rules.number_cards()),
            own: held(0),
            values: [values(held(1), rules), values(held(2), rules), values(held(3), rules)],
            addends: [ValueSet::of_ranks(held(1)), ValueSet::of_ranks(held(2))],
        }
    }

    #[inline(always)]
    pub fn score(&self, mv: Move) -> i32 {
        let mut score = 0;
        for index in self.features(mv) {
            score += i32::from(self.weights[index] as i8);
        }
        score
    }

    /// The weights that apply to a move. A feature is a few facts together, so each mix of them has a weight.
    #[inline(always)]
    pub fn features(&self, mv: Move) -> [usize; FEATURES] {
        let (rules, card, [next, others, allies]) = (self.rules, mv.card(), self.values);
        let (own, numbers) = (values(self.own.without(card), rules), rules.build_values());
        // The number that the move puts on the table, or takes off it.
        let value = mv.value().unwrap_or(card.rank().value());
        let (sums, [open_cards, open_spades]) = (self.sums.plus(value) & numbers, self.hints.open_majorities);
        let raises = |rival: usize| self.addends[rival].plus(value).intersects(self.values[rival] & numbers);
        let gain = Material::of(mv.all_cards() & self.hints.contested, rules);
        let up_to = |most: i32, count: i32| count.min(most) as usize;

        let holders = bits([
            next.contains(value),
            others.contains(value),
            allies.contains(value),
            own.contains(value),
            !self.loose.contains_all(mv.cards()),
            self.own_builds.intersects(mv.cards()),
        ]);
        let material = up_to(7, gain.cards * i32::from(open_cards)) << 3
            | up_to(3, gain.points) << 1
            | usize::from((next | others).contains(value));
        let combinations = bits([
            sums.intersects(next),
            sums.intersects(others),
            sums.intersects(own | allies),
            self.sums.contains(value),
            raises(0),
            raises(1),
        ]);
        let is_highest = (self.hand & rules.number_cards()).0 >> card.index() == 1;
        let denial = up_to(3, gain.spades * i32::from(open_spades)) << 4
            | up_to(3, (mv.cards() & (next | others).cards()).len() as i32) << 2
            | bits([self.hints.threatened.contains(card), is_highest]);
        let sweeps = self.sweepable.map_or(0, |table| self.sweep_feature(mv, table));

        let kind = usize::from(!mv.cards().is_empty()) + usize::from(mv.value().is_some());
        let at = |feature: usize, value: usize| (kind * FEATURES + feature) * VALUES + value % VALUES;
        [at(0, card.index().into()), at(1, holders), at(2, material), at(3, combinations), at(4, denial), at(5, sweeps)]
    }

    /// How many cards the move leaves on the table, and whether their sum lets the next rival take them all.
    #[inline(always)]
    fn sweep_feature(&self, mv: Move, table: CardSet) -> usize {
        let left = if is_capture(mv) { table - mv.cards() } else { table.with(mv.card()) };
        let sum = left.rank_sum();
        let holds = |number: u32| Value::checked(number).is_some_and(|value| self.values[0].contains(value));
        (1 + left.len().min(6) as usize) << 3 | bits([holds(sum), sum % 2 == 0 && holds(sum / 2), sum > 16])
    }
}

/// What the cards of `hand` can take: numbers, and the ranks of face cards.
#[inline(always)]
fn values(hand: CardSet, rules: Rules) -> ValueSet {
    rules.capture_values(hand) | ValueSet::of_ranks(hand - rules.number_cards())
}

#[inline(always)]
fn bits<const N: usize>(facts: [bool; N]) -> usize {
    (0..N).fold(0, |bits, i| bits | usize::from(facts[i]) << i)
}
