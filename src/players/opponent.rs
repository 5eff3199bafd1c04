//! The opponent model: what the other seats' plays say of their styles and their hands, by Bayes' rule.
//!
//! A deal that is over has shown every hand, so its plays speak of the styles alone. The plays of this deal then weigh
//! each hand that a seat may still hold.

use std::array::from_fn;

use super::features::Encoder;
use super::gains::slot_of;
use super::knowledge::Knowledge;
use super::network::{Network, Policy, margins_after};
use super::odds::Odds;
use super::{candidates, counter, greedy, margins};
use crate::cancel::{Cancellation, Cancelled};
use crate::cards::{Card, CardSet};
use crate::round::{Move, Play, Rng, View};
use crate::rules::{HouseRule, MAX_PLAYERS, Seat};

/// The ways in which another seat is thought to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Much as the network does.
    Skilled,
    /// Only roughly so. Whoever plays unlike all the others comes nearest to this or to `Erratic`.
    Loose,
    Erratic,
    Counter,
    Greedy,
}

pub const STYLES: [Style; 5] = [Style::Skilled, Style::Loose, Style::Erratic, Style::Counter, Style::Greedy];
/// A weight for each of the [`STYLES`].
pub type Styles = [f32; STYLES.len()];

const PRIOR: Styles = [0.62, 0.22, 0.03, 0.06, 0.07];
/// For the first three styles: a move that the network puts this many points behind another is e times less likely.
const TEMPERATURES: [f32; 3] = [0.12, 0.35, 2.0];
/// Errors of up to twice the temperature upset about as many choices as it does.
const NOISE_A_DEGREE: f32 = 2.0;
/// The share of any style's moves that are made in the next looser one. So no legal play rules a hand out.
const SLIP: f32 = 0.04;
/// The chance of a move that would not be legal, which only keeps the weights above 0.
const IMPOSSIBLE: f32 = 1e-7;
/// A style that is less likely than this is dropped until the next deal, except that `Loose` is never less likely.
const UNLIKELY: f32 = 0.01;
/// Past this many cards on the table, a play takes too long to judge.
const MOST_CARDS: u32 = 12;
/// Under `draw` a hand is never shown, so each seat's latest plays are judged from so many random hands.
const DRAWN_PLAYS: usize = 8;
const DRAWN_HANDS: usize = 12;
/// There, how far the quick reading is believed of each style. It was learnt from skilled play.
const TRUST: Styles = [1.0, 0.6, 0.0, 0.8, 0.6];

impl Style {
    /// `seed` fixes the luck of its choice.
    pub fn choose(self, view: &View, odds: &Odds, seed: u64, cancel: &mut Cancellation) -> Result<Move, Cancelled> {
        match self {
            Style::Counter => counter::choose(view, cancel),
            Style::Greedy => greedy::choose(view, cancel),
            _ => {
                let noise = NOISE_A_DEGREE * TEMPERATURES[self as usize];
                Policy { noise, seed, ..Policy::best(Network::trained(view)) }.choose(view, odds, cancel)
            }
        }
    }
}

/// A play by another seat, with what that seat could tell of the other hands.
struct Evidence {
    play: Play,
    odds: Odds,
}

pub struct OpponentModel {
    /// What everybody can tell by now.
    pub odds: Odds,
    is_drawn: bool,
    /// For each seat: its styles by the deals that are over, and its plays in this one.
    styles: [Styles; MAX_PLAYERS],
    evidence: [Vec<Evidence>; MAX_PLAYERS],
}

impl OpponentModel {
    pub fn new(
        Knowledge { view, plays, .. }: &Knowledge,
        cancel: &mut Cancellation,
    ) -> Result<OpponentModel, Cancelled> {
        let (mut odds, mut evidence) = (Odds::BLANK, from_fn(|_| Vec::new()));
        for play in plays {
            evidence[play.seat()].push(Evidence { play: play.clone(), odds });
            Network::trained(view).observe(&mut odds, &play.view, play.mv);
        }
        let is_drawn = view.rules.has(HouseRule::Draw);
        let mut model = OpponentModel { odds, is_drawn, styles: [PRIOR; MAX_PLAYERS], evidence };
        for seat in view.other_seats() {
            let (evidence, mut styles) = (&mut model.evidence[seat], PRIOR);
            if is_drawn {
                for each in evidence.iter().rev().take(DRAWN_PLAYS) {
                    styles = normalised(times(styles, each.chances_from_any_hand(cancel)?));
                }
            } else {
                let over = evidence.partition_point(|each| each.play.view.stock_size > view.stock_size);
                for deal in evidence[..over].chunk_by(|a, b| a.play.view.stock_size == b.play.view.stock_size) {
                    styles = normalised(likelihood(styles, deal, CardSet::EMPTY, cancel)?);
                }
                evidence.drain(..over);
            }
            styles = styles.map(|weight| if weight < UNLIKELY { 0.0 } else { weight });
            styles[Style::Loose as usize] = styles[Style::Loose as usize].max(UNLIKELY);
            model.styles[seat] = normalised(styles);
        }
        Ok(model)
    }

