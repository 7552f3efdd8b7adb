//! HTML that is being written, for a write-up or for a notebook's cell.

use pulldown_cmark::{Event, Tag, TagEnd, html};

use super::headings::Heading;
use crate::text::escape;

#[derive(Default)]
pub struct Output<'a> {
    events: Vec<Event<'a>>,
    /// How many elements are open in the present paragraph, itself included.
    in_paragraph: usize,
}

impl<'a> Output<'a> {
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether nothing that shows comes before `end`.
    pub fn is_blank(&self, end: usize) -> bool {
        self.events[..end].iter().all(is_blank)
    }

    pub fn opens_paragraph(&self) -> bool {
        matches!(self.events.last(), Some(Event::Start(Tag::Paragraph)))
    }

    pub fn push(&mut self, event: Event<'a>) {
        match event {
            Event::Start(Tag::Paragraph) => self.in_paragraph = 1,
            Event::End(TagEnd::Paragraph) => return self.close_paragraph(),
            Event::Start(Tag::HtmlBlock) | Event::End(TagEnd::HtmlBlock) => return,
            Event::Start(Tag::Table(_)) => {
                self.markup(
                    "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Table\">"
                        .to_owned(),
                );
            }
            Event::End(TagEnd::Table) => {
                return self.events.extend([event, Event::Html("</div>\n".into())]);
            }
            Event::Start(_) if self.in_paragraph > 0 => self.in_paragraph += 1,
            Event::End(_) if self.in_paragraph > 1 => self.in_paragraph -= 1,
            _ => {}
        }
        self.events.push(event);
    }

    pub fn insert(&mut self, at: usize, event: Event<'a>) {
        self.events.insert(at.min(self.len()), event);
    }

    pub fn markup(&mut self, html: String) {
        self.events.push(Event::InlineHtml(html.into()));
    }

    /// A paragraph cannot hold a figure or a table, so it ends before one and starts again after it.
    pub fn block(&mut self, html: String) {
        let splits = self.in_paragraph == 1;
        if splits {
            self.close_paragraph();
        }
        self.events.push(Event::Html(html.into()));
        if splits {
            self.push(Event::Start(Tag::Paragraph));
        }
    }

    pub fn formula(&mut self, html: String, is_display: bool) {
        match is_display {
            _ if html.is_empty() => {}
            true => self.block(html),
            false => self.markup(html),
        }
    }

    /// Makes a heading of all that came from `first` on.
    pub fn heading(&mut self, first: usize, Heading { level, id, number, .. }: &Heading) {
        let number = number.as_ref().map_or(String::new(), |number| {
            format!("<span class=\"section-number\">{number}</span> ")
        });
        self.insert(first, Event::Html(format!("<h{level} id=\"{}\">{number}", escape(id)).into()));
        self.events.push(Event::Html(format!("</h{level}>\n").into()));
    }

    /// Moves all that came from `first` on into the table that starts at `table`.
    pub fn caption(&mut self, table: usize, first: usize, opening: String) {
        let mut caption = self.events.split_off(first);
        caption.insert(0, Event::Html(opening.into()));
        caption.push(Event::Html("</caption>".into()));
        self.events.splice(table + 2..table + 2, caption);
    }

    /// Removes all that came from `first` on.
    pub fn take_html(&mut self, first: usize) -> String {
        let mut html = String::new();
        html::push_html(&mut html, self.events.drain(first.min(self.events.len())..));
        html
    }

    fn close_paragraph(&mut self) {
        self.in_paragraph = 0;
        while self.events.pop_if(|event| is_blank(event)).is_some() {}
        if self.events.pop_if(|last| matches!(last, Event::Start(Tag::Paragraph))).is_none() {
            self.events.push(Event::End(TagEnd::Paragraph));
        }
    }
}

fn is_blank(event: &Event) -> bool {
    matches!(event, Event::SoftBreak)
        || matches!(event, Event::Text(text) if text.trim().is_empty())
}

pub fn task(is_done: bool) -> &'static str {
    if is_done { "☑ " } else { "☐ " }
}

pub fn image(source: &str, alt: &str, title: &str) -> String {
    let title =
        if title.is_empty() { String::new() } else { format!(" title=\"{}\"", escape(title)) };
    format!("<img src=\"{}\" alt=\"{}\"{title}>", escape(source), escape(alt))
}
