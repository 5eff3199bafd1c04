//! Reading a move's words.

use std::str::FromStr;

use super::cards::{CardName, read_card};
use super::tokens::{Text, Token, empty};
use crate::cards::{Card, CardSet, Value};
use crate::error::{Error, Result};
use crate::round::{Move, MoveKind};

const FORMS: &str = "write '5H trails', '8C takes 3H 5D' or '3D builds 8 with 5H'";

/// A move whose cards are still as they were typed.
pub struct TypedMove<'a> {
    pub card: Token<'a>,
    pub cards: Vec<Token<'a>>,
    value: Option<Value>,
}

impl<'a> TypedMove<'a> {
    pub fn read(text: &'a Text) -> Result<TypedMove<'a>> {
        let mut words = text.tokens();
        words.retain(|token| !token.is_any(&["[", "]", "(", ")"]));
        let Some((at, kind)) = words.iter().take(2).enumerate().find_map(|(at, &word)| Some((at, verb(word)?))) else {
            return Err(match words[..] {
                [] => empty("a move", "8C takes 3H 5D"),
                [only] => only.unreadable(format_args!("is not a move: {FORMS}")),
                [first, second, ..] => {
                    let word = if first.text.chars().count() > 3 { first } else { second };
                    word.unreadable(format_args!("is not 'trails', 'takes' or 'builds': {FORMS}"))
                }
            });
        };
        let verb = words.remove(at);
        if at == 0 {
            put_played_card_first(kind, &mut words);
        }
        let (card, value, cards) = match (kind, &words[..]) {
            (MoveKind::Trail, [card]) => (card, None, &[][..]),
            (MoveKind::Trail, [_, extra, ..]) => return Err(extra.unreadable("is too much: a trail is one card")),
            (MoveKind::Capture, [card, cards @ ..]) if !cards.is_empty() => (card, None, cards),
            (MoveKind::Build, [card, value, with, cards @ ..]) if with.is("with") && !cards.is_empty() => {
                (card, Some(read_value(*value)?), cards)
            }
            (MoveKind::Build, [card, value, cards @ ..]) if cards.first().is_some_and(|word| !word.is("with")) => {
                (card, Some(read_value(*value)?), cards)
            }
            _ => return Err(verb.unreadable(format_args!("needs more to make a move: {FORMS}"))),
        };
        let typed = TypedMove { card: *card, cards: cards.to_vec(), value };
        typed.check_cards()?;
        Ok(typed)
    }

    /// This kind of move, with those cards.
    pub fn on(&self, card: Card, cards: CardSet) -> Move {
        self.value.map_or(Move::capture(card, cards), |value| Move::build(card, cards, value))
    }

    /// Refuses a word that is no card or rank, and a card that is named twice.
    fn check_cards(&self) -> Result<()> {
        let mut named = CardSet::EMPTY;
        for &token in std::iter::once(&self.card).chain(&self.cards) {
            if let Some(card) = CardName::read(token)?.card() {
                if named.contains(card) {
                    return Err(Error::Notation(token.locate(format_args!("{card} appears twice in the move"))));
                }
                named = named.with(card);
            }
        }
        Ok(())
    }
}

fn verb(word: Token) -> Option<MoveKind> {
    match word.text.to_ascii_lowercase().as_str() {
        "trail" | "trails" => Some(MoveKind::Trail),
        "take" | "takes" => Some(MoveKind::Capture),
        "build" | "builds" => Some(MoveKind::Build),
        _ => None,
    }
}

/// Reorders the words after a leading verb, where English puts the played card later.
fn put_played_card_first(kind: MoveKind, words: &mut Vec<Token>) {
    match (kind, &words[..]) {
        // take 3H 5D with 8C
        (MoveKind::Capture, [_, .., with, _]) if with.is("with") => {
            words.rotate_right(1);
            words.pop();
        }
        // build 8 with 3D 5H
        (MoveKind::Build, [_, with, _, ..]) if with.is("with") => words[..3].rotate_right(1),
        // build 8 3D 5H
        (MoveKind::Build, [value, card, ..]) if value.number().is_some() && card.number().is_none() => words.swap(0, 1),
        _ => {}
    }
}

fn read_value(token: Token) -> Result<Value> {
    match token.number().and_then(Value::checked) {
        Some(value) => Ok(value),
        _ => Err(token.unreadable(
            "is not a build's value: that is a number from 1 to 10, or to 14 or 16 under some house rules",
        )),
    }
}

/// Reads a move by itself, so every card needs its suit.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        let text = Text::new(text)?;
        let typed = TypedMove::read(&text)?;
        Ok(typed.on(read_card(typed.card)?, typed.cards.iter().copied().map(read_card).collect::<Result<_>>()?))
    }
}
