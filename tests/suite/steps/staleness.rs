//! Which pages a stale step stops.

use std::fs::File;
use std::os::unix::fs::symlink;
use std::time::UNIX_EPOCH;

use super::{append, chain, fresh_chain, ran, single};
use crate::serve::preview::Preview;
use crate::support::{Sandbox, assert_has, snapshot};

#[test]
fn the_error_names_the_chain() {
    let project = fresh_chain();
    append(&project, "train.sh", "# A remark.\n");
    let error = project.run(&["check"]).fails(1);
    assert_eq!(project.run(&[]).fails(1), error);
    snapshot("steps", "chain", &error);
}

#[test]
fn each_kind_of_difference_is_caught() {
    type Change = fn(&Sandbox);
    let changes: [(Change, &str); 8] = [
        (
            |p| p.edit("data/a.txt", "0.5", "0.6"),
            "data/a.txt changed since results/runs.csv was made",
        ),
        (|p| p.write("data/b.txt", ""), "data/b.txt became an input"),
        (|p| p.edit("report.toml", ", \"data/*.txt\"", ""), "data/a.txt stopped being an input"),
        (
            |p| p.edit("report.toml", "sh train", "sh -e train"),
            "the command of step `train` changed",
        ),
        (|p| p.edit("results/summary.json", "2", "3"), "changed since step `summary` made it"),
        (
            |p| p.remove("results/runs.csv"),
            "results/runs.csv, which step `train` makes, is missing",
        ),
        (|p| p.remove("results/summary.json"), "which step `summary` makes, is missing"),
        (|p| p.remove("report.lock"), "has never been run"),
    ];
    for (change, words) in changes {
        let project = fresh_chain();
        change(&project);
        project.run(&["check"]).fails_saying(1, words);
        assert!(!ran(&project, &[]).is_empty());
    }
    chain().run(&[]).fails_saying(1, "step `summary`, which makes results/summary.json, has never");
}

#[test]
fn dates_line_ends_and_litter_change_nothing() {
    let project = fresh_chain();
    for path in [
        "report.toml",
        "report.lock",
        "train.sh",
        "data/a.txt",
        "results/runs.csv",
        "results/summary.json",
    ] {
        project.write(path, project.read(path).replace('\n', "\r\n"));
    }
    File::open(project.path("results/runs.csv")).unwrap().set_modified(UNIX_EPOCH).unwrap();
    project.write("data/.#a.txt", "An editor's lock.");
    project.run(&["check"]).passes();
    assert!(ran(&project, &[]).is_empty());
}

#[test]
fn a_large_file_has_the_digest_that_a_page_gives_it() {
    // Lines of three bytes put a CRLF across the end of a chunk of any power of two.
    let text = "1\r\n".repeat(400_000);
    for (content, is_text) in [(format!("x\r\n{text}\r"), true), (format!("{text}\0"), false)] {
        let project = single("cp in.txt out.txt");
        project.write("in.txt", &content);
        ran(&project, &[]);
        if is_text {
            project.write("templates/a.md", "+++\nfacts.a = { file = '../out.txt' }\n+++\n");
            project.run(&[]).passes();
        }
        project.write("in.txt", content.replace("\r\n", "\n"));
        assert_eq!(ran(&project, &[]).is_empty(), is_text);
    }
}

