//! Finds the columns of facts that only look like numbers: zip codes, hashes and versions.

use std::collections::BTreeSet;

use super::body::Body;
use super::grid::{Grid, Other};
use super::kinds::{self, Kind};
use super::names;

/// Shorter hex is as likely to be a typo.
const SHORTEST_HASH: usize = 6;

/// What the cells of a column seen so far could all be.
struct Evidence<'a> {
    /// Letters and digits only, and whether one is an integer with a leading zero.
    codes: Option<bool>,
    /// Hex, and its one length once that is known.
    hashes: Option<Option<usize>>,
    /// Whether some hex has more letters than an exponent or a typo would give it.
    has_letters: bool,
    /// Like `3.10`, with their spellings.
    versions: Option<BTreeSet<&'a str>>,
}

/// Turns into text each column whose numbers would lose what their spelling says.
pub fn keep(body: &Body, grid: &mut Grid, kinds: &mut [Kind]) {
    let numeric = |&column: &usize| matches!(kinds[column], Kind::Numbers | Kind::Spoilt { .. });
    let open = |column: usize| {
        let (codes, hashes, versions) = (Some(false), Some(None), Some(BTreeSet::new()));
        (column, Evidence { codes, hashes, has_letters: false, versions })
    };
    let mut open: Vec<_> = (0..kinds.len()).filter(numeric).map(open).collect();
    for row in 0..body.starts.len() {
        // A column of measurements drops out at its first cells.
        let mut fields = body.fields(row).enumerate();
        open.retain_mut(|(column, evidence)| {
            let field = fields.find(|(at, _)| at == column).expect("every row has every column").1;
            Other::of(grid.get(row, *column)) == Some(Other::Missing) || evidence.add(field.raw)
        });
        if open.is_empty() {
            break;
        }
    }
    let mut is_text = vec![false; kinds.len()];
    for (column, evidence) in open {
        if evidence.matters(&body.names[column]) {
            (is_text[column], kinds[column]) = (true, Kind::Text);
        }
    }
    kinds::make_text(body, grid, &is_text);
}

impl<'a> Evidence<'a> {
    /// Whether the spelling could still matter.
    fn add(&mut self, cell: &'a str) -> bool {
        let all = |test: fn(&u8) -> bool| cell.as_bytes().iter().all(test);
        let codes = self.codes.filter(|_| all(u8::is_ascii_alphanumeric));
        self.codes = codes.map(|found| found || (is_padded(cell) && all(u8::is_ascii_digit)));
        let hashes = self.hashes.filter(|length| {
            cell.len() >= SHORTEST_HASH
                && length.is_none_or(|length| length == cell.len())
                && all(u8::is_ascii_hexdigit)
        });
        self.hashes = hashes.map(|_| Some(cell.len()));
        self.has_letters |= hashes.is_some() && cell.matches(char::is_alphabetic).count() > 1;
        self.versions.take_if(|_| !is_version(cell));
        if let Some(versions) = &mut self.versions {
            versions.insert(cell);
        }
        self.codes.is_some() || self.hashes.is_some() || self.versions.is_some()
    }

    fn matters(&self, name: &str) -> bool {
        let words = names::words(name);
        let says = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        // Under another name, 0.9 and 0.90 are one score written twice.
        let loses_zero = |versions: &BTreeSet<&str>| {
            let shortened = versions.iter().filter_map(|version| version.strip_suffix('0'));
            shortened.filter(|short| !short.ends_with('.')).any(|short| {
                says(&["version"]) || (versions.contains(short) && !short.starts_with('0'))
            })
        };
        self.codes == Some(true)
            || (self.hashes.is_some() && (self.has_letters || says(&["commit", "hash", "sha"])))
            || self.versions.as_ref().is_some_and(loses_zero)
    }
}

fn is_padded(digits: &str) -> bool {
    digits.len() > 1 && digits.starts_with('0')
}

fn is_version(cell: &str) -> bool {
    let is_part = |part: &str| {
        (1..=2).contains(&part.len())
            && part.bytes().all(|byte| byte.is_ascii_digit())
            && !is_padded(part)
    };
    cell.split_once('.').is_some_and(|(major, minor)| is_part(major) && is_part(minor))
}
