//! Three or four sides, one against the rest. A card given to one rival can break a tie with another, so more is not
//! always better, and positions are compared only for equality.

use super::contest::{Contest, Standing, sweeps_open};
use super::key::Hasher;
use super::round::{Node, Ply, Round};
use crate::cards::CardSet;
use crate::round::Position;
use crate::rules::{MAX_PLAYERS, Rules, Seat, Setting};

type BySide = [i8; MAX_PLAYERS];

/// A side that does not exist has nothing, and so never leads.
#[derive(Clone, Copy)]
pub struct Melee {
    points: BySide,
    cards: BySide,
    spades: BySide,
    last: Option<u8>,
}

#[inline(always)]
fn best_other(amounts: BySide, side: usize) -> i8 {
    (1..MAX_PLAYERS).map(|step| amounts[(side + step) % MAX_PLAYERS]).fold(0, i8::max)
}

/// The counts of a race, less what can no longer matter: all of it once it is won, and the sides that are out of it.
#[inline(always)]
fn race_key(counts: BySide, open: CardSet) -> u64 {
    let state = |side: usize| match counts[side] - best_other(counts, side) {
        ahead if ahead > open.len() as i8 => u8::MAX,
        ahead if -ahead > open.len() as i8 => u8::MAX - 1,
        _ => counts[side] as u8,
    };
    u32::from_le_bytes([state(0), state(1), state(2), state(3)]).into()
}

impl Melee {
    #[inline(always)]
    fn give(&mut self, side: usize, cards: CardSet, sweeps: i8, rules: Rules) {
        let [points, cards, spades, _] = Standing::of_cards(cards, rules).0;
        self.points[side] += points + sweeps;
        self.cards[side] += cards;
        self.spades[side] += spades;
    }

    /// A side's total is least when every open card goes to its nearest rival, and most when it gets them all.
    #[inline(always)]
    fn least_lead(
        &self,
        team: usize,
        open: CardSet,
        sweeps: impl Fn(usize) -> i8,
        round: &Round,
        rules: Rules,
    ) -> Standing {
        let ([points, cards, spades, _], own) = (Standing::of_cards(open, rules).0, usize::from(round.side));
        let total = |side: usize, is_most: bool| {
            let wins =
                |counts: BySide, open: i8| counts[side] + if is_most { open } else { -open } > best_other(counts, side);
            self.points[side]
                + if is_most { points + sweeps(side) } else { 0 }
                + rules.get(Setting::Cards) as i8 * i8::from(wins(self.cards, cards))
                + rules.get(Setting::Spades) as i8 * i8::from(wins(self.spades, spades))
        };
        let rivals = (0..usize::from(round.sides)).filter(|&side| side != own);
        let lead = total(own, team == 1) - rivals.map(|side| total(side, team == 0)).fold(0, i8::max);
        Standing([if team == 0 { lead } else { -lead }, 0, 0, 0])
    }
}

impl Contest for Melee {
    const RICHER_IS_BETTER: bool = false;

    fn new(position: &Position, _: &Round) -> Melee {
        let none = [0; MAX_PLAYERS];
        let mut melee = Melee { points: none, cards: none, spades: none, last: position.last.map(Seat::get) };
        for side in 0..MAX_PLAYERS {
            melee.give(side, position.piles[side], position.sweeps[side] as i8, position.rules);
        }
        melee
    }

    #[inline(always)]
    fn capture(&mut self, ply: &Ply, cards: CardSet, is_sweep: bool, rules: Rules) {
        self.last = Some(ply.side);
        self.give(ply.side.into(), cards, is_sweep.into(), rules);
    }

    #[inline(always)]
    fn finish(&mut self, capturer: Option<&Ply>, cards: CardSet, rules: Rules) {
        if let Some(side) = capturer.map(|ply| ply.side).or(self.last) {
            self.give(side.into(), cards, 0, rules);
        }
    }

    #[inline(always)]
    fn result(&self, team: usize, round: &Round, rules: Rules) -> Standing {
        self.least_lead(team, CardSet::EMPTY, |_| 0, round, rules)
    }

    #[inline(always)]
    fn floors<const N: usize>(node: &Node<Melee, N>, round: &Round) -> [Standing; 2] {
        let (melee, rules, sweeps) = (&node.contest, node.rules(round), |side| sweeps_open(node, side, round));
        [melee.least_lead(0, node.open, sweeps, round, rules), melee.least_lead(1, node.open, sweeps, round, rules)]
    }

    #[inline(always)]
    fn standing(&self, _: usize) -> Standing {
        Standing::default()
    }

    #[inline(always)]
    fn hash(&self, open: CardSet, hasher: &mut Hasher) {
        let points = u32::from_le_bytes(self.points.map(i8::cast_unsigned));
        hasher.add(u64::from(points) << 8 | u64::from(self.last.unwrap_or(u8::MAX)));
        hasher.add(race_key(self.cards, open) << 32 | race_key(self.spades, open & CardSet::SPADES));
    }

    #[inline(always)]
    fn is_spade_race_open(&self, _: CardSet) -> bool {
        true
    }
}
