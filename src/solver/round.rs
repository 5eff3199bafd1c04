//! What is fixed about the round being solved, and the nodes of its search.

use std::borrow::Cow;

use super::contest::Contest;
use super::ordering::Weights;
use super::sure::{self, Outlook};
use super::weights::WEIGHTS;
use crate::cards::CardSet;
use crate::movegen::{Distinct, Turn};
use crate::round::schedule::{rules_for, slots};
use crate::round::{Move, MoveKind, Position, Table};
use crate::rules::{HouseRule, MAX_PLAYERS, Rules, Seat};

/// The ways in which the search saves work. The tests switch each one off.
#[derive(Clone, Copy, Debug)]
pub enum Pruning {
    Bounds,
    SureCards,
    SureBuilds,
    WaitingFaces,
    LastCapture,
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
    pub seat: Seat,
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
    cards: [CardSet; MAX_PLAYERS],
    rules: Rules,
    pub side: u8,
    pub sides: u8,
    pub weights: Cow<'static, Weights>,
    #[cfg(test)]
    pub prunings: u16,
}

impl Round {
    pub fn new(position: &Position, side: u8) -> Round {
        let rules = position.rules;
        let team_of = |seat: Seat| usize::from(rules.side_of(seat).get() != side);
        let mut plies = vec![Ply::default(); position.plays_left() + 1];
        let mut cards = position.hands;
        for (ply, slot) in plies.iter_mut().rev().zip(slots(position)) {
            let seat = slot.seat;
            (ply.seat, ply.side, ply.team) = (seat, rules.side_of(seat).get(), team_of(seat));
            (ply.dealt, cards) = (slot.dealt[seat], slot.dealt);
            for (holder, dealt) in Seat::all(position.players).zip(slot.dealt) {
                ply.outlooks[team_of(holder)].dealt |= dealt;
            }
        }
        plies[0].outlooks = plies[usize::from(!position.is_over())].outlooks;
        for left in 1..plies.len() {
            plies[left].plays = plies[left - 1].plays;
            let side = usize::from(plies[left].side);
            plies[left].plays[side] += 1;
            sure::look_ahead(&mut plies, left, position);
        }
        Round {
            plies,
            cards,
            rules,
            side,
            sides: position.sides(),
            weights: Cow::Borrowed(&WEIGHTS),
            #[cfg(test)]
            prunings: !0,
        }
    }

    #[inline(always)]
    pub fn team_of(&self, seat: Seat) -> usize {
        usize::from(self.rules.side_of(seat).get() != self.side)
    }

    /// The team that makes the last play. The round is not over.
    pub fn last_team(&self) -> usize {
        self.plies[1].team
    }

    /// Every card that `seat` holds or will be dealt.
    #[inline(always)]
    pub fn cards_of(&self, seat: Seat) -> CardSet {
        self.cards[seat]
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
        let unplayed = position.unplayed();
        Node {
            unplayed,
            open: unplayed | position.table.cards(),
            left: position.plays_left() as u8,
            contest: C::new(position, round),
            table: position.table.resized(),
        }
    }

    #[inline(always)]
    pub fn rules(&self, round: &Round) -> Rules {
        rules_for::<N>(round.rules)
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

    /// The cards that will be played from at the next play and at the one after, as far as they are known now.
    #[inline(always)]
    pub fn next_hands(&self, round: &Round) -> [CardSet; 2] {
        [1, 2].map(|ahead| self.unplayed & round.plies[usize::from(self.left.saturating_sub(ahead))].dealt)
    }

    /// Picks the moves that are worth searching.
    #[inline(always)]
    pub fn filter(&self, round: &Round) -> Distinct {
        let filter = Distinct::new(&self.mover(round), C::RICHER_IS_BETTER && round.uses(Pruning::RichestCapture));
        if round.uses(Pruning::EquivalentCards) { filter } else { filter.keeping_alike() }
    }

    #[inline(always)]
    pub fn after(&self, mv: Move, round: &Round) -> Self {
        let (ply, rules, mut contest) = (self.ply(round), self.rules(round), self.contest);
        let table = self.table.after(mv, ply.seat);
        let mut open = self.open;
        if mv.kind() == MoveKind::Capture {
            open -= mv.all_cards();
            contest.capture(ply, mv.all_cards(), rules.has(HouseRule::Sweeps) && table.is_empty(), rules);
        }
        Node { unplayed: self.unplayed.without(mv.card()), open, left: self.left - 1, contest, table }
    }
}
