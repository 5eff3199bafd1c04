//! What one seat knows of a position.

use super::{Move, MoveKind, Setup, Table, owned_values};
use crate::cards::{CardSet, Stock, ValueSet};
use crate::rules::{MAX_PLAYERS, Pot, Prizes, Rules, Seat};

/// What is remembered of the cards in a pile that cannot be named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub hidden: u8,
    /// How many of them are spades, if that is known. The ace of spades counts here and as an ace.
    pub spades: Option<u8>,
    pub aces: Option<u8>,
}

impl Tally {
    /// Whether it says more than how many cards there are.
    pub fn is_detailed(self) -> bool {
        self.spades.is_some() || self.aces.is_some()
    }

    /// Whether `cards` have the spades and aces that it says.
    pub fn is_met_by(self, cards: CardSet) -> bool {
        let agrees = |count: Option<u8>, kind| count.is_none_or(|count| (cards & kind).len() == u32::from(count));
        agrees(self.spades, CardSet::SPADES) && agrees(self.aces, CardSet::ACES)
    }
}

/// The arrays are indexed by seat, and blank from `players` on. In a valid view, at least one deal fits.
///
/// ```
/// use casino::round::{Position, Rng, Sampler};
///
/// let position: Position = "hands: 4D 8C / 2S 9H; table: 8D".parse()?;
/// let view = position.view(position.turn);
/// assert_eq!(view.to_string(), "hands: 4D 8C / 2 hidden; table: 8D; turn: 0");
/// assert_eq!(Sampler::new(&view).sample(&mut Rng::new(1)).view(view.seat), view);
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    /// The seat that is looking, and its hand.
    pub seat: Seat,
    pub hand: CardSet,
    pub hand_sizes: [u8; MAX_PLAYERS],
    /// The captured cards that are known by name.
    pub piles: [CardSet; MAX_PLAYERS],
    /// The other captured cards.
    pub tallies: [Tally; MAX_PLAYERS],
    pub table: Table,
    pub stock_size: u8,
    pub sweeps: [u8; MAX_PLAYERS],
    pub pot: Pot,
    pub rules: Rules,
    pub players: u8,
    pub turn: Seat,
    pub last: Option<Seat>,
}

impl Setup {
    /// What `seat`, which is one of the players, knows if it remembers every capture.
    #[inline]
    pub fn view(&self, seat: Seat) -> View {
        View {
            seat,
            hand: self.hands[seat],
            hand_sizes: self.hands.map(|hand| hand.len() as u8),
            piles: self.piles,
            tallies: Default::default(),
            table: self.table.clone(),
            stock_size: self.stock.len() as u8,
            sweeps: self.sweeps,
            pot: self.pot,
            rules: self.rules,
            players: self.players,
            turn: self.turn,
            last: self.last,
        }
    }
}

impl View {
    #[inline]
    pub fn is_over(&self) -> bool {
        self.hand_sizes[self.turn] == 0
    }

    #[inline]
    pub fn plays_left(&self) -> usize {
        usize::from(self.hand_sizes.iter().sum::<u8>() + self.stock_size)
    }

    #[inline]
    pub fn prizes(&self) -> Prizes {
        self.rules.prizes(self.pot)
    }

    /// Whether a move that is legal for the seat to move scores a sweep.
    #[inline(always)]
    pub fn is_sweep(&self, mv: Move) -> bool {
        mv.kind() == MoveKind::Capture && self.rules.is_sweep(self.table.cards() - mv.cards(), self.stock_size.into())
    }

    pub fn other_seats(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.players).filter(|&seat| seat != self.seat)
    }

    /// The cards that it does not name: those that are hidden, and those that are out of play.
    #[inline]
    pub fn unseen(&self) -> CardSet {
        CardSet::ALL - self.hand - self.table.cards() - self.piles.into_iter().collect()
    }

    /// How many cards are hidden in the other hands, the stock and the piles.
    pub fn hidden_count(&self) -> u32 {
        let hands = self.other_seats().map(|seat| self.hand_sizes[seat]);
        hands.chain(self.tallies.map(|tally| tally.hidden)).chain([self.stock_size]).map(u32::from).sum()
    }

    pub fn pile_sizes(&self) -> [u8; MAX_PLAYERS] {
        std::array::from_fn(|seat| self.piles[seat].len() as u8 + self.tallies[seat].hidden)
    }

    /// The values of the builds that `seat` owns, which show that it holds a card for each.
    #[inline]
    pub fn owned_by(&self, seat: Seat) -> ValueSet {
        owned_values(seat, self.table.builds().iter().copied())
    }

    /// Where the cards that it names lie. This is no position until the hidden ones are put in.
    pub fn named_cards(&self) -> Setup {
        let mut hands = [CardSet::EMPTY; MAX_PLAYERS];
        hands[self.seat] = self.hand;
        Setup {
            hands,
            piles: self.piles,
            table: self.table.clone(),
            stock: Stock::new(&[]),
            sweeps: self.sweeps,
            pot: self.pot,
            rules: self.rules,
            players: self.players,
            turn: self.turn,
            last: self.last,
        }
    }
}
