//! Reads the HTML that this program has just written for its passages, and for where each result
//! stands among them. Every `<` in it opens a tag, and every attribute is in double quotes.

use std::ops::Range;

use super::results::{Origin, ResultKind, Results, digest};
use crate::placeholder::MARK;
use crate::text::is_among;

/// Elements that end one passage and start another.
const BLOCKS: &[&str] = &[
    "p",
    "li",
    "tr",
    "div",
    "pre",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "caption",
    "figcaption",
    "summary",
    "dt",
    "dd",
    "blockquote",
    "ul",
    "ol",
    "table",
    "figure",
    "details",
    "section",
    "aside",
];
/// Those that the author writes sentences in.
const PROSE: &[&str] = &["p", "li", "dd", "blockquote", "caption", "figcaption"];

/// Operators that a formula sets with a space on each side.
const SPACED: &str = "= + − × ± ≈ ≠ ≤ ≥ &lt; &gt;";

#[derive(Default)]
pub struct Outline {
    pub passages: Vec<Passage>,
    /// In the order in which they open.
    pub marks: Vec<Mark>,
}

/// A paragraph, heading, item, row or caption, in the words that a reader sees.
#[derive(Default)]
pub struct Passage {
    pub text: String,
    /// The position of the heading that it is, or stands under.
    pub section: usize,
    /// Where its opening tag can take an attribute, if it is prose.
    pub tag_end: Option<usize>,
    /// Where its content starts.
    pub start: usize,
    pub is_caption: bool,
}

/// Where a result is shown, or a formula that holds several.
#[derive(Default)]
pub struct Mark {
    pub results: Vec<usize>,
    /// The tags around it, which are no part of the finished page.
    pub open: Range<usize>,
    pub close: Range<usize>,
    /// The mark that it lies within.
    pub parent: Option<usize>,
    /// The passages that it is in, or holds. A block has only its caption, and may have none.
    pub passages: Range<usize>,
    /// Its part of the passage's text, if it lies within one.
    pub words: Option<Range<usize>>,
    /// The end of the link or summary that it lies in. Neither may hold a button.
    pub control_end: Option<usize>,
    pub caption_end: Option<usize>,
    /// Where the content of each cell of a table starts, by row.
    pub cells: Vec<Vec<usize>>,
}

impl Outline {
    /// Completes `results` with what only the HTML holds: cells, lines of code and images.
    pub fn read(html: &str, results: &mut Results) -> Self {
        let (outline, passage, open, controlled) = Default::default();
        let mut reader = Reader {
            results,
            outline,
            passage,
            open,
            controlled,
            block: None,
            in_caption: false,
            note: None,
            maths: Vec::new(),
        };
        let mut at = 0;
        while let Some(start) = memchr::memchr(b'<', &html.as_bytes()[at..]).map(|next| at + next) {
            reader.text(&html[at..start]);
            at = tag_end(html, start);
            let tag = html[start + 1..at].trim_end_matches('>');
            let (name, rest) = tag.split_once(' ').unwrap_or((tag, ""));
            match name.strip_prefix('/') {
                Some(name) => reader.close(name, start..at),
                None if matches!(name, "svg" | "annotation" | "style") => {
                    let end = format!("</{name}>");
                    at += memchr::memmem::find(&html.as_bytes()[at..], end.as_bytes()).unwrap_or(0);
                }
                None => reader.open(name, rest, start..at),
            }
        }
        reader.text(&html[at..]);
        reader.end_passage(html.len());
        reader.outline
    }
}

fn tag_end(html: &str, mut at: usize) -> usize {
    let bytes = html.as_bytes();
    while let Some(next) = memchr::memchr2(b'>', b'"', &bytes[at..]) {
        at += next + 1;
        if bytes[at - 1] == b'>' {
            return at;
        }
        at += memchr::memchr(b'"', &bytes[at..]).map_or(0, |next| next + 1);
    }
    html.len()
}

