//! From null-window searches to a value, a line and the value of each move.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bounds;
use super::context::Context;
use super::node::{Builds, Node};
use super::objective::{Game, Objective};
use super::ordering::MoveScorer;
use super::proof::{Margins, NullWindow, Proof};
use super::search::{Probe, Worker, search};
use super::solution::{Evaluation, Poll, Progress, SolveError};
use super::threads::{SharedWork, race};
use super::transpositions::Transpositions;
use crate::cancel::{Cancellation, Cancelled};
use crate::movegen::ListError;
use crate::round::{Move, Position};

/// A search gets more threads once it has lasted this many polls, so that small ones never pay for starting them.
const POLLS_ALONE: u32 = 4;
/// A window aims one point further for each this many points between the bounds.
const WIDE_RANGE: i32 = 16;

/// The bounds of a node's value for team 0.
#[derive(Clone, Copy)]
struct Bounds {
    lower: i32,
    upper: i32,
}

/// The outcome and the lead that make up a value.
fn split(value: i32) -> Evaluation {
    let outcome = (value + Game::WIN / 2).div_euclid(Game::WIN);
    Evaluation { outcome: outcome as i8, lead: value - outcome * Game::WIN }
}

impl Bounds {
    fn from<M: Margins>([own, other]: [M; 2]) -> Bounds {
        Bounds { lower: own.value().into(), upper: -i32::from(other.value()) }
    }

    #[inline(never)]
    fn of<O: Objective>(node: &Node<O>, context: &Context) -> Bounds {
        if node.left > 0 {
            return Bounds::from(bounds::lower_bounds(node, context));
        }
        let end = bounds::finished(node, false, context);
        Bounds::from([0, 1].map(|team| end.result(team, context)))
    }

    /// The bounds of the lead in any line at all. A side that plays for the game may give up a guaranteed card.
    fn of_any_lead<O: Objective>(node: &Node<O>, context: &Context) -> Bounds {
        let Bounds { lower, upper } = match node.left {
            0 => Bounds::of(node, context),
            _ => Bounds::from([0, 1].map(|team| node.objective.bound(team, &bounds::at_stake(node, context), context))),
        };
        Bounds { lower: split(lower).lead, upper: split(upper).lead }
    }

    /// The outcome, once it is known.
    fn outcome(self) -> Option<i32> {
        let outcome = split(self.lower).outcome;
        (outcome == split(self.upper).outcome).then_some(outcome.into())
    }

    /// The next window, unless the bounds have met. The outcome is found first. Then, since proofs for the team that
    /// plays last are by far the dearer, the other team climbs from its bound until it fails, and only that failure
    /// needs one. Halving takes more nodes.
    fn window(self, context: &Context) -> Option<NullWindow> {
        (self.lower < self.upper).then(|| {
            let team = context.last_team() ^ 1;
            let bound = if team == 0 { self.lower } else { -self.upper };
            let goal = match self.outcome() {
                Some(_) => bound + 1 + (self.upper - self.lower) / WIDE_RANGE,
                None => i32::from(split(bound).outcome) * Game::WIN + Game::WIN / 2,
            };
            NullWindow::new(team, goal)
        })
    }

    /// `leads` bounds the lead, whatever the outcome.
    fn narrow<M: Margins>(&mut self, proof: Proof<M>, leads: Bounds) {
        let value = i32::from(proof.margins.value());
        if proof.team == 0 {
            self.lower = value
        } else {
            self.upper = -value
        }
        if let Some(outcome) = self.outcome() {
            self.lower = self.lower.max(outcome * Game::WIN + leads.lower);
            self.upper = self.upper.min(outcome * Game::WIN + leads.upper);
        }
    }
}

pub struct Root<'a, O> {
    position: &'a Position,
    worker: Worker<'a, O>,
    threads: usize,
    poll: Poll<'a>,
    /// 1 if the results are for team 0, and -1 if they are for team 1.
    sign: i32,
    bounds: Bounds,
    leads: Bounds,
    best_move: Option<Move>,
    /// The nodes at the last poll.
    polled: u64,
}

