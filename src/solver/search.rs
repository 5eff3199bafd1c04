//! The null-window search: which team reaches its goal from a node?

use super::bounds;
use super::context::Context;
use super::history::History;
use super::key::Key;
use super::lookahead::{self, Lookahead};
use super::node::{Builds, Node};
use super::objective::Objective;
use super::ordering::{MoveScorer, bring_forward};
use super::proof::{Margins, NullWindow, Proof};
use super::pruning::Pruning;
use super::threads::SharedWork;
use super::transpositions::{Handle, Transpositions};
use crate::cancel::{Cancellation, Cancelled};
use crate::cpu::fast;
use crate::movegen::{Distinct, Moves, Turn};
use crate::round::{Move, MoveKind};
use crate::rules::Rules;

/// With fewer plays left than this, searching again is quicker than the table.
const MIN_STORED: u8 = 3;
/// With fewer plays left than this, a move is cheaper to search than to look at first.
const MIN_LOOKED_AT: u8 = 9;
/// How many of a crowded table's moves are held at once.
const CHUNK: usize = 4096;

/// What one thread keeps from one search to the next.
pub struct Worker<'a, O> {
    pub context: &'a Context,
    pub table: Handle<'a>,
    pub nodes: u64,
    /// After a proof for the mover, the move that it starts with.
    pub best_move: Move,
    history: History,
    /// Made when it is first needed, which in a small solve is never.
    lookahead: Option<Lookahead<'a>>,
    moves: Vec<Move>,
    /// Those of every node on the path.
    children: Vec<Child<O>>,
}

/// One search.
pub struct Probe<'a, 'w> {
    pub window: NullWindow,
    pub cancel: &'a mut Cancellation<'w>,
    /// Given if other threads are at work on it too.
    pub shared: Option<&'a SharedWork>,
}

/// A move that needs searching. Once it has been looked at, it has the key and the captures of the node after it.
#[derive(Clone, Copy)]
struct Child<O> {
    mv: Move,
    score: i32,
    key: Key,
    objective: O,
}

fast! {
    /// Tries the moves of a node that has some.
    pub fn search<O: Objective>(
        worker: &mut Worker<O>,
        node: &Node<O>,
        probe: &mut Probe,
    ) -> Result<Proof<O::Margins>, Cancelled> {
        let (context, window, first) = (worker.context, probe.window, worker.children.len());
        let turn = node.mover(context);
        let mut chunks = turn.is_crowded().then(|| crowded_moves(&turn, node.filter(context)));
        let looks_first = node.left >= MIN_LOOKED_AT || chunks.is_some();
        let is_stored = node.left > MIN_STORED && context.uses(Pruning::Transpositions);
        let shared = probe.shared.filter(|_| SharedWork::divides(node.left));
        let (mut answer, mut room) = (Answer::new(node.ply(context).team), Builds::new());

        let (proof, best_move) = 'search: loop {
            // Step 1. Generate the moves, less those that others are as good as. A crowded table's come in chunks.
            let count = worker.generate(node, &mut chunks, probe.cancel)?;

            // Step 2. Enhanced cutoffs: look at every child's bounds and table entry before any is searched.
            if looks_first && let Some(win) = worker.look_at_children(node, first, is_stored, &mut answer, window) {
                break win;
            }

            // Step 3. Score the moves that are left. With two plays left, a move is as quick to try as to score.
            let end = worker.children.len();
            if end - first > 1 && (node.left > 2 || looks_first) {
                let scorer = MoveScorer::new(node, context);
                for Child { mv, score, .. } in &mut worker.children[first..] {
                    *score = scorer.score(*mv);
                    if looks_first {
                        *score += worker.history.bonus(node.unplayed, *mv);
                    }
                }
                if lookahead::pays(node, context) && chunks.is_none() {
                    worker.promote_best(node, first, probe.cancel)?;
                }
            }

            // Step 4. Take the moves best first. Those that are put off come again after `end`.
            let mut i = first;
            while i < worker.children.len() {
                if i < end {
                    bring_forward(&mut worker.children[first..end], i - first, |child| child.score);
                }
                let (mut child, is_first) = (worker.children[i], i == first);
                let next = node.after(child.mv, &mut room, context);
                i += 1;

                // Step 5. Try the bounds and the table, unless step 2 did and nothing has been searched since.
                let mut proof = None;
                if !looks_first {
                    worker.nodes += 1;
                    proof = bounds::cutoff(&next, window, context);
                    if is_stored && proof.is_none() {
                        child.key = next.key(context);
                    }
                }
                if is_stored && proof.is_none() && !(looks_first && is_first) {
                    proof = worker.find(child.key, &next.objective, window);
                }

                let proof = if let Some(proof) = proof {
                    proof
                } else {
                    // Step 6. Put off a move that another thread is searching. The first move usually cuts off, or
                    // shows that all are needed, so it is never put off.
                    if let Some(shared) = shared {
                        if !is_first && i <= end && shared.is_busy_with(child.key) {
                            worker.children.push(child);
                            continue;
                        }
                        shared.start(child.key)?;
                    }

                    // Step 7. Search the child, and store its proof.
                    let proof = search(worker, &next, probe)?;
                    if is_stored {
                        let standing = next.objective.standing(proof.team.into(), context);
                        worker.table.store(child.key, standing, next.left, proof, probe.cancel)?;
                    }
                    shared.inspect(|shared| shared.finish(child.key));
                    proof
                };

                // Step 8. Cut off if the move wins. If it was not the first, the history learns from that.
                if let Some(win) = answer.add(child.mv, proof) {
                    if looks_first && !is_first {
                        for tried in &worker.children[first..i] {
                            worker.history.learn(node.unplayed, tried.mv, tried.mv == child.mv);
                        }
                    }
                    break 'search win;
                }
            }

            // Step 9. Once every move has failed, the other team has a proof.
            worker.children.truncate(first);
            if chunks.is_none() || count < CHUNK {
                return Ok(answer.loss());
            }
        };
        worker.children.truncate(first);
        worker.best_move = best_move;
        Ok(proof)
    }
}

