//! Lets a built-in player play on from positions.

use rustc_hash::FxHashMap;

use super::columns::{Batch, hash_cards};
use super::error;
use super::memory::reserved;
use super::moves::MoveBatch;
use super::workers::Workers;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::cpu::fast;
use crate::players::{Player, Strategy};
use crate::round::{Move, Position, Rng};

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
        self.play_on(position.clone(), stream(position), cancel).map(|(end, _)| end)
    }

    pub fn of_batch(self, batch: &Batch, workers: &mut Workers) -> error::Result<Batch> {
        let streams = streams(batch, workers.cancel)?;
        Batch::from_fn(batch.game(), batch.len(), 1, workers, |row, cancel| {
            Ok(self.play_on(batch.position(row), streams[row], cancel)?.0)
        })
    }

    /// The move that it starts with in each row that is not over.
    pub fn first_moves(self, batch: &Batch, workers: &mut Workers) -> error::Result<MoveBatch> {
        let (streams, one_play) = (streams(batch, workers.cancel)?, Playout { plays: 1, ..self });
        let choose =
            |row, cancel: &mut Cancellation| Ok(one_play.play_on(batch.position(row), streams[row], cancel)?.1);
        batch.moves_of(workers.map(batch.len(), 1, choose)?)
    }

    /// Where it ends, and its last move.
    fn play_on(
        self,
        mut position: Position,
        stream: u64,
        cancel: &mut Cancellation,
    ) -> Result<(Position, Option<Move>), Cancelled> {
        let (mut rng, mut plays) = (Rng::with_stream(self.seed, stream), self.plays.min(position.plays_left()));
        let mut last = None;
        if self.strategy == Strategy::Random {
            last = play_at_random(&mut position, &mut plays, &mut rng);
        }
        if plays > 0 {
            let player = Player::new(self.strategy, rng.next_u64(), None);
            for _ in 0..plays {
                last = Some(position.play(player.choose(&position.view(position.turn), cancel)?).mv);
            }
        }
        Ok((position, last))
    }
}

/// Each row's [`stream`], moved on by the copies of its position that come before it.
fn streams(batch: &Batch, cancel: &mut Cancellation) -> error::Result<Vec<u64>> {
    let (mut streams, mut copies) = (reserved(batch.len())?, FxHashMap::<u64, u64>::default());
    copies.try_reserve(batch.len())?;
    for position in batch.positions() {
        cancel.tick(1)?;
        let stream = stream(&position);
        streams.push(stream.wrapping_add(*copies.entry(stream).and_modify(|copies| *copies += 1).or_default()));
    }
    Ok(streams)
}

/// Which of a seed's sequences the position draws on.
fn stream(position: &Position) -> u64 {
    let stock = position.stock.iter().map(CardSet::of);
    hash_cards(position.hands.into_iter().chain(position.piles).chain([position.table.cards()]).chain(stock))
}

fast! {
    /// Plays as the random player does, but with no views, and returns its last move. It counts `plays` down, and stops
    /// early at a crowded table.
    fn play_at_random(position: &mut Position, plays: &mut usize, rng: &mut Rng) -> Option<Move> {
        let (mut moves, mut last) = (Vec::with_capacity(64), None);
        while *plays > 0 && !position.mover().is_crowded() {
            moves.clear();
            position.mover().for_each_move(#[inline(always)] |mv| moves.push(mv));
            last = Some(position.play(moves[rng.below(moves.len() as u64) as usize]).mv);
            *plays -= 1;
        }
        last
    }
}
