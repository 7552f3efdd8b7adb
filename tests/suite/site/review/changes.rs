//! What is a change of results, and what is not.

use super::{accepted, review};
use crate::support::assert_has;

const STUDY: &str = "templates/study.md";
const TEST: &str = "results/test.json";
const RUNS: &str = "results/runs.csv";

const BODY: &str = r#"{% set first = facts.test.a %}{% set second = facts.test.b %}
{% macro share(value) %}{{ value | percent }}{% endmacro %}
## Scores

Ours is {{ first | fixed(2) }}.

Theirs is {{ second | fixed(2) }}, or {{ share(second) }}.

It is {{ claim(facts.test.p < 0.05, "significant", otherwise="not significant") }}.

{% for row in facts.runs %}{{ row.model }} {% endfor %}

{{ table(facts.runs, caption="Each run.") }}

{{ plot(facts.runs, x="seed", y="accuracy", kind="scatter", x_label="Seed", caption="By seed.") }}

![A box](../results/box.svg)

![A leaf](../results/leaf.svg)

{{ listing("../results/train.py") }}
"#;

type Edit = (&'static str, &'static str, &'static str);

/// The author's edits, none of which changes a result.
const PROSE: &[&[Edit]] = &[
    &[(STUDY, "Ours is", "We have")],
    &[(STUDY, "Each run.", "All the runs."), (STUDY, "By seed.", "Seed by seed.")],
    &[(STUDY, "\"Seed\"", "\"Random seed\""), (STUDY, "A box", "The box")],
    &[(STUDY, "not significant", "inconclusive")],
    &[(STUDY, "first", "ours"), (STUDY, "row", "each"), (STUDY, "value", "part")],
    &[(STUDY, "first", "third"), (STUDY, "second", "first"), (STUDY, "third", "second")],
    &[(STUDY, "facts.test", "facts.trial")],
    &[(STUDY, "first | fixed(2)", "first|fixed( 2 )")],
    &[(STUDY, "first | fixed(2)", "first | percent")],
    &[
        (STUDY, "Ours is {{ first | fixed(2) }}.\n", ""),
        (STUDY, "![A box]", "{{ first | fixed(2) }}\n\n![A box]"),
    ],
    &[
        (STUDY, "![A box](../results/box.svg)", ""),
        (STUDY, "leaf.svg)", "leaf.svg) ![A box](../results/box.svg)"),
    ],
    &[(
        STUDY,
        "## Scores",
        "## Scores\n\nAlso {{ facts.test.model }}, {{ first }} and {{ share(first) }}.",
    )],
    &[(STUDY, "## Scores", "{{ plot(facts.runs, x=\"seed\", y=\"seed\") }}\n\n## Results")],
    &[(STUDY, "Ours is {{ first | fixed(2) }}.", "")],
];

/// Each with what its review must say.
const RESULTS: &[(&[Edit], &str)] = &[
    (&[(TEST, "0.75", "0.5")], "is [0.75 → 0.50]"),
    (&[(TEST, "\"a\": 0.75, \"b\": 0.25", "\"a\": 0.25, \"b\": 0.75")], "[0.25 → 0.75]"),
    (&[(TEST, "0.36", "0.03")], "[0.36 → 0.03]"),
    (&[(TEST, "0.36", "0.2")], "[0.36 → 0.2]"),
    (&[(RUNS, "0.93", "0.94")], "oak | 2 | [0.93 → 0.94]"),
    (&[(RUNS, "0.93", "0.94")], "A figure changed"),
    (&[(RUNS, "elm,1,0.85\n", "")], "oak [oak elm → oak]"),
    (&[("results/box.svg", "\"1\"", "\"2\"")], "An image changed"),
    (&[("results/train.py", "0.1", "0.2")], "rate = [0.1 → 0.2]"),
];

fn review_after(body: &str, edits: &[&[Edit]]) -> String {
    let project = accepted(body);
    for (file, from, to) in edits.concat() {
        project.edit(file, from, to);
    }
    review(&project)
}

#[test]
fn editing_prose_asks_nothing() {
    for edits in PROSE {
        assert_eq!(review_after(BODY, &[edits]), "", "{edits:?}");
    }
}

#[test]
fn each_kind_of_result_is_reviewed() {
    for (edits, said) in RESULTS {
        assert_has(&review_after(BODY, &[edits]), said);
    }
}

#[test]
fn no_edit_of_prose_hides_a_change() {
    for prose in PROSE {
        for (results, _) in RESULTS {
            assert_ne!(review_after(BODY, &[prose, results]), "", "{prose:?} hides {results:?}");
        }
    }
}

#[test]
fn data_that_the_page_does_not_show_asks_nothing_even_with_edited_prose() {
    let unseen: &[Edit] =
        &[(TEST, "\"unused\": 1", "\"unused\": 2, \"more\": 3"), (TEST, "0.75", "0.7500001")];
    assert_eq!(review_after(BODY, &[unseen]), "");
    for prose in [0, 1, 3, 4, 5, 6, 7, 9, 10].map(|index| PROSE[index]) {
        assert_eq!(review_after(BODY, &[prose, unseen]), "", "{prose:?}");
    }
    let plot = "{{ plot(facts.runs, x=\"seed\", y=\"accuracy\") }}";
    assert_eq!(review_after(plot, &[&[(RUNS, "0.91", "0.9100000001")]]), "");
}

#[test]
fn a_new_theme_asks_nothing() {
    let project = accepted(BODY);
    project.write("templates/theme/style.css", "p { color: teal }");
    assert_eq!(review(&project), "");
}

#[test]
fn a_name_that_is_defined_anew_changes_what_is_printed_from_it() {
    let edit = (STUDY, "first = facts.test.a", "first = facts.test.p");
    assert_has(&review_after(BODY, &[&[edit]]), "Ours is [0.75 → 0.36]");
}

#[test]
fn a_changed_setting_is_a_change_and_a_further_one_is_not() {
    let project = accepted("");
    let front = "+++\ndata.g = { gate = \"or\" }\nrun.main = { data = \"g\" }\n+++\n";
    project.write(STUDY, format!("{front}{{{{ describe(run.main) }}}}"));
    assert_ne!(project.run(&["accept"]).passes(), "");
    project.edit(STUDY, "run.main = ", "data.h = { gate = \"xor\" }\nrun.main = ");
    assert_eq!(review(&project), "");
    project.edit(STUDY, "\"or\"", "\"and\"");
    assert_has(&review(&project), " → ");
}

#[test]
fn a_value_in_a_formula_a_title_or_an_address_is_reviewed() {
    let change: &[Edit] = &[(TEST, "0.75", "0.5")];
    assert_has(
        &review_after("So $\\frac{a}{b} = {{ facts.test.a }}$.", &[change]),
        "So a/b = [0.75 → 0.5].",
    );
    assert_has(&review_after("# At {{ facts.test.a }}", &[change]), "At [0.75 → 0.5]");
    assert_has(
        &review_after("[More](https://example.org/{{ facts.test.a }})", &[change]),
        "[0.75 → 0.5]",
    );
}

#[test]
fn a_branch_that_flips_or_a_loop_that_grows_is_a_change_though_it_prints_no_value() {
    let branch =
        "{% if facts.test.p < 0.05 %}We go on.{% else %}We stop here.{% endif %}\n\nThanks.";
    let flip: &[Edit] = &[(TEST, "0.36", "0.03")];
    assert_has(&review_after(branch, &[flip]), "We [stop here → go on].");
    assert_has(&review_after(branch, &[flip, &[(STUDY, "Thanks", "Thank you")]]), "go on");
    assert_eq!(review_after(branch, &[&[(TEST, "0.36", "0.2")]]), "");
    assert_eq!(review_after(branch, &[&[(STUDY, "stop here", "rest")]]), "");
    assert_eq!(review_after("{% if facts.test.p < 0.05 %}{% endif %}Thanks.", &[flip]), "");
    let bold = "{% if facts.test.p < 0.05 %}**Oak**{% else %}Oak{% endif %} or elm.";
    assert_has(&review_after(bold, &[flip]), "facts.test.p < 0.05");

    let turns = "{% for row in facts.runs %}\n- Another run.\n{% endfor %}";
    assert_has(
        &review_after(turns, &[&[(RUNS, "0.85\n", "0.85\nelm,2,0.8\n")]]),
        "[+ Another run.]",
    );
}

#[test]
fn a_value_that_never_reaches_the_page_is_no_result() {
    let body = "{% set kept %}{{ facts.test.a }}{% endset %}<!-- {{ facts.test.b }} -->Thanks.";
    assert_eq!(review_after(body, &[&[(TEST, "0.75", "0.5"), (TEST, "0.25", "0.125")]]), "");
    let recased = "{% filter upper %}By {{ facts.test.model }}.{% endfilter %}";
    assert_has(&review_after(recased, &[&[(TEST, "oak", "elm")]]), "has 1 change since");
}

#[test]
fn a_cell_that_stops_being_the_best_is_a_change() {
    let body = "{{ pivot(facts.runs, rows=\"model\", columns=\"seed\", value=\"accuracy\", best=\"highest\") }}";
    let project = accepted(body);
    project.edit(RUNS, "0.85", "0.95");
    assert_has(&review(&project), "(bold)");
    assert_has(&project.read("reports/study.html"), "<del>0.910 (bold)</del> 0.910</td>");
}

#[test]
fn a_numbered_picture_is_compared_by_its_content() {
    let body = "{{ image(\"../results/box.svg\", caption=\"A box.\", label=\"fig-box\") }}\n\nSee @fig-box.";
    let review = review_after(body, &[&[("results/box.svg", "\"1\"", "\"2\"")]]);
    assert_has(&review, "A figure changed: “Figure 1. A box.”");
    assert_has(&review, "> See Figure");
    assert_eq!(
        review_after(body, &[&[(STUDY, "A box", "The box"), (STUDY, "fig-box", "fig-b")]]),
        ""
    );
}

#[test]
fn typed_words_that_a_fact_chooses_are_a_result() {
    let names = r#"{% set names = {"A": "oak", "B": "elm"} %}{% set top = (facts.r | best("acc")).model %}"#;
    for body in [
        "Use {{ names[top] }}.",
        "Use {{ names[top] | upper }}.",
        r#"{% for r in facts.r | sort(attribute="acc") %}{{ names[r.model] }} {% endfor %}"#,
        r#"{% for m in ["A", "B"] if m == top %}Use {{ m }}.{% endfor %}"#,
        r#"{% for m in ["A", "B"] | select("eq", top) %}Use {{ m }}.{% endfor %}"#,
        r#"Use {{ ([{"n": "oak", "v": facts.r[0].acc}, {"n": "elm", "v": facts.r[1].acc}] | best("v")).n }}."#,
        r#"{% set all = {"A": {"n": "oak"}, "B": {"n": "elm"} } %}Use {{ all[top].n }}."#,
        r#"{{ plot(facts.r[:1], x="model", y="acc", y_label="beside " ~ facts.r[1].acc) }}"#,
    ] {
        let project = crate::write_ups::on_file(
            "r.csv",
            "model,acc\nA,0.9\nB,0.8\n",
            &format!("{names}{body}"),
        );
        project.run(&[]).passes();
        project.edit("templates/r.csv", "0.8", "0.99");
        project.run(&[]);
        let run = project.run(&["check"]);
        assert!(run.code == Some(1) && run.stderr.contains("unread"), "{body}\n{run:?}");
    }
}
