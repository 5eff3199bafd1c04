//! The history heuristic: which plays have worked in one thread of a solve. Sharing it between threads costs nodes.

use crate::cards::CardSet;
use crate::round::Move;

/// The same hands meet many tables, and a play that worked on one tends to on the next. It learns only from mistakes,
/// since rewarding a first success locks in moves that win slowly. It takes no memory until the first.
pub struct Statistics {
    len: usize,
    bonuses: Vec<i16>,
}

impl Statistics {
    /// The most that it adds to a move's score, or takes from it.
    const LIMIT: i16 = 60;

    pub fn new(plays_left: usize) -> Statistics {
        Statistics { len: 1 << (plays_left / 2 + 3).min(16), bonuses: Vec::new() }
    }

    /// A play is a card with a trail, a capture, or a build of some value.
    #[inline(always)]
    fn index(&self, unplayed: CardSet, mv: Move) -> usize {
        let action = mv.value().map_or(u8::from(mv.cards().is_empty()), |value| value.get());
        let hands = (unplayed.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
        (hands + usize::from(mv.card().index()) * 17 + usize::from(action)) & (self.len - 1)
    }

    #[inline(always)]
    pub fn bonus(&self, unplayed: CardSet, mv: Move) -> i32 {
        self.bonuses.get(self.index(unplayed, mv)).map_or(0, |&bonus| bonus.into())
    }

    /// Notes that `mv` was the move that worked, or one tried in vain before it.
    #[inline(always)]
    pub fn learn(&mut self, unplayed: CardSet, mv: Move, worked: bool) {
        if self.bonuses.is_empty() {
            self.bonuses = vec![0; self.len];
        }
        let index = self.index(unplayed, mv);
        let bonus = &mut self.bonuses[index];
        *bonus += (if worked { Statistics::LIMIT } else { -Statistics::LIMIT } - *bonus) / 3;
    }
}
