//! `casino.BatchSolution`.

use docstrings::documented;
use std::iter::repeat_n;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{self, Kept};
use super::moves::{PyMoveBatch, card_entry, kind_entry, value_entry};
use crate::batch::Solutions;
use crate::batch::memory::collected;
use crate::python::args::{Object, damaged_pickle};
use crate::text::counted;

#[documented(BatchSolution)]
#[pyclass(name = "BatchSolution", module = "casino", frozen)]
pub struct PyBatchSolution {
    values: (Vec<i64>, Kept),
    nodes: (Vec<i64>, Kept),
    #[pyo3(get)]
    best_moves: Py<PyMoveBatch>,
}

impl PyBatchSolution {
    pub fn of(py: Python, Solutions { values, nodes, best_moves }: Solutions) -> PyResult<PyBatchSolution> {
        let best_moves = Py::new(py, PyMoveBatch::from(best_moves))?;
        Ok(PyBatchSolution { values: (values, Kept::default()), nodes: (nodes, Kept::default()), best_moves })
    }
}

#[documented(BatchSolution)]
#[pymethods]
impl PyBatchSolution {
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.values.1.get(py, || arrays::column(py, self.values.0.iter().copied()))
    }

    #[getter]
    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.nodes.1.get(py, || arrays::column(py, self.nodes.0.iter().copied()))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (dict, best, mut by_row) =
            (PyDict::new(py), &self.best_moves.get().moves, collected(repeat_n(None, self.__len__()))?);
        best.rows()?.iter().zip(best.moves()).for_each(|(&row, &mv)| by_row[row as usize] = Some(mv));
        dict.set_item("value", self.values(py)?)?;
        dict.set_item("nodes", self.nodes(py)?)?;
        dict.set_item("best_kind", arrays::column(py, by_row.iter().map(|mv| mv.map_or(-1, kind_entry)))?)?;
        dict.set_item("best_card", arrays::column(py, by_row.iter().map(|mv| mv.map_or(-1, card_entry)))?)?;
        dict.set_item("best_cards", arrays::column(py, by_row.iter().map(|mv| mv.map_or(0, |mv| mv.cards().0)))?)?;
        dict.set_item("best_value", arrays::column(py, by_row.iter().map(|mv| mv.map_or(0, value_entry)))?)?;
        Ok(dict)
    }

    fn __len__(&self) -> usize {
        self.values.0.len()
    }

    /// The same answers, whatever work they took.
    fn __eq__(&self, other: &PyBatchSolution) -> PyResult<bool> {
        Ok(self.values.0 == other.values.0 && self.best_moves.get().moves.equals(&other.best_moves.get().moves)?)
    }

    fn __repr__(&self) -> String {
        format!("<BatchSolution: {}>", counted(self.__len__() as u64, "position"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let fields = (self.values(py)?, self.nodes(py)?, &self.best_moves);
        Ok((py.get_type::<Self>().getattr("_restore")?, fields.into_pyobject(py)?.into_any()))
    }

    /// For pickle.
    #[staticmethod]
    fn _restore(values: &Object, nodes: &Object, best_moves: Py<PyMoveBatch>) -> PyResult<PyBatchSolution> {
        let column = |entries| arrays::integers(&arrays::as_array(entries)?, "a column", "ints");
        let (values, nodes) = (column(values)?, column(nodes)?);
        if [values.len(), nodes.len()] != [best_moves.get().moves.source().rows; 2] {
            return Err(damaged_pickle());
        }
        Ok(PyBatchSolution { values: (values, Kept::default()), nodes: (nodes, Kept::default()), best_moves })
    }
}
