//! The commands on write-ups that read data: what changed, and which files they may read.

use serde_json::json;

use crate::serve::preview::Preview;
use crate::support::{Run, Sandbox, assert_has};

const STUDY: &str = r#"+++
[facts.trial]
file = "../results/trial.json"
+++
The score was {{ facts.trial.score }}, for {{ facts.trial.model }}.

It was {{ claim(facts.trial.loss < 1, "low", otherwise="high") }} in loss.
It {{ claim(facts.trial.score > 0.5, "did well") }}.
"#;

const TRIAL: &str = "{\n\"score\": 0.75,\n\"loss\": 0.5,\n\"model\": \"oak\"\n}\n";

fn built_study() -> Sandbox {
    let project = Sandbox::with(&[("templates/study.md", STUDY), ("results/trial.json", TRIAL)]);
    project.run(&[]).passes();
    project
}

#[test]
fn a_changed_input_is_stale_even_if_no_fact_moves_but_line_ends_are_no_change() {
    let project = built_study();
    project.edit("results/trial.json", "\n", "\r\n");
    project.run(&["check"]).passes();
    project.edit("results/trial.json", "{", "{ ");
    project.run(&["check"]).fails_saying(1, "results/trial.json changed");
}

#[test]
fn a_false_claim_keeps_the_last_page_and_is_annotated_on_its_line() {
    let project = built_study();
    let before = project.contents("reports");
    project.edit("results/trial.json", "0.75", "0.25");
    for command in ["build", "check"] {
        let run = Run::of(project.command(&[command]).env("GITHUB_ACTIONS", "true"));
        let errors: Vec<_> =
            run.stdout.lines().filter(|line| line.starts_with("::error")).collect();
        assert!(
            matches!(errors[..], [only] if only.contains("file=templates/study.md,line=8,")),
            "{run:?}"
        );
        run.fails(1);
    }
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn text_from_data_cannot_steer_the_terminal() {
    let project = built_study();
    let escaped = r"\u001b[2J\u009b\u007f\u202eé";
    project.edit("results/trial.json", "oak", escaped);
    let printed = project.run(&["facts", "templates/study.md", "facts.trial.model"]).passes();
    assert_eq!(printed, format!("\"{escaped}\"\n"));
    let review = project.run(&[]).fails(0);
    assert_has(&review, "é");
    assert!(!review.contains(['\x1b', '\u{9b}', '\x7f', '\u{202e}']));
}

#[test]
fn facts_prints_json_and_writes_nothing() {
    let project = Sandbox::with(&[("templates/study.md", STUDY), ("results/trial.json", TRIAL)]);
    let printed = project.run(&["facts", "templates/study.md", "-facts.trial.score"]).passes();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), json!(-0.75));
    assert_eq!(project.names(""), ["results", "templates"]);
}

#[test]
fn data_must_be_a_regular_file_inside_the_project() {
    let project = built_study();
    project.write("../private.json", TRIAL);
    project.write("results/folder.json/file", "");
    let absolute = project.path("results/trial.json");
    let mut cases = vec![
        ("../../private.json", "leads outside the project"),
        ("../results/folder.json", "is not a regular file"),
        ("../results/trail.json", "did you mean `trial.json`?"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../..", project.path("results/link")).unwrap();
        cases.push(("../results/link/private.json", "leads outside the project"));
        cases.push((absolute.to_str().unwrap(), "is an absolute path"));
    }
    for (path, message) in cases {
        project.write("templates/study.md", STUDY.replace("../results/trial.json", path));
        let errors = project.run(&[]).fails(2);
        assert_has(&errors, message);
        assert_has(&errors, "templates/study.md:3");
    }
}

#[test]
fn a_write_up_outside_the_project_reads_its_own_folder() {
    let study = STUDY.replace("../results/", "");
    let project = Sandbox::with(&[("../paper/study.md", &study), ("../paper/trial.json", TRIAL)]);
    project.run(&["build", "../paper/study.md"]).passes();
    assert_eq!(project.json("reports/study.json")["inputs"][1]["path"], "../paper/trial.json");
}

#[test]
fn the_preview_follows_a_data_file_that_was_missing() {
    let project = Sandbox::with(&[("templates/study.md", STUDY)]);
    let preview = Preview::start(&project);
    preview.wait_for("/study.html", "cannot read");
    project.write("results/trial.json", TRIAL);
    preview.wait_for("/study.html", "oak");
    project.edit("results/trial.json", "oak", "birch");
    preview.wait_for("/study.html", "birch");
    std::fs::remove_dir_all(project.path("results")).unwrap();
    preview.wait_for("/study.html", "cannot read");
    project.write("results/trial.json", TRIAL);
    preview.wait_for("/study.html", "oak");
}
