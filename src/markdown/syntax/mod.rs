//! Markdown as one stream of items, which the guard, the page and the export all read.
//!
//! Formulas, references and comments are *islands*: they are found first and hidden from the Markdown
//! parser, which would take a `+` inside `$$` for a list, or a `|` for the end of a cell.

mod attach;
mod formulas;
mod islands;
mod mask;

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{html, raw};
pub use islands::is_key;
use mask::Masked;

/// The class of a heading that takes no number.
pub const UNNUMBERED: &str = "unnumbered";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    WriteUp,
    /// No references, and any tag is an element.
    Notebook,
}

#[derive(Clone)]
pub enum Item<'a> {
    /// Never raw HTML. A heading's `id` is its label.
    Markdown(Event<'a>),
    Formula(Formula),
    Tag(html::Tag),
    /// As it was written.
    Comment(String),
    Reference(Reference),
    /// The `[` or `]` around references, and whether one of them cites a work.
    Bracket {
        opens: bool,
        cites: bool,
    },
    /// Starts the caption of the table before it, or of an image.
    Caption {
        label: Option<String>,
        image: Option<String>,
    },
    CaptionEnd,
    /// A `{#fig-x}` that follows nothing which it could label, or `None` for `{-}`.
    Label(Option<String>),
    /// The name in a `[^name]` that nothing defines.
    MissingFootnote(String),
}

#[derive(Clone)]
pub struct Formula {
    pub tex: String,
    pub is_display: bool,
    pub label: Option<String>,
}

#[derive(Clone)]
pub struct Reference {
    pub key: String,
    pub form: ReferenceForm,
    /// Whether it names a part of the page, and not a work.
    pub is_label: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceForm {
    /// `@key`
    Running,
    /// `[@key]`
    Bracketed,
    /// `[-@key]` and `\ref{key}`
    Number,
    /// `\eqref{key}`
    Equation,
}

pub type Items<'a> = Vec<(Item<'a>, Range<usize>)>;

/// Each item, with the bytes of `markdown` that it came from.
pub fn parse(markdown: &str, dialect: Dialect) -> Items<'_> {
    let islands = islands::find(markdown, dialect);
    if islands.is_empty() {
        return attach::labels(blocks(markdown, dialect));
    }
    let masked = Masked::new(markdown, islands);
    attach::labels(masked.restore(blocks(&masked.text, dialect)))
}

fn parser(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS;
    Parser::new_ext(markdown, options)
}

/// The parser's events, with raw HTML as tags, comments and text.
fn blocks(markdown: &str, dialect: Dialect) -> Items<'_> {
    let (mut items, mut lines) = (Vec::new(), Lines::default());
    for (event, span) in parser(markdown).into_offset_iter() {
        match event {
            // A block arrives line by line, and a tag or comment may span lines.
            Event::Html(line) => lines.push(&line, span),
            Event::InlineHtml(tag) => {
                lines.push(&tag, span);
                std::mem::take(&mut lines).read(dialect, &mut items);
            }
            _ => {
                if event == Event::End(TagEnd::HtmlBlock) {
                    std::mem::take(&mut lines).read(dialect, &mut items);
                }
                items.push((Item::Markdown(event), span));
            }
        }
    }
    items
}

/// Lines of HTML, without the marks of the quotation or list around them.
#[derive(Default)]
struct Lines {
    html: String,
    /// Where each line starts in `html`, and its place in the Markdown.
    places: Vec<(usize, Range<usize>)>,
}

impl Lines {
    fn push(&mut self, line: &str, span: Range<usize>) {
        self.places.push((self.html.len(), span));
        self.html.push_str(line);
    }

    fn source(&self, span: &Range<usize>) -> Range<usize> {
        let place = |at: usize, within: usize| {
            let line = self.places.partition_point(|(start, _)| *start <= within);
            let (start, source) = &self.places[line.saturating_sub(1)];
            source.end.min(source.start + at - start)
        };
        place(span.start, span.start)..place(span.end, span.end.saturating_sub(1).max(span.start))
    }

    fn read(self, dialect: Dialect, items: &mut Items) {
        let is_element = if dialect == Dialect::WriteUp { raw::is_element } else { |_: &str| true };
        let text = |gap: Range<usize>, items: &mut Items| {
            items.extend(html::text(&self.html[gap.clone()]).map(|(text, span)| {
                let source = self.source(&(gap.start + span.start..gap.start + span.end));
                (Item::Markdown(Event::Text(text.into())), source)
            }));
        };
        let mut at = 0;
        for (token, span) in html::tokens(&self.html, is_element) {
            text(at..span.start.max(at), items);
            let item = match token {
                html::Token::Comment => Item::Comment(self.html[span.clone()].to_owned()),
                html::Token::Tag(mut tag) => {
                    for attribute in &mut tag.attributes {
                        attribute.span = self.source(&attribute.span);
                    }
                    Item::Tag(tag)
                }
            };
            items.push((item, self.source(&span)));
            at = span.end;
        }
        text(at..self.html.len(), items);
    }
}

/// The text of a block of code, up to and including its end.
pub fn code<'a>(items: &mut impl Iterator<Item = (Item<'a>, Range<usize>)>) -> String {
    let text = |(item, _)| match item {
        Item::Markdown(Event::Text(text)) => Some(text.into_string()),
        _ => None,
    };
    items.map_while(text).collect()
}

/// Whether an element lies within a line of text.
pub fn is_inline(tag: &Tag) -> bool {
    matches!(
        tag,
        Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
    )
}
