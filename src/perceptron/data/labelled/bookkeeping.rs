//! Recognises the columns that say which row this is, or when it was taken, and measure nothing.

use rustc_hash::FxHashSet;

use super::Reason;
use crate::files::table::names::words;
use crate::text::is_among;

/// A name that starts or ends with one of these is an identifier's.
const ID_WORDS: [&str; 6] = ["id", "ids", "uid", "uuid", "guid", "identifier"];
/// A name made only of these is one if its values are nearly all different.
const ROW_WORDS: &str = "account case client code customer entry idx index instance item key line no \
    nr num number obs observation order participant patient record row rownames rownum sample \
    serial subject user";
/// A column with one of these names numbers the copies of a row, which it would otherwise tell apart.
const COPY_NAMES: &str = "copy rep repetition replicate replication";
/// No run of values makes a counter of a column whose name has one of these, or its plural.
const MEASURE_WORDS: &str = "age altitude amount angle area balance bmi calorie celsius cm \
    concentration cost count day degree depth diameter distance dosage dose duration experience \
    fahrenheit feature frequency grade height hour hr humidity income iq kg km length level mark \
    mass mile minute mm month percent point pressure price pulse quantity radius rate rating \
    revenue salary sale score second size speed temp temperature tenure time velocity voltage \
    volume week weight width x y year yr z";
