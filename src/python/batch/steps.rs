//! One seat's move, made in the environments' steps.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use super::arrays;
use crate::batch::environment::{Actions, PartMove, observation};
use crate::error::Error;
use crate::movegen::IllegalMove;
use crate::python::args::Object;
use crate::python::classes::{PyView, mover_of, read_position, read_view};
use crate::python::errors::IllegalMoveError;
use crate::python::moves::{GivenMove, PyMove};
use crate::python::rules::rules_or_standard;
use crate::round::View;

#[pyclass(name = "Steps", module = "casino._core")]
pub struct PySteps {
    view: View,
    part_move: PartMove,
    allowed: Actions,
}

impl PySteps {
    fn of(view: View) -> PySteps {
        let part_move = PartMove::default();
        PySteps { allowed: mover_of(&view).map(|turn| part_move.allowed(&turn)).unwrap_or_default(), view, part_move }
    }
}

#[pymethods]
impl PySteps {
    #[new]
    #[pyo3(signature = (view, actions = None))]
    fn new(view: &Object, actions: Option<Vec<Object>>) -> PyResult<PySteps> {
        let mut steps = PySteps::of(read_view(view)?);
        actions.iter().flatten().try_for_each(|action| steps.take(action).map(drop))?;
        Ok(steps)
    }

    #[staticmethod]
    fn of_mover(view: &Object) -> PyResult<PySteps> {
        let view = read_view(view)?;
        mover_of(&view)?;
        if view.is_over() { Err(Error::from(IllegalMove::RoundOver).into()) } else { Ok(PySteps::of(view)) }
    }

    #[getter]
    fn forced(&self) -> Option<u8> {
        self.allowed.forced()
    }

    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        arrays::copied(py, &observation::of(&self.view, self.part_move.chosen()))
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mut mask = vec![0; Actions::count(self.view.rules)];
        self.allowed.write(&mut mask);
        arrays::copied(py, &mask)
    }

    fn state<'py>(&self, position: &Object<'py>) -> PyResult<Object<'py>> {
        arrays::copied(position.py(), &observation::state(&read_position(position)?, self.part_move.chosen()))
    }

    fn take(&mut self, action: &Object) -> PyResult<Option<PyMove>> {
        let number = match action.extract::<i64>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(action.py()) => None,
            number => Some(number?),
        };
        let Some(allowed) = number.and_then(|number| self.allowed.get(number)) else {
            let name = number.map_or_else(|| action.to_string(), |number| Actions::name(number, self.view.rules));
            return Err(IllegalMoveError::new_err(format!(
                "action {name} is not in the action mask, which allows {}",
                self.allowed.names(self.view.rules)
            )));
        };
        let mv = self.part_move.step(allowed, &self.view.mover());
        self.allowed = if mv.is_some() { Actions::default() } else { self.part_move.allowed(&self.view.mover()) };
        Ok(mv.map(PyMove::from))
    }

    fn actions_of<'py>(&self, r#move: &Object<'py>) -> PyResult<Bound<'py, PyList>> {
        let turn = mover_of(&self.view)?;
        PyList::new(r#move.py(), Vec::from_iter(PartMove::actions_of(GivenMove::read(r#move)?.legal_in(turn)?, &turn)))
    }

    #[expect(clippy::type_complexity, reason = "it is the form that pickle asks for")]
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Py<PyView>, Vec<i64>))> {
        let actions = self.part_move.actions(&self.view.mover()).map(i64::from).collect();
        Ok((py.get_type::<Self>(), (PyView::of(py, self.view.clone())?, actions)))
    }
}

#[pyfunction]
pub fn space_bounds<'py>(rules: &Object<'py>) -> PyResult<(usize, Object<'py>, Object<'py>)> {
    let (py, rules) = (rules.py(), rules_or_standard(Some(rules))?);
    let bounds = observation::upper_bounds(rules);
    Ok((Actions::count(rules), arrays::copied(py, &bounds[..observation::LEN])?, arrays::copied(py, &bounds)?))
}
