//! Writes each item as HTML.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, Tag, TagEnd};

use super::audit::{self, Arrivals};
use super::document::Document;
use crate::diagnostic::{Diagnostic, Result};
use crate::markdown::fill::{Fills, Form};
use crate::markdown::headings::Heading;
use crate::markdown::maths::{self, Equation};
use crate::markdown::numbered::Numbered;
use crate::markdown::output::{self, Output};
use crate::markdown::syntax::{self, Formula, Item, Items, Reference};
use crate::markdown::{html, links, prose, raw};
use crate::placeholder::{self, Part};
use crate::project::WriteUp;
use crate::{limits, text};

type Rest<'a> = std::iter::Peekable<std::vec::IntoIter<(Item<'a>, Range<usize>)>>;

pub struct Writer<'a> {
    pub markdown: &'a str,
    fills: &'a Fills,
    write_up: &'a WriteUp,
    takes_title: bool,
    /// The numbers of the headings and captions that are yet to come.
    numbers: std::slice::Iter<'a, Option<String>>,
    out: Output<'a>,
    /// Each open element, and how much of `out` and of the document's text came before it.
    open: Vec<(Item<'a>, usize, usize)>,
    /// Where in `out` the last table starts.
    table: usize,
    arrivals: Arrivals,
    /// Bytes of images so far.
    embedded: usize,
    document: Document,
}

impl<'a> Writer<'a> {
    pub fn new(markdown: &'a str, fills: &'a Fills, write_up: &'a WriteUp) -> Self {
        Self {
            markdown,
            fills,
            write_up,
            takes_title: false,
            numbers: [].iter(),
            out: Output::default(),
            open: Vec::new(),
            table: 0,
            arrivals: Arrivals::default(),
            embedded: 0,
            document: Document::default(),
        }
    }

    pub fn body(self, takes_title: bool) -> Self {
        Self { takes_title, numbers: self.fills.targets.typed.iter(), ..self }
    }

    pub fn write(mut self, items: Items<'a>) -> Document {
        let mut problems = audit::structure(self.markdown, &items);
        let mut items = items.into_iter().peekable();
        while let Some((item, span)) = items.next() {
            if let Err(problem) = self.item(item, &span, &mut items) {
                problems.push((span.clone(), problem));
            }
            if let Some(limit) = self.past_limit(problems.len()) {
                problems.insert(
                    0,
                    (
                        span,
                        Diagnostic::invalid(format!("the Markdown is past the limit of {limit}")),
                    ),
                );
                break;
            }
        }
        // Any other problem loses its facts too, and says more.
        if problems.is_empty() {
            problems = self.arrivals.missing(self.markdown, self.fills);
        }
        let caused = |(span, problem): audit::Problem| (self.markdown[span].to_owned(), problem);
        Document {
            html: self.out.take_html(0),
            text: text::unpadded(&self.document.text),
            problems: problems.into_iter().map(caused).collect(),
            ..self.document
        }
    }

    fn past_limit(&self, problems: usize) -> Option<String> {
        if self.open.len() > limits::NESTING {
            Some(format!("{} levels of nesting", limits::NESTING))
        } else if self.embedded > limits::PAGE_BYTES {
            Some(format!("{} MiB of images and formulas", limits::PAGE_BYTES >> 20))
        } else {
            (problems > limits::PROBLEMS).then(|| format!("{} problems", limits::PROBLEMS))
        }
    }

    fn item(&mut self, item: Item<'a>, span: &Range<usize>, rest: &mut Rest<'a>) -> Result<()> {
        match item {
            Item::Markdown(Event::Start(Tag::CodeBlock(kind))) => {
                self.code_block(&kind, &syntax::code(rest))
            }
            Item::Markdown(Event::Start(_)) | Item::Caption { .. } => self.start(item)?,
            Item::Markdown(Event::End(_)) | Item::CaptionEnd => self.end(item)?,
            Item::Markdown(Event::Text(words)) => {
                self.words(
                    &words,
                    matches!(rest.peek(), Some((Item::Markdown(Event::End(TagEnd::Paragraph)), _))),
                )?;
            }
            Item::Markdown(Event::Code(code)) => {
                let html = self.code(&code);
                self.out.markup(html);
            }
            Item::Markdown(Event::TaskListMarker(is_done)) => {
                self.words(output::task(is_done), false)?
            }
            Item::Markdown(Event::FootnoteReference(name)) => {
                let id = self.footnote(&name);
                self.out.push(Event::FootnoteReference(id));
            }
            Item::Markdown(other) => {
                self.document.text.push(' ');
                self.out.push(other);
            }
            Item::Formula(formula) => self.formula(&formula, None)?,
            Item::Tag(tag) => self.tag(tag)?,
            Item::Comment(text) => {
                placeholder::find(&text).for_each(|(index, _)| self.arrivals.count(index))
            }
            Item::Reference(reference) => {
                self.reference(&reference, &self.markdown[span.clone()])?
            }
            Item::Bracket { opens, cites } => {
                self.words(self.fills.targets.bracket(opens, cites), false)?
            }
            Item::Label(_) | Item::MissingFootnote(_) => {
                self.words(&self.markdown[span.clone()], false)?
            }
        }
        Ok(())
    }

