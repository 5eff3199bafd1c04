//! Cards that one of two teams is sure to capture, however its rival plays. `docs/solver.md` gives the plans that
//! win them: safe pairs, safe builds, waiting face cards and the last capture.
//!
//! A rank is *safe* in a deal if the rival holds no card that could take it or build on it.

use std::hint::select_unpredictable;

use super::contest::{Contest, for_teams};
use super::round::{Node, Ply, Pruning, Round};
use crate::cards::CardSet;
use crate::cards::ValueSet as Sums;
use crate::round::{Build, HAND_SIZE, Position};
use crate::rules::{HouseRule, Rules};

/// What one team can count on, at some moment of the round.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// Every card that the team has been dealt so far.
    pub dealt: CardSet,
    /// The safe pairs of the later deals.
    later: CardSet,
    /// Its other cards of the later deals whose rank is safe from the end of this deal until they are played.
    catchers: CardSet,
    /// Its face cards, of this deal or a later one, that can wait for their match.
    waiters: CardSet,
    /// In the last deal, the cards of the seat that plays last, if that is the team's.
    closing: CardSet,
}

/// Fills in the outlooks of `plies[left]`, given what the teams have been dealt and the outlooks of the later plays.
#[inline(always)]
pub fn look_ahead(plies: &mut [Ply], left: usize, start: &Position) {
    let (rules, next, last) = (start.rules, plies[left - 1].outlooks, plies[1]);
    let outlooks = &mut plies[left].outlooks;
    let dealt = [outlooks[0].dealt, outlooks[1].dealt];
    for (team, outlook) in outlooks.iter_mut().enumerate() {
        let new = |team: usize| next[team].dealt - dealt[team];
        let held = (new(team) | next[team].catchers) - rules.reach(new(team ^ 1));
        let sure = pairs(held, CardSet::EMPTY, rules);
        (outlook.later, outlook.catchers) = (next[team].later | sure, held - sure);
    }
    let dealers = &mut outlooks[last.team];
    if start.players == 2 && !rules.has(HouseRule::FacesAny) {
        let odd = CardSet((start.table.loose | dealt[0] | dealt[1]).rank_counts() & CardSet::CLUBS.0).whole_ranks();
        dealers.waiters = (next[last.team].waiters - dealers.dealt) | (dealers.dealt - odd - rules.number_cards());
    }
    if left <= HAND_SIZE * usize::from(start.players) {
        dealers.closing = last.dealt;
    }
}

/// The sure cards of each team.
#[inline(always)]
pub fn cards<C: Contest, const N: usize>(node: &Node<C, N>, round: &Round) -> [CardSet; 2] {
    let (rules, ply) = (node.rules(round), node.ply(round));
    // The plans need deals that end, and the freedom to trail.
    if rules.has(HouseRule::Draw) || rules.has(HouseRule::MustCapture) || !round.uses(Pruning::SureCards) {
        return [CardSet::EMPTY; 2];
    }
    let hands = [node.unplayed & ply.outlooks[0].dealt, node.unplayed & ply.outlooks[1].dealt];
    let (mut built, mut builds) = (Sums::EMPTY, [CardSet::EMPTY; 2]);
    for &build in node.table.builds() {
        built = built.with(build.value());
        let (team, takers) = (round.team_of(build.owner()), Sums::of(build.value()).cards());
        let rival = select_unpredictable(team == 0, hands[1], hands[0]);
        if is_safe(build, rival, rules) && round.uses(Pruning::SureBuilds) {
            let taker = node.unplayed & round.cards_of(build.owner()) & (hands[0] | hands[1]) & takers;
            builds[team] |= build.cards() | taker.highest_of_each_rank();
        }
    }
    for_teams(
        #[inline(always)]
        |team| {
            let (own, reach) = (&ply.outlooks[team], rules.reach(hands[team ^ 1]));
            // An owner must first spend a card on each value built, so those ranks are left out of the pairs.
            let pairs = pairs((hands[team] | own.catchers) - (reach | rules.takers(built)), node.table.loose, rules);
            let sure = own.later | pairs;
            if (own.waiters | own.closing).is_empty() {
                return sure | builds[team];
            }
            let waiters = (node.unplayed & own.waiters) - sure.whole_ranks();
            let waiters =
                if round.uses(Pruning::WaitingFaces) { waiters.highest_of_each_rank() } else { CardSet::EMPTY };
            // Which card a waiter will take is not known, so the poorest stands in for it.
            let awaited = ((node.open & waiters.whole_ranks()) - waiters).lowest_of_each_rank();
            let can_be_kept = (pairs | waiters) & node.unplayed;
            let captures_last = can_be_kept.intersects(own.closing) && round.uses(Pruning::LastCapture);
            sure | builds[team]
                | waiters
                | awaited
                | select_unpredictable(captures_last, node.open - reach, CardSet::EMPTY)
        },
    )
}

/// Whether those who hold `hand` can neither take the build nor change it.
#[inline(always)]
fn is_safe(build: Build, hand: CardSet, rules: Rules) -> bool {
    let held = Sums::of_ranks(hand & rules.number_cards());
    let can_raise = build.is_single() & held.plus(build.value()).intersects(held);
    !(rules.has(HouseRule::Royal) | rules.has(HouseRule::BuildSums) | held.contains(build.value()) | can_raise)
}

/// The safe pairs, given the cards `held` in safe ranks: all of a number rank, or the two best of a face rank.
#[inline(always)]
fn pairs(held: CardSet, loose: CardSet, rules: Rules) -> CardSet {
    let takers = held.highest_of_each_rank();
    let others = (held | loose & held.whole_ranks()) - takers;
    let taken = others & rules.number_cards() | others.highest_of_each_rank();
    taken | takers & taken.whole_ranks()
}
