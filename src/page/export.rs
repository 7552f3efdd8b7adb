//! `[export] markdown`: the page as plain Markdown, with each chart as an SVG file in a folder beside it.

use std::collections::BTreeSet;
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::compose::Composed;
use super::references::Name;
use super::{listing, mark};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::grid::Grid;
use crate::markdown::{Numbered, Plain, literal};
use crate::project::{TEMPLATES, WriteUp};
use crate::spec::{Spanned, Spec};
use crate::template::{Picture, Piece};
use crate::text;

const UNSAFE_IN_A_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?').add(b':');

pub struct Export {
    /// Of the Markdown, from the project's folder.
    pub path: String,
    /// Where the front matter asks for it.
    pub place: Place,
    pub markdown: String,
    /// The name and content of each file in `figure_folder`.
    pub figures: Vec<(String, String)>,
}

impl Export {
    /// `target` is its path from the write-up.
    pub(super) fn new(
        write_up: &WriteUp,
        spec: &Spec,
        target: &Spanned,
        pieces: &[Piece],
        composed: &Composed,
    ) -> Result<Self> {
        let place = write_up.source.place(target.span.clone());
        let path = checked(write_up, &target.value).map_err(|problem| problem.at(place.clone()))?;
        let image = |address: &str| {
            let file = || normal(&write_up.shown(&percent_decode_str(address).decode_utf8_lossy()));
            if address.starts_with("data:") {
                address.to_owned()
            } else {
                address_from(&path, &file())
            }
        };
        let linked: BTreeSet<_> = composed
            .links
            .iter()
            .map(|link| percent_decode_str(&link[1..]).decode_utf8_lossy())
            .collect();
        let mut plain = Plain {
            fills: &composed.fills,
            parts: Vec::new(),
            image: &image,
            is_linked: &|id| linked.contains(id),
        };
        let mut export =
            Self { path: path.clone(), place, markdown: String::new(), figures: Vec::new() };
        for (index, piece) in pieces.iter().enumerate() {
            let part = match composed.references.hidden.has(index) {
                true => None,
                false => export.part(write_up, piece, index, &plain, composed)?,
            };
            plain.parts.push(part);
        }
        let body = plain.body(&composed.references.with_works(false))?;
        let (title, body) = match body.split_once('\n').unwrap_or((&body, "")) {
            _ if spec.title.is_some() => {
                (format!("# {}", literal(&composed.title.text)), body.as_str())
            }
            (first, rest) if first.starts_with("# ") => (first.to_owned(), rest),
            _ => (String::new(), body.as_str()),
        };
        let byline: Vec<_> = [&spec.author, &spec.date]
            .into_iter()
            .flatten()
            .map(|text| text.value.as_str())
            .collect();
        let description = composed.description.as_ref().map_or("", |description| &description.text);
        let parts = [&title, &literal(description), &literal(&byline.join(" · ")), body];
        export.markdown = parts
            .map(str::trim)
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n");
        Ok(export)
    }

    /// From the project's folder.
    pub fn figure_folder(&self) -> String {
        format!("{}_files", self.path.rsplit_once('.').map_or(&*self.path, |(stem, _)| stem))
    }

    /// Marks the Markdown, once it is known whether its page is unread.
    pub(super) fn finish(mut self, source: &str, is_unread: bool) -> Self {
        let notice = if is_unread {
            "> **Unread.** The results have changed since this text was last read, so parts of it may no longer be true.\n\n"
        } else {
            ""
        };
        let warning = "<!-- Edit the source, and not this file. -->";
        self.markdown =
            format!("{}\n{warning}\n\n{notice}{}\n", mark::comment(source), self.markdown);
        self
    }

