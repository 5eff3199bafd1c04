//! `casino.Card`.

use docstrings::documented;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use super::args::{self, Object};
use super::comparison;
use crate::cards::{Card, CardSet};
use crate::notation::names_card;

#[documented(Card)]
#[pyclass(name = "Card", module = "casino", frozen)]
pub struct PyCard(pub Card);

impl PyCard {
    /// The one object for a card.
    pub fn of(py: Python, card: Card) -> PyResult<Py<PyCard>> {
        static PACK: PyOnceLock<Vec<Py<PyCard>>> = PyOnceLock::new();
        let make = || (0..Card::COUNT as u8).map(|index| Py::new(py, PyCard(Card::from_index(index)))).collect();
        Ok(PACK.get_or_try_init(py, make)?[usize::from(card.index())].clone_ref(py))
    }
}

/// A card given as a `Card` or as text.
pub fn read_card(object: &Object) -> PyResult<Card> {
    match object.cast::<PyCard>() {
        Ok(card) => Ok(card.get().0),
        Err(_) => Ok(args::text(object, "a card", "a Card or text")?.parse()?),
    }
}

pub fn card_tuple(py: Python<'_>, cards: impl IntoIterator<Item = Card>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, cards.into_iter().map(|card| PyCard::of(py, card)).collect::<PyResult<Vec<_>>>()?)
}

/// A tuple of cards for each set.
pub fn card_tuples(py: Python<'_>, sets: Vec<CardSet>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, sets.into_iter().map(|cards| card_tuple(py, cards)).collect::<PyResult<Vec<_>>>()?)
}

/// The cards as `to_dict` gives them.
pub fn card_texts(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}

#[documented(Card)]
#[pymethods]
impl PyCard {
    #[new]
    fn new(text: &Object) -> PyResult<Py<PyCard>> {
        PyCard::of(text.py(), read_card(text)?)
    }

    #[classmethod]
    fn from_index(class: &Bound<PyType>, index: &Object) -> PyResult<Py<PyCard>> {
        PyCard::of(class.py(), Card::from_index(args::number(index, "index", 0..=Card::COUNT as u8 - 1)?))
    }

    #[classmethod]
    fn from_mask<'py>(class: &Bound<'py, PyType>, mask: &Object) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(class.py(), CardSet(args::number(mask, "mask", 0..=CardSet::ALL.0)?))
    }

    #[getter]
    fn rank(&self) -> u8 {
        self.0.rank().get()
    }

    #[getter]
    fn suit(&self) -> &'static str {
        Card::SUIT_NAMES[usize::from(self.0.suit())]
    }

    #[getter]
    fn index(&self) -> u8 {
        self.0.index()
    }

    fn __richcmp__<'py>(&self, other: &Object<'py>, op: CompareOp) -> PyResult<Object<'py>> {
        match other.cast_exact::<PyCard>() {
            Ok(card) => Ok(comparison::verdict(other.py(), op.matches(self.0.cmp(&card.get().0)))),
            Err(_) => comparison::with_other_type(other, op, "Card", self.0, names_card),
        }
    }

    fn __hash__(&self) -> u8 {
        self.0.index()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
