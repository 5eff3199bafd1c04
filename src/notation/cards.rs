//! Reading cards.

use std::str::FromStr;

use super::tokens::{Text, Token, empty};
use crate::cards::{Card, CardSet, Rank, Value};
use crate::error::{Error, Result};

const SUIT_LETTERS: [Option<u8>; 256] = by_letter(b"CDHS");
const RANK_LETTERS: [Option<u8>; 256] = by_letter(b"A23456789TJQK");

/// The suit's letter or symbol, which may come at either end since no letter is a rank too, and the rest of the word.
fn split_suit(word: &str) -> Option<(&str, u8)> {
    let (mut from_end, mut from_start) = (word.chars(), word.chars());
    match from_end.next_back().and_then(suit) {
        Some(suit) => Some((from_end.as_str(), suit)),
        None => from_start.next().and_then(suit).map(|suit| (from_start.as_str(), suit)),
    }
}

fn suit(c: char) -> Option<u8> {
    match SUIT_LETTERS.get(c as usize) {
        Some(&suit) => suit,
        None => ["♣♧", "♦♢", "♥♡", "♠♤"].iter().position(|symbols| symbols.contains(c)).map(|suit| suit as u8),
    }
}

#[inline(always)]
fn rank(word: &[u8]) -> Option<Rank> {
    match word {
        &[letter] if !letter.eq_ignore_ascii_case(&b'X') => {
            RANK_LETTERS[usize::from(letter)].map(|at| Rank::new(at + 1))
        }
        [_] | b"10" => Some(Rank::TEN),
        _ => None,
    }
}

/// For each byte, its place in `letters`, in either case. A look-up has no branch to mispredict.
const fn by_letter(letters: &[u8]) -> [Option<u8>; 256] {
    let (mut places, mut at) = ([None; 256], 0);
    while at < letters.len() {
        places[letters[at] as usize] = Some(at as u8);
        places[letters[at].to_ascii_lowercase() as usize] = Some(at as u8);
        at += 1;
    }
    places
}

#[inline(always)]
fn card(word: &str) -> Option<Card> {
    // The canonical form comes first, since it is most of a position's text and needs no decoding.
    let (&last, start) = word.as_bytes().split_last()?;
    match SUIT_LETTERS[usize::from(last)] {
        Some(suit) => Some(Card::new(rank(start)?, suit)),
        None => split_suit(word).and_then(|(word, suit)| Some(Card::new(rank(word.as_bytes())?, suit))),
    }
}

/// A rank or a value as people say it: a rank's letter, digits, or a word. `word` is in lower case.
pub fn spoken_number(word: &str) -> Option<Value> {
    const NAMES: [&str; 16] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
        "fourteen", "fifteen", "sixteen",
    ];
    let named = || match word {
        "ace" => Some(1),
        "deuce" => Some(2),
        "jack" => Some(11),
        "queen" => Some(12),
        "king" => Some(13),
        _ => word.parse().ok().or_else(|| (1..).zip(NAMES).find(|&(_, name)| name == word).map(|(number, _)| number)),
    };
    rank(word.as_bytes()).map(Rank::value).or_else(|| Value::checked(named()?))
}

pub fn spoken_rank(word: &str) -> Option<Rank> {
    spoken_number(word).filter(|&number| number <= Rank::KING.value()).map(|number| Rank::new(number.get()))
}

/// A card whose rank may also be a number, as in `1C` and `H13`.
pub fn spoken_card(word: &str) -> Option<Card> {
    let (rank, suit) = split_suit(word).filter(|(rank, _)| rank.len() <= 2)?;
    Some(Card::new(spoken_rank(rank)?, suit))
}

/// A suit's letter, symbol or name. `word` is in lower case.
pub fn spoken_suit(word: &str) -> Option<u8> {
    let named = (0..).zip(["club", "diamond", "heart", "spade"]).find(|&(_, name)| word.trim_end_matches('s') == name);
    named.map(|(suit, _)| suit).or_else(|| split_suit(word).filter(|(rest, _)| rest.is_empty()).map(|(_, suit)| suit))
}

#[inline(always)]
fn read_card(token: Token) -> Result<Card> {
    card(token.text).ok_or_else(|| not_a_card(token))
}

