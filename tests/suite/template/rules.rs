//! One rule for each thing: looking up a field, equality and order, truth, case, rounding and printing.

use serde_json::json;

use crate::support::{Sandbox, assert_has};
use crate::write_ups::{
    article, assert_reads, assert_refused, build, html, on_file, value_of, words,
};

const RESULTS: &str = r#"{
  "tasks": {"mid": {"acc,none": 0.6, "late": 2}, "top": {"acc,none": 0.9}, "low": {"acc,none": 0.3}},
  "sparse": [{"m.acc": 0.9}, {"run": "b"}, {"m.acc": 0.7}],
  "nested": [{"m": {"acc": 0.9}}, {"m": {"acc": 0.8, "f1": 0.7}}],
  "mixed": [{"v": 0.9}, {"v": "0.1"}], "depths": [{"d": "None"}, {"d": 5}, {"d": 5}],
  "by_size": {"1": 0.9, "20": 0.2, "100": 0.1}, "flags": [true, false, false, false],
  "tokens": ["US", "us", "The", "the"], "said": "False", "half": 0.125, "parts": [0.1, 0.2], "whole": 0.3,
  "noisy": [{"x": 0.30000000000000004, "n": "a"}, {"x": 0.3, "n": "b"}],
  "id": 9007199254740993, "name": "seed-0_a", "précision": 0.9,
  "sized": [{"n": 100, "acc": 0.7}, {"n": 100, "acc": 0.8}, {"n": 1000, "acc": 0.9}]
}"#;

fn results(body: &str) -> Sandbox {
    on_file("r.json", RESULTS, &format!("{{% set r = facts.r %}}{body}"))
}

#[track_caller]
fn assert_values(cases: &[(&str, serde_json::Value)]) {
    let all: Vec<&str> = cases.iter().map(|(expression, _)| *expression).collect();
    let found = value_of(&results(""), &format!("[{}]", all.join(", ")));
    for (index, (expression, expected)) in cases.iter().enumerate() {
        assert_eq!(found[index], *expected, "{expression}");
    }
}

#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    let project = results("");
    for (expression, words) in cases {
        let run = project.run(&["facts", "templates/study.md", expression]);
        assert!(
            matches!(run.code, Some(1 | 2)) && run.stderr.contains(words),
            "{expression}\n{run:?}"
        );
    }
}

