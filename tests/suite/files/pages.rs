//! What reaches a page from a file of results.

use crate::support::{Sandbox, assert_has};
use crate::write_ups::words;

fn project(file: &str, content: &str, body: &str) -> Sandbox {
    let page = format!("+++\nfacts.r.file = \"{file}\"\n+++\n\n{body}\n");
    Sandbox::with(&[(&format!("templates/{file}"), content), ("templates/p.md", &page)])
}

#[track_caller]
fn assert_shows(file: &str, content: &str, body: &str, expected: &str) {
    let project = project(file, content, body);
    project.run(&["build"]).passes();
    assert_has(&words(&project.read("reports/p.html")), expected);
}

#[test]
fn only_a_value_that_is_used_stops_a_build() {
    let files = [
        ("r.csv", "loss,grad\n0.5,inf\n0.25,1.5\n"),
        ("r.csv", "loss,grad\n0.5,failed\n0.25,1.5\n"),
        ("r.jsonl", "{\"loss\": 0.5, \"grad\": NaN}\n{\"loss\": 0.25, \"grad\": 1.5}\n"),
        ("r.json", r#"{"loss": [0.5, 0.25], "grad": [Infinity, 1.5]}"#),
    ];
    for (file, content) in files {
        let body = "Loss {{ facts.r | mean(\"loss\") }} and {{ facts.r[1].grad * 2 }}";
        assert_shows(file, content, body, "Loss 0.375 and 3");
        let project = project(file, content, "{{ facts.r | mean(\"grad\") }}");
        project.run(&["build"]).fails_saying(2, "`grad`");
        project.run(&["facts", "templates/p.md"]).passes();
    }
}

#[test]
fn a_number_among_words_prints_as_it_is_spelled_and_still_computes() {
    let rest = "facts.r | rejectattr(\"rate\", \"eq\", \"auto\")";
    let body =
        format!("Rate {{{{ facts.r[1].rate }}}} of {{{{ {rest} | sum(attribute=\"rate\") }}}}");
    assert_shows("r.csv", "rate,n\nauto,1\n0.50,2\n0.25,3\n", &body, "Rate 0.50 of 0.75");
}

#[test]
fn a_total_prints_but_is_not_added_to_its_parts() {
    let content = "part,loss\ndata,0.8\nreg,0.1\ntotal,0.9\n";
    assert_shows("r.csv", content, "Loss {{ facts.r[-1].loss }}", "Loss 0.9");
    let sum = project("r.csv", content, "{{ facts.r | map(attribute=\"loss\") | sum }}");
    sum.run(&["build"]).fails_saying(2, "`totals = true`");
}

#[test]
fn a_record_of_columns_is_a_record_and_rows() {
    let body = "Loss {{ facts.r.loss[-1] }} at {{ (facts.r | best(\"acc\")).loss }}";
    assert_shows("r.json", r#"{"loss": [0.5, 0.25], "acc": [0.9, 0.8]}"#, body, "Loss 0.25 at 0.5");
}

#[test]
fn a_word_among_numbers_is_an_error_wherever_it_is_used_as_one() {
    let content = "model,depth,acc\na,3,0.5\nb,5,0.7\nc,None,0.9\n";
    for body in [
        "{{ facts.r[2].depth + 1 }}",
        "{{ facts.r[2].depth | fixed(1) }}",
        "{{ facts.r | map(attribute='depth') | max }}",
        "{{ facts.r | selectattr('depth', 'gt', 4) | list | length }}",
        "{{ (facts.r | best('depth')).model }}",
        "{{ plot(facts.r, x='acc', y='depth') }}",
    ] {
        let stray = "`None` in column `depth` on line 4";
        project("r.csv", content, body).run(&["build"]).fails_saying(2, stray);
    }
}
