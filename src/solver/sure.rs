//! Cards that one of two teams is sure to capture, however its rival plays.
//!
//! A rank is *safe* in a deal if the rival holds no card that could take it or build on it. Two cards of a rank that
//! stays safe are sure, if the team holds one: it trails the first, unless that is on the table already, and takes it
//! with the second.

use super::contest::Contest;
use super::round::{Node, Round};
use crate::build::Owed;
use crate::card_set::CardSet;
use crate::rules::{HouseRule, Rules};

/// What one team can count on, at some moment of the round.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// Every card that the team has been dealt so far.
    pub dealt: CardSet,
    /// The sure cards of the later deals.
    later: CardSet,
    /// Its other cards of the later deals whose rank is safe from the end of this deal until they are played.
    catchers: CardSet,
}

impl Outlook {
    /// The outlooks one play before `next`, when the teams have been `dealt` these cards.
    pub fn before(next: [Outlook; 2], dealt: [CardSet; 2], rules: Rules) -> [Outlook; 2] {
        [0, 1].map(|team| {
            let Outlook { later, catchers, .. } = next[team];
            let new = |team: usize| next[team].dealt - dealt[team];
            let held = (new(team) | catchers) - rules.reach(new(team ^ 1));
            let sure = pairs(held, CardSet::EMPTY, rules);
            Outlook { dealt: dealt[team], later: later | sure, catchers: held - sure }
        })
    }
}

#[inline(always)]
pub fn cards<C: Contest, const N: usize>(node: &Node<C, N>, team: usize, round: &Round) -> CardSet {
    let (rules, outlooks) = (node.rules(round), &node.ply(round).outlooks);
    // The plan needs deals that end, and the freedom to trail.
    if rules.has(HouseRule::Draw) || rules.has(HouseRule::MustCapture) {
        return CardSet::EMPTY;
    }
    let (own, rival) = (&outlooks[team % 2], &outlooks[(team ^ 1) % 2]);
    // An owner must first spend a card on each value built, so those ranks are left out of the plan.
    let built = node.table.builds().iter().map(|build| build.value()).fold(Owed::default(), Owed::with).takers();
    let unsafe_ranks = rules.reach(node.unplayed & rival.dealt) | built;
    own.later | pairs((node.unplayed & own.dealt | own.catchers) - unsafe_ranks, node.table.loose, rules)
}

/// The sure cards, given the cards `held` in safe ranks: all of a number rank, or the two best of a face rank.
#[inline(always)]
fn pairs(held: CardSet, loose: CardSet, rules: Rules) -> CardSet {
    let takers = held.highest_of_each_rank();
    let others = (held | loose & held.whole_ranks()) - takers;
    let taken = others & rules.number_cards() | others.highest_of_each_rank();
    taken | takers & taken.whole_ranks()
}
