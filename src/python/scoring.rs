//! The rules of a game's score, for the game layer.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::args::{self, Object};
use super::classes::PyPosition;
use super::rules::{PyRules, read_scores, rules_or_standard};
use crate::error::Error;
use crate::round::validity;
use crate::rules::Side;

#[pyfunction]
pub fn check_scores<'py>(scores: &Object<'py>, players: &Object, rules: &Object) -> PyResult<Bound<'py, PyTuple>> {
    let rules = rules_or_standard(Some(rules))?;
    let players = validity::players(args::number(players, "players", 2..=4)?, rules).map_err(Error::from)?;
    PyTuple::new(scores.py(), read_scores(scores, rules.sides(players), rules)?)
}

#[pyfunction]
pub fn end_round<'py>(position: &PyPosition, scores: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, position) = (scores.py(), &position.0);
    let end = position.round_end(&read_scores(scores, position.sides(), position.rules)?);
    (PyTuple::new(py, end.scores)?, end.winner.map(Side::get), (end.pot.cards, end.pot.spades)).into_pyobject(py)
}

#[pyfunction]
pub fn round_rules(rules: &PyRules, scores: Vec<u32>) -> PyRules {
    PyRules(rules.0.of_round(&scores))
}

#[pyfunction]
pub fn leads<'py>(py: Python<'py>, position: &PyPosition) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, Side::all(position.0.sides()).map(|side| position.0.lead(side)))
}
