//! `casino.Rules`.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::args::{self, Object};
use crate::rules::{HouseRule, Rules};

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

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (text = None), text_signature = "(text='standard')")]
    fn new(text: Option<&Object>) -> PyResult<PyRules> {
        rules_or_standard(text).map(PyRules)
    }

    #[getter]
    fn words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.house_rules().map(HouseRule::word).collect::<Vec<_>>())
    }

    #[getter]
    fn target(&self) -> u16 {
        self.0.target()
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
