//! The trainer against a plain perceptron that shares no code with it, and against geometry.

use std::ops::{Add, Mul};
use std::sync::Arc;

use dashu::rational::RBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::diagnostic::Result;
use report::number::{Decimal, exact};
use report::perceptron::data::random::{Random, Stream};
use report::perceptron::data::{DataSet, Rows};
use report::perceptron::experiment::Run;
use report::perceptron::geometry::{self, Line, Separability};
use report::perceptron::settings::{Expect, RunSettings, Scale};
use report::perceptron::trainer::{Arithmetic, Keep};
use report::perceptron::trainer::{Outcome, Rule};

#[derive(Clone, Debug)]
struct Case {
    rows: Rows,
    settings: RunSettings,
}

impl Case {
    fn train(&self) -> Result<Run> {
        let data = DataSet {
            train: Arc::new(self.rows.clone()),
            held_out: None,
            feature_names: Vec::new(),
            class_names: Default::default(),
            flipped: Vec::new(),
            copies: None,
            held_out_copies: 0,
        };
        Run::train(Arc::new(data), &self.settings)
    }
}

fn cases(
    value: BoxedStrategy<f64>,
    most_features: usize,
    arithmetic: Arithmetic,
) -> impl Strategy<Value = Case> {
    cases_of(1..14, value, most_features, arithmetic)
}

fn cases_of(
    rows: std::ops::Range<usize>,
    value: BoxedStrategy<f64>,
    most_features: usize,
    arithmetic: Arithmetic,
) -> impl Strategy<Value = Case> {
    use prop::collection::vec;
    use prop::sample::select;
    (1..=most_features, rows).prop_flat_map(move |(features, rows)| {
        let start = (vec(value.clone(), features), value.clone());
        let how = (
            select(&[Rule::Score, Rule::Prediction]),
            select(&[1.0, 0.1, 0.25, 30.0]),
            prop::option::weighted(0.3, start.prop_map(|(weights, bias)| Line { weights, bias })),
            1..25usize,
            prop::option::weighted(0.3, 0..9u64),
            select(&[Keep::Last, Keep::Best, Keep::Averaged]),
        );
        (vec(value.clone(), features * rows), vec(any::<bool>(), rows), how).prop_map(
            move |(values, labels, (rule, learning_rate, start, max_epochs, shuffle, keep))| Case {
                rows: Rows::new(features, values, labels),
                settings: RunSettings {
                    data: String::new(),
                    rule,
                    learning_rate,
                    start,
                    max_epochs,
                    shuffle,
                    scale: Scale::None,
                    keep,
                    folds: None,
                    arithmetic,
                    expect: Expect::default(),
                },
            },
        )
    })
}

fn short_decimals() -> BoxedStrategy<f64> {
    prop_oneof![3 => (-2..3).prop_map(f64::from), 1 => (-30..30).prop_map(|tenths| f64::from(tenths) / 10.0)].boxed()
}

/// Values whose sums tie, cancel, underflow or overflow, depending on their order.
fn awkward_floats(pool: &'static [f64]) -> BoxedStrategy<f64> {
    (prop::sample::select(pool), any::<bool>())
        .prop_map(|(value, flip)| if flip { -value } else { value })
        .boxed()
}

trait Plain: Clone + PartialOrd + Add<Output = Self> + Mul<Output = Self> {
    fn of(value: f64) -> Self;
    fn float(&self) -> f64;
}

impl Plain for f64 {
    fn of(value: f64) -> Self {
        value
    }
    fn float(&self) -> f64 {
        *self
    }
}

impl Plain for RBig {
    fn of(value: f64) -> Self {
        exact(value)
    }
    fn float(&self) -> f64 {
        self.to_f64().value()
    }
}

/// The weights and then the bias, on a row with a one appended.
fn score<N: Plain>(line: &[N], x: &[f64]) -> N {
    line.iter()
        .zip(x.iter().chain(&[1.0]))
        .fold(N::of(0.0), |sum, (w, &x)| sum + w.clone() * N::of(x))
}

fn floats<N: Plain>(line: &[N]) -> Line {
    let (bias, weights) = line.split_last().unwrap();
    Line { weights: weights.iter().map(N::float).collect(), bias: bias.float() }
}

struct PlainTrace<N> {
    outcome: Outcome,
    /// The start, then the end of each epoch.
    ends: Vec<Vec<N>>,
    /// The epoch, the row, and the line before and after.
    steps: Vec<(usize, usize, Vec<N>, Vec<N>)>,
    /// The line after each row was shown.
    visits: Vec<Vec<N>>,
}

