//! What each card counts, what it can take, and what may be built.
//!
//! On the table, or played into a build, a number card counts its rank. Only in the hand can it count otherwise.

use super::HouseRule::{FacesAny, FacesThree, HandValues, LowAces, Royal};
use super::Rules;
use crate::cards::{Card, CardSet, Rank, Value, ValueSet};
use crate::subset_sum::Target;

/// What an ace counts when it does not count 1.
pub const HIGH_ACE: Value = Value::new(14);

/// The cards that do not capture as their rank under `hand-values`.
const HAND_VALUES: [(CardSet, Value); 3] = [
    (CardSet::ACES, HIGH_ACE),
    (CardSet::of(Card::LITTLE_CASINO), Value::new(15)),
    (CardSet::of(Card::BIG_CASINO), Value::new(16)),
];

impl Rules {
    /// The cards that have a number; the others are face cards.
    #[inline(always)]
    pub const fn number_cards(self) -> CardSet {
        if self.has(Royal) | self.has(HandValues) { CardSet::ALL } else { CardSet::below_rank(Rank::JACK) }
    }

    /// Whether each ace counts 1 or 14, as the mover likes.
    #[inline(always)]
    pub const fn has_two_way_aces(self) -> bool {
        self.has(Royal) & !self.has(LowAces)
    }

    /// The cards that cannot capture as their own rank.
    #[inline(always)]
    pub fn revalued_cards(self) -> CardSet {
        if self.has(HandValues) { HAND_VALUES[0].0 | HAND_VALUES[1].0 | HAND_VALUES[2].0 } else { CardSet::EMPTY }
    }

    /// What the number cards of `hand` can capture as. These are also the builds that it can be held for.
    #[inline(always)]
    pub fn capture_values(self, hand: CardSet) -> ValueSet {
        if self.has(HandValues) {
            let (mut others, mut values) = (hand, ValueSet::EMPTY);
            for (cards, value) in HAND_VALUES {
                (others, values) = (others - cards, values | ValueSet::only_if(value, hand.intersects(cards)));
            }
            return values | ValueSet::of_ranks(others);
        }
        let high_ace = ValueSet::only_if(HIGH_ACE, self.has_two_way_aces() & hand.intersects(CardSet::ACES));
        ValueSet::of_ranks(hand & self.number_cards()) | high_ace
    }

    /// What a number card captures as: the higher, if it has two values.
    #[inline(always)]
    pub fn capture_value(self, card: Card) -> Value {
        if self.has(HandValues) || self.has_two_way_aces() {
            self.capture_values(CardSet::of(card)).highest().unwrap_or(Value::ONE)
        } else {
            card.rank().value()
        }
    }

    /// The number cards that can capture as one of `values`.
    #[inline(always)]
    pub fn takers(self, values: ValueSet) -> CardSet {
        let mut takers = values.cards() & self.number_cards();
        if self.has(HandValues) {
            for (cards, value) in HAND_VALUES {
                takers = if values.contains(value) { takers | cards } else { takers - cards };
            }
        } else if self.has_two_way_aces() && values.contains(HIGH_ACE) {
            takers |= CardSet::ACES;
        }
        takers
    }

    /// The values that a build may have, where there are builds: those that some card captures as.
    #[inline(always)]
    pub fn build_values(self) -> ValueSet {
        self.capture_values(CardSet::ALL)
    }

    /// The lower value whose card is a group of `value` by itself: a two-way ace, when it counts 14.
    #[inline(always)]
    pub fn lone_value(self, value: Value) -> Option<Value> {
        (self.has_two_way_aces() && value == HIGH_ACE).then_some(Value::ONE)
    }

    /// What makes a group of `value`.
    #[inline(always)]
    pub(crate) fn group_of(self, value: Value) -> Target {
        Target { sum: value, alone: self.lone_value(value) }
    }

    /// Whether `hand` has a card for each of the `owned` values. An ace serves for one of its values only.
    #[inline(always)]
    pub fn covers(self, hand: CardSet, owned: ValueSet) -> bool {
        let needs_two_aces = self.has_two_way_aces() && owned.contains_all(ValueSet::of(Value::ONE).with(HIGH_ACE));
        self.capture_values(hand).contains_all(owned) && (!needs_two_aces || (hand & CardSet::ACES).len() > 1)
    }

    /// The cards that whoever holds `hand` might take or build on: its face ranks, and the numbers up to its highest.
    #[inline(always)]
    pub fn reach(self, hand: CardSet) -> CardSet {
        hand.whole_ranks() | self.capture_values(hand).and_lower().cards()
    }

    /// Whether a face card may take this many cards of its rank.
    #[inline(always)]
    pub const fn face_takes(self, count: u32) -> bool {
        match count {
            1 => true,
            2 => self.has(FacesAny),
            3 => self.has(FacesAny) || self.has(FacesThree),
            _ => false,
        }
    }

    /// The most that a face card may take, when `count` of its rank lie there.
    #[inline(always)]
    pub const fn face_takes_at_most(self, count: u32) -> u32 {
        if count == 0 || self.face_takes(count) { count } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takers_and_capture_values_agree() {
        for rules in [&[][..], &[Royal], &[LowAces], &[HandValues]].map(|words| Rules::new(words.iter().copied())) {
            for (card, value) in CardSet::ALL.into_iter().flat_map(|card| ValueSet::ALL.iter().map(move |v| (card, v)))
            {
                let values = rules.capture_values(CardSet::of(card));
                assert_eq!(rules.takers(ValueSet::of(value)).contains(card), values.contains(value), "{card} {value}");
                assert!(values.highest().is_none_or(|highest| highest == rules.capture_value(card)));
            }
        }
    }
}
