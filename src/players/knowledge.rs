//! All that a seat knows: its information state.

use crate::cards::{CardSet, Value, ValueSet};
use crate::round::{Past, Place, Play, Sampler, View, owned_values};
use crate::rules::{HIGH_ACE, MAX_PLAYERS, Seat};

pub struct Knowledge<'a> {
    pub view: &'a View,
    /// The plays that led to the view, oldest first, as far back as they are known.
    pub plays: Vec<Play>,
    /// Each side's points before this round.
    pub scores: Option<&'a [u32]>,
    /// The values of which each seat must hold a card: it has owned such a build, and played no card for it since.
    pub owed: [ValueSet; MAX_PLAYERS],
}

impl<'a> Knowledge<'a> {
    /// Plays that do not lead to the view are left out.
    pub fn new(view: &'a View, past: &Past, scores: Option<&'a [u32]>) -> Knowledge<'a> {
        let mut plays = past.plays(view.seat);
        let next_view = |at: usize| plays.get(at + 1).map_or(view, |next| &next.view);
        let gap = (0..plays.len()).rfind(|&at| !leads_to(&plays[at], next_view(at)));
        plays.drain(..gap.map_or(0, |at| at + 1));
        let owed = std::array::from_fn(|seat| owed_by(Seat::new(seat as u8), view, &plays));
        Knowledge { view, plays, scores, owed }
    }

    /// The deals that fit, if any does. A `condition` says that a seat holds one of some cards, or none of them.
    pub fn sampler(&self, condition: Option<(Seat, (CardSet, bool))>) -> Option<Sampler> {
        let View { hand_sizes, tallies, rules, players, stock_size, .. } = *self.view;
        let hands = self.view.other_seats().map(|seat| {
            let holds = condition.filter(|&(of, _)| of == seat).map(|(_, holds)| holds);
            Place::Hand { seat, size: hand_sizes[seat], owned: self.owed[seat], holds, rules }
        });
        let piles = Seat::all(players).map(|seat| Place::Pile { seat, tally: tallies[seat] });
        Sampler::of_places(self.view.named_cards(), self.view.unseen(), None, hands.chain(piles), stock_size.into())
    }
}

fn owed_by(seat: Seat, view: &View, plays: &[Play]) -> ValueSet {
    let after = |owed: ValueSet, Play { view, mv }: &Play| {
        let owned = owned_values(seat, view.table.after(*mv, seat).builds().iter().copied());
        (owed - view.rules.capture_values(CardSet::of(mv.card()))) | owned
    };
    let (earlier, now) =
        (plays.iter().filter(|play| play.seat() == seat).fold(ValueSet::EMPTY, after), view.owned_by(seat));
    // One ace serves for builds of 1 and of 14 that are not owned at once.
    let both = ValueSet::of(Value::ONE).with(HIGH_ACE);
    let needs_one_ace = (earlier | now).contains_all(both) && !now.contains_all(both);
    (earlier | now) - ValueSet::only_if(Value::ONE, needs_one_ace)
}

fn leads_to(Play { view, mv }: &Play, next: &View) -> bool {
    (view.seat, view.players, view.rules, view.turn.next(view.players))
        == (next.seat, next.players, next.rules, next.turn)
        && view.plays_left() == next.plays_left() + 1
        && next.tallies.iter().all(|tally| tally.hidden == 0)
        && view.table.cards() & mv.all_cards() == mv.cards()
        && view.table.after(*mv, view.turn) == next.table
}
