//! Moves ranked by what they can be expected to bring.

use std::cmp::Reverse;
use std::time::Duration;

use super::budget::Budget;
use super::endgame::{EXACT_WORK, deduced};
use super::evaluator::{Prospect, going_on};
use super::explanations::explain;
use super::gains::{Gains, slot_of};
use super::knowledge::Knowledge;
use super::opponent::OpponentModel;
use super::search::{Limits, Search, Valued};
use super::worth::{Worth, appeal};
use super::{candidates, expert, margins};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{Card, CardSet};
use crate::movegen::Turn;
use crate::round::{Move, Position, View};
use crate::solver::{self, Evaluation};

/// At least this many moves are searched, however few are asked for, so that the best does not depend on the limit.
const FEWEST_SEARCHED: usize = 20;
/// Even a poor move's value is shown, so each meets this many worlds, and a few go on to the end.
const LEAST_WORLDS: usize = 150;
const FINALISTS: usize = 3;
/// A chance is given to this precision. Only a proven one is 0 or 1.
const CHANCE_STEPS: f32 = 1000.0;
/// The same for a lead. Moves that are equal to these precisions tie.
const LEAD_STEPS: f32 = 100.0;
/// Half of a 95% interval, in standard errors: Student's t for the search's 20 batches.
const HALF_WIDTH: f32 = 2.09;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub mv: Move,
    /// The final lead of the mover's side over the best other side.
    pub value: f32,
    /// Whether the value can be forced, and is no estimate.
    pub exact: bool,
    /// Half the width of the 95% interval that sampling leaves on the value.
    pub uncertainty: f32,
    pub reason: String,
    /// The chance that the mover's side wins the game, if the scores are known.
    pub win_chance: Option<f32>,
}

/// What is asked of [`advise`].
#[derive(Clone, Copy)]
pub struct Request {
    pub limit: usize,
    /// A legal move that is valued in any case.
    pub include: Option<Move>,
    pub seed: u64,
    pub time_limit: Option<Duration>,
}

/// The best `limit` moves, best first and ties as a person would pick them, and then `include` if it is not among them.
pub fn advise(knowledge: &Knowledge, request: Request, cancel: &mut Cancellation) -> Result<Vec<Advice>, Cancelled> {
    let (budget, mut exact) = (Budget::new(request.time_limit, expert::default_work(knowledge.view)), None);
    if let Some(deal) = deduced(knowledge.view) {
        exact = budget.half_or(EXACT_WORK).run(cancel, |cancel| solved(&deal, knowledge.scores, cancel))?;
    }
    let is_exact = exact.is_some();
    let ranked = exact.map_or_else(|| estimated(knowledge, request, budget, cancel), Ok)?;
    let wanted =
        ranked.iter().enumerate().filter(|&(place, each)| place < request.limit || Some(each.mv) == request.include);
    let advice = |(_, &own): (usize, &Valued)| {
        cancel.poll()?;
        Ok(Advice {
            mv: own.mv,
            value: own.prospect.lead,
            exact: is_exact,
            uncertainty: (HALF_WIDTH * own.variance.sqrt() * LEAD_STEPS).ceil() / LEAD_STEPS,
            reason: explain(knowledge.view, own, &ranked, is_exact),
            win_chance: knowledge.scores.map(|_| own.prospect.chance),
        })
    };
    wanted.map(advice).collect()
}

/// Every move with its exact lead and outcome. If the game goes on, the chance is still an estimate.
fn solved(deal: &Position, scores: Option<&[u32]>, cancel: &mut Cancellation) -> Result<Vec<Valued>, Cancelled> {
    let solution = solver::solve_cancellable(deal, true, scores, cancel)?;
    let end = solution.line.iter().fold(deal.clone(), |position, &mv| position.after(mv));
    let (view, scores) = (deal.view(deal.turn), scores.map(|scores| end.round_end(scores).scores));
    let prospect = |Evaluation { outcome, lead }| {
        let chance = match (outcome, &scores) {
            (0, Some(scores)) => unproven(going_on(&view, scores, (lead - solution.value) as f32)),
            _ => f32::from(outcome > 0),
        };
        Prospect { lead: lead as f32, chance }
    };
    let valued = |&(mv, evaluation): &_| Valued { mv, prospect: prospect(evaluation), variance: 0.0 };
    let mut moves = solution.moves.clone().unwrap_or_default();
    moves.sort_by_key(|&(mv, evaluation)| Reverse((evaluation, appeal(mv, deal.rules))));
    Ok(moves.iter().map(valued).collect())
}

/// The network's favourite moves, and `include`, each with the search's value.
fn estimated(
    knowledge: &Knowledge,
    request: Request,
    budget: Budget,
    cancel: &mut Cancellation,
) -> Result<Vec<Valued>, Cancelled> {
    let (view, model) = (knowledge.view, OpponentModel::new(knowledge, cancel)?);
    let search = Search::new(knowledge, &model);
    let mut trials = search.guess(&candidates::all(view, cancel)?);
    trials.truncate(request.limit.max(FEWEST_SEARCHED));
    let missing = request.include.filter(|&mv| trials.iter().all(|trial| trial.mv != mv));
    trials.extend(search.guess(missing.as_slice()));
    let limits = Limits { budget, least_worlds: LEAST_WORLDS, finalists: FINALISTS };
    let (mut ranked, widest) = (search.run(trials, limits, request.seed, cancel)?, widest_lead(view));
    for Valued { prospect: Prospect { lead, chance }, .. } in &mut ranked {
        *lead = (lead.clamp(-widest, widest) * LEAD_STEPS).round() / LEAD_STEPS;
        *chance = knowledge.scores.map_or(0.0, |_| unproven(*chance));
    }
    let steps =
        |Prospect { lead, chance }| [chance * CHANCE_STEPS, lead * LEAD_STEPS].map(|steps| steps.round() as i32);
    ranked.sort_by_key(|each| Reverse((steps(each.prospect), appeal(each.mv, view.rules))));
    Ok(ranked)
}

fn unproven(chance: f32) -> f32 {
    (chance * CHANCE_STEPS).round().clamp(1.0, CHANCE_STEPS - 1.0) / CHANCE_STEPS
}

/// A move that was dropped early is valued by a difference, which can overshoot. Sweeps have no useful limit.
fn widest_lead(view: &View) -> f32 {
    let has_sweeps = view.rules.is_sweep(CardSet::EMPTY, 1);
    if has_sweeps { f32::INFINITY } else { margins::total(&margins::at_stake(CardSet::ALL, view.pot, view.rules)) }
}

/// The unseen cards that could capture something after that legal move, those that could take most first.
pub fn threats(view: &View, mv: Move) -> Vec<Card> {
    let table = view.table.after(mv, view.seat);
    let gains = Gains::on(&table, view.rules, Worth::new(view.rules, view.pot));
    let mut cards = Vec::from_iter(Turn::new(CardSet::EMPTY, &table, view.seat, view.rules).takers() & view.unseen());
    cards.sort_by_key(|&card| Reverse(gains.get(slot_of(card, view.rules))));
    cards
}
