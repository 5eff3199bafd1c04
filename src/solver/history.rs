//! What one solve has learnt about which plays work.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use crate::card::Card;
use crate::moves::Move;

/// The same hands meet many tables, and a play that worked on one tends to on the next.
/// It learns only from mistakes, since rewarding a first success locks in moves that win slowly.
pub struct History(Vec<AtomicI16>);

impl History {
    /// A card is played in one deal, so a few bits of the plays left tell the moment.
    const MOMENTS: usize = 8;
    /// A trail, a capture, or a build of each value.
    const ACTIONS: usize = 16;
    const LIMIT: i16 = 2048;
    /// A history that learns nothing.
    pub const NONE: History = History(Vec::new());

    pub fn new() -> History {
        History((0..Card::COUNT * History::MOMENTS * History::ACTIONS).map(|_| AtomicI16::new(0)).collect())
    }

    #[inline(always)]
    fn entry(&self, left: u8, mv: Move) -> Option<&AtomicI16> {
        let action = mv.value().unwrap_or(if mv.cards().is_empty() { 0 } else { 15 });
        let moment = usize::from(mv.card().index()) * History::MOMENTS + usize::from(left) % History::MOMENTS;
        self.0.get(moment * History::ACTIONS + usize::from(action))
    }

    #[inline(always)]
    pub fn bonus(&self, left: u8, mv: Move) -> i32 {
        self.entry(left, mv).map_or(0, |entry| entry.load(Relaxed).into())
    }

    /// Notes that `mv` was the move that worked, or one tried in vain before it.
    #[inline(always)]
    pub fn learn(&self, left: u8, mv: Move, worked: bool) {
        let Some(entry) = self.entry(left, mv) else { return };
        let (old, target) = (entry.load(Relaxed), if worked { History::LIMIT } else { -History::LIMIT });
        entry.store(old + (target - old) / 16, Relaxed);
    }
}
