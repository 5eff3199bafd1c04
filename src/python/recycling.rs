//! Lists of moves, made from `Move` objects that exist already.
//!
//! Allocating and freeing the objects is most of the cost of a listing. So a ring keeps a reference to the latest ones,
//! and one that nothing else refers to any more is given a new move, as `zip` does with its tuple. One that the program
//! has kept is shared with later lists of the same move, as CPython shares small ints. Only memory is reused: every
//! listing is searched afresh.

use std::sync::Mutex;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::moves::PyMove;
use crate::round::Move;

/// The ring goes round within a few lists' length, so that short lists stay in the cache.
const LISTS: usize = 4;
const SHORTEST: usize = 256;
const LONGEST: usize = 32_768;
const KEPT: usize = 32_768;

/// At most they take 2.6 MB.
struct Objects {
    ring: Vec<Py<PyMove>>,
    next: usize,
    /// The objects that were still in use when the ring came round to them, by the hash of their move.
    kept: Vec<Option<Py<PyMove>>>,
}

/// Beside them is room for a listing, which would otherwise spend a tenth of its time on getting some.
static SHARED: Mutex<(Objects, Vec<Move>)> =
    Mutex::new((Objects { ring: Vec::new(), next: 0, kept: Vec::new() }, Vec::new()));

fn slot(mv: Move) -> usize {
    (mv.id().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - KEPT.ilog2())) as usize
}

/// Whether nothing else refers to the object, so that nothing can see it change.
#[inline(always)]
pub fn is_only_reference<T>(object: &Py<T>) -> bool {
    // SAFETY: the object is alive. The count cannot change meanwhile, since the module declares that it needs the GIL.
    // PyO3 has no safe way to read it, and recycling makes a long listing three times as fast.
    unsafe { ffi::Py_REFCNT(object.as_ptr()) == 1 }
}

impl Objects {
    #[inline(always)]
    fn get<'py>(&mut self, py: Python<'py>, mv: Move) -> PyResult<Bound<'py, PyMove>> {
        if let Some(object) = self.ring.get(self.next).filter(|object| is_only_reference(object)) {
            object.get().recycle(mv);
            self.next += 1;
            return Ok(object.bind(py).clone());
        }
        match self.kept.get(slot(mv)) {
            Some(Some(object)) if object.get().mv() == mv => Ok(object.bind(py).clone()),
            _ => self.allocate(py, mv),
        }
    }

    #[cold]
    fn allocate<'py>(&mut self, py: Python<'py>, mv: Move) -> PyResult<Bound<'py, PyMove>> {
        let object = Bound::new(py, PyMove::from(mv))?;
        if let Some(entry) = self.ring.get_mut(self.next) {
            let in_use = std::mem::replace(entry, object.clone().unbind());
            self.kept.resize_with(KEPT, || None);
            if let Some(replaced) = self.kept[slot(in_use.get().mv())].replace(in_use) {
                replaced.drop_ref(py);
            }
        } else {
            self.ring.push(object.clone().unbind());
        }
        self.next += 1;
        Ok(object)
    }
}

/// A list of the moves that `fill` adds.
#[inline(always)]
pub fn move_list<'py>(py: Python<'py>, fill: impl FnOnce(&mut Vec<Move>)) -> PyResult<Bound<'py, PyList>> {
    // They are busy only if making a list set off a finalizer that lists moves too.
    let Ok(mut shared) = SHARED.try_lock() else {
        let mut moves = vec![];
        fill(&mut moves);
        return new_objects(py, moves);
    };
    let (objects, moves) = &mut *shared;
    moves.clear();
    fill(moves);
    if moves.len() > LONGEST { new_objects(py, std::mem::take(moves)) } else { recycled(py, objects, moves) }
}

#[cold]
fn new_objects(py: Python<'_>, moves: Vec<Move>) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, moves.into_iter().map(PyMove::from))
}

#[inline(always)]
fn recycled<'py>(py: Python<'py>, objects: &mut Objects, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    if objects.next + moves.len() > (LISTS * moves.len()).clamp(SHORTEST, LONGEST) {
        objects.next = 0;
    }
    // SAFETY: `PyList_New` gives a new list or null, and each of its slots is given one reference. A list may be dropped
    // with slots still empty. It is worth `unsafe` because `PyList::new` makes a short listing a twentieth slower.
    unsafe {
        let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(moves.len() as ffi::Py_ssize_t))?;
        for (index, &mv) in (0..).zip(moves) {
            ffi::PyList_SetItem(list.as_ptr(), index, objects.get(py, mv)?.into_ptr());
        }
        Ok(list.cast_into_unchecked())
    }
}
