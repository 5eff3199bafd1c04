//! The episodes behind `casino.gym_env` and `casino.vector_env`.

use numpy::{PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::arrays;
use super::positions::PyBatch;
use super::work::for_each_row;
use crate::batch::environment::{Actions, Episode, Opponent, Options, Transition, change_all, observation};
use crate::batch::{Batch, Workers};
use crate::cancel::{Cancellation, Cancelled};
use crate::players::Strategy;
use crate::python::args::{self, Object, damaged_pickle};
use crate::python::callback::call_method;
use crate::python::classes::{PyPosition, PyView, read_position};
use crate::python::errors::InvalidPositionError;
use crate::python::interrupt::interruptible;
use crate::python::moves::{GivenMove, PyMove};
use crate::python::options::read_game;
use crate::python::options::read_strategy;
use crate::python::rules::PyRules;
use crate::round::{Move, Past, Position, Rng};
use crate::rules::{Rules, Seat};

/// They take about 2 GB with the arrays of one step.
const MAX_EPISODES: usize = 1_000_000;

/// The observations, the rewards, the terminations and the infos.
type Arrays<'py> = (Object<'py>, Object<'py>, Object<'py>, Bound<'py, PyDict>);
/// An episode in a pickle: its seed, the learner's seat, the start, the moves, and the actions since.
type Saved<P, M> = (u64, u8, P, Vec<M>, Vec<i64>);

#[pyclass(name = "Episodes", module = "casino._core")]
pub struct PyEpisodes {
    episodes: Vec<Episode>,
    /// A built-in player's name, or a player.
    opponent: Option<Py<PyAny>>,
    /// What that name stands for.
    strategy: Option<Strategy>,
    game: (u8, Rules),
    skips_forced: bool,
    threads: usize,
    /// It is not before the first reset, nor after an error has left some episode part-way through a step.
    #[pyo3(get)]
    is_ready: bool,
}

impl PyEpisodes {
    /// Changes every episode, and gives what the learners then see.
    fn change<'py>(
        &mut self,
        py: Python<'py>,
        change: impl Fn(usize, &mut Episode, &Options<PyErr>, &mut Cancellation) -> PyResult<Transition> + Sync,
    ) -> PyResult<Arrays<'py>> {
        let (rows, (players, rules), threads) = (self.episodes.len(), self.game, self.threads);
        let strategy = self.strategy;
        let choose = self.opponent.as_ref().map(|player| {
            move |episode: &Episode, cancel: &mut Cancellation| match strategy {
                Some(strategy) => Ok(episode.choice_of(strategy, cancel)?),
                None => choice_of(player, episode),
            }
        });
        let opponent = choose.as_ref().map(|choose| choose as Opponent<_>);
        let options = Options { opponent, skips_forced: self.skips_forced };

        let (observations, masks) =
            (arrays::zeros(py, rows, observation::LEN)?, arrays::zeros(py, rows, Actions::count(rules))?);
        let mut borrowed = (observations.try_readwrite()?, masks.try_readwrite()?);
        let (outputs, episodes) = ((borrowed.0.as_slice_mut()?, borrowed.1.as_slice_mut()?), &mut self.episodes);
        self.is_ready = false;
        let transitions = interruptible(py, |cancel| {
            let change = |row, episode: &mut Episode, cancel: &mut Cancellation| change(row, episode, &options, cancel);
            Ok(change_all(episodes, outputs, &mut Workers { threads, cancel }, change))
        })??;
        self.is_ready = true;

        let infos = PyDict::new(py);
        infos.set_item("action_mask", masks)?;
        infos.set_item("seat", column(py, &transitions, |each| i64::from(each.seat.get()))?)?;
        infos.set_item("illegal", column(py, &transitions, |each| each.was_illegal)?)?;
        if opponent.is_none() {
            let rewards =
                transitions.iter().flat_map(|each| each.rewards.map(f64::from).into_iter().take(players.into()));
            infos.set_item("rewards", arrays::shaped(py, rewards.collect(), (rows, players.into()))?)?;
        }
        let rewards = column(py, &transitions, |each| f64::from(each.reward))?;
        Ok((observations.into_any(), rewards, column(py, &transitions, |each| each.is_over)?, infos))
    }

    /// Each episode's next seed, or `None` for the one that follows its last.
    fn read_seeds(&self, given: Option<&Object>) -> PyResult<Vec<Option<u64>>> {
        let (rows, mut seeds) = (self.episodes.len(), vec![]);
        let Some(given) = given else { return Ok(vec![None; rows]) };
        if args::collection(given).is_none() {
            let first = args::seed(Some(given))?;
            return Ok((0..rows).map(|row| Some(first.wrapping_add(row as u64))).collect());
        }
        for_each_row(given, ("seed", "an int or a list"), |seed| {
            seeds.push((!seed.is_none()).then(|| args::seed(Some(&seed))).transpose()?);
            Ok(())
        })?;
        if seeds.len() != rows {
            return Err(PyValueError::new_err(format!("a list needs {rows} seeds, one a row, not {}", seeds.len())));
        }
        Ok(seeds)
    }
}

