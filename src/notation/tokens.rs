//! Cuts typed text into words and punctuation, dropping all that makes no difference to its meaning.

use std::borrow::Cow;
use std::fmt::Display;

use crate::error::{Error, Result};
use crate::text::{joined, quoted};

/// The most characters in one text, comments included. A whole position takes about 300.
pub const MAX_TEXT: usize = 100_000;

pub fn too_long() -> Error {
    Error::Notation(format!("the text is too long: the limit is {MAX_TEXT} characters"))
}

/// Text in which each kind of space, quote, dash and line break has an ASCII form.
pub struct Text<'a>(Cow<'a, str>);

impl Text<'_> {
    pub fn new(typed: &str) -> Result<Text<'_>> {
        if typed.len() > MAX_TEXT && typed.chars().nth(MAX_TEXT).is_some() {
            return Err(too_long());
        }
        Ok(Text(if typed.is_ascii() { typed.into() } else { typed.chars().filter_map(plain).collect() }))
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        let (text, bytes) = (&*self.0, self.0.as_bytes());
        let class = |at: usize| bytes.get(at).map_or(Class::LineBreak, |&byte| CLASSES[usize::from(byte)]);
        let mut tokens = Vec::with_capacity(bytes.len() / 2 + 1);
        let (mut at, mut line, mut starts_cell) = (0, 0, false);
        while at < bytes.len() {
            let start = at;
            at += 1;
            match class(start) {
                Class::Letter => {
                    while class(at) == Class::Letter {
                        at += 1;
                    }
                }
                Class::Mark => {}
                separator => {
                    starts_cell |= separator == Class::CellBreak;
                    line += u32::from(separator == Class::LineBreak && !bytes[start..].starts_with(b"\r\n"));
                    while separator == Class::Comment && class(at) != Class::LineBreak {
                        at += 1;
                    }
                    continue;
                }
            }
            tokens.push(Token { text: &text[start..at], line, starts_cell: std::mem::take(&mut starts_cell) });
            // One space follows most tokens, and skipping it here spares a branch that is hard to predict.
            at += usize::from(bytes.get(at) == Some(&b' '));
        }
        if tokens.last().is_some_and(|last| last.line > 0) {
            tokens.iter_mut().for_each(|token| token.line += 1);
        }
        tokens
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    /// A token by itself.
    Mark,
    Space,
    /// A space that a spreadsheet also puts between cells.
    CellBreak,
    LineBreak,
    Comment,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Letter; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b':' | b';' | b'/' | b'[' | b']' | b'(' | b')' | b'=' | b'@' => Class::Mark,
            b' ' | b'\x0B' | b'\x0C' | b'"' | b'\'' | b'`' => Class::Space,
            b'\t' | b',' => Class::CellBreak,
            b'\n' | b'\r' => Class::LineBreak,
            b'#' => Class::Comment,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

/// What a typed character stands for, if anything.
#[inline]
pub fn plain(c: char) -> Option<char> {
    match c {
        _ if c.is_ascii() => Some(c),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '«' | '»' | '\u{2018}'..='\u{201F}' => Some(' '),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        // Invisible: the soft hyphen, zero-width and direction marks, emoji selectors and the byte-order mark.
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => None,
        '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        // The full-width ASCII of East Asian keyboards.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// A word or a punctuation mark.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Counted from 1 if the text has several, and otherwise 0.
    pub line: u32,
    /// Whether a tab or a comma comes before it.
    pub starts_cell: bool,
}

impl Token<'_> {
    #[inline]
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

    /// The error for a token that is none of `words`. It suggests a near miss, or else lists them all.
    pub fn unknown(self, what: &str, words: &[impl AsRef<str>]) -> Error {
        let words = words.iter().map(AsRef::as_ref);
        let typed: String = self.text.chars().take(30).flat_map(char::to_lowercase).collect();
        let slips = |word: &str| {
            let word = word.trim_end_matches("=N");
            let slips = strsim::damerau_levenshtein(&typed, word);
            // Two slips can turn a word into its opposite, as in "nosweeps".
            let is_negated = ["no", "un"].iter().any(|no| typed.starts_with(no) && !word.starts_with(no));
            (slips <= 1 || (slips == 2 && word.len() > 4 && !is_negated)).then_some(slips)
        };
        match words.clone().filter_map(|word| Some((slips(word)?, word))).min_by_key(|&(slips, _)| slips) {
            Some((_, word)) => self.unreadable(format_args!("is not {what}; did you mean '{word}'?")),
            None => self.unreadable(format_args!("is not {what}; the words are {}", joined(words, ", "))),
        }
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
            0 => message.to_string(),
            line => format!("line {line}: {message}"),
        }
    }
}

/// The error for text with no token in it.
pub fn empty(what: &str, example: &str) -> Error {
    Error::Notation(format!("the text is empty: expected {what}, such as '{example}'"))
}
