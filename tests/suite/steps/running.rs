//! `report run`, and what it records.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use super::{append, chain, fresh_chain, ran, single};
use crate::support::{Run, Sandbox, assert_has, snapshot};

#[test]
fn steps_run_in_order_and_only_when_stale() {
    let project = chain();
    assert_eq!(ran(&project, &[]), ["train", "summary"]);
    assert_eq!(project.read("results/summary.json"), "{\"runs\": 2}\n");
    snapshot("steps", "lock", &project.read("report.lock"));
    // As `sha256sum` gives it.
    assert_has(
        &project.read("report.lock"),
        "\"data/a.txt\" = \"e6d1691925abd1bdd4321aeaca3b3cdf32312ebdabb6b08829efa24f2b41e7f0\"",
    );
    project.run(&["check"]).passes();
    assert!(ran(&project, &[]).is_empty());

    append(&project, "summary.sh", "# A remark.\n");
    assert_eq!(ran(&project, &[]), ["summary"]);
    // The same results come out, so nothing after it needs to run.
    append(&project, "train.sh", "# A remark.\n");
    assert_eq!(ran(&project, &[]), ["train"]);
    project.write("data/b.txt", "0.25\n");
    assert_eq!(ran(&project, &["summary"]), ["train", "summary"]);
    assert_eq!(ran(&project, &["summary", "--force"]), ["summary"]);
    assert_eq!(ran(&project, &["--force"]), ["train", "summary"]);
    project.run(&["run", "trian"]).fails_saying(2, "did you mean `train`?");
}

#[test]
fn no_other_command_runs_anything() {
    let project = chain();
    for command in [&[][..], &["build"], &["check"], &["facts", "templates/study.md"]] {
        assert_ne!(project.run(command).code, Some(0));
    }
    assert!(!project.path("results").exists() && !project.path("report.lock").exists());
}

#[test]
fn a_step_that_does_not_finish_its_work_is_not_recorded() {
    for (command, words) in [
        ("echo x > out.txt; exit 3", "failed, with exit status: 3"),
        ("echo x > out.txt; kill -9 $$", "SIGKILL"),
        ("echo x > other.txt", "ended without writing out.txt"),
        ("echo x > out.txt; echo y >> in.txt", "in.txt changed while step `only` was running"),
    ] {
        let project = single(command);
        project.run(&["run"]).fails_saying(1, words);
        assert!(!project.path("report.lock").exists(), "{command}");
    }
}

#[test]
fn a_failure_keeps_old_outputs_and_the_record_of_earlier_steps() {
    let project = fresh_chain();
    project.write("data/b.txt", "0.25\n");
    let summary = project.read("summary.sh");
    project.write("summary.sh", "echo out of memory >&2; exit 1\n");
    project.run(&["run"]).fails_saying(1, "out of memory");
    assert_eq!(project.read("results/summary.json"), "{\"runs\": 2}\n");
    project.write("summary.sh", summary);
    assert_eq!(ran(&project, &[]), ["summary"]);
}

#[test]
fn an_old_output_does_not_pass_for_the_work_of_a_new_script() {
    let project = fresh_chain();
    project.edit("train.sh", "results/runs.csv", "results/elsewhere.csv");
    project.run(&["run"]).fails_saying(1, "results/runs.csv, which is left from before");
    project.run(&["check"]).fails_saying(1, "train.sh changed");

    // A command such as `make` may pass over an output whose inputs are the same.
    let project = single("test -f out.txt || cp in.txt out.txt");
    assert_eq!([ran(&project, &[]), ran(&project, &["--force"])], [["only"], ["only"]]);
}

#[test]
fn recording_runs_nothing_and_the_ledger_says_so() {
    let project = chain();
    project
        .run(&["run", "--record"])
        .fails_saying(1, "cannot be recorded without results/runs.csv");
    project.write("results/runs.csv", "score\n0.1\n");
    project.write("results/summary.json", "{\"runs\": 1}");
    // The step before it is not vouched for.
    project.run(&["run", "--record", "summary"]).fails_saying(1, "step `train`, which makes");
    assert!(ran(&project, &["--record"]).is_empty());
    let ledger = || project.read("reports/study.html");
    assert_has(&ledger(), "only recorded as the work of step “summary”");
    ran(&project, &["--force", "summary"]);
    assert_has(&ledger(), "made by step “summary”, from work that was only recorded: “train”");
    ran(&project, &["--force"]);
    assert!(ran(&project, &["--record"]).is_empty());
    assert_has(&ledger(), "made by step “summary”<");
}

#[test]
fn names_and_commands_of_any_spelling_survive_the_lock() {
    let plan = "[step.\"v1.2-é\"]\ncommand = '''\ncat in/* > \"a \\\"b\\\".txt\"\necho done'''\n\
                inputs = ['in']\noutputs = ['a \"b\".txt']\n";
    let project = Sandbox::with(&[("report.toml", plan), ("in/$(touch hit);\u{7f}\n.txt", "x")]);
    assert_eq!(ran(&project, &[]), ["v1.2-é"]);
    assert!(ran(&project, &[]).is_empty() && !project.path("hit").exists());
}

#[test]
fn an_interrupt_ends_all_that_the_step_started_and_leaves_the_lock_whole() {
    for signal in ["INT", "TERM"] {
        let project = fresh_chain();
        let lock = project.read("report.lock");
        // It would end well, if it were let.
        project.write("train.sh", "trap 'exit 0' INT TERM\necho 1 > results/runs.csv\nsh -c 'echo started; exec sleep 600'\n");
        let mut command = project.command(&["run"]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = command.spawn().unwrap();
        let mut output = BufReader::new(running.stdout.take().unwrap());
        assert!(output.by_ref().lines().any(|line| line.unwrap() == "started"));
        project.run(&["run"]).fails_saying(2, "another `report run`");
        Run::of(project.program("sh").args(["-c", &format!("kill -{signal} {}", running.id())]))
            .passes();
        // The pipe closes only when `sleep`, which holds it too, has ended.
        output.read_to_end(&mut Vec::new()).unwrap();
        let ended = running.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert_has(&String::from_utf8_lossy(&ended.stderr), "step `train` was interrupted");
        assert_eq!(project.read("report.lock"), lock);
    }
}
