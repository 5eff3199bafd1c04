//! The words of a typed move, and what each can mean. A word that is not here is refused.

use super::cards::{not_a_card, spoken_card, spoken_number, spoken_rank, spoken_suit};
use super::tokens::Token;
use crate::cards::{Card, CardSet, Value, ValueSet};
use crate::error::{Error, Result};
use crate::rules::HIGH_ACE;

pub const EXAMPLES: &str = "write '5H trails', '8C takes 3H 5D' or '3D builds 8 with 5H'";

/// Words that say nothing. `Move` is how Python shows one.
const FILLER: [&str; 13] = ["and", "+", "&", "the", "an", "my", "i", "play", "plays", "put", "puts", "move", "!"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Trails,
    Takes,
    Builds,
    Raises,
    With,
    On,
    To,
    Of,
    Both,
    Table,
}

/// One thing in the hand or on the table: any of `cards`, or a build of any of `values`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Noun {
    pub cards: CardSet,
    pub values: ValueSet,
}

impl Noun {
    pub const ANY_BUILD: Noun = Noun { cards: CardSet::EMPTY, values: ValueSet::ALL };

    /// The card, if it is named with its suit.
    pub fn card(self) -> Option<Card> {
        self.cards.first().filter(|_| self.cards.len() == 1)
    }

    fn of_card(card: Card) -> Noun {
        Noun { cards: CardSet::of(card), values: ValueSet::EMPTY }
    }

    fn of_number(word: &str) -> Option<Noun> {
        let values = ValueSet::of(spoken_number(word)?) | ValueSet::only_if(HIGH_ACE, matches!(word, "a" | "ace"));
        Some(Noun { cards: spoken_rank(word).map_or(CardSet::EMPTY, CardSet::of_rank), values })
    }
}

/// A word has at least one meaning. `8s` has two: a card, and the plural of 8.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub token: Token<'a>,
    pub keyword: Option<Keyword>,
    pub singular: Option<Noun>,
    pub plural: Option<Noun>,
    /// Whether it follows the word before with no filler or comma between.
    pub is_joined: bool,
    pub follows_my: bool,
}

/// The words of the move itself, without its filler or the name or menu's number before it.
pub fn words<'a>(tokens: &[Token<'a>]) -> Result<Vec<Word<'a>>> {
    let pieces: Vec<_> = without_speaker(tokens).iter().flat_map(|&token| pieces(token)).collect();
    let (mut words, mut rest, mut filler) = (Vec::new(), &pieces[..], None);
    while let [token, after @ ..] = rest {
        rest = after;
        if token.is_any(&FILLER) || (token.is(".") && after.is_empty()) {
            filler = Some(*token);
        } else if token.is_any(&["=", "@"]) && after.get(1).is_some_and(|next| next.is_any(&["=", "@", "]"])) {
            // The value and the owner of a build that is copied from the table add nothing to its cards.
            rest = &after[usize::from(after[0].number().is_some())..];
        } else if !token.is_any(&["[", "]", "(", ")"]) {
            let (word, length) = read_word(*token, after).ok_or_else(|| unknown(*token))?;
            let follows_my = filler.is_some_and(|filler: Token| filler.is("my"));
            words.push(Word { is_joined: filler.take().is_none() && !token.starts_cell, follows_my, ..word });
            rest = &after[length - 1..];
        }
    }
    Ok(words)
}

/// Drops `Ann:` or `2.`. What has a card or a keyword in it is no name, and so stays to be refused.
fn without_speaker<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_of_move = |word: Word| word.keyword.is_some() || word.singular.and_then(Noun::card).is_some();
    let is_name = |name: &[Token<'a>]| {
        !name
            .iter()
            .flat_map(|&token| pieces(token))
            .filter_map(|token| read_word(token, &[]))
            .any(|(word, _)| is_of_move(word))
    };
    match (tokens, tokens.iter().position(|token| token.is(":"))) {
        (_, Some(colon)) if is_name(&tokens[..colon]) => &tokens[colon + 1..],
        ([first, rest @ ..], _) if first.text.strip_suffix('.').is_some_and(|n| n.parse::<u32>().is_ok()) => rest,
        _ => tokens,
    }
}

/// Cuts a token at the signs that may stand without spaces, as in `AC+7H.`.
fn pieces(token: Token) -> impl Iterator<Item = Token> {
    const SIGNS: [char; 4] = ['+', '&', '.', '!'];
    let cut = token.text.split_inclusive(SIGNS).map(|piece| piece.split_at(piece.trim_end_matches(SIGNS).len()));
    cut.flat_map(<[&str; 2]>::from).filter(|text| !text.is_empty()).map(move |text| Token { text, ..token })
}

/// The word that starts at `token`, and how many tokens it has.
fn read_word<'a>(token: Token<'a>, after: &[Token]) -> Option<(Word<'a>, usize)> {
    let (text, next) = (token.text.to_ascii_lowercase(), |words| after.first().is_some_and(|next| next.is_any(words)));
    let suit = after.get(1).filter(|_| next(&["of"])).and_then(|suit| spoken_suit(&suit.text.to_ascii_lowercase()));
    let (singular, plural, length) = match (text.as_str(), suit) {
        ("big", _) if next(&["casino", "cassino"]) => (Some(Noun::of_card(Card::BIG_CASINO)), None, 2),
        ("little", _) if next(&["casino", "cassino"]) => (Some(Noun::of_card(Card::LITTLE_CASINO)), None, 2),
        ("build", _) => (Some(Noun::ANY_BUILD), None, 1),
        ("builds", _) => (None, Some(Noun::ANY_BUILD), 1),
        ("both", _) if next(&["of"]) => (None, None, 2),
        ("sixes", _) => (None, Noun::of_number("six"), 1),
        (text, Some(suit)) => (Some(Noun::of_card(Card::new(spoken_rank(text)?, suit))), None, 3),
        // As in "8's", whose apostrophe is a space by now.
        (text, _) if next(&["s"]) => (None, Some(Noun::of_number(text)?), 2),
        (text, _) => {
            let build = || Some(Noun { cards: CardSet::EMPTY, ..Noun::of_number(text.strip_suffix("-build")?)? });
            let singular = spoken_card(text).map(Noun::of_card).or_else(|| Noun::of_number(text)).or_else(build);
            (singular, text.strip_suffix('s').and_then(Noun::of_number), 1)
        }
    };
    let word = Word { token, keyword: keyword(&text), singular, plural, is_joined: false, follows_my: false };
    (word.keyword.is_some() || singular.or(plural).is_some()).then_some((word, length))
}

fn keyword(word: &str) -> Option<Keyword> {
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "trail" | "trailing" | "drop" | "discard" | "throw" => Keyword::Trails,
        "take" | "taking" | "capture" | "capturing" => Keyword::Takes,
        "build" | "building" | "make" | "making" => Keyword::Builds,
        "raise" | "raising" => Keyword::Raises,
        "with" | "using" => Keyword::With,
        "on" | "onto" => Keyword::On,
        "to" | "for" => Keyword::To,
        "of" => Keyword::Of,
        "both" => Keyword::Both,
        "table" => Keyword::Table,
        _ => return None,
    })
}

fn unknown(token: Token) -> Error {
    if token.number().is_some() {
        token.unreadable(format_args!("is not a build's value or a rank: those are from 1 to {}", Value::MAX))
    } else if token.text.len() <= 3 && token.text.chars().any(|c| c.is_ascii_digit()) {
        not_a_card(token)
    } else {
        token.unreadable(format_args!("is not a card or a word of a move: {EXAMPLES}"))
    }
}
