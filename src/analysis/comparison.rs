//! The outcome of `compare`: its facts, and sentences that are true of every outcome.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::facts::{Fact, Fields, Subject};
use crate::number::{self, count, counted};
use crate::{limits, text};

/// A mean that needs more places is given as a power of ten.
const MOST_PLACES: usize = 10;
const VERDICTS: [&str; 3] = ["better", "worse", "unclear"];

/// What was asked, apart from the groups.
pub struct Question {
    pub value: String,
    pub by: String,
    /// The columns that match rows one to one. With none, the test is Welch's.
    pub paired: Vec<String>,
    pub higher_is_better: bool,
    pub in_percent: bool,
}

#[derive(Clone)]
pub(super) struct Side {
    pub name: Fact,
    pub mean: f64,
    pub count: usize,
}

#[derive(Clone)]
pub(super) struct Test {
    pub t: f64,
    pub degrees: f64,
    pub p: f64,
    pub uncorrected_p: f64,
    /// From the difference to each end of its 95% interval.
    pub reach: f64,
}

#[derive(Clone)]
pub(super) struct Comparison {
    pub question: Arc<Question>,
    pub sides: [Side; 2],
    pub difference: f64,
    pub are_shares: bool,
    /// There is none for a single value, or for values that do not vary.
    pub test: Option<Test>,
    /// The key columns that differ within a group.
    pub pooled: Vec<String>,
    /// How many comparisons were made together.
    pub family: usize,
}

impl Comparison {
    fn verdict(&self) -> &'static str {
        let is_clear = self.test.as_ref().is_some_and(|test| test.p < number::SIGNIFICANCE);
        let is_better = (self.difference > 0.0) == self.question.higher_is_better;
        VERDICTS[if is_clear { usize::from(!is_better) } else { 2 }]
    }

    fn is_paired(&self) -> bool {
        !self.question.paired.is_empty()
    }

    fn obstacle(&self) -> &'static str {
        match (self.is_paired(), self.sides.iter().any(|side| side.count < 2)) {
            (true, true) => "there is only one pair",
            (true, false) => "the difference does not vary from pair to pair",
            (false, true) => "a group has only one value",
            (false, false) => "the values do not vary within either group",
        }
    }

    /// "10 pairs matched by seed", "10 and 12 values, pooled over seed".
    fn sample(&self) -> String {
        let ([a, b], paired) = (&self.sides, &self.question.paired);
        if self.is_paired() {
            return format!("{} matched by {}", counted(a.count, "pair"), text::list(paired));
        }
        let counts = if a.count == b.count {
            format!("{} each", counted(a.count, "value"))
        } else {
            format!("{} and {}", count(a.count), counted(b.count, "value"))
        };
        if self.pooled.is_empty() {
            counts
        } else {
            format!("{counts}, pooled over {}", text::list(&self.pooled))
        }
    }

    /// Two digits of the interval's width, and more where a number that is not zero would read as zero.
    fn places(&self, scale: f64) -> usize {
        let reach = self.test.as_ref().map_or(0.0, |test| test.reach);
        let shown = [self.difference, self.difference - reach, self.difference + reach];
        let means = self.sides.each_ref().map(|side| side.mean.abs());
        let unit =
            [reach, self.difference.abs(), means[0], 1.0].into_iter().find(|size| *size > 0.0);
        let fewest = number::places_for(2.0, unit.unwrap_or(1.0) * scale);
        let hides = |places: &usize| {
            let reads_zero = |value: &f64| number::fixed(value * scale, *places).parse() == Ok(0.0);
            shown.iter().any(|value| *value != 0.0 && reads_zero(value))
        };
        (fewest..fewest + 6).find(|places| !hides(places)).unwrap_or(fewest + 6)
    }
}