/// None if a score or a weight overflows.
fn plain_trace<N: Plain>(Case { rows, settings }: &Case) -> Option<PlainTrace<N>> {
    let mut line: Vec<N> = match &settings.start {
        Some(start) => start.weights.iter().chain([&start.bias]).map(|&w| N::of(w)).collect(),
        None => vec![N::of(0.0); rows.features() + 1],
    };
    let mut trace = PlainTrace {
        outcome: Outcome::Stopped,
        ends: vec![line.clone()],
        steps: vec![],
        visits: vec![],
    };
    for epoch in 1..=settings.max_epochs {
        let mut order: Vec<usize> = (0..rows.len()).collect();
        if let Some(seed) = settings.shuffle {
            Random::new(seed, Stream::Epoch(epoch - 1)).shuffle(&mut order);
        }
        let earlier_steps = trace.steps.len();
        for row in order {
            let (x, label) = (rows.x(row), rows.labels()[row]);
            let (score, zero) = (score(&line, x), N::of(0.0));
            if (score >= zero) != label || (settings.rule == Rule::Score && score == zero) {
                let step =
                    N::of(if label { settings.learning_rate } else { -settings.learning_rate });
                let moved = line.iter().zip(x.iter().chain(&[1.0]));
                let after: Vec<N> =
                    moved.map(|(w, &x)| w.clone() + step.clone() * N::of(x)).collect();
                trace.steps.push((epoch, row, line, after.clone()));
                line = after;
            }
            line.iter().chain([&score]).all(|number| number.float().is_finite()).then_some(())?;
            trace.visits.push(line.clone());
        }
        if trace.steps.len() == earlier_steps {
            trace.outcome = Outcome::Converged;
        } else if settings.shuffle.is_none() && trace.ends.contains(&line) {
            trace.outcome = Outcome::Cycled;
        }
        trace.ends.push(line.clone());
        if trace.outcome != Outcome::Stopped {
            break;
        }
    }
    Some(trace)
}

/// Compares everything but an averaged line, whose rounding in floats depends on the method.
fn check_trace<N: Plain>(case: &Case, run: &Run, plain: &PlainTrace<N>) {
    let rows = &case.rows;
    let is_right = |line: &[N], row| (score(line, rows.x(row)) >= N::of(0.0)) == rows.labels()[row];
    let wrong = |line: &[N]| (0..rows.len()).filter(|&row| !is_right(line, row)).count();
    assert_eq!((run.outcome(), run.mistakes()), (plain.outcome, plain.steps.len()));
    assert_eq!(run.epoch_count(), plain.ends.len() - 1);
    assert_eq!(run.last_update_epoch(), plain.steps.last().map(|step| step.0));
    for (index, end) in plain.ends[1..].iter().enumerate().rev() {
        let epoch = run.epoch(index).unwrap();
        let mistakes = plain.steps.iter().filter(|step| step.0 == epoch.epoch).count();
        assert_eq!(
            (epoch.mistakes, epoch.misclassified, epoch.line),
            (mistakes, wrong(end), floats(end))
        );
    }
    for (index, (epoch, row, before, after)) in plain.steps.iter().enumerate() {
        let step = run.step(index).unwrap();
        assert_eq!((step.epoch, step.row), (*epoch, *row));
        assert_eq!((&step.before, &step.after), (&floats(before), &floats(after)));
        let scores = [before, after].map(|line| score(line, rows.x(*row)).float());
        assert_eq!([step.score_before, step.score_after], scores);
        let gained = |from: &[N], to: &[N]| -> Vec<usize> {
            (0..rows.len()).filter(|&row| !is_right(from, row) && is_right(to, row)).collect()
        };
        if index < 5 {
            let changes = run.changes(&step);
            assert_eq!(
                (changes.fixed, changes.broken),
                (gained(before, after), gained(after, before))
            );
        }
    }
    let kept = match case.settings.keep {
        Keep::Averaged => return,
        Keep::Best if plain.outcome != Outcome::Converged => {
            plain.ends[1..].iter().min_by_key(|end| wrong(end))
        }
        _ => plain.ends.last(),
    };
    assert_eq!(run.scored().line(), &floats(kept.unwrap()));
    assert_eq!(run.scored().train().tally().wrong(), wrong(kept.unwrap()));
}

fn mean<N: Plain>(visits: &[Vec<N>], exactly: impl Fn(&N) -> RBig) -> Line {
    let mean = |at: usize| {
        visits.iter().fold(RBig::ZERO, |sum, line| sum + exactly(&line[at]))
            / RBig::from(visits.len())
    };
    floats(&(0..visits[0].len()).map(mean).collect::<Vec<_>>())
}

#[test]
fn a_shuffle_spans_blocks_of_short_rows_and_of_long_ones() {
    for (points, features) in [(700, 9), (30, 300)] {
        let spec = super::settings::front(&format!(
            "[data.d]\ngenerate = 'blobs'\npoints = {points}\nfeatures = {features}\ngap = 1
             [run.r]\ndata = 'd'\nshuffle = 5\nmax_epochs = 3\nkeep = 'best'"
        ));
        let rows = Rows::clone(&DataSet::build(&spec.data[0].1, 0, None).unwrap().train);
        let case = Case { rows, settings: spec.runs[0].1.clone() };
        check_trace(&case, &case.train().unwrap(), &plain_trace::<f64>(&case).unwrap());
    }
}

