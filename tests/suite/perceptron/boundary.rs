//! The compiler knows the perceptron only as a source of facts, and by what those facts mean.

use std::fs;
use std::path::Path;

use crate::docs::{blocks, sources};
use crate::support::{Run, Sandbox};

#[test]
fn no_module_but_the_command_line_names_the_perceptron() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let names = ["perceptron", "run.main", "converged_epoch", "separability", ".separates"];
    let mut found = Vec::new();
    for file in sources(&src) {
        let relative = file.strip_prefix(&src).unwrap();
        if ["perceptron", "cli", "lib.rs"].iter().any(|allowed| relative.starts_with(allowed)) {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap().to_lowercase();
        let named = names.iter().filter(|name| text.contains(**name));
        found.extend(named.map(|name| format!("{}: {name}", relative.display())));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_examples_in_its_docs_build() {
    for doc in ["docs/perceptron.md", "docs/geometry.md"] {
        let example = &blocks(doc, "markdown")[0];
        Sandbox::with(&[("templates/study.md", example)]).run(&[]).passes();
    }
}

fn sweep(gate: &str, body: &str) -> Run {
    let write_up = format!(
        "+++\ndata.d.gate = '{gate}'\nrun.r = {{ data = 'd', shuffle = 0, max_epochs = 50 }}\n\
         sweep.s = {{ run = 'r', seeds = 5 }}\n+++\n{body}\n"
    );
    Sandbox::with(&[("templates/study.md", &write_up)]).run(&[])
}

#[test]
fn the_mistakes_of_seeds_that_gave_up_need_that_said() {
    for printed in [
        "{{ sweep.s.runs[0].mistakes }}",
        "{{ sweep.s.runs | mean('mistakes') }}",
        "{{ sweep.s.runs | map(attribute='mistakes') | max }}",
    ] {
        sweep("and", printed).passes();
        sweep("xor", printed).fails_saying(1, "not every seed converged");
        for said in ["{{ sweep.s.converged }}", "{{ describe(sweep.s) }}"] {
            sweep("xor", &format!("{printed}\n\n{said}")).passes();
        }
    }
}

#[test]
fn a_share_is_not_a_percentage() {
    for share in
        ["run.r.train.accuracy", "run.r.train.interval.low", "sweep.s.runs[0].train.accuracy"]
    {
        sweep("and", &format!("{{{{ {share} }}}}%")).fails_saying(1, "not a percentage");
    }
}
