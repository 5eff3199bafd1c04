//! Hands a turn's moves to Python: as a list, as an iterator or as a count.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::TooManyMovesError;
use super::interrupt::{interruptible, interruptible_if};
use super::moves::PyMove;
use super::recycling::move_list;
use crate::movegen::{ListError, MAX_LISTED, Moves, Turn};

#[inline(always)]
pub fn legal_moves<'py>(py: Python<'py>, turn: Turn) -> PyResult<Bound<'py, PyList>> {
    if turn.is_crowded() { crowded_moves(py, &turn) } else { move_list(py, |moves| turn.list_ordinary(moves)) }
}

#[cold]
fn crowded_moves<'py>(py: Python<'py>, turn: &Turn) -> PyResult<Bound<'py, PyList>> {
    let mut moves = vec![];
    let fits = interruptible(py, |cancel| match turn.list(&mut moves, cancel) {
        Ok(()) => Ok(true),
        Err(ListError::TooMany) => Ok(false),
        Err(ListError::Cancelled(stopped)) => Err(stopped),
    })?;
    if !fits {
        return Err(TooManyMovesError::new_err(format!(
            "there are more than {MAX_LISTED} legal moves, too many for a list: use iter_moves() or count_moves()"
        )));
    }
    move_list(py, |room| *room = moves)
}

pub fn count_moves(py: Python, turn: Turn) -> PyResult<u64> {
    interruptible_if(turn.is_crowded(), py, |cancel| turn.count_moves(cancel))
}

#[pyclass(module = "casino._core")]
pub struct MoveIterator(Moves);

pub fn iter_moves(turn: Turn) -> MoveIterator {
    MoveIterator(turn.iter_moves())
}

#[pymethods]
impl MoveIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyMove>> {
        // A loop written in C, such as `list` or `max`, never looks for Ctrl-C itself.
        py.check_signals()?;
        Ok(self.0.next().map(PyMove::from))
    }
}
