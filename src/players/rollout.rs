//! Values moves by dealing the hidden cards many ways and playing each deal on.
//!
//! In a deal, every seat chooses from its own view, so nobody acts on cards that they could not have seen. Every move
//! meets the same deals, which takes most of the luck out of the differences between them.

use super::budget::Budget;
use super::greedy;
use super::network::{TRAINED, first_choice};
use crate::deal::Rng;
use crate::moves::Move;
use crate::position::Position;
use crate::sample::Sampler;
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

pub struct Rollouts {
    sampler: Sampler,
    rng: Rng,
    /// Nothing is known of the rivals. They play like the network in half of the deals, and greedily in the others.
    rivals_are_greedy: bool,
}

impl Rollouts {
    pub fn new(sampler: Sampler, seed: u64) -> Rollouts {
        Rollouts { sampler, rng: Rng::new(seed), rivals_are_greedy: false }
    }

    /// Plays deals on until the budget is spent, and then puts the best move first.
    pub fn run(&mut self, trials: &mut [Trial], budget: Budget, watch: &mut Watch) -> Result<(), Stopped> {
        budget
            .run(watch, |watch| std::iter::repeat_with(|| self.try_deal(trials, watch)).collect::<Result<(), _>>())?;
        trials.sort_by(|a, b| b.value().total_cmp(&a.value()));
        Ok(())
    }

    /// Plays one more deal on from each move. If it is stopped, no move's record changes.
    fn try_deal(&mut self, trials: &mut [Trial], watch: &mut Watch) -> Result<(), Stopped> {
        watch.tick(trials.len() as u32)?;
        let deal = self.sampler.sample(&mut self.rng);
        let leads = trials.iter().map(|trial| self.play_on(deal.after(trial.mv), deal.turn, watch));
        let leads: Vec<f32> = leads.collect::<Result<_, _>>()?;
        for (trial, lead) in trials.iter_mut().zip(leads) {
            trial.total += f64::from(lead);
            trial.deals += 1;
        }
        self.rivals_are_greedy ^= true;
        Ok(())
    }

    /// The lead that `seat` can expect. The last deal is played to its end.
    fn play_on(&self, mut position: Position, seat: u8, watch: &mut Watch) -> Result<f32, Stopped> {
        let (side, mut own_moves) = (position.rules.side_of(seat), 0);
        while !position.is_over() {
            if self.rivals_are_greedy && position.rules.side_of(position.turn) != side {
                position.play(greedy::choose(&position.mover(), watch)?);
                continue;
            }
            let (mv, lead) = first_choice(&TRAINED, &position.view(position.turn), watch)?;
            own_moves += u32::from(position.turn == seat);
            if own_moves == HORIZON && !position.stock.is_empty() {
                return Ok(lead);
            }
            position.play(mv);
        }
        Ok(position.lead(side) as f32)
    }
}
