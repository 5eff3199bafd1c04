//! Describes a view to the network, as the numbers of the inputs that are on.
//!
//! The networks are fitted to exactly these inputs, so a change here needs them trained again. Gains are given by
//! their standard worth: what the prizes are is applied to the network's outputs.

use arrayvec::ArrayVec;

use super::gains::{Counts, Gains, SIZES, SLOTS, size, slot_for, slot_of};
use super::grid::{cell, cells, lanes};
use super::margins::{self, CARDS, PARTS, Parts, SPADES};
use super::odds::Odds;
use super::worth::{CARD, Worth};
use crate::cards::{Card, CardSet, Rank};
use crate::cpu::fast;
use crate::round::{HAND_SIZE, MAX_BUILDS, Move, MoveKind, Position, Score, Table, View};
use crate::rules::{HouseRule, MAX_PLAYERS, Seat};

/// The rules that the networks were trained on. They play under any other as if it were absent.
const TRAINED_RULES: [HouseRule; 20] = {
    use HouseRule::*;
    [
        BuildSums,
        Draw,
        FacesAny,
        FacesThree,
        HandValues,
        LooseRaise,
        LowAces,
        MergeBuilds,
        MustCapture,
        MustPair,
        NoBuilds,
        NoLastSweeps,
        NoOwnRaise,
        OneBuild,
        OwnerTrails,
        Partners,
        Royal,
        Spade,
        Sweeps,
        TakeAll,
    ]
};

/// A chance is given as how many of these it passes, in 64ths.
const CHANCE_STEPS: [i16; 6] = [0, 3, 8, 14, 22, 38];
const CHANCES: u32 = CHANCE_STEPS.len() as u32 + 1;
const VALUES: u32 = SLOTS as u32;

