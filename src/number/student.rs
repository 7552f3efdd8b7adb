//! Student's t distribution. It calls libm itself, so that every machine gets the same digits.

/// The chance that a t statistic lies at least this far from zero, on either side.
pub fn two_sided(t: f64, degrees: f64) -> f64 {
    let (a, ratio) = (degrees / 2.0, t * t / degrees);
    if ratio == 0.0 || ratio.is_infinite() {
        return f64::from(ratio == 0.0);
    }
    // This is the incomplete beta function of x, with parameters a and one half.
    let (x, rest) = (1.0 / (1.0 + ratio), ratio / (1.0 + ratio));
    let front = libm::exp(log_gamma_step(a) - a * libm::log1p(ratio))
        * (rest / std::f64::consts::PI).sqrt();
    if x < (a + 1.0) / (a + 2.5) {
        front * continued_fraction(a, 0.5, x) / a
    } else {
        1.0 - 2.0 * front * continued_fraction(0.5, a, rest)
    }
}

/// How many standard errors a 95% interval reaches on each side.
pub fn reach_of_95(degrees: f64) -> f64 {
    // It is 12.7 for one degree of freedom, and falls towards 1.96.
    let (mut low, mut high) = (1.9, 13.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if two_sided(middle, degrees) > 0.05 { low = middle } else { high = middle }
    }
    low
}

/// ln Γ(a + ½) − ln Γ(a). For a large `a` the two would cancel, so a series takes over.
fn log_gamma_step(a: f64) -> f64 {
    if a < 200.0 {
        return libm::lgamma(a + 0.5) - libm::lgamma(a);
    }
    0.5 * libm::log(a) - 1.0 / (8.0 * a) + 1.0 / (192.0 * a * a * a)
}

/// The incomplete beta function's continued fraction, by Lentz's method.
fn continued_fraction(a: f64, b: f64, x: f64) -> f64 {
    const MOST_TERMS: u32 = 100_000;
    let nonzero = |value: f64| if value.abs() < 1e-300 { 1e-300 } else { value };
    let (mut upper, mut lower) = (1.0, 1.0 / nonzero(1.0 - (a + b) * x / (a + 1.0)));
    let mut fraction = lower;
    for step in (1..MOST_TERMS).map(f64::from) {
        let sum = a + 2.0 * step;
        let even = step * (b - step) * x / ((sum - 1.0) * sum);
        let odd = -(a + step) * (a + b + step) * x / (sum * (sum + 1.0));
        let before = fraction;
        for term in [even, odd] {
            (upper, lower) = (nonzero(1.0 + term / upper), 1.0 / nonzero(1.0 + term * lower));
            fraction *= upper * lower;
        }
        if (fraction - before).abs() <= 2.0 * f64::EPSILON * fraction.abs() {
            break;
        }
    }
    fraction
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_scipy_to_nine_digits() {
        // t, the degrees of freedom, `2 * t.sf(t, degrees)` and `t.ppf(0.975, degrees)`.
        let cases = [
            (0.01, 1.0, 0.993634014470186, 12.706204736174694),
            (12.0, 1.0, 0.052929352119179755, 12.706204736174694),
            (2.0, 1.5, 0.22418833035605112, 6.016663104427929),
            (1.0, 30.0, 0.3253086154260302, 2.0422724563012378),
            (40.0, 9.0, 1.8982998449339822e-11, 2.262157162798205),
            (1.7, 399.0, 0.08991023125794395, 1.965927295920882),
            (1.8, 401.0, 0.0726121127913674, 1.965897465336516),
            (2.5, 1e4, 0.012435219550583698, 1.960201239890626),
            (1.96, 1e6, 0.04999606758526985, 1.959966356814107),
            (0.5, 2e7, 0.6170750829529948, 1.959964103153622),
            (6.0, 2e7, 1.973209011473397e-9, 1.959964103153622),
        ];
        for (t, degrees, p, reach) in cases {
            for (found, expected) in [(two_sided(t, degrees), p), (reach_of_95(degrees), reach)] {
                assert!(
                    (found / expected - 1.0).abs() < 1e-9,
                    "{t}, {degrees}: {found}, not {expected}"
                );
            }
        }
    }
}
