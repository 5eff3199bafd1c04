//! Making a move, and all that follows from it.

use super::{Move, MoveKind, Position, Setup, Table};
use crate::cards::{CardSet, Stock};
use crate::rules::{HouseRule, Seat};

/// What a move did. Every seat sees all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub seat: Seat,
    pub mv: Move,
    /// The played card and what it captured, or nothing.
    pub won: CardSet,
    /// Whether it scored a sweep.
    pub is_sweep: bool,
    /// Whether new hands were dealt after it. Drawing a card is no deal.
    pub is_new_deal: bool,
    /// Whether that deal, or the draw, took the last of the stock.
    pub empties_stock: bool,
    /// If it ended the round, the table cards that went to whoever captured last.
    pub leftovers: CardSet,
}

/// Gives the loose cards of a finished round to whoever captured `last`, and returns what was given: nothing, if
/// nobody has captured.
#[inline(always)]
pub fn award_leftovers<T>(loose: CardSet, last: Option<T>, give: impl FnOnce(T, CardSet)) -> CardSet {
    let Some(last) = last else { return CardSet::EMPTY };
    give(last, loose);
    loose
}

impl Position {
    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// Makes a legal move. `Turn::check` says whether it is one.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Outcome {
        self.0.play(mv)
    }

    /// The end of the round, if `seat` were given every card that is still in play.
    pub fn conceded_to(&self, seat: Seat) -> Position {
        let (hands, table, stock) = (Default::default(), Table::default(), Stock::new(&[]));
        let mut end = Setup { hands, table, stock, last: Some(seat), ..self.0 };
        end.piles[seat] |= self.unplayed() | self.table.cards();
        Position(end)
    }
}

impl Setup {
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) -> Outcome {
        let (seat, mut won, mut is_sweep) = (self.turn, CardSet::EMPTY, false);
        self.hands[seat] = self.hands[seat].without(mv.card());
        self.table.play(mv, seat);
        if mv.kind() == MoveKind::Capture {
            (won, is_sweep) = (mv.all_cards(), self.rules.is_sweep(self.table.cards(), self.stock.len()));
            self.piles[seat] |= won;
            self.sweeps[seat] += u8::from(is_sweep);
            self.last = Some(seat);
        }
        let had_stock = !self.stock.is_empty();
        let is_new_deal = self.pass_turn();
        let leftovers = if self.is_over() { self.award_leftovers() } else { CardSet::EMPTY };
        Outcome { seat, mv, won, is_sweep, is_new_deal, empties_stock: had_stock && self.stock.is_empty(), leftovers }
    }

    /// Passes the turn on, and draws or deals as is due. Returns whether it dealt.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self) -> bool {
        if self.rules.has(HouseRule::Draw) {
            self.hands[self.turn] |= self.stock.take(1);
        }
        self.turn = self.turn.next(self.players);
        let is_deal_due = self.hands[self.turn].is_empty() && !self.stock.is_empty();
        if is_deal_due {
            self.deal_hands();
        }
        is_deal_due
    }

    /// The round is over.
    pub(super) fn award_leftovers(&mut self) -> CardSet {
        let given = award_leftovers(self.table.loose, self.last, |seat, cards| self.piles[seat] |= cards);
        self.table.loose -= given;
        given
    }
}
