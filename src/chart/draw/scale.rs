//! From data values to shares of an axis, for any finite range.

use super::ticks::{self, Ticks};

/// The least and greatest of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        values.into_iter().fold(Self::EMPTY, Self::with)
    }

    /// An infinity counts as the largest float, and NaN is ignored.
    pub fn with(self, value: f64) -> Self {
        let value = value.clamp(f64::MIN, f64::MAX);
        Self { low: self.low.min(value), high: self.high.max(value) }
    }

    /// Half the length, which cannot overflow as the whole can.
    pub fn reach(self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }

    pub fn middle(self) -> f64 {
        self.low / 2.0 + self.high / 2.0
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Widened until an axis can tell its ends apart.
    pub fn drawable(self) -> Self {
        if self.low > self.high {
            return Self { low: 0.0, high: 1.0 };
        }
        let size = self.magnitude();
        let least = if self.low < self.high {
            size * 1e-14
        } else if size == 0.0 || (1.0..1e12).contains(&size) {
            1.0
        } else {
            size / 2.0
        };
        self.reaching(least.max(1e-320))
    }

    /// Widened about its middle to at least this reach.
    pub fn reaching(self, reach: f64) -> Self {
        if reach <= self.reach() {
            return self;
        }
        self.with(self.middle() - reach).with(self.middle() + reach)
    }

    /// With a share of its length added at each end.
    pub fn padded(self, share: f64) -> Self {
        let extent = self.drawable();
        extent.reaching(extent.reach() * (1.0 + 2.0 * share))
    }

    /// From zero, with a share of its length added at each end that is not zero.
    pub fn grounded(self, share: f64) -> Self {
        let extent = self.with(0.0);
        if extent.magnitude() == 0.0 {
            return extent.with(1.0);
        }
        let Self { low, high } = extent.padded(share);
        Self {
            low: if extent.low < 0.0 { low } else { 0.0 },
            high: if extent.high > 0.0 { high } else { 0.0 },
        }
    }
}

#[derive(Clone, Debug)]
enum Kind {
    Linear,
    /// Ticks fall on whole numbers only.
    Whole,
    /// The extent is one of powers of ten.
    Logarithmic,
    /// The values are 0, 1, 2 and so on.
    Categories(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Scale {
    pub title: String,
    pub extent: Extent,
    kind: Kind,
}

impl Scale {
    pub fn linear(title: &str, extent: Extent) -> Self {
        Self { title: title.to_owned(), extent: extent.drawable(), kind: Kind::Linear }
    }

    pub fn whole(title: &str, extent: Extent) -> Self {
        Self { kind: Kind::Whole, ..Self::linear(title, extent) }
    }

    /// For positive values.
    pub fn logarithmic(title: &str, extent: Extent) -> Self {
        let powers = Extent::of([extent.low, extent.high].map(libm::log10)).padded(0.05);
        Self { kind: Kind::Logarithmic, ..Self::linear(title, powers) }
    }

    pub fn categories(title: &str, names: Vec<String>) -> Self {
        let extent = Extent { low: -0.5, high: names.len() as f64 - 0.5 };
        Self { kind: Kind::Categories(names), ..Self::linear(title, extent) }
    }

    /// An axis with no title and no ticks.
    pub fn blank(extent: Extent) -> Self {
        Self { kind: Kind::Categories(Vec::new()), ..Self::linear("", extent) }
    }

    pub(super) fn names(&self) -> Option<&[String]> {
        match &self.kind {
            Kind::Categories(names) => Some(names),
            _ => None,
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        matches!(self.kind, Kind::Whole)
    }

    /// 0 at the low end of the axis and 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        let value = if matches!(self.kind, Kind::Logarithmic) { libm::log10(value) } else { value };
        (value.clamp(f64::MIN, f64::MAX) / 2.0 - self.extent.low / 2.0) / self.extent.reach()
    }

    /// About `count` ticks, or fewer.
    pub(super) fn ticks(&self, count: f64) -> Ticks {
        match &self.kind {
            Kind::Linear => ticks::linear(self.extent, count, 0.0),
            Kind::Whole => ticks::linear(self.extent, count, 1.0),
            Kind::Logarithmic => ticks::logarithmic(self.extent, count),
            Kind::Categories(names) => {
                let every = names.len().div_ceil((count as usize).max(1)).max(1);
                let marks = names.iter().enumerate().step_by(every);
                Ticks {
                    marks: marks.map(|(at, name)| (at as f64, name.clone())).collect(),
                    origin: None,
                }
            }
        }
    }
}
