//! A small neural network that estimates the final lead from a [`Sight`]. `tuning/network.rs` trains it by self-play.
//!
//! It only adds, multiplies and compares, in a fixed order, so it gives the same bits on every machine.

use std::sync::LazyLock;

use super::candidates;
use super::senses::{INPUTS, PHASES, Senses, Sight};
use crate::cpu::fast;
use crate::movegen::Distinct;
use crate::round::{Move, View};
use crate::watch::{Stopped, Watch};

pub const LOWER: usize = 64;
pub const UPPER: usize = 32;
const FILE: &[u8] = include_bytes!("network.bin");
/// The file holds each number as a little-endian `i16`, in units of this.
const UNIT: f32 = 1.0 / 4096.0;

pub static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    let mut network = Network::blank();
    let (numbers, _) = FILE.as_chunks();
    network.numbers().zip(numbers).for_each(|(number, &bytes)| *number = f32::from(i16::from_le_bytes(bytes)) * UNIT);
    network
});

/// The upper layer and the output for one phase of the round.
#[derive(Clone)]
pub struct Head {
    pub weights: [[f32; UPPER]; LOWER],
    pub biases: [f32; UPPER],
    pub output: [f32; UPPER],
}

pub struct Network {
    /// What each input adds to the lower layer.
    pub inputs: Vec<[f32; LOWER]>,
    pub heads: Vec<Head>,
}

/// The layers' outputs for one sight, and the lead that they come to.
pub struct Activity {
    pub lower: [f32; LOWER],
    pub upper: [f32; UPPER],
    pub lead: f32,
}

impl Network {
    pub fn blank() -> Network {
        let head = Head { weights: [[0.0; UPPER]; LOWER], biases: [0.0; UPPER], output: [0.0; UPPER] };
        Network { inputs: vec![[0.0; LOWER]; INPUTS], heads: vec![head; PHASES] }
    }

    /// Every number, in the order of the file.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let heads = self.heads.iter_mut().flat_map(|Head { weights, biases, output }| {
            weights.as_flattened_mut().iter_mut().chain(biases).chain(output)
        });
        self.inputs.as_flattened_mut().iter_mut().chain(heads)
    }

    pub fn into_file(mut self) -> Vec<u8> {
        self.numbers().flat_map(|number| ((*number / UNIT).round() as i16).to_le_bytes()).collect()
    }

    #[inline(always)]
    pub fn run(&self, sight: &Sight) -> Activity {
        let (head, mut lower) = (&self.heads[sight.phase], [0.0; LOWER]);
        for &input in &sight.inputs {
            add_scaled(&mut lower, &self.inputs[usize::from(input)], 1.0);
        }
        rectify(&mut lower);
        let mut upper = head.biases;
        for (weights, &activity) in head.weights.iter().zip(&lower) {
            add_scaled(&mut upper, weights, activity);
        }
        rectify(&mut upper);
        let lead = upper.iter().zip(&head.output).fold(sight.banked, |sum, (activity, weight)| sum + activity * weight);
        Activity { lower, upper, lead }
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for i in 0..N {
        sums[i] += factor * terms[i];
    }
}

#[inline(always)]
fn rectify<const N: usize>(sums: &mut [f32; N]) {
    for sum in sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
}

fast! {
    /// The final lead that the mover can expect after `mv`.
    pub fn lead_after(network: &Network, senses: &Senses, mv: Move) -> f32 {
        network.run(&senses.after(mv)).lead
    }
}

fast! {
    /// The move that looks best with no search, and the lead after it.
    pub fn first_choice(
        network: &Network,
        view: &View,
        rivals_are_greedy: bool,
        watch: &mut Watch,
    ) -> Result<(Move, f32), Stopped> {
        let (turn, senses) = (view.mover(), Senses::new(view, rivals_are_greedy));
        candidates::best(&turn, Distinct::new(&turn, true), watch, |mv| lead_after(network, &senses, mv))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_fits_the_inputs() {
        assert_eq!(Network::blank().into_file().len(), FILE.len(), "train the network again");
    }
}
