//! Runs, chosen lines, examples and intervals, against answers worked out elsewhere.

use std::fmt::Write;
use std::sync::Arc;

use report::diagnostic::Result;
use report::perceptron::data::DataSet;
use report::perceptron::evidence::Tally;
use report::perceptron::experiment::{Example, Run, Scored, Sweep};
use report::perceptron::geometry::Line;
use report::perceptron::settings::Experiments;
use report::perceptron::trainer::Outcome;

use super::settings::front;
use report::perceptron::settings::Word;

/// The points of Mihai Nadăș's notebook "A perceptron you can audit", as it was repaired.
const REPAIRED: &str = "
train = [[5,10,1],[65,130,1],[16,16,0],[82,82,0],[3,6,1],[75,150,1],[11,22,1],[30,30,0],
         [18,18,0],[14,14,0],[32,32,0],[77,154,1],[55,110,1],[93,186,1],[12,12,0],[4,4,0]]
held_out = [[29,58,1],[36,36,0],[27,54,1],[70,70,0]]";
/// The points of the same notebook when its prose had drifted.
const DRIFTED: &str = "
train = [[81,162,1],[14,14,0],[3,6,1],[94,94,0],[35,70,1],[31,62,1],[28,28,0],[17,34,1],
         [13,26,1],[86,86,0],[69,138,1],[11,22,1],[75,150,1],[54,54,0],[4,4,0],[27,54,1]]
held_out = [[29,58,1],[64,64,0],[77,154,1],[71,142,1]]";
const AND: &str = "gate = 'and'";
const NOISY: &str = "generate = 'blobs'\npoints = 200\nfeatures = 5\ngap = 1";

pub fn try_data(settings: &str) -> Result<Arc<DataSet>> {
    let (_, recipe) = &front(&format!("[data.d]\n{settings}")).data[0];
    DataSet::build(recipe, recipe.seed, None).map(Arc::new)
}

fn run_spec(data: &str, run: &str) -> Experiments {
    front(&format!("[data.d]\n{data}\n[run.r]\ndata = 'd'\n{}", run.replace("; ", "\n")))
}

fn try_run(data: &str, run: &str) -> Result<Run> {
    Run::train(try_data(data)?, &run_spec(data, run).runs[0].1)
}

fn run(data: &str, run: &str) -> Run {
    try_run(data, run).unwrap()
}

fn line(weights: &[f64], bias: f64) -> Line {
    Line { weights: weights.to_vec(), bias }
}

fn mistakes(run: &Run) -> Vec<usize> {
    run.mistakes_by_epoch().collect()
}

fn example(settings: &str) -> Example {
    let spec = front(&format!("[example.e]\n{}", settings.replace("; ", "\n")));
    Example::new(&spec.examples[0].1).unwrap()
}

#[test]
fn the_repaired_notebook_replays_exactly() {
    let published = run(REPAIRED, "rule = 'prediction'; learning_rate = 0.01");
    assert_eq!(mistakes(&published), [8, 0]);
    assert_eq!((published.last_update_epoch(), published.converged_epoch()), (Some(1), Some(2)));
    for epoch in 0..2 {
        assert_eq!(published.epoch(epoch).unwrap().line, line(&[-0.44, 0.34], -0.04));
    }
    let scored = published.scored();
    assert_eq!(scored.train().tally(), Tally::new(16, 16));
    assert_eq!(scored.held_out().unwrap().tally(), Tally::new(4, 4));
    assert_eq!(scored.slope_intercept(), Some((22.0 / 17.0, 2.0 / 17.0)));
    assert_eq!(scored.train().scores()[..3], [1.16, 15.56, -1.64]);

    let by_score = run(REPAIRED, "learning_rate = 0.01");
    assert_eq!(mistakes(&by_score), [10, 0]);
    assert_eq!(by_score.scored().line(), &line(&[-0.43, 0.4], -0.04));
}

#[test]
fn the_drifted_notebook_shows_what_its_prose_did_not() {
    let run = run(DRIFTED, "rule = 'prediction'; learning_rate = 0.1");
    assert_eq!(mistakes(&run), [8, 5, 0]);
    assert_eq!(run.scored().line(), &line(&[-11.8, 8.2], -0.1));
    let guess = line(&[-1.5, 1.1], -10.0);
    let guess = Scored::new(run.data().clone(), guess, run.settings().arithmetic).unwrap();
    assert_eq!(guess.train().tally(), Tally::new(13, 16));
    assert_eq!(guess.train().wrong_rows().collect::<Vec<_>>(), [2, 8, 11]);
    assert_eq!(guess.train().confusion().counts, [[6, 0], [3, 7]]);
}

