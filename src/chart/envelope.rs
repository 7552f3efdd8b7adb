//! A long curve to a short one, in one pass, without losing its peaks.

use super::{Chart, Extent, Ink, Point, Style};

/// About one for each two pixels.
const STRETCHES: usize = 240;
/// A curve is jagged if it travels up and down this many times its own height.
const JAGGED: f64 = 12.0;
/// A mean of fewer points than this would hide more than it clears up.
const FEWEST_AVERAGED: usize = 3;
/// A curve of more points is drawn thinner, so that it does not clot.
const BOLD_POINTS: usize = 120;

/// Keeps a sum of many large values finite.
const SHRINK: f64 = 1.0 / (1u64 << 32) as f64;

#[derive(Clone, Copy)]
struct Stretch {
    index: usize,
    low: Point,
    high: Point,
    /// The first and last x.
    span: [f64; 2],
    /// Of the values, each times `SHRINK`.
    sum: f64,
    count: usize,
}

impl Stretch {
    fn join(self, next: Self) -> Self {
        Self {
            index: self.index,
            low: if next.low.1 < self.low.1 { next.low } else { self.low },
            high: if next.high.1 > self.high.1 { next.high } else { self.high },
            span: [self.span[0], next.span[1]],
            sum: self.sum + next.sum,
            count: self.count + next.count,
        }
    }

    fn middle(&self) -> f64 {
        Extent::of(self.span).middle()
    }

    fn mean(&self) -> f64 {
        (self.sum / self.count as f64 / SHRINK).clamp(self.low.1, self.high.1)
    }
}

#[derive(Clone, Default)]
pub struct Envelope {
    stretches: Vec<Stretch>,
    ends: Option<[Point; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Whole,
    Extremes,
    MeansAndRanges,
    Means,
}

/// What is left to draw, in the data's units.
pub struct Curve {
    pub line: Vec<Point>,
    /// The outline of the values that the line averages, if it does.
    pub band: Vec<Point>,
    detail: Detail,
}

impl Envelope {
    /// Points come in order of x. `share` says how far along the axis this one is.
    pub fn push(&mut self, share: f64, point: Point) {
        let index = (share * STRETCHES as f64) as usize;
        let next = Stretch {
            index,
            low: point,
            high: point,
            span: [point.0; 2],
            sum: point.1 * SHRINK,
            count: 1,
        };
        match self.stretches.last_mut() {
            Some(last) if last.index == index => *last = last.join(next),
            _ => self.stretches.push(next),
        }
        self.ends.get_or_insert([point; 2])[1] = point;
    }

    pub fn across(chart: &Chart, points: impl Iterator<Item = Point>) -> Self {
        let mut envelope = Self::default();
        points.for_each(|point| envelope.push(chart.x.share(point.0), point));
        envelope
    }

    /// The first and the last point, as they came.
    pub fn ends(&self) -> Option<[Point; 2]> {
        self.ends
    }

    /// The two ends, and the lowest and highest point of each stretch.
    fn extremes(&self) -> Vec<Point> {
        let Some([first, last]) = self.ends else { return Vec::new() };
        let in_order =
            |&Stretch { low, high, .. }| if low.0 <= high.0 { [low, high] } else { [high, low] };
        let middle = self.stretches.iter().flat_map(in_order);
        let mut points: Vec<Point> = [first].into_iter().chain(middle).chain([last]).collect();
        points.dedup();
        points
    }

    /// The stretches, joined within each of `count` parts of the axis.
    fn parts(&self, count: usize) -> Vec<Stretch> {
        let part = |stretch: &Stretch| stretch.index * count / STRETCHES;
        let parts = self.stretches.chunk_by(|a, b| part(a) == part(b));
        let mut parts: Vec<_> =
            parts.filter_map(|part| part.iter().copied().reduce(Stretch::join)).collect();
        // A scrap at either end would be all but raw, and would draw a leap in flat noise.
        if let [.., before, last] = parts[..]
            && last.count * 2 < before.count
        {
            parts.splice(parts.len() - 2.., [before.join(last)]);
        }
        if let [first, after, ..] = parts[..]
            && first.count * 2 < after.count
        {
            parts.splice(..2, [first.join(after)]);
        }
        parts
    }

    /// The extremes, or for a jagged curve its mean and range over each of `parts` parts of the axis.
    pub fn curve(&self, parts: usize) -> Curve {
        let line = self.extremes();
        let count: usize = self.stretches.iter().map(|stretch| stretch.count).sum();
        let reach = |line: &[Point]| Extent::of(line.iter().map(|point| point.1)).reach();
        let is_jagged = |line: &[Point]| {
            let whole = reach(line);
            whole > 0.0 && line.windows(2).map(|pair| reach(pair) / whole).sum::<f64>() > JAGGED
        };
        let is_dense = count >= parts * FEWEST_AVERAGED;
        let parts = self.parts(parts);
        let means: Vec<Point> = parts.iter().map(|part| (part.middle(), part.mean())).collect();
        // Means that swing almost as far as the values follow a cycle, and would show false peaks of it.
        let is_cycle = || is_jagged(&means) && reach(&means) > 0.6 * reach(&line);
        if is_dense && is_jagged(&line) && !is_cycle() {
            let (first, last) = (parts[0], parts[parts.len() - 1]);
            let edge = |side: fn(&Stretch) -> f64| {
                let middles = parts.iter().map(move |part| (part.middle(), side(part)));
                let ends = [(first.span[0], side(&first)), (last.span[1], side(&last))];
                [ends[0]].into_iter().chain(middles).chain([ends[1]])
            };
            let band = edge(|part| part.low.1).chain(edge(|part| part.high.1).rev()).collect();
            return Curve { line: means, band, detail: Detail::MeansAndRanges };
        }
        let detail = if line.len() < count { Detail::Extremes } else { Detail::Whole };
        Curve { line, band: Vec::new(), detail }
    }
}

impl Curve {
    /// For a figure where many bands would hide each other.
    pub fn without_band(self) -> Self {
        if self.band.is_empty() {
            self
        } else {
            Self { line: self.line, band: Vec::new(), detail: Detail::Means }
        }
    }

    pub fn draw(&self, chart: &Chart, style: Style) {
        chart.area(&self.band, style.with(Ink::Band));
        chart.line(&self.line, if self.line.len() > BOLD_POINTS { style.thin() } else { style });
    }

    /// How some curves were thinned, if they were.
    pub fn notes<'a>(curves: impl Iterator<Item = &'a Self> + Clone) -> Vec<String> {
        let notes = [
            (
                Detail::Extremes,
                "Where points are too close to tell apart, a line keeps the lowest and highest \
                 of them.",
            ),
            (Detail::Means, "A jagged line is drawn as the mean of each short stretch."),
            (
                Detail::MeansAndRanges,
                "A jagged line is drawn as the mean of each short stretch, with its range shaded.",
            ),
        ];
        let used =
            notes.into_iter().filter(|note| curves.clone().any(|curve| curve.detail == note.0));
        used.map(|note| note.1.to_owned()).collect()
    }
}
