//! `casino.Position`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::args::{self, Object};
use super::card::{card_texts, card_tuple, card_tuples};
use super::classes::{PyPosition, PyView, read_position};
use super::fields::{self, Given};
use super::moves::GivenMove;
use super::rules::rules_or_standard;
use super::state::{seated, shared_dict};
use crate::error::Error;
use crate::notation::{Draft, FIELDS};
use crate::round::{Position, Rng};
use crate::rules::{MAX_PLAYERS, Seat};
use crate::validity;

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(
        signature = (text = None, **fields),
        text_signature = "(text=None, *, hands=None, table=None, turn=None, stock=None, piles=None, last=None, \
            sweeps=None, pot=None, rules=None)"
    )]
    fn new(py: Python, text: Option<&Object>, fields: Option<&Bound<PyDict>>) -> PyResult<Py<PyPosition>> {
        let position = match fields::text_or_fields(text, fields)? {
            Given::Whole(whole) => read_position(whole)?,
            Given::Fields(draft) => draft.into_position()?,
        };
        PyPosition::of(py, position)
    }

    #[classmethod]
    #[pyo3(
        signature = (*, players = None, seed = None, rules = None, dealer = None),
        text_signature = "($cls, *, players=2, seed=None, rules='standard', dealer=None)"
    )]
    fn deal(
        class: &Bound<PyType>,
        players: Option<&Object>,
        seed: Option<&Object>,
        rules: Option<&Object>,
        dealer: Option<&Object>,
    ) -> PyResult<Py<PyPosition>> {
        let rules = rules_or_standard(rules)?;
        let players = players.map_or(Ok(2), |players| args::number(players, "players", 2..=MAX_PLAYERS))?;
        let players = validity::players(players, rules).map_err(Error::from)?;
        let dealer = dealer.map_or(Ok(players - 1), |dealer| args::number(dealer, "dealer", 0..=players - 1))?;
        PyPosition::of(class.py(), Position::deal(players, Seat::new(dealer), rules, &mut Rng::new(args::seed(seed)?)))
    }

    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuples(py, self.0.hands[..self.0.players.into()].to_vec())
    }

    #[getter]
    fn stock<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.stock.iter())
    }

    fn play(&self, r#move: &Object) -> PyResult<Py<PyPosition>> {
        PyPosition::of(r#move.py(), self.0.after(GivenMove::read(r#move)?.legal_in(self.0.mover())?))
    }

    #[pyo3(signature = (**fields))]
    fn replace(&self, py: Python, fields: Option<&Bound<PyDict>>) -> PyResult<Py<PyPosition>> {
        let mut texts = fields::field_texts(fields)?;
        for (name, own) in self.0.to_string().split("; ").filter_map(|field| field.split_once(": ")) {
            let is_given = fields.map_or(Ok(false), |fields| fields.contains(name))?;
            if let Some(index) = FIELDS.iter().position(|&field| field == name && !is_given) {
                texts[index] = Some(own.into());
            }
        }
        PyPosition::of(py, Draft::read_fields(texts)?.into_position()?)
    }

    fn view(&self, seat: &Object) -> PyResult<Py<PyView>> {
        PyView::of(seat.py(), self.0.view(args::seat(seat, self.0.players)?))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let view = self.0.view(self.0.turn);
        let dict = shared_dict(py, &view, self.0.to_string())?;
        dict.set_item("hands", seated(&view, self.0.hands.map(card_texts)))?;
        dict.set_item("stock", card_texts(self.0.stock.iter()))?;
        Ok(dict)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
