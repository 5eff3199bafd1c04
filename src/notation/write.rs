//! The canonical text of every value.

use std::fmt::{Debug, Display, Formatter, Result};

use arrayvec::ArrayString;

use crate::cards::{Card, CardSet, Rank};
use crate::round::{Build, Move, MoveKind, Position, Table, Tally, View};
use crate::rules::{Pot, Rules, Seat};
use crate::text::{counted, joined};

/// Writes the cards with spaces between them, or `-` for none. A formatter is slow, so it gets them in one piece.
fn write_cards(f: &mut Formatter, cards: impl IntoIterator<Item = Card>) -> Result {
    let mut text = ArrayString::<{ "10D ".len() * Card::COUNT }>::new();
    for card in cards {
        let letter = |letters: &[u8], at: usize| char::from(letters[at]);
        if card.rank() == Rank::TEN {
            text.push('1');
        }
        text.push(letter(b"A234567890JQK", card.rank().index()));
        text.push(letter(b"CDHS", card.suit().into()));
        text.push(' ');
    }
    f.write_str(text.strip_suffix(' ').unwrap_or("-"))
}

impl Display for Card {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write_cards(f, [*self])
    }
}

impl Display for CardSet {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write_cards(f, *self)
    }
}

impl Display for Build {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "[{} ={} @{}]", self.cards(), self.value(), self.owner())
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.value() {
            Some(value) => write!(f, "{} builds {value} with {}", self.card(), self.cards()),
            None if self.kind() == MoveKind::Trail => write!(f, "{} trails", self.card()),
            None => write!(f, "{} takes {}", self.card(), self.cards()),
        }
    }
}

macro_rules! debug_as_display {
    ($($Type:ty),*) => {$(
        impl Debug for $Type {
            fn fmt(&self, f: &mut Formatter) -> Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Card, CardSet, Build, Move);

impl Rules {
    /// The house rules and the settings that are not at their default, sorted.
    pub fn words(self) -> Vec<String> {
        let settings = self.custom_settings().map(|(setting, number)| format!("{}={number}", setting.word()));
        let mut words: Vec<_> = self.house_rules().map(|rule| rule.word().to_owned()).chain(settings).collect();
        words.sort_unstable();
        words
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut Formatter) -> Result {
        words_or(f, self.words().into_iter(), "standard")
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut builds = self.builds().iter();
        match self.loose.is_empty().then(|| builds.next()).flatten() {
            Some(first) => Display::fmt(first, f)?,
            None => write_cards(f, self.loose)?,
        }
        builds.try_for_each(|build| write!(f, " {build}"))
    }
}

impl Display for Pot {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let parts = [("cards", self.cards), ("spades", self.spades)].into_iter().filter(|&(_, points)| points > 0);
        words_or(f, parts.map(|(prize, points)| format!("{prize}={points}")), "-")
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{} hidden", self.hidden)?;
        if !self.is_detailed() {
            return Ok(());
        }
        let counts = [(self.spades, "spade"), (self.aces, "ace")];
        write!(f, " ({})", joined(counts.iter().filter_map(|&(count, noun)| Some(counted(count?, noun))), ", "))
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let view = self.view(self.turn);
        write_round(f, &view, |f, seat| write_cards(f, self.hands[seat]), |f| write_cards(f, self.stock.iter()))
    }
}

impl Display for View {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let hand = |f: &mut Formatter, seat| {
            if seat == self.seat { write_cards(f, self.hand) } else { write!(f, "{} hidden", self.hand_sizes[seat]) }
        };
        write_round(f, self, hand, |f| write!(f, "{} hidden", self.stock_size))
    }
}

/// Writes a view with its own hand hidden too.
pub struct Onlooker<'a>(pub &'a View);

impl Display for Onlooker<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let hidden = |f: &mut Formatter, size| write!(f, "{size} hidden");
        write_round(f, self.0, |f, seat| hidden(f, self.0.hand_sizes[seat]), |f| hidden(f, self.0.stock_size))
    }
}

/// Writes what all can see from `view`, and has the hands and the stock written.
fn write_round(
    f: &mut Formatter,
    view: &View,
    hand: impl Fn(&mut Formatter, Seat) -> Result,
    stock: impl Fn(&mut Formatter) -> Result,
) -> Result {
    let by_seat = |f: &mut Formatter, label: &str, entry: &dyn Fn(&mut Formatter, Seat) -> Result| {
        Seat::all(view.players).try_for_each(|seat| {
            f.write_str(if seat.index() == 0 { label } else { " / " })?;
            entry(f, seat)
        })
    };
    by_seat(f, "hands: ", &hand)?;
    write!(f, "; table: {}; turn: {}", view.table, view.turn)?;
    if view.stock_size > 0 {
        f.write_str("; stock: ")?;
        stock(f)?;
    }
    if view.pile_sizes().iter().any(|&size| size > 0) {
        by_seat(f, "; piles: ", &|f, seat| write_pile(f, view.piles[seat], view.tallies[seat]))?;
    }
    if let Some(last) = view.last {
        write!(f, "; last: {last}")?;
    }
    if view.sweeps.iter().any(|&sweeps| sweeps > 0) {
        by_seat(f, "; sweeps: ", &|f, seat| Display::fmt(&view.sweeps[seat], f))?;
    }
    if view.pot != Pot::EMPTY {
        write!(f, "; pot: {}", view.pot)?;
    }
    if view.rules != Rules::STANDARD {
        write!(f, "; rules: {}", view.rules)?;
    }
    Ok(())
}

fn write_pile(f: &mut Formatter, named: CardSet, tally: Tally) -> Result {
    match (named.len(), tally.hidden) {
        (_, 0) => write_cards(f, named),
        (0, _) => Display::fmt(&tally, f),
        _ => write!(f, "{named} {tally}"),
    }
}

fn words_or(f: &mut Formatter, words: impl Iterator<Item = String>, none: &str) -> Result {
    let text = joined(words, " ");
    f.write_str(if text.is_empty() { none } else { &text })
}
