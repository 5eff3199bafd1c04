//! The null-window search: which team reaches its goal from a node?

use std::ops::ControlFlow::{Break, Continue};

use super::board::{Board, Builds};
use super::bounds;
use super::context::Context;
use super::endgame::{self, Endgame};
use super::key::Key;
use super::lookahead::{self, Lookahead};
use super::node::{Answer, Node};
use super::objective::Objective;
use super::ordering::{Hints, Scorer};
use super::picker::{self, Chunks, Scored, bring_forward};
use super::proof::{NullWindow, Proof};
use super::pruning::Pruning;
use super::statistics::Statistics;
use super::threads::SharedWork;
use super::transpositions::{Handle, Transpositions};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::cpu::fast;
use crate::round::Move;

/// What one thread keeps from one search to the next.
pub struct Worker<'a, O: Objective> {
    context: &'a Context,
    table: Handle<'a>,
    statistics: Statistics,
    endgame: Endgame<'a, O::Margins>,
    /// Made when it is first needed, which in a small solve is never.
    lookahead: Option<Lookahead<'a>>,
    moves: Vec<Scored>,
    /// Those of every node on the path.
    children: Vec<Child<O>>,
    nodes: u64,
    /// After a proof for the mover, the move that it starts with.
    best_move: Move,
}

/// One search.
pub struct Probe<'a, 'c> {
    pub window: NullWindow,
    pub cancel: &'a mut Cancellation<'c>,
    /// Given if other threads are at work on it too.
    pub shared: Option<&'a SharedWork>,
}

/// A move that no bound answers for, and what is known of the node after it.
#[derive(Clone, Copy)]
struct Child<O> {
    mv: Move,
    score: i32,
    key: Key,
    objective: O,
    dead: CardSet,
    hints: Hints,
}

fast! {
    /// Tries the moves of a node that has some.
    fn search<O: Objective>(
        worker: &mut Worker<O>,
        node: &Node<O>,
        hints: Hints,
        probe: &mut Probe,
    ) -> Result<Proof<O::Margins>, Cancelled> {
        let (context, window, board, first) = (worker.context, probe.window, &node.board, worker.children.len());
        let mut chunks = board.mover(O::rules(context), context).is_crowded().then(|| Chunks::new(board, context));
        let shared = probe.shared.filter(|_| SharedWork::divides(board.left));
        let (mut answer, mut room) = (Answer::new(board.ply(context).team), Builds::new());

        let (proof, best_move) = 'search: loop {
            // Step 1. List the moves. A crowded table's come in chunks.
            worker.moves.clear();
            let has_more = match &mut chunks {
                Some(chunks) => probe.cancel.poll().map(|()| chunks.list(&mut worker.moves))?,
                None => {
                    picker::list(board, None, context, &mut worker.moves);
                    false
                }
            };
            probe.cancel.tick(worker.moves.len() as u32)?;

            // Step 2. Try every child's bounds. Its table entry is fetched meanwhile.
            for &Scored { mv, .. } in &worker.moves {
                let mut next = node.after(mv, &mut room, context);
                worker.nodes += 1;
                match bounds::examine(&mut next, window, context) {
                    Break(proof) => {
                        if let Some(proof) = answer.add(mv, proof) {
                            break 'search (proof, mv);
                        }
                    }
                    Continue(hints) => {
                        let (key, objective, dead) = (next.key(context), next.objective, next.board.dead);
                        worker.table.prefetch::<O::Margins>(key);
                        worker.children.push(Child { mv, score: 0, key, objective, dead, hints });
                    }
                }
            }

            // Step 3. Enhanced transposition cutoffs: try every child's table entry before any is searched.
            let mut end = first;
            for i in first..worker.children.len() {
                let child = worker.children[i];
                match worker.find(&child, window).map(|proof| answer.add(child.mv, proof)) {
                    Some(Some(proof)) => break 'search (proof, child.mv),
                    Some(None) => {}
                    None => (worker.children[end], end) = (child, end + 1),
                }
            }
            worker.children.truncate(end);

            // Step 4. Score the moves that are left. Early in a round, let the lookahead choose the first.
            if end - first > 1 {
                let scorer = Scorer::new(board, hints, O::rules(context), context);
                for Child { mv, score, .. } in &mut worker.children[first..] {
                    *score = scorer.score(*mv) + worker.statistics.bonus(board.unplayed, *mv);
                }
                if lookahead::pays(board, context) && chunks.is_none() {
                    worker.look_ahead(board, first, probe.cancel)?;
                }
            }

            // Step 5. Take the moves best first. Those that are put off come again after `end`.
            let mut i = first;
            while i < worker.children.len() {
                if i < end {
                    bring_forward(&mut worker.children[first..end], i - first, |child| child.score);
                }
                let (child, is_first) = (worker.children[i], i == first);
                i += 1;

                // Step 6. Try the table again, if anything has been searched since step 3.
                let proof = if !is_first && let Some(proof) = worker.find(&child, window) {
                    proof
                } else {
                    // Step 7. Put off a move that another thread is searching. The first move usually cuts off, or
                    // shows that all are needed, so it is never put off.
                    if let Some(shared) = shared {
                        if !is_first && i <= end && shared.is_busy_with(child.key) {
                            worker.children.push(child);
                            continue;
                        }
                        shared.start(child.key)?;
                    }

                    // Step 8. Search the child, and store its proof.
                    let mut next = Node { board: board.after(child.mv, &mut room, context), objective: child.objective };
                    next.board.set_aside(child.dead);
                    let proof = worker.search(&next, child.hints, probe)?;
                    if context.uses(Pruning::Transpositions) {
                        worker.table.store(next.entry(child.key, proof, context), next.board.left, probe.cancel)?;
                    }
                    shared.inspect(|shared| shared.finish(child.key));
                    proof
                };

                // Step 9. Cut off if the move wins. If it was not the first, the statistics learn from that.
                if let Some(proof) = answer.add(child.mv, proof) {
                    if !is_first {
                        for tried in &worker.children[first..i] {
                            worker.statistics.learn(board.unplayed, tried.mv, tried.mv == child.mv);
                        }
                    }
                    break 'search (proof, child.mv);
                }
            }

            // Step 10. Once every move has failed, the other team has a proof.
            worker.children.truncate(first);
            if !has_more {
                return Ok(answer.loss());
            }
        };
        worker.children.truncate(first);
        worker.best_move = best_move;
        Ok(proof)
    }
}

