//! What one thread of a solve has learnt about which plays work. Sharing it between threads costs nodes.

use crate::cards::Card;
use crate::round::Move;

/// The same hands meet many tables, and a play that worked on one tends to on the next. It learns only from mistakes,
/// since rewarding a first success locks in moves that win slowly. It takes no memory until the first.
#[derive(Default)]
pub struct History(Vec<i16>);

impl History {
    /// A card is played in one deal, so a few bits of the plays left tell the moment.
    const MOMENTS: usize = 8;
    /// A trail, a capture, or a build of each value.
    const ACTIONS: usize = 16;
    const LIMIT: i16 = 2048;

    #[inline(always)]
    fn index(left: u8, mv: Move) -> usize {
        let action = mv.value().map(|value| value.get().min(15)).unwrap_or(if mv.cards().is_empty() { 0 } else { 15 });
        let moment = usize::from(mv.card().index()) * History::MOMENTS + usize::from(left) % History::MOMENTS;
        moment * History::ACTIONS + usize::from(action)
    }

    #[inline(always)]
    pub fn bonus(&self, left: u8, mv: Move) -> i32 {
        self.0.get(History::index(left, mv)).map_or(0, |&bonus| bonus.into())
    }

    /// Notes that `mv` was the move that worked, or one tried in vain before it.
    #[inline(always)]
    pub fn learn(&mut self, left: u8, mv: Move, worked: bool) {
        if self.0.is_empty() {
            self.0 = vec![0; Card::COUNT * History::MOMENTS * History::ACTIONS];
        }
        let bonus = &mut self.0[History::index(left, mv)];
        *bonus += (if worked { History::LIMIT } else { -History::LIMIT } - *bonus) / 16;
    }
}
