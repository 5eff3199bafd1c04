//! Says in a few words what a move does and, if it is a poor one, what it costs. Every clause is a fact of the view or
//! of the values, and only a move that is about as good as the best is told by its merits.

use super::evaluator::Prospect;
use super::gains::{SLOTS, cards_in};
use super::search::Valued;
use super::worth::{POINT, Worth};
use crate::cards::{Card, CardSet};
use crate::movegen::Turn;
use crate::round::{Move, MoveKind, Score, View};
use crate::text::{counted, joined};

/// An estimate that is behind the best by less than this may be so by chance: in points, and in the chance of winning.
const NOISE: Prospect = Prospect { lead: 0.25, chance: 0.02 };

/// `ranked` has `own` among its moves, and the best first.
pub fn explain(view: &View, own: Valued, ranked: &[Valued], is_exact: bool) -> String {
    let best = ranked[0];
    if let Some(cost) = cost(own.prospect, best.prospect, is_exact) {
        return format!("{cost}: {}", fault(view, own.mv, best.mv));
    }
    let tie = match &ranked[1..ranked.partition_point(|each| each.prospect == best.prospect)] {
        tied if tied.is_empty() || own.prospect != best.prospect => String::new(),
        _ if own.mv != best.mv => format!("; ties with {}", best.mv),
        [other] => format!("; ties with {}", other.mv),
        tied => format!("; ties with {} other moves", tied.len()),
    };
    merit(view, own.mv) + &tie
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

/// The main thing that sets a poor move apart from the best one.
fn fault(view: &View, mv: Move, best: Move) -> String {
    let (worth, cards) = (Worth::new(view.rules, view.pot), mv.all_cards());
    let is_misere = view.rules.point_sign() < 0;
    if !is_misere {
        // The played card is counted once: as exposed, and not also as passed up.
        let kept = if mv.kind() == MoveKind::Capture || mv.card() != best.card() {
            0
        } else {
            worth.of(CardSet::of(mv.card()))
        };
        let missed = worth.won_by(best, view).checked_sub(worth.won_by(mv, view)).filter(|&missed| missed > 0);
        let missed = missed.map(|missed| (missed.saturating_sub(kept), format!("passes up {}", winnings(view, best))));
        if let Some((_, cause)) = exposures(view, mv, best).chain(missed).max_by_key(|&(worth, _)| worth) {
            return cause;
        }
    }
    // That nobody can take a card sounds like a merit, so it is left unsaid. Under `misere` it is the other way round.
    let risk = || Some(takers(view, mv, cards, view.unseen())).filter(|takers| takers.is_empty() == is_misere);
    let risk = || risk().map_or_else(String::new, |takers| format!("; {}", can_take(takers)));
    match (mv.kind(), best.value()) {
        (MoveKind::Capture, _) if is_misere => format!("takes {}", winnings(view, mv)),
        (MoveKind::Build, _) => format!("risks {}{}", summary(view, cards), risk()),
        (_, Some(value)) => format!("passes up a build of {value}"),
        (MoveKind::Capture, None) => format!("uses up {} for {}", mv.card(), winnings(view, mv)),
        (MoveKind::Trail, None) if is_misere && best.card() != mv.card() => format!("keeps {}{}", best.card(), risk()),
        (MoveKind::Trail, None) => format!("lays down {}{}", prize(view, mv.card()), risk()),
    }
}

/// Each prize that an unseen card could win after `mv`, with its worth, unless the best move leaves it open too or takes it.
fn exposures(view: &View, mv: Move, best: Move) -> impl Iterator<Item = (u32, String)> {
    let (rules, table) = (view.rules, move |mv| view.table.after(mv, view.seat).cards());
    let rivals = move |mv, cards| takers(view, mv, cards, view.unseen());
    let exposed = table(mv).into_iter().filter_map(move |card| {
        let cards = CardSet::of(card);
        let is_prize = Score::of_cards(cards, rules).total() > 0 && !(view.table.cards() & best.cards()).contains(card);
        let takers = is_prize
            .then(|| rivals(mv, cards))
            .filter(|takers| !takers.is_empty() && rivals(best, cards).is_empty())?;
        Some((Worth::new(rules, view.pot).of(cards), format!("exposes {}; {}", prize(view, card), can_take(takers))))
    });
    let scores_sweep = rules.is_sweep(CardSet::EMPTY, view.stock_size.into());
    let sweepers = |mv| if scores_sweep && !table(mv).is_empty() { rivals(mv, table(mv)) } else { CardSet::EMPTY };
    let sweep = Some(sweepers(mv).len()).filter(|&count| count > 0 && sweepers(best).is_empty());
    exposed.chain(sweep.map(|count| (POINT, format!("leaves a sweep for {}", counted(count, "unseen card")))))
}

fn merit(view: &View, mv: Move) -> String {
    let (is_last_play, is_misere) = (view.plays_left() == 1, view.rules.point_sign() < 0);
    let cards = mv.all_cards();
    let risk = || can_take(takers(view, mv, cards, view.unseen()));
    match mv.kind() {
        MoveKind::Capture => {
            let table = match (mv.cards() == view.table.cards(), is_last_play) {
                (true, _) if !view.is_sweep(mv) => ", and clears the table",
                (false, true) => ", and the rest of the table",
                _ => "",
            };
            format!("{} {}{table}", if is_misere { "takes" } else { "wins" }, winnings(view, mv))
        }
        MoveKind::Build => format!("sets up {}; {}", summary(view, cards), risk()),
        MoveKind::Trail if is_last_play && view.last.is_some() => "leaves the table to whoever captured last".into(),
        MoveKind::Trail if is_misere => format!("gets rid of {}; {}", prize(view, mv.card()), risk()),
        MoveKind::Trail => match takers(view, mv, cards, view.hand.without(mv.card())).into_iter().last() {
            Some(own) => format!("sets up a capture for {own}; {}", risk()),
            None => format!("lays down {}; {}", prize(view, mv.card()), risk()),
        },
    }
}

/// Those of `among` that could capture all of `cards` after `mv`.
fn takers(view: &View, mv: Move, cards: CardSet, among: CardSet) -> CardSet {
    let table = view.table.after(mv, view.seat);
    // A card that is alone in the hand of a seat without builds can do nothing with table cards but capture them.
    let alone = |card| Turn { seat: None, ..Turn::new(CardSet::of(card), &table, view.seat, view.rules) };
    let can_take = |card| alone(card).addable(card, cards).is_some();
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
        _ if card == Card::BIG_CASINO => "big casino".into(),
        _ if card == Card::LITTLE_CASINO => "little casino".into(),
        _ if CardSet::ACES.contains(card) => "an ace".into(),
        points => format!("a card worth {}", counted(points, "point")),
    }
}
