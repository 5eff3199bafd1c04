//! What the deals to come promise each team, whatever is played. `plans` adds what the table and the hands promise.
//!
//! A rank is *safe* in a deal if the other team holds no card that could take it or build on it.

use crate::cards::CardSet;
use crate::rules::Rules;

/// What one team can count on, at some moment of the round.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// Every card that the team has been dealt so far.
    pub dealt: CardSet,
    /// Every card that it holds or will be dealt.
    pub cards: CardSet,
    /// The safe pairs of the later deals.
    pub later_pairs: CardSet,
    /// Its other cards of the later deals whose rank is safe from the end of this deal until they are played.
    pub later_takers: CardSet,
    /// Its face cards, of this deal or a later one, that can wait for their match.
    pub waiting_faces: CardSet,
    /// In the last deal, the cards of the seat that plays last, if that is the team's.
    pub last_hand: CardSet,
}

impl Forecast {
    /// Takes in the deal, if any, that comes before the next play. `next` is this team's forecast for that play, and
    /// `rivals_new` is what the other team is dealt.
    #[inline(always)]
    pub fn add_later_pairs(&mut self, next: &Forecast, rivals_new: CardSet, rules: Rules) {
        let held = ((next.dealt - self.dealt) | next.later_takers) - rules.reach(rivals_new);
        let pairs = safe_pairs(held, CardSet::EMPTY, rules);
        (self.later_pairs, self.later_takers) = (next.later_pairs | pairs, held - pairs);
    }

    /// For the team that plays last. `seen` is every card that has been loose or in a hand so far.
    #[inline(always)]
    pub fn add_waiting_faces(&mut self, next: &Forecast, seen: CardSet, rules: Rules) {
        let odd = CardSet(seen.rank_counts() & CardSet::CLUBS.0).whole_ranks();
        self.waiting_faces = (next.waiting_faces - self.dealt) | (self.dealt - odd - rules.number_cards());
    }
}

/// The safe pairs, given the cards `held` in safe ranks: all of a number rank, or the two best of a face rank.
#[inline(always)]
pub fn safe_pairs(held: CardSet, loose: CardSet, rules: Rules) -> CardSet {
    let held = held - rules.revalued_cards();
    let takers = held.highest_of_each_rank();
    let others = (held | loose & held.whole_ranks()) - takers;
    let taken = others & rules.number_cards() | others.highest_of_each_rank();
    taken | takers & taken.whole_ranks()
}
