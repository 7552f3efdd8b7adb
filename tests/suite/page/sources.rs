//! The pop-over behind each number and claim, and the source under each table and figure.

use crate::support::assert_has;
use crate::write_ups::{article, project, words};

/// The article, and the words of each pop-over.
fn built(body: &str) -> (String, Vec<String>) {
    let project = project(body);
    project.run(&[]).passes();
    let page = project.read("reports/study.html");
    let popovers = page.lines().filter(|line| line.starts_with("<div popover"));
    (article(&project), popovers.map(|html| words(&html.replace("</p>", " / "))).collect())
}

#[test]
fn a_name_is_shown_with_its_definitions_and_its_file() {
    let (_, popovers) = built(
        "{% set sizes = facts.notes.losses %}{% set last = sizes | last %}\
         {{ last | percent }}, {{ claim(last < 1, \"low\") }}, {{ run.main.mistakes }}.",
    );
    let lineage = "where last = sizes | last / where sizes = facts.notes.losses / From templates/notes.json. /";
    assert_eq!(popovers[0], format!("last | percent is 25% / {lineage}"));
    assert_eq!(popovers[1], format!("last < 1 is true / last is 0.25 / {lineage}"));
    assert_has(&popovers[2], "settings for run.main");
}

#[test]
fn a_name_that_either_branch_may_set_has_both_definitions_and_a_parameter_has_its_file() {
    let (_, popovers) = built(
        "{% if facts.notes.nearly > 0 %}{% set x = facts.notes.a[0] %}{% else %}{% set x = facts.notes.b[0] %}{% endif %}\
         {% macro show(row) %}{{ row.seed }}{% endmacro %}{{ x }} {{ show(facts.runs[0]) }}",
    );
    assert!(
        popovers[0].contains("x = facts.notes.a[0]")
            && popovers[0].contains("x = facts.notes.b[0]")
    );
    assert_has(&popovers[1], "From templates/runs.csv");
}

#[test]
fn the_turns_of_a_loop_share_one() {
    let (html, popovers) = built("{% for row in facts.runs %}{{ row.accuracy }} {% endfor %}");
    assert_eq!(html.matches("popovertarget=\"Source-1\"").count(), 6);
    assert_eq!(
        popovers,
        ["row.accuracy / where row is each of facts.runs / From templates/runs.csv. /"]
    );
}

#[test]
fn no_button_lies_in_a_link_and_no_label_in_a_label() {
    let (html, _) = built("[At {{ facts.notes.a[0] }}](https://example.org/)");
    assert_has(&html, "0.85</span></a><button class=\"cue\"");
    let (html, popovers) =
        built("{{ claim(facts.notes.a[0] < 1, \"only \" ~ facts.runs[0].seed) }}");
    assert_eq!(html.matches("<label").count(), 1, "{html}");
    assert_has(&popovers[0], "templates/runs.csv");
}

#[test]
fn a_table_and_a_figure_name_their_source() {
    let (html, popovers) =
        built("{{ table(facts.runs) }}\n\n{{ figure(run.main, caption=\"The line.\") }}");
    assert_has(&words(&html), "Source: templates/runs.csv");
    assert_has(&words(&html), "Source: run.main");
    assert!(popovers[1].starts_with("figure(run.main) /"), "{popovers:?}");
}
