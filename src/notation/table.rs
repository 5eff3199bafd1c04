//! Reading loose cards and builds.

use std::str::FromStr;

use super::cards::Named;
use super::tokens::{Text, Token, empty};
use crate::cards::CardSet;
use crate::error::{Error, Result};
use crate::movegen::Turn;
use crate::round::validity;
use crate::round::{Build, MAX_BUILDS, Table};
use crate::rules::{HouseRule, MAX_PLAYERS, Rules, Seat};
use crate::text::joined;

const EXAMPLE: &str = "[3H 5S =8 @0]";
const FORM: &str = "a build is written as its cards, its value and its owner's seat";

pub fn read_table(tokens: &[Token], rules: Rules, players: u8, named: &mut Named) -> Result<Table> {
    let mut loose = CardSet::EMPTY;
    let mut builds = Vec::new();
    // A dash says that there are no loose cards, so builds may follow it.
    let mut rest = match tokens {
        [dash, builds @ ..] if dash.is("-") && builds.first().is_none_or(|token| token.is("[")) => builds,
        _ => tokens,
    };
    while let [first, after @ ..] = rest {
        if !first.is("[") {
            loose = loose.with(named.card(*first)?);
            rest = after;
            continue;
        }
        let mut depth = 1;
        let end = after.iter().position(|token| {
            depth += i32::from(token.is("[")) - i32::from(token.is("]"));
            depth == 0
        });
        let end = end.ok_or_else(|| first.unreadable("opens a build that no ']' closes"))?;
        builds.push(read_build(*first, &after[..end], rules, players, named)?);
        if builds.len() > MAX_BUILDS {
            return Err(first.invalid("the builds leave no card for their owners to hold"));
        }
        rest = &after[end + 1..];
    }
    Ok(Table::new(loose, builds))
}

/// Reads what lies between a build's brackets, where groups may have brackets of their own.
fn read_build(open: Token, inside: &[Token], rules: Rules, players: u8, named: &mut Named) -> Result<Build> {
    let (mut cards, mut value, mut owner) = (CardSet::EMPTY, None, None);
    let (mut groups, mut before_group) = (Vec::new(), None);
    let mut tokens = inside.iter().copied();
    while let Some(token) = tokens.next() {
        let (slot, what) = match token.text {
            "=" => (&mut value, "value"),
            "@" => (&mut owner, "owner's seat"),
            "[" => {
                before_group = Some(cards);
                continue;
            }
            "]" => {
                groups.extend(before_group.take().map(|before| cards - before).filter(|group| !group.is_empty()));
                continue;
            }
            _ => {
                cards = cards.with(named.card(token).map_err(|error| match error {
                    Error::Notation(why) => Error::Notation(format!("{why}; {FORM}, as in {EXAMPLE}")),
                    error => error,
                })?);
                continue;
            }
        };
        let typed = tokens.next().unwrap_or(token);
        let number = typed.number().ok_or_else(|| {
            typed.unreadable(format_args!("does not give the build's {what}: write a number, as in {EXAMPLE}"))
        })?;
        if slot.replace(number).is_some() {
            return Err(token.unreadable(format_args!("gives the build's {what} a second time")));
        }
    }
    let lacks = |what: String| Error::Notation(open.locate(format_args!("the build [{cards}] needs {what}")));
    let owner = owner.ok_or_else(|| lacks(format!("its owner's seat, as in {EXAMPLE}")))?;
    let values = |cards| validity::build_values(cards, rules).map(|value| u32::from(value.get()));
    // The largest sum, since an ace may be a group of 14 by itself.
    let value = value.or(groups.iter().map(|group| group.rank_sum()).max());
    // Left out, the value is the sum of the cards, provided that they can make no other.
    if value.is_none() && cards.len() > 1 && values(cards).any(|value| value != cards.rank_sum()) {
        return Err(lacks(format!(
            "its value, since it can be a multiple build: write ={}",
            joined(values(cards), " or =")
        )));
    }
    let value = value.unwrap_or(cards.rank_sum());
    let build = validity::build(cards, value, owner, rules, players).map_err(|why| open.invalid(why))?;
    match groups.into_iter().find(|&group| values(group).all(|made| made != value)) {
        Some(group) => {
            Err(open.invalid(format_args!("in the build {build}, the group [{group}] does not make {value}")))
        }
        None => Ok(build),
    }
}

/// Reads a build that some rules allow.
impl FromStr for Build {
    type Err = Error;

    fn from_str(text: &str) -> Result<Build> {
        let text = Text::new(text)?;
        let tokens = text.tokens();
        let first = tokens.first().ok_or_else(|| empty("a build", EXAMPLE))?;
        let read = |rule| read_table(&tokens, Rules::new([rule]), MAX_PLAYERS as u8, &mut Named::default());
        let table = read(HouseRule::Royal).or_else(|error| read(HouseRule::HandValues).or(Err(error)))?;
        match table.builds() {
            &[build] if table.loose.is_empty() => Ok(build),
            _ => Err(Error::Notation(first.locate(format_args!("expected one build and no more, such as {EXAMPLE}")))),
        }
    }
}

/// Seat 0's hand and the table, with nothing said of the other seats, which may own builds all the same.
pub struct HandAndTable {
    hand: CardSet,
    table: Table,
    rules: Rules,
}

impl HandAndTable {
    pub fn read(hand: &str, table: &str, rules: Rules) -> Result<HandAndTable> {
        let mut named = Named::default();
        let hand = named.cards(&Text::new(hand)?.tokens())?;
        let table = read_table(&Text::new(table)?.tokens(), rules, MAX_PLAYERS as u8, &mut named)?;
        validity::hand_size(Seat::default(), hand.len())?;
        validity::builds(table.builds(), rules)?;
        validity::owner(Seat::default(), hand, table.builds(), rules)?;
        Ok(HandAndTable { hand, table, rules })
    }

    pub fn mover(&self) -> Turn<'_> {
        Turn::new(self.hand, &self.table, Seat::default(), self.rules)
    }
}
