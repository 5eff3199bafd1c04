//! The solver against plain minimax, and each pruning against a search without it, on seeded positions under random
//! mixes of every rule.

use strum::VariantArray;

use super::driver::Task;
use super::pruning::{Pruning, Prunings};
use super::transpositions::Transpositions;
use super::*;
use crate::cancel::{Cancellation, Cancelled};
use crate::round::{Position, Rng, Scores, Setup, random_round, winner};
use crate::rules::{HouseRule, Rules, Seat, Setting, Side};
use crate::testing::random_move;

/// A position, the side to solve it for, and at times the game's scores.
#[derive(Clone)]
struct Case {
    position: Position,
    side: u8,
    scores: Option<Scores>,
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} for side {} at {:?}", self.position, self.side, self.scores)
    }
}

impl Case {
    /// It has `plays_left` and a small table. The kinds of game take turns.
    fn new(seed: u64, plays_left: usize) -> Case {
        let mut rng = Rng::new(seed);
        let mut position = random_round(&mut rng);
        // Many words at once would switch most prunings off.
        let few =
            Rules::new(position.rules.house_rules().filter(|&rule| rule != HouseRule::Partners && rng.below(3) == 0));
        let partners = Rules::new(few.house_rules().chain([HouseRule::Partners]));
        let mut deal = |players, rules| Position::deal(players, Seat::new(rng.below(2) as u8), rules, &mut rng);
        match seed % 6 {
            0 => position = deal(2, Rules::STANDARD),
            1 if !position.rules.has(HouseRule::Partners) => {
                position = Position::new(Setup { pot: position.pot, ..deal(2, position.rules).into_setup() }).unwrap()
            }
            2 => position = deal(4, partners),
            3 => position = deal(2, few),
            4 => position = deal(3, few),
            _ => {}
        }
        while position.plays_left() > plays_left {
            let richest = position.mover().iter_moves().max_by_key(|mv| (mv.value().is_none(), mv.cards().len()));
            let is_filling = position.table.cards().len() > 4;
            position.play(richest.filter(|_| is_filling).unwrap_or_else(|| random_move(&position, &mut rng)));
        }
        // Scores from which what is still open decides the game.
        let target = u32::from(position.rules.get(Setting::Target));
        let near = |&points: &u32| target.saturating_sub(points + rng.below(5) as u32);
        let scores: Scores = position.points().iter().map(near).collect();
        let scores = Some(scores).filter(|scores| rng.below(3) == 0 && winner(scores, position.rules).is_none());
        Case { side: rng.below(position.sides().into()) as u8, position, scores }
    }

    fn after(&self, mv: crate::round::Move) -> Case {
        Case { position: self.position.after(mv), ..self.clone() }
    }

    fn options(&self) -> Options {
        Options { side: Some(self.side), ..Options::default() }.with_scores(self.scores.as_deref())
    }

    /// What the side has, if the round ends as the piles are.
    fn result(&self) -> Evaluation {
        let winner = self.scores.as_ref().and_then(|scores| self.position.round_end(scores).winner);
        let outcome = winner.map_or(0, |winner| if winner.get() == self.side { 1 } else { -1 });
        Evaluation { outcome, lead: self.position.lead(Side::new(self.side)) }
    }

    /// Plain minimax over every legal move.
    fn minimax(&self) -> Evaluation {
        let position = &self.position;
        let values = position.mover().iter_moves().map(|mv| self.after(mv).minimax());
        let best = if position.rules.side_of(position.turn).get() == self.side { values.max() } else { values.min() };
        best.unwrap_or_else(|| self.result())
    }

    fn solve_using(&self, prunings: Prunings) -> Solution {
        let table = Transpositions::new(self.position.plays_left());
        Task::using(&self.position, self.options(), prunings).run(&table, &mut |_| Ok(())).unwrap()
    }

    fn assert_line_ends_at_value(&self, solution: &Solution) {
        let mut end = self.clone();
        for &mv in &solution.line {
            assert_eq!(end.position.mover().check(mv), Ok(()), "{self}");
            end = end.after(mv);
        }
        assert!(end.position.is_over(), "{self}");
        assert_eq!(end.result(), solution.evaluation(), "{self}");
    }
}

#[test]
fn every_move_has_its_minimax_value() {
    for seed in 0..2400 {
        let case = Case::new(seed, (seed / 6 % 8) as usize);
        let solution = solve(&case.position, Options { all_moves: true, ..case.options() }, &mut |_| Ok(())).unwrap();
        assert_eq!(solution.evaluation(), case.minimax(), "{case}");
        assert_eq!(case.solve_using(Prunings::NONE).evaluation(), solution.evaluation(), "{case}");
        case.assert_line_ends_at_value(&solution);
        let moves = solution.moves.unwrap();
        assert_eq!(moves.len(), case.position.mover().iter_moves().count());
        for (mv, evaluation) in moves {
            assert_eq!(evaluation, case.after(mv).minimax(), "{mv} in {case}");
        }
    }
}

