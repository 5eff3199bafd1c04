//! Comparing cards and moves with other objects.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::basic::CompareOp;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use super::args::Object;

#[inline]
pub fn verdict(py: Python<'_>, holds: bool) -> Object<'_> {
    PyBool::new(py, holds).to_owned().into_any()
}

/// Leaves the comparison to Python, which finds them unequal. If `other` is text that `names` the value, that is almost
/// surely a mistake, and a silent one, so it warns.
#[cold]
pub fn with_other_type<'py, T: Copy + Display>(
    other: &Object<'py>,
    op: CompareOp,
    class: &str,
    value: T,
    names: fn(&str, T) -> bool,
) -> PyResult<Object<'py>> {
    let py = other.py();
    let text = other.cast::<PyString>().ok().filter(|_| matches!(op, CompareOp::Eq | CompareOp::Ne));
    if text.is_some_and(|text| text.to_str().is_ok_and(|text| names(text, value))) {
        let message = format!("a {class} never equals text, even '{value}': write casino.{class}('{value}')");
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)?;
    }
    Ok(py.NotImplemented().into_bound(py))
}
