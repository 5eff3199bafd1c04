//! The base of `casino.Position` and `casino.View`: what every seat can see, and the mover's moves.

use docstrings::documented;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::args::{self, Object};
use super::build::PyBuild;
use super::card::{card_texts, card_tuple, card_tuples};
use super::classes::{PyPosition, PyState, PyView};
use super::listing::{self, MoveIterator};
use super::moves::{GivenMove, PyMove};
use super::rules::{PyRules, read_scores};
use super::score::PyScore;
use crate::error::Error;
use crate::round::{Move, Past, Play, View};
use crate::rules::{Pot, Seat};

/// The entries of the seats that exist.
pub fn seated<T>(view: &View, entries: impl IntoIterator<Item = T>) -> Vec<T> {
    entries.into_iter().take(view.players.into()).collect()
}

/// What `to_dict` gives for a position and a view alike. The counts are wide, since PyO3 makes `bytes` of `u8`s.
pub fn shared_dict<'py>(py: Python<'py>, view: &View, text: String) -> PyResult<Bound<'py, PyDict>> {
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
    dict.set_item("piles", seated(view, view.piles.map(card_texts)))?;
    dict.set_item("last", view.last.map(Seat::get))?;
    dict.set_item("sweeps", seated(view, view.sweeps.map(u32::from)))?;
    if view.pot != Pot::EMPTY {
        dict.set_item("pot", [view.pot.cards, view.pot.spades])?;
    }
    dict.set_item("rules", view.rules.to_string())?;
    Ok(dict)
}

fn legal_move(this: &Bound<PyState>, mv: &Object) -> PyResult<Move> {
    Ok(GivenMove::read(mv)?.legal_in(PyState::mover(this)?)?)
}

#[documented(_State)]
#[pymethods]
impl PyState {
    #[getter]
    fn players(this: &Bound<Self>) -> u8 {
        PyState::view(this).players
    }

    #[getter]
    fn loose<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(this.py(), PyState::view(this).table.loose)
    }

    #[getter]
    fn builds<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(this.py(), PyState::view(this).table.builds().iter().map(|&build| PyBuild(build)))
    }

    #[getter]
    fn turn(this: &Bound<Self>) -> u8 {
        PyState::view(this).turn.get()
    }

    #[getter]
    fn piles<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let view = PyState::view(this);
        card_tuples(this.py(), seated(&view, view.piles))
    }

    #[getter]
    fn last(this: &Bound<Self>) -> Option<u8> {
        PyState::view(this).last.map(Seat::get)
    }

    #[getter]
    fn sweeps<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let view = PyState::view(this);
        PyTuple::new(this.py(), seated(&view, view.sweeps))
    }

    #[getter]
    fn pot(this: &Bound<Self>) -> (u16, u16) {
        let Pot { cards, spades } = PyState::view(this).pot;
        (cards, spades)
    }

    #[getter]
    fn rules(this: &Bound<Self>) -> PyRules {
        PyRules(PyState::view(this).rules)
    }

    #[getter]
    fn is_over(this: &Bound<Self>) -> bool {
        PyState::view(this).is_over()
    }

    #[getter]
    fn is_last_deal(this: &Bound<Self>) -> bool {
        PyState::view(this).stock_size == 0
    }

    fn side_of(this: &Bound<Self>, seat: &Object) -> PyResult<u8> {
        let View { rules, players, .. } = PyState::view(this);
        Ok(rules.side_of(args::seat(seat, players)?).get())
    }

    fn score<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let view = PyState::view(this);
        if view.tallies.iter().any(|tally| tally.hidden > 0) {
            return Err(PyValueError::new_err(
                "the piles hold hidden cards, so their score is unknown: score a sample()",
            ));
        }
        PyTuple::new(this.py(), view.named_cards().scores().into_iter().map(PyScore))
    }

    fn _at_scores(this: &Bound<Self>, scores: Option<&Object>) -> PyResult<Py<PyAny>> {
        let (py, view) = (this.py(), PyState::view(this));
        let Some(scores) = scores else { return Ok(this.clone().into_any().unbind()) };
        let scores = read_scores(scores, view.rules.sides(view.players), view.rules)?;
        if let Ok(position) = this.cast::<PyPosition>() {
            return PyPosition::of(py, position.get().0.clone().at_scores(&scores)).map(Py::into_any);
        }
        let plays = this.cast::<PyView>()?.get().plays();
        let (count, plays) =
            (plays.len(), plays.into_iter().map(|play| Play { view: play.view.at_scores(&scores), ..play }));
        let past = Past::Seen(plays.collect(), count);
        PyView::with(py, view.at_scores(&scores), past, Some(scores)).map(Py::into_any)
    }

    fn legal_moves<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        listing::legal_moves(this.py(), PyState::mover(this)?)
    }

    fn iter_moves(this: &Bound<Self>) -> PyResult<MoveIterator> {
        Ok(listing::iter_moves(PyState::mover(this)?))
    }

    fn count_moves(this: &Bound<Self>) -> PyResult<u64> {
        listing::count_moves(this.py(), PyState::mover(this)?)
    }

    fn parse_move(this: &Bound<Self>, text: &Object) -> PyResult<PyMove> {
        legal_move(this, text).map(PyMove::from)
    }

    fn is_legal(this: &Bound<Self>, r#move: &Object) -> PyResult<bool> {
        let given = GivenMove::read(r#move)?;
        match PyState::mover(this).and_then(|turn| given.legal_in(turn)) {
            Ok(_) => Ok(true),
            Err(Error::IllegalMove(_) | Error::NoSuchMove(_)) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn groups<'py>(this: &Bound<Self>, r#move: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuples(r#move.py(), PyState::mover(this)?.groups(legal_move(this, r#move)?))
    }
}
