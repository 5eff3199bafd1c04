//! Finds the one legal move that fits some reading of a typed move.
//!
//! The moves are never all listed, since there may be billions. Loose cards of one rank are alike to the rules, so one
//! move is checked for each choice among the builds, and only a legal one is spread over the loose suits.

use std::collections::BTreeSet;

use super::grammar::{MAX_TRIES, Reading, TypedMove, too_many_ways};
use super::tokens::Text;
use super::words::Keyword::{Raises, Trails};
use super::words::Noun;
use crate::cards::{CardSet, Value};
use crate::error::{Error, Result};
use crate::movegen::{Filter, IllegalMove, Turn};
use crate::round::{Move, MoveKind, Table};
use crate::rules::{Rules, Seat};
use crate::text::{counted, joined, quoted};

/// The most moves that the error for an ambiguous text lists.
const MAX_CANDIDATES: usize = 10;

/// The one legal move that fits the text.
pub fn resolve_move(turn: Turn, as_typed: &str) -> Result<Move> {
    resolve(turn, &TypedMove::read(&Text::new(as_typed)?)?.readings, as_typed)
}

/// The one move that fits the text and is legal with some hand. The played card needs its suit.
pub fn resolve_play(table: &Table, seat: Seat, rules: Rules, as_typed: &str) -> Result<Move> {
    let text = Text::new(as_typed)?;
    let typed = TypedMove::read(&text)?;
    let readings: Vec<_> = typed.readings.iter().filter(|reading| reading.played.len() == 1).cloned().collect();
    if readings.is_empty() {
        return Err(typed.too_little(typed.readings[0].played));
    }
    resolve(Turn::new(CardSet::ALL - table.cards(), table, seat, rules), &readings, as_typed)
}

fn resolve(turn: Turn, readings: &[Reading], as_typed: &str) -> Result<Move> {
    if turn.hand.is_empty() {
        return Err(IllegalMove::RoundOver.into());
    }
    let matchers = readings.iter().map(|reading| Matcher { turn, reading, max_tries: MAX_TRIES / readings.len() });
    let mut fits = BTreeSet::new();
    for matcher in matchers.clone() {
        fits.extend(matcher.fits()?);
    }
    if let Some(&only) = fits.first().filter(|_| fits.len() == 1) {
        return Ok(only);
    }
    let (text, candidates) = (quoted(as_typed.trim()), joined(fits.iter().take(MAX_CANDIDATES), ", "));
    Err(match fits.len() {
        0 => {
            // A broken rule says more than a missing card.
            let causes = matchers.filter_map(|matcher| matcher.explain().err());
            let cause = causes.min_by_key(|cause| matches!(cause, Error::NoSuchMove(_)));
            cause.unwrap_or_else(|| Error::NoSuchMove(format!("no legal move fits {text}")))
        }
        count @ ..=MAX_CANDIDATES => {
            Error::AmbiguousMove(format!("{text} fits {count} moves, so say which: {candidates}"))
        }
        _ => Error::AmbiguousMove(format!(
            "{text} fits more than {MAX_CANDIDATES} moves, so give the suits. Among them: {candidates}"
        )),
    })
}

/// Matches one reading against the table.
struct Matcher<'a> {
    turn: Turn<'a>,
    reading: &'a Reading,
    max_tries: usize,
}

