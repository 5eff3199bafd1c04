//! The rest of a round as a search sees it. Who plays when, and with which cards, does not depend on what is played.
//! It is worked out once, and a node then needs no hands and no stock: only the table and the cards not yet played.

use crate::cards::CardSet;
use crate::round::{HAND_SIZE, MAX_PLAYERS, Position};
use crate::rules::Rules;

/// Two players can each start a build with all but the last card of a hand.
pub const PLAIN_BUILDS: usize = 2 * (HAND_SIZE - 1);

/// Whether this is the standard two-player game. A search is compiled once more for it, with room for only
/// [`PLAIN_BUILDS`] on the table and with constant rules.
pub fn is_plain(position: &Position) -> bool {
    let new_builds = position.hands.iter().map(|hand| hand.len().saturating_sub(1) as usize).sum::<usize>();
    position.players == 2
        && position.rules.is_standard_round()
        && position.table.builds().len() + new_builds <= PLAIN_BUILDS
}

/// `rules`, as a constant in the search whose tables have room for [`PLAIN_BUILDS`].
#[inline(always)]
pub fn rules_for<const N: usize>(rules: Rules) -> Rules {
    if N == PLAIN_BUILDS { Rules::STANDARD } else { rules }
}

/// One play to come.
#[derive(Clone, Copy)]
pub struct Slot {
    pub seat: u8,
    /// Every card that each seat has held from the start of the search until then.
    pub dealt: [CardSet; MAX_PLAYERS],
}

impl Slot {
    #[inline(always)]
    pub fn hand(&self, unplayed: CardSet) -> CardSet {
        unplayed & self.dealt[usize::from(self.seat)]
    }
}

/// The plays that are left, in order.
pub fn slots(position: &Position) -> impl Iterator<Item = Slot> {
    let (mut rehearsal, mut dealt) = (*position, position.hands);
    std::iter::from_fn(move || {
        dealt = std::array::from_fn(|seat| dealt[seat] | rehearsal.hands[seat]);
        let seat = rehearsal.turn;
        let hand = &mut rehearsal.hands[usize::from(seat)];
        *hand = hand.without(hand.first()?);
        rehearsal.pass_turn();
        Some(Slot { seat, dealt })
    })
}
