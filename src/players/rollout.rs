//! Values moves by dealing the hidden cards many ways and playing each deal on.
//!
//! In a deal, every seat chooses from its own view, so nobody acts on cards that they could not have seen. Every move
//! meets the same deals, which takes most of the luck out of the differences between them.

use std::iter::repeat_with;

use super::belief::{Belief, World};
use super::budget::Budget;
use super::greedy;
use super::network::{TRAINED, first_choice};
use crate::round::Move;
use crate::watch::{Stopped, Watch};

/// A deal is played on until the mover has chosen this many more moves, and the network judges the last.
const HORIZON: u32 = 2;
/// The network's guess counts as this many deals, so that a few lucky ones cannot outweigh it.
const GUESS_WEIGHT: f64 = 20.0;

/// A move, and what has come of it so far.
#[derive(Clone, Copy)]
pub struct Trial {
    pub mv: Move,
    /// The network's estimate, with no search.
    pub guess: f32,
    total: f64,
    deals: u32,
}

impl Trial {
    pub fn new(mv: Move, guess: f32) -> Trial {
        Trial { mv, guess, total: 0.0, deals: 0 }
    }

    /// The expected final lead.
    pub fn value(&self) -> f32 {
        ((self.total + GUESS_WEIGHT * f64::from(self.guess)) / (f64::from(self.deals) + GUESS_WEIGHT)) as f32
    }
}

/// Plays deals on until the budget is spent, and then puts the best move first.
pub fn run(trials: &mut [Trial], belief: &mut Belief, budget: Budget, watch: &mut Watch) -> Result<(), Stopped> {
    budget.run(watch, |watch| repeat_with(|| try_in(belief.draw(), trials, watch)).collect::<Result<(), _>>())?;
    trials.sort_by(|a, b| b.value().total_cmp(&a.value()));
    Ok(())
}

/// Plays one deal on from each move. If it is stopped, no move's record changes.
fn try_in(world: World, trials: &mut [Trial], watch: &mut Watch) -> Result<(), Stopped> {
    watch.tick(trials.len() as u32)?;
    let leads: Vec<f32> = trials.iter().map(|trial| play_on(&world, trial.mv, watch)).collect::<Result<_, _>>()?;
    for (trial, lead) in trials.iter_mut().zip(leads) {
        trial.total += f64::from(lead);
        trial.deals += 1;
    }
    Ok(())
}

/// The lead that the mover can expect after `mv`. The last deal is played to its end.
fn play_on(world: &World, mv: Move, watch: &mut Watch) -> Result<f32, Stopped> {
    let (seat, mut position) = (world.deal.turn, world.deal.after(mv));
    let (side, mut own_moves) = (position.rules.side_of(seat), 0);
    while !position.is_over() {
        if world.rivals_are_greedy && position.rules.side_of(position.turn) != side {
            position.play(greedy::choose(&position.mover(), watch)?);
            continue;
        }
        let (mv, lead) = first_choice(&TRAINED, &position.view(position.turn), world.rivals_are_greedy, watch)?;
        own_moves += u32::from(position.turn == seat);
        if own_moves == HORIZON && !position.stock.is_empty() {
            return Ok(lead);
        }
        position.play(mv);
    }
    Ok(position.lead(side) as f32)
}
