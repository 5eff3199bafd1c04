//! Reads the fields that positions and views share, without yet judging the whole.

use std::fmt::Display;
use std::str::FromStr;

use arrayvec::ArrayVec;

use super::cards::{Named, listed};
use super::rules::read_rules;
use super::table::read_table;
use super::tokens::{Text, Token, empty};
use crate::cards::{Card, CardSet};
use crate::error::{Error, Result};
use crate::round::validity;
use crate::round::{Table, Tally};
use crate::rules::{MAX_PLAYERS, Pot, Rules, Seat};
use crate::text::{counted, quoted};

pub const FIELDS: [&str; 9] = ["hands", "table", "turn", "stock", "piles", "last", "sweeps", "pot", "rules"];

/// The tokens of each field that is given, in the order of [`FIELDS`].
type FieldTokens<'t, 'a> = [Option<&'t [Token<'a>]>; FIELDS.len()];

/// A hand, a pile or the stock, as it is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Holding {
    pub cards: CardSet,
    /// What `N hidden` says, and the brackets after that or after `rest`.
    pub tally: Tally,
    pub says_hidden: bool,
    pub says_rest: bool,
}

/// The text of a position or a view, read field by field.
pub struct Fields {
    pub(super) players: u8,
    pub(super) hands: [Holding; MAX_PLAYERS],
    pub(super) piles: [Holding; MAX_PLAYERS],
    pub(super) stock: Holding,
    /// The stock's named cards, top first.
    pub(super) stock_order: ArrayVec<Card, { Card::COUNT }>,
    pub(super) table: Table,
    pub(super) turn: Option<Seat>,
    pub(super) last: Option<Seat>,
    pub(super) sweeps: [u8; MAX_PLAYERS],
    pub(super) pot: Pot,
    pub(super) rules: Rules,
    /// The cards that are named nowhere.
    pub(super) unnamed: CardSet,
}

impl Fields {
    pub fn read(text: &str) -> Result<Fields> {
        let text = Text::new(text)?;
        let tokens = text.tokens();
        if tokens.is_empty() {
            return Err(empty("a position", "hands: 4D 8C / 2S 9H; table: 8D"));
        }
        let mut fields = FieldTokens::default();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let field;
            (field, rest) = split_field(rest)?;
            let [name, after @ ..] = field else { continue };
            let known = FIELDS.iter().position(|field| name.is(field));
            let (index, value) = match (known, after) {
                (Some(index), [colon, value @ ..]) if colon.is(":") => (index, value),
                (Some(_), _) => return Err(name.unreadable("needs a colon after it")),
                (None, [colon, ..]) if colon.is(":") => return Err(name.unknown("a field", &FIELDS)),
                (None, _) => return Err(name.unreadable("does not start a field, as 'hands:' or 'table:' does")),
            };
            if fields[index].replace(value).is_some() {
                return Err(name.unreadable("is given twice"));
            }
        }
        Fields::of_tokens(fields)
    }

    /// From each field's own text, in the order of [`FIELDS`].
    pub fn read_each(texts: [Option<String>; FIELDS.len()]) -> Result<Fields> {
        let texts = texts.iter().map(|text| text.as_deref().map(Text::new).transpose()).collect::<Result<Vec<_>>>()?;
        let tokens: Vec<_> = texts.iter().map(|text| text.as_ref().map(Text::tokens)).collect();
        Fields::of_tokens(std::array::from_fn(|index| tokens[index].as_deref()))
    }

    fn of_tokens([hands, others @ ..]: FieldTokens) -> Result<Fields> {
        let missing = || Error::Notation("the field 'hands' is missing: write it as in 'hands: 4D 8C / 2S 9H'".into());
        let hands = hands.filter(|hands| !hands.is_empty()).ok_or_else(missing)?;
        // A stray slash would otherwise add a seat without a word.
        if hands.split(|token| token.is("/")).any(<[_]>::is_empty) {
            return Err(Error::Notation(
                hands[0].locate("a '/' needs a hand on each side: write '-' for an empty one"),
            ));
        }
        let [table, turn, stock, piles, last, sweeps, pot, rules] =
            others.map(|field| listed(field.unwrap_or_default()));
        let rules = read_rules(rules)?;
        let players = validity::players(by_seat(hands).count(), rules).or_else(|invalid| {
            // Text that cannot be read is refused as that, however many hands it has.
            by_seat(hands).try_for_each(|tokens| read_holding(tokens, &mut Named::default(), drop).map(drop))?;
            Err(Error::from(invalid))
        })?;
        let (mut named, mut stock_order) = (Named::default(), ArrayVec::new());
        Ok(Fields {
            players,
            hands: seated("hands", hands, players, |tokens| read_holding(tokens, &mut named, drop))?,
            piles: seated("piles", piles, players, |tokens| read_holding(tokens, &mut named, drop))?,
            stock: read_holding(stock, &mut named, |card| stock_order.push(card))?,
            stock_order,
            table: read_table(table, rules, players, &mut named)?,
            turn: read_seat("turn", turn, players)?,
            last: read_seat("last", last, players)?,
            sweeps: seated("sweeps", sweeps, players, read_sweeps)?,
            pot: read_pot(pot)?,
            rules,
            unnamed: CardSet::ALL - named.0,
        })
    }

    pub(super) fn holdings(&mut self) -> impl Iterator<Item = &mut Holding> {
        self.hands.iter_mut().chain(&mut self.piles).chain([&mut self.stock])
    }
}

