//! A small neural network that estimates a side's final margin from [`Features`]. Self-play trains it.
//!
//! It only adds, multiplies, divides and compares, in a fixed order, so it gives the same bits on every machine.

use std::hint::black_box;
use std::sync::OnceLock;

use arrayvec::ArrayVec;
use wide::f32x8;

use super::candidates;
use super::features::{Encoder, Features, INPUTS, PHASES};
use super::grid::lanes;
use super::margins::{self, PARTS, Parts};
use super::odds::{CLUES, Odds};
use super::tuned;
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::cpu::fast;
use crate::round::{Move, View};
use crate::rules::{HouseRule, HouseRules, Pot, Rules};

/// The lower layer is made of blocks of this many units, whose sums fit in the vector registers.
pub const BLOCK: usize = 64;
const MOST_BLOCKS: usize = 4;
pub const UPPER: usize = 32;

/// The kinds of game that are played so differently that each has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// Two players, with no rule that changes the play.
    Standard,
    /// The other games in which jack, queen and king have no number.
    Faces,
    /// Those in which every card has one.
    Numbers,
    Misere,
}

impl NetworkKind {
    pub const ALL: [NetworkKind; 4] =
        [NetworkKind::Standard, NetworkKind::Faces, NetworkKind::Numbers, NetworkKind::Misere];

    pub fn of(rules: Rules, players: u8) -> NetworkKind {
        const SAME_PLAY: HouseRules = HouseRules::of(&[HouseRule::CarryTies, HouseRule::CountOut]);
        if rules.point_sign() < 0 {
            NetworkKind::Misere
        } else if rules.number_cards() == CardSet::ALL {
            NetworkKind::Numbers
        } else if players == 2 && rules.has_only(SAME_PLAY) && rules.prizes(Pot::EMPTY).last_capture == 0 {
            NetworkKind::Standard
        } else {
            NetworkKind::Faces
        }
    }

    /// The width of its lower layer. More blocks pay only with long training.
    pub fn blocks(self) -> usize {
        if self == NetworkKind::Standard { MOST_BLOCKS } else { 1 }
    }
}

/// A layer's worth of numbers, aligned so that it spans the fewest cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const N: usize>(pub [f32; N]);

impl<const N: usize> Row<N> {
    pub const ZERO: Row<N> = Row([0.0; N]);

    #[inline(always)]
    pub fn add(&mut self, terms: &Row<N>, factor: f32) {
        self.0 = lanes(|i| self.0[i] + factor * terms.0[i]);
    }

    /// Adds its part of the next layer to `sums`.
    #[inline(always)]
    fn times<const M: usize>(&self, weights: &[Row<M>; N], mut sums: Row<M>) -> Row<M> {
        for unit in self.active() {
            sums.add(&weights[unit], self.0[unit]);
        }
        // The compiler adds whole vectors only if it must store the sums side by side. That is three times as fast.
        black_box(sums)
    }

    /// The indices of the numbers above 0. The others count as 0, which is all the network's nonlinearity.
    #[inline(always)]
    pub fn active(&self) -> impl Iterator<Item = usize> + use<N> {
        let mut mask = 0;
        for (at, &chunk) in self.0.as_chunks::<8>().0.iter().enumerate() {
            mask |= u64::from(f32x8::from(chunk).simd_gt(f32x8::ZERO).to_bitmask()) << (8 * at);
        }
        std::iter::from_fn(move || {
            let index = (mask != 0).then(|| mask.trailing_zeros() as usize % N);
            mask &= mask.wrapping_sub(1);
            index
        })
    }
}

/// The upper layer and the outputs for one phase of the round.
#[derive(Clone)]
pub struct Head {
    /// For each block.
    pub weights: Vec<[Row<UPPER>; BLOCK]>,
    pub biases: Row<UPPER>,
    pub outputs: [Row<PARTS>; UPPER],
}

#[derive(Clone)]
pub struct Network {
    /// For each block of the lower layer, what each input adds to it.
    pub inputs: Vec<Vec<Row<BLOCK>>>,
    pub heads: Vec<Head>,
    /// What each clue does to [`Odds`].
    pub factors: [f32; CLUES],
}

/// What the layers make of some features.
pub struct Activity {
    pub lower: ArrayVec<Row<BLOCK>, MOST_BLOCKS>,
    pub upper: Row<UPPER>,
    /// The margin to be expected in each part, as a share of what is open: from -1 to 1.
    pub shares: Parts,
}

impl Activity {
    /// The final margin in each part.
    #[inline(always)]
    pub fn margins(&self, features: &Features) -> Parts {
        lanes(|part| features.banked[part] + features.open[part] * self.shares[part])
    }
}

/// A side's final margin, as far as it can be told.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub margin: f32,
    pub variance: f32,
}

