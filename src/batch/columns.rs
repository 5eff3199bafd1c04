//! Positions kept as columns.

use std::ops::Range;
use std::sync::OnceLock;

use super::error::{BatchError, MAX_ROWS, Result};
use super::memory::{self, reserved};
use super::workers::Workers;
use crate::cancel::Cancellation;
use crate::cards::{CardSet, Stock};
use crate::movegen::Turn;
use crate::round::{Build, Position, Score, Setup, Table};
use crate::rules::{MAX_PLAYERS, Pot, Rules, Seat};

/// Positions with the same players and rules. A row takes two thirds of the room of a [`Position`], and listing its moves
/// reads less than a cache line.
#[derive(Clone, Debug)]
pub struct Batch {
    players: u8,
    rules: Rules,
    /// An entry for each seat of each row, as has `piles`.
    hands: Vec<CardSet>,
    piles: Vec<CardSet>,
    loose: Vec<CardSet>,
    turns: Vec<Seat>,
    /// Every row's builds, and how many come before each row and after the last.
    builds: Vec<Build>,
    build_offsets: Vec<u32>,
    details: Vec<Details>,
    identity: OnceLock<Identity>,
}

/// What plays no part in listing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Details {
    stock: Stock,
    sweeps: [u8; MAX_PLAYERS],
    pot: Pot,
    last: Option<Seat>,
}

/// How moves know the batch that they were listed for. Equal batches have the same, in any process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub rows: usize,
    /// Of the hands and the tables.
    pub hash: u64,
}

impl Batch {
    /// An empty batch with room for `rows`.
    pub fn with_capacity(players: u8, rules: Rules, rows: usize) -> Result<Batch> {
        if rows > MAX_ROWS {
            return Err(BatchError::TooManyRows);
        }
        let mut build_offsets = reserved(rows + 1)?;
        build_offsets.push(0);
        Ok(Batch {
            players,
            rules,
            hands: reserved(rows * usize::from(players))?,
            piles: reserved(rows * usize::from(players))?,
            loose: reserved(rows)?,
            turns: reserved(rows)?,
            builds: vec![],
            build_offsets,
            details: reserved(rows)?,
            identity: OnceLock::new(),
        })
    }

    /// A batch of `rows`, each made from its number. A thread takes at least `shortest` at a time.
    pub fn from_fn(
        (players, rules): (u8, Rules),
        rows: usize,
        shortest: usize,
        workers: &mut Workers,
        position: impl Fn(usize, &mut Cancellation) -> Result<Position> + Sync,
    ) -> Result<Batch> {
        let make = |chunk: Range<usize>, cancel: &mut Cancellation| -> Result<Batch> {
            let mut part = Batch::with_capacity(players, rules, chunk.len())?;
            for row in chunk {
                part.push(&position(row, cancel)?)?;
            }
            Ok(part)
        };
        let mut batch = Batch::with_capacity(players, rules, rows)?;
        workers.run_rows(rows, shortest, make, |part| batch.append(&part))?;
        Ok(batch)
    }

    /// The position has the batch's players and rules.
    #[inline]
    pub fn push(&mut self, position: &Position) -> Result<()> {
        let Setup { hands, piles, ref table, stock, sweeps, pot, rules, players, turn, last } = **position;
        debug_assert!((players, rules) == self.game());
        self.identity.take();
        for seat in Seat::all(players) {
            memory::push(&mut self.hands, hands[seat])?;
            memory::push(&mut self.piles, piles[seat])?;
        }
        memory::push(&mut self.loose, table.loose)?;
        memory::push(&mut self.turns, turn)?;
        table.builds().iter().try_for_each(|&build| memory::push(&mut self.builds, build))?;
        memory::push(&mut self.build_offsets, self.builds.len() as u32)?;
        memory::push(&mut self.details, Details { stock, sweeps, pot, last })
    }

