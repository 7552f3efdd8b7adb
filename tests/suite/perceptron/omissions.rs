//! What a build says of the columns, rows and lines that it left out.

use crate::support::{Sandbox, assert_has};

fn project(section: &str, body: &str, table: &str) -> Sandbox {
    let write_up = format!("+++\ntitle = \"A study\"\n{section}\n+++\n{body}\n");
    Sandbox::with(&[("templates/s.md", &write_up), ("templates/t.csv", table)])
}

/// Forty rows, of which the first few lack `patchy`.
fn data_project(gaps: usize) -> Sandbox {
    let row = |row: usize| {
        let patchy = if row < gaps { "NA".to_owned() } else { format!("{}.5", row % 7) };
        format!("{row},{patchy},{},{}\n", row % 2 * 3, row % 2)
    };
    let table = format!("<k>,patchy,leak,y\n{}# the end\n", (0..40).map(row).collect::<String>());
    project("[data.t]\nfile = \"t.csv\"\nlabel = \"y\"", "Text.", &table)
}

#[test]
fn a_build_and_its_ledger_name_what_was_left_out() {
    let project = data_project(1);
    for _ in ["written", "up to date"] {
        let printed = project.run(&[]).passes();
        assert_has(&printed, "note: templates/s.md: templates/t.csv in [data.t]: skipped: \"<k>\"");
        assert_has(&printed, "by its values alone; `--features` or `features` can keep it");
        assert_has(&printed, "\"leak\" alone gives the label away");
    }
    let page = project.read("reports/s.html").replace("&quot;", "\"");
    for part in [
        "skipped: \"&lt;k&gt;\"",
        "1 of 40 rows for a missing value, in \"patchy\" (1)",
        "on line 42",
        "label away",
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn a_build_warns_only_when_much_was_dropped() {
    assert_has(&data_project(4).run(&[]).passes(), "dropped: 4 of 40 rows");
    let run = data_project(20).run(&[]);
    assert_eq!(
        run.fails(0),
        "warning: templates/s.md: templates/t.csv in [data.t]: dropped: 20 of 40 rows for a missing \
         value, in \"patchy\" (20); `features` can leave a column out\n"
    );
}

#[test]
fn the_ledger_names_the_lines_that_facts_pass_over() {
    let project =
        project("[facts.t]\nfile = \"t.csv\"", "Text.", "seed,loss\n1,0.5\n2,0.25\n# done\n");
    project.run(&[]).passes();
    assert_has(
        &project.read("reports/s.html"),
        "[facts.t]: passed over: notes, units or totals on line 4",
    );
}

#[test]
fn a_write_up_may_end_its_lines_with_a_bare_cr() {
    let project = data_project(0);
    project.run(&[]).passes();
    let page = project.read("reports/s.html");
    project.edit("templates/s.md", "\n", "\r");
    project.run(&[]).passes();
    assert_eq!(project.read("reports/s.html"), page);
}
