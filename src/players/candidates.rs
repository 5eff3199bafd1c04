//! The moves that a player considers: all of them, unless a crowded table has too many.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::worth::Worth;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{Card, CardSet};
use crate::cpu::fast;
use crate::movegen::{Distinct, Everything, Filter, Turn};
use crate::round::{Move, View};

/// The most moves that are listed on a crowded table.
const MOST_LISTED: usize = 2000;
/// The work there of listing a move, and of finding a card that can be added to one. Judging a move is 1.
const LISTING_WORK: u32 = 2;
const GROWING_WORK: u32 = 500;

/// A list that is on the stack unless it is long.
pub type Candidates = SmallVec<[Move; 32]>;

fast! {
    /// At least one legal move, and none twice.
    pub fn all(view: &View, cancel: &mut Cancellation) -> Result<Candidates, Cancelled> {
        let (turn, mut moves) = (view.mover(), Candidates::new());
        if turn.is_crowded() {
            return on_crowded_table(view, Everything, cancel);
        }
        turn.generate(Everything, |mv| moves.push(mv));
        cancel.tick(moves.len() as u32).map(|()| moves)
    }
}

/// The same, but with one of the moves that are alike. If two sides play for points, it also drops the captures that
/// take the poorer cards of a rank.
pub fn distinct(view: &View, cancel: &mut Cancellation) -> Result<Candidates, Cancelled> {
    let turn = view.mover();
    let filter = Distinct::new(&turn, view.rules.sides(view.players) == 2 && view.rules.point_sign() > 0);
    if turn.is_crowded() {
        return on_crowded_table(view, filter, cancel);
    }
    let (mut moves, cards) = (all(view, cancel)?, filter.cards(turn.hand));
    moves.retain(|&mut mv| cards.contains(mv.card()) && filter.wants(mv));
    Ok(moves)
}

/// The first of some moves with the highest score.
#[inline(always)]
pub fn best(moves: &[Move], mut score: impl FnMut(Move) -> f32) -> Move {
    let mut best = (moves[0], f32::NEG_INFINITY);
    for &mv in moves {
        let score = score(mv);
        if score > best.1 {
            best = (mv, score);
        }
    }
    best.0
}

/// All the moves if they are few. Otherwise, for each card: its trail, a rich capture and a rich build, or under
/// `misere` poor ones.
#[cold]
fn on_crowded_table(view: &View, filter: impl Filter, cancel: &mut Cancellation) -> Result<Candidates, Cancelled> {
    let turn = view.mover();
    let mut moves: Candidates = turn.iter_filtered(filter).take(MOST_LISTED + 1).collect();
    cancel.tick(LISTING_WORK * moves.len() as u32)?;
    if moves.len() <= MOST_LISTED {
        return Ok(moves);
    }
    let first = moves[0];
    moves.clear();
    for card in filter.cards(turn.hand) {
        // A card that is alone in the hand of a seat without builds can do nothing but capture.
        let alone = Turn { hand: CardSet::of(card), seat: None, ..turn };
        for cards in [CardSet::EMPTY, grow(view, &alone, card, cancel)?, grow(view, &turn, card, cancel)?] {
            moves.extend(turn.moves_on(card, cards));
        }
    }
    moves.extend(moves.is_empty().then_some(first));
    moves.sort_unstable();
    moves.dedup();
    Ok(moves)
}

/// Table cards that `card` can be played on: as many as can be, richest first; or under `misere` as few, poorest first.
fn grow(view: &View, turn: &Turn, card: Card, cancel: &mut Cancellation) -> Result<CardSet, Cancelled> {
    let (mut chosen, worth, sign) = (CardSet::EMPTY, Worth::new(view.rules, view.pot), view.rules.point_sign());
    let appeal = |&card: &Card| (sign * worth.of(CardSet::of(card)) as i32, Reverse(card));
    while let Some(next) = turn.addable(card, chosen).and_then(|cards| cards.into_iter().max_by_key(appeal)) {
        cancel.tick(GROWING_WORK)?;
        let build = turn.builds.iter().map(|build| build.cards()).find(|cards| cards.contains(next));
        chosen |= build.unwrap_or(CardSet::of(next));
        if sign < 0 && !turn.moves_on(card, chosen).is_empty() {
            break;
        }
    }
    Ok(chosen)
}
