//! Measuring, shortening and stacking labels.

use std::collections::{BTreeMap, BTreeSet};

use crate::{number, text};

/// The largest type that the style sheet sets in a figure.
const TYPE_SIZE: f64 = 16.0;
pub const LINE_HEIGHT: f64 = 18.0;
/// How much wider bold type can be.
pub const BOLD: f64 = 1.15;

/// An estimate that holds for the usual system fonts. Measuring would tie the output to one machine.
fn character_width(character: char) -> f64 {
    TYPE_SIZE
        * match character {
            'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | ' ' | '\u{a0}' | '(' | ')' => {
                0.3
            }
            'f' | 'r' | 't' | '-' => 0.4,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
            '\u{2500}'.. | '\u{1100}'..='\u{11ff}' => 1.05,
            _ if character.is_uppercase() => 0.72,
            _ => 0.59,
        }
}

pub fn text_width(words: &str) -> f64 {
    words.chars().map(character_width).sum()
}

/// Shortened in the middle, because long names often differ only at their ends.
pub fn fit(words: &str, width: f64) -> String {
    let words = text::printable(words);
    if text_width(&words) <= width {
        return words;
    }
    let take = |characters: &mut dyn Iterator<Item = char>, mut room: f64| -> Vec<char> {
        let fits = |&character: &char| {
            room -= character_width(character);
            room >= 0.0
        };
        characters.take_while(fits).collect()
    };
    let room = width - character_width('…');
    let head: String = take(&mut words.chars(), room * 0.55).into_iter().collect();
    let tail = take(&mut words.chars().rev(), room - text_width(&head));
    head.chars().chain(['…']).chain(tail.into_iter().rev()).collect()
}

pub fn widest<S: AsRef<str>>(labels: impl IntoIterator<Item = S>) -> f64 {
    labels.into_iter().map(|label| text_width(label.as_ref())).fold(0.0, f64::max)
}

/// Shortens names so that those which differ stay different.
pub fn fit_apart(names: &[String], width: f64) -> Vec<String> {
    let distinct = |labels: &[String]| labels.iter().collect::<BTreeSet<_>>().len();
    let mut labels: Vec<String> = names.iter().map(|name| fit(name, width)).collect();
    if distinct(&labels) == distinct(names) {
        return labels;
    }
    for (label, name) in labels.iter_mut().zip(names) {
        if text_width(name) > width {
            *label = fit(&differences(name, names, width), width);
        }
    }
    if distinct(&labels) == distinct(names) {
        return labels;
    }
    // Where even the differences are too long, a number in front tells them apart.
    let mut numbers = BTreeMap::new();
    let numbered = names.iter().zip(labels).map(|(name, label)| {
        let next = numbers.len() + 1;
        let number = format!("#{} ", numbers.entry(name).or_insert(next));
        format!("{number}{}", fit(&label, width - text_width(&number)))
    });
    numbered.collect()
}

/// The words of a name at which it parts from one of the others, then its first word and their
/// neighbours while there is room, with an ellipsis for the rest.
fn differences(name: &str, names: &[String], width: f64) -> String {
    let words: Vec<&str> =
        name.split_inclusive(|character: char| !character.is_alphanumeric()).collect();
    let parting = |other: &String| {
        let mut rest = other.as_str();
        let shared =
            words.iter().map_while(|word| rest.strip_prefix(word).map(|after| rest = after));
        shared.count().min(words.len() - 1)
    };
    let mut kept: BTreeSet<usize> =
        names.iter().filter(|&other| other != name).map(parting).collect();
    let write = |kept: &BTreeSet<usize>| -> String {
        let gap = |at: usize| if at < words.len() && !kept.contains(&at) { "…" } else { "" };
        [gap(0)].into_iter().chain(kept.iter().flat_map(|&at| [words[at], gap(at + 1)])).collect()
    };
    let last = kept.last().copied().unwrap_or(0);
    for side in [Vec::from([0]), (last..words.len()).collect(), (0..last).rev().collect()] {
        // Words of no width cannot keep this going for long.
        for at in side.into_iter().take(40) {
            if kept.insert(at) && text_width(&write(&kept)) > width {
                kept.remove(&at);
                break;
            }
        }
    }
    write(&kept)
}

