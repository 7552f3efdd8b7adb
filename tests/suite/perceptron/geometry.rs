//! Separability, on the cases where floating-point solvers go wrong and on planted ones.

use std::cmp::Ordering;

use dashu::rational::RBig;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use report::number::exact;
use report::perceptron::data::Rows;
use report::perceptron::geometry::{
    Line, Overlap, Separability, convex_hull, exact_signs, separability,
};

/// Each row ends in its label.
pub fn table<Row: AsRef<[f64]>>(rows: impl IntoIterator<Item = Row>) -> Rows {
    let (mut values, mut labels) = (Vec::new(), Vec::new());
    for row in rows {
        let (label, x) = row.as_ref().split_last().unwrap();
        values.extend(x);
        labels.push(*label > 0.0);
    }
    Rows::new(values.len() / labels.len(), values, labels)
}

/// Full-precision values between -1 and 1, which `finish` labels and may alter.
pub fn random(count: usize, features: usize, finish: impl Fn(&mut Vec<f64>) -> bool) -> Rows {
    let mut stream = ChaCha8Rng::seed_from_u64(0);
    table((0..count).map(|_| {
        let draw = |_| (stream.next_u64() >> 11) as f64 / (1u64 << 52) as f64 - 1.0;
        let mut row: Vec<f64> = (0..features).map(draw).collect();
        let label = finish(&mut row);
        row.push(f64::from(label));
        row
    }))
}

pub fn gate(truth_table: u8) -> Rows {
    table((0..4).map(|row| [row >> 1, row & 1, truth_table >> row & 1].map(f64::from)))
}

pub fn exact_score(line: &Line, rows: &Rows, row: usize) -> RBig {
    let terms = line.weights.iter().zip(rows.written(row));
    terms.fold(exact(line.bias), |sum, (&weight, value)| sum + exact(weight) * value)
}

pub fn settings() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// The separator if there is one, after checking either proof in plain fractions.
#[track_caller]
pub fn proved(rows: &Rows) -> Option<Line> {
    match separability(rows) {
        Separability::Separable(line) => {
            for (row, &label) in rows.labels().iter().enumerate() {
                let side = if label { Ordering::Greater } else { Ordering::Less };
                assert_eq!(exact_score(&line, rows, row).cmp(&RBig::ZERO), side, "row {row}");
            }
            Some(line)
        }
        Separability::Inseparable(overlap) => {
            check_overlap(&overlap, rows);
            None
        }
        Separability::Undecided => panic!("undecided"),
    }
}

fn check_overlap(overlap: &Overlap, rows: &Rows) {
    assert!(overlap.rows.len() <= rows.features() + 2);
    assert!(overlap.rows.is_sorted_by(|a, b| a < b));
    assert!(overlap.fractions.iter().all(|fraction| *fraction > RBig::ZERO));
    assert!(overlap.coefficients.iter().all(|&coefficient| coefficient > 0.0));
    let mut means = [(); 2].map(|()| vec![RBig::ZERO; rows.features() + 1]);
    for (&row, fraction) in overlap.rows.iter().zip(&overlap.fractions) {
        let x = rows.written(row).into_iter().chain([RBig::ONE]);
        for (mean, value) in means[usize::from(rows.labels()[row])].iter_mut().zip(x) {
            *mean += value * fraction;
        }
    }
    assert_eq!(means[0], means[1]);
    assert_eq!(means[0].pop(), Some(RBig::ONE));
    assert_eq!(
        means[0].iter().map(|mean| mean.to_f64().value()).collect::<Vec<_>>(),
        overlap.point
    );
}

#[test]
fn fourteen_boolean_functions_are_separable() {
    let inseparable: Vec<u8> = (0..16).filter(|&truth| proved(&gate(truth)).is_none()).collect();
    assert_eq!(inseparable, [0b0110, 0b1001]);
}

#[test]
fn the_hulls_of_xor_cross_in_the_middle() {
    let Separability::Inseparable(overlap) = separability(&gate(0b0110)) else { panic!() };
    assert_eq!(overlap.rows, [0, 1, 2, 3]);
    assert_eq!((overlap.coefficients, overlap.point), (vec![0.5; 4], vec![0.5; 2]));
}

#[test]
fn small_data_gets_small_integers() {
    assert_eq!(proved(&gate(0b1000)), Some(Line { weights: vec![2.0, 2.0], bias: -3.0 }));
}

