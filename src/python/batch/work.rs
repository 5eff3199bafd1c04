//! Runs work on many rows, and says which row an error is in.

use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::batch::{BatchError, MAX_ROWS, Workers};
use crate::python::args::{self, Object};
use crate::python::errors::{IllegalMoveError, TooManyMovesError};
use crate::python::interrupt::interruptible;

/// Runs `work` without the GIL, on as many threads as were asked for. Ctrl-C stops it.
pub fn in_parallel<T: Send>(
    py: Python,
    threads: Option<&Object>,
    work: impl FnOnce(&mut Workers) -> Result<T, BatchError> + Send,
) -> PyResult<T> {
    let threads = args::threads(threads)?;
    Ok(interruptible(py, |cancel| Ok(work(&mut Workers { threads, cancel })))??)
}

/// Puts the row before the message of an error that blames the input.
pub fn in_row(py: Python, row: usize, error: PyErr) -> PyErr {
    if !(error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py)) {
        return error;
    }
    let value = error.value(py);
    value.setattr("args", (format!("row {row}: {value}"),)).err().unwrap_or(error)
}

/// Calls `read` with each item of a collection that has one for each row.
pub fn for_each_row<'py>(
    items: &Object<'py>,
    (name, expected): (&str, &str),
    mut read: impl FnMut(Object<'py>) -> PyResult<()>,
) -> PyResult<()> {
    let py = items.py();
    let iterator = args::collection(items).ok_or_else(|| args::wrong_type(items, name, expected))?;
    if items.len().map_or_else(|error| error.is_instance_of::<PyOverflowError>(py), |len| len > MAX_ROWS) {
        return Err(BatchError::TooManyRows.into());
    }
    for (row, item) in iterator.enumerate() {
        py.check_signals()?;
        if row == MAX_ROWS {
            return Err(BatchError::TooManyRows.into());
        }
        read(item?).map_err(|error| in_row(py, row, error))?;
    }
    Ok(())
}

impl From<BatchError> for PyErr {
    fn from(error: BatchError) -> PyErr {
        match error {
            BatchError::TooManyRows => PyValueError::new_err(error.to_string()),
            BatchError::TooManyMoves { .. } => {
                TooManyMovesError::new_err(format!("{error}: see count_moves(), and list fewer rows at a time"))
            }
            BatchError::ForeignMove { .. } => IllegalMoveError::new_err(error.to_string()),
            BatchError::Refused { row, error } => Python::attach(|py| in_row(py, row, error.into())),
            BatchError::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
            BatchError::Cancelled(stopped) => stopped.into(),
        }
    }
}
