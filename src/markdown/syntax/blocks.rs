//! The Markdown parser's own reading, with raw HTML cut into tokens.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, TagEnd};

use super::item::{Dialect, Item, Items};
use crate::markdown::{html, raw};

pub fn parser(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS;
    Parser::new_ext(markdown, options)
}

/// The parser's events, with raw HTML as tags, comments and text.
pub fn blocks(parser: Parser<'_>, dialect: Dialect) -> Items<'_> {
    let (mut items, mut lines) = (Vec::new(), Lines::default());
    for (event, span) in parser.into_offset_iter() {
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
