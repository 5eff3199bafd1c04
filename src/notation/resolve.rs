//! Finds the legal move that typed text means, where it gives bare ranks or names a build by one card.
//!
//! The moves are never listed, since there may be billions. Loose cards of one rank are alike to the rules, so one
//! reading is checked for each choice among the builds' cards, and only a legal one is spread over the loose suits.

use std::collections::BTreeSet;

use super::cards::CardName;
use super::moves::TypedMove;
use super::tokens::Text;
use crate::cards::{CardSet, Rank};
use crate::error::{Error, Result};
use crate::movegen::{IllegalMove, Turn};
use crate::round::Move;
use crate::text::{counted, joined, quoted};

/// The most moves that the error for an ambiguous text lists.
const MAX_CANDIDATES: usize = 10;

/// The most readings that are checked. It takes bare ranks that fit some fifteen cards in builds to have more.
const MAX_READINGS: usize = 20_000;

/// The one legal move that fits the text.
pub fn resolve_move(turn: Turn, as_typed: &str) -> Result<Move> {
    let text = Text::new(as_typed)?;
    let typed = TypedMove::read(&text)?;
    let played = playable(turn, CardName::read(typed.card)?)?;
    let names = typed.cards.iter().copied().map(CardName::read).collect::<Result<Vec<_>>>()?;
    let named: CardSet = names.iter().filter_map(|name| name.card()).collect();
    let choices = rank_choices(turn, &names, named)?;
    let unnamed_loose = turn.loose - named;
    let unlike =
        choices.iter().map(|sets| sets.iter().copied().filter(|&set| takes_lowest(set, unnamed_loose)).collect());

    let mut fits = BTreeSet::new();
    let mut likeliest_refusal = None;
    for (tried, chosen) in unions(unlike.collect()).enumerate() {
        if tried == MAX_READINGS {
            let message = "those ranks can name the builds on the table in too many ways: give the suits";
            return Err(Error::AmbiguousMove(message.into()));
        }
        let cards = with_whole_builds(turn, named | chosen);
        for card in played {
            match turn.check(typed.on(card, cards)) {
                Ok(()) => {
                    let others = other_suits(chosen & unnamed_loose, unnamed_loose).take(MAX_CANDIDATES + 1);
                    fits.extend(others.map(|loose| typed.on(card, (cards - unnamed_loose) | loose)));
                }
                // The likeliest reading is the one that brings in the fewest cards that were not typed.
                Err(refusal) if likeliest_refusal.as_ref().is_none_or(|&(size, _)| cards.len() < size) => {
                    likeliest_refusal = Some((cards.len(), refusal));
                }
                Err(_) => {}
            }
        }
        if fits.len() > MAX_CANDIDATES {
            break;
        }
    }
    match (fits.first(), likeliest_refusal) {
        (Some(&only), _) if fits.len() == 1 => Ok(only),
        (None, Some((_, refusal))) => Err(refusal.into()),
        _ => Err(ambiguous(as_typed, &fits)),
    }
}

/// The cards that the played card's name can mean; at least one.
fn playable(turn: Turn, name: CardName) -> Result<CardSet> {
    match name {
        _ if turn.hand.is_empty() => Err(IllegalMove::RoundOver.into()),
        CardName::Card(card) => Ok(CardSet::of(card)),
        CardName::Rank(rank) if turn.hand.intersects(CardSet::of_rank(rank)) => Ok(turn.hand & CardSet::of_rank(rank)),
        CardName::Rank(rank) => Err(Error::NoSuchMove(format!("there is no {} in your hand", rank))),
    }
}

/// For each rank that is typed bare, the sets of table cards that it can mean; at least one.
fn rank_choices(turn: Turn, names: &[CardName], named: CardSet) -> Result<Vec<Vec<CardSet>>> {
    let table = turn.table_cards();
    let mut choices = Vec::new();
    for rank in Rank::all() {
        let count = names.iter().filter(|name| matches!(name, CardName::Rank(bare) if *bare == rank)).count() as u32;
        let present = table & CardSet::of_rank(rank);
        if count > (present - named).len() {
            return Err(Error::NoSuchMove(match present.len() {
                0 => format!("there is no {} on the table", rank),
                present => format!("the table has only {} of rank {}", counted(present, "card"), rank),
            }));
        }
        if count > 0 {
            choices.push(subsets_of_size(present - named, count));
        }
    }
    Ok(choices)
}

fn subsets_of_size(cards: CardSet, size: u32) -> Vec<CardSet> {
    cards.subsets().filter(|subset| subset.len() == size).collect()
}

/// Whether the loose cards in `set`, which is all of one rank, are the lowest loose cards of that rank.
fn takes_lowest(set: CardSet, loose: CardSet) -> bool {
    let alike = set.first().map_or(CardSet::EMPTY, |card| loose & CardSet::of_rank(card.rank()));
    set & alike == alike.lowest((set & alike).len())
}

/// Every subset of `loose` with the same ranks as `cards`.
fn other_suits(cards: CardSet, loose: CardSet) -> impl Iterator<Item = CardSet> {
    let ranks = cards.ranks().into_iter().map(|card| CardSet::of_rank(card.rank()));
    unions(ranks.map(|rank| subsets_of_size(loose & rank, (cards & rank).len())).collect())
}

/// Lazily, every union of one set from each list.
fn unions(lists: Vec<Vec<CardSet>>) -> impl Iterator<Item = CardSet> {
    let count: u64 = lists.iter().map(|list| list.len() as u64).product();
    (0..count).map(move |mut number| {
        let pick = |list: &Vec<CardSet>| {
            let digit = number % list.len() as u64;
            number /= list.len() as u64;
            list[digit as usize]
        };
        lists.iter().map(pick).collect()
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
