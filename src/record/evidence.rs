//! What the lines so far show of a round, and whether any deal still fits them.
//!
//! Only one rule looks at the cards that a player keeps: a build's owner must hold a card for it. So a hand is summed
//! up by the cards that are known to be in it and by its *needs*, each of which lasts until the seat plays a card that
//! meets it. Under `draw` that is exact too, since a card that was not needed may have been drawn just before its play.

use super::entry::{Entry, Event, Start};
use crate::cards::{Card, CardSet, Stock, Value, ValueSet};
use crate::movegen::Turn;
use crate::round::{Move, Place, Position, Rng, Sampler, Setup, Tally, owned_values};
use crate::rules::{HouseRule, MAX_PLAYERS, Seat};

/// A seat holds a card of this value, since it owned a build of it after that line.
#[derive(Clone, Copy, PartialEq)]
pub struct Need {
    pub seat: Seat,
    pub value: Value,
    pub line: u32,
}

/// Why no deal fits.
pub enum Conflict {
    /// The card has been seen somewhere else.
    Elsewhere(Card),
    /// The seat's whole hand is known, and lacks the card.
    NotHeld(Seat, Card),
    /// A hand is given without a card that is known to be in it.
    StillHeld(Seat, Card),
    HandSize {
        seat: Seat,
        given: u32,
        size: u32,
    },
    /// These cannot all be met. If there are none, it is the piles' tallies that cannot.
    Needs(Vec<Need>),
}

#[derive(Clone)]
pub struct Evidence {
    /// The round, with any unseen cards standing in for the hidden ones of the hands and the stock.
    pub setup: Setup,
    /// The cards whose place is not known.
    pub unseen: CardSet,
    tallies: [Tally; MAX_PLAYERS],
    needs: Vec<Need>,
}

impl Evidence {
    /// A hidden start hides no more cards than are unseen.
    pub fn new(start: &Start, line: u32) -> Evidence {
        let (setup, unseen, tallies) = match start {
            Start::Position(position) => (Setup::clone(position), CardSet::EMPTY, Default::default()),
            Start::Hidden(view) => {
                let (mut setup, mut cards) = (view.named_cards(), view.unseen().into_iter());
                setup.hands = view.hand_sizes.map(|size| cards.by_ref().take(size.into()).collect());
                setup.stock = Stock::new(&Vec::from_iter(cards.take(view.stock_size.into())));
                (setup, view.unseen(), view.tallies)
            }
        };
        let mut evidence = Evidence { setup, unseen, tallies, needs: Vec::new() };
        for seat in Seat::all(evidence.setup.players) {
            evidence.add_needs(seat, owned_values(seat, evidence.setup.table.builds().iter().copied()), line);
        }
        evidence
    }

    /// A play must be the mover's, and legal for some hand. After a conflict, the evidence is of no use.
    pub fn add(&mut self, Entry { seat, event, line }: Entry) -> Result<(), Conflict> {
        match event {
            Event::Holds(hand) => self.show(seat, hand),
            Event::Plays(mv) => self.play(mv, line),
        }
    }

    pub fn show(&mut self, seat: Seat, hand: CardSet) -> Result<(), Conflict> {
        let (known, size) = (self.known(seat), self.setup.hands[seat].len());
        if hand.len() != size {
            return Err(Conflict::HandSize { seat, given: hand.len(), size });
        } else if let Some(card) = (known - hand).first() {
            return Err(Conflict::StillHeld(seat, card));
        } else if hand == known {
            return Ok(());
        }
        hand.into_iter().try_for_each(|card| self.reveal(seat, card))?;
        self.check()
    }

    fn play(&mut self, mv: Move, line: u32) -> Result<(), Conflict> {
        let (seat, card) = (self.setup.turn, mv.card());
        self.reveal(seat, card)?;
        // The duties are judged before any draw or deal.
        self.setup.hands[seat] = self.setup.hands[seat].without(card);
        if let Some(met) = self.needs.iter().position(|need| need.seat == seat && self.takers(need).contains(card)) {
            self.needs.remove(met);
        }
        self.add_needs(seat, owned_values(seat, self.setup.table.after(mv, seat).builds().iter().copied()), line);
        self.check()?;
        self.setup.play(mv);
        Ok(())
    }

    /// Puts the card in the seat's hand, in place of a stand-in.
    fn reveal(&mut self, seat: Seat, card: Card) -> Result<(), Conflict> {
        if self.known(seat).contains(card) {
            return Ok(());
        } else if !self.unseen.contains(card) {
            return Err(Conflict::Elsewhere(card));
        }
        let stand_in = (self.setup.hands[seat] & self.unseen).first().ok_or(Conflict::NotHeld(seat, card))?;
        swap(&mut self.setup, stand_in, card);
        self.unseen = self.unseen.without(card);
        Ok(())
    }

    /// One card serves for builds of 1 and of 14 that are owned at different times, but not for both at once.
    fn add_needs(&mut self, seat: Seat, owned: ValueSet, line: u32) {
        for need in owned.iter().map(|value| Need { seat, value, line }) {
            let takers = self.takers(&need);
            let wanted = owned.iter().filter(|&value| self.takers(&Need { value, ..need }) == takers).count();
            let alike = || self.needs.iter().filter(|other| other.seat == seat && self.takers(other) == takers);
            if alike().count() < wanted && alike().all(|other| other.value != need.value) {
                self.needs.push(need);
            }
        }
    }

