//! Finds the legal move that typed text means, where it gives bare ranks or names a build by its value or one card.
//!
//! The moves are never all listed, since there may be billions. Loose cards of one rank are alike to the rules, so one
//! move is checked for each choice among the builds, and only a legal one is spread over the loose suits.

use std::collections::BTreeSet;

use super::moves::{Reading, TypedMove};
use super::phrase::{Name, Noun, Verb};
use super::tokens::Text;
use crate::cards::{Card, CardSet, Value, ValueSet};
use crate::error::{Error, Result};
use crate::movegen::{Filter, IllegalMove, Turn};
use crate::round::{Build, Move, MoveKind};
use crate::text::{counted, joined, quoted};

/// The most moves that the error for an ambiguous text lists.
const MAX_CANDIDATES: usize = 10;

/// The most sets of cards that are checked for a reading. It takes names that fit some fifteen cards in builds to have more.
const MAX_CHOICES: usize = 20_000;

/// The one legal move that fits the text.
pub fn resolve_move(turn: Turn, as_typed: &str) -> Result<Move> {
    let text = Text::new(as_typed)?;
    let typed = TypedMove::read(&text)?;
    if turn.hand.is_empty() {
        return Err(IllegalMove::RoundOver.into());
    }
    let mut refusal = None;
    // The first step that fits any move decides, so "7 takes 7" takes a loose seven sooner than a build of 7.
    for (readings, by_value) in
        [(&typed.plain, false), (&typed.plain, true), (&typed.others, false), (&typed.others, true)]
    {
        let mut search = Search { turn, by_value, fits: BTreeSet::new() };
        for reading in readings {
            // The likeliest reading explains a refusal, but a broken rule says more than a missing card.
            match (search.add_fits(reading), &refusal) {
                (Err(error @ Error::AmbiguousMove(_)), _) => return Err(error),
                (Err(error), None) | (Err(error @ Error::IllegalMove(_)), Some(Error::NoSuchMove(_))) => {
                    refusal = Some(error);
                }
                _ => {}
            }
        }
        match search.fits.first() {
            Some(&only) if search.fits.len() == 1 => return Ok(only),
            Some(_) => return Err(ambiguous(as_typed, &search.fits)),
            None => {}
        }
    }
    Err(refusal.unwrap_or_else(|| Error::NoSuchMove(format!("no legal move fits {}", quoted(as_typed.trim())))))
}

struct Search<'a> {
    turn: Turn<'a>,
    /// Whether a bare rank may also name a build by its value.
    by_value: bool,
    fits: BTreeSet<Move>,
}

