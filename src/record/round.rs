//! One round's lines, and why a further one does not fit them.

use super::entry::{Entry, Event, Start};
use super::evidence::{Conflict, Need};
use super::names::Names;
use crate::cards::{Card, CardSet};
use crate::movegen::card_for;
use crate::round::{Build, History, RoundEnd, Scores};
use crate::rules::Seat;
use crate::text::{counted, joined};

#[derive(Clone)]
pub struct RecordedRound {
    /// Each side's points before it.
    pub scores: Scores,
    pub start: Start,
    /// The line on which it starts.
    pub line: u32,
    pub entries: Vec<Entry>,
    /// `None` until it is over and its score is known.
    pub end: Option<RoundEnd>,
}

impl RecordedRound {
    /// What an onlooker saw of a round that the engine dealt, with the hands of `seat`. It has no line numbers.
    pub fn seen(history: &History, scores: Scores, seat: Option<Seat>) -> RecordedRound {
        let (steps, now) = (history.steps(), history.position());
        let first = steps.first().map_or(now, |&(first, _)| first);
        let (mut entries, mut shown) = (Vec::new(), CardSet::EMPTY);
        for (position, played) in steps.iter().map(|(before, outcome)| (*before, Some(outcome))).chain([(now, None)]) {
            if let Some(seat) = seat.filter(|&seat| !shown.contains_all(position.hands[seat])) {
                shown = position.hands[seat];
                entries.push(Entry { seat, event: Event::Holds(shown), line: 0 });
            }
            entries.extend(played.map(|played| Entry { seat: played.seat, event: Event::Plays(played.mv), line: 0 }));
        }
        let end = now.is_over().then(|| now.round_end(&scores));
        RecordedRound { scores, start: Start::hidden(first.view(first.turn)), line: 0, entries, end }
    }

    /// The round without the other seats' hands and the order of the stock.
    pub fn seen_by(&self, seat: Seat) -> RecordedRound {
        let Start::Position(start) = &self.start else {
            let entries = self.entries.iter().copied().filter(|entry| entry.seat == seat || !entry.is_hand());
            return RecordedRound { entries: entries.collect(), ..self.clone() };
        };
        let history = self.entries.iter().fold(History::new(start.clone()), |history, entry| match entry.event {
            Event::Plays(mv) => history.after(mv),
            Event::Holds(_) => history,
        });
        RecordedRound::seen(&history, self.scores.clone(), Some(seat))
    }

    /// The line that last put a card on that build.
    pub fn line_of(&self, build: Build) -> u32 {
        let makes_it = |entry: &&Entry| matches!(entry.event, Event::Plays(mv) if mv.all_cards() == build.cards());
        self.entries.iter().find(makes_it).map_or(self.line, |entry| entry.line)
    }

    /// Why `line`, which follows the entries, fits no deal.
    pub fn explain(&self, conflict: Conflict, line: u32, names: &Names) -> String {
        match conflict {
            Conflict::Elsewhere(card) => self.whereabouts(card, names),
            Conflict::NotHeld(seat, card) => {
                let shown = self.entries.iter().rfind(|each| each.seat == seat && each.is_hand());
                let line = shown.map_or(self.line, |entry| entry.line);
                format!("{} does not hold {card}, by the hand on line {line}", names.spoken(seat))
            }
            Conflict::StillHeld(seat, card) => {
                let line = self.last_seen(card).map_or(self.line, |entry| entry.line);
                format!("{} still holds {card}, by the hand on line {line}", names.spoken(seat))
            }
            Conflict::HandSize { seat, given, size } => {
                format!("{} holds {} at this point, not {given}", names.spoken(seat), counted(size, "card"))
            }
            Conflict::Needs(needs) if needs.is_empty() => {
                format!("the unseen cards can no longer make up the piles' tallies on line {}", self.line)
            }
            Conflict::Needs(needs) => {
                let rules = self.start.view().rules;
                let duty = |need: &Need| {
                    let (name, card) = (names.spoken(need.seat), card_for(need.value, rules));
                    match need.line {
                        now if now == line => format!("{name} must still hold {card} to own a build of {}", need.value),
                        then => format!("{name} needed {card} for the build on line {then}"),
                    }
                };
                let but = if needs.len() == 1 { "that hand cannot have one" } else { "the cards cannot lie so" };
                format!("{}, but {but}", joined(needs.iter().map(duty), " and "))
            }
        }
    }

    /// The latest line that played the card or had it in a hand.
    fn last_seen(&self, card: Card) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| match entry.event {
            Event::Holds(hand) => hand.contains(card),
            Event::Plays(mv) => mv.card() == card,
        })
    }

    fn whereabouts(&self, card: Card, names: &Names) -> String {
        let Some(&Entry { seat, event, line }) = self.last_seen(card) else {
            return match self.start.view().table.cards().contains(card) {
                true => format!("{card} was already on the table, on line {}", self.line),
                false => format!("{card} is not in that hand, by the start on line {}", self.line),
            };
        };
        match event {
            Event::Holds(_) => format!("{card} is in {}'s hand, on line {line}", names.spoken(seat)),
            Event::Plays(_) => format!("{card} was already played, on line {line}"),
        }
    }
}
