//! Tallies, and what they say about rows that were not seen.

use std::iter::Sum;

/// The chance left in each tail by a 95% interval.
const TAIL: f64 = 0.025;

/// How many rows a line got right. `total` is never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub correct: usize,
    pub total: usize,
    /// The rows that only repeat another, and so add no evidence.
    pub copies: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub fn new(correct: usize, total: usize) -> Self {
        Self { correct, total, copies: 0 }
    }

    pub fn wrong(self) -> usize {
        self.total - self.correct
    }

    pub fn is_perfect(self) -> bool {
        self.correct == self.total
    }

    pub fn accuracy(self) -> f64 {
        self.correct as f64 / self.total as f64
    }

    /// The rows that the interval rests on. Copies are left out once they are a tenth of all.
    pub fn trials(self) -> usize {
        if self.copies * 10 >= self.total { self.total - self.copies } else { self.total }
    }

    /// The exact (Clopper-Pearson) 95% interval for the accuracy.
    pub fn interval(self) -> Interval {
        // Rounding down widens the interval at both ends.
        let lowest = |rows: usize| {
            let successes = rows as u64 * self.trials() as u64 / self.total as u64;
            lowest_rate(successes as usize, self.trials())
        };
        Interval { low: lowest(self.correct), high: 1.0 - lowest(self.wrong()) }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::new(0, 0), |sum, tally| Self {
            correct: sum.correct + tally.correct,
            total: sum.total + tally.total,
            copies: sum.copies + tally.copies,
        })
    }
}

/// Rows counted by their label and their prediction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Confusion {
    /// Indexed by the true class and then the predicted one, negative first.
    pub counts: [[usize; 2]; 2],
}

impl Confusion {
    pub fn new(labels: &[bool], predictions: &[bool]) -> Self {
        let mut counts = [[0; 2]; 2];
        for (&label, &prediction) in labels.iter().zip(predictions) {
            counts[usize::from(label)][usize::from(prediction)] += 1;
        }
        Self { counts }
    }

    pub fn tally(&self) -> Tally {
        [false, true].into_iter().filter_map(|class| self.recall(class)).sum()
    }

    /// The tally on one class's rows, if it has any.
    pub fn recall(&self, class: bool) -> Option<Tally> {
        let row = self.counts[usize::from(class)];
        let total = row[0] + row[1];
        (total > 0).then_some(Tally::new(row[usize::from(class)], total))
    }
}

/// The success rate at which `successes` or more in `trials` has the chance `TAIL`, by bisection.
///
/// This calls libm itself because a statistics crate's logarithms come from the platform as soon
/// as any other dependency turns on `num-traits/std`.
fn lowest_rate(successes: usize, trials: usize) -> f64 {
    if successes == 0 {
        return 0.0;
    }
    let (k, n) = (successes as f64, trials as f64);
    let log_ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    // Below the observed rate the terms only fall, so the sum can stop once they no longer count.
    let chance = |rate: f64| {
        let odds = rate / (1.0 - rate);
        let mut term = libm::exp(log_ways + k * libm::log(rate) + (n - k) * libm::log1p(-rate));
        let (mut sum, mut count) = (0.0, k);
        while term > sum * f64::EPSILON {
            sum += term;
            term *= odds * (n - count) / (count + 1.0);
            count += 1.0;
        }
        sum
    };
    let (mut low, mut high) = (0.0, k / n);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if chance(middle) < TAIL { low = middle } else { high = middle }
    }
    low
}
