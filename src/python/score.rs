//! `casino.Score`.

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};

use super::args::{self, Object};
use crate::round::Score;
use crate::text::joined;

#[documented(Score)]
#[pyclass(name = "Score", module = "casino", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyScore(pub Score);

/// The names of the [`parts`].
pub const NAMES: [&str; 7] = ["cards", "spades", "big_casino", "little_casino", "aces", "sweeps", "last_capture"];

pub fn parts(Score { cards, spades, big_casino, little_casino, aces, sweeps, last_capture }: Score) -> [u32; 7] {
    [cards, spades, big_casino, little_casino, aces, sweeps, last_capture]
}

impl PyScore {
    fn fields(&self) -> impl Iterator<Item = (&'static str, u32)> {
        NAMES.into_iter().zip(parts(self.0))
    }
}

#[documented(Score)]
#[pymethods]
impl PyScore {
    #[new]
    #[pyo3(
        signature = (
            *, cards = None, spades = None, big_casino = None, little_casino = None, aces = None, sweeps = None,
            last_capture = None
        ),
        text_signature = "(*, cards=0, spades=0, big_casino=0, little_casino=0, aces=0, sweeps=0, last_capture=0)"
    )]
    fn new(
        cards: Option<&Object>,
        spades: Option<&Object>,
        big_casino: Option<&Object>,
        little_casino: Option<&Object>,
        aces: Option<&Object>,
        sweeps: Option<&Object>,
        last_capture: Option<&Object>,
    ) -> PyResult<PyScore> {
        let points =
            |points: Option<&Object>, name| points.map_or(Ok(0), |n| args::number(n, name, 0..=u16::MAX.into()));
        Ok(PyScore(Score {
            cards: points(cards, "cards")?,
            spades: points(spades, "spades")?,
            big_casino: points(big_casino, "big_casino")?,
            little_casino: points(little_casino, "little_casino")?,
            aces: points(aces, "aces")?,
            sweeps: points(sweeps, "sweeps")?,
            last_capture: points(last_capture, "last_capture")?,
        }))
    }

    #[getter]
    fn total(&self) -> u32 {
        self.0.total()
    }

    #[getter]
    fn cards(&self) -> u32 {
        self.0.cards
    }

    #[getter]
    fn spades(&self) -> u32 {
        self.0.spades
    }

    #[getter]
    fn big_casino(&self) -> u32 {
        self.0.big_casino
    }

    #[getter]
    fn little_casino(&self) -> u32 {
        self.0.little_casino
    }

    #[getter]
    fn aces(&self) -> u32 {
        self.0.aces
    }

    #[getter]
    fn sweeps(&self) -> u32 {
        self.0.sweeps
    }

    #[getter]
    fn last_capture(&self) -> u32 {
        self.0.last_capture
    }

    fn __repr__(&self) -> String {
        let shown = self.fields().filter(|&field| field != ("last_capture", 0));
        format!("Score({})", joined(shown.map(|(name, points)| format!("{name}={points}")), ", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let rebuild = py.import("copyreg")?.getattr("__newobj_ex__")?;
        Ok((rebuild, (py.get_type::<Self>(), (), self.fields().into_py_dict(py)?).into_pyobject(py)?))
    }
}
