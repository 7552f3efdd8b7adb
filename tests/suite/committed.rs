//! The project's own pages.

use std::fs;
use std::path::Path;

use crate::support::{Run, Sandbox, assert_has};
use crate::write_ups::words;

/// A clean folder with what the committed write-ups read, and no reports/.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for path in ["templates", "report.toml", "report.lock", "src/perceptron", "benches/results"] {
        copy(&sandbox, path);
    }
    sandbox
}

fn copy(sandbox: &Sandbox, relative: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(relative);
    if path.is_file() {
        return sandbox.write(relative, fs::read(path).unwrap());
    }
    for entry in fs::read_dir(path).unwrap() {
        copy(sandbox, &format!("{relative}/{}", entry.unwrap().file_name().to_str().unwrap()));
    }
}

fn built() -> Sandbox {
    let sandbox = checkout();
    sandbox.run(&[]).passes();
    sandbox
}

#[test]
fn the_committed_reports_are_a_fresh_build() {
    let committed = Sandbox::with(&[]);
    copy(&committed, "reports");
    let fresh = built();
    assert_eq!(committed.names("reports"), fresh.names("reports"));
    for name in fresh.names("reports") {
        let [old, new] = [&committed, &fresh]
            .map(|project| project.read(&format!("reports/{name}")).replace("\r\n", "\n"));
        assert!(old == new, "reports/{name} is stale: run `cargo run --bin report`");
    }
    // The exports, which lie among the docs.
    copy(&committed, "docs");
    for name in ["docs/study.md", "docs/performance.md"] {
        assert!(committed.read(name).replace("\r\n", "\n") == fresh.read(name), "{name} is stale");
    }
}

#[test]
fn the_write_ups_of_the_first_release_still_build() {
    let project = Sandbox::with(&[]);
    for path in ["templates/data", "src/perceptron", "tests/cases/released"] {
        copy(&project, path);
    }
    for name in project.names("tests/cases/released") {
        project.write(
            &format!("templates/{name}"),
            project.read(&format!("tests/cases/released/{name}")),
        );
    }
    assert_has(&project.run(&[]).passes(), "wrote reports/perceptron.html");
}

#[test]
fn the_bytes_do_not_depend_on_folder_time_zone_locale_or_threads() {
    let [first, second] = [("UTC", "C", "1"), ("Pacific/Chatham", "de_DE.UTF-8", "5")].map(
        |(zone, locale, threads)| {
            let sandbox = checkout();
            Run::of(sandbox.command(&[]).envs([
                ("TZ", zone),
                ("LC_ALL", locale),
                ("LANG", locale),
                ("RAYON_NUM_THREADS", threads),
            ]))
            .passes();
            sandbox.contents("reports")
        },
    );
    assert!(first == second);
}

#[test]
fn the_pages_are_small_and_show_the_reference_values() {
    let project = built();
    let [perceptron, lesson] =
        ["perceptron", "lesson"].map(|name| project.read(&format!("reports/{name}.html")));
    assert!(perceptron.len() < 150_000 && lesson.len() < 400_000);
    assert!(!perceptron.contains("<script") && !lesson.contains("<script"));

    let perceptron = words(&perceptron.replace("</td>", " "));
    for shown in [
        "1 8 -0.440 0.340 -0.040 2 0 -0.440 0.340 -0.040",
        "slope 1.294 and intercept 0.1176",
        "2 5 -11.800 8.200 -0.100 3 0 -11.800 8.200 -0.100",
        "it gets 13 of 16 right",
        "from 39.8% to 100%",
    ] {
        assert_has(&perceptron, shown);
    }
    let lesson = words(&lesson);
    for shown in [
        "1 × 1.5 + 0.5 × 2 + (-2) = 0.5",
        "slope of -2 and an intercept of 4",
        "= (0.1, -0.7)",
        "= -0.7",
        "(0.5, 0.5) lies in both",
    ] {
        assert_has(&lesson, shown);
    }
}

#[test]
fn a_changed_setting_gives_a_new_lesson_or_a_failed_claim() {
    let changed = |from: &str, to: &str| {
        let project = checkout();
        project.edit("templates/lesson.md", from, to);
        (project.run(&["build", "templates/lesson.md"]), project)
    };
    let (run, project) = changed("x = [1.5, 2]", "x = [0.5, 1]");
    run.passes();
    assert_has(
        &words(&project.read("reports/lesson.html")),
        "so the prediction is -1. The part is passed.",
    );
    changed("gate = \"xor\"", "gate = \"or\"").0.fails_saying(1, "this claim is false");
    changed("flip = 4", "flip = 0").0.fails_saying(1, "this claim is false");
}
