//! The key of a node: a hash of all that can still matter, and of nothing else.

use super::contest::{Contest, Standing};
use super::round::{Node, Pruning, Round};
use crate::cards::{Card, CardSet};
use crate::rules::Rules;

/// Two independent hashes of 64 and 31 bits. The lowest bit of `check` is 0.
#[derive(Clone, Copy, Default)]
pub struct Key {
    pub main: u64,
    pub check: u32,
}

/// Two chains of folded multiplications, with different constants.
pub struct Hasher([u64; 2]);

impl Hasher {
    #[inline(always)]
    pub fn add(&mut self, word: u64) {
        let fold = |state: u64, multiplier: u64| {
            let product = u128::from(state ^ word) * u128::from(multiplier);
            product as u64 ^ (product >> 64) as u64
        };
        self.0 = [fold(self.0[0], 0xD6E8_FEB8_6659_FD93), fold(self.0[1], 0x94D0_49BB_1331_11EB)];
    }
}

/// The worth of cards that will be captured together, in 16 bits.
#[inline(always)]
fn lump(cards: CardSet, rules: Rules) -> u64 {
    let [points, cards, spades, _] = Standing::of_cards(cards, rules).0;
    points as u64 | (cards as u64) << 5 | (spades as u64) << 11
}

impl Key {
    #[inline(always)]
    pub fn of<C: Contest, const N: usize>(node: &Node<C, N>, round: &Round) -> Key {
        let rules = node.rules(round);
        // A loose card that no unplayed card can reach only waits for whoever captures last.
        let reach = if round.uses(Pruning::DeadCards) { rules.reach(node.unplayed) } else { CardSet::ALL };
        let (loose, dead) = (node.table.loose & reach, lump(node.table.loose - reach, rules));
        // A rank's count takes three bits of its nibble, and its spade the fourth.
        let ranks =
            loose.rank_counts() | (loose & CardSet::SPADES).0 | u64::from(loose.contains(Card::BIG_CASINO)) << 52;

        let mut hasher = Hasher([0xBF58_476D_1CE4_E5B9, 0xC2B2_AE3D_27D4_EB4F]);
        hasher.add(node.unplayed.0 | (dead & 0xFF) << 56);
        hasher.add(ranks | (dead >> 8) << 56);
        for build in node.table.builds() {
            let label = u64::from(build.value().index() as u8 + 1)
                | u64::from(build.owner().get()) << 4
                | u64::from(build.is_single()) << 6;
            hasher.add(label << 16 | lump(build.cards(), rules));
        }
        node.contest.hash(node.open, &mut hasher);
        if !round.uses(Pruning::BetterStanding) {
            hasher.add(u32::from_le_bytes(node.contest.standing(0).0.map(i8::cast_unsigned)).into());
        }
        // One more round, so that the last word reaches every bit.
        hasher.add(0);
        Key { main: hasher.0[0], check: hasher.0[1] as u32 & !1 }
    }
}
