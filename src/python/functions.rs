//! The module's functions.

use docstrings::documented;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::args::{self, Object};
use super::card::{card_tuple, read_card};
use super::classes::{PyState, read_position};
use super::fields;
use super::interrupt::interruptible;
use super::listing::{self, MoveIterator};
use super::record::PyRecord;
use super::recycling::move_list;
use super::rules::rules_or_standard;
use crate::cards::Card;
use crate::movegen::{IllegalMove, Turn};
use crate::notation::{self, HandAndTable};
use crate::round::MoveKind;

/// Far more plays than any round has.
const MAX_DEPTH: u32 = 1000;

fn hand_and_table(hand: &Object, table: Option<&Object>, rules: Option<&Object>) -> PyResult<HandAndTable> {
    let table = table.map(|table| fields::cards_text(table, "table")).transpose()?.unwrap_or_default();
    Ok(HandAndTable::read(&fields::cards_text(hand, "hand")?, &table, rules_or_standard(rules)?)?)
}

#[documented]
#[pyfunction]
#[pyo3(signature = (hand, table = None, *, rules = None), text_signature = "(hand, table='', *, rules='standard')")]
pub fn legal_moves<'py>(
    hand: &Object<'py>,
    table: Option<&Object>,
    rules: Option<&Object>,
) -> PyResult<Bound<'py, PyList>> {
    listing::legal_moves(hand.py(), hand_and_table(hand, table, rules)?.mover())
}

#[pyfunction]
#[pyo3(signature = (hand, table = None, *, rules = None), text_signature = "(hand, table='', *, rules='standard')")]
pub fn iter_moves(hand: &Object, table: Option<&Object>, rules: Option<&Object>) -> PyResult<MoveIterator> {
    Ok(listing::iter_moves(hand_and_table(hand, table, rules)?.mover()))
}

#[pyfunction]
#[pyo3(signature = (hand, table = None, *, rules = None), text_signature = "(hand, table='', *, rules='standard')")]
pub fn count_moves(hand: &Object, table: Option<&Object>, rules: Option<&Object>) -> PyResult<u64> {
    listing::count_moves(hand.py(), hand_and_table(hand, table, rules)?.mover())
}

#[pyfunction]
#[pyo3(signature = (hand, table, elsewhere = None))]
pub fn choose_suits<'py>(
    hand: &Object<'py>,
    table: &Object,
    elsewhere: Option<&Object>,
) -> PyResult<(String, String, Bound<'py, PyTuple>)> {
    let elsewhere = elsewhere.map_or(Ok(""), |cards| args::text(cards, "elsewhere", "text"))?;
    let suited =
        notation::choose_suits(args::text(hand, "hand", "text")?, args::text(table, "table", "text")?, elsewhere)?;
    Ok((suited.hand, suited.table, card_tuple(hand.py(), suited.chosen)?))
}

#[documented]
#[pyfunction]
pub fn perft(position: &Object, depth: &Object) -> PyResult<u128> {
    let (root, depth) = (read_position(position)?, args::number(depth, "depth", 0..=MAX_DEPTH)?);
    interruptible(position.py(), |cancel| crate::movegen::perft(&root, depth, cancel))
}

/// The mover of a position or a view; or that of a record, as one who plays `card`.
fn mover<'a>(state: &'a Object, card: Card) -> PyResult<Turn<'a>> {
    match state.cast::<PyRecord>() {
        Ok(record) => Ok(record.get().0.mover(card).ok_or(IllegalMove::RoundOver)?),
        Err(_) => Ok(PyState::mover(state.cast()?)?),
    }
}

#[pyfunction]
pub fn choices<'py>(
    view: &Object<'py>,
    card: &Object,
    cards: &Object,
) -> PyResult<(Bound<'py, PyList>, Option<Bound<'py, PyTuple>>)> {
    let (card, cards) = (read_card(card)?, fields::cards_text(cards, "cards")?.parse()?);
    let (py, turn) = (view.py(), mover(view, card)?);
    let addable = turn.addable(card, cards).map(|addable| card_tuple(py, addable)).transpose()?;
    Ok((move_list(py, |moves| moves.extend(turn.moves_on(card, cards)))?, addable))
}

#[pyfunction]
pub fn check_choice(view: &Object, kind: &str, card: &Object, cards: &Object) -> PyResult<()> {
    let kind: MoveKind = kind.parse().or(Err(PyValueError::new_err("kind must be 'trail', 'capture' or 'build'")))?;
    let (card, cards) = (read_card(card)?, fields::cards_text(cards, "cards")?.parse()?);
    Ok(mover(view, card)?.check_choice(kind, card, cards)?)
}

#[pyfunction]
pub fn cores() -> PyResult<usize> {
    args::threads(None)
}
