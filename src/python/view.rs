//! `casino.View`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::args::{self, Given, Object};
use super::card::{card_texts, card_tuple};
use super::position::PyPosition;
use super::round::PyRound;
use crate::round::{Rng, Sampler, View};

#[pyclass(name = "View", module = "casino", extends = PyRound, frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyView(pub View);

impl PyView {
    pub fn of(py: Python, view: View) -> PyResult<Py<PyView>> {
        Py::new(py, PyClassInitializer::from(PyRound(view)).add_subclass(PyView(view)))
    }
}

/// A view given as a `View` or as text.
pub fn read_view(object: &Object) -> PyResult<View> {
    match object.cast::<PyView>() {
        Ok(view) => Ok(view.get().0),
        Err(_) => Ok(args::text(object, "a view", "a View or text")?.parse()?),
    }
}

#[pymethods]
impl PyView {
    #[new]
    #[pyo3(
        signature = (text = None, **fields),
        text_signature = "(text=None, *, hands=None, table=None, turn=None, stock=None, piles=None, last=None, \
            sweeps=None, rules=None)"
    )]
    fn new(py: Python, text: Option<&Object>, fields: Option<&Bound<PyDict>>) -> PyResult<Py<PyView>> {
        let view = match args::text_or_fields(text, fields)? {
            Given::Whole(whole) => read_view(whole)?,
            Given::Fields(draft) => draft.into_view()?,
        };
        PyView::of(py, view)
    }

    #[getter]
    fn seat(&self) -> u8 {
        self.0.seat
    }

    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.hand)
    }

    #[getter]
    fn hand_sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.hand_sizes[..self.0.players.into()])
    }

    #[getter]
    fn pile_sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.pile_sizes()[..self.0.players.into()])
    }

    #[getter]
    fn stock_size(&self) -> u8 {
        self.0.stock_size
    }

    #[getter]
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.unseen())
    }

    #[pyo3(signature = (*, seed = None))]
    fn sample(&self, py: Python, seed: Option<&Object>) -> PyResult<Py<PyPosition>> {
        PyPosition::of(py, Sampler::new(&self.0).sample(&mut Rng::new(args::seed(seed)?)))
    }

    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let (round, view) = (this.as_super().get(), &this.get().0);
        let dict = round.shared_dict(this.py(), view.to_string())?;
        dict.set_item("seat", view.seat)?;
        dict.set_item("hand", card_texts(view.hand))?;
        dict.set_item("hand_sizes", round.seated(view.hand_sizes.map(u32::from)))?;
        dict.set_item("pile_sizes", round.seated(view.pile_sizes().map(u32::from)))?;
        dict.set_item("stock_size", view.stock_size)?;
        dict.set_item("unseen", card_texts(view.unseen()))?;
        Ok(dict)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("View('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
