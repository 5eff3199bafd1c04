//! Judging one move, and saying which rule it breaks. It never lists moves, so it is quick on any table.

use super::split::split;
use super::{Piece, Turn};
use crate::cards::{ACE, Card, CardSet};
use crate::round::{Build, Move, MoveKind, Owed};
use crate::rules::HouseRule::{BuildSums, FacesAny, FacesThree, MergeBuilds, MustCapture, NoOwnRaise, OwnerTrails};
use crate::rules::{HIGH_ACE, Rules};

/// The rule that a move breaks, in a player's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the round is over")]
    RoundOver,
    #[error("{0} is not in the hand of the player to move")]
    NotInHand(Card),
    #[error("{0} is not on the table")]
    NotOnTable(Card),
    #[error("a build is never taken apart, and the move uses only part of {0}")]
    PartOfBuild(Build),
    #[error("a player who owns a build may not trail, and you own {0}")]
    OwnerTrails(Build),
    #[error("{0} can capture, so under must-capture it may not trail")]
    MustCapture(Card),
    #[error("you own {0}, so you must still hold {card} to take it", card = card_for(.0.value()))]
    Uncovered(Build),
    #[error("to own both a build of 1 and a build of 14 you must still hold two aces")]
    NeedsTwoAces,
    #[error("a face card takes only loose cards of its own rank")]
    FaceMismatch,
    #[error("a face card takes {} of its rank", face_counts(*.0))]
    FaceCount(Rules),
    #[error("{0} is a face card: it has no number, so it cannot be in a sum or a build")]
    NoNumber(Card),
    #[error("{card} cannot take {build}: a build is taken by a card of its value, and is never part of a sum")]
    BuildInSum { card: Card, build: Build },
    #[error("{card} cannot take {build}: a build is taken by a card of its value, or in a sum if it is single")]
    BuildNotSummable { card: Card, build: Build },
    #[error("{cards} cannot be split into groups that each add up to {value}")]
    NoSplit { cards: CardSet, value: u8 },
    #[error("a build's value is from 1 to {max}, so it cannot be {value}")]
    ValueTooHigh { value: u8, max: u8 },
    #[error("a build needs at least one card from the table")]
    EmptyBuild,
    #[error("to build {0} you must still hold {card} after the play", card = card_for(*.0))]
    ValueNotHeld(u8),
    #[error("a card goes on one build only")]
    SeveralBuilds,
    #[error("{0} is a multiple build, so its value can never change")]
    RaisesMultiple(Build),
    #[error("{card} cannot raise {build} to {value}: only the played card counts toward a raise, never loose cards")]
    WrongRaise { card: Card, build: Build, value: u8 },
    #[error("under no-own-raise you may not raise {0}, which you own")]
    OwnRaise(Build),
}

fn card_for(value: u8) -> String {
    match value {
        ACE | HIGH_ACE => "an ace".into(),
        8 => "an 8".into(),
        11 => "a jack".into(),
        12 => "a queen".into(),
        13 => "a king".into(),
        _ => format!("a {value}"),
    }
}

fn face_counts(rules: Rules) -> &'static str {
    match (rules.has(FacesAny), rules.has(FacesThree)) {
        (true, _) => "one, two or three cards",
        (_, true) => "one or three cards",
        _ => "exactly one card",
    }
}

fn require(holds: bool, otherwise: IllegalMove) -> Result<(), IllegalMove> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Refuses the move if there is an offender.
fn forbid<T>(offender: Option<T>, rule: impl FnOnce(T) -> IllegalMove) -> Result<(), IllegalMove> {
    offender.map(rule).map_or(Ok(()), Err)
}

type Groups = Result<Vec<CardSet>, IllegalMove>;

