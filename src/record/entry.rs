//! What a round's lines say: how it starts, and then hands and plays.

use crate::cards::CardSet;
use crate::round::{Move, Position, Rng, TABLE_SIZE, Table, View};
use crate::rules::{Pot, Rules, Seat};

#[derive(Clone, PartialEq)]
pub enum Start {
    Position(Position),
    /// What an onlooker sees: a view in which its own seat's hand is hidden too.
    Hidden(View),
}

impl Start {
    /// A new deal with those cards on the table.
    pub fn dealt(table: CardSet, players: u8, dealer: Seat, rules: Rules, pot: Pot) -> Start {
        let any = Position::deal(players, dealer, rules, &mut Rng::new(0)).view(dealer);
        Start::hidden(View { table: Table::new(table, []), pot, ..any })
    }

    pub fn hidden(view: View) -> Start {
        Start::Hidden(View { seat: Seat::default(), hand: CardSet::EMPTY, ..view })
    }

    /// Whether a `table:` line says all of it.
    pub fn is_new_deal(&self) -> bool {
        let View { table, players, rules, pot, .. } = self.view();
        table.loose.len() == TABLE_SIZE && *self == Start::dealt(table.loose, players, self.dealer(), rules, pot)
    }

    /// Its fields but `seat` and `hand` are what everybody sees.
    pub fn view(&self) -> View {
        match self {
            Start::Position(position) => position.view(position.turn),
            Start::Hidden(view) => view.clone(),
        }
    }

    /// The seat that plays the round's last card.
    pub fn dealer(&self) -> Seat {
        let View { turn, players, .. } = self.view();
        Seat::new(((turn.index() + self.view().plays_left() + usize::from(players) - 1) % usize::from(players)) as u8)
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Holds(CardSet),
    Plays(Move),
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub seat: Seat,
    pub event: Event,
    pub line: u32,
}

impl Entry {
    pub fn is_hand(&self) -> bool {
        matches!(self.event, Event::Holds(_))
    }
}
