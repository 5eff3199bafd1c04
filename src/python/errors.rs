//! Raises the core's errors as the classes in `casino/errors.py`.

use pyo3::prelude::*;

use super::build::PyBuild;
use crate::error::Error;
use crate::movegen::IllegalMove;
use crate::record;

pyo3::import_exception!(casino.errors, NotationError);
pyo3::import_exception!(casino.errors, InvalidPositionError);
pyo3::import_exception!(casino.errors, IllegalMoveError);
pyo3::import_exception!(casino.errors, AmbiguousMoveError);
pyo3::import_exception!(casino.errors, RecordError);
pyo3::import_exception!(casino.errors, TooManyMovesError);
pyo3::import_exception!(casino.errors, SolveTimeout);

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        match error {
            Error::Notation(message) => NotationError::new_err(message),
            Error::InvalidPosition(message) => InvalidPositionError::new_err(message),
            Error::IllegalMove(illegal) => illegal.into(),
            Error::NoSuchMove(message) => IllegalMoveError::new_err(message),
            Error::AmbiguousMove(message) => AmbiguousMoveError::new_err(message),
        }
    }
}

impl From<IllegalMove> for PyErr {
    #[cold]
    fn from(illegal: IllegalMove) -> PyErr {
        let message = illegal.to_string();
        let error = IllegalMoveError::new_err(message.clone());
        let described = Python::attach(|py| {
            error.value(py).setattr("reason", illegal.reason())?;
            let Some(build) = illegal.build() else { return Ok(()) };
            let (before, after) = message.split_once(&build.to_string()).unwrap_or((&message, ""));
            error.value(py).setattr("_parts", (before, PyBuild(build), after))
        });
        described.err().unwrap_or(error)
    }
}

impl From<record::RecordError> for PyErr {
    fn from(refused: record::RecordError) -> PyErr {
        let error = RecordError::new_err(refused.to_string());
        Python::attach(|py| error.value(py).setattr("line", refused.line)).err().unwrap_or(error)
    }
}