impl Turn<'_> {
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.judge(mv).map(drop)
    }

    /// One way that a legal move's cards split, lowest group first. A build stays whole. The played card is in a group
    /// only if it builds.
    pub fn groups(&self, mv: Move) -> Vec<CardSet> {
        let mut groups = self.judge(mv).unwrap_or_default();
        groups.sort_by_key(|group| group.first());
        groups
    }

    fn judge(&self, mv: Move) -> Groups {
        require(!self.hand.is_empty(), IllegalMove::RoundOver)?;
        require(self.hand.contains(mv.card()), IllegalMove::NotInHand(mv.card()))?;
        let in_builds: CardSet = self.builds.iter().map(|build| build.cards()).collect();
        forbid((mv.cards() - self.loose - in_builds).first(), IllegalMove::NotOnTable)?;
        forbid(self.used_builds(mv).find(|build| !mv.cards().contains_all(build.cards())), IllegalMove::PartOfBuild)?;
        let groups = match mv.value() {
            Some(value) => self.judge_build(mv, value)?,
            None if mv.kind() == MoveKind::Trail => self.judge_trail(mv.card())?,
            None if self.rules.number_cards().contains(mv.card()) => self.judge_capture(mv)?,
            None => self.judge_face_capture(mv)?,
        };
        self.judge_holding(mv)?;
        Ok(groups)
    }

    fn used_builds(&self, mv: Move) -> impl Iterator<Item = Build> {
        self.builds.iter().copied().filter(move |build| build.cards().intersects(mv.cards()))
    }

    fn judge_trail(&self, card: Card) -> Groups {
        let own = self.builds.iter().copied().find(|build| build.owner() == self.seat);
        forbid(own.filter(|_| !self.rules.has(OwnerTrails)), IllegalMove::OwnerTrails)?;
        require(!(self.rules.has(MustCapture) && self.has_capture(card)), IllegalMove::MustCapture(card))?;
        Ok(vec![])
    }

    fn judge_face_capture(&self, mv: Move) -> Groups {
        require(CardSet::of_rank(mv.card().rank()).contains_all(mv.cards()), IllegalMove::FaceMismatch)?;
        require(self.rules.face_takes(mv.cards().len()), IllegalMove::FaceCount(self.rules))?;
        Ok(mv.cards().into_iter().map(CardSet::of).collect())
    }

    fn judge_capture(&self, mv: Move) -> Groups {
        let card = mv.card();
        // Whatever an ace takes as 1 it takes as 14 too, but for a build of 1.
        let is_high = self.rules.is_high_ace(card) && self.used_builds(mv).all(|build| build.value() != ACE);
        let value = if is_high { HIGH_ACE } else { card.rank() };
        for build in self.used_builds(mv).filter(|build| build.value() != value) {
            require(self.rules.has(BuildSums), IllegalMove::BuildInSum { card, build })?;
            require(build.is_single() && build.value() < value, IllegalMove::BuildNotSummable { card, build })?;
        }
        self.split(mv.cards() & self.loose, self.used_builds(mv).map(Piece::build), value)
    }

    fn judge_build(&self, mv: Move, value: u8) -> Groups {
        let (card, max) = (mv.card(), self.rules.max_value());
        require(self.rules.number_cards().contains(card), IllegalMove::NoNumber(card))?;
        require(value <= max, IllegalMove::ValueTooHigh { value, max })?;
        require(!mv.cards().is_empty(), IllegalMove::EmptyBuild)?;
        let (same, raised): (Vec<_>, Vec<_>) = self.used_builds(mv).partition(|build| build.value() == value);
        let merged = if self.rules.has(MergeBuilds) { 0 } else { same.len() };
        require(raised.len() + merged <= 1, IllegalMove::SeveralBuilds)?;
        let mut pieces: Vec<_> = same.into_iter().map(Piece::build).collect();
        let mut loose = mv.cards() & self.loose;
        if let Some(&build) = raised.first() {
            require(build.is_single(), IllegalMove::RaisesMultiple(build))?;
            require(build.value() + card.rank() == value, IllegalMove::WrongRaise { card, build, value })?;
            require(!(self.rules.has(NoOwnRaise) && build.owner() == self.seat), IllegalMove::OwnRaise(build))?;
            pieces.push(Piece { cards: build.cards().with(card), value });
        } else {
            loose = loose.with(card);
        }
        self.split(loose, pieces, value)
    }

    fn split(&self, loose: CardSet, builds: impl IntoIterator<Item = Piece>, value: u8) -> Groups {
        forbid((loose - self.rules.number_cards()).first(), IllegalMove::NoNumber)?;
        let pieces: Vec<_> = Piece::loose(loose).chain(builds).collect();
        let summed: CardSet = pieces.iter().filter(|piece| piece.value < value).map(|piece| piece.cards).collect();
        split(pieces, value).ok_or(IllegalMove::NoSplit { cards: loose | summed, value })
    }

    /// The owner's second duty: to go on holding a card for each build.
    fn judge_holding(&self, mv: Move) -> Result<(), IllegalMove> {
        let rest = self.hand.without(mv.card());
        let is_held = |value| Owed::default().with(value).is_met_by(rest);
        forbid(mv.value().filter(|&value| !is_held(value)), IllegalMove::ValueNotHeld)?;
        let left = self.builds.iter().copied().filter(|build| !build.cards().intersects(mv.cards()));
        let uncovered = left.clone().find(|build| build.owner() == self.seat && !is_held(build.value()));
        forbid(uncovered, IllegalMove::Uncovered)?;
        let owed = mv.value().into_iter().fold(Owed::by(self.seat, left), Owed::with);
        require(owed.is_met_by(rest), IllegalMove::NeedsTwoAces)
    }
}
