//! The names of labels and of works.

use super::item::HOLE;
use crate::markdown::numbered::Numbered;
use crate::placeholder;

const LONGEST_NAME: usize = 200;

/// The name that starts the text. As in pandoc, punctuation belongs to it only between letters or digits.
pub fn name(text: &str) -> &str {
    let is_letter =
        |c: char| c.is_alphanumeric() || c == '_' || c == HOLE || placeholder::is_reserved(c);
    let mut end = 0;
    for (at, character) in text.char_indices().take(LONGEST_NAME) {
        if is_letter(character) {
            end = at + character.len_utf8();
        } else if at != end || at == 0 || !":.-+/".contains(character) {
            break;
        }
    }
    // A last `_` closes emphasis.
    text[..end].trim_end_matches('_')
}

pub fn is_label(name: &str) -> bool {
    Numbered::of(name).is_some()
}

/// Whether an `@` before it would take all of it.
pub fn is_key(text: &str) -> bool {
    name(text) == text
}

/// The name in a leading `{#fig-x}`, and the length of the whole.
pub fn label_name(text: &str) -> Option<(&str, usize)> {
    let name = name(text.strip_prefix("{#")?);
    (is_label(name) && text[2 + name.len()..].starts_with('}')).then_some((name, name.len() + 3))
}
