//! One write-up to one page.

pub mod manifest;
pub mod mark;

pub use manifest::Manifest;

use crate::diagnostic::Diagnostic;
use crate::project::{Project, WriteUp};
use crate::{spec, text};

pub struct Page {
    pub name: String,
    pub html: String,
    pub manifest: Manifest,
}

pub struct IndexEntry {
    /// The page's file name, escaped for a URL.
    pub file: String,
    pub title: String,
    pub description: Option<String>,
}

/// Shows the body as plain text.
pub fn build(write_up: &WriteUp) -> Result<Page, Vec<Diagnostic>> {
    let spec = spec::parse(&write_up.source)?;
    let title = spec.title.map_or_else(|| write_up.name.clone(), |title| title.value);
    let body = format!("<pre>{}</pre>", text::escape(&write_up.source.text[spec.body_start..]));
    let style = write_up.read_theme("style.css").map_err(|problem| vec![problem])?;
    let html = mark::stamp(&document(&title, style, &body), &write_up.path);
    let description = spec.description.map(|description| description.value);
    let manifest = Manifest::new(write_up, title, description, Default::default(), Vec::new());
    Ok(Page { name: write_up.name.clone(), html, manifest })
}

/// Checks the front matter. No section gives facts yet.
pub fn facts(
    write_up: &WriteUp,
    expression: Option<&str>,
) -> Result<serde_json::Value, Vec<Diagnostic>> {
    spec::parse(&write_up.source)?;
    match expression {
        Some(expression) => Err(vec![Diagnostic::invalid(format!("unknown name `{expression}`"))]),
        None => Ok(serde_json::json!({})),
    }
}

pub fn index(project: &Project, entries: &[IndexEntry]) -> Result<String, Diagnostic> {
    let link = |entry: &IndexEntry| {
        let (file, title) = (text::escape(&entry.file), text::escape(&entry.title));
        format!("<p><a href=\"{file}\">{title}</a></p>\n")
    };
    let body: String = entries.iter().map(link).collect();
    Ok(mark::stamp(&document("Reports", project.read_theme("style.css")?, &body), mark::INDEX))
}

fn document(title: &str, style: Option<String>, body: &str) -> String {
    let (title, style) = (text::escape(title), style.unwrap_or_default());
    format!("<!doctype html>\n<title>{title}</title>\n<style>{style}</style>\n{body}\n")
}
