//! Describes a view to the network, as the numbers of the inputs that are on.
//!
//! `network.bin` is fitted to exactly these inputs, so a change here needs a new run of `tuning/network.rs`.

use arrayvec::ArrayVec;

use super::hauls::{ACE, Hauls, KING};
use super::worth::worth;
use crate::cards::{Card, CardSet, Rank};
use crate::round::{HAND_SIZE, MAX_BUILDS, Move, MoveKind, Score, View};
use crate::rules::{HouseRule, MAX_PLAYERS};

/// Each group of inputs has one for every combination of a few small numbers. These are the numbers' ranges.
const HAUL: [u32; 4] = [13, 7, 4, 3];
const PLACE: [u32; 4] = [13, 3, 3, 4];
const BUILD: [u32; 4] = [14, 3, 2, 3];
const PRIZE: [u32; 4] = [3, 7, 3, 2];
const MOMENT: [u32; 4] = [6, 4, 2, 3];
const CARD_LEAD: [u32; 2] = [3, 31];
const CARDS_WON: [u32; 2] = [2, 15];
const SPADES_WON: [u32; 2] = [8, 8];
const LAST: [u32; 3] = [3, 3, 2];
const BIG_CASINO: [u32; 2] = [4, 4];
const TABLE_SIZE: [u32; 2] = [10, 2];
const THREAT: [u32; 2] = [4, 16];
const NEXT_CAPTURE: [u32; 3] = [4, 7, 4];
const NEXT_BUILD: [u32; 3] = [2, 7, 4];
const SWEEP: [u32; 1] = [16];
const RULE: [u32; 1] = [TRAINED_RULES.len() as u32];
const TRAINED_RULES: [HouseRule; 12] = {
    use HouseRule::*;
    [
        BuildSums,
        Draw,
        FacesAny,
        FacesThree,
        MergeBuilds,
        MustCapture,
        NoOwnRaise,
        OwnerTrails,
        Partners,
        Royal,
        Spade,
        Sweeps,
    ]
};
const GREEDY_RIVALS: [u32; 2] = [6, 4];
const GROUPS: [&[u32]; 17] = [
    &HAUL,
    &PLACE,
    &BUILD,
    &PRIZE,
    &MOMENT,
    &CARD_LEAD,
    &CARDS_WON,
    &SPADES_WON,
    &LAST,
    &BIG_CASINO,
    &TABLE_SIZE,
    &THREAT,
    &NEXT_CAPTURE,
    &NEXT_BUILD,
    &SWEEP,
    &RULE,
    &GREEDY_RIVALS,
];

const PHASE: [u32; 3] = [3, 4, 2];

pub const INPUTS: usize = {
    let (mut sum, mut group) = (0, 0);
    while group < GROUPS.len() {
        sum += combinations(GROUPS[group]);
        group += 1;
    }
    sum
};
pub const PHASES: usize = combinations(&PHASE);

const fn combinations(ranges: &[u32]) -> usize {
    match ranges {
        [] => 1,
        [first, rest @ ..] => *first as usize * combinations(rest),
    }
}

/// The number of a combination. A value past its range counts as the highest.
#[inline(always)]
fn combination<const N: usize>(ranges: [u32; N], values: [u32; N]) -> usize {
    (0..N).fold(0, |index, i| index * ranges[i] + values[i].min(ranges[i] - 1)) as usize
}

/// One of seven sizes of worth.
#[inline(always)]
fn size_of_worth(worth: u32) -> u32 {
    [0, 1, 2, 3, 4, 4, 5, 5, 5, 6][worth.min(9) as usize]
}

/// The round just after a move, as the mover sees it.
#[derive(Clone)]
pub struct Sight {
    pub inputs: ArrayVec<u16, { 64 + 2 * MAX_BUILDS }>,
    /// Which of the network's upper layers judges it.
    pub phase: usize,
    /// The lead in points that are already won, which the network need not learn.
    pub banked: f32,
    /// The first input of the group in hand.
    group: usize,
}

