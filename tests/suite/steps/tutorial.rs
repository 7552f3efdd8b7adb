//! What a newcomer does first. These run Python, so `.ci/run` asks for them.

use crate::support::{Sandbox, assert_has};

/// Takes each fenced block in turn, as a reader would: saves a file, edits one, or runs commands.
#[test]
#[ignore = "needs Python"]
fn the_tutorial_shows_what_really_happens() {
    let tutorial = include_str!("../../../docs/tutorial.md").replace("\r\n", "\n");
    let parts: Vec<&str> = tutorial.split("\n```").collect();
    let (project, mut commands) = (Sandbox::with(&[]), 0);
    for pair in parts.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        // The last code span before a block names its file.
        let file = || pair[0].rsplit('`').nth(1).unwrap();
        match language {
            "console" => {
                for session in format!("\n{block}").split("\n$ report ").skip(1) {
                    follow(&project, session);
                    commands += 1;
                }
            }
            "diff" => {
                let (old, new) = block[1..].split_once("\n+").unwrap();
                project.edit(file(), old, new);
            }
            _ => project.write(file(), format!("{block}\n")),
        }
    }
    assert!(commands > 5);
}

/// The lines shown must be printed in that order. A `…` stands for those left out.
fn follow(project: &Sandbox, session: &str) {
    let (arguments, shown) = session.split_once('\n').unwrap();
    let run = project.run(&arguments.split(' ').collect::<Vec<_>>());
    let printed = run.stdout + &run.stderr;
    let mut lines = printed.lines();
    for line in shown.lines().filter(|line| *line != "…") {
        assert!(lines.any(|next| next == line), "no {line:?} in:\n{printed}");
    }
    assert_eq!(run.code, Some(i32::from(shown.contains("error: "))), "{printed}");
}

#[test]
#[ignore = "needs Python"]
fn a_new_experiment_runs_and_its_claim_fails_as_its_comment_promises() {
    let project = Sandbox::with(&[]);
    project.run(&["new", "study", "--step"]).passes();
    for command in [&["run"][..], &["check"], &["run", "--clean"]] {
        project.run(command).passes();
    }
    assert_has(&project.read("reports/study.html"), "made by step “experiment”");
    project.edit("experiment.py", "OUTLIERS = 0.1", "OUTLIERS = 0");
    project.run(&["run"]).fails_saying(1, "this claim is false");
}
