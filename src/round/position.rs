//! A round at one moment, with every card known.

use super::Table;
use crate::cards::{CardSet, Stock};
use crate::rules::{MAX_PLAYERS, Pot, Prizes, Rules, Seat};

pub const HAND_SIZE: usize = 4;

/// The arrays are indexed by seat, and blank from `players` on. The methods rely on the position being valid.
///
/// ```
/// use casino::round::Position;
/// use casino::rules::Side;
///
/// let mut position: Position = "hands: 8C / 2S; table: 3H 5S KD".parse()?;
/// assert_eq!(position.play("8C takes 3H 5S".parse()?).won.len(), 3);
/// assert_eq!(position.play("2S trails".parse()?).leftovers.to_string(), "2S KD");
/// assert!(position.is_over());
/// assert_eq!(position.lead(Side::new(0)), 5);
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub hands: [CardSet; MAX_PLAYERS],
    pub piles: [CardSet; MAX_PLAYERS],
    pub table: Table,
    pub stock: Stock,
    pub sweeps: [u8; MAX_PLAYERS],
    pub pot: Pot,
    pub rules: Rules,
    pub players: u8,
    pub turn: Seat,
    /// The seat that captured last.
    pub last: Option<Seat>,
}

impl Position {
    /// The mover's hand is never the first to run out, and hands are filled while there is a stock.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.hands[self.turn].is_empty()
    }

    pub fn in_hands(&self) -> CardSet {
        self.hands.into_iter().collect()
    }

    /// The cards in the hands and the stock.
    pub fn unplayed(&self) -> CardSet {
        self.in_hands() | self.stock.cards()
    }

    pub fn plays_left(&self) -> usize {
        self.in_hands().len() as usize + self.stock.len()
    }

    #[inline(always)]
    pub fn sides(&self) -> u8 {
        self.rules.sides(self.players)
    }

    #[inline(always)]
    pub fn prizes(&self) -> Prizes {
        self.rules.prizes(self.pot)
    }
}
