//! Positions and moves as bytes, for pickles. The rules are not among them.
//!
//! A batch is packed into [`COLUMNS`] columns, and a single position into one that holds them all.

use super::error::Result;
use crate::cards::{Card, CardSet, Stock, Value};
use crate::round::validity;
use crate::round::{Build, MAX_BUILDS, Move, Position, Setup, Table};
use crate::rules::{MAX_PLAYERS, Pot, Rules, Seat};

const HANDS: usize = 0;
const PILES: usize = 1;
const LOOSE: usize = 2;
const BUILDS: usize = 3;
const STOCK: usize = 4;
/// The players, the turn, the last capturer, the pot and the sweeps.
const NUMBERS: usize = 5;
pub const COLUMNS: usize = 6;

/// More than any position takes.
const MAX_BYTES: usize = 400;

/// In place of a seat.
const NOBODY: u8 = u8::MAX;

/// Adds a position to the end of the columns.
pub fn pack<const N: usize>(position: &Position, columns: &mut [Vec<u8>; N]) -> Result<()> {
    columns.iter_mut().try_for_each(|column| column.try_reserve(MAX_BYTES))?;
    let Setup { hands, piles, ref table, stock, sweeps, pot, rules: _, players, turn, last } = **position;
    let mut put = |column: usize, bytes: &[u8]| columns[column % N].extend_from_slice(bytes);
    put(NUMBERS, &[players, turn.get(), last.map_or(NOBODY, Seat::get)]);
    put(NUMBERS, &pot.cards.to_le_bytes());
    put(NUMBERS, &pot.spades.to_le_bytes());
    for seat in Seat::all(players) {
        put(HANDS, &hands[seat].0.to_le_bytes());
        put(PILES, &piles[seat].0.to_le_bytes());
        put(NUMBERS, &[sweeps[seat]]);
    }
    put(LOOSE, &table.loose.0.to_le_bytes());
    put(BUILDS, &[table.builds().len() as u8]);
    for build in table.builds() {
        put(BUILDS, &build.cards().0.to_le_bytes());
        put(BUILDS, &[build.value().get(), build.owner().get()]);
    }
    put(STOCK, &[stock.len() as u8]);
    columns[STOCK % N].extend(stock.iter().map(Card::index));
    Ok(())
}

/// Takes a position off the front of the columns. `None` if they are damaged: whatever it gives is valid.
pub fn unpack<const N: usize>(columns: &mut [&[u8]; N], rules: Rules) -> Option<Position> {
    let mut reader = Reader { columns };
    let [players, turn, last] = reader.bytes(NUMBERS)?;
    let players = validity::players(players.into(), rules).ok()?;
    let seat = |number: u8| validity::seat(number.into(), players).ok();
    let (turn, last) = (seat(turn)?, if last == NOBODY { None } else { Some(seat(last)?) });
    let pot =
        Pot { cards: u16::from_le_bytes(reader.bytes(NUMBERS)?), spades: u16::from_le_bytes(reader.bytes(NUMBERS)?) };
    let (mut hands, mut piles, mut sweeps) =
        ([CardSet::EMPTY; MAX_PLAYERS], [CardSet::EMPTY; MAX_PLAYERS], [0; MAX_PLAYERS]);
    for seat in Seat::all(players) {
        (hands[seat], piles[seat], [sweeps[seat]]) =
            (reader.cards(HANDS)?, reader.cards(PILES)?, reader.bytes(NUMBERS)?);
    }
    let (loose, [count], mut builds) = (reader.cards(LOOSE)?, reader.bytes(BUILDS)?, vec![]);
    if usize::from(count) > MAX_BUILDS {
        return None;
    }
    for _ in 0..count {
        let (cards, [value, owner]) = (reader.cards(BUILDS)?, reader.bytes(BUILDS)?);
        builds.push(Build::new(cards, Value::checked(value.into())?, seat(owner)?));
    }
    let (table, stock) = (Table::new(loose, builds), reader.stock()?);
    Position::new(Setup { hands, piles, table, stock, sweeps, pot, rules, players, turn, last }).ok()
}

pub fn pack_move(mv: Move) -> [u8; 9] {
    let [a, b, c, d, e, f, g, _] = mv.cards().0.to_le_bytes();
    [a, b, c, d, e, f, g, mv.card().index(), mv.value().map_or(0, Value::get)]
}

/// `None` if the bytes are damaged.
pub fn unpack_move([a, b, c, d, e, f, g, card, value]: [u8; 9]) -> Option<Move> {
    let card = Card::checked(card)?;
    let cards = CardSet(u64::from_le_bytes([a, b, c, d, e, f, g, 0]));
    let mv = match value {
        0 => Move::capture(card, cards),
        _ => Move::build(card, cards, Value::checked(value.into()).filter(|_| !cards.is_empty())?),
    };
    CardSet::ALL.without(card).contains_all(cards).then_some(mv)
}

struct Reader<'a, 'b, const N: usize> {
    columns: &'a mut [&'b [u8]; N],
}

impl<const N: usize> Reader<'_, '_, N> {
    fn bytes<const LEN: usize>(&mut self, column: usize) -> Option<[u8; LEN]> {
        self.columns[column % N].split_off(..LEN)?.try_into().ok()
    }

    fn cards(&mut self, column: usize) -> Option<CardSet> {
        let cards = CardSet(u64::from_le_bytes(self.bytes(column)?));
        CardSet::ALL.contains_all(cards).then_some(cards)
    }

    fn stock(&mut self) -> Option<Stock> {
        let ([len], mut cards) = (self.bytes(STOCK)?, [Card::default(); Card::COUNT]);
        let cards = cards.get_mut(..len.into())?;
        for (card, &index) in cards.iter_mut().zip(self.columns[STOCK % N].split_off(..usize::from(len))?) {
            *card = Card::checked(index)?;
        }
        Some(Stock::new(cards))
    }
}
