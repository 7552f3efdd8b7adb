//! Reads the works that a page cites from a BibTeX file. A fault in an entry that it does not cite stops nothing.

use std::collections::BTreeMap;
use std::ops::Range;

use biblatex::{
    Bibliography, Entry, Field, Pair, ParseError, RawBibliography, RawChunk, RawEntry, Spanned,
};

use super::work::{self, Work};
use crate::diagnostic::{Diagnostic, Result, Source, suggest};
use crate::project::WriteUp;
use crate::{limits, number, placeholder};

/// The works, in the order of their list. `cited` holds each key, and the text that cites it.
pub fn read(
    write_up: &WriteUp,
    path: &str,
    cited: &[(String, &str)],
    problems: &mut Vec<(String, Diagnostic)>,
) -> Result<Vec<Work>> {
    let source =
        Source::new(&write_up.shown(path), &placeholder::disarm(&write_up.read_text(path)?));
    let file = File::parse(&source)?;
    let mut works = BTreeMap::new();
    for (key, written) in cited {
        if works.contains_key(key) || problems.len() > limits::PROBLEMS {
            continue;
        }
        if let Some(entry) = file.entry(key)? {
            works.insert(key, Work::new(&entry));
            continue;
        }
        let problem = Diagnostic::invalid(format!("{} has no entry `{key}`", source.path))
            .note("for an at sign that cites nothing, write `\\@`")
            .hint(suggest(key, &file.entries.keys().collect::<Vec<_>>()));
        problems.push((written.to_string(), problem));
    }
    Ok(work::sorted(works.into_values().collect()))
}

struct File<'a> {
    source: &'a Source,
    entries: BTreeMap<&'a str, Vec<Spanned<RawEntry<'a>>>>,
    /// What each `@string` stands for, by its name in lower case.
    strings: BTreeMap<String, Field<'a>>,
}

impl<'a> File<'a> {
    fn parse(source: &'a Source) -> Result<Self> {
        let mut file = Self { source, entries: BTreeMap::new(), strings: BTreeMap::new() };
        let raw = RawBibliography::parse(&source.text).map_err(|error| file.unparsed(error))?;
        if raw.entries.is_empty() && !source.path.ends_with(".bib") {
            return Err(Diagnostic::invalid(format!("{} has no BibTeX entry", source.path))
                .hint("export the bibliography as BibTeX or BibLaTeX"));
        }
        for Pair { key, value } in &raw.abbreviations {
            file.strings.insert(key.v.to_lowercase(), file.expanded(value)?);
        }
        for entry in raw.entries {
            file.entries.entry(entry.v.key.v).or_default().push(entry);
        }
        Ok(file)
    }

    fn fault(&self, message: String, span: Range<usize>) -> Diagnostic {
        Diagnostic::invalid(message).at(self.source.place(span))
    }

    fn unparsed(&self, error: ParseError) -> Diagnostic {
        self.fault(format!("this BibTeX does not parse: {}", error.kind), error.span)
    }

    /// A field without its `@string`s. The library would expand them, and follow braces, without a limit.
    fn expanded(&self, field: &Spanned<Field<'a>>) -> Result<Field<'a>> {
        let (mut chunks, mut bytes, mut depth, mut deepest) = (Field::new(), 0, 0_usize, 0);
        for chunk in &field.v {
            let string = match chunk.v {
                RawChunk::Abbreviation(name) => self.strings.get(&name.to_lowercase()),
                RawChunk::Normal(_) => None,
            };
            for chunk in string.map_or(std::slice::from_ref(chunk), Vec::as_slice) {
                let (RawChunk::Normal(text) | RawChunk::Abbreviation(text)) = chunk.v;
                bytes += text.len() + 1;
                for byte in text.bytes() {
                    depth = (depth + usize::from(byte == b'{'))
                        .saturating_sub(usize::from(byte == b'}'));
                    deepest = deepest.max(depth);
                }
                chunks.push(chunk.clone());
            }
            if bytes > limits::BIBTEX_FIELD_BYTES || deepest > limits::NESTING {
                let (bytes, levels) = (number::count(limits::BIBTEX_FIELD_BYTES), limits::NESTING);
                return Err(self.fault(format!("this field is past the limit of {bytes} bytes or {levels} levels of nesting"), field.span.clone()));
            }
        }
        Ok(chunks)
    }

    fn raw(&self, key: &str) -> Result<Option<&RawEntry<'a>>> {
        match self.entries.get(key).map(Vec::as_slice) {
            Some([_, again, ..]) => Err(self
                .fault(format!("two entries have the key `{key}`"), again.v.key.span.clone())
                .hint("delete or rename one")),
            found => Ok(found.and_then(<[_]>::first).map(|entry| &entry.v)),
        }
    }

    /// With the fields that a list of references shows, its own or those of the volume that it names in `crossref`.
    fn entry(&self, key: &str) -> Result<Option<Entry>> {
        let Some(own) = self.raw(key)? else { return Ok(None) };
        let crossref = own.fields.iter().find(|field| field.key.v.eq_ignore_ascii_case("crossref"));
        let volume = match crossref.and_then(|field| field.value.v.first()) {
            Some(Spanned { v: RawChunk::Normal(name), span }) => {
                Some(self.raw(name)?.ok_or_else(|| {
                    self.fault(format!("there is no entry `{name}`"), span.clone())
                })?)
            }
            _ => None,
        };
        let inherited =
            volume.into_iter().flat_map(|volume| volume.fields.iter().cloned()).map(|mut field| {
                if field.key.v.eq_ignore_ascii_case("title") {
                    field.key.v = "booktitle";
                }
                field
            });
        let mut fields = Vec::new();
        for mut field in
            inherited.chain(own.fields.iter().cloned()).filter(|field| work::shows(field.key.v))
        {
            field.value.v = self.expanded(&field.value)?;
            fields.push(field);
        }
        let entries = vec![Spanned::zero(RawEntry { fields, ..own.clone() })];
        let alone = RawBibliography { preamble: String::new(), entries, abbreviations: Vec::new() };
        Ok(Bibliography::from_raw(alone).map_err(|error| self.unparsed(error))?.into_vec().pop())
    }
}
