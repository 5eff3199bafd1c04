//! Plays exactly when the hidden cards can be deduced, and otherwise searches over them.

use super::budget::Budget;
use super::knowledge::Knowledge;
use super::network::NetworkKind;
use super::opponent::{OpponentModel, Style};
use super::search::{Limits, Search};
use super::{candidates, endgame};
use crate::cancel::{Cancellation, Cancelled};
use crate::round::{Move, View};

/// How many of the network's favourite moves are searched, and how many points behind its first choice they may be.
const MOST_SEARCHED: usize = 8;
const WIDEST_GAP: f32 = 1.5;
const LEAST_WORLDS: usize = 32;

/// The most work for a move by default. A unit is one move judged by the network, which takes a wide one twice as long.
pub fn default_work(view: &View) -> u32 {
    if NetworkKind::of(view.rules, view.players).blocks() > 1 { 125_000 } else { 250_000 }
}

pub fn choose(knowledge: &Knowledge, seed: u64, budget: Budget, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
    let view = knowledge.view;
    if let [only] = candidates::all(view, cancel)?[..] {
        return Ok(only);
    }
    let model = OpponentModel::new(knowledge, cancel)?;
    if let Some(deal) = endgame::deduced(view) {
        let chance = |style| model.chance_of(view.seat.next(view.players), style);
        let dupe = if chance(Style::Counter) > chance(Style::Greedy) { Style::Counter } else { Style::Greedy };
        if let Some(mv) = endgame::choose(&deal, knowledge.scores, dupe, budget, cancel)? {
            return Ok(mv);
        }
    }
    let search = Search::new(knowledge, &model);
    let mut trials = search.guess(&candidates::distinct(view, cancel)?);
    trials.truncate(MOST_SEARCHED);
    let least = trials[0].value().lead - WIDEST_GAP;
    trials.retain(|trial| trial.value().lead >= least);
    Ok(search.run(trials, Limits { budget, least_worlds: LEAST_WORLDS, finalists: 1 }, seed, cancel)?[0].mv)
}
