//! Reads a record line by line, and stops at the first after which no deal fits.

use std::sync::Arc;

use strum::VariantNames;

use super::entry::{Entry, Event, Start};
use super::evidence::{Conflict, Evidence};
use super::line::{Keyword, Line, lines, words};
use super::round::RecordedRound;
use super::{Expects, MAX_RECORD, Record, RecordError};
use crate::cards::CardSet;
use crate::error::Error;
use crate::movegen::IllegalMove;
use crate::notation::{Fields, MAX_TEXT, read_scores, resolve_play};
use crate::round::{RoundEnd, TABLE_SIZE, View, validity, winner};
use crate::rules::{Pot, Rules, Seat};
use crate::text::{counted, joined};

pub const NO_ROUND: &str = "no round has started: give its first four cards, as in 'table: AC 7H 8C QD'";

/// Why a line is refused, and which line that is if it is not the one being read.
struct LineError(Option<u32>, String);

type Result<T = ()> = std::result::Result<T, LineError>;

impl From<RecordError> for LineError {
    fn from(error: RecordError) -> LineError {
        LineError(Some(error.line), error.cause)
    }
}

impl From<Error> for LineError {
    fn from(error: Error) -> LineError {
        refusal(error)
    }
}

fn refusal(cause: impl ToString) -> LineError {
    LineError(None, cause.to_string())
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(refusal(otherwise())) }
}

impl Record {
    /// The record with those lines added. They are numbered on from the ones before.
    pub fn with_lines(mut self, text: &str) -> std::result::Result<Record, RecordError> {
        self.length += text.chars().count();
        if self.length > MAX_RECORD {
            let cause = format!("the record is too long: the limit is {MAX_RECORD} characters");
            return Err(RecordError { line: self.lines + 1, cause });
        }
        for typed in lines(text) {
            self.lines += 1;
            self.read(typed)
                .map_err(|LineError(line, cause)| RecordError { line: line.unwrap_or(self.lines), cause })?;
        }
        self.close_heading().map(|()| self)
    }

    fn close_heading(&mut self) -> std::result::Result<(), RecordError> {
        if self.rounds.is_empty() {
            self.standing = self.heading.standing(2, Rules::STANDARD)?;
        }
        Ok(())
    }

    fn read(&mut self, typed: &str) -> Result {
        require(typed.chars().nth(MAX_TEXT).is_none(), || format!("a line has at most {MAX_TEXT} characters"))?;
        match Line::read(typed) {
            None => Ok(()),
            Some(Line::Field(Keyword::Table, text)) => self.read_table(text),
            Some(Line::Field(Keyword::Start, text)) => self.read_start(text),
            Some(Line::Field(keyword, text)) if self.rounds.is_empty() => {
                Ok(self.heading.read(keyword, text, self.lines)?)
            }
            Some(Line::Field(keyword @ (Keyword::Seats | Keyword::Rules), _)) => {
                Err(refusal(format!("'{keyword}' must come before the first round")))
            }
            Some(Line::Field(Keyword::Scores, text)) => self.read_scores(text),
            Some(Line::Field(Keyword::Pot, text)) => self.read_pot(text),
            Some(Line::Field(Keyword::Dealer, text)) => self.read_dealer(text),
            Some(Line::Holds { name, cards }) => self.read_holds(&name, &cards),
            Some(Line::Play { name, text }) => self.read_play(name, text),
        }
    }

    /// Refuses a line that cannot stand where the record expects another kind.
    fn expect(&self, kinds: &[Expects]) -> Result {
        require(kinds.contains(&self.expects()), || match (self.expects(), &self.evidence) {
            (_, None) => NO_ROUND.into(),
            (Expects::Play, Some(Evidence { setup, .. })) => format!(
                "the round is not over: it has {} left, and it is {}'s turn",
                counted(setup.plays_left() as u64, "play"),
                self.names().spoken(setup.turn)
            ),
            (Expects::Scores, _) => {
                "the round is over, but its start hid cards that score: give the totals with 'scores:'".into()
            }
            (Expects::Over, _) => format!("the game is over, at {}", joined(self.scores(), " to ")),
            _ => "the round is over: start the next with 'table:' and its four cards".into(),
        })
    }

    fn read_table(&mut self, text: &str) -> Result {
        self.close_heading()?;
        self.expect(&[Expects::Table])?;
        let cards: CardSet = text.parse()?;
        require(cards.len() == TABLE_SIZE, || {
            format!("a round starts with four cards on the table, not {}", cards.len())
        })?;
        let (players, rules) = (self.names().players(), self.rules().of_round(self.scores()));
        self.start(Start::dealt(cards, players, self.dealer(), rules, self.standing.pot))
    }

    /// What the lines above give and the start leaves out, it takes from them, and the other way round.
    fn read_start(&mut self, text: &str) -> Result {
        require(self.rounds.is_empty(), || "'start' can only take the place of the first 'table'".into())?;
        let names =
            |field: &str| words(&text.replace(';', " ")).split(' ').any(|word| word.eq_ignore_ascii_case(field));
        let rules = self.heading.rules.filter(|_| !names("rules")).map(|(rules, _)| format!("; rules: {rules}"));
        let pot = self.heading.pot.filter(|_| !names("pot")).map(|(pot, _)| format!("; pot: {pot}"));
        let mut fields = Fields::read(&[text.into(), rules.unwrap_or_default(), pot.unwrap_or_default()].concat())?;
        let (start, hand) = if !fields.hides_cards() {
            (Start::Position(fields.into_position()?), None)
        } else if fields.shows_a_hand() {
            let view = fields.into_view()?;
            (Start::hidden(view.clone()), Some((view.seat, view.hand)))
        } else {
            (Start::hidden(fields.into_onlookers_view()?), None)
        };
        let View { players, rules, pot, .. } = start.view();
        self.standing = self.heading.standing(players, rules)?;
        let agrees = |agrees, what: &str| require(agrees, || format!("the start does not agree with the {what} above"));
        agrees(players == self.names().players(), "seats")?;
        agrees(rules == self.rules() || rules == self.rules().of_round(self.scores()), "rules")?;
        agrees(self.heading.pot.is_none_or(|(given, _)| given == pot), "pot")?;
        agrees(self.standing.dealer.is_none_or(|given| given == start.dealer()), "dealer")?;
        self.start(start)?;
        hand.map_or(Ok(()), |(seat, hand)| self.enter(seat, Event::Holds(hand)))
    }

