//! Nothing that a write-up says is silently lost, and nothing in a comment is published.

use crate::support::assert_has;
use crate::write_ups::{article, assert_reads, assert_refused, html, project, words};

#[test]
fn every_printed_fact_reaches_the_page() {
    let lost = "the fact `13` would not reach the page";
    assert_refused(
        2,
        &[
            ("$x % {{ run.main.mistakes }}$", lost),
            ("$\\phantom{ {{ run.main.mistakes }} }$", lost),
            ("$\\def\\first#1#2{ #1} \\first x {{ run.main.mistakes }}$", lost),
            ("```text {{ run.main.mistakes }}\nx\n```", lost),
            ("[mistakes]: {{ run.main.mistakes }}", lost),
            ("Text.\n\n    {{ table(run.main) }}", "table or block would not reach"),
            ("| A |\n|-|\n| `a|b` | {{ run.main.mistakes }} |", "more cells"),
            ("<!-- a draft\n\n{{ run.main.mistakes }}", "never closed"),
        ],
    );
    assert_reads(&[
        ("[Here][a]\n\n[a]: {{ run.main.mistakes }}.html", "Here"),
        ("| A | B |\n|-|-|\n| {{ run.main.mistakes }} |", "AB 13"),
    ]);
}

#[test]
fn a_comment_publishes_nothing() {
    let secrets = "{{ facts.notes.sizes[1] }}\n\n{{ table(facts.runs, caption=\"SECRET\") }}\n\n\
        {{ claim(run.main.separates, \"SECRET\") }} {{ \"SECRET\" | background }} @fig-none $\\no$ {% if facts.notes.sizes[0] != \"SECRET\" %}x{% endif %}";
    for (before, after) in [("", ""), ("Text ", " more."), ("<div>\n", "\n</div>"), ("- Item ", "")]
    {
        let project =
            project(&format!("{before}<!--\n{secrets}\n-->{after}\n\n{{{{ table(run.main) }}}}"));
        project.run(&[]).passes();
        let published = project.read("reports/study.html") + &project.read("reports/study.json");
        for secret in ["SECRET", "13B", "0.91", "(facts.runs", "Table 2"] {
            assert!(!published.contains(secret), "{before}: {secret}");
        }
        assert_has(&words(&article(&project)), "Table 1.");
    }
    assert_reads(&[(
        "{% set n %}{{ run.main.mistakes }}{% endset %}{{ n }}<!-- {{ n }} --> `<!-- a -->`",
        "13 <!-- a -->",
    )]);
}

#[test]
fn footnotes_and_links_must_lead_somewhere() {
    assert_refused(
        2,
        &[
            ("A remark[^gone].", "`[^gone]` is never defined"),
            ("A[^a]\n\n[^a]: This.\n\n[^A]: That.", "defined twice"),
            ("## Method\n\nSee [there](#metod).", "did you mean `#method`?"),
            ("<a href=\"#nowhere\">there</a>", "`#nowhere` leads to nothing"),
        ],
    );
    html(
        "# Title\n\n## Größe\n\n<a name=\"x\"></a>[a](#gr%C3%B6%C3%9Fe) [b](#x) [c](#) [d](#title) `[^a]` \\[^b]",
    );
}

#[test]
fn headings_have_the_ids_that_github_gives_them() {
    let page = html("## What's `new_here`?\n## A & B\n## A & B\n## *Café* - v1.2");
    let ids: Vec<_> =
        page.split(" id=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(ids, ["whats-new_here", "a--b", "a--b-1", "café---v12"]);
}

#[test]
fn marks_between_numbers_are_not_emphasis() {
    let n = "{{ run.main.mistakes }}";
    for (body, expected) in [
        (format!("{n}*{n}*{n}"), "13*13*13"),
        (format!("$k$ is {n}**{n} or {n}**{n}"), "13**13 or 13**13"),
        (format!("({n})*({n}) + ({n})*({n})"), "(13)*(13) + (13)*(13)"),
        (format!("{n}*x + {n}*y"), "13*x + 13*y"),
        (format!("n*{n}*{n}"), "n*13*13"),
        (format!("{n}~{n} and {n}~{n}"), "13~13 and 13~13"),
        (format!("**{n}**{n}, *{n}* and x*y*z"), "1313, 13 and xyz"),
    ] {
        assert_has(&words(&html(&body)), expected);
    }
}
