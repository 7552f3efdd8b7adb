//! Generated data, splits and scaling. The known draws come from a separate ChaCha8, in Python.

use report::perceptron::data::random::{Random, Stream};
use report::perceptron::data::{Rows, split};

use crate::perceptron::training::try_data;

fn column(rows: &Rows, at: usize) -> Vec<f64> {
    rows.iter().map(|(x, _)| x[at]).collect()
}

fn positives(rows: &Rows) -> usize {
    rows.labels().iter().filter(|&&label| label).count()
}

#[test]
fn each_purpose_has_its_own_known_draws() {
    let cases = [
        (Stream::Points, [0, 3, 2, 4, 5, 6, 7, 1]),
        (Stream::HoldOut, [7, 6, 4, 2, 5, 1, 0, 3]),
        (Stream::Flip, [3, 2, 5, 1, 7, 6, 4, 0]),
        (Stream::Folds, [2, 4, 3, 6, 5, 7, 0, 1]),
        (Stream::Epoch(0), [5, 4, 3, 1, 7, 2, 6, 0]),
        (Stream::Epoch(1), [2, 1, 5, 3, 0, 7, 4, 6]),
    ];
    for (purpose, wanted) in cases {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        Random::new(42, purpose).shuffle(&mut items);
        assert_eq!(items, wanted, "{purpose:?}");
    }
    let pair = Random::new(42, Stream::Points).normal_pair();
    assert_eq!(pair, [-0.9275235774675061, -1.3098878493272126]);
}

#[test]
fn two_lines_follows_its_construction() {
    let data = try_data("generate = 'two-lines'\nseed = 42\nhold_out = 4").unwrap();
    let train = [10, 19, 83, 56, 86, 38, 14, 51, 2, 7, 34, 33, 53, 66, 37, 11];
    assert_eq!(column(&data.train, 0), train.map(f64::from));
    assert_eq!(column(data.held_out.as_ref().unwrap(), 0), [55.0, 9.0, 46.0, 64.0]);
    assert_eq!(
        (data.feature_names.join(" "), data.class_names.join(" ")),
        ("x1 x2".into(), "0 1".into())
    );

    let all = try_data("generate = 'two-lines'\npoints = 100").unwrap();
    for (x, label) in all.train.iter() {
        assert_eq!(
            (label, x[1]),
            if x[0] % 2.0 == 0.0 { (false, x[0]) } else { (true, 2.0 * x[0]) }
        );
    }
    let mut xs = column(&all.train, 0);
    xs.sort_by(f64::total_cmp);
    assert_eq!(xs, (1..=100).map(f64::from).collect::<Vec<_>>());
}

#[test]
fn blobs_have_unit_spread_and_their_gap() {
    let data = try_data("generate = 'blobs'\npoints = 20000\nfeatures = 9\ngap = 6").unwrap();
    assert_eq!(positives(&data.train), 10_000);
    for at in 0..9 {
        let noise: Vec<f64> =
            data.train.iter().map(|(x, label)| x[at] - if label { 1.0 } else { -1.0 }).collect();
        assert!((noise.iter().sum::<f64>() / 20_000.0).abs() < 0.03);
        assert!((noise.iter().map(|z| z * z).sum::<f64>() / 20_000.0 - 1.0).abs() < 0.04);
    }
}

#[test]
fn gates_are_their_truth_tables() {
    for name in ["and", "or", "nand", "nor", "xor", "xnor"] {
        let data = try_data(&format!("gate = '{name}'")).unwrap();
        assert_eq!(data.train.values(), [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0]);
        for (x, label) in data.train.iter() {
            let (a, b) = (x[0] == 1.0, x[1] == 1.0);
            let plain = match name.replace('n', "").as_str() {
                "ad" => a && b,
                "or" => a || b,
                _ => a != b,
            };
            assert_eq!(label, plain != matches!(name, "nand" | "nor" | "xnor"), "{name}");
        }
    }
}

#[test]
fn a_hold_out_is_stratified_and_leaves_both_classes() {
    let rows: Vec<_> = (0..50).map(|row| format!("[{row}, {}]", u8::from(row < 10))).collect();
    let holding = |amount| try_data(&format!("train = [{}]\nhold_out = {amount}", rows.join(",")));
    for (amount, held, held_positives) in
        [("0.2", 10, 2), ("0.29", 15, 3), ("0.001", 1, 0), ("48", 48, 9)]
    {
        let data = holding(amount).unwrap();
        let held_out = data.held_out.as_ref().unwrap();
        assert_eq!((held_out.len(), positives(held_out)), (held, held_positives));
        let (kept, held) = (column(&data.train, 0), column(held_out, 0));
        assert!(kept.is_sorted() && kept.len() + held.len() == 50);
        assert!(held.iter().all(|x| !kept.contains(x)));
    }
    assert_eq!(holding("49").unwrap_err().key, Some("hold_out"));
}

#[test]
fn flips_change_only_the_training_labels_that_they_name() {
    let base = "generate = 'two-lines'\nhold_out = 4";
    let (clean, noisy) = (try_data(base).unwrap(), try_data(&format!("{base}\nflip = 3")).unwrap());
    let differs = |&row: &usize| clean.train.labels()[row] != noisy.train.labels()[row];
    assert_eq!((0..16).filter(differs).collect::<Vec<_>>(), noisy.flipped);
    assert_eq!((noisy.flipped.len(), &noisy.held_out), (3, &clean.held_out));
    assert_eq!(clean.train.values(), noisy.train.values());
    let too_many = try_data("generate = 'two-lines'\nhold_out = 0.5\nflip = 11");
    assert_eq!(too_many.unwrap_err().key, Some("flip"));
}

#[test]
fn stretching_keeps_decimals_exact() {
    let data =
        try_data("train = [[0.1, 1.1, 0]]\nheld_out = [[0.7, 1e-30, 1]]\nstretch = [3, 1.1]")
            .unwrap();
    assert_eq!(data.train.values(), [0.3, 1.21]);
    assert_eq!(data.held_out.as_ref().unwrap().values(), [2.1, 1.1e-30]);
    assert_eq!(try_data("train = [[1e308, 0]]\nstretch = [2]").unwrap_err().key, Some("stretch"));
}

#[test]
fn folds_are_even_in_each_class() {
    let labels: Vec<bool> = (0..103).map(|row| row < 21).collect();
    let assigned = split::assign_folds(&labels, 5, 0);
    for fold in 0..5 {
        let count = |rows: &[usize]| rows.iter().filter(|&&other| other == fold).count();
        assert!((20..=21).contains(&count(&assigned)) && (4..=5).contains(&count(&assigned[..21])));
    }
}

#[test]
fn scaling_copes_with_constant_huge_and_tiny_columns() {
    let values = [[1.0, 0.1, f64::MAX, 0.0, 5e-324], [5.0, 0.1, -f64::MAX, 0.0, 1.5e-323]];
    let rows = Rows::new(5, values.concat().repeat(3), [false, true].repeat(3));
    let scaled = std::sync::Arc::new(rows).standardised().1;
    let wanted = [-1.0, 0.0, 1.0, 0.0, -1.0, 1.0, 0.0, -1.0, 0.0, 1.0].repeat(3);
    assert!(
        scaled.values().iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-15)
    );
}
