//! Reading house rules.

use std::fmt;
use std::str::FromStr;

use super::cards::listed;
use super::tokens::{Text, Token};
use crate::error::{Error, Result};
use crate::rules::{HouseRule, NAMED_GAMES, Rules, Setting};
use crate::text::joined;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Rule(HouseRule),
    Set(Setting, u16),
}

/// One word of the rules, with the typed word that stands for it or brings it, if it was not typed itself.
#[derive(Clone, Copy)]
struct Word {
    meaning: Meaning,
    source: Option<&'static str>,
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.meaning {
            Meaning::Rule(rule) => write!(f, "'{}'", rule.word()),
            Meaning::Set(setting, number) => write!(f, "'{}={number}'", setting.word()),
        }?;
        self.source.iter().try_for_each(|source| write!(f, " (from '{source}')"))
    }
}

impl Word {
    fn setting(self) -> Option<(Setting, u16)> {
        if let Meaning::Set(setting, number) = self.meaning { Some((setting, number)) } else { None }
    }

    fn conflicts_with(self, other: Word) -> bool {
        match (self.meaning, other.meaning) {
            (Meaning::Rule(a), Meaning::Rule(b)) => HouseRule::CONFLICTS.contains(&(a, b)),
            (Meaning::Rule(rule), Meaning::Set(setting, _)) => setting.conflict() == Some(rule),
            // A number that is typed replaces a name's.
            (Meaning::Set(a, m), Meaning::Set(b, n)) => a == b && m != n && self.source == other.source,
            _ => false,
        }
    }
}

pub fn read_rules(tokens: &[Token]) -> Result<Rules> {
    if listed(tokens).is_empty() {
        return Ok(Rules::STANDARD);
    }
    let words = read_words(listed(tokens))?;
    for &a in &words {
        if let Some(b) = words.iter().find(|&&b| a.conflicts_with(b)) {
            return Err(conflict(tokens[0], a, b));
        }
    }
    let is_named = |rule: &HouseRule| words.iter().any(|word| word.meaning == Meaning::Rule(*rule));
    let settings = words.iter().rev().filter_map(|word| word.setting());
    Ok(settings.fold(Rules::new(HouseRule::all().filter(is_named)), |rules, (setting, n)| rules.with(setting, n)))
}

/// Each meaning once: the typed words, what they bring, and then a named game's.
fn read_words(mut tokens: &[Token]) -> Result<Vec<Word>> {
    let (mut words, mut game) = (Vec::<Word>::new(), None);
    while let [token, after @ ..] = tokens {
        tokens = after;
        let meaning = if let Some(setting) = Setting::all().find(|setting| token.is(setting.word())) {
            let number;
            (number, tokens) = read_number(*token, setting, after)?;
            Meaning::Set(setting, number)
        } else if let Some(rule) = HouseRule::all().find(|rule| token.is(rule.word())) {
            Meaning::Rule(rule)
        } else if let Some(named) = NAMED_GAMES.into_iter().find(|(name, _)| token.is(name)) {
            match game.replace(named).filter(|&other| other != named) {
                Some((other, _)) => return Err(conflict(*token, format!("'{other}'"), format!("'{}'", named.0))),
                None => continue,
            }
        } else if token.is("standard") {
            continue;
        } else {
            return Err(unknown(*token));
        };
        let word = Word { meaning, source: None };
        if let Some(other) = words.iter().find(|other| other.conflicts_with(word)) {
            return Err(conflict(*token, other, word));
        }
        if words.iter().all(|other| other.meaning != meaning) {
            words.push(word);
        }
    }
    for word in words.clone() {
        if let Meaning::Rule(rule) = word.meaning {
            words.extend(
                rule.brings().map(|brought| Word { meaning: Meaning::Rule(brought), source: Some(rule.word()) }),
            );
        }
    }
    if let Some((name, text)) = game {
        words.extend(
            read_words(&Text::new(text)?.tokens())?.into_iter().map(|word| Word { source: Some(name), ..word }),
        );
    }
    Ok(words)
}

fn unknown(token: Token) -> Error {
    let settings = Setting::all().map(|setting| format!("{}=N", setting.word()));
    let words = NAMED_GAMES.into_iter().map(|(name, _)| name).chain(HouseRule::all().map(HouseRule::word));
    let words: Vec<String> = ["standard"].into_iter().chain(words).map(String::from).chain(settings).collect();
    token.unknown("a house rule", &words)
}

/// Reads the `=N` after a setting's word, and returns what follows too.
fn read_number<'t, 'a>(word: Token, setting: Setting, after: &'t [Token<'a>]) -> Result<(u16, &'t [Token<'a>])> {
    let (name, range) = (setting.word(), setting.range());
    match after {
        [equals, number, rest @ ..] if equals.is("=") => match number.number().map(u16::try_from) {
            Some(Ok(points)) if range.contains(&points) => Ok((points, rest)),
            _ => Err(number.unreadable(format_args!(
                "is not a number for {name}: it must be from {} points",
                joined([range.start(), range.end()], " to ")
            ))),
        },
        _ => Err(word.unreadable(format_args!("needs its points, as in {name}={}", (*range.end()).min(11)))),
    }
}

fn conflict(at: Token, a: impl fmt::Display, b: impl fmt::Display) -> Error {
    Error::Notation(at.locate(format_args!("the rules {a} and {b} conflict: choose one of them")))
}

/// Far above any target, and low enough that adding a round's points cannot overflow.
pub const MAX_SCORE: u32 = 1_000_000_000;

/// Each side's points, as in `19 18`, `19,18` or `19 / 18`.
pub fn read_scores(text: &str) -> Result<Vec<u32>> {
    let score = |token: Token| {
        let refusal = || token.unreadable(format_args!("is not a score: it must be from 0 to {MAX_SCORE} points"));
        token.number().filter(|&points| points <= MAX_SCORE).ok_or_else(refusal)
    };
    Text::new(text)?
        .tokens()
        .into_iter()
        .filter(|token| !token.is_any(&["/", ":", "(", ")", "[", "]"]))
        .map(score)
        .collect()
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules> {
        read_rules(&Text::new(text)?.tokens())
    }
}
