//! Cells that only look like numbers: zip codes, versions and hashes.

use std::collections::BTreeSet;

use super::super::numerals::is_sign;
use crate::text::is_among;

/// Shorter hex is as likely to be a number.
const SHORTEST_HASH: usize = 6;

/// Whether it starts like `007`.
#[inline(always)]
pub fn is_padded(cell: &[u8]) -> bool {
    cell.first_chunk().is_some_and(|[first, second]| (*first == b'0') & second.is_ascii_digit())
}

/// Whether a column of such cells needs a closer look by `lost`.
pub fn could_matter(name: &str, cell: &str) -> bool {
    is_version(cell) || is_hash(name, cell)
}

/// Which of a column's different cells says something that its number would not, and what.
pub fn lost(name: &str, cells: &[&str], has_words: bool) -> Option<(usize, &'static str)> {
    let is_code =
        |cell: &&str| is_padded(cell.as_bytes()) && cell.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(code) = cells.iter().position(is_code) {
        return Some((code, "starts with a zero"));
    }
    if !cells.is_empty() && cells.iter().all(|cell| is_hash(name, cell)) {
        return Some((0, "could be a hash"));
    }
    let are_versions = cells.iter().all(|cell| is_version(cell));
    if !are_versions && !has_words {
        return None;
    }
    let all = BTreeSet::from_iter(cells.iter().copied());
    if !are_versions {
        // Among settings such as `sqrt`, scikit-learn's 1 is one feature, and 1.0 is all of them.
        let has_twin =
            |cell: &&str| cell.strip_suffix(".0").is_some_and(|whole| all.contains(whole));
        return cells
            .iter()
            .position(has_twin)
            .map(|twin| (twin, "could differ from the whole number"));
    }
    // Under another name, 0.9 and 0.90 are one score written twice, but 3.10 follows 3.9.
    let loses_zero = |cell: &&str| {
        let follows = |major| all.contains(&*format!("{major}.9"));
        cell.strip_suffix('0').filter(|short| !short.ends_with('.')).is_some_and(|short| {
            let is_sequel = all.contains(short) || short.strip_suffix(".1").is_some_and(follows);
            says(name, &["version"])
                || (says(name, &["python"]) && cells.iter().all(|cell| cell.starts_with("3.")))
                || (is_sequel && !short.starts_with('0'))
        })
    };
    cells.iter().position(loses_zero).map(|version| (version, "could be a version"))
}

fn says(name: &str, words: &[&str]) -> bool {
    let mut own = name.split(|character: char| !character.is_alphanumeric());
    own.any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
}

fn is_hash(name: &str, cell: &str) -> bool {
    cell.len() >= SHORTEST_HASH
        && cell.bytes().all(|byte| byte.is_ascii_hexdigit())
        && says(name, &["commit", "hash", "sha"])
        && !says(name, &["size", "rate", "count", "time"])
}

fn is_version(cell: &str) -> bool {
    let is_part = |part: &str| {
        (1..=2).contains(&part.len())
            && part.bytes().all(|byte| byte.is_ascii_digit())
            && !is_padded(part.as_bytes())
    };
    cell.split_once('.').is_some_and(|(major, minor)| is_part(major) && is_part(minor))
}

/// Whether a word after a number makes it another thing, as in `1.5 million`, `9 PM` or `2024 Q1`.
pub fn is_no_unit(amount: &str, word: &str) -> bool {
    const WORDS: &str = "k K M B T bn mn thousand million billion trillion AM PM am pm Q1 Q2 Q3 Q4 H1 H2 \
        Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec January February March April June July August \
        September October November December";
    is_among(WORDS, word) || (!word.is_empty() && amount.ends_with('.'))
}

/// Whether a cell below a header could only be a unit.
pub fn is_unit(word: &str) -> bool {
    const UNITS: &str = "ns us µs μs ms s sec secs seconds min mins minutes h hr hrs hours d days weeks \
        months years nm um µm μm mm cm m km in ft mi px µg mg g kg lb lbs oz ml mL l L kB KB MB GB TB KiB \
        MiB GiB TiB bytes bits Hz kHz MHz GHz mV V mA mW W kW Wh kWh J kJ kcal dB Pa kPa hPa bar psi ppm \
        mph fps rpm bpm Mbps USD EUR GBP";
    is_sign(word) || is_among(UNITS, word)
}
