//! The rules in force, and what they come to.
//!
//! `words` lists the house rules and the named games. `values` says what each card counts and can take, `prizes` what
//! scores, and `sides` who plays with whom.

mod prizes;
mod sides;
mod values;
mod words;

pub use prizes::{Pot, Prizes, has_majority};
pub use sides::{MAX_PLAYERS, Seat, Side};
pub use values::HIGH_ACE;
pub use words::{HouseRule, NAMED_GAMES, Setting};

/// A set of house rules, and the number of each [`Setting`].
///
/// ```
/// use casino::rules::{HouseRule, Rules, Setting};
///
/// let rules: Rules = "byggkasino target=11".parse()?;
/// assert!(rules.has(HouseRule::HandValues));
/// assert_eq!(rules.get(Setting::Target), 11);
/// assert_eq!(rules.to_string(), "hand-values sweeps target=11");
/// # Ok::<(), casino::error::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    flags: u32,
    settings: [u16; Setting::WORDS.len()],
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

const fn flags_of(house_rules: &[HouseRule]) -> u32 {
    match house_rules {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u8 | flags_of(rest),
    }
}

impl Rules {
    pub const STANDARD: Rules = Rules::of_flags(0);

    /// Those house rules and the ones that they bring, with every setting at its default. It does not look for
    /// [`HouseRule::CONFLICTS`].
    pub fn new(house_rules: impl IntoIterator<Item = HouseRule>) -> Rules {
        let all = house_rules.into_iter().flat_map(|rule| [rule].into_iter().chain(rule.brings()));
        Rules::of_flags(all.fold(0, |flags, rule| flags | flags_of(&[rule])))
    }

    const fn of_flags(flags: u32) -> Rules {
        let (mut rules, mut index) = (Rules { flags, settings: [0; Setting::WORDS.len()] }, 0);
        while index < rules.settings.len() {
            rules.settings[index] = Setting::WORDS[index].0.default(rules.has(HouseRule::Spade));
            index += 1;
        }
        rules
    }

    /// The same rules with one setting changed. `number` is in the setting's range.
    pub fn with(mut self, setting: Setting, number: u16) -> Rules {
        self.flags |= flags_of(setting.brings().as_slice());
        self.settings[setting as usize] = number;
        self
    }

    #[inline(always)]
    pub const fn has(self, rule: HouseRule) -> bool {
        self.flags >> rule as u8 & 1 != 0
    }

    /// Whether every house rule in force is among `known`. A shortcut that lists the rules under which it is sound is
    /// then off under any that is added later.
    #[inline(always)]
    pub const fn has_only(self, known: HouseRules) -> bool {
        self.flags & !known.0 == 0
    }

    #[inline(always)]
    pub const fn get(self, setting: Setting) -> u16 {
        self.settings[setting as usize]
    }

    /// The house rules in force, sorted by word.
    pub fn house_rules(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::all().filter(move |&rule| self.has(rule))
    }

    /// The settings that are not at their default, sorted by word.
    pub fn custom_settings(self) -> impl Iterator<Item = (Setting, u16)> {
        let all = Setting::all().map(move |setting| (setting, self.get(setting)));
        all.filter(move |&(setting, number)| number != setting.default(self.has(HouseRule::Spade)))
    }

    /// Whether a round is played and scored with no house rule. The target plays no part in a round.
    #[inline(always)]
    pub fn is_standard_round(mut self) -> bool {
        self.settings[Setting::Target as usize] = Rules::STANDARD.get(Setting::Target);
        self == Rules::STANDARD
    }

    /// The rules of a round that is dealt when the sides have `scores`.
    pub fn of_round(mut self, scores: &[u32]) -> Rules {
        let limit = self.get(Setting::SweepsUntil);
        if limit != 0 && scores.iter().any(|&score| score >= limit.into()) {
            self.flags &= !flags_of(&[HouseRule::Sweeps, HouseRule::SweepsCancel, HouseRule::NoLastSweeps]);
            self.settings[Setting::SweepsUntil as usize] = 0;
        }
        self
    }
}

/// A fixed list of house rules, for [`Rules::has_only`].
#[derive(Clone, Copy)]
pub struct HouseRules(u32);

impl HouseRules {
    pub const fn of(house_rules: &[HouseRule]) -> HouseRules {
        HouseRules(flags_of(house_rules))
    }

    pub const fn and(self, house_rules: &[HouseRule]) -> HouseRules {
        HouseRules(self.0 | flags_of(house_rules))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn naming_a_default_changes_nothing() {
        let spade = Rules::new([HouseRule::Spade]);
        assert_eq!(Rules::STANDARD.with(Setting::Target, 21), Rules::STANDARD);
        assert_eq!(spade.with(Setting::Target, 61), spade);
        assert!(spade.with(Setting::Target, 21).custom_settings().eq([(Setting::Target, 21)]));
    }
}