fn column<'py, T: numpy::Element>(
    py: Python<'py>,
    transitions: &[Transition],
    entry: impl Fn(&Transition) -> T,
) -> PyResult<Object<'py>> {
    arrays::copied(py, &Vec::from_iter(transitions.iter().map(entry)))
}

/// The move of a player that is written in Python. It is given the round's plays.
fn choice_of(player: &Py<PyAny>, episode: &Episode) -> PyResult<Move> {
    let ask = |py: Python| {
        let view =
            PyView::with(py, episode.position.view(episode.position.turn), Past::Round(episode.history()), None)?;
        let chosen = call_method(player.bind(py), intern!(py, "choose"), (view,))?;
        Ok(GivenMove::read(&chosen)?.legal_in(episode.position.mover())?)
    };
    // There is nothing to attach to while Python shuts down around a daemon thread.
    Python::try_attach(ask).unwrap_or_else(|| Err(Cancelled.into()))
}

#[pymethods]
impl PyEpisodes {
    #[new]
    fn new(
        num_envs: &Object,
        opponent: Option<Object>,
        players: &Object,
        rules: &Object,
        skip_forced: bool,
        threads: Option<&Object>,
    ) -> PyResult<PyEpisodes> {
        let strategy =
            opponent.as_ref().filter(|name| name.is_instance_of::<PyString>()).map(read_strategy).transpose()?;
        let (rows, game) =
            (args::number(num_envs, "num_envs", 1..=MAX_EPISODES)?, read_game(Some(players), Some(rules))?);
        let mut seeds = Rng::new(args::seed(None)?);
        Ok(PyEpisodes {
            threads: args::threads(threads)?,
            episodes: (0..rows).map(|_| Episode::deal(game.0, game.1, seeds.next_u64())).collect(),
            opponent: opponent.map(Bound::unbind),
            strategy,
            game,
            skips_forced: skip_forced,
            is_ready: false,
        })
    }

