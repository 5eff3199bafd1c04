//! Plays sampled deals on from each move.

use super::{counter, greedy};
use crate::deal::Rng;
use crate::moves::Move;
use crate::sample::Sampler;
use crate::view::View;
use crate::watch::{Stopped, Watch};

/// The mean final lead after each move.
pub fn estimate(view: &View, moves: &[Move], seed: u64, watch: &mut Watch) -> Result<Vec<f32>, Stopped> {
    let (sampler, mut rng) = (Sampler::new(view), Rng::new(seed));
    let deals = if view.mover().is_crowded() { 1 } else { 200 };
    let mut totals = vec![0.0; moves.len()];
    for _ in 0..deals {
        let deal = sampler.sample(&mut rng);
        for (total, &mv) in totals.iter_mut().zip(moves) {
            let mut position = deal.after(mv);
            while !position.is_over() {
                let reply = if deal.plays_left() - position.plays_left() < 8 {
                    counter::choose(&position.view(position.turn), watch)?
                } else {
                    greedy::choose(&position.mover(), watch)?
                };
                position.play(reply);
            }
            *total += position.lead(view.rules.side_of(view.seat)) as f32 / deals as f32;
        }
    }
    Ok(totals)
}
