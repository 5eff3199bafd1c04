//! The canonical text of rules, tables, positions and views. Cards, builds and moves write themselves.

use std::fmt::{Display, Formatter, Result};

use crate::cards::CardSet;
use crate::round::{Position, Table, Tally, View};
use crate::rules::{Pot, Rules};
use crate::text::{counted, joined};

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

impl<const N: usize> Display for Table<N> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let loose = self.loose.into_iter().map(|card| card.to_string());
        words_or(f, loose.chain(self.builds().iter().map(ToString::to_string)), "-")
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
        write_round(f, &self.view(self.turn), |seat| self.hands[seat].to_string(), &joined(self.stock.iter(), " "))
    }
}

impl Display for View {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let hidden = |count: u8| format!("{count} hidden");
        let hand = |seat| if seat == self.seat.index() { self.hand.to_string() } else { hidden(self.hand_sizes[seat]) };
        write_round(f, self, hand, &hidden(self.stock_size))
    }
}

/// Writes what all can see from `view`, and the hands and the stock as given.
fn write_round(f: &mut Formatter, view: &View, hand: impl Fn(usize) -> String, stock: &str) -> Result {
    let by_seat = |entry: &dyn Fn(usize) -> String| joined((0..view.players.into()).map(entry), " / ");
    write!(f, "hands: {}; table: {}; turn: {}", by_seat(&hand), view.table, view.turn)?;
    if view.stock_size > 0 {
        write!(f, "; stock: {stock}")?;
    }
    if view.pile_sizes().iter().any(|&size| size > 0) {
        write!(f, "; piles: {}", by_seat(&|seat| pile(view.piles[seat], view.tallies[seat])))?;
    }
    if let Some(last) = view.last {
        write!(f, "; last: {last}")?;
    }
    if view.sweeps.iter().any(|&sweeps| sweeps > 0) {
        write!(f, "; sweeps: {}", by_seat(&|seat| view.sweeps[seat].to_string()))?;
    }
    if view.pot != Pot::EMPTY {
        write!(f, "; pot: {}", view.pot)?;
    }
    if view.rules != Rules::STANDARD {
        write!(f, "; rules: {}", view.rules)?;
    }
    Ok(())
}

fn pile(named: CardSet, tally: Tally) -> String {
    match (named.len(), tally.hidden) {
        (_, 0) => named.to_string(),
        (0, _) => tally.to_string(),
        _ => format!("{named} {tally}"),
    }
}

fn words_or(f: &mut Formatter, words: impl Iterator<Item = String>, none: &str) -> Result {
    let text = joined(words, " ");
    f.write_str(if text.is_empty() { none } else { &text })
}
