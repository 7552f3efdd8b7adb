//! The space of one or two features, and lines across it.

use crate::chart::{Chart, Extent, Ink, Point, Scale, Size, Space, Style, between, distance};
use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::data::DataSet;
use crate::perceptron::geometry::Line;

const SIZE: Size = Size { width: 440.0, height: 310.0, gutter: 0.0 };
/// With one feature, each class has a lane.
const STRIP_HEIGHT: f64 = 130.0;

pub const TINT_NOTE: &str = "Each side is tinted with the colour of the class that it predicts.";

/// The least and greatest x, then the least and greatest y.
pub type Part = [f64; 4];

/// A corner of a region, and a line's score there.
type Corner = (Point, f64);

pub struct Plane {
    pub chart: Chart,
    pub space: Space,
    /// Where in the figure the boundaries drawn so far lie.
    rules: Vec<[Point; 2]>,
}

pub fn check_features(features: usize, hint: &str) -> Result<()> {
    if features <= 2 {
        return Ok(());
    }
    Err(Diagnostic::invalid(format!(
        "this figure shows one or two features, and there are {features}"
    ))
    .hint(hint))
}

impl Plane {
    fn new(x: Scale, y: Scale, size: Size) -> Self {
        let chart = Chart::new(x, y, size);
        Self { space: Space::new(&chart), chart, rules: Vec::new() }
    }

    /// Around every row of a data set.
    pub fn of(data: &DataSet) -> Result<Self> {
        Self::within(data, None)
    }

    /// Around a part of the plane, or else every row, with equal scales unless that would squash it.
    pub fn within(data: &DataSet, part: Option<Part>) -> Result<Self> {
        check_features(
            data.train.features(),
            "the figure \"scores\" of a run or line works for any number of features",
        )?;
        if part.is_some_and(|[left, right, bottom, top]| left >= right || bottom >= top) {
            return Err(Diagnostic::invalid("`within` encloses nothing").hint(
                "give the least and greatest x, then the least and greatest y: `within=[0, 20, 0, 40]`",
            ));
        }
        let extent = |feature: usize| {
            if let Some(part) = part {
                return Extent::of([part[2 * feature], part[2 * feature + 1]]).padded(0.02);
            }
            let rows = data.train.iter().chain(data.held_out.iter().flat_map(|rows| rows.iter()));
            let padding = if data.train.len() <= 8 { 0.22 } else { 0.07 };
            Extent::of(rows.map(|(x, _)| x[feature])).padded(padding)
        };
        let [x_name, y_name] = &data.feature_names[..] else {
            return Ok(Self::strip(&data.feature_names[0], extent(0)));
        };
        let (x, y) = (extent(0), extent(1));
        if (0.7..=2.0).contains(&(x.reach() / y.reach())) {
            return Ok(Self::even([x_name, y_name], x, y));
        }
        Ok(Self::new(Scale::linear(x_name, x), Scale::linear(y_name, y), SIZE))
    }

    pub fn strip(name: &str, x: Extent) -> Self {
        Self::lanes(name, x, Extent { low: -0.8, high: 1.8 }, STRIP_HEIGHT)
    }

    /// With a vertical axis that measures nothing.
    pub fn lanes(name: &str, x: Extent, y: Extent, height: f64) -> Self {
        let lanes = Scale::blank(y);
        Self::new(Scale::linear(name, x), lanes, Size::wide(height))
    }

    /// With a unit as long across as it is up, so that right angles look right.
    pub fn even([x_name, y_name]: [&str; 2], x: Extent, y: Extent) -> Self {
        let shape = x.reach() / y.reach();
        // Narrow enough to leave room for the longest tick labels.
        let width = (SIZE.height * shape).clamp(380.0, 396.0).round();
        let height = (width / shape).clamp(240.0, SIZE.height).round();
        let x = x.reaching(y.reach() * (width / height));
        let y = y.reaching(x.reach() * (height / width));
        let size = Size { width, height, ..SIZE };
        Self::new(Scale::linear(x_name, x), Scale::linear(y_name, y), size)
    }

    /// Where a row is. With one feature, that is in its class's lane.
    pub fn point(x: &[f64], label: bool) -> Point {
        (x[0], x.get(1).copied().unwrap_or(f64::from(label)))
    }

    pub fn shows(&self, (x, y): Point) -> bool {
        let holds = |Extent { low, high }, value| (low..=high).contains(&value);
        holds(self.chart.x.extent, x) && holds(self.chart.y.extent, y)
    }

    /// Keeps labels off a mark.
    pub fn keep_clear(&mut self, point: Point, radius: f64) {
        self.space.take_mark(self.chart.place(point), radius);
    }

