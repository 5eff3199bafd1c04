//! Trains the solver's move order. At positions that a search would visit, each move is searched by itself. The weights
//! are then fitted by AdaGrad, so that a move drawn by the softmax of the scores has the least expected log cost.

use casino::round::{MoveKind, Position, Rng, Score};
use casino::rules::{Rules, Seat};
use casino::solver::training::{Example, MIN_SCORED, examples};
use casino::solver::weights::{FEATURES, GAMES, MOMENTS, WEIGHTS, WEIGHTS_A_MOMENT};
use casino::solver::{Options, solve};

/// The players, the rules, the most plays left, and the millions of nodes to spend on such rounds.
const ROUNDS: [(u8, &str, u64, u64); 16] = [
    (2, "standard", 10, 40),
    (2, "standard", 18, 120),
    (2, "standard", 26, 200),
    (2, "sweeps", 18, 20),
    (2, "draw", 16, 60),
    (2, "swedish", 18, 40),
    (2, "norwegian", 15, 40),
    (2, "finnish", 18, 40),
    (2, "byggkasino", 18, 20),
    (2, "laisto", 18, 20),
    (2, "misere", 14, 30),
    (3, "standard", 21, 120),
    (4, "standard", 14, 60),
    (4, "partners", 16, 250),
    (4, "partners", 22, 200),
    (4, "partners", 28, 300),
];
/// Setting up a search takes as long as this many nodes.
const OVERHEAD: u64 = 30;
const EPOCHS: usize = 4;
const RATE: f32 = 0.1;
/// A weight in the file is in units of this.
const UNIT: f32 = 1.0 / 16.0;

/// For each move of a position, its features and the log of the nodes that trying it first leads to.
type Sample = Vec<([usize; FEATURES], f32)>;

/// Measures the costs with the weights that are built in. The new ones lie halfway from those to the fit, which takes
/// fewer nodes than either.
pub fn tune() -> Vec<u8> {
    let halfway = |(&old, new): (&u8, f32)| ((f32::from(old as i8) + new / UNIT) / 2.0) as i8 as u8;
    WEIGHTS.iter().zip(fit(&samples())).map(halfway).collect()
}

fn samples() -> Vec<Sample> {
    let (mut samples, mut rng) = (vec![], Rng::new(0));
    for (players, rules, plays, millions) in ROUNDS {
        let mut nodes = 0;
        while nodes < millions * 1_000_000 {
            let position = play_until(players, rules.parse().expect("known"), plays - rng.below(plays / 4), &mut rng);
            let options = Options { side: Some(0), line: false, ..Options::default() };
            let value = solve(&position, options, &mut |_| Ok(())).expect("nothing stops it").value;
            nodes += explore(&position, value + rng.below(2) as i32, &mut rng, &mut samples);
        }
        eprintln!("{} samples, after {rules} for {players}", samples.len());
    }
    rng.shuffle(&mut samples);
    samples
}

/// Play that is mostly greedy and sometimes random, so that tables of every size occur.
fn play_until(players: u8, rules: Rules, plays_left: u64, rng: &mut Rng) -> Position {
    let mut position = Position::deal(players, Seat::new(rng.below(players.into()) as u8), rules, rng);
    while position.plays_left() > plays_left as usize {
        let mut moves: Vec<_> = position.mover().iter_moves().collect();
        rng.shuffle(&mut moves);
        if rng.below(6) != 0 {
            moves.sort_by_key(|mv| {
                let worth = (mv.all_cards().len() + 5 * Score::of_cards(mv.all_cards(), rules).total()) as i32;
                rules.point_sign() * if mv.kind() == MoveKind::Capture { -worth } else { worth }
            });
        }
        position.play(moves[0]);
    }
    position
}

/// Takes a sample if the mover can win, and goes on as a search would: with the best-scored move that wins, or else
/// with two of the moves, drawn by their nodes. It returns the nodes that it took.
fn explore(position: &Position, goal: i32, rng: &mut Rng, samples: &mut Vec<Sample>) -> u64 {
    if position.plays_left() < MIN_SCORED.into() {
        return 0;
    }
    let moves = examples(position, goal);
    let score = |each: &&Example| each.features.iter().map(|&index| i32::from(WEIGHTS[index] as i8)).sum::<i32>();
    let wins = || moves.iter().filter(|each| each.wins);
    let mut next: Vec<&Example> = wins().max_by_key(score).into_iter().collect();
    if let Some(least) = wins().map(|each| each.nodes).min() {
        // A move that fails is followed by one that wins, and the order of those is fair but not perfect.
        let then = (least as f32 + wins().map(|each| each.nodes as f32).sum::<f32>() / wins().count() as f32) / 2.0;
        let cost = |each: &Example| (each.nodes as f32 + 2.0 + if each.wins { 0.0 } else { then + 1.0 }).ln();
        if moves.len() > 1 {
            samples.push(moves.iter().map(|each| (each.features, cost(each))).collect());
        }
    } else {
        let total: u64 = moves.iter().map(|each| each.nodes).sum();
        next.extend(moves.iter().filter(|each| rng.below(total.max(1)) < 2 * each.nodes));
    }
    let deeper = next.into_iter().filter(|each| each.nodes > 0);
    let later: u64 = deeper.map(|each| explore(&position.after(each.mv), goal, rng, samples)).sum();
    later + moves.iter().map(|each| each.nodes + OVERHEAD).sum::<u64>()
}

/// Each weight is the sum of three parts, so that a rare case borrows from the common ones: one of its own, one for
/// its kind of game, and one for its moment in any game but `misere`.
fn parts(index: usize) -> [usize; 3] {
    let (moment, feature, len) = (index / WEIGHTS_A_MOMENT, index % WEIGHTS_A_MOMENT, WEIGHTS.len());
    let (game, moment) = (moment / MOMENTS, moment % MOMENTS);
    let shared = if game == 0 { GAMES + MOMENTS } else { GAMES + moment };
    [index, len + game * WEIGHTS_A_MOMENT + feature, len + shared * WEIGHTS_A_MOMENT + feature]
}

fn fit(samples: &[Sample]) -> Vec<f32> {
    let len = WEIGHTS.len() + (GAMES + MOMENTS + 1) * WEIGHTS_A_MOMENT;
    let (mut weights, mut squares) = (vec![0.0f32; len], vec![1.0f32; len]);
    for sample in std::iter::repeat_n(samples, EPOCHS).flatten() {
        let score = |features: &[usize]| features.iter().flat_map(|&index| parts(index)).map(|i| weights[i]).sum();
        let scores: Vec<f32> = sample.iter().map(|(features, _)| score(features)).collect();
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = scores.iter().map(|score| (score - top).exp()).collect();
        let total: f32 = odds.iter().sum();
        let mean: f32 = sample.iter().zip(&odds).map(|((_, cost), odds)| cost * odds / total).sum();
        for ((features, cost), odds) in sample.iter().zip(odds) {
            let slope = 3.0 * odds / total * (mean - cost);
            for i in features.iter().flat_map(|&index| parts(index)) {
                squares[i] += slope * slope;
                weights[i] += RATE * slope / squares[i].sqrt();
            }
        }
    }
    (0..WEIGHTS.len()).map(|index| parts(index).map(|i| weights[i]).iter().sum()).collect()
}
