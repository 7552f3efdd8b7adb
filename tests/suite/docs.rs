//! The docs' examples build, and their lists are complete.

use std::fs;
use std::path::{Path, PathBuf};

use report::template::{FILTERS, FUNCTIONS};
use serde_json::Value;

use crate::support::{Sandbox, assert_has};
use crate::write_ups::words;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn read(relative: impl AsRef<Path>) -> String {
    fs::read_to_string(path("").join(relative)).unwrap().replace("\r\n", "\n")
}

/// Each fenced block that opens with `info`.
pub fn blocks(doc: &str, info: &str) -> Vec<String> {
    read(doc)
        .split(&format!("```{info}\n"))
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0.to_owned())
        .collect()
}

fn project(write_up: &str) -> Sandbox {
    let [scores, losses] =
        ["scores.csv", "losses.csv"].map(|name| read(format!("templates/study/{name}")));
    Sandbox::with(&[
        ("templates/study.md", write_up),
        ("templates/scores.csv", &scores),
        ("templates/losses.csv", &losses),
        ("templates/references.bib", &read("templates/study/references.bib")),
        ("templates/network.png", "A picture."),
    ])
}

#[test]
fn the_examples_in_the_guide_build() {
    for doc in ["docs/writing.md", "docs/papers.md", "docs/analysis.md"] {
        let examples = blocks(doc, "markdown");
        assert!(examples.len() > 3);
        // Each fragment continues the first example.
        project(&examples.join("\n")).run(&[]).passes();
    }
    let examples = blocks("docs/writing.md", "markdown");
    let [refused] = &blocks("docs/writing.md", "markdown refused")[..] else {
        panic!("there is one refused example")
    };
    project(&format!("{}\n{refused}", examples[0])).run(&[]).fails_saying(1, "a typed verdict");
}

#[test]
fn new_results_fail_the_worked_example() {
    let project = project(&blocks("docs/writing.md", "markdown")[0]);
    project.run(&[]).passes();
    assert_has(&words(&project.read("reports/study.html")), "The wide network scores 88.9%");

    project.edit("templates/scores.csv", "Zigzag,Wide,0,0.843", "Zigzag,Wide,0,0.1");
    project
        .run(&["check"])
        .fails_saying(1, "this claim is false: \"beats the linear model by over 5 points\"");
}

#[test]
fn the_readme_shows_a_real_message() {
    let project = Sandbox::with(&[
        ("templates/study.md", &blocks("README.md", "markdown")[0]),
        ("templates/test.json", r#"{"p": 0.36}"#),
    ]);
    project.run(&[]).passes();
    project.edit("templates/test.json", "0.36", "0.0301");
    project.run(&["check"]).fails_saying(1, &blocks("README.md", "text")[0]);
}

fn keys(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| keys(item, found)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| {
            found.push(name.clone());
            keys(field, found);
        }),
        _ => {}
    }
}

#[test]
fn the_reference_names_every_fact_function_and_filter() {
    let project = Sandbox::with(&[
        (
            "templates/t.csv",
            "id,a,kind\n1,0.5,p\n2,1.5,q\n3,2.5,p\n4,3.5,q\n5,,q\n6,0.1,p\n7,0.7,q\n",
        ),
        (
            "templates/study.md",
            "+++\n[data.d]\ngenerate = \"blobs\"\npoints = 12\ngap = 9\nhold_out = 2\n[data.t]\nfile = \"t.csv\"\nlabel = \"kind\"\n\
             [run.r]\ndata = \"d\"\nfolds = 2\n[run.t]\ndata = \"t\"\nmax_epochs = 2\n[line.l]\ndata = \"d\"\nweights = [1, 1]\nbias = 0\n\
             [example.e]\nweights = [1, 1]\nbias = 0\nx = [1, 1]\ny = -1\n[sweep.s]\nrun = \"r\"\nseeds = 2\n+++\n",
        ),
    ]);
    let facts = project
        .run(&[
            "facts",
            "templates/study.md",
            "[data.d, data.t, run.r, run.t, line.l, example.e, sweep.s]",
        ])
        .passes();
    let mut names: Vec<String> =
        FILTERS.all.iter().chain(FUNCTIONS.all).map(|builtin| builtin.name.to_owned()).collect();
    keys(&serde_json::from_str(&facts).unwrap(), &mut names);
    let reference = read("docs/reference.md") + &read("docs/perceptron.md");
    let code: Vec<&str> = reference
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|span| span.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    names.retain(|name| !code.contains(&name.as_str()));
    assert!(names.is_empty(), "docs/reference.md lacks {names:?}");
}

pub fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path
            .extension()
            .filter(|extension| *extension == "rs")
            .map(|_| path.to_owned())
            .into_iter()
            .collect(),
    }
}

#[test]
fn imports_go_down_the_list_of_modules() {
    let doc = read("docs/architecture.md");
    let rows = doc
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').nth(1).unwrap());
    let order: Vec<&str> = rows.flat_map(|names| names.split('`').skip(1).step_by(2)).collect();
    for file in sources(&path("src")) {
        let module = Path::new(file.strip_prefix(path("src")).unwrap().iter().next().unwrap())
            .file_stem()
            .unwrap();
        if module == "lib" || module == "main" {
            continue;
        }
        let own = order
            .iter()
            .position(|name| module == *name)
            .unwrap_or_else(|| panic!("{module:?} is not in the list"));
        for import in read(&file).split("crate::").skip(1) {
            let group = import.strip_prefix('{').map_or(vec![import], |group| {
                group.split_once('}').unwrap().0.split(',').collect()
            });
            for name in group
                .iter()
                .filter_map(|item| item.trim().split(|c: char| !c.is_alphanumeric()).next())
            {
                assert!(
                    !order[..own].contains(&name),
                    "{} imports `{name}`, which is above it",
                    file.display()
                );
            }
        }
    }
}
