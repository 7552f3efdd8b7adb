//! All that a page holds, in the order in which a reader meets it.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::markdown::{self, Entry, Macros};
use crate::placeholder;
use crate::template::{Piece, Rendered};

pub struct Met<'a> {
    pub entry: Entry,
    /// The body, claim, caption or answer that holds it.
    pub text: &'a str,
    pub span: Range<usize>,
    pub is_body: bool,
}

#[derive(Default)]
pub struct Order<'a> {
    /// A piece that is printed twice is met once.
    pub met: Vec<Met<'a>>,
    /// The body, and each claim, caption and answer that is shown.
    pub texts: Vec<&'a str>,
    /// The pieces that are printed only inside comments.
    pub hidden: BTreeSet<usize>,
    /// Each comment, and the text of each hidden piece.
    hidden_texts: Vec<&'a str>,
}

impl<'a> Order<'a> {
    pub fn new(rendered: &'a Rendered, macros: &mut Macros) -> Self {
        let mut order = Self::default();
        let mut shown = BTreeSet::new();
        let mut ahead = order.read(&rendered.body, true, macros);
        while let Some(met) = ahead.pop() {
            match met.entry {
                Entry::Placeholder(index) if !shown.insert(index) => continue,
                Entry::Placeholder(index) => {
                    for text in texts(&rendered.pieces, index) {
                        ahead.extend(order.read(text, false, macros));
                    }
                }
                Entry::Comment => order.hidden_texts.push(&met.text[met.span.clone()]),
                _ => {}
            }
            order.met.push(met);
        }
        shown.extend(
            [&rendered.title, &rendered.description]
                .into_iter()
                .flat_map(|text| placeholder::find(text))
                .map(|(index, _)| index),
        );
        let mut read = 0;
        while let Some(text) = order.hidden_texts.get(read) {
            for (index, _) in placeholder::find(text) {
                if !shown.contains(&index) && order.hidden.insert(index) {
                    order.hidden_texts.extend(texts(&rendered.pieces, index));
                }
            }
            read += 1;
        }
        // What was printed into a variable, and never from there, is hidden too.
        let mut reached = BTreeSet::new();
        let mut pending: Vec<&str> = vec![&rendered.title, &rendered.description, &rendered.body];
        while let Some(text) = pending.pop() {
            for (index, _) in placeholder::find(text).filter(|(index, _)| reached.insert(*index)) {
                pending.extend(texts(&rendered.pieces, index));
            }
        }
        order.hidden.extend((0..rendered.pieces.len()).filter(|index| !reached.contains(index)));
        order
    }

    /// Last first, to be taken from the end.
    fn read(&mut self, text: &'a str, is_body: bool, macros: &mut Macros) -> Vec<Met<'a>> {
        self.texts.push(text);
        let entries = markdown::outline(text, macros).into_iter().rev();
        entries.map(|(entry, span)| Met { entry, text, span, is_body }).collect()
    }

    pub fn hides_passage(&self, passage: &str) -> bool {
        let count = |texts: &mut dyn Iterator<Item = &str>| {
            texts.map(|text| text.matches(passage).count()).sum::<usize>()
        };
        let comments = self.met.iter().filter(|met| matches!(met.entry, Entry::Comment));
        self.hidden_texts.iter().any(|text| text.contains(passage))
            && count(&mut self.texts.iter().copied())
                == count(&mut comments.map(|met| &met.text[met.span.clone()]))
    }
}

/// The Markdown inside a piece.
fn texts(pieces: &[Piece], index: usize) -> Vec<&str> {
    match pieces.get(index) {
        Some(Piece::Claim { markdown, .. }) => vec![markdown],
        Some(Piece::Answer { markdown, label }) => {
            [markdown].into_iter().chain(label).map(String::as_str).collect()
        }
        Some(
            Piece::Listing { caption, .. }
            | Piece::Figure { caption, .. }
            | Piece::Table { caption, .. },
        ) => caption.as_deref().into_iter().collect(),
        _ => Vec::new(),
    }
}
