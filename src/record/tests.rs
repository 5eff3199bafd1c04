//! Holds the reader against brute force: every deal of a few cards, each played by the ordinary rules.

use std::collections::HashSet;

use super::Record;
use crate::cards::{Card, CardSet, Stock};
use crate::movegen::Turn;
use crate::round::{History, MoveKind, Position, Rng, Setup, Table, Tally};
use crate::rules::{Pot, Seat};
use crate::text::joined;

const RULES: [&str; 6] = ["standard", "owner-trails", "royal owner-trails", "hand-values", "must-capture", "one-build"];

fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u64) as usize].clone()
}

fn each_order(cards: &mut [Card], from: usize, visit: &mut impl FnMut(&[Card])) {
    if from == cards.len() {
        return visit(cards);
    }
    for at in from..cards.len() {
        cards.swap(from, at);
        each_order(cards, from + 1, visit);
        cards.swap(from, at);
    }
}

/// A `start:` line with seven unseen cards of few ranks, so that builds matter, and every deal that fits it.
fn small_round(rng: &mut Rng) -> (String, Vec<History>) {
    let (players, size, stock) = pick(&[(2, 3, 0), (3, 2, 0), (2, 2, 3), (2, 2, 2), (2, 3, 1), (2, 2, 3)], rng);
    let rules = format!("{} {}", pick(&RULES, rng), if stock > 0 { "draw" } else { "" });
    let ranks: CardSet = pick(&["AC 2C 3C 4C", "2C 4C 6C", "AC 7C KC", "AC 2C 3C"], rng).parse().unwrap();
    let mut cards = Vec::from_iter(ranks.whole_ranks());
    rng.shuffle(&mut cards);
    let (unseen, loose) = (&mut cards[..7].to_vec(), cards[7..11].iter().copied().collect::<CardSet>());
    let named = CardSet::ALL - loose - unseen.iter().copied().collect();
    let spare = 7 - players * size - stock;
    let hidden = rng.below(spare as u64 + 1) as u8;
    let spades = unseen[..hidden.into()].iter().filter(|card| card.suit() == 3).count() as u8;
    let tally = Tally { hidden, spades: Some(spades), aces: None };
    let mut setup = Setup {
        hands: Default::default(),
        piles: Default::default(),
        table: Table::new(loose, []),
        stock: Stock::new(&[]),
        sweeps: Default::default(),
        pot: Pot::EMPTY,
        rules: rules.parse().unwrap(),
        players: players as u8,
        turn: Seat::new(0),
        last: Some(Seat::new(0)),
    };
    let mut deals = HashSet::new();
    each_order(unseen, 0, &mut |order| {
        let (piled, order) = order.split_at(hidden.into());
        let piled: CardSet = piled.iter().copied().collect();
        setup.hands[..players].iter_mut().zip(order.chunks(size)).for_each(|(hand, cards)| {
            *hand = cards.iter().copied().collect();
        });
        (setup.piles[0], setup.stock) = (named | piled, Stock::new(&order[players * size..][..stock]));
        deals.extend(tally.is_met_by(piled).then(|| setup.clone()));
    });
    let start = format!(
        "start: hands: {}; table: {loose}; stock: {stock} hidden; piles: {named} {tally}{}; last: 0; rules: {rules}",
        joined(vec![format!("{size} hidden"); players], " / "),
        " / -".repeat(players - 1)
    );
    let mut deals = Vec::from_iter(deals);
    deals
        .sort_by_cached_key(|deal| (deal.hands.map(|hand| hand.0), Vec::from_iter(deal.stock.iter()), deal.piles[0].0));
    (start, deals.into_iter().map(|deal| History::new(Position::new(deal).unwrap())).collect())
}

/// A line that may well fit no deal, and the deals that it does fit.
fn random_line(deals: &[History], rng: &mut Rng) -> (String, Vec<History>) {
    let (some, other) = (pick(deals, rng).position().clone(), pick(deals, rng).position().clone());
    let unplayed = some.unplayed() | other.unplayed();
    if rng.below(5) == 0 {
        let seat = Seat::new(rng.below(some.players.into()) as u8);
        let mut cards = Vec::from_iter(if rng.below(2) == 0 { unplayed } else { some.hands[seat] });
        rng.shuffle(&mut cards);
        let hand: CardSet = cards.into_iter().take(some.hands[seat].len() as usize).collect();
        let fitting = deals.iter().filter(|deal| deal.position().hands[seat] == hand);
        return (format!("{seat} holds {hand}"), fitting.cloned().collect());
    }
    let mut cards = Vec::from_iter(unplayed);
    rng.shuffle(&mut cards);
    let any = Turn::new(cards.into_iter().take(4).collect(), &some.table, some.turn, some.rules);
    let moves = Vec::from_iter(any.iter_moves().chain(some.mover().iter_moves()));
    let builds = Vec::from_iter(moves.iter().copied().filter(|mv| mv.kind() == MoveKind::Build));
    let mv = pick(if builds.is_empty() || rng.below(4) == 0 { &moves } else { &builds }, rng);
    let fitting = deals.iter().filter(|deal| deal.position().mover().check(mv).is_ok());
    (mv.to_string(), fitting.map(|deal| deal.after(mv)).collect())
}

fn positions(history: &History) -> Vec<&Position> {
    history.steps().into_iter().map(|(before, _)| before).chain([history.position()]).collect()
}

#[test]
fn a_line_is_refused_and_a_hand_is_known_just_when_brute_force_says_so() {
    let (mut rng, mut refused, mut deduced) = (Rng::new(1), 0, 0);
    for _ in 0..400 {
        let (start, mut deals) = small_round(&mut rng);
        let mut record = Record::default().with_lines(&start).unwrap();
        while !deals[0].position().is_over() {
            let (line, fitting) = random_line(&deals, &mut rng);
            let longer = record.clone().with_lines(&line);
            assert_eq!(longer.is_ok(), !fitting.is_empty(), "{record}\n{line}\n{:?}", longer.err());
            let Ok(longer) = longer else {
                refused += 1;
                continue;
            };
            (record, deals) = (longer, fitting);
            let (replay, lines) = (record.replay(0).unwrap(), Vec::from_iter(deals.iter().map(positions)));
            assert!(lines.contains(&positions(&replay.history)), "{record}");
            for (moment, position) in lines[0].iter().enumerate() {
                let is_certain = lines.iter().all(|line| line[moment] == *position);
                assert_eq!(replay.knows_position(moment), is_certain, "{record}\nat {moment}");
                for seat in Seat::all(position.players) {
                    let is_known = lines.iter().all(|line| line[moment].hands[seat] == position.hands[seat]);
                    assert_eq!(replay.knows_hand(seat, moment), is_known, "{record}\nseat {seat} at {moment}");
                    deduced += u32::from(is_known && !line.contains("holds") && !position.stock.is_empty());
                }
            }
        }
    }
    assert!(refused > 200 && deduced > 200, "{refused} {deduced}");
}
