//! Two sides. Only the differences between them count, and more of anything is never worse.

use super::contest::{Contest, Proof, Standing, for_teams, sweeps_open};
use super::key::Hasher;
use super::round::{Node, Ply, Round};
use super::sure;
use crate::cards::CardSet;
use crate::round::{Position, Score};
use crate::rules::{Rules, Seat, Setting};

/// How far team 0 is ahead.
#[derive(Clone, Copy)]
pub struct Duel {
    points: i8,
    cards: i8,
    spades: i8,
    /// 1 if team 0 captured last, -1 if team 1 did, and 0 if nobody has.
    last: i8,
}

#[inline(always)]
fn sign(team: usize) -> i8 {
    1 - 2 * team as i8
}

impl Duel {
    #[inline(always)]
    fn give(&mut self, sign: i8, cards: CardSet, sweeps: i8, rules: Rules) {
        self.points += sign * (Score::of_cards(cards, rules).total() as i8 + sweeps);
        self.cards += sign * cards.len() as i8;
        self.spades += sign * (cards & CardSet::SPADES).len() as i8;
    }
}

impl Contest for Duel {
    const RICHER_IS_BETTER: bool = true;

    fn new(position: &Position, round: &Round) -> Duel {
        let sign_of = |seat: Seat| sign(usize::from(position.rules.side_of(seat).get() != round.side));
        let mut duel = Duel { points: 0, cards: 0, spades: 0, last: position.last.map_or(0, sign_of) };
        for seat in Seat::all(position.players) {
            let at = seat;
            duel.give(sign_of(seat), position.piles[at], position.sweeps[at] as i8, position.rules);
        }
        duel
    }

    #[inline(always)]
    fn capture(&mut self, ply: &Ply, cards: CardSet, is_sweep: bool, rules: Rules) {
        self.last = sign(ply.team);
        self.give(self.last, cards, is_sweep.into(), rules);
    }

    #[inline(always)]
    fn finish(&mut self, capturer: Option<&Ply>, cards: CardSet, rules: Rules) {
        self.give(capturer.map_or(self.last, |ply| sign(ply.team)), cards, 0, rules);
    }

    #[inline(always)]
    fn result(&self, team: usize, _: &Round, rules: Rules) -> Standing {
        let [points, cards, spades, _] = self.standing(team).0;
        let lead = points
            + rules.get(Setting::Cards) as i8 * cards.signum()
            + rules.get(Setting::Spades) as i8 * spades.signum();
        let spare = |ahead: i8| if ahead < 0 { Proof::ANY } else { (ahead - 1).max(0) };
        Standing([
            lead,
            spare(cards),
            if rules.get(Setting::Spades) == 0 { Proof::ANY } else { spare(spades) },
            Proof::ANY,
        ])
    }

    /// The team gets the cards that it is sure of, and its rival gets all the rest.
    #[inline(always)]
    fn floors<const N: usize>(node: &Node<Duel, N>, round: &Round) -> [Standing; 2] {
        let (rules, sure) = (node.rules(round), sure::cards(node, round));
        for_teams(
            #[inline(always)]
            |team| {
                let rival_side = usize::from(round.side) ^ team ^ 1;
                let mut worst = node.contest;
                worst.give(-sign(team), node.open, sweeps_open(node, rival_side, round), rules);
                worst.give(2 * sign(team), sure[team], 0, rules);
                worst.result(team, round, rules)
            },
        )
    }

    #[inline(always)]
    fn standing(&self, team: usize) -> Standing {
        let sign = sign(team);
        Standing([sign * self.points, sign * self.cards, sign * self.spades, sign * self.last])
    }

    #[inline(always)]
    fn hash(&self, _: CardSet, _: &mut Hasher) {}

    #[inline(always)]
    fn is_spade_race_open(&self, open: CardSet) -> bool {
        u32::from(self.spades.unsigned_abs()) <= (open & CardSet::SPADES).len()
    }
}
