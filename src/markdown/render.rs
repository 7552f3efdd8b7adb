//! Markdown with placeholders to HTML.

use std::collections::BTreeMap;
use std::ops::Range;

use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd, html};

use super::fill::{Fills, Form};
use super::{links, maths, prose, raw};
use crate::diagnostic::{Diagnostic, Result};
use crate::placeholder::{self, Part};
use crate::project::WriteUp;
use crate::{limits, number, text};

#[derive(Default)]
pub struct Document {
    pub html: String,
    /// Its words, without markup.
    pub text: String,
    /// The first-level heading that it opens with, if `render` was asked to take one: as HTML, and as text.
    pub title: Option<(String, String)>,
    pub sections: Vec<Heading>,
    /// Each block of code in a named language, which the guard does not read: its language and its code.
    pub code: Vec<(String, String)>,
    /// Each problem, with the Markdown that caused it.
    pub problems: Vec<(String, Diagnostic)>,
}

pub struct Heading {
    pub id: String,
    pub text: String,
}

type Events<'a> = std::iter::Peekable<pulldown_cmark::OffsetIter<'a>>;

pub fn render(markdown: &str, fills: &Fills, write_up: &WriteUp, takes_title: bool) -> Document {
    if let Err(problem) = check_markup(markdown) {
        return Document { problems: vec![(String::new(), problem)], ..Document::default() };
    }
    let mut writer = Writer {
        markdown,
        fills,
        write_up,
        takes_title,
        out: Vec::new(),
        open: Vec::new(),
        ids: BTreeMap::new(),
        embedded: 0,
        document: Document::default(),
    };
    let mut events = Parser::new_ext(markdown, prose::options()).into_offset_iter().peekable();
    while let Some((event, span)) = events.next() {
        if let Err(problem) = writer.event(event, &span, &mut events) {
            writer.document.problems.push((markdown[span].to_owned(), problem));
        }
        if let Some(limit) = writer.past_limit() {
            let problem = Diagnostic::invalid(format!("the Markdown is past the limit of {limit}"));
            writer.document.problems.insert(
                0,
                (events.peek().map_or("", |(_, span)| &markdown[span.clone()]).to_owned(), problem),
            );
            return writer.document;
        }
    }
    let html = writer.html_from(0);
    Document {
        html,
        text: writer.document.text.split_whitespace().collect::<Vec<_>>().join(" "),
        ..writer.document
    }
}

/// The parser keeps a node, and the writer an event or more, for each of these.
fn check_markup(markdown: &str) -> Result<()> {
    let marks = markdown.bytes().filter(|byte| b"\n*_~`$[]<>&\\|".contains(byte));
    if markdown.len() <= limits::MARKUP || marks.count() <= limits::MARKUP {
        return Ok(());
    }
    let limit = number::count(limits::MARKUP);
    let message = format!("the Markdown is past the limit of {limit} lines and markup characters");
    Err(Diagnostic::invalid(message).hint("look for a loop that is longer than you meant"))
}

struct Writer<'a> {
    markdown: &'a str,
    fills: &'a Fills,
    write_up: &'a WriteUp,
    takes_title: bool,
    out: Vec<Event<'a>>,
    /// Each open element, and how much of `out` and of the document's text came before it.
    open: Vec<(Tag<'a>, usize, usize)>,
    ids: BTreeMap<String, usize>,
    /// Bytes of images so far.
    embedded: usize,
    document: Document,
}

impl<'a> Writer<'a> {
    fn past_limit(&self) -> Option<String> {
        if self.open.len() > limits::NESTING {
            Some(format!("{} levels of nesting", limits::NESTING))
        } else if self.embedded > limits::PAGE_BYTES {
            Some(format!("{} MiB of images", limits::PAGE_BYTES >> 20))
        } else {
            (self.document.problems.len() > limits::PROBLEMS)
                .then(|| format!("{} problems", limits::PROBLEMS))
        }
    }

