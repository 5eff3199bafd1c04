//! `casino.solve`, and the solver that keeps its table.

use std::sync::Mutex;
use std::time::Instant;

use docstrings::documented;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::args::{self, Object};
use super::callback;
use super::classes::read_position;
use super::errors::{SolveTimeout, TooManyMovesError};
use super::interrupt::Signals;
use super::moves::{GivenMove, PyMove};
use super::rules::read_scores;
use super::solution::PySolution;
use crate::cancel::Cancelled;
use crate::round::Position;
use crate::solver::{self, Options, Poll, Progress, Solution, SolveError, Solver};

/// A terabyte.
const MAX_MEMORY_MB: usize = 1 << 20;

#[documented]
#[pyfunction]
#[pyo3(
    signature = (
        position, *, all_moves = false, side = None, scores = None, threads = None, time_limit = None,
        memory_mb = None, progress = None
    ),
    text_signature = "(position, *, all_moves=False, side=None, scores=None, threads=None, time_limit=None, \
        memory_mb=1024, progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve(
    position: &Object,
    all_moves: bool,
    side: Option<&Object>,
    scores: Option<&Object>,
    threads: Option<&Object>,
    time_limit: Option<&Object>,
    memory_mb: Option<&Object>,
    progress: Option<&Object>,
) -> PyResult<PySolution> {
    let (root, options) =
        read_problem(position, side, scores, Options { all_moves, ..read_resources(threads, memory_mb)? })?;
    let (solution, seconds) = run(position.py(), time_limit, progress, |poll| solver::solve(&root, options, poll))?;
    Ok(PySolution::of(solution, seconds))
}

/// Solves without the GIL, until a signal, `progress` or the time limit stops it. It also returns the seconds taken.
fn run(
    py: Python,
    time_limit: Option<&Object>,
    progress: Option<&Object>,
    solve: impl FnOnce(Poll) -> Result<Solution, SolveError> + Send,
) -> PyResult<(Solution, f64)> {
    if let Some(progress) = progress.filter(|progress| !progress.is_callable()) {
        return Err(args::wrong_type(progress, "progress", "callable"));
    }
    let (time_limit, progress) = (read_time_limit(time_limit)?, progress.map(Bound::as_unbound));
    let (mut signals, started) = (Signals::new(), Instant::now());
    let result = py.detach(|| {
        solve(&mut |&Progress { lower, upper, nodes, .. }| {
            signals.poll(|py| {
                progress
                    .iter()
                    .try_for_each(|progress| callback::call(progress.bind(py), (lower, upper, nodes)).map(drop))
            })?;
            if started.elapsed().as_secs_f64() < time_limit { Ok(()) } else { Err(Cancelled) }
        })
    });
    signals.finish()?;
    match result {
        Ok(solution) => Ok((solution, started.elapsed().as_secs_f64())),
        Err(SolveError::Cancelled(Progress { lower, upper, best_move, .. })) => {
            Err(SolveTimeout::new_err((lower, upper, best_move.map(PyMove::from))))
        }
        Err(error @ SolveError::TooManyMoves) => Err(TooManyMovesError::new_err(format!(
            "{error}: raise memory_mb, or see count_moves() and solve the moves that you pick from iter_moves()"
        ))),
    }
}

/// Many small solves go in one call, so that threads seldom wait for the GIL.
#[pyfunction]
#[pyo3(signature = (
    positions, seconds, *, all_moves = false, side = None, scores = None, threads = None, time_limit = None, memory_mb = None
))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `solve`")]
pub fn solve_chunk(
    py: Python,
    positions: Vec<Object>,
    seconds: f64,
    all_moves: bool,
    side: Option<&Object>,
    scores: Option<&Object>,
    threads: Option<&Object>,
    time_limit: Option<&Object>,
    memory_mb: Option<&Object>,
) -> PyResult<Vec<Option<PySolution>>> {
    let options = Options { all_moves, ..read_resources(threads, memory_mb)? };
    let read = |position| read_problem(position, side, scores, options).ok();
    let (tasks, time_limit): (Vec<_>, _) = (positions.iter().map(read).collect(), read_time_limit(time_limit)?);
    let chunk_started = Instant::now();
    let solve = |(root, options): &(Position, Options)| {
        let started = Instant::now();
        let limit = time_limit.min(seconds - (started - chunk_started).as_secs_f64());
        let mut poll = |_: &Progress| if started.elapsed().as_secs_f64() < limit { Ok(()) } else { Err(Cancelled) };
        let solution = (limit > 0.0).then(|| solver::solve(root, *options, &mut poll))?.ok()?;
        Some(PySolution::of(solution, started.elapsed().as_secs_f64()))
    };
    Ok(py.detach(|| tasks.iter().map(|task| task.as_ref().and_then(solve)).collect()))
}

