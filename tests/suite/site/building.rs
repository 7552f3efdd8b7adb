//! `build` and `check`: what is written, what is stale, and which names a page may have.

use std::fs::File;
use std::time::SystemTime;

use crate::support::{Run, Sandbox, assert_has, snapshot};

const APPLES: &str = "+++\ntitle = \"On apples\"\n+++\nApples are red.\n";
const PEARS: &str = "+++\ntitle = \"On pears\"\n+++\nPears are green.\n";

pub fn orchard() -> Sandbox {
    Sandbox::with(&[("templates/apples.md", APPLES), ("templates/pears.md", PEARS)])
}

pub fn built_orchard() -> Sandbox {
    let project = orchard();
    project.run(&[]).passes();
    project
}

#[test]
fn a_build_writes_pages_manifests_and_an_index() {
    let project = orchard();
    project.write("templates/.#apples.md", "+++");
    project.write("templates/notes.txt", "+++");
    assert_eq!(
        project.run(&[]).passes(),
        "wrote reports/apples.html\nwrote reports/pears.html\nwrote reports/index.html\n"
    );
    assert_eq!(
        project.names("reports"),
        ["apples.html", "apples.json", "index.html", "pears.html", "pears.json"]
    );
    assert_has(&project.read("reports/apples.html"), "Apples are red.");
    assert_eq!(project.run(&["check"]).passes(), "2 pages checked and up to date\n");
}

#[test]
fn the_manifest_names_its_source_and_digests_its_inputs() {
    let project = Sandbox::with(&[("templates/a.md", "abc")]);
    project.run(&[]).passes();
    let manifest = project.json("reports/a.json");
    assert_eq!(manifest["format"], 2);
    assert_eq!(manifest["source"], "templates/a.md");
    let sha256_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(
        manifest["inputs"],
        serde_json::json!([{ "path": "templates/a.md", "sha256": sha256_of_abc }])
    );
}

