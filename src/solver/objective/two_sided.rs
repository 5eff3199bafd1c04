//! The lead between two sides. Only the differences between them count, and more of anything is never worse.

use super::contract::{Objective, Prospects, Worth};
use crate::cards::CardSet;
use crate::round::Position;
use crate::rules::{Prizes, Side, has_majority};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::proof::{Margins, Packed};

/// How far one side is ahead of the other, or the margins by which it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Differences {
    pub points: i16,
    pub cards: i8,
    pub spades: i8,
    /// 1 if it captured last, -1 if the other did, and 0 if nobody has.
    pub last: i8,
}

impl Differences {
    #[inline(always)]
    fn add(&mut self, times: i8, worth: Worth) {
        self.points += i16::from(times) * i16::from(worth.points);
        self.cards += times * worth.cards;
        self.spades += times * worth.spades;
    }

    #[inline(always)]
    pub fn times(self, sign: i8) -> Differences {
        let Differences { points, cards, spades, last } = self;
        Differences { points: i16::from(sign) * points, cards: sign * cards, spades: sign * spades, last: sign * last }
    }

    /// The margins of a round that ends with these differences: the lead, and what could go before a prize did.
    #[inline(always)]
    pub fn margins(self, prizes: Prizes) -> Differences {
        let won = |ahead: i8| i16::from(has_majority(ahead.into(), 0)) - i16::from(has_majority(0, ahead.into()));
        let spare = |ahead: i8, prize: u32| if ahead < 0 || prize == 0 { i8::MAX } else { (ahead - 1).max(0) };
        Differences {
            points: self.points
                + prizes.cards as i16 * won(self.cards)
                + prizes.spades as i16 * won(self.spades)
                + prizes.last_capture as i16 * i16::from(self.last),
            cards: spare(self.cards, prizes.cards),
            spades: spare(self.spades, prizes.spades),
            last: 0,
        }
    }
}

impl Margins for Differences {
    const MAX: Differences = Differences { points: i16::MAX, cards: i8::MAX, spades: i8::MAX, last: i8::MAX };
    const WORDS: usize = 2;

    #[inline(always)]
    fn value(self) -> i16 {
        self.points
    }

    #[inline(always)]
    fn hold(self) -> bool {
        self.cards | self.spades | self.last >= 0
    }

    #[inline(always)]
    fn min(self, other: Differences) -> Differences {
        Differences {
            points: self.points.min(other.points),
            cards: self.cards.min(other.cards),
            spades: self.spades.min(other.spades),
            last: self.last.min(other.last),
        }
    }

    #[inline(always)]
    fn minus(self, other: Differences) -> Differences {
        Differences {
            points: self.points - other.points,
            cards: self.cards.saturating_sub(other.cards),
            spades: self.spades.saturating_sub(other.spades),
            last: self.last.saturating_sub(other.last),
        }
    }

    #[inline(always)]
    fn is_at_least(self, other: Differences) -> bool {
        self.min(other) == other
    }

    #[inline(always)]
    fn before_capture(self) -> Differences {
        Differences { last: i8::MAX, ..self }
    }

    #[inline(always)]
    fn pack(self) -> Packed {
        let [points, cards, spades] =
            [self.points as u16, u16::from(self.cards as u8), u16::from(self.spades as u8)].map(u64::from);
        // No standing is below -1, so any lower need comes to the same.
        [points | cards << 16 | spades << 24 | ((self.last.max(-1) + 1) as u64) << 32, 0, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn unpack([word, ..]: Packed) -> Differences {
        let last = (word >> 32 & 3) as i8 - 1;
        Differences { points: word as i16, cards: (word >> 16) as i8, spades: (word >> 24) as i8, last }
    }
}

/// How far side 0, which is team 0, is ahead in what it has taken.
#[derive(Clone, Copy)]
pub struct TwoSided<const IS_STANDARD: bool>(Differences);

#[inline(always)]
fn sign(team: usize) -> i8 {
    1 - 2 * team as i8
}

impl<const IS_STANDARD: bool> TwoSided<IS_STANDARD> {
    #[inline(always)]
    fn prizes(context: &Context) -> Prizes {
        if IS_STANDARD { Self::rules(context).prizes(Default::default()) } else { context.prizes }
    }

    /// How `team` stands at the end, if it gets only what it is guaranteed. Under `misere` it gets everything.
    #[inline(always)]
    pub fn worst_case(&self, team: usize, prospects: &Prospects, context: &Context) -> Differences {
        let (rules, mut worst) = (Self::rules(context), self.standing(team, context));
        worst.add(-1, Worth::of(prospects.open, rules));
        worst.add(2, Worth::of(prospects.guaranteed, rules));
        if rules.is_sweep(CardSet::EMPTY, 1) {
            worst.points -= i16::from(prospects.sweeps(Self::worst_taker(team, context)));
        }
        Differences { last: if prospects.captures_last { 1 } else { -1 }, ..worst }
    }

    /// The side that `team` least wants to take anything.
    #[inline(always)]
    pub fn worst_taker(team: usize, context: &Context) -> Side {
        Side::new(team as u8 ^ u8::from(Self::rules(context).point_sign() > 0))
    }
}

impl<const IS_STANDARD: bool> Objective for TwoSided<IS_STANDARD> {
    type Margins = Differences;
    const IS_STANDARD: bool = IS_STANDARD;

    fn new(position: &Position, context: &Context) -> Self {
        let ((piles, sweeps), rules) = (position.side_piles(), position.rules);
        let last = position.last.map_or(0, |seat| sign(context.team_of(seat)));
        // Cancelled sweeps change no difference.
        let mut ahead = Differences { points: sweeps[0] as i16 - sweeps[1] as i16, cards: 0, spades: 0, last };
        (0..2).for_each(|side| ahead.add(sign(side), Worth::of(piles[side], rules)));
        TwoSided(ahead)
    }

    #[inline(always)]
    fn capture(&mut self, side: Side, cards: CardSet, is_sweep: bool, context: &Context) {
        let (worth, sign) = (Worth::of(cards, Self::rules(context)), sign(side.index()));
        self.0.add(sign, Worth { points: worth.points + i8::from(is_sweep), ..worth });
        self.0.last = sign;
    }

    #[inline(always)]
    fn last(&self) -> Option<Side> {
        (self.0.last != 0).then_some(Side::new(u8::from(self.0.last < 0)))
    }

    #[inline(always)]
    fn result(&self, team: usize, context: &Context) -> Differences {
        self.standing(team, context).margins(Self::prizes(context))
    }

    #[inline(always)]
    fn bound(&self, team: usize, prospects: &Prospects, context: &Context) -> Differences {
        self.worst_case(team, prospects, context).margins(Self::prizes(context)).before_capture()
    }

    #[inline(always)]
    fn standing(&self, team: usize, context: &Context) -> Differences {
        self.0.times(sign(team) * Self::rules(context).point_sign() as i8)
    }

    #[inline(always)]
    fn hash(&self, _: &mut Hasher, _: &Context) {}

    #[inline(always)]
    fn is_spade_race_open(&self, open: CardSet) -> bool {
        u32::from(self.0.spades.unsigned_abs()) <= (open & CardSet::SPADES).len()
    }
}
