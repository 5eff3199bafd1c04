//! Counting sequences of plays: the test of a move generator, and of its speed.

use crate::cpu::fast;
use crate::movegen::Everything;
use crate::moves::Move;
use crate::position::Position;
use crate::watch::{Stopped, Watch};

/// How many sequences of exactly `depth` plays there are. No position has 2⁶⁰ moves, so the count could wrap only
/// after 2⁶⁸ positions were visited.
pub fn perft(position: &Position, depth: u32, watch: &mut Watch) -> Result<u128, Stopped> {
    match depth {
        0 => Ok(1),
        _ if depth as usize > position.plays_left() => Ok(0),
        _ => count(position, depth, &mut Vec::new(), watch),
    }
}

fast! {
    /// `stack` holds the moves of every position on the path.
    fn count(position: &Position, depth: u32, stack: &mut Vec<Move>, watch: &mut Watch) -> Result<u128, Stopped> {
        let turn = position.mover();
        if depth == 1 {
            return turn.count_moves(watch).map(u128::from);
        }
        if turn.is_crowded() {
            let counts = turn.iter_moves().map(|mv| watch.poll().and_then(|()| count(&position.after(mv), depth - 1, stack, watch)));
            return counts.sum();
        }
        let start = stack.len();
        turn.generate(Everything, |mv| stack.push(mv));
        let mut total = 0;
        for i in start..stack.len() {
            watch.tick(1)?;
            let next = position.after(stack[i]);
            total += if depth == 2 && !next.mover().is_crowded() {
                next.mover().count_ordinary().into()
            } else {
                count(&next, depth - 1, stack, watch)?
            };
        }
        stack.truncate(start);
        Ok(total)
    }
}
