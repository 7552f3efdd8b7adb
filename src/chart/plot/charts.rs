//! The three kinds of plot.

use super::YScale;
use super::readings::{Readings, Track};
use crate::chart::bars::{self, Column};
use crate::chart::draw::{
    Canvas, Cells, Curve, Envelope, Extent, Frame, Ink, Point, Scale, Shape, text_width,
};
use crate::chart::key::{self, Entry};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

const HEIGHT: f64 = 250.0;
/// Lines carry a mark at each point up to this many points each.
const MARKED_POINTS: usize = 20;
/// How many parts a jagged line is averaged over, when it is alone.
const PARTS: usize = 110;
/// A scatter plot of more points than this is drawn by cells.
const SCATTERED_POINTS: usize = 1500;
/// Bars with long names lie on their sides up to this many.
const ROWS: usize = 40;

pub struct Axes<'a> {
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub y_scale: YScale,
}

fn frame(readings: &Readings, axes: &Axes, x_padding: f64) -> Frame {
    let across = Extent::of(readings.points().map(|point| point.0)).padded(x_padding);
    let x = if !readings.categories.is_empty() {
        Scale::categories(axes.x_label, readings.categories.clone())
    } else if readings.points().all(|point| point.0.fract() == 0.0) {
        Scale::whole(axes.x_label, across)
    } else {
        Scale::linear(axes.x_label, across)
    };
    let y = match axes.y_scale {
        YScale::Linear => Scale::linear(axes.y_label, readings.y_extent().padded(0.06)),
        YScale::Log => Scale::logarithmic(axes.y_label, readings.y_extent()),
    };
    Frame::new(x, y, key::size(readings.names(), HEIGHT))
}

fn entry<'a>(track: &Track<'a>, series: usize, end: Point, marked: bool) -> Option<Entry<'a>> {
    let shape = marked.then_some(Shape::of(series));
    Some(Entry { name: track.name?, end, style: Ink::Line.of(series), shape })
}

pub fn lines(readings: &Readings, axes: &Axes, notes: &mut Vec<String>) -> Canvas {
    let frame = frame(readings, axes, 0.015);
    let canvas = frame.canvas();
    let curve = |track: &Track| {
        Envelope::across(&frame, track.points.iter().copied())
            .curve((PARTS / readings.tracks.len()).max(PARTS / 4))
    };
    let curves: Vec<Curve> = readings.tracks.iter().map(curve).collect();
    let marked = readings.tracks.iter().all(|track| track.points.len() <= MARKED_POINTS);
    let mut entries = Vec::new();
    for (series, track) in readings.tracks.iter().enumerate() {
        let edge = |end: fn(&Extent) -> f64| {
            let points =
                track.points.iter().zip(&track.ranges).map(|(point, range)| (point.0, end(range)));
            Envelope::across(&frame, points).extremes()
        };
        let mut band = edge(|range| range.low);
        band.extend(edge(|range| range.high).iter().rev());
        canvas.polygon(&frame.places(&band), Ink::Band.of(series));
        let places = curves[series].draw(&canvas, &frame, Ink::Line.of(series).dashed(series));
        if marked || places.len() == 1 {
            for &place in &places {
                canvas.mark(place, Shape::of(series), 3.3, Ink::Mark.of(series));
            }
        }
        entries.extend(entry(track, series, places[places.len() - 1], marked));
    }
    key::draw(&canvas, &frame, &entries);
    if readings.has_ranges() {
        notes.push(format!(
            "A line is the mean of the values at each {}, and its band runs from the least to \
             the greatest.",
            axes.x_label
        ));
    }
    notes.extend(Curve::notes(curves.iter()));
    canvas
}

pub fn scatter(readings: &Readings, axes: &Axes, notes: &mut Vec<String>) -> Canvas {
    let frame = frame(readings, axes, 0.05);
    let canvas = frame.canvas();
    let (total, count) = (readings.points().count(), readings.tracks.len() as f64);
    // Within a category, each series gets a lane of its own.
    let lane = if readings.categories.is_empty() { 0.0 } else { 0.6 / count };
    let places = |series: usize| {
        let shift = lane * (series as f64 - (count - 1.0) / 2.0);
        let frame = &frame;
        readings.tracks[series].points.iter().map(move |&(x, y)| frame.at((x + shift, y)))
    };
    let mut grids = Vec::new();
    if total > SCATTERED_POINTS {
        for series in 0..readings.tracks.len() {
            let mut cells = Cells::new(7.0 * count.sqrt(), series);
            places(series).for_each(|place| cells.push(place));
            grids.push(cells);
        }
        notes.push(Cells::note(total));
    }
    let fullest = grids.iter().map(Cells::fullest).max().unwrap_or(0);
    let mut entries = Vec::new();
    for (series, track) in readings.tracks.iter().enumerate() {
        let marks: Vec<(Point, f64)> = match grids.get(series) {
            Some(cells) => cells.marks(fullest).collect(),
            None => places(series).map(|place| (place, Shape::radius(total))).collect(),
        };
        for &(place, radius) in &marks {
            canvas.mark(place, Shape::of(series), radius, Ink::Mark.of(series));
        }
        let last = marks.iter().map(|mark| mark.0).max_by(|a, b| a.0.total_cmp(&b.0));
        entries.extend(last.and_then(|end| entry(track, series, end, true)));
    }
    key::draw(&canvas, &frame, &entries);
    canvas
}

