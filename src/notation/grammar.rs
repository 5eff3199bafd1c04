//! The grammar of a typed move. Every way in which its words fit a form is a reading, and no word is left over.

use std::str::FromStr;

use super::cards::{needs_suit, spoken_number};
use super::tokens::{Text, Token, empty};
use super::words::Keyword::{self, *};
use super::words::{EXAMPLES, Noun, Word, words};
use crate::cards::{Card, CardSet, ValueSet};
use crate::error::{Error, Result};
use crate::round::Move;
use Part::*;

/// The most ways of reading a text that are tried, whether of its words or of the cards that they name.
pub const MAX_TRIES: usize = 20_000;

#[derive(Clone, Copy)]
enum Part {
    Say(Keyword),
    /// The card from the hand. A form without it leaves it open.
    Played,
    /// The same once more, as in `3D builds 8 (3D+5H)`.
    PlayedAgain,
    /// The value that is built.
    Value,
    /// One or more cards and builds on the table.
    Targets,
    Maybe(&'static Part),
}

/// Each form with its kind of move. Without a position, the first that fits is taken.
const FORMS: &[(Keyword, &[Part])] = &[
    (Trails, &[Played, Say(Trails)]),
    (Trails, &[Say(Trails), Played]),
    (Trails, &[Played, Say(On), Say(Table)]),
    (Takes, &[Played, Maybe(&Say(To)), Say(Takes), Targets]),
    (Takes, &[Say(Takes), Targets, Say(With), Played]),
    (Takes, &[Say(Takes), Played, Targets]),
    (Takes, &[Say(Takes), Targets]),
    (Builds, &[Played, Maybe(&Say(To)), Say(Builds), Maybe(&Value), Say(With), Targets]),
    (Builds, &[Played, Maybe(&Say(To)), Say(Builds), Maybe(&Value), Say(On), Targets]),
    (Builds, &[Played, Say(Builds), Value, Maybe(&Targets)]),
    (Builds, &[Played, Say(Builds), Value, Maybe(&Targets), PlayedAgain, Maybe(&Targets)]),
    (Builds, &[Played, Say(On), Targets]),
    (Builds, &[Played, Say(On), Targets, Maybe(&Say(To)), Say(Builds), Value]),
    (Builds, &[Played, Say(On), Targets, Say(To), Value]),
    (Builds, &[Say(Builds), Played, Value, Say(With), Targets]),
    (Builds, &[Say(Builds), Value, Say(With), Maybe(&Targets), Played, Maybe(&Targets)]),
    (Builds, &[Say(Builds), Value, Maybe(&Say(With)), Played, Say(On), Targets]),
    (Builds, &[Say(Builds), Value, Say(On), Targets, Say(With), Played]),
    (Builds, &[Say(Builds), Value, Played, Targets]),
    (Builds, &[Say(Builds), Played, Maybe(&Say(On)), Targets]),
    (Builds, &[Say(Builds), Value, Say(On), Targets]),
    (Raises, &[Played, Say(Raises), Maybe(&Targets)]),
    (Raises, &[Played, Say(Raises), Maybe(&Targets), Say(To), Value]),
    (Raises, &[Say(Raises), Maybe(&Targets), Say(With), Played]),
    (Raises, &[Say(Raises), Maybe(&Targets), Say(With), Played, Say(To), Value]),
    (Raises, &[Say(Raises), Maybe(&Targets), Say(To), Value, Say(With), Played]),
    (Raises, &[Say(Raises), Targets, Say(To), Value]),
];

/// One way to understand a move's words.
#[derive(Clone)]
pub struct Reading {
    pub verb: Keyword,
    /// The cards of which one is played.
    pub played: CardSet,
    /// The values that it may build.
    pub values: ValueSet,
    /// What it names on the table. A building move that names nothing may use anything.
    pub targets: Vec<Noun>,
}

impl Reading {
    /// The moves of its kind with those cards.
    pub fn moves(&self, card: Card, cards: CardSet) -> impl Iterator<Item = Move> {
        let is_building = matches!(self.verb, Builds | Raises);
        let values = if is_building { self.values } else { ValueSet::EMPTY };
        let builds = values.iter().map(move |value| Move::build(card, cards, value));
        builds.chain((!is_building).then_some(Move::capture(card, cards)))
    }

    /// The table cards that are named with their suits.
    pub fn named(&self) -> CardSet {
        self.targets.iter().filter_map(|noun| noun.card()).collect()
    }