#[test]
fn the_and_gate_goes_three_ways() {
    let prediction = run(AND, "learning_rate = 0.1; rule = 'prediction'");
    assert_eq!(mistakes(&prediction), [2, 3, 3, 2, 1, 0]);
    assert_eq!(prediction.scored().line(), &line(&[0.2, 0.1], -0.3));
    assert!(prediction.scored().separates());

    let score = run(AND, "learning_rate = 0.1");
    assert_eq!(mistakes(&score), [2, 3, 3, 2, 2, 3, 2, 1, 0]);
    assert_eq!(score.scored().line(), &line(&[0.3, 0.2], -0.4));

    // Rounded to -0.2, this bias would get (1, 0) wrong, so it prints in full.
    let float = run(AND, "learning_rate = 0.1; rule = 'prediction'; arithmetic = 'float'");
    assert_eq!(mistakes(&float), [2, 3, 3, 0]);
    assert_eq!(float.scored().printed(), &line(&[0.2, 0.1], -0.20000000000000004));
}

#[test]
fn a_printed_line_has_few_digits_and_keeps_decimals_whole() {
    let printed = |data, line, arithmetic| {
        Scored::new(try_data(data).unwrap(), line, arithmetic).unwrap().printed().clone()
    };
    let (exact, float) = (
        report::perceptron::trainer::Arithmetic::Exact,
        report::perceptron::trainer::Arithmetic::Float,
    );
    let thirds = line(&[1.0 / 3.0, 0.1 + 0.2], -0.5);
    assert_eq!(printed(AND, thirds, float), line(&[0.3333, 0.3], -0.5));
    let long = line(&[0.123456789012, 1.0], -1.1);
    assert_eq!(printed(AND, long.clone(), exact), long);
    // The held-out row is positive only from the sixth digit on.
    let near = "train = [[0, 0], [9, 1]]\nheld_out = [[3.00001, 1]]";
    assert_eq!(printed(near, line(&[1.0 / 3.0], -1.0), float), line(&[0.333333], -1.0));
}

#[test]
fn xor_cycles_at_any_rate() {
    for rate in [0.01, 1.0, 7.5] {
        let run = run("gate = 'xor'", &format!("learning_rate = {rate}"));
        assert_eq!((run.outcome(), run.repeats_epoch()), (Outcome::Cycled, Some(0)));
        assert_eq!((mistakes(&run), run.converged_epoch()), (vec![4], None));
        assert_eq!(run.scored().line(), &line(&[0.0, 0.0], 0.0));
        assert_eq!(run.scored().slope_intercept(), None);
    }
    let shuffled = run("gate = 'xor'", "shuffle = 1; max_epochs = 50");
    assert_eq!((shuffled.outcome(), shuffled.epoch_count()), (Outcome::Stopped, 50));
}

#[test]
fn a_start_that_separates_is_never_updated() {
    let run = run(AND, "start = { weights = [1, 1], bias = -1.5 }; scale = 'standard'");
    assert_eq!((run.converged_epoch(), run.last_update_epoch()), (Some(1), None));
    assert_eq!(run.scored().line(), &line(&[1.0, 1.0], -1.5));
    assert!(run.step(0).is_err() && run.epoch(1).is_err());
}

#[test]
fn worked_examples() {
    let forward = example("weights = [1, 0.5]; bias = -2; x = [1.5, 2]");
    assert_eq!((forward.score, forward.prediction), (0.5, true));
    assert_eq!(forward.contributions, [1.5, 1.0]);
    assert_eq!(forward.slope_intercept(), Some((-2.0, 4.0)));

    let cases = [
        ("[1, 1]; bias = -3; learning_rate = 0.5; x = [1, 1]; y = 1", -1.0, [1.5, 1.5], -2.5, 0.5),
        ("[2, -1]; bias = -1; x = [2, 1]; y = -1", 2.0, [0.0, -2.0], -2.0, -4.0),
        (
            "[0.5, -0.5]; bias = 0; learning_rate = 0.2; x = [2, 1]; y = -1",
            0.5,
            [0.1, -0.7],
            -0.2,
            -0.7,
        ),
        ("[2, -1]; bias = -1; x = [2, 1]; y = 1", 2.0, [2.0, -1.0], -1.0, 2.0),
    ];
    for (settings, score, weights, bias, score_after) in cases {
        let example = example(&format!("weights = {settings}"));
        let after = example.after.unwrap();
        assert_eq!((example.score, after.score), (score, score_after));
        assert_eq!((after.line, after.updated), (line(&weights, bias), score != score_after));
    }
}

