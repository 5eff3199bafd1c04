//! The words of a move: its verb, and the cards, ranks and builds in each of its clauses.

use super::cards::{not_a_card, spoken_card, spoken_number, spoken_rank, spoken_suit};
use super::tokens::Token;
use crate::cards::{Card, Rank, Value, ValueSet};
use crate::error::{Error, Result};
use crate::rules::HIGH_ACE;

pub const FORMS: &str = "write '5H trails', '8C takes 3H 5D' or '3D builds 8 with 5H'";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Trail,
    Capture,
    Build,
    Raise,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Card(Card),
    Rank(Rank),
    /// A build of one of the noun's values.
    Build,
}

/// A word that names a card, a rank, a value or a build. Which of those may depend on its place, and on the table.
#[derive(Clone, Copy)]
pub struct Noun<'a> {
    pub token: Token<'a>,
    pub name: Name,
    /// What it can mean as a build's value. `8S` has one, since it is also how "eights" is written.
    pub values: ValueSet,
    follows_and: bool,
}

impl<'a> Noun<'a> {
    pub fn any_build(token: Token<'a>) -> Noun<'a> {
        Noun { token, name: Name::Build, values: ValueSet::ALL, follows_and: true }
    }

    fn read(token: Token<'a>, word: &str) -> Option<Noun<'a>> {
        let noun = |name, values| Some(Noun { token, name, values, follows_and: false });
        let values = |word: &str, number: Value| match word {
            "a" | "ace" => ValueSet::of(number).with(HIGH_ACE),
            _ => ValueSet::of(number),
        };
        if let Some(number) = spoken_number(word) {
            return noun(spoken_rank(word).map_or(Name::Build, Name::Rank), values(word, number));
        }
        let singular = if word == "sixes" { Some("six") } else { word.strip_suffix('s') };
        let plural = singular.and_then(|word| Some(values(word, spoken_number(word)?)));
        match spoken_card(word) {
            Some(card) => noun(Name::Card(card), plural.unwrap_or_default()),
            None => noun(Name::Build, plural?),
        }
    }

    /// Whether it can announce a value.
    pub fn is_value(self) -> bool {
        !self.values.is_empty() && !self.is_any_build()
    }

    pub fn card(self) -> Option<Card> {
        if let Name::Card(card) = self.name { Some(card) } else { None }
    }

    fn is_any_build(self) -> bool {
        self.values == ValueSet::ALL
    }
}

/// The place of a noun: before the verb, after it, or after one of three prepositions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Clause {
    #[default]
    Subject,
    Object,
    With,
    On,
    To,
}

/// A move cut into clauses, as in `raise [7] with [2] to [9]` or `[3] on [5] building [8]`.
#[derive(Clone)]
pub struct Phrase<'a> {
    pub verb: Verb,
    pub verb_token: Token<'a>,
    /// By `Clause`.
    pub clauses: [Vec<Noun<'a>>; 5],
}

impl<'a> Phrase<'a> {
    /// `tokens` is not empty.
    pub fn read(tokens: &[Token<'a>]) -> Result<Phrase<'a>> {
        let words = words(tokens);
        let mut reader = Reader::default();
        let mut rest = &words[..];
        while let [(token, word), after @ ..] = rest {
            rest = &after[reader.read(*token, word, after)?..];
        }
        let (verb, verb_token) =
            reader.verb.ok_or_else(|| tokens[0].unreadable(format_args!("is not a move: {FORMS}")))?;
        if !matches!(reader.clause, Clause::Subject | Clause::Object)
            && reader.clauses[reader.clause as usize].is_empty()
        {
            return Err(needs_more(verb_token));
        }
        Ok(Phrase { verb, verb_token, clauses: reader.clauses })
    }

    /// The phrase with a closing "build 8" read as the value, as in "3 on 5, build 8", if it has one.
    pub fn with_value_announced(&self) -> Option<Phrase<'a>> {
        let [.., on, to] = &self.clauses;
        let [targets @ .., build, value] = &on[..] else { return None };
        (!targets.is_empty() && to.is_empty() && build.is_any_build() && !value.follows_and).then(|| {
            let mut announced = self.clone();
            announced.clauses[Clause::On as usize].truncate(targets.len());
            announced.clauses[Clause::To as usize].push(*value);
            announced
        })
    }

    /// The phrase with "7 build" and "build 7" read as one build, if it has such words. They may also be two things.
    pub fn with_builds_joined(&self) -> Option<Phrase<'a>> {
        let is_pair = |a: &Noun, b: &Noun| a.is_any_build() && b.is_value() && b.card().is_none();
        let joins = |a: &Noun, b: &Noun| !b.follows_and && (is_pair(a, b) || is_pair(b, a));
        self.clauses.iter().any(|nouns| nouns.windows(2).any(|pair| joins(&pair[0], &pair[1]))).then(|| {
            let mut joined = self.clone();
            for nouns in &mut joined.clauses {
                nouns.dedup_by(|second, first| {
                    let is_joined = joins(first, second);
                    if is_joined {
                        (first.name, first.values) = (Name::Build, first.values & second.values);
                    }
                    is_joined
                });
            }
            joined
        })
    }
}

/// A token, and its text in lower case.
type Word<'a> = (Token<'a>, String);

