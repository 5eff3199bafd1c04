//! `casino.MoveBatch`.

use docstrings::documented;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{self, Kept, Picked};
use crate::batch::memory::{collected, reserved};
use crate::batch::packing::{pack_move, unpack_move};
use crate::batch::{Identity, MAX_ROWS, MoveBatch};
use crate::python::args::{Object, damaged_pickle};
use crate::python::moves::PyMove;
use crate::round::Move;
use crate::text::counted;

#[documented(MoveBatch)]
#[pyclass(name = "MoveBatch", module = "casino", frozen, sequence)]
pub struct PyMoveBatch {
    pub moves: MoveBatch,
    offsets: Kept,
    row: Kept,
    kind: Kept,
    card: Kept,
    cards: Kept,
    value: Kept,
}

impl From<MoveBatch> for PyMoveBatch {
    fn from(moves: MoveBatch) -> PyMoveBatch {
        let (offsets, row, kind, card, cards, value) = Default::default();
        PyMoveBatch { moves, offsets, row, kind, card, cards, value }
    }
}

impl PyMoveBatch {
    fn column<'py, T: numpy::Element>(&self, py: Python<'py>, entry: impl Fn(Move) -> T) -> PyResult<Object<'py>> {
        arrays::column(py, self.moves.moves().iter().copied().map(entry))
    }
}

pub fn kind_entry(mv: Move) -> i64 {
    mv.kind() as i64
}

pub fn card_entry(mv: Move) -> i64 {
    mv.card().index().into()
}

pub fn value_entry(mv: Move) -> i64 {
    mv.value().map_or(0, |value| value.get().into())
}

#[documented(MoveBatch)]
#[pymethods]
impl PyMoveBatch {
    #[getter]
    fn offsets<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.offsets.get(py, || match self.moves.offsets()? {
            Some(offsets) => arrays::column(py, offsets.into_iter().map(i64::from)),
            None => Err(PyValueError::new_err(
                "these moves are not in the order of their rows, so they have no offsets: use row",
            )),
        })
    }

    #[getter]
    fn row<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.row.get(py, || arrays::column(py, self.moves.rows()?.iter().copied().map(i64::from)))
    }

    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.kind.get(py, || self.column(py, kind_entry))
    }

    #[getter]
    fn card<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.card.get(py, || self.column(py, card_entry))
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.cards.get(py, || self.column(py, |mv| mv.cards().0))
    }

    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.value.get(py, || self.column(py, value_entry))
    }

    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(this.py());
        ["row", "kind", "card", "cards", "value"]
            .into_iter()
            .try_for_each(|name| dict.set_item(name, this.getattr(name)?))?;
        Ok(dict)
    }

    fn __len__(&self) -> usize {
        self.moves.moves().len()
    }

    fn __getitem__(&self, key: &Object) -> PyResult<Py<PyAny>> {
        match Picked::read(key, self.__len__(), "move")? {
            Picked::One(index) => Py::new(key.py(), PyMove::from(self.moves.moves()[index])).map(Py::into_any),
            Picked::Many(indices) => {
                Py::new(key.py(), PyMoveBatch::from(self.moves.select(&indices)?)).map(Py::into_any)
            }
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        arrays::items(this)
    }

    fn __eq__(&self, other: &PyMoveBatch) -> PyResult<bool> {
        Ok(self.moves.equals(&other.moves)?)
    }

    fn __hash__(&self) -> u64 {
        self.moves.source().hash.wrapping_add(self.__len__() as u64)
    }

    fn __repr__(&self) -> String {
        let (moves, rows) =
            (counted(self.__len__() as u64, "move"), counted(self.moves.source().rows as u64, "position"));
        format!("<MoveBatch: {moves}, for a batch of {rows}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let moves = arrays::bytes(py, self.moves.moves().iter().map(|&mv| pack_move(mv)))?;
        let rows = arrays::bytes(py, self.moves.rows()?.iter().map(|row| row.to_le_bytes()))?;
        let Identity { rows: batch_rows, hash } = self.moves.source();
        let fields = (moves, rows, (batch_rows, hash));
        Ok((py.get_type::<Self>().getattr("_restore")?, fields.into_pyobject(py)?.into_any()))
    }

    /// For pickle.
    #[staticmethod]
    fn _restore(packed: &[u8], rows: &[u8], source: (usize, u64)) -> PyResult<PyMoveBatch> {
        let (packed, rows) =
            (packed.as_chunks().0, collected(rows.as_chunks().0.iter().map(|&row| u32::from_le_bytes(row)))?);
        let mut moves = reserved(packed.len())?;
        moves.extend(packed.iter().map_while(|&bytes| unpack_move(bytes)));
        let are_rows = source.0 <= MAX_ROWS && rows.iter().all(|&row| (row as usize) < source.0);
        if !are_rows || [moves.len(), packed.len()] != [rows.len(); 2] {
            return Err(damaged_pickle());
        }
        Ok(MoveBatch::new(moves, rows, Identity { rows: source.0, hash: source.1 }).into())
    }
}
