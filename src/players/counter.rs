//! Remembers the cards, and weighs what a move wins against what it leaves for the next player.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::candidates;
use super::gains::{Gains, SLOTS, cards_in, slot_of};
use super::odds::next_hand_size;
use super::tuned::COUNTER;
use super::worth::{CARD, Worth};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{Card, CardSet};
use crate::cpu::fast;
use crate::round::{Move, View};

/// What each of these counts, beside a card that is won at once: a card that the next player can be expected to win;
/// one that the mover's next card could win; each pip that is kept, since high cards take more; and each kept card
/// that has a twin to build with.
pub type Weights = [f32; 4];

pub fn choose(view: &View, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
    choose_by(&COUNTER[usize::from(view.rules.point_sign() < 0)], view, cancel)
}

fast! {
    pub fn choose_by(weights: &Weights, view: &View, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        let (counter, moves) = (Counter::new(view), candidates::all(view, cancel)?);
        Ok(candidates::best(&moves, #[inline(always)] |mv| counter.score(mv, weights)))
    }
}

/// What is the same for all the moves of one view.
struct Counter<'a> {
    view: &'a View,
    worth: Worth,
    unseen: CardSet,
    /// How many cards the next player will hold, and those that its builds show that it may have.
    held: u32,
    owed: CardSet,
}

impl<'a> Counter<'a> {
    #[inline(always)]
    fn new(view: &'a View) -> Counter<'a> {
        Counter {
            view,
            worth: Worth::new(view.rules, view.pot),
            unseen: view.unseen(),
            held: next_hand_size(view),
            owed: view.rules.takers(view.owned_by(view.seat.next(view.players))),
        }
    }

    #[inline(always)]
    fn score(&self, mv: Move, &[threat, follow_up, kept_pip, kept_twin]: &Weights) -> f32 {
        let (view, rules) = (self.view, self.view.rules);
        let (hand, gains) =
            (view.hand.without(mv.card()), Gains::on(&view.table.after(mv, view.seat), rules, self.worth));
        let next_win = hand.into_iter().map(|card| self.win(card, &gains)).max().unwrap_or(0);
        let numbers = hand & rules.number_cards();
        let score = in_cards(self.worth.won_by(mv, view))
            + threat * self.threat(&gains)
            + follow_up * in_cards(next_win)
            + kept_pip * numbers.rank_sum() as f32
            + kept_twin * numbers.twins().len() as f32;
        rules.point_sign() as f32 * score
    }

    #[inline(always)]
    fn win(&self, card: Card, gains: &Gains) -> u32 {
        match gains.get(slot_of(card, self.view.rules)) {
            0 => 0,
            gain => gain + self.worth.of(CardSet::of(card)),
        }
    }

    /// What the next player can be expected to win at once, if any unseen card is as likely to be in that hand.
    #[inline(always)]
    fn threat(&self, gains: &Gains) -> f32 {
        let mut slots: ArrayVec<(u32, usize), SLOTS> =
            (0..SLOTS).map(|slot| (gains.get(slot), slot)).filter(|&(gain, _)| gain > 0).collect();
        slots.sort_unstable_by_key(|&each| Reverse(each));
        // The player takes the richest that it can, so each counts only if it holds no card for a richer one.
        let (mut expected, mut lacks_richer, mut pool) = (0.0, 1.0, self.unseen.len());
        for (gain, slot) in slots {
            for card in self.unseen & cards_in(slot, self.view.rules) {
                let holds = if self.owed.contains(card) { 1.0 } else { self.held.min(pool) as f32 / pool as f32 };
                expected += lacks_richer * holds * in_cards(gain + self.worth.of(CardSet::of(card)));
                lacks_richer *= 1.0 - holds;
                pool -= 1;
            }
        }
        expected
    }
}

#[inline(always)]
fn in_cards(worth: u32) -> f32 {
    worth as f32 / CARD as f32
}
