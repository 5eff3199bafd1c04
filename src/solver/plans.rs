//! What a team can make sure of without a search. `docs/solver-proofs.md` gives the plans: safe pairs, safe builds,
//! waiting face cards, the last capture and blocked sweeps.

use std::hint::select_unpredictable;

use super::board::Board;
use super::context::Context;
use super::forecast::safe_pairs;
use super::pruning::Pruning;
use crate::cards::{Card, CardSet, ValueSet};
use crate::round::{Build, indexed};
use crate::rules::{MAX_PLAYERS, Rules, Side};

/// What is still to be won, as one team sees it.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// The cards that nobody has captured yet.
    pub open: CardSet,
    /// Those of them that the team can capture, however the other plays.
    pub guaranteed: CardSet,
    /// Whether it can also make the last capture.
    pub captures_last: bool,
    /// How many of each side's plays could be sweeps meanwhile.
    sweep_chances: [u8; MAX_PLAYERS],
}

impl Prospects {
    /// With no plan.
    #[inline(always)]
    pub fn at_stake(board: &Board, context: &Context) -> Prospects {
        let sweep_chances = if board.dead.is_empty() { board.ply(context).sweep_chances } else { [0; MAX_PLAYERS] };
        Prospects { open: board.open, sweep_chances, ..Prospects::default() }
    }

    /// With every plan. It is for the root, and so is compiled only once.
    #[inline(never)]
    pub fn of(team: usize, board: &Board, context: &Context) -> Prospects {
        Plans::new(board, context.rules, context).prospects(team, board, context.rules, context)
    }

    /// The most sweeps that `side` can still make. Each takes two cards or more.
    #[inline(always)]
    pub fn sweeps(&self, side: Side) -> u8 {
        self.sweep_chances[side].min(self.open.len() as u8 / 2)
    }
}

/// What both teams' plans start from. Each array is by team.
pub struct Plans {
    hands: [CardSet; 2],
    /// The cards that a team might take or build on with what it holds now.
    pub reach: [CardSet; 2],
    /// The cards that could capture a build.
    build_takers: CardSet,
    /// Its safe builds, and the cards that take them.
    safe_builds: [CardSet; 2],
}

impl Plans {
    #[inline(always)]
    pub fn new(board: &Board, rules: Rules, context: &Context) -> Plans {
        let ply = board.ply(context);
        let hands = [board.unplayed & ply.forecasts[0].dealt, board.unplayed & ply.forecasts[1].dealt];
        let values = [rules.capture_values(hands[0]), rules.capture_values(hands[1])];
        let reach = if context.uses(Pruning::ReachBySums) {
            let parts = ValueSet::parts_of(values, (board.table() | hands[0] | hands[1]) & rules.number_cards());
            [hands[0].whole_ranks() | parts[0].cards(), hands[1].whole_ranks() | parts[1].cards()]
        } else {
            [rules.reach(hands[0]), rules.reach(hands[1])]
        };
        let (mut build_takers, mut safe_builds) = (CardSet::EMPTY, [CardSet::EMPTY; 2]);
        for (_, build) in indexed(board.builds) {
            let (is_first, takers) = (context.team_of(build.owner()) == 0, rules.takers(ValueSet::of(build.value())));
            let is_safe = is_safe(build, select_unpredictable(is_first, hands[1], hands[0]), rules);
            let taker = (context.cards[build.owner()] & (hands[0] | hands[1]) & takers).highest_of_each_rank();
            let safe = CardSet((build.cards() | taker).0 * u64::from(is_safe & context.uses(Pruning::SafeBuilds)));
            let first = select_unpredictable(is_first, safe, CardSet::EMPTY);
            safe_builds = [safe_builds[0] | first, safe_builds[1] | (safe - first)];
            build_takers |= takers;
        }
        Plans { hands, reach, build_takers, safe_builds }
    }

    /// The loose cards that no unplayed card can reach.
    #[inline(always)]
    pub fn dead(&self, board: &Board, rules: Rules, context: &Context) -> CardSet {
        match board.ply(context).stock_size {
            _ if !context.uses(Pruning::DeadCards) => CardSet::EMPTY,
            0 => board.loose - (self.reach[0] | self.reach[1]),
            _ => board.loose - rules.reach(board.unplayed),
        }
    }

    #[inline(always)]
    pub fn prospects(&self, team: usize, board: &Board, rules: Rules, context: &Context) -> Prospects {
        let (ply, mut prospects) = (board.ply(context), Prospects::at_stake(board, context));
        if !ply.has_plans {
            return prospects;
        }
        let (own, reach) = (&ply.forecasts[team], self.reach[team ^ 1]);
        // An owner must first spend a card on each value built, so those ranks are left out of the pairs.
        let pairs = safe_pairs((self.hands[team] | own.later_takers) - (reach | self.build_takers), board.loose, rules);
        let paired = own.later_pairs | pairs;
        prospects.guaranteed = paired | self.safe_builds[team];

        if !(own.waiting_faces | own.last_hand).is_empty() {
            let waiting = ((board.unplayed & own.waiting_faces) - paired.whole_ranks()).highest_of_each_rank();
            // With more players, only the deal's last play is sure to come after every match.
            let waiting = if context.players == 2 { waiting } else { CardSet(waiting.0 & waiting.0.wrapping_neg()) };
            // Which card a waiting one will take is not known, so the poorest stands in for it.
            let awaited = ((board.open & waiting.whole_ranks()) - waiting).lowest_of_each_rank();
            prospects.captures_last = ((pairs | waiting) & board.unplayed).intersects(own.last_hand);
            let leftovers = select_unpredictable(prospects.captures_last, board.open - reach, CardSet::EMPTY);
            prospects.guaranteed |= waiting | awaited | leftovers;
        }

        if rules.is_sweep(CardSet::EMPTY, ply.stock_size.into()) && context.uses(Pruning::BlockedSweeps) {
            let rivals = ply.forecasts[team ^ 1].cards;
            let reach = if ply.stock_size == 0 { reach } else { rules.reach(board.unplayed & rivals) };
            let blockers = CardSet::ALL - reach - (paired | own.waiting_faces).whole_ranks();
            let next = &context.plies[usize::from(board.left) - usize::from(ply.team != team)];
            let can_trail = board.builds.is_empty() && next.team == team;
            if blockers.intersects(board.loose) {
                prospects.sweep_chances = [0; MAX_PLAYERS];
            } else if can_trail && blockers.intersects(board.unplayed & next.dealt) {
                let mover = prospects.sweep_chances[ply.side].min(u8::from(ply.team != team));
                prospects.sweep_chances = (u32::from(mover) << (8 * ply.side.index())).to_le_bytes();
            }
        }
        prospects
    }
}

/// Whether those who hold `hand` can neither take the build nor change it.
#[inline(always)]
fn is_safe(build: Build, hand: CardSet, rules: Rules) -> bool {
    let (held, ranks) = (rules.capture_values(hand), ValueSet::of_ranks(hand & rules.number_cards()));
    let can_raise = build.is_single() & ranks.plus(build.value()).intersects(held);
    !(held.contains(build.value()) | can_raise)
}

/// Whether `card` might take the whole `table`, whose ranks must then add up to a multiple of its value.
#[inline(always)]
pub fn might_sweep(card: Card, table: CardSet, rules: Rules) -> bool {
    let value = rules.capture_value(card);
    rules.lone_value(value).is_some() || table.rank_sum().is_multiple_of(value.get().into())
}
