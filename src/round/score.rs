//! A round's points.

use arrayvec::ArrayVec;

use super::Setup;
use crate::cards::{Card, CardSet};
use crate::rules::{MAX_PLAYERS, Prizes, Rules, Seat, Setting, Side, has_majority};

/// One side's points in a round, by what they are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub cards: u32,
    pub spades: u32,
    pub big_casino: u32,
    pub little_casino: u32,
    pub aces: u32,
    pub sweeps: u32,
    pub last_capture: u32,
}

impl Score {
    /// The points that `cards` score by themselves, whatever the other sides hold.
    #[inline(always)]
    pub fn of_cards(cards: CardSet, rules: Rules) -> Score {
        let points = |card, setting| u32::from(cards.contains(card)) * u32::from(rules.get(setting));
        Score {
            spades: rules.spade_points(cards),
            big_casino: points(Card::BIG_CASINO, Setting::BigCasino),
            little_casino: points(Card::LITTLE_CASINO, Setting::LittleCasino),
            aces: (cards & CardSet::ACES).len(),
            ..Score::default()
        }
    }

    #[inline(always)]
    pub const fn total(self) -> u32 {
        self.cards + self.spades + self.big_casino + self.little_casino + self.aces + self.sweeps + self.last_capture
    }
}

/// How much better `side` stands than the best other side, given each side's `points`.
#[inline(always)]
pub fn lead(points: &[u32], side: Side, rules: Rules) -> i32 {
    let worth = |side: Side| rules.point_sign() * points[side.index()] as i32;
    worth(side) - Side::all(points.len() as u8).filter(|&other| other != side).map(worth).max().unwrap_or(0)
}

/// The score of each of the first `sides`, given their piles, their sweeps and which of them captured `last`.
#[inline]
pub fn score_sides(
    piles: &[CardSet; MAX_PLAYERS],
    sweeps: &[u32; MAX_PLAYERS],
    last: Option<Side>,
    sides: u8,
    prizes: Prizes,
    rules: Rules,
) -> ArrayVec<Score, MAX_PLAYERS> {
    let fewest_sweeps = Side::all(sides).map(|side| sweeps[side]).min().unwrap_or(0);
    let (cards, spades) = (side_with_most(piles, CardSet::ALL), side_with_most(piles, CardSet::SPADES));
    let score = |side: Side| {
        let own = Score::of_cards(piles[side], rules);
        let prize = |winner: Option<Side>, points: u32| if winner == Some(side) { points } else { 0 };
        Score {
            cards: prize(cards, prizes.cards),
            spades: own.spades + prize(spades, prizes.spades),
            sweeps: rules.sweep_points(sweeps[side], fewest_sweeps),
            last_capture: prize(last, prizes.last_capture),
            ..own
        }
    };
    Side::all(sides).map(score).collect()
}

impl Setup {
    /// Each side's captured cards and sweeps. They are blank past the last side.
    pub fn side_piles(&self) -> ([CardSet; MAX_PLAYERS], [u32; MAX_PLAYERS]) {
        let (mut piles, mut sweeps) = ([CardSet::EMPTY; MAX_PLAYERS], [0; MAX_PLAYERS]);
        for seat in Seat::all(self.players) {
            piles[self.rules.side_of(seat)] |= self.piles[seat];
            sweeps[self.rules.side_of(seat)] += u32::from(self.sweeps[seat]);
        }
        (piles, sweeps)
    }

    /// Each side's score, as the piles stand.
    pub fn scores(&self) -> ArrayVec<Score, MAX_PLAYERS> {
        let ((piles, sweeps), last) = (self.side_piles(), self.last.map(|seat| self.rules.side_of(seat)));
        score_sides(&piles, &sweeps, last, self.sides(), self.prizes(), self.rules)
    }

    /// Each side's total, as the piles stand.
    pub fn points(&self) -> ArrayVec<u32, MAX_PLAYERS> {
        self.scores().into_iter().map(Score::total).collect()
    }

    /// How much better `side` stands than the best other side, as the piles stand.
    pub fn lead(&self, side: Side) -> i32 {
        lead(&self.points(), side, self.rules)
    }
}

/// The side whose pile has most cards of that kind, if one has.
#[inline]
pub(super) fn side_with_most(piles: &[CardSet; MAX_PLAYERS], kind: CardSet) -> Option<Side> {
    let (counts, sides) = (piles.map(|pile| (pile & kind).len() as i32), Side::all(MAX_PLAYERS as u8));
    sides.clone().find(|&side| sides.clone().all(|other| other == side || has_majority(counts[side], counts[other])))
}
