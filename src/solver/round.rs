//! The rest of a round as the search sees it. Who plays when, and with which cards, is worked out once; a node then
//! needs no hands and no stock, only the set of cards not yet played.

use super::contest::Contest;
use super::ordering::{WEIGHTS, Weights};
use super::sure::Outlook;
use crate::card_set::CardSet;
use crate::movegen::Turn;
use crate::moves::{Move, MoveKind};
use crate::position::{HAND_SIZE, MAX_PLAYERS, Position};
use crate::rules::{HouseRule, Rules};
use crate::table::Table;

/// Two players can each start a build with all but the last card of a hand.
pub const PLAIN_BUILDS: usize = 2 * (HAND_SIZE - 1);

/// Whether this is the standard two-player game, which has a search of its own with small nodes and constant rules.
pub fn is_plain(position: &Position) -> bool {
    let new_builds = position.hands.iter().map(|hand| hand.len().saturating_sub(1) as usize).sum::<usize>();
    position.players == 2
        && position.rules.is_standard_round()
        && position.table.builds().len() + new_builds <= PLAIN_BUILDS
}

/// The ways in which the search saves work. The tests switch each one off.
#[derive(Clone, Copy, Debug)]
pub enum Pruning {
    Bounds,
    SureCards,
    LastPlay,
    EquivalentCards,
    RichestCapture,
    Transpositions,
    DeadCards,
    BetterStanding,
}

/// What is fixed about the moment when some number of plays are left.
#[derive(Clone, Copy, Default)]
pub struct Ply {
    pub seat: u8,
    pub side: u8,
    pub team: usize,
    /// Every card that the mover has been dealt so far.
    pub dealt: CardSet,
    /// How many plays each side has left.
    pub plays: [u8; MAX_PLAYERS],
    pub outlooks: [Outlook; 2],
}

pub struct Round {
    /// By the number of plays left.
    plies: Vec<Ply>,
    rules: Rules,
    pub side: u8,
    pub sides: u8,
    pub weights: Weights,
    #[cfg(test)]
    pub prunings: u8,
}

impl Round {
    pub fn new(position: &Position, side: u8) -> Round {
        let rules = position.rules;
        let team_of = |seat: u8| usize::from(rules.side_of(seat) != side);
        let mut plies = vec![Ply::default(); position.plays_left() + 1];
        let (mut rehearsal, mut dealt) = (*position, position.hands);
        for ply in plies.iter_mut().rev() {
            let seat = rehearsal.turn;
            (ply.seat, ply.side, ply.team) = (seat, rules.side_of(seat), team_of(seat));
            for holder in 0..position.players {
                let hand = rehearsal.hands[usize::from(holder)];
                ply.outlooks[team_of(holder)].dealt |= dealt[usize::from(holder)] | hand;
                dealt[usize::from(holder)] |= hand;
            }
            ply.dealt = dealt[usize::from(seat)];
            // The dealing does not depend on which card is played.
            let hand = &mut rehearsal.hands[usize::from(seat)];
            *hand = hand.first().map_or(*hand, |card| hand.without(card));
            rehearsal.pass_turn();
        }
        for left in 1..plies.len() {
            let next = plies[left - 1];
            let ply = &mut plies[left];
            ply.plays = next.plays;
            ply.plays[usize::from(ply.side)] += 1;
            ply.outlooks = Outlook::before(next.outlooks, ply.outlooks.map(|outlook| outlook.dealt), rules);
        }
        Round {
            plies,
            rules,
            side,
            sides: position.sides(),
            weights: WEIGHTS,
            #[cfg(test)]
            prunings: !0,
        }
    }

    #[cfg(not(test))]
    #[inline(always)]
    pub fn uses(&self, _: Pruning) -> bool {
        true
    }

    #[cfg(test)]
    pub fn uses(&self, pruning: Pruning) -> bool {
        self.prunings >> pruning as u8 & 1 != 0
    }
}

#[derive(Clone, Copy)]
pub struct Node<C, const N: usize> {
    pub unplayed: CardSet,
    /// The cards that nobody has captured yet.
    pub open: CardSet,
    pub left: u8,
    pub contest: C,
    pub table: Table<N>,
}

impl<C: Contest, const N: usize> Node<C, N> {
    pub fn new(position: &Position, round: &Round) -> Self {
        let unplayed = position.in_hands() | position.stock.cards();
        Node {
            unplayed,
            open: unplayed | position.table.cards(),
            left: position.plays_left() as u8,
            contest: C::new(position, round),
            table: Table::new(position.table.loose, position.table.builds().iter().copied()),
        }
    }

    #[inline(always)]
    pub fn rules(&self, round: &Round) -> Rules {
        if N == PLAIN_BUILDS { Rules::STANDARD } else { round.rules }
    }

    #[inline(always)]
    pub fn ply<'a>(&self, round: &'a Round) -> &'a Ply {
        &round.plies[usize::from(self.left)]
    }

    #[inline(always)]
    pub fn hand(&self, round: &Round) -> CardSet {
        self.unplayed & self.ply(round).dealt
    }

    #[inline(always)]
    pub fn mover(&self, round: &Round) -> Turn<'_> {
        Turn::new(self.hand(round), &self.table, self.ply(round).seat, self.rules(round))
    }

    #[inline(always)]
    pub fn after(&self, mv: Move, round: &Round) -> Self {
        let (ply, rules, mut next) = (self.ply(round), self.rules(round), *self);
        next.unplayed = self.unplayed.without(mv.card());
        next.left -= 1;
        next.table.play(mv, ply.seat);
        if mv.kind() == MoveKind::Capture {
            next.open -= mv.all_cards();
            next.contest.capture(ply, mv.all_cards(), rules.has(HouseRule::Sweeps) && next.table.is_empty(), rules);
        }
        next
    }
}
