//! Finds the formulas, references, labels and comments that lie outside code, tags and addresses.

use std::ops::Range;

use super::formulas::Finder;
use super::item::{Dialect, Item, Reference, ReferenceForm};
use super::names::{is_label, label_name, name};
use super::survey::Survey;

pub type Island = (Item<'static>, Range<usize>);
pub type Islands = Vec<Island>;

/// Text with none of these has no island.
const OPENINGS: [&str; 8] = ["$", "@", "\\", "{#", "{-", "{.", "[^", "<!--"];

/// In order, and never overlapping.
pub fn find(markdown: &str, dialect: Dialect) -> Islands {
    if !OPENINGS.iter().any(|opening| markdown.contains(opening)) {
        return Vec::new();
    }
    let survey = Survey::new(markdown, dialect);
    let mut formulas = Finder::new(markdown, &survey);
    let last_comment_end = markdown.rfind("-->").unwrap_or(0);
    let mut islands = Vec::new();
    // The last `[`, and how many islands came before it.
    let mut bracket = None;
    let mut at = 0;
    while let Some(skipped) = markdown[at..].find(['$', '\\', '@', '{', '[', ']', '<']) {
        at += skipped;
        if let Some((literal, _)) = survey.literal(at) {
            at = markdown.ceil_char_boundary(literal.end);
            continue;
        }
        let rest = &markdown[at..];
        let island = if rest.starts_with("<!--") && at + 2 <= last_comment_end {
            let end = at + rest[2..].find("-->").unwrap_or(0) + 5;
            Some((Item::Comment(markdown[at..end].to_owned()), at..end))
        } else if let Some((formula, end)) = formulas.read(at, dialect) {
            Some((Item::Formula(formula), at..end))
        } else if dialect == Dialect::Notebook {
            None
        } else if rest.starts_with('@') && !survey.is_link(at) {
            reference(markdown, at, bracket.is_some())
        } else {
            let found = label(rest).or_else(|| tex_reference(rest)).or_else(|| footnote(rest));
            found.map(|(item, length)| (item, at..at + length))
        };
        if let Some(island) = island {
            at = island.1.end;
            islands.push(island);
            continue;
        }
        match rest.as_bytes() {
            [b'[', ..] => bracket = Some((at, islands.len())),
            [b']', ..] => {
                if let Some((open, first)) = bracket.take()
                    && !survey.starts_a_block(&(open..at))
                {
                    enclose(&mut islands, first, open..at + 1);
                }
            }
            [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => at += 1,
            [b'$', b'$', ..] => at += 1,
            _ => {}
        }
        at += 1;
    }
    islands
}

/// Makes one citation of the references between two brackets.
fn enclose(islands: &mut Islands, first: usize, brackets: Range<usize>) {
    let mut cites = None;
    for (item, _) in &mut islands[first..] {
        if let Item::Reference(reference) = item {
            if reference.form == ReferenceForm::Running {
                reference.form = ReferenceForm::Bracketed;
            }
            cites = cites.max(Some(!reference.is_label));
        }
    }
    if let Some(cites) = cites {
        let Range { start, end } = brackets;
        islands.insert(first, (Item::Bracket { opens: true, cites }, start..start + 1));
        islands.push((Item::Bracket { opens: false, cites }, end - 1..end));
    }
}

/// An `@` after a letter, as in an address or `pass@k`, or before a bare number, starts none.
fn reference(markdown: &str, at: usize, in_brackets: bool) -> Option<Island> {
    let key = name(&markdown[at + 1..]);
    let omits_name = in_brackets && ["[-", " -"].iter().any(|sign| markdown[..at].ends_with(sign));
    let start = at - usize::from(omits_name);
    let before = markdown[..start].trim_end_matches(['*', '_']).chars().next_back();
    let stands_apart = before.is_none_or(|c| c.is_whitespace() || "([;,|>\"'“‘–—~".contains(c))
        || before.is_some_and(|c| !c.is_ascii_alphanumeric() && c != '/') && is_label(key);
    // The ACM's keys are DOIs.
    let is_key = key.starts_with(char::is_alphabetic)
        || key.starts_with("10.") && key.find('/').is_some_and(|slash| slash >= "10.1145".len())
        || in_brackets && key.contains(|c: char| c.is_alphabetic() || c == '/');
    let form = if omits_name { ReferenceForm::Number } else { ReferenceForm::Running };
    // Quarto writes `@Fig-x` at the start of a sentence.
    let lowered = key.split_at_checked(1).map(|(first, rest)| first.to_ascii_lowercase() + rest);
    let label = lowered.filter(|lowered| is_label(lowered));
    let reference =
        Reference { is_label: label.is_some(), key: label.unwrap_or_else(|| key.to_owned()), form };
    (stands_apart && is_key).then(|| (Item::Reference(reference), start..at + 1 + key.len()))
}

fn tex_reference(text: &str) -> Option<(Item<'static>, usize)> {
    let (form, rest) = [(ReferenceForm::Equation, "\\eqref{"), (ReferenceForm::Number, "\\ref{")]
        .into_iter()
        .find_map(|(form, opening)| Some((form, text.strip_prefix(opening)?)))?;
    let key = name(rest);
    let after = rest[key.len()..].strip_prefix('}')?;
    let reference = Reference { key: key.to_owned(), form, is_label: true };
    Some((Item::Reference(reference), text.len() - after.len()))
}

fn label(text: &str) -> Option<(Item<'static>, usize)> {
    if let Some((name, length)) = label_name(text) {
        return Some((Item::Label(Some(name.to_owned())), length));
    }
    let mark = ["{-}", "{.unnumbered}"].into_iter().find(|mark| text.starts_with(mark))?;
    Some((Item::Label(None), mark.len()))
}

/// The parser has already claimed each footnote that is defined.
fn footnote(text: &str) -> Option<(Item<'static>, usize)> {
    let rest = text.strip_prefix("[^")?;
    let name = name(rest);
    (!name.is_empty() && rest[name.len()..].starts_with(']'))
        .then(|| (Item::MissingFootnote(name.to_owned()), name.len() + 3))
}
