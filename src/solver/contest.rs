//! The race for points, which differs between two sides and more.

use super::key::Hasher;
use super::round::{Node, Ply, Round};
use crate::cards::CardSet;
use crate::round::{Position, Score};
use crate::rules::{HouseRule, Rules};

/// Four amounts that a team always wants more of: points, cards, spades, and having captured last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Standing(pub [i8; 4]);

impl Standing {
    #[inline(always)]
    pub fn of_cards(cards: CardSet, rules: Rules) -> Standing {
        let amounts = [Score::of_cards(cards, rules).total(), cards.len(), (cards & CardSet::SPADES).len(), 0];
        Standing(amounts.map(|amount| amount as i8))
    }

    #[inline(always)]
    fn zip(self, other: Standing, combine: impl Fn(i8, i8) -> i8) -> Standing {
        let (a, b) = (self.0, other.0);
        Standing([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }

    #[inline(always)]
    pub fn minus(self, other: Standing) -> Standing {
        self.zip(other, i8::saturating_sub)
    }

    #[inline(always)]
    pub fn min(self, other: Standing) -> Standing {
        self.zip(other, Ord::min)
    }

    #[inline(always)]
    pub fn is_at_least(self, other: Standing) -> bool {
        self.min(other) == other
    }
}

/// That `team` can force a final lead, and would still if it stood worse by the amounts to spare.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub team: u8,
    /// The lead, then the cards, spades and last capture to spare.
    pub amounts: Standing,
}

impl Proof {
    /// More to spare than any standing can differ by: the proof does not rely on that amount.
    pub const ANY: i8 = i8::MAX;

    #[inline(always)]
    pub fn lead(self) -> i8 {
        self.amounts.0[0]
    }

    /// The proof, as it holds before a capture, which makes it no matter who captured last until then.
    #[inline(always)]
    pub fn before_capture(mut self) -> Proof {
        self.amounts.0[3] = Proof::ANY;
        self
    }
}

/// The lead that each team must reach. Exactly one of them can.
#[derive(Clone, Copy)]
pub struct Goals([i8; 2]);

impl Goals {
    #[inline(always)]
    pub fn new(team: usize, lead: i32) -> Goals {
        let (own, other) = (lead as i8, 1 - lead as i8);
        Goals(if team == 0 { [own, other] } else { [other, own] })
    }

    #[inline(always)]
    pub fn proof(self, team: usize, amounts: Standing) -> Option<Proof> {
        (amounts.0[0] >= self.0[team % 2]).then_some(Proof { team: team as u8, amounts })
    }

    /// The proof of whichever team's `amounts` reach its goal.
    #[inline(always)]
    pub fn met_by(self, amounts: [Standing; 2]) -> Option<Proof> {
        self.proof(0, amounts[0]).or(self.proof(1, amounts[1]))
    }
}

/// The captures so far, and what they guarantee.
pub trait Contest: Copy + Send + Sync {
    /// Whether the mover is never worse off for capturing a richer card, or all the cards at the end.
    const RICHER_IS_BETTER: bool;

    fn new(position: &Position, round: &Round) -> Self;

    fn capture(&mut self, ply: &Ply, cards: CardSet, is_sweep: bool, rules: Rules);

    /// Gives `cards` to the side that captures on the last play, or else to the one that captured last, if any did.
    fn finish(&mut self, capturer: Option<&Ply>, cards: CardSet, rules: Rules);

    /// The amounts of a [`Proof`] for `team`, once the round is finished.
    fn result(&self, team: usize, round: &Round, rules: Rules) -> Standing;

    /// For each team, the amounts of a [`Proof`] that needs no search.
    fn floors<const N: usize>(node: &Node<Self, N>, round: &Round) -> [Standing; 2];

    /// The part of the captures so far that the table of transpositions compares by "at least as good".
    fn standing(&self, team: usize) -> Standing;

    /// Adds to a key whatever matters and is not in the standing.
    fn hash(&self, open: CardSet, hasher: &mut Hasher);

    /// Whether the point for most spades may still go either way.
    fn is_spade_race_open(&self, open: CardSet) -> bool;
}

/// The most sweeps that `side` can still make.
#[inline(always)]
pub fn sweeps_open<C: Contest, const N: usize>(node: &Node<C, N>, side: usize, round: &Round) -> i8 {
    if node.rules(round).has(HouseRule::Sweeps) {
        node.ply(round).plays[side].min(node.open.len() as u8 / 2) as i8
    } else {
        0
    }
}

/// `array::map` is not reliably inlined, and what is not inlined is compiled without POPCNT.
#[inline(always)]
pub fn for_teams<T>(of_team: impl Fn(usize) -> T) -> [T; 2] {
    [of_team(0), of_team(1)]
}
