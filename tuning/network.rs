//! Trains a network from nothing by self-play: TD(λ), with one step of gradient descent for each move. The factors of
//! its odds are fitted to the same rounds.

use casino::cancel::Cancellation;
use casino::players::features::{Encoder, Features, between_deals};
use casino::players::gains::{Counts, SLOTS};
use casino::players::margins::{self, PARTS, Parts};
use casino::players::network::{Activity, Network, NetworkKind, Policy, Row, margins_after};
use casino::players::odds::{Odds, clues};
use casino::players::{candidates, counter, greedy};
use casino::round::{HAND_SIZE, Move, Position, Rng, View};
use casino::rules::{HouseRule, MAX_PLAYERS, Seat, Side};
use multiversion::multiversion;
use wide::f32x8;

use crate::play::{self, Chooser, SEED};

const FIRST_RATE: f32 = 0.0035;
/// How far a move's target looks past the network's own next estimate.
const LAMBDA: f32 = 0.45;
/// Moves are a little misjudged, and one in so many is random, so that the network learns what poor moves are worth.
const NOISE: f32 = 0.15;
const EXPLORE: u64 = 40;
/// In one round in so many, all but one side are greedy; in as many, nothing is inferred, as for a view with no past.
const UNUSUAL: u64 = 8;

fn rounds(kind: NetworkKind) -> u32 {
    match kind {
        NetworkKind::Standard => 9_000_000,
        NetworkKind::Numbers => 1_000_000,
        NetworkKind::Faces => 500_000,
        NetworkKind::Misere => 300_000,
    }
}

pub fn train(kind: NetworkKind) -> Network {
    let (mut rng, rounds, games) = (Rng::new(SEED), rounds(kind), play::Games::of(kind));
    let mut network = untrained(kind, &mut rng);
    for round in 0..rounds {
        let left = 1.0 - round as f32 / rounds as f32;
        let steps = play_round(&mut network, games.deal(&mut rng), left, &mut rng);
        learn(&mut network, steps, FIRST_RATE * left * left);
    }
    let own: Chooser = &|view, past, cancel| {
        let mut odds = Odds::BLANK;
        past.plays(view.seat).iter().for_each(|play| network.observe(&mut odds, &play.view, play.mv));
        Policy::best(&network).choose(view, &odds, cancel)
    };
    let margin = play::margin(&games, 5000, [own, &|view, _, cancel| counter::choose(view, cancel)]);
    eprintln!("{kind:?}: {margin:+.2} points a round over counter, with no search");
    network
}

fn untrained(kind: NetworkKind, rng: &mut Rng) -> Network {
    let mut network = Network::blank(kind);
    let mut scatter = |numbers: &mut [f32], most: f32| {
        numbers.iter_mut().for_each(|number| *number = most * (rng.below(2001) as f32 / 1000.0 - 1.0));
    };
    network.inputs.iter_mut().flatten().for_each(|row| scatter(&mut row.0, 0.03));
    // The heads start alike, so that they agree on what the lower layer should find.
    let mut head = network.heads[0].clone();
    let most = 0.25 / (head.weights.len() as f32).sqrt();
    head.weights.iter_mut().flatten().for_each(|row| scatter(&mut row.0, most));
    head.outputs.iter_mut().for_each(|row| scatter(&mut row.0, 0.25));
    network.heads.fill(head);
    network
}

/// One moment of self-play, as one seat saw it.
struct Step {
    seat: Seat,
    features: Features,
    /// The estimate for the best move, if that is not the one that was played.
    best: Option<Parts>,
}

/// A round's steps, and each seat's final margin.
type Round = (Vec<Step>, [Parts; MAX_PLAYERS]);

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn play_round(network: &mut Network, mut position: Position, left: f32, rng: &mut Rng) -> Round {
    let (mut steps, mut odds, cancel) = (Vec::with_capacity(72), Odds::BLANK, &mut Cancellation::never());
    let lone_side = (rng.below(UNUSUAL) == 0).then(|| Side::new(rng.below(position.sides().into()) as u8));
    let (rules, infers) = (position.rules, rng.below(UNUSUAL) != 0);
    let learns = |seat| lone_side.is_none_or(|side| side == rules.side_of(seat));
    while !position.is_over() {
        let view = position.view(position.turn);
        let mv = if learns(view.seat) {
            let encoder = Encoder::new(&view, &odds, lone_side.is_some());
            let (mv, best) = explore(network, &view, &encoder, rng);
            steps.push(Step { seat: view.seat, features: encoder.after(mv), best });
            mv
        } else {
            greedy::choose(&view, cancel).expect("nothing stops it")
        };
        position.play(mv);
        if infers {
            network.observe(&mut odds, &view, mv);
            if learns(view.seat) && (view.hand.len() > 1 && !position.stock.is_empty()) {
                fit_factors(network, &odds, &view, mv, &position, 0.01 * left * left);
            }
        }
        // A search ends with the deal, and asks every seat how it stands. The seat that just played has said.
        if !position.is_over() && position.plays_left().is_multiple_of(HAND_SIZE * usize::from(position.players)) {
            for seat in Seat::all(position.players) {
                if learns(seat) && (seat != view.seat || rules.has(HouseRule::Draw)) {
                    let features = Encoder::new(&between_deals(&position, seat), &odds, lone_side.is_some()).waiting();
                    steps.push(Step { seat, features, best: None });
                }
            }
        }
    }
    let margins = margins::of_finished(&position);
    (steps, std::array::from_fn(|seat| margins[rules.side_of(Seat::new(seat as u8))]))
}

