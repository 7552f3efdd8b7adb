//! Text as Markdown that shows exactly that text.

use crate::text;

/// It is safe anywhere in a line, a heading or a table's cell, here and on GitHub.
pub fn literal(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    let characters: Vec<char> = text::printable(text).chars().collect();
    let first = characters.iter().take_while(|c| **c == ' ').count();
    let digits = first + characters[first..].iter().take_while(|c| c.is_ascii_digit()).count();
    for (at, &character) in characters.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|at| characters[at]), characters.get(at + 1));
        let is_marker = after.is_none_or(|next| *next == ' ');
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '$' | '~' | '{' => true,
            '_' => {
                !(before.is_some_and(char::is_alphanumeric)
                    && after.is_some_and(|next| next.is_alphanumeric()))
            }
            '@' => !before.is_some_and(char::is_alphanumeric),
            '&' => after.is_none_or(|next| *next != ' '),
            '#' => before.is_none_or(|before| before == ' '),
            '>' | '=' => at == first,
            '-' | '+' => at == first && (is_marker || after == Some(&'-')),
            '.' | ')' => at == digits && digits > first && is_marker,
            _ => false,
        };
        markdown.extend(is_markup.then_some('\\'));
        markdown.push(character);
    }
    markdown
}