/// The first field and what follows it. A field ends at a `;`, with its line, or where a spreadsheet's cell starts another.
fn split_field<'t, 'a>(tokens: &'t [Token<'a>]) -> Result<(&'t [Token<'a>], &'t [Token<'a>])> {
    let mut is_in_build = false;
    for (at, token) in tokens.iter().enumerate() {
        if token.is(";") {
            return Ok((&tokens[..at], &tokens[at + 1..]));
        } else if token.line != tokens[0].line {
            return Ok(tokens.split_at(at));
        } else if token.is("[") || token.is("]") {
            is_in_build = token.is("[");
        } else if token.is(":") && !is_in_build && at > 2 && tokens[1].is(":") {
            let name = tokens[at - 1];
            if !name.starts_cell {
                return Err(name.unreadable("starts another field, so it needs a ';' or a line break before it"));
            }
            return Ok(tokens.split_at(at - 1));
        }
    }
    Ok((tokens, &[]))
}

fn by_seat<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.split(|token| token.is("/")).map(listed)
}

/// A field's entries, which must be one a seat unless the field is empty.
fn seated<T: Copy + Default>(
    field: &str,
    tokens: &[Token],
    players: u8,
    mut read: impl FnMut(&[Token]) -> Result<T>,
) -> Result<[T; MAX_PLAYERS]> {
    let count = by_seat(tokens).count();
    if let Some(first) = tokens.first().filter(|_| count != usize::from(players)) {
        return Err(first.invalid(format_args!(
            "'{field}' is given for {}, but there are {players}: put '/' between the seats, and '-' for none",
            counted(count as u64, "seat")
        )));
    }
    let mut entries = [T::default(); MAX_PLAYERS];
    for (entry, tokens) in entries.iter_mut().zip(by_seat(tokens)) {
        *entry = read(tokens)?;
    }
    Ok(entries)
}

fn read_seat(field: &str, tokens: &[Token], players: u8) -> Result<Option<Seat>> {
    let Some((token, seat)) = read_only_number(tokens, format_args!("a seat's number, which '{field}' takes"))? else {
        return Ok(None);
    };
    validity::seat(seat, players).map(Some).map_err(|why| token.invalid(format_args!("{field}: {why}")))
}

