//! The computer players. Each is handed a [`View`] and nothing else, so none can see a hidden card.

mod advice;
mod belief;
mod budget;
mod candidates;
mod counter;
mod expert;
mod greedy;
mod hauls;
mod memory;
pub mod network;
mod reason;
mod rollout;
pub mod senses;
mod worth;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use advice::{Advice, advise};
use budget::Budget;
use memory::Memory;

use crate::movegen::Everything;
use crate::round::{Move, Position, Rng, View};
use crate::rules::MAX_PLAYERS;
use crate::watch::{Stopped, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Random,
    Greedy,
    Counter,
    Expert,
}

impl Strategy {
    /// Every strategy with its name, weakest first.
    pub const NAMES: [(Strategy, &str); 4] = [
        (Strategy::Random, "random"),
        (Strategy::Greedy, "greedy"),
        (Strategy::Counter, "counter"),
        (Strategy::Expert, "expert"),
    ];

    pub const fn name(self) -> &'static str {
        Strategy::NAMES[self as usize].1
    }
}

pub struct Player {
    pub strategy: Strategy,
    pub seed: u64,
    /// How long the expert thinks about a move, in place of its fixed amount of work.
    pub time_limit: Option<Duration>,
    /// How many moves the random player has drawn.
    pub draws: AtomicU64,
    /// The expert's memory for each seat that it has played.
    memories: Mutex<Vec<Memory>>,
}

impl Player {
    pub fn new(strategy: Strategy, seed: u64, time_limit: Option<Duration>) -> Player {
        Player { strategy, seed, time_limit, draws: AtomicU64::new(0), memories: Mutex::default() }
    }

    /// A legal move. It is the turn of the view's seat, and the round is not over.
    pub fn choose(&self, view: &View, watch: &mut Watch) -> Result<Move, Stopped> {
        match self.strategy {
            Strategy::Random => {
                let moves = candidates::list(&view.mover(), Everything, watch)?;
                let mut rng = Rng::with_stream(self.seed, self.draws.fetch_add(1, Ordering::Relaxed));
                Ok(moves[rng.below(moves.len() as u64) as usize])
            }
            Strategy::Greedy => greedy::choose(&view.mover(), watch),
            Strategy::Counter => counter::choose(view, watch),
            Strategy::Expert => {
                let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
                let budget = deadline.map_or(Budget::Work(expert::DEFAULT_WORK), Budget::Until);
                // The memory is taken out for the search, so that threads that share a player never wait.
                let mut memory = self.swap_memory(view.seat, Memory::default());
                let choice = expert::choose(view, &mut memory, self.seed, budget, watch)?;
                self.swap_memory(view.seat, memory);
                Ok(choice)
            }
        }
    }

    fn swap_memory(&self, seat: crate::rules::Seat, memory: Memory) -> Memory {
        let mut memories = self.memories.lock().unwrap_or_else(PoisonError::into_inner);
        memories.resize_with(MAX_PLAYERS, Memory::default);
        std::mem::replace(&mut memories[seat.index()], memory)
    }
}

/// Plays the round to its end with one player a seat, tells `played` each move, and returns how long each seat
/// thought.
pub fn play_round(
    position: &mut Position,
    players: &[&Player],
    mut played: impl FnMut(Move),
    watch: &mut Watch,
) -> Result<[Duration; MAX_PLAYERS], Stopped> {
    let mut thought = [Duration::ZERO; MAX_PLAYERS];
    let mut clock = Instant::now();
    while !position.is_over() {
        let seat = position.turn.index();
        let mv = players[seat].choose(&position.view(position.turn), watch)?;
        position.play(mv);
        played(mv);
        let started = std::mem::replace(&mut clock, Instant::now());
        thought[seat] += clock - started;
    }
    Ok(thought)
}
