//! The range of some values, which can be any finite range.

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
        // Plain comparisons, which are quicker than `min` and `max` over a million rows.
        let low = if value < self.low { value } else { self.low };
        Self { low, high: if value > self.high { value } else { self.high } }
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
