//! One playing card.

use super::Rank;

/// A card, numbered 0 to 51 in sorted order: by rank, then by suit (clubs, diamonds, hearts, spades).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const COUNT: usize = 52;
    pub const SUIT_NAMES: [&str; 4] = ["C", "D", "H", "S"];

    pub const BIG_CASINO: Card = Card::new(Rank::TEN, 1);
    pub const LITTLE_CASINO: Card = Card::new(Rank::TWO, 3);
    pub const JACK_OF_SPADES: Card = Card::new(Rank::JACK, 3);

    /// `suit` indexes [`Card::SUIT_NAMES`].
    pub const fn new(rank: Rank, suit: u8) -> Card {
        Card::from_index(4 * rank.index() as u8 + suit)
    }

    /// `index` is below 52.
    #[inline(always)]
    pub const fn from_index(index: u8) -> Card {
        debug_assert!((index as usize) < Card::COUNT);
        Card(index)
    }

    pub fn checked(index: u8) -> Option<Card> {
        (usize::from(index) < Card::COUNT).then_some(Card(index))
    }

    #[inline(always)]
    pub const fn index(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::new(self.0 / 4 + 1)
    }

    #[inline(always)]
    pub const fn suit(self) -> u8 {
        self.0 % 4
    }
}
