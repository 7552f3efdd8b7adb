//! Bars from zero, upright or on their sides.

use super::draw::{
    Anchor, Canvas, Extent, Frame, Ink, Scale, Size, Style, WIDTH, signed, text_width,
};
use crate::number;

const WIDEST_BAR: f64 = 44.0;
/// A bar that is not zero is never too short to see.
const SHORTEST_BAR: f64 = 1.2;
const ROW_HEIGHT: f64 = 22.0;

/// A value to write beside its bar, rounded unless it is whole.
fn value_label(value: f64) -> String {
    if value.fract() == 0.0 && (0.0..1e9).contains(&value) {
        return number::count(value as usize);
    }
    let rounded = number::round_significant(value, 3);
    let looks_exact = rounded.fract() == 0.0 && rounded.abs() <= 100.0;
    signed(&number::print(if looks_exact { value } else { rounded }))
}

/// Values to stand in a column: to the same decimal place, unless that would make one look exact.
fn aligned_labels(values: &[f64]) -> Vec<String> {
    let size = Extent::of(values.iter().copied()).magnitude();
    let needed = values.iter().map(|&value| number::decimal_places(value)).max().unwrap_or(0);
    let places = needed.min((2.0 - libm::log10(size).floor()) as usize);
    let label = |&value: &f64| {
        let text = (1e-3..1e3).contains(&size).then(|| number::fixed(value, places));
        let is_fair = |text: &String| {
            text.parse().is_ok_and(|read: f64| read == value || ![0.0, 1.0, 100.0].contains(&read))
        };
        text.filter(is_fair).map_or_else(|| value_label(value), |text| signed(&text))
    };
    values.iter().map(label).collect()
}

/// Where a bar from `base` ends.
fn tip(base: f64, end: f64) -> f64 {
    if end == base { end } else { base + (end - base).abs().max(SHORTEST_BAR).copysign(end - base) }
}

/// An upright bar, with its place and width in the figure's units.
pub struct Column {
    pub middle: f64,
    pub slot: f64,
    pub value: f64,
    pub style: Style,
}

pub fn columns(canvas: &Canvas, frame: &Frame, columns: &[Column]) {
    let base = frame.down(0.0);
    for column in columns.iter().filter(|column| column.value != 0.0) {
        let half = (column.slot * 0.84).min(WIDEST_BAR) / 2.0;
        let end = tip(base, frame.down(column.value));
        canvas.rectangle((column.middle - half, base), (column.middle + half, end), column.style);
    }
}

/// Writes each column's value at its end, if all of them fit.
pub fn label_columns(canvas: &Canvas, frame: &Frame, columns: &[Column]) {
    let fits = |column: &Column| text_width(&value_label(column.value)) <= column.slot;
    if !columns.iter().all(fits) {
        return;
    }
    for column in columns {
        let height = frame.down(column.value) + if column.value < 0.0 { 11.0 } else { -10.0 };
        canvas.text(
            &value_label(column.value),
            (column.middle, height),
            Anchor::Middle,
            Ink::Title,
        );
    }
}

/// One named bar on each line, from the top down, with its value in a column on the right.
pub fn rows(rows: &[(String, f64, Style)], title: &str, also: Extent) -> (Frame, Canvas) {
    let labels: Vec<String> = aligned_labels(&rows.iter().map(|row| row.1).collect::<Vec<_>>());
    let gutter = labels.iter().map(|label| text_width(label)).fold(0.0, f64::max) + 4.0;
    let extent = rows.iter().fold(also, |extent, row| extent.with(row.1)).grounded(0.03);
    let frame = Frame::new(
        Scale::linear(title, extent),
        Scale::categories("", rows.iter().rev().map(|row| row.0.clone()).collect()),
        Size {
            width: WIDTH,
            height: rows.len() as f64 * ROW_HEIGHT.max(90.0 / rows.len() as f64),
            gutter,
        },
    );
    let canvas = frame.canvas();
    let heights = || (0..rows.len()).rev().map(|row| frame.down(row as f64));
    let base = frame.across(0.0);
    for ((_, value, style), height) in rows.iter().zip(heights()) {
        let end = tip(base, frame.across(*value));
        canvas.rectangle((base, height - 7.0), (end, height + 7.0), *style);
    }
    for (label, height) in labels.iter().zip(heights()) {
        canvas.text(label, (frame.right + gutter, height), Anchor::End, Ink::Tick);
    }
    (frame, canvas)
}
