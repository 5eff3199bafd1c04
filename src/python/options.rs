//! The arguments that a position and a batch take alike.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::args::{self, Object};
use super::rules::rules_or_standard;
use crate::batch::Playout;
use crate::error::Error;
use crate::players::Strategy;
use crate::round::validity;
use crate::rules::{MAX_PLAYERS, Rules, Seat};
use crate::text::{joined, quoted};

/// The number of players, and rules that suit it.
pub fn read_game(players: Option<&Object>, rules: Option<&Object>) -> PyResult<(u8, Rules)> {
    let rules = rules_or_standard(rules)?;
    let players = players.map_or(Ok(2), |players| args::number(players, "players", 2..=MAX_PLAYERS))?;
    Ok((validity::players(players, rules).map_err(Error::from)?, rules))
}

/// By default it is the last seat, so that seat 0 leads.
pub fn read_dealer(dealer: Option<&Object>, players: u8) -> PyResult<Seat> {
    dealer.map_or(Ok(players - 1), |dealer| args::number(dealer, "dealer", 0..=players - 1)).map(Seat::new)
}

pub fn read_playout(player: &Object, plays: Option<&Object>, seed: Option<&Object>) -> PyResult<Playout> {
    let plays = plays.map_or(Ok(usize::MAX), |plays| args::number(plays, "plays", 0..=usize::MAX))?;
    Ok(Playout { strategy: read_strategy(player)?, plays, seed: args::seed(seed)? })
}

pub fn read_strategy(name: &Object) -> PyResult<Strategy> {
    let name = args::text(name, "a player's name", "text")?;
    let found = Strategy::NAMES.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(strategy, _)| strategy).ok_or_else(|| {
        let known = joined(Strategy::NAMES.map(|(_, name)| name), ", ");
        PyValueError::new_err(format!("there is no player called {}; the players are {known}", quoted(name)))
    })
}
