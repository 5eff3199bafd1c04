//! Why a position or a view is refused. Each check returns its reason in a player's words.

use crate::cards::{ACE, Card, CardSet, KING};
use crate::error::{counted, joined};
use crate::movegen::splits;
use crate::round::{Build, HAND_SIZE, MAX_PLAYERS, Owed, Position, Sampler, Tally, View};
use crate::rules::{HIGH_ACE, HouseRule, Rules};

/// A sweep takes two cards or more.
const MAX_SWEEPS: u32 = Card::COUNT as u32 / 2;

type Checked<T = ()> = Result<T, String>;

macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(format!($($reason)+));
        }
    };
}

pub fn players(count: usize, rules: Rules) -> Checked<u8> {
    require!((2..=MAX_PLAYERS).contains(&count), "there must be two to four hands, with '/' between them, not {count}");
    require!(count == MAX_PLAYERS || !rules.has(HouseRule::Partners), "partners takes four players, not {count}");
    Ok(count as u8)
}

pub fn seat(seat: u32, players: u8) -> Checked<u8> {
    require!(seat < players.into(), "there is no seat {seat}: the seats are 0 to {}", players - 1);
    Ok(seat as u8)
}

pub fn hand_size(seat: u8, size: u32) -> Checked {
    require!(size as usize <= HAND_SIZE, "seat {seat}'s hand has {size} cards, but a hand holds at most four");
    Ok(())
}

/// Whether the hand sizes, going clockwise from `turn`, are k, ..., k, k-1, ..., k-1.
pub fn can_be_to_move(turn: u8, sizes: &[u8]) -> bool {
    let (before, from_turn) = sizes.split_at(turn.into());
    let clockwise = || from_turn.iter().chain(before);
    clockwise().is_sorted_by(|a, b| a >= b) && clockwise().all(|size| size + 1 >= from_turn[0])
}

/// The values that a build of these cards can have.
pub fn build_values(cards: CardSet, rules: Rules) -> impl Iterator<Item = u8> {
    (1..=rules.max_value()).filter(move |&value| rules.number_cards().contains_all(cards) && splits(cards, value))
}

pub fn build(cards: CardSet, value: u32, owner: u32, rules: Rules, players: u8) -> Checked<Build> {
    let name = || format!("the build [{cards} ={value} @{owner}]");
    let (faces, max) = (cards - rules.number_cards(), rules.max_value());
    require!(cards.len() >= 2, "{} needs two cards or more", name());
    require!(faces.is_empty(), "{} holds {faces}, but a face card has no number to build with", name());
    require!((1..=max.into()).contains(&value), "{} must have a value from 1 to {max}", name());
    require!(splits(cards, value as u8), "{} does not split into groups of {value}", name());
    let owner = seat(owner, players).map_err(|why| format!("{} cannot have that owner, since {why}", name()))?;
    Ok(Build::new(cards, value as u8, owner))
}

/// `hand` must hold what all of that seat's builds need.
pub fn owner(seat: u8, hand: CardSet, builds: &[Build]) -> Checked {
    for &build in builds {
        let value = build.value();
        require!(
            Owed::by(seat, [build]).is_met_by(hand),
            "seat {seat} owns the build {build}, so it must hold a card of value {value}"
        );
    }
    require!(
        Owed::by(seat, builds.iter().copied()).is_met_by(hand),
        "seat {seat} owns builds of {ACE} and {HIGH_ACE}, so it must hold two aces"
    );
    Ok(())
}

/// Checks a position whose cards are distinct and whose seats and builds are each valid.
pub fn position(position: &Position) -> Checked {
    counts(&position.view(0))?;
    (0..position.players).zip(position.hands).try_for_each(|(seat, hand)| owner(seat, hand, position.table.builds()))
}

/// Checks a view whose cards are distinct and whose seats and builds are each valid: some deal must fit it.
pub fn view(view: &View) -> Checked {
    counts(view)?;
    let unseen = view.unseen();
    require!(
        view.hidden_count() <= unseen.len(),
        "{} are hidden, but the cards named leave only {}",
        counted(view.hidden_count(), "card"),
        unseen.len()
    );
    owner(view.seat, view.hand, view.table.builds())?;
    for seat in view.other_seats() {
        hidden_owner(view, seat)?;
    }
    for (seat, pile) in view.tallies.into_iter().enumerate() {
        tally(pile, unseen).map_err(|why| format!("seat {seat}'s pile cannot have {pile}: {why}"))?;
    }
    require!(
        Sampler::try_new(view).is_some(),
        "no deal fits this view: the unseen cards cannot make up every tally and give each build's owner its card"
    );
    Ok(())
}

fn hidden_owner(view: &View, seat: u8) -> Checked {
    let (owed, size) = (view.owed_by(seat), u32::from(view.hand_sizes[usize::from(seat)]));
    let needed: u32 = (ACE..=KING).map(|rank| owed.needs(rank)).sum();
    require!(needed <= size, "seat {seat}'s builds need {} in its hand, but it has {size}", counted(needed, "card"));
    owner(seat, view.unseen(), view.table.builds()).map_err(|why| format!("{why}, but too few are unseen"))
}

fn tally(tally: Tally, unseen: CardSet) -> Checked {
    for (count, kind, noun) in [(tally.spades, CardSet::SPADES, "spade"), (tally.aces, CardSet::ACES, "ace")] {
        let (count, available) = (count.unwrap_or(0), (unseen & kind).len());
        require!(count <= tally.hidden, "that is more {noun}s than cards");
        require!(u32::from(count) <= available, "the cards named leave only {}", counted(available, noun));
    }
    Ok(())
}

/// The checks that need only the numbers of cards and sweeps.
fn counts(view: &View) -> Checked {
    let (sizes, stock) = (&view.hand_sizes[..view.players.into()], usize::from(view.stock_size));
    (0..).zip(sizes).try_for_each(|(seat, &size)| hand_size(seat, size.into()))?;
    require!(
        can_be_to_move(view.turn, sizes),
        "hands of {} cards cannot have the turn at seat {}: each seat plays once before any plays again",
        joined(sizes, " / "),
        view.turn
    );
    require!(stock == 0 || !view.is_over(), "the hands are empty but the stock is not: deal the next hands from it");
    if view.rules.has(HouseRule::Draw) {
        let are_equal = sizes.iter().all(|&size| size == sizes[0]);
        require!(stock == 0 || are_equal, "under draw, the hands are of one size while the stock lasts");
    } else {
        let (deal, cards) = (HAND_SIZE * sizes.len(), counted(view.stock_size, "card"));
        require!(stock % deal == 0, "the stock has {cards}, but it must hold whole deals of {deal}");
    }
    let sweeps: u32 = view.sweeps.into_iter().map(u32::from).sum();
    require!(sweeps == 0 || view.rules.has(HouseRule::Sweeps), "sweeps are counted only with 'rules: sweeps'");
    require!(sweeps <= MAX_SWEEPS, "a round has at most {MAX_SWEEPS} sweeps");
    Ok(())
}
