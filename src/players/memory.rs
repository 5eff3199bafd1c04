//! What the expert remembers of its one rival's plays in this round, and what they say of that hand and style.
//!
//! It is handed nothing but views. A rival's move is the difference between two of them, so if a view does not follow
//! from the one before, the memory starts again.

use super::network::{TRAINED, lead_after};
use super::senses::Senses;
use super::{candidates, greedy};
use crate::cards::CardSet;
use crate::movegen::Distinct;
use crate::round::{Move, Rng, Sampler, View};
use crate::rules::HouseRule;
use crate::watch::{Stopped, Watch};

/// The chance of a move that does not fit a style. Nothing is ruled out, since no rival is exactly like either.
const SLIP: f32 = 0.01;
/// The chance of a move that is as greedy as the greedy player's, but is not the same.
const TIE: f32 = 0.2;
/// A skilled rival is 16 times less likely to play a move that the network puts this many points behind another.
const CLEAR_GAP: f32 = 1.2;
/// Past this many cards on the table, a play takes too long to judge.
const MOST_CARDS: u32 = 12;

/// A weight for each style that a rival may have.
#[derive(Clone, Copy)]
pub struct Styles {
    pub skilled: f32,
    pub greedy: f32,
}

impl Default for Styles {
    fn default() -> Styles {
        Styles { skilled: 0.6, greedy: 0.4 }
    }
}

#[derive(Clone, Default)]
pub struct Memory {
    /// The view at this seat's last turn, and the move that it chose.
    last_turn: Option<(View, Move)>,
    /// The rival's plays in this deal, each with its view, in which the hand is a mere guess.
    plays: Vec<(View, Move)>,
    /// What the earlier deals say.
    styles: Styles,
}

impl Memory {
    pub fn note_choice(&mut self, view: &View, mv: Move) {
        self.last_turn = Some((*view, mv));
    }

    /// Takes in what the rival has done since this seat's last turn.
    pub fn catch_up(&mut self, view: &View, watch: &mut Watch) -> Result<(), Stopped> {
        let last_turn = self.last_turn.take();
        if last_turn.is_some_and(|(seen, _)| seen == *view) {
            return Ok(());
        }
        let Some((seen, mv)) = last_turn.and_then(|(seen, mv)| rivals_play(&seen, mv, view)) else {
            *self = Memory::default();
            return Ok(());
        };
        self.plays.push((seen, mv));
        if seen.hand.len() == 1 {
            let Styles { skilled, greedy } = self.weigh(CardSet::EMPTY, watch)?;
            let share = (greedy / (skilled + greedy)).clamp(SLIP, 1.0 - SLIP);
            self.styles = Styles { skilled: 1.0 - share, greedy: share };
            self.plays.clear();
        }
        Ok(())
    }

    /// The chance that the rival is greedy, by the earlier deals.
    pub fn greedy_share(&self) -> f32 {
        self.styles.greedy
    }

    /// Whether some hands fit the rival's plays better than others.
    pub fn has_clues(&self) -> bool {
        !self.plays.is_empty()
    }

    /// How likely each style is to have made this deal's plays and be left with `hand`, but for a constant factor.
    pub fn weigh(&self, mut hand: CardSet, watch: &mut Watch) -> Result<Styles, Stopped> {
        let mut styles = self.styles;
        for &(view, mv) in self.plays.iter().rev() {
            hand = hand.with(mv.card());
            let view = View { hand, ..view };
            if hand.len() > 1 && view.table.cards().len() <= MOST_CARDS {
                styles.skilled *= SLIP + chance_if_skilled(&view, mv, watch)?;
                styles.greedy *= SLIP + chance_if_greedy(&view, mv, watch)?;
            }
        }
        Ok(styles)
    }
}

