//! Trains the expert's network from nothing, by playing it against itself and the greedy player: TD(λ), with one step
//! of gradient descent for each move.

use casino::players::network::{Activity, LOWER, Network, UPPER, add_scaled, first_choice};
use casino::players::senses::{Senses, Sight};
use casino::players::{Player, Strategy};
use casino::round::{Position, Rng, random_round};
use casino::rules::{Rules, Seat, Side};
use casino::watch::Watch;

/// No match that is reported uses this seed's deals.
const SEED: u64 = u64::MAX;
/// Each stage's rounds, its first learning rate, and whether the network is told when its rivals are greedy.
const STAGES: [(u32, f32, bool); 2] = [(10_000_000, 0.001, false), (3_000_000, 0.0004, true)];
/// How far a move's target looks past the network's own next estimate.
const LAMBDA: f32 = 0.6;
/// One move in this many is random, so that the network also learns what poor moves are worth.
const EXPLORE: u64 = 32;

pub fn train() -> Network {
    let mut rng = Rng::new(SEED);
    let mut network = untrained(&mut rng);
    for (rounds, first_rate, is_told) in STAGES {
        for round in 0..rounds {
            let is_standard = rng.below(8) < 5;
            let start = if is_standard {
                Position::deal(2, Seat::new(1), Rules::STANDARD, &mut rng)
            } else {
                random_round(&mut rng)
            };
            let left = 1.0 - round as f32 / rounds as f32;
            learn_from_round(&mut network, start, first_rate * left * left, is_told, &mut rng);
            if (round + 1) % 1_000_000 == 0 {
                eprintln!("{} rounds: {:+.2} points a round over counter", round + 1, margin_over_counter(&network));
            }
        }
    }
    network
}

fn untrained(rng: &mut Rng) -> Network {
    let mut network = Network::blank();
    let mut scatter = |numbers: &mut [f32], most: f32| {
        numbers.iter_mut().for_each(|number| *number = most * (rng.below(2001) as f32 / 1000.0 - 1.0));
    };
    scatter(network.inputs.as_flattened_mut(), 0.05);
    // The heads start alike, so that they agree on what the lower layer should find.
    scatter(network.heads[0].weights.as_flattened_mut(), 0.25);
    scatter(&mut network.heads[0].output, 0.5);
    let head = network.heads[0].clone();
    network.heads.fill(head);
    network
}

/// One move of self-play.
struct Step {
    seat: Seat,
    sight: Sight,
    /// The estimate for the best move, which is not always the one that was played.
    best: f32,
}

fn learn_from_round(network: &mut Network, mut position: Position, rate: f32, is_told: bool, rng: &mut Rng) {
    let (mut steps, watch) = (Vec::with_capacity(48), &mut Watch::never());
    // Against itself alone, it would never learn to punish a rival who takes every bait.
    let lone_side = (rng.below(2) == 0).then(|| Side::new(rng.below(position.sides().into()) as u8));
    let knows_greedy = is_told && lone_side.is_some();
    while !position.is_over() {
        let view = position.view(position.turn);
        if lone_side.is_some_and(|side| side != view.rules.side_of(view.seat)) {
            position.play(Player::new(Strategy::Greedy, 0, None).choose(&view, watch).expect("nothing stops it"));
            continue;
        }
        let (mut mv, best) = first_choice(network, &view, knows_greedy, watch).expect("nothing stops it");
        if rng.below(EXPLORE) == 0 {
            mv = Player::new(Strategy::Random, rng.next_u64(), None).choose(&view, watch).expect("nothing stops it");
        }
        steps.push(Step { seat: view.seat, sight: Senses::new(&view, knows_greedy).after(mv), best });
        position.play(mv);
    }
    let final_lead = |seat| position.lead(position.rules.side_of(seat)) as f32;
    let mut targets: Vec<f32> = Seat::all(position.players).map(final_lead).collect();
    for Step { seat, sight, best } in steps.iter().rev() {
        let target = &mut targets[seat.index()];
        let activity = network.run(sight);
        let error = *target - activity.lead;
        descend(network, sight, &activity, rate * error);
        *target = best + LAMBDA * error;
    }
}

/// Backpropagation: moves every weight by `step` times its effect on the lead.
fn descend(network: &mut Network, sight: &Sight, activity: &Activity, step: f32) {
    let head = &mut network.heads[sight.phase];
    let upper: [f32; UPPER] =
        std::array::from_fn(|i| if activity.upper[i] > 0.0 { step * head.output[i] } else { 0.0 });
    add_scaled(&mut head.output, &activity.upper, step);
    add_scaled(&mut head.biases, &upper, 1.0);
    let mut lower = [0.0; LOWER];
    for i in (0..LOWER).filter(|&i| activity.lower[i] > 0.0) {
        lower[i] = head.weights[i].iter().zip(&upper).map(|(weight, slope)| weight * slope).sum();
        add_scaled(&mut head.weights[i], &upper, activity.lower[i]);
    }
    for &input in &sight.inputs {
        add_scaled(&mut network.inputs[usize::from(input)], &lower, 1.0);
    }
}

/// How the network does by itself, with no search.
fn margin_over_counter(network: &Network) -> f32 {
    const TRIALS: u64 = 20_000;
    let (counter, watch) = (Player::new(Strategy::Counter, 0, None), &mut Watch::never());
    let lead = |round: u64| {
        let (mut position, seat) = (
            Position::deal(2, Seat::new(1), Rules::STANDARD, &mut Rng::with_stream(SEED, 1 + round / 2)),
            Seat::new(round as u8 % 2),
        );
        while !position.is_over() {
            let view = position.view(position.turn);
            let own = if view.seat == seat {
                Some(first_choice(network, &view, false, watch).map(|(mv, _)| mv))
            } else {
                None
            };
            position.play(own.unwrap_or_else(|| counter.choose(&view, watch)).expect("nothing stops it"));
        }
        position.lead(position.rules.side_of(seat))
    };
    (0..TRIALS).map(lead).sum::<i32>() as f32 / TRIALS as f32
}
