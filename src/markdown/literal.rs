//! Text as Markdown that shows exactly that text, here, on GitHub and in pandoc.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::text;

const UNSAFE_IN_AN_ADDRESS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'<').add(b'>').add(b'(').add(b')').add(b'\\').add(b'"').add(b'|');

/// It is safe anywhere: at the start of a line, in a heading or in a table's cell.
pub fn literal(text: &str) -> String {
    escaped(text, true)
}

/// For text that does not start a line.
pub fn within_line(text: &str) -> String {
    escaped(text, false)
}

/// For text among raw HTML, where a backslash would show.
pub(super) fn html(text: &str) -> String {
    let character = |c: char| {
        if "\\`*_[]|$~@".contains(c) { format!("&#{};", c as u32) } else { c.to_string() }
    };
    text::escape(text).chars().map(character).collect()
}

/// Markdown, for a cell of a table.
pub(super) fn cell(markdown: &str) -> String {
    markdown.replace("\\|", "|").replace('|', "\\|")
}

pub fn code(code: &str) -> String {
    let fence = "`".repeat(longest_fence(code) + 1);
    let gap = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
    format!("{fence}{gap}{code}{gap}{fence}")
}

pub fn code_block(code: &str, language: &str) -> String {
    let code = &code.replace(|c| !text::is_printable(c) && c != '\n' && c != '\t', "\u{fffd}");
    let fence = "`".repeat(longest_fence(code).max(2) + 1);
    format!(
        "{fence}{}\n{}\n{fence}",
        language.replace(['`', '\n'], ""),
        code.trim_end_matches('\n')
    )
}

fn longest_fence(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// For the target of a link or an image.
pub fn address(address: &str) -> String {
    utf8_percent_encode(address, UNSAFE_IN_AN_ADDRESS).to_string()
}

fn escaped(text: &str, starts_line: bool) -> String {
    let mut markdown = String::with_capacity(text.len());
    let characters: Vec<char> = text::printable(text).chars().collect();
    let first = characters.iter().take_while(|c| **c == ' ').count();
    let digits = first + characters[first..].iter().take_while(|c| c.is_ascii_digit()).count();
    for (at, &character) in characters.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|at| characters[at]), characters.get(at + 1));
        let is_marker = after.is_none_or(|next| *next == ' ');
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '$' | '~' | '^' | '{' => true,
            // Pandoc makes a dash of two hyphens.
            '-' if before == Some('-') => true,
            '_' => {
                !(before.is_some_and(char::is_alphanumeric)
                    && after.is_some_and(|next| next.is_alphanumeric()))
            }
            '@' => !before.is_some_and(char::is_alphanumeric),
            '&' => after.is_none_or(|next| *next != ' '),
            '#' => before.is_none_or(|before| before == ' '),
            _ if !starts_line => false,
            '>' | '=' | ':' => at == first,
            '-' | '+' => at == first && (is_marker || after == Some(&'-')),
            '.' | ')' => at == digits && digits > first && is_marker,
            _ => false,
        };
        markdown.extend(is_markup.then_some('\\'));
        markdown.push(character);
    }
    markdown
}