impl Subject for Comparison {
    fn noun(&self) -> &'static str {
        "a comparison"
    }

    fn sentences(&self) -> Result<String> {
        let Question { value, by, in_percent, .. } = &*self.question;
        let (scale, unit) = if *in_percent { (100.0, " percentage points") } else { (1.0, "") };
        let places = self.places(scale);
        let amount = |value: f64| number::fixed(value * scale, places);
        // A mean keeps two digits, however small it is beside the interval.
        let needed = |side: &Side| number::places_for(2.0, side.mean.abs() * scale);
        let [mean_a, mean_b] = self.sides.each_ref().map(|side| {
            let places = if side.mean == 0.0 { places } else { places.max(needed(side)) };
            match *in_percent {
                true => number::percent(side.mean, Some(places.min(limits::DECIMAL_PLACES))),
                false if places > MOST_PLACES => number::print(side.mean),
                false => number::fixed(side.mean, places),
            }
        });
        let [a, b] = self.sides.each_ref().map(|side| match side.name.as_text() {
            Some(name) => name.to_owned(),
            None => format!("{by} = {}", side.name.quoted()),
        });
        let (value, sample) = (value.replace('_', " "), self.sample());
        let means = format!("Mean {value} is {mean_a} for {a} and {mean_b} for {b}");
        let Some(test) = &self.test else {
            return Ok(format!(
                "{means}, a difference of {}{unit} ({sample}). No t-test can be made, because {}.",
                amount(self.difference),
                self.obstacle()
            ));
        };
        let name = if self.is_paired() { "paired t-test" } else { "Welch’s t-test" };
        let p = number::p_value(test.p);
        let mut p = if p.starts_with(['<', '>']) { format!("p {p}") } else { format!("p = {p}") };
        let mut interval = "95% interval";
        if self.family > 1 {
            p += &format!(" after Holm’s correction for {} comparisons", count(self.family));
            interval = "uncorrected 95% interval";
        }
        let evidence = |centre: f64| {
            let [size, low, high] = [centre, centre - test.reach, centre + test.reach].map(amount);
            format!("{size}{unit} ({interval} {low} to {high}; {name} on {sample}; {p})")
        };
        Ok(match self.verdict() {
            "unclear" => format!(
                "{means}, a difference of {}. These results do not settle which is better.",
                evidence(self.difference)
            ),
            verdict => format!(
                "{} does {verdict} than {b}: its mean {value} is {mean_a} against {mean_b}, {} by {}.",
                if self.sides[0].name.as_text().is_some() {
                    a
                } else {
                    format!("The group with {a}")
                },
                if self.difference > 0.0 { "higher" } else { "lower" },
                evidence(self.difference.abs())
            ),
        })
    }
}

struct Facts(Vec<(&'static str, Fact)>, Arc<Comparison>);

impl From<Comparison> for Fact {
    fn from(comparison: Comparison) -> Self {
        let ([a, b], difference) = (&comparison.sides, comparison.difference);
        let tested = |read: &dyn Fn(&Test) -> Self| {
            Self::or_absent(comparison.test.as_ref().map(read), comparison.obstacle())
        };
        let amount = |value: f64| Self::from(value).share_if(comparison.are_shares);
        let interval = |test: &Test| {
            Self::record([
                ("low", amount(difference - test.reach)),
                ("high", amount(difference + test.reach)),
            ])
        };
        let fields = vec![
            ("a", a.name.clone()),
            ("b", b.name.clone()),
            ("mean_a", amount(a.mean)),
            ("mean_b", amount(b.mean)),
            ("difference", amount(difference)),
            ("interval", tested(&interval)),
            ("p", tested(&|test| test.p.into())),
            ("n", (a.count + if comparison.is_paired() { 0 } else { b.count }).into()),
            ("verdict", Self::from(comparison.verdict()).meant(|it| it.words = VERDICTS.into())),
            ("n_a", a.count.into()),
            ("n_b", b.count.into()),
            ("t", tested(&|test| test.t.into())),
            ("df", tested(&|test| test.degrees.into())),
            ("uncorrected_p", tested(&|test| test.uncorrected_p.into())),
        ];
        Self::of_fields(Facts(fields, Arc::new(comparison)))
    }
}

impl Fields for Facts {
    fn names(&self) -> Vec<&str> {
        self.0.names()
    }

    fn get(&self, name: &str) -> Option<Result<Fact>> {
        Fields::get(&self.0, name)
    }

    fn subject(&self) -> Option<Arc<dyn Subject>> {
        Some(self.1.clone())
    }
}