#[test]
fn a_whole_key_comes_before_a_path() {
    assert_values(&[
        (r#"(r.tasks | rows | sort(attribute="acc,none") | last).name"#, json!("top")),
        (r#"(r.tasks | rows | max(attribute="acc,none")).name"#, json!("top")),
        (r#"r.sparse | selectattr("m.acc", "defined") | sum(attribute="m.acc")"#, json!(1.6)),
        (r#"r.nested | map(attribute="m.acc") | list"#, json!([0.9, 0.8])),
        (
            r#"r.sized | sort(attribute="n,acc", reverse=true) | join(" ", attribute="acc")"#,
            json!("0.9 0.8 0.7"),
        ),
        (r#"r.tasks | rows | selectattr("late", "defined") | length"#, json!(1)),
        ("r.précision", json!(0.9)),
    ]);
    let project = results("{{ table(r.nested) }}");
    project.run(&[]).passes();
    assert_has(&words(&article(&project)), "m.accm.f1");
}

#[test]
fn an_unknown_field_is_an_error_on_derived_records_too() {
    let summary = r#"r.sized | summarise("acc", "n")"#;
    for filter in [
        "max(attribute=",
        "sort(attribute=",
        "map(attribute=",
        "unique(attribute=",
        "sum(attribute=",
        "groupby(",
        "selectattr(",
        "rejectattr(",
        "best(",
    ] {
        assert_errors(&[
            (&format!(r#"{summary} | {filter}"meen")"#), "did you mean `mean`?"),
            (&format!(r#"r.tasks | rows | {filter}"lat")"#), "did you mean `late`?"),
        ]);
    }
    assert_errors(&[(&format!("({summary})[0].meen is defined"), "did you mean `mean`?")]);
}

#[test]
fn a_key_column_keeps_its_name() {
    assert_values(&[(
        r#"r.sized | summarise("n", "acc") | map(attribute="n") | list"#,
        json!([100, 1000]),
    )]);
    assert_values(&[(r#"(r.sized | summarise("n", "acc"))[0].acc_n"#, json!(2))]);
}

#[test]
fn text_and_numbers_are_never_ordered_together() {
    assert_errors(&[
        (r#"r.mixed | max(attribute="v")"#, "compares a number with text"),
        (r#"r.mixed | sort(attribute="v")"#, "compares a number with text"),
        (r#"r.mixed | selectattr("v", "gt", 0.5)"#, "compares text with a number"),
        ("r.by_size | max", "expected a list"),
        (r#"["1.5", "10.25"] | max"#, "alphabetical order"),
    ]);
    assert_values(&[
        ("r.by_size | dictsort | last", json!(["100", 0.1])),
        (r#"r.depths | selectattr("d", "eq", 5) | length"#, json!(2)),
        (r#"r.depths | groupby("d") | map(attribute="grouper") | list"#, json!(["None", 5])),
    ]);
}

#[test]
fn rounding_noise_decides_nothing() {
    assert_values(&[
        ("r.parts | sum == r.whole", json!(true)),
        ("r.noisy[0].x != r.noisy[1].x", json!(false)),
        ("r.noisy[0].x - r.noisy[1].x", json!(0.0)),
        ("r.noisy[0].x in [0.3]", json!(true)),
        (r#"r.noisy | unique(attribute="x") | length"#, json!(1)),
        (r#"r.noisy | sort(attribute="x") | join(attribute="n")"#, json!("ab")),
        (r#"r.noisy | where(x=0.3) | length"#, json!(2)),
        (r#"r.noisy | selectattr("x", "gt", 0.3) | length"#, json!(0)),
        (
            "[r.whole // r.parts[0], r.whole % r.parts[0], (r.whole / r.parts[0]) | int]",
            json!([3.0, 0.0, 3]),
        ),
    ]);
    assert_errors(&[(r#"r.noisy | best("x")"#, "2 items tie")]);
}

#[test]
fn integers_stay_exact() {
    assert_values(&[
        ("r.id + 2", json!(9_007_199_254_740_995u64)),
        ("r.id == 9007199254740992", json!(false)),
        ("[r.id, r.id - 1] | unique | sort | last", json!(9_007_199_254_740_993u64)),
        ("[r.id, 2] | sum", json!(9_007_199_254_740_995u64)),
        ("r.id | thousands", json!("9,007,199,254,740,993")),
        ("[-7 // 2, -7 % 2, 1250 | round(-2), -1250 | round(-2)]", json!([-4, 1, 1300, -1300])),
    ]);
}

#[test]
fn text_is_no_condition() {
    for expression in [
        "1 if r.said else 0",
        "not r.said",
        "r.said and true",
        "r.tokens | select",
        "r.said | bool",
    ] {
        assert_errors(&[(expression, "this condition is text")]);
    }
    assert_values(&[("r.flags | mean | percent", json!("25%")), ("r.flags | sum", json!(1))]);
    results("Share: {{ r.flags | mean }}%").run(&[]).fails_saying(1, "not a percentage");
}

#[test]
fn case_is_kept() {
    assert_values(&[
        ("r.tokens | unique | length", json!(4)),
        ("r.tokens | unique(case_sensitive=false) | list", json!(["US", "The"])),
        (r#"r.tokens | batch(1) | groupby("0") | length"#, json!(4)),
    ]);
    assert_errors(&[
        (r#"r.noisy | selectattr("n", "in", ["A"])"#, "did you mean `a`?"),
        (r#"r.noisy | rejectattr("n", "ne", "A")"#, "did you mean `a`?"),
        (r#"["failed"] | select("eq", "faield")"#, "did you mean `failed`?"),
        (r#""THE" not in r.tokens"#, "did you mean `The`?"),
    ]);
}

#[test]
fn halves_round_one_way() {
    assert_values(&[
        (
            r#"[r.half | round(2), r.half | fixed(2), "%.2f" | format(r.half)]"#,
            json!([0.13, "0.13", "0.13"]),
        ),
        (
            r#"[r.half | round(2, "floor"), r.half | round(2, "ceil"), r.whole | round(1, "floor")]"#,
            json!([0.12, 0.13, 0.3]),
        ),
        (r#""%s: %5.1f" | format(r.name, -r.half / 10)"#, json!("seed-0_a:   0.0")),
    ]);
    assert_errors(&[("r.whole / r.half | round(1)", "only to what is just before it")]);
}

#[test]
fn a_share_never_stands_before_a_percent_sign() {
    let bodies = [
        "{% set a = line.guess.train.accuracy %}{{ a | fixed(2) }}%",
        "{{ line.guess.train.accuracy | round(2) }} percent",
        "{{ line.guess.train.accuracy ~ \"%\" }}",
        "{% set a = line.guess.train.accuracy ~ \"%\" %}{{ a }}",
        "{{ \"%.1f%%\" | format(line.guess.train.accuracy) }}",
        "{% macro a() %}{{ line.guess.train.accuracy }}{% endmacro %}{{ a() }}%",
        "{{ run.main.train.accuracy - line.guess.train.accuracy }}%",
    ];
    assert_refused(1, &bodies.map(|body| (body, "not a percentage")));
}

#[test]
fn a_macro_that_only_prints_a_fact_gives_that_fact() {
    let macros = "{% macro n() %}\n{{ run.main.mistakes }}\n{% endmacro %}\
        {% macro both() %}*{{ facts.runs[0].model }}* and {{ facts.runs[2].model }}{% endmacro %}\
        {% macro hostile() %}{{ facts.notes.hostile }}{% endmacro %}";
    assert_reads(&[
        (&format!("{macros}{{{{ n() + 1 }}}} {{{{ claim(n() > 10, \"many\") }}}}"), "14 many"),
        (&format!("{macros}{{{{ both() | replace(\"B\", \"b\") }}}}"), "A and b"),
    ]);
    assert!(!html(&format!("{macros}{{{{ hostile() | trim }}}}")).contains("<em>"));
    assert_refused(2, &[(&format!("{macros}{{{{ both() | length }}}}"), "part of the page")]);
}

#[test]
fn two_namespaces_stay_apart() {
    let both = "{% set a = namespace(v=0.97) %}{% set b = namespace(v=run.main.bias) %}";
    assert_refused(1, &[(&format!("{both}It scores {{{{ a.v }}}}."), "a typed quantity")]);
    assert_reads(&[(&format!("{both}It scores {{{{ b.v }}}}."), "It scores -0.1.")]);
}

#[test]
fn tex_in_a_string_keeps_its_backslashes() {
    assert_values(&[
        (
            r#""$\times \beta \nu \frac \rho \underline \xi$""#,
            json!(r"$\times \beta \nu \frac \rho \underline \xi$"),
        ),
        (r#""$a \\times b$""#, json!(r"$a \times b$")),
        (r#""one\ntwo \"\u00e9\" \times""#, json!("one\ntwo \"é\" \\times")),
    ]);
}

#[test]
fn the_index_of_a_loop_starts_a_list_item() {
    let list =
        html("{% for row in facts.runs[:3] %}\n{{ loop.index }}. {{ row.model }}\n{% endfor %}");
    assert_eq!((list.matches("<ol>").count(), list.matches("<li>").count()), (1, 3), "{list}");
}

#[test]
fn a_wrong_argument_lists_the_right_ones() {
    assert_refused(
        2,
        &[
            (
                "{{ facts.runs | sort(by=\"loss\") | length }}",
                "`attribute=, reverse=, case_sensitive=`",
            ),
            (
                "{% if not run.main.separates %}{{ run.main.bias | fixed }}{% endif %}",
                "`fixed` needs `places`",
            ),
            ("{{ run.main.mistakes | words(2) }}", "it takes none"),
            ("{% macro m(a) %}{% endmacro %}{{ m(b=run.main) }}", "`m(a)`"),
        ],
    );
}

#[test]
fn one_pass_reports_every_problem() {
    let errors = build(&"{% if run.xor.converged_epoch > 1 %}{% endif %}\n".repeat(70)).fails(1);
    assert_eq!(errors.matches("error:").count(), 70);
}

#[test]
fn nothing_is_published_that_was_not_printed() {
    let body = "{{ claim(\"Oak\" not in facts.r | map(attribute=\"name\") | list, \"No oak\") }}\n\
        {% set unused %}{{ facts.r[0].name }}{% endset %}\n<!-- {{ facts.r[1].name }} {{ table(facts.r) }} -->\n\n\\begin{align}a &= b <!-- Alder -->\\end{align}";
    let project = on_file("r.csv", "name,score\nAlder,1\nBirch,2\n", body);
    project.run(&[]).passes();
    for (name, text) in project.contents("reports") {
        assert!(
            !text.is_some_and(|text| text.contains("Alder") || text.contains("Birch")),
            "{name}"
        );
    }
}

#[test]
fn the_facts_command_sees_the_variables_of_a_body_that_does_not_build() {
    let project = results(
        "{% set ns = namespace(n=0) %}{% for p in r.parts %}{% set ns.n = ns.n + p %}{% endfor %}\n\
         It scored 97%. {{ r.nothing }}\n{% set bad = r.half / 0 %}",
    );
    assert_eq!(value_of(&project, "ns.n"), json!(0.3));
    project.run(&["facts", "templates/study.md", "bad"]).fails_saying(2, "templates/study.md:6");
    project.run(&["facts", "templates/study.md", "r.hal"]).fails_saying(2, "the expression:1");
}

#[test]
fn a_count_of_a_run_that_gave_up_needs_its_outcome_however_it_is_used() {
    let bodies = [
        "{{ run.xor.epochs | length }}",
        "{{ run.xor.steps | list | length }}",
        "{{ run.xor.mistakes if run.main.separates else \"none\" }}",
        "{% if run.xor.epoch_count < 5 %}It was quick.{% endif %}",
        "{{ [run.main, run.xor] | mean(\"mistakes\") }}",
        "{% set gap = run.xor.mistakes - run.main.mistakes %}{{ gap | abs }}",
    ];
    assert_refused(1, &bodies.map(|body| (body, "did not converge")));
    assert_reads(&[("{{ run.xor.mistakes if run.xor.outcome == \"cycled\" else \"none\" }}", "4")]);
}

#[test]
fn no_branch_is_chosen_by_a_word_that_settles_nothing() {
    // The classes are apart in the 30th digit, where no line of floats can pass.
    let table = "x,kind\n0.1,a\n0.3141592653589793238462643383271,a\n0.3141592653589793238462643383272,b\n0.9,b\n";
    let build = |body: &str| {
        let front = "+++\ndata.d = { file = \"t.csv\", label = \"kind\" }\n+++\n{% set s = data.d.separability %}";
        Sandbox::with(&[
            ("templates/t.csv", table),
            ("templates/a.md", &format!("{front}{body}\n")),
        ])
        .run(&[])
    };
    build(r#"{% if s == "separable" %}Yes.{% else %}No.{% endif %}"#)
        .fails_saying(1, "is undecided");
    build(r#"{{ "Yes." if s == "separable" else "No." }}"#).fails_saying(1, "is undecided");
    build(
        r#"{% if s == "separable" %}Yes.{% elif s == "undecided" %}Open.{% else %}No.{% endif %}"#,
    )
    .passes();
    build(r#"{{ "Yes." if s == "separable" else "No." if s == "inseparable" else "Open." }}"#)
        .passes();
}

#[test]
fn dates_are_never_put_in_a_wrong_order() {
    let words = "not their order in time";
    assert_errors(&[
        (r#"["12/15/2023", "01/20/2024"] | max"#, words),
        (r#"["13/03/24", "01/04/24"] | max"#, words),
        (r#"["Q4 2024", "Q1 2025"] | max"#, words),
        (r#"["Mar 2024", "Jan 2025"] | sort"#, words),
        (r#""2024-01-01T09:00+05:00" > "2024-01-01T08:00+01:00""#, words),
    ]);
    assert_values(&[(r#"["2023-12-15", "2024-01-20"] | max"#, json!("2024-01-20"))]);
}

#[test]
fn a_percentage_is_not_scaled_twice_nor_a_share_left_unscaled() {
    let rows = "model,acc,share\na,91.2,85%\na,90.1,80%\nb,85.2,70%\nb,84.0,72%\n";
    for body in [
        "{{ facts.r[0].acc | percent }}",
        r#"{{ table(facts.r, formats={"acc": "percent"}) }}"#,
        r#"{{ pivot(facts.r, rows="model", columns="share", value="acc", format="percent") }}"#,
        r#"{{ compare(facts.r, "acc", by="model", a="a", b="b", better="higher", format="percent").p }}"#,
    ] {
        on_file("r.csv", rows, body).run(&[]).fails_saying(2, "a percentage already");
    }
    assert_has(&on_file("r.csv", rows, "{{ facts.r[0].share }}%").run(&[]).stderr, "`| percent`");
}

#[test]
fn a_record_of_columns_has_no_one_length() {
    let history = r#"{"loss": [0.9, 0.5, 0.2], "acc": [0.1, 0.6, 0.8]}"#;
    let project = on_file("r.json", history, "{{ facts.r | length }}");
    project.run(&[]).fails_saying(2, "2 columns or its 3 rows");
    let project = on_file("r.json", history, "");
    assert_eq!(
        value_of(&project, "[facts.r | list | length, facts.r.loss | length]"),
        json!([2, 3])
    );
}

#[test]
fn rows_by_index_are_not_turned_into_columns() {
    for text in [
        r#"{"0":{"x":1,"acc":0.5},"1":{"x":2,"acc":0.7}}"#,
        r#"{"a":{"x":"u","acc":0.5},"b":{"x":"v","acc":0.7}}"#,
    ] {
        let project = on_file("r.json", text, "");
        assert_eq!(value_of(&project, r#"facts.r | rows | mean("acc")"#), json!(0.6));
        assert_eq!(value_of(&project, "facts.r | length"), json!(2));
    }
}

#[test]
fn what_stands_beside_a_value_does_not_garble_it() {
    assert_reads(&[
        ("p = {{ (1 - facts.notes.nearly) | pvalue }}", "p < 0.001"),
        ("p = {{ facts.notes.losses[1] | pvalue }}", "p = 0.500"),
        (r#"{{ "(p = " ~ ((1 - facts.notes.nearly) | pvalue) ~ ")" }}"#, "(p < 0.001)"),
        ("$1/{{ facts.notes.losses[1] / 1e9 }}$", "1/(5×10−10)"),
    ]);
    assert_refused(2, &[("{{ 10 * facts.notes.nearly | int }}", "would apply only")]);
}

#[test]
fn what_a_macro_or_a_claim_prints_can_stand_in_a_table_or_a_chart() {
    let project = results(
        r#"{% macro both(a, b) %}{{ a | percent }} ± {{ b | percent }}{% endmacro %}
{% set cell = both(r.whole, r.half) %}
{{ table([{"Score": cell, "Verdict": claim(r.whole > r.half, "ahead")}]) }}

{{ plot([{"x": cell, "y": r.half}], x="x", y="y", y_label=both(r.half, r.half)) }}"#,
    );
    project.run(&[]).passes();
    let page = article(&project);
    assert_has(&words(&page), "30% ± 12.5%ahead");
    assert_has(&page, ">12.5% ± 12.5%<");
    assert!(!page.contains('\u{fdd0}'), "{page}");
}

#[test]
fn a_loop_that_would_not_see_its_own_changes_is_refused() {
    let best = "{% set ns = namespace(top=0) %}{% for v in facts.notes.a if v > ns.top %}{% set ns.top = v %}{% endfor %}";
    let total = "{% set total = 0 %}{% for v in facts.notes.a %}{% set total = total + v %}{{ total }} {% endfor %}";
    assert_refused(2, &[(best, "before the loop starts"), (total, "starts afresh")]);
}

#[test]
fn a_slip_in_a_selection_does_not_select_nothing() {
    assert_errors(&[
        (r#"r.noisy | selectattr("n", "eq", ["a", "b"]) | list"#, "compares text with a list"),
        (r#"r.depths | selectattr("d", "eq", "5") | list"#, "compares a number with text"),
        (r#"r.sized | selectattr("Acc", "defined") | list"#, "did you mean `acc`"),
    ]);
    assert_values(&[
        (r#"r.name[:0] or "none""#, json!("none")),
        (r#"["l4_h2000", "l2_h2048"] | sort | first"#, json!("l2_h2048")),
        (r#"["SVM", "1-NN"] | sort"#, json!(["1-NN", "SVM"])),
        (r#"{"4-bit": 1, "16-bit": 2} | dictsort | first | first"#, json!("16-bit")),
    ]);
}

#[test]
fn a_statistic_of_shares_is_a_share() {
    let rows = "m,acc\na,12%\na,20%\nb,85%\nb,80%\n";
    for body in [
        r#"{{ (facts.r | summarise("m", "acc"))[0].mean }}%"#,
        r#"{{ compare(facts.r, "acc", by="m", a="b", b="a", better="higher").difference }} percentage points"#,
    ] {
        on_file("r.csv", rows, body).run(&[]).fails_saying(1, "this is a share");
    }
}

#[test]
fn numbers_that_are_no_count_of_rows_stay_keys() {
    let project = on_file("r.json", r#"{"acc":{"1":0.76,"5":0.93}}"#, "");
    assert_eq!(value_of(&project, r#"facts.r.acc["5"]"#), json!(0.93));
    let filtered =
        on_file("r.json", r#"{"m":{"1":"a","4":"b","7":"c"},"acc":{"1":0.6,"4":0.7,"7":0.8}}"#, "");
    assert_eq!(value_of(&filtered, "facts.r | length"), json!(3));
}

#[test]
fn a_long_list_of_choices_selects_from_many_rows() {
    let rows: String = (0..20_000).map(|row| format!("{row},u{}\n", row % 5_000)).collect();
    let project = on_file("r.csv", &format!("id,user\n{rows}"), "{% set r = facts.r %}");
    let counts = r#"[r | selectattr("id", "in", range(0, 9000, 3)) | length,
        r | rejectattr("user", "in", r[:3000] | map(attribute="user") | list) | length,
        r | where(user=["u1", "u2", "u3", "u4", "u1"]) | length]"#;
    assert_eq!(value_of(&project, counts), json!([3000, 8000, 16]));
}

#[test]
fn times_and_ids_have_an_order() {
    assert_values(&[
        (r#""2020-01-03 00:00:00" <= "2020-01-03""#, json!(true)),
        (r#""2020-01-03 00:00:01" > "2020-01-03""#, json!(true)),
        (r#"["9f00ab12", "10ab34cd"] | max"#, json!("9f00ab12")),
    ]);
}

#[test]
fn text_that_was_replaced_or_only_searched_is_not_published() {
    let project = results(
        r#"{% filter replace("seed", "x") %}{{ r.name }}{% endfilter %} {{ claim("_a" in r.name, "is named") }}"#,
    );
    project.run(&[]).passes();
    for file in ["reports/study.html", "reports/study.json"] {
        assert!(!project.read(file).contains("seed-0"), "{file}");
    }
}

#[test]
fn typed_text_that_a_fact_nearly_equals_is_a_slip() {
    assert_errors(&[
        (r#"r.said == "false""#, "the results spell it \"False\""),
        (r#""Seed 0 a" != r.name"#, "the results spell it \"seed-0_a\""),
    ]);
    assert_values(&[
        (r#"r.said is eq("false")"#, json!(false)),
        (r#"r.said == "True""#, json!(false)),
    ]);
    assert_errors(&[(r#"r.tokens[0] == "Us""#, "the results spell it \"US\"")]);
    assert_values(&[(r#"[r.tokens[0] == "us", r.said == "Fable"]"#, json!([false, false]))]);
    let genes = on_file("r.csv", "gene,share\nAa,0.9\nAA,0.1\n", "");
    assert_eq!(value_of(&genes, r#"(facts.r | best("share")).gene == "AA""#), json!(false));
}

#[test]
fn a_count_in_a_name_goes_by_its_value() {
    assert_values(&[
        (r#"["step-900", "step-1000", "step-85"] | max"#, json!("step-1000")),
        (r#""run10" > "Run9""#, json!(true)),
        (
            r#"["e2_s10", "e10_s1", "e", "e2_s9", "e02_s11", "ea"] | sort"#,
            json!(["e", "e2_s9", "e2_s10", "e02_s11", "e10_s1", "ea"]),
        ),
        (
            r#"["lr0.5", "lr0.25", "lr10.0", "lr2.0"] | sort"#,
            json!(["lr0.25", "lr0.5", "lr2.0", "lr10.0"]),
        ),
        (
            r#"["v1.10.0", "v1.9.0", "torch-2.9.1", "torch-2.10.0", "v1.9"] | sort"#,
            json!(["torch-2.9.1", "torch-2.10.0", "v1.9", "v1.9.0", "v1.10.0"]),
        ),
        (r#"["a9f3c21", "a10f3c2"] | sort"#, json!(["a10f3c2", "a9f3c21"])),
    ]);
    assert_errors(&[
        (r#"["Mar 5, 2024", "Mar 12, 2023"] | max"#, "not their order in time"),
        (r#"["Jan-24", "Feb-24"] | max"#, "not their order in time"),
    ]);
}

#[test]
fn what_would_hold_for_ever_or_never_is_refused() {
    assert_errors(&[
        (r#"["tensor(-0.5)", "tensor(-0.9)"] | max"#, "are text"),
        (r#"["np.float64(0.0312)", "np.float64(9.5e-05)"] | min"#, "are text"),
        ("1 if r.flags else 0", "this list holds a no"),
        ("r.flags | mean < 5", "compare with 0.05"),
        ("r.flags | mean > 90", "this compares a share with 90"),
        (r#"[r.flags | mean] | select("gt", 90) | list"#, "compare with 0.9"),
    ]);
    assert_values(&[
        ("1 if r.flags | select | list else 0", json!(1)),
        ("[r.flags | min, r.flags | max]", json!([false, true])),
    ]);
    assert_refused(2, &[("It is {{-run.main.mistakes}}.", "is no minus sign")]);
    assert_reads(&[("a {{-run.main.mistakes-}} b, {{ -run.main.mistakes }}", "a13b, -13")]);
}

#[test]
fn a_bound_takes_the_place_of_any_equals_sign() {
    let p = "{{ (facts.notes.a[0] / 1e6) | pvalue }}";
    let bodies = [format!("p={p}"), format!("p = **{p}**"), format!("*p* = {p}")];
    assert_reads(&bodies.each_ref().map(|body| (body.as_str(), "p < 0.001")));
}