    #[pyo3(signature = (seed, rows = None, position = None, seat = None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<&Object>,
        rows: Option<Vec<bool>>,
        position: Option<&Object>,
        seat: Option<&Object>,
    ) -> PyResult<Arrays<'py>> {
        let (seeds, game @ (players, rules)) = (self.read_seeds(seed)?, self.game);
        let start = position.map(|position| checked_start(position, game)).transpose()?;
        let seat = seat.map(|seat| args::seat(seat, players)).transpose()?.or(start.as_ref().map(|start| start.turn));
        if let Some((start, seat)) =
            start.as_ref().zip(seat).filter(|(start, seat)| start.hands[*seat].is_empty() && start.stock.is_empty())
        {
            return Err(InvalidPositionError::new_err(format!("seat {seat} has no play left in '{start}'")));
        }
        if !self.is_ready && rows.iter().flatten().any(|is_picked| !is_picked) {
            return Err(PyValueError::new_err("reset every row first, before only some"));
        }
        self.change(py, |row, episode, options, cancel| {
            if rows.as_ref().is_some_and(|rows| rows.get(row) == Some(&false)) {
                return Ok(episode.standing());
            }
            let dealt = seeds[row].map_or_else(|| episode.next(), |seed| Episode::deal(players, rules, seed));
            *episode = Episode::new(start.clone().unwrap_or(dealt.start), seat, dealt.seed);
            episode.begin(options, cancel)
        })
    }

    fn step<'py>(&mut self, actions: &Object<'py>) -> PyResult<Arrays<'py>> {
        let (array, rows) = (arrays::as_array(actions)?, self.episodes.len());
        if array.shape() != [rows] {
            let shape = array.getattr("shape")?;
            return Err(PyValueError::new_err(format!(
                "actions must have the shape ({rows},), one a row, not {shape}"
            )));
        }
        let numbers = arrays::integers(&array, "actions", "ints")?;
        self.change(actions.py(), |row, episode, options, cancel| episode.step(numbers[row], options, cancel))
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let actions = Actions::count(self.game.1);
        let masks = arrays::zeros(py, self.episodes.len(), actions)?;
        let mut borrowed = masks.try_readwrite()?;
        let rows = borrowed.as_slice_mut()?.chunks_exact_mut(actions);
        self.episodes.iter().zip(rows).for_each(|(episode, mask)| episode.allowed().write(mask));
        Ok(masks.into_any())
    }

    fn positions(&self) -> PyResult<PyBatch> {
        let mut batch = Batch::with_capacity(self.game.0, self.game.1, self.episodes.len())?;
        self.episodes.iter().try_for_each(|episode| batch.push(&episode.position))?;
        Ok(batch.into())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (players, rules) = self.game;
        (self.episodes.len(), &self.opponent, players, PyRules(rules), self.skips_forced, self.threads)
            .into_pyobject(py)
    }

    fn __getstate__(&self, py: Python) -> PyResult<Vec<Saved<Py<PyPosition>, PyMove>>> {
        let save = |episode: &Episode| {
            let (start, moves) =
                (PyPosition::of(py, episode.start.clone())?, episode.moves.iter().copied().map(PyMove::from));
            Ok((episode.seed, episode.seat.get(), start, moves.collect(), episode.actions_since_move()))
        };
        self.episodes.iter().filter(|_| self.is_ready).map(save).collect()
    }

    fn __setstate__(&mut self, py: Python, saved: Vec<Saved<Object, PyRef<PyMove>>>) -> PyResult<()> {
        self.is_ready = saved.len() == self.episodes.len();
        let stay = |_: &Episode, _: &mut Cancellation| Err(damaged_pickle());
        let options = Options { opponent: self.opponent.as_ref().map(|_| &stay as Opponent<_>), skips_forced: false };
        for (episode, (seed, seat, start, moves, actions)) in self.episodes.iter_mut().zip(saved) {
            let seat = Seat::all(self.game.0).nth(seat.into()).ok_or_else(damaged_pickle)?;
            *episode = Episode::new(checked_start(&start, self.game)?, Some(seat), seed);
            for mv in moves {
                episode.play(GivenMove::Exact(mv.mv()).legal_in(episode.position.mover())?);
            }
            episode.advance(&options, &mut Cancellation::never())?;
            actions
                .into_iter()
                .try_for_each(|action| episode.step(action, &options, &mut Cancellation::never()).map(drop))?;
        }
        py.check_signals()
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.opponent)
    }
}

fn checked_start(position: &Object, (players, rules): (u8, Rules)) -> PyResult<Position> {
    let start = read_position(position)?;
    if (start.players, start.rules) != (players, rules) {
        return Err(InvalidPositionError::new_err(format!(
            "the environment is for {players} players and the rules '{rules}', \
             but the position has {} players and the rules '{}'",
            start.players, start.rules
        )));
    }
    if start.is_over() {
        return Err(InvalidPositionError::new_err("an episode cannot start from a round that is over"));
    }
    Ok(start)
}

#[pyfunction]
pub fn episode_start(position: &Object, players: u8, rules: &PyRules) -> PyResult<Py<PyPosition>> {
    PyPosition::of(position.py(), checked_start(position, (players, rules.0))?)
}
