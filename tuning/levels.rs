//! Spaces the levels evenly: by bisection, each gets the noise with which it loses a fixed margin to the one above.

use casino::players::network::NetworkKind;
use casino::players::{Player, Strategy, misjudge};

use crate::play::{Chooser, Games, margin};

/// The points a round between two neighbours.
const STEP: f32 = 1.5;
const DEALS: u64 = 4000;
/// The expert is slow, so it meets the network once, on fewer deals.
const EXPERT_DEALS: u64 = 300;
const MOST_NOISE: f32 = 6.4;
const HALVINGS: u32 = 7;

/// Returns the source file.
pub fn tune() -> String {
    let games = Games::of(NetworkKind::Standard);
    let expert: Chooser =
        &|view, past, cancel| Player::new(Strategy::Expert, 0, None).choose_informed(view, past, None, cancel);
    let above_network = margin(&games, EXPERT_DEALS, [expert, &|view, _, cancel| misjudge(view, 0.0, 0, cancel)]);
    eprintln!("the expert is {above_network:+.2} over its network");
    let (mut noises, mut above, mut step) = ([0.0; 4], 0.0, STEP - above_network);
    for noise in noises.iter_mut().rev() {
        let (mut low, mut high) = (above, MOST_NOISE);
        for _ in 0..HALVINGS {
            let middle = (low + high) / 2.0;
            let gap = margin(
                &games,
                DEALS,
                [&|view, _, cancel| misjudge(view, above, 1, cancel), &|view, _, cancel| {
                    misjudge(view, middle, 2, cancel)
                }],
            );
            (low, high) = if gap < step { (middle, high) } else { (low, middle) };
        }
        *noise = (50.0 * (low + high)).round() / 100.0;
        (above, step) = (*noise, STEP);
    }
    format!(
        "//! Written by `tuning/levels.rs`.\n\n/// The most points by which each level misjudges a move, weakest first.\n\
         pub static NOISE: [f32; 4] = {noises:?};\n"
    )
}
