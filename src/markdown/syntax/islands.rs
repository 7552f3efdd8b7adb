//! Finds the formulas, references, labels and comments that lie outside code, tags and addresses.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::formulas::Finder;
use super::{Dialect, Item, Reference, ReferenceForm};
use crate::markdown::Numbered;
use crate::markdown::prose::HOLE;
use crate::placeholder;
use crate::text::is_among;

pub type Islands = Vec<(Item<'static>, Range<usize>)>;

/// Text with none of these has no island.
const OPENINGS: [&str; 8] = ["$", "@", "\\", "{#", "{-", "{.", "[^", "<!--"];
/// Elements whose content is shown as it is typed.
const LITERAL_ELEMENTS: &str = "code kbd pre samp script style";
const LONGEST_NAME: usize = 200;

/// What the Markdown parser makes of the text, islands and all.
#[derive(Default)]
pub struct Survey {
    /// Where no island starts, in order, and whether that is only because the text is indented.
    literal: Vec<(Range<usize>, bool)>,
    /// Links, which cannot hold a reference, since that is a link too.
    links: Vec<Range<usize>>,
    /// Where each paragraph, item, heading and row starts.
    blocks: Vec<usize>,
}

impl Survey {
    fn new(markdown: &str, dialect: Dialect) -> Self {
        let mut survey = Self::default();
        let parser = super::parser(markdown);
        let mut literal: Vec<_> =
            parser.reference_definitions().iter().map(|(_, link)| link.span.clone()).collect();
        let (mut text_end, mut element) = (0, None);
        for (item, span) in super::blocks(markdown, dialect) {
            match &item {
                Item::Markdown(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))) => {
                    survey.literal.push((span.clone(), true));
                }
                Item::Markdown(
                    Event::Start(
                        Tag::CodeBlock(_)
                        | Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. },
                    )
                    | Event::Code(_)
                    | Event::FootnoteReference(_),
                ) => literal.push(span.clone()),
                Item::Markdown(Event::Start(Tag::FootnoteDefinition(_))) => {
                    let name = markdown[span.clone()].find(']').unwrap_or(0);
                    literal.push(span.start..span.start + name);
                }
                Item::Markdown(Event::Start(Tag::Link { .. })) => survey.links.push(span.clone()),
                Item::Markdown(Event::End(TagEnd::Link | TagEnd::Image)) => {
                    literal.push(text_end.min(span.end)..span.end);
                }
                Item::Markdown(Event::Start(
                    Tag::Paragraph | Tag::Item | Tag::Heading { .. } | Tag::TableRow,
                )) => survey.blocks.push(span.start),
                Item::Tag(tag) => {
                    let is_literal = is_among(LITERAL_ELEMENTS, &tag.name);
                    let opened = element.take_if(|_| is_literal && tag.is_end);
                    literal.push(opened.unwrap_or(span.start)..span.end);
                    element = element.or((is_literal && !tag.is_end).then_some(span.start));
                }
                _ => {}
            }
            let is_start = matches!(item, Item::Markdown(Event::Start(_)));
            text_end = if is_start { span.start } else { span.end };
        }
        survey.literal.extend(literal.into_iter().map(|span| (span, false)));
        survey.literal.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        survey.literal.dedup_by(|(inner, _), (outer, _)| inner.end <= outer.end);
        survey
    }

    /// The literal text that holds a byte.
    pub fn literal(&self, at: usize) -> Option<&(Range<usize>, bool)> {
        let next = self.literal.partition_point(|(span, _)| span.end <= at);
        self.literal.get(next).filter(|(span, _)| span.start <= at)
    }

    pub fn starts_a_block(&self, within: &Range<usize>) -> bool {
        let next = self.blocks.partition_point(|&start| start <= within.start);
        self.blocks.get(next).is_some_and(|&start| start < within.end)
    }

    fn is_link(&self, at: usize) -> bool {
        let next = self.links.partition_point(|link| link.end <= at);
        self.links.get(next).is_some_and(|link| link.start <= at)
    }
}

