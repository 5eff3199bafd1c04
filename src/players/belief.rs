//! Draws deals that fit a view, each with a style for the rivals. What fits the rival's plays is drawn more often.

use super::budget::Budget;
use super::memory::Memory;
use crate::cards::{Card, Stock};
use crate::round::{Position, Rng, Sampler};
use crate::watch::{Stopped, Watch};

/// The most deals that are weighed.
const MOST_DEALS: usize = 2000;

/// One way that things may be.
#[derive(Clone, Copy)]
pub struct World {
    pub deal: Position,
    pub rivals_are_greedy: bool,
}

pub struct Belief {
    sampler: Sampler,
    rng: Rng,
    greedy_share: f32,
    /// Each with the sum of the weights so far. There are none if any deal is as likely as another.
    weighed: Vec<(World, f32)>,
}

impl Belief {
    pub fn new(
        sampler: Sampler,
        memory: &Memory,
        seed: u64,
        budget: Budget,
        watch: &mut Watch,
    ) -> Result<Belief, Stopped> {
        let (mut rng, mut weighed, mut total) = (Rng::new(seed), vec![], 0.0);
        budget.run(watch, |watch| {
            while memory.has_clues() && weighed.len() < 2 * MOST_DEALS {
                let deal = sampler.sample(&mut rng);
                let styles = memory.weigh(deal.hands[deal.turn.next(deal.players)], watch)?;
                for (rivals_are_greedy, weight) in [(false, styles.skilled), (true, styles.greedy)] {
                    total += weight;
                    weighed.push((World { deal, rivals_are_greedy }, total));
                }
            }
            Ok(())
        })?;
        Ok(Belief { sampler, rng, greedy_share: memory.greedy_share(), weighed })
    }

    pub fn draw(&mut self) -> World {
        let share = self.rng.below(1 << 24) as f32 / (1 << 24) as f32;
        let Some(&(_, total)) = self.weighed.last() else {
            return World { deal: self.sampler.sample(&mut self.rng), rivals_are_greedy: share < self.greedy_share };
        };
        let (mut world, _) = self.weighed[self.weighed.partition_point(|&(_, sum)| sum < share * total)];
        // The weight says nothing of the stock, so a deal that is drawn again gets a new one.
        let mut stock: Vec<Card> = world.deal.stock.iter().collect();
        self.rng.shuffle(&mut stock);
        world.deal.stock = Stock::new(&stock);
        world
    }
}