#[test]
fn images_links_and_listings_are_held_to_their_steps() {
    let project = fresh_chain();
    append(
        &project,
        "report.toml",
        "[step.draw]\ncommand = 'cp in.svg figures/a.svg'\ninputs = ['in.svg']\noutputs = ['figures/']\n",
    );
    project.write("in.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    symlink("../results/runs.csv", project.path("templates/runs.csv")).unwrap();
    project.write("templates/image.md", "![A drawing](../figures/a.svg)\n");
    project.write("templates/link.md", "+++\nfacts.runs = { file = 'runs.csv' }\n+++\n");
    project.write("templates/code.md", "{{ listing('../train.sh') }}\n");
    project.write(
        "templates/raw.md",
        "+++\nfacts.raw = { file = '../data/a.txt', header = false }\n+++\n",
    );
    ran(&project, &[]);
    assert_has(&project.read("reports/link.html"), "made by step “train”");
    assert_has(&project.read("reports/raw.html"), "no step is declared that makes it");

    let stopped = || {
        let mut pages = vec!["code", "image", "link", "raw"];
        pages.retain(|page| {
            project.run(&["build", &format!("templates/{page}.md")]).code != Some(0)
        });
        pages
    };
    append(&project, "data/a.txt", "0.1\n");
    assert_eq!(stopped(), ["link"]);
    append(&project, "train.sh", "# A remark.\n");
    assert_eq!(stopped(), ["code", "link"]);
    append(&project, "in.svg", "\n");
    assert_eq!(stopped(), ["code", "image", "link"]);
}

#[test]
fn the_diagnosis_of_a_stale_table_is_refused() {
    let project = single("cp in.txt out.txt");
    project.write("in.txt", "size,kind\n1.5,a\n2.5,a\n7.5,b\n9.5,b\n");
    ran(&project, &[]);
    let diagnose = || project.run(&["data", "out.txt", "--label", "kind"]);
    diagnose().passes();
    append(&project, "in.txt", "8.5,b\n");
    diagnose().fails_saying(1, "in.txt changed since out.txt was made");
}

#[test]
fn a_script_in_the_command_counts_even_if_it_is_not_listed() {
    let project = chain();
    project.edit("report.toml", "[\"train.sh\", ", "[");
    ran(&project, &[]);
    append(&project, "train.sh", "# A remark.\n");
    project.run(&["check"]).fails_saying(1, "train.sh changed since");
}

#[test]
fn external_inputs_are_checked_only_where_they_exist() {
    let project = chain();
    project.edit("report.toml", ", \"data/*.txt\"]", "]\nexternal = [\"data/*.txt\"]");
    project.write("../store/b.txt", "0.25\n");
    symlink("../../store/b.txt", project.path("data/b.txt")).unwrap();
    ran(&project, &[]);
    project.remove("data/a.txt");
    project.run(&["check"]).passes();
    // Recording on a machine that lacks the file keeps what is known of it.
    ran(&project, &["--record", "--force"]);
    project.write("data/a.txt", "0.5\n0.75\n");
    project.run(&["check"]).passes();
    project.write("../store/b.txt", "0.3\n");
    project.run(&["check"]).fails_saying(1, "data/b.txt changed since");
}

#[test]
fn the_preview_shows_a_stale_step_and_never_runs_it() {
    let project = fresh_chain();
    let (preview, lock) = (Preview::start(&project), project.read("report.lock"));
    preview.wait_for("/study.html", "We made");
    project.write("data/b.txt", "0.25\n");
    preview.wait_for("/study.html", "data/b.txt became an input");
    append(&project, "train.sh", "# A remark.\n");
    preview.wait_for("/study.html", "train.sh changed since");
    assert_eq!(project.read("report.lock"), lock);
    ran(&project, &[]);
    preview.wait_for("/study.html", "We made");
}

#[test]
fn a_page_is_not_built_from_outside_its_project() {
    let project = Sandbox::with(&[("paper/report.toml", ""), ("paper/templates/a.md", "Words.")]);
    project.run(&["build", "paper/templates/a.md"]).fails_saying(2, "run `report` in paper");
}

#[test]
fn a_script_in_another_folder_is_watched_and_the_pages_are_not() {
    let project = chain();
    project.write("src/more.sh", "true");
    project.edit(
        "report.toml",
        "sh train.sh",
        "(cd src && sh more.sh) && sh last.sh && sh train.sh",
    );
    project.edit("report.toml", "[\"summary.sh\",", "[\"**/*.json\", \"summary.sh\",");
    project.write("settings.json", "{}");
    project.write("last.sh", "true");
    project.run(&["run"]).passes();
    project.run(&["check"]).passes();
    project.write("src/more.sh", "true # changed");
    project.run(&["check"]).fails_saying(1, "src/more.sh changed since");
    project.write("last.sh", "true # changed");
    project.run(&["check"]).fails_saying(1, "last.sh changed since");
}

#[test]
fn an_external_input_that_a_run_did_not_find_is_named() {
    let project = chain();
    project.edit("report.toml", "*.txt\"]", "*.txt\"]\nexternal = [\"bgi/\"]");
    project.run(&["run"]).fails_saying(0, "bgi matches no file");
}

#[test]
fn a_page_cannot_go_on_reading_an_output_that_was_renamed() {
    let project = fresh_chain();
    for file in ["report.toml", "summary.sh"] {
        project.edit(file, "results/summary.json", "results/counts.json");
    }
    let words = "reads results/summary.json, which step `summary` no longer makes";
    for command in [&["check"][..], &["run"], &["run", "--force"], &["check"]] {
        project.run(command).fails_saying(1, words);
    }
    project.run(&["run", "summary", "--record", "--force"]).passes();
    project.run(&["check"]).passes();
}

#[test]
fn a_conflict_in_a_manifest_is_not_mended_by_deleting_it() {
    let project = fresh_chain();
    project.write(
        "reports/study.json",
        format!("<<<<<<< HEAD\n{}", project.read("reports/study.json")),
    );
    project.run(&[]).fails_saying(2, "take either side whole");
}
