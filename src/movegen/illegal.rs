//! The rules that a move can break, as data and in a player's words.

use crate::cards::{Card, CardSet, Rank, Value, ValueSet};
use crate::round::Build;
use crate::rules::{Rules, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum IllegalMove {
    #[error("the round is over")]
    RoundOver,
    #[error("it is seat {turn}'s turn, but this is seat {seat}'s view")]
    OutOfTurn { turn: Seat, seat: Seat },
    #[error("{0} is not in the hand of the player to move")]
    NotInHand(Card),
    #[error("{0} is not on the table")]
    NotOnTable(Card),
    #[error("a build is never taken apart, and the move uses only part of {0}")]
    PartOfBuild(Build),
    #[error("a trail uses no table cards")]
    TrailWithCards,
    #[error("a player who owns a build may not trail, and you own {0}")]
    OwnerTrails(Build),
    #[error("{0} can capture, so under must-capture it may not trail")]
    MustCapture(Card),
    #[error("{card} matches {matched}, so under must-pair it may not trail")]
    MustPair { card: Card, matched: Card },
    #[error("you own {build}, so you must still hold {} to take it", card_for(build.value(), *rules))]
    Uncovered { build: Build, rules: Rules },
    #[error("to own both a build of 1 and a build of 14 you must still hold two aces")]
    NeedsTwoAces,
    #[error("a capture needs at least one card from the table")]
    EmptyCapture,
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
    NoSplit { cards: CardSet, value: Value },
    #[error("under hand-values {card} captures as {value} only, so it cannot take {cards}")]
    HandValue { card: Card, value: Value, cards: CardSet },
    #[error("under must-pair a capture with {card} must take {left} too")]
    LeavesMatch { card: Card, left: CardSet },
    #[error("under take-all a capture must leave nothing that {card} could take, but this leaves {left}")]
    LeavesGroup { card: Card, left: CardSet },
    #[error("under no-builds nobody builds")]
    NoBuilds,
    #[error("a build's value is from {allowed}, so it cannot be {value}")]
    ValueOutOfRange { value: u32, allowed: ValueSet },
    #[error("a build needs at least one card from the table")]
    EmptyBuild,
    #[error("to build {value} you must still hold {} after the play", card_for(*value, *rules))]
    ValueNotHeld { value: Value, rules: Rules },
    #[error("a card goes on one build only")]
    SeveralBuilds,
    #[error("under one-build the table holds one build of each value, so the move must take in {0}")]
    SecondBuild(Build),
    #[error("{0} is a multiple build, so its value can never change")]
    RaisesMultiple(Build),
    #[error("{card} on {build} makes {}, not {value}", raised(*card, *build))]
    WrongRaise { card: Card, build: Build, value: Value },
    #[error(
        "{card} on {build} makes {}, not {value}: only the played card counts toward a raise, never loose cards",
        raised(*card, *build)
    )]
    LooseRaise { card: Card, build: Build, value: Value },
    #[error("under no-own-raise you may not raise {0}, which you own")]
    OwnRaise(Build),
}

impl IllegalMove {
    /// A name for the rule, such as `owner-trails`.
    pub fn reason(self) -> &'static str {
        self.into()
    }

    /// The build that the message names, which an interface may show in its own way.
    pub fn build(self) -> Option<Build> {
        use IllegalMove::*;
        match self {
            PartOfBuild(build) | OwnerTrails(build) | SecondBuild(build) | RaisesMultiple(build) | OwnRaise(build) => {
                Some(build)
            }
            Uncovered { build, .. } | BuildInSum { build, .. } | BuildNotSummable { build, .. } => Some(build),
            WrongRaise { build, .. } | LooseRaise { build, .. } => Some(build),
            _ => None,
        }
    }
}

fn raised(card: Card, build: Build) -> u8 {
    card.rank().get() + build.value().get()
}

/// "an 8", "the 10D", or "a 2 other than 2S".
pub fn card_for(value: Value, rules: Rules) -> String {
    let takers = rules.takers(ValueSet::of(value));
    let Some(card) = takers.first() else { return format!("a card of value {value}") };
    if takers.len() == 1 {
        return format!("the {card}");
    }
    let name = match card.rank() {
        Rank::ACE => "an ace".into(),
        rank if rank >= Rank::JACK => ["a jack", "a queen", "a king"][rank.index() - Rank::JACK.index()].into(),
        rank => format!("{} {rank}", if rank.get() == 8 { "an" } else { "a" }),
    };
    (takers.whole_ranks() - takers).into_iter().fold(name, |name, other| format!("{name} other than {other}"))
}

fn face_counts(rules: Rules) -> &'static str {
    match (rules.face_takes(2), rules.face_takes(3)) {
        (true, _) => "one, two or three cards",
        (_, true) => "one or three cards",
        _ => "exactly one card",
    }
}
