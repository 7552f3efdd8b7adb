//! Selecting, summarising, merging and pivoting rows.

use serde_json::json;

use crate::support::{Sandbox, assert_has};
use crate::write_ups::{article, on_file, value_of, words};

const RUNS: &str = "data,model,seed,acc\nx,A,0,0.9\nx,A,1,0.8\nx,B,0,0.7\nx,B,1,1.0\nx,C,0,0.5\nx,C,1,0.6\n\
                    y,A,0,0.25\ny,A,1,0.35\ny,B,0,0.6\n";

fn runs(body: &str) -> Sandbox {
    let front = "facts.r = { file = \"r.csv\", key = [\"data\", \"model\", \"seed\"], complete = false }\nfacts.m.file = \"m.csv\"";
    Sandbox::with(&[
        ("templates/study.md", &format!("+++\n{front}\n+++\n{body}\n")),
        ("templates/r.csv", RUNS),
        ("templates/m.csv", "model,size,acc\nC,3,0\nA,1,0\nB,2,0\n"),
    ])
}

#[track_caller]
fn page(project: &Sandbox) -> String {
    project.run(&[]).passes();
    article(project)
}

#[test]
fn where_selects_by_value() {
    let project = runs("");
    assert_eq!(
        value_of(
            &project,
            r#"facts.r | where({"model": ["A", "C"]}, seed=1) | map(attribute="acc")"#
        ),
        json!([0.8, 0.6, 0.35])
    );
    // C has rows in the file, though none in y.
    assert_eq!(
        value_of(&project, r#"facts.r | where(data="y") | where(model="C") | length"#),
        json!(0)
    );
    for (wanted, words) in [
        (r#"model="a""#, "no row has \"a\""),
        (r#"seed="1""#, "no row has \"1\""),
        ("seed=[0, 2]", "no row has 2"),
        ("sed=1", "`seed`"),
    ] {
        project
            .run(&["facts", "templates/study.md", &format!("facts.r | where({wanted})")])
            .fails_saying(2, words);
    }
}

#[test]
fn a_summary_can_have_several_keys() {
    let summary = value_of(&runs(""), r#"facts.r | summarise(["data", "model"], "acc")"#);
    assert_eq!(summary.as_array().unwrap().len(), 5);
    assert_eq!(
        [&summary[3]["data"], &summary[3]["n"], &summary[3]["mean"]],
        [&json!("y"), &json!(2), &json!(0.3)]
    );
    assert_eq!(
        summary[4],
        json!({"data": "y", "model": "B", "n": 1, "mean": 0.6, "median": 0.6, "min": 0.6, "max": 0.6})
    );
}

#[test]
fn each_row_is_merged_with_its_one_partner() {
    let project = runs("");
    let merged =
        value_of(&project, r#"facts.r | merge(facts.m, on="model") | where(size=3) | first"#);
    assert_eq!(
        merged,
        json!({"data": "x", "model": "C", "seed": 0, "acc_left": 0.5, "size": 3, "acc_right": 0})
    );
    let refused = |expression| project.run(&["facts", "templates/study.md", expression]);
    refused(r#"facts.r | merge(facts.m[1:], on="model")"#)
        .fails_saying(1, "has no partner with model = \"C\"");
    refused(r#"facts.m | merge(facts.r, on="model")"#).fails_saying(1, "has several partners");
}

#[test]
fn a_pivot_marks_the_best_and_says_what_it_pools() {
    let html = page(&runs(
        r#"{{ pivot(facts.r, rows="model", columns="data", value="acc", format="percent", best="highest") }}"#,
    ));
    let bold: Vec<_> =
        html.split("<strong>").skip(1).map(|rest| rest.split_once('<').unwrap().0).collect();
    assert_eq!(bold, ["85.0% ± 7.1%", "85.0% ± 21.2%", "60.0%"]);
    assert_has(&words(&html), "from 2 values, over seed, except that B, y has 1. A dash means");
    let pooled = page(&runs(r#"{{ pivot(facts.r, rows="model", value="acc") }}"#));
    assert_has(&words(&pooled), "over data and seed");
}

#[test]
fn a_pivot_without_a_value_counts_rows() {
    let html = page(&runs(r#"{{ pivot(facts.r, rows="model", columns="data") }}"#));
    assert_has(&words(&html), "A22 B21 C20");
    let as_shares = runs(r#"{{ pivot(facts.r, rows="model", columns="data", format="percent") }}"#);
    as_shares.run(&[]).fails_saying(2, "the cells are counts");
}

#[test]
fn a_confusion_matrix_has_one_order_on_both_sides() {
    let rows = "actual,guess\ncat,dog\ncat,cat\ncat,cat\ndog,dog\n";
    let body = r#"{{ pivot(facts.r, rows="actual", columns="guess") }}"#;
    let html = page(&crate::write_ups::on_file("r.csv", rows, body));
    assert_has(&words(&html), "actualcatdog cat21 dog01");
    assert_has(&words(&html), "The columns are values of guess.");
}

#[test]
fn a_table_of_a_summary_says_what_it_pools() {
    let html = page(&runs(
        r#"{{ table(facts.r | summarise("model", "acc"), columns=["model", "mean"]) }}"#,
    ));
    assert_has(&words(&html), "Each row summarises 2 to 4 values of acc, over data and seed.");
}

#[test]
fn a_column_has_one_precision() {
    let table = "a,b,c\n0.5,0.1,0.5\n0.125,1e-9,0.9996\n";
    let html = page(&on_file("r.csv", table, r#"{{ table(facts.r, formats={"c": "percent"}) }}"#));
    for cell in ["0.500", "0.125", "1.000e-1", "1.000e-9", "50.00%", "99.96%"] {
        assert_has(&html, &format!(">{cell}<"));
    }
}

#[test]
fn no_ordinary_job_meets_a_limit() {
    let rows: String = (0..5400).map(|row| format!("{row},{},{}\n", row % 10, row / 540)).collect();
    let body = r#"{% for a in range(10) %}{% for b in range(10) %}
        {{- facts.r | selectattr("truth", "eq", a) | selectattr("guess", "eq", b) | list | length }} {% endfor %}{% endfor %}
        {% for row in facts.r[:2000] %}{% set other = facts.r | selectattr("id", "eq", row.id) | first %}{% endfor %}"#;
    let html = page(&on_file("r.csv", &format!("id,truth,guess\n{rows}"), body));
    assert_eq!(words(&html), ["54"; 100].join(" "));
}

#[test]
fn nothing_small_is_printed_as_zero() {
    let html = page(&on_file(
        "r.csv",
        "term,p\nx,2e-16\ny,0.04\n",
        r#"{{ table(facts.r) }} {{ pivot(facts.r, rows="term", value="p") }}"#,
    ));
    assert_has(&html, ">2.000e-16<");
    assert_has(&html, ">2.00e-16<");
    let project = on_file("r.csv", "m,v\nx,0.03\nx,0.04\ny,25\ny,35\n", "");
    let said = value_of(
        &project,
        r#"describe(compare(facts.r, "v", by="m", a="x", b="y", better="lower"))"#,
    );
    assert_has(said.as_str().unwrap(), "0.035 for x and 30 for y");
}

#[test]
fn many_ids_and_times_are_sorted_with_their_ties_in_order() {
    let row = |at: usize| {
        let n = at * 7_919 % 60_000;
        format!("{at},step-{n},2024-01-01 {:02}:{:02}:{:02}\n", n / 7_200, n / 120 % 60, n / 2 % 60)
    };
    let text = format!("at,id,time\n{}", (0..60_000).map(row).collect::<String>());
    let project = crate::write_ups::on_file("r.csv", &text, "");
    for (field, tied) in [("id", 1), ("time", 2)] {
        let mut expected: Vec<usize> = (0..60_000).collect();
        expected.sort_by_key(|at| at * 7_919 % 60_000 / tied);
        let found = value_of(
            &project,
            &format!("facts.r | sort(attribute='{field}') | map(attribute='at') | list"),
        );
        assert!(found == serde_json::json!(expected), "{field}");
    }
}

#[test]
fn a_row_of_means_can_be_shown_and_read_by_itself() {
    let body = r#"It is {{ facts.r[-1].acc | percent }}.

{{ table(facts.r, formats={"acc": "percent"}) }}"#;
    let text = words(&page(&on_file("r.csv", "m,acc\na,0.8\nb,0.7\nMean,0.75\n", body)));
    assert_has(&text, "It is 75%.");
    assert_has(&text, "b70.0% Mean75.0%");
}
