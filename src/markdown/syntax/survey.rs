//! Where code, tags, addresses and blocks lie, before any island is hidden.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::blocks::{blocks, parser};
use super::item::{Dialect, Item};
use crate::text::is_among;

/// Elements whose content is shown as it is typed.
const LITERAL_ELEMENTS: &str = "code kbd pre samp script style";

/// What the Markdown parser makes of the text, islands and all.
#[derive(Default)]
pub struct Survey {
    /// Where no island starts, in order, and whether that is only because the text is indented.
    literal: Vec<(Range<usize>, bool)>,
    /// Links, which cannot hold a reference, since that is a link too.
    links: Vec<Range<usize>>,
    /// Where each paragraph, item, heading and row starts.
    blocks: Vec<usize>,
}

impl Survey {
    pub fn new(markdown: &str, dialect: Dialect) -> Self {
        let mut survey = Self::default();
        let parser = parser(markdown);
        let mut literal: Vec<_> =
            parser.reference_definitions().iter().map(|(_, link)| link.span.clone()).collect();
        let (mut text_end, mut element) = (0, None);
        for (item, span) in blocks(parser, dialect) {
            match &item {
                Item::Markdown(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))) => {
                    survey.literal.push((span.clone(), true));
                }
                Item::Markdown(
                    Event::Start(
                        Tag::CodeBlock(_)
                        | Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. },
                    )
                    | Event::Code(_)
                    | Event::FootnoteReference(_),
                ) => literal.push(span.clone()),
                Item::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => {
                    let name = markdown[span.clone()].find(']').unwrap_or(0);
                    literal.push(span.start..span.start + name);
                }
                Item::Markdown(Event::Start(Tag::Link { .. })) => survey.links.push(span.clone()),
                Item::Markdown(Event::End(TagEnd::Link | TagEnd::Image)) => {
                    literal.push(text_end.min(span.end)..span.end);
                }
                Item::Markdown(Event::Start(
                    Tag::Paragraph | Tag::Item | Tag::Heading { .. } | Tag::TableRow,
                )) => survey.blocks.push(span.start),
                Item::Tag(tag) => {
                    let is_literal = is_among(LITERAL_ELEMENTS, &tag.name);
                    let opened = element.take_if(|_| is_literal && tag.is_end);
                    literal.push(opened.unwrap_or(span.start)..span.end);
                    element = element.or((is_literal && !tag.is_end).then_some(span.start));
                }
                _ => {}
            }
            let is_start = matches!(item, Item::Markdown(Event::Start(_)));
            text_end = if is_start { span.start } else { span.end };
        }
        survey.literal.extend(literal.into_iter().map(|span| (span, false)));
        survey.literal.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        survey.literal.dedup_by(|(inner, _), (outer, _)| inner.end <= outer.end);
        survey
    }

    /// The literal text that holds a byte.
    pub fn literal(&self, at: usize) -> Option<&(Range<usize>, bool)> {
        let next = self.literal.partition_point(|(span, _)| span.end <= at);
        self.literal.get(next).filter(|(span, _)| span.start <= at)
    }

    pub fn starts_a_block(&self, within: &Range<usize>) -> bool {
        let next = self.blocks.partition_point(|&start| start <= within.start);
        self.blocks.get(next).is_some_and(|&start| start < within.end)
    }

    pub fn is_link(&self, at: usize) -> bool {
        let next = self.links.partition_point(|link| link.end <= at);
        self.links.get(next).is_some_and(|link| link.start <= at)
    }
}
