//! A plot's series, with categories numbered and repeated x values merged.

use std::collections::BTreeMap;

use super::{Kind, Series, X};
use crate::chart::draw::{Extent, Point};
use crate::number;
use crate::perceptron::describe::alt::Summary;

pub struct Track<'a> {
    pub name: Option<&'a str>,
    /// Never empty. Unless the plot is a scatter, in order of x, with the mean at each.
    pub points: Vec<Point>,
    /// For each point, the range of the values behind it. Empty when no x is repeated.
    pub ranges: Vec<Extent>,
}

pub struct Readings<'a> {
    pub tracks: Vec<Track<'a>>,
    /// When there are any, an x is an index into them.
    pub categories: Vec<String>,
}

impl<'a> Readings<'a> {
    pub fn new(series: &'a [Series], kind: Kind) -> Self {
        let is_named = |(x, _): &(X, f64)| matches!(x, X::Category(_));
        let named = series.iter().flat_map(|series| &series.points).any(is_named);
        let mut categories = Vec::new();
        let mut indices = BTreeMap::new();
        let mut place = |x: &X| {
            let name = match x {
                X::Number(x) if !named => return *x,
                X::Number(x) => &number::print(*x),
                X::Category(name) => name,
            };
            if !indices.contains_key(name) {
                indices.insert(name.clone(), categories.len() as f64);
                categories.push(name.clone());
            }
            indices[name]
        };
        let tracks = series.iter().filter(|series| !series.points.is_empty()).map(|series| {
            let points = series.points.iter().map(|(x, y)| (place(x) + 0.0, *y)).collect();
            let (points, ranges) =
                if kind == Kind::Scatter { (points, Vec::new()) } else { merge(points) };
            Track { name: series.name.as_deref(), points, ranges }
        });
        Self { tracks: tracks.collect(), categories }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.tracks.iter().flat_map(|track| track.points.iter().copied())
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.tracks.iter().filter_map(|track| track.name)
    }

    pub fn has_ranges(&self) -> bool {
        self.tracks.iter().any(|track| !track.ranges.is_empty())
    }

    pub fn y_extent(&self) -> Extent {
        let ranges = self.tracks.iter().flat_map(|track| &track.ranges);
        let ends = ranges.flat_map(|range| [range.low, range.high]);
        Extent::of(self.points().map(|point| point.1).chain(ends))
    }

    pub fn x_name(&self, x: f64) -> String {
        self.categories.get(x as usize).cloned().unwrap_or_else(|| number::print(x))
    }

    pub fn summaries(&self) -> Vec<Summary<'a>> {
        let summary = |track: &Track<'a>| {
            let Extent { low, high } = Extent::of(track.points.iter().map(|point| point.1));
            let reading = |y: f64| {
                let at = track.points.iter().find(|point| point.1 == y);
                (at.map_or(String::new(), |point| self.x_name(point.0)), y)
            };
            Summary {
                name: track.name,
                averaged: !track.ranges.is_empty(),
                lowest: reading(low),
                highest: reading(high),
            }
        };
        self.tracks.iter().map(summary).collect()
    }
}

fn merge(mut points: Vec<Point>) -> (Vec<Point>, Vec<Extent>) {
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    if points.windows(2).all(|pair| pair[0].0 != pair[1].0) {
        return (points, Vec::new());
    }
    let merged = points.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let range = Extent::of(group.iter().map(|point| point.1));
        let mean: f64 = group.iter().map(|point| point.1 / group.len() as f64).sum();
        ((group[0].0, mean.clamp(range.low, range.high)), range)
    });
    merged.unzip()
}
