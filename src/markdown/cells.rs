//! A notebook's Markdown cells, rendered as Jupyter does: nothing in them is refused.

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::fill::Fills;
use super::headings::{Heading, HeadingIds};
use super::maths::{self, Equation, Macros};
use super::output::{self, Output};
use super::render::check_size;
use super::syntax::{self, Dialect, Formula, Item};
use super::{highlight, html};
use crate::diagnostic::Result;
use crate::placeholder::{self, Part};
use crate::text::{self, escape};

/// What the cells of one notebook share.
#[derive(Default)]
pub struct Cells {
    macros: Macros,
    heading_ids: HeadingIds,
}

#[derive(Default)]
pub struct Cell {
    pub html: String,
    /// Its words and the TeX of its formulas, with a blank line after each block. Headings and blocks of code are left out.
    pub text: String,
    pub headings: Vec<Heading>,
    /// What could not be shown as it was meant.
    pub notes: Vec<String>,
}

impl Cells {
    /// `image` gives the `data:` address for an image's own. `clean` gets the cell's HTML, raw HTML and all,
    /// before the formulas are put in. It fails only past a limit.
    pub fn render(
        &mut self,
        markdown: &str,
        image: &mut dyn FnMut(&str) -> Option<String>,
        clean: &dyn Fn(&str) -> String,
    ) -> Result<Cell> {
        check_size(markdown)?;
        let markdown = placeholder::disarm(markdown).replace("\r\n", "\n");
        let (mut cell, mut out, mut formulas) = (Cell::default(), Output::default(), Vec::new());
        // The open images and heading, each with how much of `out` and of the text came before it.
        let mut open = Vec::new();
        let mut picture =
            |address: &str, alt: &str, tag: &dyn Fn(&str) -> String| match image(address) {
                Some(source) => tag(&source),
                None => escape(alt),
            };
        let mut items = syntax::parse(&markdown, Dialect::Notebook).into_iter();
        while let Some((item, span)) = items.next() {
            match item {
                Item::Markdown(Event::Start(Tag::CodeBlock(kind))) => {
                    let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                    let code = highlight(
                        &syntax::code(&mut items),
                        info.split_whitespace().next().unwrap_or_default(),
                    );
                    out.markup(format!("<pre tabindex=\"0\"><code>{code}</code></pre>\n"));
                }
                Item::Markdown(Event::Start(tag @ (Tag::Image { .. } | Tag::Heading { .. }))) => {
                    open.push((tag, out.len(), cell.text.len()));
                }
                Item::Markdown(Event::End(TagEnd::Image | TagEnd::Heading(_))) => {
                    let Some((tag, first, text_start)) = open.pop() else { continue };
                    let text = cell.text.split_off(text_start).trim().to_owned();
                    if let Tag::Heading { level, .. } = tag {
                        let id = self.heading_ids.next(&text);
                        cell.headings.push(Heading {
                            level: level as usize,
                            id,
                            number: None,
                            text,
                        });
                        out.heading(first, &cell.headings[cell.headings.len() - 1]);
                    } else if let Tag::Image { dest_url, title, .. } = tag {
                        out.take_html(first);
                        out.markup(picture(&dest_url, &text, &|source| {
                            output::image(source, &text, &title)
                        }));
                    }
                }
                Item::Markdown(Event::TaskListMarker(is_done)) => {
                    out.markup(output::task(is_done).to_owned())
                }
                Item::Markdown(event) => {
                    cell.text += match &event {
                        Event::Text(text) | Event::Code(text) => text,
                        Event::Start(tag) if syntax::is_inline(tag) => "",
                        Event::Start(Tag::TableCell) | Event::SoftBreak | Event::HardBreak => " ",
                        Event::Start(_)
                            if !cell.text.is_empty() && !cell.text.ends_with("\n\n") =>
                        {
                            "\n\n"
                        }
                        _ => "",
                    };
                    out.push(event);
                }
                Item::Tag(tag) if tag.name == "img" && !tag.is_end => {
                    let [address, alt] =
                        ["src", "alt"].map(|name| tag.attribute(name).unwrap_or_default());
                    out.markup(picture(address, alt, &|source| tag.with("src", source).html()));
                }
                Item::Tag(tag) => {
                    cell.text.extend((!tag.is_inline()).then_some(' '));
                    out.markup(tag.html());
                }
                Item::Formula(formula) => {
                    cell.text.extend([" ", &formula.tex, " "]);
                    let html = self.formula(&formula).unwrap_or_else(|problem| {
                        let shown = text::shorten(formula.tex.trim(), 40);
                        cell.notes.push(format!(
                            "the formula `{shown}` is shown as code: {}",
                            problem.message
                        ));
                        let code = format!("<code>{}</code>", escape(&markdown[span]));
                        if formula.is_display {
                            format!("<pre tabindex=\"0\">{code}</pre>\n")
                        } else {
                            code
                        }
                    });
                    out.formula(
                        if html.is_empty() {
                            String::new()
                        } else {
                            placeholder::spell(formulas.len())
                        },
                        formula.is_display,
                    );
                    formulas.push(html);
                }
                _ => {}
            }
        }
        cell.html = with_formulas(&clean(&out.take_html(0)), formulas);
        Ok(cell)
    }

    fn formula(&mut self, formula: &Formula) -> Result<String> {
        let equation = Equation::read(&formula.tex, None, &mut self.macros)?;
        let drawn = maths::draw(&equation, formula.is_display, &Fills::default(), &|_| None)?;
        Ok(drawn.html(formula.is_display, str::to_owned))
    }
}

/// Puts each formula in once, and only between tags, where markup cannot break out of an attribute.
fn with_formulas(html: &str, mut formulas: Vec<String>) -> String {
    if !placeholder::is_in(html) {
        return html.to_owned();
    }
    let tags = html::tokens(html, |_| true).into_iter().map(|(_, span)| span);
    let (mut filled, mut at) = (String::new(), 0);
    for tag in tags.chain(std::iter::once(html.len()..html.len())) {
        for part in placeholder::split(&html[at..tag.start]) {
            match part {
                Part::Text(text) => filled += text,
                Part::Placeholder(index) => {
                    filled.extend(formulas.get_mut(index).map(std::mem::take))
                }
            }
        }
        filled += &placeholder::disarm(&html[tag.clone()]);
        at = tag.end;
    }
    filled
}
