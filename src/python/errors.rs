//! Raises the core's errors as the classes in `casino/errors.py`.

use pyo3::prelude::*;

use crate::error::Error;

pyo3::import_exception!(casino.errors, NotationError);
pyo3::import_exception!(casino.errors, InvalidPositionError);
pyo3::import_exception!(casino.errors, IllegalMoveError);
pyo3::import_exception!(casino.errors, AmbiguousMoveError);
pyo3::import_exception!(casino.errors, TooManyMovesError);
pyo3::import_exception!(casino.errors, SolveTimeout);

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        match error {
            Error::Notation(message) => NotationError::new_err(message),
            Error::InvalidPosition(message) => InvalidPositionError::new_err(message),
            Error::IllegalMove(message) => IllegalMoveError::new_err(message),
            Error::AmbiguousMove(message) => AmbiguousMoveError::new_err(message),
        }
    }
}
