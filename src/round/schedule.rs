//! The rest of a round as a search sees it. Who plays when, and with which cards, does not depend on what is played.
//! It is worked out once, and a node then needs no hands and no stock: only the table and the cards not yet played.

use super::Position;
use crate::cards::CardSet;
use crate::rules::{MAX_PLAYERS, Seat};

/// One play to come.
#[derive(Clone, Copy)]
pub struct Slot {
    pub seat: Seat,
    /// Every card that each seat has held from the start of the search until then.
    pub dealt: [CardSet; MAX_PLAYERS],
}

impl Slot {
    #[inline(always)]
    pub fn hand(&self, unplayed: CardSet) -> CardSet {
        unplayed & self.dealt[self.seat]
    }
}

/// The plays that are left, in order.
pub fn slots(position: &Position) -> impl Iterator<Item = Slot> {
    let (mut rehearsal, mut dealt) = (position.0.clone(), position.hands);
    std::iter::from_fn(move || {
        dealt = std::array::from_fn(|seat| dealt[seat] | rehearsal.hands[seat]);
        let seat = rehearsal.turn;
        let hand = &mut rehearsal.hands[seat];
        *hand = hand.without(hand.first()?);
        rehearsal.pass_turn();
        Some(Slot { seat, dealt })
    })
}
