//! `casino.Record`, and what the game layer asks of one.

use std::hash::BuildHasher;

use docstrings::documented;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

use super::args::{self, Object};
use super::card::card_tuple;
use super::classes::PyView;
use super::history::PyHistory;
use super::rules::{PyRules, read_scores};
use crate::record::{self, Names, Record, Replay};
use crate::rules::{Seat, Side};

#[documented(Record)]
#[pyclass(name = "Record", module = "casino", frozen)]
pub struct PyRecord(pub Record);

impl PyRecord {
    /// A seat given by its name or its number.
    fn seat(&self, seat: &Object) -> PyResult<Seat> {
        match seat.cast::<PyString>() {
            Ok(name) => Ok(self.0.names().seat(&name.to_string_lossy())?),
            Err(_) => args::seat(seat, self.0.names().players()),
        }
    }
}

#[documented(Record)]
#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (text = None), text_signature = "(text='')")]
    fn new(text: Option<&Object>) -> PyResult<PyRecord> {
        let empty = PyRecord(Record::default());
        match text.map(|text| (text, text.cast::<PyRecord>())) {
            None => Ok(empty),
            Some((_, Ok(record))) => Ok(PyRecord(record.get().0.clone())),
            Some((text, Err(_))) => empty.add(text),
        }
    }

    fn add(&self, text: &Object) -> PyResult<PyRecord> {
        let lines = text.cast::<PyString>().map_err(|_| args::wrong_type(text, "a record", "text"))?.to_string_lossy();
        Ok(PyRecord(text.py().detach(|| self.0.clone().with_lines(&lines))?))
    }

    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.names().iter())
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.scores())
    }

    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.winner().map(Side::get)
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.winner().is_some()
    }

    #[pyo3(signature = (seat = None))]
    fn view(&self, py: Python, seat: Option<&Object>) -> PyResult<Py<PyView>> {
        let (view, past, scores) = self.0.view(seat.map(|seat| self.seat(seat)).transpose()?)?;
        PyView::with(py, view, past, Some(scores))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("record", self.__str__())?;
        dict.set_item("scores", self.0.scores().to_vec())?;
        dict.set_item("winner", self.winner())?;
        Ok(dict)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<casino.Record seats={} round={} scores={}>", self.seats(py)?, self._rounds(), self.scores(py)?))
    }

    fn __eq__(&self, other: &PyRecord) -> bool {
        self.__str__() == other.__str__()
    }

    fn __hash__(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }

    #[getter]
    fn _expects(&self) -> &'static str {
        self.0.expects().into()
    }

    #[getter]
    fn _dealer(&self) -> u8 {
        self.0.dealer().get()
    }

    #[getter]
    fn _rounds(&self) -> usize {
        self.0.round_count()
    }

    #[getter]
    fn _shown(&self) -> Vec<u32> {
        self.0.shown().map(|seat| seat.get().into()).collect()
    }

    fn _seat(&self, seat: &Object) -> PyResult<u8> {
        self.seat(seat).map(Seat::get)
    }

    fn _replay(&self, index: usize) -> PyResult<PyReplay> {
        self.0.replay(index).map(PyReplay).ok_or_else(|| PyIndexError::new_err("the record has no such round"))
    }

    fn _candidates<'py>(&self, seat: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(seat.py(), self.0.candidates(self.seat(seat)?))
    }

    fn _seen_by(&self, seat: &Object) -> PyResult<String> {
        Ok(self.0.seen_by(self.seat(seat)?))
    }
}

#[pyclass(name = "Replay", module = "casino._core", frozen)]
pub struct PyReplay(Replay);

impl PyReplay {
    fn moment(&self, moment: Option<&Object>) -> PyResult<usize> {
        let last = self.0.last_moment();
        moment.map_or(Ok(last), |moment| args::number(moment, "moment", 0..=last))
    }

    fn seat(&self, seat: &Object) -> PyResult<Seat> {
        args::seat(seat, self.0.history.position().players)
    }
}

#[pymethods]
impl PyReplay {
    #[getter]
    fn history(&self) -> PyHistory {
        PyHistory(self.0.history.clone())
    }

    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.scores)
    }

    #[getter]
    fn knows_piles(&self) -> bool {
        self.0.knows_piles()
    }

    #[pyo3(signature = (seat, moment = None))]
    fn knows_hand(&self, seat: &Object, moment: Option<&Object>) -> PyResult<bool> {
        Ok(self.0.knows_hand(self.seat(seat)?, self.moment(moment)?))
    }

    #[pyo3(signature = (moment = None))]
    fn knows_position(&self, moment: Option<&Object>) -> PyResult<bool> {
        Ok(self.0.knows_position(self.moment(moment)?))
    }

    #[pyo3(signature = (seat, moment = None))]
    fn view(&self, seat: &Object, moment: Option<&Object>) -> PyResult<Option<Py<PyView>>> {
        let seen = self.0.view(self.seat(seat)?, self.moment(moment)?);
        seen.map(|(view, past)| PyView::with(seat.py(), view, past, Some(self.0.scores.clone()))).transpose()
    }
}

fn read_names(names: &[Option<String>]) -> PyResult<Names> {
    Ok(Names::new(&Vec::from_iter(names.iter().map(Option::as_deref)))?)
}

#[pyfunction]
pub fn check_names(py: Python<'_>, names: Vec<Option<String>>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, read_names(&names)?.iter())
}

#[pyfunction]
pub fn is_record(text: &Bound<PyString>) -> bool {
    record::is_record(&text.to_string_lossy())
}

#[pyfunction]
pub fn outline<'py>(text: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(text.py(), Vec::from_iter(record::outline(&text.to_string_lossy())))
}

#[pyfunction]
#[pyo3(signature = (histories, *, seat = None, scores = None, rules = None, names = None))]
pub fn transcript(
    histories: Vec<PyRef<PyHistory>>,
    seat: Option<&Object>,
    scores: Option<&Object>,
    rules: Option<&PyRules>,
    names: Option<Vec<Option<String>>>,
) -> PyResult<String> {
    let rounds = Vec::from_iter(histories.iter().map(|history| history.0.clone()));
    let first = rounds.first().ok_or_else(|| PyValueError::new_err("a game has at least one round"))?.position();
    let names = names.map_or_else(|| Ok(Names::numbers(first.players)), |names| read_names(&names))?;
    if rounds
        .iter()
        .any(|round| (round.position().players, round.position().sides()) != (names.players(), first.sides()))
    {
        return Err(PyValueError::new_err("the rounds and the names must have the same seats"));
    }
    let zeros = || Ok(Side::all(first.sides()).map(|_| 0).collect());
    let scores = scores.map_or_else(zeros, |scores| read_scores(scores, first.sides(), first.rules))?;
    let seat = seat.map(|seat| args::seat(seat, first.players)).transpose()?;
    Ok(record::transcript(&rounds, names, rules.map_or(first.rules, |rules| rules.0), scores, seat))
}
