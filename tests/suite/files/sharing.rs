//! One build reads each file once.

use std::path::Path;
use std::sync::Arc;

use report::files::table::{self, ColumnRef, Format, Purpose};
use report::project::{Project, WriteUp};

use crate::support::Sandbox;

#[test]
fn a_file_that_changes_during_a_build_has_one_content_until_the_next() {
    let files = [("templates/a.md", "A"), ("b.md", "B"), ("r.csv", "x,y\n1,2\n")];
    let sandbox = Sandbox::with(&files);
    let project = Project::new(&sandbox.path("")).unwrap();
    let read = |project: &Project, page: &str, file: &str| {
        let write_up = WriteUp::from_file(project, Path::new(page)).unwrap();
        let purpose = Purpose::Data { label: ColumnRef::Number(2) };
        let table = table::open(&write_up, file, &Format::default(), &purpose).unwrap();
        (table, write_up.inputs().into_iter().find(|input| input.path == "r.csv").unwrap())
    };
    let (first, digest) = read(&project, "templates/a.md", "../r.csv");
    sandbox.write("r.csv", "x,y\n1,2\n3,4\n");
    let (second, same) = read(&project, "b.md", "r.csv");
    assert!(Arc::ptr_eq(&first.body, &second.body) && digest == same);
    let (next, changed) = read(&project.fresh(), "b.md", "r.csv");
    assert!(next.len() == 2 && changed != digest);
}

#[test]
fn many_pages_share_a_large_file_without_waiting_on_each_other() {
    let rows: String = (0..300_000).map(|row| format!("{row},0.25\n")).collect();
    let sandbox = Sandbox::with(&[("templates/r.csv", &format!("step,loss\n{rows}"))]);
    let page = "+++\nfacts.r.file = \"r.csv\"\n+++\nLast: {{ facts.r[-1].step }}\n";
    (0..12).for_each(|number| sandbox.write(&format!("templates/p{number}.md"), page));
    sandbox.run(&["build"]).passes();
    assert!(
        (0..12).all(|number| sandbox.read(&format!("reports/p{number}.html")).contains("299999"))
    );
}
