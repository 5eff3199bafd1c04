//! What `casino.Position` and `casino.View` hold. Each makes the other, so their methods are in modules above this one.

use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::args::{self, Object};
use super::recycling::is_only_reference;
use crate::error;
use crate::movegen::{IllegalMove, Turn};
use crate::round::{Move, Past, Play, Position, Scores, View};

/// The base of both. It holds nothing, which keeps a position small enough for Python's fast allocator.
#[documented(_State)]
#[pyclass(name = "_State", module = "casino._core", frozen, subclass)]
pub struct PyState;

/// Every play loop asks `is_over`. As an object in a field, CPython reads it without a call.
#[documented(Position _State)]
#[pyclass(name = "Position", module = "casino", extends = PyState, frozen, eq, hash)]
pub struct PyPosition(pub Position, #[pyo3(get, name = "is_over")] Py<PyBool>);

impl PartialEq for PyPosition {
    fn eq(&self, other: &PyPosition) -> bool {
        self.0 == other.0
    }
}

impl Hash for PyPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// Its text, equality and hash are those of `view` alone.
#[documented(View _State)]
#[pyclass(name = "View", module = "casino", extends = PyState, frozen)]
pub struct PyView {
    pub view: View,
    pub past: Past,
    pub scores: Option<Scores>,
}

enum Contents<'a> {
    Position(&'a Position),
    View(&'a View),
}

impl PyState {
    /// The view itself, or that of a position's mover.
    #[inline(always)]
    pub fn view(this: &Bound<PyState>) -> View {
        match PyState::contents(this) {
            Contents::Position(position) => position.view(position.turn),
            Contents::View(view) => view.clone(),
        }
    }

    /// Refuses a view whose seat is not to move.
    #[inline(always)]
    pub fn mover<'a>(this: &'a Bound<PyState>) -> error::Result<Turn<'a>> {
        match PyState::contents(this) {
            Contents::Position(position) => Ok(position.mover()),
            Contents::View(view) => mover_of(view),
        }
    }

    #[inline(always)]
    fn contents<'a>(this: &'a Bound<PyState>) -> Contents<'a> {
        match this.cast_exact::<PyPosition>() {
            Ok(position) => Contents::Position(&position.get().0),
            Err(_) => Contents::View(&this.cast_exact::<PyView>().expect("the base has no constructor").get().view),
        }
    }
}

/// Refuses a view whose seat is not to move.
#[inline]
pub fn mover_of(view: &View) -> error::Result<Turn<'_>> {
    let View { seat, turn, .. } = *view;
    if seat != turn && !view.is_over() {
        return Err(IllegalMove::OutOfTurn { turn, seat }.into());
    }
    Ok(view.mover())
}

impl PyPosition {
    #[inline]
    pub fn of(py: Python, position: Position) -> PyResult<Py<PyPosition>> {
        let is_over = PyBool::new(py, position.is_over()).to_owned().unbind();
        PyPosition(position, is_over).into_object(py)
    }

    /// The position after a legal move. As with [moves](super::recycling), an object that Python has dropped is reused.
    #[inline(always)]
    pub fn after(&self, py: Python, mv: Move) -> PyResult<Py<PyPosition>> {
        // A loop of plays holds the newer of the last two, and has dropped the older.
        static LATEST: Mutex<[Option<Py<PyPosition>>; 2]> = Mutex::new([None, None]);

        let Ok(mut latest) = LATEST.try_lock() else { return PyPosition::of(py, self.0.after(mv)) };
        latest.swap(0, 1);
        let next = match &mut latest[0] {
            Some(dropped) if is_only_reference(dropped) => dropped,
            held => held.insert(PyPosition::of(py, self.0.clone())?),
        };
        let contents = next.as_ptr().with_addr((&raw const *next.get()).addr()).cast::<PyPosition>();
        // SAFETY: the pointer is into an object to which nothing else refers. It is worth `unsafe` because allocating
        // and freeing the object is a quarter of the call's time.
        let PyPosition(position, is_over) = unsafe { &mut *contents };
        *position = self.0.clone();
        position.play(mv);
        if position.is_over() != is_over.bind(py).is_true() {
            *is_over = PyBool::new(py, position.is_over()).to_owned().unbind();
        }
        Ok(next.clone_ref(py))
    }

    #[inline(always)]
    fn into_object(self, py: Python) -> PyResult<Py<PyPosition>> {
        Bound::new(py, PyClassInitializer::from(PyState).add_subclass(self)).map(Bound::unbind)
    }
}

impl PyView {
    pub fn of(py: Python, view: View) -> PyResult<Py<PyView>> {
        PyView::with(py, view, Past::Unknown, None)
    }

    pub fn with(py: Python, view: View, past: Past, scores: Option<Scores>) -> PyResult<Py<PyView>> {
        Py::new(py, PyClassInitializer::from(PyState).add_subclass(PyView { view, past, scores }))
    }

    pub fn plays(&self) -> Vec<Play> {
        self.past.plays(self.view.seat)
    }
}

/// A position given as a `Position` or as text.
pub fn read_position(object: &Object) -> PyResult<Position> {
    match object.cast::<PyPosition>() {
        Ok(position) => Ok(position.get().0.clone()),
        Err(_) => Ok(args::text(object, "a position", "a Position or text")?.parse()?),
    }
}

/// A view given as a `View` or as text.
pub fn read_view(object: &Object) -> PyResult<View> {
    match object.cast::<PyView>() {
        Ok(view) => Ok(view.get().view.clone()),
        Err(_) => Ok(args::text(object, "a view", "a View or text")?.parse()?),
    }
}
