//! Cuts the range of some values into bins with round edges.

use crate::chart::plot::{Dimension, Ruler};
use crate::chart::{Extent, Step, dates};

pub struct Bins {
    /// A bin holds its lower edge, and the last holds its upper edge too.
    pub edges: Vec<f64>,
    /// Whether each bin holds a single whole number, in its middle.
    pub whole: bool,
    log: bool,
}

impl Bins {
    /// About `count` bins, or fewer. There is at least one value, and on a logarithmic scale all are positive.
    pub fn new(values: impl Iterator<Item = f64>, count: f64, along: &Dimension) -> Self {
        let log = along.log;
        let (mut extent, mut whole) = (Extent::EMPTY, !log);
        for value in values {
            (extent, whole) = (extent.with(value), whole && value == value as i32 as f64);
        }
        if whole && extent.reach() < count.max(20.0) / 2.0 {
            let edges = extent.low as i64..=extent.high as i64 + 1;
            return Self { edges: edges.map(|edge| edge as f64 - 0.5).collect(), whole, log };
        }
        if matches!(along.ruler, Ruler::Dates)
            && !whole
            && let Some(edges) = dates::times_around(extent, count)
        {
            return Self { edges, whole, log };
        }
        let scaled =
            if log { Extent::of([extent.low, extent.high].map(libm::log10)) } else { extent };
        let step = Step::across(scaled.drawable(), count, f64::from(whole));
        let (first, last) = (step.floor(scaled.low), step.floor(scaled.high));
        // Among whole numbers, a last bin that held both its edges would hold one more than the rest.
        let ends_on_edge = step.times(last) == scaled.high && last > first && !whole;
        let edge = |multiple| {
            let edge =
                if log { libm::pow(10.0, step.times(multiple)) } else { step.times(multiple) };
            edge.clamp(if log { 5e-324 } else { f64::MIN }, f64::MAX)
        };
        Self {
            edges: (first..=last + i64::from(!ends_on_edge)).map(edge).collect(),
            whole: false,
            log,
        }
    }

    pub fn count(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn of(&self, value: f64) -> usize {
        let last = self.count() - 1;
        if self.log {
            return self.edges[1..=last].partition_point(|&edge| edge <= value);
        }
        // Arithmetic finds the bin or its neighbour, and the edges themselves decide.
        let share = (value / 2.0 - self.edges[0] / 2.0)
            / (self.edges[last + 1] / 2.0 - self.edges[0] / 2.0);
        let near = ((share * self.count() as f64) as usize).min(last);
        near + usize::from(near < last && value >= self.edges[near + 1])
            - usize::from(near > 0 && value < self.edges[near])
    }

    pub fn span(&self, bin: usize) -> [f64; 2] {
        [self.edges[bin], self.edges[bin + 1]]
    }
}
