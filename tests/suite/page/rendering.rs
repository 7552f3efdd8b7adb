//! What the template's filters and functions, and Markdown, put on a page.

use crate::support::{assert_has, snapshot};
use crate::write_ups::{HOSTILE, article, assert_reads, assert_refused, html, project, words};

#[test]
fn numbers_print_by_one_policy() {
    assert_reads(&[
        (
            "{{ run.main.weights }} {{ run.main.bias }} {{ run.main.learning_rate * 3 }} {{ run.main.bias * 0 }}",
            "(-11.8, 8.2) -0.1 0.3 0",
        ),
        (
            "{{ \"rate \" ~ run.main.learning_rate * 3 }}, {{ [run.main.learning_rate * 3] | join }}",
            "rate 0.3, 0.3",
        ),
        (
            "{{ run.main.boundary.slope }} {{ run.main.boundary.slope | fixed(2) }} {{ run.main.bias | fixed(0) }}",
            "1.439 1.44 0",
        ),
        (
            "{{ facts.notes.nearly | percent }} {{ run.main.train.accuracy | percent }} {{ line.guess.train.accuracy | percent(2) }}",
            "99.996% 100% 81.25%",
        ),
        (
            "{{ run.main.mistakes | words }}, {{ run.main.converged_epoch | ordinal }}, {{ run.main.max_epochs | thousands }}",
            "thirteen, third, 1,000",
        ),
        (
            "{{ run.main.mistakes | plural(\"mistake\") }}, {{ facts.runs[0].seed | words | plural(\"seed\") }}",
            "13 mistakes, one seed",
        ),
        ("{{ run.main.epoch_count | plural(\"index\", \"indices\") }}", "3 indices"),
        (
            "{{ (facts.notes.nearly * 100) | round(1) }}% {{ (facts.notes.nearly * 100) | fixed(1) }}",
            "99.996% 100.0",
        ),
        (
            "{{ run.main.learning_rate * 3 - 0.1 - 0.2 }} {{ ((run.main.learning_rate + 0.19) * 100) | int }}",
            "0 29",
        ),
        ("${{ run.main.bias }}^2$", "(−0.1)2"),
        ("{{ \"%.0f and %.1f\" | format(run.main.bias, run.main.bias) }}", "0 and -0.1"),
        ("{{ data.toy.features }}: {{ run.main.separates }}", "x1 and x2: true"),
    ]);
}

#[test]
fn a_share_is_not_a_percentage() {
    assert_refused(
        1,
        &[
            ("Accuracy was {{ run.main.train.accuracy }}%.", "not a percentage"),
            ("{{ \"%.1f%%\" | format(facts.notes.nearly * 100) }}", "not exact"),
        ],
    );
}

#[test]
fn an_answer_stays_in_its_list_item() {
    let quiz = html(
        "1. Why?\n\n   {% call answer() %}\n   Because.\n   {% endcall %}\n\n2. How?\n{% call answer() %}\nSo.\n{% endcall %}\n## Next",
    );
    assert_eq!(quiz.matches("<ol").count(), 1, "{quiz}");
    assert_has(&quiz, "</details>\n</li>");
    assert_has(&quiz, "<h2");
}

#[test]
fn a_plot_can_draw_several_columns() {
    let plot = words(&html(
        "{{ plot(facts.runs[2:], x=\"seed\", y=[\"accuracy\", \"loss\"], series=\"model\") }}",
    ));
    assert!(plot.contains("B, accuracy") && plot.contains("C, loss"), "{plot}");
}

#[test]
fn a_metric_called_total_is_a_row() {
    let project = project("{{ facts.runs | length }}");
    for (total, rows) in [("1200", "3"), ("93", "3")] {
        project.write(
            "templates/runs.csv",
            format!("metric,value\ncorrect,90\nskipped,3\ntotal,{total}\n"),
        );
        project.run(&[]).passes();
        assert_eq!(words(&article(&project)), rows);
    }
}

#[test]
fn a_copy_of_a_page_is_stale() {
    let project = project("Text.");
    project.run(&[]).passes();
    project.write("reports/old.html", project.read("reports/study.html"));
    project.run(&[]).passes();
    project.run(&["check"]).fails_saying(1, "reports/old.html");
}

#[test]
fn lists_of_facts_are_summarised() {
    assert_reads(&[
        (
            "{{ facts.runs | mean(\"accuracy\") }} {{ facts.runs | map(attribute=\"accuracy\") | median }}",
            "0.88 0.865",
        ),
        // The square root of 0.0052 / 5.
        ("{{ facts.runs | sd(\"accuracy\") }}", "0.03225"),
        (
            "{% set top = facts.runs | summarise(\"model\", \"accuracy\") | best(\"mean\") %}{{ top.model }} {{ top.mean }} {{ top.n }}",
            "A 0.92 2",
        ),
        (
            "{% for model, rows in facts.runs | groupby(\"model\") %}{{ model }} {{ rows | mean(\"accuracy\") }} {% endfor %}",
            "A 0.92 B 0.86 C 0.86",
        ),
        ("{{ (facts.notes.models | rows | best(\"score\")).name }}", "large"),
    ]);
    assert_refused(
        1,
        &[(
            "{{ (facts.runs[2:] | summarise(\"model\", \"accuracy\") | best(\"mean\")).model }}",
            "2 items tie",
        )],
    );
}

