//! Says in a few words what a move does and, if it is a poor one, what it costs. Every clause is a fact of the view or
//! of the values, and only a move that is about as good as the best is told by its merits.

use super::gains::{SLOTS, cards_in};
use super::objective::Prospect;
use super::worth::Worth;
use crate::cards::{Card, CardSet};
use crate::movegen::Turn;
use crate::round::{Move, MoveKind, Score, View};
use crate::text::{counted, joined};

/// An estimate that is behind the best by less than this may be so by chance: in points, and in the chance of winning.
const NOISE: Prospect = Prospect { lead: 0.25, chance: 0.02 };

pub type Valued = (Move, Prospect);

pub fn explain(view: &View, (mv, own): Valued, (best_move, best): Valued, is_exact: bool) -> String {
    match cost(own, best, is_exact) {
        Some(cost) => format!("{cost}: {}", fault(view, mv, best_move)),
        None => merit(view, mv),
    }
}

fn cost(own: Prospect, best: Prospect, is_exact: bool) -> Option<String> {
    let loss = best.plus(-1.0, own);
    if loss.chance > 0.0 && own.chance == 0.0 {
        Some("loses the game".into())
    } else if loss.chance > 0.0 && best.chance == 1.0 {
        Some("gives up a sure win".into())
    } else if is_exact {
        (loss.lead > 0.0).then(|| format!("loses {}", counted(loss.lead as u32, "point")))
    } else if loss.lead >= NOISE.lead {
        Some(format!("loses about {:.1} points", loss.lead))
    } else {
        let [from, to] = [best, own].map(|prospect| (100.0 * prospect.chance).round());
        (loss.chance >= NOISE.chance).then(|| format!("cuts the chance of winning from {from}% to {to}%"))
    }
}

/// What sets a poor move apart from the best one.
fn fault(view: &View, mv: Move, best: Move) -> String {
    let (worth, cards) = (Worth::new(view.rules, view.pot), mv.all_cards());
    let is_misere = view.rules.point_sign() < 0;
    if !is_misere && worth.won_by(best, view) > worth.won_by(mv, view) {
        return format!("passes up {}", winnings(view, best));
    }
    // That nobody can take a card sounds like a merit, so it is left unsaid. Under `misere` it is the other way round.
    let risk = || Some(takers(view, mv, view.unseen())).filter(|takers| takers.is_empty() == is_misere);
    let risk = || risk().map_or_else(String::new, |takers| format!("; {}", can_take(takers)));
    match (mv.kind(), best.value()) {
        (MoveKind::Capture, _) if is_misere => format!("takes {}", winnings(view, mv)),
        (MoveKind::Build, _) => format!("ties up {}{}", summary(view, cards), risk()),
        (_, Some(value)) => format!("passes up a build of {value}"),
        (MoveKind::Capture, None) => format!("uses up {} for {}", mv.card(), winnings(view, mv)),
        (MoveKind::Trail, None) if is_misere && best.card() != mv.card() => format!("keeps {}{}", best.card(), risk()),
        (MoveKind::Trail, None) => format!("lays down {}{}", prize(view, mv.card()), risk()),
    }
}

fn merit(view: &View, mv: Move) -> String {
    let (is_last_play, is_misere) = (view.plays_left() == 1, view.rules.point_sign() < 0);
    let risk = || can_take(takers(view, mv, view.unseen()));
    match mv.kind() {
        MoveKind::Capture => {
            let table = match (mv.cards() == view.table.cards(), is_last_play) {
                (true, _) if !view.is_sweep(mv) => ", and clears the table",
                (false, true) => ", and the rest of the table",
                _ => "",
            };
            format!("{} {}{table}", if is_misere { "takes" } else { "wins" }, winnings(view, mv))
        }
        MoveKind::Build => format!("sets up {}; {}", summary(view, mv.all_cards()), risk()),
        MoveKind::Trail if is_last_play && view.last.is_some() => "leaves the table to whoever captured last".into(),
        MoveKind::Trail if is_misere => format!("gets rid of {}; {}", prize(view, mv.card()), risk()),
        MoveKind::Trail => match takers(view, mv, view.hand.without(mv.card())).into_iter().last() {
            Some(own) => format!("sets up a capture for {own}; {}", risk()),
            None => format!("lays down {}; {}", prize(view, mv.card()), risk()),
        },
    }
}

/// Those of `among` that could capture the card or the build that `mv` leaves on the table.
fn takers(view: &View, mv: Move, among: CardSet) -> CardSet {
    let table = view.table.after(mv, view.seat);
    // A card that is alone in the hand of a seat without builds can do nothing with table cards but capture them.
    let alone = |card| Turn { seat: None, ..Turn::new(CardSet::of(card), &table, view.seat, view.rules) };
    let can_take = |card| alone(card).addable(card, mv.all_cards()).is_some();
    (0..SLOTS)
        .map(|slot| among & cards_in(slot, view.rules))
        .filter(|alike| alike.first().is_some_and(can_take))
        .collect()
}

fn can_take(takers: CardSet) -> String {
    match takers.len() {
        0 => "no unseen card can take it".into(),
        count => format!("{} can take it", counted(count, "unseen card")),
    }
}

fn winnings(view: &View, capture: Move) -> String {
    summary(view, capture.all_cards()) + if view.is_sweep(capture) { ", and a sweep" } else { "" }
}

/// "3 cards (1 spade, 2 points)".
fn summary(view: &View, cards: CardSet) -> String {
    let extras = [((cards & CardSet::SPADES).len(), "spade"), (Score::of_cards(cards, view.rules).total(), "point")];
    let extras =
        joined(extras.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)), ", ");
    let cards = counted(cards.len(), "card");
    if extras.is_empty() { cards } else { format!("{cards} ({extras})") }
}

fn prize(view: &View, card: Card) -> String {
    match Score::of_cards(CardSet::of(card), view.rules).total() {
        0 if CardSet::SPADES.contains(card) => "a spade".into(),
        0 => "a plain card".into(),
        points => format!("a card worth {}", counted(points, "point")),
    }
}