    /// `None` for a value, which is only text.
    fn part(
        &mut self,
        write_up: &WriteUp,
        piece: &Piece,
        index: usize,
        plain: &Plain,
        composed: &Composed,
    ) -> Result<Option<String>> {
        let Name { number, id } = composed.references.name(index);
        let line = |caption: &Option<String>| {
            plain.part(caption.as_deref().unwrap_or_default()).map(|text| text.replace('\n', " "))
        };
        let numbered = |kind, caption: &Option<String>, note: Option<&str>| -> Result<String> {
            let words = format!("{} {}", line(caption)?, literal(note.unwrap_or_default()));
            Ok(plain.caption(kind, &number.to_string(), &id, words.trim()))
        };
        Ok(Some(match piece {
            Piece::Value { .. } | Piece::Equation { .. } => return Ok(None),
            Piece::Claim { markdown, .. } if super::compose::is_plain(markdown) => return Ok(None),
            Piece::Claim { markdown, .. } => {
                let [before, after] = [markdown.starts_with(' '), markdown.ends_with(' ')]
                    .map(|is_spaced| " ".repeat(is_spaced.into()));
                before + &plain.part(markdown)? + &after
            }
            Piece::Answer { markdown, label } => {
                let label = text::escape(&text::printable(
                    &plain.fills.plain(label.as_deref().unwrap_or(super::compose::ANSWER)),
                ));
                format!(
                    "<details><summary>{label}</summary>\n\n{}\n\n</details>",
                    plain.part(&text::dedent(markdown))?
                )
            }
            Piece::Listing { path, anchor, caption, .. } => {
                let code = listing::code(write_up, path, anchor.as_deref())?;
                let from =
                    format!("{} From {}.", line(caption)?, literal::code(&write_up.shown(path)));
                format!(
                    "{}\n\n{}",
                    literal::code_block(&code, listing::language(path)),
                    from.trim()
                )
            }
            // A figure or table that is never printed has no number.
            _ if number == 0 => return Ok(None),
            Piece::Table { grid, caption, .. } => format!(
                "{}\n\n{}",
                table(grid),
                numbered(Numbered::Table, caption, grid.note.as_deref())?
            ),
            Piece::Figure { picture, caption, .. } => {
                let chart = composed.charts.get(&index);
                let address = match (&**picture, chart) {
                    (Picture::Image(path), _) => (plain.image)(&path.replace('%', "%25")),
                    (_, chart) => {
                        let name = self.figure_name(&id, number);
                        let address =
                            address_from(&self.path, &format!("{}/{name}", self.figure_folder()));
                        self.figures
                            .extend(chart.map(|chart| {
                                (name, mark::stamp_svg(&chart.svg(), &write_up.path))
                            }));
                        address
                    }
                };
                let alt = plain.fills.plain(&crate::placeholder::spell(index));
                Plain::figure(
                    &address,
                    &alt,
                    &numbered(
                        Numbered::Figure,
                        caption,
                        chart.and_then(|chart| chart.note.as_deref()),
                    )?,
                )
            }
        }))
    }

    /// Its label, where every file system takes that as a name of its own.
    fn figure_name(&self, id: &str, number: usize) -> String {
        let is_safe = id.len() <= 100
            && id.bytes().all(|byte| {
                byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte)
            });
        if is_safe { format!("{id}.svg") } else { format!("figure-{number}.svg") }
    }
}

fn table(grid: &Grid) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let cells = |(at, cells): (usize, &Vec<String>)| {
        let cell = |(column, text): (usize, &String)| {
            let text = literal::within_line(text.trim());
            if grid.bold.contains(&(at, column)) { format!("**{text}**") } else { text }
        };
        row(cells.iter().enumerate().map(cell).collect())
    };
    let mut rows: Vec<String> = grid.rows.iter().enumerate().map(cells).collect();
    if let Some((at, note)) = &grid.gap {
        let mut gap = vec![String::new(); grid.headings.len().max(1)];
        gap[0] = format!("*{}*", literal::within_line(note));
        rows.insert(*at, row(gap));
    }
    let head = row(grid.headings.iter().map(|heading| literal::within_line(heading)).collect());
    let rule: String = grid
        .is_numeric
        .iter()
        .map(|&is_numeric| if is_numeric { "|--:" } else { "|---" })
        .collect();
    format!("{head}\n{rule}|\n{}", rows.join("\n"))
}

/// The path from the project's folder.
fn checked(write_up: &WriteUp, target: &str) -> Result<String> {
    let path = normal(&write_up.shown(target));
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let fault = if Path::new(target).has_root() || path.starts_with("../") {
        "lies outside the project"
    } else if ![".md", ".markdown"]
        .iter()
        .any(|extension| name.len() > extension.len() && name.ends_with(extension))
    {
        "is not named as a Markdown file"
    } else if folder.eq_ignore_ascii_case(TEMPLATES) || path == write_up.path {
        "would be taken for a write-up"
    } else {
        return Ok(path);
    };
    Err(Diagnostic::invalid(format!("the export {target} {fault}"))
        .hint("give its path from the write-up's folder, as in `markdown = \"../README.md\"`"))
}

/// Without `.`, and with `..` only at its start.
fn normal(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if parts.pop_if(|last| part == ".." && *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// How one file links to another. Both paths start at the project's folder.
fn address_from(file: &str, target: &str) -> String {
    let (folders, target): (Vec<_>, Vec<_>) =
        (file.split('/').collect(), target.split('/').collect());
    let folders = &folders[..folders.len() - 1];
    let shared = folders.iter().zip(&target).take_while(|(a, b)| a == b).count();
    let path = "../".repeat(folders.len() - shared) + &target[shared..].join("/");
    utf8_percent_encode(&path, UNSAFE_IN_A_PATH).to_string()
}
