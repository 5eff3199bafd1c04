//! The base of `casino.Position` and `casino.View`: what every seat can see, and the mover's moves.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::args::{self, Object};
use super::build::PyBuild;
use super::card::{card_texts, card_tuple, card_tuples};
use super::listing::{self, MoveIterator};
use super::moves::{GivenMove, PyMove};
use super::rules::PyRules;
use super::score::PyScore;
use crate::error::{self, Error};
use crate::movegen::{IllegalMove, Turn};
use crate::round::{Move, View};
use crate::rules::{Pot, Seat};

/// Under a position, this is the mover's view.
#[pyclass(name = "_Round", module = "casino._core", frozen, subclass)]
pub struct PyRound(pub View);

impl PyRound {
    /// Refuses a view whose seat is not to move.
    #[inline]
    pub fn mover(&self) -> error::Result<Turn<'_>> {
        let View { seat, turn, .. } = self.0;
        if seat != turn && !self.0.is_over() {
            return Err(IllegalMove::OutOfTurn { turn, seat }.into());
        }
        Ok(self.0.mover())
    }

    #[inline]
    fn legal_move(&self, mv: &Object) -> PyResult<Move> {
        Ok(GivenMove::read(mv)?.legal_in(self.mover()?)?)
    }

    /// The entries of the seats that exist.
    pub fn seated<T>(&self, entries: impl IntoIterator<Item = T>) -> Vec<T> {
        entries.into_iter().take(self.0.players.into()).collect()
    }

    /// What `to_dict` gives for a position and a view alike. The counts are wide, since PyO3 makes `bytes` of `u8`s.
    pub fn shared_dict<'py>(&self, py: Python<'py>, text: String) -> PyResult<Bound<'py, PyDict>> {
        let view = &self.0;
        let builds = PyList::empty(py);
        for build in view.table.builds() {
            let dict = PyDict::new(py);
            dict.set_item("cards", card_texts(build.cards()))?;
            dict.set_item("value", build.value().get())?;
            dict.set_item("owner", build.owner().get())?;
            dict.set_item("is_multiple", !build.is_single())?;
            builds.append(dict)?;
        }
        let dict = PyDict::new(py);
        dict.set_item("text", text)?;
        dict.set_item("loose", card_texts(view.table.loose))?;
        dict.set_item("builds", builds)?;
        dict.set_item("turn", view.turn.get())?;
        dict.set_item("piles", self.seated(view.piles.map(card_texts)))?;
        dict.set_item("last", view.last.map(Seat::get))?;
        dict.set_item("sweeps", self.seated(view.sweeps.map(u32::from)))?;
        if view.pot != Pot::EMPTY {
            dict.set_item("pot", [view.pot.cards, view.pot.spades])?;
        }
        dict.set_item("rules", view.rules.to_string())?;
        Ok(dict)
    }
}

#[pymethods]
impl PyRound {
    #[getter]
    fn players(&self) -> u8 {
        self.0.players
    }

    #[getter]
    fn loose<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.table.loose)
    }

    #[getter]
    fn builds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.table.builds().iter().map(|&build| PyBuild(build)))
    }

    #[getter]
    fn turn(&self) -> u8 {
        self.0.turn.get()
    }

    #[getter]
    fn piles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuples(py, self.seated(self.0.piles))
    }

    #[getter]
    fn last(&self) -> Option<u8> {
        self.0.last.map(Seat::get)
    }

    #[getter]
    fn sweeps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.seated(self.0.sweeps))
    }

    #[getter]
    fn pot(&self) -> (u16, u16) {
        (self.0.pot.cards, self.0.pot.spades)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules)
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[getter]
    fn is_last_deal(&self) -> bool {
        self.0.stock_size == 0
    }

    fn side_of(&self, seat: &Object) -> PyResult<u8> {
        Ok(self.0.rules.side_of(args::seat(seat, self.0.players)?).get())
    }

    fn score<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if self.0.tallies.iter().any(|tally| tally.hidden > 0) {
            return Err(PyValueError::new_err(
                "the piles hold hidden cards, so their score is unknown: score a sample()",
            ));
        }
        PyTuple::new(py, self.0.named_cards().scores().into_iter().map(PyScore))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        listing::legal_moves(py, self.mover()?)
    }

    fn iter_moves(&self) -> PyResult<MoveIterator> {
        Ok(listing::iter_moves(self.mover()?))
    }

    fn count_moves(&self, py: Python) -> PyResult<u64> {
        listing::count_moves(py, self.mover()?)
    }

    fn parse_move(&self, text: &Object) -> PyResult<PyMove> {
        self.legal_move(text).map(PyMove::from)
    }

    fn is_legal(&self, r#move: &Object) -> PyResult<bool> {
        let given = GivenMove::read(r#move)?;
        match self.mover().and_then(|turn| given.legal_in(turn)) {
            Ok(_) => Ok(true),
            Err(Error::IllegalMove(_) | Error::NoSuchMove(_)) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn groups<'py>(&self, r#move: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuples(r#move.py(), self.mover()?.groups(self.legal_move(r#move)?))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("casino.drawing.svg")?.call_method1("draw", (this,))
    }
}
