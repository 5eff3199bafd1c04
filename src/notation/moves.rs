//! The grammar of a move: which of its nouns is the played card, which the value, and which are on the table.

use std::str::FromStr;

use super::cards::needs_suit;
use super::phrase::{FORMS, Name, Noun, Phrase, Verb, needs_more};
use super::tokens::{Text, Token, empty};
use crate::cards::{Card, CardSet, ValueSet};
use crate::error::{Error, Result};
use crate::round::Move;

/// One way to understand a move's words.
#[derive(Clone)]
pub struct Reading<'a> {
    pub verb: Verb,
    pub card: Noun<'a>,
    /// The values that it may build: all, if it does not say.
    pub values: ValueSet,
    /// What it names on the table. A building move that names nothing may use anything.
    pub targets: Vec<Noun<'a>>,
}

/// The readings of a text. The others count only if no plain one is legal.
pub struct TypedMove<'a> {
    /// At least one.
    pub plain: Vec<Reading<'a>>,
    pub others: Vec<Reading<'a>>,
    verb: Token<'a>,
}

impl<'a> TypedMove<'a> {
    pub fn read(text: &'a Text) -> Result<TypedMove<'a>> {
        let tokens = text.tokens();
        if tokens.is_empty() {
            return Err(empty("a move", "8C takes 3H 5D"));
        }
        let phrase = Phrase::read(&tokens)?;
        let mut typed = TypedMove::of(&phrase);
        let rephrased = [phrase.with_value_announced(), phrase.with_builds_joined()];
        for other in rephrased.iter().flatten().filter_map(|phrase| TypedMove::of(phrase).ok()) {
            match &mut typed {
                Ok(typed) => typed.others.extend(other.plain.into_iter().chain(other.others)),
                Err(_) => typed = Ok(other),
            }
        }
        typed
    }

    fn of(phrase: &Phrase<'a>) -> Result<TypedMove<'a>> {
        let [subject, object, with, on, to] = &phrase.clauses;
        let extra = match phrase.verb {
            Verb::Trail => phrase.clauses.iter().flatten().nth(1).map(|noun| (noun, "a trail is one card")),
            Verb::Capture => subject.get(1).or(on.first()).or(to.first()).map(|noun| (noun, FORMS)),
            Verb::Build | Verb::Raise => to.get(1).map(|noun| (noun, "a build has one value")),
        };
        if let Some((noun, why)) = extra {
            return Err(noun.token.unreadable(format_args!("is too much: {why}")));
        }
        if let Some(noun) = to.first().filter(|noun| !noun.is_value()) {
            return Err(noun.token.unreadable("is not a build's value"));
        }
        let mut readings = match phrase.verb {
            Verb::Trail | Verb::Capture => Vec::from_iter(phrase.reading(None, &[subject, with, object])),
            Verb::Raise => phrase.raises(),
            Verb::Build if subject.is_empty() => phrase.builds_with_verb_first(),
            Verb::Build => match phrase.value_at(0) {
                Some(value) => Vec::from_iter(phrase.reading(Some(value), &[subject, &object[1..], with])),
                None => Vec::from_iter(phrase.reading(None, &[subject, object, with])),
            },
        };
        let first = readings.first().filter(|first| first.verb != Verb::Capture || !first.targets.is_empty());
        let first = first.ok_or_else(|| needs_more(phrase.verb_token))?;
        first.check()?;
        // A reading that names nothing on the table is no plainer than the others.
        let others = readings.split_off(if first.targets.is_empty() { readings.len() } else { 1 });
        Ok(TypedMove { plain: readings, others, verb: phrase.verb_token })
    }
}

impl<'a> Phrase<'a> {
    /// The reading in which the first of `nouns` is played, on the others and on what follows "on".
    fn reading(&self, value: Option<Noun>, nouns: &[&[Noun<'a>]]) -> Option<Reading<'a>> {
        let [.., on, to] = &self.clauses;
        let mut nouns = nouns.iter().copied().flatten().copied();
        let card = nouns.next()?;
        let mut targets: Vec<_> = nouns.chain(on.iter().copied()).collect();
        // The groups of a build are printed with the played card among them.
        let again = targets.iter().position(|noun| card.card().is_some() && noun.name == card.name);
        if let Some(at) = again.filter(|_| self.verb != Verb::Capture && targets.len() > 1) {
            targets.remove(at);
        }
        let values = value.or(to.first().copied()).map_or(ValueSet::ALL, |noun| noun.values);
        Some(Reading { verb: self.verb, card, values, targets })
    }

    /// That noun after the verb, if it can be the announced value. One that reads as a card too must come right after
    /// the verb, or right before "with".
    fn value_at(&self, at: usize) -> Option<Noun<'a>> {
        let [_, object, with, _, to] = &self.clauses;
        let may_be_card = at == 0 || (at + 1 == object.len() && !with.is_empty());
        object
            .get(at)
            .copied()
            .filter(|noun| to.is_empty() && noun.is_value() && (may_be_card || noun.card().is_none()))
    }

    /// As in "build 8 with 3 5", "build 3 8 with 5" and "build 3 on 5".
    fn builds_with_verb_first(&self) -> Vec<Reading<'a>> {
        let [_, object, with, on, _] = &self.clauses;
        let (first, second) = (self.value_at(0), self.value_at(1));
        let value_first = first.and_then(|value| self.reading(Some(value), &[&object[1..], with]));
        let card_first = second.and_then(|value| self.reading(Some(value), &[&object[..1], &object[2..], with]));
        // In "build 8", "build 8 with 3" and "build 3D 8 with 5", the 8 is surely the value.
        let has_value = second.or(first).is_some_and(|noun| noun.card().is_none());
        let no_value = self.reading(None, &[object, with]);
        let no_value = no_value.filter(|reading| !has_value || (with.is_empty() && !reading.targets.is_empty()));
        // "build 8 with 5 and 3" does not say which of the two is played.
        let reordered: Vec<_> = value_first.iter().filter(|_| on.is_empty()).flat_map(Reading::reordered).collect();
        let is_card_first = second.is_some_and(|noun| noun.token.number().is_some() || noun.name == Name::Build);
        let ordered = if is_card_first { [card_first, value_first] } else { [value_first, card_first] };
        ordered.into_iter().flatten().chain(no_value).chain(reordered).collect()
    }

    /// As in "2 raises 7 to 9" and "raise to 9 with 2". The build need not be named, nor any loose cards.
    fn raises(&self) -> Vec<Reading<'a>> {
        let [subject, object, with, ..] = &self.clauses;
        let Some(named) = self.reading(None, &[subject, with, object]) else { return vec![] };
        let with_build = |mut reading: Reading<'a>| {
            reading.targets.push(Noun::any_build(self.verb_token));
            reading
        };
        if named.targets.is_empty() {
            return vec![with_build(named.clone()), named];
        }
        // In "2 raises 9", the number may be the new value.
        let value = self.value_at(0).filter(|noun| noun.card().is_none());
        let announced = value.and_then(|value| self.reading(Some(value), &[subject, with, &object[1..]]));
        [named.clone(), with_build(named)].into_iter().chain(announced.map(with_build)).collect()
    }
}

impl<'a> Reading<'a> {
    /// The moves of this kind with those cards.
    pub fn moves(&self, card: Card, cards: CardSet) -> impl Iterator<Item = Move> {
        let is_building = matches!(self.verb, Verb::Build | Verb::Raise);
        let values = if is_building { self.values } else { ValueSet::EMPTY };
        let builds = values.iter().map(move |value| Move::build(card, cards, value));
        builds.chain((!is_building).then_some(Move::capture(card, cards)))
    }

