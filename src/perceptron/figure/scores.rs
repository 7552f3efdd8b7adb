//! Each class's scores around zero, which shows a line in any number of dimensions.

use std::collections::BTreeMap;

use super::Drawing;
use super::plane::Plane;
use crate::chart::{
    Anchor, Bar, Chart, Direction, Extent, Fingerprint, Ink, Shape, fit, text_width,
};
use crate::diagnostic::Result;
use crate::number::count;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Scored;
use crate::perceptron::geometry::Line;

/// The height of one class's part of the figure, and of what stands on its base. Heights on the
/// vertical axis are in the figure's units.
const LANE: f64 = 116.0;
const TALLEST: f64 = 72.0;
const BIN: f64 = 8.0;
const DOT: f64 = 3.8;
/// The room that a dot takes, and the most that may stand on one another.
const DOT_ROOM: f64 = 10.5;
const LEVELS: usize = 7;
const MOST_DOTS: usize = 160;

/// A row's score, and whether it is predicted to be positive.
type Row = (f64, bool);

pub fn scores(scored: &Scored) -> Result<Drawing> {
    let mut data = Fingerprint::default();
    for (&score, &label) in scored.train().scores().iter().zip(scored.train().rows().labels()) {
        data.add([score, f64::from(label)]);
    }
    Ok(draw(scored, alt::scores(scored), Vec::new(), &data))
}

pub fn draw(scored: &Scored, alt: String, mut notes: Vec<String>, data: &Fingerprint) -> Drawing {
    let (train, names) = (scored.train(), &scored.data().class_names);
    let extent = Extent::of(train.scores().iter().copied()).with(0.0).padded(0.06);
    let mut plane = Plane::lanes("score", extent, Extent::of([0.0, 2.0 * LANE]), 2.0 * LANE);
    let identity = Line { weights: vec![1.0], bias: 0.0 };
    plane.tint(&identity);
    plane.rule(&identity, Ink::Thin.into());

    let chart = &plane.chart;
    let mut classes: [Vec<Row>; 2] = Default::default();
    for (row, &label) in train.rows().labels().iter().enumerate() {
        classes[usize::from(label)].push((train.scores()[row], train.predictions()[row]));
    }
    let stacks = (train.rows().len() <= MOST_DOTS)
        .then(|| stack(chart, &mut classes[0]).zip(stack(chart, &mut classes[1])));
    let stacks = stacks.flatten().map(<[_; 2]>::from);
    for (class, rows) in classes.iter().enumerate() {
        let base = class as f64 * LANE;
        chart.line(&[(chart.x.extent.low, base), (chart.x.extent.high, base)], Ink::Axis);
        match &stacks {
            Some(levels) => dots(chart, class, base, rows, &levels[class]),
            None => histogram(chart, class, base, rows),
        }
        let wrong = rows.iter().filter(|row| row.1 != (class == 1)).count();
        let tally = format!(": {} of {} wrong", count(wrong), count(rows.len()));
        let name = fit(&alt::class_name(&names[class]), 440.0 - text_width(&tally)) + &tally;
        let (across, anchor) =
            [(chart.left + 7.0, Anchor::Start), (chart.right - 7.0, Anchor::End)][class];
        chart.canvas.text(
            &name,
            (across, chart.down(base + LANE) + 14.0),
            anchor,
            Ink::Label.of(class),
        );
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
    Drawing::new(&chart.canvas, alt, &notes, data)
}

/// Sorts rows, and gives each the lowest level at which it is clear of the others, if there is one.
fn stack(chart: &Chart, rows: &mut [Row]) -> Option<Vec<usize>> {
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut free_from = [f64::NEG_INFINITY; LEVELS];
    let level = |&(score, _): &Row| {
        let across = chart.across(score);
        let level = free_from.iter().position(|&free| free <= across)?;
        free_from[level] = across + DOT_ROOM;
        Some(level)
    };
    rows.iter().map(level).collect()
}

fn dots(chart: &Chart, class: usize, base: f64, rows: &[Row], levels: &[usize]) {
    let point = |(row, &level): (&Row, &usize)| (row.0, base + 12.0 + level as f64 * DOT_ROOM);
    let all: Vec<_> = rows.iter().zip(levels).map(point).collect();
    let wrong = rows.iter().zip(levels).filter(|(row, _)| row.1 != (class == 1));
    chart.marks(&all, Shape::of(class), DOT, Ink::Mark.of(class));
    chart.marks(&Vec::from_iter(wrong.map(point)), Shape::Circle, DOT + 3.5, Ink::Ring);
}

/// Zero is an edge between bins, so no bar mixes right rows with wrong ones.
fn histogram(chart: &Chart, class: usize, base: f64, rows: &[Row]) {
    let width = chart.x.extent.reach() * (2.0 * BIN / (chart.right - chart.left));
    let mut bins = BTreeMap::new();
    for &(score, positive) in rows {
        let bin = (score / width).floor() as i32;
        *bins.entry(if positive { bin.max(0) } else { bin.min(-1) }).or_insert(0usize) += 1;
    }
    let Some(tallest @ (_, &most)) = bins.iter().max_by_key(|bin| bin.1) else { return };
    let bar = |(&bin, &rows): (&i32, &usize)| Bar {
        span: [bin, bin + 1].map(|edge| f64::from(edge) * width),
        value: base + (TALLEST * rows as f64 / most as f64).max(2.0),
    };
    let all: Vec<Bar> = bins.iter().map(bar).collect();
    let wrong: Vec<Bar> =
        bins.iter().filter(|bin| (*bin.0 >= 0) != (class == 1)).map(bar).collect();
    chart.histogram(Direction::Upright, (&all, base), 0.6, Ink::Bar.of(class));
    chart.histogram(Direction::Upright, (&wrong, base), 0.6, Ink::Ring.into());
    let top = chart.place((bar(tallest).middle(), base + TALLEST + 9.0));
    chart.canvas.text(&count(most), top, Anchor::Middle, Ink::Tick);
}
