//! The computer players. Each is handed a [`View`] and that seat's own history, so none can see a hidden card.
//!
//! `greedy` and `counter` score each move by the `worth` of what it wins and the `gains` that it leaves. The levels play
//! by a `network`, which reads `features` and `odds`. The `expert` adds an `opponent` model, draws `worlds` from it
//! and plays them on in a `search`, with an `evaluator` that knows the game's `chances`; the `endgame` it solves.
//! `advice` is the same search, with `explanations`, and `beliefs` counts the same worlds. What `tuning/` needs is
//! public.

mod advice;
mod beliefs;
mod budget;
pub mod candidates;
pub mod chances;
pub mod counter;
mod endgame;
pub mod evaluator;
mod expert;
mod explanations;
pub mod features;
pub mod gains;
pub mod greedy;
mod grid;
mod knowledge;
pub mod margins;
pub mod network;
pub mod odds;
mod opponent;
mod search;
#[cfg(test)]
mod tests;
pub mod tuned;
mod worlds;
mod worth;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub use advice::{Advice, Request, advise, threats};
pub use beliefs::{beliefs, likely_deals};
use budget::Budget;
pub use knowledge::Knowledge;
use network::{Network, Policy};
use odds::Odds;

use crate::cancel::{Cancellation, Cancelled};
use crate::round::{History, Move, Past, Position, Rng, View};
use crate::rules::MAX_PLAYERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Random,
    Greedy,
    Counter,
    /// One of the levels below the expert, from 0 for the weakest: the network, misjudging each move by some noise.
    Level(u8),
    Expert,
}

impl Strategy {
    /// Every strategy with its name, weakest first.
    pub const NAMES: [(Strategy, &str); 8] = [
        (Strategy::Random, "random"),
        (Strategy::Greedy, "greedy"),
        (Strategy::Level(0), "beginner"),
        (Strategy::Level(1), "novice"),
        (Strategy::Counter, "counter"),
        (Strategy::Level(2), "intermediate"),
        (Strategy::Level(3), "advanced"),
        (Strategy::Expert, "expert"),
    ];

    pub fn name(self) -> &'static str {
        Strategy::NAMES.iter().find(|&&(strategy, _)| strategy == self).map_or("", |&(_, name)| name)
    }

    /// Whether the past and the scores make any difference to it.
    pub fn reads_history(self) -> bool {
        self == Strategy::Expert
    }
}

/// Only the random player keeps anything from one move to the next.
///
/// ```
/// use casino::players::{Player, Strategy};
/// use casino::cancel::Cancellation;
///
/// let view = "hands: 5C 10H / 2 hidden; table: 2C 3C 5H 10D".parse()?;
/// let mv = Player::new(Strategy::Greedy, 0, None).choose(&view, &mut Cancellation::never());
/// assert_eq!(mv, Ok("10H takes 2C 3C 5H 10D".parse()?));
/// # Ok::<(), casino::error::Error>(())
/// ```
pub struct Player {
    pub strategy: Strategy,
    pub seed: u64,
    /// How long the expert may think about a move, in place of its fixed amount of work.
    pub time_limit: Option<Duration>,
    /// How many moves the random player has drawn.
    pub draws: AtomicU64,
}

impl Player {
    pub fn new(strategy: Strategy, seed: u64, time_limit: Option<Duration>) -> Player {
        Player { strategy, seed, time_limit, draws: AtomicU64::new(0) }
    }

    /// A legal move, from the view alone. It is the turn of the view's seat, and the round is not over.
    pub fn choose(&self, view: &View, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        self.choose_informed(view, &Past::Unknown, None, cancel)
    }

    /// The same, knowing what led to the view, and each side's points before the round.
    pub fn choose_informed(
        &self,
        view: &View,
        past: &Past,
        scores: Option<&[u32]>,
        cancel: &mut Cancellation,
    ) -> Result<Move, Cancelled> {
        match self.strategy {
            Strategy::Random => {
                let moves = candidates::all(view, cancel)?;
                let mut rng = Rng::with_stream(self.seed, self.draws.fetch_add(1, Ordering::Relaxed));
                Ok(moves[rng.below(moves.len() as u64) as usize])
            }
            Strategy::Greedy => greedy::choose(view, cancel),
            Strategy::Counter => counter::choose(view, cancel),
            Strategy::Level(level) => misjudge(view, tuned::NOISE[usize::from(level)], self.seed, cancel),
            Strategy::Expert => {
                let budget = Budget::new(self.time_limit, expert::default_work(view));
                expert::choose(&Knowledge::new(view, past, scores), self.seed, budget, cancel)
            }
        }
    }
}

/// A level's move: the network's, if it infers nothing and misjudges each move by up to `noise` points.
pub fn misjudge(view: &View, noise: f32, seed: u64, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
    let policy = Policy { noise, seed: seed ^ view.unseen().0, ..Policy::best(Network::trained(view)) };
    policy.choose(view, &Odds::BLANK, cancel)
}

/// Plays the round to its end with one player a seat, tells `played` each move, and returns how long each seat
/// thought. It keeps a history only if a player reads it.
pub fn play_round(
    position: &mut Position,
    players: &[&Player],
    mut played: impl FnMut(Move),
    cancel: &mut Cancellation,
) -> Result<[Duration; MAX_PLAYERS], Cancelled> {
    let is_read = players.iter().any(|player| player.strategy.reads_history());
    let mut past = if is_read { Past::Round(History::new(position.clone())) } else { Past::Unknown };
    let (mut thought, mut clock) = ([Duration::ZERO; MAX_PLAYERS], Instant::now());
    while !position.is_over() {
        let seat = position.turn;
        let mv = players[seat.index()].choose_informed(&position.view(seat), &past, None, cancel)?;
        position.play(mv);
        if let Past::Round(history) = &mut past {
            *history = history.after(mv);
        }
        played(mv);
        let started = std::mem::replace(&mut clock, Instant::now());
        thought[seat] += clock - started;
    }
    Ok(thought)
}
