//! Markdown with placeholders to plain Markdown, which GitHub and pandoc read alike.
//!
//! It is written afresh from the items that made the page, which has already been checked.

use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag};

use super::fill::{Fills, Form};
use super::headings::HeadingIds;
use super::literal::{self, literal};
use super::maths::{self, Equation};
use super::numbered::Numbered;
use super::syntax::{self, Dialect, Formula, Item};
use crate::diagnostic::Result;
use crate::placeholder::{self, Part};
use crate::text;

/// What all the texts of one export share.
pub struct Plain<'a> {
    pub fills: &'a Fills,
    /// The Markdown of each fill so far that is no mere value.
    pub parts: Vec<Option<String>>,
    /// An image's address from the export, given its address from the write-up.
    pub image: &'a dyn Fn(&str) -> String,
    /// Whether a typed link leads to this id.
    pub is_linked: &'a dyn Fn(&str) -> bool,
}

impl Plain<'_> {
    /// A claim, a caption or an answer.
    pub fn part(&self, markdown: &str) -> Result<String> {
        Writer::new(self, &[]).write(markdown)
    }

    pub fn body(&self, markdown: &str) -> Result<String> {
        self.fills.without_macros(|| Writer::new(self, &self.fills.targets.typed).write(markdown))
    }

    /// "**Table 1.** Its caption."
    pub fn caption(&self, kind: Numbered, number: &str, id: &str, caption: &str) -> String {
        format!("{}**{} {number}.** {caption}", self.anchor(id), kind.noun()).trim_end().to_owned()
    }

    /// One paragraph, since pandoc would make a second caption of the alt text of an image that stands alone.
    pub fn figure(address: &str, alt: &str, caption: &str) -> String {
        format!("![{}]({})\\\n{caption}", literal(alt), literal::address(address))
    }

    fn anchor(&self, id: &str) -> String {
        let is_linked = !id.is_empty() && (self.is_linked)(id);
        if is_linked { format!("<span id=\"{}\"></span>", text::escape(id)) } else { String::new() }
    }
}

/// An element that is being written.
#[derive(Default)]
struct Open<'a> {
    start: Option<Item<'a>>,
    markdown: String,
    /// Its words, without markup.
    text: String,
    /// How many items or paragraphs it has had.
    children: u64,
}

struct Writer<'a> {
    plain: &'a Plain<'a>,
    numbers: std::slice::Iter<'a, Option<String>>,
    heading_ids: HeadingIds,
    outer: Vec<Open<'a>>,
    inner: Open<'a>,
    /// Text that is not yet escaped, since what is markup depends on the characters around it.
    words: String,
}

impl<'a> Writer<'a> {
    fn new(plain: &'a Plain, numbers: &'a [Option<String>]) -> Self {
        let (heading_ids, outer, inner, words) = Default::default();
        Self { plain, numbers: numbers.iter(), heading_ids, outer, inner, words }
    }

    fn write(mut self, markdown: &'a str) -> Result<String> {
        let mut items = syntax::parse(markdown, Dialect::WriteUp).into_iter();
        while let Some((item, span)) = items.next() {
            self.item(item, markdown, span, &mut items)?;
        }
        Ok(self.inner.markdown.trim().to_owned())
    }