    /// The chance of that style, by the deals that are over.
    pub fn chance_of(&self, seat: Seat, style: Style) -> f32 {
        self.styles[seat][style as usize]
    }

    /// Whether some hands fit the seat's plays better than others.
    pub fn has_evidence(&self, seat: Seat) -> bool {
        !self.evidence[seat].is_empty()
    }

    /// How likely the seat is to hold `hand` and to have each style, but for a constant factor.
    pub fn weigh(
        &self,
        view: &View,
        seat: Seat,
        hand: CardSet,
        cancel: &mut Cancellation,
    ) -> Result<Styles, Cancelled> {
        if !self.is_drawn {
            return likelihood(self.styles[seat], &self.evidence[seat], hand, cancel);
        }
        // A hand that is drawn to cannot be traced back through its plays, so the quick reading has to do.
        let odds: f32 = hand.into_iter().map(|card| self.odds.of(seat).by_slot[slot_of(card, view.rules)]).product();
        let trust: f32 = times(self.styles[seat], TRUST).iter().sum();
        Ok(self.styles[seat].map(|weight| weight * libm::powf(odds, trust)))
    }
}

/// Each of `styles`, times its chance of making the plays of one deal and being left with `hand`.
fn likelihood(
    mut styles: Styles,
    deal: &[Evidence],
    mut hand: CardSet,
    cancel: &mut Cancellation,
) -> Result<Styles, Cancelled> {
    for each in deal.iter().rev() {
        hand = hand.with(each.play.mv.card());
        styles = times(styles, each.chances(hand, &styles, cancel)?);
    }
    Ok(styles)
}

impl Evidence {
    /// Each style's chance of making the play from `hand`. Those whose weight in `wanted` is 0 may be left out.
    fn chances(&self, hand: CardSet, wanted: &Styles, cancel: &mut Cancellation) -> Result<Styles, Cancelled> {
        let Play { view, mv } = self.play.clone();
        let view = View { seat: view.turn, hand, ..view };
        if view.table.cards().len() > MOST_CARDS {
            return Ok([1.0; STYLES.len()]);
        }
        if view.mover().check(mv).is_err() {
            return Ok([IMPOSSIBLE; STYLES.len()]);
        }
        let (network, encoder) = (Network::trained(&view), Encoder::new(&view, &self.odds, false));
        let score = |mv| view.rules.point_sign() as f32 * margins::total(&margins_after(network, &encoder, mv));
        let (own, mut totals) = (score(mv), [0.0; TEMPERATURES.len()]);
        for other in candidates::distinct(&view, cancel)? {
            let gap = if other == mv { 0.0 } else { score(other) - own };
            totals = from_fn(|style| totals[style] + libm::expf(gap / TEMPERATURES[style]));
        }
        let slipping = |chance: f32, looser: f32| chance + SLIP * (looser - chance);
        let [skilled, loose, erratic] = totals.map(|total| (1.0 / total).clamp(IMPOSSIBLE, 1.0));
        let loose = slipping(loose, erratic);
        let mut chances = [slipping(skilled, loose), loose, erratic, 0.0, 0.0];
        for style in [Style::Counter, Style::Greedy] {
            let fits = wanted[style as usize] > 0.0 && style.choose(&view, &self.odds, 0, cancel)? == mv;
            chances[style as usize] = slipping(f32::from(fits), loose);
        }
        Ok(chances)
    }

    fn chances_from_any_hand(&self, cancel: &mut Cancellation) -> Result<Styles, Cancelled> {
        let Play { view, mv } = self.play.clone();
        let mut pool: Vec<Card> = view.unseen().without(mv.card()).into_iter().collect();
        let (mut rng, mut sums) = (Rng::new(mv.id()), [0.0; STYLES.len()]);
        for _ in 0..DRAWN_HANDS {
            rng.shuffle(&mut pool);
            let hand = [mv.card()].iter().chain(&pool).take(view.hand_sizes[view.turn].into()).copied().collect();
            let chances = self.chances(hand, &PRIOR, cancel)?;
            sums = from_fn(|style| sums[style] + chances[style]);
        }
        Ok(sums)
    }
}

fn times(a: Styles, b: Styles) -> Styles {
    from_fn(|style| a[style] * b[style])
}

fn normalised(styles: Styles) -> Styles {
    let total: f32 = styles.iter().sum();
    if total > 0.0 { styles.map(|weight| weight / total) } else { PRIOR }
}