    /// There is room for the other's rows, though perhaps not for their builds.
    fn append(&mut self, other: &Batch) -> Result<()> {
        self.builds.try_reserve(other.builds.len())?;
        self.hands.extend(&other.hands);
        self.piles.extend(&other.piles);
        self.loose.extend(&other.loose);
        self.turns.extend(&other.turns);
        self.build_offsets.extend(other.build_offsets[1..].iter().map(|offset| self.builds.len() as u32 + offset));
        self.builds.extend(&other.builds);
        self.details.extend(&other.details);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.turns.len()
    }

    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// The players and the rules of every row.
    #[inline(always)]
    pub fn game(&self) -> (u8, Rules) {
        (self.players, self.rules)
    }

    /// Each seat's hand, row by row.
    pub fn hands(&self) -> &[CardSet] {
        &self.hands
    }

    /// Each seat's pile, row by row.
    pub fn piles(&self) -> &[CardSet] {
        &self.piles
    }

    pub fn loose(&self) -> &[CardSet] {
        &self.loose
    }

    pub fn turns(&self) -> &[Seat] {
        &self.turns
    }

    #[inline]
    pub fn position(&self, row: usize) -> Position {
        let (players, Details { stock, sweeps, pot, last }) = (usize::from(self.players), self.details[row]);
        let by_seat = |column: &[CardSet]| {
            std::array::from_fn(|seat| if seat < players { column[row * players + seat] } else { CardSet::EMPTY })
        };
        Position::restore(Setup {
            hands: by_seat(&self.hands),
            piles: by_seat(&self.piles),
            table: Table::new(self.loose[row], self.builds_of(row).iter().copied()),
            stock,
            sweeps,
            pot,
            rules: self.rules,
            players: self.players,
            turn: self.turns[row],
            last,
        })
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> {
        (0..self.len()).map(|row| self.position(row))
    }

    /// A column for each of the `parts` of a score, with an entry for each side of each row.
    pub fn scores<const N: usize>(
        &self,
        parts: impl Fn(Score) -> [u32; N],
        cancel: &mut Cancellation,
    ) -> Result<[Vec<i64>; N]> {
        let (mut columns, len) = ([const { Vec::new() }; N], self.len() * usize::from(self.rules.sides(self.players)));
        columns.iter_mut().try_for_each(|column| column.try_reserve_exact(len))?;
        for position in self.positions() {
            cancel.tick(1)?;
            for score in position.scores() {
                columns.iter_mut().zip(parts(score)).for_each(|(column, points)| column.push(points.into()));
            }
        }
        Ok(columns)
    }

    /// As [`Position::mover`], straight from the columns.
    #[inline(always)]
    pub fn mover(&self, row: usize) -> Turn<'_> {
        let seat = self.turns[row];
        let hand = self.hands[row * usize::from(self.players) + seat.index()];
        Turn { hand, loose: self.loose[row], builds: self.builds_of(row), seat: Some(seat), rules: self.rules }
    }

    #[inline(always)]
    fn builds_of(&self, row: usize) -> &[Build] {
        &self.builds[self.build_offsets[row] as usize..self.build_offsets[row + 1] as usize]
    }

    pub fn identity(&self) -> Identity {
        *self.identity.get_or_init(|| {
            let builds = self.builds.iter().map(|build| build.cards());
            Identity { rows: self.len(), hash: hash_cards(self.hands.iter().chain(&self.loose).copied().chain(builds)) }
        })
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Batch) -> bool {
        self.game() == other.game()
            && (&self.hands, &self.piles, &self.loose) == (&other.hands, &other.piles, &other.loose)
            && (&self.builds, &self.build_offsets) == (&other.builds, &other.build_offsets)
            && (&self.turns, &self.details) == (&other.turns, &other.details)
    }
}

/// A hash that is the same on every platform, which those of libraries do not promise.
pub(super) fn hash_cards(sets: impl Iterator<Item = CardSet>) -> u64 {
    sets.fold(1, |hash, cards| (hash ^ cards.0).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29))
}
