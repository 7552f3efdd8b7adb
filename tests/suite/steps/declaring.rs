//! What `report.toml` may say.

use std::os::unix::fs::symlink;

use super::{chain, fresh_chain, ran};
use crate::support::{Sandbox, assert_has, snapshot};

#[test]
fn a_bad_declaration_exits_2_with_its_line() {
    let mut errors = String::new();
    for (from, to, line) in [
        ("\"data/*.txt\"", "\"results/summary.json\"", 3),
        ("\"data/*.txt\"", "\"results/runs.csv\"", 8),
        ("[\"results/runs.csv\"]", "[\"./results/../results/summary.json\"]", 9),
        ("[\"results/runs.csv\"]", "[\"results\"]", 9),
        ("data/*.txt", "data/*.csv", 8),
        ("data/*.txt", "../data/a.txt", 8),
        ("data/*.txt", "/data/a.txt", 8),
        ("data/*.txt", "away/*.txt", 8),
        ("data/*.txt", "data\\\\a.txt", 8),
        ("data/*.txt", "data/**.txt", 8),
        ("[\"results/runs.csv\"]", "[\"report.lock\"]", 9),
        ("[\"results/runs.csv\"]", "[]", 6),
        ("[\"results/runs.csv\"]", "\"results/runs.csv\"", 9),
        ("inputs = [\"train", "input = [\"train", 8),
        ("command = \"sh train.sh\"", "", 6),
        ("sh train.sh", " ", 7),
        ("step.train", "step.\"--force\"", 6),
        ("step.train", "step.summary", 6),
    ] {
        let project = chain();
        project.write("../data/a.txt", "Outside.");
        symlink("../data", project.path("away")).unwrap();
        project.edit("report.toml", from, to);
        let error = project.run(&["run"]).fails(2);
        assert_has(&error, &format!("report.toml:{line}:"));
        assert_eq!(project.run(&["check"]).fails(2), error);
        assert!(!project.path("results").exists());
        errors += &format!("{error}\n");
    }
    snapshot("steps", "declarations", &errors);
}

#[test]
fn a_damaged_or_newer_lock_is_refused_and_kept() {
    for (to, words) in [("<<<<<<< HEAD", "report.lock:2:"), ("format = 2", "has format 2")] {
        let project = fresh_chain();
        project.edit("report.lock", "format = 1", to);
        project.run(&["run", "--force"]).fails_saying(2, words);
        assert_has(&project.read("report.lock"), to);
    }
    Sandbox::with(&[]).run(&["run"]).fails_saying(2, "there are no steps to run");
}

#[test]
fn folders_and_patterns_link_steps_and_take_in_the_right_files() {
    let plan = "[step.join]\ncommand = 'cat parts/*.csv > src/all.txt'\n\
                inputs = ['parts/*.csv', 'src', '**/*.py']\noutputs = ['src/all.txt']\n\
                [step.even]\ncommand = 'echo 2 > parts/even-2.csv'\noutputs = ['parts/even-*']\n\
                [step.odd]\ncommand = 'echo 1 > parts/odd[1].csv'\noutputs = ['parts/odd[1].csv']\n";
    let files =
        ["a.py", "lib/deep/b.py", "lib/c.txt", ".venv/d.py", "src/e/f.c", "src/__pycache__/g.pyc"];
    let project = Sandbox::with(&files.map(|path| (path, "")));
    project.write("report.toml", plan);
    symlink(".", project.path("src/loop")).unwrap();
    assert_eq!(ran(&project, &[]), ["even", "odd", "join"]);
    assert!(ran(&project, &[]).is_empty());
    let lock: toml::Table = project.read("report.lock").parse().unwrap();
    let inputs: Vec<_> = lock["step"]["join"]["inputs"].as_table().unwrap().keys().collect();
    assert_eq!(
        inputs,
        ["a.py", "lib/deep/b.py", "parts/even-2.csv", "parts/odd[1].csv", "src/e/f.c"]
    );
}
