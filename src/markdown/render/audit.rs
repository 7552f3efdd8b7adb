//! Finds what a text says and its page would silently lose: a fact, a footnote or a cell.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::diagnostic::Diagnostic;
use crate::markdown::fill::{Fills, Form};
use crate::markdown::numbered::Numbered;
use crate::markdown::syntax::{Item, Items};
use crate::{placeholder, text};

pub type Problem = (Range<usize>, Diagnostic);

/// How often each fill was put on the page, or in a comment. Whatever nobody counts is lost.
#[derive(Default)]
pub struct Arrivals(BTreeMap<usize, usize>);

impl Arrivals {
    pub fn count(&mut self, index: usize) {
        *self.0.entry(index).or_default() += 1;
    }

    /// Counts the fills in text that can hold only words, and so no figure.
    pub fn count_words(&mut self, text: &str, fills: &Fills) {
        for (index, _) in placeholder::find(text) {
            if !fills.get(index).is_some_and(|fill| matches!(fill.form, Form::Block(_))) {
                self.count(index);
            }
        }
    }

    pub fn missing(mut self, markdown: &str, fills: &Fills) -> Vec<Problem> {
        let lost = |(index, span): (usize, Range<usize>)| {
            if let Some(arrivals) = self.0.get_mut(&index).filter(|arrivals| **arrivals > 0) {
                *arrivals -= 1;
                return None;
            }
            let fill = fills.get(index)?;
            let problem = match fill.form {
                Form::Block(_) => Diagnostic::invalid("a figure, table or block would not reach the page")
                    .hint("take it out of the code, formula, link or tag that it is in. A line that starts with four spaces is code"),
                _ => Diagnostic::invalid(format!("the fact `{}` would not reach the page", text::shorten(&fill.text, 40)))
                    .note("a page drops what follows a `%` in maths, a link's definition that nothing uses, and the rest of a code fence's line")
                    .hint("in maths, write a percent sign as `\\%`"),
            };
            let start = markdown[..span.start].rfind('\n').map_or(0, |at| at + 1);
            let end = markdown[span.end..].find('\n').map_or(markdown.len(), |at| span.end + at);
            Some((start..end, problem))
        };
        placeholder::find(markdown).filter_map(lost).take(crate::limits::PROBLEMS).collect()
    }
}

pub fn structure(markdown: &str, items: &Items) -> Vec<Problem> {
    let (mut footnotes, mut last_cell) = (BTreeSet::new(), 0);
    let check = |(item, span): &(Item, Range<usize>)| {
        let problem = match item {
            Item::MissingFootnote(name) => Diagnostic::invalid(format!("the footnote `[^{name}]` is never defined"))
                .note("a claim, a caption or an answer cannot use a footnote that is defined outside it")
                .hint(format!("add a line `[^{name}]: Its text.`, or write `\\[` for a bracket")),
            Item::Markdown(Event::Start(Tag::FootnoteDefinition(name))) if !footnotes.insert(name.to_lowercase()) => {
                Diagnostic::invalid(format!("the footnote `[^{name}]` is defined twice")).hint("rename one of them")
            }
            Item::Comment(comment) if !comment.ends_with("-->") => {
                Diagnostic::invalid("this comment is never closed, and would hide all that follows").hint("close it with `-->`")
            }
            Item::Label(Some(label)) => {
                Diagnostic::invalid(format!("`{{#{label}}}` follows nothing that it can label")).hint(match Numbered::of(label)? {
                    Numbered::Figure => "use `label=` in a call, or write `![Caption](path){#fig-x}` as a paragraph",
                    Numbered::Table => "use `label=` in a call, or write a paragraph `: Caption {#tbl-x}` after the table",
                    Numbered::Equation => "put it straight after a formula's closing `$$`",
                    Numbered::Section => "put it at the end of a heading",
                })
            }
            Item::Markdown(Event::End(TagEnd::TableCell)) => {
                last_cell = span.end;
                return None;
            }
            Item::Markdown(Event::End(TagEnd::TableRow))
                if markdown.get(last_cell..span.end).is_some_and(holds_a_cell) =>
            {
                Diagnostic::invalid("this row has more cells than the table has columns, so the last would be lost")
                    .hint("for a bar in a cell, even in code, write `\\|`")
            }
            _ => return None,
        };
        Some((span.clone(), problem))
    };
    items.iter().filter_map(check).take(crate::limits::PROBLEMS).collect()
}

/// Whether what follows a row's last column is more than bars and a comment.
fn holds_a_cell(rest: &str) -> bool {
    let rest = rest.trim_matches(|c: char| c == '|' || c.is_whitespace());
    !(rest.is_empty() || rest.starts_with("<!--") && rest.ends_with("-->"))
}
