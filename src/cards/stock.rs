//! The undealt cards.

use crate::cards::{Card, CardSet};

/// The top card comes last and the spare slots are blank, so equal stocks have equal fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))] // Whole words are quicker to copy.
pub struct Stock {
    cards: [Card; Card::COUNT],
    len: u8,
}

impl Stock {
    /// From at most 52 cards, top first.
    pub fn new(top_first: &[Card]) -> Stock {
        let mut cards = [Card::default(); Card::COUNT];
        cards.iter_mut().zip(top_first.iter().rev()).for_each(|(slot, &card)| *slot = card);
        Stock { cards, len: top_first.len() as u8 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The cards, top first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Card> {
        self.cards[..self.len()].iter().rev().copied()
    }

    pub fn cards(&self) -> CardSet {
        self.iter().collect()
    }

    /// Takes `count` cards off the top, or as many as there are.
    #[inline(always)]
    pub fn take(&mut self, count: u8) -> CardSet {
        let (old, new) = (self.len(), self.len.saturating_sub(count));
        self.len = new;
        self.cards[new.into()..old].iter_mut().map(std::mem::take).collect()
    }
}
