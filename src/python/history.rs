//! What has happened in a round: `History` and `Outcome` for the game layer, and `casino.Play` for players.

use std::sync::Arc;

use docstrings::documented;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::args::{self, Object};
use super::card::card_tuple;
use super::classes::{PyPosition, PyView, read_position};
use super::moves::{GivenMove, PyMove};
use super::rules::read_scores;
use crate::round::{History, Outcome, Past, Play, Scores};

#[pyclass(name = "History", module = "casino._core", frozen)]
pub struct PyHistory(pub History);

#[pymethods]
impl PyHistory {
    #[new]
    #[pyo3(signature = (start, moves = Vec::new()), text_signature = "(start, moves=())")]
    fn new(start: &Object, moves: Vec<Object>) -> PyResult<PyHistory> {
        moves.iter().try_fold(PyHistory(History::new(read_position(start)?)), |history, mv| history.after(mv))
    }

    #[getter]
    fn position(&self, py: Python) -> PyResult<Py<PyPosition>> {
        PyPosition::of(py, self.0.position().clone())
    }

    #[getter]
    fn start(&self, py: Python) -> PyResult<Py<PyPosition>> {
        PyPosition::of(py, self.0.steps().first().map_or(self.0.position(), |&(start, _)| start).clone())
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.steps().iter().map(|(_, outcome)| PyMove::from(outcome.mv)))
    }

    #[getter]
    fn before(&self) -> Option<PyHistory> {
        self.0.latest().map(|(before, _)| PyHistory(before.clone()))
    }

    #[getter]
    fn outcome(&self) -> Option<PyOutcome> {
        self.0.latest().map(|&(_, outcome)| PyOutcome(outcome))
    }

    #[getter]
    fn turn(&self) -> u8 {
        self.0.position().turn.get()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.position().is_over()
    }

    fn after(&self, r#move: &Object) -> PyResult<PyHistory> {
        Ok(PyHistory(self.0.after(GivenMove::read(r#move)?.legal_in(self.0.position().mover())?)))
    }

    #[pyo3(signature = (seat, scores = None))]
    fn view(&self, seat: &Object, scores: Option<&Object>) -> PyResult<Py<PyView>> {
        let position = self.0.position();
        let scores = scores.map(|scores| read_scores(scores, position.sides(), position.rules)).transpose()?;
        let view = position.view(args::seat(seat, position.players)?);
        PyView::with(seat.py(), view, Past::Round(self.0.clone()), scores)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), (self.start(py)?, self.moves(py)?).into_pyobject(py)?))
    }
}

#[pyclass(name = "Outcome", module = "casino._core", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyOutcome(Outcome);

#[pymethods]
impl PyOutcome {
    #[getter]
    fn seat(&self) -> u8 {
        self.0.seat.get()
    }

    #[getter]
    fn r#move(&self) -> PyMove {
        self.0.mv.into()
    }

    #[getter]
    fn won<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.won)
    }

    #[getter]
    fn is_sweep(&self) -> bool {
        self.0.is_sweep
    }

    #[getter]
    fn is_new_deal(&self) -> bool {
        self.0.is_new_deal
    }

    #[getter]
    fn empties_stock(&self) -> bool {
        self.0.empties_stock
    }

    #[getter]
    fn leftovers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.leftovers)
    }
}

#[documented(Play)]
#[pyclass(name = "Play", module = "casino", frozen)]
pub struct PyPlay {
    /// The round's plays, of which this is the one at `index`.
    plays: Arc<[Play]>,
    index: usize,
    scores: Option<Scores>,
}

impl PyPlay {
    pub fn all(py: Python<'_>, plays: Vec<Play>, scores: Option<Scores>) -> PyResult<Bound<'_, PyTuple>> {
        let plays: Arc<[Play]> = plays.into();
        PyTuple::new(py, (0..plays.len()).map(|index| PyPlay { plays: plays.clone(), index, scores: scores.clone() }))
    }

    fn play(&self) -> &Play {
        &self.plays[self.index]
    }
}

#[documented(Play)]
#[pymethods]
impl PyPlay {
    /// For pickle.
    #[staticmethod]
    fn _restore(view: &PyView, r#move: &PyMove) -> PyPlay {
        let mut plays = view.plays();
        plays.push(Play { view: view.view.clone(), mv: r#move.mv() });
        PyPlay { index: plays.len() - 1, plays: plays.into(), scores: view.scores.clone() }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Py<PyView>, PyMove))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.view(py)?, self.r#move())))
    }

    #[getter]
    fn seat(&self) -> u8 {
        self.play().seat().get()
    }

    #[getter]
    fn r#move(&self) -> PyMove {
        self.play().mv.into()
    }

    #[getter]
    fn is_sweep(&self) -> bool {
        self.play().is_sweep()
    }

    #[getter]
    fn view(&self, py: Python) -> PyResult<Py<PyView>> {
        PyView::with(py, self.play().view.clone(), Past::Seen(self.plays.clone(), self.index), self.scores.clone())
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        play_dict(py, self.play())
    }

    fn __eq__(&self, other: &PyPlay) -> bool {
        self.play() == other.play()
    }

    fn __hash__(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, self.play())
    }

    fn __repr__(&self) -> String {
        format!("<Play: seat {}, {}{}>", self.seat(), self.play().mv, if self.is_sweep() { ", a sweep" } else { "" })
    }
}

pub fn play_dict<'py>(py: Python<'py>, play: &Play) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    dict.set_item(intern!(py, "seat"), play.seat().get())?;
    dict.set_item(intern!(py, "move"), play.mv.to_string())?;
    dict.set_item(intern!(py, "is_sweep"), play.is_sweep())?;
    dict.set_item(intern!(py, "view"), play.view.to_string())?;
    Ok(dict)
}
