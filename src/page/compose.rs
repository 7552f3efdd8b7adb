//! Turns what a template rendered into HTML: first each piece, then the Markdown around them.

use std::collections::BTreeMap;
use std::mem::take;

use serde_json::Value as Json;

use super::references::{Name, References};
use super::results::{ResultKind, Shown};
use super::{figures, listing};
use crate::chart::Drawing;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::markdown::{self, Document, Fill, Fills, Form, Heading};
use crate::placeholder::{self, Part};
use crate::project::WriteUp;
use crate::spec::Spec;
use crate::template::tree::Tree;
use crate::template::{Picture, Piece, Rendered, misplaced};
use crate::{analysis, limits, text};

/// What opens an answer that has no label.
pub const ANSWER: &str = "Show the answer";

#[derive(Default)]
pub struct Composed {
    pub title: Phrase,
    pub description: Option<Phrase>,
    pub body: String,
    pub sections: Vec<Heading>,
    /// The language and code of each block that the guard did not read.
    pub code: Vec<(String, String)>,
    /// What each figure and table shows, by its expression's `id`.
    pub blocks: Vec<(usize, Json)>,
    /// Each has its expression's `id` for an origin. A table, a listing and a claim lack their values.
    pub results: Vec<Shown>,
    pub fills: Fills,
    pub references: References,
    /// Each typed link to a part of the page.
    pub links: Vec<String>,
    /// By their pieces.
    pub charts: BTreeMap<usize, Drawing>,
    pub problems: Vec<Diagnostic>,
}

#[derive(Default)]
pub struct Phrase {
    pub html: String,
    pub text: String,
}

impl From<Document> for Phrase {
    /// A lone paragraph's contents, and anything longer as plain text.
    fn from(document: Document) -> Self {
        Self {
            html: inner(&document.html).map_or_else(|| text::escape(&document.text), str::to_owned),
            text: document.text,
        }
    }
}

fn inner(html: &str) -> Option<&str> {
    html.strip_prefix("<p>")?
        .trim_end()
        .strip_suffix("</p>")
        .filter(|inner| !inner.contains("</p>"))
}

pub struct Composer<'a> {
    write_up: &'a WriteUp,
    /// What the tree was parsed from.
    source: &'a Source,
    spec: &'a Spec,
    tree: &'a Tree,
    composed: Composed,
}

impl<'a> Composer<'a> {
    pub fn new(write_up: &'a WriteUp, source: &'a Source, spec: &'a Spec, tree: &'a Tree) -> Self {
        Self { write_up, source, spec, tree, composed: Composed::default() }
    }

    pub fn compose(mut self, rendered: &Rendered) -> Composed {
        let mut references = match References::new(self.write_up, self.spec, rendered) {
            Ok(references) => references,
            Err(problem) => return Composed { problems: vec![problem], ..self.composed },
        };
        self.composed.fills =
            Fills::new(take(&mut references.targets), take(&mut references.macros));
        self.report(take(&mut references.problems));
        let mut bytes = 0;
        for (index, piece) in rendered.pieces.iter().enumerate() {
            let fill = if references.hidden.has(index) {
                block(String::new(), String::new())
            } else {
                self.fill(piece, index, &references.name(index))
            };
            bytes += if let Form::Block(html) = &fill.form { html.len() } else { 0 };
            self.composed.fills.push(fill);
            if bytes > limits::PAGE_BYTES || self.composed.problems.len() > limits::PROBLEMS {
                break;
            }
        }
        let takes_title = self.spec.title.is_none();
        let body = self.keep(markdown::render_body(
            &references.with_works(true),
            &self.composed.fills,
            self.write_up,
            takes_title,
        ));
        if self.composed.problems.is_empty() {
            let title = body.title.as_ref().map_or("", |(html, _)| html);
            self.report(markdown::dead_links(&self.composed.links, &[title, &body.html]));
        }
        self.composed.references = references;
        let fills = &self.composed.fills;
        let phrase =
            |text: &str| Phrase { html: fills.marked(text.trim()), text: fills.plain(text.trim()) };
        let title = match (&self.spec.title, body.title) {
            (None, Some((html, text))) => Phrase { html, text },
            (None, None) => phrase(&placeholder::disarm(&self.write_up.name)),
            (Some(_), _) => phrase(&rendered.title),
        };
        let description = self.spec.description.as_ref().map(|_| phrase(&rendered.description));
        if bytes > limits::PAGE_BYTES || fills.is_overdrawn() {
            let problem = Diagnostic::invalid(format!(
                "the page is past the limit of {} MiB",
                limits::PAGE_BYTES >> 20
            ));
            self.composed.problems.push(
                problem.at(self.write_up.source.place(self.spec.body_start..self.spec.body_start)),
            );
        }
        for result in fills.unused().filter_map(|fill| fill.result) {
            let shown = &mut self.composed.results[result];
            shown.is_unused = shown.kind == ResultKind::Value;
        }
        Composed { title, description, body: body.html, sections: body.sections, ..self.composed }
    }

