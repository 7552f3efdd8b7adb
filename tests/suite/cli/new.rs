//! `report new`, through the binary.

use crate::support::{Sandbox, assert_has};

const TABLE: &str = "size,kind\n1.5,a\n2.5,a\n7.5,b\n9.5,b\n";

#[test]
fn a_new_write_up_builds_in_an_empty_folder() {
    // Names that the guard would refuse as prose.
    for name in ["study", "study.md", "templates/study.md", "97% converged {{ x }}"] {
        let project = Sandbox::with(&[]);
        let stem = name.trim_start_matches("templates/").trim_end_matches(".md");
        assert_has(&project.run(&["new", name]).passes(), &format!("wrote templates/{stem}.md"));
        project.run(&[]).passes();
        project.run(&["check"]).passes();
        assert_eq!(project.json(&format!("reports/{stem}.json"))["title"], stem);
    }
}

#[test]
fn its_claim_fails_as_its_comment_promises() {
    let project = Sandbox::with(&[]);
    project.run(&["new", "study"]).passes();
    project.edit("templates/study.md", "gap = 7", "gap = 1");
    project.run(&[]).fails_saying(1, "separates the training points");
}

#[test]
fn it_refuses_bad_names_and_never_overwrites() {
    let project = Sandbox::with(&[]);
    for name in ["index", "Index.md", "../up", "a/b", "a\\b", "", ".md", ".hidden", "a\nb"] {
        project.run(&["new", name]).fails_saying(2, "cannot name a write-up");
    }
    assert!(project.names("").is_empty());
    project.write("templates/study.md", "Mine.");
    for name in ["study", "STUDY"] {
        project.run(&["new", name]).fails_saying(2, "templates/study.md already exists");
    }
    assert_eq!(project.read("templates/study.md"), "Mine.");
}

#[test]
fn a_table_in_the_project_stays_and_one_outside_is_copied() {
    let project = Sandbox::with(&[("own/in.csv", TABLE), ("../out.csv", TABLE)]);
    project.run(&["new", "in", "--data", "own/in.csv", "--label", "kind"]).passes();
    assert_eq!(project.names(""), ["own", "templates"]);
    for name in ["out", "again"] {
        project.run(&["new", name, "--data", "../out.csv", "--label", "kind"]).passes();
    }
    assert_eq!(project.read("data/out.csv"), TABLE);
    project.remove("../out.csv");
    project.run(&[]).passes();

    project.run(&["data", "data/out.csv", "--label", "kind"]).passes();
    assert_eq!(project.json("reports/out.json")["facts"], project.json("out.json")["facts"]);
}

#[test]
fn a_failure_leaves_nothing_behind() {
    let project = Sandbox::with(&[("../t.csv", TABLE)]);
    let new = |label| project.run(&["new", "t", "--data", "../t.csv", "--label", label]);
    new("kinds").fails_saying(2, "`kind`");
    project.run(&["new", "t", "--data", "../t.csv"]).fails_saying(2, "--label");
    project.run(&["new", "t", "--positive", "a"]).fails_saying(2, "--label");
    assert!(project.names("").is_empty());

    // By now the table has been copied.
    project.write("templates", "A file where the folder should be.");
    new("kind").fails(2);
    project.remove("templates");
    project.write("templates/theme/page.html", "{% broken");
    new("kind").fails(2);
    assert_eq!([project.names(""), project.names("templates")], [["templates"], ["theme"]]);

    project.write("data/t.csv", "Another table.");
    new("kind").fails_saying(2, "data/t.csv already exists");
    assert_eq!(project.read("data/t.csv"), "Another table.");
}

#[test]
fn the_copy_stays_true_when_its_settings_are_edited() {
    let project = Sandbox::with(&[("p.csv", crate::perceptron::diagnosis::PENGUINS)]);
    project.run(&["new", "p", "--data", "p.csv", "--label", "sex"]).passes();
    for (from, to, said) in [
        ("keep = \"averaged\"", "keep = \"best\"", "with the fewest training rows wrong"),
        ("folds = 5", "", "There is no cross-validation"),
        ("hold_out = 0.2", "", "No rows were held out"),
        ("shuffle = 0", "", "The perceptron did not converge"),
    ] {
        project.edit("templates/p.md", from, to);
        project.run(&["accept"]).passes();
        assert_has(&project.read("reports/p.html"), said);
    }
}

#[test]
fn a_step_is_added_beside_all_that_is_there() {
    let own = "# Mine.\r\n[step.experiment2]\r\ncommand = 'true'\r\noutputs = ['a.txt']";
    let project = Sandbox::with(&[("report.toml", own), ("experiment.py", "Mine.")]);
    assert_has(&project.run(&["new", "a; b", "--step"]).passes(), "added step `experiment3`");
    let plan = project.read("report.toml");
    assert!(plan.starts_with(own) && !plan.contains("a; b"));
    assert_eq!(project.read("experiment.py"), "Mine.");
    assert_has(&project.read("experiment3.py"), "results/experiment3.csv");
    project.run(&[]).fails_saying(1, "step `experiment3`, which makes results/experiment3.csv");

    for plan in ["step = {}", "[step"] {
        let project = Sandbox::with(&[("report.toml", plan)]);
        project.run(&["new", "study", "--step"]).fails_saying(2, "report.toml");
        assert_eq!(project.names(""), ["report.toml"]);
        assert_eq!(project.read("report.toml"), plan);
    }
}
