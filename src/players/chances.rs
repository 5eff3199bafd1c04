//! The chance of winning the game, from the scores that the round is expected to leave.
//!
//! A side's final total is taken to vary about its expected one, by what is still open in this round and by the rounds
//! to come. How much those add, and what it is worth to deal next, is in a table that is fitted to games of self-play.
//! It measures points in rounds, so it serves any target and any prizes.

use std::sync::LazyLock;

use super::margins::{self, PARTS};
use super::network::NetworkKind;
use super::tuned;
use crate::cards::CardSet;
use crate::round::View;
use crate::rules::{MAX_PLAYERS, Pot, Rules, Seat, Setting, Side};

const PLAYS: f32 = 48.0;
/// The table has entries for the highest score being from one round past the target to three short of it.
const KNOTS: usize = 13;
const KNOTS_A_ROUND: f32 = 3.0;
/// With this factor, the logistic curve is close to the normal distribution.
const LOGISTIC: f32 = 1.7;

/// For each kind, a table for two, three and four sides.
pub type ChanceTables = [[ChanceTable; MAX_PLAYERS - 1]; NetworkKind::ALL.len()];

static TRAINED: LazyLock<ChanceTables> = LazyLock::new(|| {
    let mut tables: ChanceTables = Default::default();
    tuned::read(tuned::CHANCES, tables.as_flattened_mut().iter_mut().flat_map(ChanceTable::numbers));
    tables
});

#[derive(Clone, Copy)]
pub struct ChanceTable {
    /// The points for sweeps in a round that has them.
    pub sweeps: f32,
    /// The factor that corrects this round's estimated variance.
    this_round: f32,
    /// The variance that later rounds add: once this one is over, just before that, and at its start.
    later: [[f32; KNOTS]; 3],
    /// What the next round's dealer gains.
    dealer: [f32; KNOTS],
}

impl Default for ChanceTable {
    /// As if every round were alike, and the game ended just at the target.
    fn default() -> ChanceTable {
        let rounds = std::array::from_fn(|knot| (knot as f32 / KNOTS_A_ROUND - 1.0).max(0.0));
        let later = [rounds.map(|rounds| rounds.max(0.5) + 0.3), rounds.map(|rounds| rounds * 1.1), rounds];
        ChanceTable { sweeps: 0.0, this_round: 1.0, later, dealer: [0.0; KNOTS] }
    }
}

/// How the round is expected to end.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Each side's final margin, and the variance of one, sweeps aside.
    pub margins: [f32; MAX_PLAYERS],
    pub variance: f32,
}

/// How the game is expected to stand after this round, in the table's units.
#[derive(Clone, Copy)]
pub struct Standing {
    sides: u8,
    /// Each side's score, in standard deviations of a round's margin. More is better.
    scores: [f32; MAX_PLAYERS],
    /// This round's variance, as a share of a whole round's. It is `None` if the round is over.
    variance: Option<f32>,
    /// How many rounds' points the highest score is short of the target.
    rounds_short: f32,
    next_dealer: Side,
}

impl ChanceTable {
    pub fn trained(view: &View) -> &'static ChanceTable {
        &TRAINED[NetworkKind::of(view.rules, view.players) as usize][usize::from(view.rules.sides(view.players)) - 2]
    }

    /// Every number, in the order of the file. The first is `sweeps`.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.sweeps, &mut self.this_round]
            .into_iter()
            .chain(self.later.as_flattened_mut())
            .chain(&mut self.dealer)
    }

    /// The standing in the middle of a round that began at `scores`.
    pub fn during(&self, view: &View, scores: &[u32], outlook: &Outlook) -> Standing {
        let (rules, sides) = (view.rules, scores.len() as f32);
        let sweeps_left = self.sweeps_in(rules, view.stock_size) * view.plays_left() as f32 / PLAYS;
        let swept = |side| Seat::all(view.players).filter(move |&seat| rules.side_of(seat) == side);
        let swept =
            Side::all(scores.len() as u8).map(|side| swept(side).map(|seat| u32::from(view.sweeps[seat])).sum());
        let fewest = swept.clone().min().unwrap_or(0);
        let swept: u32 = swept.map(|sweeps| rules.sweep_points(sweeps, fewest)).sum();
        let mean =
            (margins::total(&margins::at_stake(CardSet::ALL, view.pot, rules)) + swept as f32 + sweeps_left) / sides;
        let expected = |side: usize| scores[side] as f32 + mean + outlook.margins[side] * (sides - 1.0) / sides;
        self.standing(view, expected, Some(outlook.variance + sweeps_left))
    }

    /// The standing if the view's round leaves those scores, and no winner.
    pub fn after(&self, view: &View, scores: &[f32]) -> Standing {
        self.standing(view, |side| scores[side], None)
    }

    fn standing(&self, view: &View, score: impl Fn(usize) -> f32, variance: Option<f32>) -> Standing {
        let (rules, sides) = (view.rules, view.rules.sides(view.players));
        let (prizes, sweeps) = (margins::at_stake(CardSet::ALL, Pot::EMPTY, rules), self.sweeps_in(rules, 1));
        let whole = margins::variance(&prizes, &[0.0; PARTS]) + sweeps;
        let (mut scores, mut highest) = ([0.0; MAX_PLAYERS], 0.0_f32);
        for side in Side::all(sides) {
            scores[side] = rules.point_sign() as f32 * score(side.index()) / whole.sqrt();
            highest = highest.max(score(side.index()));
        }
        let a_round = (margins::total(&prizes) + sweeps) / f32::from(sides);
        // Whoever is after this round's last player deals the next.
        let next_dealer =
            Seat::new(((usize::from(view.turn.get()) + view.plays_left()) % usize::from(view.players)) as u8);
        Standing {
            sides,
            scores,
            variance: variance.map(|variance| variance / whole),
            rounds_short: (f32::from(rules.get(Setting::Target)) - highest) / a_round,
            next_dealer: rules.side_of(next_dealer),
        }
    }

    fn sweeps_in(&self, rules: Rules, stock_size: u8) -> f32 {
        if rules.is_sweep(CardSet::EMPTY, stock_size.into()) { self.sweeps } else { 0.0 }
    }

    /// The chance that `side` wins the game.
    pub fn chance(&self, standing: &Standing, side: Side) -> f32 {
        let place = ((standing.rounds_short + 1.0) * KNOTS_A_ROUND).max(0.0);
        let (knot, beyond) = ((place as usize).min(KNOTS - 2), (place - (KNOTS - 1) as f32).max(0.0));
        let read = |row: &[f32; KNOTS]| row[knot] + (place - beyond - knot as f32) * (row[knot + 1] - row[knot]);
        let [over, late, early] = self.later.each_ref().map(read);
        let variance =
            standing.variance.map_or(over, |open| self.this_round * open + late + open.min(1.0) * (early - late));
        // Past the table's end, the variance grows with the rounds to come.
        let rounds = (KNOTS - 1) as f32 - KNOTS_A_ROUND;
        let variance = variance.max(1e-3) + over * beyond / rounds;
        let score =
            |side: Side| standing.scores[side] + if side == standing.next_dealer { read(&self.dealer) } else { 0.0 };
        let odds = |other: Side| libm::expf(LOGISTIC * (score(other) - score(side)) / variance.sqrt());
        1.0 / (1.0 + Side::all(standing.sides).filter(|&other| other != side).map(odds).sum::<f32>())
    }
}
