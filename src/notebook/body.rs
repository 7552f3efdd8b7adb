//! Writes a notebook's cells as HTML.

use std::cell::RefCell;
use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::entry::{Entry, in_cell};
use super::images;
use super::ipynb::{CellType, Notebook};
use super::outputs::Shown;
use super::remarks::{Remarks, Topic};
use super::terminal::Screen;
use super::ties::{self, Stale};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::markdown::{self, Cells, Heading, foreign};
use crate::number::counted;
use crate::page::{Draft, Output, Phrase};
use crate::text::{self, escape};

const STYLE: &str = include_str!("notebook.css");

/// Text of more lines than this is folded, but for its first and last ones.
const FOLDED_PAST: usize = 30;
const FIRST_LINES: usize = 12;
const LAST_LINES: usize = 6;
const WRAPPED_PAST: usize = 200;
/// A notebook's only first-level heading is its title, if it is in these opening cells.
const TITLE_CELLS: usize = 3;

pub struct Body<'a> {
    draft: Draft,
    notebook: &'a Notebook,
    stale: &'a [Stale],
    markdown: Cells,
    headings: Vec<Heading>,
    remarks: Remarks,
    /// The opening cells in which a first-level heading is the title.
    title_cells: usize,

    /// How often each piece of code has come so far.
    repeats: BTreeMap<&'a str, usize>,
}

impl<'a> Body<'a> {
    pub fn new(draft: Draft, notebook: &'a Notebook, stale: &'a [Stale]) -> Self {
        let (markdown, headings, remarks, repeats) = Default::default();
        let prose = notebook.cells.iter().filter(|cell| cell.cell_type == CellType::Markdown);
        let chapters = prose.filter(|cell| cell.source.0.trim_start().starts_with("# ")).count();
        let title_cells = if chapters > 1 { 1 } else { TITLE_CELLS };
        Self { title_cells, draft, notebook, stale, markdown, headings, remarks, repeats }
    }

