//! Puts a page's parts, or the list of pages, into the theme.

use super::compose::Composed;
use super::mark;
use crate::diagnostic::Result;
use crate::project::{Project, WriteUp};
use crate::spec::{Spanned, Spec};
use crate::template::render_theme;
use crate::text::{self, escape};
use crate::theme;

/// A page with fewer sections needs no table of contents.
const SECTIONS_FOR_CONTENTS: usize = 5;

pub struct IndexEntry {
    /// The page's file name, escaped for a URL.
    pub file: String,
    pub title: String,
    pub description: Option<String>,
}

pub fn page(write_up: &WriteUp, spec: &Spec, composed: &Composed, ledger: &str) -> Result<String> {
    let load = |file: theme::File| file.load(|name| write_up.read_theme(name));
    let given =
        |text: &Option<Spanned>| text.as_ref().map_or(String::new(), |text| escape(&text.value));
    let description = composed.description.as_ref().unwrap_or(&composed.title);
    let values: [(&str, &str); 11] = [
        ("language", &escape(&spec.language)),
        ("title", &escape(&composed.title.text)),
        ("heading", &composed.title.html),
        ("description", &escape(&text::printable(&description.text))),
        ("subtitle", composed.description.as_ref().map_or("", |description| &description.html)),
        ("author", &given(&spec.author)),
        ("date", &given(&spec.date)),
        ("style", &load(theme::STYLE)?.text),
        ("contents", &contents(composed)),
        ("body", &composed.body),
        ("ledger", ledger),
    ];
    Ok(mark::stamp(&render_theme(&load(theme::PAGE)?, &values)?, &write_up.path))
}

fn contents(composed: &Composed) -> String {
    if composed.sections.len() < SECTIONS_FOR_CONTENTS {
        return String::new();
    }
    let links: String = composed
        .sections
        .iter()
        .map(|section| {
            format!("<li><a href=\"#{}\">{}</a></li>\n", escape(&section.id), escape(&section.text))
        })
        .collect();
    format!(
        "<nav class=\"contents\" \
         aria-label=\"Contents\"><details><summary>Contents</summary>\n<ol>\n{links}</ol></details></nav>\n"
    )
}

pub fn index(project: &Project, entries: &[IndexEntry]) -> Result<String> {
    let load = |file: theme::File| file.load(|name| project.read_theme(name));
    let item = |entry: &IndexEntry| {
        let description = entry
            .description
            .as_ref()
            .map_or(String::new(), |text| format!("<p>{}</p>", escape(text)));
        format!(
            "<li><a href=\"{}\">{}</a>{description}</li>\n",
            escape(&entry.file),
            escape(&entry.title)
        )
    };
    let values: [(&str, &str); 2] = [
        ("style", &load(theme::STYLE)?.text),
        ("pages", &entries.iter().map(item).collect::<String>()),
    ];
    Ok(mark::stamp(&render_theme(&load(theme::INDEX)?, &values)?, mark::INDEX))
}
