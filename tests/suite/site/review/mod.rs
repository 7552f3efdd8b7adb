//! Review: a page whose results changed is unread until it is accepted.

mod accepting;
mod changes;
mod first_format;
mod property;
mod showing;

use crate::support::Sandbox;

const FRONT: &str = "+++
facts.test = { file = \"../results/test.json\" }
facts.runs = { file = \"../results/runs.csv\" }
+++
";
const TEST: &str = r#"{"p": 0.36, "a": 0.75, "b": 0.25, "model": "oak", "unused": 1}"#;
const RUNS: &str = "model,seed,accuracy\noak,1,0.91\noak,2,0.93\nelm,1,0.85\n";
const DRAWING: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"><circle r=\"1\"/></svg>";
const BANNER: &str = "This page is unread";

/// A project whose one page has been built, and so accepted.
fn accepted(body: &str) -> Sandbox {
    let project = Sandbox::with(&[
        ("templates/study.md", &format!("{FRONT}{body}\n")),
        ("results/test.json", TEST),
        ("results/runs.csv", RUNS),
        ("results/box.svg", DRAWING),
        ("results/leaf.svg", &DRAWING.replace("circle", "ellipse")),
        ("results/train.py", "rate = 0.1\nfit(rate)\n"),
    ]);
    project.run(&[]).passes();
    project
}

/// Builds, and gives what there is to reread. The page, the manifest and `check` must all agree.
#[track_caller]
fn review(project: &Sandbox) -> String {
    let review = project.run(&[]).fails(0);
    let is_unread = !review.is_empty();
    assert_eq!(project.read("reports/study.html").contains(BANNER), is_unread, "{review}");
    assert_eq!(project.json("reports/study.json")["unread"], is_unread);
    assert_eq!(project.run(&["check"]).code, Some(i32::from(is_unread)), "{review}");
    review
}
