//! Numbers, labels and references to them.

use crate::support::assert_has;
use crate::write_ups::{article, assert_reads, assert_refused, html, project, words};

const PLOT: &str = "{{ plot(facts.notes.a, label=\"fig-a\") }}\n\n";

#[test]
fn things_are_numbered_in_the_order_of_the_page() {
    let project = project(
        "{% set later = plot(facts.notes.a, label=\"fig-later\") %}\n{% set unused = table(facts.runs) %}\n\
         @Fig-later, @fig-file, [@fig-typed]; @tbl-typed, _@tbl-runs_; @eq-b, \\eqref{c}, \\ref{d}; @sec-inner, @sec-last.\n\n\
         ## Abstract\n## First\n### Inner {#sec-inner}\n## Aside {-}\n## Last {#sec-last}\n\n\
         {{ image(\"dot.svg\", caption=\"A *dot*, unlike @fig-later.\", label=\"fig-file\") }}\n\n\
         ![The *same*.](dot.svg){#fig-typed}\n\n{{ later }}\n\n\
         | A |\n|-|\n| x |\n\n: Typed. {#tbl-typed}\n\n{{ table(run.main) }}\n\n{{ table(facts.runs, label=\"tbl-runs\") }}\n\n\
         $$a$$\n\n$$\nb\n$$ {#eq-b}\n\n\\begin{align} c \\label{c} \\\\ d \\tag{iv} \\label{d} \\end{align}",
    );
    project.write("templates/dot.svg", "<svg/>");
    project.run(&[]).passes();
    let page = article(&project);
    let text = words(&page);
    assert_has(
        &text,
        "Figure 3, Figure 1, Figure 2; Table 1, Table 3; Equation 1, (2), iv; Section 1.1, Section 2.",
    );
    assert_has(&text, "Abstract 1 First 1.1 Inner Aside 2 Last Figure 1. A dot, unlike Figure 3.");
    for caption in ["Figure 2. The same.", "Table 1. Typed.", "Table 2.", "b(1)", "c(2)d(iv)"] {
        assert_has(&text, caption);
    }
    for target in page.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert_eq!(page.matches(&format!(" id=\"{target}\"")).count(), 1, "{target}");
    }
    assert_has(&page, "alt=\"A dot, unlike Figure 3.\"");
}

#[test]
fn a_loop_can_label_and_refer() {
    let page = html(
        "{% for model, rows in facts.runs | groupby(\"model\") %}\nSee @tbl-{{ model }}.\n\n{{ table(rows, label=\"tbl-\" ~ model) }}\n{% endfor %}",
    );
    assert_has(&words(&page), "See Table 3. Table 3.");
}

#[test]
fn a_changed_image_is_a_changed_result() {
    let project = project("{{ image(\"dot.svg\") }}");
    project.write("templates/dot.svg", "<svg/>");
    project.run(&[]).passes();
    project.write("templates/dot.svg", "<svg></svg>");
    project.run(&["check"]).fails_saying(1, "unread");
}

#[test]
fn a_label_names_one_thing() {
    assert_refused(
        2,
        &[
            (&format!("{PLOT}See @fig-b."), "did you mean `fig-a`?"),
            ("See @sec-method.", "nothing is labelled `sec-method`"),
            ("$\\eqref{gone}$", "nothing is labelled `gone`"),
            (&format!("<!-- {PLOT} -->\n\nSee @fig-a."), "nothing is labelled"),
            (&PLOT.repeat(2), "two things are labelled `fig-a`"),
            ("{{ table(run.main, label=\"fig-a\") }}", "cannot be the label of a table"),
            ("{{ table(run.main, label=\"tbl-a b\") }}", "cannot be the label of a table"),
            ("Text {#sec-a}", "follows nothing that it can label"),
            ("{{ image(\"gone.png\") }}", "gone.png"),
        ],
    );
}

#[test]
fn a_typed_number_is_refused_with_the_reference_to_write() {
    assert_refused(
        1,
        &[
            (&format!("{PLOT}See Figure 1."), "write `@fig-a`"),
            (&format!("{PLOT}It is drawn (fig.&nbsp;1)."), "write `@fig-a`"),
            (&format!("{PLOT}Figures 2 and 3 of this paper show it."), "has no Figure 2"),
            (
                "{{ table(run.main) }}\n\nSee **Table** 1 in the next section.",
                "`label=\"tbl-name\"`",
            ),
            ("{{ table(run.main, caption=\"As in Table 1.\") }}", "typed reference"),
            ("It is as in Novikoff (1962). Table 1 lists it.", "typed reference"),
            ("Following [@novikoff], Table 1 lists it.", "typed reference"),
            ("## Method {#sec-method}\n\nSee Section 1.", "write `@sec-method`"),
            ("$$a$$ {#eq-a}\n\nSee Eq. (1).", "write `@eq-a`"),
        ],
    );
    let elsewhere = [
        "See Figure 2 of Novikoff (1962).",
        "See Tables 1 and 2 in the original paper.",
        "Compare their Table 1 and Bishop's Figure 3.",
        "It is drawn elsewhere (Minsky and Papert 1969, Figure 2).",
        "See Figure 4.2, Section 2 and table1.csv.",
    ];
    assert_reads(&elsewhere.map(|text| (text, text)));
    assert_reads(&[
        ("{{ \"See Figure 2 there.\" | background }}", "See Figure 2 there."),
        ("See [Figure 2](https://example.com) and `Table 1`.", "See Figure 2 and Table 1."),
    ]);
}