    pub fn write(mut self, entries: &[Entry<'a>], ties: usize) -> Result<Draft> {
        self.remarks = Remarks::on(entries);
        for entry in entries.iter().filter(|entry| !entry.cell.has_tag("remove-cell")) {
            self.cell(entry).map_err(|problem| {
                in_cell(&self.draft.write_up.source, entry.number, entry.offset, problem)
            })?;
        }
        let Self { mut draft, notebook, headings, remarks, .. } = self;
        draft.body = with_jupyter_links(draft.body, &headings);
        if draft.title.text.is_empty() {
            let title = notebook.title().unwrap_or(&draft.write_up.name);
            draft.title = Phrase { html: escape(title), text: title.to_owned() };
        }
        draft.author = Some(text::list(&notebook.authors())).filter(|names| !names.is_empty());
        draft.sections = sections(headings);
        draft.style = STYLE.to_owned();
        remarks.publish(&mut draft, ties);
        Ok(draft)
    }

    fn cell(&mut self, entry: &Entry<'a>) -> Result<()> {
        let html = match entry.cell.cell_type {
            CellType::Code => self.code(entry)?,
            _ if entry.cell.has_tag("remove-input") => String::new(),
            CellType::Markdown => self.prose(entry)?,
            CellType::Raw => self.raw(entry)?,
        };
        self.draft.body += &html;
        if self.draft.body.len() > limits::PAGE_BYTES {
            let limit = limits::PAGE_BYTES >> 20;
            return Err(Diagnostic::invalid(format!("the page is past the limit of {limit} MiB")));
        }
        Ok(())
    }

    fn prose(&mut self, entry: &Entry) -> Result<String> {
        let marked = ties::marked(entry.number, &entry.cell.source.0, self.stale);
        let (mut html, mut headings) = self.markdown(entry, &marked)?;
        let may_be_title = entry.number <= self.title_cells
            && self.headings.is_empty()
            && self.draft.title.text.is_empty();
        let mut anchor = String::new();
        if let Some(heading) = headings.first().filter(|first| may_be_title && first.level == 1)
            && let Some((before, rest)) =
                html.split_once(&format!("<h1 id=\"{}\">", escape(&heading.id)))
            && let Some((title, after)) = rest.split_once("</h1>")
        {
            anchor = format!(" id=\"{}\"", escape(&heading.id));
            self.draft.title = Phrase { html: title.to_owned(), text: headings.remove(0).text };
            html = [before, after].concat();
        }
        self.headings.append(&mut headings);
        let html = format!("<div class=\"prose\"{anchor}>\n{html}</div>\n");
        Ok(if entry.cell.has_tag("hide-cell") { folded("Show the text", &html) } else { html })
    }

    fn raw(&mut self, entry: &Entry) -> Result<String> {
        let text = entry.cell.source.0.trim();
        Ok(match entry.cell.raw_format() {
            Some("text/html" | "html") => self.embed(entry, &foreign::clean_html(text)?)?,
            Some("text/markdown" | "markdown") => self.prose(entry)?,
            None if !text.is_empty() => format!("<pre tabindex=\"0\">{}</pre>\n", escape(text)),
            // It is meant for another format, such as LaTeX.
            _ => String::new(),
        })
    }

    fn markdown(&mut self, entry: &Entry, markdown: &str) -> Result<(String, Vec<Heading>)> {
        let failure = RefCell::new(None);
        let clean = |html: &str| {
            foreign::clean_html(html)
                .map(|cleaned| foreign::link_addresses(&cleaned))
                .map_err(|problem| failure.replace(Some(problem)))
                .unwrap_or_default()
        };
        // Images are embedded after cleaning, so that their bytes are not parsed.
        let cell =
            self.markdown.render(markdown, &mut |address| Some(address.to_owned()), &clean)?;
        failure.into_inner().map_or(Ok(()), Err)?;
        cell.notes
            .into_iter()
            .for_each(|note| self.remarks.add(Topic::Replaced, entry.number, note));
        Ok((self.embed(entry, &cell.html)?, cell.headings))
    }

    fn embed(&mut self, entry: &Entry, cleaned: &str) -> Result<String> {
        let images::Embedded { mut html, files, notes } =
            images::embed(cleaned, entry.cell, &self.draft.write_up)?;
        notes.into_iter().for_each(|note| self.remarks.add(Topic::Replaced, entry.number, note));
        // A notebook often saves a figure, and then shows the file.
        for (path, digest) in files.into_iter().filter(|_| entry.cell.cell_type != CellType::Code) {
            let (name, line) = (format!("{path} in cell {}", entry.number), self.line(entry));
            html += &self.draft.output(
                Output {
                    key: path,
                    name,
                    line,
                    place: String::new(),
                    text: None,
                    digest: Some(digest),
                },
                "",
            );
        }
        Ok(html)
    }

    fn line(&self, entry: &Entry) -> usize {
        self.draft.write_up.source.line(entry.offset)
    }

    fn code(&mut self, entry: &Entry<'a>) -> Result<String> {
        let (cell, code) = (entry.cell, entry.cell.source.0.trim_end().trim_start_matches('\n'));
        let mut input = String::new();
        if !code.is_empty() && !cell.has_tag("remove-input") {
            // A cell magic such as `%%bash` names the cell's language.
            let magic = code.strip_prefix("%%").and_then(|rest| rest.split_whitespace().next());
            let magic = magic
                .filter(|name| text::is_among("bash sh R sql js javascript html writefile", name));
            let marked = markdown::highlight(
                &code.replace("\r\n", "\n"),
                magic.unwrap_or(self.notebook.language()),
            );
            input = format!("<pre class=\"input\" tabindex=\"0\"><code>{marked}</code></pre>\n");
            if cell.hides_input() {
                input = folded("Show the code", &input);
            }
        }
        let mut outputs = String::new();
        for shown in &entry.shown {
            outputs += &self.output(entry, shown)?;
        }
        if cell.hides_output() && !outputs.is_empty() {
            outputs = folded("Show the output", &outputs);
        }
        let is_blank = input.is_empty() && outputs.is_empty();
        if cell.shows_output() && !(code.is_empty() && is_blank) {
            let repeats = self.repeats.entry(code).and_modify(|count| *count += 1).or_insert(1);
            let (key, text) =
                (format!("{repeats} {code}"), entry.findings.all().collect::<Vec<_>>().join("\n"));
            let result = Output {
                key,
                name: entry.name(),
                line: self.line(entry),
                place: entry.place.clone(),
                text: Some(text),
                digest: None,
            };
            outputs = self.draft.output(result, &outputs);
        }
        let number = entry.number;
        Ok(match is_blank {
            true => outputs,
            false => format!(
                "<div class=\"cell\" id=\"Cell-{number}\" data-cell=\"{number}\">\n{input}{outputs}</div>\n"
            ),
        })
    }

    fn output(&mut self, entry: &Entry, shown: &Shown) -> Result<String> {
        let scrolling = |html: String| {
            format!(
                "<div class=\"scroll output\" tabindex=\"0\" role=\"group\" aria-label=\"Output of cell {}\">{html}</div>\n",
                entry.number
            )
        };
        Ok(match shown {
            Shown::Printed(screen) | Shown::Value(screen) => lines("printed", screen),
            Shown::Raised(screen) => lines("printed raised", screen),
            Shown::Warned(screen) => {
                let count = counted(screen.text.lines().count(), "line");
                folded(&format!("Standard error, {count}"), &lines("printed warned", screen))
            }
            Shown::Html(cleaned) => scrolling(self.embed(entry, cleaned)?),
            Shown::Markdown(markdown) => {
                format!("<div class=\"prose said\">{}</div>\n", self.markdown(entry, markdown)?.0)
            }
            Shown::Picture { picture, width } => {
                let width = width.map_or(String::new(), |width| format!(" width=\"{width}\""));
                format!(
                    "<img class=\"drawn\" alt=\"A picture from cell {}\"{width} src=\"{}\">\n",
                    entry.number, picture.address
                )
            }
            Shown::Lost(what) => {
                let parts = what.split('`').map(escape).enumerate();
                let parts =
                    parts.map(
                        |(at, part)| {
                            if at % 2 == 1 { format!("<code>{part}</code>") } else { part }
                        },
                    );
                format!(
                    "<div class=\"lost\">A static page cannot show {}.</div>\n",
                    parts.collect::<String>()
                )
            }
        })
    }
}

fn folded(label: &str, html: &str) -> String {
    format!("<details class=\"fold\"><summary>{label}</summary>\n{html}</details>\n")
}

fn lines(class: &str, screen: &Screen) -> String {
    // Columns scroll, but a paragraph on one line is wrapped.
    let is_wrapped =
        screen.text.lines().any(|line| line.len() > WRAPPED_PAST && !line.contains("  "));
    let wrapped = if is_wrapped { " wrapped" } else { "" };
    let block =
        |html: &str| format!("<pre class=\"{class}{wrapped}\" tabindex=\"0\">\n{html}</pre>\n");
    let all: Vec<&str> = screen.html.split('\n').collect();
    if all.len() <= FOLDED_PAST {
        return block(&screen.html);
    }
    let middle = FIRST_LINES..all.len() - LAST_LINES;
    let label = counted(middle.len(), "more line");
    let [first, middle, last] = [0..middle.start, middle.clone(), middle.end..all.len()]
        .map(|part| block(&all[part].join("\n")));
    first + &folded(&label, &middle) + &last
}

/// The headings of the highest level that has several, and of any above it.
fn sections(mut headings: Vec<Heading>) -> Vec<Heading> {
    let count = |level: usize| headings.iter().filter(|heading| heading.level <= level).count();
    let level = (1..=3).find(|level| count(*level) >= 5).unwrap_or(3);
    headings.retain(|heading| heading.level <= level);
    headings
}

/// Jupyter's id for a heading keeps its capitals and punctuation, and notebooks link to those.
fn with_jupyter_links(html: String, headings: &[Heading]) -> String {
    const LINK: &str = " href=\"#";
    if memchr::memmem::find(html.as_bytes(), LINK.as_bytes()).is_none() {
        return html;
    }
    let ids = headings.iter().rev().map(|heading| (heading.text.replace(' ', "-"), &heading.id));
    let ids: BTreeMap<_, _> = ids.collect();
    let mut parts = html.split(LINK);
    let mut linked = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (target, rest) = part.split_at(part.find('"').unwrap_or_default());
        let id = ids.get(&percent_decode_str(target).decode_utf8_lossy().replace("&amp;", "&"));
        linked.extend([LINK, &id.map_or(target.to_owned(), |id| escape(id)), rest]);
    }
    linked
}
