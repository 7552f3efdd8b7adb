//! A run of text, and where each piece of it came from.

use std::ops::Range;

/// What a passage does on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Body,
    Heading,
    /// A table's first row. As in the other rows, a `|` follows each cell.
    ColumnNames,
    /// A code block in no language. Each line stands alone.
    Output,
}

/// How a piece of text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Code,
    Maths,
}

/// Text without its markup.
#[derive(Debug, Default)]
pub struct Passage {
    pub text: String,
    pub role: Role,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    text: Range<usize>,
    source: Range<usize>,
    style: Style,
    /// Whether the text is as long as its source, so that offsets carry over.
    verbatim: bool,
}

impl Passage {
    /// The ranges of `text` in each style, in order. Neighbouring plain pieces are one range.
    pub fn styled(&self) -> impl Iterator<Item = (Range<usize>, Style)> {
        self.pieces
            .chunk_by(|left, right| left.style == Style::Plain && right.style == Style::Plain)
            .map(|run| (run[0].text.start..run[run.len() - 1].text.end, run[0].style))
    }

    /// The source of a range of `text` that is not empty.
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        let piece_at = |at| &self.pieces[self.pieces.partition_point(|piece| piece.text.end <= at)];
        let (first, last) = (piece_at(range.start), piece_at(range.end - 1));
        let start =
            first.source.start + if first.verbatim { range.start - first.text.start } else { 0 };
        let end = last.source.end - if last.verbatim { last.text.end - range.end } else { 0 };
        start..end.max(start)
    }

    /// Adds text, less the characters that take no room and so could split a word unseen.
    pub(super) fn push(&mut self, text: &str, source: Range<usize>, style: Style) {
        let verbatim = text.len() == source.len();
        let invisible =
            |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        let mut from = 0;
        for (at, skipped) in text.match_indices(invisible).chain([(text.len(), "")]) {
            if at > from {
                let start = self.text.len();
                self.text.push_str(&text[from..at]);
                let source =
                    if verbatim { source.start + from..source.start + at } else { source.clone() };
                self.pieces.push(Piece { text: start..self.text.len(), source, style, verbatim });
            }
            from = at + skipped.len();
        }
    }

    /// Adds words that take the place of their source, even if they happen to be as long.
    pub(super) fn stand_in(&mut self, words: &str, source: Range<usize>) {
        let text = self.text.len()..self.text.len() + words.len();
        self.text.push_str(words);
        self.pieces.push(Piece { text, source, style: Style::Plain, verbatim: false });
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.pieces.clear();
        self.role = Role::Body;
    }
}