impl Matcher<'_> {
    /// The legal moves that fit: all of them, or more than an error lists.
    fn fits(&self) -> Result<Vec<Move>> {
        let Matcher { turn, reading, .. } = *self;
        if reading.targets.is_empty() && reading.verb != Trails {
            // A raise takes in no loose cards unless it must.
            let loose = [CardSet::EMPTY, turn.loose].into_iter().skip(usize::from(reading.verb != Raises));
            return Ok(loose.map(|loose| self.builds_on(loose)).find(|moves| !moves.is_empty()).unwrap_or_default());
        }
        // A bare rank that fits as a loose card is no build's value, so "7 takes 7" takes a loose seven.
        let as_cards = self.fits_on(&self.choices(CardSet::ALL)?);
        if reading.targets.iter().all(|noun| noun.card().is_some()) {
            return Ok(as_cards);
        }
        let loose = (as_cards.iter().map(|mv| mv.cards()).collect::<CardSet>() & turn.loose) - reading.named();
        Ok(self.fits_on(&self.choices(loose)?))
    }

    fn fits_on(&self, choices: &[CardSet]) -> Vec<Move> {
        let Matcher { turn, reading, .. } = *self;
        let unnamed = turn.loose - reading.named();
        let tables: BTreeSet<_> = choices.iter().map(|&chosen| with_whole_builds(turn, chosen).0).collect();
        let moves = |cards| (reading.played & turn.hand).into_iter().flat_map(move |card| reading.moves(card, cards));
        let is_meant = |mv: Move| mv.value().is_none_or(|value| self.building(value).wants(mv));
        let legal =
            tables.into_iter().map(CardSet).flat_map(moves).filter(|&mv| turn.check(mv).is_ok() && is_meant(mv));
        let in_other_suits = |mv: Move| {
            let bare = mv.value().map_or(Move::trail(mv.card()), |value| Move::build(mv.card(), CardSet::EMPTY, value));
            other_suits(mv.cards() & unnamed, unnamed)
                .into_iter()
                .map(move |loose| bare.with((mv.cards() - unnamed) | loose))
        };
        legal.flat_map(in_other_suits).take(MAX_CANDIDATES + 1).collect()
    }

    /// The sets of table cards that the targets can name, each a different thing, with the lowest loose suits only.
    /// The ranks of `as_cards` are not read as values.
    fn choices(&self, as_cards: CardSet) -> Result<Vec<CardSet>> {
        let (turn, named) = (self.turn, self.reading.named());
        let mut choices = vec![CardSet::EMPTY];
        for noun in self.reading.targets.iter().filter(|noun| noun.card().is_none()) {
            let cards = (noun.cards & turn.table_cards()) - named;
            // In "the 3H build", the card and the word name the same build.
            let is_free =
                |build: CardSet| noun.cards.is_empty() || !(build.intersects(named) || noun.cards.intersects(as_cards));
            let builds = builds_of(turn, noun).filter(|&build| is_free(build));
            let options = |&chosen: &CardSet| {
                let cards = (cards - turn.loose) | ((cards & turn.loose) - chosen).lowest(1);
                let options = cards.into_iter().map(CardSet::of).chain(builds.clone());
                options.filter(move |option| !option.intersects(chosen)).map(move |option| (chosen | option).0)
            };
            choices = choices.iter().flat_map(options).collect::<BTreeSet<_>>().into_iter().map(CardSet).collect();
            if choices.len() > self.max_tries {
                return Err(too_many_ways());
            }
        }
        Ok(choices.into_iter().map(|chosen| chosen | named).collect())
    }

    /// The building moves that fit, on any builds and any of `loose`.
    fn builds_on(&self, loose: CardSet) -> Vec<Move> {
        let turn = Turn { loose, ..self.turn };
        let moves = self.reading.values.iter().flat_map(|value| turn.iter_filtered(self.building(value)));
        moves.take(MAX_CANDIDATES + 1).collect()
    }

    fn building(&self, value: Value) -> Building {
        let others = self.turn.builds.iter().filter(|build| build.value() != value).map(|build| build.cards());
        Building { played: self.reading.played, value, raised: (self.reading.verb == Raises).then(|| others.collect()) }
    }

    /// Why nothing fits: what is not there, or else the rule that the likeliest attempt breaks.
    fn explain(&self) -> Result<()> {
        let Matcher { turn, reading, .. } = *self;
        let Some(card) = (reading.played & turn.hand).first() else {
            return reading.played.into_iter().try_for_each(|card| match reading.played.len() {
                1 => Err(IllegalMove::NotInHand(card).into()),
                _ => Err(Error::NoSuchMove(format!("there is no {} in your hand", card.rank()))),
            });
        };
        let needed = reading.targets.iter().chain((reading.verb == Raises).then_some(&Noun::ANY_BUILD));
        needed.filter(|noun| noun.card().is_none()).try_for_each(|noun| self.check_present(noun))?;
        let attempt = if reading.targets.is_empty() && reading.verb != Trails {
            // One build or card that adds up with the played card, or else any build.
            let builds = || builds_of(turn, &Noun::ANY_BUILD);
            let adds_up =
                |on: &CardSet| Value::checked(on.with(card).rank_sum()).is_some_and(|sum| reading.values.contains(sum));
            builds().chain(turn.loose.into_iter().map(CardSet::of)).find(adds_up).or(builds().next())
        } else {
            let choices = self.choices(CardSet::EMPTY)?.into_iter();
            let fewest = choices.map(|chosen| with_whole_builds(turn, chosen)).min_by_key(|cards| cards.len());
            Some(fewest.ok_or_else(|| Error::NoSuchMove("the move names more than the table has".into()))?)
        };
        let cards = attempt.unwrap_or_default();
        let verdict = match reading.moves(card, cards).collect::<Vec<_>>()[..] {
            [only] => turn.check(only),
            _ => turn.check_choice(MoveKind::Build, card, cards),
        };
        if verdict == Err(IllegalMove::EmptyBuild) { Ok(()) } else { Ok(verdict?) }
    }

    /// Refuses a noun that is said more often than the table has it.
    fn check_present(&self, noun: &Noun) -> Result<()> {
        let (cards, builds) = (noun.cards & self.turn.table_cards(), builds_of(self.turn, noun).count() as u32);
        let said = self.reading.targets.iter().filter(|&other| other == noun).count().max(1);
        if said as u32 <= (cards - self.reading.named()).len() + builds {
            return Ok(());
        }
        let of_value = noun.values.highest().filter(|_| *noun != Noun::ANY_BUILD).map(|value| format!(" of {value}"));
        let of_value = of_value.unwrap_or_default();
        let as_cards = cards.first().map(|card| format!("{} of rank {}", counted(cards.len(), "card"), card.rank()));
        let present = as_cards.into_iter().chain((builds > 0).then(|| counted(builds, "build") + &of_value));
        Err(Error::NoSuchMove(match (joined(present, " and "), noun.cards.first()) {
            (present, _) if !present.is_empty() => format!("the table has only {present}"),
            (_, Some(card)) => format!("there is no {} on the table", card.rank()),
            (_, None) => format!("there is no build{of_value} on the table"),
        }))
    }
}

