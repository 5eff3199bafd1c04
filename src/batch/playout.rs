//! Lets a built-in player play on from positions.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::columns::{Batch, hash_cards};
use super::error;
use super::workers::Workers;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::cpu::fast;
use crate::movegen::Everything;
use crate::players::{Player, Strategy};
use crate::round::{Position, Rng};

/// One player in every seat, for `plays` plays or to the end of the round.
///
/// Its chances depend on the seed and the position, and not on the row. So a row plays as it would alone, however the
/// batch was cut up or sorted; but each further copy of a position in a batch gets chances of its own.
#[derive(Clone, Copy)]
pub struct Playout {
    pub strategy: Strategy,
    pub plays: usize,
    pub seed: u64,
}

impl Playout {
    pub fn of(self, position: &Position, cancel: &mut Cancellation) -> Result<Position, Cancelled> {
        self.play_on(position.clone(), stream(position), cancel)
    }

    pub fn of_batch(self, batch: &Batch, workers: &mut Workers) -> error::Result<Batch> {
        let (mut streams, mut copies) =
            (error::reserved(batch.len())?, FxHashMap::<u64, u64>::with_hasher(FxBuildHasher));
        copies.try_reserve(batch.len())?;
        for position in batch.positions() {
            workers.cancel.tick(1)?;
            let stream = stream(&position);
            streams.push(stream.wrapping_add(*copies.entry(stream).and_modify(|copies| *copies += 1).or_default()));
        }
        drop(copies);
        Batch::from_fn(batch.game(), batch.len(), 1, workers, |row, cancel| {
            Ok(self.play_on(batch.position(row), streams[row], cancel)?)
        })
    }

    fn play_on(self, mut position: Position, stream: u64, cancel: &mut Cancellation) -> Result<Position, Cancelled> {
        let (mut rng, mut plays) = (Rng::with_stream(self.seed, stream), self.plays.min(position.plays_left()));
        if self.strategy == Strategy::Random {
            plays -= play_at_random(&mut position, plays, &mut rng);
        }
        if plays > 0 {
            let player = Player::new(self.strategy, rng.next_u64(), None);
            for _ in 0..plays {
                position.play(player.choose(&position.view(position.turn), cancel)?);
            }
        }
        Ok(position)
    }
}

/// Which of a seed's sequences the position draws on.
fn stream(position: &Position) -> u64 {
    let stock = position.stock.iter().map(CardSet::of);
    hash_cards(position.hands.into_iter().chain(position.piles).chain([position.table.cards()]).chain(stock))
}

fast! {
    /// Plays as the random player does, but with no views, and returns how many plays it made: fewer than `plays` if it
    /// meets a crowded table.
    fn play_at_random(position: &mut Position, plays: usize, rng: &mut Rng) -> usize {
        let mut moves = Vec::with_capacity(64);
        for made in 0..plays {
            let turn = position.mover();
            if turn.is_crowded() {
                return made;
            }
            moves.clear();
            match turn.as_standard() {
                Some(standard) => standard.generate(Everything, #[inline(always)] |mv| moves.push(mv)),
                None => turn.generate(Everything, #[inline(always)] |mv| moves.push(mv)),
            }
            position.play(moves[rng.below(moves.len() as u64) as usize]);
        }
        plays
    }
}
