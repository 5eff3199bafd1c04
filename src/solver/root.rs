//! From yes/no answers to a value, a line and the value of each move.

use super::contest::{Contest, Goals, Proof};
use super::ordering::Judge;
use super::round::{Node, Round};
use super::search::{Question, Search, prove};
use super::settle::settle;
use super::threads::prove_together;
use super::transpositions::Transpositions;
use super::{Poll, Progress, SolveError};
use crate::movegen::ListError;
use crate::round::{Move, Position};
use crate::watch::{Stopped, Watch};

/// A question gets more threads once it has lasted this many polls, so that small ones never pay for starting them.
const POLLS_ALONE: u32 = 4;
/// A question aims one point further for each this many points between the bounds.
const WIDE_RANGE: i32 = 16;

pub struct Root<'a, C, const N: usize> {
    node: Node<C, N>,
    search: Search<'a, C>,
    threads: usize,
    poll: Poll<'a>,
    progress: Progress,
    /// The nodes at the last poll.
    polled: u64,
}

/// The bounds of a node's value for team 0.
#[derive(Clone, Copy)]
struct Bounds {
    lower: i32,
    upper: i32,
}

impl Bounds {
    fn of<C: Contest, const N: usize>(node: &Node<C, N>, round: &Round) -> Bounds {
        let [own, rival] = C::floors(node, round).map(|floor| i32::from(floor.0[0]));
        Bounds { lower: own, upper: -rival }
    }

    /// The next question, unless the bounds have met. Proofs for the team that plays last are by far the dearer, so
    /// the other team climbs from its floor until it fails, and only that failure needs one. Halving takes more nodes.
    fn question(self, round: &Round) -> Option<Goals> {
        (self.lower < self.upper).then(|| {
            let step = 1 + (self.upper - self.lower) / WIDE_RANGE;
            if round.last_team() == 1 { Goals::new(0, self.lower + step) } else { Goals::new(1, step - self.upper) }
        })
    }

    fn narrow(&mut self, proof: Proof) {
        if proof.team == 0 { self.lower = proof.lead().into() } else { self.upper = -i32::from(proof.lead()) }
    }
}

impl<'a, C: Contest, const N: usize> Root<'a, C, N> {
    pub fn new(
        position: &Position,
        round: &'a Round,
        table: &'a Transpositions,
        threads: usize,
        poll: Poll<'a>,
    ) -> Self {
        let node = Node::new(position, round);
        let lead = || position.lead(crate::rules::Side::new(round.side));
        let bounds =
            if position.is_over() { Bounds { lower: lead(), upper: lead() } } else { Bounds::of(&node, round) };
        let progress = Progress { lower: bounds.lower, upper: bounds.upper, best_move: None, nodes: 0 };
        Root { node, search: Search::new(round, table), threads, poll, progress, polled: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.search.nodes
    }

    pub fn value(&mut self) -> Result<i32, SolveError> {
        let mut bounds = Bounds { lower: self.progress.lower, upper: self.progress.upper };
        let (node, mover) = (self.node, self.node.ply(self.search.round).team);
        while let Some(goals) = bounds.question(self.search.round) {
            let proof = self.prove(&node, goals)?;
            bounds.narrow(proof);
            (self.progress.lower, self.progress.upper) = (bounds.lower, bounds.upper);
            if usize::from(proof.team) == mover {
                self.progress.best_move = Some(self.search.best_move);
            }
        }
        Ok(bounds.lower)
    }

    /// Each mover in turn proves that it gets the value, which must be known.
    pub fn line(&mut self) -> Result<Vec<Move>, SolveError> {
        let (mut node, value, round) = (self.node, self.progress.lower, self.search.round);
        let mut line = Vec::with_capacity(node.left.into());
        while node.left > 0 {
            let mover = node.ply(round).team;
            self.prove(&node, Goals::new(mover, if mover == 0 { value } else { -value }))?;
            line.push(self.search.best_move);
            self.progress.best_move = Some(line[0]);
            node = node.after(self.search.best_move, round);
        }
        Ok(line)
    }

    pub fn list_moves(&mut self, limit: u64) -> Result<Vec<Move>, SolveError> {
        let (mut moves, mut poll) = (vec![], || (self.poll)(&self.progress));
        match self.node.mover(self.search.round).list_up_to(limit, &mut moves, &mut Watch::new(&mut poll)) {
            Ok(()) => Ok(moves),
            Err(ListError::TooMany) => Err(SolveError::TooManyMoves),
            Err(ListError::Stopped(_)) => Err(self.stopped()),
        }
    }

    /// The value of each move, best for the mover first. The position's own value must be known.
    pub fn rank(&mut self, moves: Vec<Move>) -> Result<Vec<(Move, i32)>, SolveError> {
        let (round, value) = (self.search.round, self.progress.lower);
        let is_own_turn = self.node.ply(round).team == 0;
        let mut ranked = Vec::with_capacity(moves.len());
        for mv in moves {
            let next = self.node.after(mv, round);
            let mut bounds = Bounds::of(&next, round);
            // No move does better for the mover than the position's value.
            if is_own_turn {
                bounds.upper = bounds.upper.min(value)
            } else {
                bounds.lower = bounds.lower.max(value)
            }
            while let Some(goals) = bounds.question(round) {
                bounds.narrow(settle(&next, goals, round).map_or_else(|| self.prove(&next, goals), Ok)?);
            }
            self.search.nodes += 1;
            self.poll_if_due()?;
            ranked.push((mv, bounds.lower));
        }
        ranked.sort_unstable_by_key(|&(mv, value)| (if is_own_turn { -value } else { value }, mv));
        Ok(ranked)
    }

    fn prove(&mut self, node: &Node<C, N>, goals: Goals) -> Result<Proof, SolveError> {
        self.poll_if_due()?;
        let mut poll = || {
            self.progress.nodes += u64::from(Watch::PERIOD);
            (self.poll)(&self.progress)
        };
        let (mut polls, mut needs_help) = (0, false);
        let mut poll_alone = || {
            poll()?;
            polls += 1;
            needs_help = self.threads > 1 && polls >= POLLS_ALONE;
            if needs_help { Err(Stopped) } else { Ok(()) }
        };
        let question = &mut Question { goals, watch: &mut Watch::new(&mut poll_alone), crew: None };
        let mut proof = prove(&mut self.search, node, question);
        if needs_help {
            self.search.reset();
            proof = prove_together(&mut self.search, node, goals, self.threads - 1, poll);
            self.search.reset();
        }
        proof.map_err(|_| self.stopped())
    }

    /// Many small questions are polled like one large one.
    fn poll_if_due(&mut self) -> Result<(), SolveError> {
        self.progress.nodes = self.search.nodes;
        if self.search.nodes - self.polled >= Watch::PERIOD.into() {
            self.polled = self.search.nodes;
            (self.poll)(&self.progress).map_err(|_| self.stopped())?;
        }
        Ok(())
    }

    fn stopped(&self) -> SolveError {
        let (node, round) = (&self.node, self.search.round);
        let some_moves = || node.mover(round).iter_moves().take(Watch::PERIOD as usize);
        let looks = |&mv: &Move| Judge::new(node, round).promise(mv);
        let best_move = self.progress.best_move.or_else(|| some_moves().max_by_key(looks));
        SolveError::Stopped(Progress { best_move, nodes: self.search.nodes, ..self.progress })
    }
}