#[cold]
#[inline(never)]
fn crowded_moves(turn: &Turn, filter: Distinct) -> Moves {
    turn.iter_filtered(filter)
}

#[cold]
#[inline(never)]
fn next_chunk(rest: &mut Moves, chunk: &mut Vec<Move>, cancel: &mut Cancellation) -> Result<(), Cancelled> {
    chunk.clear();
    chunk.extend(rest.take(CHUNK));
    cancel.poll()
}

/// Replaces `moves` with those of a table that is not crowded, less those that others are as good as.
#[inline(always)]
pub fn generate<O: Objective>(node: &Node<O>, context: &Context, moves: &mut Vec<Move>) {
    let (turn, filter) = (node.mover(context), node.filter(context));
    moves.clear();
    if O::IS_STANDARD {
        generate_for::<true>(&turn, filter, moves)
    } else {
        generate_for::<false>(&turn, filter, moves)
    }
}

fast! {
    /// It is not inlined, so that the objectives share its code.
    fn generate_for<const IS_STANDARD: bool>(turn: &Turn, filter: Distinct, moves: &mut Vec<Move>) {
        let turn = Turn { rules: if IS_STANDARD { Rules::STANDARD } else { turn.rules }, ..*turn };
        turn.generate(filter, |mv| moves.push(mv));
    }
}

impl<'a, O: Objective> Worker<'a, O> {
    pub fn new(context: &'a Context, table: &'a Transpositions) -> Self {
        Worker {
            context,
            table: table.handle(),
            nodes: 0,
            best_move: Move::default(),
            history: History::new(context.plies.len()),
            lookahead: None,
            moves: Vec::with_capacity(32),
            children: Vec::with_capacity(64),
        }
    }

    /// Forgets a search that was stopped part-way.
    pub fn reset(&mut self) {
        self.children.clear();
        self.table.refresh();
    }

    /// Adds a child for each move, or for the next of the `chunks`, and returns how many.
    #[inline(always)]
    fn generate(
        &mut self,
        node: &Node<O>,
        chunks: &mut Option<Moves>,
        cancel: &mut Cancellation,
    ) -> Result<usize, Cancelled> {
        match chunks {
            Some(moves) => next_chunk(moves, &mut self.moves, cancel)?,
            None => generate(node, self.context, &mut self.moves),
        }
        let child = |&mv| Child { mv, score: 0, key: Key::default(), objective: node.objective };
        self.children.extend(self.moves.iter().map(child));
        cancel.tick(self.moves.len() as u32).map(|()| self.moves.len())
    }