impl Search<'_> {
    /// Adds the legal moves that fit the reading, until there are plenty. If it finds none, it may say why.
    fn add_fits(&mut self, reading: &Reading) -> Result<()> {
        let (turn, played) = (self.turn, playable(self.turn, reading.card)?);
        if reading.targets.is_empty() && reading.verb != Verb::Trail {
            return self.add_builds_on_anything(reading, played);
        }
        let named: CardSet = reading.targets.iter().filter_map(|noun| noun.card()).collect();
        let unnamed_loose = turn.loose - named;
        // The likeliest attempt is the one that brings in the fewest cards that were not typed.
        let mut likeliest: Option<(Card, CardSet)> = None;
        for chosen in self.choices(&reading.targets, named)? {
            let cards = with_whole_builds(turn, chosen);
            for card in played {
                for mv in reading.moves(card, cards).filter(|&mv| turn.check(mv).is_ok() && is_meant(turn, reading, mv))
                {
                    let fixed = mv.value().map_or(Move::trail(card), |value| Move::build(card, CardSet::EMPTY, value));
                    let others = other_suits(chosen & unnamed_loose, unnamed_loose).into_iter();
                    self.fits.extend(others.map(|loose| fixed.with((cards - unnamed_loose) | loose)));
                }
                if likeliest.is_none_or(|(_, fewest)| cards.len() < fewest.len()) {
                    likeliest = Some((card, cards));
                }
            }
            if self.fits.len() > MAX_CANDIDATES {
                break;
            }
        }
        likeliest.filter(|_| self.fits.is_empty()).map_or(Ok(()), |(card, cards)| explain(turn, reading, card, cards))
    }

    /// The sets of table cards that the nouns can name, with the lowest loose suits only; at least one.
    fn choices(&self, nouns: &[Noun], named: CardSet) -> Result<Vec<CardSet>> {
        let mut alike: Vec<(Noun, u32)> = Vec::new();
        for &noun in nouns.iter().filter(|noun| noun.card().is_none()) {
            let is_alike =
                |other: &Noun| other.name == noun.name && (noun.name != Name::Build || other.values == noun.values);
            match alike.iter_mut().find(|(other, _)| is_alike(other)) {
                Some((_, count)) => *count += 1,
                None => alike.push((noun, 1)),
            }
        }
        let mut choices = vec![named];
        for (noun, count) in alike {
            let options = self.options(noun, count, named);
            if choices.len() * options.len() > MAX_CHOICES {
                let message =
                    "those words can name the builds on the table in too many ways: give their cards, with suits";
                return Err(Error::AmbiguousMove(message.into()));
            }
            choices = disjoint_unions(&choices, &options).collect();
            if choices.is_empty() {
                return Err(Error::NoSuchMove(self.absence(noun)));
            }
        }
        Ok(choices)
    }

    /// What `count` of that noun can name. A build that is named by its value is there whole.
    fn options(&self, noun: Noun, count: u32, named: CardSet) -> Vec<CardSet> {
        let turn = self.turn;
        let builds = |count| {
            let lowest_cards = self.builds_of(noun).filter_map(|build| build.cards().first()).collect();
            Vec::from_iter(subsets_of_size(lowest_cards, count).map(|cards| with_whole_builds(turn, cards)))
        };
        let Name::Rank(rank) = noun.name else { return builds(count) };
        let cards = |count| {
            let subsets = subsets_of_size((turn.table_cards() & CardSet::of_rank(rank)) - named, count);
            Vec::from_iter(subsets.filter(|&cards| takes_lowest(cards, turn.loose - named)))
        };
        let as_values = 0..=if self.by_value { count } else { 0 };
        as_values.flat_map(|some| Vec::from_iter(disjoint_unions(&cards(count - some), &builds(some)))).collect()
    }

    fn builds_of(&self, noun: Noun) -> impl Iterator<Item = Build> {
        let values = noun.values;
        self.turn.builds.iter().copied().filter(move |build| values.contains(build.value()))
    }

    /// Says that the table has too few of what the noun names.
    fn absence(&self, noun: Noun) -> String {
        let builds = self.builds_of(noun).count() as u32;
        let of_value =
            noun.values.highest().filter(|_| noun.is_value()).map_or(String::new(), |value| format!(" of {value}"));
        let as_builds = format!("{}{of_value}", counted(builds, "build"));
        let Name::Rank(rank) = noun.name else {
            return if builds == 0 {
                format!("there is no build{of_value} on the table")
            } else {
                format!("the table has only {as_builds}")
            };
        };
        match ((self.turn.table_cards() & CardSet::of_rank(rank)).len(), builds) {
            (0, 0) => format!("there is no {rank} on the table"),
            (cards, 0) => format!("the table has only {} of rank {rank}", counted(cards, "card")),
            (cards, _) => format!("the table has only {} of rank {rank} and {as_builds}", counted(cards, "card")),
        }
    }

    /// For a reading such as "2 builds 9", which leaves the table's cards open.
    fn add_builds_on_anything(&mut self, reading: &Reading, cards: CardSet) -> Result<()> {
        let turn = self.turn;
        let builds = turn.iter_filtered(Building { cards, values: reading.values }).take(MAX_CHOICES);
        self.fits.extend(builds.filter(|&mv| is_meant(turn, reading, mv)).take(MAX_CANDIDATES + 1));
        if !self.fits.is_empty() {
            return Ok(());
        }
        // The likeliest attempt is on one build or card that adds up with the played card, or else on any build.
        let builds = || turn.builds.iter().map(|build| build.cards());
        cards.into_iter().try_for_each(|card| {
            let sum = |on: &CardSet| Value::checked(on.with(card).rank_sum());
            let mut places = builds().chain(turn.loose.into_iter().map(CardSet::of));
            let on = places.find(|on| sum(on).is_some_and(|sum| reading.values.contains(sum))).or(builds().next());
            match explain(turn, reading, card, on.unwrap_or_default()) {
                Err(Error::IllegalMove(IllegalMove::EmptyBuild)) => Ok(()),
                verdict => verdict,
            }
        })
    }
}

