//! Puts a page's parts, or the list of pages, into the theme.

use super::edits::Edits;
use super::{Draft, mark};
use crate::diagnostic::Result;
use crate::markdown::Heading;
use crate::project::Project;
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
    pub is_unread: bool,
}

/// What a draft's review and sources add to it, all as HTML.
pub struct Parts<'a> {
    pub heading: &'a str,
    pub subtitle: &'a str,
    pub body: &'a str,
    /// The address of the index, or nothing.
    pub index: &'a str,
    /// These three go in after the theme has been rendered, so that no theme can leave them out.
    pub style: &'a str,
    pub first: &'a str,
    pub last: &'a str,
}

pub fn page(draft: &Draft, parts: &Parts) -> Result<String> {
    let load = |file: theme::File| file.load(|name| draft.write_up.read_theme(name));
    let given = |text: &Option<String>| escape(text.as_deref().unwrap_or_default());
    let description = draft.description.as_ref().unwrap_or(&draft.title);
    let values: [(&str, &str); 12] = [
        ("language", &escape(&draft.language)),
        ("title", &escape(&draft.title.text)),
        ("heading", parts.heading),
        ("description", &escape(&text::printable(&description.text))),
        ("subtitle", parts.subtitle),
        ("author", &given(&draft.author)),
        ("date", &given(&draft.date)),
        ("style", &load(theme::STYLE)?.text),
        ("index", parts.index),
        ("contents", &contents(&draft.sections)),
        ("body", parts.body),
        ("ledger", &draft.ledger),
    ];
    let html = render_theme(&load(theme::PAGE)?, &values)?;
    Ok(mark::stamp(&complete(&html, parts), &draft.write_up.path))
}

/// A theme may lack any of the tags that these parts go by.
fn complete(html: &str, parts: &Parts) -> String {
    let find = |tag: &str| html.find(tag).or_else(|| html.find(&tag.to_uppercase()));
    let after = |tag: &str| find(tag).and_then(|at| Some(at + html[at..].find('>')? + 1));
    let start =
        after("<body").or_else(|| after("</head")).or_else(|| after("<!doctype")).unwrap_or(0);
    let mut edits = Edits::default();
    if !parts.style.is_empty() {
        // Ahead of the theme's own rules, which may then override these.
        let head = ["<style", "</head"].iter().find_map(|tag| html[..start].find(tag));
        // The binary may have been built from a checkout with CRLF line ends.
        let style = parts.style.replace("\r\n", "\n");
        edits.insert(head.unwrap_or(start), format!("<style>\n{style}</style>\n"));
    }
    edits.insert(start, parts.first);
    edits.insert(html.rfind("</body").unwrap_or(html.len()), parts.last);
    edits.apply(html)
}

fn contents(sections: &[Heading]) -> String {
    if sections.len() < SECTIONS_FOR_CONTENTS {
        return String::new();
    }
    let is_numbered = sections.iter().any(|section| section.number.is_some());
    let links: String = sections
        .iter()
        .map(|section| {
            // Where the headings have numbers, the list shows those and not its own.
            let marker = match &section.number {
                Some(number) => format!(" style=\"list-style-type:'{number}. '\""),
                None if is_numbered => " style=\"list-style-type:none\"".to_owned(),
                None => String::new(),
            };
            let [id, text] = [&section.id, &section.text].map(|part| escape(part));
            format!("<li{marker}><a href=\"#{id}\">{text}</a></li>\n")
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
            "<li><a href=\"{}\">{}</a>{}{description}</li>\n",
            escape(&entry.file),
            escape(&entry.title),
            if entry.is_unread { " <mark>unread</mark>" } else { "" }
        )
    };
    let values: [(&str, &str); 2] = [
        ("style", &load(theme::STYLE)?.text),
        ("pages", &entries.iter().map(item).collect::<String>()),
    ];
    Ok(mark::stamp(&render_theme(&load(theme::INDEX)?, &values)?, mark::INDEX))
}
