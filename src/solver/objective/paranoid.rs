//! The lead of one side against two or three others, who play together. A card given to one rival can break a tie with
//! another, so more is not always better: a proof has a margin for each comparison of two sides that it relies on.

use std::array::from_fn;

use super::contract::Objective;
use crate::cards::CardSet;
use crate::round::Position;
use crate::rules::{MAX_PLAYERS, Side, has_majority};
use crate::solver::context::Context;
use crate::solver::key::Hasher;
use crate::solver::material::Material;
use crate::solver::plans::Prospects;
use crate::solver::proof::{Margins, Packed};

pub type ThreeSides = Paranoid<3, 16>;
pub type FourSides = Paranoid<4, 32>;

const RIVALS: usize = MAX_PLAYERS - 1;
/// Above any value, with room to be moved by any standing.
const NO_LIMIT: i16 = 20_000;

/// Comparisons between the sides, or the margins by which they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparisons<const SIDES: usize, const LANES: usize> {
    /// The team's lead in the match between its side and each rival. Its value is the least of those that it relies on.
    leads: [i16; RIVALS],
    /// Who captured last, and its negative, so that only the same side holds both. Then, for cards and for spades, how
    /// far each side is ahead of each other. The last few are spare.
    lanes: [i8; LANES],
}

const LAST_LANES: usize = 2;

impl<const SIDES: usize, const LANES: usize> Margins for Comparisons<SIDES, LANES> {
    const MAX: Self = Comparisons { leads: [NO_LIMIT; RIVALS], lanes: [i8::MAX; LANES] };
    const WORDS: usize = 1 + LANES / 4;

    #[inline(always)]
    fn value(self) -> i16 {
        self.leads[0].min(self.leads[1]).min(self.leads[2])
    }

    #[inline(always)]
    fn hold(self) -> bool {
        self.lanes.iter().fold(0, |all, lane| all | lane) >= 0
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Comparisons {
            leads: from_fn(|i| self.leads[i].min(other.leads[i])),
            lanes: from_fn(|i| self.lanes[i].min(other.lanes[i])),
        }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Comparisons {
            leads: from_fn(|i| self.leads[i] - other.leads[i]),
            lanes: from_fn(|i| self.lanes[i].saturating_sub(other.lanes[i])),
        }
    }

    #[inline(always)]
    fn is_at_least(self, other: Self) -> bool {
        // What relies on nothing still differs by where it was found.
        let floor = Self { leads: [-NO_LIMIT / 2; RIVALS], lanes: [-64; LANES] };
        (0..RIVALS).fold(true, |all, i| all & (self.leads[i].max(floor.leads[i]) >= other.leads[i]))
            & (0..LANES).fold(true, |all, i| all & (self.lanes[i].max(floor.lanes[i]) >= other.lanes[i]))
    }

    #[inline(always)]
    fn before_capture(mut self) -> Self {
        self.lanes[..LAST_LANES].fill(i8::MAX);
        self
    }

    /// Whoever takes such a card, it moves no comparison by more than one.
    #[inline(always)]
    fn with_spades(self, then: u32, now: u32) -> Self {
        let (count, spades) = ((then ^ now).count_ones() as i8, Self::lane(1, 0, 1)..Self::lane(2, 0, 1));
        self.minus(Comparisons { leads: [0; RIVALS], lanes: from_fn(|i| if spades.contains(&i) { count } else { 0 }) })
    }

    /// Among four sides, the third lead goes in spare lanes.
    #[inline(always)]
    fn pack(mut self) -> Packed {
        let mut words = Packed::default();
        words[0] = u32::from(self.leads[0] as u16) | u32::from(self.leads[1] as u16) << 16;
        if SIDES > RIVALS {
            self.lanes[LANES - 4..LANES - 2].copy_from_slice(&self.leads[2].to_le_bytes().map(u8::cast_signed));
        }
        self.lanes[LANES - 1] = 0;
        for (word, lanes) in words[1..].iter_mut().zip(self.lanes.as_chunks::<4>().0) {
            *word = u32::from_le_bytes(from_fn(|i| lanes[i] as u8));
        }
        words
    }

