//! Moves ranked by the lead that they can be expected to bring.

use super::belief::Belief;
use super::budget::Budget;
use super::expert::{DEFAULT_WORK, EXACT_WORK, favourites, guess};
use super::memory::Memory;
use super::reason::reason;
use super::rollout::{self, Trial};
use crate::cards::CardSet;
use crate::movegen::Everything;
use crate::round::{Move, Position, Rng, Sampler, Score, View};
use crate::rules::{HouseRule, Rules};
use crate::solver;
use crate::watch::{Stopped, Watch};

/// At least this many moves are searched, however few are asked for, so that the best does not depend on the limit.
const FEWEST_SEARCHED: usize = 20;
/// A person waits for it, and not a match, so advice gets several times the work of a move.
const MORE_WORK: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub mv: Move,
    /// The final lead of the mover's side over the best other side.
    pub value: f32,
    /// Whether the value can be forced, and is no estimate.
    pub exact: bool,
    pub reason: String,
}

/// The best `limit` moves, best first, and then `include` if it is not among them. `include` is a legal move.
pub fn advise(
    view: &View,
    limit: usize,
    include: Option<Move>,
    seed: u64,
    watch: &mut Watch,
) -> Result<Vec<Advice>, Stopped> {
    let sampler = Sampler::new(view);
    let deal = sampler.sample(&mut Rng::new(seed));
    let mut exact = None;
    if sampler.is_certain() {
        exact = Budget::Work(MORE_WORK * EXACT_WORK).run(watch, |watch| solved(&deal, watch))?;
    }
    let is_exact = exact.is_some();
    let ranked = match exact {
        Some(ranked) => ranked,
        None => {
            let mut trials = shortlist(&deal, limit.max(FEWEST_SEARCHED), include, watch)?;
            let budget = Budget::Work(MORE_WORK * DEFAULT_WORK);
            let mut belief = Belief::new(sampler, &Memory::default(), seed, budget, watch)?;
            rollout::run(&mut trials, &mut belief, budget, watch)?;
            let most = widest_lead(view.rules);
            trials.iter().map(|trial| (trial.mv, trial.value().clamp(-most, most))).collect()
        }
    };
    let wanted = ranked.into_iter().enumerate().filter(|&(place, (mv, _))| place < limit || Some(mv) == include);
    Ok(wanted.map(|(_, (mv, value))| Advice { mv, value, exact: is_exact, reason: reason(view, mv) }).collect())
}

/// The network can overshoot in a round that is already won. Sweeps have no useful limit.
fn widest_lead(rules: Rules) -> f32 {
    let everything = Score::of_cards(CardSet::ALL, rules).total()
        + rules.prizes(Default::default()).cards
        + rules.prizes(Default::default()).spades;
    if rules.has(HouseRule::Sweeps) { f32::INFINITY } else { everything as f32 }
}

/// Every move with its exact value.
fn solved(deal: &Position, watch: &mut Watch) -> Result<Vec<(Move, f32)>, Stopped> {
    let moves = solver::solve_watched(deal, true, None, watch)?.moves.into_iter().flatten();
    Ok(moves.map(|(mv, value)| (mv, value.lead as f32)).collect())
}

/// The network's `count` favourite moves, and `include`.
fn shortlist(deal: &Position, count: usize, include: Option<Move>, watch: &mut Watch) -> Result<Vec<Trial>, Stopped> {
    let mut trials = favourites(deal, Everything, &Memory::default(), watch)?;
    trials.truncate(count);
    if let Some(mv) = include.filter(|&mv| trials.iter().all(|trial| trial.mv != mv)) {
        trials.push(guess(&deal.view(deal.turn), mv, &Memory::default()));
    }
    Ok(trials)
}
