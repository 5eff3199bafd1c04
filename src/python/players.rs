//! The built-in players, advice and beliefs. `casino/players.py` is their public face.

use std::sync::atomic::Ordering;
use std::time::Duration;

use docstrings::documented;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::args::{self, Object};
use super::batch::{PyBatch, in_parallel};
use super::classes::{PyPosition, PyView, mover_of, read_view};
use super::interrupt::interruptible;
use super::moves::{GivenMove, PyMove};
use super::options::read_strategy;
use crate::batch::{Batch, MAX_ROWS};
use crate::error::Error;
use crate::players::{self, Advice, Knowledge, Player, Request};
use crate::round::{Past, Position};
use crate::rules::Side;

#[documented(BuiltInPlayer)]
#[pyclass(name = "BuiltInPlayer", module = "casino._core", frozen)]
pub struct PyPlayer(Player);

/// An endless time is no limit.
fn read_time_limit(limit: Option<&Object>) -> PyResult<Option<Duration>> {
    limit.map_or(Ok(None), |limit| Ok(Duration::try_from_secs_f64(args::seconds(limit, "time_limit")?).ok()))
}

#[documented(BuiltInPlayer)]
#[pymethods]
impl PyPlayer {
    #[new]
    #[pyo3(signature = (name, seed = None, time_limit = None, draws = 0))]
    fn new(name: &Object, seed: Option<&Object>, time_limit: Option<&Object>, draws: u64) -> PyResult<PyPlayer> {
        let player = Player::new(read_strategy(name)?, args::seed(seed)?, read_time_limit(time_limit)?);
        player.draws.store(draws, Ordering::Relaxed);
        Ok(PyPlayer(player))
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.0.strategy.name()
    }

    #[getter]
    fn time_limit(&self) -> Option<f64> {
        self.0.time_limit.map(|limit| limit.as_secs_f64())
    }

    fn choose(&self, view: &Object) -> PyResult<PyMove> {
        let (py, (past, scores), view) = (view.py(), read_context(view), read_view(view)?);
        mover_of(&view)?;
        if view.is_over() {
            return Err(Error::NoSuchMove("the round is over, so there is no move to choose".into()).into());
        }
        interruptible(py, |cancel| self.0.choose_informed(&view, past, scores, cancel)).map(PyMove::from)
    }

    fn __repr__(&self) -> String {
        let time_limit = self.time_limit().map_or_else(String::new, |seconds| format!(", time_limit={seconds}"));
        format!("player('{}', seed={}{time_limit})", self.name(), self.0.seed)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, u64, Option<f64>, u64)) {
        (py.get_type::<Self>(), (self.name(), self.0.seed, self.time_limit(), self.0.draws.load(Ordering::Relaxed)))
    }
}

/// A view's history and scores. Text has neither.
fn read_context<'a>(view: &'a Object) -> (&'a Past, Option<&'a [u32]>) {
    view.cast::<PyView>().map_or((&Past::Unknown, None), |view| (&view.get().past, view.get().scores.as_deref()))
}

/// The fields of a `casino.Advice`.
type AdviceFields = (PyMove, f32, bool, String, Option<f32>, f32);

#[pyfunction]
pub fn rank_moves(
    view: &Object,
    limit: &Object,
    include: Option<&Object>,
    seed: &Object,
    time_limit: Option<&Object>,
) -> PyResult<Vec<AdviceFields>> {
    let (py, (past, scores), view) = (view.py(), read_context(view), read_view(view)?);
    let turn = mover_of(&view)?;
    let request = Request {
        limit: args::number(limit, "limit", 1..=usize::MAX)?,
        seed: args::seed(Some(seed))?,
        include: include.map(|mv| PyResult::Ok(GivenMove::read(mv)?.legal_in(turn)?)).transpose()?,
        time_limit: read_time_limit(time_limit)?,
    };
    if view.is_over() {
        return Ok(vec![]);
    }
    let ranked = interruptible(py, |cancel| players::advise(&Knowledge::new(&view, past, scores), request, cancel))?;
    let fields =
        |each: Advice| (each.mv.into(), each.value, each.exact, each.reason, each.win_chance, each.uncertainty);
    Ok(ranked.into_iter().map(fields).collect())
}

#[pyfunction]
pub fn threats(view: &Object, r#move: &Object) -> PyResult<Vec<u32>> {
    let view = read_view(view)?;
    let mv = GivenMove::read(r#move)?.legal_in(mover_of(&view)?)?;
    Ok(players::threats(&view, mv).into_iter().map(|card| card.rank().get().into()).collect())
}

#[pyfunction]
pub fn hand_chances(view: &Object, seed: &Object) -> PyResult<Vec<(Vec<f64>, Vec<f64>)>> {
    let (py, (past, _), seed, view) = (view.py(), read_context(view), args::seed(Some(seed))?, read_view(view)?);
    let seats = interruptible(py, |cancel| players::beliefs(&Knowledge::new(&view, past, None), seed, cancel))?;
    Ok(seats.into_iter().map(|seat| (seat.cards, seat.ranks)).collect())
}

#[pyfunction]
pub fn likely_deals(view: &Object, count: &Object, seed: Option<&Object>) -> PyResult<PyBatch> {
    let (py, (past, _), seed, view) = (view.py(), read_context(view), args::seed(seed)?, read_view(view)?);
    let rows = args::number(count, "count", 0..=MAX_ROWS)?;
    let mut batch = Batch::with_capacity(view.players, view.rules, rows)?;
    let knowledge = Knowledge::new(&view, past, None);
    in_parallel(py, None, |workers| {
        players::likely_deals(&knowledge, rows, seed, |deal| batch.push(&deal), workers.cancel)
    })?;
    Ok(batch.into())
}

/// Each side's lead, each seat's seconds, and the moves if they are kept.
type PlayedRound = (Vec<i32>, Vec<f64>, Vec<PyMove>);

/// Many rounds go in one call, so that threads seldom wait for the GIL.
#[pyfunction]
pub fn play_rounds(
    py: Python,
    tables: Vec<(Bound<PyPosition>, Vec<Bound<PyPlayer>>)>,
    keep_moves: bool,
) -> PyResult<Vec<PlayedRound>> {
    let tables: Vec<(Position, Vec<&Player>)> = tables
        .iter()
        .map(|(start, players)| (start.get().0.clone(), players.iter().map(|each| &each.get().0).collect()))
        .collect();
    if tables.iter().any(|(start, players)| players.len() != usize::from(start.players)) {
        return Err(PyValueError::new_err("there must be one player for each seat"));
    }
    interruptible(py, |cancel| {
        let play = |(mut position, players): (Position, Vec<&Player>)| {
            let mut moves = Vec::new();
            let keep = |mv| moves.extend(keep_moves.then(|| PyMove::from(mv)));
            let thought = players::play_round(&mut position, &players, keep, cancel)?;
            let seconds = thought[..players.len()].iter().map(Duration::as_secs_f64).collect();
            Ok((Side::all(position.sides()).map(|side| position.lead(side)).collect(), seconds, moves))
        };
        tables.into_iter().map(play).collect()
    })
}
