//! Calls into Python code that may let go of the GIL: a user's function or iterator, or NumPy.
//!
//! Before Python 3.14, a daemon thread that wants the GIL back while the program exits is ended by `pthread_exit`.
//! That unwinds its stack, and a Rust frame there aborts the program. These calls park such a thread instead, as
//! Python 3.14 does, and as PyO3 does where it takes the GIL itself.

use std::hint::black_box;
use std::mem::{forget, transmute};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

type Object<'py> = Bound<'py, PyAny>;

/// `object.name(*args)`.
pub fn call_method<'py>(
    object: &Object<'py>,
    name: &Bound<'py, PyString>,
    args: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Object<'py>> {
    call(&object.getattr(name)?, args)
}

/// `function(*args)`.
pub fn call<'py>(
    function: &Object<'py>,
    args: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Object<'py>> {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    let (py, args) = (function.py(), args.into_pyobject(function.py())?);
    // SAFETY: the thread is attached, both objects are alive, and the result is a new reference or null.
    unsafe {
        let call = black_box(transmute::<Declared, Unwinding>(ffi::PyObject_CallObject));
        Bound::from_owned_ptr_or_err(py, park_on_unwind(|| call(function.as_ptr(), args.as_ptr())))
    }
}

/// The items of an iterable.
pub fn items<'py>(iterable: &Object<'py>) -> PyResult<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    type Declared = unsafe extern "C" fn(*mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject) -> *mut PyObject;
    let (py, iterator) = (iterable.py(), iterable.try_iter()?);
    Ok(std::iter::from_fn(move || {
        // SAFETY: as in `call`.
        let item = unsafe {
            let next = black_box(transmute::<Declared, Unwinding>(ffi::PyIter_Next));
            Bound::from_owned_ptr_or_opt(py, park_on_unwind(|| next(iterator.as_ptr())))
        };
        item.map(Ok).or_else(|| PyErr::take(py).map(Err))
    }))
}

/// PyO3 declares that Python's functions never unwind, so the callers hide from the compiler which one this calls.
fn park_on_unwind<T>(call: impl FnOnce() -> T) -> T {
    struct Park;

    impl Drop for Park {
        fn drop(&mut self) {
            loop {
                std::thread::park();
            }
        }
    }

    let park = Park;
    let result = call();
    forget(park);
    result
}
