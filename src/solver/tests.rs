//! Every pruning is tested against a search that has none, on seeded positions under random rules.

use super::contest::Contest;
use super::round::{Node, Pruning};
use super::*;
use crate::round::{Rng, random_round};
use crate::rules::{HouseRule, Rules, Seat, Side};
use crate::testing::random_move;

const PRUNINGS: [Pruning; 11] = [
    Pruning::Bounds,
    Pruning::SureCards,
    Pruning::SureBuilds,
    Pruning::WaitingFaces,
    Pruning::LastCapture,
    Pruning::LastPlay,
    Pruning::EquivalentCards,
    Pruning::RichestCapture,
    Pruning::Transpositions,
    Pruning::DeadCards,
    Pruning::BetterStanding,
];

/// Plain minimax over every legal move.
fn minimax(position: &Position, side: u8) -> i32 {
    let values = position.mover().iter_moves().map(|mv| minimax(&position.after(mv), side));
    let best = if position.rules.side_of(position.turn).get() == side { values.max() } else { values.min() };
    best.unwrap_or_else(|| position.lead(Side::new(side)))
}

/// A position with `plays_left` and a small table, and a side to solve it for. The kinds of table take turns.
fn endgame(seed: u64, plays_left: usize) -> (Position, u8) {
    let mut rng = Rng::new(seed);
    let mut position = random_round(&mut rng);
    match seed % 4 {
        0 => position = Position::deal(2, Seat::new(rng.below(2) as u8), Rules::STANDARD, &mut rng),
        1 if !position.rules.has(HouseRule::Partners) => {
            position = Position::deal(2, Seat::new(0), position.rules, &mut rng)
        }
        2 => {
            let rules = Rules::new(position.rules.house_rules().chain([HouseRule::Partners]));
            position = Position::deal(4, Seat::new(0), rules, &mut rng);
        }
        _ => {}
    }
    while position.plays_left() > plays_left {
        let richest = position.mover().iter_moves().max_by_key(|mv| (mv.value().is_none(), mv.cards().len()));
        let is_filling = position.table.cards().len() > 4;
        position.play(richest.filter(|_| is_filling).unwrap_or_else(|| random_move(&position, &mut rng)));
    }
    (position, rng.below(position.sides().into()) as u8)
}

fn solve_using(position: &Position, side: u8, prunings: u16) -> Solution {
    let mut task = Task::new(position, Options { side: Some(side), ..Options::default() });
    task.round.prunings = prunings;
    task.run(position, &mut |_| Ok(())).unwrap()
}

fn assert_line_ends_at_value(position: &Position, solution: &Solution) {
    let mut end = *position;
    for &mv in &solution.line {
        assert_eq!(end.mover().check(mv), Ok(()), "{position}");
        end.play(mv);
    }
    assert!(end.is_over(), "{position}");
    assert_eq!(end.lead(Side::new(solution.side)), solution.value, "{position}");
}

#[test]
fn every_move_has_its_minimax_value() {
    for seed in 0..900 {
        let (position, side) = endgame(seed, (seed / 4 % 8) as usize);
        let options = Options { all_moves: true, side: Some(side), ..Options::default() };
        let solution = solve(&position, options, &mut |_| Ok(())).unwrap();
        assert_eq!(solution.value, minimax(&position, side), "{position}");
        assert_eq!(solve_using(&position, side, 0).value, solution.value, "{position}");
        assert_line_ends_at_value(&position, &solution);
        let moves = solution.moves.unwrap();
        assert_eq!(moves.len(), position.mover().iter_moves().count());
        for (mv, value) in moves {
            assert_eq!(value, minimax(&position.after(mv), side), "{mv} in {position}");
        }
    }
}

#[test]
fn each_pruning_saves_nodes_and_changes_no_value() {
    let mut nodes_saved = [0; PRUNINGS.len()];
    for seed in 0..400 {
        let (position, side) = endgame(seed, 9 + (seed / 4 % 4) as usize);
        let (unpruned, pruned) = (solve_using(&position, side, 0), solve_using(&position, side, !0));
        assert_eq!(pruned.value, unpruned.value, "{position}");
        for (pruning, saved) in PRUNINGS.into_iter().zip(&mut nodes_saved) {
            let without = solve_using(&position, side, !(1 << pruning as u8));
            assert_eq!(without.value, unpruned.value, "without {pruning:?}: {position}");
            *saved += without.nodes as i64 - pruned.nodes as i64;
        }
    }
    assert!(nodes_saved.iter().all(|&saved| saved > 0), "{nodes_saved:?}");
}

#[test]
fn the_prunings_that_look_across_deals_change_no_value() {
    let across_deals = [Pruning::SureCards, Pruning::DeadCards, Pruning::BetterStanding, Pruning::RichestCapture];
    let without = across_deals.into_iter().fold(!0, |prunings, pruning| prunings & !(1 << pruning as u8));
    for seed in 0..240 {
        let (position, side) = endgame(seed, 17 + (seed / 4 % 5) as usize);
        if position.sides() == 2 && !position.rules.has(HouseRule::Draw) {
            let solution = solve_using(&position, side, !0);
            assert_eq!(solution.value, solve_using(&position, side, without).value, "{position}");
            assert_line_ends_at_value(&position, &solution);
        }
    }
}

/// A wrong floor often leaves the value at the root as it is, so the floors are checked at every node of a random line.
#[test]
fn no_floor_is_above_the_value() {
    let without_floors = !(1 << Pruning::SureCards as u8);
    for seed in 0..6000 {
        let ((mut position, side), mut rng) = (endgame(seed, 6 + (seed / 4 % 7) as usize), Rng::new(seed));
        let round = Round::new(&position, side);
        let mut node = Node::<Duel, MAX_BUILDS>::new(&position, &round);
        while position.sides() == 2 && !position.is_over() {
            let [own, rival] = Duel::floors(&node, &round);
            let value = solve_using(&position, side, without_floors).value;
            assert!((own.0[0].into()..=(-rival.0[0]).into()).contains(&value), "{position}");
            let mv = random_move(&position, &mut rng);
            (node, position) = (node.after(mv, &round), position.after(mv));
        }
    }
}

#[test]
fn threads_and_memory_change_no_value() {
    for seed in 0..8 {
        let (position, _) = endgame(4 * seed, 32);
        let solve_with = |threads, memory_mb| {
            let solution = solve(&position, Options { threads, memory_mb, ..Options::default() }, &mut |_| Ok(()));
            solution.inspect(|solution| assert_line_ends_at_value(&position, solution)).unwrap().value
        };
        assert_eq!([solve_with(4, 64), solve_with(3, 1)], [solve_with(1, 64); 2], "{position}");
    }
}

#[test]
fn a_stopped_solve_has_true_bounds_and_a_legal_move() {
    let (position, _) = endgame(4, 44);
    let exact = solve(&position, Options::default(), &mut |_| Ok(())).unwrap();
    for polls in [0, 1, 4, exact.nodes / 2 / u64::from(Watch::PERIOD)] {
        let mut left = 0..polls;
        let stopped = solve(&position, Options::default(), &mut |_| left.next().map(drop).ok_or(Stopped));
        let Err(SolveError::Stopped(progress)) = stopped else { panic!("it finished within {polls} polls") };
        assert!((progress.lower..=progress.upper).contains(&exact.value), "{progress:?}");
        assert_eq!(position.mover().check(progress.best_move.unwrap()), Ok(()));
    }
}
