//! Which format a file's name promises, and whether its content is plainly another.

use super::decode::extension;
use super::document::scan::Scanner;
use crate::diagnostic::{Diagnostic, Result};

/// A file of settings is known by this many lines.
const TELLING_LINES: usize = 20;
/// How files that are not text begin.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"PAR1\x15", "a Parquet file"),
    (b"ARROW1\0", "an Arrow or Feather file"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"\x89HDF", "an HDF5 file"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"SQLite format 3\0", "an SQLite database"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook, or one with a password"),
    (b"%PDF-", "a PDF document"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Table,
    Json,
    JsonLines,
    Yaml,
    Toml,
}

impl Syntax {
    pub fn of(path: &str) -> Self {
        match &*extension(path) {
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            _ => Self::Table,
        }
    }

    pub fn name(self) -> &'static str {
        self.name_and_extension().0
    }

    fn name_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::Table => ("a table", "csv"),
            Self::Json => ("JSON", "json"),
            Self::JsonLines => ("JSON Lines", "jsonl"),
            Self::Yaml => ("YAML", "yaml"),
            Self::Toml => ("TOML", "toml"),
        }
    }
}

pub fn unreadable(path: &str, what: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{path} is {what}"))
        .key("file")
        .hint("save it as CSV, xlsx, JSON, JSON Lines, YAML or TOML")
}

pub fn refuse_binary(path: &str, bytes: &[u8]) -> Result<()> {
    let known = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    known.map_or(Ok(()), |(_, what)| Err(unreadable(path, what)))
}

/// Fails if the text is in a format that has no reader here.
pub fn refuse_foreign(path: &str, text: &str) -> Result<()> {
    let start = text.trim_start();
    let opens = |with: &[&str]| {
        let head = start.as_bytes();
        with.iter().any(|with| {
            head.get(..with.len()).is_some_and(|head| head.eq_ignore_ascii_case(with.as_bytes()))
        })
    };
    if has_controls(text) {
        return Err(unreadable(path, "not text"));
    } else if opens(&["<?xml", "<!doctype", "<html", "<table"]) {
        return Err(unreadable(path, "HTML or XML"));
    } else if opens(&["\\begin{tab"]) {
        return Err(unreadable(path, "a LaTeX table"));
    } else if opens(&["{'", "[{'"]) {
        return Err(unreadable(path, "printed Python, not JSON").hint("write it with `json.dump`"));
    } else if opens(&["version https://git-lfs"]) {
        return Err(unreadable(path, "a pointer of Git LFS").hint("fetch it with `git lfs pull`"));
    }
    Ok(())
}

/// Fails if the text is plainly not what its name says. Text that is only faulty is left to its parser.
pub fn refuse_misnamed(path: &str, text: &str) -> Result<()> {
    let named = Syntax::of(path);
    let Some(found) = recognise(text.trim_start()).filter(|&found| found != named) else {
        return Ok(());
    };
    let (name, extension) = found.name_and_extension();
    Err(Diagnostic::invalid(format!("{path} holds {name}, but is named like {}", named.name()))
        .key("file")
        .hint(format!("rename it to end in .{extension}")))
}

/// A stray control character occurs in text, but not one in every twenty.
fn has_controls(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls =
        head.iter().filter(|&&byte| byte < b'\t' || (0x0e..0x1a).contains(&byte)).count();
    controls > 2 && controls * 20 > head.len()
}

fn recognise(text: &str) -> Option<Syntax> {
    let mut scanner = Scanner::new(text, 0);
    if text.starts_with(['{', '[']) && scanner.skip_value(0).is_ok() {
        let rest = &text[scanner.at..];
        if rest.trim_start().is_empty() {
            return Some(Syntax::Json);
        } else if rest.trim_start_matches(' ').starts_with(['\n', '\r']) {
            return Some(Syntax::JsonLines);
        }
    }
    // What is indented belongs to the line above it.
    let lines = text.lines().take(10 * TELLING_LINES);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with(['#', ' ', ']']));
    let lines: Vec<&str> = lines.take(TELLING_LINES).map(str::trim_end).collect();
    let is_toml = |line: &&str| {
        after_key(line).is_some_and(|rest| rest.trim_start().starts_with('='))
            || (line.starts_with('[') && after_key(line.trim_matches(['[', ']'])) == Some(""))
    };
    let is_entry = |line: &&str| {
        let line = line.trim_start_matches("- ");
        after_key(line).is_some_and(|rest| rest == ":" || rest.starts_with(": "))
    };
    let is_yaml = |line: &&str| is_entry(line) || line.starts_with("- ") || *line == "---";
    if !lines.is_empty() && lines.iter().all(is_toml) {
        Some(Syntax::Toml)
    } else if lines.iter().any(is_entry) && lines.iter().all(is_yaml) {
        Some(Syntax::Yaml)
    } else {
        let commas = |line: &&str| line.matches(',').count();
        let is_csv = lines.len() > 1
            && !text.starts_with(['{', '['])
            && lines.iter().all(|line| commas(line) > 0 && commas(line) == commas(&lines[0]));
        is_csv.then_some(Syntax::Table)
    }
}

/// What follows the name that a line starts with.
fn after_key(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_alphanumeric() || "_-./".contains(c));
    (rest.len() < line.len()).then_some(rest)
}
