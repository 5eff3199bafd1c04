//! What a card of each value could take from a table.
//!
//! The players sort cards into sixteen *slots*, by the one value that each captures as. A face card has its rank's
//! slot, and an ace with two values has the higher one's.

use super::grid::lanes;
use super::worth::{CARD, Worth};
use crate::cards::{Card, CardSet, Rank, Value, ValueSet};
use crate::round::Table;
use crate::rules::{HIGH_ACE, Rules};

pub const SLOTS: usize = Value::MAX.get() as usize;

#[inline(always)]
pub fn slot_of(card: Card, rules: Rules) -> usize {
    rules.capture_value(card).index() % SLOTS
}

/// The slot of the cards that take a build of that value.
#[inline(always)]
pub fn slot_for(value: Value, rules: Rules) -> usize {
    (if rules.lone_value(HIGH_ACE) == Some(value) { HIGH_ACE } else { value }).index() % SLOTS
}

/// The cards of a slot.
#[inline(always)]
pub fn cards_in(slot: usize, rules: Rules) -> CardSet {
    let value = Value::new(slot as u8 + 1);
    let cards = rules.takers(ValueSet::of(value)) | (ValueSet::of(value).cards() - rules.number_cards());
    if slot_for(value, rules) == slot { cards } else { CardSet::EMPTY }
}

/// How many cards of a set are in each slot, a nibble each.
#[derive(Clone, Copy)]
pub struct Counts(u64);

impl Counts {
    #[inline(always)]
    pub fn of(cards: CardSet, rules: Rules) -> Counts {
        let above_ranks = ValueSet::ALL - ValueSet::up_to(Rank::KING.value());
        let high = cards & rules.takers(above_ranks);
        Counts(
            high.into_iter()
                .fold((cards - high).rank_counts(), |counts, card| counts + (1 << (4 * slot_of(card, rules)))),
        )
    }

    /// By rank instead, as cards count on the table.
    #[inline(always)]
    pub fn of_ranks(cards: CardSet) -> Counts {
        Counts(cards.rank_counts())
    }

    #[inline(always)]
    pub fn get(self, slot: usize) -> u32 {
        (self.0 >> (4 * slot)) as u32 & 15
    }
}

/// For each slot, about how much worth its cards could take: the cards and builds of their value, and the richest one
/// group that adds up to it. It is a quick estimate, and decides nothing about what is legal.
#[derive(Clone, Copy)]
pub struct Gains(pub [i16; SLOTS]);

impl Gains {
    /// Each loop over the slots compiles to a few vector instructions.
    #[inline(always)]
    pub fn on(table: &Table, rules: Rules, worth: Worth) -> Gains {
        const UNMADE: i16 = i16::MIN / 2;
        let only = |slot: usize, worth: i16, elsewhere: i16| -> [i16; SLOTS] {
            lanes(|each| if each as i16 == slot as i16 { worth } else { elsewhere })
        };
        // The richest way to make each sum. The lower half stands for the sums below 1, so adding a card is one read.
        let (mut sums, mut groups, mut gains) = ([UNMADE; 2 * SLOTS], [0; SLOTS], [0; SLOTS]);
        for card in table.loose & rules.number_cards() {
            let (slot, worth) = (card.rank().index() % SLOTS, worth.of(CardSet::of(card)) as i16);
            let with_card: [i16; SLOTS] = lanes(|each| sums[SLOTS - 1 - slot + each] + worth);
            let alone = only(slot, worth, UNMADE);
            for each in 0..SLOTS {
                groups[each] = groups[each].max(with_card[each]);
                sums[SLOTS + each] = sums[SLOTS + each].max(with_card[each]).max(alone[each]);
                gains[each] += alone[each].max(0);
            }
        }
        for card in table.loose - rules.number_cards() {
            let alone = only(card.rank().index(), worth.of(CardSet::of(card)) as i16, 0);
            gains = lanes(|each| gains[each].max(alone[each]));
        }
        for build in table.builds() {
            let whole = only(build.value().index(), worth.of(build.cards()) as i16, 0);
            gains = lanes(|each| gains[each] + whole[each]);
        }
        let numbers = rules.build_values().highest().map_or(0, |value| i16::from(value.get()));
        gains = lanes(|each| gains[each] + if (each as i16) < numbers { groups[each] } else { 0 });
        if let Some(low) = rules.lone_value(HIGH_ACE) {
            gains[HIGH_ACE.index()] += std::mem::take(&mut gains[low.index()]);
        }
        Gains(gains)
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> u32 {
        self.0[slot % SLOTS] as u32
    }

    /// The [`size`] of each.
    #[inline(always)]
    pub fn sizes(&self) -> [i16; SLOTS] {
        lanes(|slot| size(self.0[slot]))
    }
}

pub const SIZES: u32 = 7;

/// A standard worth as one of [`SIZES`] steps, from nothing to nine cards' worth or more.
#[inline(always)]
pub fn size(worth: i16) -> i16 {
    let reaches = |cards: i16| i16::from(worth >= cards * CARD as i16);
    reaches(1) + reaches(2) + reaches(3) + reaches(4) + reaches(6) + reaches(9)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::round::{Rng, random_round};
    use crate::rules::HouseRule;
    use crate::testing::random_move;

    #[test]
    fn a_card_gains_something_just_when_it_can_capture() {
        for seed in 0..300 {
            let mut rng = Rng::new(seed);
            let mut position = random_round(&mut rng);
            let rules = position.rules;
            while !position.is_over() && !position.mover().is_crowded() && !rules.has(HouseRule::BuildSums) {
                let gains = Gains::on(&position.table, rules, Worth::new(rules, position.pot));
                let gainers: CardSet = CardSet::ALL.into_iter().filter(|&c| gains.get(slot_of(c, rules)) > 0).collect();
                assert_eq!(gainers, position.mover().takers(), "{position}");
                position.play(random_move(&position, &mut rng));
            }
        }
    }
}
