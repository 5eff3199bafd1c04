//! The search of the last few plays, which are most of a solve's nodes. Each of its subtrees is small, so it does
//! without all that pays only in a large one, and keeps its proofs in a table that stays in the processor's cache.

use std::ops::ControlFlow::{Break, Continue};

use super::board::{Board, Builds};
use super::bounds;
use super::context::Context;
use super::key::Key;
use super::node::{Answer, Node};
use super::objective::Objective;
use super::ordering::Hints;
use super::picker::{self, Scored, bring_forward};
use super::proof::{Entry, Margins, NullWindow, Proof};
use super::pruning::Pruning;
use crate::cancel::{Cancellation, Cancelled};
use crate::cpu::fast;
use crate::movegen::Turn;
use crate::round::Move;

/// With more plays left than this, the shared table and the statistics pay for themselves.
const MAX_PLAYS: u8 = 10;
/// A solve of more plays than this meets the same endgames again and again, so there they pay sooner.
const LONG_SOLVE: usize = 24;
const MAX_PLAYS_IN_LONG_SOLVE: u8 = 6;
/// With fewer plays left than this, searching again is quicker than the table.
const MIN_STORED: u8 = 3;
const MAX_TABLE_BYTES: usize = 1 << 18;

/// Whether it can search from this board: few plays are left, too few to crowd the table.
#[inline(always)]
pub fn covers(board: &Board, context: &Context) -> bool {
    let pieces = board.loose.len() as usize + board.builds.len() + usize::from(board.left);
    let most = if context.plies.len() - 1 > LONG_SOLVE { MAX_PLAYS_IN_LONG_SOLVE } else { MAX_PLAYS };
    board.left <= most && pieces <= Turn::MAX_UNCROWDED && context.uses(Pruning::Endgame)
}

/// One thread's endgame search.
pub struct Endgame<'a, M> {
    context: &'a Context,
    /// A key has one place, and the newest entry takes it.
    table: Vec<Entry<M>>,
    /// Those of every node on the path.
    moves: Vec<Scored>,
    pub nodes: u64,
    /// After a proof for the mover, the move that it starts with.
    pub best_move: Move,
}

impl<'a, M: Margins> Endgame<'a, M> {
    pub fn new(context: &'a Context) -> Self {
        let len = 1 << (context.plies.len() / 2 + 3).min((MAX_TABLE_BYTES / size_of::<Entry<M>>()).ilog2() as usize);
        let table = vec![Entry { key: Key::default(), team: 0, needs: M::MAX }; len];
        Endgame { context, table, moves: Vec::with_capacity(64), nodes: 0, best_move: Move::default() }
    }

    #[inline(always)]
    pub fn prove<O: Objective<Margins = M>>(
        &mut self,
        node: &Node<O>,
        hints: Hints,
        window: NullWindow,
        cancel: &mut Cancellation,
    ) -> Result<Proof<M>, Cancelled> {
        self.moves.clear();
        search(self, node, hints, window, cancel)
    }
}

fast! {
    fn search<O: Objective>(
        endgame: &mut Endgame<O::Margins>,
        node: &Node<O>,
        hints: Hints,
        window: NullWindow,
        cancel: &mut Cancellation,
    ) -> Result<Proof<O::Margins>, Cancelled> {
        let (context, first) = (endgame.context, endgame.moves.len());
        let (mut answer, mut room) = (Answer::new(node.board.ply(context).team), Builds::new());
        let is_stored = node.board.left > MIN_STORED && context.uses(Pruning::Transpositions);
        picker::list(&node.board, Some(&hints), context, &mut endgame.moves);
        let count = endgame.moves.len() - first;
        cancel.tick(count as u32)?;

        for i in 0..count {
            let mv = bring_forward(&mut endgame.moves[first..], i, |each| each.score).mv;
            let mut next = node.after(mv, &mut room, context);
            endgame.nodes += 1;
            let proof = match bounds::examine(&mut next, window, context) {
                Break(proof) => proof,
                Continue(hints) if !is_stored => search(endgame, &next, hints, window, cancel)?,
                Continue(hints) => {
                    let key = next.key(context);
                    let index = key.main as usize & (endgame.table.len() - 1);
                    match endgame.table[index].proof(key, #[inline(always)] |team| next.standing(team, context), window) {
                        Some(proof) => proof,
                        None => {
                            let proof = search(endgame, &next, hints, window, cancel)?;
                            endgame.table[index] = next.entry(key, proof, context);
                            proof
                        }
                    }
                }
            };
            if let Some(proof) = answer.add(mv, proof) {
                endgame.moves.truncate(first);
                endgame.best_move = mv;
                return Ok(proof);
            }
        }
        endgame.moves.truncate(first);
        Ok(answer.loss())
    }
}
