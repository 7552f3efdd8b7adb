//! The space of one or two features, and lines across it.

use crate::chart::draw::{
    Canvas, Extent, Frame, Ink, Point, Scale, Size, Space, Style, between, distance,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::data::DataSet;
use crate::perceptron::geometry::Line;

const SIZE: Size = Size { width: 440.0, height: 310.0, gutter: 0.0 };
/// With one feature, each class has a lane.
pub const STRIP_HEIGHT: f64 = 130.0;

pub const TINT_NOTE: &str = "Each side is tinted with the colour of the class that it predicts.";

/// A corner of a region, and a line's score there.
type Corner = (Point, f64);

pub struct Plane {
    pub frame: Frame,
    pub canvas: Canvas,
    pub space: Space,
    /// The boundaries drawn so far.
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
    fn new(frame: Frame) -> Self {
        Self { canvas: frame.canvas(), space: Space::new(&frame), frame, rules: Vec::new() }
    }

    /// Around every row of a data set, with equal scales unless that would squash the rows.
    pub fn of(data: &DataSet) -> Result<Self> {
        check_features(
            data.train.features(),
            "the figure \"scores\" of a run or line works for any number of features",
        )?;
        let extent = |feature: usize| {
            let rows = data.train.iter().chain(data.held_out.iter().flat_map(|rows| rows.iter()));
            let padding = if data.train.len() <= 8 { 0.22 } else { 0.07 };
            Extent::of(rows.map(|(x, _)| x[feature])).padded(padding)
        };
        let [x_name, y_name] = &data.feature_names[..] else {
            return Ok(Self::strip(&data.feature_names[0], extent(0), STRIP_HEIGHT));
        };
        let (x, y) = (extent(0), extent(1));
        if (0.7..=2.0).contains(&(x.reach() / y.reach())) {
            return Ok(Self::even([x_name, y_name], x, y));
        }
        Ok(Self::new(Frame::new(Scale::linear(x_name, x), Scale::linear(y_name, y), SIZE)))
    }

    pub fn strip(name: &str, x: Extent, height: f64) -> Self {
        let lanes = Scale::blank(Extent { low: -0.8, high: 1.8 });
        Self::new(Frame::new(Scale::linear(name, x), lanes, Size::wide(height)))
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
        Self::new(Frame::new(Scale::linear(x_name, x), Scale::linear(y_name, y), size))
    }

    pub fn place(&self, x: &[f64], label: bool) -> Point {
        self.frame.at((x[0], x.get(1).copied().unwrap_or(f64::from(u8::from(label)))))
    }

    /// The frame's corners under a line, scaled so that no score overflows, and the length of its
    /// weights at that scale.
    fn corners(&self, line: &Line) -> (Vec<Corner>, f64) {
        let size = Extent::of(line.weights.iter().copied()).with(line.bias).magnitude();
        let scaled = |value: f64| if size == 0.0 { 0.0 } else { value / size / 8.0 };
        let weights = line.weights.iter().copied().map(scaled).collect();
        let line = Line { weights, bias: scaled(line.bias) };
        let (x, y) = (self.frame.x.extent, self.frame.y.extent);
        let corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)];
        let corners = corners.map(|(x, y)| (self.frame.at((x, y)), line.score(&[x, y])));
        (corners.to_vec(), line.weights.iter().copied().fold(0.0, libm::hypot))
    }

    /// The part of a line's boundary that lies in the frame.
    pub fn segment(&self, line: &Line) -> Option<[Point; 2]> {
        let on_line = clip(&self.corners(line).0, |score| score);
        let mut ends = on_line.into_iter().filter(|corner| corner.1 == 0.0).map(|corner| corner.0);
        let first = ends.next().filter(|_| !line.is_flat())?;
        Some([first, ends.find(|&end| end != first)?])
    }

    /// Colours each side as the class that it predicts.
    pub fn tint(&self, line: &Line) {
        let (corners, _) = self.corners(line);
        if corners.iter().any(|corner| corner.1 < 0.0) {
            self.fill(&clip(&corners, |score| -score), Ink::Tint.of(0));
        }
        self.fill(&clip(&corners, |score| score), Ink::Tint.of(1));
    }

    /// The corner of the frame that is furthest into one side of a line, if any is on that side.
    pub fn deepest_corner(&self, line: &Line, positive: bool) -> Option<Point> {
        let side = self.corners(line).0.into_iter().filter(|corner| (corner.1 >= 0.0) == positive);
        side.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|corner| corner.0)
    }

    /// Shades everything within `reach` of a line.
    pub fn band(&self, line: &Line, reach: f64, style: Style) {
        let (corners, length) = self.corners(line);
        let limit = (reach * length).min(f64::MAX / 4.0);
        let below = clip(&corners, |score| limit - score);
        self.fill(&clip(&below, |slack| 2.0 * limit - slack), style);
    }

    fn fill(&self, corners: &[Corner], style: Style) {
        self.canvas.polygon(&corners.iter().map(|corner| corner.0).collect::<Vec<_>>(), style);
    }

    /// Draws a line's boundary, if it crosses the frame.
    pub fn rule(&mut self, line: &Line, style: Style) -> Option<[Point; 2]> {
        let ends = self.segment(line)?;
        self.canvas.line(&ends, style);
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
            &self.canvas,
            (name, style.with(Ink::Label)),
            (&along, gap),
            confusable,
        );
        if self.rules.len() > 1 {
            self.canvas.line(&leader, style.with(Ink::Faint));
        }
    }

    /// Writes a name beside one of some marks, with a leader if it had to go further than `gap`.
    pub fn name(&mut self, targets: &[Point], gap: f64, name: &str, style: Style) {
        let label = (name, style.with(Ink::Label));
        let [target, edge] = self.space.label(&self.canvas, label, (targets, gap), |_| 0.0);
        let length = distance(target, edge);
        if length > gap + 10.0 {
            self.canvas.line(&[between(target, edge, gap / 2.0 / length), edge], Ink::Faint);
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
