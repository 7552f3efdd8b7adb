//! `report run --clean`.

use super::{append, fresh_chain, ran, single};
use crate::support::assert_has;

#[test]
fn it_makes_every_output_again_and_changes_nothing() {
    let project = fresh_chain();
    let state = || ["", "results", "reports"].map(|folder| project.contents(folder));
    let before = state();
    assert_eq!(ran(&project, &["--clean"]), ["train", "summary"]);
    assert_eq!(state(), before);

    append(&project, "data/a.txt", "0.25\n");
    let error = project.run(&["run", "--clean"]).fails(1);
    assert_has(&error, "results/runs.csv differs from what a clean run of step `train` makes");
    assert_has(&error, "line 4 in the clean run: 0.25");
    assert_eq!(state(), before);
}

#[test]
fn it_finds_what_an_ordinary_run_cannot() {
    for (command, words) in [
        ("cat in.txt unlisted.txt > out.txt", "holds only its declared inputs"),
        ("pwd > out.txt", "out.txt differs"),
        ("echo again >> out.txt; test -f unlisted.txt || rm out.txt", "does not make out.txt"),
        (
            "cp in.txt out.txt; echo deprecated >&2",
            "deprecated\nerror: step `only` wrote to standard error",
        ),
    ] {
        let project = single(command);
        project.write("unlisted.txt", "");
        ran(&project, &[]);
        project.run(&["run", "--clean"]).fails_saying(1, words);
    }
}

#[test]
fn a_noisy_step_may_write_to_standard_error() {
    let project = single("cp in.txt out.txt; echo progress >&2");
    ran(&project, &[]);
    append(&project, "report.toml", "noisy = true\n");
    assert_eq!(ran(&project, &["--clean"]), ["only"]);
    assert!(ran(&project, &[]).is_empty());
}