    /// This reading with each of its targets as the played card.
    fn reordered(&self) -> impl Iterator<Item = Reading<'a>> {
        (0..self.targets.len()).map(|at| {
            let mut reading = self.clone();
            std::mem::swap(&mut reading.card, &mut reading.targets[at]);
            reading
        })
    }

    /// Refuses a played card that is a build, and a card that is named twice.
    fn check(&self) -> Result<()> {
        if self.card.name == Name::Build {
            return Err(self.card.token.unreadable("is not a card to play: say which card of the hand it is"));
        }
        let mut named = CardSet::EMPTY;
        for (noun, card) in [&self.card].into_iter().chain(&self.targets).filter_map(|noun| Some((noun, noun.card()?)))
        {
            if named.contains(card) {
                return Err(Error::Notation(noun.token.locate(format_args!("{card} appears twice in the move"))));
            }
            named = named.with(card);
        }
        Ok(())
    }
}

/// Reads a move by itself, so it must name every card with its suit, and the value that it builds.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        let text = Text::new(text)?;
        let typed = TypedMove::read(&text)?;
        let reading = &typed.plain[0];
        let card = |noun: &Noun| match noun.name {
            Name::Card(card) => Ok(card),
            Name::Rank(rank) => Err(needs_suit(noun.token, rank)),
            Name::Build => Err(noun.token.unreadable("needs a position to say which build it means: name its cards")),
        };
        let (played, cards) = (card(&reading.card)?, reading.targets.iter().map(card).collect::<Result<CardSet>>()?);
        let mut moves = reading.moves(played, cards);
        match (moves.next(), moves.next()) {
            (Some(only), None) if reading.verb == Verb::Trail || !cards.is_empty() => Ok(only),
            _ => Err(needs_more(typed.verb)),
        }
    }
}

/// Whether the text is that move, read by itself. It is quick to say no to a single word.
pub fn names_move(text: &str, named: Move) -> bool {
    !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && text.parse() == Ok(named)
}