impl Network {
    pub fn blank(kind: NetworkKind) -> Network {
        let (inputs, weights) = (vec![vec![Row::ZERO; INPUTS]; kind.blocks()], vec![[Row::ZERO; BLOCK]; kind.blocks()]);
        let head = Head { weights, biases: Row::ZERO, outputs: [Row::ZERO; UPPER] };
        Network { inputs, heads: vec![head; PHASES], factors: [1.0; CLUES] }
    }

    /// The built-in network for the view's game.
    pub fn trained(view: &View) -> &'static Network {
        static NETWORKS: [OnceLock<Network>; NetworkKind::ALL.len()] =
            [const { OnceLock::new() }; NetworkKind::ALL.len()];
        let kind = NetworkKind::of(view.rules, view.players);
        NETWORKS[kind as usize].get_or_init(|| {
            let mut network = Network::blank(kind);
            tuned::read(tuned::NETWORKS[kind as usize], network.numbers());
            network
        })
    }

    /// Every number, in the order of its file.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let heads = self.heads.iter_mut().flat_map(|Head { weights, biases, outputs }| {
            let upper = weights.iter_mut().flatten().chain([biases]).flat_map(|row| &mut row.0);
            upper.chain(outputs.iter_mut().flat_map(|row| &mut row.0))
        });
        self.inputs.iter_mut().flatten().flat_map(|row| &mut row.0).chain(heads).chain(&mut self.factors)
    }

    /// Takes a play by the view's seat to move into the odds.
    pub fn observe(&self, odds: &mut Odds, view: &View, mv: Move) {
        observe(self, odds, view, mv);
    }

    #[inline(always)]
    pub fn run(&self, features: &Features) -> Activity {
        let head = &self.heads[features.phase];
        let (mut lower, mut upper) = (ArrayVec::new(), head.biases);
        for (rows, weights) in self.inputs.iter().zip(&head.weights) {
            let mut block = Row::ZERO;
            for &input in &features.inputs {
                block.add(&rows[usize::from(input)], 1.0);
            }
            upper = block.times(weights, upper);
            lower.push(block);
        }
        let outputs = upper.times(&head.outputs, Row(features.prior));
        Activity { lower, upper, shares: lanes(|part| squash(outputs.0[part])) }
    }
}

/// Much like tanh, but it reaches 1 at 3.
#[inline(always)]
fn squash(x: f32) -> f32 {
    let x = x.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

fast! {
    fn observe(network: &Network, odds: &mut Odds, view: &View, mv: Move) {
        odds.observe(&network.factors, view, mv);
    }
}

fast! {
    pub fn estimate(network: &Network, features: &Features) -> Estimate {
        let activity = network.run(features);
        let variance = margins::variance(&features.open, &activity.shares);
        Estimate { margin: margins::total(&activity.margins(features)), variance }
    }
}

fast! {
    /// The final margin in each part that the mover can expect after `mv`.
    pub fn margins_after(network: &Network, encoder: &Encoder, mv: Move) -> Parts {
        let features = encoder.after(mv);
        network.run(&features).margins(&features)
    }
}

/// A way to play by a network, with no search.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub network: &'a Network,
    pub rivals_are_greedy: bool,
    /// Each move is misjudged by up to this many points either way, by a chance that `seed` fixes.
    pub noise: f32,
    pub seed: u64,
}

impl<'a> Policy<'a> {
    /// With no noise, against skilled rivals.
    pub fn best(network: &'a Network) -> Policy<'a> {
        Policy { network, rivals_are_greedy: false, noise: 0.0, seed: 0 }
    }

    pub fn choose(&self, view: &View, odds: &Odds, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        choose(self, view, odds, cancel)
    }

    /// How much a move is misjudged. It is a hash, so a move meets the same luck in each line of a search.
    #[inline(always)]
    pub fn error(&self, mv: Move) -> f32 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(ODD);
        self.noise * (mix(mix(mix(self.seed) ^ mv.id())) >> 32) as i32 as f32 / i32::MAX as f32
    }
}

fast! {
    fn choose(policy: &Policy, view: &View, odds: &Odds, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        let moves = candidates::distinct(view, cancel)?;
        if let [only] = moves[..] {
            return Ok(only);
        }
        let (encoder, sign) = (Encoder::new(view, odds, policy.rivals_are_greedy), view.rules.point_sign() as f32);
        let score = |mv| sign * margins::total(&margins_after(policy.network, &encoder, mv)) + policy.error(mv);
        Ok(candidates::best(&moves, score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_fit_the_inputs() {
        let sizes = NetworkKind::ALL.map(|kind| tuned::write(Network::blank(kind).numbers()).len());
        assert_eq!(tuned::NETWORKS.map(<[u8]>::len), sizes, "train the networks again");
    }
}