#[test]
fn a_point_on_a_segment_differs_from_one_just_off_it() {
    let cases = [
        ([0.0, 0.0], [2.0, 2.0], [1.0, 1.0], 1.000_000_000_001),
        ([0.1, 0.1], [0.7, 0.7], [0.3, 0.3], 0.1 + 0.2),
        ([0.1, 0.2], [0.8, 0.5], [0.45, 0.35], 0.350_000_000_001),
        ([0.1, 0.2], [0.8, 0.5], [0.45, 0.35], 0.349_999_999_999),
    ];
    for ([a, b], [c, d], [x, on], off) in cases {
        let with = |y: f64| proved(&table([[a, b, 0.0], [c, d, 0.0], [x, y, 1.0]]));
        assert!(with(on).is_none() && with(off).is_some(), "{off}");
    }
}

#[test]
fn timestamps_that_differ_by_one_are_told_apart() {
    for start in [1.7e9, 1.7e12, 1.7e15] {
        let labelled = |label: fn(u8) -> bool| {
            proved(&table((0..50).map(|at| [start + f64::from(at), f64::from(label(at))])))
        };
        assert!(labelled(|at| at > 20).is_some());
        assert!(labelled(|at| at == 20).is_none());
    }
}

#[test]
fn the_scale_of_a_feature_changes_no_verdict() {
    for scales in [[1e-6, 1e6, 1.0], [1e308; 3], [1e-308; 3], [1e308, 1e-308, 1.0]] {
        let scaled = |label: fn(&[f64]) -> bool| {
            proved(&random(60, 3, |x| {
                let label = label(x);
                x.iter_mut().zip(scales).for_each(|(value, scale)| *value *= scale);
                label
            }))
        };
        assert!(scaled(|x| x[0] + x[1] - x[2] > 0.1).is_some(), "{scales:?}");
        assert!(scaled(|x| x[0] * x[1] > 0.0).is_none(), "{scales:?}");
    }
}

#[test]
fn one_feature_may_span_every_float() {
    let labelled = |labels: [f64; 4]| {
        let values = [f64::MIN, -1e-308, 1e-308, f64::MAX];
        proved(&table(values.into_iter().zip(labels).map(<[f64; 2]>::from)))
    };
    assert!(labelled([0.0, 0.0, 1.0, 1.0]).is_some());
    assert!(labelled([0.0, 1.0, 0.0, 1.0]).is_none());
    let below = [[1e308, 1e-308, 0.0], [-1e308, 1e-308, 0.0]];
    assert!(proved(&table([below, [[0.0, 2e-308, 1.0], [1e-308, 1e308, 1.0]]].concat())).is_some());
    for (low, high) in [(0.0, 5e-324), (1.0, 1.0f64.next_up()), (1e308, f64::MAX)] {
        assert!(proved(&table([[low, 0.0], [high, 1.0]])).is_some(), "{high}");
    }
}

#[test]
fn columns_may_depend_on_each_other() {
    let extended = |label: fn(&[f64]) -> bool| {
        proved(&random(200, 4, |x| {
            let one_hot = [f64::from(x[3] > 0.0), f64::from(x[3] <= 0.0)];
            // The sum is rounded, so as written it is not quite dependent.
            x.extend([x[0], 0.1, 0.0, -2.0 * x[1], x[0] + x[1], one_hot[0], one_hot[1]]);
            label(x)
        }))
    };
    assert!(extended(|x| x[0] > x[2]).is_some());
    assert!(extended(|x| x[0] * x[2] > 0.0).is_none());
}

#[test]
fn columns_far_from_zero_may_depend_on_each_other() {
    let rows = random(100, 3, |x| {
        let time = 1_700_000_000 + (x[0] * 5.0) as i64;
        let label = x[1] * x[2] > 0.0;
        *x = vec![decimal(time, 0), decimal(18 * time + 320, -1), decimal(7 * time, -2)];
        label
    });
    assert!(proved(&rows).is_none());
}

#[test]
fn wide_noise_separates_until_a_row_is_repeated_with_the_other_label() {
    let rows = random(12, 200, |x| x[0] * x[1] > 0.0);
    assert!(proved(&rows).is_some());
    let mut rows = rows.select(&(0..12).chain([3]).collect::<Vec<_>>());
    rows.flip_label(12);
    let Separability::Inseparable(overlap) = separability(&rows) else { panic!() };
    assert_eq!((overlap.rows, overlap.point), (vec![3, 12], rows.x(3).to_vec()));
}

