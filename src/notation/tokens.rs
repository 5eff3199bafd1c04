//! Cuts typed text into words and punctuation, dropping all that makes no difference to its meaning.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::text::quoted;

/// The most characters in one text, comments included. A whole position takes about 300.
pub const MAX_TEXT: usize = 100_000;

pub fn too_long() -> Error {
    Error::Notation(format!("the text is too long: the limit is {MAX_TEXT} characters"))
}

/// Text without comments, in which each kind of space, dash and line break has one form.
pub struct Text(String);

impl Text {
    pub fn new(typed: &str) -> Result<Text> {
        if typed.len() > MAX_TEXT && typed.chars().nth(MAX_TEXT).is_some() {
            return Err(too_long());
        }
        let mut text = String::with_capacity(typed.len());
        let mut in_comment = false;
        for c in typed.replace("\r\n", "\n").chars().filter_map(plain) {
            in_comment = c == '#' || (in_comment && c != '\n');
            if !in_comment {
                text.push(c);
            }
        }
        Ok(Text(text))
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        let has_lines = self.0.trim_end().contains('\n');
        let mut tokens = Vec::new();
        for (index, line) in self.0.split('\n').enumerate() {
            let token = |text| Token { text, line: has_lines.then_some(index + 1) };
            for piece in line.split(' ').flat_map(|word| word.split_inclusive(is_punctuation)) {
                let (word, mark) = piece.split_at(piece.trim_end_matches(is_punctuation).len());
                tokens.extend([word, mark].into_iter().filter(|text| !text.is_empty()).map(token));
            }
        }
        tokens
    }
}

fn is_punctuation(c: char) -> bool {
    matches!(c, ':' | ';' | '/' | '[' | ']' | '(' | ')' | '=' | '@')
}

/// What a typed character stands for, if anything.
fn plain(c: char) -> Option<char> {
    match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        ',' | '"' | '\'' | '`' | '«' | '»' | '\u{2018}'..='\u{201F}' => Some(' '),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        // Invisible: the soft hyphen, zero-width and direction marks, emoji selectors and the byte-order mark.
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => None,
        '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        // The full-width ASCII of East Asian keyboards.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0).and_then(plain),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// A word or a punctuation mark.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Counted from 1, if the text has several.
    pub line: Option<usize>,
}

impl Token<'_> {
    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    /// A number in digits alone.
    pub fn number(self) -> Option<u32> {
        self.text.parse().ok().filter(|_| !self.text.starts_with('+'))
    }

    /// The nearest of `words`.
    pub fn nearest<'w>(self, words: impl IntoIterator<Item = &'w str>) -> &'w str {
        let typed: String = self.text.chars().take(30).flat_map(char::to_lowercase).collect();
        let likeness = |word: &str| strsim::jaro_winkler(&typed, word);
        words.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
    }

    /// The error for a token that cannot be read. `complaint` continues a sentence that starts with the token.
    pub fn unreadable(self, complaint: impl Display) -> Error {
        Error::Notation(self.locate(format_args!("{} {complaint}", quoted(self.text))))
    }

    /// The error for a token that can be read, but that the rules do not allow.
    pub fn invalid(self, message: impl Display) -> Error {
        Error::InvalidPosition(self.locate(message))
    }

    pub fn locate(self, message: impl Display) -> String {
        match self.line {
            Some(line) => format!("line {line}: {message}"),
            None => message.to_string(),
        }
    }
}

/// The error for text with no token in it.
pub fn empty(what: &str, example: &str) -> Error {
    Error::Notation(format!("the text is empty: expected {what}, such as '{example}'"))
}
