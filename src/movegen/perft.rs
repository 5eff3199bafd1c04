//! Counting sequences of plays: the test of a move generator, and of its speed.

use super::{Everything, Turn};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::CardSet;
use crate::cpu::fast_bits;
use crate::round::schedule::{Slot, slots};
use crate::round::{Move, Position, Table};
use crate::rules::Rules;

/// How many sequences of exactly `depth` plays there are. No position has 2⁶⁰ moves, so the count could wrap only
/// after 2⁶⁸ positions were visited.
pub fn perft(position: &Position, depth: u32, cancel: &mut Cancellation) -> Result<u128, Cancelled> {
    let slots: Vec<Slot> = slots(position).take(depth as usize).collect();
    let mut walk = Walk { rules: position.rules, stack: vec![], cancel };
    match depth {
        0 => Ok(1),
        _ if depth as usize > position.plays_left() => Ok(0),
        _ if position.mover().as_standard().is_some() => {
            count::<true>(&mut walk, &position.table, position.unplayed(), &slots)
        }
        _ => count::<false>(&mut walk, &position.table, position.unplayed(), &slots),
    }
}

struct Walk<'a, 'w> {
    rules: Rules,
    /// The moves of every position on the path.
    stack: Vec<Move>,
    cancel: &'a mut Cancellation<'w>,
}

fast_bits! {
    /// The sequences with one play for each of `slots`, of which there is at least one.
    fn count<const IS_STANDARD: bool>(
        walk: &mut Walk,
        table: &Table,
        unplayed: CardSet,
        slots: &[Slot],
    ) -> Result<u128, Cancelled> {
        let (Slot { seat, .. }, later, rules) = (slots[0], &slots[1..], if IS_STANDARD { Rules::STANDARD } else { walk.rules });
        let turn = Turn::new(slots[0].hand(unplayed), table, seat, rules);
        if later.is_empty() {
            return turn.count_moves(walk.cancel).map(u128::from);
        }
        let mut total = 0;
        if turn.is_crowded() {
            for mv in turn.iter_moves() {
                walk.cancel.poll()?;
                total += count::<IS_STANDARD>(walk, &table.after(mv, seat), unplayed.without(mv.card()), later)?;
            }
            return Ok(total);
        }
        let start = walk.stack.len();
        turn.generate(Everything, |mv| walk.stack.push(mv));
        for i in start..walk.stack.len() {
            walk.cancel.tick(1)?;
            let mv = walk.stack[i];
            let (table, unplayed) = (table.after(mv, seat), unplayed.without(mv.card()));
            let reply = Turn::new(later[0].hand(unplayed), &table, later[0].seat, rules);
            total += if later.len() == 1 && !reply.is_crowded() {
                reply.count_ordinary().into()
            } else {
                count::<IS_STANDARD>(walk, &table, unplayed, later)?
            };
        }
        walk.stack.truncate(start);
        Ok(total)
    }
}