fn read_resources(threads: Option<&Object>, memory_mb: Option<&Object>) -> PyResult<Options> {
    let usual = Options::default();
    let memory_mb = memory_mb.map_or(Ok(usual.memory_mb), |mb| args::number(mb, "memory_mb", 1..=MAX_MEMORY_MB))?;
    Ok(Options { threads: args::threads(threads)?, memory_mb, ..usual })
}

/// The position as the game's scores leave it, and `options` with those scores and whose value is asked for.
fn read_problem(
    position: &Object,
    side: Option<&Object>,
    scores: Option<&Object>,
    options: Options,
) -> PyResult<(Position, Options)> {
    let root = read_position(position)?;
    let side = side.map(|side| args::number(side, "side", 0..=root.sides() - 1)).transpose()?;
    let scores = scores.map(|scores| read_scores(scores, root.sides(), root.rules)).transpose()?;
    let root = root.at_scores(scores.as_deref().unwrap_or_default());
    Ok((root, Options { side, ..options }.with_scores(scores.as_deref())))
}

fn read_time_limit(limit: Option<&Object>) -> PyResult<f64> {
    limit.map_or(Ok(f64::INFINITY), |limit| args::seconds(limit, "time_limit"))
}

#[pyclass(name = "Solver", module = "casino._core", frozen)]
pub struct PySolver {
    solver: Mutex<Solver>,
    options: Options,
}

#[pyclass(name = "Evaluation", module = "casino._core", frozen)]
pub struct PyEvaluation {
    #[pyo3(get)]
    value: i32,
    #[pyo3(get)]
    outcome: Option<i8>,
    #[pyo3(get)]
    side: u8,
    #[pyo3(get)]
    best_move: Option<Py<PyMove>>,
    #[pyo3(get)]
    nodes: u64,
}

impl PySolver {
    fn run(
        &self,
        py: Python,
        root: &Position,
        options: Options,
        time_limit: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<(Solution, f64)> {
        // To wait would never end, if the call came from `progress`.
        let solver = &mut *self.solver.try_lock().map_err(|_| PyRuntimeError::new_err("the solver is in use"))?;
        run(py, time_limit, progress, |poll| solver.solve(root, options, poll))
    }
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (*, threads = None, memory_mb = None), text_signature = "(*, threads=None, memory_mb=1024)")]
    fn new(threads: Option<&Object>, memory_mb: Option<&Object>) -> PyResult<PySolver> {
        Ok(PySolver { solver: Mutex::default(), options: read_resources(threads, memory_mb)? })
    }

    #[pyo3(signature = (position, *, all_moves = false, side = None, scores = None, time_limit = None, progress = None))]
    fn solve(
        &self,
        position: &Object,
        all_moves: bool,
        side: Option<&Object>,
        scores: Option<&Object>,
        time_limit: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<PySolution> {
        let (root, options) = read_problem(position, side, scores, Options { all_moves, ..self.options })?;
        let (solution, seconds) = self.run(position.py(), &root, options, time_limit, progress)?;
        Ok(PySolution::of(solution, seconds))
    }

    #[pyo3(signature = (position, r#move = None, *, side = None, scores = None, time_limit = None, progress = None))]
    fn evaluate(
        &self,
        position: &Object,
        r#move: Option<&Object>,
        side: Option<&Object>,
        scores: Option<&Object>,
        time_limit: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<PyEvaluation> {
        let py = position.py();
        let (mut root, mut options) = read_problem(position, side, scores, Options { line: false, ..self.options })?;
        options.side.get_or_insert(root.rules.side_of(root.turn).get());
        if let Some(mv) = r#move {
            root.play(GivenMove::read(mv)?.legal_in(root.mover())?);
        }
        let (solution, _) = self.run(py, &root, options, time_limit, progress)?;
        let best_move = solution.best_move().map(|mv| Py::new(py, PyMove::from(mv))).transpose()?;
        let Solution { value, outcome, side, nodes, .. } = solution;
        Ok(PyEvaluation { value, outcome, side, best_move, nodes })
    }
}