/// The moves in which one of `played` builds `value`, on one of the `raised` cards if it must be a raise.
#[derive(Clone, Copy)]
struct Building {
    played: CardSet,
    value: Value,
    raised: Option<CardSet>,
}

impl Filter for Building {
    fn cards(self, hand: CardSet) -> CardSet {
        hand & self.played
    }

    fn wants(self, mv: Move) -> bool {
        mv.value() == Some(self.value) && self.raised.is_none_or(|raised| raised.intersects(mv.cards()))
    }
}

/// The cards of each build that the noun can name by its value.
fn builds_of<'a>(turn: Turn<'a>, noun: &'a Noun) -> impl Iterator<Item = CardSet> + Clone {
    turn.builds.iter().filter(|build| noun.values.contains(build.value())).map(|build| build.cards())
}

fn with_whole_builds(turn: Turn, cards: CardSet) -> CardSet {
    cards | builds_of(turn, &Noun::ANY_BUILD).filter(|build| build.intersects(cards)).collect()
}

/// Subsets of `loose` with the same ranks as `cards`: all of them, or else more than an error lists.
fn other_suits(cards: CardSet, loose: CardSet) -> Vec<CardSet> {
    cards.ranks().into_iter().map(|card| CardSet::of_rank(card.rank())).fold(vec![CardSet::EMPTY], |sets, rank| {
        let suits = (loose & rank).subsets().filter(|suits| suits.len() == (cards & rank).len());
        suits.flat_map(|suits| sets.iter().map(move |&set| set | suits)).take(MAX_CANDIDATES + 1).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::round::Position;

    #[test]
    fn a_play_is_read_against_the_table_and_its_card_alone() {
        let position: Position = "hands: KC / 7D; table: 3H 4S 4D [2C 5C =7 @1]".parse().unwrap();
        let read = |text| match resolve_play(&position.table, position.turn, position.rules, text) {
            Ok(mv) => mv.to_string(),
            Err(error) => error.to_string(),
        };
        assert_eq!(read("7S builds 10 with 3"), "7S builds 10 with 3H");
        assert_eq!(read("2D raises"), "2D builds 9 with 2C 5C");
        assert_eq!(read("take 4 and 4 with 8H"), "8H takes 4D 4S");
        assert!(read("3C on 3").contains("fits 2 moves"));
        assert!(read("3 takes 3H").contains("'3' needs a suit"));
    }
}
