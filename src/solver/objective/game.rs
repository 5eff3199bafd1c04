//! First the game's outcome and then the lead, as one value in which the outcome counts for more than any lead.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::contract::Objective;
use super::lanes::Lanes;
use super::two_sided::TwoSided;
use crate::cards::{Card, CardSet};
use crate::round::{Position, Score, lead, score_sides, winner_after};
use crate::rules::{HouseRule, MAX_PLAYERS, Setting, Side};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::material::Material;
use crate::solver::plans::Prospects;
use crate::solver::proof::{Margins, Packed};

/// What winning the game adds to a value. It is over twice the widest lead, pots included.
pub const WIN: i32 = 8192;

/// Whether a round could end the game, from this position on.
pub fn may_end_game(position: &Position, scores: &[u32]) -> bool {
    let (rules, prizes, (piles, sweeps)) = (position.rules, position.prizes(), position.side_piles());
    let open = position.unplayed() | position.table.cards();
    let more_sweeps = if rules.is_sweep(CardSet::EMPTY, 1) { position.plays_left().div_ceil(2) } else { 0 };
    let at_stake = prizes.cards + prizes.spades + prizes.last_capture + more_sweeps as u32;
    let most = |side: Side| Score::of_cards(piles[side] | open, rules).total() + sweeps[side] + at_stake;
    Side::all(position.sides()).any(|side| scores[side.index()] + most(side) >= rules.get(Setting::Target).into())
}

/// A value, and the margins for the majorities and the last capture. The lanes for points are not used.
#[derive(Clone, Copy)]
pub struct GameMargins {
    value: i16,
    lanes: Lanes,
}

impl Margins for GameMargins {
    const MAX: Self = GameMargins { value: i16::MAX, lanes: Lanes::MAX };
    const WORDS: usize = Lanes::WORDS;

    #[inline(always)]
    fn value(self) -> i16 {
        self.value
    }

    #[inline(always)]
    fn hold(self) -> bool {
        self.lanes.hold()
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        GameMargins { value: self.value.min(other.value), lanes: self.lanes.min(other.lanes) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        GameMargins { value: self.value - other.value, lanes: self.lanes.minus(other.lanes) }
    }

    #[inline(always)]
    fn is_at_least(self, other: Self) -> bool {
        self.value >= other.value && self.lanes.with_points(0).is_at_least(other.lanes.with_points(0))
    }

    #[inline(always)]
    fn before_capture(self) -> Self {
        GameMargins { lanes: self.lanes.before_capture(), ..self }
    }

    #[inline(always)]
    fn with_spades(self, then: u32, now: u32) -> Self {
        GameMargins { lanes: self.lanes.with_spades(then, now), ..self }
    }

    #[inline(always)]
    fn pack(self) -> Packed {
        self.lanes.with_points(self.value as u16).pack()
    }

    #[inline(always)]
    fn unpack(words: Packed) -> Self {
        GameMargins { value: words[0] as i16, lanes: Lanes::unpack(words) }
    }
}

/// The outcome depends on each side's own points, so those are in the key. Between two sides, cards and spades
/// still have margins. Without scores the outcome is always 0, so it also serves where a lead is too wide for a byte.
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
        outcome * WIN + Game::lead(&round, context)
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
        outcome * WIN + Game::lead(&luck(own, is_lucky), context)
    }

    /// The margins for `team`, if it reaches `goal` where team 0 has `value`. Only two sides have `lanes`.
    #[inline(always)]
    fn margins(
        value: i32,
        team: usize,
        goal: i16,
        lanes: impl Fn() -> Option<Lanes>,
        sides: u8,
    ) -> Option<GameMargins> {
        let value = if team == 0 { value } else { -value } as i16;
        if value < goal {
            return None;
        }
        Some(GameMargins { value, lanes: if sides == 2 { lanes()? } else { Lanes::MAX } })
    }
}

impl Objective for Game {
    type Margins = GameMargins;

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
    fn last(&self, _: &Context) -> Option<Side> {
        self.last
    }

    fn result(&self, team: usize, goal: i16, context: &Context) -> Option<GameMargins> {
        Game::margins(self.value(context), team, goal, || self.ahead.result(team, i16::MIN, context), context.sides)
    }

    fn bound(&self, team: usize, prospects: &Prospects, goal: i16, context: &Context) -> Option<GameMargins> {
        let value = if context.sides == 2 {
            let (own, taker) = (Side::new(team as u8), TwoSided::<false>::benefactor(team ^ 1, context));
            let mut worst = self.if_taken(|side| side == taker, prospects.open - prospects.guaranteed, prospects);
            worst.piles[own] |= prospects.guaranteed;
            worst.last = Some(if prospects.captures_last { own } else { taker });
            worst.value(context)
        } else {
            self.paranoid_bound(team, prospects, context)
        };
        Game::margins(value, team, goal, || self.ahead.bound(team, prospects, i16::MIN, context), context.sides)
    }

    #[inline(always)]
    fn standing(&self, team: usize, dead: CardSet, context: &Context) -> GameMargins {
        let lanes = if context.sides == 2 { self.ahead.standing(team, dead, context) } else { Lanes::default() };
        GameMargins { value: 0, lanes }
    }

    #[inline(always)]
    fn hash(&self, hasher: &mut Hasher, dead: CardSet, context: &Context) {
        let (rules, counted_out) =
            (Self::rules(context), CardSet::ACES.with(Card::BIG_CASINO).with(Card::LITTLE_CASINO));
        let in_key = |cards: CardSet| {
            let material = Material::of(cards, rules);
            if context.sides == 2 { material.points as u64 } else { material.id() }
        };
        hasher.add(in_key(dead) << 2 | u64::from(context.side.get()));
        for side in Side::all(context.sides) {
            let (pile, is_last) = (self.piles[side], context.sides > 2 && self.last == Some(side));
            hasher.add(in_key(pile) << 9 | u64::from(self.sweeps[side]) << 1 | u64::from(is_last));
            if context.rules.has(HouseRule::CountOut) {
                hasher.add((pile & counted_out).0);
            }
        }
    }

    #[inline(always)]
    fn open_majorities(&self, context: &Context) -> [bool; 2] {
        if context.sides == 2 { self.ahead.open_majorities(context) } else { [true; 2] }
    }
}
