//! Each class's scores around zero, which shows a line in any number of dimensions.

use std::collections::BTreeMap;

use super::Drawing;
use super::cloud::class_label;
use super::plane::Plane;
use crate::chart::draw::{Anchor, Extent, Ink, Shape, fit, text_width};
use crate::diagnostic::Result;
use crate::number::count;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Scored;
use crate::perceptron::geometry::Line;

/// The height of one class's part of the figure, and of what stands on its base.
const LANE: f64 = 116.0;
const TALLEST: f64 = 72.0;
const BIN: f64 = 8.0;
const DOT: f64 = 3.8;
/// The room that a dot takes, and the most that may stand on one another.
const DOT_ROOM: f64 = 10.5;
const LEVELS: usize = 7;
const MOST_DOTS: usize = 160;

/// A row's place across the figure, and whether it is predicted to be positive.
type Row = (f64, bool);

pub fn scores(scored: &Scored) -> Result<Drawing> {
    Ok(draw(scored, alt::scores(scored), Vec::new()))
}

pub fn draw(scored: &Scored, alt: String, mut notes: Vec<String>) -> Drawing {
    let (train, names) = (scored.train(), &scored.data().class_names);
    let extent = Extent::of(train.scores().iter().copied()).with(0.0).padded(0.06);
    let mut plane = Plane::strip("score", extent, 2.0 * LANE);
    let identity = Line { weights: vec![1.0], bias: 0.0 };
    plane.tint(&identity);
    plane.rule(&identity, Ink::Thin.into());

    let mut classes: [Vec<Row>; 2] = Default::default();
    for (row, &label) in train.rows().labels().iter().enumerate() {
        classes[usize::from(label)]
            .push((plane.frame.across(train.scores()[row]), train.predictions()[row]));
    }
    let stacks = (train.rows().len() <= MOST_DOTS)
        .then(|| stack(&mut classes[0]).zip(stack(&mut classes[1])));
    let stacks = stacks.flatten().map(<[_; 2]>::from);
    for (class, rows) in classes.iter().enumerate() {
        let (frame, canvas) = (&plane.frame, &plane.canvas);
        let base = frame.bottom - class as f64 * LANE;
        canvas.line(&[(frame.left, base), (frame.right, base)], Ink::Axis);
        match &stacks {
            Some(levels) => dots(&plane, class, base, rows, &levels[class]),
            None => histogram(&plane, class, base, rows),
        }
        let wrong = rows.iter().filter(|row| row.1 != (class == 1)).count();
        let tally = format!(": {} of {} wrong", count(wrong), count(rows.len()));
        let name = fit(&class_label(names, class), 440.0 - text_width(&tally)) + &tally;
        let (across, anchor) =
            [(frame.left + 7.0, Anchor::Start), (frame.right - 7.0, Anchor::End)][class];
        canvas.text(&name, (across, base - LANE + 14.0), anchor, Ink::Label.of(class));
    }

    let (rows, wrong) = match stacks {
        Some(_) => ("Each mark is a training row.", "Rings mark the misclassified ones."),
        None => (
            "Bars count training rows, with each class scaled to its tallest bar.",
            "Outlined bars hold the misclassified ones.",
        ),
    };
    notes.push(rows.to_owned());
    notes.extend((!scored.separates()).then(|| wrong.to_owned()));
    notes.push(format!("A score of zero or more predicts {}.", alt::class_name(&names[1])));
    Drawing::new(&plane.canvas, alt, &notes)
}

/// Sorts rows, and gives each the lowest level at which it is clear of the others, if there is one.
fn stack(rows: &mut [Row]) -> Option<Vec<usize>> {
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut free_from = [f64::NEG_INFINITY; LEVELS];
    let level = |&(across, _): &Row| {
        let level = free_from.iter().position(|&free| free <= across)?;
        free_from[level] = across + DOT_ROOM;
        Some(level)
    };
    rows.iter().map(level).collect()
}

fn dots(plane: &Plane, class: usize, base: f64, rows: &[Row], levels: &[usize]) {
    let places =
        rows.iter().zip(levels).map(|(row, &level)| (row.0, base - 12.0 - level as f64 * DOT_ROOM));
    for place in places.clone() {
        plane.canvas.mark(place, Shape::of(class), DOT, Ink::Mark.of(class));
    }
    for (place, _) in places.zip(rows).filter(|(_, row)| row.1 != (class == 1)) {
        plane.canvas.mark(place, Shape::Circle, DOT + 3.5, Ink::Ring);
    }
}

/// Zero is an edge between bins, so no bar mixes right rows with wrong ones.
fn histogram(plane: &Plane, class: usize, base: f64, rows: &[Row]) {
    let zero = plane.frame.across(0.0);
    let mut bins = BTreeMap::new();
    for &(across, positive) in rows {
        let bin = ((across - zero) / BIN).floor() as i32;
        *bins.entry(if positive { bin.max(0) } else { bin.min(-1) }).or_insert(0usize) += 1;
    }
    let Some((&tallest, &most)) = bins.iter().max_by_key(|bin| bin.1) else { return };
    let left = |bin: i32| zero + f64::from(bin) * BIN;
    let bar = |(&bin, &rows): (&i32, &usize), style| {
        let height = (TALLEST * rows as f64 / most as f64).max(2.0);
        plane.canvas.rectangle(
            (left(bin) + 0.6, base),
            (left(bin + 1) - 0.6, base - height),
            style,
        );
    };
    bins.iter().for_each(|bin| bar(bin, Ink::Bar.of(class)));
    bins.iter()
        .filter(|bin| (*bin.0 >= 0) != (class == 1))
        .for_each(|bin| bar(bin, Ink::Ring.into()));
    let top = (left(tallest) + BIN / 2.0, base - TALLEST - 9.0);
    plane.canvas.text(&count(most), top, Anchor::Middle, Ink::Tick);
}
