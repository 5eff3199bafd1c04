//! Sets a solve up: its objective, its context, and a table that is new or kept.

use super::context::{Context, GameScores};
use super::objective::may_end_game;
use super::prover::prover;
use super::pruning::Prunings;
use super::root::Root;
use super::solution::{Evaluation, Options, Poll, Solution, SolveError};
use super::transpositions::Transpositions;
use crate::cancel::{Cancellation, Cancelled};
use crate::movegen::MAX_LISTED;
use crate::round::Position;
use crate::round::schedule::slots;
use crate::rules::Side;

/// For the solves that a player makes.
const SMALL_MEMORY_MB: usize = 16;
/// What one entry of `all_moves` costs by the time that it is in a Python dict.
const BYTES_A_MOVE: usize = 200;

/// On one thread, the result repeats exactly.
///
/// ```
/// use casino::solver::{Options, solve};
///
/// let position = "hands: 4D 8C / 2S 9H; table: 8D [3H 5S =8 @0]".parse()?;
/// let solution = solve(&position, Options::default(), &mut |_| Ok(())).expect("nothing stops it");
/// assert_eq!((solution.value, solution.line.len()), (5, 4));
/// # Ok::<(), casino::error::Error>(())
/// ```
pub fn solve(position: &Position, options: Options, poll: Poll) -> Result<Solution, SolveError> {
    Task::new(position, options).run(&Transpositions::new(position.plays_left()), poll)
}

/// A solve on one thread, whose nodes count as the cancellation's work. Too many moves stop it too.
pub fn solve_cancellable(
    position: &Position,
    all_moves: bool,
    scores: Option<&[u32]>,
    cancel: &mut Cancellation,
) -> Result<Solution, Cancelled> {
    let options = Options { all_moves, memory_mb: SMALL_MEMORY_MB, ..Options::default() };
    Task::new(position, options.with_scores(scores)).run_cancellable(cancel)
}

/// The value alone, in the same way.
pub fn value(
    position: &Position,
    side: u8,
    scores: Option<&[u32]>,
    cancel: &mut Cancellation,
) -> Result<Evaluation, Cancelled> {
    let options = Options { side: Some(side), memory_mb: SMALL_MEMORY_MB, ..Options::default() };
    let task = Task { plays: 0, ..Task::new(position, options.with_scores(scores)) };
    task.run_cancellable(cancel).map(|solution| solution.evaluation())
}

/// Solves positions one after another, and keeps its table for as long as they are of one round.
#[derive(Default)]
pub struct Solver {
    kept: Option<Kept>,
}

struct Kept {
    /// Every entry is of this position's round, and no earlier.
    earliest: Position,
    scores: Option<GameScores>,
    table: Transpositions,
}

impl Solver {
    /// The same value as [`solve`] gives. Among equally good moves, the choice may depend on the earlier solves.
    pub fn solve(&mut self, position: &Position, options: Options, poll: Poll) -> Result<Solution, SolveError> {
        let task = Task::new(position, options);
        let scores = task.context.scores;
        let kept = match self.kept.take().filter(|kept| kept.scores == scores) {
            Some(kept) if comes_after(position, &kept.earliest) => kept,
            Some(kept) if comes_after(&kept.earliest, position) => Kept { earliest: position.clone(), ..kept },
            _ => Kept { earliest: position.clone(), scores, table: Transpositions::new(position.plays_left()) },
        };
        task.run(&self.kept.insert(kept).table, poll)
    }
}

/// Whether the cards still to be played in `later` come to the same seats at the same moments in `earlier`, under the
/// same rules. A key names only the cards, so it then means the same in both.
fn comes_after(later: &Position, earlier: &Position) -> bool {
    let Some(plays) = earlier.plays_left().checked_sub(later.plays_left()) else { return false };
    let unplayed = later.unplayed();
    (later.players, later.rules, later.pot) == (earlier.players, earlier.rules, earlier.pot)
        && slots(earlier).skip(plays).zip(slots(later)).all(|(earlier, later)| {
            earlier.seat == later.seat && earlier.dealt.map(|cards| cards & unplayed) == later.dealt
        })
}

/// One solve.
pub(super) struct Task<'a> {
    position: &'a Position,
    options: Options,
    context: Context,
    side: Side,
    /// How much of the line is wanted.
    plays: usize,
}

impl<'a> Task<'a> {
    fn new(position: &'a Position, options: Options) -> Task<'a> {
        Task::using(position, options, Prunings::ALL)
    }

    pub fn using(position: &'a Position, options: Options, prunings: Prunings) -> Task<'a> {
        let side = options.side.map_or(position.rules.side_of(position.turn), Side::new);
        // Of two sides, side 0 is always team 0, so that one table serves both.
        let first = if position.sides() == 2 { Side::new(0) } else { side };
        let scores = options.scores.filter(|scores| may_end_game(position, scores));
        let plays = if options.line { position.plays_left() } else { 1 };
        Task { position, options, context: Context::new(position, first, scores, prunings), side, plays }
    }

    fn run_cancellable(&self, cancel: &mut Cancellation) -> Result<Solution, Cancelled> {
        let table = Transpositions::new(self.position.plays_left());
        let solution = self.run(&table, &mut |_| cancel.tick(Cancellation::PERIOD)).or(Err(Cancelled))?;
        cancel.tick((solution.nodes % u64::from(Cancellation::PERIOD)) as u32).map(|()| solution)
    }

    pub fn run(&self, table: &Transpositions, poll: Poll) -> Result<Solution, SolveError> {
        let (Options { all_moves, threads, .. }, team) = (self.options, usize::from(self.side != self.context.side));
        let memory = self.options.memory_mb.saturating_mul(1 << 20);
        let mut root =
            Root::new(self.position, team, &self.context, prover(self.position, &self.context, table, threads), poll);
        let mut legal = vec![];
        if all_moves {
            legal = root.list_moves(MAX_LISTED.min((memory.saturating_sub(table.bytes()) / BYTES_A_MOVE) as u64))?;
        }
        table.allow(memory - legal.len() * BYTES_A_MOVE);
        let Evaluation { outcome, lead } = root.value()?;
        let line = root.line(self.plays)?;
        let moves = all_moves.then(|| root.rank(legal)).transpose()?;
        let outcome = self.options.scores.map(|_| outcome);
        Ok(Solution { value: lead, outcome, side: self.side.get(), line, moves, nodes: root.nodes() })
    }
}
