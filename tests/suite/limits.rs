//! Runaway input is refused by the name of its limit, and large honest input is not.

use std::collections::BTreeMap;

use crate::support::{Run, Sandbox, assert_has};

const AND: &str = "data.d.gate = \"and\"\nrun.r.data = \"d\"";

fn project(front_matter: &str, body: &str) -> Sandbox {
    Sandbox::with(&[("templates/a.md", &format!("+++\n{front_matter}\n+++\n\n{body}\n"))])
}

fn build(body: &str) -> Run {
    project(AND, body).run(&[])
}

/// Sets `n.v` to `step` over and over.
fn growing(start: &str, step: &str, times: usize) -> String {
    format!(
        "{{% set n = namespace(v={start}) %}}\
         {{% for i in range({times}) %}}{{% set n.v = {step} %}}{{% endfor %}}"
    )
}

fn endless(body: &str) -> String {
    format!("{}{body}{}", "{% for i in range(100000) %}".repeat(2), "{% endfor %}".repeat(2))
}

#[test]
fn the_docs_state_every_limit() {
    let mut in_code = BTreeMap::new();
    for line in include_str!("../../src/limits.rs").lines() {
        let Some((name, rest)) = line.strip_prefix("pub const ").and_then(|l| l.split_once(':'))
        else {
            continue;
        };
        let term = |term: &str| match in_code.get(term) {
            Some(&value) => value,
            None => term.replace('_', "").parse::<u64>().unwrap(),
        };
        let value = match rest.trim_end_matches(';').split(' ').skip(3).collect::<Vec<_>>()[..] {
            [only] => term(only),
            [a, "<<", b] => term(a) << term(b),
            [a, "*", b] => term(a) * term(b),
            _ => panic!("cannot read {line}"),
        };
        in_code.insert(name, value);
    }
    let row = |line: &'static str| {
        let [_, limit, name] = line.strip_suffix("` |")?.split(" | ").collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (digits, unit) = limit.split_once(' ').unwrap_or((limit, ""));
        let shift = 10 * ["", "KiB", "MiB", "GiB"].iter().position(|known| *known == unit)?;
        Some((name.strip_prefix('`')?, digits.replace(',', "").parse::<u64>().ok()? << shift))
    };
    let in_docs: BTreeMap<_, _> =
        include_str!("../../docs/limits.md").lines().filter_map(row).collect();
    assert_eq!(in_code["ROWS"], report::limits::ROWS as u64);
    assert_eq!(in_docs, in_code);
}