    #[inline(always)]
    fn unpack(words: Packed) -> Self {
        let third = if SIDES > RIVALS { words[LANES / 4] as i16 } else { -NO_LIMIT };
        let mut lanes: [i8; LANES] = from_fn(|i| words[1 + i / 4].to_le_bytes()[i % 4] as i8);
        lanes[Self::lane(2, 0, 1)..].fill(i8::MIN);
        Comparisons { leads: [words[0] as i16, (words[0] >> 16) as i16, third], lanes }
    }
}

impl<const SIDES: usize, const LANES: usize> Comparisons<SIDES, LANES> {
    /// The lane for how far side `a` is ahead of `b` in cards (`kind` 0) or in spades (1).
    #[inline(always)]
    const fn lane(kind: usize, a: usize, b: usize) -> usize {
        LAST_LANES + (kind * SIDES + a) * (SIDES - 1) + (b + SIDES - a - 1) % SIDES
    }
}

/// What each side has taken. The sides are counted from that of team 0.
#[derive(Clone, Copy)]
pub struct Paranoid<const SIDES: usize, const LANES: usize> {
    points: [i8; SIDES],
    /// Cards, then spades.
    counts: [[i8; SIDES]; 2],
    last: Option<Side>,
}

/// The least and the most that each side can still take.
struct Gains<const SIDES: usize> {
    least: [Material; SIDES],
    most: [Material; SIDES],
}

impl<const SIDES: usize, const LANES: usize> Paranoid<SIDES, LANES> {
    #[inline(always)]
    fn place(side: Side, context: &Context) -> usize {
        (side.index() + SIDES - context.side.index()) % SIDES
    }

    /// In the match of team 0's side with a rival, the side whose points `team` wants, and then the other.
    #[inline(always)]
    fn match_with(rival: usize, team: usize, context: &Context) -> (usize, usize) {
        if (team == 0) == (Self::rules(context).point_sign() > 0) { (0, rival) } else { (rival, 0) }
    }

    /// The least by which `a` outscores `b`. It lowers `lanes` to the margins of the comparisons that it relies on.
    #[inline(always)]
    fn least_lead(
        &self,
        (a, b): (usize, usize),
        gains: &Gains<SIDES>,
        lanes: &mut [i8; LANES],
        context: &Context,
    ) -> i16 {
        let total = |side: usize, gain: Material| i16::from(self.points[side]) + gain.points as i16;
        let mut lead = total(a, gains.least[a]) - total(b, gains.most[b]);
        for (kind, prize) in [context.prizes.cards, context.prizes.spades].into_iter().enumerate() {
            let (counts, count) =
                (self.counts[kind], |material: Material| [material.cards, material.spades][kind] as i8);
            let ahead = |a: usize, b: usize| counts[a] + count(gains.least[a]) - counts[b] - count(gains.most[b]);
            let mut rely = |a: usize, b: usize, margin: i8| {
                let lane = &mut lanes[Comparisons::<SIDES, LANES>::lane(kind, a, b)];
                *lane = margin.min(*lane);
            };
            if prize == 0 {
                continue;
            }
            let others = |side: usize| (1..SIDES).map(move |step| (side + step) % SIDES);
            if others(a).all(|other| has_majority(ahead(a, other).into(), 0)) {
                others(a).for_each(|other| rely(a, other, ahead(a, other) - 1));
                lead += prize as i16;
            } else if let Some(other) = others(b).find(|&other| !has_majority(0, ahead(other, b).into())) {
                rely(other, b, ahead(other, b));
            } else {
                lead -= prize as i16;
            }
        }
        lead
    }

    /// Team 0 must hold its lead over every rival. Team 1 needs only its best one.
    #[inline(always)]
    fn margins(&self, team: usize, gains: &Gains<SIDES>, context: &Context) -> Comparisons<SIDES, LANES> {
        let mut margins = Comparisons::MAX;
        for rival in 1..SIDES {
            let mut own = if team == 0 { margins } else { Comparisons::MAX };
            own.leads[rival - 1] =
                self.least_lead(Self::match_with(rival, team, context), gains, &mut own.lanes, context);
            if team == 0 || rival == 1 || own.value() > margins.value() {
                margins = own;
            }
        }
        margins
    }
}

