//! Where a formula starts and ends, as in Jupyter, except that prices stay prices.

use std::ops::Range;

use super::item::{Dialect, Formula, HOLE};
use super::names::label_name;
use super::survey::Survey;
use crate::markdown::maths;
use crate::placeholder;

/// How many times over the text may be searched for ends that never come.
const SEARCHES: usize = 64;

pub struct Finder<'a> {
    markdown: &'a str,
    survey: &'a Survey,
    /// Bytes that may yet be searched.
    budget: usize,
}

impl<'a> Finder<'a> {
    pub fn new(markdown: &'a str, survey: &'a Survey) -> Self {
        Self { markdown, survey, budget: SEARCHES * markdown.len() }
    }

    /// The formula that starts at `at`, and where it ends.
    pub fn read(&mut self, at: usize, dialect: Dialect) -> Option<(Formula, usize)> {
        let rest = &self.markdown[at..];
        let (tex, mut end, is_display) = if let Some(named) = rest.strip_prefix("\\begin{") {
            let end = self.environment(at, named)?;
            (at..end, end, true)
        } else {
            let (open, close) = [("$$", "$$"), ("$", "$"), (r"\\[", r"\\]"), (r"\\(", r"\\)")]
                .into_iter()
                .find(|(open, _)| rest.starts_with(open))
                .or_else(|| self.latex_marks(at).filter(|_| dialect == Dialect::WriteUp))?;
            let is_display = open == "$$" || open.ends_with('[');
            let start = at + open.len();
            let is_block = open == "$$" && dialect == Dialect::WriteUp;
            let end = self
                .closing(start, close, is_display)
                .or_else(|| is_block.then(|| self.block_end(start))?);
            let tex = start..end?;
            if open == "$" && !self.is_maths(&tex)
                || open == r"\(" && is_aside(&self.markdown[tex.clone()])
            {
                return None;
            }
            (tex.clone(), tex.end + close.len(), is_display)
        };
        let mut label = None;
        let after = self.markdown[end..].trim_start_matches([' ', '\t']);
        let after = after.strip_prefix('\n').unwrap_or(after);
        if let Some((name, length)) = label_name(after)
            && is_display
            && dialect == Dialect::WriteUp
            && name.starts_with("eq-")
        {
            (label, end) = (Some(name.to_owned()), self.markdown.len() - after.len() + length);
        }
        Some((Formula { tex: without_comments(&self.unquoted(tex)), is_display, label }, end))
    }

    /// LaTeX's own marks. Markdown also escapes a bracket so, but not one that opens a line and is set off.
    fn latex_marks(&self, at: usize) -> Option<(&'static str, &'static str)> {
        let rest = &self.markdown[at..];
        if rest.starts_with(r"\(") {
            return Some((r"\(", r"\)"));
        }
        let is_set_off = rest.strip_prefix(r"\[")?.starts_with(char::is_whitespace);
        (is_set_off && self.opens_line(at)).then_some((r"\[", r"\]"))
    }

    fn opens_line(&self, at: usize) -> bool {
        self.markdown[..at]
            .trim_end_matches(' ')
            .chars()
            .next_back()
            .is_none_or(|last| last == '\n')
    }

    /// The end of a formula with a blank line in it, whose `$$` open one line and close another.
    fn block_end(&mut self, start: usize) -> Option<usize> {
        let (opens_line, rest) = (self.opens_line(start - 2), &self.markdown[start..]);
        let first_line = rest.trim_start_matches(' ').strip_prefix('\n').unwrap_or(rest);
        if !opens_line || first_line.trim_start_matches(' ').starts_with('\n') || self.budget == 0 {
            return None;
        }
        let length = rest.find('$');
        self.budget = self.budget.saturating_sub(length.unwrap_or(rest.len()));
        let (tex, after) = rest.split_at(length?);
        let after = after.strip_prefix("$$")?.trim_start_matches(' ');
        let closes = !tex.trim_end_matches(' ').ends_with("\n\n")
            && (after.is_empty() || after.starts_with(['\n', '{']));
        closes.then_some(start + tex.len()).filter(|&end| !self.is_code(end, true))
    }

    /// The end of an environment, which may hold a blank line.
    fn environment(&mut self, start: usize, named: &str) -> Option<usize> {
        let name = &named[..named.bytes().take(20).position(|byte| byte == b'}')?];
        if !maths::is_environment(name) || self.budget == 0 {
            return None;
        }
        let (rest, braced) = (&self.markdown[start..], format!("{{{name}}}"));
        let mut depth = 0;
        let closes = |&(at, _): &(usize, &str)| {
            depth += i32::from(rest[..at].ends_with("\\begin"));
            depth -= i32::from(rest[..at].ends_with("\\end"));
            depth == 0
        };
        let length = rest.match_indices(&braced).find(closes).map(|(at, _)| at + braced.len());
        self.budget = self.budget.saturating_sub(length.unwrap_or(rest.len()));
        length.map(|length| start + length).filter(|end| !self.is_code(end - 1, true))
    }

