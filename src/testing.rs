//! Seeded random positions for the tests.

use crate::deal::Rng;
use crate::moves::{Move, MoveKind};
use crate::position::Position;
use crate::rules::{HouseRule, Rules};

/// The start of a round for two to four players, under a random mix of house rules.
pub fn random_round(rng: &mut Rng) -> Position {
    loop {
        let players = 2 + rng.below(3) as u8;
        let rules = Rules::new(HouseRule::WORDS.into_iter().map(|(rule, _)| rule).filter(|_| rng.below(4) == 0), None);
        let conflicts = HouseRule::CONFLICTS.iter().any(|&(a, b)| rules.has(a) && rules.has(b));
        if !conflicts && (players == 4 || !rules.has(HouseRule::Partners)) {
            return Position::deal(players, rng.below(players.into()) as u8, rules, rng);
        }
    }
}

/// A legal move. The kind is drawn first, or captures would outnumber the rest and keep the table small.
pub fn random_move(position: &Position, rng: &mut Rng) -> Move {
    let kind = [MoveKind::Trail, MoveKind::Trail, MoveKind::Build, MoveKind::Capture][rng.below(4) as usize];
    let mut moves: Vec<Move> = position.mover().iter_moves().collect();
    if moves.iter().any(|mv| mv.kind() == kind) {
        moves.retain(|mv| mv.kind() == kind);
    }
    moves[rng.below(moves.len() as u64) as usize]
}
