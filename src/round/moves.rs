//! One play of one card.

use std::cmp::Ordering;

use crate::cards::{Card, CardSet, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum MoveKind {
    Trail,
    Capture,
    Build,
}

/// One word: the table cards in bits 0 to 51, then the played card (6 bits) and the build's value or 0 (5 bits).
/// A move need not be legal anywhere.
///
/// ```
/// use casino::round::{Move, MoveKind};
///
/// let mv: Move = "3d builds 8 with 5h".parse()?;
/// assert_eq!((mv.kind(), mv.all_cards().len()), (MoveKind::Build, 2));
/// assert_eq!(mv.to_string(), "3D builds 8 with 5H");
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Move(u64);

impl Move {
    #[inline(always)]
    pub const fn trail(card: Card) -> Move {
        Move((card.index() as u64) << 52)
    }

    /// With no `cards`, this is a trail.
    #[inline(always)]
    pub const fn capture(card: Card, cards: CardSet) -> Move {
        Move::trail(card).with(cards)
    }

    #[inline(always)]
    pub const fn build(card: Card, cards: CardSet, value: Value) -> Move {
        Move(Move::capture(card, cards).0 | (value.get() as u64) << 58)
    }

    /// The same play, on more table cards.
    #[inline(always)]
    pub const fn with(self, cards: CardSet) -> Move {
        Move(self.0 | cards.0)
    }

    #[inline(always)]
    pub const fn card(self) -> Card {
        Card::from_index((self.0 >> 52) as u8 & 63)
    }

    /// The cards from the table.
    #[inline(always)]
    pub const fn cards(self) -> CardSet {
        CardSet(self.0 & CardSet::ALL.0)
    }

    /// The cards from the table and the played card.
    #[inline(always)]
    pub const fn all_cards(self) -> CardSet {
        self.cards().with(self.card())
    }

    /// The value of the build that it makes, if it makes one.
    #[inline(always)]
    pub const fn value(self) -> Option<Value> {
        match (self.0 >> 58) as u8 {
            0 => None,
            value => Some(Value::new(value)),
        }
    }

    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.value() {
            Some(_) => MoveKind::Build,
            None if self.cards().is_empty() => MoveKind::Trail,
            None => MoveKind::Capture,
        }
    }

    /// A number that no other move has, below 2⁶³.
    #[inline(always)]
    pub const fn id(self) -> u64 {
        self.0
    }

    /// `id` is that of some move.
    #[inline(always)]
    pub const fn from_id(id: u64) -> Move {
        Move(id)
    }
}

/// By card, kind, table cards (as sorted lists compare), then value.
impl Ord for Move {
    fn cmp(&self, other: &Move) -> Ordering {
        (self.card(), self.kind())
            .cmp(&(other.card(), other.kind()))
            .then_with(|| self.cards().into_iter().cmp(other.cards()))
            .then_with(|| self.value().cmp(&other.value()))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Move) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
