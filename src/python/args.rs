//! Reads Python arguments. A wrong type is a `TypeError`, and a wrong value a `ValueError` that names it.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyString};

use super::build::PyBuild;
use super::card::PyCard;
use super::errors::NotationError;
use super::rules::rules_or_standard;
use crate::notation::{Draft, FIELDS, MAX_TEXT, too_long};
use crate::rules::{Pot, Seat};
use crate::text::quoted;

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
    let number = match object.extract::<i128>() {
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
    // The standard library keys its hashers from the system's randomness. The process tells forked children apart.
    seed.map_or_else(|| Ok(RandomState::new().hash_one(std::process::id())), |seed| number(seed, "seed", 0..=u64::MAX))
}

/// The text of a `str`. `expected` is all that the argument may be.
pub fn text<'a>(object: &'a Object, name: &str, expected: &str) -> PyResult<&'a str> {
    let string = object.cast::<PyString>().map_err(|_| wrong_type(object, name, expected))?;
    if string.len()? > MAX_TEXT {
        return Err(too_long().into());
    }
    string.to_str().map_err(|_| NotationError::new_err("the text holds a lone surrogate: was it decoded wrongly?"))
}

/// The text of a `str`, or the texts of a collection's items with `separator` between them.
pub fn joined_text(
    object: &Object,
    name: &str,
    expected: &str,
    separator: &str,
    item_text: impl Fn(&Object) -> PyResult<String>,
) -> PyResult<String> {
    let is_collection = !(object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
        || object.is_instance_of::<PyDict>());
    let Some(items) = is_collection.then(|| object.try_iter().ok()).flatten() else {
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

/// The notation for cards and builds, given as text, as one object, or as a collection of either.
pub fn cards_text(object: &Object, name: &str) -> PyResult<String> {
    let as_value = |object: &Object| {
        let card = object.cast::<PyCard>().map(|card| card.get().0.to_string());
        card.or_else(|_| object.cast::<PyBuild>().map(|build| build.get().0.to_string())).ok()
    };
    let item_text = |item: &Object| match as_value(item) {
        Some(text) => Ok(text),
        None => text(item, &format!("an item of {name}"), "a Card, a Build or text").map(str::to_owned),
    };
    as_value(object).map_or_else(|| joined_text(object, name, "text or a collection of cards", " ", item_text), Ok)
}

/// The notation for a number, given as text or as an `int`.
fn number_text(object: &Object, name: &str) -> PyResult<String> {
    if object.hasattr("__index__")? {
        return Ok(number(object, name, 0..=u8::MAX)?.to_string());
    }
    text(object, name, "an int or text").map(str::to_owned)
}

/// How a position or a view was passed to its constructor.
pub enum Given<'a, 'py> {
    Whole(&'a Object<'py>),
    Fields(Box<Draft>),
}

/// A keyword that is `None` counts as left out.
pub fn text_or_fields<'a, 'py>(
    whole: Option<&'a Object<'py>>,
    fields: Option<&Bound<PyDict>>,
) -> PyResult<Given<'a, 'py>> {
    let texts = field_texts(fields)?;
    match (whole, texts.iter().any(Option::is_some)) {
        (Some(whole), false) => Ok(Given::Whole(whole)),
        (None, true) => Ok(Given::Fields(Box::new(Draft::read_fields(texts)?))),
        _ => Err(PyTypeError::new_err("give either the text or the fields (hands=, table=, ...), but not both")),
    }
}

/// The notation for each keyword that is given and is not `None`, in the order of [`FIELDS`].
pub fn field_texts(fields: Option<&Bound<PyDict>>) -> PyResult<[Option<String>; FIELDS.len()]> {
    let mut texts = [const { None }; FIELDS.len()];
    for (keyword, value) in fields.into_iter().flatten() {
        let keyword = keyword.to_string();
        let Some(index) = FIELDS.iter().position(|&field| field == keyword) else {
            return Err(PyTypeError::new_err(format!("unexpected keyword argument {}", quoted(&keyword))));
        };
        texts[index] = (!value.is_none()).then(|| field_text(&value, &keyword)).transpose()?;
    }
    Ok(texts)
}

fn pot_text(value: &Object) -> PyResult<String> {
    let Ok([cards, spades]) = value.extract::<[Object; 2]>() else {
        return text(value, "pot", "text or the pair (cards, spades)").map(str::to_owned);
    };
    let points = |part| number(part, "each part of the pot", 0..=Pot::MAX);
    Ok(Pot { cards: points(&cards)?, spades: points(&spades)? }.to_string())
}

fn field_text(value: &Object, field: &str) -> PyResult<String> {
    let by_seat = |entry_text: fn(&Object, &str) -> PyResult<String>| {
        joined_text(value, field, "text or a sequence with one entry a seat", " / ", |entry| {
            if entry.is_instance_of::<PyCard>() {
                return Err(wrong_type(entry, &format!("each seat's entry in {field}"), "text or a collection"));
            }
            entry_text(entry, field).map(|text| if text.trim().is_empty() { "-".into() } else { text })
        })
    };
    match field {
        "hands" | "piles" => by_seat(cards_text),
        "sweeps" => by_seat(number_text),
        "turn" | "last" => number_text(value, field),
        "pot" => pot_text(value),
        "rules" => Ok(rules_or_standard(Some(value))?.to_string()),
        _ => cards_text(value, field),
    }
}
