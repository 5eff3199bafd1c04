//! From null-window searches to a value, a line and the value of each move, in the manner of MTD(f).

use super::board::{Board, Builds};
use super::context::Context;
use super::objective::WIN;
use super::ordering::{Hints, Scorer};
use super::picker::Chunks;
use super::proof::NullWindow;
use super::prover::{Prover, Verdict};
use super::solution::{Evaluation, Poll, Progress, SolveError};
use crate::cancel::Cancellation;
use crate::movegen::ListError;
use crate::round::{Move, Position};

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
    let outcome = (value + WIN / 2).div_euclid(WIN);
    Evaluation { outcome: outcome as i8, lead: value - outcome * WIN }
}

impl Bounds {
    fn of(position: &Position, prover: &dyn Prover) -> Bounds {
        let [own, other] = prover.lower_bounds(position, true);
        Bounds { lower: own, upper: -other }
    }

    /// The bounds of the lead in any line at all. A side that plays for the game may give up a guaranteed card.
    fn of_any_lead(position: &Position, prover: &dyn Prover) -> Bounds {
        let [own, other] = prover.lower_bounds(position, false);
        Bounds { lower: split(own).lead, upper: split(-other).lead }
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
                None => i32::from(split(bound).outcome) * WIN + WIN / 2,
            };
            NullWindow::new(team, goal)
        })
    }

    /// `leads` bounds the lead, whatever the outcome.
    fn narrow(&mut self, Verdict { team, value, .. }: Verdict, leads: Bounds) {
        if team == 0 {
            self.lower = value
        } else {
            self.upper = -value
        }
        if let Some(outcome) = self.outcome() {
            self.lower = self.lower.max(outcome * WIN + leads.lower);
            self.upper = self.upper.min(outcome * WIN + leads.upper);
        }
    }
}

pub struct Root<'a> {
    position: &'a Position,
    context: &'a Context,
    prover: Box<dyn Prover + 'a>,
    poll: Poll<'a>,
    /// 1 if the results are for team 0, and -1 if they are for team 1.
    sign: i32,
    bounds: Bounds,
    leads: Bounds,
    best_move: Option<Move>,
    /// How many moves have their value.
    ranked: u64,
    /// The nodes at the last poll.
    polled: u64,
}

impl<'a> Root<'a> {
    /// The results are for `team`.
    pub fn new(
        position: &'a Position,
        team: usize,
        context: &'a Context,
        prover: Box<dyn Prover + 'a>,
        poll: Poll<'a>,
    ) -> Self {
        let (bounds, leads) = (Bounds::of(position, &*prover), Bounds::of_any_lead(position, &*prover));
        let sign = if team == 0 { 1 } else { -1 };
        Root { position, context, prover, poll, sign, bounds, leads, best_move: None, ranked: 0, polled: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.prover.nodes() + self.ranked
    }

    pub fn value(&mut self) -> Result<Evaluation, SolveError> {
        while let Some(window) = self.bounds.window(self.context) {
            let verdict = self.prove(self.position, window)?;
            self.bounds.narrow(verdict, self.leads);
            if verdict.team == self.context.team_of(self.position.turn) {
                self.best_move = Some(verdict.best_move);
            }
        }
        Ok(split(self.sign * self.bounds.lower))
    }

    /// The first `plays` of optimal play, in which each mover in turn proves that it gets the value. That must be known.
    pub fn line(&mut self, plays: usize) -> Result<Vec<Move>, SolveError> {
        let (mut position, value) = (self.position.clone(), self.bounds.lower);
        let mut line = Vec::with_capacity(plays);
        // The mover's last proof, if it had one, was of the value itself.
        if let Some(mv) = self.best_move.filter(|_| plays > 0) {
            line.push(mv);
            position.play(mv);
        }
        while line.len() < plays && !position.is_over() {
            let mover = self.context.team_of(position.turn);
            let mv = self.prove(&position, NullWindow::new(mover, if mover == 0 { value } else { -value }))?.best_move;
            line.push(mv);
            self.best_move = Some(line[0]);
            position.play(mv);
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
        let (value, is_own_turn) = (self.bounds.lower, self.context.team_of(self.position.turn) == 0);
        let mut ranked = Vec::with_capacity(moves.len());
        for mv in moves {
            let next = self.position.after(mv);
            let mut bounds = Bounds::of(&next, &*self.prover);
            // No move does better for the mover than the position's value.
            if is_own_turn {
                bounds.upper = bounds.upper.min(value)
            } else {
                bounds.lower = bounds.lower.max(value)
            }
            while let Some(window) = bounds.window(self.context) {
                bounds.narrow(self.prove(&next, window)?, self.leads);
            }
            self.ranked += 1;
            self.poll_if_due()?;
            ranked.push((mv, bounds.lower));
        }
        ranked.sort_unstable_by_key(|&(mv, value)| (if is_own_turn { -value } else { value }, mv));
        Ok(ranked.into_iter().map(|(mv, value)| (mv, split(self.sign * value))).collect())
    }

    fn prove(&mut self, position: &Position, window: NullWindow) -> Result<Verdict, SolveError> {
        self.poll_if_due()?;
        let mut progress = self.progress();
        let mut poll = || {
            progress.nodes += u64::from(Cancellation::PERIOD);
            (self.poll)(&progress)
        };
        self.prover.prove(position, window, &mut poll).map_err(|_| self.stopped())
    }

    /// Many small searches are polled like one large one.
    fn poll_if_due(&mut self) -> Result<(), SolveError> {
        if self.nodes() - self.polled >= Cancellation::PERIOD.into() {
            self.polled = self.nodes();
            let progress = self.progress();
            (self.poll)(&progress).map_err(|_| self.stopped())?;
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        let Bounds { lower, upper } = if self.bounds.outcome().is_some() { self.bounds } else { self.leads };
        let [a, b] = [lower, upper].map(|bound| self.sign * split(bound).lead);
        Progress { lower: a.min(b), upper: a.max(b), best_move: self.best_move, nodes: self.nodes() }
    }

    fn stopped(&self) -> SolveError {
        let good_move = || {
            let (mut room, mut moves) = (Builds::new(), vec![]);
            let board = Board::new(self.position, &mut room);
            Chunks::new(&board, self.context).list(&mut moves);
            let scorer = Scorer::new(&board, Hints::NONE, self.context.rules, self.context);
            moves.into_iter().map(|each| each.mv).max_by_key(|&mv| scorer.score(mv))
        };
        SolveError::Cancelled(Progress { best_move: self.best_move.or_else(good_move), ..self.progress() })
    }
}
