//! The search context: all that stays fixed while a position is solved.

use super::forecast::Forecast;
use super::material::Material;
use super::pruning::{Pruning, Prunings};
use super::weights;
use crate::cards::{Card, CardSet};
use crate::round::schedule::slots;
use crate::round::{HAND_SIZE, Position};
use crate::rules::{HouseRule, HouseRules, MAX_PLAYERS, Prizes, Rules, Seat, Setting, Side};

/// Each side's points before the round. They are blank past the last side.
pub type GameScores = [u32; MAX_PLAYERS];

/// What is fixed about the moment when some number of plays are left.
#[derive(Clone, Copy, Default)]
pub struct Ply {
    pub seat: Seat,
    pub side: Side,
    pub team: usize,
    /// Every card that the mover has been dealt so far.
    pub dealt: CardSet,
    pub stock_size: u8,
    /// Which of the move order's weights apply.
    pub moment: u8,
    /// The same as `dealt` at their next plays: for the mover, the other team's first seat, its other seats, and the
    /// mover's allies.
    pub later: [CardSet; 4],
    /// How many of each side's plays from here on could be sweeps.
    pub sweep_chances: [u8; MAX_PLAYERS],
    /// Whether the plans that guarantee cards hold. Under `draw`, they do only once the stock is empty.
    pub has_plans: bool,
    /// By team.
    pub forecasts: [Forecast; 2],
}

pub struct Context {
    /// By the number of plays left.
    pub plies: Vec<Ply>,
    /// Every card that each seat holds or will be dealt.
    pub cards: [CardSet; MAX_PLAYERS],
    /// The team of each seat.
    teams: [u8; MAX_PLAYERS],
    pub rules: Rules,
    /// Whether the moves and the points are the standard ones. Who plays with whom, and when they are dealt, may differ.
    pub is_standard: bool,
    pub prizes: Prizes,
    /// Of all the cards that the position names.
    pub in_play: Material,
    /// The spades that a key takes for plain cards while they are loose.
    pub plain_spades: CardSet,
    /// The side that is team 0.
    pub side: Side,
    pub sides: u8,
    pub players: u8,
    /// Given if the game's outcome comes before the lead.
    pub scores: Option<GameScores>,
    prunings: Prunings,
}

impl Context {
    /// It uses those of `prunings` that are sound.
    pub fn new(position: &Position, side: Side, scores: Option<GameScores>, prunings: Prunings) -> Context {
        let (rules, plays) = (position.rules, position.plays_left());
        let prunings = prunings.sound_for(position, scores.is_some());
        let piles: CardSet = position.piles.into_iter().collect();
        let mut context = Context {
            plies: vec![Ply::default(); plays + 1],
            cards: position.hands,
            teams: [0, 1, 2, 3].map(|seat| u8::from(rules.side_of(Seat::new(seat)) != side)),
            rules,
            is_standard: rules.has_only(HouseRules::of(&[HouseRule::Draw, HouseRule::Partners]))
                && rules.custom_settings().all(|(setting, _)| setting == Setting::Target),
            prizes: position.prizes(),
            in_play: Material::of(piles | position.unplayed() | position.table.cards(), rules),
            plain_spades: match prunings.has(Pruning::LooseSpades) {
                true => CardSet::SPADES.without(Card::LITTLE_CASINO),
                false => CardSet::EMPTY,
            },
            side,
            sides: position.sides(),
            players: position.players,
            scores,
            prunings,
        };
        for (left, slot) in (1..=plays).rev().zip(slots(position)) {
            let mut forecasts = [Forecast::default(); 2];
            for seat in Seat::all(position.players) {
                forecasts[context.team_of(seat)].dealt |= slot.dealt[seat];
            }
            context.cards = slot.dealt;
            context.plies[left] = Ply {
                seat: slot.seat,
                side: rules.side_of(slot.seat),
                team: context.team_of(slot.seat),
                dealt: slot.dealt[slot.seat],
                stock_size: plays as u8 - (forecasts[0].dealt | forecasts[1].dealt).len() as u8,
                forecasts,
                ..Ply::default()
            };
        }
        context.plies[0].forecasts = context.plies[plays.min(1)].forecasts;
        for left in 1..=plays {
            context.fill_in(left, position);
        }
        context
    }

    /// Fills in what `plies[left]` owes to the later plays.
    fn fill_in(&mut self, left: usize, start: &Position) {
        let (rules, prunings, next, last) = (self.rules, self.prunings, self.plies[left - 1], self.plies[1]);
        let (later_plies, [ply, ..]) = self.plies.split_at_mut(left) else { return };
        for (ahead, later) in later_plies.iter().rev().take(self.players.into()).enumerate() {
            let role = match later.team == ply.team {
                _ if ahead + 1 == usize::from(self.players) => 0,
                false => 1 + usize::from(!ply.later[1].is_empty()),
                true => 3,
            };
            ply.later[role] |= later.dealt;
        }
        ply.moment = weights::moment(start, left, ply.team, ply.team == last.team);

        ply.sweep_chances = next.sweep_chances;
        ply.sweep_chances[ply.side] += u8::from(rules.is_sweep(CardSet::EMPTY, ply.stock_size.into()));

        ply.has_plans = prunings.has(Pruning::SafePairs) && (ply.stock_size == 0 || !rules.has(HouseRule::Draw));
        let dealt = ply.forecasts.map(|forecast| forecast.dealt);
        for (team, forecast) in ply.forecasts.iter_mut().enumerate() {
            forecast.cards = last.forecasts[team].dealt;
            forecast.add_later_pairs(&next.forecasts[team], next.forecasts[team ^ 1].dealt - dealt[team ^ 1], rules);
        }
        let dealers = &mut ply.forecasts[last.team];
        if prunings.has(Pruning::WaitingFaces) {
            dealers.add_waiting_faces(&next.forecasts[last.team], start.table.loose | dealt[0] | dealt[1], rules);
            dealers.waiting_faces &= last.dealt;
        }
        if prunings.has(Pruning::LastCapture) && left <= HAND_SIZE * usize::from(start.players) {
            dealers.last_hand = last.dealt;
        }
    }

    /// The rules in force, as a constant in code that is compiled for the standard ones. Seats, sides and deals are
    /// in the plies.
    #[inline(always)]
    pub fn rules(&self, is_standard: bool) -> Rules {
        if is_standard { Rules::STANDARD } else { self.rules }
    }

    #[inline(always)]
    pub fn team_of(&self, seat: Seat) -> usize {
        usize::from(self.teams[seat] & 1)
    }

    /// The team that makes the last play. The round is not over.
    pub fn last_team(&self) -> usize {
        self.plies[1].team
    }

    #[inline(always)]
    pub fn uses(&self, pruning: Pruning) -> bool {
        self.prunings.has(pruning)
    }
}