#[test]
fn each_pruning_saves_nodes_and_changes_no_value() {
    let mut nodes_saved = vec![0; Pruning::VARIANTS.len()];
    for seed in 0..360 {
        let case = Case::new(seed, 8 + (seed / 6 % 3) as usize);
        let (unpruned, pruned) = (case.solve_using(Prunings::NONE), case.solve_using(Prunings::ALL));
        assert_eq!(pruned.evaluation(), unpruned.evaluation(), "{case}");
        for (&pruning, saved) in Pruning::VARIANTS.iter().zip(&mut nodes_saved) {
            let without = case.solve_using(Prunings::ALL.without(pruning));
            assert_eq!(without.evaluation(), unpruned.evaluation(), "without {pruning:?}: {case}");
            *saved += without.nodes as i64 - pruned.nodes as i64;
        }
    }
    assert!(nodes_saved.iter().all(|&saved| saved > 0), "{nodes_saved:?}");
}

/// A search with no pruning at all cannot go so deep, so this one keeps the plain bounds and the table.
#[test]
fn the_prunings_change_no_value_across_deals() {
    let is_kept = |pruning: &Pruning| matches!(pruning, Pruning::Bounds | Pruning::Transpositions);
    let plain = Pruning::VARIANTS.iter().copied().filter(|each| !is_kept(each)).fold(Prunings::ALL, Prunings::without);
    for seed in 0..240 {
        let case = Case::new(seed, 17 + (seed / 6 % 3) as usize);
        if case.position.players == 2 {
            let solution = case.solve_using(Prunings::ALL);
            assert_eq!(solution.evaluation(), case.solve_using(plain).evaluation(), "{case}");
            case.assert_line_ends_at_value(&solution);
        }
    }
}

/// A wrong bound or entry often leaves the value at the root as it is, so every position of a random line is a root.
#[test]
fn a_kept_table_and_guaranteed_cards_change_no_value_along_a_line() {
    let (mut solver, plain) =
        (Solver::default(), Prunings::ALL.without(Pruning::SafePairs).without(Pruning::Dominance));
    for seed in 0..3000 {
        let (mut line, mut rng) = (vec![Case::new(seed, 6 + (seed / 6 % 7) as usize)], Rng::new(seed));
        while let Some(case) = line.last().filter(|case| !case.position.is_over()) {
            let side = rng.below(case.position.sides().into()) as u8;
            line.push(Case { side, ..case.after(random_move(&case.position, &mut rng)) });
        }
        rng.shuffle(&mut line);
        for case in line {
            let solution = solver.solve(&case.position, case.options(), &mut |_| Ok(())).unwrap();
            assert_eq!(solution.evaluation(), case.solve_using(plain).evaluation(), "{case}");
            case.assert_line_ends_at_value(&solution);
        }
    }
}

#[test]
fn a_table_is_not_kept_when_the_same_cards_lie_elsewhere() {
    let mut solver = Solver::default();
    for seed in 0..200 {
        let mut case = Case::new(6 * seed, 16);
        for _ in 0..2 {
            let solution = solver.solve(&case.position, case.options(), &mut |_| Ok(())).unwrap();
            assert_eq!(solution.evaluation(), case.solve_using(Prunings::ALL).evaluation(), "{case}");
            let mut stock: Vec<_> = case.position.stock.iter().collect();
            stock.reverse();
            case.position =
                Position::new(Setup { stock: crate::cards::Stock::new(&stock), ..case.position.into_setup() }).unwrap();
        }
    }
}

#[test]
fn threads_and_memory_change_no_value() {
    for (seed, plays_left) in [(0, 40), (6, 40), (12, 40), (18, 32), (2, 20), (8, 20), (4, 22), (10, 22)] {
        let case = Case::new(seed, plays_left);
        let solve_with = |threads, memory_mb| {
            let solution = solve(&case.position, Options { threads, memory_mb, ..case.options() }, &mut |_| Ok(()));
            solution.inspect(|solution| case.assert_line_ends_at_value(solution)).unwrap().evaluation()
        };
        assert_eq!([solve_with(4, 64), solve_with(3, 1)], [solve_with(1, 64); 2], "{case}");
    }
}

#[test]
fn a_stopped_solve_has_true_bounds_and_a_legal_move() {
    let position = Case::new(6, 44).position;
    for (side, scores) in [(0, None), (1, None), (0, Some([16, 16, 0, 0]))] {
        let options = Options { side: Some(side), scores, ..Options::default() };
        let exact = solve(&position, options, &mut |_| Ok(())).unwrap();
        for polls in [0, 1, exact.nodes / 2 / u64::from(Cancellation::PERIOD)] {
            let mut left = 0..polls;
            let stopped = solve(&position, options, &mut |_| left.next().map(drop).ok_or(Cancelled));
            let Err(SolveError::Cancelled(progress)) = stopped else { panic!("it finished within {polls} polls") };
            assert!((progress.lower..=progress.upper).contains(&exact.value), "{progress:?}");
            assert_eq!(position.mover().check(progress.best_move.unwrap()), Ok(()));
        }
    }
}