/// The words of the move itself: not a player's name or a menu's number before it, nor a full stop after it.
fn words<'a>(tokens: &[Token<'a>]) -> Vec<Word<'a>> {
    let is_menu_number = |token: &Token| token.text.strip_suffix('.').is_some_and(|text| text.parse::<u32>().is_ok());
    let start = tokens.iter().position(|token| token.is(":")).or(is_menu_number(&tokens[0]).then_some(0));
    let tokens = &tokens[start.map_or(0, |at| at + 1)..];
    let mut words = Vec::with_capacity(tokens.len());
    for (at, &token) in tokens.iter().enumerate() {
        let text = if at + 1 == tokens.len() { token.text.trim_end_matches(['.', '!']) } else { token.text };
        for piece in text.split_inclusive(['+', '&']) {
            let (text, sign) = piece.split_at(piece.trim_end_matches(['+', '&']).len());
            let texts = [text, sign].into_iter().filter(|text| !text.is_empty());
            words.extend(texts.map(|text| (Token { text, ..token }, text.to_ascii_lowercase())));
        }
    }
    words
}

#[derive(Default)]
struct Reader<'a> {
    verb: Option<(Verb, Token<'a>)>,
    clauses: [Vec<Noun<'a>>; 5],
    clause: Clause,
    /// After "add", the first "to" means "on".
    is_adding: bool,
    follows_and: bool,
}

impl<'a> Reader<'a> {
    /// Reads a word, and returns how many of those `after` it went with it.
    fn read(&mut self, token: Token<'a>, word: &str, after: &[Word<'a>]) -> Result<usize> {
        let next = |at: usize| after.get(at).map_or("", |(_, word)| word);
        let verb = self.verb.map(|(verb, _)| verb);
        let is_building = matches!(verb, Some(Verb::Build | Verb::Raise));
        match word {
            "[" | "]" | "(" | ")" | "the" | "an" | "both" | "loose" | "from" | "table" | "hand" | "it" => {}
            "i" | "my" | "his" | "her" | "their" | "your" | "own" | "move" | "down" | "up" => {}
            "play" | "plays" | "put" | "puts" | "place" | "places" | "use" | "uses" => {}
            "a" if is_building && next(0) == "build" => {}
            "and" | "+" | "&" | "plus" => self.follows_and = true,
            // The value and the owner of a build that was copied from the table.
            "=" | "@" if next(0).parse::<u32>().is_ok() && matches!(next(1), "=" | "@" | "]") => return Ok(1),
            "add" | "adds" => self.is_adding = true,
            "on" | "onto" | "to" if next(usize::from(next(0) == "the")) == "table" => {
                self.verb.get_or_insert((Verb::Trail, token));
            }
            "with" | "using" | "by" => self.clause = Clause::With,
            "on" | "onto" => self.start_building(token, Clause::On),
            "to" if std::mem::take(&mut self.is_adding) => self.start_building(token, Clause::On),
            "to" if verb.is_none() && verb_of(next(0)).is_some() => {}
            "to" | "into" | "for" | "=" => self.start_building(token, Clause::To),
            "build" if verb.is_some() && next(0) == "of" => return self.build_of(token, &after[1..]),
            "build" if verb.is_some() && self.clause != Clause::To => self.push_build(token)?,
            "builds" if verb == Some(Verb::Capture) => self.push_build(token).and_then(|()| self.push_build(token))?,
            _ => match (verb, verb_of(word)) {
                (_, None) => return self.noun(token, word, after),
                (None, Some(verb)) => (self.verb, self.clause) = (Some((verb, token)), Clause::Object),
                (_, Some(Verb::Build | Verb::Raise)) if is_building => self.clause = Clause::To,
                (Some(_), Some(_)) => return Err(token.unreadable("is too much: a move has one verb")),
            },
        }
        Ok(0)
    }

    fn start_building(&mut self, token: Token<'a>, clause: Clause) {
        self.verb.get_or_insert((Verb::Build, token));
        self.clause = clause;
    }

    /// Reads the value after "build of".
    fn build_of(&mut self, token: Token<'a>, after: &[Word<'a>]) -> Result<usize> {
        let value = after.first().and_then(|(token, word)| Noun::read(*token, word)).filter(|noun| noun.is_value());
        let value = value.ok_or_else(|| token.unreadable("needs a value after 'of', as in 'the build of 8'"))?;
        // Cards in brackets after it, as messages give them, name the same build.
        if !after.get(1).is_some_and(|(next, _)| next.is_any(&["(", "["])) {
            self.push(Noun { name: Name::Build, ..value })?;
        }
        Ok(2)
    }

    fn noun(&mut self, token: Token<'a>, word: &str, after: &[Word<'a>]) -> Result<usize> {
        let next = |at: usize| after.get(at).map_or("", |(_, word)| word);
        let named = |card| Noun { token, name: Name::Card(card), values: ValueSet::EMPTY, follows_and: false };
        let of = usize::from(next(0) == "of");
        let (noun, used) = match (word.strip_suffix("-build"), word, next(0)) {
            (Some(value), ..) => (Noun::read(token, value).map(|noun| Noun { name: Name::Build, ..noun }), 0),
            (_, "big", "casino" | "cassino") => (Some(named(Card::BIG_CASINO)), 1),
            (_, "little", "casino" | "cassino") => (Some(named(Card::LITTLE_CASINO)), 1),
            _ => match (Noun::read(token, word), spoken_suit(next(of))) {
                // "8's" has lost its apostrophe, and is like "8s".
                (Some(Noun { name: Name::Rank(rank), values, .. }), Some(suit)) => {
                    let values = if next(0) == "s" { values } else { ValueSet::EMPTY };
                    (Some(Noun { values, ..named(Card::new(rank, suit)) }), of + 1)
                }
                (noun, _) => (noun, 0),
            },
        };
        self.push(noun.ok_or_else(|| unknown(token))?).map(|()| used)
    }

    fn push_build(&mut self, token: Token<'a>) -> Result<()> {
        self.push(Noun::any_build(token))
    }

    fn push(&mut self, noun: Noun<'a>) -> Result<()> {
        let nouns = &mut self.clauses[self.clause as usize];
        if nouns.len() > Card::COUNT {
            return Err(noun.token.unreadable("is too much: the pack has fewer cards"));
        }
        nouns.push(Noun { follows_and: std::mem::take(&mut self.follows_and), ..noun });
        Ok(())
    }
}

fn verb_of(word: &str) -> Option<Verb> {
    match word.strip_suffix('s').unwrap_or(word) {
        "trail" | "trailing" | "drop" | "discard" | "throw" => Some(Verb::Trail),
        "take" | "taking" | "capture" | "capturing" => Some(Verb::Capture),
        "build" | "building" | "make" | "making" => Some(Verb::Build),
        "raise" | "raising" | "increase" => Some(Verb::Raise),
        _ => None,
    }
}

pub fn needs_more(verb: Token) -> Error {
    verb.unreadable(format_args!("needs more to make a move: {FORMS}"))
}

fn unknown(token: Token) -> Error {
    if token.number().is_some() {
        token.unreadable(format_args!("is not a build's value or a rank: those are from 1 to {}", Value::MAX))
    } else if token.text.len() > 2 && token.text.chars().all(char::is_alphabetic) {
        token.unreadable(format_args!("is not a card or a word of a move: {FORMS}"))
    } else {
        not_a_card(token)
    }
}