    /// Gives the top score to the child, from `first` on, that the lookahead likes best.
    #[inline(never)]
    fn promote_best(&mut self, node: &Node<O>, first: usize, cancel: &mut Cancellation) -> Result<(), Cancelled> {
        let lookahead =
            self.lookahead.get_or_insert_with(|| Lookahead::new(self.context, self.table.shared.estimates()));
        let children = &mut self.children[first..];
        let best = lookahead.best(node, children.iter().map(|child| (child.mv, child.score)), cancel);
        self.nodes += std::mem::take(&mut lookahead.nodes);
        let best = best?;
        children.iter_mut().filter(|child| child.mv == best).for_each(|child| child.score = i32::MAX);
        Ok(())
    }

    #[inline(always)]
    fn find(&self, key: Key, objective: &O, window: NullWindow) -> Option<Proof<O::Margins>> {
        self.table.find(key, |team| objective.standing(team, self.context), window)
    }

    /// Takes out the children from `first` on that a bound or the table answers for, and stops at one that wins. The
    /// table is read in a pass of its own, so that the waits for memory overlap.
    #[inline(always)]
    fn look_at_children(
        &mut self,
        node: &Node<O>,
        first: usize,
        is_stored: bool,
        answer: &mut Answer<O::Margins>,
        window: NullWindow,
    ) -> Option<Win<O::Margins>> {
        let (context, table, nodes, mut room) = (self.context, &self.table, &mut self.nodes, Builds::new());
        let win = answer.add_known(
            &mut self.children,
            first,
            #[inline(always)]
            |child| {
                *nodes += 1;
                let next = node.after(child.mv, &mut room, context);
                let proof = bounds::cutoff(&next, window, context);
                if is_stored && proof.is_none() {
                    (child.key, child.objective) = (next.key(context), next.objective);
                    table.prefetch::<O::Margins>(child.key);
                }
                proof
            },
        );
        if win.is_some() || !is_stored {
            return win;
        }
        answer.add_known(
            &mut self.children,
            first,
            #[inline(always)]
            |child| table.find(child.key, |team| child.objective.standing(team, context), window),
        )
    }
}

/// A proof for the mover, and the move that it starts with.
type Win<M> = (Proof<M>, Move);

/// The answer for a node, as its moves are tried.
struct Answer<M> {
    mover: usize,
    /// What the other team has against every move so far.
    against: M,
}

impl<M: Margins> Answer<M> {
    #[inline(always)]
    fn new(mover: usize) -> Self {
        Answer { mover, against: M::MAX }
    }

    /// Takes in the proof for the node after `mv`, and returns it if it is the mover's.
    #[inline(always)]
    fn add(&mut self, mv: Move, proof: Proof<M>) -> Option<Win<M>> {
        let proof = if mv.kind() == MoveKind::Capture { proof.before_capture() } else { proof };
        if usize::from(proof.team) == self.mover {
            return Some((proof, mv));
        }
        self.against = self.against.min(proof.margins);
        None
    }

    /// Takes in, and removes, the children from `first` on that have a proof. It stops at one that wins.
    #[inline(always)]
    fn add_known<O: Copy>(
        &mut self,
        children: &mut Vec<Child<O>>,
        first: usize,
        mut proof_of: impl FnMut(&mut Child<O>) -> Option<Proof<M>>,
    ) -> Option<Win<M>> {
        let mut kept = first;
        for i in first..children.len() {
            let mut child = children[i];
            match proof_of(&mut child).map(|proof| self.add(child.mv, proof)) {
                Some(Some(win)) => return Some(win),
                Some(None) => {}
                None => {
                    children[kept] = child;
                    kept += 1;
                }
            }
        }
        children.truncate(kept);
        None
    }

    /// The other team's proof, once every move has failed.
    #[inline(always)]
    fn loss(self) -> Proof<M> {
        Proof { team: self.mover as u8 ^ 1, margins: self.against }
    }
}
