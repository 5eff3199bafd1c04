//! `casino.Batch`.

use docstrings::documented;
use numpy::PyArrayMethods;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyType};

use super::arrays::{self, Kept, Picked};
use super::moves::PyMoveBatch;
use super::solutions::PyBatchSolution;
use super::work::{for_each_row, in_parallel, in_row};
use crate::batch::environment::observation;
use crate::batch::memory::{self, collected, reserved};
use crate::batch::packing::{COLUMNS, pack, unpack};
use crate::batch::{Batch, Workers};
use crate::cards::CardSet;
use crate::python::args::{self, Object, damaged_pickle};
use crate::python::classes::{PyPosition, read_position};
use crate::python::errors::InvalidPositionError;
use crate::python::interrupt::interruptible;
use crate::python::moves::GivenMove;
use crate::python::options::{read_dealer, read_game, read_playout};
use crate::python::rules::PyRules;
use crate::python::score;
use crate::round::{Position, Rng};
use crate::rules::{Rules, Seat};
use crate::text::counted;

#[documented(Batch)]
#[pyclass(name = "Batch", module = "casino", frozen, sequence)]
pub struct PyBatch {
    batch: Batch,
    hands: Kept,
    piles: Kept,
    loose: Kept,
    turn: Kept,
    is_over: Kept,
}

impl From<Batch> for PyBatch {
    fn from(batch: Batch) -> PyBatch {
        let (hands, piles, loose, turn, is_over) = Default::default();
        PyBatch { batch, hands, piles, loose, turn, is_over }
    }
}

impl PyBatch {
    fn by_seat<'py>(&self, py: Python<'py>, sets: &[CardSet]) -> PyResult<Object<'py>> {
        arrays::frozen(py, collected(sets.iter().map(|cards| cards.0))?, (self.batch.len(), self.players().into()))
    }

    fn by_side<'py>(&self, py: Python<'py>, points: Vec<i64>) -> PyResult<Object<'py>> {
        let (players, rules) = self.batch.game();
        arrays::frozen(py, points, (self.batch.len(), rules.sides(players).into()))
    }

    fn column<'py, T: numpy::Element>(&self, py: Python<'py>, entry: impl Fn(Position) -> T) -> PyResult<Object<'py>> {
        arrays::column(py, self.batch.positions().map(entry))
    }

    /// The one move for every row, or a move for each.
    fn play_given(&self, moves: &Object, threads: Option<&Object>) -> PyResult<Batch> {
        let (py, batch, mut objects) = (moves.py(), &self.batch, vec![]);
        if args::collection(moves).is_none() {
            let given = GivenMove::read(moves)?;
            return in_parallel(py, threads, |workers| batch.play_each(workers, |_, turn| given.legal_in(turn)));
        }
        for_each_row(moves, ("moves", "moves"), |item| Ok(memory::push(&mut objects, item)?))?;
        if objects.len() != batch.len() {
            let (moves, rows) = (counted(objects.len() as u64, "move"), counted(batch.len() as u64, "row"));
            return Err(PyValueError::new_err(format!("a list needs a move for each row, but has {moves} for {rows}")));
        }
        let mut given = reserved(objects.len())?;
        for (row, item) in objects.iter().enumerate() {
            given.push(GivenMove::read(item).map_err(|error| in_row(py, row, error))?);
        }
        in_parallel(py, threads, |workers| batch.play_each(workers, |row, turn| given[row].legal_in(turn)))
    }
}

#[documented(Batch)]
#[pymethods]
impl PyBatch {
    #[new]
    fn new(positions: &Object) -> PyResult<PyBatch> {
        let mut batch = Batch::with_capacity(2, Rules::STANDARD, 0)?;
        for_each_row(positions, ("positions", "a collection of positions"), |item| {
            let position = read_position(&item)?;
            let (players, rules) = (position.players, position.rules);
            if batch.is_empty() {
                batch = Batch::with_capacity(players, rules, positions.len().unwrap_or(0))?;
            } else if let (first_players, first_rules) = batch.game()
                && (players, rules) != batch.game()
            {
                return Err(InvalidPositionError::new_err(format!(
                    "it has {players} players and the rules '{rules}', \
                     but the rows before it have {first_players} players and the rules '{first_rules}'"
                )));
            }
            Ok(batch.push(&position)?)
        })?;
        Ok(batch.into())
    }

