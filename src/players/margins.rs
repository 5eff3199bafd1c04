//! A side's *margin*: its points less the mean of the other sides'. It is kept apart for each thing that scores, so
//! that one network serves whatever the prizes are.

use super::grid::lanes;
use crate::cards::CardSet;
use crate::round::{Position, Score, View};
use crate::rules::{HouseRule, MAX_PLAYERS, Pot, Rules, Seat, Side};

pub const PARTS: usize = 8;
pub const CARDS: usize = 0;
pub const SPADES: usize = 1;
pub const SWEEPS: usize = 6;
/// The parts that are won a point at a time: each spade under `spade`, the aces and the sweeps.
const PIECEMEAL: [bool; PARTS] = [false, false, true, false, false, true, true, false];
/// Sweeps have no limit. This stands for the most that a margin is expected to change by them.
const OPEN_SWEEPS: f32 = 6.0;

/// Points for each part.
pub type Parts = [f32; PARTS];

#[inline(always)]
pub fn parts(score: Score, rules: Rules) -> Parts {
    let Score { cards, spades, big_casino, little_casino, aces, sweeps, last_capture } = score;
    let (most_spades, each_spade) = if rules.has(HouseRule::Spade) { (0, spades) } else { (spades, 0) };
    let points = [cards, most_spades, each_spade, big_casino, little_casino, aces, sweeps, last_capture];
    lanes(|part| points[part] as i32 as f32)
}

#[inline(always)]
pub fn total(parts: &Parts) -> f32 {
    let [a, b, c, d, e, f, g, h] = *parts;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// How much a seat's points count in the margin of `side`.
#[inline(always)]
fn weight(of: Side, side: Side, sides: u8) -> f32 {
    if of == side { 1.0 } else { -1.0 / f32::from(sides - 1) }
}

/// The margin of `side` in the points that are already safe in the piles.
#[inline(always)]
pub fn banked(view: &View, side: Side) -> Parts {
    let (rules, mut margin) = (view.rules, [0.0; PARTS]);
    for seat in Seat::all(view.players) {
        let points =
            parts(Score { sweeps: view.sweeps[seat].into(), ..Score::of_cards(view.piles[seat], rules) }, rules);
        let weight = weight(rules.side_of(seat), side, rules.sides(view.players));
        margin = lanes(|part| margin[part] + weight * points[part]);
    }
    margin
}

/// The points that are still to be won.
#[inline(always)]
pub fn open(view: &View) -> Parts {
    let mut open = at_stake(CardSet::ALL - view.piles.into_iter().collect(), view.pot, view.rules);
    open[SWEEPS] = if view.rules.is_sweep(CardSet::EMPTY, view.stock_size.into()) { OPEN_SWEEPS } else { 0.0 };
    open
}

/// The points of those cards, and the prizes.
#[inline(always)]
pub fn at_stake(cards: CardSet, pot: Pot, rules: Rules) -> Parts {
    let (own, prizes) = (Score::of_cards(cards, rules), rules.prizes(pot));
    let (spades, last_capture) = (own.spades + prizes.spades, prizes.last_capture);
    parts(Score { cards: prizes.cards, spades, last_capture, ..own }, rules)
}

/// The variance of a margin, sweeps aside, if each part went its own way. `shares` are the expected shares of what is
/// `open`, from -1 to 1.
#[inline(always)]
pub fn variance(open: &Parts, shares: &Parts) -> f32 {
    total(&lanes(|part| {
        let stake = if PIECEMEAL[part] { open[part] } else { open[part] * open[part] };
        if part == SWEEPS { 0.0 } else { stake * (1.0 - shares[part] * shares[part]) }
    }))
}

/// Each side's margin in a finished round.
pub fn of_finished(position: &Position) -> [Parts; MAX_PLAYERS] {
    let mut margins = [[0.0; PARTS]; MAX_PLAYERS];
    for (of, score) in Side::all(position.sides()).zip(position.scores()) {
        let points = parts(score, position.rules);
        for side in Side::all(position.sides()) {
            let weight = weight(of, side, position.sides());
            margins[side] = lanes(|part| margins[side][part] + weight * points[part]);
        }
    }
    margins
}