#[test]
fn intervals_match_scipy() {
    let cases = [
        (4, 4, 0.3976353643835253, 1.0),
        (0, 4, 0.0, 0.6023646356164746),
        (13, 16, 0.5435434537683883, 0.9595262660940541),
        (1, 2, 0.01257911709342505, 0.9874208829065749),
        (527, 569, 0.9015326028889721, 0.9462867100301414),
        (0, 1_000_000, 0.0, 3.688872650206488e-6),
        (1, 1_000_000, 2.5317807663794178e-8, 5.571630655166939e-6),
        (500_000, 1_000_000, 0.49901951919531184, 0.5009804808046882),
        (999_990, 1_000_000, 0.9999816097211087, 0.9999952046012225),
        (1_000_000, 1_000_000, 0.9999963111273498, 1.0),
    ];
    for (correct, total, low, high) in cases {
        let interval = Tally::new(correct, total).interval();
        for (found, wanted) in [(interval.low, low), (interval.high, high)] {
            assert!((found - wanted).abs() <= 1e-8 * wanted, "{correct} of {total}: {interval:?}");
        }
        assert_eq!(interval.high == 1.0, correct == total);
    }
}

#[test]
fn overflow_is_an_error_in_either_arithmetic() {
    let huge = "train = [[1e308, 1e308, 1], [1e308, -1e308, 0]]";
    assert_eq!(try_run(huge, "").err().unwrap().key, Some("arithmetic"));
    assert_eq!(try_run(huge, "arithmetic = 'float'").err().unwrap().key, Some("learning_rate"));
    // Here nothing is scored after the update that overflows.
    let last = "arithmetic = 'float'; learning_rate = 10; max_epochs = 1";
    assert!(try_run("train = [[1e308, 1]]", last).is_err());
    assert!(run(huge, "scale = 'standard'").scored().separates());
    let chosen = line(&[2.0, 2.0], 0.0);
    assert!(
        Scored::new(
            try_data(huge).unwrap(),
            chosen,
            report::perceptron::trainer::Arithmetic::Float
        )
        .is_err()
    );
}

#[test]
fn exact_scores_may_be_wider_than_the_weights() {
    let run = run("train = [[1e12, 1e-12, 1], [-1e12, 1e-12, 0]]", "");
    assert_eq!(mistakes(&run), [1, 0]);
    assert_eq!(run.step(0).unwrap().score_after, 1e24);
}

#[test]
fn work_past_the_limit_is_refused_after_a_short_trial() {
    // Shuffled scores too wide for fixed integers are the dearest work, and so the soonest counted.
    let data = format!("train = [{}]", "[1e12, 1e-12, 1], [1e12, 1e-12, 0],".repeat(1000));
    let key = |settings| try_run(&data, &format!("shuffle = 0; {settings}")).err().unwrap().key;
    assert_eq!(key("max_epochs = 10000000"), Some("max_epochs"));
    assert_eq!(try_run(AND, "folds = 5").err().unwrap().key, Some("folds"));
}

#[test]
fn a_generous_ceiling_is_no_obstacle_to_a_run_that_ends_early() {
    let data = "generate = 'blobs'\npoints = 20000\ngap = 20";
    let run = run(data, "max_epochs = 10000000; folds = 10");
    assert_eq!(run.outcome(), Outcome::Converged);
    assert_eq!(run.cross_validation().unwrap().unwrap().pooled().total, 20_000);
}

#[test]
fn a_sweep_counts_the_cost_of_epochs_and_of_drawing_rows() {
    for (data, settings) in [
        ("generate = 'blobs'\npoints = 8\ngap = 0\nflip = 3", "shuffle = 0; max_epochs = 5000"),
        ("generate = 'blobs'\npoints = 20000\nhold_out = 19990", "max_epochs = 1"),
    ] {
        let recipe = &run_spec(data, settings).data[0].1;
        let refusal = Sweep::run(&run(data, settings), recipe, None, 1_000_000).unwrap_err();
        assert_eq!(refusal.key, Some("seeds"));
    }
}

#[test]
fn a_long_trace_reads_the_same_in_any_order() {
    let run = run("generate = 'blobs'\npoints = 12\ngap = 0", "max_epochs = 20000; shuffle = 3");
    let lines: Vec<_> = (0..run.epoch_count()).map(|at| run.line_after(at).unwrap()).collect();
    assert_eq!((lines.len(), lines.last()), (20_000, Some(run.scored().line())));
    let steps: Vec<_> = (0..run.mistakes()).map(|at| run.step(at).unwrap()).collect();
    assert!(steps.windows(2).all(|pair| pair[0].after == pair[1].before));
    for jump in (0..500).map(|at| at * 104_729) {
        assert_eq!(run.line_after(jump % lines.len()).unwrap(), lines[jump % lines.len()]);
        assert_eq!(run.step(jump % steps.len()).unwrap(), steps[jump % steps.len()]);
    }
}