    fn markdown(&mut self, markdown: &str) -> Document {
        self.keep(markdown::render(markdown, &self.composed.fills, self.write_up))
    }

    /// Takes from a document what belongs to the whole page.
    fn keep(&mut self, mut document: Document) -> Document {
        self.composed.code.append(&mut document.code);
        self.composed.links.append(&mut document.links);
        self.report(take(&mut document.problems));
        document
    }

    /// Each problem comes with the Markdown that caused it.
    fn report(&mut self, problems: Vec<(String, Diagnostic)>) {
        for (cause, problem) in problems.into_iter().take(limits::PROBLEMS + 1) {
            self.composed.problems.push(problem.at(find(self.write_up, self.spec, &cause)));
        }
    }

    fn caption(&mut self, caption: Option<&str>) -> Option<String> {
        caption.map(|caption| Phrase::from(self.markdown(caption)).html)
    }

    fn fill(&mut self, piece: &Piece, index: usize, name: &Name) -> Fill {
        match piece {
            Piece::Value { text, is_number, expression } => Fill {
                form: if *is_number { Form::Number } else { Form::Text },
                text: text.clone(),
                result: expression
                    .map(|id| self.result(Shown::new(ResultKind::Value, id, text.clone()))),
            },
            Piece::Equation { tex, expression } => {
                let text = text::unshield(tex, str::to_owned);
                let result = self.result(Shown::new(ResultKind::Value, *expression, text.clone()));
                Fill { form: Form::Maths(tex.clone()), text, result: Some(result) }
            }
            Piece::Claim { markdown, condition } => self.claim(markdown, *condition),
            Piece::Answer { markdown, label } => {
                let (answer, label) =
                    (self.markdown(&text::dedent(markdown)), label.as_deref().unwrap_or(ANSWER));
                let label = self.composed.fills.marked(label);
                block(
                    format!(
                        "<details class=\"answer\"><summary>{label}</summary>\n{}</details>\n",
                        answer.html
                    ),
                    answer.text,
                )
            }
            Piece::Listing { path, anchor, caption, expression } => {
                let caption = self.caption(caption.as_deref());
                self.attempt(
                    Shown::new(ResultKind::Listing, *expression, String::new()),
                    listing::html(self.write_up, path, anchor.as_deref(), caption.as_deref()),
                )
            }
            Piece::Figure { picture, titles, caption, expression, .. } => {
                let caption =
                    caption.as_deref().map(|caption| Phrase::from(self.markdown(caption)));
                let (caption, words) = caption.map(|caption| (caption.html, caption.text)).unzip();
                let mut shown = Shown::new(ResultKind::Figure, *expression, String::new());
                let made = match &**picture {
                    Picture::Of(subject, request) => subject.figure(request, name.number),
                    Picture::Plot(request) => analysis::plot(request),
                    Picture::Image(path) => {
                        let made = figures::image(
                            self.write_up,
                            path,
                            words,
                            name,
                            caption.as_deref(),
                            &mut shown,
                        );
                        return self.attempt(shown, made);
                    }
                };
                let made = made.map(|mut drawing| {
                    drawing.data += titles;
                    let made = figures::chart(&drawing, name, caption.as_deref(), &mut shown);
                    self.composed.charts.insert(index, drawing);
                    made
                });
                self.attempt(shown, made)
            }
            Piece::Table { grid, caption, expression, .. } => {
                let caption = self.caption(caption.as_deref());
                let shown = Shown::new(ResultKind::Table, *expression, String::new());
                self.attempt(
                    shown,
                    Ok((figures::table(grid, name, caption.as_deref()), grid.summary())),
                )
            }
        }
    }

