//! A round at one moment, with every card known.

use arrayvec::ArrayVec;

use crate::cards::{CardSet, Stock};
use crate::movegen::Turn;
use crate::round::{Move, MoveKind, Score, Table};
use crate::rules::{HouseRule, Rules};

pub const MAX_PLAYERS: usize = 4;
pub const HAND_SIZE: usize = 4;

/// The arrays are indexed by seat, and blank from `players` on. The methods rely on the position being valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub hands: [CardSet; MAX_PLAYERS],
    pub piles: [CardSet; MAX_PLAYERS],
    pub table: Table,
    pub stock: Stock,
    pub sweeps: [u8; MAX_PLAYERS],
    pub rules: Rules,
    pub players: u8,
    pub turn: u8,
    /// The seat that captured last.
    pub last: Option<u8>,
}

impl Position {
    /// The mover's hand and the table: all that decides which moves are legal.
    #[inline(always)]
    pub fn mover(&self) -> Turn<'_> {
        Turn::new(self.hands[usize::from(self.turn)], &self.table, self.turn, self.rules)
    }

    /// The mover's hand is never the first to run out, and hands are filled while there is a stock.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.hands[usize::from(self.turn)].is_empty()
    }

    pub fn in_hands(&self) -> CardSet {
        self.hands.into_iter().collect()
    }

    /// The cards in the hands and the stock.
    pub fn unplayed(&self) -> CardSet {
        self.in_hands() | self.stock.cards()
    }

    pub fn plays_left(&self) -> usize {
        self.in_hands().len() as usize + self.stock.len()
    }

    pub fn sides(&self) -> u8 {
        self.rules.sides(self.players)
    }

    #[inline(always)]
    pub fn seat_after(&self, seat: u8) -> u8 {
        if seat + 1 == self.players { 0 } else { seat + 1 }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// Makes a legal move. [`Turn::check`] says whether it is one.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        let seat = usize::from(self.turn);
        self.hands[seat] = self.hands[seat].without(mv.card());
        self.table = self.table.after(mv, self.turn);
        if mv.kind() == MoveKind::Capture {
            self.piles[seat] |= mv.all_cards();
            self.last = Some(self.turn);
            self.sweeps[seat] += u8::from(self.rules.has(HouseRule::Sweeps) && self.table.is_empty());
        }
        self.pass_turn();
    }

    /// Passes the turn on, and draws, deals or ends the round as is due.
    #[inline(always)]
    pub(crate) fn pass_turn(&mut self) {
        if self.rules.has(HouseRule::Draw) {
            self.hands[usize::from(self.turn)] |= self.stock.take(1);
        }
        self.turn = self.seat_after(self.turn);
        if self.is_over() {
            if self.stock.is_empty() { self.award_leftovers() } else { self.deal_hands() }
        }
    }

    /// Gives the loose cards of a finished round to the seat that captured last.
    pub(crate) fn award_leftovers(&mut self) {
        if let Some(last) = self.last {
            self.piles[usize::from(last)] |= std::mem::take(&mut self.table.loose);
        }
    }

    /// Each side's captured cards and sweeps.
    pub fn side_piles(&self) -> (ArrayVec<CardSet, MAX_PLAYERS>, [u32; MAX_PLAYERS]) {
        let mut piles: ArrayVec<_, MAX_PLAYERS> = (0..self.sides()).map(|_| CardSet::EMPTY).collect();
        let mut sweeps = [0; MAX_PLAYERS];
        for seat in 0..self.players {
            let side = usize::from(self.rules.side_of(seat));
            piles[side] |= self.piles[usize::from(seat)];
            sweeps[side] += u32::from(self.sweeps[usize::from(seat)]);
        }
        (piles, sweeps)
    }

    /// Each side's score, as the piles stand.
    pub fn scores(&self) -> ArrayVec<Score, MAX_PLAYERS> {
        let (piles, sweeps) = self.side_piles();
        (0..piles.len()).map(|side| Score::of_side(side, &piles, sweeps[side], self.rules)).collect()
    }

    /// How far `side` is ahead of the best other side, as the piles stand.
    pub fn lead(&self, side: u8) -> i32 {
        let mut scores = self.scores();
        let own = scores.remove(side.into()).total();
        own as i32 - scores.iter().map(|score| score.total()).max().unwrap_or(0) as i32
    }
}
