//! `[data.X]`.

use std::cell::Cell;

use super::values;
use super::{Word, inline, table};
use crate::diagnostic::Diagnostic;
use crate::perceptron::data::{Gate, HoldOut, Origin, Recipe, TWO_LINES_POINTS};
use crate::spec::Section;
use crate::spec::Value;
use crate::{limits, number};

const COMMON_KEYS: [&str; 6] =
    ["seed", "hold_out", "flip", "stretch", "feature_names", "class_names"];

/// One of the places that a data set takes its rows from.
#[derive(Clone, Copy)]
struct RowSource {
    name: &'static str,
    /// The first of them chooses this kind.
    keys: &'static [&'static str],
    read: fn(&Section) -> Option<Origin>,
}

const TWO_LINES: RowSource =
    RowSource { name: "two-lines", keys: &["generate", "points"], read: two_lines };
const BLOBS: RowSource =
    RowSource { name: "blobs", keys: &["generate", "points", "features", "gap"], read: blobs };
const GATE: RowSource = RowSource { name: "a gate", keys: &["gate"], read: gate };
const INLINE: RowSource =
    RowSource { name: "inline points", keys: &["train", "held_out"], read: inline::read };
const FILE: RowSource = RowSource { name: "a file", keys: &table::DATA_KEYS, read: table::data };
const KINDS: [RowSource; 5] = [TWO_LINES, BLOBS, GATE, INLINE, FILE];

/// `generated` counts the cells that the sections so far would generate.
pub fn read(section: &Section, generated: &Cell<usize>) -> Option<Recipe> {
    let mut known: Vec<&str> = Vec::new();
    for key in KINDS.iter().flat_map(|kind| kind.keys) {
        if !known.contains(key) {
            known.push(key);
        }
    }
    section.allow(&[&known, &COMMON_KEYS]);

    let origin = kind(section).and_then(|kind| {
        for key in known.iter().filter(|key| !kind.keys.contains(key)) {
            section.refuse_key(key, || misplaced(key, kind));
        }
        section.problems.unless_any(|| (kind.read)(section))
    });
    let origin = origin.and_then(|origin| within_limit(section, origin, generated));
    let rows = origin.as_ref().and_then(rows);
    let features = origin.as_ref().and_then(features);
    let hold_out = section.read("hold_out", |value| hold_out(value, origin.as_ref()));
    let train_rows = match hold_out {
        Some(HoldOut::Rows(held)) => rows.map(|rows| rows - held),
        _ => rows,
    };
    Some(Recipe {
        seed: section.read("seed", values::seed).unwrap_or(0),
        hold_out,
        flip: section.read("flip", |value| flip(value, train_rows)).unwrap_or(0),
        stretch: section
            .read("stretch", |value| values::per_feature(value, features, Value::number)),
        feature_names: section.read("feature_names", |value| {
            distinct(value, values::per_feature(value, features, Value::name)?)
        }),
        class_names: section.read("class_names", class_names),
        origin: origin?,
    })
}

fn kind(section: &Section) -> Option<RowSource> {
    if let Some(generator) = section.get("generate") {
        return generator.choice(&[TWO_LINES, BLOBS].map(|kind| (kind.name, kind)));
    }
    KINDS.into_iter().find(|kind| section.get(kind.keys[0]).is_some()).or_else(|| {
        section.refuse(
            "does not say where its rows come from",
            "add one of `generate`, `gate`, `train` and `file`",
        )
    })
}

fn misplaced(key: &str, kind: RowSource) -> Diagnostic {
    let owners: Vec<&str> =
        KINDS.iter().filter(|kind| kind.keys.contains(&key)).map(|kind| kind.name).collect();
    let hint = match key {
        "held_out" => "to set rows aside, write `hold_out`".to_owned(),
        _ => format!("remove it: it belongs to {}", owners.join(" or ")),
    };
    Diagnostic::invalid(format!("`{key}` does not apply to {}", kind.name)).hint(hint)
}

fn two_lines(section: &Section) -> Option<Origin> {
    let points = section.read("points", |value| match value.integer()? {
        points if points > TWO_LINES_POINTS as i128 => value.refuse(
            format!("the two-lines construction has a limit of {TWO_LINES_POINTS} points"),
            "ask for fewer, or write `generate = \"blobs\"`",
        ),
        points @ 2.. if points % 2 == 1 => value.refuse(
            "`points` must be even, to take equally many of each class",
            format!("write {} or {}", points - 1, points + 1),
        ),
        _ => value.count(2..=TWO_LINES_POINTS),
    });
    Some(Origin::TwoLines { points: points.unwrap_or(20) })
}

