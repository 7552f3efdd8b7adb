//! A word, number, hole or mark.

use std::ops::Range;

use super::class::Classes;
use super::lexicon::{Keys, NO_KEYS};
use super::result::Form;

#[derive(Clone, Debug)]
pub struct Token {
    /// Bytes of the passage's text.
    pub span: Range<usize>,
    pub keys: Keys,
    pub classes: Classes,
    pub amount: Option<Amount>,
}

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub value: Option<f64>,
    pub form: Form,
}

impl Token {
    /// A token that no pattern can name, except by class.
    pub fn opaque(span: Range<usize>, classes: Classes) -> Self {
        Self { span, keys: NO_KEYS, classes, amount: None }
    }

    /// Whether it is in any of the classes.
    pub fn is(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }
}

/// The end of a word, or of a name such as x1, `hw1_utils.py` or v1.3.
pub fn word_end(text: &str, start: usize) -> usize {
    let is_inside =
        |c: char| c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36f}').contains(&c);
    let mut end = start;
    loop {
        end = text[end..].find(|c| !is_inside(c)).map_or(text.len(), |length| end + length);
        match text.as_bytes()[end..] {
            [b'.' | b'@', b'a'..=b'z', ..] => end += 1,
            // A version such as v1.3, or a reference such as B.2.
            [b'.', b'0'..=b'9', ..]
                if end == start + 1 || text[..end].ends_with(char::is_numeric) =>
            {
                end += 1
            }
            _ => return end,
        }
    }
}
