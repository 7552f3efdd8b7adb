//! JSON as a tree of facts.

use std::ops::Range;

use super::scan::{self, Cause, Scanned, Scanner};
use super::tree::{self, Builder, Object};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::files::scalar;

pub fn read(builder: &mut Builder, text: &str) -> Result<Fact> {
    whole(builder, Scanner::new(text, 0)).map_err(|flaw| flaw.explain(builder.path, text))
}

/// The list of the lines' values.
pub fn read_lines(builder: &mut Builder, text: &str) -> Result<Fact> {
    let filled = lines(text, 0..text.len()).filter(|line| !text[line.clone()].trim().is_empty());
    let values = filled.map(|line| whole(builder, Scanner::new(&text[..line.end], line.start)));
    let values = values.collect::<Scanned<_>>();
    values.map(|values| builder.list(values)).map_err(|flaw| flaw.explain(builder.path, text))
}

/// Each line within a span, without its break.
pub fn lines(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (first, mut start) = (span.start, span.start);
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[span.clone()]);
    let ends = breaks.map(move |at| first + at).chain([span.end]);
    ends.map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

fn whole(builder: &mut Builder, mut scanner: Scanner) -> Scanned<Fact> {
    let fact = value(builder, &mut scanner, 0, false)?;
    scanner.end().map(|()| fact)
}

pub fn value(
    builder: &mut Builder,
    scanner: &mut Scanner,
    depth: usize,
    is_text: bool,
) -> Scanned<Fact> {
    builder.count(1).map_err(|limit| scanner.flaw(Cause::Over(limit, "values")))?;
    match scanner.peek() {
        b'[' => {
            scanner.check_depth(depth)?;
            let mut items = Vec::new();
            scanner.within(b']', |scanner| {
                value(builder, scanner, depth + 1, is_text).map(|item| items.push(item))
            })?;
            Ok(builder.list(items))
        }
        b'{' => {
            scanner.check_depth(depth)?;
            let mut fields = Vec::new();
            scanner.within(b'}', |scanner| {
                let repeated = scanner.flaw(Cause::RepeatedKey);
                let (name, spelled) = builder.name(&scan::name(scanner.key()?));
                let fact = value(builder, scanner, depth + 1, is_text || spelled)?;
                fields.push((name, fact, repeated));
                Ok(())
            })?;
            Object::new(fields).map(|object| builder.record(object))
        }
        _ => scanner.spelling().map(|spelling| single(builder.path, spelling, is_text)),
    }
}

fn single(path: &str, spelling: &str, is_text: bool) -> Fact {
    let broken = || Diagnostic::invalid(format!("a text in {path} holds half of a `\\u` pair"));
    match spelling {
        _ if spelling.starts_with('"') => {
            scan::unquote(spelling).map_or_else(|| Fact::fault(broken()), |text| (&*text).into())
        }
        _ if is_text => spelling.into(),
        "null" => tree::null(),
        "true" | "false" => (spelling == "true").into(),
        _ => scalar::number(path, spelling, fast_float2::parse(spelling).unwrap_or(f64::NAN)),
    }
}