#[test]
fn scaling_makes_a_run_blind_to_units() {
    let settings = "scale = 'standard'; max_epochs = 20";
    let plain = run(NOISY, settings);
    let stretched = run(&format!("{NOISY}\nstretch = [1, 1e4, 1e-200, 1e300, 3]"), settings);
    assert_eq!(mistakes(&plain), mistakes(&stretched));
    assert_eq!(plain.scored().train().predictions(), stretched.scored().train().predictions());
    let weight = |run: &Run| run.scored().line().weights[1];
    assert!((weight(&plain) / weight(&stretched) - 1e4).abs() < 1e-6);
}

#[test]
fn a_sweep_is_its_runs_one_by_one() {
    let (data, settings) = ("generate = 'two-lines'\nhold_out = 4", "rule = 'prediction'");
    let recipe = &run_spec(data, settings).data[0].1;
    let sweep = Sweep::run(&run(data, settings), recipe, None, 2000).unwrap();
    assert_eq!(sweep.count(Outcome::Converged), 2000);
    // Over 200,000 draws, 62% are first clean at the second epoch. This allows four standard errors.
    let second = sweep.runs.iter().filter(|run| run.converged_epoch == Some(2)).count();
    assert!((second as f64 / 2000.0 - 0.62).abs() < 0.044, "{second}");

    // This one is big enough for threads.
    let recipe = &run_spec(NOISY, "").data[0].1;
    let sweep =
        Sweep::run(&run(NOISY, "shuffle = 99; max_epochs = 100"), recipe, None, 20).unwrap();
    for (seed, result) in sweep.runs.iter().enumerate() {
        let alone =
            run(&format!("{NOISY}\nseed = {seed}"), &format!("shuffle = {seed}; max_epochs = 100"));
        assert_eq!(
            (result.mistakes, result.train),
            (alone.mistakes(), alone.scored().train().tally())
        );
    }
}

#[test]
fn cross_validation_predicts_each_row_without_having_seen_it() {
    // With more features than rows, noise is separable, and predicts no better than a coin.
    let noise = "generate = 'blobs'\npoints = 100\nfeatures = 200\ngap = 0";
    let fitted = run(noise, "folds = 3; scale = 'standard'");
    let folds = fitted.cross_validation().unwrap().unwrap();
    assert!(fitted.scored().separates());
    assert_eq!(folds.folds.iter().map(|fold| fold.total).collect::<Vec<_>>(), [34, 33, 33]);
    assert!((30..70).contains(&folds.pooled().correct));

    let apart = run("generate = 'blobs'\npoints = 60\ngap = 40", "folds = 60");
    assert_eq!(apart.cross_validation().unwrap().unwrap().pooled(), Tally::new(60, 60));
}

#[test]
fn the_bound_follows_the_start_and_the_scaling() {
    // The rows are (1, 1) and (1, -1) once signed, so R is √2 and γ is 1.
    let pair = "train = [[1, 1], [-1, 0]]";
    let near = |bound: Option<f64>, wanted: f64| (bound.unwrap() - wanted).abs() < 1e-4;
    assert!(near(run(pair, "").mistake_bound(|| Some(1.0)), 2.0));
    let started = run(pair, "start = { weights = [-3], bias = 4 }; learning_rate = 0.5");
    assert!(near(started.mistake_bound(|| Some(1.0)), 22.0));
    let scaled = run("train = [[900, 1], [700, 0]]", "scale = 'standard'");
    assert!(near(scaled.mistake_bound(|| None), 2.0));
    assert_eq!(run("gate = 'xor'", "scale = 'standard'").mistake_bound(|| Some(1.0)), None);
}

#[test]
fn traces() {
    let runs = [
        (REPAIRED, "rule = 'prediction'; learning_rate = 0.01"),
        (AND, "rule = 'prediction'; learning_rate = 0.1"),
        ("gate = 'xor'", "rule = 'prediction'"),
        ("gate = 'or'", "shuffle = 42; keep = 'averaged'"),
    ];
    let mut text = String::new();
    let show = |line: &Line| format!("{:?} {}", line.weights, line.bias);
    for (data, settings) in runs {
        let run = run(data, settings);
        writeln!(
            text,
            "{settings}: {}, keeping {}",
            run.outcome().word(),
            show(run.scored().line())
        )
        .unwrap();
        let mut steps = (0..run.mistakes()).map(|at| run.step(at).unwrap());
        for epoch in (0..run.epoch_count()).map(|at| run.epoch(at).unwrap()) {
            for step in steps.by_ref().take(epoch.mistakes) {
                let (row, before, after) = (step.row, step.score_before, step.score_after);
                let (line, changes) = (show(&step.after), run.changes(&step));
                writeln!(text, "    row {row}: {before} to {after}, {line}, {changes:?}").unwrap();
            }
            writeln!(text, "  epoch {}: {} misclassified", epoch.epoch, epoch.misclassified)
                .unwrap();
        }
    }
    crate::support::snapshot("training", "traces", &text);
}
