//! A small search that says which move to try first: alpha-beta to the end of the deal, for the most cards and points.
//!
//! In a round's early deals a poor first choice costs thousands of nodes, and this costs far fewer. No build stands at
//! a deal's end, so the loose cards are all there is to judge.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::context::Context;
use super::key::Key;
use super::node::{Builds, Node};
use super::objective::{Objective, Worth};
use super::ordering::{MoveScorer, bring_forward};
use super::search::generate;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{CardSet, ValueSet};
use crate::cpu::fast;
use crate::round::{Move, MoveKind};
use crate::rules::{HouseRule, Rules};

/// Above any gain.
const INFINITY: i32 = 2000;
/// With fewer cards in the stock, the lookahead costs more nodes than it saves. In a whole round the later deals
/// meet many tables with the same hands, and there the history does its job.
const MIN_STOCK: u8 = 24;

/// Whether it is worth looking ahead from this node. Under `draw` no deal ends, so there is nowhere to stop.
#[inline(always)]
pub fn pays<O: Objective>(node: &Node<O>, context: &Context) -> bool {
    node.ply(context).stock_size >= MIN_STOCK && !context.rules.has(HouseRule::Draw)
}

/// The bounds of what a node gains for its mover by the end of the deal, and the move that did best.
#[derive(Clone, Copy)]
struct Estimate {
    lower: i32,
    upper: i32,
    best: u16,
}

/// The estimates found so far. Each is one word, so threads share them without locks, and a false match costs only time.
pub struct Estimates(Vec<AtomicU64>);

impl Estimates {
    /// More than this saves few nodes, and misses the cache.
    const MAX_LEN: usize = 1 << 18;

    /// The largest that is of use and fits in `bytes`.
    pub fn within(bytes: usize) -> Estimates {
        let len = 1 << (bytes / size_of::<AtomicU64>()).clamp(1, Estimates::MAX_LEN).ilog2();
        Estimates((0..len).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.main as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    fn find(&self, key: Key) -> Estimate {
        let word = self.slot(key).load(Relaxed);
        let bound = |shift: u32| (word >> shift & 0xFFF) as i32 - INFINITY;
        if (word >> 40) as u32 == key.check {
            Estimate { lower: bound(16), upper: bound(28), best: word as u16 }
        } else {
            Estimate { lower: -INFINITY, upper: INFINITY, best: 0 }
        }
    }

    #[inline(always)]
    fn store(&self, key: Key, Estimate { lower, upper, best }: Estimate) {
        let [lower, upper] = [lower, upper].map(|bound| (bound.clamp(-INFINITY, INFINITY) + INFINITY) as u64);
        self.slot(key).store(u64::from(key.check) << 40 | upper << 28 | lower << 16 | u64::from(best), Relaxed);
    }
}

/// One thread's lookahead.
pub struct Lookahead<'a> {
    context: &'a Context,
    estimates: &'a Estimates,
    generated: Vec<Move>,
    /// Those of every node on the path, with their scores.
    moves: Vec<(Move, i32)>,
    pub nodes: u64,
}

impl<'a> Lookahead<'a> {
    pub fn new(context: &'a Context, estimates: &'a Estimates) -> Self {
        Lookahead { context, estimates, generated: Vec::new(), moves: Vec::new(), nodes: 0 }
    }

    /// The one of `moves` that gains most. Each comes with a score, by which they are tried.
    pub fn best<O: Objective>(
        &mut self,
        node: &Node<O>,
        moves: impl Iterator<Item = (Move, i32)>,
        cancel: &mut Cancellation,
    ) -> Result<Move, Cancelled> {
        self.moves.clear();
        self.moves.extend(moves);
        let hint = self.estimates.find(node.key(self.context)).best;
        self.moves.iter_mut().filter(|(mv, _)| code(*mv) == hint).for_each(|(_, score)| *score = i32::MAX);
        try_moves(self, node, 0, (-INFINITY, INFINITY), cancel).map(|(_, best)| best)
    }

    /// What the mover's team gains by the end of the deal, less what the other does. Outside the window it is a bound.
    #[inline(always)]
    fn gain<O: Objective>(
        &mut self,
        node: &Node<O>,
        window: (i32, i32),
        cancel: &mut Cancellation,
    ) -> Result<i32, Cancelled> {
        let (context, (alpha, beta), first) = (self.context, window, self.moves.len());
        if node.mover(context).is_crowded() {
            return Ok(table_worth(node, context));
        }
        let key = node.key(context);
        let mut known = self.estimates.find(key);
        if known.lower >= beta || known.lower == known.upper {
            return Ok(known.lower);
        } else if known.upper <= alpha {
            return Ok(known.upper);
        }

        generate(node, context, &mut self.generated);
        cancel.tick(self.generated.len() as u32)?;
        let scorer = MoveScorer::new(node, context);
        for &mv in &self.generated {
            self.moves.push((mv, if code(mv) == known.best { i32::MAX } else { scorer.score(mv) }));
        }
        let (gain, best) = try_moves(self, node, first, window, cancel)?;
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
    fn try_moves<O: Objective>(
        lookahead: &mut Lookahead,
        node: &Node<O>,
        first: usize,
        window: (i32, i32),
        cancel: &mut Cancellation,
    ) -> Result<(i32, Move), Cancelled> {
        let (context, (mut alpha, beta), mut room) = (lookahead.context, window, Builds::new());
        let (ply, mut best) = (node.ply(context), (-INFINITY, Move::default()));
        for i in 0..lookahead.moves.len() - first {
            let (mv, _) = bring_forward(&mut lookahead.moves[first..], i, |&(_, score)| score);
            let next = node.after(mv, &mut room, context);
            let taken = if mv.kind() == MoveKind::Capture { worth(mv.all_cards(), O::rules(context)) } else { 0 };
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

/// What the loose cards promise the mover's team: those that it can take now, less those that the next seat then can.
#[inline(always)]
fn table_worth<O: Objective>(node: &Node<O>, context: &Context) -> i32 {
    let (rules, hand) = (O::rules(context), node.hand(0, context));
    let matched = node.loose & hand.whole_ranks();
    let lost = (node.loose - matched) & node.hand(1, context).whole_ranks();
    let (numbers, held) = (node.loose & rules.number_cards(), rules.capture_values(hand));
    let mut in_sums = CardSet::EMPTY;
    for card in numbers - matched - lost {
        if ValueSet::sums_of(numbers.without(card)).plus(card.rank().value()).intersects(held) {
            in_sums = in_sums.with(card);
        }
    }
    2 * worth(matched, rules) + 3 * worth(in_sums, rules) / 4 - worth(lost, rules)
}

/// In twentieths of a point.
#[inline(always)]
fn worth(cards: CardSet, rules: Rules) -> i32 {
    let Worth { points, cards, spades } = Worth::of(cards, rules);
    rules.point_sign() * (20 * i32::from(points) + 4 * i32::from(cards) + 2 * i32::from(spades))
}

/// A hash of a move that ignores the suits of the table cards, as a key does.
#[inline(always)]
fn code(mv: Move) -> u16 {
    let id = mv.id() ^ mv.cards().0 ^ mv.cards().rank_counts();
    (id.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
}