#[test]
fn doubling_text_is_refused() {
    for step in ["n.v ~ n.v", "n.v + n.v", r#""%s%s" | format(n.v, n.v)"#] {
        build(&growing(r#""ab""#, step, 99)).fails_saying(2, "limit of 8 MiB");
    }
}

#[test]
fn doubling_lists_are_refused() {
    build(&growing(r#"["a"]"#, "n.v + n.v", 99)).fails_saying(2, "is past the limit of");
    let chained = format!(
        "{{% set a = range(99999) | list %}}{{{{ a | chain({}) + [1] }}}}",
        "a, ".repeat(60)
    );
    build(&chained).fails_saying(2, "limit of 5,000,000 items");
    build("{{ range(999999) }}").fails_saying(2, "limit of 100,000 items");
    build("{{ figure(run.r, beside=[run.r] | batch(99, run.r) | first) }}")
        .fails_saying(2, "limit of 60 items");
}

#[test]
fn deep_values_are_refused() {
    for step in ["[n.v]", r#"{"a": n.v}"#, "dict(a=n.v)", "n.v | batch(1)", "n.v | zip"] {
        build(&growing(r#"["a"]"#, step, 99)).fails_saying(2, "limit of 64 levels");
    }
}

#[test]
fn a_namespace_cannot_hold_itself() {
    for step in ["n", "[n]", "namespace(a=n)"] {
        build(&(growing("[]", step, 1) + r#"{{ "%s" | format(n) }}"#))
            .fails_saying(2, "a namespace cannot be put inside");
    }
}

#[test]
fn no_fact_holds_itself() {
    let more = "line.l = { data = \"d\", weights = [1, 1], bias = 0 }\n\
                example.e = { weights = [1], bias = 0, x = [1], y = -1 }\n\
                run.s = { data = \"d\", shuffle = 1 }\nsweep.s = { run = \"s\", seeds = 2 }";
    let project = project(&format!("{AND}\n{more}"), "");
    for root in ["data", "run", "line", "example", "sweep"] {
        let whole = format!("{root} == {root} and {root} | items | length > 0");
        assert_eq!(project.run(&["facts", "templates/a.md", &whole]).passes().trim(), "true");
    }
}

#[test]
fn a_list_can_be_built_and_cut_in_a_loop() {
    let body = growing("[]", r#"n.v + [{"m": run.r.mistakes}]"#, 500)
        + "{% for i in range(100) %}{% set n.v = n.v[1:] %}{% endfor %}"
        + r#"{{ claim(n.v | map(attribute="m") | sum == 400 * run.r.mistakes, "yes") }}"#;
    build(&body).passes();
}

#[test]
fn a_slice_may_step_by_the_least_integer() {
    let slice = "[7, 8][::-9223372036854775808] == [8]";
    assert_eq!(project(AND, "").run(&["facts", "templates/a.md", slice]).passes().trim(), "true");
}

#[test]
fn recursion_is_refused() {
    build("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}").fails_saying(2, "limit of 64 levels");
}

#[test]
fn endless_output_is_refused() {
    build(&endless(&"word ".repeat(1000))).fails_saying(2, "limit of 16 MiB of Markdown");
    build(&format!("{{% set a %}}{}{{% endset %}}", endless(&"word ".repeat(1000))))
        .fails_saying(2, "limit of 64 MiB of text");
    build(&format!("{{% for i in range(9999) %}}{}{{% endfor %}}", "*a* ".repeat(101)))
        .fails_saying(2, "limit of 2,000,000 lines and markup characters");
    build(&endless("{{ figure(run.r) }}")).fails_saying(2, "limit of 40,000,000 steps");
}

#[test]
fn copies_of_a_long_text_are_paid_for() {
    for call in [
        "table([long] | batch(999, long) | first)",
        "table(run.r.epochs, columns=[long] | batch(999, long) | first)",
        r#"plot([[long, 1]] | batch(999, [long, 1]) | first, x="0", y="1")"#,
    ] {
        build(&format!(r#"{{% set long = "%5000000s" | format("a") %}}{{{{ {call} }}}}"#))
            .fails_saying(2, "limit of 40,000,000 steps");
    }
    let project = project(
        "facts.f.file = \"f.json\"",
        &endless("{% if facts.f.a == facts.f.a %}{% endif %}"),
    );
    project.write("templates/f.json", format!(r#"{{"a": "{}"}}"#, "b".repeat(1 << 20)));
    project.run(&[]).fails_saying(2, "limit of 40,000,000 steps");
}

#[test]
fn replaying_a_run_without_end_is_refused() {
    let wide = "data.d = { generate = \"blobs\", points = 400, features = 50, gap = 0 }\n\
                run.r = { data = \"d\", max_epochs = 2 }";
    let body = endless("{% if run.r.steps[0].bias + run.r.steps[-1].bias > 0 %}{% endif %}");
    project(wide, &body).run(&[]).fails_saying(2, "limit of 8 replays");
}

#[test]
fn a_chain_of_defaults_does_not_double() {
    let chain = r#" | default("never")"#.repeat(40);
    let project = project(AND, &format!("{{{{ run.r.folds{chain} }}}}"));
    project.run(&[]).passes();
    assert_has(&project.read("reports/a.html"), ">never<");
}

#[test]
fn generated_data_sets_share_one_limit() {
    let blobs = "{ generate = \"blobs\", points = 6000000, features = 10 }";
    project(&format!("data.a = {blobs}\ndata.b = {blobs}"), "")
        .run(&[])
        .fails_saying(2, "[data.b] is over the limit of 100,000,000 cells, with");
}

#[test]
fn deep_markdown_and_maths_are_refused() {
    let maths = format!("${}a{}$", "{ ".repeat(99), "}".repeat(99));
    for body in [">".repeat(999) + " a", "- ".repeat(999) + "a"] {
        build(&body).fails_saying(2, "64 levels of nesting");
    }
    build(&maths).fails_saying(2, "32 levels of nesting");
}

#[test]
fn a_long_facts_file_can_be_listed() {
    let body = "{{ table(facts.f) }}\n\n{% for row in facts.f %}\n- {{ row.name }}\n{% endfor %}";
    let project = project("facts.f.file = \"f.csv\"", body);
    let rows: String = (0..5000).map(|row| format!("n{row},{row}\n")).collect();
    project.write("templates/f.csv", format!("name,score\n{rows}"));
    project.run(&[]).passes();
    assert_eq!(project.read("reports/a.html").matches(">n4999<").count(), 2);
}
