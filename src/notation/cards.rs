//! Reading cards.

use std::str::FromStr;

use super::tokens::{Text, Token, empty};
use crate::cards::{Card, CardSet, Rank};
use crate::error::{Error, Result};

/// A card as it is typed: in full, or as a bare rank.
#[derive(Clone, Copy)]
pub enum CardName {
    Card(Card),
    Rank(Rank),
}

impl CardName {
    pub fn read(token: Token) -> Result<CardName> {
        CardName::of(token.text).ok_or_else(|| {
            token.unreadable("is not a card: write a rank (A, 2 to 10, J, Q, K) and a suit (C, D, H, S), as in 10D")
        })
    }

    fn of(word: &str) -> Option<CardName> {
        // No letter is both a rank and a suit, so the suit may come at either end.
        let (first, last) = (word.chars().next()?, word.chars().next_back()?);
        Some(match (suit(first), suit(last)) {
            (_, Some(suit)) => CardName::Card(Card::new(rank(word.strip_suffix(last)?)?, suit)),
            (Some(suit), None) => CardName::Card(Card::new(rank(word.strip_prefix(first)?)?, suit)),
            (None, None) => CardName::Rank(rank(word)?),
        })
    }

    pub fn card(self) -> Option<Card> {
        match self {
            CardName::Card(card) => Some(card),
            CardName::Rank(_) => None,
        }
    }
}

fn rank(word: &str) -> Option<Rank> {
    let name = if matches!(word, "T" | "t" | "X" | "x") { "10" } else { word };
    Rank::all().find(|rank| rank.name().eq_ignore_ascii_case(name))
}

fn suit(c: char) -> Option<u8> {
    match c.to_ascii_uppercase() {
        'C' | '♣' | '♧' => Some(0),
        'D' | '♦' | '♢' => Some(1),
        'H' | '♥' | '♡' => Some(2),
        'S' | '♠' | '♤' => Some(3),
        _ => None,
    }
}

pub fn read_card(token: Token) -> Result<Card> {
    match CardName::read(token)? {
        CardName::Card(card) => Ok(card),
        CardName::Rank(rank) => {
            Err(token.unreadable(format_args!("needs a suit (C, D, H or S), as in {}", Card::new(rank, 2))))
        }
    }
}

/// The tokens of a list, in which a lone `-` stands for nothing.
pub fn listed<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    if matches!(tokens, [only] if only.is("-")) { &[] } else { tokens }
}

/// The cards that one position has named so far. Reading through it refuses a card's second appearance.
#[derive(Clone, Copy, Default)]
pub struct Named(pub CardSet);

impl Named {
    pub fn card(&mut self, token: Token) -> Result<Card> {
        let card = read_card(token)?;
        if self.0.contains(card) {
            return Err(token.invalid(format_args!("{card} appears twice")));
        }
        self.0 = self.0.with(card);
        Ok(card)
    }

    pub fn cards(&mut self, tokens: &[Token]) -> Result<CardSet> {
        listed(tokens).iter().map(|&token| self.card(token)).collect()
    }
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

/// Gives each bare rank a suit that no other card of that rank has. All else is left for the reader to judge.
pub fn choose_suits(hand: &str, table: &str) -> Result<ChosenSuits> {
    /// Diamonds and spades come last, because they can score.
    const SUITS: [u8; 4] = [0, 2, 1, 3];

    let (hand, table) = (Text::new(hand)?, Text::new(table)?);
    let (hand, table) = (hand.tokens(), table.tokens());
    let mut used: CardSet = hand.iter().chain(&table).filter_map(|token| CardName::of(token.text)?.card()).collect();
    let mut chosen = Vec::new();
    let mut with_suits = |tokens: &[Token]| {
        let mut text = String::new();
        for &token in tokens {
            let is_build_number = text.ends_with(['=', '@']);
            if !(text.is_empty() || is_build_number || text.ends_with('[') || token.is("]")) {
                text.push(' ');
            }
            match CardName::of(token.text).filter(|_| !is_build_number) {
                None => text += token.text,
                Some(CardName::Card(card)) => text += &card.to_string(),
                Some(CardName::Rank(rank)) => {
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
