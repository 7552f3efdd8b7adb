//! What to reread, as the terminal shows it.

use anstream::adapter::strip_str;

use crate::number::counted;
use crate::page::review::{Change, Line, Review, Words};
use crate::text::printable;

const BOLD: &str = "\x1b[1m";
const DIM: &str = "\x1b[2m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[1;32m";
const YELLOW: &str = "\x1b[1;33m";
const PLAIN: &str = "\x1b[0m";

/// In colour, which the terminal's stream strips where it is not wanted.
pub fn draw(review: &Review) -> String {
    let (source, changes) = (printable(&review.source), counted(review.count(), "change"));
    let mut text = format!(
        "{YELLOW}unread{PLAIN}{BOLD}: {source} has {changes} since its results were accepted{PLAIN}\n"
    );
    for change in &review.changes {
        let line = change.line.map_or(String::new(), |line| format!(":{line}"));
        let section = change.section.as_ref().map(|section| format!(", under “{section}”"));
        text +=
            &format!("\n{DIM}{source}{line}{}{PLAIN}\n", printable(&section.unwrap_or_default()));
        text.extend(lines(change).map(|line| format!("  {line}\n")));
        text.extend(
            change.around.iter().map(|passage| format!("  {DIM}>{PLAIN} {}\n", printable(passage))),
        );
    }
    if review.unlisted > 0 {
        text +=
            &format!("\n… and {}, marked on the page\n", counted(review.unlisted, "more change"));
    }
    text + "\n"
}

/// One change, without colour.
pub fn plain_lines(change: &Change) -> impl Iterator<Item = String> {
    lines(change).map(|line| strip_str(&line).to_string())
}

fn lines(change: &Change) -> impl Iterator<Item = String> {
    let indent = if change.subject.is_some() { "  " } else { "" };
    let subject = change.subject.iter().map(|subject| printable(subject));
    subject.chain(change.lines.iter().map(move |line| format!("{indent}{}", words(line))))
}

fn words(line: &Line) -> String {
    let stretch = |words: &Words| match words {
        Words::Same(text) => printable(text),
        Words::Changed { old, new } => match [old, new].map(|text| printable(text)) {
            [old, new] if old.is_empty() => format!("[+ {GREEN}{new}{PLAIN}]"),
            [old, new] if new.is_empty() => format!("[- {RED}{old}{PLAIN}]"),
            [old, new] => format!("[{RED}{old}{PLAIN} → {GREEN}{new}{PLAIN}]"),
        },
    };
    line.iter().map(stretch).collect()
}
