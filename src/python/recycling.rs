//! Lists of moves, made from `Move` objects that Python has finished with.
//!
//! Allocating and freeing the objects is most of the cost of a listing. So a ring keeps a reference to the latest ones,
//! and one that nothing else refers to any more is given a new move, as `zip` does with its tuple. Only memory is
//! reused: every listing is searched afresh.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::moves::PyMove;
use crate::round::Move;

/// The ring goes round within a few lists' length, so that short lists stay in the cache. At most it holds 1.3 MB.
const LISTS: usize = 4;
const SHORTEST: usize = 512;
const LONGEST: usize = 32_768;

struct Ring {
    objects: Vec<Py<PyMove>>,
    next: usize,
}

static RING: Mutex<Ring> = Mutex::new(Ring { objects: Vec::new(), next: 0 });

impl Ring {
    #[inline]
    fn object<'py>(&mut self, py: Python<'py>, mv: Move) -> PyResult<Bound<'py, PyMove>> {
        match self.objects.get_mut(self.next) {
            // SAFETY: the object is alive, since the ring owns a reference, and the GIL is held. PyO3 has no safe way
            // to read the count, and recycling makes a long listing three times as fast.
            Some(object) if unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) } == 1 => object.get().recycle(mv),
            Some(in_use) => std::mem::replace(in_use, Py::new(py, PyMove::from(mv))?).drop_ref(py),
            None => self.objects.push(Py::new(py, PyMove::from(mv))?),
        }
        self.next += 1;
        Ok(self.objects[self.next - 1].bind(py).clone())
    }
}

pub fn move_list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    // The ring is busy only if making a list set off a finalizer that lists moves too.
    let Some(mut ring) = RING.try_lock().ok().filter(|_| moves.len() <= LONGEST) else {
        return PyList::new(py, moves.iter().copied().map(PyMove::from));
    };
    if ring.next + moves.len() > (LISTS * moves.len()).clamp(SHORTEST, LONGEST) {
        ring.next = 0;
    }
    PyList::new(py, moves.iter().map(|&mv| Made(ring.object(py, mv))))
}

/// An object or the failure to make it, in a form that `PyList::new` takes.
struct Made<'py>(PyResult<Bound<'py, PyMove>>);

impl<'py> IntoPyObject<'py> for Made<'py> {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, _: Python<'py>) -> PyResult<Bound<'py, PyMove>> {
        self.0
    }
}