/// In order, and never overlapping.
pub fn find(markdown: &str, dialect: Dialect) -> Islands {
    if !OPENINGS.iter().any(|opening| markdown.contains(opening)) {
        return Vec::new();
    }
    let survey = Survey::new(markdown, dialect);
    let mut formulas = Finder::new(markdown, &survey);
    let last_comment_end = markdown.rfind("-->").unwrap_or(0);
    let mut islands = Vec::new();
    // The last `[`, and how many islands came before it.
    let mut bracket = None;
    let mut at = 0;
    while let Some(skipped) = markdown[at..].find(['$', '\\', '@', '{', '[', ']', '<']) {
        at += skipped;
        if let Some((literal, _)) = survey.literal(at) {
            at = markdown.ceil_char_boundary(literal.end);
            continue;
        }
        let rest = &markdown[at..];
        let island = if rest.starts_with("<!--") && at + 2 <= last_comment_end {
            let end = at + rest[2..].find("-->").unwrap_or(0) + 5;
            Some((Item::Comment(markdown[at..end].to_owned()), at..end))
        } else if let Some((formula, end)) = formulas.read(at, dialect) {
            Some((Item::Formula(formula), at..end))
        } else if dialect == Dialect::Notebook {
            None
        } else if rest.starts_with('@') && !survey.is_link(at) {
            reference(markdown, at, bracket.is_some())
        } else {
            let found = label(rest).or_else(|| tex_reference(rest)).or_else(|| footnote(rest));
            found.map(|(item, length)| (item, at..at + length))
        };
        if let Some(island) = island {
            at = island.1.end;
            islands.push(island);
            continue;
        }
        match rest.as_bytes() {
            [b'[', ..] => bracket = Some((at, islands.len())),
            [b']', ..] => {
                if let Some((open, first)) = bracket.take()
                    && !survey.starts_a_block(&(open..at))
                {
                    enclose(&mut islands, first, open..at + 1);
                }
            }
            [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => at += 1,
            [b'$', b'$', ..] => at += 1,
            _ => {}
        }
        at += 1;
    }
    islands
}

/// Makes one citation of the references between two brackets.
fn enclose(islands: &mut Islands, first: usize, brackets: Range<usize>) {
    let mut cites = None;
    for (item, _) in &mut islands[first..] {
        if let Item::Reference(reference) = item {
            if reference.form == ReferenceForm::Running {
                reference.form = ReferenceForm::Bracketed;
            }
            cites = cites.max(Some(!reference.is_label));
        }
    }
    if let Some(cites) = cites {
        let Range { start, end } = brackets;
        islands.insert(first, (Item::Bracket { opens: true, cites }, start..start + 1));
        islands.push((Item::Bracket { opens: false, cites }, end - 1..end));
    }
}

/// The name that starts the text. As in pandoc, punctuation belongs to it only between letters or digits.
fn name(text: &str) -> &str {
    let is_letter =
        |c: char| c.is_alphanumeric() || c == '_' || c == HOLE || placeholder::is_reserved(c);
    let mut end = 0;
    for (at, character) in text.char_indices().take(LONGEST_NAME) {
        if is_letter(character) {
            end = at + character.len_utf8();
        } else if at != end || at == 0 || !":.-+/".contains(character) {
            break;
        }
    }
    // A last `_` closes emphasis.
    text[..end].trim_end_matches('_')
}

fn is_label(name: &str) -> bool {
    Numbered::of(name).is_some()
}

/// Whether an `@` before it would take all of it.
pub fn is_key(text: &str) -> bool {
    name(text) == text
}

/// An `@` after a letter, as in an address or `pass@k`, or before a bare number, starts none.
fn reference(
    markdown: &str,
    at: usize,
    in_brackets: bool,
) -> Option<(Item<'static>, Range<usize>)> {
    let key = name(&markdown[at + 1..]);
    let omits_name = in_brackets && ["[-", " -"].iter().any(|sign| markdown[..at].ends_with(sign));
    let start = at - usize::from(omits_name);
    let before = markdown[..start].trim_end_matches(['*', '_']).chars().next_back();
    let stands_apart = before.is_none_or(|c| c.is_whitespace() || "([;,|>\"'“‘–—~".contains(c))
        || before.is_some_and(|c| !c.is_ascii_alphanumeric() && c != '/') && is_label(key);
    let is_key = key.starts_with(char::is_alphabetic)
        || in_brackets && key.contains(|c: char| c.is_alphabetic() || c == '/');
    let form = if omits_name { ReferenceForm::Number } else { ReferenceForm::Running };
    let reference = Reference { key: key.to_owned(), form, is_label: is_label(key) };
    (stands_apart && is_key).then(|| (Item::Reference(reference), start..at + 1 + key.len()))
}

fn tex_reference(text: &str) -> Option<(Item<'static>, usize)> {
    let (form, rest) = [(ReferenceForm::Equation, "\\eqref{"), (ReferenceForm::Number, "\\ref{")]
        .into_iter()
        .find_map(|(form, opening)| Some((form, text.strip_prefix(opening)?)))?;
    let key = name(rest);
    let after = rest[key.len()..].strip_prefix('}')?;
    let reference = Reference { key: key.to_owned(), form, is_label: true };
    Some((Item::Reference(reference), text.len() - after.len()))
}

/// The name in a leading `{#fig-x}`, and the length of the whole.
pub fn label_name(text: &str) -> Option<(&str, usize)> {
    let name = name(text.strip_prefix("{#")?);
    (is_label(name) && text[2 + name.len()..].starts_with('}')).then_some((name, name.len() + 3))
}

fn label(text: &str) -> Option<(Item<'static>, usize)> {
    if let Some((name, length)) = label_name(text) {
        return Some((Item::Label(Some(name.to_owned())), length));
    }
    let mark = ["{-}", "{.unnumbered}"].into_iter().find(|mark| text.starts_with(mark))?;
    Some((Item::Label(None), mark.len()))
}

/// The parser has already claimed each footnote that is defined.
fn footnote(text: &str) -> Option<(Item<'static>, usize)> {
    let rest = text.strip_prefix("[^")?;
    let name = name(rest);
    (!name.is_empty() && rest[name.len()..].starts_with(']'))
        .then(|| (Item::MissingFootnote(name.to_owned()), name.len() + 3))
}
