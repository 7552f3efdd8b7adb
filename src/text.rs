//! Keeps other people's text as text, wherever it is written.

use sha2::{Digest, Sha256};

/// Escapes text for HTML or SVG content and for quoted attributes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\n' | '\t' => escaped.push(character),
            _ => escaped.push(visible(character)),
        }
    }
    escaped
}

/// One line that is safe for a terminal: no escape sequence, line break or change of direction.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

pub fn is_printable(character: char) -> bool {
    visible(character) == character
}

fn visible(character: char) -> char {
    match character {
        '\n' | '\r' | '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// At most `characters` long, with an ellipsis where it was cut.
pub fn shorten(text: &str, characters: usize) -> String {
    if text.chars().nth(characters).is_none() {
        return text.to_owned();
    }
    text.chars().take(characters.saturating_sub(1)).chain(['…']).collect()
}

/// With one space between words, and none at either end.
pub fn unpadded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// "a", "a and b", "a, b and c".
pub fn list<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalise(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Where `tex` moves the characters that mean something to TeX: the first private-use plane.
const SHIELD: u32 = 0xf0000;

/// Text as TeX. Its punctuation is disguised, and `unshield` restores it once TeX has been read.
pub fn tex(text: &str) -> String {
    let shield = |character: char| {
        char::from_u32(SHIELD + character as u32).filter(|_| character.is_ascii_punctuation())
    };
    format!(
        "\\text{{{}}}",
        printable(text)
            .chars()
            .map(|character| shield(character).unwrap_or(character))
            .collect::<String>()
    )
}

pub fn unshield(text: &str, write: fn(&str) -> String) -> String {
    let mut restored = String::with_capacity(text.len());
    for character in text.chars() {
        match (character as u32)
            .checked_sub(SHIELD)
            .and_then(char::from_u32)
            .filter(char::is_ascii_punctuation)
        {
            Some(punctuation) => restored.push_str(&write(punctuation.encode_utf8(&mut [0]))),
            None => restored.push(character),
        }
    }
    restored
}

/// Removes the indentation that all lines share.
pub fn dedent(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    text.lines().map(|line| &line[least.min(indent(line))..]).collect::<Vec<_>>().join("\n")
}

/// Whether a word is in a list that single spaces separate.
pub fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Stands for something too long to record whole, so that a change to it is still named.
pub fn digest(text: &str) -> String {
    let start: String =
        Sha256::digest(text)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("digest {start}")
}

/// A list of about `most` items, that counts the rest.
pub fn some_of(mut items: Vec<String>, most: usize) -> Option<String> {
    if items.len().saturating_sub(1) > most {
        let others = items.split_off(most).len();
        items.push(format!("{} more", crate::number::count(others)));
    }
    (!items.is_empty()).then(|| list(&items))
}

/// What two spellings of a name share: its letters in lower case, without spaces, `_` or `-`.
pub fn bare_letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !" _-".contains(*character)).flat_map(char::to_lowercase)
}