impl<'a, O: Objective> Worker<'a, O> {
    pub fn new(context: &'a Context, table: &'a Transpositions) -> Self {
        Worker {
            context,
            table: table.handle(),
            statistics: Statistics::new(context.plies.len()),
            endgame: Endgame::new(context),
            lookahead: None,
            moves: Vec::new(),
            children: Vec::new(),
            nodes: 0,
            best_move: Move::default(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes + self.endgame.nodes + self.lookahead.as_ref().map_or(0, |lookahead| lookahead.nodes)
    }

    /// The proof for a node that has moves and, if it is the mover's, the move that it starts with.
    pub fn prove(
        &mut self,
        node: &Node<O>,
        hints: Hints,
        probe: &mut Probe,
    ) -> Result<(Proof<O::Margins>, Move), Cancelled> {
        // The last search may have been stopped part-way.
        self.children.clear();
        self.search(node, hints, probe).map(|proof| (proof, self.best_move))
    }

    /// Moves on to the newest table, so that an older one can be freed.
    pub fn refresh(&mut self) {
        self.table.refresh();
    }

    #[inline(always)]
    fn search(&mut self, node: &Node<O>, hints: Hints, probe: &mut Probe) -> Result<Proof<O::Margins>, Cancelled> {
        if !endgame::covers(&node.board, self.context) {
            return search(self, node, hints, probe);
        }
        let proof = self.endgame.prove(node, hints, probe.window, probe.cancel);
        self.best_move = self.endgame.best_move;
        proof
    }

    #[inline(always)]
    fn find(&self, child: &Child<O>, window: NullWindow) -> Option<Proof<O::Margins>> {
        self.table.find(
            child.key,
            #[inline(always)]
            |team| child.objective.standing(team, child.dead, self.context),
            window,
        )
    }

    /// Gives the top score to the child, from `first` on, that the lookahead likes best.
    #[inline(never)]
    fn look_ahead(&mut self, board: &Board, first: usize, cancel: &mut Cancellation) -> Result<(), Cancelled> {
        let lookahead =
            self.lookahead.get_or_insert_with(|| Lookahead::new(self.context, self.table.shared.estimates()));
        let children = &mut self.children[first..];
        let best =
            lookahead.best(board, children.iter().map(|&Child { mv, score, .. }| Scored { mv, score }), cancel)?;
        children.iter_mut().filter(|child| child.mv == best).for_each(|child| child.score = i32::MAX);
        Ok(())
    }
}
