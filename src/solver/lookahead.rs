//! A small search that says which move to try first: alpha-beta to the end of the deal, for the most cards and points.
//!
//! In a round's early deals a poor first choice costs thousands of nodes, and this costs far fewer. No build stands at
//! a deal's end, so the loose cards are all there is to judge.

use super::board::{Board, Builds, is_capture};
use super::context::Context;
use super::estimates::{Estimates, INFINITY};
use super::key::Key;
use super::material::Material;
use super::ordering::Hints;
use super::picker::{self, Scored, bring_forward};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{CardSet, ValueSet};
use crate::cpu::fast;
use crate::round::Move;
use crate::rules::{HouseRule, Rules};

/// With fewer cards in the stock, the lookahead costs more nodes than it saves. In a whole round the later deals
/// meet many tables with the same hands, and there the history heuristic does its job.
const MIN_STOCK: u8 = 24;
/// The same for the standard game between two sides, whose moves the weights order best.
const MIN_STANDARD_STOCK: u8 = 32;
/// What a point is worth, beside 4 for a card and 2 for a spade.
const POINT: i32 = 20;
/// What each loose card at a deal's end is worth to the team that plays first in the next.
const FIRST_CHOICE: i32 = 3;

/// Whether it is worth looking ahead from this board. Under `draw` no deal ends, so there is nowhere to stop.
#[inline(always)]
pub fn pays(board: &Board, context: &Context) -> bool {
    let least = if context.is_standard && context.sides == 2 { MIN_STANDARD_STOCK } else { MIN_STOCK };
    board.ply(context).stock_size >= least && !context.rules.has(HouseRule::Draw)
}

/// One thread's lookahead.
pub struct Lookahead<'a> {
    context: &'a Context,
    estimates: &'a Estimates,
    /// Those of every node on the path.
    moves: Vec<Scored>,
    pub nodes: u64,
}

impl<'a> Lookahead<'a> {
    pub fn new(context: &'a Context, estimates: &'a Estimates) -> Self {
        Lookahead { context, estimates, moves: Vec::new(), nodes: 0 }
    }

    /// The one of `moves` that gains most.
    pub fn best(
        &mut self,
        board: &Board,
        moves: impl Iterator<Item = Scored>,
        cancel: &mut Cancellation,
    ) -> Result<Move, Cancelled> {
        self.moves.clear();
        self.moves.extend(moves);
        self.promote(0, self.estimates.find(self.key(board)).best);
        try_moves(self, board, 0, (-INFINITY, INFINITY), cancel).map(|(_, best)| best)
    }

    #[inline(always)]
    fn key(&self, board: &Board) -> Key {
        board.hash(self.context.rules, self.context).0.finish(CardSet::EMPTY)
    }

    /// Gives the top score to the move, from `first` on, that has this code.
    #[inline(always)]
    fn promote(&mut self, first: usize, best: u16) {
        for Scored { mv, score } in &mut self.moves[first..] {
            *score = if code(*mv) == best { i32::MAX } else { *score };
        }
    }

    /// What the mover's team gains by the end of the deal, less what the other does. Outside the window it is a bound.
    #[inline(always)]
    fn gain(&mut self, board: &Board, window: (i32, i32), cancel: &mut Cancellation) -> Result<i32, Cancelled> {
        let (context, (alpha, beta), first) = (self.context, window, self.moves.len());
        if board.mover(context.rules, context).is_crowded() {
            return Ok(0);
        }
        let key = self.key(board);
        let mut known = self.estimates.find(key);
        if known.lower >= beta || known.lower == known.upper {
            return Ok(known.lower);
        } else if known.upper <= alpha {
            return Ok(known.upper);
        }

        picker::list(board, Some(&Hints::NONE), context, &mut self.moves);
        cancel.tick((self.moves.len() - first) as u32)?;
        self.promote(first, known.best);
        let (gain, best) = try_moves(self, board, first, window, cancel)?;
        self.moves.truncate(first);

        if gain > alpha {
            (known.lower, known.best) = (gain, code(best));
        }
        if gain < beta {
            known.upper = gain;
        }
        self.estimates.store(key, known);
        Ok(gain)
    }
}

fast! {
    /// Principal variation search over the moves from `first` on. It returns the best gain, and its move.
    fn try_moves(
        lookahead: &mut Lookahead,
        board: &Board,
        first: usize,
        window: (i32, i32),
        cancel: &mut Cancellation,
    ) -> Result<(i32, Move), Cancelled> {
        let (context, (mut alpha, beta), mut room) = (lookahead.context, window, Builds::new());
        let (rules, ply, mut best) = (context.rules, board.ply(context), (-INFINITY, Move::default()));
        for i in 0..lookahead.moves.len() - first {
            let mv = bring_forward(&mut lookahead.moves[first..], i, |each| each.score).mv;
            let next = board.after(mv, &mut room, context);
            let sweep = POINT * rules.point_sign() * i32::from(rules.is_sweep(next.table(), ply.stock_size.into()));
            let taken = if is_capture(mv) { worth(mv.all_cards(), rules) + sweep } else { 0 };
            let sign = if next.ply(context).team == ply.team { 1 } else { -1 };
            lookahead.nodes += 1;

            // A later move is first asked only whether it beats the best so far.
            let mut high = if i == 0 { beta } else { alpha + 1 };
            let gain = loop {
                if next.ply(context).stock_size < ply.stock_size {
                    break taken + sign * table_worth(&next, context);
                }
                let window = if sign > 0 { (alpha - taken, high - taken) } else { (taken - high, taken - alpha) };
                let gain = taken + sign * lookahead.gain(&next, window, cancel)?;
                if gain < high || gain >= beta {
                    break gain;
                }
                high = beta;
            };
            if gain > best.0 || i == 0 {
                (best, alpha) = ((gain, mv), alpha.max(gain));
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }
}

/// What the loose cards promise the mover's team: those that it can take now, less those that the next rival then can.
#[inline(always)]
fn table_worth(board: &Board, context: &Context) -> i32 {
    let (rules, hand) = (context.rules, board.unplayed & board.ply(context).dealt);
    let matched = board.loose & hand.whole_ranks();
    let lost = (board.loose - matched) & (board.unplayed & board.ply(context).later[1]).whole_ranks();
    let (numbers, held) = (board.loose & rules.number_cards(), rules.capture_values(hand));
    let mut in_sums = CardSet::EMPTY;
    for card in numbers - matched - lost {
        if ValueSet::sums_of(numbers.without(card)).plus(card.rank().value()).intersects(held) {
            in_sums = in_sums.with(card);
        }
    }
    FIRST_CHOICE * rules.point_sign() * board.loose.len() as i32
        + 2 * worth(matched, rules)
        + 3 * worth(in_sums, rules) / 4
        - worth(lost, rules)
}

#[inline(always)]
fn worth(cards: CardSet, rules: Rules) -> i32 {
    let Material { points, cards, spades } = Material::of(cards, rules);
    rules.point_sign() * (POINT * points + 4 * cards + 2 * spades)
}

/// A hash of a move that ignores the suits of the table cards, as a key does.
#[inline(always)]
fn code(mv: Move) -> u16 {
    let id = mv.id() ^ mv.cards().0 ^ mv.cards().rank_counts();
    (id.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
}
