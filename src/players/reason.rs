//! Says in a few words what a move does. Every clause is a fact of the view, found with the move generator.

use crate::cards::{Card, CardSet};
use crate::movegen::Turn;
use crate::round::{Move, MoveKind, Score, Table, View};
use crate::rules::HouseRule;
use crate::text::{counted, joined};

pub fn reason(view: &View, mv: Move) -> String {
    let (table, cards) = (view.table.after(mv, view.seat), mv.all_cards());
    let takers = |among: CardSet| takers(cards, among, &table, view);
    let risk = || match takers(view.unseen()).len() {
        0 => "no unseen card can take it".into(),
        count => format!("{} can take it", counted(count, "unseen card")),
    };
    let is_last_play = view.plays_left() == 1;
    match mv.kind() {
        MoveKind::Capture if table.is_empty() && view.rules.has(HouseRule::Sweeps) => {
            format!("wins {}, and a sweep", haul(cards, view))
        }
        MoveKind::Capture if table.is_empty() => format!("wins {}, and clears the table", haul(cards, view)),
        MoveKind::Capture if is_last_play => format!("wins {}, and the rest of the table", haul(cards, view)),
        MoveKind::Capture => format!("wins {}", haul(cards, view)),
        MoveKind::Build => format!("sets up {}; {}", haul(cards, view), risk()),
        MoveKind::Trail if is_last_play => "leaves the table to whoever captured last".into(),
        MoveKind::Trail => match takers(view.hand - cards).into_iter().last() {
            Some(own) => format!("sets up a capture for {own}; {}", risk()),
            None => format!("lays down {}; {}", prize(mv.card(), view), risk()),
        },
    }
}

/// Those of `among` that could capture `cards`, which are one loose card or one build of `table`.
fn takers(cards: CardSet, among: CardSet, table: &Table, view: &View) -> CardSet {
    // A card that is alone in the hand of a seat without builds can do nothing with table cards but capture them.
    let alone = |card| Turn { seat: None, ..Turn::new(CardSet::of(card), table, view.seat, view.rules) };
    among.into_iter().filter(|&card| alone(card).addable(card, cards).is_some()).collect()
}

/// "3 cards (1 spade, 2 points)".
fn haul(cards: CardSet, view: &View) -> String {
    let extras = [((cards & CardSet::SPADES).len(), "spade"), (Score::of_cards(cards, view.rules).total(), "point")];
    let extras =
        joined(extras.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)), ", ");
    let cards = counted(cards.len(), "card");
    if extras.is_empty() { cards } else { format!("{cards} ({extras})") }
}

fn prize(card: Card, view: &View) -> String {
    match Score::of_cards(CardSet::of(card), view.rules).total() {
        0 if CardSet::SPADES.contains(card) => "a spade".into(),
        0 => "a plain card".into(),
        points => format!("a card worth {}", counted(points, "point")),
    }
}
