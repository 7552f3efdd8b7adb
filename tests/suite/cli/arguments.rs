//! Arguments, streams and exit codes.

use std::io;

use crate::site::building::orchard;
use crate::support::{Run, Sandbox, assert_has, snapshot};

const MISSPELT: &str = "+++\ntitel = \"A study\"\n+++\n";

#[test]
fn with_no_write_ups_it_says_how_to_start() {
    let project = Sandbox::with(&[]);
    for args in [&[][..], &["build"], &["check"]] {
        project.run(args).fails_saying(2, "run `report new NAME`");
    }
    assert!(project.names("").is_empty());
}

#[test]
fn a_missing_write_up_gets_the_nearest_name() {
    let run = orchard().run(&["build", "templates/aples.md", "pears"]);
    snapshot("cli", "missing_write_up", &run.fails(2));
}

#[test]
fn version_and_help_go_to_standard_output() {
    let project = Sandbox::with(&[]);
    let version = project.run(&["--version"]).passes();
    assert_eq!(version, format!("report {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(&project.run(&["--help"]).passes(), "Exit codes:");
    for command in ["build", "check", "facts", "serve", "completions"] {
        let help = project.run(&[command, "--help"]).passes();
        assert_has(help.split_once("Examples:").unwrap().1, &format!("report {command}"));
    }
}

#[test]
fn bad_usage_exits_2() {
    let project = orchard();
    project.run(&["biuld"]).fails_saying(2, "'build'");
    project.run(&["facts"]).fails_saying(2, "<FILE>");
    project.run(&["serve", "--port", "70000"]).fails_saying(2, "70000");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::with(&[]).run(&["completions", shell]).passes();
        assert!(script.contains("check") && script.contains("port"), "{shell}");
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let project = Sandbox::with(&[("templates/a.md", MISSPELT)]);
    let is_coloured = |settings: &[&str]| {
        let settings = settings.iter().map(|name| (name, "1"));
        Run::of(project.command(&[]).envs(settings)).fails(2).contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let project = orchard();
    let closed = || io::pipe().unwrap().1;
    for args in
        [&["build"][..], &["facts", "templates/apples.md"], &["completions", "zsh"], &["-h"]]
    {
        Run::of(project.command(args).stdout(closed())).passes();
    }
    project.write("templates/a.md", MISSPELT);
    Run::of(project.command(&[]).stderr(closed())).fails(2);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_stored_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let project = orchard();
    let run = Run::of(project.command(&["facts", "templates/apples.md"]).stdout(full));
    run.fails_saying(2, "cannot write to standard output: no space left on device");
}

#[test]
fn a_fault_that_every_page_finds_is_reported_once() {
    let project = orchard();
    project.write("templates/theme/style.css", b"\xff");
    assert_eq!(project.run(&[]).fails(2).matches("is not UTF-8").count(), 1);
}

#[test]
fn annotations_are_escaped_and_count_from_the_repository() {
    let project = Sandbox::with(&[("templates/a,b%.md", "+++\n\"titl%\\n\" = 1\n+++\n")]);
    assert_eq!(project.run(&[]).stdout, "");
    let mut build = project.command(&[]);
    build.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", project.path(".."));
    assert_eq!(
        Run::of(&mut build).stdout,
        "::error file=project/templates/a%2Cb%25.md,line=2,col=1::\
         unknown key `titl%25 ` in the front matter%0Adid you mean `title`?\n"
    );
}
