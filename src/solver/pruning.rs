//! The ways in which the search saves work, and what each needs of the rules. `docs/solver-proofs.md` has their proofs.
//!
//! Each need is a list of the house rules that have the property, so a pruning is off under a rule that is added later.

use strum::VariantArray;

use crate::cards::{CardSet, Rank};
use crate::round::{Position, Score};
use crate::rules::HouseRule::*;
use crate::rules::HouseRules;

#[derive(Clone, Copy, Debug, VariantArray)]
pub enum Pruning {
    Bounds,
    ReachBySums,
    /// The four that follow build on this one.
    SafePairs,
    SafeBuilds,
    BlockedSweeps,
    WaitingFaces,
    LastCapture,
    LastPlay,
    EquivalentCards,
    RichestCapture,
    Transpositions,
    DeadCards,
    LooseSpades,
    Dominance,
    Endgame,
}

/// A turn has the standard moves, or fewer builds, or a few more ways to trail or to build on one's own value.
const STANDARD_CAPTURES: HouseRules = HouseRules::of(&[CarryTies, CountOut, Draw, Partners, Spade])
    .and(&[NoLastSweeps, Sweeps, SweepsCancel])
    .and(&[FacesThree, MergeBuilds, NoBuilds, NoOwnRaise, OneBuild, OwnerTrails]);
/// Only a card of its value takes a build, and only one card from a hand raises it.
const WHOLE_BUILDS: HouseRules = STANDARD_CAPTURES.and(&[FacesAny, HandValues, LowAces, Royal]);
/// A player may trail, or take as little as it likes.
const FREE_TO_WAIT: HouseRules = WHOLE_BUILDS.and(&[BuildSums, LooseRaise]);
/// On the table, suits matter only to the score, and points are good to have.
const RANKS_ALONE: HouseRules = FREE_TO_WAIT.and(&[MustCapture, MustPair, TakeAll]);
/// The moves depend only on the hand and on the table cards within its reach, and a capture only adds to a pile.
const LOCAL: HouseRules = RANKS_ALONE.and(&[Misere]);

impl Pruning {
    /// `is_for_game` says whether the game's outcome comes before the lead.
    fn is_sound(self, position: &Position, is_for_game: bool) -> bool {
        let (rules, is_two_sided) = (position.rules, position.sides() == 2);
        // Counted out, each prize comes at its own step, so no card stands for another.
        let points_are_alike = !(is_for_game && rules.has(CountOut));
        match self {
            Pruning::Endgame => true,
            Pruning::Bounds | Pruning::ReachBySums | Pruning::Transpositions | Pruning::Dominance => {
                rules.has_only(LOCAL)
            }
            Pruning::EquivalentCards | Pruning::DeadCards => rules.has_only(LOCAL) && points_are_alike,
            // A spade counts only toward the majority, and the proofs have margins for that.
            Pruning::LooseSpades => {
                rules.has_only(LOCAL) && points_are_alike && !rules.has(Spade) && (is_two_sided || !is_for_game)
            }
            Pruning::SafePairs | Pruning::BlockedSweeps | Pruning::LastCapture => rules.has_only(FREE_TO_WAIT),
            Pruning::SafeBuilds => rules.has_only(WHOLE_BUILDS),
            // A face card takes an odd number of its rank.
            Pruning::WaitingFaces => rules.has_only(FREE_TO_WAIT) && !rules.has(FacesAny),
            // Under `misere`, a last card that can capture must.
            Pruning::LastPlay => rules.has_only(LOCAL) && is_two_sided,
            Pruning::RichestCapture => {
                rules.has_only(RANKS_ALONE) && is_two_sided && points_are_alike && is_big_casino_richest(position)
            }
        }
    }
}

/// Whether the ten of diamonds is worth as much as any ten of spades could be.
fn is_big_casino_richest(position: &Position) -> bool {
    let (tens, rules) = (CardSet::of_rank(Rank::TEN), position.rules);
    let Score { big_casino, spades, .. } = Score::of_cards(tens, rules);
    big_casino >= spades + position.prizes().spades
}

/// A set of prunings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prunings(u16);

impl Prunings {
    pub const ALL: Prunings = Prunings(u16::MAX);
    #[cfg(test)]
    pub const NONE: Prunings = Prunings(0);

    #[inline(always)]
    pub fn has(self, pruning: Pruning) -> bool {
        self.0 >> pruning as u8 & 1 != 0
    }

    pub fn without(self, pruning: Pruning) -> Prunings {
        Prunings(self.0 & !(1 << pruning as u8))
    }

    /// Those of the set that are sound from this position on.
    pub fn sound_for(self, position: &Position, is_for_game: bool) -> Prunings {
        let all = Pruning::VARIANTS.iter().copied();
        all.filter(|pruning| !pruning.is_sound(position, is_for_game)).fold(self, Prunings::without)
    }
}