/// A value to write beside its mark, rounded unless it is whole.
pub fn value_label(value: f64) -> String {
    if value.fract() == 0.0 && (0.0..1e9).contains(&value) {
        return number::count(value as usize);
    }
    let rounded = number::round_significant(value, 3);
    let looks_exact = rounded.fract() == 0.0 && rounded.abs() <= 100.0;
    signed(&number::print(if looks_exact { value } else { rounded }))
}

/// Values to be read together: to the same decimal place, unless that would make one look exact.
pub fn aligned_labels(values: &[f64]) -> Vec<String> {
    to_digits(values, 3.0)
}

/// As `aligned_labels`, with a digit or two more if that keeps all different values different.
pub fn distinct_labels(values: &[f64]) -> Vec<String> {
    let different = values.iter().map(|value| value.to_bits()).collect::<BTreeSet<_>>().len();
    let mut choices = [3.0, 4.0, 5.0].into_iter().map(|digits| to_digits(values, digits));
    let enough = choices.find(|labels| labels.iter().collect::<BTreeSet<_>>().len() == different);
    enough.unwrap_or_else(|| aligned_labels(values))
}

fn to_digits(values: &[f64], digits: f64) -> Vec<String> {
    let size = number::largest_magnitude(values);
    let needed = values.iter().map(|&value| number::decimal_places(value)).max().unwrap_or(0);
    let places = needed.min(number::places_for(digits, size));
    let label = |&value: &f64| {
        let text = (1e-3..1e3).contains(&size).then(|| number::fixed(value, places));
        let is_fair = |text: &String| {
            text.parse().is_ok_and(|read: f64| read == value || ![0.0, 1.0, 100.0].contains(&read))
        };
        text.filter(is_fair).map_or_else(|| value_label(value), |text| signed(&text))
    };
    values.iter().map(label).collect()
}

/// A printed number with true minus signs, which are as wide as digits.
pub fn signed(number: &str) -> String {
    number.replace('-', "−")
}

/// Heights near the wanted ones, in the same order, a line apart and within `top..bottom`.
pub fn spread(wanted: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    // Labels that touch move as one block: its first label's height, and how many it holds.
    let mut blocks: Vec<(f64, f64)> = Vec::new();
    for &label in &order {
        let (mut start, mut size) = (wanted[label], 1.0);
        loop {
            start = start.min(bottom - (size - 1.0) * LINE_HEIGHT).max(top);
            let touches = |block: &mut (f64, f64)| block.0 + block.1 * LINE_HEIGHT > start;
            let Some((above, count)) = blocks.pop_if(touches) else { break };
            start = (above * count + (start - count * LINE_HEIGHT) * size) / (count + size);
            size += count;
        }
        blocks.push((start, size));
    }
    let stacked = blocks.into_iter().flat_map(|(start, size)| {
        (0..size as usize).map(move |line| start + line as f64 * LINE_HEIGHT)
    });
    let mut heights = vec![0.0; wanted.len()];
    for (label, height) in order.into_iter().zip(stacked) {
        heights[label] = height;
    }
    heights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_part_evenly_and_stay_inside() {
        assert_eq!(spread(&[100.0, 200.0, 100.0], 0.0, 300.0), [91.0, 200.0, 109.0]);
        assert_eq!(spread(&[299.0, 298.0, 300.0], 0.0, 300.0), [282.0, 264.0, 300.0]);
    }

    #[test]
    fn long_names_keep_both_ends() {
        let short = fit("transformer-large-seed-17", 120.0);
        assert!(short.starts_with("trans") && short.ends_with("-17"), "{short}");
        assert!(text_width(&short) <= 120.0);
    }

    #[test]
    fn shortened_names_keep_the_words_that_tell_them_apart() {
        let name = |set, model| format!("{set} with a long setting, {model}, and a long ending");
        let names = [name("train", "alpha"), name("train", "beta"), name("test", "alpha")];
        let labels = fit_apart(&names, 150.0);
        assert_eq!(labels, ["train … alpha, …", "train …beta, and …", "test with a long …"]);
    }

    #[test]
    fn names_that_differ_deep_inside_one_word_are_numbered() {
        let names = ["1", "2"].map(|middle| format!("{0}{middle}{0}", "x".repeat(40)));
        let labels = fit_apart(&names, 90.0);
        assert!(labels[0].starts_with("#1 x") && labels[1].starts_with("#2 x"), "{labels:?}");
    }
}
