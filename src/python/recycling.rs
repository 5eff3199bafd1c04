//! Lists of moves, made from `Move` objects that exist already.
//!
//! Allocating and freeing the objects is most of the cost of a listing. So a table keeps the latest object for each hash
//! of a move. If that is the same move, it is shared, as CPython shares small ints; if nothing else refers to it any
//! more, it is given the new move, as `zip` does with its tuple. Only memory is reused: every listing is searched afresh.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::moves::PyMove;
use crate::round::Move;

/// With every slot in use, the table and its objects take 1.3 MB.
const SLOTS: usize = 1 << 15;

static OBJECTS: Mutex<[Option<Py<PyMove>>; SLOTS]> = Mutex::new([const { None }; SLOTS]);

/// An object for `mv`, which is left in `slot` too.
#[inline(always)]
fn object<'py>(py: Python<'py>, slot: &mut Option<Py<PyMove>>, mv: Move) -> PyResult<Bound<'py, PyMove>> {
    if let Some(object) = slot {
        // SAFETY: the object is alive, since the slot owns a reference. The count cannot change meanwhile, since the
        // module declares that it needs the GIL. PyO3 has no safe way to read it, and recycling makes a long listing
        // three times as fast.
        if (unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) } == 1) | (object.get().mv() == mv) {
            object.get().recycle(mv);
            return Ok(object.bind(py).clone());
        }
    }
    let object = Bound::new(py, PyMove::from(mv))?;
    if let Some(replaced) = slot.replace(object.clone().unbind()) {
        replaced.drop_ref(py);
    }
    Ok(object)
}

pub fn move_list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    // The table is busy only if making a list set off a finalizer that lists moves too.
    let Some(mut slots) = OBJECTS.try_lock().ok().filter(|_| moves.len() <= SLOTS) else {
        return PyList::new(py, moves.iter().copied().map(PyMove::from));
    };
    let slot = |mv: Move| (mv.id().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOTS.ilog2())) as usize;
    PyList::new(py, moves.iter().map(|&mv| Made(object(py, &mut slots[slot(mv)], mv))))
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