    fn item(
        &mut self,
        item: Item<'a>,
        markdown: &str,
        span: Range<usize>,
        rest: &mut impl Iterator<Item = (Item<'a>, Range<usize>)>,
    ) -> Result<()> {
        let (fills, written) = (self.plain.fills, &markdown[span.clone()]);
        match item {
            Item::Markdown(Event::Start(Tag::CodeBlock(kind))) => {
                let language = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                self.block(&literal::code_block(&fills.plain(&syntax::code(rest)), language));
            }
            Item::Markdown(Event::Start(_)) | Item::Caption { .. } => {
                self.flush();
                let started = Open { start: Some(item), ..Open::default() };
                self.outer.push(std::mem::replace(&mut self.inner, started));
            }
            Item::Markdown(Event::End(_)) | Item::CaptionEnd => self.end(written),
            Item::Markdown(Event::Text(words)) => {
                self.text(&words, stands_alone(markdown, &span))?
            }
            Item::Markdown(Event::Code(code)) => {
                let code = text::printable(&fills.plain(&code));
                self.inner.text += &code;
                self.inline(&literal::code(&if self.is_in_cell() {
                    code.replace('|', "\\|")
                } else {
                    code
                }));
            }
            Item::Markdown(Event::FootnoteReference(name)) => {
                self.inline(&format!("[^{}]", self.footnote(&name)))
            }
            Item::Markdown(Event::TaskListMarker(is_done)) => {
                self.inline(if is_done { "[x] " } else { "[ ] " })
            }
            Item::Markdown(Event::SoftBreak) => self.inline("\n"),
            Item::Markdown(Event::HardBreak) => self.inline("\\\n"),
            Item::Markdown(Event::Rule) => self.block("* * *"),
            Item::Markdown(_) | Item::Comment(_) => {}
            Item::Formula(formula) => self.formula(&formula)?,
            Item::Tag(mut tag) => {
                for attribute in &mut tag.attributes {
                    let value = text::printable(&fills.plain(&attribute.value));
                    attribute.value =
                        if attribute.name == "src" { (self.plain.image)(&value) } else { value };
                }
                self.inline(&tag.html().replace('|', "&#124;"));
            }
            Item::Reference(reference) => {
                let link = fills.targets.resolve(&reference, &fills.plain(&reference.key))?;
                self.words += &link.map_or_else(|| fills.plain(written), |link| link.text);
            }
            Item::Bracket { opens, cites } => self.words += fills.targets.bracket(opens, cites),
            Item::Label(_) | Item::MissingFootnote(_) => self.words += written,
        }
        Ok(())
    }

    fn is_within(&self, is_wanted: fn(&Tag) -> bool) -> bool {
        let mut open = self.outer.iter().chain([&self.inner]);
        open.any(
            |open| matches!(&open.start, Some(Item::Markdown(Event::Start(tag))) if is_wanted(tag)),
        )
    }

    fn is_in_cell(&self) -> bool {
        self.is_within(|tag| *tag == Tag::TableCell)
    }

    fn flush(&mut self) {
        let words = std::mem::take(&mut self.words);
        let is_html = self.is_within(|tag| *tag == Tag::HtmlBlock);
        let Open { markdown, text, .. } = &mut self.inner;
        // Pandoc takes a dollar before a digit for a price.
        if markdown.ends_with('$') && words.starts_with(|c: char| c.is_ascii_digit()) {
            markdown.push('\u{2060}');
        }
        *markdown += &match markdown.is_empty() || markdown.ends_with('\n') {
            _ if is_html => literal::html(&words),
            true if markdown.is_empty() && words.trim().is_empty() => words.clone(),
            true => literal(if markdown.is_empty() { &words } else { words.trim_start() }),
            false => literal::within_line(&words),
        };
        *text += &words;
    }

    fn inline(&mut self, markup: &str) {
        self.flush();
        let markdown = &mut self.inner.markdown;
        if markup.starts_with('[') && markdown.ends_with('!') {
            markdown.insert(markdown.len() - 1, '\\');
        }
        *markdown += if markdown.ends_with("\n\n") { markup.trim_start() } else { markup };
    }

    fn block(&mut self, block: &str) {
        self.flush();
        let markdown = &mut self.inner.markdown;
        if !block.trim().is_empty() {
            markdown.truncate(markdown.trim_end().len());
            markdown.extend([if markdown.is_empty() { "" } else { "\n\n" }, block.trim(), "\n\n"]);
        }
    }

    fn text(&mut self, words: &str, is_whole_line: bool) -> Result<()> {
        for part in placeholder::split(words) {
            let index = match part {
                Part::Text(text) => {
                    self.words += text;
                    continue;
                }
                Part::Placeholder(index) => index,
            };
            let Some(fill) = self.plain.fills.get(index) else { continue };
            match (&fill.form, self.plain.parts.get(index).and_then(Option::as_ref)) {
                (Form::Block(_), Some(part)) => self.block(part),
                (Form::Maths(tex), _) => {
                    let is_paragraph = matches!(
                        self.inner.start,
                        Some(Item::Markdown(Event::Start(Tag::Paragraph)))
                    );
                    let is_alone =
                        is_paragraph && is_whole_line && words == placeholder::spell(index);
                    self.formula(&Formula { tex: tex.clone(), is_display: is_alone, label: None })?;
                }
                (_, Some(part)) if !self.is_within(|tag| *tag == Tag::HtmlBlock) => {
                    self.inline(&if self.is_in_cell() {
                        literal::cell(part)
                    } else {
                        part.clone()
                    });
                    self.inner.text += &fill.text;
                }
                _ => self.words += &text::printable(&fill.text),
            }
        }
        Ok(())
    }

    fn formula(&mut self, formula: &Formula) -> Result<()> {
        let fills = self.plain.fills;
        let equation =
            Equation::read(&formula.tex, formula.label.as_deref(), &mut fills.macros.borrow_mut())?;
        let mut tex =
            maths::portable(&equation, fills, &|label| fills.targets.number(&fills.plain(label)))?;
        if self.is_in_cell() {
            tex = tex.replace("\\|", "\\Vert{}").replace('|', "\\vert{}");
        }
        let anchors: String = equation
            .labels()
            .flat_map(|(labels, _)| labels)
            .map(|label| self.plain.anchor(&fills.plain(label)))
            .collect();
        self.flush();
        self.inner.text += &fills.plain(&formula.tex);
        match formula.is_display && !self.is_in_cell() {
            _ if tex.is_empty() => {}
            true => {
                self.block(&anchors);
                self.block(&format!("$${tex}$$"));
            }
            false => self.inline(&format!("{anchors}${tex}$")),
        }
        Ok(())
    }

    fn footnote(&self, name: &str) -> String {
        self.plain.fills.plain(name).replace(|c: char| !c.is_alphanumeric(), "-").to_lowercase()
    }

    /// The next heading's or caption's label and number.
    fn numbered(&mut self, label: Option<&str>) -> (String, Option<String>) {
        let label = self.plain.fills.plain(label.unwrap_or_default());
        let number = self
            .numbers
            .next()
            .cloned()
            .flatten()
            .or_else(|| self.plain.fills.targets.number(&label));
        (label, number)
    }

    fn end(&mut self, written: &str) {
        self.flush();
        let parent = self.outer.pop().unwrap_or_default();
        let ended = std::mem::replace(&mut self.inner, parent);
        let (inner, line) =
            (ended.markdown.trim(), ended.markdown.trim().replace("\\\n", " ").replace('\n', " "));
        self.inner.text += &ended.text;
        let tag = match ended.start {
            Some(Item::Markdown(Event::Start(tag))) => tag,
            Some(Item::Caption { label, image }) => {
                let (label, number) = self.numbered(label.as_deref());
                let kind = if image.is_some() { Numbered::Figure } else { Numbered::Table };
                let caption = number.map_or(line.clone(), |number| {
                    self.plain.caption(kind, &number, &label, &line)
                });
                let address =
                    image.map(|address| (self.plain.image)(&self.plain.fills.plain(&address)));
                return self.block(&address.map_or(caption.clone(), |address| {
                    Plain::figure(&address, &ended.text, &caption)
                }));
            }
            _ => return,
        };
        let target = |address: &str, title: &str| {
            let title = self.plain.fills.plain(title);
            let title = if title.is_empty() {
                title
            } else {
                format!(" \"{}\"", literal::within_line(&title).replace('"', "\\\""))
            };
            format!("({}{title})", literal::address(address))
        };
        match tag {
            Tag::Emphasis => self.inline(&format!("*{inner}*")),
            Tag::Strong => self.inline(&format!("**{inner}**")),
            Tag::Strikethrough => self.inline(&format!("~~{inner}~~")),
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }
                if !placeholder::is_in(written) =>
            {
                self.inline(written)
            }
            Tag::Link { dest_url, title, .. } => self.inline(&format!(
                "[{inner}]{}",
                target(&self.plain.fills.plain(&dest_url), &title)
            )),
            Tag::Image { dest_url, title, .. } => {
                let address = (self.plain.image)(&self.plain.fills.plain(&dest_url));
                self.inline(&format!("![{line}]{}", target(&address, &title)));
            }
            Tag::Heading { level, id, .. } => {
                let (label, number) = self.numbered(id.as_deref());
                // A number changes the id that GitHub gives a heading.
                let own_id = Some(self.heading_ids.next(&ended.text))
                    .filter(|_| number.is_some())
                    .unwrap_or_default();
                self.block(&(self.plain.anchor(&label) + &self.plain.anchor(&own_id)));
                let number = number.map_or(String::new(), |number| number + " ");
                self.block(&format!("{} {number}{line}", "#".repeat(level as usize)));
            }
            Tag::BlockQuote(_) => self.block(&indented(inner, "> ", "> ")),
            Tag::FootnoteDefinition(name) => {
                self.block(&indented(inner, &format!("[^{}]: ", self.footnote(&name)), "    "))
            }
            Tag::Item => {
                let marker = match self.inner.start {
                    Some(Item::Markdown(Event::Start(Tag::List(Some(first))))) => {
                        format!("{}. ", first + self.inner.children)
                    }
                    _ => "- ".to_owned(),
                };
                let item = indented(inner, &marker, &" ".repeat(marker.len()));
                self.inner
                    .markdown
                    .extend([item.as_str(), if ended.children > 0 { "\n\n" } else { "\n" }]);
                self.inner.children += 1;
            }
            // A list in a tight item keeps it tight.
            Tag::List(None | Some(1))
                if self.inner.children == 0
                    && self.is_within(|tag| *tag == Tag::Item)
                    && !self.inner.markdown.ends_with('\n') =>
            {
                self.inner.markdown.extend(["\n", inner, "\n"]);
            }
            Tag::TableCell => self.inner.markdown += &format!("| {line} "),
            Tag::TableHead | Tag::TableRow => self.inner.markdown.extend([inner, " |\n"]),
            Tag::Table(alignments) => {
                let rule = |alignment: &Alignment| match alignment {
                    Alignment::None => "|---",
                    Alignment::Left => "|:--",
                    Alignment::Center => "|:-:",
                    Alignment::Right => "|--:",
                };
                let (head, rows) = inner.split_once('\n').unwrap_or((inner, ""));
                self.block(&format!(
                    "{head}\n{}|\n{rows}",
                    alignments.iter().map(rule).collect::<String>()
                ));
            }
            _ => {
                self.inner.children += u64::from(tag == Tag::Paragraph);
                self.block(inner);
            }
        }
    }
}

fn stands_alone(markdown: &str, span: &Range<usize>) -> bool {
    let (before, after) =
        (markdown[..span.start].trim_end_matches([' ', '>']), &markdown[span.end..]);
    (before.is_empty() || before.ends_with('\n'))
        && after.trim_start_matches(' ').chars().next().is_none_or(|next| next == '\n')
}

fn indented(markdown: &str, first: &str, others: &str) -> String {
    let line = |(index, line): (usize, &str)| {
        let mark = if index == 0 { first } else { others };
        if line.is_empty() { mark.trim_end().to_owned() } else { format!("{mark}{line}") }
    };
    markdown.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}