    /// Draws the outline of a shape, and keeps labels off it.
    pub fn outline(&mut self, corners: &[Point], style: Style) {
        self.chart.outline(corners, style);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.space.take_line(self.chart.place(from), self.chart.place(to));
        }
    }

    /// The frame's corners under a line, scaled so that no score overflows, and the length of its
    /// weights at that scale.
    fn corners(&self, line: &Line) -> (Vec<Corner>, f64) {
        let size = Extent::of(line.weights.iter().copied()).with(line.bias).magnitude();
        let scaled = |value: f64| if size == 0.0 { 0.0 } else { value / size / 8.0 };
        let weights = line.weights.iter().copied().map(scaled).collect();
        let line = Line { weights, bias: scaled(line.bias) };
        let (x, y) = (self.chart.x.extent, self.chart.y.extent);
        let corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)];
        let corners = corners.map(|(x, y)| ((x, y), line.score(&[x, y])));
        (corners.to_vec(), line.weights.iter().copied().fold(0.0, libm::hypot))
    }

    /// The part of a line's boundary that lies in the frame.
    fn segment(&self, line: &Line) -> Option<[Point; 2]> {
        let on_line = clip(&self.corners(line).0, |score| score);
        let mut ends = on_line.into_iter().filter(|corner| corner.1 == 0.0).map(|corner| corner.0);
        let first = ends.next().filter(|_| !line.is_flat())?;
        Some([first, ends.find(|&end| self.chart.place(end) != self.chart.place(first))?])
    }

    /// Colours each side as the class that it predicts.
    pub fn tint(&self, line: &Line) {
        let (corners, _) = self.corners(line);
        if corners.iter().any(|corner| corner.1 < 0.0) {
            self.fill(&clip(&corners, |score| -score), Ink::Tint.of(0));
        }
        self.fill(&clip(&corners, |score| score), Ink::Tint.of(1));
    }

    /// The place of the frame's corner that is furthest into one side of a line, if any is on that side.
    pub fn deepest_corner(&self, line: &Line, positive: bool) -> Option<Point> {
        let side = self.corners(line).0.into_iter().filter(|corner| (corner.1 >= 0.0) == positive);
        side.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|corner| self.chart.place(corner.0))
    }

    /// Shades everything within `reach` of a line.
    pub fn band(&self, line: &Line, reach: f64, style: Style) {
        let (corners, length) = self.corners(line);
        let limit = (reach * length).min(f64::MAX / 4.0);
        let below = clip(&corners, |score| limit - score);
        self.fill(&clip(&below, |slack| 2.0 * limit - slack), style);
    }

    fn fill(&self, corners: &[Corner], style: Style) {
        self.chart.area(&corners.iter().map(|corner| corner.0).collect::<Vec<_>>(), style);
    }

    /// Draws a line's boundary, if it crosses the frame, and returns the places of its ends.
    pub fn rule(&mut self, line: &Line, style: Style) -> Option<[Point; 2]> {
        let ends = self.segment(line)?;
        self.chart.line(&ends, style);
        let ends = ends.map(|end| self.chart.place(end));
        self.space.take_line(ends[0], ends[1]);
        self.rules.push(ends);
        Some(ends)
    }

    /// Why `rule` draws nothing, if so. `subject` begins the sentence.
    pub fn absence(&self, line: &Line, subject: &str) -> Option<String> {
        if line.is_flat() {
            return Some(format!(
                "{subject} has only zero weights, so there is no boundary to draw."
            ));
        }
        self.segment(line).is_none().then(|| format!("{subject} lies outside the frame."))
    }

    /// Writes a name beside a segment, away from the others and preferably towards its upper end.
    pub fn name_segment(&mut self, ends: [Point; 2], name: &str, style: Style) {
        let [from, to] = if ends[0].1 <= ends[1].1 { ends } else { [ends[1], ends[0]] };
        let along =
            [0.1, 0.2, 0.3, 0.9, 0.8, 0.4, 0.7, 0.5, 0.6].map(|share| between(from, to, share));
        let others = self.rules.iter().filter(|&&other| other != ends);
        let confusable = |at: Point| {
            let lead =
                |&other| (distance_to(ends, at) + 15.0 - distance_to(other, at)).clamp(0.0, 30.0);
            others.clone().map(lead).sum::<f64>()
        };
        // Among several lines, a leader says which one is meant.
        let gap = if self.rules.len() > 1 { 13.0 } else { 7.0 };
        let leader = self.space.label(
            &self.chart.canvas,
            (name, style.with(Ink::Label)),
            (&along, gap),
            confusable,
        );
        if self.rules.len() > 1 {
            self.chart.canvas.line(&leader, style.with(Ink::Faint));
        }
    }

    /// Writes a name beside one of some places, with a leader if it had to go further than `gap`.
    pub fn name(&mut self, targets: &[Point], gap: f64, name: &str, style: Style) {
        let label = (name, style.with(Ink::Label));
        let [target, edge] = self.space.label(&self.chart.canvas, label, (targets, gap), |_| 0.0);
        let length = distance(target, edge);
        if length > gap + 10.0 {
            self.chart.canvas.line(&[between(target, edge, gap / 2.0 / length), edge], Ink::Faint);
        }
    }
}

/// From a place to the line through a segment.
fn distance_to([from, to]: [Point; 2], at: Point) -> f64 {
    ((to.0 - from.0) * (at.1 - from.1) - (to.1 - from.1) * (at.0 - from.0)).abs()
        / distance(from, to)
}

/// The part of a convex region where `measure` of the score is not negative, with that measure at
/// each corner. plotters would move a corner that is out of the frame, and so bend the line.
fn clip(region: &[Corner], measure: impl Fn(f64) -> f64) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (&(from, here), &(to, there)) in region.iter().zip(region.iter().cycle().skip(1)) {
        let (here, there) = (measure(here), measure(there));
        if here >= 0.0 {
            kept.push((from, here));
        }
        if here.min(there) < 0.0 && here.max(there) > 0.0 {
            kept.push((between(from, to, here / (here - there)), 0.0));
        }
    }
    kept
}
