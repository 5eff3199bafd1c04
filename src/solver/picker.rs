//! The move picker: the moves that are worth searching, best first.

use std::hint::select_unpredictable;

use super::board::Board;
use super::context::Context;
use super::ordering::{Hints, Scorer};
use super::pruning::Pruning;
use crate::cpu::fast_bits;
use crate::movegen::{Distinct, Moves, Turn};
use crate::round::Move;

/// How many of a crowded table's moves are held at once.
const CHUNK: usize = 4096;
/// With fewer plays left than this, a move is as quick to try as to score.
pub const MIN_SCORED: u8 = 5;

#[derive(Clone, Copy)]
pub struct Scored {
    pub mv: Move,
    pub score: i32,
}

/// Leaves out the moves that others are as good as.
#[inline(always)]
fn filter(turn: &Turn, context: &Context) -> Distinct {
    let filter = Distinct::new(turn, context.uses(Pruning::RichestCapture));
    if context.uses(Pruning::EquivalentCards) { filter } else { filter.keeping_alike() }
}

/// Adds the moves of a table that is not crowded. They are scored only if `hints` are given.
#[inline(always)]
pub fn list(board: &Board, hints: Option<&Hints>, context: &Context, moves: &mut Vec<Scored>) {
    match context.is_standard {
        true => list_for::<true>(board, hints, context, moves),
        false => list_for::<false>(board, hints, context, moves),
    }
}

fast_bits! {
    /// It is not inlined, so that every search shares its code.
    fn list_for<const IS_STANDARD: bool>(
        board: &Board,
        hints: Option<&Hints>,
        context: &Context,
        moves: &mut Vec<Scored>,
    ) {
        let (rules, first) = (context.rules(IS_STANDARD), moves.len());
        let turn = board.mover(rules, context);
        // The commonest turn of all: a last card that can take nothing. Its player can own no build.
        if let Some(card) = turn.hand.first().filter(|_| turn.hand.len() == 1 && !turn.takers().intersects(turn.hand)) {
            return moves.push(Scored { mv: Move::trail(card), score: 0 });
        }
        turn.generate(filter(&turn, context), |mv| moves.push(Scored { mv, score: 0 }));
        if let Some(hints) = hints && moves.len() - first > 1 && board.left >= MIN_SCORED {
            let scorer = Scorer::new(board, *hints, rules, context);
            for Scored { mv, score } in &mut moves[first..] {
                *score = scorer.score(*mv);
            }
        }
    }
}

/// The moves of any table, some at a time.
pub struct Chunks(Moves);

impl Chunks {
    #[cold]
    pub fn new(board: &Board, context: &Context) -> Chunks {
        let turn = board.mover(context.rules, context);
        Chunks(turn.iter_filtered(filter(&turn, context)))
    }

    /// Adds the next moves, unscored, and says whether there may be more.
    #[cold]
    pub fn list(&mut self, moves: &mut Vec<Scored>) -> bool {
        let first = moves.len();
        moves.extend(self.0.by_ref().take(CHUNK).map(|mv| Scored { mv, score: 0 }));
        moves.len() - first == CHUNK
    }
}

/// Puts the most highly scored of the items from `at` on in that place, and returns it. Call it for each place in turn.
/// Most nodes need only their first move, so a short list is never sorted.
#[inline(always)]
pub fn bring_forward<T: Copy>(items: &mut [T], at: usize, score: impl Fn(&T) -> i32) -> T {
    const SHORT: usize = 32;
    if items.len() <= SHORT {
        let mut best = (at, i32::MIN);
        for (i, item) in items.iter().enumerate().skip(at) {
            best = select_unpredictable(score(item) > best.1, (i, score(item)), best);
        }
        items.swap(at, best.0);
    } else if at == 0 {
        sort(items, &score);
    }
    items[at]
}

/// It sorts indices, so that one sort is compiled for every type of item.
#[cold]
fn sort<T: Copy>(items: &mut [T], score: &dyn Fn(&T) -> i32) {
    let mut order: Vec<(i32, usize)> = items.iter().enumerate().map(|(i, item)| (-score(item), i)).collect();
    order.sort_unstable();
    let sorted: Vec<T> = order.into_iter().map(|(_, i)| items[i]).collect();
    items.copy_from_slice(&sorted);
}
