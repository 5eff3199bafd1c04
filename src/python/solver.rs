//! `casino.solve` and `casino.Solution`.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyType};

use super::args::{self, Object};
use super::classes::read_position;
use super::errors::{SolveTimeout, TooManyMovesError};
use super::interrupt::Lookout;
use super::moves::PyMove;
use super::recycling::move_list;
use crate::round::{Move, Position};
use crate::solver::{self, DEFAULT_MEMORY_MB, Options, Progress, Solution, SolveError};
use crate::watch::Stopped;

const MAX_THREADS: usize = 256;
/// A terabyte.
const MAX_MEMORY_MB: usize = 1 << 20;

/// Asking the system takes longer than a small solve.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS));

#[pyfunction]
#[pyo3(
    signature = (
        position, *, all_moves = false, side = None, threads = None, time_limit = None, memory_mb = None,
        progress = None
    ),
    text_signature = "(position, *, all_moves=False, side=None, threads=None, time_limit=None, memory_mb=1024, \
        progress=None)"
)]
pub fn solve(
    position: &Object,
    all_moves: bool,
    side: Option<&Object>,
    threads: Option<&Object>,
    time_limit: Option<&Object>,
    memory_mb: Option<&Object>,
    progress: Option<Py<PyAny>>,
) -> PyResult<PySolution> {
    let (py, root, started) = (position.py(), read_position(position)?, Instant::now());
    let (options, time_limit) =
        (read_options(&root, all_moves, side, threads, memory_mb)?, read_time_limit(time_limit)?);
    if let Some(progress) =
        progress.as_ref().map(|progress| progress.bind(py)).filter(|progress| !progress.is_callable())
    {
        return Err(args::wrong_type(progress, "progress", "callable"));
    }

    let mut lookout = Lookout::new();
    let result = py.detach(|| {
        solver::solve(&root, options, &mut |&Progress { lower, upper, nodes, .. }| {
            lookout.poll(|py| {
                progress.iter().try_for_each(|progress| progress.call1(py, (lower, upper, nodes)).map(drop))
            })?;
            if started.elapsed().as_secs_f64() < time_limit { Ok(()) } else { Err(Stopped) }
        })
    });
    lookout.finish()?;
    match result {
        Ok(solution) => Ok(PySolution::of(solution, started.elapsed().as_secs_f64())),
        Err(SolveError::Stopped(Progress { lower, upper, best_move, .. })) => {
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
    positions, seconds, *, all_moves = false, side = None, threads = None, time_limit = None, memory_mb = None
))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `solve`")]
pub fn solve_chunk(
    py: Python,
    positions: Vec<Object>,
    seconds: f64,
    all_moves: bool,
    side: Option<&Object>,
    threads: Option<&Object>,
    time_limit: Option<&Object>,
    memory_mb: Option<&Object>,
) -> PyResult<Vec<Option<PySolution>>> {
    let read = |position| {
        let root = read_position(position).ok()?;
        Some((root, read_options(&root, all_moves, side, threads, memory_mb).ok()?))
    };
    let (tasks, time_limit): (Vec<_>, _) = (positions.iter().map(read).collect(), read_time_limit(time_limit)?);
    let chunk_started = Instant::now();
    let solve = |(root, options): &(Position, Options)| {
        let started = Instant::now();
        let limit = time_limit.min(seconds - (started - chunk_started).as_secs_f64());
        let mut poll = |_: &Progress| if started.elapsed().as_secs_f64() < limit { Ok(()) } else { Err(Stopped) };
        let solution = (limit > 0.0).then(|| solver::solve(root, *options, &mut poll))?.ok()?;
        Some(PySolution::of(solution, started.elapsed().as_secs_f64()))
    };
    Ok(py.detach(|| tasks.iter().map(|task| task.as_ref().and_then(solve)).collect()))
}

fn read_options(
    root: &Position,
    all_moves: bool,
    side: Option<&Object>,
    threads: Option<&Object>,
    memory_mb: Option<&Object>,
) -> PyResult<Options> {
    Ok(Options {
        all_moves,
        side: side.map(|side| args::number(side, "side", 0..=root.sides() - 1)).transpose()?,
        threads: threads.map_or(Ok(*CORES), |threads| args::number(threads, "threads", 1..=MAX_THREADS))?,
        memory_mb: memory_mb.map_or(Ok(DEFAULT_MEMORY_MB), |mb| args::number(mb, "memory_mb", 1..=MAX_MEMORY_MB))?,
    })
}

fn read_time_limit(limit: Option<&Object>) -> PyResult<f64> {
    limit.map_or(Ok(f64::INFINITY), |limit| args::seconds(limit, "time_limit"))
}

#[pyclass(name = "Solution", module = "casino", frozen)]
pub struct PySolution {
    solution: Solution,
    #[pyo3(get)]
    seconds: f64,
    /// Made once, so that looking moves up one by one stays cheap.
    moves: PyOnceLock<Py<PyDict>>,
}

type Fields<M> = (i32, u8, Vec<M>, Option<Vec<(M, i32)>>, u64, f64);

impl PySolution {
    fn of(solution: Solution, seconds: f64) -> PySolution {
        PySolution { solution, seconds, moves: PyOnceLock::new() }
    }

    fn ranked(&self) -> Option<impl Iterator<Item = (PyMove, i32)>> {
        Some(self.solution.moves.as_ref()?.iter().map(|&(mv, value)| (PyMove::from(mv), value)))
    }
}

#[pymethods]
impl PySolution {
    /// For pickle.
    #[staticmethod]
    fn _restore(fields: Fields<PyRef<PyMove>>) -> PySolution {
        let (value, side, line, moves, nodes, seconds) = fields;
        let line = line.iter().map(|mv| mv.mv()).collect();
        let moves = moves.map(|moves| moves.iter().map(|(mv, value)| (mv.mv(), *value)).collect());
        PySolution::of(Solution { value, side, line, moves, nodes }, seconds)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Fields<PyMove>,))> {
        let Solution { value, side, ref line, nodes, .. } = self.solution;
        let (line, moves) = (line.iter().copied().map(PyMove::from).collect(), self.ranked().map(Iterator::collect));
        let class: Bound<PyType> = py.get_type::<Self>();
        Ok((class.getattr("_restore")?, ((value, side, line, moves, nodes, self.seconds),)))
    }

    #[getter]
    fn value(&self) -> i32 {
        self.solution.value
    }

    #[getter]
    fn side(&self) -> u8 {
        self.solution.side
    }

    #[getter]
    fn nodes(&self) -> u64 {
        self.solution.nodes
    }

    #[getter]
    fn best_move(&self) -> Option<PyMove> {
        self.solution.line.first().copied().map(PyMove::from)
    }

    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, &self.solution.line)
    }

    #[getter]
    fn moves(&self, py: Python) -> PyResult<Option<&Py<PyDict>>> {
        let dict = |ranked| self.moves.get_or_try_init(py, || IntoPyDict::into_py_dict(ranked, py).map(Bound::unbind));
        self.ranked().map(dict).transpose()
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (dict, line) = (PyDict::new(py), &self.solution.line);
        dict.set_item("value", self.solution.value)?;
        dict.set_item("side", self.solution.side)?;
        dict.set_item("best_move", line.first().map(Move::to_string))?;
        dict.set_item("line", line.iter().map(Move::to_string).collect::<Vec<_>>())?;
        if let Some(ranked) = self.ranked() {
            let with_lead =
                |(mv, lead): (PyMove, i32)| mv.to_dict(py).and_then(|mv| mv.set_item("lead", lead).map(|()| mv));
            dict.set_item("moves", ranked.map(with_lead).collect::<PyResult<Vec<_>>>()?)?;
        }
        dict.set_item("nodes", self.solution.nodes)?;
        dict.set_item("seconds", self.seconds)?;
        Ok(dict)
    }

    /// The same answer, whatever work it took.
    fn __eq__(&self, other: &PySolution) -> bool {
        let (a, b) = (&self.solution, &other.solution);
        (a.value, a.side, &a.line, &a.moves) == (b.value, b.side, &b.line, &b.moves)
    }

    fn __repr__(&self) -> String {
        let Solution { value, side, line, .. } = &self.solution;
        let best = line.first().map_or_else(|| "the round is over".into(), |mv| format!("best move {mv}"));
        format!("<Solution: {value:+} for side {side}, {best}>")
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("casino.drawing.notebook")?.call_method1("solution_table", (this,))
    }
}
