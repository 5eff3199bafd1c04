//! `casino.Position`.

use docstrings::documented;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple, PyType};

use super::args::{self, Object};
use super::card::{card_texts, card_tuple, card_tuples};
use super::classes::{PyPosition, PyView, read_position};
use super::fields::{self, Given};
use super::interrupt::interruptible;
use super::listing;
use super::moves::GivenMove;
use super::options::{read_dealer, read_game, read_playout};
use super::rules::rules_or_standard;
use super::state::{seated, shared_dict};
use crate::batch::packing::{pack, unpack};
use crate::notation::{FIELDS, Fields};
use crate::round::{Position, Rng};
use crate::rules::Rules;

#[documented(Position _State)]
#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(
        signature = (text = None, **fields),
        text_signature = "(text=None, *, hands=None, table=None, turn=None, stock=None, piles=None, last=None, \
            sweeps=None, pot=None, rules=None)"
    )]
    fn new(py: Python, text: Option<&Object>, fields: Option<&Bound<PyDict>>) -> PyResult<Py<PyPosition>> {
        let position = match fields::text_or_fields(text, fields)? {
            Given::Whole(whole) => unpickled(whole).unwrap_or_else(|| read_position(whole))?,
            Given::Fields(fields) => fields.into_position()?,
        };
        PyPosition::of(py, position)
    }

    #[classmethod]
    #[pyo3(
        signature = (*, players = None, seed = None, rules = None, dealer = None),
        text_signature = "($cls, *, players=2, seed=None, rules='standard', dealer=None)"
    )]
    fn deal(
        class: &Bound<PyType>,
        players: Option<&Object>,
        seed: Option<&Object>,
        rules: Option<&Object>,
        dealer: Option<&Object>,
    ) -> PyResult<Py<PyPosition>> {
        let (players, rules) = read_game(players, rules)?;
        let dealt = Position::deal(players, read_dealer(dealer, players)?, rules, &mut Rng::new(args::seed(seed)?));
        PyPosition::of(class.py(), dealt)
    }

    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuples(py, self.0.hands[..self.0.players.into()].to_vec())
    }

    #[getter]
    fn stock<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.0.stock.iter())
    }

    /// The base has it too, but CPython calls an inherited method more slowly.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        listing::legal_moves(py, self.0.mover())
    }

    fn play(&self, r#move: &Object) -> PyResult<Py<PyPosition>> {
        self.after(r#move.py(), GivenMove::read(r#move)?.legal_in(self.0.mover())?)
    }

    #[pyo3(signature = (player, *, plays = None, seed = None))]
    fn playout(&self, player: &Object, plays: Option<&Object>, seed: Option<&Object>) -> PyResult<Py<PyPosition>> {
        let (py, playout) = (player.py(), read_playout(player, plays, seed)?);
        PyPosition::of(py, interruptible(py, |cancel| playout.of(&self.0, cancel))?)
    }

    #[pyo3(signature = (**fields))]
    fn replace(&self, py: Python, fields: Option<&Bound<PyDict>>) -> PyResult<Py<PyPosition>> {
        let mut texts = fields::field_texts(fields)?;
        for (name, own) in self.0.to_string().split("; ").filter_map(|field| field.split_once(": ")) {
            let is_given = fields.map_or(Ok(false), |fields| fields.contains(name))?;
            if let Some(index) = FIELDS.iter().position(|&field| field == name && !is_given) {
                texts[index] = Some(own.into());
            }
        }
        PyPosition::of(py, Fields::read_each(texts)?.into_position()?)
    }

    fn view(&self, seat: &Object) -> PyResult<Py<PyView>> {
        PyView::of(seat.py(), self.0.view(args::seat(seat, self.0.players)?))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let view = self.0.view(self.0.turn);
        let dict = shared_dict(py, &view, self.0.to_string())?;
        dict.set_item("hands", seated(&view, self.0.hands.map(card_texts)))?;
        dict.set_item("stock", card_texts(self.0.stock.iter()))?;
        Ok(dict)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    /// Pickle calls this before it looks for `__reduce__`. The constructor takes the bytes, since any other function
    /// would take longer to look up than they do to read.
    fn __reduce_ex__<'py>(&self, protocol: &Object<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, rules, mut bytes) = (protocol.py(), self.0.rules, [vec![]]);
        pack(&self.0, &mut bytes)?;
        let packed = (PyBytes::new(py, &bytes[0]), (rules != Rules::STANDARD).then(|| rules.to_string()));
        (py.get_type::<Self>(), (packed,)).into_pyobject(py)
    }
}

/// The position that `__reduce_ex__` packed, or `None` if `object` is not its pair of bytes and rules.
fn unpickled(object: &Object) -> Option<PyResult<Position>> {
    let (bytes, rules): (Bound<PyBytes>, Option<Object>) = object.cast_exact::<PyTuple>().ok()?.extract().ok()?;
    let mut columns = [bytes.as_bytes()];
    Some(rules_or_standard(rules.as_ref()).and_then(|rules| {
        unpack(&mut columns, rules).filter(|_| columns[0].is_empty()).ok_or_else(args::damaged_pickle)
    }))
}
