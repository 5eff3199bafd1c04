//! Says in a few words what a move does. Every clause is a fact of the view, found with the move generator.

use crate::card::Card;
use crate::card_set::CardSet;
use crate::error::{counted, joined};
use crate::moves::{Move, MoveKind};
use crate::score::Score;
use crate::view::View;

pub fn reason(view: &View, mv: Move) -> String {
    let cards = mv.all_cards();
    let mut parts = vec![counted(cards.len(), "card")];
    let spades = (cards & CardSet::SPADES).len();
    parts.extend((spades > 0).then(|| counted(spades, "spade")));
    let points = Score::of_cards(cards, view.rules).total();
    parts.extend((points > 0).then(|| counted(points, "point")));
    match mv.kind() {
        MoveKind::Capture => format!("wins {}", joined(parts, ", ")),
        MoveKind::Build => format!("sets up {}", joined(parts, ", ")),
        MoveKind::Trail => format!("gives up only {}", Card::to_string(&mv.card())),
    }
}