    fn takers(&self, need: &Need) -> CardSet {
        self.setup.rules.takers(ValueSet::of(need.value))
    }

    /// The cards that the lines so far have put in the seat's hand.
    pub fn known(&self, seat: Seat) -> CardSet {
        self.setup.hands[seat] - self.unseen
    }

    /// The values of the seat's needs that `cards` do not meet.
    pub fn unmet(&self, seat: Seat, mut cards: CardSet) -> ValueSet {
        let mut unmet = ValueSet::EMPTY;
        for need in self.needs.iter().filter(|need| need.seat == seat) {
            match (cards & self.takers(need)).first() {
                Some(card) => cards = cards.without(card),
                None => unmet = unmet.with(need.value),
            }
        }
        unmet
    }

    /// Refuses evidence that no deal fits, and blames each need without which one would.
    pub fn check(&self) -> Result<(), Conflict> {
        if self.fits() {
            return Ok(());
        }
        let fits_with = |needs| Evidence { needs, ..self.clone() }.fits();
        let others = |need: &Need| self.needs.iter().copied().filter(|other| other != need).collect();
        let blamed = Vec::from_iter(self.needs.iter().copied().filter(|need| fits_with(others(need))));
        Err(Conflict::Needs(if blamed.is_empty() && fits_with(vec![]) { self.needs.clone() } else { blamed }))
    }

    fn fits(&self) -> bool {
        let is_free = self.needs.is_empty() && !self.tallies.iter().any(|tally| tally.is_detailed());
        is_free || self.sampler(None).is_some()
    }

    /// The hand of the seat `first` is filled before any other place.
    fn sampler(&self, first: Option<Seat>) -> Option<Sampler> {
        let Setup { hands, rules, players, .. } = self.setup;
        let hand = |seat: Seat| {
            let size = (hands[seat] & self.unseen).len() as u8;
            Place::Hand { seat, size, owned: self.unmet(seat, self.known(seat)), holds: None, rules }
        };
        let others = Seat::all(players).filter(|&seat| Some(seat) != first).map(hand);
        let piles = Seat::all(players).map(|seat| Place::Pile { seat, tally: self.tallies[seat] });
        let named = Setup { hands: hands.map(|hand| hand - self.unseen), ..self.setup.clone() };
        let stock_size = (self.setup.stock.cards() & self.unseen).len() as usize;
        Sampler::of_places(named, self.unseen, first.map(hand), others.chain(piles), stock_size)
    }

    fn fitting(&self, first: Option<Seat>) -> Sampler {
        self.sampler(first).expect("evidence that no deal fits is refused")
    }

    /// The round as it stands, in some deal that fits.
    pub fn example(&self) -> Position {
        if self.unseen.is_empty() {
            return Position::restore(self.setup.clone());
        }
        self.fitting(None).sample(&mut Rng::new(0))
    }

    /// Whether the seat has the same hand in every deal that fits.
    pub fn fixes_hand(&self, seat: Seat) -> bool {
        !self.setup.hands[seat].intersects(self.unseen) || self.fitting(Some(seat)).is_first_place_certain()
    }

    /// Whether only one deal fits the round as it stands.
    pub fn is_certain(&self) -> bool {
        self.fitting(None).is_certain()
    }

    /// Whether the piles of a finished round are known well enough to be scored.
    pub fn fixes_score(&self) -> bool {
        let hidden = || self.tallies.into_iter().filter(|tally| tally.hidden > 0);
        let rules = self.setup.rules;
        let out_of_play = self.unseen.len() > hidden().map(|tally| u32::from(tally.hidden)).sum();
        let is_counted = |kind: CardSet, count: fn(Tally) -> Option<u8>| {
            let uncounted = hidden().filter(|&tally| count(tally).is_none()).count() + usize::from(out_of_play);
            uncounted <= 1 || !self.unseen.intersects(kind)
        };
        let is_told_apart = |card: Card| {
            [Card::BIG_CASINO, Card::LITTLE_CASINO].contains(&card)
                || (card == Card::JACK_OF_SPADES && rules.has(HouseRule::Spade))
                || (CardSet::ACES.contains(card) && rules.has(HouseRule::CountOut))
        };
        hidden().next().is_none()
            || self.is_certain()
            || (is_counted(CardSet::SPADES, |tally| tally.spades)
                && is_counted(CardSet::ACES, |tally| tally.aces)
                && !self.unseen.into_iter().any(is_told_apart))
    }

    /// The cards that the seat may hold, by what has been seen.
    pub fn candidates(&self, seat: Seat) -> CardSet {
        let hand = self.setup.hands[seat];
        if hand.intersects(self.unseen) { hand | self.unseen } else { hand }
    }

    /// The mover, as one who plays `card` and keeps every card that it then may.
    pub fn mover(&self, card: Card) -> Turn<'_> {
        let Setup { turn, rules, .. } = self.setup;
        let mut after = self.clone();
        after.reveal(turn, card).ok();
        Turn::new(after.candidates(turn), &self.setup.table, turn, rules)
    }
}

/// Exchanges two cards, each of which is in a hand, in the stock or nowhere.
pub fn swap(setup: &mut Setup, a: Card, b: Card) {
    let other = |card| [(a, b), (b, a)].into_iter().find(|&(from, _)| from == card).map_or(card, |(_, to)| to);
    setup.hands = setup.hands.map(|hand| hand.into_iter().map(other).collect());
    setup.stock = Stock::new(&Vec::from_iter(setup.stock.iter().map(other)));
}
