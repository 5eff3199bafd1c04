//! A set of cards in one machine word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Card, Rank};

/// Bit `card.index()` is set for each member, so each rank has one nibble. Iterates in sorted order.
///
/// ```
/// use casino::cards::CardSet;
///
/// let cards: CardSet = "10D 2S AS AC".parse()?;
/// assert_eq!((cards & CardSet::SPADES).to_string(), "AS 2S");
/// assert_eq!((cards - CardSet::ACES).len(), 2);
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(pub u64);

impl CardSet {
    pub const EMPTY: CardSet = CardSet(0);
    pub const ALL: CardSet = CardSet((1 << Card::COUNT) - 1);
    pub const CLUBS: CardSet = CardSet(0x1_1111_1111_1111);
    pub const SPADES: CardSet = CardSet(CardSet::CLUBS.0 << 3);
    pub const ACES: CardSet = CardSet::of_rank(Rank::ACE);

    #[inline(always)]
    pub const fn of(card: Card) -> CardSet {
        CardSet(1 << card.index())
    }

    /// The four cards of a rank.
    #[inline(always)]
    pub const fn of_rank(rank: Rank) -> CardSet {
        CardSet(15 << (4 * rank.index()))
    }

    /// Every card of a lower rank than `rank`.
    #[inline(always)]
    pub const fn below_rank(rank: Rank) -> CardSet {
        CardSet((1 << (4 * rank.index())) - 1)
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn contains(self, card: Card) -> bool {
        self.intersects(CardSet::of(card))
    }

    #[inline(always)]
    pub const fn contains_all(self, other: CardSet) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline(always)]
    pub const fn intersects(self, other: CardSet) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub const fn with(self, card: Card) -> CardSet {
        CardSet(self.0 | CardSet::of(card).0)
    }

    #[inline(always)]
    pub const fn without(self, card: Card) -> CardSet {
        CardSet(self.0 & !CardSet::of(card).0)
    }

    /// The lowest card.
    #[inline(always)]
    pub fn first(self) -> Option<Card> {
        (!self.is_empty()).then(|| Card::from_index(self.0.trailing_zeros() as u8))
    }

    /// The lowest `count` cards, or all if there are fewer.
    pub fn lowest(self, count: u32) -> CardSet {
        self.into_iter().take(count as usize).collect()
    }

    /// The club of each rank that is present.
    #[inline(always)]
    pub const fn ranks(self) -> CardSet {
        let pairs = self.0 | self.0 >> 2;
        CardSet((pairs | pairs >> 1) & CardSet::CLUBS.0)
    }

    /// All four cards of each rank that is present.
    #[inline(always)]
    pub const fn whole_ranks(self) -> CardSet {
        CardSet(self.ranks().0 * 15)
    }

    /// The cards that have a higher suit of their rank in the set.
    #[inline(always)]
    pub const fn lower_suits(self) -> CardSet {
        let next = (self.0 >> 1) & (CardSet::CLUBS.0 * 7);
        CardSet(next | (next >> 1) & (CardSet::CLUBS.0 * 3) | (next >> 2) & CardSet::CLUBS.0)
    }

    #[inline(always)]
    pub const fn highest_of_each_rank(self) -> CardSet {
        CardSet(self.0 & !self.lower_suits().0)
    }

    /// The cards that share their rank with another.
    #[inline(always)]
    pub const fn twins(self) -> CardSet {
        CardSet(self.0 & CardSet(self.0 ^ self.lowest_of_each_rank().0).whole_ranks().0)
    }

    #[inline(always)]
    pub const fn lowest_of_each_rank(self) -> CardSet {
        // Takes 1 from each nibble. A spade is put in first, so that no borrow leaves a nibble.
        CardSet(self.0 & !((self.0 | CardSet::SPADES.0) - CardSet::CLUBS.0))
    }

    /// In each rank's nibble, how many cards of that rank there are.
    #[inline(always)]
    pub const fn rank_counts(self) -> u64 {
        const ONES: u64 = CardSet::CLUBS.0;
        let pairs = self.0 - ((self.0 >> 1) & (ONES * 5));
        (pairs & (ONES * 3)) + ((pairs >> 2) & (ONES * 3))
    }

    /// The sum of the ranks, aces as 1.
    #[inline(always)]
    pub fn rank_sum(self) -> u32 {
        // One count for each binary digit of a rank, so that nothing branches.
        const DIGITS: [u64; 4] = [0xF_0F0F_0F0F_0F0F, 0x0_0FF0_0FF0_0FF0, 0xF_F000_0FFF_F000, 0xF_FFFF_F000_0000];
        let having = |digit: usize| (self.0 & DIGITS[digit]).count_ones() << digit;
        having(0) + having(1) + having(2) + having(3)
    }

    /// Every subset, from the whole set down to the empty one.
    #[inline(always)]
    pub fn subsets(self) -> impl Iterator<Item = CardSet> + Clone {
        std::iter::successors(Some(self), move |set| (!set.is_empty()).then(|| CardSet((set.0 - 1) & self.0)))
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for CardSet {
            type Output = CardSet;

            #[inline(always)]
            fn $op(self, other: CardSet) -> CardSet {
                let ($a, $b) = (self.0, other.0);
                CardSet($bits)
            }
        }

        impl $Assign for CardSet {
            #[inline(always)]
            fn $assign(&mut self, other: CardSet) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// The cards of a set, in sorted order.
#[derive(Clone)]
pub struct Cards(CardSet);

impl Iterator for Cards {
    type Item = Card;

    #[inline(always)]
    fn next(&mut self) -> Option<Card> {
        let card = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(card)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.len() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Cards {}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = Cards;

    #[inline(always)]
    fn into_iter(self) -> Cards {
        Cards(self)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, CardSet::with)
    }
}

/// The union of the sets.
impl FromIterator<CardSet> for CardSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = CardSet>>(sets: I) -> CardSet {
        sets.into_iter().fold(CardSet::EMPTY, BitOr::bitor)
    }
}
