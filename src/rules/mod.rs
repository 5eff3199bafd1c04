//! The house rules in force, as data that the rest of the core reads.

use crate::cards::{ACE, Card, CardSet};

/// What an ace may count under `royal`, besides 1.
pub const HIGH_ACE: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseRule {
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
}

impl HouseRule {
    /// Every house rule with its word, sorted by word.
    pub const WORDS: [(HouseRule, &str); 12] = [
        (HouseRule::BuildSums, "build-sums"),
        (HouseRule::Draw, "draw"),
        (HouseRule::FacesAny, "faces-any"),
        (HouseRule::FacesThree, "faces-three"),
        (HouseRule::MergeBuilds, "merge-builds"),
        (HouseRule::MustCapture, "must-capture"),
        (HouseRule::NoOwnRaise, "no-own-raise"),
        (HouseRule::OwnerTrails, "owner-trails"),
        (HouseRule::Partners, "partners"),
        (HouseRule::Royal, "royal"),
        (HouseRule::Spade, "spade"),
        (HouseRule::Sweeps, "sweeps"),
    ];

    /// The pairs that cannot be in force together.
    pub const CONFLICTS: [(HouseRule, HouseRule); 3] = [
        (HouseRule::FacesAny, HouseRule::FacesThree),
        (HouseRule::FacesAny, HouseRule::Royal),
        (HouseRule::FacesThree, HouseRule::Royal),
    ];

    pub const fn word(self) -> &'static str {
        HouseRule::WORDS[self as usize].1
    }
}

/// A set of house rules and the score that ends the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    flags: u16,
    /// 0 stands for the default, so that equal rules have equal fields.
    target: u16,
}

impl Rules {
    pub const STANDARD: Rules = Rules { flags: 0, target: 0 };

    /// Does not look for [`HouseRule::CONFLICTS`].
    pub fn new(house_rules: impl IntoIterator<Item = HouseRule>, target: Option<u16>) -> Rules {
        let rules = Rules { flags: house_rules.into_iter().fold(0, |flags, rule| flags | 1 << rule as u16), target: 0 };
        Rules { target: target.filter(|&target| target != rules.target()).unwrap_or(0), ..rules }
    }

    #[inline(always)]
    pub const fn has(self, rule: HouseRule) -> bool {
        self.flags >> rule as u16 & 1 != 0
    }

    /// The house rules in force, sorted by word.
    pub fn house_rules(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::WORDS.into_iter().map(|(rule, _)| rule).filter(move |&rule| self.has(rule))
    }

    /// Whether a round is played and scored with no house rule. The target plays no part in a round.
    #[inline(always)]
    pub const fn is_standard_round(self) -> bool {
        self.flags == 0
    }

    pub fn target(self) -> u16 {
        self.custom_target().unwrap_or(if self.has(HouseRule::Spade) { 61 } else { 21 })
    }

    /// The target, if it is not the default.
    pub fn custom_target(self) -> Option<u16> {
        (self.target != 0).then_some(self.target)
    }

    /// The highest value that a build may have.
    #[inline(always)]
    pub const fn max_value(self) -> u8 {
        if self.has(HouseRule::Royal) { HIGH_ACE } else { 10 }
    }

    /// The cards that have a number; the others are face cards.
    #[inline(always)]
    pub const fn number_cards(self) -> CardSet {
        if self.has(HouseRule::Royal) { CardSet::ALL } else { CardSet::below_rank(11) }
    }

    /// Whether `card` may count 14.
    #[inline(always)]
    pub const fn is_high_ace(self, card: Card) -> bool {
        self.has(HouseRule::Royal) && card.rank() == ACE
    }

    /// The cards that whoever holds `hand` might take or build on: its face ranks, and the numbers up to its highest.
    #[inline(always)]
    pub fn reach(self, hand: CardSet) -> CardSet {
        if self.has(HouseRule::Royal) && hand.intersects(CardSet::ACES) {
            return CardSet::ALL;
        }
        let ranks = hand.whole_ranks();
        let numbers = (ranks & self.number_cards()).0;
        ranks | CardSet((1 << (numbers | 1).ilog2()) - 1)
    }

    /// Whether a face card may take this many cards of its rank.
    #[inline(always)]
    pub const fn face_takes(self, count: u32) -> bool {
        match count {
            1 => true,
            2 => self.has(HouseRule::FacesAny),
            3 => self.has(HouseRule::FacesAny) || self.has(HouseRule::FacesThree),
            _ => false,
        }
    }

    #[inline(always)]
    pub const fn side_of(self, seat: u8) -> u8 {
        if self.has(HouseRule::Partners) { seat % 2 } else { seat }
    }

    #[inline(always)]
    pub const fn sides(self, players: u8) -> u8 {
        if self.has(HouseRule::Partners) { 2 } else { players }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_sorted_and_in_the_order_of_the_enum() {
        assert!(HouseRule::WORDS.is_sorted_by_key(|(_, word)| word));
        assert!(HouseRule::WORDS.iter().all(|&(rule, word)| rule.word() == word));
    }

    #[test]
    fn naming_the_default_target_changes_nothing() {
        assert_eq!(Rules::new([], Some(21)), Rules::STANDARD);
        assert_eq!(Rules::new([HouseRule::Spade], Some(61)).custom_target(), None);
        assert_eq!(Rules::new([HouseRule::Spade], Some(21)).target(), 21);
    }
}
