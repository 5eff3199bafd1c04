//! Draws the hidden cards and the other seats' styles, as often as the opponent model thinks them likely.
//!
//! With nothing to infer, every deal that fits the view is as likely. Otherwise the draws are a Metropolis chain, which
//! swaps hidden cards between places. Unlike weighing independent deals, that still works with three hands to explain.

use std::ops::Range;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::knowledge::Knowledge;
use super::opponent::{OpponentModel, STYLES, Style, Styles};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{Card, CardSet, Stock, ValueSet};
use crate::round::{Position, Rng, Sampler, View};
use crate::rules::{MAX_PLAYERS, Seat};

/// The swaps that are tried for each hand before the first draw, and between two draws.
const BURN_IN: u32 = 30;
const STEPS: u32 = 5;

/// One way that things may be.
pub struct World {
    pub deal: Position,
    pub styles: [Style; MAX_PLAYERS],
    /// Fixes the luck in the other seats' choices.
    pub seed: u64,
}

/// The unseen cards: the other seats' hands in order, then the stock, then any that are out of play.
type Hidden = ArrayVec<Card, { Card::COUNT }>;

pub struct Worlds<'a> {
    view: &'a View,
    owed: [ValueSet; MAX_PLAYERS],
    model: &'a OpponentModel,
    sampler: Sampler,
    rng: Rng,
    /// Where the chain stands and that state's weight, once it has started.
    chain: Option<(Hidden, f64)>,
    weights: FxHashMap<(Seat, CardSet), Styles>,
}

impl<'a> Worlds<'a> {
    pub fn new(knowledge: &'a Knowledge, model: &'a OpponentModel, seed: u64) -> Worlds<'a> {
        let (view, owed, rng) = (knowledge.view, knowledge.owed, Rng::new(seed));
        // Plays that no deal fits can come only from a damaged pickle.
        let sampler = knowledge.sampler(None).unwrap_or_else(|| Sampler::new(view));
        Worlds { view, owed, model, sampler, rng, chain: None, weights: FxHashMap::default() }
    }

    pub fn draw(&mut self, cancel: &mut Cancellation) -> Result<World, Cancelled> {
        let (view, mut styles) = (self.view, [Style::Skilled; MAX_PLAYERS]);
        let infers = view.other_seats().any(|seat| self.model.has_evidence(seat));
        let deal = if infers { self.walk(cancel)? } else { self.sampler.sample(&mut self.rng) };
        for seat in view.other_seats() {
            let weights = self.weigh(seat, deal.hands[seat], cancel)?;
            let mut left = self.uniform() as f32 * weights.iter().sum::<f32>();
            let is_drawn = |&style: &Style| {
                left -= weights[style as usize];
                left < 0.0
            };
            styles[seat] = STYLES.into_iter().find(is_drawn).unwrap_or(Style::Loose);
        }
        Ok(World { deal, styles, seed: self.rng.next_u64() })
    }

    fn walk(&mut self, cancel: &mut Cancellation) -> Result<Position, Cancelled> {
        let view = self.view;
        let ((mut hidden, mut weight), steps) = match self.chain.take() {
            Some(chain) => (chain, STEPS),
            None => (self.start(cancel)?, BURN_IN),
        };
        for seat in (0..steps).flat_map(|_| view.other_seats()) {
            let proposal = self.swapped(&hidden, self.place_of(seat));
            let proposed = self.weight_of(&proposal, cancel)?;
            if proposed > self.uniform() * weight {
                (hidden, weight) = (proposal, proposed);
            }
        }
        let (mut deal, mut stock_start) = (view.named_cards(), 0);
        for seat in view.other_seats() {
            (deal.hands[seat], stock_start) = (self.hand(&hidden, seat), self.place_of(seat).end);
        }
        self.rng.shuffle(&mut hidden[stock_start..]);
        deal.stock = Stock::new(&hidden[stock_start..][..view.stock_size.into()]);
        self.chain = Some((hidden, weight));
        Ok(Position::new(deal).expect("the chain keeps to the deals that fit the view"))
    }

    fn start(&mut self, cancel: &mut Cancellation) -> Result<(Hidden, f64), Cancelled> {
        let deal = self.sampler.sample(&mut self.rng);
        let hands = self.view.other_seats().flat_map(|seat| deal.hands[seat]);
        let hidden = hands.chain(self.view.unseen() - deal.in_hands()).collect();
        self.weight_of(&hidden, cancel).map(|weight| (hidden, weight))
    }

    /// Swaps one or more of the cards in `place` with others.
    fn swapped(&mut self, hidden: &Hidden, place: Range<usize>) -> Hidden {
        let (mut hidden, size) = (hidden.clone(), place.len());
        let others = hidden.len() - size;
        if size > 0 && others > 0 {
            self.rng.shuffle(&mut hidden[place.clone()]);
            for own in place.clone().take(1 + self.rng.below(size as u64) as usize) {
                hidden.swap(own, (place.end + self.rng.below(others as u64) as usize) % (size + others));
            }
        }
        hidden
    }

    fn place_of(&self, seat: Seat) -> Range<usize> {
        let size = |seat| usize::from(self.view.hand_sizes[seat]);
        let start = self.view.other_seats().take_while(|&other| other != seat).map(size).sum();
        start..start + size(seat)
    }

    fn hand(&self, hidden: &Hidden, seat: Seat) -> CardSet {
        hidden[self.place_of(seat)].iter().copied().collect()
    }

    /// It is 0 if a seat lacks a card that it must hold.
    fn weight_of(&mut self, hidden: &Hidden, cancel: &mut Cancellation) -> Result<f64, Cancelled> {
        let (view, mut weight) = (self.view, 1.0);
        if !view.other_seats().all(|seat| view.rules.covers(self.hand(hidden, seat), self.owed[seat])) {
            return Ok(0.0);
        }
        for seat in view.other_seats() {
            weight *= f64::from(self.weigh(seat, self.hand(hidden, seat), cancel)?.iter().sum::<f32>());
        }
        cancel.tick(1).map(|()| weight)
    }

    fn weigh(&mut self, seat: Seat, hand: CardSet, cancel: &mut Cancellation) -> Result<Styles, Cancelled> {
        // Only a hand with plays to explain is costly to weigh.
        if let Some(&known) = self.weights.get(&(seat, hand)) {
            return Ok(known);
        }
        let weights = self.model.weigh(self.view, seat, hand, cancel)?;
        if self.model.has_evidence(seat) {
            self.weights.insert((seat, hand), weights);
        }
        Ok(weights)
    }

    /// From 0 up to 1.
    fn uniform(&mut self) -> f64 {
        self.rng.below(1 << 24) as f64 / f64::from(1 << 24)
    }
}
