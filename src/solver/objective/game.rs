//! First the game's outcome and then the lead, as one value in which the outcome counts for more than any lead.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::contract::{Objective, Prospects, Worth};
use super::two_sided::{Differences, TwoSided};
use crate::cards::{Card, CardSet};
use crate::round::{Position, Score, lead, score_sides, winner_after};
use crate::rules::{HouseRule, MAX_PLAYERS, Setting, Side};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::proof::Margins;

/// The outcome depends on each side's own points, so those are in the key. Between two sides, the races for cards and
/// spades still have margins.
#[derive(Clone, Copy)]
pub struct Game {
    piles: [CardSet; MAX_PLAYERS],
    sweeps: [u8; MAX_PLAYERS],
    last: Option<Side>,
    /// It is used only between two sides.
    ahead: TwoSided<false>,
}

type Round = ArrayVec<Score, MAX_PLAYERS>;

impl Game {
    /// What winning the game adds to a value. It is over twice the widest lead, pots included.
    pub const WIN: i32 = 8192;

    /// Whether a round could end the game, from this position on.
    pub fn may_end(position: &Position, scores: &[u32]) -> bool {
        let (rules, prizes, (piles, sweeps)) = (position.rules, position.prizes(), position.side_piles());
        let open = position.unplayed() | position.table.cards();
        let more_sweeps = if rules.is_sweep(CardSet::EMPTY, 1) { position.plays_left().div_ceil(2) } else { 0 };
        let at_stake = prizes.cards + prizes.spades + prizes.last_capture + more_sweeps as u32;
        let most = |side: Side| Score::of_cards(piles[side] | open, rules).total() + sweeps[side] + at_stake;
        Side::all(position.sides()).any(|side| scores[side.index()] + most(side) >= rules.get(Setting::Target).into())
    }

    fn scores(&self, context: &Context) -> Round {
        let sweeps = self.sweeps.map(u32::from);
        score_sides(&self.piles, &sweeps, self.last, context.sides, context.prizes, context.rules)
    }

    /// The end of the round if each of the `takers` got `cards` and every sweep that it could. Nobody captures last.
    fn if_taken(mut self, takers: impl Fn(Side) -> bool, cards: CardSet, prospects: &Prospects) -> Game {
        for side in Side::all(MAX_PLAYERS as u8).filter(|&side| takers(side)) {
            self.piles[side] |= cards;
            self.sweeps[side] += prospects.sweeps(side);
        }
        Game { last: None, ..self }
    }

    fn winner(round: &[Score], piles: &[CardSet; MAX_PLAYERS], context: &Context) -> Option<Side> {
        winner_after(&context.scores?[..round.len()], round, piles, context.rules)
    }

    /// Team 0's value, if the round ends as the piles are.
    fn value(&self, context: &Context) -> i32 {
        let round = self.scores(context);
        let outcome =
            Game::winner(&round, &self.piles, context).map_or(0, |side| if side == context.side { 1 } else { -1 });
        outcome * Game::WIN + Game::lead(&round, context)
    }

    fn lead(round: &[Score], context: &Context) -> i32 {
        let points: ArrayVec<u32, MAX_PLAYERS> = round.iter().map(|score| score.total()).collect();
        lead(&points, context.side, context.rules)
    }

