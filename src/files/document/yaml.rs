//! YAML 1.2 as a tree of facts, with the merge key of 1.1.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use granit_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Span};

use super::tree::{self, Builder, Object};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::files::decode::place;
use crate::files::scalar;
use crate::{limits, number, text};

type Next<'a> = std::result::Result<(Event<'a>, Span), ScanError>;

/// A file of several documents is the list of them.
pub fn read(builder: &mut Builder, text: &str) -> Result<Fact> {
    let events = &mut Parser::new_from_str(text);
    let mut reader = Reader { builder, text, events, anchors: BTreeMap::new(), deepest: 0 };
    let mut documents = Vec::new();
    while let Some((event, at)) = reader.next()? {
        documents.push(reader.value(event, at, 0, false)?);
    }
    documents.retain(|document| !document.is_absent());
    if !documents.iter().any(|document| matches!(document, Fact::List(_) | Fact::Record(_))) {
        return Err(Diagnostic::invalid(format!("{} holds no keys and no list", builder.path))
            .key("file")
            .hint("YAML has lines such as `seed: 7`, with a space after the colon"));
    }
    Ok(if documents.len() == 1 { documents.remove(0) } else { builder.list(documents) })
}

struct Reader<'r, 'b, 'a> {
    builder: &'r mut Builder<'b>,
    text: &'a str,
    events: &'r mut dyn Iterator<Item = Next<'a>>,
    anchors: BTreeMap<usize, Anchored>,
    /// The greatest depth within the value that is being read.
    deepest: usize,
}

/// An alias shares its value, but counts against the limits as a copy would.
#[derive(Clone)]
struct Anchored {
    fact: Fact,
    /// What a single value is under a key that stays text.
    spelling: Option<Fact>,
    values: usize,
    levels: usize,
}

impl<'a> Reader<'_, '_, 'a> {
    fn error(&self, at: Marker, cause: impl std::fmt::Display) -> Diagnostic {
        let (path, start) = (self.builder.path, at.byte_offset().unwrap_or(0));
        let start = self.text.floor_char_boundary(start);
        Diagnostic::invalid(format!("{path} cannot be read as YAML: {cause}")).at(place(
            path,
            self.text,
            start..start + 1,
        ))
    }

    /// The start of the next value, or `None` where a list, a record or the file ends.
    fn next(&mut self) -> Result<Option<(Event<'a>, Marker)>> {
        while let Some(next) = self.events.next() {
            match next.map_err(|error| self.error(*error.marker(), error.info()))? {
                (
                    Event::SequenceEnd { .. } | Event::MappingEnd { .. } | Event::StreamEnd { .. },
                    _,
                ) => break,
                (event, span) if event.is_node() => return Ok(Some((event, span.start))),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Gives the count of values so far.
    fn count(&mut self, at: Marker, values: usize, depth: usize) -> Result<usize> {
        self.deepest = self.deepest.max(depth);
        let counted = match depth {
            ..=limits::NESTING => self.builder.count(values).map_err(|limit| (limit, "values")),
            _ => Err((limits::NESTING, "levels of nesting")),
        };
        counted.map_err(|(limit, things)| {
            self.error(at, format!("it is over the limit of {} {things}", number::count(limit)))
        })
    }

    fn value(&mut self, event: Event, at: Marker, depth: usize, is_text: bool) -> Result<Fact> {
        let outer_deepest = std::mem::take(&mut self.deepest);
        let before = self.count(at, 1, depth)?;
        let mut spelling = None;
        let (fact, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_string = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.is_some_and(|tag| tag.suffix() == "str");
                spelling = (is_text || anchor_id != 0).then(|| Fact::from(&*value));
                (
                    if is_string { (&*value).into() } else { plain(self.builder.path, &value) },
                    anchor_id,
                )
            }
            Event::SequenceStart { anchor_id, .. } => {
                let mut items = Vec::new();
                while let Some((event, at)) = self.next()? {
                    items.push(self.value(event, at, depth + 1, is_text)?);
                }
                (self.builder.list(items), anchor_id)
            }
            Event::MappingStart { anchor_id, .. } => (self.record(depth + 1, is_text)?, anchor_id),
            Event::Alias { anchor_id, .. } if self.anchors.contains_key(&anchor_id) => {
                let anchored = self.anchors[&anchor_id].clone();
                self.count(at, anchored.values, depth + anchored.levels)?;
                spelling = anchored.spelling;
                (anchored.fact, 0)
            }
            _ => return Err(self.error(at, "this value holds itself")),
        };
        if anchor != 0 {
            let (values, levels) = (self.count(at, 0, depth)? - before, self.deepest - depth);
            let (fact, spelling) = (fact.clone(), spelling.clone());
            self.anchors.insert(anchor, Anchored { fact, spelling, values, levels });
        }
        self.deepest = self.deepest.max(outer_deepest);
        Ok(spelling.filter(|_| is_text).unwrap_or(fact))
    }

    fn record(&mut self, depth: usize, is_text: bool) -> Result<Fact> {
        let (mut fields, mut merged) = (Vec::new(), Vec::new());
        while let Some((key, at)) = self.next()? {
            let is_merge = matches!(&key, Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } if value == "<<");
            let key = self.value(key, at, depth, true)?;
            let key =
                key.as_text().ok_or_else(|| self.error(at, "a key must be a single value"))?;
            let (name, spelled) = self.builder.name(key);
            let (event, start) =
                self.next()?.ok_or_else(|| self.error(at, "this key has no value"))?;
            match self.value(event, start, depth, is_text || spelled)? {
                Fact::List(list) if is_merge => {
                    merged.extend(list.iter().flatten().map(|item| (item, at)))
                }
                fact if is_merge => merged.push((fact, at)),
                fact => fields.push((Arc::clone(&name), fact, (name, at))),
            }
        }
        // A record's own keys win, and then those that were merged first.
        let mut taken = BTreeSet::from_iter(
            fields.iter().take_while(|_| !merged.is_empty()).map(|field| Arc::clone(&field.0)),
        );
        for (fact, at) in merged {
            let record =
                fact.as_record().ok_or_else(|| self.error(at, "`<<` merges only records"))?;
            for key in record.names() {
                let (name, _) = self.builder.name(key);
                if let Some(fact) = record.get(key).filter(|_| taken.insert(Arc::clone(&name))) {
                    fields.push((Arc::clone(&name), fact?, (name, at)));
                }
            }
        }
        let object = Object::new(fields).map_err(|(name, at)| {
            self.error(at, format!("the key `{}` appears twice", text::shorten(&name, 60)))
        })?;
        Ok(self.builder.record(object))
    }
}

/// A value without quotes. What YAML's versions read differently, such as `no` and `010`, is text.
fn plain(path: &str, spelling: &str) -> Fact {
    let unsigned = spelling.strip_prefix(['-', '+']).unwrap_or(spelling);
    let is_padded = matches!(unsigned.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_numeral = unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    match (spelling, unsigned) {
        ("" | "~" | "null" | "Null" | "NULL", _) => tree::null(),
        ("true" | "True" | "TRUE", _) => true.into(),
        ("false" | "False" | "FALSE", _) => false.into(),
        (_, ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN") => {
            scalar::number(path, spelling, f64::NAN)
        }
        _ => match spelling.parse() {
            Ok(value) if is_numeral && !is_padded => scalar::number(path, spelling, value),
            _ => spelling.into(),
        },
    }
}
