//! One worked calculation: a point, a line and the direction of its weights.

use super::plane::{Plane, TINT_NOTE, check_features};
use super::{Drawing, coefficients};
use crate::chart::{Extent, Fingerprint, Ink, Point, Shape, Style, between, distance};
use crate::diagnostic::Result;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Example;
use crate::perceptron::geometry::Line;

const ARROW: f64 = 48.0;
const RADIUS: f64 = 5.5;

/// With an update, the line is drawn before and after it.
pub fn example(example: &Example) -> Result<Drawing> {
    let (before, x) = (&example.settings.line, &example.settings.x);
    check_features(x.len(), "`describe` works an example of any size through")?;
    let after = example.after.as_ref().filter(|after| after.updated).map(|after| &after.line);
    let solid = Style::from(Ink::Line);
    let lines = match after {
        Some(after) => {
            vec![(after, "after", solid), (before, "before", Ink::Line.muted().dashed(1))]
        }
        None => vec![(before, "score = 0", solid)],
    };

    let landmarks: Vec<[f64; 2]> = lines.iter().flat_map(|line| landmarks(line.0, x)).collect();
    let extent = |axis: usize| {
        Extent::of(landmarks.iter().map(|at| at[axis]).chain([0.0, x[axis]])).padded(0.16)
    };
    let mut plane = match x.len() {
        1 => Plane::strip("x1", extent(0)),
        _ => Plane::even(["x1", "x2"], extent(0), extent(1)),
    };
    plane.tint(lines[0].0);
    let class = example.settings.y.unwrap_or(example.prediction);
    let point = plane.chart.place(Plane::point(x, class));
    plane.space.take_mark(point, RADIUS + 2.0);

    let mut notes = Vec::new();
    let mut drawn = Vec::new();
    for &(line, name, style) in &lines {
        let subject =
            if after.is_some() { &format!("The line {name} the update") } else { "The line" };
        notes.extend(plane.absence(line, subject));
        if let Some(ends) = plane.rule(line, style) {
            let (foot, head) = arrow(&plane, line, ends, point, drawn.len());
            plane.chart.canvas.arrow(foot, head, style);
            plane.space.take_line(foot, head);
            drawn.push((ends, head, name, style));
        }
    }
    // A point with no label belongs to neither class.
    let (shape, style) = match example.settings.y.map(usize::from) {
        Some(class) => (Shape::of(class), Ink::Mark.of(class)),
        None => (Shape::Diamond, Ink::Mark.into()),
    };
    plane.chart.marks(&[Plane::point(x, class)], shape, RADIUS, style);
    plane.name(&[point], RADIUS + 6.0, &format!("x = {}", alt::tuple(x)), style);
    for &(ends, head, name, style) in &drawn {
        plane.name(&[head], 5.0, "w", style);
        plane.name_segment(ends, name, style);
    }
    for (class, name) in ["predicts −1", "predicts +1"].into_iter().enumerate() {
        if let Some(corner) = plane.deepest_corner(lines[0].0, class == 1) {
            plane.space.label(
                &plane.chart.canvas,
                (name, Ink::Label.of(class)),
                (&[corner], 8.0),
                |_| 0.0,
            );
        }
    }
    if !drawn.is_empty() {
        let tint = if after.is_some() {
            "The tints are the predictions after the update."
        } else {
            TINT_NOTE
        };
        notes
            .push(format!("An arrow shows the direction of the weights, not their length. {tint}"));
    }
    let own = Fingerprint::default()
        .with("x", x.iter().copied().chain(example.settings.y.map(f64::from)));
    let data = lines.iter().fold(own, |data, line| data.with(line.1, coefficients(line.0)));
    Ok(Drawing::new(&plane.chart.canvas, alt::example(example), &notes, &data))
}

/// Places on a line that the frame should hold: the one nearest to `x`, and where the line meets
/// the axes unless that is far away.
fn landmarks(line: &Line, x: &[f64]) -> Vec<[f64; 2]> {
    let pair = |values: &[f64]| [values[0], values.get(1).copied().unwrap_or(0.0)];
    let ([w1, w2], [x1, x2]) = (pair(&line.weights), pair(x));
    let length = libm::hypot(w1, w2);
    let away = line.score(x) / length;
    let nearest = [x1 - away * (w1 / length), x2 - away * (w2 / length)];
    let size = |at: &[f64; 2]| at[0].abs().max(at[1].abs());
    let near = 2.5 * size(&nearest).max(size(&[x1, x2]));
    let crossings = [[-line.bias / w1, 0.0], [0.0, -line.bias / w2]];
    let all = crossings.into_iter().filter(|at| size(at) <= near).chain([nearest]);
    all.filter(|at| at.iter().all(|value| value.is_finite())).collect()
}

/// The foot and head of an arrow from a line along its weights, clear of the point and in the frame.
fn arrow(
    plane: &Plane,
    line: &Line,
    ends: [Point; 2],
    point: Point,
    turn: usize,
) -> (Point, Point) {
    let size = Extent::of(line.weights.iter().copied()).magnitude();
    let (across, up) = (line.weights[0] / size, line.weights.get(1).map_or(0.0, |w2| w2 / size));
    let scale = ARROW / libm::hypot(across, up);
    let (left, right) = if ends[0] < ends[1] { (ends[0], ends[1]) } else { (ends[1], ends[0]) };
    let from = |share: f64| {
        let foot = between(left, right, share);
        (foot, (foot.0 + across * scale, foot.1 - up * scale))
    };
    let shares = [[0.5, 0.36, 0.26, 0.66], [0.76, 0.62, 0.2, 0.86]][turn];
    let clear = |&(foot, head): &(Point, Point)| {
        plane.chart.contains(head) && distance(between(foot, head, 0.5), point) > ARROW
    };
    shares.into_iter().map(from).find(clear).unwrap_or(from(shares[0]))
}
