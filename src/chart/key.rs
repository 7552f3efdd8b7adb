//! Naming series: each at the end of its line, or else in a row above the chart.

use super::labels::{BOLD, LINE_HEIGHT, spread, widest};
use super::{Anchor, Canvas, Chart, Ink, Point, Shape, Size, Style, WIDTH, fit_apart, text_width};

const LONGEST_NAME: f64 = 144.0;
const LONGEST_NAME_ABOVE: f64 = 300.0;
/// From the plotting area to the names: room for a leader.
const INDENT: f64 = 20.0;

/// Whether they can all be written whole at the ends of their lines.
pub(super) fn fits_at_ends(names: &[String]) -> bool {
    widest(names) <= LONGEST_NAME
}

/// A plotting area that leaves room for these names at its right, and is tall enough for them.
pub fn size(names: &[String], height: f64) -> Size {
    let gutter = widest(fit_apart(names, LONGEST_NAME)) + INDENT - 4.0;
    Size {
        width: WIDTH,
        height: height.max(names.len() as f64 * LINE_HEIGHT),
        gutter: if names.is_empty() { 0.0 } else { gutter },
    }
}

/// Joins each name to the last point of its line.
pub fn at_ends(chart: &Chart, names: &[String], ends: &[(Point, Style)]) {
    let wanted: Vec<f64> = ends.iter().map(|end| chart.down(end.0.1)).collect();
    let heights = spread(&wanted, chart.top, chart.bottom);
    for ((name, &(end, style)), height) in
        fit_apart(names, LONGEST_NAME).iter().zip(ends).zip(heights)
    {
        let ((x, y), start) = (chart.place(end), chart.right + INDENT);
        // Dotted, so that it is not taken for more of a line that ends early.
        let leader = [(x + 4.0, y), (chart.right.max(x + 4.0), y), (start - 4.0, height)];
        chart.canvas.line(&leader, style.with(Ink::Faint).dashed(2));
        chart.canvas.text(name, (start, height), Anchor::Start, style.with(Ink::Label));
    }
}

/// What stands before a name above the chart.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    Line,
    Mark,
    Block,
}

/// Writes the names in rows at the top of an empty canvas, well clear of the data.
pub(super) fn above(canvas: &Canvas, names: &[String], sample: Sample) {
    let reach = if matches!(sample, Sample::Line) { 22.0 } else { 10.0 };
    let (mut x, mut y) = (2.0, LINE_HEIGHT / 2.0);
    for (series, name) in fit_apart(names, LONGEST_NAME_ABOVE).iter().enumerate() {
        let width = reach + 5.0 + text_width(name) * BOLD;
        if x + width > WIDTH {
            (x, y) = (2.0, y + LINE_HEIGHT + 2.0);
        }
        match sample {
            Sample::Line => {
                canvas.line(&[(x, y), (x + reach, y)], Ink::Line.of(series).dashed(series))
            }
            Sample::Mark => canvas.mark((x + 5.0, y), Shape::of(series), 4.0, Ink::Mark.of(series)),
            Sample::Block => {
                canvas.rectangle([(x, y - 5.0), (x + reach, y + 5.0)], Ink::Bar.of(series))
            }
        }
        canvas.text(name, (x + reach + 5.0, y), Anchor::Start, Ink::Label.of(series));
        canvas.extend_to(y + LINE_HEIGHT / 2.0 + 6.0);
        x += width + 12.0;
    }
}
