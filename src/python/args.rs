//! Reads Python arguments. A wrong type is a `TypeError`, and a wrong value a `ValueError` that names it.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyString};

use super::callback;
use crate::error::Error;
use crate::notation::{MAX_TEXT, too_long};
use crate::rules::Seat;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn wrong_type(object: &Object, name: &str, expected: &str) -> PyErr {
    let found = object.get_type().name().map_or_else(|_| "that".into(), |name| name.to_string());
    PyTypeError::new_err(format!("{name} must be {expected}, not {found}"))
}

/// A whole number in `range`. Whatever has `__index__` will do, such as NumPy's integers, but a `bool` will not.
pub fn number<T>(object: &Object, name: &str, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    // PyO3 reads an `i128` by shifting the object itself, which needs more than `__index__`.
    let whole = object.extract::<i64>().map(i128::from).or_else(|_| object.extract::<u64>().map(i128::from));
    let number = match whole {
        Ok(number) if !object.is_instance_of::<PyBool>() => Some(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => None,
        _ => return Err(wrong_type(object, name, "an int")),
    };
    number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number)).ok_or_else(|| {
        let found = number.map_or_else(String::new, |number| format!(", not {number}"));
        PyValueError::new_err(format!("{name} must be from {} to {}{found}", range.start(), range.end()))
    })
}

/// A length of time: 0 or more, and possibly infinite.
pub fn seconds(object: &Object, name: &str) -> PyResult<f64> {
    match object.extract::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(seconds),
        Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => Err(wrong_type(object, name, "a number")),
        _ => Err(PyValueError::new_err(format!("{name} must be a number of seconds, 0 or more"))),
    }
}

pub fn seat(seat: &Object, players: u8) -> PyResult<Seat> {
    number(seat, "seat", 0..=players - 1).map(Seat::new)
}

/// The seed that is given, or a fresh one.
pub fn seed(seed: Option<&Object>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(fresh_seed()), |seed| number(seed, "seed", 0..=u64::MAX))
}

/// A random seed of 48 bits: short enough to copy, and whole in programs that read JSON numbers as doubles.
#[pyfunction]
pub fn fresh_seed() -> u64 {
    // The standard library keys its hashers from the system's randomness. The process tells forked children apart.
    RandomState::new().hash_one(std::process::id()) >> 16
}

/// How many threads to use: by default, one for each core.
pub fn threads(threads: Option<&Object>) -> PyResult<usize> {
    const MOST: usize = 256;
    /// Asking the system takes longer than a small solve.
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    threads.map_or_else(|| Ok(CORES.min(MOST)), |threads| number(threads, "threads", 1..=MOST))
}

/// The items of a collection. Text, bytes and a dict are none.
pub fn collection<'py>(object: &Object<'py>) -> Option<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    let is_collection = !(object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
        || object.is_instance_of::<PyDict>());
    is_collection.then(|| callback::items(object).ok()).flatten()
}

pub fn damaged_pickle() -> PyErr {
    PyValueError::new_err("the pickle is damaged, or from a later release")
}

/// The text of a `str`. `expected` is all that the argument may be.
pub fn text<'a>(object: &'a Object, name: &str, expected: &str) -> PyResult<&'a str> {
    let string = object.cast::<PyString>().map_err(|_| wrong_type(object, name, expected))?;
    if string.len()? > MAX_TEXT {
        return Err(too_long().into());
    }
    string
        .to_str()
        .map_err(|_| Error::Notation("the text holds a lone surrogate: was it decoded wrongly?".into()).into())
}

/// The text of a `str`, or the texts of a collection's items with `separator` between them.
pub fn joined_text(
    object: &Object,
    name: &str,
    expected: &str,
    separator: &str,
    item_text: impl Fn(&Object) -> PyResult<String>,
) -> PyResult<String> {
    let Some(items) = collection(object) else {
        return text(object, name, expected).map(str::to_owned);
    };
    let mut joined = String::new();
    for (index, item) in items.enumerate() {
        joined += if index == 0 { "" } else { separator };
        joined += &item_text(&item?)?;
        // This also ends an endless iterator.
        if joined.len() > MAX_TEXT {
            return Err(too_long().into());
        }
    }
    Ok(joined)
}
