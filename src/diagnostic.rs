//! Errors with a place and a hint. `cli` and `serve` draw them; everything else only makes them.

use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text;

/// Ordered so that the maximum over several diagnostics decides the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The write-up is untrue or stale.
    Untrue = 1,
    /// Bad usage or input.
    Invalid = 2,
}

/// A text file, under the name that messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: Arc<str>,
    pub text: Arc<str>,
    line_starts: Arc<[usize]>,
}

impl Source {
    pub fn new(path: &str, text: &str) -> Self {
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Self { path: path.into(), text: text.into(), line_starts }
    }

    /// The line, counted from 1, that holds a byte offset.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The place of a byte range. Parsers may report one that runs past the text, so it is clamped.
    pub fn place(&self, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start.min(self.text.trim_end().len()));
        let line = self.line(start);
        let line_start = self.line_starts[line - 1];
        let line_end = self.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        let within = start - line_start..span.end.saturating_sub(line_start);
        Place::new(&self.path, line, &self.text[line_start..line_end], within)
    }
}

/// One line of a file, with a part to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    excerpt: String,
    underline: Range<usize>,
}

impl Place {
    /// Bytes of a long line that are kept on each side of the underline, and within it.
    const CONTEXT: usize = 300;

    /// `span` is a byte range within `line_text`.
    pub fn new(path: &str, line: usize, line_text: &str, span: Range<usize>) -> Self {
        let start = line_text.floor_char_boundary(span.start);
        let end = line_text.ceil_char_boundary(span.end.clamp(start, start + Self::CONTEXT));
        let from = line_text.floor_char_boundary(start.saturating_sub(Self::CONTEXT));
        let to = line_text.ceil_char_boundary(end + Self::CONTEXT);
        let [before, marked, after] =
            [from..start, start..end, end..to].map(|part| text::printable(&line_text[part]));
        Self {
            path: path.to_owned(),
            line,
            column: line_text[..start].chars().count() + 1,
            underline: before.len()..before.len() + marked.len(),
            excerpt: before + &marked + &after,
        }
    }
}

/// One problem: what is wrong, where, and what to write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Box<Place>>,
    /// The setting at fault, from code that has no source text. Its caller turns it into a place.
    pub key: Option<&'static str>,
    pub notes: Vec<String>,
    pub hint: Option<String>,
}

pub type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Invalid,
            message: message.into(),
            place: None,
            key: None,
            notes: Vec::new(),
            hint: None,
        }
    }

    pub fn untrue(message: impl Into<String>) -> Self {
        Self { severity: Severity::Untrue, ..Self::invalid(message) }
    }

    /// Sets the place, unless code nearer the cause already has.
    pub fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(Box::new(place));
        self
    }

    pub fn key(mut self, key: &'static str) -> Self {
        self.key = Some(key);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// The message as a terminal shows it, with or without colour.
    pub fn render(&self, colour: bool) -> String {
        let mut group =
            Group::with_title(Level::ERROR.primary_title(text::printable(&self.message)));
        if let Some(place) = &self.place {
            group = group.element(
                Snippet::source(&place.excerpt)
                    .line_start(place.line)
                    .path(text::printable(&place.path))
                    .annotation(AnnotationKind::Primary.span(place.underline.clone())),
            );
        }
        for note in &self.notes {
            group = group.element(Level::NOTE.message(text::printable(note)));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(text::printable(hint)));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let drawn = renderer.render(&[group]);
        let Some(place) = &self.place else { return drawn };
        // The renderer counts the column within the excerpt, which may start far along its line.
        let counted = place.excerpt[..place.underline.start].chars().count() + 1;
        let at = |column| format!("{}:{}:{column}", text::printable(&place.path), place.line);
        drawn.replacen(&at(counted), &at(place.column), 1)
    }

    /// Draws each problem once, though a fault in a shared file is found by every page.
    pub fn render_all(problems: &[Self], colour: bool) -> String {
        let mut seen = std::collections::BTreeSet::new();
        let mut drawn: Vec<_> = problems.iter().map(|problem| problem.render(colour)).collect();
        drawn.retain(|problem| seen.insert(problem.clone()));
        drawn.join("\n\n") + "\n"
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(problem: Diagnostic) -> Self {
        vec![problem]
    }
}

/// A hint for a name that is not among `known`: the nearest one, or else a list of them.
pub fn suggest<S: AsRef<str>>(name: &str, known: &[S]) -> String {
    const LISTED: usize = 30;
    let wanted: String = name.to_lowercase().chars().take(100).collect();
    let nearest = known
        .iter()
        .map(|candidate| {
            let candidate = candidate.as_ref();
            (
                strsim::normalized_damerau_levenshtein(
                    &wanted,
                    &text::shorten(candidate, 100).to_lowercase(),
                ),
                candidate,
            )
        })
        .min_by(|a, b| b.0.total_cmp(&a.0));
    match nearest {
        Some((likeness, nearest)) if likeness >= 0.5 => format!("did you mean `{nearest}`?"),
        Some(_) => {
            let names: Vec<_> =
                known.iter().take(LISTED).map(|name| format!("`{}`", name.as_ref())).collect();
            let more = if known.len() > LISTED { ", …" } else { "" };
            format!("the choices are {}{more}", names.join(", "))
        }
        None => "there are none to choose from".to_owned(),
    }
}