pub fn bars(readings: &Readings, axes: &Axes, notes: &mut Vec<String>) -> Result<Canvas> {
    let mut groups: Vec<f64> = readings.points().map(|point| point.0).collect();
    groups.sort_by(f64::total_cmp);
    groups.dedup();
    let count = groups.len() * readings.tracks.len();
    if count > limits::PLOT_BARS {
        return Err(Diagnostic::invalid(format!(
            "this plot needs room for {}, and the limit is {}",
            number::counted(count, "bar"),
            limits::PLOT_BARS
        ))
        .hint("use `kind=\"line\"` or `kind=\"scatter\"`, or plot fewer rows"));
    }
    if readings.has_ranges() {
        notes.push(
            "A bar is the mean of its values, and its whisker runs from the least to the greatest."
                .to_owned(),
        );
    }
    let names: Vec<String> = groups.iter().map(|&x| readings.x_name(x)).collect();
    let crowded =
        readings.categories.iter().any(|name| text_width(name) > 430.0 / count as f64 - 8.0);
    Ok(match &readings.tracks[..] {
        [track] if crowded && count <= ROWS && track.name.is_none() => sideways(track, names, axes),
        _ => upright(readings, &groups, names, axes),
    })
}

fn sideways(track: &Track, names: Vec<String>, axes: &Axes) -> Canvas {
    let values = names.into_iter().zip(&track.points);
    let rows: Vec<_> = values.map(|(name, point)| (name, point.1, Ink::Bar.of(0))).collect();
    let ends = Extent::of(track.ranges.iter().flat_map(|range| [range.low, range.high]));
    let (frame, canvas) = bars::rows(&rows, axes.y_label, ends);
    for (row, range) in track.ranges.iter().rev().enumerate() {
        canvas.line(&[range.low, range.high].map(|x| frame.at((x, row as f64))), Ink::Thin);
    }
    canvas
}

fn upright(readings: &Readings, groups: &[f64], names: Vec<String>, axes: &Axes) -> Canvas {
    let frame = Frame::new(
        Scale::categories(axes.x_label, names),
        Scale::linear(axes.y_label, readings.y_extent().grounded(0.1)),
        key::size(readings.names(), HEIGHT),
    );
    let canvas = frame.canvas();
    let count = readings.tracks.len() as f64;
    let group_width = frame.across(1.0) - frame.across(0.0);
    let slot = if count > 1.0 { (group_width * 0.82 / count).min(48.0) } else { group_width };
    let mut entries = Vec::new();
    for (series, track) in readings.tracks.iter().enumerate() {
        let column = |&(x, value): &Point| Column {
            middle: frame.across(groups.partition_point(|&group| group < x) as f64)
                + slot * (series as f64 - (count - 1.0) / 2.0),
            slot,
            value,
            style: Ink::Bar.of(series),
        };
        let columns: Vec<Column> = track.points.iter().map(column).collect();
        bars::columns(&canvas, &frame, &columns);
        for (column, range) in columns.iter().zip(&track.ranges) {
            canvas
                .line(&[range.low, range.high].map(|y| (column.middle, frame.down(y))), Ink::Thin);
        }
        if count > 1.0 {
            // The series' shape stands at the end of each bar, for readers who cannot go by colour.
            for (index, column) in columns.iter().enumerate() {
                let range = track.ranges.get(index).copied().unwrap_or(Extent::of([column.value]));
                let (end, beyond) =
                    if column.value < 0.0 { (range.low, 8.0) } else { (range.high, -8.0) };
                let at = (column.middle, frame.down(end) + beyond);
                canvas.mark(
                    at,
                    Shape::of(series),
                    (slot * 0.35).clamp(1.0, 3.5),
                    Ink::Mark.of(series),
                );
            }
        } else if track.ranges.is_empty() {
            bars::label_columns(&canvas, &frame, &columns);
        }
        let last = &columns[columns.len() - 1];
        entries.extend(entry(track, series, (last.middle, frame.down(last.value)), true));
    }
    key::draw(&canvas, &frame, &entries);
    canvas
}
