//! The lines before the first round. They may come in any order, so they are judged together.

use super::RecordError;
use super::line::Keyword;
use super::names::Names;
use crate::error::{Error, Result};
use crate::notation::read_scores;
use crate::round::{Scores, validity};
use crate::rules::{Pot, Rules, Seat};

/// Each value that is given, with its line.
#[derive(Clone, Default)]
pub struct Heading {
    seats: Option<(Names, u32)>,
    pub rules: Option<(Rules, u32)>,
    scores: Option<(Vec<u32>, u32)>,
    pub pot: Option<(Pot, u32)>,
    dealer: Option<(String, u32)>,
}

/// Who plays what, and how the game stands before its next round.
#[derive(Clone)]
pub struct Standing {
    pub names: Names,
    pub rules: Rules,
    pub scores: Scores,
    pub pot: Pot,
    /// `None` if no line names one.
    pub dealer: Option<Seat>,
}

impl Heading {
    pub fn read(&mut self, keyword: Keyword, text: &str, line: u32) -> Result<()> {
        fn set<T>(slot: &mut Option<(T, u32)>, value: T, line: u32) -> Option<u32> {
            slot.replace((value, line)).map(|(_, earlier)| earlier)
        }
        let earlier = match keyword {
            Keyword::Seats => set(&mut self.seats, Names::read(text)?, line),
            Keyword::Rules => set(&mut self.rules, text.parse()?, line),
            Keyword::Scores => set(&mut self.scores, read_scores(text)?, line),
            Keyword::Pot => set(&mut self.pot, text.parse()?, line),
            _ => set(&mut self.dealer, text.into(), line),
        };
        earlier.map_or(Ok(()), |line| Err(Error::Notation(format!("'{keyword}' was already given, on line {line}"))))
    }

    /// What the lines come to, with `players` and `rules` for those that are not given.
    pub fn standing(&self, players: u8, rules: Rules) -> std::result::Result<Standing, RecordError> {
        let (names, seats_line) = self.seats.clone().unwrap_or_else(|| (Names::numbers(players), 0));
        let (rules, rules_line) = self.rules.unwrap_or((rules, 0));
        let players = validity::players(names.players().into(), rules);
        let sides = rules.sides(players.map_err(RecordError::at(seats_line.max(rules_line)))?);
        let (scores, scores_line) = self.scores.clone().unwrap_or_else(|| (vec![0; sides.into()], 0));
        let (pot, pot_line) = self.pot.unwrap_or_default();
        let dealer = self.dealer.as_ref().map(|(name, line)| names.seat(name).map_err(RecordError::at(*line)));
        Ok(Standing {
            scores: validity::scores(&scores, sides, rules).map_err(RecordError::at(scores_line))?,
            pot: validity::pot(pot, rules).map_err(RecordError::at(pot_line))?,
            dealer: dealer.transpose()?,
            names,
            rules,
        })
    }
}