/// A move to try, and the estimate for the best move if that is another.
#[inline(always)]
fn explore(network: &Network, view: &View, encoder: &Encoder, rng: &mut Rng) -> (Move, Option<Parts>) {
    let moves = candidates::distinct(view, &mut Cancellation::never()).expect("nothing stops it");
    if let [only] = moves[..] {
        return (only, None);
    }
    let noise = if rng.below(EXPLORE) == 0 { 1000.0 } else { NOISE };
    let policy = Policy { noise, seed: rng.next_u64(), ..Policy::best(network) };
    let mut best = (f32::MIN, moves[0], [0.0; PARTS]);
    let tried = candidates::best(&moves, |mv| {
        let margins = margins_after(network, encoder, mv);
        let score = view.rules.point_sign() as f32 * margins::total(&margins);
        if score > best.0 {
            best = (score, mv, margins);
        }
        score + policy.error(mv)
    });
    (tried, (tried != best.1).then_some(best.2))
}

/// Moves the factors of a play's clues toward the hand that the play left.
#[inline(always)]
fn fit_factors(network: &mut Network, odds: &Odds, view: &View, mv: Move, after: &Position, rate: f32) {
    let (own, hand) = (odds.of(view.seat), after.hands[view.seat]);
    let (counts, shares) = own.shares(Counts::of(after.unplayed(), view.rules), hand.len());
    let held = Counts::of(hand, view.rules);
    for clues in clues(view, mv) {
        for slot in 0..SLOTS {
            let surprise = held.get(slot).saturating_sub(own.shown >> slot & 1) as f32 - counts[slot] * shares[slot];
            let factor = &mut network.factors[usize::from(clues[slot])];
            *factor = (*factor * (1.0 + rate * surprise)).clamp(0.01, 7.9);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn learn(network: &mut Network, round: Round, rate: f32) {
    let (steps, mut targets) = round;
    for Step { seat, features, best } in steps.iter().rev() {
        let (target, activity) = (&mut targets[*seat], network.run(features));
        let (margins, mut slopes) = (activity.margins(features), Row::ZERO);
        let best = best.unwrap_or(margins);
        for part in 0..PARTS {
            let (error, open) = (target[part] - margins[part], features.open[part]);
            // A part counts by its points, but no more than the standard prize for cards, which keeps the steps small.
            slopes.0[part] = if open > 0.0 { rate * error * open.min(3.0) / open } else { 0.0 };
            target[part] = best[part] + LAMBDA * error;
        }
        descend(network, features, &activity, &slopes);
    }
}

/// Backpropagation: moves every weight by its effect on each output, times that output's slope.
#[inline(always)]
fn descend(network: &mut Network, features: &Features, activity: &Activity, slopes: &Row<PARTS>) {
    let (head, mut upper) = (&mut network.heads[features.phase], Row::ZERO);
    for unit in activity.upper.active() {
        upper.0[unit] = dot(&head.outputs[unit], slopes);
        head.outputs[unit].add(slopes, activity.upper.0[unit]);
    }
    head.biases.add(&upper, 1.0);
    for ((block, weights), rows) in activity.lower.iter().zip(&mut head.weights).zip(&mut network.inputs) {
        let mut lower = Row::ZERO;
        for unit in block.active() {
            lower.0[unit] = dot(&weights[unit], &upper);
            weights[unit].add(&upper, block.0[unit]);
        }
        for &input in &features.inputs {
            rows[usize::from(input)].add(&lower, 1.0);
        }
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &Row<N>, b: &Row<N>) -> f32 {
    let pairs = a.0.as_chunks::<8>().0.iter().zip(b.0.as_chunks::<8>().0);
    let sums = pairs.fold(f32x8::ZERO, |sums, (&a, &b)| sums + f32x8::from(a) * f32x8::from(b));
    margins::total(&sums.to_array())
}
