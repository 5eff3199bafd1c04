//! `casino.Solution`.

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyType};

use super::args::Object;
use super::moves::PyMove;
use super::recycling::move_list;
use crate::round::Move;
use crate::solver::{Evaluation, Solution};

#[documented(Solution)]
#[pyclass(name = "Solution", module = "casino", frozen)]
pub struct PySolution {
    solution: Solution,
    #[pyo3(get)]
    seconds: f64,
    /// Each is made once, so that looking moves up one by one stays cheap.
    moves: PyOnceLock<Py<PyDict>>,
    outcomes: PyOnceLock<Py<PyDict>>,
}

type Fields<M> = (i32, u8, Vec<M>, Option<Vec<(M, i32)>>, u64, f64);
/// The position's outcome, and each move's.
type Outcomes = Option<(i8, Vec<i8>)>;

impl PySolution {
    pub fn of(solution: Solution, seconds: f64) -> PySolution {
        PySolution { solution, seconds, moves: PyOnceLock::new(), outcomes: PyOnceLock::new() }
    }

    /// Each move with one part of its evaluation.
    fn ranked<T>(&self, part: fn(Evaluation) -> T) -> Option<impl Iterator<Item = (PyMove, T)>> {
        Some(self.solution.moves.as_ref()?.iter().map(move |&(mv, evaluation)| (PyMove::from(mv), part(evaluation))))
    }

    fn by_move<'a>(
        &self,
        py: Python,
        made: &'a PyOnceLock<Py<PyDict>>,
        part: fn(Evaluation) -> i32,
    ) -> PyResult<Option<&'a Py<PyDict>>> {
        let dict = |ranked| made.get_or_try_init(py, || IntoPyDict::into_py_dict(ranked, py).map(Bound::unbind));
        self.ranked(part).map(dict).transpose()
    }
}

#[documented(Solution)]
#[pymethods]
impl PySolution {
    /// For pickle.
    #[staticmethod]
    #[pyo3(signature = (fields, outcomes = None))]
    fn _restore(fields: Fields<PyRef<PyMove>>, outcomes: Outcomes) -> PySolution {
        let (value, side, line, moves, nodes, seconds) = fields;
        let (outcome, outcomes) = outcomes.unzip();
        let outcomes = outcomes.into_iter().flatten().chain(std::iter::repeat(0));
        let line = line.iter().map(|mv| mv.mv()).collect();
        let moves = moves.map(|moves| {
            moves
                .into_iter()
                .zip(outcomes)
                .map(|((mv, lead), outcome)| (mv.mv(), Evaluation { outcome, lead }))
                .collect()
        });
        PySolution::of(Solution { value, outcome, side, line, moves, nodes }, seconds)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Fields<PyMove>, Outcomes))> {
        let Solution { value, outcome, side, ref line, ref moves, nodes } = self.solution;
        let outcomes = outcome.map(|outcome| (outcome, moves.iter().flatten().map(|(_, each)| each.outcome).collect()));
        let line = line.iter().copied().map(PyMove::from).collect();
        let moves = self.ranked(|each| each.lead).map(Iterator::collect);
        let class: Bound<PyType> = py.get_type::<Self>();
        Ok((class.getattr("_restore")?, ((value, side, line, moves, nodes, self.seconds), outcomes)))
    }

    #[getter]
    fn outcome(&self) -> Option<i8> {
        self.solution.outcome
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
        self.solution.best_move().map(PyMove::from)
    }

    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, |moves| moves.extend(&self.solution.line))
    }

    #[getter]
    fn moves(&self, py: Python) -> PyResult<Option<&Py<PyDict>>> {
        self.by_move(py, &self.moves, |each| each.lead)
    }

    #[getter]
    fn outcomes(&self, py: Python) -> PyResult<Option<&Py<PyDict>>> {
        self.solution.outcome.map_or(Ok(None), |_| self.by_move(py, &self.outcomes, |each| each.outcome.into()))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (dict, Solution { line, outcome, .. }) = (PyDict::new(py), &self.solution);
        dict.set_item("value", self.solution.value)?;
        outcome.iter().try_for_each(|outcome| dict.set_item("outcome", outcome))?;
        dict.set_item("side", self.solution.side)?;
        dict.set_item("best_move", line.first().map(Move::to_string))?;
        dict.set_item("line", line.iter().map(Move::to_string).collect::<Vec<_>>())?;
        if let Some(ranked) = self.ranked(|each| each) {
            let describe = |(mv, evaluation): (PyMove, Evaluation)| {
                let dict = mv.to_dict(py)?;
                dict.set_item("lead", evaluation.lead)?;
                outcome.iter().try_for_each(|_| dict.set_item("outcome", evaluation.outcome)).map(|()| dict)
            };
            dict.set_item("moves", ranked.map(describe).collect::<PyResult<Vec<_>>>()?)?;
        }
        dict.set_item("nodes", self.solution.nodes)?;
        dict.set_item("seconds", self.seconds)?;
        Ok(dict)
    }

    /// The same answer, whatever work it took.
    fn __eq__(&self, other: &PySolution) -> bool {
        let (a, b) = (&self.solution, &other.solution);
        (a.value, a.outcome, a.side, &a.line, &a.moves) == (b.value, b.outcome, b.side, &b.line, &b.moves)
    }

    fn __repr__(&self) -> String {
        let Solution { value, outcome, side, line, .. } = &self.solution;
        let best = line.first().map_or_else(|| "the round is over".into(), |mv| format!("best move {mv}"));
        let outcome = outcome.map_or_else(String::new, |outcome| format!(", outcome {outcome}"));
        format!("<Solution: {value:+} for side {side}{outcome}, {best}>")
    }
}
