//! `casino.View`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::args::{self, Object};
use super::batch::{PyBatch, in_parallel};
use super::card::{card_texts, card_tuple};
use super::classes::{PyPosition, PyView, read_view};
use super::fields::{self, Given};
use super::history::{PyPlay, play_dict};
use super::moves::PyMove;
use super::rules::read_scores;
use super::state::{seated, shared_dict};
use crate::batch::{Batch, MAX_ROWS, Workers};
use crate::round::{Past, Play, Rng, Sampler};

#[documented(View _State)]
#[pymethods]
impl PyView {
    #[new]
    #[pyo3(
        signature = (text = None, **fields),
        text_signature = "(text=None, *, hands=None, table=None, turn=None, stock=None, piles=None, last=None, \
            sweeps=None, pot=None, rules=None)"
    )]
    fn new(py: Python, text: Option<&Object>, fields: Option<&Bound<PyDict>>) -> PyResult<Py<PyView>> {
        let view = match fields::text_or_fields(text, fields)? {
            Given::Whole(whole) => read_view(whole)?,
            Given::Fields(fields) => fields.into_view()?,
        };
        PyView::of(py, view)
    }

    #[getter]
    fn seat(&self) -> u8 {
        self.view.seat.get()
    }

    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.view.hand)
    }

    #[getter]
    fn hand_sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.view.hand_sizes[..self.view.players.into()])
    }

    #[getter]
    fn pile_sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.view.pile_sizes()[..self.view.players.into()])
    }

    #[getter]
    fn stock_size(&self) -> u8 {
        self.view.stock_size
    }

    #[getter]
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.view.unseen())
    }

    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyPlay::all(py, self.plays(), self.scores.clone())
    }

    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.scores.as_ref().map(|scores| PyTuple::new(py, scores)).transpose()
    }

    #[pyo3(signature = (*, seed = None))]
    fn sample(&self, py: Python, seed: Option<&Object>) -> PyResult<Py<PyPosition>> {
        PyPosition::of(py, Sampler::new(&self.view).sample(&mut Rng::new(args::seed(seed)?)))
    }

    #[pyo3(signature = (count, *, seed = None))]
    fn samples(&self, count: &Object, seed: Option<&Object>) -> PyResult<PyBatch> {
        let (rows, seed) = (args::number(count, "count", 0..=MAX_ROWS)?, args::seed(seed)?);
        let (game, sampler) = ((self.view.players, self.view.rules), Sampler::new(&self.view));
        let sample = |row: usize| sampler.sample(&mut Rng::with_stream(seed, row as u64));
        let fill =
            |workers: &mut Workers| Batch::from_fn(game, rows, Workers::QUICK_ROWS, workers, |row, _| Ok(sample(row)));
        in_parallel(count.py(), None, fill).map(PyBatch::from)
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let view = &self.view;
        let dict = shared_dict(py, view, view.to_string())?;
        dict.set_item("seat", view.seat.get())?;
        dict.set_item("hand", card_texts(view.hand))?;
        dict.set_item("hand_sizes", seated(view, view.hand_sizes.map(u32::from)))?;
        dict.set_item("pile_sizes", seated(view, view.pile_sizes().map(u32::from)))?;
        dict.set_item("stock_size", view.stock_size)?;
        dict.set_item("unseen", card_texts(view.unseen()))?;
        let history = self.plays().iter().map(|play| play_dict(py, play)).collect::<PyResult<Vec<_>>>()?;
        dict.set_item("history", history)?;
        dict.set_item("scores", self.scores.as_deref())?;
        Ok(dict)
    }

    fn __str__(&self) -> String {
        self.view.to_string()
    }

    fn __repr__(&self) -> String {
        format!("View('{}')", self.view)
    }

    fn __eq__(&self, other: &PyView) -> bool {
        self.view == other.view
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.view)
    }

    /// The view with that history and those scores beside it. It serves pickle too.
    #[pyo3(signature = (plays, scores))]
    fn _with(&self, py: Python, plays: Vec<(Object, PyRef<PyMove>)>, scores: Option<&Object>) -> PyResult<Py<PyView>> {
        let (view, count) = (self.view.clone(), plays.len());
        let plays = plays.iter().map(|(seen, mv)| Ok(Play { view: read_view(seen)?, mv: mv.mv() }));
        let scores =
            scores.map(|scores| read_scores(scores, view.rules.sides(view.players), view.rules)).transpose()?;
        PyView::with(py, view, Past::Seen(plays.collect::<PyResult<_>>()?, count), scores)
    }

    /// The pickle holds only what the seat has seen.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let plays: Vec<_> = self.plays().iter().map(|play| (play.view.to_string(), PyMove::from(play.mv))).collect();
        if plays.is_empty() && self.scores.is_none() {
            return (py.get_type::<Self>(), (self.view.to_string(),)).into_pyobject(py);
        }
        (py.get_type::<Self>().getattr("_with")?, (PyView::of(py, self.view.clone())?, plays, self.scores(py)?))
            .into_pyobject(py)
    }
}
