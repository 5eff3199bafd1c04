//! Turns the Python values that stand for a position's fields into notation, so that one reader judges them all.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::args::{Object, joined_text, number, text, wrong_type};
use super::build::PyBuild;
use super::card::PyCard;
use super::rules::rules_or_standard;
use crate::notation::{FIELDS, Fields};
use crate::rules::Pot;
use crate::text::quoted;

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
    Fields(Box<Fields>),
}

/// A keyword that is `None` counts as left out.
pub fn text_or_fields<'a, 'py>(
    whole: Option<&'a Object<'py>>,
    fields: Option<&Bound<PyDict>>,
) -> PyResult<Given<'a, 'py>> {
    let texts = field_texts(fields)?;
    match (whole, texts.iter().any(Option::is_some)) {
        (Some(whole), false) => Ok(Given::Whole(whole)),
        (None, true) => Ok(Given::Fields(Box::new(Fields::read_each(texts)?))),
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
