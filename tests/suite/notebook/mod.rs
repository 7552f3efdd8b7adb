//! Notebooks, each made here from a few cells.

mod cleaning;
mod noise;
mod page;
mod reading;
mod steps;
mod ties;

use serde_json::{Value, json};

use crate::support::Sandbox;

const FILE: &str = "templates/study.ipynb";
/// One black pixel, and one white.
const PIXELS: [&str; 2] = [
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==",
];

fn prose(text: &str) -> Value {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    json!({"cell_type": "markdown", "metadata": {}, "source": lines})
}

fn code(source: &str, outputs: &[Value]) -> Value {
    json!({"cell_type": "code", "metadata": {}, "outputs": outputs, "source": source})
}

fn stream(name: &str, text: &str) -> Value {
    json!({"output_type": "stream", "name": name, "text": text})
}

fn printing(source: &str, text: &str) -> Value {
    code(source, &[stream("stdout", text)])
}

fn display(data: Value) -> Value {
    json!({"output_type": "display_data", "metadata": {}, "data": data})
}

fn tagged(mut cell: Value, tag: &str) -> Value {
    cell["metadata"]["tags"] = json!([tag]);
    cell
}

/// Code cells that have no count of their own ran in order.
fn notebook(cells: &[Value]) -> String {
    let mut cells = cells.to_vec();
    for (cell, count) in cells.iter_mut().zip(1..).filter(|(cell, _)| cell["cell_type"] == "code") {
        cell.as_object_mut().unwrap().entry("execution_count").or_insert(json!(count));
    }
    format!("{:#}\n", json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
}

fn project(cells: &[Value]) -> Sandbox {
    Sandbox::with(&[(FILE, &notebook(cells))])
}

/// The article on a built page, and all that the build said.
fn built(project: &Sandbox) -> (String, String) {
    let run = project.run(&[]);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let page = project.read("reports/study.html");
    let article = page.split_once("<article>").unwrap().1.split_once("</article>").unwrap().0;
    (article.to_owned(), run.stdout + &run.stderr)
}

fn page(cells: &[Value]) -> String {
    built(&project(cells)).0
}

/// A project whose first version was accepted, and whose second is built.
fn changed(before: &[Value], after: &[Value]) -> Sandbox {
    let project = project(before);
    built(&project);
    project.write(FILE, notebook(after));
    built(&project);
    project
}

/// What `check` says of the second version, if it fails.
fn review(before: &[Value], after: &[Value]) -> Option<String> {
    let run = changed(before, after).run(&["check"]);
    (run.code != Some(0)).then(|| run.fails(1))
}
