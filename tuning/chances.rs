//! Fits the tables for the chance of winning to whole games that the networks play against themselves.

use casino::cancel::Cancellation;
use casino::players::chances::{ChanceTable, ChanceTables, Standing};
use casino::players::evaluator::shared_outlook;
use casino::players::network::{Network, NetworkKind, Policy};
use casino::players::odds::Odds;
use casino::players::tuned;
use casino::round::{Position, Rng, Scores, Setup};
use casino::rules::{HouseRule, Setting, Side};

use crate::play::{Games, SEED};

const GAMES: usize = 24_000;
/// The share of them that each of the other tables gets.
const FEWER: usize = 8;
const FIRST_RATE: f32 = 0.02;
const PASSES: usize = 2;
/// How far a number is moved to find its slope.
const NUDGE: f32 = 0.01;

/// Returns the file.
pub fn fit() -> Vec<u8> {
    let (mut tables, mut rng) = (ChanceTables::default(), Rng::new(SEED));
    for kind in NetworkKind::ALL {
        for (sides, table) in
            (2..).zip(&mut tables[kind as usize]).filter(|&(sides, _)| kind != NetworkKind::Standard || sides == 2)
        {
            let (games, count) = (Games::of(kind), if kind == NetworkKind::Standard { GAMES } else { GAMES / FEWER });
            let starts = std::iter::repeat_with(|| games.deal(&mut rng));
            let is_wanted = |start: &Position| start.sides() == sides && start.rules.get(Setting::Target) > 10;
            let starts: Vec<Position> = starts.filter(is_wanted).take(count).collect();
            table.sweeps = sweeps_a_round(&starts[..GAMES / FEWER / 4]);
            let mut samples: Vec<_> = starts.iter().flat_map(|start| play_game(start, table, &mut rng)).collect();
            rng.shuffle(&mut samples);
            descend(table, &samples);
            eprintln!("{kind:?}, {sides} sides: fitted to {} standings", samples.len());
        }
    }
    tuned::write(tables.as_flattened_mut().iter_mut().flat_map(ChanceTable::numbers))
}

/// Plays a round to its end, and shows `seen` each position between two deals.
fn play_round(position: &mut Position, mut seen: impl FnMut(&Network, &Position, &Odds)) {
    let (network, mut odds) = (Network::trained(&position.view(position.turn)), Odds::BLANK);
    while !position.is_over() {
        if position.plays_left().is_multiple_of(4 * usize::from(position.players)) {
            seen(network, position, &odds);
        }
        let view = position.view(position.turn);
        let mv = Policy::best(network).choose(&view, &odds, &mut Cancellation::never()).expect("nothing stops it");
        network.observe(&mut odds, &view, mv);
        position.play(mv);
    }
}

fn sweeps_a_round(starts: &[Position]) -> f32 {
    let (mut points, mut rounds) = (0, 0);
    for mut position in starts.iter().filter(|start| start.rules.has(HouseRule::Sweeps)).cloned() {
        play_round(&mut position, |_, _, _| ());
        (points, rounds) = (points + position.scores().iter().map(|score| score.sweeps).sum::<u32>(), rounds + 1);
    }
    points as f32 / rounds.max(1) as f32
}

/// The game's standings between deals and between rounds, each with the side that won in the end.
fn play_game(start: &Position, table: &ChanceTable, rng: &mut Rng) -> Vec<(Standing, Side)> {
    let (mut position, mut standings) = (start.clone(), vec![]);
    let mut scores: Scores = Side::all(start.sides()).map(|_| 0).collect();
    loop {
        let next_dealer = position.turn;
        play_round(&mut position, |network, position, odds| {
            standings.push(table.during(
                &position.view(position.turn),
                &scores,
                &shared_outlook(network, position, odds),
            ));
        });
        let end = position.round_end(&scores);
        if let Some(winner) = end.winner {
            return standings.into_iter().map(|standing| (standing, winner)).collect();
        }
        scores = end.scores;
        standings.push(
            table.after(&position.view(position.turn), &scores.iter().map(|&score| score as f32).collect::<Vec<_>>()),
        );
        let deal = Position::deal(start.players, next_dealer, start.rules.of_round(&scores), rng);
        position = Position::new(Setup { pot: end.pot, ..deal.into_setup() }).expect("the rules carry the pot");
    }
}

/// Stochastic gradient descent on the log loss, with slopes by finite differences.
fn descend(table: &mut ChanceTable, samples: &[(Standing, Side)]) {
    let (steps, count) = (PASSES * samples.len(), table.numbers().count());
    for (step, (standing, winner)) in samples.iter().cycle().take(steps).enumerate() {
        let loss = |table: &ChanceTable| -libm::logf(table.chance(standing, *winner).max(1e-4));
        let (before, start, left) = (loss(table), *table, 1.0 - step as f32 / steps as f32);
        // The first number is the sweeps, which are counted.
        for (index, number) in (1..count).zip(table.numbers().skip(1)) {
            let mut nudged = start;
            *nudged.numbers().nth(index).expect("it is below the count") += NUDGE;
            *number -= FIRST_RATE * left * left * ((loss(&nudged) - before) / NUDGE).clamp(-2.0, 2.0);
        }
    }
}
