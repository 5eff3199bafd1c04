//! What the expert plays for: the chance of winning the game if it knows the scores, and otherwise the round's lead.

use super::chances::{ChanceTable, Outlook};
use super::features::{Encoder, Features, between_deals};
use super::margins;
use super::network::{Network, estimate};
use super::odds::Odds;
use crate::round::{Position, Scores, View};
use crate::rules::{MAX_PLAYERS, Seat, Side};

/// A point of lead counts as this much chance, so that it still plays well in a game that is all but decided.
const CHANCE_A_POINT: f32 = 0.001;

/// What a side can expect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospect {
    /// Its final lead in this round, over the best other side.
    pub lead: f32,
    /// Its chance of winning the game, or 0 if the scores are not known.
    pub chance: f32,
}

impl Prospect {
    /// More is better.
    pub fn utility(self) -> f32 {
        self.chance + CHANCE_A_POINT * self.lead
    }

    /// Itself and `factor` times another.
    pub fn plus(self, factor: f32, other: Prospect) -> Prospect {
        Prospect { lead: self.lead + factor * other.lead, chance: self.chance + factor * other.chance }
    }

    /// The prospect that is a `share` of the way to another.
    pub fn toward(self, other: Prospect, share: f32) -> Prospect {
        self.plus(share, other.plus(-1.0, self))
    }
}

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub seat: Seat,
    pub scores: Option<&'a [u32]>,
}

impl Evaluator<'_> {
    pub fn of_finished(&self, position: &Position) -> Prospect {
        let side = position.rules.side_of(self.seat);
        let chance = |scores| {
            let end = position.round_end(scores);
            end.winner.map_or_else(
                || going_on(&position.view(self.seat), &end.scores, 0.0),
                |winner| f32::from(winner == side),
            )
        };
        Prospect { lead: position.lead(side) as f32, chance: self.scores.map_or(0.0, chance) }
    }

    /// By the network, just after a new deal, whose cards it does not look at.
    pub fn of_new_deal(&self, position: &Position, odds: &Odds, rivals_are_greedy: bool) -> Prospect {
        let view = between_deals(position, self.seat);
        let outlook = if rivals_are_greedy {
            own_outlook(&view, &Encoder::new(&view, odds, true).waiting())
        } else {
            shared_outlook(Network::trained(&view), position, odds)
        };
        self.of_outlook(&view, &outlook)
    }

    /// By the network, from this seat's features alone.
    pub fn of_features(&self, view: &View, features: &Features) -> Prospect {
        self.of_outlook(view, &own_outlook(view, features))
    }

    fn of_outlook(&self, view: &View, outlook: &Outlook) -> Prospect {
        let (table, side) = (ChanceTable::trained(view), view.rules.side_of(self.seat));
        let chance = self.scores.map_or(0.0, |scores| table.chance(&table.during(view, scores, outlook), side));
        Prospect { lead: expected_lead(view, outlook, side), chance }
    }
}

/// The chance for the view's side if its round leaves `scores` and no winner, but with a lead that is better `by` so
/// many points.
pub fn going_on(view: &View, scores: &Scores, by: f32) -> f32 {
    let (table, side) = (ChanceTable::trained(view), view.rules.side_of(view.seat));
    let shift = |each: Side| view.rules.point_sign() as f32 * by * if each == side { 0.5 } else { -0.5 };
    let mut shifted = [0.0; MAX_PLAYERS];
    Side::all(scores.len() as u8).for_each(|each| shifted[each] = scores[each.index()] as f32 + shift(each));
    table.chance(&table.after(view, &shifted), side)
}

/// The mean of every seat's estimate, just after a new deal. Their errors partly cancel.
pub fn shared_outlook(network: &Network, position: &Position, odds: &Odds) -> Outlook {
    let (players, sides) = (f32::from(position.players), f32::from(position.sides()));
    let mut outlook = Outlook { margins: [0.0; MAX_PLAYERS], variance: 0.0 };
    for seat in Seat::all(position.players) {
        let own = estimate(network, &Encoder::new(&between_deals(position, seat), odds, false).waiting());
        outlook.margins[position.rules.side_of(seat)] += own.margin * sides / players;
        outlook.variance += own.variance / players;
    }
    let excess = outlook.margins.iter().sum::<f32>() / sides;
    Side::all(position.sides()).for_each(|side| outlook.margins[side] -= excess);
    outlook
}

/// One seat's estimate. What it expects to gain, the other sides are taken to lose in equal shares.
fn own_outlook(view: &View, features: &Features) -> Outlook {
    let (own, side) = (estimate(Network::trained(view), features), view.rules.side_of(view.seat));
    let (sides, banked) = (view.rules.sides(view.players), |side| margins::total(&margins::banked(view, side)));
    let mut margins = [0.0; MAX_PLAYERS];
    Side::all(sides)
        .for_each(|other| margins[other] = banked(other) - (own.margin - banked(side)) / f32::from(sides - 1));
    margins[side] = own.margin;
    Outlook { margins, variance: own.variance }
}

/// With several other sides, the best of them is expected to do better than any one is: a soft maximum, which is the
/// softer, the more is open.
fn expected_lead(view: &View, outlook: &Outlook, side: Side) -> f32 {
    let sides = view.rules.sides(view.players);
    let points =
        |side| view.rules.point_sign() as f32 * outlook.margins[side] * f32::from(sides - 1) / f32::from(sides);
    let others = Side::all(sides).filter(|&other| other != side).map(points);
    let best = others.clone().fold(f32::MIN, f32::max);
    if sides == 2 {
        return points(side) - best;
    }
    let softness = (0.9 * outlook.variance / f32::from(sides)).sqrt().max(0.01);
    points(side) - best - softness * libm::logf(others.map(|other| libm::expf((other - best) / softness)).sum())
}
