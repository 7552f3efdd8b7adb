//! JSON, JSON Lines, YAML and TOML as facts.

mod frame;
mod json;
mod objects;
pub(super) mod scan;
mod toml;
mod tree;
mod yaml;

use std::sync::Arc;

pub use frame::WithRows;

use super::decode::decode;
use super::options::Options;
use super::syntax::{self, Syntax};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::Fact;
use crate::project::Content;
use tree::Builder;

/// The file's value, and how many items its lists have in all.
pub fn read(path: &str, content: &Content, options: &Options) -> Result<(Fact, usize)> {
    let syntax = Syntax::of(path);
    refuse_table_keys(path, syntax, options)?;
    syntax::refuse_binary(path, content.bytes())?;
    let text = decode(path, content, options.format.encoding)?;
    if text.trim_start().is_empty() {
        return Err(Diagnostic::invalid(format!("{path} is empty"))
            .key("file")
            .hint("check that the program that writes it finished"));
    }
    parse(path, syntax, &text, options).or_else(|problem| {
        syntax::refuse_foreign(path, &text)?;
        syntax::refuse_misnamed(path, &text)?;
        Err(problem)
    })
}

fn parse(
    path: &str,
    syntax: Syntax,
    text: &Arc<String>,
    options: &Options,
) -> Result<(Fact, usize)> {
    if let Some(rows) = objects::read(path, syntax, text, &options.text)? {
        return Ok((rows.clone().into(), rows.len()));
    }
    let mut builder = Builder::new(path, &options.text);
    let fact = match syntax {
        Syntax::Yaml => yaml::read(&mut builder, text),
        Syntax::Toml => toml::read(&mut builder, text),
        Syntax::JsonLines => json::read_lines(&mut builder, text),
        Syntax::Json | Syntax::Table => json::read(&mut builder, text),
    }?;
    let fact = frame::as_pandas_meant(path, text, &fact).unwrap_or(fact);
    let rows = fact.rows().map_or(0, |rows| rows.len());
    builder.finish().map(|items| (fact, items.max(rows)))
}

fn refuse_table_keys(path: &str, syntax: Syntax, options: &Options) -> Result<()> {
    let Options { format, numbers, missing, totals, .. } = options;
    let given = [
        ("header", format.header.is_some()),
        ("sheet", format.sheet.is_some()),
        ("delimiter", format.delimiter.is_some()),
        ("decimal", format.decimal.is_some()),
        ("numbers", !numbers.is_empty()),
        ("missing", !missing.is_empty()),
        ("totals", totals.is_some()),
    ];
    given.into_iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(key, _)| {
        Err(Diagnostic::invalid(format!("`{key}` is for tables, and {path} is {}", syntax.name()))
            .key(key)
            .hint("leave it out"))
    })
}