impl<const SIDES: usize, const LANES: usize> Objective for Paranoid<SIDES, LANES> {
    type Margins = Comparisons<SIDES, LANES>;

    fn new(position: &Position, context: &Context) -> Self {
        let mut taken = Paranoid { points: [0; SIDES], counts: [[0; SIDES]; 2], last: None };
        let (piles, sweeps) = position.side_piles();
        for side in Side::all(SIDES as u8) {
            taken.capture(side, piles[side], false, context);
            // Cancelled sweeps change no difference.
            taken.points[Self::place(side, context)] += sweeps[side] as i8;
        }
        Paranoid { last: position.last.map(|seat| position.rules.side_of(seat)), ..taken }
    }

    #[inline(always)]
    fn capture(&mut self, side: Side, cards: CardSet, is_sweep: bool, context: &Context) {
        let (place, material) = (Self::place(side, context), Material::of(cards, Self::rules(context)));
        self.points[place] += material.points as i8 + i8::from(is_sweep);
        self.counts[0][place] += material.cards as i8;
        self.counts[1][place] += material.spades as i8;
        self.last = Some(side);
    }

    #[inline(always)]
    fn last(&self, _: &Context) -> Option<Side> {
        self.last
    }

    #[inline(always)]
    fn result(&self, team: usize, goal: i16, context: &Context) -> Option<Self::Margins> {
        let mut gains = [Material::default(); SIDES];
        if let Some(side) = self.last {
            gains[Self::place(side, context)].points = context.prizes.last_capture as i32;
        }
        let mut margins = self.margins(team, &Gains { least: gains, most: gains }, context);
        margins.lanes[..LAST_LANES].fill(0);
        (margins.value() >= goal).then_some(margins)
    }

    #[inline(always)]
    fn bound(&self, team: usize, prospects: &Prospects, goal: i16, context: &Context) -> Option<Self::Margins> {
        let rules = Self::rules(context);
        let [open, contested] =
            [Material::of(prospects.open, rules), Material::of(prospects.open - prospects.guaranteed, rules)];
        let mut gains =
            Gains { least: [Material::default(); SIDES], most: [if team == 0 { contested } else { open }; SIDES] };
        // Which of the rivals gets a card that team 1 is guaranteed is not known.
        if team == 0 {
            (gains.least[0], gains.most[0]) = (Material::of(prospects.guaranteed, rules), open);
        } else {
            gains.most[0] = contested;
        }
        if rules.is_sweep(CardSet::EMPTY, 1) || context.prizes.last_capture > 0 {
            for side in Side::all(SIDES as u8) {
                gains.most[Self::place(side, context)].points +=
                    i32::from(prospects.sweeps(side)) + context.prizes.last_capture as i32;
            }
        }
        Some(self.margins(team, &gains, context)).filter(|margins| margins.value() >= goal)
    }

    #[inline(always)]
    fn standing(&self, team: usize, _: CardSet, context: &Context) -> Comparisons<SIDES, LANES> {
        let mut standing = Comparisons { leads: [0; RIVALS], lanes: [0; LANES] };
        let last = self.last.map_or(-1, |side| side.get() as i8);
        standing.lanes[..LAST_LANES].copy_from_slice(&[last, -last]);
        for step in 1..SIDES {
            let (a, b) = Self::match_with(step, team, context);
            standing.leads[step - 1] = i16::from(self.points[a] - self.points[b]);
            for (kind, counts) in self.counts.iter().enumerate() {
                for (a, count) in counts.iter().enumerate() {
                    standing.lanes[Comparisons::<SIDES, LANES>::lane(kind, a, (a + step) % SIDES)] =
                        count - counts[(a + step) % SIDES];
                }
            }
        }
        standing
    }

    /// A table that is kept may serve several sides.
    #[inline(always)]
    fn hash(&self, hasher: &mut Hasher, dead: CardSet, context: &Context) {
        hasher.add(Material::of(dead, Self::rules(context)).id() << 2 | u64::from(context.side.get()));
    }
}