struct Reader<'a> {
    results: &'a mut Results,
    outline: Outline,
    /// The one being read.
    passage: Passage,
    /// The marks that are open.
    open: Vec<usize>,
    /// The first mark within each open link or summary.
    controlled: Vec<usize>,
    /// The mark of the table, figure, listing or output that is being read.
    block: Option<usize>,
    in_caption: bool,
    /// The element that holds a block's generated note, while it is being read.
    note: Option<&'a str>,
    /// The open elements of a formula, each with the number of its children so far.
    maths: Vec<(&'a str, usize)>,
}

impl<'a> Reader<'a> {
    fn is_in_passage(&self) -> bool {
        self.block.is_none() || (self.in_caption && self.note.is_none())
    }

    /// The value of the table or listing that is being read.
    fn content(&mut self) -> Option<&mut String> {
        let is_content = !self.is_in_passage();
        let shown = &mut self.results.shown[self.outline.marks[self.block?].results[0]];
        match shown.kind {
            ResultKind::Table if is_content => Some(&mut shown.value),
            ResultKind::Listing if !self.in_caption => Some(&mut shown.value),
            _ => None,
        }
    }

    fn text(&mut self, html: &str) {
        if !self.is_in_passage() {
            // Line breaks between a table's tags are no part of its cells.
            let has_rows =
                self.block.is_some_and(|block| !self.outline.marks[block].cells.is_empty());
            if let Some(content) =
                self.content().filter(|text| html != "\n" || !(has_rows || text.is_empty()))
            {
                content.push_str(&unescape(html));
            }
            return;
        }
        let is_infix =
            matches!(self.maths[..], [.., (_, 2..), ("mo", _)]) && is_among(SPACED, html);
        let html = if is_infix { &format!(" {html} ") } else { html };
        let text = &mut self.passage.text;
        for character in unescape(html).chars() {
            if !character.is_ascii_whitespace() {
                text.push(character);
            } else if !text.is_empty() && !text.ends_with(' ') {
                text.push(' ');
            }
        }
    }

    fn open(&mut self, name: &'a str, attributes: &str, tag: Range<usize>) {
        match name {
            MARK => {
                let results = attributes.split(' ').filter_map(|index| index.parse().ok());
                return self.open_mark(results.collect(), tag);
            }
            "img" if self.block.is_none() => self.image(attributes, tag.clone()),
            "a" | "summary" => self.controlled.push(self.outline.marks.len()),
            "caption" | "figcaption" => self.in_caption = true,
            "br" => self.text(" "),
            "math" => self.maths = vec![(name, 0)],
            _ if !self.maths.is_empty() && !attributes.ends_with('/') => {
                return self.open_in_formula(name);
            }
            _ => {}
        }
        if self.block.is_some() && attributes.contains("class=\"note\"") {
            self.note = Some(name);
        }
        if !self.is_in_passage() {
            return self.open_in_block(name, tag.end);
        }
        if matches!(name, "td" | "th") {
            if self.passage.text.is_empty() {
                self.passage.start = tag.end;
            } else {
                self.text(" | ");
            }
        } else if BLOCKS.contains(&name) {
            self.end_passage(tag.end);
            self.passage.tag_end = PROSE.contains(&name).then_some(tag.end - 1);
            self.passage.is_caption = self.in_caption;
            if matches!(name.as_bytes(), [b'h', b'1'..=b'6']) {
                self.passage.section = self.outline.passages.len();
            }
        }
    }

    /// Writes what the layout alone would show, so that a half does not read as twelve.
    fn open_in_formula(&mut self, name: &'a str) {
        let Some((parent, children)) = self.maths.last_mut() else { return };
        *children += 1;
        let sign = match (*parent, *children) {
            ("mfrac", 2) => "/",
            ("msub" | "msubsup", 2) => "_",
            ("msup", 2) | ("msubsup", 3) => "^",
            ("mtable" | "mtr", 2..) => " ",
            ("msqrt", 1) => "√",
            _ => "",
        };
        self.text(sign);
        self.maths.push((name, 0));
    }

