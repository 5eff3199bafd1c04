//! What a card of each rank could take from a table.

use arrayvec::ArrayVec;
use wide::u8x16;

use super::worth::worth;
use crate::cards::{CardSet, Rank};
use crate::round::{HAND_SIZE, Table, View};
use crate::rules::{HouseRule, Rules};

pub const ACE: u8 = 1;
pub const KING: u8 = 13;
const HIGH_ACE: u8 = 14;

/// For each rank, about how much worth a card of that rank could take: the cards and builds of its value, and the
/// richest one group that adds up to it. It is a quick estimate, and decides nothing about what is legal.
#[derive(Clone, Copy)]
pub struct Hauls([u8; 16]);

impl Hauls {
    #[inline(always)]
    pub fn on(table: &Table, rules: Rules) -> Hauls {
        // A byte for each sum. Only the sums that can be made have the top bit, which adding worth never reaches.
        const MADE: u8 = 128;
        let (mut sums, mut groups, mut wholes) = (u8x16::from(u128::from(MADE).to_le_bytes()), u8x16::ZERO, [0; 16]);
        for card in table.loose {
            let (rank, worth) = (card.rank().get(), worth(CardSet::of(card), rules) as u8);
            let whole = &mut wholes[usize::from(rank)];
            if rules.number_cards().contains(card) {
                let plus_card = |sums: u8x16| {
                    let shifted = u128::from_le_bytes(sums.to_array()) << (8 * rank);
                    u8x16::from(shifted.to_le_bytes()) + u8x16::splat(worth)
                };
                let with_card = plus_card(sums);
                // The sum 0 is left out, since one card is no group.
                groups = groups.max(plus_card(sums & u8x16::from((u128::MAX << 8).to_le_bytes())));
                sums = sums.max(with_card);
                *whole += worth;
            } else {
                *whole = worth.max(*whole);
            }
        }
        for build in table.builds() {
            wholes[usize::from(build.value().get().min(15))] += worth(build.cards(), rules) as u8;
        }
        let numbers = u8x16::from(
            (u128::MAX >> (8 * (15 - rules.build_values().highest().map_or(10, |value| value.get().min(15)))))
                .to_le_bytes(),
        );
        let mut hauls = ((groups.saturating_sub(u8x16::splat(MADE)) & numbers) + u8x16::from(wholes)).to_array();
        let high_ace = std::mem::take(&mut hauls[usize::from(HIGH_ACE)]);
        hauls[usize::from(ACE)] = hauls[usize::from(ACE)].saturating_add(high_ace);
        Hauls(hauls)
    }

    #[inline(always)]
    pub fn of_rank(&self, rank: u8) -> u8 {
        self.0[usize::from(rank)]
    }

    /// What the next player can be expected to win at once, if any unseen card is as likely to be in that hand.
    #[inline(always)]
    pub fn threat(&self, view: &View) -> f32 {
        let next = view.seat.next(view.players);
        let held = match view.hand_sizes[next.index()] {
            0 if view.stock_size > 0 && !view.rules.has(HouseRule::Draw) => HAND_SIZE as u32,
            held => u32::from(held),
        };
        let (unseen, owed) = (view.unseen(), view.rules.takers(view.owned_by(next)));
        let mut hauls: ArrayVec<(u8, u8), { KING as usize }> =
            (ACE..=KING).map(|rank| (self.of_rank(rank), rank)).filter(|&(haul, _)| haul > 0).collect();
        hauls.sort_unstable_by(|a, b| b.cmp(a));
        // The player takes the richest haul that it can, so each counts only if it holds no card for a richer one.
        let (mut expected, mut lacks_richer, mut pool) = (0.0, 1.0, unseen.len());
        for (haul, rank) in hauls {
            for card in unseen & CardSet::of_rank(Rank::new(rank)) {
                let holds = if owed.contains(card) { 1.0 } else { held.min(pool) as f32 / pool as f32 };
                expected += lacks_richer * holds * (u32::from(haul) + worth(CardSet::of(card), view.rules)) as f32;
                lacks_richer *= 1.0 - holds;
                pool -= 1;
            }
        }
        expected
    }
}
