//! Lines, each with its band.

use super::{Plot, Ruler, Track, alt, xs, ys};
use crate::chart::key::{self, Sample};
use crate::chart::palette::SERIES_COLOURS;
use crate::chart::{Chart, Curve, Direction, Drawing, Envelope, Extent, Ink, Scale, Shape, Size};

/// A line has a mark at each point up to this many, or fewer in a narrow panel.
const MARKED_POINTS: f64 = 24.0;
/// How many parts a jagged line is averaged over, when it is alone.
const PARTS: usize = 110;

pub fn lines(plot: &Plot, tracks: &[Track]) -> Drawing {
    let scales = (plot.x.scale(xs(tracks), 0.02), plot.y.scale(ys(tracks), 0.06));
    let names = tracks.iter().filter_map(|track| plot.series.get(track.series));
    let names: Vec<String> = names.cloned().collect();
    let at_ends =
        plot.panels.len() <= 1 && key::fits_at_ends(&names) && are_traceable(tracks, &scales.1);
    let charts = if at_ends {
        plot.charts(scales, key::size(&names, plot.height()), None)
    } else {
        plot.charts(scales, Size::wide(plot.height()), Some(Sample::Line))
    };
    let parts = (PARTS / tracks.len()).max(PARTS / 4);
    let mut curves = Vec::new();
    // Every band goes under every line.
    for track in tracks {
        curves.extend(band(&charts[track.panel], track, parts));
    }
    let most_marks = MARKED_POINTS * (charts[0].right - charts[0].left) / 400.0;
    let mut ends = Vec::new();
    for Track { panel, series, items, spreads } in tracks {
        let (chart, style) = (&charts[*panel], Ink::Line.of(*series).dashed(*series));
        let curve = Envelope::across(chart, items.iter().copied()).curve(parts);
        let curve = if spreads.is_empty() { curve } else { curve.without_band() };
        curve.draw(chart, style);
        if items.len() as f64 <= most_marks.max(8.0) {
            chart.marks(&curve.line, Shape::of(*series), 3.3, style.with(Ink::Mark));
        }
        ends.push((curve.line[curve.line.len() - 1], style));
        curves.push(curve);
    }
    if at_ends {
        key::at_ends(&charts[0], &names, &ends);
    }

    let mut notes = Curve::notes(curves.iter());
    if plot.y.log && ys(tracks).any(|y| y <= 0.0) {
        notes.push("A band that reaches zero is cut off at the foot of the axis.".to_owned());
    }
    if matches!(plot.x.ruler, Ruler::Names(_)) {
        notes.push(
            "The names along the axis are evenly spaced, in the order of the rows.".to_owned(),
        );
    }
    plot.finish(&charts, alt::points(plot, "Line chart", tracks), &notes)
}

/// Whether a name at the end of each line would tell it from the others of its colour.
fn are_traceable(tracks: &[Track], y: &Scale) -> bool {
    let end = |track: &Track| y.share(track.items[track.items.len() - 1].1);
    let are_alike = |one: &Track, other: &Track| {
        one.series % SERIES_COLOURS == other.series % SERIES_COLOURS
            && (end(one) - end(other)).abs() < 0.01
    };
    !tracks
        .iter()
        .enumerate()
        .any(|(at, one)| tracks[..at].iter().any(|other| are_alike(one, other)))
}

/// Draws a track's band, and returns its edges.
fn band(chart: &Chart, track: &Track, parts: usize) -> Vec<Curve> {
    let style = Ink::Band.of(track.series);
    if let [(x, spread)] = track.spreads[..] {
        let point = track.items[track.items.partition_point(|point| point.0 < x)];
        chart.error_bar(Direction::Upright, point, spread, (6.0, style));
        return Vec::new();
    }
    let edge = |end: fn(&Extent) -> f64| {
        let points = track.spreads.iter().map(|(x, spread)| (*x, end(spread)));
        Envelope::across(chart, points).curve(parts).without_band()
    };
    let (low, high) = (edge(|spread| spread.low), edge(|spread| spread.high));
    let outline: Vec<_> = low.line.iter().chain(high.line.iter().rev()).copied().collect();
    chart.area(&outline, style);
    vec![low, high]
}
