//! `casino.Rules`, and what the interfaces ask of the rules.

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyString, PyTuple, PyType};

use super::args::{self, Object};
use super::callback;
use super::card::read_card;
use crate::cards::{CardSet, Value};
use crate::error::Error;
use crate::notation::MAX_SCORE;
use crate::round::Scores;
use crate::round::validity;
use crate::rules::{MAX_PLAYERS, Rules, Setting};

#[documented(Rules)]
#[pyclass(name = "Rules", module = "casino", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

/// Rules given as a `Rules`, as text or as a collection of words.
pub fn rules_or_standard(object: Option<&Object>) -> PyResult<Rules> {
    let Some(object) = object else { return Ok(Rules::STANDARD) };
    if let Ok(rules) = object.cast::<PyRules>() {
        return Ok(rules.get().0);
    }
    let word = |word: &Object| args::text(word, "a house rule", "text").map(str::to_owned);
    Ok(args::joined_text(object, "rules", "a Rules, text or a collection of words", " ", word)?.parse()?)
}

/// Each side's points in a game that is not yet won, given as numbers or as text such as `"19 18"`.
pub fn read_scores(object: &Object, sides: u8, rules: Rules) -> PyResult<Scores> {
    let given: Vec<u32> = if object.is_instance_of::<PyString>() {
        crate::notation::read_scores(args::text(object, "scores", "text")?)?
    } else {
        let is_ordered = !(object.is_instance_of::<PyDict>() || object.is_instance_of::<PyBytes>());
        let items = callback::items(object).ok().filter(|_| is_ordered);
        let items = items.ok_or_else(|| args::wrong_type(object, "scores", "a number for each side"))?;
        // A few too many are read, so that the error can count them.
        items
            .take(4 * MAX_PLAYERS)
            .map(|item| args::number(&item?, "a score", 0..=MAX_SCORE))
            .collect::<PyResult<_>>()?
    };
    Ok(validity::scores(&given, sides, rules).map_err(Error::from)?)
}

#[pyfunction]
pub fn deal_size(players: u8) -> usize {
    crate::round::deal_size(players)
}

#[pyfunction]
pub fn rule_numbers<'py>(py: Python<'py>, rules: &PyRules) -> PyResult<Bound<'py, PyDict>> {
    let number = |setting: Setting| Some(rules.0.get(setting)).filter(|number| setting.range().contains(number));
    Setting::all().map(|setting| (setting.word(), number(setting))).into_py_dict(py)
}

#[pyfunction]
pub fn build_values<'py>(py: Python<'py>, rules: &PyRules) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, rules.0.build_values().iter().map(Value::get).collect::<Vec<_>>())
}

#[pyfunction]
pub fn card_values<'py>(card: &Object<'py>, rules: &PyRules) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyTuple>)> {
    let (py, card, rules) = (card.py(), read_card(card)?, rules.0);
    let in_hand: Vec<_> = rules.capture_values(CardSet::of(card)).iter().collect();
    let own = card.rank().value();
    let on_table =
        rules.build_values().with(own).iter().filter(|&value| value == own || rules.lone_value(value) == Some(own));
    let on_table: Vec<_> = on_table.filter(|_| rules.number_cards().contains(card)).map(Value::get).collect();
    Ok((PyTuple::new(py, on_table)?, PyTuple::new(py, in_hand.into_iter().map(Value::get))?))
}

#[documented(Rules)]
#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (text = None), text_signature = "(text='standard')")]
    fn new(text: Option<&Object>) -> PyResult<PyRules> {
        rules_or_standard(text).map(PyRules)
    }

    #[getter]
    fn words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(
            py,
            self.0.words().into_iter().filter(|word| !word.starts_with(Setting::Target.word())).collect::<Vec<_>>(),
        )
    }

    #[getter]
    fn target(&self) -> u16 {
        self.0.get(Setting::Target)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
