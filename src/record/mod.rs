//! What people at a table saw of a game, as text: docs/records.md has the format.
//!
//! `line` cuts up a line, and `reader` acts on it. `evidence` follows a round forward with its hands hidden, and
//! `replay` works back from its end to the hands that can be deduced.

mod entry;
mod evidence;
mod heading;
mod line;
mod names;
mod reader;
mod replay;
mod round;
#[cfg(test)]
mod tests;
mod write;

use std::fmt::Display;
use std::sync::Arc;

use evidence::Evidence;
use heading::{Heading, Standing};
pub use line::{is_record, outline};
pub use names::Names;
pub use replay::Replay;
use round::RecordedRound;

use crate::cards::{Card, CardSet};
use crate::movegen::Turn;
use crate::round::{History, Past, Scores, View};
use crate::rules::{Pot, Rules, Seat, Side};

/// The most characters in a record, comments included. A round takes about 1,200.
pub const MAX_RECORD: usize = 16_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RecordError {
    pub line: u32,
    pub cause: String,
}

impl RecordError {
    fn at<E: Display>(line: u32) -> impl FnOnce(E) -> RecordError {
        move |cause| RecordError { line, cause: cause.to_string() }
    }
}

/// The kind of line that a record needs in order to go on.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Expects {
    Table,
    Play,
    /// A round is over whose start hid cards that score.
    Scores,
    /// None, since the game is won.
    Over,
}

/// A record that some deal fits.
///
/// ```
/// use casino::record::Record;
///
/// let record = Record::default().with_lines("seats: Ann / Bo\ntable: AC 7H 8C QD\nAnn holds 6C 7D 8S 10S")?;
/// let (view, ..) = record.view(None)?;
/// assert_eq!(view.to_string(), "hands: 6C 7D 8S 10S / 4 hidden; table: AC 7H 8C QD; turn: 0; stock: 40 hidden");
/// assert_eq!(record.with_lines("Bo: 3H trails").err().unwrap().to_string(), "line 4: it is Ann's turn, not Bo's");
/// # Ok::<(), casino::record::RecordError>(())
/// ```
#[derive(Clone)]
pub struct Record {
    heading: Heading,
    standing: Standing,
    rounds: Vec<Arc<RecordedRound>>,
    /// That of the last round.
    evidence: Option<Evidence>,
    /// How many lines and characters have been read.
    lines: u32,
    length: usize,
}

impl Default for Record {
    fn default() -> Record {
        Record::before_play(Names::numbers(2), Rules::STANDARD, Scores::from_iter([0, 0]))
    }
}

impl Record {
    fn before_play(names: Names, rules: Rules, scores: Scores) -> Record {
        let standing = Standing { names, rules, scores, pot: Pot::EMPTY, dealer: None };
        Record { heading: Heading::default(), standing, rounds: vec![], evidence: None, lines: 0, length: 0 }
    }

    pub fn names(&self) -> &Names {
        &self.standing.names
    }

    pub fn rules(&self) -> Rules {
        self.standing.rules
    }

    /// After the rounds whose score is known.
    pub fn scores(&self) -> &Scores {
        &self.standing.scores
    }

    pub fn winner(&self) -> Option<Side> {
        self.rounds.last()?.end.as_ref()?.winner
    }

    pub fn round_count(&self) -> usize {
        self.rounds.len()
    }

    /// Works out the round of that index.
    pub fn replay(&self, index: usize) -> Option<Replay> {
        self.rounds.get(index).map(|round| Replay::new(round))
    }

    /// Who deals the next round.
    pub fn dealer(&self) -> Seat {
        self.standing.dealer.unwrap_or_else(|| self.dealer_of(self.rounds.len()))
    }

    /// Who deals the round of that index unless a line says otherwise: the last seat, and then the next each time.
    fn dealer_of(&self, index: usize) -> Seat {
        let players = self.names().players();
        index.checked_sub(1).map_or(Seat::new(players - 1), |before| self.rounds[before].start.dealer().next(players))
    }

    pub fn expects(&self) -> Expects {
        match self.rounds.last() {
            _ if self.in_play().is_some() => Expects::Play,
            Some(round) if round.end.is_none() => Expects::Scores,
            _ if self.winner().is_some() => Expects::Over,
            _ => Expects::Table,
        }
    }

    /// The evidence of a round that has started and is not over.
    fn in_play(&self) -> Option<&Evidence> {
        self.evidence.as_ref().filter(|evidence| !evidence.setup.is_over())
    }

    /// The seats whose hand some line gives.
    pub fn shown(&self) -> impl Iterator<Item = Seat> {
        let entries = || self.rounds.iter().flat_map(|round| &round.entries);
        let is_shown = move |&seat: &Seat| entries().any(|entry| entry.seat == seat && entry.is_hand());
        Seat::all(self.names().players()).filter(is_shown)
    }

    /// The text without what only the other seats could see: their hands, and the order of the stock.
    pub fn seen_by(&self, seat: Seat) -> String {
        let rounds = self.rounds.iter().map(|round| Arc::new(round.seen_by(seat))).collect();
        Record { rounds, ..self.clone() }.to_string()
    }

    /// The cards that the seat may hold now.
    pub fn candidates(&self, seat: Seat) -> CardSet {
        self.in_play().map_or(CardSet::EMPTY, |evidence| evidence.candidates(seat))
    }

    /// The mover's choices with `card`, whatever else the hand may hold.
    pub fn mover(&self, card: Card) -> Option<Turn<'_>> {
        self.in_play().map(|evidence| evidence.mover(card))
    }

    /// What that seat, or else the mover, knows at the end of the record.
    pub fn view(&self, seat: Option<Seat>) -> Result<(View, Past, Scores), RecordError> {
        let missing = RecordError::at(self.lines + 1);
        let Some(round) = self.rounds.last() else { return Err(missing(reader::NO_ROUND.into())) };
        let replay = Replay::new(round);
        let seat = seat.unwrap_or(replay.history.position().turn);
        let (view, past) = replay.view(seat, replay.last_moment()).ok_or_else(|| {
            let (spoken, name) = (self.names().spoken(seat), &self.names()[seat]);
            missing(format!("the record does not give {spoken}'s hand: add the line '{name} holds' with its cards"))
        })?;
        Ok((view, past, replay.scores))
    }
}

/// The text of the record that `seat`, or else an onlooker, has of a game's rounds, of which there is at least one.
pub fn transcript(rounds: &[History], names: Names, rules: Rules, mut scores: Scores, seat: Option<Seat>) -> String {
    let mut record = Record::before_play(names, rules, scores.clone());
    for history in rounds {
        let round = RecordedRound::seen(history, scores.clone(), seat);
        scores = round.end.as_ref().map_or(scores, |end| end.scores.clone());
        record.rounds.push(Arc::new(round));
    }
    record.to_string()
}
