//! The search as the root sees it: from positions to values, on any number of threads and for any objective.

use super::board::Builds;
use super::bounds;
use super::context::Context;
use super::node::Node;
use super::objective::{FourSides, Game, Objective, ThreeSides, TwoSided, fits_lanes};
use super::ordering::Hints;
use super::plans::{Plans, Prospects};
use super::proof::{Margins, NullWindow};
use super::search::{Probe, Worker};
use super::threads::{SharedWork, first_to_end};
use super::transpositions::Transpositions;
use crate::cancel::{Cancellation, Cancelled};
use crate::round::{Move, Position};

/// How a null-window search ended.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// The team that reaches its goal.
    pub team: usize,
    /// What it can force: its goal or more.
    pub value: i32,
    /// If it is the mover's team, the move with which it does.
    pub best_move: Move,
}

type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Cancelled>;

/// Every position is of the context's round.
pub trait Prover {
    /// See [`bounds::lower_bounds`].
    fn lower_bounds(&self, position: &Position, is_planned: bool) -> [i32; 2];

    /// The round is not over. Only the calling thread calls `poll`.
    fn prove(&mut self, position: &Position, window: NullWindow, poll: Poll) -> Result<Verdict, Cancelled>;

    /// What the search would order the position's moves by.
    fn hints(&self, position: &Position) -> Hints;

    fn nodes(&self) -> u64;
}

/// The search that is compiled for this kind of game.
pub fn prover<'a>(
    position: &Position,
    context: &'a Context,
    table: &'a Transpositions,
    threads: usize,
) -> Box<dyn Prover + 'a> {
    match context.sides {
        _ if context.scores.is_some() => Workers::<Game>::boxed(context, table, threads),
        2 if context.is_standard => Workers::<TwoSided<true>>::boxed(context, table, threads),
        2 if fits_lanes(position, context) => Workers::<TwoSided<false>>::boxed(context, table, threads),
        2 => Workers::<Game>::boxed(context, table, threads),
        3 => Workers::<ThreeSides>::boxed(context, table, threads),
        _ => Workers::<FourSides>::boxed(context, table, threads),
    }
}

struct Workers<'a, O: Objective> {
    context: &'a Context,
    table: &'a Transpositions,
    threads: usize,
    own: Worker<'a, O>,
    /// Made when they are first needed.
    helpers: Vec<Worker<'a, O>>,
}

impl<'a, O: Objective + 'a> Workers<'a, O> {
    fn boxed(context: &'a Context, table: &'a Transpositions, threads: usize) -> Box<dyn Prover + 'a> {
        Box::new(Workers::<O> { context, table, threads, own: Worker::new(context, table), helpers: Vec::new() })
    }
}

impl<O: Objective> Prover for Workers<'_, O> {
    fn lower_bounds(&self, position: &Position, is_planned: bool) -> [i32; 2] {
        bounds::lower_bounds(&Node::<O>::new(position, &mut Builds::new(), self.context), is_planned, self.context)
    }

    fn prove(&mut self, position: &Position, window: NullWindow, poll: Poll) -> Result<Verdict, Cancelled> {
        let (context, table, threads, mut room) = (self.context, self.table, self.threads, Builds::new());
        let node = Node::new(position, &mut room, context);
        let work = |worker: &mut Worker<O>, shared: Option<&SharedWork>, poll: Poll| {
            let mut poll = || shared.map_or(Ok(()), SharedWork::go_on).and_then(|()| poll());
            let probe = &mut Probe { window, cancel: &mut Cancellation::new(&mut poll), shared };
            let (proof, best_move) = worker.prove(&node, Hints::NONE, probe)?;
            Ok(Verdict { team: proof.team.into(), value: proof.margins.value().into(), best_move })
        };

        // A search gets more threads at its first poll, so that small ones never pay for starting them.
        let mut needs_help = false;
        let verdict = work(&mut self.own, None, &mut || {
            poll()?;
            needs_help = threads > 1;
            if needs_help { Err(Cancelled) } else { Ok(()) }
        });
        if !needs_help {
            return verdict;
        }
        self.helpers.resize_with(threads - 1, || Worker::new(context, table));
        let helpers = self.helpers.iter_mut().map(|helper| {
            move |shared: &SharedWork| {
                helper.refresh();
                work(helper, Some(shared), &mut || Ok(()))
            }
        });
        let verdict = first_to_end(|shared| work(&mut self.own, Some(shared), poll), helpers);
        self.helpers.iter_mut().chain([&mut self.own]).for_each(Worker::refresh);
        verdict
    }

    fn hints(&self, position: &Position) -> Hints {
        let (context, mut room) = (self.context, Builds::new());
        let Node { board, objective } = Node::<O>::new(position, &mut room, context);
        let (team, plans) = (board.ply(context).team, Plans::new(&board, context.rules, context));
        let guaranteed = Prospects::of(team, &board, context).guaranteed;
        Hints::new(guaranteed, plans.reach[team ^ 1], objective.open_majorities(context))
    }

    fn nodes(&self) -> u64 {
        self.helpers.iter().chain([&self.own]).map(Worker::nodes).sum()
    }
}
