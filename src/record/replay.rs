//! Works back from the end of a round's lines, to find a deal that fits them and the hands that they leave no doubt of.

use super::entry::{Entry, Event};
use super::evidence::{Evidence, swap};
use super::round::RecordedRound;
use crate::cards::CardSet;
use crate::round::{History, Move, Past, Play, Position, Scores, Setup, Tally, View};
use crate::rules::{HouseRule, MAX_PLAYERS, Seat};

/// A recorded round, played on one deal that fits. A *moment* is a number of plays made.
pub struct Replay {
    pub history: History,
    pub scores: Scores,
    /// For each moment, whether each seat has the same hand in every deal that fits.
    is_known: Vec<[bool; MAX_PLAYERS]>,
    /// Whether only one deal fits the last moment.
    is_certain: bool,
    /// What the start hid in the piles, and the cards that this deal has for that.
    tallies: [Tally; MAX_PLAYERS],
    in_tallies: CardSet,
}

/// A play, the evidence just before it, and the lines from it on.
struct Step<'a> {
    mv: Move,
    before: Evidence,
    rest: &'a [Entry],
}

impl Replay {
    pub fn new(round: &RecordedRound) -> Replay {
        let (mut evidence, mut steps) = (Evidence::new(&round.start, round.line), Vec::new());
        let start = evidence.setup.clone();
        for (at, &entry) in round.entries.iter().enumerate() {
            if let Event::Plays(mv) = entry.event {
                steps.push(Step { mv, before: evidence.clone(), rest: &round.entries[at..] });
            }
            evidence.add(entry).ok();
        }
        let end = evidence.example();
        let mut hands = vec![end.hands; steps.len() + 1];
        let mut is_known = vec![std::array::from_fn(|seat| evidence.fixes_hand(Seat::new(seat as u8))); hands.len()];
        for (moment, step) in steps.iter().enumerate().rev() {
            (hands[moment], is_known[moment]) = step.undo(hands[moment + 1], is_known[moment + 1]);
        }
        let moves = || steps.iter().map(|step| step.mv);
        let mut deal = dealing(start, moves(), &hands, &end);
        let hidden = end.piles.map(|pile| pile & evidence.unseen);
        deal.piles.iter_mut().zip(hidden).for_each(|(pile, hidden)| *pile |= hidden);
        Replay {
            history: moves().fold(History::new(Position::restore(deal)), |history, mv| history.after(mv)),
            scores: round.scores.clone(),
            is_known,
            is_certain: evidence.is_certain(),
            tallies: round.start.view().tallies,
            in_tallies: hidden.into_iter().collect(),
        }
    }

    /// The number of plays.
    pub fn last_moment(&self) -> usize {
        self.is_known.len() - 1
    }

    pub fn knows_hand(&self, seat: Seat, moment: usize) -> bool {
        self.is_known[moment][seat]
    }

    /// Whether the piles hold only cards that the record names.
    pub fn knows_piles(&self) -> bool {
        self.in_tallies.is_empty()
    }

    /// Whether the position at that moment is the same in every deal that fits, down to who gets each card of the stock.
    pub fn knows_position(&self, moment: usize) -> bool {
        self.is_certain && self.is_known[moment..].iter().flatten().all(|&is_known| is_known)
    }

    /// What the seat saw at that moment, if its hand is known, and the plays through which it was known too.
    pub fn view(&self, seat: Seat, moment: usize) -> Option<(View, Past)> {
        let seen =
            |view: View| View { piles: view.piles.map(|pile| pile - self.in_tallies), tallies: self.tallies, ..view };
        let mut plays = self.history.plays(seat);
        let view = plays.get(moment).map_or_else(|| self.history.position().view(seat), |play| play.view.clone());
        let first = (0..moment).rfind(|&earlier| !self.knows_hand(seat, earlier)).map_or(0, |unknown| unknown + 1);
        let plays = plays.drain(first..moment).map(|Play { view, mv }| Play { view: seen(view), mv }).collect();
        self.knows_hand(seat, moment).then(|| (seen(view), Past::Seen(plays, moment - first)))
    }
}

impl Step<'_> {
    /// The hands before the play and whether each is known, given the same after it.
    fn undo(
        &self,
        mut hands: [CardSet; MAX_PLAYERS],
        mut is_known: [bool; MAX_PLAYERS],
    ) -> ([CardSet; MAX_PLAYERS], [bool; MAX_PLAYERS]) {
        let (seat, card) = (self.before.setup.turn, self.mv.card());
        let has_new_cards = hands[seat].len() >= self.before.setup.hands[seat].len();
        if has_new_cards && self.before.setup.rules.has(HouseRule::Draw) {
            (hands[seat], is_known[seat]) = self.kept(hands[seat]);
        } else if has_new_cards {
            (hands, is_known) = ([CardSet::EMPTY; MAX_PLAYERS], [true; MAX_PLAYERS]);
        }
        hands[seat] = hands[seat].with(card);
        (hands, is_known)
    }

    /// Which cards of `hand` the mover had before it drew one, and whether they can have been no others.
    ///
    /// A card that was neither known nor needed can change places with the one that was drawn. If there is none, the
    /// only doubt is which card met a need, so each that could is tried against the rest of the record.
    fn kept(&self, hand: CardSet) -> (CardSet, bool) {
        let (seat, played, mut after) = (self.before.setup.turn, self.mv.card(), self.before.clone());
        after.add(self.rest[0]).ok();
        let known = self.before.known(seat).without(played);
        let is_spare = |&card: &_| !known.contains(card) && after.unmet(seat, hand.without(card)).is_empty();
        let kept = hand.into_iter().find(is_spare).map_or(hand, |drawn| hand.without(drawn));
        let needed = after.unmet(seat, known);
        let fits = |other: CardSet| {
            let mut evidence = self.before.clone();
            evidence.show(seat, other.with(played)).is_ok()
                && self.rest.iter().all(|&entry| evidence.add(entry).is_ok())
        };
        let has_rival = |card| {
            let rivals = after.setup.rules.takers(needed) - kept;
            rivals.into_iter().any(|rival| fits(kept.without(card).with(rival)))
        };
        (kept, (kept - known).len() == needed.len() && !(kept - known).into_iter().any(has_rival))
    }
}

/// The start with its stand-ins exchanged, so that it deals the `hands` of each moment and leaves the stock of `end`.
fn dealing(
    mut start: Setup,
    mut moves: impl Iterator<Item = Move>,
    hands: &[[CardSet; MAX_PLAYERS]],
    end: &Setup,
) -> Setup {
    let mut now = start.clone();
    let mut exchange = |now: &mut Setup, a, b| [now, &mut start].into_iter().for_each(|setup| swap(setup, a, b));
    for hands in hands {
        for seat in Seat::all(now.players) {
            for (stand_in, card) in (now.hands[seat] - hands[seat]).into_iter().zip(hands[seat] - now.hands[seat]) {
                exchange(&mut now, stand_in, card);
            }
        }
        moves.next().map(|mv| now.play(mv));
    }
    for (at, card) in end.stock.iter().enumerate() {
        let stand_in = now.stock.iter().nth(at).unwrap_or(card);
        exchange(&mut now, stand_in, card);
    }
    start
}