fn blobs(section: &Section) -> Option<Origin> {
    let points = section.read("points", |value| value.count(2..=limits::ROWS)).unwrap_or(100);
    let features = section.read("features", |value| value.count(1..=limits::COLUMNS)).unwrap_or(2);
    let gap = section.read("gap", |value| match value.approximate()? {
        gap if gap >= 0.0 => Some(gap),
        _ => value.refuse("`gap` is a distance, and cannot be negative", "remove the sign"),
    });
    Some(Origin::Blobs { points, features, gap: gap.unwrap_or(4.0) })
}

fn within_limit(section: &Section, origin: Origin, generated: &Cell<usize>) -> Option<Origin> {
    let Origin::Blobs { points, features, .. } = origin else { return Some(origin) };
    let cells = points.saturating_mul(features);
    if cells > limits::CELLS - generated.get() {
        let others = if cells > limits::CELLS { "" } else { ", with the data sets before it" };
        let fault = format!("is over the limit of {} cells{others}", number::count(limits::CELLS));
        return section.refuse(&fault, "ask for fewer `points` or `features`");
    }
    generated.set(generated.get() + cells);
    Some(origin)
}

fn gate(section: &Section) -> Option<Origin> {
    section.read("gate", |value| value.choice(Gate::WORDS)).map(Origin::Gate)
}

/// The rows before any are held out, unless only a file can tell.
fn rows(origin: &Origin) -> Option<usize> {
    match origin {
        Origin::TwoLines { points } | Origin::Blobs { points, .. } => Some(*points),
        Origin::Gate(_) => Some(4),
        Origin::Inline { train, .. } => Some(train.len()),
        Origin::File(_) => None,
    }
}

/// The number of features, unless only a file can tell.
pub fn features(origin: &Origin) -> Option<usize> {
    match origin {
        Origin::TwoLines { .. } | Origin::Gate(_) => Some(2),
        Origin::Blobs { features, .. } => Some(*features),
        Origin::Inline { train, .. } => Some(train.features()),
        Origin::File(_) => None,
    }
}

fn hold_out(value: Value, origin: Option<&Origin>) -> Option<HoldOut> {
    const HINT: &str = "write a count of rows such as `4`, or a share such as `0.2`";
    if let Some(Origin::Inline { held_out: Some(_), .. }) = origin {
        return value
            .refuse("`hold_out` and `held_out` cannot both be given", "remove one of them");
    }
    if !value.toml.get_ref().is_integer() {
        return match value.approximate()? {
            0.0 => None,
            share @ 0.0..1.0 => Some(HoldOut::Share(share)),
            _ => value.refuse("a decimal `hold_out` is a share, between 0 and 1", HINT),
        };
    }
    match (value.count(0..=limits::ROWS)?, origin.and_then(rows)) {
        (0, _) => None,
        (held, Some(rows)) if held >= rows => value.refuse(
            format!("`hold_out` leaves none of the {} to train on", number::counted(rows, "row")),
            "hold out fewer",
        ),
        (held, _) => Some(HoldOut::Rows(held)),
    }
}

fn flip(value: Value, train_rows: Option<usize>) -> Option<usize> {
    match (value.count(0..=limits::ROWS)?, train_rows) {
        (flip, Some(rows)) if flip > rows => value.refuse(
            format!("`flip` is more than the {}", number::counted(rows, "training row")),
            "flip fewer labels",
        ),
        (flip, _) => Some(flip),
    }
}

fn class_names(value: Value) -> Option<[String; 2]> {
    distinct(value, value.list(Value::name)?)?.try_into().ok().or_else(|| {
        value.refuse("`class_names` needs two names", "write `[\"negative\", \"positive\"]`")
    })
}

fn distinct(value: Value, names: Vec<String>) -> Option<Vec<String>> {
    let mut seen = std::collections::BTreeSet::new();
    match names.iter().position(|name| !seen.insert(name)) {
        Some(repeat) => value.items()?[repeat]
            .refuse(format!("`{}` repeats a name", value.key), "give each a name of its own"),
        None => Some(names),
    }
}
