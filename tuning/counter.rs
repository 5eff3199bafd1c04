//! Tunes `counter`'s weights by coordinate search: each in turn is moved a step, and stays there if that plays better.

use casino::players::counter::{Weights, choose_by};
use casino::players::network::NetworkKind;
use casino::players::tuned::COUNTER;

use crate::play::{Games, margin};

/// The step of each weight, in hundredths.
const STEPS: [i32; 4] = [25, 25, 5, 25];
const DEALS: u64 = 10_000;
/// A step is kept if it wins this many points a round, which is about three standard errors.
const CLEAR_GAIN: f32 = 0.08;

/// Starts from the weights that are built in, and returns the source file for better ones.
pub fn tune() -> String {
    let weights = [improve(COUNTER[0], NetworkKind::Standard), improve(COUNTER[1], NetworkKind::Misere)];
    format!(
        "//! Written by `tuning/counter.rs`.\n\n/// For the games in which points are good, and for `misere`.\n\
         pub static COUNTER: [[f32; 4]; 2] = {weights:?};\n"
    )
}

fn improve(mut weights: Weights, kind: NetworkKind) -> Weights {
    let games = Games::of(kind);
    let steps = STEPS.into_iter().enumerate().flat_map(|(index, step)| [(index, step), (index, -step)]);
    // It ends when every step has been tried since the last gain.
    let mut untried = steps.clone().count();
    for (index, step) in steps.clone().cycle() {
        let mut tried = weights;
        tried[index] = ((100.0 * tried[index]).round() + step as f32) / 100.0;
        let gain = margin(
            &games,
            DEALS,
            [&|view, _, cancel| choose_by(&tried, view, cancel), &|view, _, cancel| choose_by(&weights, view, cancel)],
        );
        eprintln!("{kind:?}: {tried:?} gains {gain:+.2}");
        (weights, untried) = if gain > CLEAR_GAIN { (tried, steps.clone().count()) } else { (weights, untried - 1) };
        if untried == 0 {
            break;
        }
    }
    weights
}
