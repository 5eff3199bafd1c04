//! The players together, over whole rounds.

use super::opponent::{OpponentModel, Style};
use super::*;
use crate::round::{Play, random_round};
use crate::rules::{Rules, Seat};
use crate::testing::random_move;

/// A round that `strategy` plays in every seat, until so many plays are left.
fn played(strategy: Strategy, players: u8, rules: &str, seed: u64, plays_left: usize) -> History {
    let rules: Rules = rules.parse().unwrap();
    let mut history = History::new(Position::deal(players, Seat::new(players - 1), rules, &mut Rng::new(seed)));
    let player = Player::new(strategy, seed, None);
    while history.position().plays_left() > plays_left {
        let view = history.position().view(history.position().turn);
        history = history.after(player.choose(&view, &mut Cancellation::never()).unwrap());
    }
    history
}

fn model_of(history: &History) -> (View, OpponentModel) {
    let view = history.position().view(history.position().turn);
    let knowledge = Knowledge::new(&view, &Past::Round(history.clone()), None);
    (view.clone(), OpponentModel::new(&knowledge, &mut Cancellation::never()).unwrap())
}

#[test]
fn every_player_moves_legally_under_any_rules() {
    for seed in 0..60 {
        let (mut rng, cancel) = (Rng::new(seed), &mut Cancellation::never());
        let mut history = History::new(random_round(&mut rng));
        while !history.position().is_over() {
            let (position, past) = (history.position().clone(), Past::Round(history.clone()));
            let (view, scores) = (position.view(position.turn), &[0; MAX_PLAYERS][..position.sides().into()]);
            let mv = match Strategy::NAMES[rng.below(8) as usize].0 {
                Strategy::Expert => {
                    expert::choose(&Knowledge::new(&view, &past, Some(scores)), 0, Budget::Work(500), cancel)
                }
                strategy => Player::new(strategy, seed, None).choose(&view, cancel),
            };
            assert_eq!(position.mover().check(mv.unwrap()), Ok(()), "{position}");
            history = history.after(random_move(&position, &mut rng));
        }
    }
}

#[test]
fn a_seats_style_is_told_from_its_plays() {
    let styles =
        [(Strategy::Greedy, Style::Greedy), (Strategy::Counter, Style::Counter), (Strategy::Random, Style::Erratic)];
    for (players, rules) in [(2, "standard"), (3, "finnish"), (4, "partners")] {
        for (strategy, _) in styles.into_iter().chain([(Strategy::Level(3), Style::Skilled)]) {
            let models: Vec<_> = (0..20).map(|seed| model_of(&played(strategy, players, rules, seed, 15))).collect();
            for (owner, style) in styles {
                let chance = |(view, model): &(View, OpponentModel)| model.chance_of(view.seat.next(players), style);
                let mean = models.iter().map(chance).sum::<f32>() / 20.0;
                assert!(
                    if owner == strategy { mean > 0.4 } else { mean < 0.2 },
                    "{rules} {strategy:?} {style:?} {mean}"
                );
            }
        }
    }
}

#[test]
fn the_worlds_fit_the_view_and_come_nearer_the_true_hands_than_chance() {
    for (players, plays_left) in [(2, 28), (3, 30), (4, 24)] {
        let (mut inferred, mut by_chance) = (0, 0);
        for seed in 0..30 {
            let history = played(Strategy::Level(3), players, "standard", seed, plays_left);
            let view = history.position().view(history.position().turn);
            for (past, hits) in [(Past::Round(history.clone()), &mut inferred), (Past::Unknown, &mut by_chance)] {
                let (knowledge, mut deals) = (Knowledge::new(&view, &past, None), vec![]);
                let keep = |deal| {
                    deals.push(deal);
                    Ok::<_, crate::cancel::Cancelled>(())
                };
                likely_deals(&knowledge, 40, seed, keep, &mut Cancellation::never()).unwrap();
                for deal in deals {
                    assert_eq!((deal.view(view.seat), deal.unplayed()), (view.clone(), history.position().unplayed()));
                    assert!(view.other_seats().all(|seat| view.rules.covers(deal.hands[seat], view.owned_by(seat))));
                    let truth = history.position().hands;
                    *hits += view
                        .other_seats()
                        .map(|seat| (deal.hands[seat] & truth[seat].whole_ranks()).len())
                        .sum::<u32>();
                }
            }
        }
        assert!(inferred as f32 > 1.15 * by_chance as f32, "{players} players: {inferred} and {by_chance}");
    }
}

#[test]
fn plays_that_do_not_lead_to_the_view_are_left_out() {
    let (history, other) =
        (played(Strategy::Counter, 2, "standard", 1, 38), played(Strategy::Counter, 2, "standard", 2, 38));
    let view = history.position().view(history.position().turn);
    let known = |plays: Vec<Play>| Knowledge::new(&view, &Past::Seen(plays.clone().into(), plays.len()), None).plays;
    let (own, others) = (history.plays(view.seat), other.plays(view.seat));
    assert_eq!(known(own.clone()), own);
    assert_eq!(known(others.clone()), []);
    assert_eq!(known([&others[..4], &own[4..]].concat()), own[4..]);
}
