//! The kinds of chart that any rows can be drawn as. They take numbers that are ready to draw.

mod alt;
mod heatmap;
mod histogram;
mod lanes;
mod lines;
mod scatter;

pub use heatmap::{Tile, heatmap};
pub use histogram::histogram;
pub use lanes::{Distribution, bars, boxes};
pub use lines::lines;
pub use scatter::scatter;

use super::key::{self, Sample};
use super::labels::{BOLD, widest};
use super::{
    Canvas, Chart, Drawing, Extent, Fingerprint, Point, Scale, Size, WIDTH, dates, signed,
};
use crate::number;

/// Of a chart that stands alone, and of one of two or of three panels in a row.
const HEIGHTS: [f64; 3] = [250.0, 190.0, 170.0];

/// What the values along an axis stand for.
#[derive(Clone)]
pub enum Ruler {
    Numbers,
    /// Days, as `dates` counts them.
    Dates,
    /// Positions among these.
    Names(Vec<String>),
}

#[derive(Clone)]
pub struct Dimension {
    pub title: String,
    pub ruler: Ruler,
    pub log: bool,
}

/// What every kind of plot has.
pub struct Plot {
    pub x: Dimension,
    pub y: Dimension,
    /// The series' names. Empty for a single series that needs none.
    pub series: Vec<String>,
    /// The panels' headings. Empty for a single panel.
    pub panels: Vec<String>,
    /// What the maker of the plot has to say, before what its drawing adds.
    pub notes: Vec<String>,
    pub data: Fingerprint,
}

/// One series within one panel.
pub struct Track<Item = Point> {
    pub panel: usize,
    pub series: usize,
    /// Never empty. In order of x, except in a scatter plot.
    pub items: Vec<Item>,
    /// The band or whisker at each x that has one, in order.
    pub spreads: Vec<(f64, Extent)>,
}

impl Dimension {
    /// A value as a reader would say it.
    pub fn print(&self, value: f64) -> String {
        match &self.ruler {
            Ruler::Numbers => signed(&number::print(value)),
            Ruler::Dates => dates::print(value),
            Ruler::Names(names) => names[value as usize].clone(),
        }
    }

    /// An axis for some values, with a share of its length added at each end.
    fn scale(&self, values: impl Iterator<Item = f64>, padding: f64) -> Scale {
        let (mut extent, mut whole) = (Extent::EMPTY, true);
        for value in values.filter(|&value| !self.log || value > 0.0) {
            (extent, whole) = (extent.with(value), whole && value == value as i64 as f64);
        }
        match &self.ruler {
            Ruler::Names(names) => Scale::categories(&self.title, names),
            Ruler::Dates => Scale::dates(&self.title, extent.padded(padding)),
            Ruler::Numbers if self.log => Scale::logarithmic(&self.title, extent, padding),
            Ruler::Numbers if whole => Scale::whole(&self.title, extent.padded(padding)),
            Ruler::Numbers => Scale::linear(&self.title, extent.padded(padding)),
        }
    }
}

impl Plot {
    /// How many panels stand side by side.
    fn columns(&self) -> usize {
        match self.panels.len() {
            0 | 1 => 1,
            2 | 4 => 2,
            _ if widest(&self.panels) * BOLD > WIDTH / 3.0 => 2,
            _ => 3,
        }
    }

    fn height(&self) -> f64 {
        HEIGHTS[self.columns() - 1]
    }

    /// A chart for each panel, under a key to the series if `sample` gives one.
    fn charts(&self, scales: (Scale, Scale), size: Size, sample: Option<Sample>) -> Vec<Chart> {
        self.charts_in(self.columns(), scales, size, sample)
    }

    fn charts_in(
        &self,
        columns: usize,
        scales: (Scale, Scale),
        size: Size,
        sample: Option<Sample>,
    ) -> Vec<Chart> {
        let canvas = Canvas::default();
        if let Some(sample) = sample {
            key::above(&canvas, &self.series, sample);
        }
        Chart::grid(&canvas, scales, size, (&self.panels, columns))
    }

    /// The names of a track's panel and series, where it has them.
    pub fn name(&self, panel: usize, series: usize) -> Option<String> {
        match (self.series.get(series), self.panels.get(panel)) {
            (Some(series), Some(panel)) => Some(format!("{series} in {panel}")),
            (series, panel) => series.or(panel).cloned(),
        }
    }

    fn finish(&self, charts: &[Chart], alt: String, notes: &[String]) -> Drawing {
        Drawing::new(&charts[0].canvas, alt, &[&self.notes, notes].concat(), &self.data)
    }
}

fn xs(tracks: &[Track]) -> impl Iterator<Item = f64> {
    tracks.iter().flat_map(|track| &track.items).map(|point| point.0)
}

/// With the ends of the bands.
fn ys(tracks: &[Track]) -> impl Iterator<Item = f64> {
    let spreads = tracks.iter().flat_map(|track| &track.spreads);
    let ends = spreads.flat_map(|(_, spread)| [spread.low, spread.high]);
    tracks.iter().flat_map(|track| &track.items).map(|point| point.1).chain(ends)
}
