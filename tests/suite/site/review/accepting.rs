//! What makes a page read again, and which pages each command covers.

use super::{BANNER, FRONT, accepted, review};
use crate::support::{Sandbox, assert_has};

const BODY: &str =
    "The gap has p = {{ facts.test.p }}, and {{ claim(facts.test.a > 0.5, \"matters\") }}.";

fn unread() -> Sandbox {
    let project = accepted(BODY);
    project.edit("results/test.json", "0.36", "0.03");
    assert_has(&review(&project), "p = [0.36 → 0.03]");
    project
}

#[test]
fn building_again_or_editing_does_not_clear_it() {
    let project = unread();
    assert_has(&review(&project), "[0.36 → 0.03]");
    project.edit("templates/study.md", "The gap", "Our gap");
    project.edit("results/test.json", "0.03", "0.04");
    assert_has(&review(&project), "Our gap has p = [0.36 → 0.04]");
    project.remove("reports/study.html");
    assert_has(&review(&project), "[0.36 → 0.04]");
}

#[test]
fn accepting_gives_the_bytes_of_a_first_build() {
    let project = unread();
    assert_has(&project.run(&["accept"]).passes(), "accepted 1 change in reports/study.html");
    assert_eq!(review(&project), "");
    project.run(&["--out", "first"]).passes();
    assert_eq!(project.contents("reports"), project.contents("first"));
    assert_eq!(project.run(&["accept"]).passes(), "1 page already up to date\n");
}

#[test]
fn putting_the_old_results_back_clears_it() {
    let before = accepted(BODY).contents("reports");
    let project = unread();
    project.edit("results/test.json", "0.03", "0.36");
    assert_eq!(review(&project), "");
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn check_names_the_change_before_any_build_and_writes_nothing() {
    let project = accepted(BODY);
    let before = project.contents("reports");
    project.edit("results/test.json", "0.36", "0.03");
    let errors = project.run(&["check"]).fails(1);
    assert_has(&errors, "[0.36 → 0.03]");
    assert_has(&errors, "reports/study.html is unread");
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn a_false_claim_cannot_be_accepted_and_comes_with_the_other_changes() {
    let project = unread();
    let before = project.contents("reports");
    project.edit("results/test.json", "0.75", "0.125");
    for command in [&["build"][..], &["check"], &["accept"], &["accept", "--force"]] {
        let errors = project.run(command).fails(1);
        assert_has(&errors, "this claim is false");
        assert_has(&errors, "[0.36 → 0.03], and (a false claim).");
    }
    assert_eq!(project.contents("reports"), before);
}

#[test]
fn bare_commands_cover_pages_from_elsewhere_and_a_named_one_is_accepted_alone() {
    let project = accepted(BODY);
    project.write("paper/draft.md", format!("{FRONT}{BODY}"));
    project.run(&["build", "paper/draft.md"]).passes();
    assert_eq!(project.run(&["check"]).passes(), "2 pages checked and up to date\n");
    project.edit("results/test.json", "0.36", "0.03");
    assert_has(&project.run(&[]).fails(0), "paper/draft.md:5");
    assert_eq!(project.read("reports/index.html").matches("<mark>unread").count(), 2);

    project.run(&["accept", "templates/study.md"]).passes();
    let errors = project.run(&["check"]).fails(1);
    assert!(
        errors.contains("reports/draft.html is unread") && !errors.contains("study"),
        "{errors}"
    );
    project.run(&["accept"]).passes();
    project.run(&["check"]).passes();
}

#[test]
fn a_damaged_manifest_is_not_taken_for_a_first_build() {
    let project = unread();
    project.edit("reports/study.json", "\"accepted\"", "\"acepted\"");
    project.run(&[]).fails_saying(2, "reports/study.json is damaged");
    project.run(&["accept"]).passes();
    assert_eq!(review(&project), "");
}

#[test]
fn a_diagnosis_is_never_unread_and_has_no_index_to_link_to() {
    let project = accepted(BODY);
    let rows: String = (0..20).map(|x| format!("{x},{},{}\n", x % 3, x / 10)).collect();
    for table in [rows.clone(), rows + "3,5,1\n"] {
        project.write("t.csv", format!("x,y,class\n{table}"));
        project.run(&["data", "t.csv", "--label", "class", "--out", "reports"]).passes();
        let page = project.read("reports/t.html");
        assert!(!page.contains(BANNER) && !page.contains("index.html"));
    }
    assert_eq!(review(&project), "");
    assert_has(&project.read("reports/study.html"), "href=\"index.html\"");
}