/// `cards=N spades=N`, of which either may be missing.
fn read_pot(tokens: &[Token]) -> Result<Pot> {
    let (mut cards, mut spades) = (None, None);
    for part in tokens.chunks(3) {
        let (slot, number) = match part {
            [name, equals, number] if equals.is("=") && name.is("cards") => (&mut cards, number),
            [name, equals, number] if equals.is("=") && name.is("spades") => (&mut spades, number),
            _ => return Err(part[0].unreadable("does not start a part of the pot: write 'pot: cards=1 spades=2'")),
        };
        let points = number.number().and_then(|points| u16::try_from(points).ok()).filter(|&points| points <= Pot::MAX);
        let range = || number.unreadable(format_args!("is not a pot: it must be from 0 to {} points", Pot::MAX));
        if slot.replace(points.ok_or_else(range)?).is_some() {
            return Err(part[0].unreadable("is given twice in the pot"));
        }
    }
    Ok(Pot { cards: cards.unwrap_or(0), spades: spades.unwrap_or(0) })
}

impl FromStr for Pot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Pot> {
        read_pot(listed(&Text::new(text)?.tokens()))
    }
}

/// A count too large for its type stays too large for [`validity`].
fn read_sweeps(tokens: &[Token]) -> Result<u8> {
    Ok(read_only_number(tokens, "a number of sweeps")?.map_or(0, |(_, count)| count.try_into().unwrap_or(u8::MAX)))
}

fn read_only_number<'a>(tokens: &[Token<'a>], what: impl Display) -> Result<Option<(Token<'a>, u32)>> {
    let [token, extra @ ..] = tokens else { return Ok(None) };
    let number = token.number().ok_or_else(|| token.unreadable(format_args!("is not {what}")))?;
    match extra.first() {
        Some(extra) => Err(extra.unreadable(format_args!("is too much: expected only {what}"))),
        None => Ok(Some((*token, number))),
    }
}

/// Cards, and at most one of `rest` and `N hidden`, which a tally in brackets may follow. `in_order` is given each card.
fn read_holding(mut tokens: &[Token], named: &mut Named, mut in_order: impl FnMut(Card)) -> Result<Holding> {
    let mut holding = Holding::default();
    while let [first, after @ ..] = tokens {
        let says_hidden = after.first().is_some_and(|word| word.is("hidden"));
        if first.is("hidden") {
            return Err(first.unreadable("needs a number before it, as in '4 hidden'"));
        } else if !says_hidden && !first.is("rest") {
            let card = named.card(*first)?;
            holding.cards = holding.cards.with(card);
            in_order(card);
            tokens = after;
        } else if holding.says_hidden || holding.says_rest {
            return Err(first.unreadable("is too much: a hand or pile has one 'rest' or one count of hidden cards"));
        } else {
            (holding.says_hidden, holding.says_rest) = (says_hidden, !says_hidden);
            holding.tally.hidden = if says_hidden { read_count(*first)? } else { 0 };
            tokens = read_tally(&after[usize::from(says_hidden)..], &mut holding.tally)?;
        }
    }
    Ok(holding)
}

/// Reads `(6 spades, 1 ace)` if the tokens start with that, and returns what follows.
fn read_tally<'t, 'a>(tokens: &'t [Token<'a>], tally: &mut Tally) -> Result<&'t [Token<'a>]> {
    let Some(open) = tokens.first().filter(|token| token.is("(")) else { return Ok(tokens) };
    let end = tokens.iter().position(|token| token.is(")"));
    let end = end.ok_or_else(|| open.unreadable("opens a tally that no ')' closes"))?;
    for pair in tokens[1..end].chunks(2) {
        let (count, kind) = (read_count(pair[0])?, pair[pair.len() - 1]);
        let slot = match kind.text.to_ascii_lowercase().as_str() {
            "spade" | "spades" => &mut tally.spades,
            "ace" | "aces" => &mut tally.aces,
            _ => return Err(kind.unreadable("does not say what is counted: a tally is as in (6 spades, 1 ace)")),
        };
        if slot.replace(count).is_some() {
            return Err(kind.unreadable("is given twice in one tally"));
        }
    }
    Ok(&tokens[end + 1..])
}

fn read_count(token: Token) -> Result<u8> {
    match token.number() {
        Some(count) if count as usize <= Card::COUNT => Ok(count as u8),
        Some(_) => Err(token.invalid(format_args!("{} is more cards than the pack has", quoted(token.text)))),
        None => Err(token.unreadable("is not a number of hidden cards")),
    }
}