    /// A bound on team 0's value among three or four sides, from the least and the most that each side can score: the
    /// lower for team 0, and the upper for team 1.
    fn paranoid_bound(&self, team: usize, prospects: &Prospects, context: &Context) -> i32 {
        let (own, sides, rules) = (context.side, Side::all(context.sides), context.rules);
        let extreme = |side: Side, is_most: bool| {
            let end = self.if_taken(|taker| (taker == side) == is_most, prospects.open, prospects);
            Game { last: is_most.then_some(side), ..end }.scores(context)[side.index()]
        };
        let [least, most]: [Round; 2] =
            [false, true].map(|is_most| sides.clone().map(|side| extreme(side, is_most)).collect());
        let (worst, best) = if rules.point_sign() > 0 { (&least, &most) } else { (&most, &least) };
        let luck = |lucky: Side, is_lucky: bool| -> Round {
            sides.clone().map(|side| if (side == lucky) == is_lucky { best } else { worst }[side.index()]).collect()
        };
        // Counted out, a tie between two others can put off the end, so only reaching the target is sure to matter.
        let is_ordered = !rules.has(HouseRule::CountOut) || least == most;
        let wins = |side: Side, is_lucky: bool| match is_ordered {
            true => Game::winner(&luck(side, is_lucky), &self.piles, context) == Some(side),
            false => {
                let before = context.scores.unwrap_or_default()[side];
                is_lucky && before + most[side.index()].total() >= rules.get(Setting::Target).into()
            }
        };
        let is_lucky = team == 1;
        let loses = sides.clone().any(|side| side != own && wins(side, !is_lucky));
        let outcome = match (wins(own, is_lucky), loses) {
            (true, _) => 1,
            (false, loses) => -i32::from(loses),
        };
        outcome * Game::WIN + Game::lead(&luck(own, is_lucky), context)
    }

    /// The margins of `races` between two sides, with the value that is `value` for team 0.
    fn margins(value: i32, team: usize, races: Differences, context: &Context) -> Differences {
        let margins = if context.sides == 2 { races } else { Differences::MAX };
        Differences { points: if team == 0 { value } else { -value } as i16, ..margins }
    }
}

impl Objective for Game {
    type Margins = Differences;
    const IS_STANDARD: bool = false;

    fn new(position: &Position, context: &Context) -> Game {
        let ((piles, sweeps), last) = (position.side_piles(), position.last.map(|seat| position.rules.side_of(seat)));
        Game { piles, sweeps: from_fn(|side| sweeps[side] as u8), last, ahead: TwoSided::new(position, context) }
    }

    #[inline(always)]
    fn capture(&mut self, side: Side, cards: CardSet, is_sweep: bool, context: &Context) {
        self.piles[side] |= cards;
        self.sweeps[side] += u8::from(is_sweep);
        self.last = Some(side);
        if context.sides == 2 {
            self.ahead.capture(side, cards, is_sweep, context);
        }
    }

    #[inline(always)]
    fn last(&self) -> Option<Side> {
        self.last
    }

    fn result(&self, team: usize, context: &Context) -> Differences {
        Game::margins(self.value(context), team, self.ahead.result(team, context), context)
    }

    fn bound(&self, team: usize, prospects: &Prospects, context: &Context) -> Differences {
        if context.sides > 2 {
            return Game::margins(self.paranoid_bound(team, prospects, context), team, Differences::MAX, context);
        }
        let (own, taker) = (Side::new(team as u8), TwoSided::<false>::worst_taker(team, context));
        let mut worst = self.if_taken(|side| side == taker, prospects.open - prospects.guaranteed, prospects);
        worst.piles[own] |= prospects.guaranteed;
        worst.last = Some(if prospects.captures_last { own } else { taker });
        Game::margins(worst.value(context), team, self.ahead.bound(team, prospects, context), context)
    }

    #[inline(always)]
    fn standing(&self, team: usize, context: &Context) -> Differences {
        if context.sides == 2 {
            Differences { points: 0, ..self.ahead.standing(team, context) }
        } else {
            Differences::default()
        }
    }

    #[inline(always)]
    fn hash(&self, hasher: &mut Hasher, context: &Context) {
        let counted_out = CardSet::ACES.with(Card::BIG_CASINO).with(Card::LITTLE_CASINO);
        for side in Side::all(context.sides) {
            let (pile, Worth { points, cards, spades }) =
                (self.piles[side], Worth::of(self.piles[side], context.rules));
            let races = [cards as u8, spades as u8, u8::from(self.last == Some(side)), u8::from(side == context.side)];
            let races = if context.sides > 2 { u32::from_le_bytes(races) } else { 0 };
            hasher.add(u64::from(races) << 16 | u64::from(self.sweeps[side]) << 8 | points as u64);
            if context.rules.has(HouseRule::CountOut) {
                hasher.add((pile & counted_out).0);
            }
        }
    }
}
