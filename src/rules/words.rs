//! The word list: every house rule, every setting and every named game. `docs/rules.md` says what each means.

use std::ops::RangeInclusive;

/// Declares an enum together with the word for each variant. The words are sorted.
macro_rules! words {
    ($(#[$doc:meta])* $Name:ident { $($Variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $Name {
            $($Variant,)*
        }

        impl $Name {
            pub const WORDS: [($Name, &str); [$($word),*].len()] = [$(($Name::$Variant, $word)),*];

            pub fn all() -> impl Iterator<Item = $Name> + Clone {
                $Name::WORDS.iter().map(|&(variant, _)| variant)
            }

            pub const fn word(self) -> &'static str {
                $Name::WORDS[self as usize].1
            }
        }
    };
}

words! {
    /// A rule that is in force or not.
    HouseRule {
        BuildSums = "build-sums",
        CarryTies = "carry-ties",
        CountOut = "count-out",
        Draw = "draw",
        FacesAny = "faces-any",
        FacesThree = "faces-three",
        HandValues = "hand-values",
        LooseRaise = "loose-raise",
        LowAces = "low-aces",
        MergeBuilds = "merge-builds",
        Misere = "misere",
        MustCapture = "must-capture",
        MustPair = "must-pair",
        NoBuilds = "no-builds",
        NoLastSweeps = "no-last-sweeps",
        NoOwnRaise = "no-own-raise",
        OneBuild = "one-build",
        OwnerTrails = "owner-trails",
        Partners = "partners",
        Royal = "royal",
        Spade = "spade",
        Sweeps = "sweeps",
        SweepsCancel = "sweeps-cancel",
        TakeAll = "take-all",
    }
}

words! {
    /// A rule that has a number, and is written as in `target=11`.
    Setting {
        BigCasino = "big-casino",
        Cards = "cards",
        LastCapture = "last-capture",
        LittleCasino = "little-casino",
        Spades = "spades",
        SweepsUntil = "sweeps-until",
        Target = "target",
    }
}

/// Each name with the words that it stands for.
pub const NAMED_GAMES: [(&str, &str); 5] = [
    ("byggkasino", "hand-values sweeps"),
    ("finnish", "hand-values no-builds cards=1 spades=2 carry-ties sweeps-cancel no-last-sweeps target=16"),
    ("laisto", "hand-values no-builds misere must-capture cards=1 spades=2 sweeps target=16"),
    ("norwegian", "hand-values cards=1 last-capture=1 sweeps target=16"),
    ("swedish", "royal no-builds cards=1 spades=2 last-capture=1 sweeps target=16"),
];

impl HouseRule {
    /// The pairs that cannot be in force together.
    pub const CONFLICTS: [(HouseRule, HouseRule); 7] = [
        (HouseRule::CountOut, HouseRule::Misere),
        (HouseRule::FacesAny, HouseRule::FacesThree),
        (HouseRule::FacesAny, HouseRule::HandValues),
        (HouseRule::FacesAny, HouseRule::Royal),
        (HouseRule::FacesThree, HouseRule::HandValues),
        (HouseRule::FacesThree, HouseRule::Royal),
        (HouseRule::HandValues, HouseRule::Royal),
    ];

    /// The rule that is in force whenever this one is.
    pub const fn brings(self) -> Option<HouseRule> {
        match self {
            HouseRule::LowAces => Some(HouseRule::Royal),
            HouseRule::Misere => Some(HouseRule::MustCapture),
            HouseRule::NoLastSweeps | HouseRule::SweepsCancel => Some(HouseRule::Sweeps),
            _ => None,
        }
    }
}

impl Setting {
    /// The numbers that it may be given.
    pub const fn range(self) -> RangeInclusive<u16> {
        match self {
            Setting::SweepsUntil | Setting::Target => 1..=u16::MAX,
            _ => 0..=20,
        }
    }

    /// Its number when none is given, which `spade` can change. For `sweeps-until`, 0 stands for no limit.
    pub(super) const fn default(self, under_spade: bool) -> u16 {
        match (self, under_spade) {
            (Setting::Cards, _) => 3,
            (Setting::BigCasino, _) => 2,
            (Setting::LittleCasino, _) | (Setting::Spades, false) => 1,
            (Setting::LastCapture | Setting::SweepsUntil, _) | (Setting::Spades, true) => 0,
            (Setting::Target, false) => 21,
            (Setting::Target, true) => 61,
        }
    }

    /// The rule that is in force whenever this is given.
    pub const fn brings(self) -> Option<HouseRule> {
        if matches!(self, Setting::SweepsUntil) { Some(HouseRule::Sweeps) } else { None }
    }

    /// The rule beside which this cannot be given.
    pub const fn conflict(self) -> Option<HouseRule> {
        if matches!(self, Setting::Spades) { Some(HouseRule::Spade) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_sorted_and_fit_the_flags() {
        assert!(HouseRule::WORDS.is_sorted_by_key(|(_, word)| word));
        assert!(Setting::WORDS.is_sorted_by_key(|(_, word)| word));
        assert!(HouseRule::all().all(|rule| (rule as u32) < u32::BITS));
    }
}
