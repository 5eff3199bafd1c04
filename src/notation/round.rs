//! Makes a position or a view of the fields that were read: `rest`, the defaults, then validity.

use std::str::FromStr;

use super::fields::{Fields, Holding};
use crate::cards::Stock;
use crate::error::{Error, Result};
use crate::round::validity;
use crate::round::{Position, Setup, Tally, View, award_leftovers};
use crate::rules::{MAX_PLAYERS, Seat};

impl Fields {
    /// Whether the fields are those of a view.
    pub fn hides_cards(&mut self) -> bool {
        self.holdings().any(|holding| holding.says_hidden || holding.tally != Tally::default())
    }

    pub fn shows_a_hand(&self) -> bool {
        self.hands.iter().any(|hand| !hand.cards.is_empty())
    }

    pub fn into_position(mut self) -> Result<Position> {
        if self.hides_cards() {
            return Err(unreadable("a position names every card: 'hidden' cards and tallies belong in a view"));
        }
        if self.stock.says_rest {
            return Err(unreadable("the stock cannot be 'rest', because its order matters: name its cards"));
        }
        let unnamed = self.unnamed;
        if let Some(rest) = self.rest()? {
            rest.cards |= unnamed;
        }
        Ok(Position::new(Setup {
            hands: self.hands.map(|hand| hand.cards),
            piles: self.piles.map(|pile| pile.cards),
            table: self.table.clone(),
            stock: Stock::new(&self.stock_order),
            sweeps: self.sweeps,
            pot: self.pot,
            rules: self.rules,
            players: self.players,
            turn: self.turn_or_default(),
            last: self.last_or_default()?,
        })?)
    }

    pub fn into_view(self) -> Result<View> {
        let seat = self.viewer()?;
        self.into_view_of(seat, validity::view)
    }

    /// For fields that show no hand. The view's own is left empty, whatever its size.
    pub fn into_onlookers_view(self) -> Result<View> {
        self.into_view_of(Seat::default(), validity::onlookers_view)
    }

    fn into_view_of(mut self, seat: Seat, check: fn(&View) -> validity::Checked) -> Result<View> {
        if !self.stock.cards.is_empty() {
            return Err(unreadable("a view cannot see the stock's cards: write how many, as in 'stock: 16 hidden'"));
        }
        if self.hands.iter().chain([&self.stock]).any(|holding| holding.tally.is_detailed()) {
            return Err(unreadable("only a pile can have a tally of spades and aces"));
        }
        let hidden: u32 = self.holdings().map(|holding| u32::from(holding.tally.hidden)).sum();
        let remainder = self.unnamed.len().saturating_sub(hidden) as u8;
        if let Some(rest) = self.rest()? {
            rest.tally.hidden = remainder;
        }
        let mut view = View {
            seat,
            hand: self.hands[seat].cards,
            hand_sizes: self.hand_sizes(),
            piles: self.piles.map(|pile| pile.cards),
            tallies: self.piles.map(|pile| pile.tally),
            table: self.table.clone(),
            stock_size: self.stock.tally.hidden,
            sweeps: self.sweeps,
            pot: self.pot,
            rules: self.rules,
            players: self.players,
            turn: self.turn_or_default(),
            last: self.last_or_default()?,
        };
        check(&view)?;
        // A tally of no cards says nothing and is not written, so it must not make equal views differ.
        view.tallies = view.tallies.map(|tally| if tally.hidden == 0 { Tally::default() } else { tally });
        if view.is_over() {
            view.table.loose -= award_leftovers(view.table.loose, view.last, |seat, cards| view.piles[seat] |= cards);
        }
        Ok(view)
    }

    /// The seat whose hand a view shows. An empty hand counts as shown only if no other is.
    fn viewer(&self) -> Result<Seat> {
        let hands = || Seat::all(self.players).zip(&self.hands);
        let is_hidden = |hand: &Holding| hand.says_hidden || hand.says_rest;
        let mut shown: Vec<_> = hands().filter(|(_, hand)| !hand.cards.is_empty()).collect();
        if shown.is_empty() {
            shown.extend(hands().filter(|(_, hand)| !is_hidden(hand)));
        }
        match shown[..] {
            [(seat, hand)] if !is_hidden(hand) => Ok(seat),
            _ => Err(unreadable(
                "a view shows the whole of one hand and has the others hidden, as in 'hands: 4D 8C / 2 hidden'",
            )),
        }
    }

    /// The holding that says `rest`, if one does.
    fn rest(&mut self) -> Result<Option<&mut Holding>> {
        let mut rests = self.holdings().filter(|holding| holding.says_rest);
        match (rests.next(), rests.next()) {
            (rest, None) => Ok(rest),
            _ => Err(unreadable("only one hand or pile may be 'rest'")),
        }
    }

    fn hand_sizes(&self) -> [u8; MAX_PLAYERS] {
        self.hands.map(Holding::size)
    }

    fn turn_or_default(&self) -> Seat {
        let sizes = &self.hand_sizes()[..self.players.into()];
        self.turn
            .or_else(|| Seat::all(self.players).find(|&seat| validity::can_be_to_move(seat, sizes)))
            .unwrap_or_default()
    }

    fn last_or_default(&self) -> Result<Option<Seat>> {
        let mut with_pile = Seat::all(self.players).filter(|&seat| self.piles[seat].size() > 0);
        match (self.last, with_pile.next(), with_pile.next()) {
            (None, Some(seat), Some(_)) => Err(Error::InvalidPosition(format!(
                "several seats have a pile, so say which captured last, as in 'last: {seat}'"
            ))),
            (last, only, _) => Ok(last.or(only)),
        }
    }
}

impl Holding {
    fn size(self) -> u8 {
        self.cards.len() as u8 + self.tally.hidden
    }
}

fn unreadable(message: &str) -> Error {
    Error::Notation(message.into())
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position> {
        Fields::read(text)?.into_position()
    }
}

impl FromStr for View {
    type Err = Error;

    fn from_str(text: &str) -> Result<View> {
        Fields::read(text)?.into_view()
    }
}