    fn open_in_block(&mut self, name: &str, end: usize) {
        let Some(block) = self.block else { return };
        let cells = &mut self.outline.marks[block].cells;
        let separator = match (name, cells.last_mut()) {
            ("tr", _) => return cells.push(Vec::new()),
            ("td" | "th", Some(row)) => {
                row.push(end);
                if row.len() > 1 { "\t" } else { "" }
            }
            _ => return,
        };
        self.content().into_iter().for_each(|content| content.push_str(separator));
    }

    fn close(&mut self, name: &str, tag: Range<usize>) {
        if name == "math" {
            self.maths.clear();
        }
        self.maths.pop_if(|(open, _)| *open == name);
        let ends_note = self.note == Some(name);
        let ending = match name {
            MARK => return self.close_mark(tag),
            _ if ends_note || name == "tr" => "\n",
            // The best cell can change while the digits do not.
            "b" | "strong" => " (bold)",
            _ => "",
        };
        self.content().into_iter().for_each(|content| content.push_str(ending));
        self.note.take_if(|_| ends_note);
        if matches!(name, "a" | "summary")
            && let Some(first) = self.controlled.pop()
        {
            self.outline.marks[first..]
                .iter_mut()
                .for_each(|mark| mark.control_end = Some(tag.end));
        }
        if self.is_in_passage() && BLOCKS.contains(&name) {
            self.end_passage(tag.end);
        }
        if matches!(name, "caption" | "figcaption") {
            self.in_caption = false;
            if let Some(block) = self.block {
                self.outline.marks[block].caption_end = Some(tag.start);
            }
        }
    }

    fn end_passage(&mut self, next_start: usize) {
        let section = self.passage.section;
        let next = Passage { section, start: next_start, ..Passage::default() };
        let mut passage = std::mem::replace(&mut self.passage, next);
        passage.text.truncate(passage.text.trim_end().len());
        if !passage.text.is_empty() {
            self.outline.passages.push(passage);
        }
    }

    fn open_mark(&mut self, results: Vec<usize>, open: Range<usize>) {
        let index = self.outline.marks.len();
        if self.results.shown[results[0]].kind.is_block() && self.block.is_none() {
            self.end_passage(open.end);
            (self.block, self.in_caption) = (Some(index), false);
        }
        let (passage, start) = (self.outline.passages.len(), self.passage.text.len());
        self.outline.marks.push(Mark {
            results,
            open,
            parent: self.open.last().copied(),
            passages: passage..passage,
            words: Some(start..start),
            ..Mark::default()
        });
        self.open.push(index);
    }

    fn close_mark(&mut self, close: Range<usize>) {
        let Some(index) = self.open.pop() else { return };
        let was_block = self.block.take_if(|block| *block == index).is_some();
        let (passage, length) = (self.outline.passages.len(), self.passage.text.len());
        let mark = &mut self.outline.marks[index];
        let is_within = mark.passages.start == passage && !was_block;
        mark.words = mark.words.take().filter(|_| is_within).map(|words| words.start..length);
        mark.passages.end = passage + usize::from(length > 0);
        if was_block {
            self.passage.start = close.end;
        }
        mark.close = close;
    }

    fn image(&mut self, attributes: &str, tag: Range<usize>) {
        let attribute = |opening: &str| {
            let value = attributes.split_once(opening).and_then(|(_, rest)| rest.split_once('"'));
            value.map_or("", |(value, _)| value)
        };
        let (content, alt) = (digest(attribute("src=\"")), unescape(attribute("alt=\"")));
        let origin = Origin { id: "image".into(), expression: "image".into(), ..Origin::default() };
        let result = self.results.add(origin, ResultKind::Image, content, alt.into_owned());
        self.open_mark(vec![result], tag.start..tag.start);
        self.close_mark(tag.end..tag.end);
    }
}

fn unescape(html: &str) -> std::borrow::Cow<'_, str> {
    const REFERENCES: [(&str, &str); 6] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", "\u{a0}"),
        ("&amp;", "&"),
    ];
    if !html.contains('&') {
        return html.into();
    }
    REFERENCES.iter().fold(html.to_owned(), |text, (from, to)| text.replace(from, to)).into()
}
