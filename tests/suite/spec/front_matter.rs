//! Front matter: each file in tests/cases/spec is refused, and sound settings get their defaults.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::diagnostic::Source;
use report::files::table::ColumnRef;
use report::perceptron::data::{HoldOut, Origin};
use report::spec::{self, Spec, Word};

use crate::support::{Sandbox, snapshot};

fn parse(text: &str) -> Spec {
    spec::parse(&Source::new("study.md", text)).unwrap()
}

fn front(toml: &str) -> Spec {
    parse(&format!("+++\n{toml}\n+++\n"))
}

#[test]
fn each_case_is_refused_with_a_place_and_a_hint() {
    insta::glob!("../../cases/spec", "*.md", |case| {
        let project = Sandbox::with(&[("templates/study.md", &fs::read_to_string(case).unwrap())]);
        let errors = project.run(&[]).fails(2);
        for error in errors.split("\n\n") {
            assert!(
                error.contains("--> templates/study.md:") && error.contains("= help:"),
                "{error}"
            );
        }
        assert!(!project.path("reports").exists());
        snapshot("spec", case.file_stem().unwrap().to_str().unwrap(), &errors);
    });
}

#[test]
fn defaults_are_filled_in() {
    let spec = front(
        "[data.a]\ngenerate = 'two-lines'\n[data.b]\ngenerate = 'blobs'\n[run.r]\ndata = 'a'",
    );
    assert_eq!(spec.language, "en");
    assert!(matches!(spec.data[0].1.origin, Origin::TwoLines { points: 20 }));
    assert!(matches!(spec.data[1].1.origin, Origin::Blobs { points: 100, features: 2, gap: 4.0 }));
    let (data, run) = (&spec.data[0].1, &spec.runs[0].1);
    assert_eq!((data.seed, data.hold_out, data.flip), (0, None, 0));
    assert_eq!([run.rule.word(), run.scale.word(), run.keep.word()], ["score", "none", "last"]);
    assert_eq!(
        (run.learning_rate, run.max_epochs, run.shuffle, run.folds),
        (1.0, 1000, None, None)
    );
}

#[test]
fn arithmetic_follows_the_kind_of_data_and_the_scale() {
    for (data, run, arithmetic) in [
        ("gate = 'or'", "", "exact"),
        ("generate = 'two-lines'", "", "exact"),
        ("train = [[1, 1]]", "", "exact"),
        ("generate = 'blobs'", "", "float"),
        ("file = 'a.csv'\nlabel = 1", "", "float"),
        ("gate = 'or'", "scale = 'standard'", "float"),
        ("gate = 'or'", "arithmetic = 'float'", "float"),
        ("generate = 'blobs'", "arithmetic = 'exact'", "exact"),
    ] {
        let spec = front(&format!("[data.d]\n{data}\n[run.r]\ndata = 'd'\n{run}"));
        assert_eq!(spec.runs[0].1.arithmetic.word(), arithmetic, "{data} {run}");
    }
}

#[test]
fn values_keep_their_meaning() {
    let spec = front(
        "date = 2031-05-17
        [data.points]
        train = [[+1_000.5, 0x10, -1], [1.7e9, 0.30000000000000004, 1.0]]
        hold_out = 1
        [data.table]
        file = 'a.csv'
        label = 61
        positive = 1
        features = ['a', 2]
        delimiter = \"\\t\"
        hold_out = 0.25",
    );
    assert_eq!(spec.date.unwrap().value, "2031-05-17");
    let [(_, points), (_, table)] = &spec.data[..] else { panic!() };
    let Origin::Inline { train, .. } = &points.origin else { panic!() };
    assert_eq!(train.values(), [1000.5, 16.0, 1.7e9, 0.1 + 0.2]);
    assert_eq!(train.labels(), [false, true]);
    let Origin::File { format, selection, .. } = &table.origin else { panic!() };
    assert_eq!(format.delimiter, Some(b'\t'));
    assert_eq!(selection.label, ColumnRef::Number(61));
    assert_eq!(selection.positive.as_deref(), Some("1"));
    assert_eq!(selection.features, Some(vec![ColumnRef::Name("a".into()), ColumnRef::Number(2)]));
    assert_eq!(
        [points.hold_out, table.hold_out],
        [HoldOut::Rows(1), HoldOut::Share(0.25)].map(Some)
    );
}

#[test]
fn any_seed_makes_a_run_fit_to_sweep() {
    for (data, run) in [("", "shuffle = 1"), ("flip = 1", ""), ("hold_out = 1", "")] {
        let sweep = "[sweep.s]\nrun = 'r'\nseeds = 5";
        let spec =
            front(&format!("[data.d]\ngate = 'xor'\n{data}\n[run.r]\ndata = 'd'\n{run}\n{sweep}"));
        assert_eq!(spec.sweeps[0].1.seeds, 5);
    }
}

#[test]
fn spans_point_into_the_source() {
    let text = "+++\ntitle = \"Été\"\n[data.d]\ngate = 'or'\n[run.main]\ndata = 'd'\n\
                expect = { outcome = 'cycled' }\n+++\nBody\n";
    let spec = parse(text);
    assert_eq!(&text[spec.span(&["run", "main", "expect", "outcome"])], "outcome = 'cycled'");
    assert_eq!(&text[spec.span(&["run", "main", "learning_rate"])], "[run.main]");
    assert_eq!(&text[spec.body_start..], "Body\n");
    assert_eq!(&text[spec.title.unwrap().span], "Été");
}

#[test]
fn front_matter_is_optional() {
    for text in ["", "Prose.\n", "---\nProse under a rule: like this.\n"] {
        assert_eq!(parse(text).body_start, 0);
    }
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let text = format!("+++\n[data.d]\ntrain = [{}]\n+++\n", "[0, 7], ".repeat(20_000));
    let problems = spec::parse(&Source::new("study.md", &text)).unwrap_err();
    assert_eq!(problems.len(), report::limits::PROBLEMS);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_front_matter_panics(
        toml in "((\\[(data|run|line|example|sweep|facts)(\\.[déx])?\\]|\
                 (data|run|gate|generate|train|held_out|hold_out|flip|weights|x|y|seeds|start|title) = \
                 ('d'|'or'|'blobs'|\"é|-?[0-9]{1,22}|0\\.[0-9]{1,20}|nan|\\{\\}|\
                 \\[(\\[([01],){0,3}\\],){0,3}\\]?))\n){0,8}"
    ) {
        if let Err(problems) = spec::parse(&Source::new("study.md", &format!("+++\n{toml}+++\n"))) {
            prop_assert!(!problems.is_empty());
            for problem in problems {
                prop_assert!(problem.render(false).contains("study.md:"));
            }
        }
    }
}
