//! Values written beside bars, and a chart of named bars on their sides.

use super::labels::{distinct_labels, widest};
use super::{Anchor, Bar, Chart, Direction, Extent, Ink, Scale, Size, Style, WIDTH, text_width};

pub(super) const ROW_HEIGHT: f64 = 22.0;

/// Writes each upright bar's value at its end, if all of them fit.
pub fn label_ends(chart: &Chart, bars: &[Bar]) {
    let labels = distinct_labels(&Vec::from_iter(bars.iter().map(|bar| bar.value)));
    let fits = |(label, bar): (&String, &Bar)| {
        text_width(label) <= chart.breadth(Direction::Upright, bar.span)
    };
    if !labels.iter().zip(bars).all(fits) {
        return;
    }
    for (label, bar) in labels.iter().zip(bars) {
        let (across, down) = chart.place((bar.middle(), bar.value));
        let place = (across, down + if bar.value < 0.0 { 11.0 } else { -10.0 });
        chart.canvas.text(label, place, Anchor::Middle, Ink::Title);
    }
}

/// The room that `label_rows` needs on the right.
pub(super) fn gutter(values: &[f64]) -> f64 {
    widest(distinct_labels(values)) + 4.0
}

/// Writes the values of sideways bars in a column on the right.
pub(super) fn label_rows(chart: &Chart, bars: &[Bar]) {
    let values: Vec<f64> = bars.iter().map(|bar| bar.value).collect();
    let right = chart.right + gutter(&values);
    for (label, bar) in distinct_labels(&values).iter().zip(bars) {
        chart.canvas.text(label, (right, chart.down(bar.middle())), Anchor::End, Ink::Tick);
    }
}

/// One named bar on each line, from the top down.
pub fn rows(rows: &[(String, f64, Style)], title: &str) -> Chart {
    let (names, values): (Vec<_>, Vec<_>) = rows.iter().map(|row| (row.0.clone(), row.1)).unzip();
    let height = (rows.len() as f64 * ROW_HEIGHT).max(90.0);
    let chart = Chart::new(
        Scale::linear(title, Extent::of(values.iter().copied()).grounded(0.03)),
        Scale::categories("", &names).downwards(),
        Size { width: WIDTH, height, gutter: gutter(&values) },
    );
    let bar = |(row, &value): (usize, &f64)| Bar::centred(row as f64, 1.0, value);
    let bars: Vec<Bar> = values.iter().enumerate().map(bar).collect();
    for (&bar, row) in bars.iter().zip(rows) {
        chart.bars(Direction::Sideways, &[bar], row.2);
    }
    label_rows(&chart, &bars);
    chart
}