    /// The move, if the reading leaves nothing open.
    fn whole_move(&self) -> Option<Move> {
        let (card, named) = (self.played.first().filter(|_| self.played.len() == 1)?, self.named());
        let is_whole = named.len() as usize == self.targets.len() && (self.verb == Trails || !named.is_empty());
        let mut moves = self.moves(card, named);
        moves.next().filter(|_| is_whole && moves.next().is_none())
    }

    fn named_twice(&self) -> Option<Card> {
        let is_repeated = |noun: &&Noun| self.targets.iter().filter(|other| other == noun).count() > 1;
        self.targets.iter().filter(|noun| noun.cards == self.played || is_repeated(noun)).find_map(|noun| noun.card())
    }
}

/// A text's words, and its readings in the order of [`FORMS`]. There is at least one of each.
pub struct TypedMove<'a> {
    words: Vec<Word<'a>>,
    pub readings: Vec<Reading>,
    /// How many words some form has matched.
    furthest: usize,
    tries: usize,
}

impl<'a> TypedMove<'a> {
    pub fn read(text: &'a Text) -> Result<TypedMove<'a>> {
        let mut typed = TypedMove { words: words(&text.tokens())?, readings: vec![], furthest: 0, tries: 0 };
        for &(verb, form) in FORMS {
            typed.fit(form, 0, &Reading { verb, played: CardSet::ALL, values: ValueSet::ALL, targets: vec![] });
        }
        if typed.tries > MAX_TRIES {
            return Err(too_many_ways());
        }
        let twice = typed.readings.first().ok_or_else(|| typed.misfit())?.named_twice();
        typed.readings.retain(|reading| reading.named_twice().is_none());
        match twice.filter(|_| typed.readings.is_empty()) {
            Some(card) => Err(Error::Notation(format!("{card} appears twice in the move"))),
            None => Ok(typed),
        }
    }

    /// Adds each way of completing `reading` in which the words from `at` on are the parts of `form`.
    fn fit(&mut self, form: &[Part], at: usize, reading: &Reading) {
        self.furthest = self.furthest.max(at);
        match *form {
            [] => self.readings.extend((at == self.words.len()).then(|| reading.clone())),
            [Maybe(&part), ref rest @ ..] => {
                self.fit(rest, at, reading);
                self.fit_part(part, rest, at, reading);
            }
            [part, ref rest @ ..] => self.fit_part(part, rest, at, reading),
        }
    }

    fn fit_part(&mut self, part: Part, rest: &[Part], at: usize, reading: &Reading) {
        self.tries += 1;
        let Some(&word) = self.words.get(at).filter(|_| self.tries <= MAX_TRIES) else { return };
        let cards = word.singular.map_or(CardSet::EMPTY, |noun| noun.cards);
        match (part, value(&word)) {
            (Say(keyword), _) if word.keyword == Some(keyword) => self.fit(rest, at + 1, reading),
            (Say(_), _) => return,
            (Played, _) if !cards.is_empty() => self.fit(rest, at + 1, &Reading { played: cards, ..reading.clone() }),
            (PlayedAgain, _) if cards == reading.played => self.fit(rest, at + 1, reading),
            (Value, Some(values)) => self.fit(rest, at + 1, &Reading { values, ..reading.clone() }),
            (Targets, _) if reading.targets.len() < Card::COUNT => {
                for (noun, count, length) in targets(&self.words, at) {
                    let mut reading = reading.clone();
                    reading.targets.extend(std::iter::repeat_n(noun, count));
                    self.fit(rest, at + length, &reading);
                    self.fit_part(Targets, rest, at + length, &reading);
                }
            }
            _ => {}
        }
        // In "3 on a 5", the "a" may be an ace or an article.
        let is_article = |word: &Word| word.token.text == "a" || word.token.is("one");
        if is_article(&word) && self.words.get(at + 1).is_some_and(|next| next.is_joined && !is_article(next)) {
            self.fit_part(part, rest, at + 1, reading);
        }
    }

    /// Says why no form fits.
    fn misfit(&self) -> Error {
        let Some(first) = self.words.first() else { return empty("a move", "8C takes 3H 5D") };
        let is_verb = |word: &&Word| matches!(word.keyword, Some(Trails | Takes | Builds | Raises | On));
        let (before, after) = self.words.split_at(self.furthest);
        let (word, complaint) = match (self.words.iter().find(is_verb), after.first()) {
            (None, _) => (first, "is not a move"),
            (Some(verb), None) => (verb, "needs more to make a move"),
            (_, Some(word)) if is_verb(&word) && before.iter().any(|word| is_verb(&word)) => {
                (word, "is too much, since a move has one verb")
            }
            (_, Some(word)) => match (before.last().and_then(|word| word.keyword), word.singular) {
                (Some(Builds | To), Some(_)) => (word, "is not a build's value"),
                _ => (word, "is too much, or out of place"),
            },
        };
        word.token.unreadable(format_args!("{complaint}: {EXAMPLES}"))
    }

    /// Says what a reading leaves open, where there is no position to settle it.
    pub fn too_little(&self, open: CardSet) -> Error {
        let rank = |word: &Word<'a>| -> Option<(Token<'a>, Card)> {
            Some((word.token, word.singular.filter(|noun| noun.cards == open && open.len() > 1)?.cards.first()?))
        };
        match self.words.iter().find_map(rank) {
            Some((token, card)) => needs_suit(token, card.rank()),
            None => Error::Notation(format!("the move leaves out a card or its value: {EXAMPLES}")),
        }
    }
}

