//! Shuffling and dealing.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::cards::{Card, CardSet, Stock};
use crate::round::{MAX_PLAYERS, Position, Table};
use crate::rules::{HouseRule, Rules};

/// Seeded randomness that is the same on every platform and in every release. Only the ChaCha stream comes from a
/// library, because libraries do not promise to keep their ways of seeding, ranging and shuffling.
#[derive(Clone)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng::with_stream(seed, 0)
    }

    /// One of a seed's independent sequences.
    pub fn with_stream(seed: u64, stream: u64) -> Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Rng(ChaCha8Rng::from_seed(key))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number below `bound`, which is not 0 (Lemire's method).
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let wide = u128::from(self.next_u64()) * u128::from(bound);
            if wide as u64 >= bound || wide as u64 >= bound.wrapping_neg() % bound {
                return (wide >> 64) as u64;
            }
        }
    }

    /// A Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i as u64 + 1) as usize);
        }
    }
}

/// The start of a round for two to four players, under a random mix of house rules.
pub fn random_round(rng: &mut Rng) -> Position {
    loop {
        let players = 2 + rng.below(3) as u8;
        let rules = Rules::new(HouseRule::WORDS.into_iter().map(|(rule, _)| rule).filter(|_| rng.below(4) == 0), None);
        let conflicts = HouseRule::CONFLICTS.iter().any(|&(a, b)| rules.has(a) && rules.has(b));
        if !conflicts && (players == 4 || !rules.has(HouseRule::Partners)) {
            return Position::deal(players, rng.below(players.into()) as u8, rules, rng);
        }
    }
}

impl Position {
    /// The start of a round, from a shuffled pack. `players` must suit `rules`, and `dealer` is one of their seats.
    pub fn deal(players: u8, dealer: u8, rules: Rules, rng: &mut Rng) -> Position {
        let mut pack: [Card; Card::COUNT] = std::array::from_fn(|index| Card::from_index(index as u8));
        rng.shuffle(&mut pack);
        let mut position = Position {
            hands: [CardSet::EMPTY; MAX_PLAYERS],
            piles: [CardSet::EMPTY; MAX_PLAYERS],
            table: Table::new(CardSet::EMPTY, []),
            stock: Stock::new(&pack),
            sweeps: [0; MAX_PLAYERS],
            rules,
            players,
            turn: (dealer + 1) % players,
            last: None,
        };
        position.deal_twice_round(2);
        position
    }

    /// Gives each player four more cards.
    pub(crate) fn deal_hands(&mut self) {
        self.deal_twice_round(0);
    }

    /// Deals two cards at a time from the seat to move, with `to_table` more before the dealer's.
    #[inline(always)]
    fn deal_twice_round(&mut self, to_table: u8) {
        let mut seat = self.turn;
        for _ in 0..2 * self.players {
            let next = self.seat_after(seat);
            if next == self.turn {
                self.table.loose |= self.stock.take(to_table);
            }
            self.hands[usize::from(seat)] |= self.stock.take(2);
            seat = next;
        }
    }
}
