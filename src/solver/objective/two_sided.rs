//! The lead between two sides. Only the differences between them count, and more of anything is never worse.

use std::hint::select_unpredictable;

use super::contract::Objective;
use super::lanes::Lanes;
use crate::cards::CardSet;
use crate::round::Position;
use crate::rules::{Pot, Prizes, Rules, Side, has_majority};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::material::Material;
use crate::solver::plans::Prospects;
use crate::solver::proof::Margins;

/// Whether all the points of the round fit in a byte, as those of [`Lanes`] must.
pub fn fits_lanes(position: &Position, context: &Context) -> bool {
    let Prizes { cards, spades, last_capture } = context.prizes;
    let to_come = context.plies[position.plays_left()].sweep_chances.into_iter().max().unwrap_or(0);
    let sweeps = position.side_piles().1.iter().sum::<u32>() + u32::from(to_come);
    context.in_play.points + ((cards + spades + last_capture + sweeps) as i32) < Lanes::FREE
}

/// Side 0 is team 0. A capture counts for the side that makes it, and under `misere` for the other.
#[derive(Clone, Copy)]
pub struct TwoSided<const IS_STANDARD: bool> {
    /// The cards that count for each team.
    gains: [CardSet; 2],
    /// Team 0's lead in sweeps.
    sweeps: i8,
    /// 1 if the last capture counts for team 0, -1 if for team 1, and 0 if nobody has captured.
    last: i8,
}

#[inline(always)]
fn sign(team: usize) -> i8 {
    1 - 2 * team as i8
}

impl<const IS_STANDARD: bool> TwoSided<IS_STANDARD> {
    /// The side whose captures count for `team`.
    #[inline(always)]
    pub fn benefactor(team: usize, context: &Context) -> Side {
        Side::new(team as u8 ^ u8::from(Self::rules(context).point_sign() < 0))
    }

    /// How far `team` ends ahead if it gains only `more`, and the rest of `in_play` counts against it.
    #[inline(always)]
    fn ahead(&self, team: usize, more: CardSet, in_play: Material, context: &Context) -> Material {
        let gains = select_unpredictable(team == 0, self.gains[0], self.gains[1]);
        let Material { points, cards, spades } = Material::of(gains | more, Self::rules(context));
        let sweeps = if IS_STANDARD { 0 } else { sign(team) * self.sweeps };
        Material {
            points: 2 * points - in_play.points + i32::from(sweeps),
            cards: 2 * cards - in_play.cards,
            spades: 2 * spades - in_play.spades,
        }
    }

    /// The margins of a round that ends so: the lead, and what could go before a prize did.
    #[inline(always)]
    fn ending(ahead: Material, last: i8, goal: i16, context: &Context) -> Option<Lanes> {
        let prizes = if IS_STANDARD { Rules::STANDARD.prizes(Pot::EMPTY) } else { context.prizes };
        let won = |ahead: i32| i32::from(has_majority(ahead, 0)) - i32::from(has_majority(0, ahead));
        let points = ahead.points
            + prizes.cards as i32 * won(ahead.cards)
            + prizes.spades as i32 * won(ahead.spades)
            + prizes.last_capture as i32 * i32::from(last);
        if points < goal.into() {
            return None;
        }
        let spare = |ahead: i32, prize: u32| if ahead < 0 || prize == 0 { Lanes::FREE } else { (ahead - 1).max(0) };
        let (cards, spades) = (spare(ahead.cards, prizes.cards), spare(ahead.spades, prizes.spades));
        Some(Lanes::of_ending(Material { points, cards, spades }, last))
    }
}

impl<const IS_STANDARD: bool> Objective for TwoSided<IS_STANDARD> {
    type Margins = Lanes;
    const IS_STANDARD: bool = IS_STANDARD;

    fn new(position: &Position, context: &Context) -> Self {
        let ((piles, sweeps), sides) = (position.side_piles(), [0, 1].map(|team| Self::benefactor(team, context)));
        TwoSided {
            gains: sides.map(|side| piles[side]),
            // Cancelled sweeps change no difference.
            sweeps: sweeps[sides[0]] as i8 - sweeps[sides[1]] as i8,
            last: position.last.map_or(0, |seat| sign(usize::from(position.rules.side_of(seat) != sides[0]))),
        }
    }

    #[inline(always)]
    fn capture(&mut self, side: Side, cards: CardSet, is_sweep: bool, context: &Context) {
        let team = usize::from(side != Self::benefactor(0, context));
        let first = select_unpredictable(team == 0, cards, CardSet::EMPTY);
        self.gains = [self.gains[0] | first, self.gains[1] | (cards - first)];
        self.sweeps += sign(team) * i8::from(is_sweep);
        self.last = sign(team);
    }

    #[inline(always)]
    fn last(&self, context: &Context) -> Option<Side> {
        (self.last != 0).then_some(Self::benefactor(usize::from(self.last < 0), context))
    }

    #[inline(always)]
    fn result(&self, team: usize, goal: i16, context: &Context) -> Option<Lanes> {
        // If nobody has captured, the leftovers stay on the table.
        let taken = match self.last {
            0 => Material::of(self.gains[0] | self.gains[1], Self::rules(context)),
            _ => context.in_play,
        };
        Self::ending(self.ahead(team, CardSet::EMPTY, taken, context), sign(team) * self.last, goal, context)
    }

    #[inline(always)]
    fn bound(&self, team: usize, prospects: &Prospects, goal: i16, context: &Context) -> Option<Lanes> {
        let mut ahead = self.ahead(team, prospects.guaranteed, context.in_play, context);
        if !IS_STANDARD {
            ahead.points -= i32::from(prospects.sweeps(Self::benefactor(team ^ 1, context)));
        }
        Self::ending(ahead, if prospects.captures_last { 1 } else { -1 }, goal, context).map(Lanes::before_capture)
    }

    #[inline(always)]
    fn standing(&self, team: usize, dead: CardSet, context: &Context) -> Lanes {
        let with = self.ahead(team, dead, context.in_play, context);
        Lanes::new(with, self.ahead(team, CardSet::EMPTY, context.in_play, context), sign(team) * self.last)
    }

    #[inline(always)]
    fn hash(&self, _: &mut Hasher, _: CardSet, _: &Context) {}

    #[inline(always)]
    fn open_majorities(&self, context: &Context) -> [bool; 2] {
        let first = self.ahead(0, CardSet::EMPTY, context.in_play, context);
        let second = self.ahead(1, CardSet::EMPTY, context.in_play, context);
        [first.cards.max(second.cards) <= 0, first.spades.max(second.spades) <= 0]
    }
}
