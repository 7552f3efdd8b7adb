//! The text of a Markdown document as a reader meets it, with the way back to the source.

mod html;
mod passage;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

pub use passage::{Passage, Role, Style};

/// Stands wherever a fact is printed.
pub const HOLE: char = '\u{e000}';

/// Code blocks in these "languages" hold pasted output, not code.
const OUTPUT_LANGUAGES: &str = "text txt plain plaintext none nohighlight raw console terminal \
    output out stdout stderr log logs result results shell-session sh-session pycon csv tsv";

/// The Markdown dialect of a write-up.
pub fn options() -> Options {
    Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_MATH
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
}

/// Whether a fenced block with this info string holds pasted output.
pub fn is_output(info: &str) -> bool {
    let language = info.split([' ', '\t', ',', '{', '}']).find(|word| !word.is_empty());
    language.is_none_or(|language| {
        let language = language.trim_start_matches('.');
        OUTPUT_LANGUAGES.split(' ').any(|name| name.eq_ignore_ascii_case(language))
    })
}

/// Visits each paragraph, heading, table row, line of output, title and alt text.
pub fn passages(markdown: &str, visit: &mut dyn FnMut(&Passage)) {
    let mut reader = Reader { markdown, visit, passage: Passage::default(), hidden: false };
    let mut html_block = Passage::default();
    for (event, source) in Parser::new_ext(markdown, options()).into_offset_iter() {
        match event {
            // A block arrives line by line, and a tag or comment may span lines.
            Event::Html(line) => html_block.push(&line, source, Style::Plain),
            Event::End(TagEnd::HtmlBlock) => {
                reader.html(&std::mem::take(&mut html_block));
                reader.finish();
            }
            _ => reader.read(event, source),
        }
    }
    reader.finish();
}

struct Reader<'a> {
    markdown: &'a str,
    visit: &'a mut dyn FnMut(&Passage),
    passage: Passage,
    /// Inside code in a named language, or a link that shows its own address.
    hidden: bool,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, source: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, source),
            Event::End(tag) => self.end(tag, source),
            Event::Text(_) if self.hidden => {}
            Event::Text(text) => self.passage.push(&text, source, Style::Plain),
            Event::Code(code) => self.push_within(&code, source, Style::Code),
            Event::InlineMath(_) if self.is_between_prices(&source) => {
                self.passage.push(&self.markdown[source.clone()], source, Style::Plain);
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                self.push_within(&tex, source, Style::Maths);
            }
            Event::InlineHtml(tag) => {
                let mut html = Passage::default();
                html.push(&tag, source, Style::Plain);
                self.html(&html);
            }
            Event::SoftBreak | Event::HardBreak => self.passage.push(" ", source, Style::Plain),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, source: Range<usize>) {
        match tag {
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::TableCell => {}
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => self.hidden = true,
            Tag::Link { title, .. } => self.title(&title, source),
            Tag::Image { title, .. } => {
                self.passage.push(" ", source.start..source.start, Style::Plain);
                self.title(&title, source);
            }
            Tag::Heading { .. } => self.begin(Role::Heading),
            Tag::TableHead => self.begin(Role::ColumnNames),
            Tag::CodeBlock(kind) => {
                self.hidden = matches!(kind, CodeBlockKind::Fenced(info) if !is_output(&info));
                self.begin(Role::Output);
            }
            _ => self.finish(),
        }
    }

    fn end(&mut self, tag: TagEnd, source: Range<usize>) {
        self.hidden = false;
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => {}
            TagEnd::Image => self.passage.push(" ", source.end..source.end, Style::Plain),
            TagEnd::TableCell => self.passage.push(" | ", source.end..source.end, Style::Plain),
            _ => self.finish(),
        }
    }

    /// In "$5-$10" the parser takes "5-" for maths.
    fn is_between_prices(&self, source: &Range<usize>) -> bool {
        let digit_at = |at: usize| self.markdown.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        digit_at(source.start + 1) && digit_at(source.end)
    }

    /// Adds text whose source range includes its delimiters.
    fn push_within(&mut self, text: &str, source: Range<usize>, style: Style) {
        let found = self.markdown[source.clone()].find(text).map(|at| source.start + at);
        self.passage.push(text, found.map_or(source, |at| at..at + text.len()), style);
    }

    /// A title that is defined elsewhere, or written with escapes, points at its whole link.
    fn title(&mut self, title: &str, link: Range<usize>) {
        if !title.is_empty() {
            let found = self.markdown[link.clone()].rfind(title).map(|at| link.start + at);
            let mut passage = Passage::default();
            passage.push(title, found.map_or(link, |at| at..at + title.len()), Style::Plain);
            (self.visit)(&passage);
        }
    }

    fn html(&mut self, html: &Passage) {
        for part in html::parts(&html.text) {
            match part {
                html::Part::Text(range) => html::decode(html, range, &mut self.passage),
                html::Part::Attribute(range) => {
                    let mut attribute = Passage::default();
                    html::decode(html, range, &mut attribute);
                    (self.visit)(&attribute);
                }
                html::Part::Gap(range) => self.passage.push(" ", html.source(range), Style::Plain),
                html::Part::Break => self.finish(),
            }
        }
    }

    fn begin(&mut self, role: Role) {
        self.finish();
        self.passage.role = role;
    }

    fn finish(&mut self) {
        if !self.passage.text.is_empty() {
            (self.visit)(&self.passage);
        }
        self.passage.clear();
    }
}
