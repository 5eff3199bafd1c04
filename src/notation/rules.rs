//! Reading house rules.

use std::str::FromStr;

use super::cards::listed;
use super::tokens::{Text, Token};
use crate::error::{Error, Result};
use crate::rules::{HouseRule, Rules};

pub fn read_rules(tokens: &[Token]) -> Result<Rules> {
    let mut house_rules = Vec::new();
    let mut target = None;
    let mut rest = listed(tokens);
    while let [word, after @ ..] = rest {
        rest = after;
        if word.is("target") {
            let points;
            (points, rest) = read_target(*word, after)?;
            if let Some(other) = target.replace(points).filter(|&other| other != points) {
                return Err(conflict(*word, &format!("target={other}"), &format!("target={points}")));
            }
        } else if !word.is("standard") {
            house_rules.push(read_house_rule(*word)?);
        }
    }
    let rules = Rules::new(house_rules, target);
    match HouseRule::CONFLICTS.into_iter().find(|&(a, b)| rules.has(a) && rules.has(b)) {
        Some((a, b)) => Err(conflict(tokens[0], a.word(), b.word())),
        None => Ok(rules),
    }
}

fn read_house_rule(token: Token) -> Result<HouseRule> {
    HouseRule::WORDS.into_iter().find(|(_, word)| token.is(word)).map(|(rule, _)| rule).ok_or_else(|| {
        let words = HouseRule::WORDS.into_iter().map(|(_, word)| word).chain(["standard", "target=N"]);
        token.unreadable(format_args!("is not a house rule; did you mean '{}'?", token.nearest(words)))
    })
}

/// Reads the `=N` after the word `target`, and returns what follows too.
fn read_target<'t, 'a>(word: Token, after: &'t [Token<'a>]) -> Result<(u16, &'t [Token<'a>])> {
    match after {
        [equals, number, rest @ ..] if equals.is("=") => match number.number().map(u16::try_from) {
            Some(Ok(points @ 1..)) => Ok((points, rest)),
            _ => Err(number.unreadable(format_args!("is not a target: it must be from 1 to {} points", u16::MAX))),
        },
        _ => Err(word.unreadable("needs its points, as in target=11")),
    }
}

fn conflict(at: Token, a: &str, b: &str) -> Error {
    Error::Notation(at.locate(format_args!("the rules '{a}' and '{b}' conflict: choose one of them")))
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules> {
        read_rules(&Text::new(text)?.tokens())
    }
}
