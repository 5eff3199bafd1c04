//! Plays exactly when the hidden cards can be deduced, and otherwise searches over them.

use super::belief::Belief;
use super::budget::Budget;
use super::memory::Memory;
use super::network::{TRAINED, lead_after};
use super::rollout::{self, Trial};
use super::senses::Senses;
use super::{candidates, greedy};
use crate::movegen::{Distinct, Filter};
use crate::round::{Move, Position, Rng, Sampler, View};
use crate::solver;
use crate::watch::{Stopped, Watch};

/// The work for a move by default. A unit is one move judged by the network.
pub const DEFAULT_WORK: u32 = 40_000;
/// The solver's nodes for playing exactly. A last deal takes about a hundred, unless the table is crowded.
pub const EXACT_WORK: u32 = 500_000;
/// How many of the network's favourite moves are searched, and how many points behind its first choice they may be.
const MOST_SEARCHED: usize = 8;
const WIDEST_GAP: f32 = 1.5;

pub fn choose(view: &View, memory: &mut Memory, seed: u64, budget: Budget, watch: &mut Watch) -> Result<Move, Stopped> {
    memory.catch_up(view, watch)?;
    let mv = search(view, memory, seed, budget, watch)?;
    memory.note_choice(view, mv);
    Ok(mv)
}

fn search(view: &View, memory: &Memory, seed: u64, budget: Budget, watch: &mut Watch) -> Result<Move, Stopped> {
    let sampler = Sampler::new(view);
    let deal = sampler.sample(&mut Rng::new(seed));
    let mut trials = favourites(&deal, distinct(&deal), memory, watch)?;
    if trials.len() == 1 {
        return Ok(trials[0].mv);
    }
    if sampler.is_certain() {
        let exact = if let Budget::Work(_) = budget { Budget::Work(EXACT_WORK) } else { budget.share(3) };
        if let Some(solution) = exact.run(watch, |watch| solver::solve_watched(&deal, false, None, watch))? {
            // The trap is a luxury, so running out of work on it loses nothing.
            let trap = budget.run(watch, |watch| best_exactly(&deal, watch))?;
            return Ok(trap.map_or(solution.line[0], |(mv, _)| mv));
        }
    }
    trials.truncate(MOST_SEARCHED);
    let least = trials[0].guess - WIDEST_GAP;
    trials.retain(|trial| trial.guess >= least);
    if trials.len() == 1 {
        return Ok(trials[0].mv);
    }
    let (mut belief, mut budget) = (Belief::new(sampler, memory, seed, budget.share(4), watch)?, budget.rest(4));
    // Successive halving: each stage drops the worse half, so the work goes to telling the best moves apart.
    for stages_left in (1..=trials.len().next_power_of_two().ilog2()).rev() {
        rollout::run(&mut trials, &mut belief, budget.share(stages_left), watch)?;
        budget = budget.rest(stages_left);
        trials.truncate(trials.len().div_ceil(2));
    }
    Ok(trials[0].mv)
}

fn distinct(deal: &Position) -> Distinct {
    Distinct::new(&deal.mover(), deal.sides() == 2)
}

/// The mover's candidates, with the one that the network likes best first. Only the mover's view of `deal` is used.
pub fn favourites(
    deal: &Position,
    filter: impl Filter,
    memory: &Memory,
    watch: &mut Watch,
) -> Result<Vec<Trial>, Stopped> {
    let (view, mut trials) = (deal.view(deal.turn), vec![]);
    candidates::each(&view.mover(), filter, watch, |mv| trials.push(guess(&view, mv, memory)))?;
    trials.sort_by(|a, b| b.guess.total_cmp(&a.guess));
    Ok(trials)
}

/// A move with the network's estimate, against the mix of styles that the memory suggests.
pub fn guess(view: &View, mv: Move, memory: &Memory) -> Trial {
    let [skilled, greedy] = [false, true].map(|is_greedy| lead_after(&TRAINED, &Senses::new(view, is_greedy), mv));
    Trial::new(mv, skilled + memory.greedy_share() * (greedy - skilled))
}

/// An optimal move, and the final lead if every other side is greedy from here on. Of the optimal moves it is the one
/// that makes that lead highest: a trap that risks nothing.
fn best_exactly(deal: &Position, watch: &mut Watch) -> Result<(Move, i32), Stopped> {
    let (solution, filter) = (solver::solve_watched(deal, false, None, watch)?, distinct(deal));
    let mut best = (solution.line[0], i32::MIN);
    for mv in candidates::list(&deal.mover(), filter, watch)? {
        let mut next = deal.after(mv);
        if solver::value(&next, solution.side, None, watch)?.lead == solution.value {
            while !next.is_over() && next.rules.side_of(next.turn).get() != solution.side {
                next.play(greedy::choose(&next.mover(), watch)?);
            }
            let lead = if next.is_over() {
                next.lead(crate::rules::Side::new(solution.side))
            } else {
                best_exactly(&next, watch)?.1
            };
            best = std::cmp::max_by_key((mv, lead), best, |&(_, lead)| lead);
        }
    }
    Ok(best)
}
