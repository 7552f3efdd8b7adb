//! Which files are notebooks, and which of those give a page.

use serde_json::json;

use super::*;
use crate::support::{assert_has, snapshot};

#[test]
fn a_notebook_anywhere_in_the_project_is_built_once_by_name_and_never_changed() {
    let text = notebook(&[printing("mean()", "2.125"), prose("It is 2.125.")]);
    let project = Sandbox::with(&[("work/my analysis.ipynb", &text)]);
    project.run(&["build", "work/my analysis.ipynb"]).passes();
    assert_has(&project.read("reports/my analysis.html"), "<h1>my analysis</h1>");
    assert_eq!(project.read("work/my analysis.ipynb"), text);
    project.run(&["check"]).passes();
    project.run(&["facts", "work/my analysis.ipynb"]).fails_saying(2, "a notebook has no facts");
    project.edit("work/my analysis.ipynb", "\"2.125\"", "\"3.5\"");
    project.run(&["check"]).fails_saying(1, "it says 2.125, so write 3.500");
}

#[test]
fn a_saved_error_fails_unless_it_is_meant() {
    let error = json!({
        "output_type": "error", "ename": "KeyError", "evalue": "'age'",
        "traceback": ["\u{1b}[0;31mKeyError\u{1b}[0m", "no such column"],
    });
    let cell = code("rows['age']", &[error]);
    snapshot("notebook", "saved_error", &project(std::slice::from_ref(&cell)).run(&[]).fails(1));
    assert_has(
        &page(&[tagged(cell, "raises-exception")]),
        "<span class=\"ansi-red\">KeyError</span>\nno such column",
    );
}

#[test]
fn an_old_format_gets_the_command_that_converts_it() {
    let project = Sandbox::with(&[(FILE, r#"{"nbformat": 3, "metadata": {}, "worksheets": []}"#)]);
    project.run(&[]).fails_saying(
        2,
        "jupyter nbconvert --to notebook --nbformat 4 --inplace \"templates/study.ipynb\"",
    );
}

#[test]
fn a_broken_file_is_refused_with_its_place() {
    let whole = notebook(&[prose("Words.")]);
    let cases = [
        (whole.replace("  \"cells\"", "<<<<<<< HEAD\n  \"cells\""), "study.ipynb:2:1"),
        (whole[..whole.len() / 2].to_owned(), "EOF while parsing"),
        (whole.replace("markdown", "heading"), "unknown variant `heading`"),
        (String::new(), "not a Jupyter notebook"),
        ("{}".to_owned(), "missing field"),
    ];
    for (text, words) in cases {
        Sandbox::with(&[(FILE, &text)]).run(&[]).fails_saying(2, words);
    }
}

#[test]
fn colabs_and_kaggles_files_are_read() {
    let colab = r##"{"nbformat":4,"nbformat_minor":0,"metadata":{"colab":{"provenance":[]},"kernelspec":{"name":"python3"}},
        "cells":[{"metadata":{"id":"a","cellView":"form"},"source":["print(1)"],"execution_count":null,"cell_type":"code",
        "outputs":[{"output_type":"execute_result","execution_count":3,"data":{"text/plain":["'one'"],
        "application/vnd.google.colaboratory.intrinsic+json":{"type":"string"}}}]}]}"##;
    let kaggle = r##"{"metadata":{"kernelspec":{},"kernelspec":{}},"nbformat_minor":4,"nbformat":4,"cells":[
        {"cell_type":"markdown","source":"# Two","metadata":{},"attachments":null},
        {"cell_type":"code","source":"print(1)","metadata":{"_kg_hide-input":true},"execution_count":1,
        "outputs":[{"name":"stdout","text":"'one'\n","output_type":"stream"}]}]}"##;
    for text in [colab, kaggle] {
        let project = Sandbox::with(&[(FILE, text)]);
        project.run(&[]).passes();
        let page = project.read("reports/study.html");
        assert_has(&page, "Show the code");
        assert_has(&page, "&#39;one&#39;");
    }
}

#[test]
fn too_many_cells_are_refused() {
    project(&vec![prose(""); 10_001]).run(&[]).fails_saying(2, "the limit of 10,000 cells");
}
