//! A mark for each row, or for each cell of a grid where there are too many.

use super::{Plot, Ruler, Track, alt, xs, ys};
use crate::chart::key::Sample;
use crate::chart::{Cells, Drawing, Ink, Shape, Size};

/// More points than this are drawn by cells.
const SINGLE_MARKS: usize = 1500;

pub fn scatter(plot: &Plot, tracks: &[Track]) -> Drawing {
    let scales = (plot.x.scale(xs(tracks), 0.05), plot.y.scale(ys(tracks), 0.06));
    let charts = plot.charts(scales, Size::wide(plot.height()), Some(Sample::Mark));
    let total: usize = tracks.iter().map(|track| track.items.len()).sum();
    let count = plot.series.len().max(1) as f64;
    // Within a category, each series gets a lane of its own.
    let lane = if matches!(plot.x.ruler, Ruler::Names(_)) { 0.6 / count } else { 0.0 };
    let points = |index: usize| {
        let shift = lane * (tracks[index].series as f64 - (count - 1.0) / 2.0);
        tracks[index].items.iter().map(move |&(x, y)| (x + shift, y))
    };
    let gather = |(index, track): (usize, &Track)| {
        Cells::gather(&charts[track.panel], 7.0 * count.sqrt(), track.series, points(index))
    };
    let gathered = tracks.iter().enumerate().filter(|_| total > SINGLE_MARKS);
    let grids: Vec<Cells> = gathered.map(gather).collect();
    let fullest = grids.iter().map(Cells::fullest).max().unwrap_or(0);
    for (index, track) in tracks.iter().enumerate() {
        let chart = &charts[track.panel];
        let (shape, style) = (Shape::of(track.series), Ink::Mark.of(track.series));
        match grids.get(index) {
            Some(cells) => cells
                .marks(fullest)
                .for_each(|(point, radius)| chart.marks(&[point], shape, radius, style)),
            None => chart.marks(&Vec::from_iter(points(index)), shape, Shape::radius(total), style),
        }
    }
    let notes = Vec::from_iter((!grids.is_empty()).then(|| Cells::note(total)));
    plot.finish(&charts, alt::points(plot, "Scatter plot", tracks), &notes)
}
