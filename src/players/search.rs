//! Values moves by drawing the hidden cards many ways, and playing each world on to the end of the deal.
//!
//! Nothing is private once a deal is over, so the network judges best there. Until then every seat chooses from its own
//! view, and nobody acts on cards that they could not have seen. Every move meets the same worlds, which takes most of
//! the luck out of the differences between them.

use super::budget::Budget;
use super::evaluator::{Evaluator, Prospect};
use super::features::Encoder;
use super::knowledge::Knowledge;
use super::network::{Network, Policy};
use super::opponent::{OpponentModel, Style};
use super::worlds::{World, Worlds};
use crate::cancel::{Cancellation, Cancelled};
use crate::round::{Move, Position, View};
use crate::rules::{HouseRule, Seat};

/// The network's guess counts as this many worlds, so that a few lucky ones cannot outweigh it.
const GUESS_WEIGHT: f32 = 25.0;
/// A move is dropped when it is this many standard errors behind the leader.
const HOPELESS: f32 = 2.5;
/// The work of a play, beside that of judging its moves.
const PLAY_WORK: u32 = 2;

/// A move, what it can be expected to bring, and the variance that sampling leaves in that lead.
#[derive(Clone, Copy)]
pub struct Valued {
    pub mv: Move,
    pub prospect: Prospect,
    pub variance: f32,
}

/// A move, and what has come of it so far.
pub struct Trial {
    pub mv: Move,
    /// The network's estimate, with no search.
    guess: Prospect,
    mean: Prospect,
    /// Its lead in each world so far.
    leads: Vec<f32>,
    /// The sum of its squared differences from the leader, and how many there are.
    spread: (f32, u32),
}

impl Trial {
    pub fn value(&self) -> Prospect {
        self.mean.toward(self.guess, GUESS_WEIGHT / (GUESS_WEIGHT + self.leads.len() as f32))
    }

    fn is_hopeless(&self, leader: &Trial) -> bool {
        let (squares, count) = (self.spread.0 + leader.spread.0, self.spread.1 + leader.spread.1);
        let error = (squares / count as f32 / self.leads.len() as f32).sqrt();
        leader.value().utility() - self.value().utility() > HOPELESS * error
    }
}

/// How a search spends its budget.
#[derive(Clone, Copy)]
pub struct Limits {
    pub budget: Budget,
    /// Every move meets this many worlds before any is dropped.
    pub least_worlds: usize,
    /// It never drops a move if only this many are left. If that is 1, it stops there.
    pub finalists: usize,
}

pub struct Search<'a> {
    knowledge: &'a Knowledge<'a>,
    view: &'a View,
    model: &'a OpponentModel,
    evaluator: Evaluator<'a>,
}