const DATE_WORDS: [&str; 5] = ["date", "datetime", "datum", "dob", "fecha"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// Unix times start about here. They can differ by one and still be a measurement.
const LARGEST_COUNTER: f64 = 1e9;
/// A counter in order spans at most this many times its count.
const SPARSEST_COUNTER: f64 = 10.0;

/// Whether a heading alone says that its column identifies rows.
pub fn is_id_name(heading: Option<&str>) -> bool {
    let words = words(heading.unwrap_or_default());
    let is_id = |word: &String| {
        ID_WORDS.contains(&word.as_str())
            || word.strip_suffix("id").is_some_and(|stem| stem.len() > 2 && is_row_word(stem))
    };
    words.first().is_some_and(is_id) || words.last().is_some_and(is_id)
}

/// Whether a heading such as `patient` or `case no` says only what a row is about.
pub fn is_row_name(heading: Option<&str>) -> bool {
    let words = words(heading.unwrap_or_default());
    !words.is_empty() && words.iter().all(|word| is_row_word(word))
}

/// Why a numeric column is taken to identify rows: by its heading and values, or by its values alone.
pub fn id(heading: Option<&str>, values: impl Iterator<Item = f64> + Clone) -> Option<Reason> {
    let rows = values.size_hint().0;
    let values = values.filter(|value| !value.is_nan());
    let words = words(heading.unwrap_or("column"));
    let named_id =
        is_id_name(heading) || matches!(&words[..], [only] if is_among(COPY_NAMES, only));
    let named_row = match words.first() {
        Some(first) => first == "unnamed" || words.iter().all(|word| is_row_word(word)),
        None => matches!(heading, Some("" | "#" | "№")),
    };
    let numbered = words.last().is_some_and(|word| ["no", "nr", "number"].contains(&word.as_str()));
    // Most columns soon show a fraction, a repeat or too wide a range, and are never sorted.
    let first = values.clone().next().unwrap_or_default();
    let mut seen = FxHashSet::default();
    let mut may_count = |value: f64| {
        (numbered || (value - first).abs() <= SPARSEST_COUNTER * rows as f64)
            && seen.insert(value.to_bits())
    };
    let mut opening = values.clone().take(64 + 16 * rows.isqrt());
    if !opening.all(|value| value.fract() == 0.0 && (named_id || named_row || may_count(value))) {
        return None;
    }
    let values: Vec<f64> = values.collect();
    let mut distinct = values.clone();
    distinct.sort_unstable_by(f64::total_cmp);
    distinct.dedup();
    let all_distinct = distinct.len() == values.len();
    if distinct.iter().any(|value| value.fract() != 0.0) {
        return None;
    }
    if (named_id && (all_distinct || distinct.len() > 2))
        || (named_row && (distinct.len() * 10 >= values.len() * 9 || is_counter_by_class(&values)))
        || (numbered && all_distinct && values.len() >= 30)
    {
        return Some(Reason::Id);
    }
    // R gives its row numbers the heading `X` when it reads back a table that it wrote.
    let is_from_r = heading == Some("X") && values.first() == Some(&1.0) && values.is_sorted();
    let counts = all_distinct
        && (is_from_r || !words.iter().any(|word| is_measure_word(word)))
        && is_counter(&values, &distinct, heading.is_some());
    counts.then_some(Reason::Counter)
}

fn is_row_word(word: &str) -> bool {
    is_among(ROW_WORDS, word)
}

fn is_measure_word(word: &str) -> bool {
    let stem = word.trim_end_matches(|character: char| character.is_ascii_digit());
    MEASURE_WORDS.split(' ').any(|known| known == stem || Some(known) == stem.strip_suffix('s'))
}

/// A count that starts again, as the index of several tables put end to end does.
fn is_counter_by_class(values: &[f64]) -> bool {
    values.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count() * 10 >= values.len() * 8
}

/// Whether distinct integers fill their range more evenly than measurements would by chance.
/// A short table is often made up, with values that merely avoid repeats, so it takes a full run.
fn is_counter(values: &[f64], sorted: &[f64], has_name: bool) -> bool {
    let (Some(&low), Some(&high)) = (sorted.first(), sorted.last()) else { return false };
    let (count, range) = (values.len() as f64, high - low + 1.0);
    if low < 0.0
        || high >= LARGEST_COUNTER
        || !sorted.windows(2).any(|pair| pair[1] - pair[0] == 1.0)
    {
        return false;
    }
    let ordered = values.is_sorted() || values.iter().rev().is_sorted();
    if range == count {
        return count >= if !has_name && ordered && low <= 1.0 { 6.0 } else { 12.0 };
    }
    if count < 50.0 {
        return count >= 20.0 && count >= 0.8 * range;
    }
    // The log of the chance that so many draws from the range would all differ.
    let chance: f64 = (0..values.len()).map(|drawn| libm::log1p(-(drawn as f64) / range)).sum();
    if ordered {
        range <= SPARSEST_COUNTER * count && chance < -7.0
    } else {
        range <= 3.0 * count && chance < -12.0
    }
}

/// Whether a numeric column named as a date holds spreadsheet serials, 20240131 or Unix times.
pub fn is_numeric_date(heading: Option<&str>, values: impl Iterator<Item = f64>) -> bool {
    let ranges = [1e4..8e4, 1.8e7..2.2e7, 1e8..f64::MAX];
    let words = words(heading.unwrap_or_default());
    // `sales_to_date` is an amount, though `to_date` and `valid_to_date` are dates.
    let is_amount = |at: usize| {
        at >= 2
            && ["to", "at", "by", "on", "per", "since", "until"].contains(&&*words[at - 1])
            && !["valid", "effective", "created", "updated"].contains(&&*words[at - 2])
    };
    (0..words.len()).any(|at| DATE_WORDS.contains(&&*words[at]) && !is_amount(at))
        && values
            .filter(|value| !value.is_nan())
            .all(|value| ranges.iter().any(|range| range.contains(&value)))
}

/// Whether text is a date or a time of day, in any usual order.
pub fn is_date(text: &str) -> bool {
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let lower = text.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    if words.clone().any(|word| MONTHS.iter().any(|month| word.starts_with(month))) {
        return !numbers.is_empty() && words.count() <= 4;
    }
    let short = numbers.iter().take(3).filter(|number| number.len() <= 2).count();
    let shaped = match numbers.len() {
        0 | 1 => false,
        2 => text.contains(':') || (numbers[0].len() == 4 && numbers[1].len() == 2),
        _ => short >= 2 && numbers.iter().take(3).all(|number| number.len() <= 4),
    };
    shaped && words.all(|word| ["t", "z", "am", "pm", "utc", "gmt"].contains(&word))
}
