//! Which move to try first. The order never changes a value, only the work of proving it.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::contest::{Contest, Standing};
use super::round::{Node, Round};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::moves::{Move, MoveKind};

pub type Weights = [[i32; 24]; 2];
pub const WEIGHTS: Weights = [[16, 12, 64, 2, 0, 16, -16, 16, 16, 16, 24, 16, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0]; 2];

/// How good `mv` looks for the mover of `node`; `next` is the node after it.
#[inline(always)]
pub fn promise<C: Contest, const N: usize>(node: &Node<C, N>, mv: Move, next_hand: CardSet, round: &Round) -> i32 {
    let w = &round.weights[usize::from(node.left <= 8)];
    let [cards_open, spades_open] = node.contest.open_races(node.open);
    let [points, cards, spades, _] = Standing::of_cards(mv.all_cards(), node.rules(round)).0.map(i32::from);
    let worth =
        cards * if cards_open { w[0] } else { w[3] } + spades * if spades_open { w[1] } else { 0 } + points * w[2];
    let rank = mv.card().rank();
    let holds = |hand: CardSet, value: u8| i32::from(hand.intersects(CardSet::of_rank(value)));
    let rest = node.hand(round).without(mv.card());
    let face = i32::from(rank > 10);
    let safe = i32::from(!node.rules(round).reach(next_hand).contains(mv.card()));
    let rank = i32::from(rank);
    match mv.kind() {
        MoveKind::Capture => {
            worth
                + w[4]
                + face * w[12]
                + safe * w[13]
                + holds(rest, rank as u8) * w[14]
                + rank * w[21] / 4
                + i32::from(!node.table.loose.contains_all(mv.cards())) * w[22]
        }
        MoveKind::Build => {
            let value = mv.value().unwrap_or(0);
            (if holds(next_hand, value) != 0 { w[6] - worth * w[5] / 16 } else { w[8] + worth * w[7] / 16 })
                + i32::from(value) * w[15] / 4
                + i32::from(!node.table.loose.contains_all(mv.cards())) * w[23]
                + i32::from(!node.rules(round).reach(next_hand).intersects(CardSet::of_rank(value))) * w[19]
        }
        MoveKind::Trail => {
            rank * w[11] / 16 - worth * w[9] / 16 - holds(next_hand, rank as u8) * w[10]
                + face * w[16]
                + safe * w[17]
                + holds(rest, rank as u8) * w[18]
        }
    }
}

/// What this solve has learnt: the same hands meet many tables, and a play that worked on one tends to on the next.
/// It learns only from mistakes, since rewarding a first success locks in moves that win slowly.
pub struct History(Vec<AtomicI16>);

impl History {
    /// A card is played in one deal, so a few bits of the plays left tell the moment.
    const MOMENTS: usize = 8;
    /// A trail, a capture, or a build of each value.
    const ACTIONS: usize = 16;
    const LIMIT: i16 = 2048;

    pub fn new() -> History {
        History((0..Card::COUNT * History::MOMENTS * History::ACTIONS).map(|_| AtomicI16::new(0)).collect())
    }

    #[inline(always)]
    fn entry(&self, left: u8, mv: Move) -> &AtomicI16 {
        let action = mv.value().unwrap_or(if mv.cards().is_empty() { 0 } else { 15 });
        let moment = usize::from(mv.card().index()) * History::MOMENTS + usize::from(left) % History::MOMENTS;
        &self.0[moment * History::ACTIONS + usize::from(action)]
    }

    #[inline(always)]
    pub fn bonus(&self, left: u8, mv: Move) -> i32 {
        i32::from(self.entry(left, mv).load(Relaxed))
    }

    /// Notes that `mv` was the move that worked, or one tried in vain before it.
    #[inline(always)]
    pub fn learn(&self, left: u8, mv: Move, worked: bool) {
        let (entry, target) = (self.entry(left, mv), if worked { History::LIMIT } else { -History::LIMIT });
        let old = entry.load(Relaxed);
        entry.store(old + (target - old) / 16, Relaxed);
    }
}
