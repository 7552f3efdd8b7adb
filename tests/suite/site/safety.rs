//! Nothing of the user's is overwritten or read from outside, and no mishap costs a page.

use std::fs::{self, File};
use std::process::Stdio;

use crate::site::building::{built_orchard, orchard};
use crate::support::{Sandbox, assert_has, snapshot};

#[test]
fn a_failed_build_changes_nothing_and_reports_every_write_up() {
    let project = built_orchard();
    let before = project.contents("reports");
    project.edit("templates/apples.md", "red", "crisp");
    project.edit("templates/pears.md", "title", "titel");
    project.write("templates/plums.md", "+++\n");
    let errors = project.run(&[]).fails(2);
    assert_has(&errors, "templates/pears.md:2");
    assert_has(&errors, "templates/plums.md:1");
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn files_without_the_mark_are_never_overwritten() {
    let project = orchard();
    project.write("reports/apples.html", "<p>Mine.</p>");
    project
        .write("reports/apples.json", r#"{"generator": "mine", "source": "templates/apples.md"}"#);
    project.write("reports/pears.json/inside.txt", "Mine.");
    project.write("reports/index.html", "");
    let before = project.contents("reports");
    snapshot("site", "unmarked", &project.run(&[]).fails(2));
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn a_page_from_another_source_is_never_overwritten() {
    let project = built_orchard();
    let before = project.contents("reports");
    project.write("drafts/apples.md", "A draft.\n");
    let run = project.run(&["build", "drafts/apples.md"]);
    run.fails_saying(2, "was built from templates/apples.md, not from drafts/apples.md");
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn the_output_folder_must_be_a_folder() {
    let project = orchard();
    project.write("reports", "Mine.");
    project.run(&[]).fails_saying(2, "cannot list reports");
    assert_eq!(project.read("reports"), "Mine.");
}

#[test]
fn an_oversized_write_up_is_refused_by_its_size() {
    let project = orchard();
    let file = File::create(project.path("templates/huge.md")).unwrap();
    file.set_len(report::limits::WRITE_UP_BYTES + 1).unwrap();
    project.run(&[]).fails_saying(2, "templates/huge.md is over the limit of 8 MiB");
}

#[test]
fn builds_at_once_all_pass_and_leave_whole_pages() {
    let project = Sandbox::with(&[]);
    for page in 0..30 {
        project.write(&format!("templates/page{page}.md"), "Some prose.\n");
    }
    let start = || project.command(&[]).stdout(Stdio::null()).spawn().unwrap();
    for mut build in [start(), start(), start(), start()] {
        assert!(build.wait().unwrap().success());
    }
    project.run(&["check"]).passes();
    assert_eq!(fs::read_dir(project.path("reports")).unwrap().count(), 61);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use super::*;
    use crate::support::{BINARY, Run};

    fn build_after(project: &Sandbox, shell_settings: &str) -> Run {
        Run::of(project.program("sh").args([
            "-c",
            &format!("{shell_settings}; exec \"$0\""),
            BINARY,
        ]))
    }

    /// Both pages are stale, and the later one is too big for [`SMALL_FILES`].
    fn outgrown_orchard() -> Sandbox {
        let project = built_orchard();
        project.edit("templates/apples.md", "red", "crisp");
        project.edit("templates/pears.md", "green.", &"green and sweet.\n".repeat(15_000));
        project
    }

    const SMALL_FILES: &str = "ulimit -c 0; ulimit -f 200";

    #[test]
    fn a_write_that_runs_out_of_room_changes_nothing() {
        let project = outgrown_orchard();
        let before = project.contents("reports");
        let run = build_after(&project, &format!("trap '' XFSZ; {SMALL_FILES}"));
        run.fails_saying(2, "cannot write reports/pears.html");
        assert_eq!(project.contents("reports"), before);
    }

    #[test]
    fn a_kill_in_mid_write_leaves_the_pages_and_the_next_build_tidies_up() {
        let project = outgrown_orchard();
        let before = project.contents("reports");
        // Untrapped, the size limit kills the process in the middle of a file.
        assert_eq!(build_after(&project, SMALL_FILES).code, None);
        let (litter, pages): (Vec<_>, Vec<_>) =
            project.contents("reports").into_iter().partition(|(name, _)| name.starts_with('.'));
        assert_eq!(litter.len(), 1);
        assert_eq!(pages, Vec::from_iter(before.clone()));
        project.run(&[]).passes();
        assert_eq!(project.names("reports"), Vec::from_iter(before.into_keys()));
    }

    #[test]
    fn a_read_only_folder_gets_a_message() {
        const NOBODY: u32 = 65534;
        let project = built_orchard();
        project.edit("templates/apples.md", "red", "crisp");
        let before = project.contents("reports");
        let set_mode = |path, mode| {
            fs::set_permissions(project.path(path), fs::Permissions::from_mode(mode)).unwrap();
        };
        let mut build = project.command(&[]);
        if project.path("").metadata().unwrap().uid() == 0 {
            // Root may write anywhere, so the build runs as a user who may not.
            Run::of(project.program("cp").args([BINARY, "report"])).passes();
            Run::of(project.program("chmod").args(["-R", "a+rX", ".."])).passes();
            build = project.program(project.path("report"));
            build.uid(NOBODY);
        }
        set_mode("reports", 0o555);
        let run = Run::of(&mut build);
        set_mode("reports", 0o755);
        run.fails_saying(2, "cannot write to reports: permission denied");
        assert_eq!(project.contents("reports"), before);
    }

    #[test]
    fn outputs_get_the_usual_permissions() {
        let project = orchard();
        build_after(&project, "umask 022").passes();
        let mode = |path| project.path(path).metadata().unwrap().mode() & 0o777;
        assert_eq!([mode("reports"), mode("reports/apples.html")], [0o755, 0o644]);
    }

    #[test]
    fn an_output_that_is_a_link_is_neither_followed_nor_replaced() {
        let project = built_orchard();
        fs::rename(project.path("reports/apples.html"), project.path("../kept.html")).unwrap();
        symlink("../../kept.html", project.path("reports/apples.html")).unwrap();
        project.remove("reports/pears.json");
        symlink("../../absent.json", project.path("reports/pears.json")).unwrap();
        project.edit("templates/apples.md", "red", "crisp");
        let errors = project.run(&[]).fails(2);
        assert_has(&errors, "reports/apples.html is a symbolic link");
        assert_has(&errors, "reports/pears.json is a symbolic link");
        assert_has(&project.read("../kept.html"), "Apples are red");
        assert!(!project.path("../absent.json").exists());
    }

    #[test]
    fn a_default_folder_that_leads_outside_must_be_named() {
        let project = orchard();
        fs::create_dir(project.path("../public")).unwrap();
        symlink("../public", project.path("reports")).unwrap();
        project.run(&[]).fails_saying(2, "reports is a link that leaves the project");
        assert!(project.names("../public").is_empty());
        project.run(&["--out", "reports"]).passes();
    }

    #[test]
    fn write_ups_and_theme_files_may_link_only_inside_the_project() {
        let project = orchard();
        project.write("../private.txt", "Private.");
        project.write("notes/inside.txt", "Inside.");
        symlink("../notes/inside.txt", project.path("templates/inside.md")).unwrap();
        project.run(&[]).passes();
        fs::create_dir(project.path("templates/theme")).unwrap();
        for link in ["templates/linked.md", "templates/theme/style.css"] {
            symlink(project.path("../private.txt"), project.path(link)).unwrap();
            project.run(&[]).fails_saying(2, &format!("{link} leads outside the project"));
            project.remove(link);
        }
    }

    #[test]
    fn a_named_pipe_is_refused_without_waiting() {
        let project = built_orchard();
        Run::of(project.program("mkfifo").args(["reports/other.html", "templates/pipe.md"]))
            .passes();
        project.run(&[]).fails_saying(2, "templates/pipe.md is not a regular file");
    }
}
