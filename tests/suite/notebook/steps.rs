//! A notebook that a step makes. scripts/check-jupyter does the same with the real Jupyter.
#![cfg(unix)]

use super::*;

const PLAN: &str = r#"[step.execute]
command = "mkdir -p templates && sed \"s/TIME/$$/; s/SCORE/$SCORE/\" source.ipynb > templates/study.ipynb"
inputs = ["source.ipynb"]
outputs = ["templates/study.ipynb"]
"#;

fn run(project: &Sandbox, args: &[&str], score: &str) -> crate::support::Run {
    crate::support::Run::of(project.command(args).env("SCORE", score))
}

fn executed() -> Sandbox {
    let source = notebook(&[printing("fit()", "Wall time: TIME ms\nscore SCORE")]);
    let project = Sandbox::with(&[("report.toml", PLAN), ("source.ipynb", &source)]);
    assert_eq!(run(&project, &["run"], "0.91").code, Some(0));
    project
}

#[test]
fn a_clean_run_compares_results_and_not_timings() {
    let project = executed();
    assert_eq!(run(&project, &["run", "--clean"], "0.91").code, Some(0));
    run(&project, &["run", "--clean"], "0.85")
        .fails_saying(1, "in the clean run, cell 1 has: score 0.85");
}

#[test]
fn a_notebook_from_a_stale_step_gives_no_page() {
    let project = executed();
    project.edit("source.ipynb", "fit()", "fit(seed=2)");
    project.run(&[]).fails_saying(1, "source.ipynb changed since templates/study.ipynb was made");
}
