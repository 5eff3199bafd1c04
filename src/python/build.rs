//! `casino.Build`.

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::args::{self, Object};
use super::card::card_tuple;
use crate::round::Build;

#[documented(Build)]
#[pyclass(name = "Build", module = "casino", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBuild(pub Build);

#[documented(Build)]
#[pymethods]
impl PyBuild {
    #[new]
    fn new(text: &Object) -> PyResult<PyBuild> {
        Ok(PyBuild(match text.cast::<PyBuild>() {
            Ok(build) => build.get().0,
            Err(_) => args::text(text, "a build", "a Build or text")?.parse()?,
        }))
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.cards())
    }

    #[getter]
    fn value(&self) -> u8 {
        self.0.value().get()
    }

    #[getter]
    fn owner(&self) -> u8 {
        self.0.owner().get()
    }

    #[getter]
    fn is_multiple(&self) -> bool {
        !self.0.is_single()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Build('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