#[test]
fn a_weight_prints_with_the_digits_that_its_tallies_need() {
    let project = project("");
    let body = "{{ run.main.bias }} {{ run.main.train.correct }}\n\n{{ table(run.main) }}\n\n{{ equation(run.main) }}";
    let front = "+++\n[data.and]\ngate = \"and\"\n[run.main]\ndata = \"and\"\nrule = \"prediction\"\nlearning_rate = 0.1\narithmetic = \"float\"\n+++\n";
    project.write("templates/study.md", format!("{front}{body}"));
    project.run(&[]).passes();
    // At -0.2, the line would get (1, 0) wrong.
    let page = article(&project);
    assert!(words(&page).starts_with("-0.20000000000000004 4"), "{page}");
    assert_has(&page, ">-0.20000000000000004</td>");
    assert_has(&page, "<mn>0.20000000000000004</mn>");
}

#[test]
fn data_stays_text() {
    let expected = HOSTILE.replace('\u{1b}', "\u{fffd}");
    for body in [
        "{{ facts.notes.hostile }}",
        "## {{ facts.notes.hostile }}",
        "`{{ facts.notes.hostile }}`",
        "```\n{{ facts.notes.hostile }}\n```",
        "<div title=\"{{ facts.notes.hostile }}\">{{ facts.notes.hostile }}</div>",
        "[{{ facts.notes.hostile }}](a.html \"{{ facts.notes.hostile }}\")",
        "| {{ facts.notes.hostile }} |\n|---|",
        "${{ facts.notes.hostile }}$",
        "{{ \"\" ~ facts.notes.hostile }}",
        "{{ [facts.notes.hostile] | join }}",
        "{{ \"x\" | replace(\"x\", facts.notes.hostile) }}",
        "{{ \"%s\" | format(facts.notes.hostile) }}",
        "{% filter replace(\"x\", facts.notes.hostile) %}x{% endfilter %}",
        "{% macro show(text) %}{{ text }}{% endmacro %}{{ show(facts.notes.hostile) }}",
        "{% set text %}{{ facts.notes.hostile }}{% endset %}{{ text }}",
        "{% set ns = namespace() %}{% set ns.text = facts.notes.hostile %}{{ ns.text }}",
        "{% set text = \"\" %}{% for row in facts.runs[:2] %}{{ text }}{% set text = facts.notes.hostile %}{% endfor %}{{ facts.notes.hostile }}",
        "{% for key in {facts.notes.hostile: \"\"} %}{{ key }}{% endfor %}",
        "{{ claim(run.main.separates, facts.notes.hostile) }}",
        "{{ facts.notes.hostile | background }}",
    ] {
        let html = html(body);
        assert_eq!(words(&html), expected, "{body}\n{html}");
    }
    for body in [
        "{{ table([facts.notes], columns=[\"hostile\"]) }}",
        "{{ plot([facts.notes], x=\"hostile\", y=\"nearly\", caption=facts.notes.hostile) }}",
    ] {
        let html = html(body);
        assert!(words(&html).contains(&expected) && !html.contains("<script"), "{html}");
    }
    let errors = project(
        "{{ claim(facts.notes.hostile == \"a\", \"same\") }} {{ facts.notes.hostile | words }}",
    )
    .run(&[])
    .fails(2);
    assert!(!errors.contains('\u{1b}'), "{errors}");
}

#[test]
fn a_page_runs_nothing_and_loads_nothing() {
    assert_refused(
        2,
        &[
            ("<script>alert()</script>", "cannot hold `<script>`"),
            ("A <IFRAME src=\"a.html\">", "cannot hold `<iframe>`"),
            ("<b onclick=\"a()\">b</b>", "`onclick` attribute"),
            ("<p style=\"background: URL(a.png)\">b</p>", "`style` attribute"),
            ("[a](javascript:alert())", "cannot link"),
            ("<a href=\"java&#x73;cript:alert()\">a</a>", "cannot link"),
            ("[a]({{ facts.notes.link }})", "cannot link"),
            ("![a](https://example.com/a.png)", "from the network"),
            ("<img src=\"//example.com/a.png\">", "from the network"),
            ("![a](missing.png)", "missing.png"),
            ("{{ facts.notes.hostile | safe }}", "no filter `safe`"),
        ],
    );
    assert_reads(&[(
        "A `<script>` tag, a Vec<Row> and <!-- a comment -->.",
        "A <script> tag, a Vec<Row> and .",
    )]);
}