    /// Text for a place where no markup can go.
    fn plain(&mut self, text: &str) -> String {
        self.arrivals.count_words(text, self.fills);
        self.fills.plain(text)
    }

    fn code(&mut self, code: &str) -> String {
        let plain = self.plain(code);
        self.document.text += &plain;
        format!("<code>{}</code>", self.fills.marked(code))
    }

    fn code_block(&mut self, kind: &CodeBlockKind, code: &str) {
        if let CodeBlockKind::Fenced(info) = kind
            && !prose::is_output(info)
        {
            self.document.code.push((self.fills.plain(info), code.to_owned()));
        }
        let html = self.code(code);
        self.out.markup(format!("<pre tabindex=\"0\">{html}</pre>\n"));
    }

    /// No heading's id has a capital, so none can collide with this one.
    fn footnote(&mut self, name: &str) -> CowStr<'a> {
        format!("Note-{}", self.plain(name).to_lowercase()).into()
    }

    fn link(&mut self, address: &str) -> Result<()> {
        if address.starts_with('#') {
            self.document.links.push(address.to_owned());
        }
        links::check_link(address)
    }

    fn embed(&mut self, address: &str) -> Result<String> {
        let source = links::embed_image(self.write_up, address)?;
        self.embedded += source.len();
        Ok(source)
    }

    fn tag(&mut self, tag: html::Tag) -> Result<()> {
        tag.attributes
            .iter()
            .for_each(|attribute| self.arrivals.count_words(&attribute.value, self.fills));
        let mut tag = raw::checked(tag, |value| self.fills.plain(value))?;
        for attribute in &mut tag.attributes {
            match attribute.name.as_str() {
                "href" => self.link(&attribute.value)?,
                "src" => attribute.value = self.embed(&attribute.value)?,
                _ => {}
            }
        }
        self.out.markup(tag.html());
        Ok(())
    }

    fn reference(&mut self, reference: &Reference, written: &str) -> Result<()> {
        let key = self.plain(&reference.key);
        let Some(link) = self.fills.targets.resolve(reference, &key)? else {
            return self.words(written, false);
        };
        self.document.text += &link.text;
        let [id, text] = [&link.id, &link.text].map(|part| text::escape(part));
        // A fence that is never closed would swallow the list of works.
        self.document.links.extend((!reference.is_label).then(|| format!("#{}", link.id)));
        let class = if reference.is_label { "reference" } else { "citation" };
        self.out.markup(format!("<a class=\"{class}\" href=\"#{id}\">{text}</a>"));
        Ok(())
    }

    fn start(&mut self, item: Item<'a>) -> Result<()> {
        self.open.push((item.clone(), self.out.len(), self.document.text.len()));
        let Item::Markdown(Event::Start(mut tag)) = item else { return Ok(()) };
        match &mut tag {
            Tag::Image { .. } | Tag::Heading { .. } => return Ok(()),
            Tag::Table(_) => self.table = self.out.len(),
            Tag::FootnoteDefinition(name) => *name = self.footnote(name),
            Tag::Link { dest_url, title, .. } => {
                (*dest_url, *title) = (self.plain(dest_url).into(), self.plain(title).into());
                self.link(dest_url)?;
            }
            _ => {}
        }
        self.out.push(Event::Start(tag));
        Ok(())
    }

    fn end(&mut self, end: Item<'a>) -> Result<()> {
        let Some((start, first, text_start)) = self.open.pop() else { return Ok(()) };
        let inner_text = |writer: &Self| writer.document.text[text_start..].trim().to_owned();
        let is_block = match (start, end) {
            (Item::Caption { label, image }, _) => {
                self.caption(label, image, first, &inner_text(self)).map(|()| true)?
            }
            (Item::Markdown(Event::Start(tag)), Item::Markdown(end)) => {
                match &tag {
                    Tag::Heading { level, id, .. } => {
                        self.heading(*level, id.as_deref(), first, inner_text(self))
                    }
                    Tag::Image { dest_url, title, .. } => {
                        self.out.take_html(first);
                        let [address, title] = [dest_url, title].map(|part| self.plain(part));
                        let source = self.embed(&address)?;
                        self.out.markup(output::image(&source, &inner_text(self), &title));
                    }
                    _ => self.out.push(end),
                }
                !syntax::is_inline(&tag)
            }
            _ => true,
        };
        self.document.text.extend(is_block.then_some(' '));
        Ok(())
    }

    /// The next heading's or caption's label and number.
    fn numbered(&mut self, label: Option<&str>) -> (Option<String>, Option<String>) {
        let label = label.map(|label| self.plain(label));
        let number = self.numbers.next().cloned().flatten();
        let number = number.or_else(|| self.fills.targets.number(label.as_deref()?));
        (label, number)
    }

    fn heading(&mut self, level: HeadingLevel, label: Option<&str>, first: usize, text: String) {
        let (label, number) = self.numbered(label);
        let own_id = self.fills.heading_ids.borrow_mut().next(&text);
        let is_title = level == HeadingLevel::H1
            && self.out.is_blank(first)
            && std::mem::take(&mut self.takes_title);
        // A link may use the id that GitHub gives a heading, whatever id it has here.
        if (is_title || label.is_some()) && self.markdown.contains(&format!("#{own_id}")) {
            self.out.insert(
                first,
                Event::InlineHtml(format!("<span id=\"{}\"></span>", text::escape(&own_id)).into()),
            );
        }
        if is_title {
            self.document.title = Some((self.out.take_html(first), text));
            return;
        }
        let heading = Heading { level: level as usize, id: label.unwrap_or(own_id), number, text };
        self.out.heading(first, &heading);
        if level == HeadingLevel::H2 {
            self.document.sections.push(heading);
        }
    }

    fn caption(
        &mut self,
        label: Option<String>,
        image: Option<String>,
        first: usize,
        text: &str,
    ) -> Result<()> {
        let (label, number) = self.numbered(label.as_deref());
        let id = label.map_or(String::new(), |label| format!(" id=\"{}\"", text::escape(&label)));
        let name = |kind: Numbered| {
            number
                .as_ref()
                .map_or(String::new(), |number| format!("<b>{} {number}.</b> ", kind.noun()))
        };
        let Some(address) = image else {
            self.out.caption(self.table, first, format!("<caption{id}>{}", name(Numbered::Table)));
            return Ok(());
        };
        let address = self.plain(&address);
        let image = output::image(&self.embed(&address)?, text, "");
        self.out.insert(
            first,
            Event::Html(
                format!("<figure{id}>{image}\n<figcaption>{}", name(Numbered::Figure)).into(),
            ),
        );
        self.out.push(Event::Html("</figcaption></figure>\n".into()));
        Ok(())
    }

    fn words(&mut self, words: &str, ends_paragraph: bool) -> Result<()> {
        let is_alone = ends_paragraph
            && self.out.opens_paragraph()
            && placeholder::split(words).nth(1).is_none();
        for part in placeholder::split(words) {
            let index = match part {
                Part::Text(text) => {
                    self.document.text += text;
                    self.out.push(Event::Text(text.to_owned().into()));
                    continue;
                }
                Part::Placeholder(index) => index,
            };
            let Some(fill) = self.fills.get(index) else { continue };
            let is_image = |(item, ..): &(Item, _, _)| {
                matches!(item, Item::Markdown(Event::Start(Tag::Image { .. })))
            };
            match &fill.form {
                // An image keeps only the words of its description.
                Form::Block(_) if self.open.iter().any(is_image) => continue,
                Form::Block(html) => self.out.block(html.clone()),
                Form::Maths(tex) => self.formula(
                    &Formula { tex: tex.clone(), is_display: is_alone, label: None },
                    fill.result,
                )?,
                _ => {
                    self.document.text += &fill.text;
                    self.out.markup(fill.inline());
                }
            }
            self.arrivals.count(index);
        }
        Ok(())
    }

    /// `result` is that of a formula which is itself a fact.
    fn formula(&mut self, formula: &Formula, result: Option<usize>) -> Result<()> {
        let fills = self.fills;
        let equation =
            Equation::read(&formula.tex, formula.label.as_deref(), &mut fills.macros.borrow_mut())?;
        let drawn = maths::draw(&equation, formula.is_display, fills, &|label| {
            fills.targets.number(&fills.plain(label))
        })?;
        let shown = drawn.shown.iter().filter_map(|&index| fills.get(index)?.result);
        let results: Vec<usize> = result.into_iter().chain(shown).collect();
        let mut html = drawn.html(formula.is_display, |mathml| placeholder::mark(&results, mathml));
        for &index in &drawn.shown {
            self.arrivals.count_words(&placeholder::spell(index), fills);
        }
        let element = if formula.is_display { "div" } else { "span" };
        for label in equation.labels().flat_map(|(labels, _)| labels) {
            html = format!(
                "<{element} id=\"{}\">{html}</{element}>",
                text::escape(&self.plain(label))
            );
        }
        self.embedded += html.len();
        self.document.text += &text::unshield(&fills.plain(&formula.tex), str::to_owned);
        self.out.formula(html, formula.is_display);
        Ok(())
    }
}
