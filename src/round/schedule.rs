//! The rest of a round as a search sees it. Who plays when, and with which cards, does not depend on what is played.
//! It is worked out once, and a node then needs no hands and no stock: only the table and the cards not yet played.

use super::{HAND_SIZE, Position};
use crate::cards::CardSet;
use crate::rules::{MAX_PLAYERS, Rules, Seat};

/// Two players can each start a build with all but the last card of a hand.
pub const PLAIN_BUILDS: usize = 2 * (HAND_SIZE - 1);

/// What a search is compiled for. Its tables have room for `N` builds.
pub trait Variant<const N: usize>: Copy + Send + Sync + 'static {
    /// The rules in force, as a constant if the variant fixes them.
    fn rules(in_force: Rules) -> Rules;
}

/// The standard two-player game, for the positions that [`is_plain`] accepts.
#[derive(Clone, Copy)]
pub struct Plain;

impl Variant<PLAIN_BUILDS> for Plain {
    #[inline(always)]
    fn rules(_: Rules) -> Rules {
        Rules::STANDARD
    }
}

/// Any players and rules.
#[derive(Clone, Copy)]
pub struct General;

impl<const N: usize> Variant<N> for General {
    #[inline(always)]
    fn rules(in_force: Rules) -> Rules {
        in_force
    }
}

/// Whether a search may be the one that is compiled for [`Plain`].
pub fn is_plain(position: &Position) -> bool {
    let new_builds = position.hands.iter().map(|hand| hand.len().saturating_sub(1) as usize).sum::<usize>();
    position.players == 2
        && position.rules.is_standard_round()
        && position.table.builds().len() + new_builds <= PLAIN_BUILDS
}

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
    let (mut rehearsal, mut dealt) = (*position, position.hands);
    std::iter::from_fn(move || {
        dealt = std::array::from_fn(|seat| dealt[seat] | rehearsal.hands[seat]);
        let seat = rehearsal.turn;
        let hand = &mut rehearsal.hands[seat];
        *hand = hand.without(hand.first()?);
        rehearsal.pass_turn();
        Some(Slot { seat, dealt })
    })
}