    fn start(&mut self, start: Start) -> Result {
        let (line, scores) = (self.lines, self.scores().clone());
        let evidence = Evidence::new(&start, line);
        let round = RecordedRound { scores, start, line, entries: vec![], end: None };
        evidence.check().map_err(|conflict| refusal(round.explain(conflict, line, self.names())))?;
        self.rounds.push(Arc::new(round));
        (self.evidence, self.standing.dealer) = (Some(evidence), None);
        self.score_if_over();
        Ok(())
    }

    fn read_holds(&mut self, name: &str, cards: &str) -> Result {
        require(!name.is_empty(), || "say whose hand it is, as in 'Ann holds 6C 7D 8S 10S'".into())?;
        self.close_heading()?;
        let seat = self.names().seat(name)?;
        self.expect(&[Expects::Play])?;
        self.enter(seat, Event::Holds(cards.parse()?))
    }

    fn read_play(&mut self, name: Option<&str>, text: &str) -> Result {
        self.close_heading()?;
        let named = name.map(|name| self.names().seat(name)).transpose().map_err(|error| {
            refusal(format!("{error}; a line may also start with {}", Keyword::VARIANTS.join(", ")))
        })?;
        self.expect(&[Expects::Play])?;
        let (Some(Evidence { setup, .. }), Some(round)) = (&self.evidence, self.rounds.last()) else { return Ok(()) };
        let (names, seat) = (self.names(), setup.turn);
        if let Some(named) = named.filter(|&named| named != seat) {
            return Err(refusal(format!("it is {}'s turn, not {}'s", names.spoken(seat), names.spoken(named))));
        }
        let mv = resolve_play(&setup.table, seat, setup.rules, text).map_err(|error| match error {
            Error::IllegalMove(IllegalMove::NotInHand(card)) => {
                refusal(round.explain(Conflict::Elsewhere(card), self.lines, names))
            }
            Error::IllegalMove(illegal) => match illegal.build() {
                Some(build) => refusal(format!("{illegal} (built on line {})", round.line_of(build))),
                None => refusal(illegal),
            },
            error => refusal(error),
        })?;
        self.enter(seat, Event::Plays(mv))
    }

    /// Adds to the round in play.
    fn enter(&mut self, seat: Seat, event: Event) -> Result {
        let (Some(evidence), Some(round)) = (&mut self.evidence, self.rounds.last_mut()) else { return Ok(()) };
        let entry = Entry { seat, event, line: self.lines };
        evidence.add(entry).map_err(|conflict| refusal(round.explain(conflict, entry.line, &self.standing.names)))?;
        Arc::make_mut(round).entries.push(entry);
        self.score_if_over();
        Ok(())
    }

    fn score_if_over(&mut self) {
        if let Some(evidence) = self.evidence.as_ref().filter(|each| each.setup.is_over() && each.fixes_score()) {
            self.end_round(evidence.example().round_end(self.scores()));
        }
    }

    fn end_round(&mut self, end: RoundEnd) {
        (self.standing.scores, self.standing.pot) = (end.scores.clone(), end.pot);
        if let Some(round) = self.rounds.last_mut() {
            Arc::make_mut(round).end = Some(end);
        }
    }

    /// The scores are checked, unless the cards do not give them.
    fn read_scores(&mut self, text: &str) -> Result {
        self.expect(&[Expects::Table, Expects::Scores, Expects::Over])?;
        let (given, known) = (read_scores(text)?, self.scores());
        let stands = |how| format!("the scores are {how}{}, not {}", joined(known, " "), joined(&given, " "));
        if self.expects() != Expects::Scores {
            return require(given == known[..], || stands(""));
        }
        let rises = given.len() == known.len() && given.iter().zip(known).all(|(after, before)| after >= before);
        require(rises, || stands("at least "))?;
        let winner = winner(&given, self.rules());
        self.end_round(RoundEnd { scores: given.into_iter().collect(), winner, pot: Pot::EMPTY });
        Ok(())
    }

    /// Likewise the pot.
    fn read_pot(&mut self, text: &str) -> Result {
        self.expect(&[Expects::Table, Expects::Over])?;
        let (given, known): (Pot, _) = (text.parse()?, self.standing.pot);
        if self.evidence.as_ref().is_some_and(Evidence::fixes_score) {
            let known_words = if known == Pot::EMPTY { "empty".into() } else { known.to_string() };
            return require(given == known, || format!("the pot is {known_words}, not {given}"));
        }
        let pot = validity::pot(given, self.rules()).map_err(refusal)?;
        self.end_round(RoundEnd { scores: self.scores().clone(), winner: self.winner(), pot });
        Ok(())
    }

    fn read_dealer(&mut self, name: &str) -> Result {
        self.expect(&[Expects::Table])?;
        require(self.standing.dealer.is_none(), || "the next round's dealer was already given".into())?;
        self.standing.dealer = Some(self.names().seat(name)?);
        Ok(())
    }
}