#[test]
fn unchanged_files_are_not_rewritten() {
    let project = built_orchard();
    let page = || File::options().write(true).open(project.path("reports/apples.html")).unwrap();
    page().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    project.edit("templates/pears.md", "green", "yellow");
    assert_eq!(
        project.run(&[]).passes(),
        "wrote reports/pears.html\n  templates/pears.md changed\n1 page already up to date\n"
    );
    assert_eq!(page().metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn the_index_lists_the_whole_folder_however_it_was_built() {
    let project = orchard();
    project.write("piecemeal/mine.html", "<p>Not a report.</p>");
    for file in ["templates/pears.md", "templates/apples.md"] {
        project.run(&["build", file, "--out", "piecemeal"]).passes();
    }
    project.run(&["--out", "whole"]).passes();
    let index = project.read("piecemeal/index.html");
    assert_eq!(index, project.read("whole/index.html"));
    assert!(index.contains("On apples") && index.contains("On pears") && !index.contains("mine"));
}

#[test]
fn every_spelling_of_a_path_is_the_same_source() {
    let project = built_orchard();
    let absolute = project.path("templates/apples.md");
    let spellings =
        ["./templates/apples.md", "reports/../templates/apples.md", absolute.to_str().unwrap()];
    let summary = project.run(&[&["build"], &spellings[..]].concat()).passes();
    assert_eq!(summary, "1 page already up to date\n");
}

#[test]
fn a_write_up_outside_the_project_leaves_no_absolute_path() {
    let project = Sandbox::with(&[("../elsewhere/apples.md", APPLES)]);
    let absolute = project.path("../elsewhere/apples.md").canonicalize().unwrap();
    project.run(&["build", absolute.to_str().unwrap()]).passes();
    assert_eq!(project.json("reports/apples.json")["source"], "../elsewhere/apples.md");
}

#[test]
fn odd_file_names_are_escaped_in_links_and_marks() {
    let file = "templates/a b#c%20é--.md";
    let project = Sandbox::with(&[(file, APPLES)]);
    project.run(&[]).passes();
    assert_has(&project.read("reports/index.html"), "href=\"a%20b%23c%2520%C3%A9--.html\"");
    project.edit(file, "red", "crisp");
    project.run(&[]).passes();
    project.run(&["check"]).passes();
}

#[test]
fn many_pages_are_the_same_on_any_number_of_threads() {
    let project = Sandbox::with(&[]);
    for page in 0..40 {
        project.write(&format!("templates/page{page}.md"), APPLES);
    }
    let [one, four] = ["1", "4"].map(|threads| {
        let mut build = project.command(&["--out", threads]);
        assert_has(&Run::of(build.env("RAYON_NUM_THREADS", threads)).passes(), "20 more pages");
        project.contents(threads)
    });
    assert_eq!(one.len(), 81);
    assert_eq!(one, four);
}

#[test]
fn index_md_and_colliding_names_are_refused_together() {
    let project = orchard();
    for file in ["templates/Index.md", "drafts/apples.md", "drafts/Pears.md"] {
        project.write(file, APPLES);
    }
    let files = "templates/Index.md templates/apples.md templates/pears.md drafts/apples.md drafts/Pears.md";
    let args: Vec<&str> = ["build"].into_iter().chain(files.split(' ')).collect();
    snapshot("site", "names", &project.run(&args).fails(2));
    assert!(!project.path("reports").exists());
}

#[test]
fn a_name_collides_with_a_page_already_in_the_folder() {
    let project = built_orchard();
    project.write("drafts/Pears.md", PEARS);
    project.run(&["build", "drafts/Pears.md"]).fails_saying(2, "and reports/pears.html collide");
}

#[test]
fn check_reports_every_kind_of_staleness_and_writes_nothing() {
    let project = orchard();
    for name in ["figs", "limes", "plums", "quinces"] {
        project.write(&format!("templates/{name}.md"), "Some fruit.\n");
    }
    project.run(&[]).passes();
    project.edit("templates/apples.md", "red", "crisp");
    project.edit("reports/pears.html", "Pears are green", "Pears are blue");
    project.remove("reports/figs.json");
    project.write("reports/limes.html", "Mine now.");
    project.remove("templates/plums.md");
    let before = project.contents("reports");
    snapshot("site", "stale", &project.run(&["check"]).fails(1));
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn check_covers_the_index_the_theme_and_a_missing_folder() {
    let project = orchard();
    project.run(&["check"]).fails_saying(1, "reports/apples.html is missing");
    assert!(!project.path("reports").exists());
    project.run(&[]).passes();
    project.edit("reports/index.html", "On pears", "On quinces");
    project.run(&["check"]).fails_saying(1, "reports/index.html differs");
    project.write("templates/theme/style.css", "p { color: teal }");
    project.run(&["check"]).fails_saying(1, "templates/theme/style.css is a new input");
}

#[test]
fn bad_input_outranks_staleness() {
    let project = built_orchard();
    project.edit("templates/apples.md", "red", "crisp");
    project.edit("templates/pears.md", "title", "titel");
    let errors = project.run(&["check"]).fails(2);
    assert_has(&errors, "unknown key `titel`");
    assert_has(&errors, "reports/apples.html differs");
}

#[test]
fn a_page_whose_write_up_is_gone_is_kept_but_fails_the_check() {
    let project = built_orchard();
    project.remove("templates/pears.md");
    assert_has(&project.run(&[]).passes(), "kept reports/pears.html, whose write-up is gone");
    project.remove("reports/pears.html");
    project.run(&["check"]).fails_saying(1, "reports/pears.json was built from templates/pears.md");
    project.remove("reports/pears.json");
    project.run(&[]).passes();
    project.run(&["check"]).passes();
    project.remove("templates/apples.md");
    project.run(&["check"]).fails_saying(1, "templates/apples.md, which is gone");
}

#[test]
fn a_checkout_with_crlf_line_ends_passes() {
    let project = orchard();
    project.write("templates/theme/style.css", "p {\n  color: teal\n}\n");
    project.run(&[]).passes();
    for folder in ["templates", "templates/theme", "reports"] {
        for (name, text) in project.contents(folder) {
            if let Some(text) = text {
                project.write(&format!("{folder}/{name}"), text.replace('\n', "\r\n"));
            }
        }
    }
    project.run(&["check"]).passes();
    assert_eq!(project.run(&[]).passes(), "2 pages already up to date\n");
}

#[test]
fn line_ends_change_only_in_text() {
    for (bytes, expected) in [
        (&b"\r\na\r\n\r\nb\rc\r\r\nd"[..], &b"\na\n\nb\rc\r\nd"[..]),
        (b"a\r\n", b"a\n"),
        (b"a\r\n\0", b"a\r\n\0"),
    ] {
        let mut bytes = bytes.to_vec();
        report::project::normalise_line_ends(&mut bytes);
        assert_eq!(bytes, expected);
    }
}

#[test]
fn a_byte_order_mark_is_dropped_and_other_encodings_are_refused() {
    let project = Sandbox::with(&[("templates/a.md", &format!("\u{feff}{APPLES}"))]);
    project.run(&[]).passes();
    assert_eq!(project.json("reports/a.json")["title"], "On apples");
    project.write("templates/a.md", b"Fine.\nCaf\xe9\n");
    project.run(&[]).fails_saying(2, "templates/a.md:2:4");
}

#[test]
fn a_manifest_from_a_newer_version_is_left_alone() {
    let project = built_orchard();
    project.edit("reports/pears.json", "\"format\": 2", "\"format\": 3");
    for args in [&["build"][..], &["check"], &["build", "templates/apples.md"]] {
        project.run(args).fails_saying(2, "reports/pears.json has format 3");
    }
}