#[test]
fn a_screen_that_is_laid_out_on_threads_changes_no_result() {
    let spec = super::settings::front(
        "[data.d]\ngenerate = 'blobs'\npoints = 14005\nfeatures = 9\ngap = 6
         [run.r]\ndata = 'd'\nmax_epochs = 12",
    );
    let rows = Rows::clone(&DataSet::build(&spec.data[0].1, 0, None).unwrap().train);
    let case = Case { rows, settings: spec.runs[0].1.clone() };
    let plain = plain_trace::<f64>(&case).unwrap();
    assert_eq!(case.train().unwrap().scored().line(), &floats(&plain.ends[12]));
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1958),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn an_exact_trace_is_that_of_fractions(case in cases(short_decimals(), 3, Arithmetic::Exact)) {
        let (run, plain) = (case.train().unwrap(), plain_trace::<RBig>(&case).unwrap());
        check_trace(&case, &run, &plain);
        if case.settings.keep == Keep::Averaged {
            assert_eq!(run.scored().line(), &mean(&plain.visits, RBig::clone));
        }
    }

    #[test]
    fn a_float_trace_is_that_of_a_plain_loop(case in cases(short_decimals(), 12, Arithmetic::Float)) {
        let (run, plain) = (case.train().unwrap(), plain_trace::<f64>(&case).unwrap());
        check_trace(&case, &run, &plain);
        if case.settings.keep == Keep::Averaged {
            let (found, wanted) = (run.scored().line(), mean(&plain.visits, |&value| exact(value)));
            let mut pairs = found.weights.iter().zip(&wanted.weights).chain([(&found.bias, &wanted.bias)]);
            assert!(pairs.all(|(found, wanted)| (found - wanted).abs() < 1e-9));
        }
    }

    #[test]
    fn the_screen_changes_no_result(
        mut case in prop::sample::select(vec![
            &[0.0, 0.1, 0.2, 0.3][..],
            &[0.0, 1.0, 2.0],
            &[1.0, 1.0, 16777217.0, 16777219.0],
            &[1.0, 1.00000001, 1.00000002],
            &[0.0, 1e-50, 1e-25, 1e-10],
            &[0.0, 1e-3, 9e11],
        ]).prop_flat_map(|pool| cases_of(32..70, awkward_floats(pool), 30, Arithmetic::Float))
    ) {
        (case.settings.max_epochs, case.settings.shuffle) = (15, None);
        case.settings.keep = Keep::Last;
        let (run, plain) = (case.train().unwrap(), plain_trace::<f64>(&case).unwrap());
        assert_eq!(run.mistakes(), plain.steps.len());
        assert_eq!(run.scored().line(), &floats(plain.ends.last().unwrap()));
        if let Some((epoch, row, ..)) = plain.steps.last() {
            let last = run.step(run.mistakes() - 1).unwrap();
            assert_eq!((last.epoch, last.row), (*epoch, *row));
        }
    }

    #[test]
    fn a_clean_epoch_agrees_with_geometry(mut case in cases(short_decimals(), 3, Arithmetic::Exact)) {
        case.settings.max_epochs = 2000;
        let run = case.train().unwrap();
        match geometry::separability(&case.rows) {
            Separability::Separable(line) => {
                let margin = || Some(geometry::margin(&case.rows, &line)?.margin);
                assert!(run.mistakes() as f64 <= run.mistake_bound(margin).unwrap());
                assert_ne!(run.outcome(), Outcome::Cycled);
            }
            _ => assert!(run.outcome() != Outcome::Converged || case.settings.rule == Rule::Prediction),
        }
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn the_quick_score_changes_no_result(
        mut case in prop::sample::select(vec![
            &[0.0, 0.1, 0.2, 0.3][..],
            &[0.0, 1.0, 1.0, 1e8, 94906267.0],
            &[0.0, 5e-324, 1e-162, 2e-162, 3e-162],
            &[0.0, 1e-30, 1e-20, 3e19, 1e40],
            &[0.0, 0.0, 1.0, 1.0, 4e153],
        ]).prop_flat_map(|pool| cases(awkward_floats(pool), 70, Arithmetic::Float))
    ) {
        case.settings.keep = Keep::Last;
        let plain = plain_trace::<f64>(&case).filter(|plain| {
            case.rows.iter().all(|(x, _)| score(plain.ends.last().unwrap(), x).is_finite())
        });
        let found = case.train().ok().map(|run| (run.mistakes(), run.scored().line().clone()));
        assert_eq!(found, plain.map(|plain| (plain.steps.len(), floats(plain.ends.last().unwrap()))));
    }

    #[test]
    fn a_decimal_is_what_its_float_prints_as(
        value in prop_oneof![
            prop::num::f64::ANY.prop_filter("finite", |value| value.is_finite()),
            (any::<i64>(), 0..64, -25..5)
                .prop_map(|(digits, shift, power)| format!("{}e{power}", digits >> shift).parse().unwrap()),
        ]
    ) {
        let decimal = Decimal::of(value);
        let written = format!("{}e{}", decimal.units, -decimal.places);
        assert_eq!(report::number::parse_exact(&written), Some(exact(value)));
        assert_eq!(decimal.to_f64(), value);
    }
}
