//! The arguments that a position and a batch take alike.

use pyo3::prelude::*;

use super::args::{self, Object};
use super::players::read_strategy;
use super::rules::rules_or_standard;
use crate::batch::Playout;
use crate::error::Error;
use crate::round::validity;
use crate::rules::{MAX_PLAYERS, Rules, Seat};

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
