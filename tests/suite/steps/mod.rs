//! Steps, through the binary. Their commands are for a Unix shell.
#![cfg(unix)]

mod clean;
mod declaring;
mod running;
mod staleness;
mod tutorial;

use crate::support::Sandbox;

const PLAN: &str = r#"[step.summary]
command = "sh summary.sh"
inputs = ["summary.sh", "results/runs.csv"]
outputs = ["results/summary.json"]

[step.train]
command = "sh train.sh"
inputs = ["train.sh", "data/*.txt"]
outputs = ["results/runs.csv"]
"#;

const PAGE: &str = "+++\nfacts.summary = { file = \"../results/summary.json\" }\n+++\n\n\
                    We made {{ facts.summary.runs }} runs.\n";

/// Two steps in a chain, declared in the wrong order, and a page that reads the end of it.
fn chain() -> Sandbox {
    Sandbox::with(&[
        ("report.toml", PLAN),
        ("data/a.txt", "0.5\n0.75\n"),
        ("train.sh", "(echo score; cat data/*.txt) > results/runs.csv\n"),
        (
            "summary.sh",
            "echo \"{\\\"runs\\\": $(grep -c '[.]' results/runs.csv)}\" > results/summary.json\n",
        ),
        ("templates/study.md", PAGE),
    ])
}

fn fresh_chain() -> Sandbox {
    let project = chain();
    project.run(&["run"]).passes();
    project
}

/// One step that must write `out.txt`, and no page.
fn single(command: &str) -> Sandbox {
    let plan = format!(
        "[step.only]\ncommand = '''{command}'''\ninputs = ['in.txt']\noutputs = ['out.txt']\n"
    );
    Sandbox::with(&[("report.toml", &plan), ("in.txt", "first\n")])
}

fn append(project: &Sandbox, path: &str, text: &str) {
    project.write(path, project.read(path) + text);
}

/// The steps that a successful `report run` started.
fn ran(project: &Sandbox, args: &[&str]) -> Vec<String> {
    let run = project.run(&[&["run"], args].concat());
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let names =
        run.stdout.lines().filter_map(|line| line.strip_prefix("running ")?.split(':').next());
    names.map(str::to_owned).collect()
}
