//! What each seat is thought to hold: how often it does so in the worlds that the expert would draw.

use super::knowledge::Knowledge;
use super::opponent::OpponentModel;
use super::worlds::Worlds;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{CardSet, Rank};
use crate::round::Position;
use crate::rules::Seat;

/// With this many draws, a chance is within about 0.01 of what the model gives.
const DRAWS: usize = 20_000;
/// The first draws still show where the chain started.
const WARM_UP: usize = 50;

/// What one seat is thought to hold. A chance is 0 or 1 only where the rules prove it.
pub struct Beliefs {
    /// For each card, the chance that it holds that.
    pub cards: Vec<f64>,
    /// For each rank, the chance that it holds at least one.
    pub ranks: Vec<f64>,
}

/// For each seat.
pub fn beliefs(knowledge: &Knowledge, seed: u64, cancel: &mut Cancellation) -> Result<Vec<Beliefs>, Cancelled> {
    let (view, mut draws) = (knowledge.view, Vec::with_capacity(DRAWS));
    let keep = |deal: Position| {
        draws.push(deal.hands);
        Ok(())
    };
    likely_deals(knowledge, DRAWS, seed, keep, cancel)?;
    let chance = |seat: Seat, cards: CardSet| {
        let count = draws.iter().filter(|hands| hands[seat].intersects(cards)).count();
        let is_unproven = |holds| seat != view.seat && knowledge.sampler(Some((seat, (cards, holds)))).is_some();
        // What no draw shows, and yet may be, counts as half a draw.
        let correction = match count {
            0 if is_unproven(true) => 0.5,
            DRAWS if is_unproven(false) => -0.5,
            _ => 0.0,
        };
        (count as f64 + correction) / DRAWS as f64
    };
    let of_seat = |seat| Beliefs {
        cards: CardSet::ALL.into_iter().map(|card| chance(seat, CardSet::of(card))).collect(),
        ranks: Rank::all().map(|rank| chance(seat, CardSet::of_rank(rank))).collect(),
    };
    Ok(Seat::all(view.players).map(of_seat).collect())
}

/// Hands over `count` deals that fit, each as often as it is thought likely.
pub fn likely_deals<E: From<Cancelled>>(
    knowledge: &Knowledge,
    count: usize,
    seed: u64,
    mut keep: impl FnMut(Position) -> Result<(), E>,
    cancel: &mut Cancellation,
) -> Result<(), E> {
    let model = OpponentModel::new(knowledge, cancel)?;
    let mut worlds = Worlds::new(knowledge, &model, seed);
    for drawn in 0..WARM_UP + count {
        let world = worlds.draw(cancel)?;
        cancel.tick(1)?;
        if drawn >= WARM_UP {
            keep(world.deal)?;
        }
    }
    Ok(())
}
