//! Hides islands behind markers while Markdown is parsed, and puts them back.

use std::ops::Range;

use pulldown_cmark::{CowStr, Event, Tag, TagEnd};

use super::islands::{Island, Islands};
use super::item::{Item, Items};

/// Opens a marker, which is punctuation at both ends, so that emphasis opens and closes beside it as beside a `$`.
const OPEN: &str = "$\u{fdd2}";

pub struct Masked<'a> {
    source: &'a str,
    pub text: String,
    islands: Islands,
    /// Where each island's marker is in `text`.
    markers: Vec<Range<usize>>,
}

impl<'a> Masked<'a> {
    pub fn new(source: &'a str, islands: Islands) -> Self {
        let (mut text, mut markers, mut at) = (String::new(), Vec::new(), 0);
        for (index, (item, span)) in islands.iter().enumerate() {
            text += &source[at..span.start];
            let start = text.len();
            // A comment must still be one, or a line that holds nothing else would be a paragraph.
            text += &match item {
                Item::Comment(_) => format!("<!--{OPEN}{index}$-->"),
                _ => format!("{OPEN}{index}$"),
            };
            markers.push(start..text.len());
            at = span.end;
        }
        Self { source, text: text + &source[at..], islands, markers }
    }

    /// The items of the masked text as items of the source.
    pub fn restore(&self, masked: Items) -> Items<'static> {
        let (mut items, mut in_code) = (Vec::with_capacity(masked.len()), false);
        for (item, span) in masked {
            let item = match item {
                Item::Markdown(Event::Text(text)) if !in_code => {
                    self.split(&text, &span, &mut items);
                    continue;
                }
                Item::Markdown(event) => {
                    in_code = matches!(event, Event::Start(Tag::CodeBlock(_)))
                        || in_code && event != Event::End(TagEnd::CodeBlock);
                    Item::Markdown(self.event(event.into_static()))
                }
                Item::Comment(text) => {
                    let whole = self.unmasked(&text);
                    let inner =
                        whole.strip_prefix("<!--").filter(|inner| inner.starts_with("<!--"));
                    Item::Comment(
                        inner
                            .and_then(|inner| inner.strip_suffix("-->"))
                            .unwrap_or(&whole)
                            .to_owned(),
                    )
                }
                Item::Tag(mut tag) => {
                    for attribute in &mut tag.attributes {
                        attribute.value = self.unmasked(&attribute.value);
                        attribute.span = self.place(&attribute.span);
                    }
                    Item::Tag(tag)
                }
                _ => continue,
            };
            items.push((item, self.place(&span)));
        }
        items
    }

    /// Hiding one island can make code or an address of the text around the next.
    fn event(&self, mut event: Event<'static>) -> Event<'static> {
        let restore = |text: &mut CowStr| {
            if text.contains(OPEN) {
                *text = self.unmasked(text).into();
            }
        };
        match &mut event {
            Event::Text(text) | Event::Code(text) => restore(text),
            Event::Start(
                Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. },
            ) => {
                restore(dest_url);
                restore(title);
            }
            _ => {}
        }
        event
    }

    /// The text before the first marker, its island, and the text after it.
    fn next<'t>(&self, text: &'t str) -> Option<(&'t str, &Island, &'t str)> {
        let (before, marked) = text.split_once(OPEN)?;
        let (index, after) = marked.split_once('$')?;
        Some((before, self.islands.get(index.parse::<usize>().ok()?)?, after))
    }

    fn unmasked(&self, mut text: &str) -> String {
        let mut restored = String::new();
        while let Some((before, (_, span), after)) = self.next(text) {
            restored.extend([before, &self.source[span.clone()]]);
            text = after;
        }
        restored + text
    }

    fn split(&self, whole: &str, span: &Range<usize>, items: &mut Items<'static>) {
        let mut push = |text: &str, at: usize, island: Option<&Island>| {
            let start = span.start + at;
            let own =
                if whole.len() == span.len() { start..start + text.len() } else { span.clone() };
            if !text.is_empty() {
                items.push((Item::Markdown(Event::Text(text.to_owned().into())), self.place(&own)));
            }
            items.extend(island.cloned());
        };
        let mut rest = whole;
        while let Some((before, island, after)) = self.next(rest) {
            push(before, whole.len() - rest.len(), Some(island));
            rest = after;
        }
        push(rest, whole.len() - rest.len(), None);
    }

    fn place(&self, span: &Range<usize>) -> Range<usize> {
        let offset = |at: usize| {
            let passed = self.markers.partition_point(|marker| marker.start < at);
            let shifted =
                |last: usize| self.islands[last].1.end + at.saturating_sub(self.markers[last].end);
            self.source.floor_char_boundary(passed.checked_sub(1).map_or(at, shifted))
        };
        offset(span.start)..offset(span.end)
    }
}
