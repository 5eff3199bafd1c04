//! What a finished round does to its game.

use arrayvec::ArrayVec;

use super::score::side_with_most;
use super::{Position, Score, View, lead};
use crate::cards::{Card, CardSet, Rank};
use crate::rules::{HouseRule, MAX_PLAYERS, Pot, Rules, Setting, Side};

/// Each side's points in a game.
pub type Scores = ArrayVec<u32, MAX_PLAYERS>;

/// The aces in the order in which they are counted out: spades, clubs, hearts, diamonds.
const ACE_SUITS: [u8; 4] = [3, 0, 2, 1];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundEnd {
    pub scores: Scores,
    pub winner: Option<Side>,
    /// The next round's pot.
    pub pot: Pot,
}

/// The side that has won a game that stands at `scores`, if one has.
#[inline]
pub fn winner(scores: &[u32], rules: Rules) -> Option<Side> {
    let is_reached = scores.iter().any(|&score| score >= rules.get(Setting::Target).into());
    Side::all(scores.len() as u8).find(|&side| is_reached && lead(scores, side, rules) > 0)
}

/// The side that wins the game with a round, given the scores `before` it, and each side's score and pile in it. Of
/// the piles, only the aces matter, and only under `count-out`.
pub fn winner_after(before: &[u32], round: &[Score], piles: &[CardSet], rules: Rules) -> Option<Side> {
    let mut scores: Scores = before.iter().copied().collect();
    if !rules.has(HouseRule::CountOut) {
        scores.iter_mut().zip(round).for_each(|(score, round)| *score += round.total());
        return winner(&scores, rules);
    }
    let steps = |(score, pile): (&Score, &CardSet)| {
        let [a, b, c, d] = ACE_SUITS.map(|suit| u32::from(pile.contains(Card::new(Rank::ACE, suit))));
        [score.cards, score.spades, score.big_casino, score.little_casino, a, b, c, d, score.sweeps, score.last_capture]
    };
    let steps: ArrayVec<_, MAX_PLAYERS> = round.iter().zip(piles).map(steps).collect();
    (0..steps[0].len()).find_map(|step| {
        scores.iter_mut().zip(&steps).for_each(|(score, steps)| *score += steps[step]);
        winner(&scores, rules)
    })
}

/// Takes the sweeps out of a round that is dealt at `scores`, if `sweeps-until` says so.
fn end_sweeps(rules: &mut Rules, sweeps: &mut [u8; MAX_PLAYERS], scores: &[u32]) {
    *rules = rules.of_round(scores);
    if !rules.has(HouseRule::Sweeps) {
        sweeps.fill(0);
    }
}

impl View {
    /// As [`Position::at_scores`].
    pub fn at_scores(mut self, scores: &[u32]) -> View {
        end_sweeps(&mut self.rules, &mut self.sweeps, scores);
        self
    }
}

impl Position {
    /// The position as it is in a game that stood at `scores` before the round.
    pub fn at_scores(mut self, scores: &[u32]) -> Position {
        end_sweeps(&mut self.0.rules, &mut self.0.sweeps, scores);
        self
    }

    /// How the game stands if the round ends as the piles are. `before` has each side's points before the round.
    pub fn round_end(&self, before: &[u32]) -> RoundEnd {
        let (round, (piles, _), prizes) = (self.scores(), self.side_piles(), self.prizes());
        let carried = |kind, prize: u32| {
            let is_carried = self.rules.has(HouseRule::CarryTies) && side_with_most(&piles, kind).is_none();
            if is_carried { prize as u16 } else { 0 }
        };
        RoundEnd {
            scores: before.iter().zip(&round).map(|(before, score)| before + score.total()).collect(),
            winner: winner_after(before, &round, &piles, self.rules),
            pot: Pot { cards: carried(CardSet::ALL, prizes.cards), spades: carried(CardSet::SPADES, prizes.spades) },
        }
    }
}
