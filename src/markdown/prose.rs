//! The text of a Markdown document as a reader meets it, with the way back to the source.

mod console;
mod passage;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use console::Console;
pub use passage::{Passage, Role, Style};

use super::html;
pub use super::syntax::HOLE;
use super::syntax::{self, Dialect, Item, ReferenceForm};
use crate::text::is_among;

/// Stands for a citation, whose key and year are no result.
pub const CITATION: &str = "Author";
/// Stands for a reference to a part of the page.
const PART: &str = "Figure X";

const SHOWN_ATTRIBUTES: &str = "title alt aria-label aria-description placeholder label value";
/// What a citation may name a place in its work by, as in `[@key, pp. 3-5]`.
const LOCATORS: &str = "p pp page pages ch chap chaps chapter sec secs section § fig figure table eq equation \
    thm theorem lemma vol volume para appendix app";

/// Code blocks in these "languages" hold pasted output, not code.
const OUTPUT_LANGUAGES: &str = "text txt plain plaintext none nohighlight raw console terminal \
    output out stdout stderr log logs result results shell-session sh-session pycon csv tsv";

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
    let mut reader =
        Reader { markdown, visit, passage: Passage::default(), hidden: false, console: None };
    let mut follows_citation = false;
    for (item, source) in syntax::parse(markdown, Dialect::WriteUp) {
        let is_citation = matches!(&item, Item::Reference(cited) if !cited.is_label && cited.form != ReferenceForm::Running);
        match item {
            Item::Markdown(Event::Text(text)) if follows_citation => {
                let skipped = locator(&text);
                reader.passage.push(
                    &text[skipped..],
                    source.end.min(source.start + skipped)..source.end,
                    Style::Plain,
                );
            }
            _ => reader.item(item, source),
        }
        follows_citation = is_citation;
    }
    reader.finish();
}

/// The length of a leading ", p. 3".
fn locator(text: &str) -> usize {
    let Some(rest) = text.strip_prefix(',').map(str::trim_start) else { return 0 };
    let (word, places) =
        rest.split_at(rest.find(|c: char| !c.is_alphabetic() && c != '§').unwrap_or(rest.len()));
    let after =
        places.trim_start_matches(|c: char| c.is_ascii_digit() || " \u{a0}.,-–".contains(c));
    let is_locator = is_among(LOCATORS, &word.to_lowercase())
        || word.is_empty() && (after.is_empty() || after.starts_with(';'));
    if is_locator { text[..text.len() - after.len()].trim_end().len() } else { 0 }
}

struct Reader<'a> {
    markdown: &'a str,
    visit: &'a mut dyn FnMut(&Passage),
    passage: Passage,
    /// Inside a link that shows its own address.
    hidden: bool,
    /// Inside code in a named language.
    console: Option<Console>,
}

impl Reader<'_> {
    fn item(&mut self, item: Item, source: Range<usize>) {
        match item {
            Item::Markdown(event) => self.read(event, source),
            Item::Formula(formula) => self.push_within(&formula.tex, source, Style::Maths),
            Item::Tag(tag) => self.tag(&tag, source),
            Item::Reference(reference) => {
                self.passage.stand_in(if reference.is_label { PART } else { CITATION }, source)
            }
            Item::Bracket { opens, cites: true } => {
                self.passage.push(if opens { "(" } else { ")" }, source, Style::Plain)
            }
            Item::Caption { .. } | Item::CaptionEnd => self.finish(),
            Item::Bracket { .. } | Item::Comment(_) | Item::Label(_) | Item::MissingFootnote(_) => {
            }
        }
    }

    fn read(&mut self, event: Event, source: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, source),
            Event::End(tag) => self.end(tag, source),
            Event::Text(code) if self.console.is_some() => self.pasted_output(&code, source),
            Event::Text(_) if self.hidden => {}
            Event::Text(text) => self.passage.push(&text, source, Style::Plain),
            Event::Code(code) => self.push_within(&code, source, Style::Code),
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
                let is_named = matches!(kind, CodeBlockKind::Fenced(info) if !is_output(&info));
                self.console = is_named.then(Console::default);
                self.begin(Role::Output);
            }
            _ => self.finish(),
        }
    }

    fn pasted_output(&mut self, code: &str, source: Range<usize>) {
        let mut end = source.start;
        for line in code.split_inclusive('\n') {
            end = source.end.min(end + line.len());
            if let Some(start) = self.console.as_mut().and_then(|console| console.output(line)) {
                let output = &line[start..];
                let place = if code.len() == source.len() {
                    end - output.len()..end
                } else {
                    source.clone()
                };
                self.passage.push(output, place, Style::Plain);
            }
        }
    }

    fn end(&mut self, tag: TagEnd, source: Range<usize>) {
        (self.hidden, self.console) = (false, None);
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => {}
            TagEnd::Image => self.passage.push(" ", source.end..source.end, Style::Plain),
            TagEnd::TableCell => self.passage.push(" | ", source.end..source.end, Style::Plain),
            _ => self.finish(),
        }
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

    fn tag(&mut self, tag: &html::Tag, source: Range<usize>) {
        for shown in tag.attributes.iter().filter(|found| is_among(SHOWN_ATTRIBUTES, &found.name)) {
            self.title(&shown.value, shown.span.clone());
        }
        if is_among("br img", &tag.name) {
            self.passage.push(" ", source, Style::Plain);
        } else if !tag.is_inline() {
            self.finish();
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
