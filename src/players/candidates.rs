//! The moves that a player considers: all of them, unless a crowded table has too many.

use std::cmp::Reverse;

use super::worth::worth;
use crate::cards::{Card, CardSet};
use crate::movegen::{Filter, Turn};
use crate::round::Move;
use crate::watch::{Stopped, Watch};

/// The most moves that are listed on a crowded table.
const MOST_LISTED: usize = 2000;

/// Hands over at least one legal move, and none twice.
#[inline(always)]
pub fn each(turn: &Turn, filter: impl Filter, watch: &mut Watch, mut push: impl FnMut(Move)) -> Result<(), Stopped> {
    if turn.is_crowded() {
        on_crowded_table(turn, filter, watch)?.into_iter().for_each(push);
        return Ok(());
    }
    let mut count = 0;
    turn.generate(filter, |mv| {
        count += 1;
        push(mv);
    });
    watch.tick(count)
}

pub fn list(turn: &Turn, filter: impl Filter, watch: &mut Watch) -> Result<Vec<Move>, Stopped> {
    let mut moves = Vec::new();
    each(turn, filter, watch, |mv| moves.push(mv))?;
    Ok(moves)
}

/// The first of the candidates with the highest score, and that score.
#[inline(always)]
pub fn best(
    turn: &Turn,
    filter: impl Filter,
    watch: &mut Watch,
    mut score: impl FnMut(Move) -> f32,
) -> Result<(Move, f32), Stopped> {
    let mut best = (Move::default(), f32::NEG_INFINITY);
    each(turn, filter, watch, |mv| {
        let score = score(mv);
        if score > best.1 {
            best = (mv, score);
        }
    })?;
    Ok(best)
}

/// All the moves if they are few. Otherwise, for each card: its trail, a rich capture and a rich build.
#[cold]
fn on_crowded_table(turn: &Turn, filter: impl Filter, watch: &mut Watch) -> Result<Vec<Move>, Stopped> {
    let mut moves: Vec<Move> = turn.iter_filtered(filter).take(MOST_LISTED + 1).collect();
    if moves.len() <= MOST_LISTED {
        return Ok(moves);
    }
    moves.clear();
    for card in filter.cards(turn.hand) {
        // A card that is alone in the hand of a seat without builds can do nothing but capture.
        let alone = Turn { hand: CardSet::of(card), seat: None, ..*turn };
        for cards in [CardSet::EMPTY, grow(&alone, card, watch)?, grow(turn, card, watch)?] {
            moves.extend(turn.moves_on(card, cards));
        }
    }
    moves.sort_unstable();
    moves.dedup();
    Ok(moves)
}

/// Table cards that `card` can be played on and that cannot be added to, chosen richest first.
fn grow(turn: &Turn, card: Card, watch: &mut Watch) -> Result<CardSet, Stopped> {
    let mut chosen = CardSet::EMPTY;
    let richness = |&card: &Card| (worth(CardSet::of(card), turn.rules), Reverse(card));
    while let Some(next) = turn.addable(card, chosen).and_then(|cards| cards.into_iter().max_by_key(richness)) {
        watch.poll()?;
        let build = turn.builds.iter().map(|build| build.cards()).find(|cards| cards.contains(next));
        chosen |= build.unwrap_or(CardSet::of(next));
    }
    Ok(chosen)
}
