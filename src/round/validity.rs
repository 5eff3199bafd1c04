//! Which positions and views the rules allow, and why the others are refused.

use super::{Build, HAND_SIZE, Position, Sampler, Scores, Setup, Tally, View, deal_size, owned_values, winner};
use crate::cards::{Card, CardSet, Value, ValueSet};
use crate::rules::{HouseRule, MAX_PLAYERS, Pot, Rules, Seat, Side};
use crate::subset_sum::{self, loose_pieces};
use crate::text::{counted, joined};

/// A sweep takes two cards or more.
const MAX_SWEEPS: u32 = Card::COUNT as u32 / 2;

/// What the rules do not allow, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    #[error("each card must be of the pack, and lie in one place at the table")]
    Misplaced,
    #[error("there must be two to four hands, with '/' between them, not {0}")]
    Players(usize),
    #[error("partners takes four players, not {0}")]
    Partners(usize),
    #[error("there is no seat {seat}: the seats are 0 to {}", players - 1)]
    Seat { seat: u32, players: u8 },
    #[error("seat {seat}'s hand has {size} cards, but a hand holds at most four")]
    HandSize { seat: Seat, size: u32 },
    #[error(
        "hands of {} cards cannot have the turn at seat {turn}: each seat plays once before any plays again",
        joined(sizes, " / ")
    )]
    Turn { sizes: Vec<u8>, turn: Seat },
    #[error("the hands are empty but the stock is not: deal the next hands from it")]
    Undealt,
    #[error("under draw, the hands are of one size while the stock lasts")]
    UnevenDraw,
    #[error("the stock has {}, but it must hold whole deals of {deal}", counted(*size, "card"))]
    Stock { size: u8, deal: usize },
    #[error("sweeps are counted only with 'rules: sweeps'")]
    SweepsUncounted,
    #[error("a round has at most {MAX_SWEEPS} sweeps")]
    TooManySweeps,
    #[error("there is a pot only with 'rules: carry-ties'")]
    PotUncarried,
    #[error("each part of the pot is at most {}", Pot::MAX)]
    PotTooLarge,
    #[error("under spade there is no prize for most spades, and so no pot for it")]
    SpadePot,
    #[error("the build [{cards} ={value} @{owner}] {fault}")]
    Build { cards: CardSet, value: u32, owner: u32, fault: BuildFault },
    #[error("under one-build the table holds at most one build of each value, but it has two of {0}")]
    TwoBuilds(Value),
    #[error("seat {} owns the build {build}, so it must hold a card of value {}{}", build.owner(), build.value(), too_few(*is_hidden))]
    Uncovered { build: Build, is_hidden: bool },
    #[error("seat {seat} owns builds of 1 and 14, so it must hold two aces{}", too_few(*is_hidden))]
    TwoAces { seat: Seat, is_hidden: bool },
    #[error("seat {seat}'s builds need {} in its hand, but it has {size}", counted(*needed, "card"))]
    HandTooSmall { seat: Seat, needed: u32, size: u8 },
    #[error("{} are hidden, but the cards named leave only {unseen}", counted(*hidden, "card"))]
    TooManyHidden { hidden: u32, unseen: u32 },
    #[error("seat {seat}'s pile cannot have {tally}: that is more {noun}s than cards")]
    TallyOverfull { seat: Seat, tally: Tally, noun: &'static str },
    #[error("seat {seat}'s pile cannot have {tally}: the cards named leave only {}", counted(*unseen, noun))]
    TallyUnavailable { seat: Seat, tally: Tally, noun: &'static str, unseen: u32 },
    #[error("no deal fits this view: the unseen cards cannot make up every tally and give each build's owner its card")]
    NoDeal,
    #[error("scores must have one number for each of the {sides} sides, not {given}")]
    ScoreCount { sides: u8, given: usize },
    #[error("at scores of {}, side {winner} has already won the game", joined(scores, " "))]
    GameWon { scores: Scores, winner: Side },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildFault {
    #[error("cannot be on the table, since under no-builds nobody builds")]
    NoBuilds,
    #[error("needs two cards or more")]
    OneCard,
    #[error("holds {0}, but a face card has no number to build with")]
    Faces(CardSet),
    #[error("must have a value from {0}")]
    Range(ValueSet),
    #[error("does not split into groups of {0}")]
    NoSplit(Value),
    #[error("cannot have that owner, since {0}")]
    Owner(Box<Invalid>),
}

fn too_few(is_hidden: bool) -> &'static str {
    if is_hidden { ", but too few are unseen" } else { "" }
}

pub type Checked<T = ()> = Result<T, Invalid>;

fn require<E>(holds: bool, otherwise: impl FnOnce() -> E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

pub fn players(count: usize, rules: Rules) -> Checked<u8> {
    require((2..=MAX_PLAYERS).contains(&count), || Invalid::Players(count))?;
    require(count == MAX_PLAYERS || !rules.has(HouseRule::Partners), || Invalid::Partners(count))?;
    Ok(count as u8)
}

pub fn seat(seat: u32, players: u8) -> Checked<Seat> {
    require(seat < players.into(), || Invalid::Seat { seat, players }).map(|()| Seat::new(seat as u8))
}

pub fn hand_size(seat: Seat, size: u32) -> Checked {
    require(size as usize <= HAND_SIZE, || Invalid::HandSize { seat, size })
}

impl Position {
    /// Refuses a setup that the rules do not allow. If the round is over, the leftovers are awarded.
    pub fn new(mut setup: Setup) -> Result<Position, Invalid> {
        self::setup(&setup)?;
        if setup.is_over() {
            setup.award_leftovers();
        }
        Ok(Position(setup))
    }

    /// Puts together again a position that was taken apart to be stored. Only debug builds check it.
    #[inline(always)]
    pub(crate) fn restore(setup: Setup) -> Position {
        debug_assert_eq!(self::setup(&setup), Ok(()));
        Position(setup)
    }
}

/// Each side's points in a game that is not yet won.
pub fn scores(given: &[u32], sides: u8, rules: Rules) -> Checked<Scores> {
    require(given.len() == usize::from(sides), || Invalid::ScoreCount { sides, given: given.len() })?;
    let scores: Scores = given.iter().copied().collect();
    match winner(given, rules) {
        Some(winner) => Err(Invalid::GameWon { scores, winner }),
        None => Ok(scores),
    }
}

/// Whether the hand sizes, going clockwise from `turn`, are k, ..., k, k-1, ..., k-1.
pub fn can_be_to_move(turn: Seat, sizes: &[u8]) -> bool {
    let (before, from_turn) = sizes.split_at(turn.index());
    let clockwise = || from_turn.iter().chain(before);
    clockwise().is_sorted_by(|a, b| a >= b) && clockwise().all(|size| size + 1 >= from_turn[0])
}

/// Whether number cards split into groups of `value`.
fn splits(cards: CardSet, value: Value, rules: Rules) -> bool {
    subset_sum::splits(loose_pieces(cards).map(|piece| piece.value), rules.group_of(value))
}

/// The values that a build of these cards can have.
pub fn build_values(cards: CardSet, rules: Rules) -> impl Iterator<Item = Value> {
    let fits = move |&value: &Value| rules.number_cards().contains_all(cards) && splits(cards, value, rules);
    rules.build_values().iter().filter(fits)
}

pub fn build(cards: CardSet, value: u32, owner: u32, rules: Rules, players: u8) -> Checked<Build> {
    let checked = || {
        let (faces, allowed) = (cards - rules.number_cards(), rules.build_values());
        require(!rules.has(HouseRule::NoBuilds), || BuildFault::NoBuilds)?;
        require(cards.len() >= 2, || BuildFault::OneCard)?;
        require(faces.is_empty(), || BuildFault::Faces(faces))?;
        let value = Value::checked(value).filter(|&value| allowed.contains(value)).ok_or(BuildFault::Range(allowed))?;
        require(splits(cards, value, rules), || BuildFault::NoSplit(value))?;
        Ok(Build::new(cards, value, seat(owner, players).map_err(|why| BuildFault::Owner(why.into()))?))
    };
    checked().map_err(|fault| Invalid::Build { cards, value, owner, fault })
}

/// Checks builds that are each valid against one another.
pub fn builds(builds: &[Build], rules: Rules) -> Checked {
    let mut values = ValueSet::EMPTY;
    for value in builds.iter().map(|build| build.value()) {
        require(!(rules.has(HouseRule::OneBuild) && values.contains(value)), || Invalid::TwoBuilds(value))?;
        values = values.with(value);
    }
    Ok(())
}

/// `hand` must hold what all of that seat's builds need.
pub fn owner(seat: Seat, hand: CardSet, builds: &[Build], rules: Rules) -> Checked {
    covered(seat, hand, false, builds, rules)
}

/// `cards` are the seat's hand or, if that `is_hidden`, all that it may hold.
fn covered(seat: Seat, cards: CardSet, is_hidden: bool, builds: &[Build], rules: Rules) -> Checked {
    for &build in builds {
        require(rules.covers(cards, owned_values(seat, [build])), || Invalid::Uncovered { build, is_hidden })?;
    }
    require(rules.covers(cards, owned_values(seat, builds.iter().copied())), || Invalid::TwoAces { seat, is_hidden })
}

/// All that makes a setup a position.
pub(super) fn setup(setup: &Setup) -> Checked {
    let (rules, builds, players) = (setup.rules, setup.table.builds(), players(setup.players.into(), setup.rules)?);
    require(is_each_card_in_one_place(setup), || Invalid::Misplaced)?;
    [setup.turn].into_iter().chain(setup.last).try_for_each(|named| seat(named.get().into(), players).map(drop))?;
    for made in builds {
        build(made.cards(), made.value().get().into(), made.owner().get().into(), rules, players)?;
    }
    public_facts(&setup.view(setup.turn))?;
    Seat::all(players).try_for_each(|seat| owner(seat, setup.hands[seat], builds, rules))
}

fn is_each_card_in_one_place(Setup { hands, piles, table, stock, players, .. }: &Setup) -> bool {
    let mut unused = CardSet::ALL;
    let mut take = |cards: CardSet| unused.contains_all(cards).then(|| unused -= cards).is_some();
    let is_seated = |seat: usize| seat < usize::from(*players) || (hands[seat] | piles[seat]).is_empty();
    let undealt = stock.cards();
    (0..MAX_PLAYERS).all(|seat| is_seated(seat) && take(hands[seat]) && take(piles[seat]))
        && table.builds().iter().all(|build| take(build.cards()))
        && take(table.loose)
        && take(undealt)
        && undealt.len() as usize == stock.len()
}

/// Checks a view whose cards are distinct and whose seats and builds are each valid: some deal must fit it.
pub fn view(view: &View) -> Checked {
    public_facts(view)?;
    let (unseen, hidden) = (view.unseen(), view.hidden_count());
    require(hidden <= unseen.len(), || Invalid::TooManyHidden { hidden, unseen: unseen.len() })?;
    owner(view.seat, view.hand, view.table.builds(), view.rules)?;
    for seat in view.other_seats() {
        let (needed, size) = (view.owned_by(seat).len(), view.hand_sizes[seat]);
        require(needed <= size.into(), || Invalid::HandTooSmall { seat, needed, size })?;
        covered(seat, unseen, true, view.table.builds(), view.rules)?;
    }
    Seat::all(view.players).try_for_each(|seat| tally(seat, view.tallies[seat], unseen))?;
    require(Sampler::try_new(view).is_some(), || Invalid::NoDeal)
}

/// The same for a view in which its own seat's hand is hidden too, but short of looking for a deal.
pub fn onlookers_view(view: &View) -> Checked {
    public_facts(view)?;
    let (unseen, hidden) = (view.unseen(), view.hidden_count() + u32::from(view.hand_sizes[view.seat]));
    require(hidden <= unseen.len(), || Invalid::TooManyHidden { hidden, unseen: unseen.len() })?;
    Seat::all(view.players).try_for_each(|seat| tally(seat, view.tallies[seat], unseen))
}

pub fn pot(pot: Pot, rules: Rules) -> Checked<Pot> {
    require(pot == Pot::EMPTY || rules.has(HouseRule::CarryTies), || Invalid::PotUncarried)?;
    require(pot.cards.max(pot.spades) <= Pot::MAX, || Invalid::PotTooLarge)?;
    require(pot.spades == 0 || !rules.has(HouseRule::Spade), || Invalid::SpadePot).map(|()| pot)
}

fn tally(seat: Seat, tally: Tally, unseen: CardSet) -> Checked {
    for (count, kind, noun) in [(tally.spades, CardSet::SPADES, "spade"), (tally.aces, CardSet::ACES, "ace")] {
        let (count, unseen) = (count.unwrap_or(0), (unseen & kind).len());
        require(count <= tally.hidden, || Invalid::TallyOverfull { seat, tally, noun })?;
        require(u32::from(count) <= unseen, || Invalid::TallyUnavailable { seat, tally, noun, unseen })?;
    }
    Ok(())
}

/// The checks that need only what every seat can see.
fn public_facts(view: &View) -> Checked {
    let (sizes, size, rules) = (&view.hand_sizes[..view.players.into()], view.stock_size, view.rules);
    Seat::all(view.players).try_for_each(|seat| hand_size(seat, view.hand_sizes[seat].into()))?;
    require(can_be_to_move(view.turn, sizes), || Invalid::Turn { sizes: sizes.to_vec(), turn: view.turn })?;
    require(size == 0 || !view.is_over(), || Invalid::Undealt)?;
    if rules.has(HouseRule::Draw) {
        require(size == 0 || sizes.iter().all(|&size| size == sizes[0]), || Invalid::UnevenDraw)?;
    } else {
        let deal = deal_size(view.players);
        require(usize::from(size) % deal == 0, || Invalid::Stock { size, deal })?;
    }
    let sweeps: u32 = view.sweeps.into_iter().map(u32::from).sum();
    require(sweeps == 0 || rules.has(HouseRule::Sweeps), || Invalid::SweepsUncounted)?;
    require(sweeps <= MAX_SWEEPS, || Invalid::TooManySweeps)?;
    pot(view.pot, rules)?;
    builds(view.table.builds(), rules)
}
