//! The filters on text.

use super::Call;
use crate::diagnostic::Result;
use crate::facts::{Fact, List};
use crate::placeholder::{self, Part};
use crate::template::context::{Context, check_text};
use crate::template::piece::Piece;
use crate::template::values;
use crate::{limits, text};

fn input(call: &mut Call) -> Result<String> {
    call.context.print(&call.input)
}

pub fn string(call: &mut Call) -> Result<Fact> {
    let text = input(call)?;
    Ok(call.context.text(&text)?.share_if(values::is_share(&call.input)))
}

pub fn join(call: &mut Call) -> Result<Fact> {
    let (separator, path) = (call.text("d")?.unwrap_or_default(), call.text("attribute")?);
    let list = call.items(path.as_deref())?;
    let list = match path {
        Some(path) => List::of_field(call.context.column(&list, Some(&path))?, &list, &path),
        None => list,
    };
    let parts = call.context.print_each(&list, 0)?;
    check_text(parts.len().saturating_mul(separator.len()))?;
    call.context.text(&parts.join(&separator))
}

/// Changes text, and the facts and claims that are already printed within it.
pub fn edit(call: &mut Call, change: &mut dyn FnMut(&str) -> String) -> Result<Fact> {
    let text = input(call)?;
    let edited = edit_parts(call.context, &text, change, 0)?;
    call.context.text(&edited)
}

fn edit_parts(
    context: &mut Context,
    text: &str,
    change: &mut dyn FnMut(&str) -> String,
    depth: usize,
) -> Result<String> {
    let mut edited = String::new();
    for part in placeholder::split(text) {
        edited += &match part {
            Part::Text(text) => change(text),
            Part::Placeholder(index) => match context.rendered.pieces.get(index).cloned() {
                Some(Piece::Value { text, is_number, expression }) => {
                    let (old, text) = (&text, change(&text));
                    context.count_text(text.len())?;
                    context.rendered.repeat(index, Some(&*text).filter(|text| text != old));
                    context.place(Piece::Value { text, is_number, expression })?
                }
                Some(Piece::Claim { markdown, condition }) if depth < limits::NESTING => {
                    let markdown = edit_parts(context, &markdown, change, depth + 1)?;
                    context.count_text(markdown.len())?;
                    context.rendered.repeat(index, None);
                    context.place(Piece::Claim { markdown, condition })?
                }
                _ => placeholder::spell(index),
            },
        };
        check_text(edited.len())?;
    }
    Ok(edited)
}

/// The rest keeps its case, so that "the SVM" does not become "The svm".
pub fn capitalise(call: &mut Call) -> Result<Fact> {
    let mut is_start = true;
    edit(call, &mut |text| {
        if std::mem::take(&mut is_start) { text::capitalise(text) } else { text.to_owned() }
    })
}

pub fn title(call: &mut Call) -> Result<Fact> {
    let ends_word = |c: char| c.is_whitespace() || "-({[<".contains(c);
    let mut is_start = true;
    let mut word = |word: &str| {
        let starts = std::mem::replace(&mut is_start, word.ends_with(ends_word));
        if starts { text::capitalise(&word.to_lowercase()) } else { word.to_lowercase() }
    };
    edit(call, &mut |text| text.split_inclusive(ends_word).map(&mut word).collect())
}

pub fn replace(call: &mut Call) -> Result<Fact> {
    let (old, new) = (call.required("old")?.print()?, call.required("new")?.print()?);
    let mut left = call.count("count", limits::TEXT_BYTES)?.unwrap_or(usize::MAX);
    let mut added = 0usize;
    let edited = edit(call, &mut |text| {
        let count = text.matches(&old).take(left).count();
        (left, added) = (left - count, added.saturating_add(count.saturating_mul(new.len())));
        if added > limits::TEXT_BYTES { String::new() } else { text.replacen(&old, &new, count) }
    });
    check_text(added).and(edited)
}

pub fn trim(call: &mut Call) -> Result<Fact> {
    let (text, unwanted) = (input(call)?, call.text("chars")?);
    let is_unwanted =
        |c: char| unwanted.as_ref().map_or(c.is_whitespace(), |unwanted| unwanted.contains(c));
    call.context.text(text.trim_matches(is_unwanted))
}

pub fn indent(call: &mut Call) -> Result<Fact> {
    let (text, width) = (input(call)?, call.count("width", limits::TEXT_BYTES)?.unwrap_or(4));
    let (first, blank) = (call.flag("first")? == Some(true), call.flag("blank")? == Some(true));
    check_text(text.lines().count().saturating_mul(width))?;
    let indent = |(index, line): (usize, &str)| {
        let is_indented = if index == 0 { first } else { blank || !line.is_empty() };
        " ".repeat(if is_indented { width } else { 0 }) + line
    };
    call.context.text(&text.lines().enumerate().map(indent).collect::<Vec<_>>().join("\n"))
}

pub fn split(call: &mut Call) -> Result<Fact> {
    let (input, separator) = (call.input.clone(), call.text("separator")?);
    let most = call.read("most", values::whole)?.and_then(|most| usize::try_from(most).ok());
    let (mut rest, mut parts) = (values::letters(&input)?, Vec::new());
    match separator {
        Some(separator) => parts.extend(
            rest.splitn(most.map_or(usize::MAX, |most| most.saturating_add(1)), &separator),
        ),
        None => {
            rest = rest.trim_start();
            while !rest.is_empty() {
                let end = rest.find(char::is_whitespace).filter(|_| Some(parts.len()) != most);
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                parts.push(word);
                rest = after.trim_start();
            }
        }
    }
    pieces(call, &parts, input.text()?.len())
}

pub fn lines(call: &mut Call) -> Result<Fact> {
    let text = input(call)?;
    pieces(call, &text.lines().collect::<Vec<_>>(), text.len())
}

fn pieces(call: &mut Call, parts: &[&str], bytes: usize) -> Result<Fact> {
    call.context.scan(bytes)?;
    call.context.list(parts.len(), parts.iter().map(|&part| Ok(Fact::Text(part.into()))))
}
