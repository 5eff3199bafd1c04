//! Tunes the solver's move ordering for the fewest nodes, by evolution strategies: each position is solved with the
//! weights pushed one random way and then the opposite way, and they move toward whichever did better.

use casino::cancel::Cancellation;
use casino::players::{Player, Strategy};
use casino::round::{Position, Rng};
use casino::rules::Rules;
use casino::solver::{WEIGHTS, Weights, nodes_with};

/// The plays left, and the positions for a step. The first stage tunes the last deal, and the others the rest.
const STAGES: [(usize, usize); 3] = [(8, 3000), (16, 800), (24, 300)];
const STEPS: u64 = 150;
const PUSH: f32 = 14.0;
const FIRST_STEP: f32 = 5.0;

/// Starts from the weights that are built in, and returns the source file for better ones.
pub fn tune() -> String {
    let mut weights: Vec<f32> = WEIGHTS.as_flattened().as_flattened().iter().map(|&weight| weight as f32).collect();
    let half = weights.len() / 2;
    for (plays_left, batch) in STAGES {
        let tuned = if plays_left <= 8 { 0..half } else { half..2 * half };
        // Adam's running means of the slope and of its square.
        let mut means = vec![(0.0, 0.0); half];
        for step in 0..STEPS {
            let mut rng = Rng::with_stream(step, plays_left as u64);
            let mut slopes = vec![0.0; half];
            for _ in 0..batch {
                let position = endgame(plays_left, &mut rng);
                let way: Vec<f32> = (0..half).map(|_| [-1.0, 1.0][rng.below(2) as usize]).collect();
                let [ahead, behind] = [PUSH, -PUSH].map(|push| {
                    let mut pushed = weights.clone();
                    pushed[tuned.clone()].iter_mut().zip(&way).for_each(|(weight, way)| *weight += push * way);
                    // The constant stands for the cost of starting a solve.
                    (nodes_with(&position, &rounded(&pushed)) as f32 + 20.0).ln()
                });
                slopes.iter_mut().zip(&way).for_each(|(slope, way)| *slope += way * (ahead - behind));
            }
            let size = FIRST_STEP * (1.0 - step as f32 / STEPS as f32) * (1.0 - 0.98f32.powi(step as i32 + 1)).sqrt();
            for ((weight, (mean, square)), slope) in weights[tuned.clone()].iter_mut().zip(&mut means).zip(slopes) {
                (*mean, *square) = (0.8 * *mean + 0.2 * slope, 0.98 * *square + 0.02 * slope * slope);
                *weight -= size * *mean / (*square + 1e-9f32).sqrt();
            }
        }
        eprintln!("tuned on {plays_left} plays");
    }
    source(&rounded(&weights))
}

/// A position from play that is mostly greedy and sometimes random, so that tables of every size occur.
fn endgame(plays_left: usize, rng: &mut Rng) -> Position {
    let mut position = Position::deal(2, casino::rules::Seat::new(1), Rules::STANDARD, rng);
    let players = [(); 2].map(|()| {
        let strategy = if rng.below(4) == 0 { Strategy::Random } else { Strategy::Greedy };
        Player::new(strategy, rng.next_u64(), None)
    });
    while position.plays_left() > plays_left {
        let (player, view) = (&players[position.turn.index()], position.view(position.turn));
        position.play(player.choose(&view, &mut Cancellation::never()).expect("nothing stops it"));
    }
    position
}

fn rounded(weights: &[f32]) -> Weights {
    let mut rounded = WEIGHTS;
    let slots = rounded.as_flattened_mut().as_flattened_mut();
    slots.iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight.round() as i32);
    rounded
}

fn source(weights: &Weights) -> String {
    let moment =
        |[trail, capture, build]: &[_; 3]| format!("    [{trail:4?},\n     {capture:4?},\n     {build:4?}],\n");
    let moments: String = weights.iter().map(moment).collect();
    let (head, _) = include_str!("../src/solver/weights.rs").split_once("= [\n").expect("the file has the weights");
    format!("{head}= [\n{moments}];\n")
}
