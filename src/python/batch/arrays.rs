//! NumPy arrays in and out. NumPy is loaded when the first one is needed.

use std::fmt::Display;

use numpy::ndarray::IntoDimension;
use numpy::{
    Element, PyArray, PyArray1, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PySlice, PyTuple};

use crate::batch::memory::{collected, reserved};
use crate::python::args::{self, Object};
use crate::python::callback::call_method;
use crate::text::counted;

/// The `numpy` crate panics if it cannot load NumPy, so this comes before any use of it.
fn numpy(py: Python<'_>) -> PyResult<&Object<'_>> {
    static NUMPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let import = || call_method(py.import("builtins")?.as_any(), intern!(py, "__import__"), ("numpy",));
    Ok(NUMPY.get_or_try_init(py, || import().map(Bound::unbind))?.bind(py))
}

/// A writable array with a copy of `entries`.
pub fn copied<'py, T: Element>(py: Python<'py>, entries: &[T]) -> PyResult<Object<'py>> {
    numpy(py)?;
    Ok(PyArray1::from_slice(py, entries).into_any())
}

/// A writable array that takes over `entries`, of which there are as many as `shape` holds.
pub fn shaped<'py, T: Element>(py: Python<'py>, entries: Vec<T>, shape: impl IntoDimension) -> PyResult<Object<'py>> {
    numpy(py)?;
    let array = numpy::ndarray::Array::from_shape_vec(shape.into_dimension(), entries);
    Ok(PyArray::from_owned_array(py, array.map_err(|error| PyValueError::new_err(error.to_string()))?).into_any())
}

/// As [`shaped`], but read-only.
pub fn frozen<'py, T: Element>(py: Python<'py>, entries: Vec<T>, shape: impl IntoDimension) -> PyResult<Object<'py>> {
    freeze(shaped(py, entries, shape)?)
}

pub fn freeze(array: Object) -> PyResult<Object> {
    array.call_method1("setflags", (false,))?;
    Ok(array)
}

/// A read-only array with one dimension.
pub fn column<T: Element>(py: Python<'_>, entries: impl ExactSizeIterator<Item = T>) -> PyResult<Object<'_>> {
    let len = entries.len();
    frozen(py, collected(entries)?, len)
}

/// Unlike `PyBytes::new`, it raises `MemoryError` without the memory.
pub fn bytes<const N: usize>(
    py: Python<'_>,
    entries: impl ExactSizeIterator<Item = [u8; N]>,
) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, N * entries.len(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(entries).for_each(|(slot, entry)| *slot = entry);
        Ok(())
    })
}

/// An attribute's array. It is made once, so that reading its entries one by one stays cheap.
pub struct Kept(PyOnceLock<Py<PyAny>>);

impl Default for Kept {
    fn default() -> Kept {
        Kept(PyOnceLock::new())
    }
}

impl Kept {
    pub fn get<'py>(&self, py: Python<'py>, make: impl FnOnce() -> PyResult<Object<'py>>) -> PyResult<Object<'py>> {
        Ok(self.0.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
    }
}

/// Whatever NumPy can make an array of.
pub fn as_array<'py>(object: &Object<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
    Ok(call_method(numpy(object.py())?, intern!(object.py(), "asarray"), (object,))?.cast_into()?)
}

/// The entries of an array of any integer type, which has one dimension. Those too large for an `i64` become the largest.
pub fn integers(array: &Bound<PyUntypedArray>, name: &str, expected: &str) -> PyResult<Vec<i64>> {
    fn entries<T: Element + Copy + TryInto<i64>>(array: &Bound<PyUntypedArray>) -> PyResult<Vec<i64>> {
        let converted = call_method(array, intern!(array.py(), "astype"), (numpy::dtype::<T>(array.py()),))?;
        let converted = converted.cast_into::<PyArray1<T>>()?.try_readonly()?;
        Ok(collected(converted.as_slice()?.iter().map(|&entry| entry.try_into().unwrap_or(i64::MAX)))?)
    }
    match array.dtype().kind() {
        // NumPy takes an empty list for floats.
        _ if array.is_empty() => Ok(vec![]),
        b'i' => entries::<i64>(array),
        b'u' => entries::<u64>(array),
        _ => Err(PyTypeError::new_err(format!("{name} must be {expected}, not {}", array.dtype()))),
    }
}