impl<'a> Search<'a> {
    pub fn new(knowledge: &'a Knowledge, model: &'a OpponentModel) -> Search<'a> {
        let Knowledge { view, scores, .. } = *knowledge;
        Search { knowledge, view, model, evaluator: Evaluator { seat: view.seat, scores } }
    }

    fn rivals(&self) -> impl Iterator<Item = Seat> {
        self.view.other_seats().filter(|&seat| self.view.rules.side_of(seat) != self.view.rules.side_of(self.view.seat))
    }

    /// The moves with the network's guesses, best first.
    pub fn guess(&self, moves: &[Move]) -> Vec<Trial> {
        let greedy: f32 = self.rivals().map(|seat| self.model.chance_of(seat, Style::Greedy)).product();
        let encoders = [false, true].map(|is_greedy| Encoder::new(self.view, &self.model.odds, is_greedy));
        let trial = |&mv: &Move| {
            let guess = |encoder: &Encoder| self.evaluator.of_features(self.view, &encoder.after(mv));
            let guess = if greedy > 0.0 {
                guess(&encoders[0]).toward(guess(&encoders[1]), greedy)
            } else {
                guess(&encoders[0])
            };
            Trial { mv, guess, mean: guess, leads: vec![], spread: (0.0, 0) }
        };
        let mut trials: Vec<Trial> = moves.iter().map(trial).collect();
        sort(&mut trials);
        trials
    }

    /// Each move with its value, best first.
    pub fn run(
        &self,
        mut trials: Vec<Trial>,
        limits: Limits,
        seed: u64,
        cancel: &mut Cancellation,
    ) -> Result<Vec<Valued>, Cancelled> {
        // A dropped move keeps its distance from the leader, which was measured on the worlds that both met.
        let (mut worlds, mut dropped) = (Worlds::new(self.knowledge, self.model, seed), vec![]);
        limits.budget.run(cancel, |cancel| {
            while trials.len() > 1 || limits.finalists > 1 {
                self.try_in(&worlds.draw(cancel)?, &mut trials, cancel)?;
                let can_drop = trials[0].leads.len() >= limits.least_worlds;
                for at in (limits.finalists..trials.len()).rev().filter(|_| can_drop) {
                    if trials[at].is_hopeless(&trials[0]) {
                        let (trial, leader) = (trials.remove(at), &trials[0]);
                        let gaps =
                            Vec::from_iter(trial.leads.iter().zip(&leader.leads).map(|(own, other)| own - other));
                        dropped.push((trial.mv, trial.value().plus(-1.0, leader.value()), variance_of_mean(&gaps)));
                    }
                }
            }
            Ok(())
        })?;
        let valued =
            |trial: &Trial| Valued { mv: trial.mv, prospect: trial.value(), variance: variance_of_mean(&trial.leads) };
        let mut values = Vec::from_iter(trials.iter().map(valued));
        let leader = values[0];
        values.extend(dropped.into_iter().map(|(mv, gap, variance)| Valued {
            mv,
            prospect: leader.prospect.plus(1.0, gap),
            variance: leader.variance + variance,
        }));
        values.sort_by(|a, b| b.prospect.utility().total_cmp(&a.prospect.utility()));
        Ok(values)
    }

    /// Plays one world on from each move, and puts the leader first. If it is stopped, no move's record changes.
    fn try_in(&self, world: &World, trials: &mut [Trial], cancel: &mut Cancellation) -> Result<(), Cancelled> {
        let results: Vec<_> =
            trials.iter().map(|trial| self.play_on(world, trial.mv, cancel)).collect::<Result<_, _>>()?;
        for (at, (trial, &result)) in trials.iter_mut().zip(&results).enumerate() {
            let difference = result.utility() - results[0].utility();
            trial.leads.push(result.lead);
            trial.mean = trial.mean.toward(result, 1.0 / trial.leads.len() as f32);
            trial.spread = (trial.spread.0 + difference * difference, trial.spread.1 + u32::from(at > 0));
        }
        sort(trials);
        Ok(())
    }

    fn play_on(&self, world: &World, mut mv: Move, cancel: &mut Cancellation) -> Result<Prospect, Cancelled> {
        let (mut position, mut view, mut odds) = (world.deal.clone(), self.view.clone(), self.model.odds);
        let rivals_are_greedy = self.rivals().all(|seat| world.styles[seat] == Style::Greedy);
        let own = Policy { rivals_are_greedy, ..Policy::best(Network::trained(&view)) };
        loop {
            cancel.tick(PLAY_WORK)?;
            own.network.observe(&mut odds, &view, mv);
            let is_new_deal = position.play(mv).is_new_deal;
            if position.is_over() {
                return Ok(self.evaluator.of_finished(&position));
            } else if is_new_deal || self.is_far_enough(&position) {
                cancel.tick(position.players.into())?;
                return Ok(self.evaluator.of_new_deal(&position, &odds, rivals_are_greedy));
            }
            view = position.view(position.turn);
            mv = if view.seat == self.view.seat {
                own.choose(&view, &odds, cancel)?
            } else {
                world.styles[view.seat].choose(&view, &odds, world.seed, cancel)?
            };
        }
    }

    /// Under `draw` no deal ends. A line stops once the dealer has played and the mover has moved twice, unless the
    /// round's end is near.
    fn is_far_enough(&self, position: &Position) -> bool {
        let (left, players) = (|| position.plays_left(), usize::from(position.players));
        position.rules.has(HouseRule::Draw)
            && !position.stock.is_empty()
            && left().is_multiple_of(players)
            && self.view.plays_left() - left() > players + 1
    }
}

/// By the method of batch means, since each world is much like the one before. One more batch, of the usual spread,
/// keeps a few results that happen to agree from seeming sure.
fn variance_of_mean(leads: &[f32]) -> f32 {
    const BATCHES: usize = 20;
    const USUAL_VARIANCE: f32 = 4.0;
    let mean = |leads: &[f32]| leads.iter().sum::<f32>() / leads.len() as f32;
    let (overall, batches) = (mean(leads), leads.chunks(leads.len().div_ceil(BATCHES).max(1)));
    let squares: f32 = batches.clone().map(|batch| batch.len() as f32 * (mean(batch) - overall).powi(2)).sum();
    (squares + USUAL_VARIANCE) / batches.len().max(1) as f32 / (GUESS_WEIGHT + leads.len() as f32)
}

fn sort(trials: &mut [Trial]) {
    trials.sort_by(|a, b| b.value().utility().total_cmp(&a.value().utility()));
}