    #[classmethod]
    #[pyo3(
        signature = (seeds, *, players = None, rules = None, dealer = None),
        text_signature = "($cls, seeds, *, players=2, rules='standard', dealer=None)"
    )]
    fn deal(
        class: &Bound<PyType>,
        seeds: &Object,
        players: Option<&Object>,
        rules: Option<&Object>,
        dealer: Option<&Object>,
    ) -> PyResult<PyBatch> {
        let (game @ (players, rules), mut numbers) = (read_game(players, rules)?, vec![]);
        let dealer = read_dealer(dealer, players)?;
        for_each_row(seeds, ("seeds", "a collection of ints, such as range(1000)"), |seed| {
            Ok(memory::push(&mut numbers, args::seed(Some(&seed))?)?)
        })?;
        let dealt = in_parallel(class.py(), None, |workers| {
            Batch::from_fn(game, numbers.len(), Workers::QUICK_ROWS, workers, |row, _| {
                Ok(Position::deal(players, dealer, rules, &mut Rng::new(numbers[row])))
            })
        });
        dealt.map(PyBatch::from)
    }

    #[getter]
    fn players(&self) -> u8 {
        self.batch.game().0
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.batch.game().1)
    }

    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.hands.get(py, || self.by_seat(py, self.batch.hands()))
    }

    #[getter]
    fn piles<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.piles.get(py, || self.by_seat(py, self.batch.piles()))
    }

    #[getter]
    fn loose<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.loose.get(py, || arrays::column(py, self.batch.loose().iter().map(|cards| cards.0)))
    }

    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.turn.get(py, || arrays::column(py, self.batch.turns().iter().map(|seat| i64::from(seat.get()))))
    }

    #[getter]
    fn is_over<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.is_over.get(py, || self.column(py, |position| position.is_over()))
    }

    fn points<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let [points] = in_parallel(py, None, |workers| self.batch.scores(|score| [score.total()], workers.cancel))?;
        self.by_side(py, points)
    }

    fn score<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (dict, columns) =
            (PyDict::new(py), in_parallel(py, None, |workers| self.batch.scores(score::parts, workers.cancel))?);
        for (name, column) in score::NAMES.into_iter().zip(columns) {
            dict.set_item(name, self.by_side(py, column)?)?;
        }
        Ok(dict)
    }

    #[pyo3(signature = (*, threads = None))]
    fn count_moves<'py>(&self, py: Python<'py>, threads: Option<&Object>) -> PyResult<Object<'py>> {
        let counts = in_parallel(py, threads, |workers| self.batch.count_moves(workers))?;
        arrays::column(py, counts.into_iter().map(|count| count as i64))
    }

    #[pyo3(signature = (*, threads = None))]
    fn legal_moves(&self, py: Python, threads: Option<&Object>) -> PyResult<PyMoveBatch> {
        in_parallel(py, threads, |workers| self.batch.legal_moves(workers)).map(PyMoveBatch::from)
    }

    #[pyo3(signature = (moves, *, threads = None))]
    fn play(&self, moves: &Object, threads: Option<&Object>) -> PyResult<PyBatch> {
        let played = match moves.cast::<PyMoveBatch>().map(|moves| &moves.get().moves) {
            Ok(listed) => in_parallel(moves.py(), threads, |workers| self.batch.play(listed, workers)),
            Err(_) => self.play_given(moves, threads),
        };
        played.map(PyBatch::from)
    }

    #[pyo3(signature = (player, *, seed = None, threads = None))]
    fn choose(&self, player: &Object, seed: Option<&Object>, threads: Option<&Object>) -> PyResult<PyMoveBatch> {
        let playout = read_playout(player, None, seed)?;
        in_parallel(player.py(), threads, |workers| playout.first_moves(&self.batch, workers)).map(PyMoveBatch::from)
    }

    #[pyo3(signature = (player, *, plays = None, seed = None, threads = None))]
    fn playout(
        &self,
        player: &Object,
        plays: Option<&Object>,
        seed: Option<&Object>,
        threads: Option<&Object>,
    ) -> PyResult<PyBatch> {
        let playout = read_playout(player, plays, seed)?;
        in_parallel(player.py(), threads, |workers| playout.of_batch(&self.batch, workers)).map(PyBatch::from)
    }

    #[pyo3(signature = (*, threads = None))]
    fn solve(&self, py: Python, threads: Option<&Object>) -> PyResult<PyBatchSolution> {
        PyBatchSolution::of(py, in_parallel(py, threads, |workers| self.batch.solve(workers))?)
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let array = arrays::zeros(py, self.batch.len(), observation::LEN)?;
        let mut borrowed = array.try_readwrite()?;
        let rows = borrowed.as_slice_mut()?.as_chunks_mut().0;
        interruptible(py, |cancel| {
            self.batch.positions().zip(rows).try_for_each(|(position, out)| {
                observation::write(&position.view(position.turn), CardSet::EMPTY, out);
                cancel.tick(1)
            })
        })?;
        drop(borrowed);
        arrays::freeze(array.into_any())
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (dict, seats) = (PyDict::new(py), Seat::all(self.players()));
        for seat in seats.clone() {
            dict.set_item(format!("hand_{seat}"), self.column(py, |position| position.hands[seat].0)?)?;
        }
        dict.set_item("loose", self.loose(py)?)?;
        dict.set_item("built", self.column(py, |position| (position.table.cards() - position.table.loose).0)?)?;
        dict.set_item("turn", self.turn(py)?)?;
        dict.set_item("stock_size", self.column(py, |position| position.stock.len() as i64)?)?;
        for seat in seats.clone() {
            dict.set_item(format!("pile_{seat}"), self.column(py, |position| position.piles[seat].0)?)?;
        }
        dict.set_item("last", self.column(py, |position| position.last.map_or(-1, |seat| i64::from(seat.get())))?)?;
        for seat in seats {
            dict.set_item(format!("sweeps_{seat}"), self.column(py, |position| i64::from(position.sweeps[seat]))?)?;
        }
        for (side, points) in self.points(py)?.getattr("T")?.try_iter()?.enumerate() {
            dict.set_item(format!("points_{side}"), points?)?;
        }
        dict.set_item("is_over", self.is_over(py)?)?;
        Ok(dict)
    }

    fn __len__(&self) -> usize {
        self.batch.len()
    }

    fn __getitem__(&self, key: &Object) -> PyResult<Py<PyAny>> {
        let (py, batch) = (key.py(), &self.batch);
        match Picked::read(key, batch.len(), "row")? {
            Picked::One(row) => PyPosition::of(py, batch.position(row)).map(Py::into_any),
            Picked::Many(rows) => {
                let picked = in_parallel(py, None, |workers| {
                    Batch::from_fn(batch.game(), rows.len(), Workers::QUICK_ROWS, workers, |index, _| {
                        Ok(batch.position(rows[index]))
                    })
                })?;
                Py::new(py, PyBatch::from(picked)).map(Py::into_any)
            }
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        arrays::items(this)
    }

    fn __eq__(&self, other: &PyBatch) -> bool {
        self.batch == other.batch
    }

    fn __hash__(&self) -> u64 {
        self.batch.identity().hash
    }

    fn __repr__(&self) -> String {
        let (players, rules) = self.batch.game();
        format!("<Batch: {}, {players} players, {rules}>", counted(self.batch.len() as u64, "position"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let mut columns = <[Vec<u8>; COLUMNS]>::default();
        py.detach(|| self.batch.positions().try_for_each(|position| pack(&position, &mut columns)))?;
        let columns = columns.into_iter().map(|column| arrays::bytes(py, column.into_iter().map(|byte| [byte])));
        let fields = (self.players(), self.rules(), columns.collect::<PyResult<Vec<_>>>()?);
        Ok((py.get_type::<Self>().getattr("_restore")?, fields.into_pyobject(py)?.into_any()))
    }

    /// For pickle.
    #[staticmethod]
    fn _restore(players: &Object, rules: &Object, columns: [Bound<PyBytes>; COLUMNS]) -> PyResult<PyBatch> {
        let (py, game @ (players, rules)) = (rules.py(), read_game(Some(players), Some(rules))?);
        let (mut batch, mut columns) =
            (Batch::with_capacity(players, rules, 0)?, columns.each_ref().map(|c| c.as_bytes()));
        py.detach(|| {
            while columns.iter().any(|column| !column.is_empty()) {
                let position = unpack(&mut columns, rules).filter(|position| (position.players, rules) == game);
                batch.push(&position.ok_or_else(damaged_pickle)?)?;
            }
            Ok(batch.into())
        })
    }
}
