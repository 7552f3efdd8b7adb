//! A project that version 0.1.0 built, with a theme of its own and a manifest in format 1.

use std::fs;
use std::path::Path;

use super::review;
use crate::support::{Sandbox, assert_has};

fn released() -> Sandbox {
    let project = Sandbox::with(&[]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/format-1");
    for folder in ["templates", "templates/theme", "results", "reports"] {
        let entries = fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap);
        for file in entries.filter(|entry| entry.path().is_file()) {
            let path = format!("{folder}/{}", file.file_name().display());
            project.write(&path, fs::read(file.path()).unwrap());
        }
    }
    assert_eq!(project.json("reports/study.json")["format"], 1);
    project
}

#[test]
fn its_values_count_as_accepted() {
    let project = released();
    assert_eq!(review(&project), "");
    assert_eq!(project.json("reports/study.json")["format"], 2);
}

#[test]
fn edited_prose_and_unseen_data_ask_nothing() {
    let project = released();
    project.edit(
        "templates/study.md",
        "The loss was",
        "For {{ facts.runs | length }} runs, the loss was",
    );
    project.edit("templates/study.md", "Each run.", "The runs.");
    project.edit("results/test.json", "0.5", "0.5001");
    assert_eq!(review(&project), "");
}

#[test]
fn a_result_that_changed_before_the_upgrade_is_unread_until_it_is_put_back() {
    for (file, from, to, said) in [
        (
            "results/test.json",
            "0.3612345",
            "0.03",
            "The gap is [not significant → significant], with p = [0.3612345 → 0.03].",
        ),
        ("results/runs.csv", "0.85", "0.95", "elm scored [85% → 95%]."),
        ("results/runs.csv", "0.85\n", "0.85\nash,0.5\n", "A table changed"),
        ("templates/study.md", "\"or\"", "\"and\"", "A figure changed"),
    ] {
        let project = released();
        project.edit(file, from, to);
        for _ in 0..2 {
            let review = review(&project);
            assert_has(&review, said);
            assert!(!review.contains("digest"), "{review}");
        }
        project.edit(file, to, from);
        assert_eq!(review(&project), "");
    }
}

#[test]
fn a_list_that_a_claim_read_is_no_change() {
    let project = released();
    let (condition, text) = ("run.main.start.weights == [0, 0]", "It starts flat");
    let claim = format!("{{{{ claim({condition}, \"{text}\") }}}}\n\n## The test");
    project.edit("templates/study.md", "## The test", &claim);
    let mut manifest = project.json("reports/study.json");
    let values = serde_json::json!({ "run.main.start.weights": [0.0, 0.0] });
    let claim = serde_json::json!({ "text": text, "condition": condition, "holds": true, "values": values });
    manifest["claims"].as_array_mut().unwrap().push(claim);
    project.write("reports/study.json", manifest.to_string());
    assert_eq!(review(&project), "");
}

#[test]
fn a_value_that_this_version_moved_is_unread() {
    let project = released();
    let mut manifest = project.json("reports/study.json");
    manifest["facts"]["facts.test.loss | fixed(2)"] = "0.49".into();
    project.write("reports/study.json", manifest.to_string());
    assert_has(&review(&project), "The loss was [0.49 → 0.50].");
}

#[test]
fn a_fact_that_is_no_longer_printed_is_a_change() {
    let project = released();
    let mut manifest = project.json("reports/study.json");
    manifest["facts"]["row.shortlisted"] = "oak".into();
    project.write("reports/study.json", manifest.to_string());
    project.edit("results/test.json", "0.5", "0.5001");
    assert_has(&review(&project), "is gone: row.shortlisted");
}

#[test]
fn a_value_with_no_earlier_one_is_shown_in_its_sentence() {
    let project = released();
    let mut manifest = project.json("reports/study.json");
    manifest["facts"].as_object_mut().unwrap().remove("row.accuracy | percent #2").unwrap();
    project.write("reports/study.json", manifest.to_string());
    project.edit("results/test.json", "0.5", "0.5001");
    assert_has(&review(&project), "elm scored 85%.");
}