/// Declares groups of inputs. A group has an input for every combination of a few small numbers with these bounds.
macro_rules! groups {
    ($first:expr;) => { pub const INPUTS: usize = $first; };
    ($first:expr; $(#[$doc:meta])* $NAME:ident = $bounds:expr; $($rest:tt)*) => {
        $(#[$doc])*
        const $NAME: Group<{ $bounds.len() }> = Group { first: $first, bounds: $bounds };
        groups!($NAME.first + cells(&$NAME.bounds); $($rest)*);
    };
}

struct Group<const N: usize> {
    first: usize,
    bounds: [u32; N],
}

groups! { 0;
    /// For each slot: its gain, the chance that the next seat holds it, and whether this one does.
    GAIN = [VALUES, SIZES, CHANCES, 2];
    /// For each rank: how many are loose, in the hand and unseen.
    RANK = [13, 3, 3, 5];
    /// For each spade that is loose or in the hand: its rank, which of the two, and the unseen cards of its rank.
    SPADE = [13, 2, 4];
    /// For each build: its value, whose it is, whether it is single, and the unseen cards that could take it.
    BUILD = [VALUES, 3, 2, 3];
    /// For each build: whose it is, its worth, the chance that the next seat can take it, and the hand's takers.
    BUILD_RISK = [3, SIZES, CHANCES, 3];
    /// The deals left, the cards in the hand, how many seats play after this one, and the players.
    MOMENT = [6, 5, 4, 3];
    /// The deals left, and the lead in cards.
    CARD_LEAD = [3, 31];
    /// For this side and its best rival: the cards won.
    CARDS_WON = [2, 15];
    SPADES_WON = [8, 8];
    /// The deals left, who captured last, and whether this seat plays last.
    LAST = [3, 3, 2];
    /// For each of the two casinos: where it is, and the chance that the next seat holds its slot.
    CASINO = [2, 4, CHANCES];
    /// The loose cards, and whether there is a build.
    TABLE_SIZE = [10, 2];
    /// The cards in the hand, and what the next seat can be expected to gain.
    THREAT = [4, 20];
    /// The cards in the hand, the richest capture or build that it could go on to, and the chance of losing that.
    NEXT_CAPTURE = [4, SIZES, CHANCES];
    NEXT_BUILD = [2, SIZES, CHANCES];
    /// What the table adds up to.
    TABLE_SUM = [24];
    /// The chance that the next seat can sweep, whether this hand could, and whether this seat plays last.
    SWEEP = [CHANCES, 2, 2];
    RULE = [TRAINED_RULES.len() as u32];
    /// The deals left and the cards in the hand, if the rivals are greedy.
    GREEDY_RIVALS = [6, 4];
}

/// The deals left, the turns left in this deal, and whether this seat plays last.
const PHASE: [u32; 3] = [3, 5, 2];
pub const PHASES: usize = cells(&PHASE);

/// The round at one moment, as one seat sees it.
#[derive(Clone, PartialEq)]
pub struct Features {
    pub inputs: ArrayVec<u16, { 96 + 2 * MAX_BUILDS }>,
    /// Which of the network's upper layers judges it.
    pub phase: usize,
    /// The margin in points that are already won, which the network need not learn, and the points that are not.
    pub banked: Parts,
    pub open: Parts,
    /// A first guess at each output, which the network corrects.
    pub prior: Parts,
}

impl Features {
    #[inline(always)]
    fn add<const N: usize>(&mut self, group: Group<N>, values: [u32; N]) {
        self.inputs.push((group.first + cell(group.bounds, values)) as u16);
    }
}

/// The cards and spades that a side has won.
#[derive(Clone, Copy, Default)]
struct Winnings {
    cards: u32,
    spades: u32,
}

impl Winnings {
    #[inline(always)]
    fn with(self, won: CardSet) -> Winnings {
        Winnings { cards: self.cards + won.len(), spades: self.spades + (won & CardSet::SPADES).len() }
    }
}

#[inline(always)]
fn chance_step(sixty_fourths: i16) -> u32 {
    CHANCE_STEPS.iter().map(|&step| u32::from(sixty_fourths > step)).sum()
}

/// What is the same for all the moves of one view, whose piles hide no card.
pub struct Encoder<'a> {
    view: &'a View,
    unseen: CardSet,
    /// For each slot, the chance that the next seat holds it: in 64ths, and as a step.
    holds: [i16; SLOTS],
    hold_steps: [u32; SLOTS],
    own: Winnings,
    /// The most that any other side has of each.
    rival: Winnings,
    banked: Parts,
    open: Parts,
    rivals_are_greedy: bool,
}

impl<'a> Encoder<'a> {
    pub fn new(view: &'a View, odds: &Odds, rivals_are_greedy: bool) -> Encoder<'a> {
        prepare(view, odds, rivals_are_greedy)
    }

    #[inline(always)]
    fn prepare(view: &'a View, odds: &Odds, rivals_are_greedy: bool) -> Encoder<'a> {
        let (mut sides, side) = ([Winnings::default(); MAX_PLAYERS], view.rules.side_of(view.seat));
        for seat in Seat::all(view.players) {
            sides[view.rules.side_of(seat)] = sides[view.rules.side_of(seat)].with(view.piles[seat]);
        }
        let own = std::mem::take(&mut sides[side]);
        let rival = sides.iter().fold(Winnings::default(), |most, side| Winnings {
            cards: most.cards.max(side.cards),
            spades: most.spades.max(side.spades),
        });
        let chances = odds.next_holds(view);
        let holds: [i16; SLOTS] = lanes(|slot| (64.0 * chances[slot] + 0.999) as i16);
        Encoder {
            view,
            unseen: view.unseen(),
            holds,
            hold_steps: lanes(|slot| chance_step(holds[slot])),
            own,
            rival,
            banked: margins::banked(view, side),
            open: margins::open(view),
            rivals_are_greedy,
        }
    }

    /// The round just after the seat's move.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Features {
        let view = self.view;
        let (won, last) = if mv.kind() == MoveKind::Capture {
            (mv.all_cards(), Some(view.seat))
        } else {
            (CardSet::EMPTY, view.last)
        };
        let mut features = encode(self, &view.table.after(mv, view.seat), view.hand.without(mv.card()), won, last);
        features.banked[margins::SWEEPS] += f32::from(view.is_sweep(mv));
        features
    }

    /// The round as it stands, for a view that [`between_deals`] gives.
    #[inline(always)]
    pub fn waiting(&self) -> Features {
        encode(self, &self.view.table, self.view.hand, CardSet::EMPTY, self.view.last)
    }

    #[inline(always)]
    fn encode(&self, table: &Table, hand: CardSet, won: CardSet, last: Option<Seat>) -> Features {
        let (view, rules, unseen, players) = (self.view, self.view.rules, self.unseen, u32::from(self.view.players));
        let (own, rival, points) = (self.own.with(won), self.rival, margins::parts(Score::of_cards(won, rules), rules));
        let plays_left = view.plays_left() as u32 - (view.hand.len() - hand.len());
        let deals_left = u32::from(view.stock_size).div_ceil(HAND_SIZE as u32 * players);
        let turns_left = (plays_left - u32::from(view.stock_size)).div_ceil(players);
        let last_to_play = u32::from(view.turn.get()) + view.plays_left() as u32 + 2 * players - 1;
        let later_seats = (last_to_play - u32::from(view.seat.get())) % players;
        let plays_last = u32::from(later_seats == 0);
        let is_own_side = |seat: Seat| rules.side_of(seat) == rules.side_of(view.seat);
        let gains = Gains::on(table, rules, Worth::STANDARD);

        let mut features = Features {
            inputs: ArrayVec::new(),
            phase: cell(PHASE, [deals_left, turns_left, plays_last]),
            banked: lanes(|part| self.banked[part] + points[part]),
            open: lanes(|part| self.open[part] - points[part]),
            prior: [0.0; PARTS],
        };
        // A lead in a count is the safer, the fewer cards are left to change it.
        let in_play = unseen | hand | table.cards();
        let safety =
            |own: u32, rival: u32, left: CardSet| (own as f32 - rival as f32) / (left.len() as f32 + 0.5).sqrt();
        features.prior[CARDS] = 0.5 * safety(own.cards, rival.cards, in_play);
        features.prior[SPADES] = 0.8 * safety(own.spades, rival.spades, in_play & CardSet::SPADES);

        self.add_cards(&mut features, table, hand, &gains);
        for build in table.builds() {
            let (slot, owner) = (slot_for(build.value(), rules), build.owner());
            let whose = u32::from(owner != view.seat) + u32::from(!is_own_side(owner));
            let worth = size(Worth::STANDARD.of(build.cards()) as i16 - 2 * CARD as i16) as u32;
            let takers = |cards| Counts::of(cards, rules).get(slot);
            features.add(BUILD, [slot as u32, whose, build.is_single().into(), takers(unseen)]);
            features.add(BUILD_RISK, [whose, worth, self.hold_steps[slot], takers(hand)]);
        }
        features.add(MOMENT, [deals_left, hand.len(), later_seats, players - 2]);
        features.add(CARD_LEAD, [deals_left, (own.cards + 15).saturating_sub(rival.cards)]);
        features.add(CARDS_WON, [0, own.cards.div_ceil(2)]);
        features.add(CARDS_WON, [1, rival.cards.div_ceil(2)]);
        features.add(SPADES_WON, [own.spades, rival.spades]);
        features.add(LAST, [deals_left, last.map_or(0, |seat| 1 + u32::from(is_own_side(seat))), plays_last]);
        features.add(TABLE_SIZE, [table.loose.len(), table.builds().len() as u32]);
        self.add_tactics(&mut features, hand, &gains);
        if rules.is_sweep(CardSet::EMPTY, view.stock_size.into()) {
            let everything = Worth::STANDARD.of(table.cards()).max(1);
            let sweeps = |slot: usize| gains.get(slot) == everything;
            let risk = (0..SLOTS).map(|slot| if sweeps(slot) { self.holds[slot] } else { 0 }).sum();
            let can_sweep = hand.into_iter().any(|card| sweeps(slot_of(card, rules)));
            features.add(TABLE_SUM, [table.cards().rank_sum()]);
            features.add(SWEEP, [chance_step(risk), can_sweep.into(), plays_last]);
        }
        if !rules.is_standard_round() {
            (0..).zip(TRAINED_RULES).filter(|&(_, rule)| rules.has(rule)).for_each(|(at, _)| features.add(RULE, [at]));
        }
        if self.rivals_are_greedy {
            features.add(GREEDY_RIVALS, [deals_left, hand.len()]);
        }
        features
    }

    /// Where the cards of each slot and rank are.
    #[inline(always)]
    fn add_cards(&self, features: &mut Features, table: &Table, hand: CardSet, gains: &Gains) {
        let (rules, sizes) = (self.view.rules, gains.sizes());
        let (held, slots) = (Counts::of(hand, rules), rules.build_values().highest().map_or(0, |value| value.get()));
        for (slot, &size) in sizes.iter().enumerate().take(usize::from(slots).clamp(Rank::COUNT, SLOTS)) {
            features.add(GAIN, [slot as u32, size as u32, self.hold_steps[slot], held.get(slot)]);
        }
        let [loose, held, unseen] =
            [Counts::of_ranks(table.loose), Counts::of_ranks(hand), Counts::of_ranks(self.unseen)];
        for rank in 0..Rank::COUNT {
            features.add(RANK, [rank as u32, loose.get(rank), held.get(rank), unseen.get(rank)]);
        }
        for card in (table.loose | hand) & CardSet::SPADES {
            let rank = card.rank().index();
            features.add(SPADE, [rank as u32, hand.contains(card).into(), unseen.get(rank)]);
        }
        for (which, card) in [(0, Card::BIG_CASINO), (1, Card::LITTLE_CASINO)] {
            let is_in = |cards: CardSet| u32::from(cards.contains(card));
            let place = is_in(table.cards()) + 2 * is_in(hand) + 3 * is_in(self.unseen);
            features.add(CASINO, [which, place, if place == 0 { 0 } else { self.hold_steps[card.rank().index()] }]);
        }
    }

    /// What the next seat may take, and what this hand could go on to.
    #[inline(always)]
    fn add_tactics(&self, features: &mut Features, hand: CardSet, gains: &Gains) {
        let (rules, numbers) = (self.view.rules, hand & self.view.rules.number_cards());
        let win = |slot: usize| i32::from(gains.0[slot] + if gains.0[slot] > 0 { CARD as i16 } else { 0 });
        let threat: i32 = (0..SLOTS).map(|slot| i32::from(self.holds[slot]) * win(slot)).sum();
        features.add(THREAT, [hand.len(), (2 * threat as u32).div_ceil(64 * CARD)]);
        let (mut capture, mut build) = ((0, 0), (0, 0));
        for card in hand {
            let slot = slot_of(card, rules);
            let (risk, own) = (self.hold_steps[slot], Worth::STANDARD.of(CardSet::of(card)) - CARD);
            capture = capture.max((if gains.get(slot) > 0 { gains.get(slot) + own } else { 0 }, risk));
            for lower in numbers.without(card) {
                let rest = slot.checked_sub(lower.rank().get().into()).map_or(0, |rest| gains.get(rest));
                if rest > 0 && numbers.contains(card) {
                    build = build.max((rest + Worth::STANDARD.of(CardSet::of(lower)) - CARD, risk));
                }
            }
        }
        features.add(NEXT_CAPTURE, [hand.len(), size(capture.0 as i16) as u32, capture.1]);
        features.add(NEXT_BUILD, [hand.len().saturating_sub(2), size(build.0 as i16) as u32, build.1]);
    }
}

fast! {
    fn prepare<'a>(view: &'a View, odds: &Odds, rivals_are_greedy: bool) -> Encoder<'a> {
        Encoder::prepare(view, odds, rivals_are_greedy)
    }
}

fast! {
    fn encode(encoder: &Encoder, table: &Table, hand: CardSet, won: CardSet, last: Option<Seat>) -> Features {
        encoder.encode(table, hand, won, last)
    }
}

/// What `seat` knew before it picked up the hand that has just been dealt. Under `draw` it keeps its hand.
#[inline(always)]
pub fn between_deals(position: &Position, seat: Seat) -> View {
    let view = position.view(seat);
    if view.rules.has(HouseRule::Draw) {
        return view;
    }
    View { hand: CardSet::EMPTY, hand_sizes: [0; MAX_PLAYERS], stock_size: view.plays_left() as u8, ..view }
}