#[test]
fn one_flipped_label_among_many_rows_is_found() {
    for features in [2, 20, 40] {
        let mut rows = random(3000, features, |x| x.iter().sum::<f64>() > 0.1);
        assert!(proved(&rows).is_some());
        let deep = rows.iter().position(|(x, _)| x.iter().sum::<f64>() > 1.5).unwrap();
        rows.flip_label(deep);
        assert!(proved(&rows).is_none());
    }
}

#[test]
fn signs_are_those_of_the_decimals() {
    let line = Line { weights: vec![0.1, 0.2], bias: -0.3 };
    let rows = table([[1.0, 1.0, 0.0], [1.0, 1.0f64.next_down(), 1.0], [f64::MAX, f64::MAX, 0.0]]);
    assert!(line.score(rows.x(0)) > 0.0);
    assert_eq!(exact_signs(&line, &rows), [Ordering::Equal, Ordering::Less, Ordering::Greater]);
}

#[test]
fn a_hull_keeps_only_corners() {
    let square = [[0.0, 0.0], [1e308, 0.0], [1e308, 1e308], [0.0, 1e308]];
    let points = [&[[5e307, 5e307], [5e307, 0.0], [-0.0, 0.0]], &square[..]].concat();
    assert_eq!(convex_hull(&points), square);
    assert_eq!(convex_hull(&[[2.0, 2.0], [0.0, 0.0], [1.0, 1.0]]), [[0.0, 0.0], [2.0, 2.0]]);
    assert_eq!(convex_hull(&[[1.0, 2.0]; 3]), [[1.0, 2.0]]);
}

/// Points on a coarse grid, where ties and dependent rows are the rule.
pub fn grid(features: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<i32>>> {
    features.prop_flat_map(|features| vec(vec(-4..=4, features), 2..24))
}

/// Labels points by a plane that passes between the grid's nodes.
pub fn planted(points: &[Vec<i32>], weights: &[i32], place: impl Fn(i32) -> f64) -> Rows {
    table(points.iter().map(|x| {
        let label = x.iter().zip(weights).map(|(x, weight)| x * weight).sum::<i32>() > 1;
        x.iter().map(|&value| place(value)).chain([f64::from(label)]).collect::<Vec<_>>()
    }))
}

fn decimal(digits: i64, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap()
}

fn any_size() -> impl Strategy<Value = f64> {
    (-3..=3i64, prop_oneof![-2..=2, -324..=307]).prop_map(|(digit, power)| decimal(digit, power))
}

proptest! {
    #![proptest_config(settings())]

    #[test]
    fn a_planted_separator_is_found(
        points in grid(1..7),
        weights in vec(-5..=5, 6),
        offset in prop_oneof![Just(0), Just(1_700_000_000)],
        power in -12..=12,
    ) {
        let rows = planted(&points, &weights, |value| decimal(offset + i64::from(value), power));
        prop_assert!(proved(&rows).is_some());
    }

    #[test]
    fn a_planted_midpoint_is_found(mut points in grid(1..7), weights in vec(-5..=5, 6), power in -12..=12) {
        points.iter_mut().flatten().for_each(|value| *value *= 2);
        points.push(points[0].iter().zip(&points[1]).map(|(a, b)| (a + b) / 2).collect());
        let mut rows = planted(&points, &weights, |value| decimal(value.into(), power));
        for (row, label) in [(0, true), (1, true), (rows.len() - 1, false)] {
            if rows.labels()[row] != label {
                rows.flip_label(row);
            }
        }
        prop_assert!(proved(&rows).is_none());
    }

    #[test]
    fn any_labels_get_a_proof(points in grid(2..9), power in -3..=3) {
        let row = |x: &Vec<i32>| x.iter().map(|&at| decimal(at.into(), power)).collect::<Vec<_>>();
        proved(&table(points.iter().map(row)));
    }

    #[test]
    fn the_float_filter_changes_no_sign(line in vec(any_size(), 6), rows in vec(vec(any_size(), 6), 8)) {
        let (line, rows) = (Line { weights: line[1..].to_vec(), bias: line[0] }, table(rows));
        let plain = (0..rows.len()).map(|row| exact_score(&line, &rows, row).cmp(&RBig::ZERO));
        prop_assert_eq!(exact_signs(&line, &rows), plain.collect::<Vec<_>>());
    }
}
