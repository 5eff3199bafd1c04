//! Values moves by drawing the hidden cards many ways, and playing each world on to the end of the deal.
//!
//! Nothing is private once a deal is over, so the network judges best there. Until then every seat chooses from its own
//! view, and nobody acts on cards that they could not have seen. Every move meets the same worlds, which takes most of
//! the luck out of the differences between them.

use super::budget::Budget;
use super::features::Encoder;
use super::knowledge::Knowledge;
use super::network::{Network, Policy};
use super::objective::{Objective, Prospect};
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

/// A move, and what has come of it so far.
#[derive(Clone, Copy)]
pub struct Trial {
    pub mv: Move,
    /// The network's estimate, with no search.
    guess: Prospect,
    mean: Prospect,
    worlds: u32,
    /// The sum of its squared differences from the leader, and how many there are.
    spread: (f32, u32),
}

impl Trial {
    pub fn value(&self) -> Prospect {
        self.mean.toward(self.guess, GUESS_WEIGHT / (GUESS_WEIGHT + self.worlds as f32))
    }

    fn is_hopeless(&self, leader: &Trial) -> bool {
        let (squares, count) = (self.spread.0 + leader.spread.0, self.spread.1 + leader.spread.1);
        let error = (squares / count as f32 / self.worlds as f32).sqrt();
        leader.value().utility() - self.value().utility() > HOPELESS * error
    }
}

/// How a search spends its budget.
#[derive(Clone, Copy)]
pub struct Race {
    pub budget: Budget,
    /// Every move meets this many worlds before any is dropped.
    pub least_worlds: u32,
    /// It never drops a move if only this many are left. If that is 1, it stops there.
    pub finalists: usize,
}

pub struct Search<'a> {
    view: &'a View,
    model: &'a OpponentModel,
    objective: Objective<'a>,
}

impl<'a> Search<'a> {
    pub fn new(&Knowledge { view, scores, .. }: &Knowledge<'a>, model: &'a OpponentModel) -> Search<'a> {
        Search { view, model, objective: Objective { seat: view.seat, scores } }
    }

    fn rivals(&self) -> impl Iterator<Item = Seat> {
        self.view.other_seats().filter(|&seat| self.view.rules.side_of(seat) != self.view.rules.side_of(self.view.seat))
    }

    /// The moves with the network's guesses, best first.
    pub fn guess(&self, moves: &[Move]) -> Vec<Trial> {
        let greedy: f32 = self.rivals().map(|seat| self.model.chance_of(seat, Style::Greedy)).product();
        let encoders = [false, true].map(|is_greedy| Encoder::new(self.view, &self.model.beliefs, is_greedy));
        let trial = |&mv: &Move| {
            let guess = |encoder: &Encoder| self.objective.of_features(self.view, &encoder.after(mv));
            let guess = if greedy > 0.0 {
                guess(&encoders[0]).toward(guess(&encoders[1]), greedy)
            } else {
                guess(&encoders[0])
            };
            Trial { mv, guess, mean: guess, worlds: 0, spread: (0.0, 0) }
        };
        let mut trials: Vec<Trial> = moves.iter().map(trial).collect();
        sort(&mut trials);
        trials
    }

    /// Each move with its value, best first.
    pub fn run(
        &self,
        mut trials: Vec<Trial>,
        race: Race,
        seed: u64,
        cancel: &mut Cancellation,
    ) -> Result<Vec<(Move, Prospect)>, Cancelled> {
        // A dropped move keeps its distance from the leader, which was measured on the worlds that both met.
        let (mut worlds, mut dropped) = (Worlds::new(self.view, self.model, seed), vec![]);
        race.budget.run(cancel, |cancel| {
            while trials.len() > 1 || race.finalists > 1 {
                self.try_in(&worlds.draw(cancel)?, &mut trials, cancel)?;
                let leader = trials[0];
                for at in (race.finalists..trials.len()).rev().filter(|_| leader.worlds >= race.least_worlds) {
                    if trials[at].is_hopeless(&leader) {
                        let trial = trials.remove(at);
                        dropped.push((trial.mv, trial.value().plus(-1.0, leader.value())));
                    }
                }
            }
            Ok(())
        })?;
        let dropped = dropped.into_iter().map(|(mv, behind)| (mv, trials[0].value().plus(1.0, behind)));
        let mut values: Vec<_> = trials.iter().map(|trial| (trial.mv, trial.value())).chain(dropped).collect();
        values.sort_by(|a, b| b.1.utility().total_cmp(&a.1.utility()));
        Ok(values)
    }

    /// Plays one world on from each move, and puts the leader first. If it is stopped, no move's record changes.
    fn try_in(&self, world: &World, trials: &mut [Trial], cancel: &mut Cancellation) -> Result<(), Cancelled> {
        let results: Vec<_> =
            trials.iter().map(|trial| self.play_on(world, trial.mv, cancel)).collect::<Result<_, _>>()?;
        for (at, (trial, &result)) in trials.iter_mut().zip(&results).enumerate() {
            let difference = result.utility() - results[0].utility();
            trial.worlds += 1;
            trial.mean = trial.mean.toward(result, 1.0 / trial.worlds as f32);
            trial.spread = (trial.spread.0 + difference * difference, trial.spread.1 + u32::from(at > 0));
        }
        sort(trials);
        Ok(())
    }

    fn play_on(&self, world: &World, mut mv: Move, cancel: &mut Cancellation) -> Result<Prospect, Cancelled> {
        let (mut position, mut view, mut beliefs) = (world.deal.clone(), self.view.clone(), self.model.beliefs);
        let rivals_are_greedy = self.rivals().all(|seat| world.styles[seat] == Style::Greedy);
        let own = Policy { rivals_are_greedy, ..Policy::best(Network::trained(&view)) };
        loop {
            cancel.tick(PLAY_WORK)?;
            own.network.observe(&mut beliefs, &view, mv);
            let is_new_deal = position.play(mv).is_new_deal;
            if position.is_over() {
                return Ok(self.objective.of_finished(&position));
            } else if is_new_deal || self.is_far_enough(&position) {
                cancel.tick(position.players.into())?;
                return Ok(self.objective.of_new_deal(&position, &beliefs, rivals_are_greedy));
            }
            view = position.view(position.turn);
            mv = if view.seat == self.view.seat {
                own.choose(&view, &beliefs, cancel)?
            } else {
                world.styles[view.seat].choose(&view, &beliefs, world.seed, cancel)?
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

fn sort(trials: &mut [Trial]) {
    trials.sort_by(|a, b| b.value().utility().total_cmp(&a.value().utility()));
}
