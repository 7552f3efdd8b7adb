//! Markdown with placeholders to HTML.

mod audit;
mod document;
mod writer;

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use super::fill::Fills;
use super::syntax::{self, Dialect};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::project::WriteUp;
use crate::{limits, number, text};
pub use document::Document;
use writer::Writer;

/// A claim, a caption or an answer.
pub fn render(markdown: &str, fills: &Fills, write_up: &WriteUp) -> Document {
    write(Writer::new(markdown, fills, write_up))
}

/// The body, whose headings and captions take their numbers in turn.
pub fn render_body(
    markdown: &str,
    fills: &Fills,
    write_up: &WriteUp,
    takes_title: bool,
) -> Document {
    fills.without_macros(|| write(Writer::new(markdown, fills, write_up).body(takes_title)))
}

fn write(writer: Writer) -> Document {
    let markdown = writer.markdown;
    match check_size(markdown) {
        Ok(()) => writer.write(syntax::parse(markdown, Dialect::WriteUp)),
        Err(problem) => {
            Document { problems: vec![(String::new(), problem)], ..Document::default() }
        }
    }
}

/// The parser keeps a node, and the writer an event or more, for each of these.
pub(super) fn check_size(markdown: &str) -> Result<()> {
    let marks = markdown.bytes().filter(|byte| b"\n*_~`$[]<>&\\|@".contains(byte));
    if markdown.len() <= limits::MARKUP || marks.count() <= limits::MARKUP {
        return Ok(());
    }
    let limit = number::count(limits::MARKUP);
    let message = format!("the Markdown is past the limit of {limit} lines and markup characters");
    Err(Diagnostic::invalid(message).hint("look for a loop that is longer than you meant"))
}

/// The `anchors` that lead to nothing in the page's HTML, each with its problem.
pub fn dead_links(anchors: &[String], html: &[&str]) -> Vec<(String, Diagnostic)> {
    if anchors.is_empty() {
        return Vec::new();
    }
    let values = |attribute| html.iter().flat_map(move |html| html.split(attribute).skip(1));
    let ids = values(" id=\"").chain(values(" name=\"")).filter_map(|rest| rest.split('"').next());
    let ids: BTreeSet<&str> = ids.chain(["", "top"]).collect();
    let dead = |anchor: &String| {
        let id = text::escape(&percent_decode_str(&anchor[1..]).decode_utf8_lossy());
        (!ids.contains(id.as_str())).then(|| {
            let known: Vec<_> = ids.iter().skip(1).map(|id| format!("#{id}")).collect();
            let problem =
                Diagnostic::invalid(format!("the link `{anchor}` leads to nothing on this page"));
            (anchor.clone(), problem.hint(suggest(anchor, &known)))
        })
    };
    anchors.iter().filter_map(dead).take(limits::PROBLEMS).collect()
}
