//! Decimals as scaled integers, for exact sums and products that have to be quick.

/// The powers of ten that an `f64` holds exactly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];
/// No two decimals with fewer digits than this share a float.
const SHORT: i64 = 1_000_000_000_000_000;

/// `units` × 10<sup>-`places`</sup>.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    pub units: i128,
    pub places: i32,
}

impl Decimal {
    /// The decimal that a finite float prints as. It has at most 17 digits.
    pub fn of(value: f64) -> Self {
        for (places, power) in (0..).zip(POWERS) {
            let units = (value * power + 0.5f64.copysign(value)) as i64;
            if !(-SHORT..SHORT).contains(&units) {
                break;
            }
            if units as f64 / power == value {
                return Self { units: units.into(), places };
            }
        }
        Self::parse(&format!("{value:e}")).expect("a finite float prints as a decimal")
    }

    fn parse(scientific: &str) -> Option<Self> {
        let (mantissa, exponent) = scientific.split_once('e')?;
        let fraction = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let units = mantissa.replace('.', "").parse().ok()?;
        Some(Self { units, places: fraction - exponent.parse::<i32>().ok()? })
    }

    /// The same number in units of 10<sup>-`places`</sup>, if that is a whole number that fits.
    pub fn in_units(self, places: i32) -> Option<i128> {
        if self.units == 0 {
            return Some(0);
        }
        10i128.checked_pow((places - self.places).try_into().ok()?)?.checked_mul(self.units)
    }

    /// The nearest float, which is infinite past the largest.
    pub fn to_f64(self) -> f64 {
        match POWERS.get(self.places as usize) {
            Some(power) if self.units.unsigned_abs() < SHORT as u128 => {
                self.units as i64 as f64 / power
            }
            _ => format!("{}e{}", self.units, -self.places).parse().expect("this is a decimal"),
        }
    }
}

/// The product of two finite floats as they print, so that 0.1 × 3 is 0.3.
pub fn decimal_product(a: f64, b: f64) -> f64 {
    let (a, b) = (Decimal::of(a), Decimal::of(b));
    Decimal { units: a.units * b.units, places: a.places + b.places }.to_f64()
}
