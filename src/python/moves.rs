//! `casino.Move`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::args::{self, Object};
use super::card::{PyCard, card_texts, card_tuple};
use crate::error;
use crate::movegen::Turn;
use crate::moves::{Move, MoveKind};
use crate::notation::resolve_move;

#[pyclass(name = "Move", module = "casino", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyMove(pub Move);

/// A move as it was passed.
pub enum GivenMove<'a> {
    Exact(Move),
    Typed(&'a str),
}

impl<'a> GivenMove<'a> {
    #[inline]
    pub fn read(object: &'a Object) -> PyResult<GivenMove<'a>> {
        match object.cast::<PyMove>() {
            Ok(mv) => Ok(GivenMove::Exact(mv.get().0)),
            Err(_) => args::text(object, "a move", "a Move or text").map(GivenMove::Typed),
        }
    }

    /// The legal move that it means.
    #[inline]
    pub fn legal_in(self, turn: Turn) -> error::Result<Move> {
        match self {
            GivenMove::Exact(mv) => Ok(turn.check(mv).map(|()| mv)?),
            GivenMove::Typed(text) => resolve_move(turn, text),
        }
    }
}

#[pymethods]
impl PyMove {
    #[new]
    fn new(text: &Object) -> PyResult<PyMove> {
        Ok(PyMove(match GivenMove::read(text)? {
            GivenMove::Exact(mv) => mv,
            GivenMove::Typed(text) => text.parse()?,
        }))
    }

    #[getter]
    fn kind(&self) -> &'static str {
        match self.0.kind() {
            MoveKind::Trail => "trail",
            MoveKind::Capture => "capture",
            MoveKind::Build => "build",
        }
    }

    #[getter]
    fn card(&self, py: Python) -> PyResult<Py<PyCard>> {
        PyCard::of(py, self.0.card())
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.cards())
    }

    #[getter]
    fn value(&self) -> Option<u8> {
        self.0.value()
    }

    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("text", self.0.to_string())?;
        dict.set_item("kind", self.kind())?;
        dict.set_item("card", self.0.card().to_string())?;
        dict.set_item("cards", card_texts(self.0.cards()))?;
        dict.set_item("value", self.0.value())?;
        Ok(dict)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
