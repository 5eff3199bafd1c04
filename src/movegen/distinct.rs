//! Keeping one move out of those that are alike, or no better. `docs/solver-proofs.md` gives the reasons.

use super::{Filter, Turn};
use crate::cards::{Card, CardSet};
use crate::round::{Move, MoveKind};

/// Within a rank, the cards other than spades and the ten of diamonds are all worth the same.
const PLAIN: CardSet = CardSet(CardSet::ALL.0 & !CardSet::SPADES.0).without(Card::BIG_CASINO);

#[derive(Clone, Copy)]
pub struct Distinct {
    /// Without the cards that capture as something other than their rank.
    hand: CardSet,
    loose: CardSet,
    /// The cards that are used from the highest suit down, since any other order comes to the same.
    alike: CardSet,
    takes_richest: bool,
    /// The cards that share their rank with another in the same place. A move with none of them has no rival.
    twins: CardSet,
}

impl Distinct {
    /// With `takes_richest`, a capture uses the richest cards of each rank, which is sound only between two sides.
    #[inline(always)]
    pub fn new(turn: &Turn, takes_richest: bool) -> Distinct {
        let twins = turn.hand.twins() | turn.loose.twins();
        let hand = turn.hand - turn.rules.revalued_cards();
        Distinct { hand, loose: turn.loose, alike: PLAIN, takes_richest, twins }
    }

    #[inline(always)]
    pub fn keeping_alike(self) -> Distinct {
        Distinct { alike: CardSet::EMPTY, ..self }
    }
}

/// Whether `taken` holds a card that is poorer than one of its rank in `left`. The spade is the richest of a rank and
/// its highest suit, except among the tens.
#[inline(always)]
fn leaves_richer(taken: CardSet, left: CardSet) -> bool {
    let poorer_tens = CardSet(CardSet::of_rank(Card::BIG_CASINO.rank()).0 * u64::from(left.contains(Card::BIG_CASINO)));
    taken.without(Card::BIG_CASINO).intersects(left.lower_suits() | poorer_tens)
}

impl Filter for Distinct {
    #[inline(always)]
    fn cards(self, hand: CardSet) -> CardSet {
        if !hand.intersects(self.twins) {
            return hand;
        }
        hand - ((hand & self.alike).lower_suits() & self.alike)
    }

    #[inline(always)]
    fn wants(self, mv: Move) -> bool {
        if mv.kind() == MoveKind::Trail || !mv.all_cards().intersects(self.twins) {
            return true;
        }
        let (taken, left) = (mv.cards() & self.loose, self.loose - mv.cards());
        if self.takes_richest && mv.kind() == MoveKind::Capture {
            !leaves_richer(taken, left)
                && !leaves_richer(CardSet::of(mv.card()) & self.hand, self.hand.without(mv.card()))
        } else {
            !(taken & self.alike).intersects((left & self.alike).lower_suits())
        }
    }
}
