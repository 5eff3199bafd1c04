//! The two sum searches, the legality check and the step-by-step choice are written apart, and must agree.

use std::collections::HashSet;

use super::*;
use crate::cancel::Cancellation;
use crate::round::{Move, Position, Rng, random_round};
use crate::subset_sum::bits;
use crate::testing::random_move;

/// Positions from random rounds under random rules, with at most `max_pieces` on the table.
fn positions(rounds: u64, max_pieces: usize) -> Vec<Position> {
    let mut all = vec![];
    for seed in 0..rounds {
        let mut rng = Rng::new(seed);
        let mut position = random_round(&mut rng);
        while !position.is_over() && pieces(&position.mover()).len() <= max_pieces {
            all.push(position.clone());
            position.play(random_move(&position, &mut rng));
        }
    }
    all
}

fn pieces(turn: &Turn) -> Vec<CardSet> {
    turn.loose.into_iter().map(CardSet::of).chain(turn.builds.iter().map(|build| build.cards())).collect()
}

fn each_once(moves: impl Iterator<Item = Move>) -> HashSet<Move> {
    let mut set = HashSet::new();
    moves.for_each(|mv| assert!(set.insert(mv), "{mv} is listed twice"));
    set
}

#[test]
fn bitmaps_and_shapes_find_the_same_moves() {
    for position in positions(600, 14) {
        let (turn, cancel) = (position.mover(), &mut Cancellation::never());
        let listed = each_once(turn.iter_moves());
        assert_eq!(turn.count_moves(cancel), Ok(listed.len() as u64), "{position:?}");

        let plan = turn.plan(turn.hand);
        let counted: u64 =
            plan.families.iter().map(|family| family.count_lazily(&turn, u64::MAX, cancel).unwrap()).sum();
        assert_eq!(plan.singles.len() + counted as usize, listed.len(), "{position:?}");
        let shaped = plan
            .families
            .iter()
            .flat_map(|family| family.lazy_moves(&turn, Everything))
            .chain(plan.singles.iter().copied());
        assert_eq!(each_once(shaped), listed, "{position:?}");
    }
}

#[test]
fn checking_and_choosing_allow_exactly_the_listed_moves() {
    for position in positions(400, 8) {
        let turn = position.mover();
        let (listed, pieces) = (each_once(turn.iter_moves()), pieces(&turn));
        let mut allowed = HashSet::new();
        for card in turn.hand {
            for subset in 0..1 << pieces.len() {
                let chosen: CardSet = bits(subset).map(|i| pieces[i as usize]).collect();
                allowed.extend(turn.moves_on(card, chosen));
                let fitting = listed.iter().filter(|mv| mv.card() == card && mv.cards().contains_all(chosen));
                let addable = fitting.map(|mv| mv.cards() - chosen).reduce(|a, b| a | b);
                assert_eq!(turn.addable(card, chosen), addable, "{card} on {chosen} in {position:?}");
            }
        }
        assert_eq!(allowed, listed, "{position:?}");
    }
}

#[test]
fn hot_types_stay_small() {
    assert_eq!((size_of::<Move>(), size_of::<Build>(), size_of::<Position>()), (8, 8, 200));
}
