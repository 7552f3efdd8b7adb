//! An axis, as a coordinate of plotters. Its own show float noise in their ticks, hang on huge
//! ranges, and take logarithms from the platform.

use std::ops::Range;
use std::rc::Rc;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::ticks::{self, Ticks};
use super::{Extent, dates};

#[derive(Clone, Debug)]
enum Spacing {
    Linear,
    /// Ticks fall on whole numbers only.
    Whole,
    /// The extent is one of powers of ten.
    Logarithmic,
    /// The values are days, as `dates` counts them.
    Dates,
    /// The values are 0, 1, 2 and so on.
    Categories(Rc<[String]>),
}

#[derive(Clone, Debug)]
pub struct Scale {
    pub title: String,
    pub extent: Extent,
    spacing: Spacing,
    reversed: bool,
    /// Chosen once it is known how much room there is.
    pub(super) ticks: Ticks,
}

impl Scale {
    pub fn linear(title: &str, extent: Extent) -> Self {
        let (title, extent) = (title.to_owned(), extent.drawable());
        Self { title, extent, spacing: Spacing::Linear, reversed: false, ticks: Ticks::default() }
    }

    pub fn whole(title: &str, extent: Extent) -> Self {
        Self { spacing: Spacing::Whole, ..Self::linear(title, extent) }
    }

    /// For positive values, with a share of the length added at each end.
    pub fn logarithmic(title: &str, extent: Extent, padding: f64) -> Self {
        let powers = Extent::of([extent.low, extent.high].map(libm::log10)).padded(padding);
        Self { spacing: Spacing::Logarithmic, ..Self::linear(title, powers) }
    }

    pub fn dates(title: &str, days: Extent) -> Self {
        Self { spacing: Spacing::Dates, ..Self::linear(title, days) }
    }

    pub fn categories(title: &str, names: &[String]) -> Self {
        let extent = Extent { low: -0.5, high: names.len() as f64 - 0.5 };
        Self { spacing: Spacing::Categories(names.into()), ..Self::linear(title, extent) }
    }

    /// An axis with no title and no ticks.
    pub fn blank(extent: Extent) -> Self {
        Self { spacing: Spacing::Categories(Rc::default()), ..Self::linear("", extent) }
    }

    /// Running from the top down, as a list is read.
    pub fn downwards(self) -> Self {
        Self { reversed: true, ..self }
    }

    pub(super) fn names(&self) -> Option<&[String]> {
        match &self.spacing {
            Spacing::Categories(names) => Some(names),
            _ => None,
        }
    }

    /// Whether each name needs its tick. Numbers can be told from their neighbours.
    pub(super) fn needs_every_name(&self) -> bool {
        let is_number = |name: &String| name.replace('−', "-").parse::<f64>().is_ok();
        self.names().is_some_and(|names| !names.iter().all(is_number))
    }

    pub(super) fn is_whole(&self) -> bool {
        matches!(self.spacing, Spacing::Whole)
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        matches!(self.spacing, Spacing::Logarithmic)
    }

    /// Whether a tick marks zero, on an axis where zero means something.
    pub(super) fn marks_zero(&self) -> bool {
        matches!(self.spacing, Spacing::Linear | Spacing::Whole)
            && self.ticks.marks.iter().any(|mark| mark.0 == 0.0)
    }

    /// 0 at the start of the axis and 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic() { libm::log10(value.max(0.0)) } else { value };
        let share =
            (value.clamp(f64::MIN, f64::MAX) / 2.0 - self.extent.low / 2.0) / self.extent.reach();
        if self.reversed { 1.0 - share } else { share }
    }

    /// About `count` ticks, or fewer.
    pub(super) fn some_ticks(&self, count: f64) -> Ticks {
        match &self.spacing {
            Spacing::Linear => ticks::linear(self.extent, count, 0.0),
            Spacing::Whole => ticks::linear(self.extent, count, 1.0),
            Spacing::Logarithmic => ticks::logarithmic(self.extent, count),
            Spacing::Dates => dates::ticks(self.extent, count),
            Spacing::Categories(names) => {
                let every = names.len().div_ceil((count as usize).max(1)).max(1);
                let marks = names.iter().enumerate().step_by(every);
                let marks = marks.map(|(at, name)| (at as f64, name.clone())).collect();
                Ticks { marks, aside: String::new() }
            }
        }
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(value).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let marks = self.ticks.marks.iter().filter(|_| !hint.weight().allow_light_points());
        marks.map(|mark| mark.0).collect()
    }

    fn range(&self) -> Range<f64> {
        let value = |end| if self.is_logarithmic() { libm::pow(10.0, end) } else { end };
        value(self.extent.low)..value(self.extent.high)
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, &value: &f64) -> String {
        let mark = self.ticks.marks.iter().find(|mark| mark.0 == value);
        mark.map_or(String::new(), |mark| mark.1.clone())
    }
}
