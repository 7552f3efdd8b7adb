//! What takes a placeholder's place once the Markdown around it has been read.

use std::cell::{Cell, RefCell};

use super::headings::HeadingIds;
use super::{Macros, Targets};
use crate::placeholder::{self, Part};
use crate::{limits, text};

/// About what the markup around one result takes.
const MARK_BYTES: usize = 48;

pub struct Fill {
    pub form: Form,
    /// As plain text, for code, attributes and titles.
    pub text: String,
    /// Its position among the page's results, if a fact fed it.
    pub result: Option<usize>,
}

pub enum Form {
    Text,
    Number,
    /// TeX, set on a line of its own when it is a whole paragraph.
    Maths(String),
    Inline(String),
    Block(String),
}

/// A page's fills, and all else that its body, claims and captions share.
#[derive(Default)]
pub struct Fills {
    /// Each with whether it has been handed out.
    fills: Vec<(Fill, Cell<bool>)>,
    /// Bytes handed out so far. One fill can be used many times, and within others.
    used: Cell<usize>,
    pub(super) targets: Targets,
    pub(super) macros: RefCell<Macros>,
    pub(super) heading_ids: RefCell<HeadingIds>,
}

impl Fills {
    pub fn new(targets: Targets, macros: Macros) -> Self {
        Self { targets, macros: macros.into(), ..Self::default() }
    }

    /// The parts of a page know all its macros. Its body meets each in its place, and so starts with none.
    pub(super) fn without_macros<T>(&self, write: impl FnOnce() -> T) -> T {
        let macros = self.macros.take();
        let written = write();
        self.macros.replace(macros);
        written
    }

    pub fn push(&mut self, fill: Fill) {
        self.fills.push((fill, false.into()));
    }

    pub fn unused(&self) -> impl Iterator<Item = &Fill> {
        self.fills.iter().filter(|(_, is_used)| !is_used.get()).map(|(fill, _)| fill)
    }

    pub fn is_overdrawn(&self) -> bool {
        self.used.get() > limits::PAGE_BYTES
    }

    /// `None` once the page is past its limit.
    pub(super) fn get(&self, index: usize) -> Option<&Fill> {
        let (fill, is_used) = self.fills.get(index).filter(|_| !self.is_overdrawn())?;
        is_used.set(true);
        let markup =
            if let Form::Maths(markup) | Form::Inline(markup) | Form::Block(markup) = &fill.form {
                markup.len()
            } else {
                0
            };
        self.used.set(self.used.get() + markup + fill.text.len() + MARK_BYTES);
        Some(fill)
    }

    pub(super) fn replace(&self, text: &str, mut write: impl FnMut(&Fill) -> String) -> String {
        let mut filled = String::with_capacity(text.len());
        for part in placeholder::split(text) {
            match part {
                Part::Text(text) => filled.push_str(text),
                Part::Placeholder(index) => filled.extend(self.get(index).map(&mut write)),
            }
        }
        filled
    }

    pub fn plain(&self, text: &str) -> String {
        self.replace(text, |fill| fill.text.clone())
    }

    /// Plain text as HTML, with each fact marked.
    pub fn marked(&self, text: &str) -> String {
        self.replace(&text::escape(text), Fill::inline)
    }
}

impl Fill {
    pub(super) fn inline(&self) -> String {
        match &self.form {
            Form::Inline(html) => html.clone(),
            _ => placeholder::mark(self.result.as_slice(), &text::escape(&self.text)),
        }
    }
}