/// What the word says as a build's value, as `8`, `eight`, `eights` and `8s` do.
fn value(word: &Word) -> Option<ValueSet> {
    word.plural
        .or(word.singular)
        .map(|noun| noun.values)
        .filter(|&values| !values.is_empty() && values != ValueSet::ALL)
}

/// Each thing on the table that the words from `at` on can start with: a noun, how many of it, and in how many words.
fn targets(words: &[Word], at: usize) -> Vec<(Noun, usize, usize)> {
    let (word, joined) = (&words[at], |after: usize| words.get(at + after).filter(|word| word.is_joined));
    let is_build = |word: &Word| word.singular == Some(Noun::ANY_BUILD);
    let bare_value = |word: &Word| value(word).filter(|_| word.singular.and_then(Noun::card).is_none());
    let build = |values, length| (Noun { values, ..Noun::ANY_BUILD }, 1, length);
    // "7 build", "build 7" and "build of 7" are each one thing.
    if is_build(word) {
        return match joined(1) {
            _ if word.is_joined && bare_value(&words[at - 1]).is_some() => vec![],
            Some(next) if next.keyword == Some(Of) => Vec::from_iter(joined(2).and_then(value).map(|of| build(of, 3))),
            next => vec![next.and_then(bare_value).map_or(build(ValueSet::ALL, 1), |value| build(value, 2))],
        };
    }
    let mut found = Vec::from_iter(word.singular.map(|noun| (noun, 1, 1)));
    found.extend(value(word).filter(|_| joined(1).is_some_and(is_build)).map(|value| build(value, 2)));
    // "my 7" and "sevens" may be a build of 7, whatever loose cards there are.
    found.extend(bare_value(word).filter(|_| word.follows_my || word.singular.is_none()).map(|value| build(value, 1)));
    for count in 2..=4 {
        let says_count =
            spoken_number(&word.token.text.to_ascii_lowercase()).is_some_and(|said| said.index() + 1 == count);
        let counted =
            if count == 2 && word.keyword == Some(Both) { words.get(at + 1) } else { joined(1).filter(|_| says_count) };
        found.extend(counted.and_then(|next| next.plural).map(|noun| (noun, count, 2)));
        found.extend(word.plural.filter(|_| word.singular.is_none()).map(|noun| (noun, count, 1)));
    }
    found
}

pub fn too_many_ways() -> Error {
    Error::AmbiguousMove("those words can be read in too many ways: give the cards, with suits".into())
}

/// Reads a move by itself, so it must name every card with its suit, and the value that it builds.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        let text = Text::new(text)?;
        let typed = TypedMove::read(&text)?;
        typed.readings.iter().find_map(Reading::whole_move).ok_or_else(|| {
            let Reading { played, targets, .. } = &typed.readings[0];
            let mut cards = [*played].into_iter().chain(targets.iter().map(|noun| noun.cards));
            typed.too_little(cards.find(|cards| cards.len() != 1).unwrap_or_default())
        })
    }
}

/// Whether the text is that move, read by itself. It is quick to say no to a single word.
pub fn names_move(text: &str, named: Move) -> bool {
    !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && text.parse() == Ok(named)
}
