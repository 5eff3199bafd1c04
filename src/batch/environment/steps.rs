//! A move as a few steps, since no fixed list of actions could hold every capture: first a hand card, then table items
//! in any order, a build by its lowest card, and then the kind of move.

use super::actions::{Actions, CAPTURE, TRAIL, finish};
use crate::cards::{Card, CardSet, Value};
use crate::cpu::fast;
use crate::movegen::{Everything, Filter, Turn};
use crate::round::Move;

/// The steps of a move so far. They can always still end in a legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartMove {
    card: Option<Card>,
    cards: CardSet,
}

impl PartMove {
    /// The hand card and the table cards together.
    #[inline]
    pub fn chosen(self) -> CardSet {
        self.card.map_or(self.cards, |card| self.cards.with(card))
    }

    /// Each action that can still end in a legal move.
    #[inline]
    pub fn allowed(self, turn: &Turn) -> Actions {
        match self.card {
            None => Actions::new(playable(turn), 0),
            Some(card) => continuations(turn, card, self.cards),
        }
    }

    /// Takes an action that is allowed. If it finishes the move, that is returned, and the steps start afresh.
    #[inline]
    pub fn step(&mut self, action: u8, turn: &Turn) -> Option<Move> {
        if action >= TRAIL {
            let PartMove { card, cards } = std::mem::take(self);
            return card.map(|card| match action {
                TRAIL | CAPTURE => Move::capture(card, cards),
                build => Move::build(card, cards, Value::new(build - CAPTURE)),
            });
        }
        let card = Card::from_index(action);
        if self.card.is_none() {
            self.card = Some(card);
        } else {
            let build = turn.builds.iter().map(|build| build.cards()).find(|cards| cards.contains(card));
            self.cards |= build.unwrap_or(CardSet::of(card));
        }
        None
    }

    /// Actions that lead here from the start of the turn, with the table items in rising order.
    pub fn actions(self, turn: &Turn) -> impl Iterator<Item = u8> + use<> {
        self.card.into_iter().chain(self.cards & items(turn)).map(Card::index)
    }

    /// The actions that make a legal move.
    pub fn actions_of(mv: Move, turn: &Turn) -> impl Iterator<Item = u8> + use<> {
        PartMove { card: Some(mv.card()), cards: mv.cards() }.actions(turn).chain([finish(mv)])
    }
}

/// The cards by which table items are chosen.
#[inline(always)]
fn items(turn: &Turn) -> CardSet {
    turn.loose | turn.builds.iter().filter_map(|build| build.cards().first()).collect()
}

// On an ordinary table it is quickest to go through the moves. A crowded one has too many, so its steps are searched.

fast! {
    fn playable(turn: &Turn) -> CardSet {
        if turn.is_crowded() {
            return turn.hand.into_iter().filter(|&card| turn.addable(card, CardSet::EMPTY).is_some()).collect();
        }
        let mut cards = CardSet::EMPTY;
        turn.generate(Everything, #[inline(always)] |mv| cards = cards.with(mv.card()));
        cards
    }
}

fast! {
    fn continuations(turn: &Turn, card: Card, chosen: CardSet) -> Actions {
        let (mut addable, mut finishes) = (CardSet::EMPTY, 0u64);
        let mut add = |mv: Move| {
            addable |= if mv.cards().contains_all(chosen) { mv.cards() - chosen } else { CardSet::EMPTY };
            finishes |= u64::from(mv.cards() == chosen) << (finish(mv) - TRAIL);
        };
        if turn.is_crowded() {
            turn.moves_on(card, chosen).into_iter().for_each(add);
            addable = turn.addable(card, chosen).unwrap_or_default();
        } else {
            turn.generate(Playing(card), &mut add);
        }
        Actions::new(addable & items(turn), finishes)
    }
}

/// The moves of one card.
#[derive(Clone, Copy)]
struct Playing(Card);

impl Filter for Playing {
    #[inline(always)]
    fn cards(self, _: CardSet) -> CardSet {
        CardSet::of(self.0)
    }

    #[inline(always)]
    fn wants(self, _: Move) -> bool {
        true
    }
}