impl Sight {
    #[inline(always)]
    fn add<const N: usize>(&mut self, ranges: [u32; N], values: [u32; N]) {
        self.inputs.push((self.group + combination(ranges, values)) as u16);
    }

    #[inline(always)]
    fn end_group(&mut self, ranges: &[u32]) {
        self.group += combinations(ranges);
    }

    #[inline(always)]
    fn only<const N: usize>(&mut self, ranges: [u32; N], values: [u32; N]) {
        self.add(ranges, values);
        self.end_group(&ranges);
    }
}

/// The points, cards and spades that a side has won.
#[derive(Clone, Copy, Default)]
struct Winnings {
    points: u32,
    cards: u32,
    spades: u32,
}

/// What is the same for all the moves of one view, whose piles hide no card.
pub struct Senses<'a> {
    view: &'a View,
    unseen: CardSet,
    own: Winnings,
    /// The most that any other side has of each.
    rival: Winnings,
    /// Under `draw`, a deal is each four plays of every seat.
    deals_left: u32,
    plays_last: bool,
    rivals_are_greedy: bool,
}

impl<'a> Senses<'a> {
    #[inline(always)]
    pub fn new(view: &'a View, rivals_are_greedy: bool) -> Senses<'a> {
        let mut sides = [Winnings::default(); MAX_PLAYERS];
        for seat in crate::rules::Seat::all(view.players) {
            let (side, pile) = (&mut sides[view.rules.side_of(seat).index()], view.piles[seat.index()]);
            side.points += Score::of_cards(pile, view.rules).total() + u32::from(view.sweeps[seat.index()]);
            side.cards += pile.len();
            side.spades += (pile & CardSet::SPADES).len();
        }
        let own = std::mem::take(&mut sides[view.rules.side_of(view.seat).index()]);
        let rival = sides.iter().fold(Winnings::default(), |most, side| Winnings {
            points: most.points.max(side.points),
            cards: most.cards.max(side.cards),
            spades: most.spades.max(side.spades),
        });
        let deals_left = view.stock_size.div_ceil(HAND_SIZE as u8 * view.players).into();
        let plays_last = view.plays_left() % usize::from(view.players) == 1;
        Senses { view, unseen: view.unseen(), own, rival, deals_left, plays_last, rivals_are_greedy }
    }

    #[inline(always)]
    pub fn after(&self, mv: Move) -> Sight {
        let (view, rules, unseen) = (self.view, self.view.rules, self.unseen);
        let (table, hand) = (view.table.after(mv, view.seat), view.hand.without(mv.card()));
        let (mut own, mut last) = (self.own, view.last);
        if mv.kind() == MoveKind::Capture {
            let is_sweep = rules.has(HouseRule::Sweeps) && table.is_empty();
            own.points += Score::of_cards(mv.all_cards(), rules).total() + u32::from(is_sweep);
            own.cards += mv.all_cards().len();
            own.spades += (mv.all_cards() & CardSet::SPADES).len();
            last = Some(view.seat);
        }
        let of_rank = |cards: CardSet, rank: u8| (cards & CardSet::of_rank(Rank::new(rank))).len();
        let place_of = |card: Card| {
            u32::from(table.loose.contains(card))
                + 2 * u32::from(hand.contains(card))
                + 3 * u32::from(unseen.contains(card))
        };
        let is_own_side = |seat: crate::rules::Seat| rules.side_of(seat) == rules.side_of(view.seat);
        let whose = |seat: crate::rules::Seat| u32::from(seat != view.seat) + u32::from(!is_own_side(seat));
        let (stage, plays_last, hauls) = (self.deals_left, u32::from(self.plays_last), Hauls::on(&table, rules));

        let mut sight = Sight {
            inputs: ArrayVec::new(),
            phase: combination(PHASE, [stage, hand.len(), plays_last]),
            banked: own.points as f32 - self.rival.points as f32,
            group: 0,
        };
        for rank in ACE..KING + 1 {
            let haul = size_of_worth(hauls.of_rank(rank).into());
            sight.add(HAUL, [u32::from(rank - 1), haul, of_rank(unseen, rank), of_rank(hand, rank)]);
        }
        sight.end_group(&HAUL);
        for rank in ACE..KING + 1 {
            let spade = place_of(Card::new(Rank::new(rank), 3));
            sight.add(PLACE, [u32::from(rank - 1), of_rank(table.loose, rank), of_rank(hand, rank), spade]);
        }
        sight.end_group(&PLACE);
        for build in table.builds() {
            let takers = of_rank(
                unseen,
                rules.takers(crate::cards::ValueSet::of(build.value())).first().map_or(1, |card| card.rank().get()),
            );
            sight.add(
                BUILD,
                [u32::from(build.value().get() - 1), whose(build.owner()), build.is_single().into(), takers],
            );
        }
        sight.end_group(&BUILD);
        for build in table.builds() {
            let (rank, prize) = (
                rules.takers(crate::cards::ValueSet::of(build.value())).first().map_or(1, |card| card.rank().get()),
                size_of_worth(worth(build.cards(), rules).saturating_sub(2)),
            );
            sight.add(PRIZE, [whose(build.owner()), prize, of_rank(unseen, rank), of_rank(hand, rank)]);
        }
        sight.end_group(&PRIZE);
        sight.only(MOMENT, [stage, hand.len(), plays_last, u32::from(view.players - 2)]);
        sight.only(CARD_LEAD, [stage, (own.cards + 15).saturating_sub(self.rival.cards)]);
        sight.add(CARDS_WON, [0, own.cards.div_ceil(2)]);
        sight.only(CARDS_WON, [1, self.rival.cards.div_ceil(2)]);
        sight.only(SPADES_WON, [own.spades, self.rival.spades]);
        sight.only(LAST, [stage, last.map_or(0, |seat| 1 + u32::from(is_own_side(seat))), plays_last]);
        sight.only(BIG_CASINO, [place_of(Card::BIG_CASINO), of_rank(unseen, Card::BIG_CASINO.rank().get())]);
        sight.only(TABLE_SIZE, [table.loose.len(), table.builds().len() as u32]);
        sight.only(THREAT, [hand.len(), (3.0 * hauls.threat(view)) as u32]);
        // The richest capture and build that the hand could go on to, and how many unseen cards could get in first.
        let (mut capture, mut build) = ((0, 0), (0, 0));
        for card in hand {
            let (rank, rivals) = (card.rank().get(), of_rank(unseen, card.rank().get()));
            capture = capture.max((u32::from(hauls.of_rank(rank)), rivals));
            for lower in hand & rules.number_cards() & CardSet::below_rank(card.rank()) {
                let rest = u32::from(hauls.of_rank(rank - lower.rank().get()));
                if rest > 0 && rules.number_cards().contains(card) {
                    build = build.max((rest + worth(CardSet::of(lower), rules) - 1, rivals));
                }
            }
        }
        sight.only(NEXT_CAPTURE, [hand.len(), size_of_worth(capture.0), capture.1]);
        sight.only(NEXT_BUILD, [hand.len().saturating_sub(2), size_of_worth(build.0), build.1]);
        if rules.has(HouseRule::Sweeps) {
            sight.add(SWEEP, [table.cards().rank_sum()]);
        }
        sight.end_group(&SWEEP);
        if !rules.is_standard_round() {
            (0..)
                .zip(TRAINED_RULES)
                .filter(|&(_, rule)| rules.has(rule))
                .for_each(|(index, _)| sight.add(RULE, [index]));
        }
        sight.end_group(&RULE);
        if self.rivals_are_greedy {
            sight.add(GREEDY_RIVALS, [stage, hand.len()]);
        }
        sight
    }
}