/// What a subscript picks.
pub enum Picked {
    One(usize),
    Many(Vec<usize>),
}

impl Picked {
    /// Reads a number, a slice, a mask or numbers, as NumPy would for `len` things that are each a `noun`.
    pub fn read(key: &Object, len: usize, noun: &str) -> PyResult<Picked> {
        const EXPECTED: &str = "an int, a slice, a mask or ints";
        let size = || counted(len as u64, noun);
        let missing = |number: &dyn Display| {
            PyIndexError::new_err(format!("there is no {noun} {number}: the batch has {}", size()))
        };
        let index = |number: i64| {
            let index = usize::try_from(if number < 0 { number + len as i64 } else { number }).ok();
            index.filter(|&index| index < len).ok_or_else(|| missing(&number))
        };
        if let Ok(slice) = key.cast::<PySlice>() {
            let slice = slice.indices(len as isize)?;
            let indices = (0..slice.slicelength as isize).map(|i| (slice.start + i * slice.step) as usize);
            return Ok(Picked::Many(collected(indices)?));
        }
        if let Ok(tuple) = key.cast::<PyTuple>() {
            // `numpy.nonzero` gives a tuple of one array.
            return match tuple.len() {
                1 => Picked::read(&as_array(&tuple.get_item(0)?)?.into_any(), len, noun),
                _ => Err(PyIndexError::new_err("a batch has one dimension: to pick several, put them in a list")),
            };
        }
        match key.extract::<i64>() {
            Ok(number) if !key.is_instance_of::<PyBool>() => return index(number).map(Picked::One),
            Err(error) if error.is_instance_of::<PyOverflowError>(key.py()) => return Err(missing(key)),
            _ => {}
        }
        let array = as_array(key)?;
        match (array.shape(), array.dtype().kind()) {
            ([], _) => Err(args::wrong_type(key, "an index", EXPECTED)),
            (&[entries], b'b') if entries == len => {
                Picked::read(&call_method(numpy(key.py())?, intern!(key.py(), "flatnonzero"), (&array,))?, len, noun)
            }
            (&[entries], b'b') => {
                Err(PyIndexError::new_err(format!("the mask's length is {entries}, but the batch has {}", size())))
            }
            ([_], _) => {
                let numbers = integers(&array, "an index", EXPECTED)?;
                let mut indices = reserved(numbers.len())?;
                numbers.into_iter().try_for_each(|number| index(number).map(|index| indices.push(index)))?;
                Ok(Picked::Many(indices))
            }
            _ => Err(PyIndexError::new_err(format!(
                "an index has one dimension, not the shape {}",
                array.getattr("shape")?
            ))),
        }
    }
}

/// An iterator over a sequence of `len` items, which makes each when it is reached.
pub fn items<'py>(sequence: &Object<'py>) -> PyResult<Object<'py>> {
    let builtins = sequence.py().import("builtins")?;
    let indices = builtins.call_method1("range", (sequence.len()?,))?;
    builtins.call_method1("map", (sequence.getattr("__getitem__")?, indices))
}

/// A writable array of zeros, with a row of `width` for each of `rows`. Without the memory, it raises `MemoryError`.
pub fn zeros(py: Python<'_>, rows: usize, width: usize) -> PyResult<Bound<'_, PyArray2<i8>>> {
    Ok(call_method(numpy(py)?, intern!(py, "zeros"), ((rows, width), numpy::dtype::<i8>(py)))?.cast_into()?)
}