    fn result(&mut self, shown: Shown) -> usize {
        self.composed.results.push(shown);
        self.composed.results.len() - 1
    }

    fn claim(&mut self, markdown: &str, condition: usize) -> Fill {
        let result = self.result(Shown::new(ResultKind::Claim, condition, String::new()));
        let mark = |html: &str| placeholder::mark(&[result], html);
        let (form, text) = if is_plain(markdown) {
            (Form::Inline(mark(&text::escape(markdown))), markdown.to_owned())
        } else {
            let document = self.markdown(markdown);
            let [before, after] = [markdown.starts_with(' '), markdown.ends_with(' ')]
                .map(|is_spaced| if is_spaced { " " } else { "" });
            let form = match inner(&document.html) {
                Some(html) => Form::Inline(format!("{before}{}{after}", mark(html))),
                None => {
                    Form::Block(mark(&format!("<div class=\"claim\">{}</div>\n", document.html)))
                }
            };
            (form, document.text)
        };
        self.composed.results[result].wording = text.clone();
        Fill { form, text, result: Some(result) }
    }

    /// `made` is the HTML of a figure, table or listing, and what the manifest's `facts` say of it.
    fn attempt(&mut self, shown: Shown, made: Result<(String, String)>) -> Fill {
        let is_garbled = |html: &str| shown.kind != ResultKind::Listing && placeholder::is_in(html);
        match made.and_then(|made| if is_garbled(&made.0) { Err(misplaced()) } else { Ok(made) }) {
            Ok((html, summary)) => {
                self.composed.blocks.push((shown.origin, summary.as_str().into()));
                block(placeholder::mark(&[self.result(shown)], html.trim_end()) + "\n", summary)
            }
            Err(problem) => {
                let place = self.source.place(self.tree.spans[shown.origin].clone());
                self.composed.problems.push(problem.at(place));
                block(String::new(), String::new())
            }
        }
    }
}

/// Most claims are a few plain words, and words such as "-" or "1." must not start a list.
pub fn is_plain(claim: &str) -> bool {
    !claim.contains(['*', '_', '`', '$', '[', '<', '&', '\\', '~', '@', '\n'])
        && !placeholder::is_in(claim)
}

fn block(html: String, text: String) -> Fill {
    Fill { form: Form::Block(html), text, result: None }
}

/// Where rendered Markdown came from: the first place that has the longest typed run of its first line.
fn find(write_up: &WriteUp, spec: &Spec, rendered: &str) -> Place {
    let first_line = rendered.lines().find(|line| line.trim().len() > 2).unwrap_or(rendered);
    let typed = placeholder::split(first_line)
        .filter_map(|part| if let Part::Text(text) = part { Some(text.trim()) } else { None });
    let longest = typed.max_by_key(|text| text.len()).unwrap_or_default();
    let start =
        spec.body_start + write_up.source.text[spec.body_start..].find(longest).unwrap_or(0);
    write_up.source.place(start..start + longest.len())
}
