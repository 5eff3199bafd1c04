//! Seeded random play for the tests.

use crate::round::{Move, MoveKind, Position, Rng};

/// A legal move. The kind is drawn first, or captures would outnumber the rest and keep the table small.
pub fn random_move(position: &Position, rng: &mut Rng) -> Move {
    let kind = [MoveKind::Trail, MoveKind::Trail, MoveKind::Build, MoveKind::Capture][rng.below(4) as usize];
    let mut moves: Vec<Move> = position.mover().iter_moves().collect();
    if moves.iter().any(|mv| mv.kind() == kind) {
        moves.retain(|mv| mv.kind() == kind);
    }
    moves[rng.below(moves.len() as u64) as usize]
}