/// The one play that leads to `now` after `own` was played in `seen`, with the view in which it was made.
fn rivals_play(seen: &View, own: Move, now: &View) -> Option<(View, Move)> {
    // With more seats there is more than one play to tell apart, and a hand that is drawn to cannot be traced back.
    if now.players != 2 || now.rules.has(HouseRule::Draw) || seen.tallies != now.tallies {
        return None;
    }
    let before = Sampler::new(seen).sample(&mut Rng::new(0)).after(own);
    let card = (seen.unseen() - now.unseen() - now.hand).first()?;
    let mv = match now.table.builds().iter().find(|build| build.cards().contains(card)) {
        Some(build) => Move::build(card, build.cards().without(card), build.value()),
        None => Move::capture(card, now.piles[before.turn.index()] & before.table.cards()),
    };
    let follows = (seen.seat, seen.rules, seen.players) == (now.seat, now.rules, now.players)
        && before.plays_left() == now.plays_left() + 1
        && before.table.cards().contains_all(mv.cards())
        && before.table.after(mv, before.turn) == now.table;
    follows.then(|| (before.view(before.turn), mv))
}

fn chance_if_skilled(view: &View, mv: Move, watch: &mut Watch) -> Result<f32, Stopped> {
    let (turn, senses) = (view.mover(), Senses::new(view, false));
    // A build shows a card of its value, even after the build has gone.
    if mv.value().is_some_and(|value| !view.rules.capture_values(view.hand.without(mv.card())).contains(value)) {
        return Ok(0.0);
    }
    let (own, mut total) = (lead_after(&TRAINED, &senses, mv), 0.0);
    candidates::each(&turn, Distinct::new(&turn, true), watch, |other| {
        // Much like an exponential, which would not be the same on every machine.
        let gap = lead_after(&TRAINED, &senses, other) - own;
        let root = 1.0 + gap.abs() / CLEAR_GAP;
        let ratio = (root * root) * (root * root);
        total += if gap > 0.0 { ratio } else { 1.0 / ratio };
    })?;
    Ok(1.0 / f32::max(total, 1.0))
}

fn chance_if_greedy(view: &View, mv: Move, watch: &mut Watch) -> Result<f32, Stopped> {
    let turn = view.mover();
    let choice = greedy::choose(&turn, watch)?;
    let is_as_greedy = greedy::score(&turn, mv) == greedy::score(&turn, choice);
    Ok(if mv == choice { 1.0 } else { TIE * f32::from(u8::from(is_as_greedy)) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::{Player, Strategy};
    use crate::round::{Position, random_round};
    use crate::testing::random_move;

    #[test]
    fn a_rivals_play_is_read_from_two_views_that_follow() {
        for seed in 0..300 {
            let mut rng = Rng::new(seed);
            let mut position = random_round(&mut rng);
            let is_traced = position.players == 2 && !position.rules.has(HouseRule::Draw);
            while is_traced && position.plays_left() > 2 && position.table.cards().len() < MOST_CARDS {
                let (seen, own) = (position.view(position.turn), random_move(&position, &mut rng));
                position.play(own);
                let reply = random_move(&position, &mut rng);
                let read = |now: View| rivals_play(&seen, own, &now).map(|(_, mv)| mv);
                assert_eq!(read(position.after(reply).view(seen.seat)), Some(reply), "{position}");
                assert_eq!(
                    read(
                        Position::deal(2, crate::rules::Seat::new(1), position.rules, &mut rng)
                            .view(Default::default())
                    ),
                    None
                );
            }
        }
    }

    #[test]
    fn a_greedy_rival_is_told_from_a_careful_one() {
        let watch = &mut Watch::never();
        let mut taken_for_greedy = |strategy| {
            let is_taken = |&seed: &u64| {
                let (mut position, mut memory) = (
                    Position::deal(2, crate::rules::Seat::new(1), Default::default(), &mut Rng::new(seed)),
                    Memory::default(),
                );
                while position.plays_left() > 16 {
                    let view = position.view(position.turn);
                    let mv = Player::new(strategy, 0, None).choose(&view, watch).unwrap();
                    if view.seat.get() == 0 {
                        memory.catch_up(&view, watch).unwrap();
                        memory.note_choice(&view, mv);
                    }
                    position.play(mv);
                }
                memory.greedy_share() > 0.5
            };
            (0..100).filter(is_taken).count()
        };
        assert!(taken_for_greedy(Strategy::Greedy) > 90);
        assert!(taken_for_greedy(Strategy::Counter) < 30);
    }
}