/// The moves in which one of `cards` builds one of `values`.
#[derive(Clone, Copy)]
struct Building {
    cards: CardSet,
    values: ValueSet,
}

impl Filter for Building {
    fn cards(self, hand: CardSet) -> CardSet {
        hand & self.cards
    }

    fn wants(self, mv: Move) -> bool {
        mv.value().is_some_and(|value| self.values.contains(value))
    }
}

/// The cards that the played card's name can mean; at least one.
fn playable(turn: Turn, noun: Noun) -> Result<CardSet> {
    match noun.name {
        Name::Card(card) => Ok(CardSet::of(card)),
        Name::Rank(rank) if turn.hand.intersects(CardSet::of_rank(rank)) => Ok(turn.hand & CardSet::of_rank(rank)),
        Name::Rank(rank) => Err(Error::NoSuchMove(format!("there is no {rank} in your hand"))),
        Name::Build => Err(Error::NoSuchMove("a build cannot be played from the hand".into())),
    }
}

/// Whether a legal move does what the verb says: a raise must change a build's value.
fn is_meant(turn: Turn, reading: &Reading, mv: Move) -> bool {
    let is_raised = |build: &Build| build.cards().intersects(mv.cards()) && Some(build.value()) != mv.value();
    reading.verb != Verb::Raise || turn.builds.iter().any(is_raised)
}

/// The rule that the reading breaks with those cards, if it breaks one.
fn explain(turn: Turn, reading: &Reading, card: Card, cards: CardSet) -> Result<()> {
    let mut moves = reading.moves(card, cards);
    Ok(match (moves.next(), moves.next()) {
        (Some(only), None) => turn.check(only),
        _ => turn.check_choice(MoveKind::Build, card, cards),
    }?)
}

fn subsets_of_size(cards: CardSet, size: u32) -> impl Iterator<Item = CardSet> {
    cards.subsets().filter(move |subset| subset.len() == size).take(MAX_CHOICES + 1)
}

fn disjoint_unions(these: &[CardSet], those: &[CardSet]) -> impl Iterator<Item = CardSet> {
    those.iter().flat_map(move |&b| these.iter().filter(move |a| !a.intersects(b)).map(move |&a| a | b))
}

/// Whether the loose cards in `set`, which is all of one rank, are the lowest loose cards of that rank.
fn takes_lowest(set: CardSet, loose: CardSet) -> bool {
    let alike = set.first().map_or(CardSet::EMPTY, |card| loose & CardSet::of_rank(card.rank()));
    set & alike == alike.lowest((set & alike).len())
}

/// Subsets of `loose` with the same ranks as `cards`: all of them, or else more than an error lists.
fn other_suits(cards: CardSet, loose: CardSet) -> Vec<CardSet> {
    cards.ranks().into_iter().map(|card| CardSet::of_rank(card.rank())).fold(vec![CardSet::EMPTY], |sets, rank| {
        let suits = Vec::from_iter(subsets_of_size(loose & rank, (cards & rank).len()));
        disjoint_unions(&sets, &suits).take(MAX_CANDIDATES + 1).collect()
    })
}

fn with_whole_builds(turn: Turn, cards: CardSet) -> CardSet {
    cards | turn.builds.iter().map(|build| build.cards()).filter(|build| build.intersects(cards)).collect()
}

fn ambiguous(as_typed: &str, fits: &BTreeSet<Move>) -> Error {
    let (text, candidates) = (quoted(as_typed.trim()), joined(fits.iter().take(MAX_CANDIDATES), ", "));
    Error::AmbiguousMove(match fits.len() {
        count @ ..=MAX_CANDIDATES => format!("{text} fits {count} moves, so say which: {candidates}"),
        _ => format!("{text} fits more than {MAX_CANDIDATES} moves, so give the suits. Among them: {candidates}"),
    })
}
