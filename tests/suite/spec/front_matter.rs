//! Front matter: each file in tests/cases/spec is refused.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::cli::SOURCES;
use report::diagnostic::{Diagnostic, Source};
use report::facts::Declared;
use report::spec::Spec;

use crate::support::{Sandbox, snapshot};

fn try_parse(text: &str) -> Result<Spec, Vec<Diagnostic>> {
    Declared::parse(&Source::new("study.md", text), SOURCES).map(|found| Spec::clone(&found.spec))
}

fn parse(text: &str) -> Spec {
    try_parse(text).unwrap()
}

#[test]
fn a_date_is_kept_as_written_and_the_language_has_a_default() {
    let spec = parse("+++\ndate = 2031-05-17\n+++\n");
    assert_eq!([spec.date.unwrap().value, spec.language], ["2031-05-17", "en"]);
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
    let problems = try_parse(&text).unwrap_err();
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
        if let Err(problems) = try_parse(&format!("+++\n{toml}+++\n")) {
            prop_assert!(!problems.is_empty());
            for problem in problems {
                prop_assert!(problem.render(false).contains("study.md:"));
            }
        }
    }
}
