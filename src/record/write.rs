//! The canonical text of a record. It has every name and suit, and leaves out the lines that only repeat a default.

use std::fmt::{Display, Formatter, Result};

use super::Record;
use super::entry::{Event, Start};
use crate::notation::Onlooker;
use crate::round::Scores;
use crate::rules::{Pot, Seat};
use crate::text::joined;

impl Display for Record {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (names, first) = (self.names(), self.rounds.first());
        write!(f, "seats: {names}\nrules: {}", self.rules())?;
        let scores = first.map_or(self.scores(), |round| &round.scores);
        if scores.iter().any(|&points| points > 0) {
            write_scores(f, scores)?;
        }
        write_pot(f, first.map_or(self.standing.pot, |round| round.start.view().pot))?;
        for (index, round) in self.rounds.iter().enumerate() {
            f.write_str("\n")?;
            match &round.start {
                Start::Hidden(view) if round.start.is_new_deal() => {
                    self.write_dealer(f, index, round.start.dealer())?;
                    write!(f, "\ntable: {}", view.table)
                }
                Start::Hidden(view) => write!(f, "\nstart: {}", Onlooker(view)),
                Start::Position(position) => write!(f, "\nstart: {position}"),
            }?;
            for entry in &round.entries {
                match entry.event {
                    Event::Holds(hand) => write!(f, "\n{} holds {hand}", &names[entry.seat]),
                    Event::Plays(mv) => write!(f, "\n{}: {mv}", &names[entry.seat]),
                }?;
            }
            if let Some(end) = &round.end {
                write_scores(f, &end.scores)?;
                write_pot(f, end.pot)?;
            }
        }
        self.write_dealer(f, self.rounds.len(), self.dealer())
    }
}

impl Record {
    fn write_dealer(&self, f: &mut Formatter, index: usize, dealer: Seat) -> Result {
        if dealer == self.dealer_of(index) { Ok(()) } else { write!(f, "\ndealer: {}", &self.names()[dealer]) }
    }
}

fn write_scores(f: &mut Formatter, scores: &Scores) -> Result {
    write!(f, "\nscores: {}", joined(scores, " "))
}

fn write_pot(f: &mut Formatter, pot: Pot) -> Result {
    if pot == Pot::EMPTY { Ok(()) } else { write!(f, "\npot: {pot}") }
}
