//! What a data set holds, and whether a line can separate it.

use super::alt::tuple;
use crate::number::{count, counted};
use crate::perceptron::data::DataSet;
use crate::perceptron::facts::DataFacts;
use crate::perceptron::geometry::{Overlap, Separability};
use crate::text;
use crate::text::some_of;

pub fn sentences(data: &DataFacts) -> Vec<String> {
    let (set, held_out) = (&data.set, data.held_out_rows());
    let classes = [0, 1].map(|class| {
        format!("{} in class {}", count(data.class_rows()[class]), set.class_names[class])
    });
    let (rows, features) =
        (counted(set.train.len() + held_out, "row"), counted(set.train.features(), "feature"));
    let mut sentences =
        vec![format!("The data set has {rows} of {features}: {}.", text::list(&classes))];
    if held_out > 0 {
        sentences.push(format!(
            "It holds out {}, which leaves {} for training.",
            count(held_out),
            count(set.train.len())
        ));
    }
    if !set.flipped.is_empty() {
        sentences
            .push(format!("{} flipped on purpose.", were(set.flipped.len(), "training label")));
    }
    if let Some(reading) = data.reading() {
        if reading.dropped_rows > 0 {
            sentences.push(format!(
                "{} dropped for a missing value.",
                were(reading.dropped_rows, "more row")
            ));
        }
        let skipped: Vec<_> = reading
            .skipped_columns
            .iter()
            .map(|column| format!("{} ({})", column.name, column.reason.phrase()))
            .collect();
        if !skipped.is_empty() {
            sentences.push(format!(
                "{} skipped: {}.",
                were(skipped.len(), "column"),
                named(skipped)
            ));
        }
        if !reading.giveaways.is_empty() {
            let verb = if reading.giveaways.len() == 1 { "gives" } else { "each give" };
            sentences.push(format!(
                "Taken alone, {} {verb} the label away.",
                named(reading.giveaways.clone())
            ));
        }
    }
    match data.separability() {
        Separability::Separable(_) => {
            sentences.push("The training rows are separable: some line has every one strictly on its own side.".to_owned());
            if data.reading().is_some() && data.has_few_rows() {
                sentences.push(
                    "With so few rows for each feature, that is no evidence of signal.".to_owned(),
                );
            }
        }
        Separability::Inseparable(overlap) => {
            sentences.extend(["The training rows are inseparable.".to_owned(), proof(set, overlap)])
        }
        Separability::Undecided => {
            sentences.push("Whether any line separates the training rows is undecided.".to_owned())
        }
    }
    sentences
}

/// "One row was", "A total of 12 rows were".
fn were(amount: usize, noun: &str) -> String {
    match amount {
        1 => format!("One {noun} was"),
        2..100 => format!("{} {noun}s were", text::capitalise(&crate::number::words(amount))),
        _ => format!("A total of {} were", counted(amount, noun)),
    }
}

fn named(items: Vec<String>) -> String {
    const MOST: usize = 40;
    some_of(items, MOST).unwrap_or_default()
}

/// Names the rows that no line can put on their own sides.
pub fn proof(data: &DataSet, overlap: &Overlap) -> String {
    let rows = &data.train;
    let in_file = rows.line(0).is_some();
    let [negative, positive] = [false, true].map(|class| {
        let own = overlap.rows.iter().filter(|&&row| rows.labels()[row] == class);
        let numbers: Vec<String> = own.map(|&row| rows.place(row).1.to_string()).collect();
        let (one, many) =
            if in_file { ("the row on line", "the rows on lines") } else { ("row", "rows") };
        let noun = if numbers.len() == 1 {
            one.to_owned()
        } else {
            format!("a weighted average of {many}")
        };
        format!("{noun} {} (class {})", named(numbers), data.class_names[usize::from(class)])
    });
    let point = if overlap.point.len() <= 4 {
        format!(", {},", tuple(&overlap.point))
    } else {
        String::new()
    };
    format!(
        "The proof: one point{point} is both {negative} and {positive}, and no line can have it \
         on both sides."
    )
}