impl<'a, O: Objective> Root<'a, O> {
    /// The results are for `team`.
    pub fn new(
        position: &'a Position,
        team: usize,
        context: &'a Context,
        table: &'a Transpositions,
        threads: usize,
        poll: Poll<'a>,
    ) -> Self {
        let (node, worker) = (Node::<O>::new(position, context), Worker::new(context, table));
        let (bounds, sign) = (Bounds::of(&node, context), if team == 0 { 1 } else { -1 });
        let leads = Bounds::of_any_lead(&node, context);
        Root { position, worker, threads, poll, sign, bounds, leads, best_move: None, polled: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.worker.nodes
    }

    pub fn value(&mut self) -> Result<Evaluation, SolveError> {
        let context = self.worker.context;
        let node = Node::new(self.position, context);
        while let Some(window) = self.bounds.window(context) {
            let proof = self.prove(&node, window)?;
            self.bounds.narrow(proof, self.leads);
            if usize::from(proof.team) == node.ply(context).team {
                self.best_move = Some(self.worker.best_move);
            }
        }
        Ok(split(self.sign * self.bounds.lower))
    }

    /// The first `plays` of optimal play, in which each mover in turn proves that it gets the value. That must be known.
    pub fn line(&mut self, plays: usize) -> Result<Vec<Move>, SolveError> {
        let (mut position, value, context) = (self.position.clone(), self.bounds.lower, self.worker.context);
        let mut line = Vec::with_capacity(plays);
        // The mover's last proof, if it had one, was of the value itself.
        if let Some(mv) = self.best_move.filter(|_| plays > 0) {
            line.push(mv);
            position.play(mv);
        }
        while line.len() < plays && !position.is_over() {
            let node = Node::new(&position, context);
            let mover = node.ply(context).team;
            self.prove(&node, NullWindow::new(mover, if mover == 0 { value } else { -value }))?;
            line.push(self.worker.best_move);
            self.best_move = Some(line[0]);
            position.play(self.worker.best_move);
        }
        Ok(line)
    }

    pub fn list_moves(&mut self, limit: u64) -> Result<Vec<Move>, SolveError> {
        let (mut moves, progress) = (vec![], self.progress());
        match self.position.mover().list_up_to(
            limit,
            &mut moves,
            &mut Cancellation::new(&mut || (self.poll)(&progress)),
        ) {
            Ok(()) => Ok(moves),
            Err(ListError::TooMany) => Err(SolveError::TooManyMoves),
            Err(ListError::Cancelled(_)) => Err(self.stopped()),
        }
    }

    /// The value of each move, best for the mover first. The position's own value must be known.
    pub fn rank(&mut self, moves: Vec<Move>) -> Result<Vec<(Move, Evaluation)>, SolveError> {
        let (context, value, mut room) = (self.worker.context, self.bounds.lower, Builds::new());
        let node = Node::<O>::new(self.position, context);
        let is_own_turn = node.ply(context).team == 0;
        let mut ranked = Vec::with_capacity(moves.len());
        for mv in moves {
            let next = node.after(mv, &mut room, context);
            let mut bounds = Bounds::of(&next, context);
            // No move does better for the mover than the position's value.
            if is_own_turn {
                bounds.upper = bounds.upper.min(value)
            } else {
                bounds.lower = bounds.lower.max(value)
            }
            while let Some(window) = bounds.window(context) {
                let proof = bounds::cutoff(&next, window, context).map_or_else(|| self.prove(&next, window), Ok)?;
                bounds.narrow(proof, self.leads);
            }
            self.worker.nodes += 1;
            self.poll_if_due()?;
            ranked.push((mv, bounds.lower));
        }
        ranked.sort_unstable_by_key(|&(mv, value)| (if is_own_turn { -value } else { value }, mv));
        Ok(ranked.into_iter().map(|(mv, value)| (mv, split(self.sign * value))).collect())
    }

    fn prove(&mut self, node: &Node<O>, window: NullWindow) -> Result<Proof<O::Margins>, SolveError> {
        self.poll_if_due()?;
        let mut progress = self.progress();
        let mut poll = || {
            progress.nodes += u64::from(Cancellation::PERIOD);
            (self.poll)(&progress)
        };
        let (mut polls, mut needs_help) = (0, false);
        let mut poll_alone = || {
            poll()?;
            polls += 1;
            needs_help = self.threads > 1 && polls >= POLLS_ALONE;
            if needs_help { Err(Cancelled) } else { Ok(()) }
        };
        let probe = &mut Probe { window, cancel: &mut Cancellation::new(&mut poll_alone), shared: None };
        let mut proof = search(&mut self.worker, node, probe);
        if needs_help {
            self.worker.reset();
            proof = search_together(&mut self.worker, node, window, self.threads - 1, &mut poll);
            self.worker.reset();
        }
        proof.map_err(|_| self.stopped())
    }

    /// Many small searches are polled like one large one.
    fn poll_if_due(&mut self) -> Result<(), SolveError> {
        if self.worker.nodes - self.polled >= Cancellation::PERIOD.into() {
            self.polled = self.worker.nodes;
            let progress = self.progress();
            (self.poll)(&progress).map_err(|_| self.stopped())?;
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        let Bounds { lower, upper } = if self.bounds.outcome().is_some() { self.bounds } else { self.leads };
        let [a, b] = [lower, upper].map(|bound| self.sign * split(bound).lead);
        Progress { lower: a.min(b), upper: a.max(b), best_move: self.best_move, nodes: self.worker.nodes }
    }

    fn stopped(&self) -> SolveError {
        let context = self.worker.context;
        let node = Node::<O>::new(self.position, context);
        let some_moves = || self.position.mover().iter_moves().take(Cancellation::PERIOD as usize);
        let score = |&mv: &Move| MoveScorer::new(&node, context).score(mv);
        let best_move = self.best_move.or_else(|| some_moves().max_by_key(score));
        SolveError::Cancelled(Progress { best_move, ..self.progress() })
    }
}

/// Like [`search`], with `helpers` more threads. Only the calling thread calls `poll`.
fn search_together<O: Objective>(
    worker: &mut Worker<O>,
    node: &Node<O>,
    window: NullWindow,
    helpers: usize,
    poll: &mut dyn FnMut() -> Result<(), Cancelled>,
) -> Result<Proof<O::Margins>, Cancelled> {
    let (context, table, nodes) = (worker.context, worker.table.shared, AtomicU64::new(0));
    let work = |worker: &mut Worker<O>, shared: &SharedWork, poll: &mut dyn FnMut() -> Result<(), Cancelled>| {
        let mut poll = || shared.go_on().and_then(|()| poll());
        let proof = search(
            worker,
            node,
            &mut Probe { window, cancel: &mut Cancellation::new(&mut poll), shared: Some(shared) },
        );
        proof.map(|proof| (proof, worker.best_move))
    };
    let help = |shared: &SharedWork| {
        let mut helper = Worker::new(context, table);
        let result = work(&mut helper, shared, &mut || Ok(()));
        nodes.fetch_add(helper.nodes, Relaxed);
        result
    };
    let result = race(helpers, |shared| work(worker, shared, poll), help);
    worker.nodes += nodes.into_inner();
    let proof;
    (proof, worker.best_move) = result?;
    Ok(proof)
}
