//! Tells the kinds of line apart, and cuts each into its parts.

use crate::notation::plain;

/// A word that starts a line, with a colon after it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Keyword {
    Seats,
    Rules,
    Scores,
    Pot,
    Dealer,
    Table,
    Start,
}

pub const HOLDS: &str = "holds";

pub enum Line<'a> {
    Field(Keyword, &'a str),
    Holds { name: String, cards: String },
    Play { name: Option<&'a str>, text: &'a str },
}

impl Line<'_> {
    /// `None` for a comment or a blank line.
    pub fn read(typed: &str) -> Option<Line<'_>> {
        let text = trimmed(split_comment(typed).0);
        let labelled = split_at_colon(text);
        if let Some((keyword, value)) = labelled.and_then(|(label, value)| Some((words(label).parse().ok()?, value))) {
            return Some(Line::Field(keyword, value));
        }
        let all = words(text);
        if all.split(' ').any(|word| word.eq_ignore_ascii_case(HOLDS)) {
            let mut words = all.split(' ');
            let name = Vec::from_iter(words.by_ref().take_while(|word| !word.eq_ignore_ascii_case(HOLDS))).join(" ");
            return Some(Line::Holds { name, cards: Vec::from_iter(words).join(" ") });
        }
        let (name, text) = labelled.map_or((None, text), |(name, text)| (Some(name), text));
        (name.is_some() || !all.is_empty()).then_some(Line::Play { name, text })
    }
}

/// Each line's kind, which is its keyword, `holds` or `play`, then its text and its comment.
pub fn outline(text: &str) -> impl Iterator<Item = (Option<&'static str>, &str, &str)> {
    lines(text).map(|typed| {
        let kind = Line::read(typed).map(|line| match line {
            Line::Field(keyword, _) => keyword.into(),
            Line::Holds { .. } => HOLDS,
            Line::Play { .. } => "play",
        });
        let (text, comment) = split_comment(typed);
        (kind, text, comment)
    })
}

fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find(|c| plain(c) == Some('#')).unwrap_or(line.len()))
}

/// Whether a text is meant as a record, and not as a position, which has `table`, `rules` and `pot` too.
pub fn is_record(text: &str) -> bool {
    let mut has_field = false;
    let verdict = lines(text).filter_map(Line::read).find_map(|line| match line {
        Line::Field(Keyword::Seats | Keyword::Start | Keyword::Dealer, _) => Some(true),
        Line::Field(_, rest) => {
            has_field = true;
            split_at_colon(rest).map(|_| false)
        }
        Line::Play { name: Some(name), .. } => Some(words(name).parse::<u8>().is_ok()),
        Line::Play { .. } | Line::Holds { .. } => Some(has_field),
    });
    verdict.unwrap_or(false)
}

/// The lines of a text, with any kind of line break between them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        let is_break = |c| matches!(plain(c), Some('\n' | '\r'));
        line.strip_suffix(is_break).unwrap_or(line).split(is_break)
    })
}

/// The text in its plain form, with one space between its words.
pub fn words(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for c in text.chars().filter_map(plain) {
        if !(c.is_whitespace() || is_quote(c) || matches!(c, ',' | ':')) {
            words.push(c);
        } else if !(words.is_empty() || words.ends_with(' ')) {
            words.push(' ');
        }
    }
    words.truncate(words.trim_end().len());
    words
}

/// The text without the spaces, empty cells and quotes that an editor or a spreadsheet puts around it.
pub fn trimmed(mut text: &str) -> &str {
    let is_filler = |c| c != '\u{FE0F}' && plain(c).is_none_or(|c| c.is_whitespace() || matches!(c, ',' | ';'));
    loop {
        text = text.trim_matches(|c| !is_quote(c) && is_filler(c));
        match text.strip_prefix(is_quote).and_then(|text| text.strip_suffix(is_quote)) {
            Some(inside) => text = inside,
            None => return text,
        }
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '«' | '»' | '\u{2018}'..='\u{201F}')
}

fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    text.split_once(|c| plain(c) == Some(':'))
}