    /// The first `close` outside braces, as in `$\text{if $x$}$`, or else the first of all, for TeX to complain of.
    fn closing(&mut self, start: usize, close: &str, is_display: bool) -> Option<usize> {
        let bytes = self.markdown.as_bytes();
        let (mut at, mut depth, mut first) = (start, 0, None);
        while at < bytes.len() && self.budget > 0 {
            self.budget -= 1;
            if bytes[at..].starts_with(close.as_bytes()) {
                if self.is_code(at, is_display) {
                    break;
                } else if depth <= 0 {
                    return Some(at);
                }
                first = first.or(Some(at));
            }
            match bytes[at..] {
                [b'\\', escaped, ..] if escaped != b'\n' => at += 1,
                [b'{', ..] => depth += 1,
                [b'}', ..] => depth -= 1,
                [b'<', b'/', b'a'..=b'z', ..] | [b'<', b'!', b'-', b'-', ..] => break,
                [b'\n', ..] => {
                    let line = self.markdown[at + 1..].trim_start_matches([' ', '\t', '\r', '>']);
                    if line.starts_with('\n') {
                        break;
                    }
                }
                _ => {}
            }
            at += 1;
        }
        first
    }

    /// The lines of a displayed formula can look like indented code.
    fn is_code(&self, at: usize, is_display: bool) -> bool {
        self.survey.literal(at).is_some_and(|&(_, is_indented)| !(is_indented && is_display))
    }

    /// Whether the text between two single dollars is TeX, and not the words between two prices.
    fn is_maths(&self, span: &Range<usize>) -> bool {
        let (before, after) = (&self.markdown[..span.start - 1], &self.markdown[span.end + 1..]);
        let (text, tex) = (&self.markdown[span.clone()], self.markdown[span.clone()].trim());
        let is_digit = |c: char| c.is_ascii_digit() || c == HOLE || placeholder::is_reserved(c);
        let has_command = text
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0] == b'\\' && pair[1].is_ascii_alphabetic());
        let is_amount = tex.trim_start_matches(['-', '−', '+', '.', '~']).starts_with(is_digit);
        let is_loose = text.len() != tex.len();
        // In "costs $5 for each $x$", the second dollar opens a formula.
        let reopens = text.ends_with(char::is_whitespace)
            && after
                .starts_with(|next: char| next.is_alphanumeric() || next == '\\' || is_digit(next));
        if tex.is_empty() || reopens && (is_amount || !has_command) {
            return false;
        }
        if has_command || tex.chars().count() == 1 && !is_loose {
            return true;
        }
        let has_scripts = tex.contains(['^', '_', '=']);
        let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        let words: Vec<bool> = tex.split_whitespace().map(is_word).collect();
        let is_prose = !has_scripts && words.windows(2).any(|pair| pair[0] && pair[1]);
        let is_cells =
            (tex.starts_with('|') || tex.ends_with('|')) && tex.matches('|').count() % 2 == 1;
        // "Cost ($)", "$/hour" and "5$" end or follow something, and open nothing.
        let is_sign = tex.starts_with([')', ',', ';', ':', '/'])
            || (tex.starts_with(']') && before.ends_with('['))
            || before.ends_with(is_digit) && (is_loose || is_amount);
        // A formula that starts with an amount ends in no operator, and closes its brackets.
        let is_cut_short = tex.ends_with(['*', '|', '_'])
            && after.starts_with(char::is_alphanumeric)
            || tex.matches('(').count() > tex.matches([')', ']']).count();
        let is_price = is_amount
            && (after.starts_with(is_digit)
                || is_prose
                || is_cut_short
                || is_loose && !has_scripts);
        let is_vague = is_loose
            && (is_prose
                || !has_scripts
                    && words.len() > 1
                    && !tex.contains(['+', '-', '<', '>', '(', '[', '{', ',', '/', '*']));
        !(is_cells || is_sign || is_price || is_vague || self.survey.starts_a_block(span))
    }

    /// The TeX, with a space for each `>` of the quotation that it lies in.
    fn unquoted(&self, span: Range<usize>) -> String {
        let tex = &self.markdown[span.clone()];
        if !tex.contains('\n') {
            return tex.to_owned();
        }
        let marks = |line: &str| {
            line.bytes()
                .take_while(|byte| b" \t>".contains(byte))
                .filter(|&byte| byte == b'>')
                .count()
        };
        let depth = marks(self.markdown[..span.start].rsplit('\n').next().unwrap_or_default());
        let lines = tex.split_inclusive('\n').enumerate();
        lines
            .map(|(index, line)| {
                line.replacen('>', " ", if index == 0 { 0 } else { depth.min(marks(line)) })
            })
            .collect()
    }
}

/// Whether the text between two escaped brackets is words, with no sign of TeX.
fn is_aside(text: &str) -> bool {
    let mut words = text.split(|character: char| !character.is_alphabetic());
    !text.contains(['\\', '^', '_', '=']) && words.any(|word| word.len() > 2)
}

/// An HTML comment within an environment is no more published than any other.
fn without_comments(tex: &str) -> String {
    let mut parts = tex.split("<!--");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first)
        .chain(parts.map(|part| part.split_once("-->").map_or(part, |(_, rest)| rest)))
        .collect()
}