    fn event(
        &mut self,
        event: Event<'a>,
        span: &Range<usize>,
        rest: &mut Events<'a>,
    ) -> Result<()> {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => self.code_block(&kind, &verbatim(rest)),
            Event::Start(Tag::HtmlBlock) => self.raw(&verbatim(rest))?,
            Event::InlineHtml(html) => self.raw(&html)?,
            Event::Start(tag) => self.start(tag)?,
            Event::End(end) => self.end(end)?,
            Event::Text(words) => {
                self.words(&words, matches!(rest.peek(), Some((Event::End(TagEnd::Paragraph), _))))?
            }
            Event::Code(code) => {
                self.document.text += &self.fills.plain(&code);
                self.markup(format!("<code>{}</code>", self.fills.marked(&code)));
            }
            // "$5-$10" is money.
            Event::InlineMath(tex)
                if self.markdown[span.end..].starts_with(|next: char| {
                    next.is_ascii_digit() || placeholder::is_reserved(next)
                }) && tex.ends_with(['-', '–', '/']) =>
            {
                self.words(&format!("${tex}$"), false)?;
            }
            Event::InlineMath(tex) => self.maths(&tex, MathDisplay::Inline, None)?,
            Event::DisplayMath(tex) => self.maths(&tex, MathDisplay::Block, None)?,
            Event::TaskListMarker(is_done) => {
                self.words(if is_done { "☑ " } else { "☐ " }, false)?
            }
            other => {
                self.document.text.push(' ');
                self.out.push(other);
            }
        }
        Ok(())
    }

    fn markup(&mut self, html: String) {
        self.out.push(Event::InlineHtml(html.into()));
    }

    fn raw(&mut self, html: &str) -> Result<()> {
        let cleaned = raw::clean(html, self.fills, self.write_up)?;
        self.embedded += cleaned.len();
        self.markup(cleaned);
        Ok(())
    }

    fn html_from(&mut self, start: usize) -> String {
        let mut html = String::new();
        html::push_html(&mut html, self.out.drain(start.min(self.out.len())..));
        // What is left is in places such as a footnote's name, where only text can go.
        if placeholder::is_in(&html) {
            self.fills.replace(&html, |fill| text::escape(&fill.text))
        } else {
            html
        }
    }

    fn start(&mut self, mut tag: Tag<'a>) -> Result<()> {
        self.open.push((tag.clone(), self.out.len(), self.document.text.len()));
        match &mut tag {
            Tag::Image { .. } => return Ok(()),
            Tag::Table(_) => self.markup(
                "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Table\">"
                    .to_owned(),
            ),
            Tag::Link { dest_url, .. } => {
                *dest_url = self.fills.plain(dest_url).into();
                links::check_link(dest_url)?;
            }
            _ => {}
        }
        self.out.push(Event::Start(tag));
        Ok(())
    }

    fn end(&mut self, end: TagEnd) -> Result<()> {
        let Some((tag, first, text_start)) = self.open.pop() else { return Ok(()) };
        match tag {
            Tag::Paragraph => self.close_paragraph(),
            Tag::Heading { level, .. } => {
                self.heading(level, first, self.document.text[text_start..].to_owned())
            }
            Tag::Image { dest_url, title, .. } => {
                self.out.truncate(first);
                let source = links::embed_image(self.write_up, &self.fills.plain(&dest_url))?;
                self.embedded += source.len();
                let [source, alt, title] =
                    [&source, &self.document.text[text_start..], &self.fills.plain(&title)]
                        .map(text::escape);
                self.markup(format!("<img src=\"{source}\" alt=\"{alt}\" title=\"{title}\">"));
            }
            Tag::Table(_) => self.out.extend([Event::End(end), Event::Html("</div>\n".into())]),
            _ => self.out.push(Event::End(end)),
        }
        if !matches!(end, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link)
        {
            self.document.text.push(' ');
        }
        Ok(())
    }

    fn heading(&mut self, level: HeadingLevel, first: usize, text: String) {
        if level == HeadingLevel::H1 && first == 0 && std::mem::take(&mut self.takes_title) {
            self.document.title = Some((self.html_from(1), text));
            return self.out.clear();
        }
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug =
            if words.is_empty() { "section".to_owned() } else { words.join("-").to_lowercase() };
        let uses = self.ids.entry(slug.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let id = if *uses == 1 { slug } else { format!("{slug}--{uses}") };
        self.out[first] = Event::Start(Tag::Heading {
            level,
            id: Some(id.clone().into()),
            classes: Vec::new(),
            attrs: Vec::new(),
        });
        self.out.push(Event::End(TagEnd::Heading(level)));
        if level == HeadingLevel::H2 {
            self.document.sections.push(Heading { id, text });
        }
    }

    fn code_block(&mut self, kind: &CodeBlockKind, code: &str) {
        if let CodeBlockKind::Fenced(info) = kind
            && !prose::is_output(info)
        {
            self.document.code.push((self.fills.plain(info), code.to_owned()));
        }
        self.document.text += &self.fills.plain(code);
        self.markup(format!(
            "<pre tabindex=\"0\"><code>{}</code></pre>\n",
            self.fills.marked(code)
        ));
    }

    fn words(&mut self, words: &str, ends_paragraph: bool) -> Result<()> {
        let is_alone = ends_paragraph
            && matches!(self.out.last(), Some(Event::Start(Tag::Paragraph)))
            && placeholder::split(words).nth(1).is_none();
        for part in placeholder::split(words) {
            let fill = match part {
                Part::Text(text) => {
                    self.document.text += text;
                    self.out.push(Event::Text(text.to_owned().into()));
                    continue;
                }
                Part::Placeholder(index) => self.fills.get(index),
            };
            let Some(fill) = fill else { continue };
            match &fill.form {
                Form::Block(html) => self.block(html.clone()),
                Form::Maths(tex) => self.maths(
                    tex,
                    if is_alone { MathDisplay::Block } else { MathDisplay::Inline },
                    fill.result,
                )?,
                _ => {
                    self.document.text += &fill.text;
                    self.markup(fill.inline());
                }
            }
        }
        Ok(())
    }

    fn maths(&mut self, tex: &str, display: MathDisplay, result: Option<usize>) -> Result<()> {
        let html = maths::render(tex, display, self.fills, result)?;
        self.document.text += &text::unshield(&self.fills.plain(tex), str::to_owned);
        match display {
            MathDisplay::Block => self.block(html),
            MathDisplay::Inline => self.markup(html),
        }
        Ok(())
    }

    /// A paragraph cannot hold a figure or a table, so it ends before one and starts again after it.
    fn block(&mut self, html: String) {
        let in_paragraph = matches!(self.open.last(), Some((Tag::Paragraph, ..)));
        if in_paragraph {
            self.close_paragraph();
        }
        self.out.push(Event::Html(html.into()));
        if in_paragraph {
            self.out.push(Event::Start(Tag::Paragraph));
        }
    }

    fn close_paragraph(&mut self) {
        let is_blank = |event: &mut Event| {
            matches!(event, Event::SoftBreak)
                || matches!(event, Event::Text(text) if text.trim().is_empty())
        };
        while self.out.pop_if(is_blank).is_some() {}
        if self.out.pop_if(|last| matches!(last, Event::Start(Tag::Paragraph))).is_none() {
            self.out.push(Event::End(TagEnd::Paragraph));
        }
    }
}

/// The text of a code or HTML block, up to and including its end.
fn verbatim(events: &mut Events) -> String {
    events
        .map_while(|(event, _)| {
            if let Event::Text(text) | Event::Html(text) = event {
                Some(text.into_string())
            } else {
                None
            }
        })
        .collect()
}
