//! The text of the diagnosis for one table.
//!
//! Names from the table enter it only as quoted TOML values. The body prints them as facts.

use super::plan::{Contrast, Plan};
use crate::files::table::ColumnRef;

const READING: &str = include_str!("write_ups/reading.md");
const COVERS: &str = include_str!("write_ups/covers.md");
const PROOF: &str = include_str!("write_ups/proof.md");
const METHOD: &str = include_str!("write_ups/method.md");
const TRAINING: &str = include_str!("write_ups/training.md");
const ACCURACY: &str = include_str!("write_ups/accuracy.md");
const MISSES: &str = include_str!("write_ups/misses.md");

/// The passages of the body, in order.
const TWO_CLASSES: [&str; 12] = [
    include_str!("write_ups/two_classes/opening.md"),
    COVERS,
    READING,
    include_str!("write_ups/two_classes/verdict.md"),
    PROOF,
    "## Training a perceptron\n",
    METHOD,
    TRAINING,
    include_str!("write_ups/two_classes/curve.md"),
    ACCURACY,
    include_str!("write_ups/two_classes/weights.md"),
    MISSES,
];
/// These follow the table of the classes.
const MANY_CLASSES: [&str; 12] = [
    include_str!("write_ups/many_classes/terms.md"),
    COVERS,
    READING,
    "## How each perceptron was trained\n",
    METHOD,
    include_str!("write_ups/many_classes/each.md"),
    PROOF,
    TRAINING,
    ACCURACY,
    include_str!("write_ups/many_classes/figures.md"),
    MISSES,
    "{% endfor %}\n",
];

/// `file` is the table's path from the write-up.
pub fn text(plan: &Plan, file: &str) -> String {
    let first = &plan.contrasts[0].data;
    let mut text = format!(
        "+++\ntitle = \"A diagnosis of {{{{ data.{first}.file_name }}}}\"\n\
         description = \"Can a line tell the classes in “{{{{ data.{first}.label }}}}” apart, \
         and can a perceptron learn one?\"\n"
    );
    for contrast in &plan.contrasts {
        text += &sections(plan, contrast, file);
    }
    text += "+++\n\n";
    if plan.contrasts.len() == 1 {
        return text + &TWO_CLASSES.join("\n");
    }
    text += include_str!("write_ups/many_classes/opening.md");
    // Written out and not looped over, so that the manifest has each verdict under its own name.
    for Contrast { data: class, .. } in &plan.contrasts {
        text += &format!(
            "| {{{{ data.{class}.positive }}}}<br>**{{{{ data.{class}.all.separability }}}}** \
             | {{{{ tallies(\"{class}\") }}}} |\n"
        );
    }
    text + "\n" + &MANY_CLASSES.join("\n")
}

fn sections(plan: &Plan, contrast: &Contrast, file: &str) -> String {
    let character = |byte: u8| quoted(&char::from(byte).to_string());
    let list = |columns: &Vec<_>| {
        format!("[{}]", columns.iter().map(column).collect::<Vec<_>>().join(", "))
    };
    let data = [
        ("file", Some(quoted(file))),
        ("sheet", plan.format.sheet.as_deref().map(quoted)),
        ("header", plan.format.header.map(|header| header.to_string())),
        ("delimiter", plan.format.delimiter.map(character)),
        ("decimal", plan.format.decimal.map(character)),
        ("encoding", plan.format.encoding.map(|encoding| quoted(encoding.name()))),
        ("label", Some(column(&plan.label))),
        ("positive", contrast.positive.as_deref().map(quoted)),
        ("negative", contrast.negative.as_deref().map(quoted)),
        ("features", plan.features.as_ref().map(list)),
        ("categorical", plan.features.is_none().then(|| true.to_string())),
        ("hold_out", plan.hold_out.map(|share| share.to_string())),
        ("seed", plan.hold_out.map(|_| "0".to_owned())),
    ];
    // An average predicts better, but can miss a training row, and those are all that a small table is scored on.
    let keep = if plan.hold_out.is_some() { "averaged" } else { "best" };
    let run = [
        ("data", Some(quoted(&contrast.data))),
        ("scale", Some(quoted("standard"))),
        ("shuffle", Some("0".to_owned())),
        ("keep", Some(quoted(keep))),
        ("max_epochs", Some(plan.max_epochs.to_string())),
        ("folds", contrast.folds.map(|folds| folds.to_string())),
    ];
    section("data", &contrast.data, &data) + &section("run", &contrast.run, &run)
}

fn section(kind: &str, name: &str, keys: &[(&str, Option<String>)]) -> String {
    let lines =
        keys.iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value.as_ref()?)));
    format!("\n[{kind}.{name}]\n{}", lines.collect::<String>())
}

fn column(column: &ColumnRef) -> String {
    match column {
        ColumnRef::Name(name) => quoted(name),
        ColumnRef::Number(number) => number.to_string(),
    }
}

/// A JSON string is a TOML one, except that TOML also escapes the delete character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}
