//! Moves ranked by what they can be expected to bring.

use std::time::Duration;

use super::budget::Budget;
use super::endgame::{EXACT_WORK, deduced};
use super::explanations::{Valued, explain};
use super::knowledge::Knowledge;
use super::objective::{Prospect, going_on};
use super::opponent::OpponentModel;
use super::search::{Race, Search};
use super::{candidates, expert, margins};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::round::{Move, Position, View};
use crate::solver::{self, Evaluation};

/// At least this many moves are searched, however few are asked for, so that the best does not depend on the limit.
const FEWEST_SEARCHED: usize = 20;
/// Even a poor move's value is shown, so each meets this many worlds, and a few go on to the end.
const LEAST_WORLDS: u32 = 150;
const FINALISTS: usize = 3;
/// A chance is given to this precision. Only a proven one is 0 or 1.
const CHANCE_STEPS: f32 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub mv: Move,
    /// The final lead of the mover's side over the best other side.
    pub value: f32,
    /// Whether the value can be forced, and is no estimate.
    pub exact: bool,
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

/// The best `limit` moves, best first, and then `include` if it is not among them.
pub fn advise(knowledge: &Knowledge, request: Request, cancel: &mut Cancellation) -> Result<Vec<Advice>, Cancelled> {
    let (budget, mut exact) = (Budget::new(request.time_limit, expert::default_work(knowledge.view)), None);
    if let Some(deal) = deduced(knowledge.view) {
        exact = budget.half_or(EXACT_WORK).run(cancel, |cancel| solved(&deal, knowledge.scores, cancel))?;
    }
    let is_exact = exact.is_some();
    let ranked = exact.map_or_else(|| estimated(knowledge, request, budget, cancel), Ok)?;
    let wanted =
        ranked.iter().enumerate().filter(|&(place, (mv, _))| place < request.limit || Some(*mv) == request.include);
    let advice = |(_, &(mv, prospect)): (usize, &Valued)| {
        cancel.poll()?;
        let reason = explain(knowledge.view, (mv, prospect), ranked[0], is_exact);
        Ok(Advice {
            mv,
            value: prospect.lead,
            exact: is_exact,
            reason,
            win_chance: knowledge.scores.map(|_| prospect.chance),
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
    Ok(solution.moves.iter().flatten().map(|&(mv, evaluation)| (mv, prospect(evaluation))).collect())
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
    let race = Race { budget, least_worlds: LEAST_WORLDS, finalists: FINALISTS };
    let (mut ranked, widest) = (search.run(trials, race, request.seed, cancel)?, widest_lead(view));
    for (_, Prospect { lead, chance }) in &mut ranked {
        (*lead, *chance) = (lead.clamp(-widest, widest), knowledge.scores.map_or(0.0, |_| unproven(*chance)));
    }
    ranked.sort_by(|(_, a), (_, b)| b.chance.total_cmp(&a.chance).then(b.lead.total_cmp(&a.lead)));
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
