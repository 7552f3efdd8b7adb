//! Counts in English.

use super::count;

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// "eight", "twenty-three". From 100 on, digits read better.
pub fn words(value: usize) -> String {
    match value {
        0..20 => SMALL[value].to_owned(),
        20..100 if value.is_multiple_of(10) => TENS[value / 10 - 2].to_owned(),
        20..100 => format!("{}-{}", TENS[value / 10 - 2], SMALL[value % 10]),
        _ => count(value),
    }
}

/// "third", "twenty-first", "101st".
pub fn ordinal(value: usize) -> String {
    let cardinal = words(value);
    if value >= 100 {
        let suffix = match (value % 100, value % 10) {
            (11..=13, _) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
            _ => "th",
        };
        return cardinal + suffix;
    }
    let endings = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("ve", "fth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("y", "ieth"),
    ];
    endings
        .iter()
        .find_map(|(from, to)| Some(format!("{}{to}", cardinal.strip_suffix(from)?)))
        .unwrap_or_else(|| format!("{cardinal}th"))
}

/// The regular plural of a noun.
pub fn plural(noun: &str) -> String {
    let sibilant = ["s", "x", "z", "sh", "ch"].iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if sibilant && !noun.ends_with("epoch") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// "1 mistake", "1,200 mistakes".
pub fn counted(value: usize, noun: &str) -> String {
    format!("{} {}", count(value), if value == 1 { noun.to_owned() } else { plural(noun) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinals_and_plurals_follow_english() {
        let ordinals = [1, 2, 3, 5, 8, 9, 12, 20, 21, 101, 111, 1002].map(ordinal).join(" ");
        assert_eq!(
            ordinals,
            "first second third fifth eighth ninth twelfth twentieth twenty-first 101st 111th 1,002nd"
        );
        let plurals = ["epoch", "pass", "batch", "try", "day"].map(plural).join(" ");
        assert_eq!(plurals, "epochs passes batches tries days");
    }
}
