//! `casino.Move`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use docstrings::documented;
use pyo3::basic::CompareOp;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::args::{self, Object};
use super::card::{PyCard, card_texts, card_tuple};
use super::comparison;
use crate::cards::Value;
use crate::error;
use crate::movegen::Turn;
use crate::notation::{names_move, resolve_move};
use crate::round::Move;

/// It never changes while Python can see it. The cell is for `recycling`.
#[documented(Move)]
#[pyclass(name = "Move", module = "casino", frozen)]
pub struct PyMove(AtomicU64);

impl From<Move> for PyMove {
    #[inline]
    fn from(mv: Move) -> PyMove {
        PyMove(mv.id().into())
    }
}

impl PyMove {
    #[inline]
    pub fn mv(&self) -> Move {
        Move::from_id(self.0.load(Relaxed))
    }

    /// Python must hold no reference to it.
    #[inline]
    pub fn recycle(&self, mv: Move) {
        self.0.store(mv.id(), Relaxed);
    }
}

/// A move as it was passed.
#[derive(Clone, Copy)]
pub enum GivenMove<'a> {
    Exact(Move),
    Typed(&'a str),
}

impl<'a> GivenMove<'a> {
    #[inline(always)]
    pub fn read(object: &'a Object) -> PyResult<GivenMove<'a>> {
        match object.cast_exact::<PyMove>() {
            Ok(mv) => Ok(GivenMove::Exact(mv.get().mv())),
            Err(_) => args::text(object, "a move", "a Move or text").map(GivenMove::Typed),
        }
    }

    /// The legal move that it means.
    #[inline(always)]
    pub fn legal_in(self, turn: Turn) -> error::Result<Move> {
        match self {
            GivenMove::Exact(mv) => Ok(turn.check(mv).map(|()| mv)?),
            GivenMove::Typed(text) => resolve_move(turn, text),
        }
    }
}

#[documented(Move)]
#[pymethods]
impl PyMove {
    #[new]
    fn new(text: &Object) -> PyResult<PyMove> {
        Ok(PyMove::from(match GivenMove::read(text)? {
            GivenMove::Exact(mv) => mv,
            GivenMove::Typed(text) => text.parse()?,
        }))
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.mv().kind().into()
    }

    #[getter]
    fn card(&self, py: Python) -> PyResult<Py<PyCard>> {
        PyCard::of(py, self.mv().card())
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.mv().cards())
    }

    #[getter]
    fn value(&self) -> Option<u8> {
        self.mv().value().map(Value::get)
    }

    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item(intern!(py, "text"), self.mv().to_string())?;
        dict.set_item(intern!(py, "kind"), self.kind())?;
        dict.set_item(intern!(py, "card"), self.mv().card().to_string())?;
        dict.set_item(intern!(py, "cards"), card_texts(self.mv().cards()))?;
        dict.set_item(intern!(py, "value"), self.value())?;
        Ok(dict)
    }

    fn __richcmp__<'py>(&self, other: &Object<'py>, op: CompareOp) -> PyResult<Object<'py>> {
        let Ok(mv) = other.cast_exact::<PyMove>().map(|mv| mv.get().mv()) else {
            return comparison::with_other_type(other, op, "Move", self.mv(), names_move);
        };
        let holds = match op {
            CompareOp::Eq | CompareOp::Ne => (self.mv() == mv) == matches!(op, CompareOp::Eq),
            _ => op.matches(self.mv().cmp(&mv)),
        };
        Ok(comparison::verdict(other.py(), holds))
    }

    /// Dicts look at the low bits first, so the card and the value are mixed into them.
    fn __hash__(&self) -> u64 {
        self.mv().id().wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
    }

    fn __str__(&self) -> String {
        self.mv().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.mv())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.mv().to_string(),))
    }
}
