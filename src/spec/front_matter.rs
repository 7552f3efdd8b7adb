//! Finds the front matter and parses it as TOML.

use toml::de::{DeTable, Error};

use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

const FENCE: &str = "+++";

/// The TOML, and the offset of the body. The TOML is padded so that its offsets are the source's.
pub fn split(source: &Source) -> Result<(String, usize), Diagnostic> {
    let text = &*source.text;
    let mut lines = text
        .split_inclusive('\n')
        .scan(0, |end, line| {
            *end += line.len();
            Some((*end - line.len()..*end, line.trim()))
        })
        .skip_while(|(_, line)| line.is_empty());
    match lines.next() {
        Some((opening, FENCE)) => match lines.find(|(_, line)| *line == FENCE) {
            Some((closing, _)) => {
                Ok((" ".repeat(opening.end) + &text[opening.end..closing.start], closing.end))
            }
            None => Err(Diagnostic::invalid("the front matter is never closed")
                .at(source.place(opening))
                .hint("end it with a line that holds only `+++`")),
        },
        Some((opening, "---")) if lines.next().is_some_and(|(_, line)| is_setting(line)) => {
            Err(Diagnostic::invalid("front matter is TOML between `+++` lines, not YAML")
                .at(source.place(opening))
                .hint("write `+++` for each `---`, and `title = \"...\"` for `title: ...`"))
        }
        _ => Ok((String::new(), 0)),
    }
}

/// Tells front matter from the prose under a horizontal rule.
fn is_setting(line: &str) -> bool {
    line.split_once([':', '=']).is_some_and(|(key, _)| !key.trim_end().contains(' '))
}

pub fn parse<'a>(source: &Source, toml: &'a str) -> Result<DeTable<'a>, Vec<Diagnostic>> {
    let (document, mut errors) = DeTable::parse_recoverable(toml);
    if errors.is_empty() {
        return Ok(document.into_inner());
    }
    // A line's later errors are echoes of its first.
    let line = |error: &Error| error.span().map(|span| source.line(span.start));
    errors.sort_by_key(line);
    errors.dedup_by_key(|error| line(error));
    let last = toml.trim_end().len();
    Err(errors.iter().take(limits::PROBLEMS).map(|error| explain(source, error, last)).collect())
}

fn explain(source: &Source, error: &Error, last: usize) -> Diagnostic {
    let message = error.message();
    let problem = if message.contains("recurs") {
        Diagnostic::invalid(format!(
            "the front matter nests deeper than the limit of {} levels",
            limits::NESTING
        ))
        .hint("no setting needs more than a list of lists")
    } else {
        let hint = if message.contains("duplicate") {
            "give each key and each section once"
        } else if message.contains("escape") {
            "write paths with `/`, and text that holds a backslash in 'single quotes'"
        } else {
            "write `key = \"text\"`, `key = 0.5`, `key = [1, 2]` or `[run.name]`, one to a line"
        };
        Diagnostic::invalid(format!("the front matter is not valid TOML: {message}")).hint(hint)
    };
    let span = error.span().unwrap_or(0..0);
    problem.at(source.place(span.start.min(last)..span.end))
}