#[cold]
pub fn not_a_card(token: Token) -> Error {
    match rank(token.text.as_bytes()) {
        Some(rank) => needs_suit(token, rank),
        None => {
            token.unreadable("is not a card: write a rank (A, 2 to 10, J, Q, K) and a suit (C, D, H, S), as in 10D")
        }
    }
}

pub fn needs_suit(token: Token, rank: Rank) -> Error {
    token.unreadable(format_args!("needs a suit (C, D, H or S), as in {}", Card::new(rank, 2)))
}

/// Whether the text is that card and nothing else. It is quick to say no.
pub fn names_card(text: &str, named: Card) -> bool {
    if text.is_ascii() { card(text.trim_ascii()) == Some(named) } else { text.parse() == Ok(named) }
}

/// The tokens of a list, in which a lone `-` stands for nothing.
pub fn listed<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    if matches!(tokens, [only] if only.is("-")) { &[] } else { tokens }
}

/// The cards that one position has named so far. Reading through it refuses a card's second appearance.
#[derive(Clone, Copy, Default)]
pub struct Named(pub CardSet);

impl Named {
    #[inline(always)]
    pub fn card(&mut self, token: Token) -> Result<Card> {
        let card = read_card(token)?;
        if self.0.contains(card) {
            return Err(named_twice(token, card));
        }
        self.0 = self.0.with(card);
        Ok(card)
    }

    pub fn cards(&mut self, tokens: &[Token]) -> Result<CardSet> {
        listed(tokens).iter().map(|&token| self.card(token)).collect()
    }
}

#[cold]
fn named_twice(token: Token, card: Card) -> Error {
    token.invalid(format_args!("{card} appears twice"))
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Card> {
        match Text::new(text)?.tokens()[..] {
            [] => Err(empty("a card", "10D")),
            [token] => read_card(token),
            [first, second, ..] => read_card(first).and(Err(second.unreadable("is too much: expected one card"))),
        }
    }
}

impl FromStr for CardSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<CardSet> {
        Named::default().cards(&Text::new(text)?.tokens())
    }
}

/// A hand and a table in which each bare rank has been given a suit.
pub struct ChosenSuits {
    pub hand: String,
    pub table: String,
    /// The cards that stand for the bare ranks, in the order in which those were typed.
    pub chosen: Vec<Card>,
}

/// Gives each bare rank a suit that no card has there or `elsewhere`. All else is left for the reader to judge.
pub fn choose_suits(hand: &str, table: &str, elsewhere: &str) -> Result<ChosenSuits> {
    /// Diamonds and spades come last, because they can score.
    const SUITS: [u8; 4] = [0, 2, 1, 3];

    let (hand, table, elsewhere) = (Text::new(hand)?, Text::new(table)?, Text::new(elsewhere)?);
    let (hand, table, elsewhere) = (hand.tokens(), table.tokens(), elsewhere.tokens());
    let mut used: CardSet =
        hand.iter().chain(&table).chain(&elsewhere).filter_map(|token| spoken_card(token.text)).collect();
    let mut chosen = Vec::new();
    let mut with_suits = |tokens: &[Token]| {
        let mut text = String::new();
        for (at, &token) in tokens.iter().enumerate() {
            let is_build_number = text.ends_with(['=', '@']);
            if !(text.is_empty() || is_build_number || text.ends_with('[') || token.is("]")) {
                text.push(' ');
            }
            let is_number = is_build_number || tokens.get(at + 1).is_some_and(|next| next.is_any(&["hidden", ":"]));
            match (spoken_card(token.text), spoken_rank(&token.text.to_ascii_lowercase()).filter(|_| !is_number)) {
                (None, None) => text += token.text,
                (Some(card), _) => text += &card.to_string(),
                (None, Some(rank)) => {
                    let free = SUITS.into_iter().map(|suit| Card::new(rank, suit)).find(|&card| !used.contains(card));
                    let card =
                        free.ok_or_else(|| token.invalid(format_args!("there are only four cards of rank {rank}")))?;
                    used = used.with(card);
                    chosen.push(card);
                    text += &card.to_string();
                }
            }
        }
        Ok::<_, Error>(text)
    };
    Ok(ChosenSuits { hand: with_suits(&hand)?, table: with_suits(&table)?, chosen })
}