#[test]
fn template_mistakes_are_explained() {
    assert_refused(
        2,
        &[
            ("{{ run.main.mistakes\n\nMore text, and more.", "close this `{{`"),
            ("{% if run.main.separates %}\ntext", "this `if` is never closed"),
            ("{% include \"other.md\" %}", "a write-up is one file"),
            ("$\\{#A\\}$", "`{#` opens a comment"),
            ("$x^{{n}}$", "two opening braces"),
            ("$\\nosuch x$", "maths does not parse"),
            ("{{ run.main.bias / run.main.mistakes | percent }}", "`(a / b) | percent`"),
            (
                "{{ table(run.main, caption=\"After {{ run.main.epoch_count }} epochs\") }}",
                "inside quotes",
            ),
            (
                "{% set top = facts.runs[0] %}{% for r in facts.runs if r.seed > top.seed %}{% set top = r %}{% endfor %}{{ top.model }}",
                "its own turn",
            ),
            (
                "{{ facts.runs | selectattr(\"model\", \"eq\", \"a\") | list | length }}",
                "did you mean `A`?",
            ),
            (
                "{{ claim(facts.notes.sizes[0] > facts.notes.sizes[1], \"larger\") }}",
                "alphabetical order",
            ),
            ("{{ facts.notes.sizes | max }}", "alphabetical order"),
            ("{{ run.main.items() }}", "use a filter"),
            ("{{ run.main.bias | words }}", "only a count"),
            ("{{ run.main.bias / 0 }}", "divides by zero"),
            ("{{ run.main.max_epochs ** 400 }}", "overflows"),
            ("{{ describe(facts.runs) }}", "takes a comparison"),
            ("{{ listing(\"runs.csv\", anchor=\"loop\") }}", "has no `ANCHOR: loop`"),
            ("{{ listing(\"../../outside.rs\") }}", "outside.rs"),
        ],
    );
}

#[test]
fn a_template_past_a_limit_is_refused() {
    let nested = |open: &str, close: &str| format!("{}x{}", open.repeat(5000), close.repeat(5000));
    assert_refused(
        2,
        &[
            (
                "{% set s = namespace(t=\"ab\") %}{% for i in range(64) %}{% set s.t = s.t ~ s.t %}{% endfor %}",
                "past the limit",
            ),
            (
                "{% set s = namespace(t=\"ab\") %}{% for i in range(64) %}{% set s.t = s.t + s.t %}{% endfor %}",
                "past the limit",
            ),
            ("{% set s = \"a\" * 99999999999 %}", "error"),
            ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "past the limit"),
            (&format!("{{{{ {} }}}}", nested("(", ")")), "past the limit"),
            (&format!("{{{{ {} }}}}", nested("not ", "")), "past the limit"),
            (&nested("{% if run.main.separates %}", "{% endif %}"), "past the limit"),
            (&nested("> ", ""), "past the limit"),
            (&format!("${}$", nested("\\sqrt{ ", "}")), "past the limit"),
        ],
    );
}

#[test]
fn markdown_and_blocks_render() {
    let project = project(
        r#"# A *title*

## Notes

A note[^a], ~~struck~~, with $x^{{ run.main.mistakes }} = \frac{{ run.main.bias }}{{ run.main.epoch_count }}$ and ![a dot](dot.svg).

[^a]: Its text.

| Epoch | Mistakes |
|---|--:|
{% for e in run.main.epochs %}
| {{ e.epoch }} | {{ e.mistakes }} |
{% endfor %}

Before {{ table(run.main, caption="By *epoch*.") }} after.

{{ table(facts.runs[:2], formats={"accuracy": "percent"}) }}

{{ table(data.xor, "certificate") }}

{{ equation(run.main) }}

- Why?
  {% call answer() %}
  Because of {{ equation(line.guess) }}.
  {% endcall %}

{{ listing("rule.py", anchor="step") }}"#,
    );
    project.write("templates/dot.svg", "<svg/>");
    project.write("templates/rule.py", "def f():\n    # ANCHOR: step\n    if a < 2:  # <b>\n        return \"x\"\n    # ANCHOR_END: step\n");
    project.run(&[]).passes();
    assert_has(&project.read("reports/study.html"), "<title>A title</title>");
    snapshot("pages", "markdown", &article(&project));
}

#[test]
fn a_project_can_replace_a_theme_file() {
    let project = project("Text.");
    project.write("templates/theme/page.html", "<!doctype html><h1>{{ title }}</h1>{{ body }}");
    project.run(&[]).passes();
    assert_has(&project.read("reports/study.html"), "<h1>study</h1><p>Text.</p>");
    project.write("templates/theme/page.html", "<!doctype html>\n{{ bdy }}");
    project.run(&[]).fails_saying(2, "templates/theme/page.html:2");
}
