//! The radius and both margins, against answers worked out another way.

use dashu::rational::RBig;
use proptest::collection::vec;
use proptest::prelude::*;
use report::number::exact;
use report::perceptron::data::Rows;
use report::perceptron::geometry::{Line, Margin, margin, radius, widest_line};

use crate::perceptron::geometry::{
    exact_score, gate, grid, planted, proved, random, settings, table,
};

/// The theorem's margin and the ordinary one, after checking that each line achieves its own.
#[track_caller]
fn margins(rows: &Rows) -> (Margin, Option<Margin>) {
    let separator = proved(rows).expect("separable");
    let (theorem, ordinary) = (margin(rows, &separator).unwrap(), widest_line(rows, &separator));
    check_achieved(rows, &theorem, theorem.line.bias);
    ordinary.iter().for_each(|ordinary| check_achieved(rows, ordinary, 0.0));
    (theorem, ordinary)
}

fn check_achieved(rows: &Rows, found: &Margin, bias_in_norm: f64) {
    let parts = found.line.weights.iter().chain([&bias_in_norm]);
    let square_length = parts.fold(RBig::ZERO, |sum, &part| sum + exact(part).sqr());
    let least = RBig::try_from(found.margin).unwrap().sqr() * square_length;
    for (row, &label) in rows.labels().iter().enumerate() {
        let score = exact_score(&found.line, rows, row);
        assert!((score > RBig::ZERO) == label && score.sqr() >= least, "row {row}");
    }
}

#[track_caller]
fn assert_near(found: f64, right: f64, share: f64) {
    assert!((found / right - 1.0).abs() <= share, "{found} is not {right}");
}

#[test]
fn the_and_gate_allows_fifty_one_mistakes() {
    let rows = gate(0b1000);
    let (theorem, ordinary) = margins(&rows);
    let ratio = radius(&rows) / theorem.margin;
    assert_near(ratio * ratio, 51.0, 2e-15);
    assert_eq!(theorem.line, Line { weights: vec![2.0, 2.0], bias: -3.0 });
    assert_near(ordinary.unwrap().margin, 0.125f64.sqrt(), 1e-15);
}

#[test]
fn the_radius_counts_the_constant_and_does_not_overflow() {
    assert_eq!(radius(&table([[2.0, -2.0, 0.0], [1.0, 0.0, 1.0]])), 3.0);
    assert_near(radius(&table([[3e307, 4e307, 0.0]])), 5e307, 1e-15);
    assert_near(radius(&table([[0.6, 0.8, 0.0]; 500])), 2f64.sqrt(), 1e-14);
}

#[test]
fn one_class_has_a_margin_but_no_widest_line() {
    let (theorem, ordinary) = margins(&table([[2.0, 2.0, 1.0]]));
    assert_near(theorem.margin, 3.0, 1e-15);
    assert_eq!(ordinary, None);
}

#[test]
fn overlapping_classes_have_no_margin() {
    let (rows, guess) = (gate(0b0110), Line { weights: vec![1.0, 1.0], bias: -0.5 });
    assert_eq!((margin(&rows, &guess), widest_line(&rows, &guess)), (None, None));
}

#[test]
fn timestamps_have_both_margins() {
    for start in [1.7e9, 1.7e12] {
        let rows = table((0..50).map(|at| [start + f64::from(at), f64::from(at > 20)]));
        let (theorem, ordinary) = margins(&rows);
        assert_near(theorem.margin, 0.5 / (start + 20.5), 1e-12);
        assert_near(ordinary.unwrap().margin, 0.5, 1e-12);
    }
}

#[test]
fn huge_rows_around_the_origin_have_a_margin() {
    let scaled = |by: f64| {
        let rows = random(100, 3, |x| {
            x.iter_mut().for_each(|value| *value *= by);
            x[0] > x[1]
        });
        margins(&rows).0.margin / by
    };
    assert_near(scaled(1e300), scaled(1e15), 1e-9);
}

#[test]
fn moving_the_rows_far_away_keeps_the_ordinary_margin() {
    let moved = |by: f64| {
        let rows = random(200, 3, |x| {
            x.iter_mut().for_each(|value| *value = (*value * 50.0).round());
            let label = 0.3 * x[0] + 0.77 * x[1] - 0.41 * x[2] > 3.0;
            x.iter_mut().for_each(|value| *value += by);
            label
        });
        margins(&rows).1.unwrap().margin
    };
    assert_near(moved(1.7e9), moved(0.0), 2e-6);
}

#[test]
fn a_narrow_gap_is_found_among_many_badly_scaled_rows() {
    let rows = random(2000, 12, |x| {
        let label = x[0] > 0.0;
        // A quarter of the rows lie on two parallel planes, too spread out for a line to tilt.
        x[0] = 1e-6 * (x[0].abs() - 0.25).max(0.0).copysign(x[0]) + 1e-9f64.copysign(x[0]);
        x[1] *= 1e6;
        label
    });
    assert_near(margins(&rows).1.unwrap().margin, 1e-9, 2e-6);
}

/// In the plane, disjoint hulls are nearest between a point of one and a segment of the other.
fn distance_between_classes(rows: &Rows) -> f64 {
    let mut least = f64::INFINITY;
    for (point, label) in rows.iter() {
        let others = rows.iter().filter(|(_, other)| *other != label).map(|(x, _)| x);
        for (from, to) in others.clone().flat_map(|from| others.clone().map(move |to| (from, to))) {
            let [(ux, px), (uy, py)] = [0, 1].map(|at| (to[at] - from[at], point[at] - from[at]));
            let along = ((px * ux + py * uy) / (ux * ux + uy * uy).max(1.0)).clamp(0.0, 1.0);
            least = least.min(libm::hypot(px - along * ux, py - along * uy));
        }
    }
    least
}

fn perceptron_mistakes(rows: &Rows) -> f64 {
    let mut line = Line { weights: vec![0.0; rows.features()], bias: 0.0 };
    let signed = || rows.iter().map(|(x, label)| (x, if label { 1.0 } else { -1.0 }));
    let mut mistakes = 0.0;
    while let Some((x, y)) = signed().find(|(x, y)| y * line.score(x) <= 0.0) {
        line.weights.iter_mut().zip(x).for_each(|(weight, value)| *weight += y * value);
        line.bias += y;
        mistakes += 1.0;
    }
    mistakes
}

proptest! {
    #![proptest_config(settings())]

    #[test]
    fn the_widest_line_halves_the_distance_between_the_hulls(points in grid(2..3), weights in vec(-5..=5, 2)) {
        let rows = planted(&points, &weights, f64::from);
        let found = margins(&rows).1.map_or(f64::INFINITY, |ordinary| 2.0 * ordinary.margin);
        let distance = distance_between_classes(&rows);
        prop_assert!(found == distance || (found / distance - 1.0).abs() < 1e-12, "{found} {distance}");
    }

    #[test]
    fn mistakes_stay_within_the_bound(points in grid(1..7), weights in vec(-5..=5, 6)) {
        let rows = planted(&points, &weights, f64::from);
        let ratio = radius(&rows) / margins(&rows).0.margin;
        prop_assert!(perceptron_mistakes(&rows) <= ratio * ratio);
    }
}
