//! What the seats are called.

use std::ops::Index;

use strum::VariantNames;
use unicode_normalization::UnicodeNormalization;

use super::line::{HOLDS, Keyword, trimmed, words};
use crate::error::{Error, Result};
use crate::notation::plain;
use crate::round::validity;
use crate::rules::{Rules, Seat};
use crate::text::quoted;

const MAX_NAME: usize = 30;

/// The words that `casino follow` takes in place of a line.
const COMMANDS: [&str; 3] = ["undo", "hint", "quit"];

/// A name for each seat, as it is written and as it is compared.
#[derive(Clone)]
pub struct Names(Vec<(String, String)>);

impl Names {
    pub fn numbers(players: u8) -> Names {
        Names(Seat::all(players).map(|seat| (seat.to_string(), seat.to_string())).collect())
    }

    /// The names with `/` between them.
    pub fn read(text: &str) -> Result<Names> {
        let names = Vec::from_iter(text.split(|c| plain(c) == Some('/')).map(Some));
        Names::new(&names)
    }

    /// A seat with no name goes by its number.
    pub fn new(given: &[Option<&str>]) -> Result<Names> {
        let players = validity::players(given.len(), Rules::STANDARD).map_err(|_| {
            Error::Notation(format!("there must be two to four names, with '/' between them, not {}", given.len()))
        })?;
        let mut names = Names(Vec::new());
        for (seat, name) in Seat::all(players).zip(given) {
            let name = name.map_or_else(|| seat.to_string(), tidied);
            let key = key(&name);
            let fault = if key.is_empty() || name.chars().count() > MAX_NAME {
                format!("a name has 1 to {MAX_NAME} characters")
            } else if name.chars().any(|c| c.is_control() || plain(c).is_some_and(|c| "/:;#".contains(c))) {
                "a name has no / : ; # or control character".into()
            } else if Seat::all(players).any(|other| other != seat && key == other.to_string()) {
                "it is another seat's number".into()
            } else if Keyword::VARIANTS.contains(&&*key) || COMMANDS.contains(&&*key) {
                "that word has its own meaning in a record".into()
            } else if key.split(' ').any(|word| word == HOLDS) {
                format!("the word '{HOLDS}' gives a hand")
            } else if names.0.iter().any(|(_, other)| *other == key) {
                "another seat has it".into()
            } else {
                names.0.push((name, key));
                continue;
            };
            return Err(Error::Notation(format!("{} cannot be a name: {fault}", quoted(&name))));
        }
        Ok(names)
    }

    pub fn players(&self) -> u8 {
        self.0.len() as u8
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The seat with that name or number.
    pub fn seat(&self, name: &str) -> Result<Seat> {
        let key = key(name);
        let mut seats = Seat::all(self.players());
        seats
            .find(|seat| self.0[seat.index()].1 == key || key.as_bytes() == [b'0' + seat.get()])
            .ok_or_else(|| Error::Notation(format!("{} is not a seat: the seats are {self}", quoted(trimmed(name)))))
    }

    /// The name as a sentence has it, where a bare number would not do.
    pub fn spoken(&self, seat: Seat) -> String {
        if self[seat] == seat.to_string() { format!("seat {seat}") } else { self[seat].into() }
    }
}

impl Index<Seat> for Names {
    type Output = str;

    fn index(&self, seat: Seat) -> &str {
        &self.0[seat.index()].0
    }
}

impl std::fmt::Display for Names {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&Vec::from_iter(self.iter()).join(" / "))
    }
}

/// The name with single spaces, and with no invisible character but those that shape letters and emoji.
fn tidied(name: &str) -> String {
    let shown = name.chars().filter(|&c| plain(c).is_some() || matches!(c, '\u{200C}' | '\u{200D}' | '\u{FE0F}'));
    let name: String = shown.nfc().collect();
    let parts = trimmed(&name).split(|c: char| c.is_whitespace() && !c.is_control());
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" ")
}

/// What is left of a name when its case and its punctuation are ignored.
fn key(name: &str) -> String {
    let words = words(name);
    if words.is_ascii() { words.to_ascii_lowercase() } else { words.to_uppercase().to_lowercase().nfc().collect() }
}
