//! `[export] markdown`: what it holds, and that it is an output like any other.

use pulldown_cmark::{Event, Options, Parser};

use crate::support::{Sandbox, assert_has, snapshot};
use crate::write_ups::{self, HOSTILE};

const PLOT: &str = "{{ plot(facts.notes.a, label=\"fig-a\") }}";

fn project(target: &str, body: &str) -> Sandbox {
    let project = write_ups::project(body);
    let front = format!("bibliography = \"refs.bib\"\nexport.markdown = \"{target}\"\n[data.toy]");
    project.edit("templates/study.md", "[data.toy]", &front);
    project.write(
        "templates/refs.bib",
        "@book{m, author = {M. Minsky}, title = {Perceptrons}, year = 1969}",
    );
    project
}

#[test]
fn an_export_is_plain_markdown() {
    let project = project(
        "../docs/paper.md",
        r#"# A *paper*

$\newcommand{\w}{\mathbf{w}}$ <!-- {{ facts.notes.sizes[0] }} -->

## Method {#sec-method}

{{ run.main.mistakes }}. As @m says[^a], it {{ claim(run.main.separates, "*separates*") }}: see @fig-a, @tbl-runs,
@eq-rule and [above](#sec-method), with $\w^{{ run.main.mistakes }}$ and `{{ run.main.bias }}`.

[^a]: A note.

$$
\w
+ b
$$ {#eq-rule}

{{ equation(run.main) }}

{{ plot(facts.notes.a, label="fig-a", caption="Scores.") }}

{{ image("a dot.svg", caption="A dot.") }}

{{ table(facts.runs[:2], label="tbl-runs", caption="Runs [@m].") }}

| Name | Value |
|---|--:|
| $P(A|B)$ | {{ run.main.mistakes }} |

: Typed.

- Tight
  - [x] Nested <b>bold</b>
- Next

> 1. Why?
>
>    {{ table(facts.runs[:1], columns=["model"]) }}

{% call answer() %}
Because.
{% endcall %}

{{ listing("refs.bib") }}"#,
    );
    project.write("templates/a dot.svg", "<svg/>");
    assert_has(&project.run(&[]).passes(), "wrote docs/paper.md");
    snapshot("site", "export", &project.read("docs/paper.md"));
    let svg = project.read("docs/paper_files/fig-a.svg");
    assert!(
        svg.starts_with("<svg xmlns")
            && svg.contains("source: templates/study.md")
            && !svg.contains("var(")
    );
}

#[test]
fn data_stays_text_in_an_export() {
    let fact = "{{ facts.notes.hostile }}";
    for body in [
        fact.to_owned(),
        format!("## {fact}"),
        format!("`{fact}`"),
        format!("```\n{fact}\n```"),
        format!("- **[{fact}](a.html)**"),
        format!("| {fact} |\n|-|"),
        format!("| `{fact}` |\n|-|"),
        "{{ claim(run.main.separates, facts.notes.hostile) }}".to_owned(),
        "{{ table([facts.notes], columns=[\"hostile\"]) }}".to_owned(),
    ] {
        let project = project("../out.md", &body);
        project.run(&[]).passes();
        let export = project.read("out.md");
        let text = |event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            _ => None,
        };
        let read: String = Parser::new_ext(&export, Options::ENABLE_TABLES | Options::ENABLE_MATH)
            .filter_map(text)
            .collect();
        assert!(read.contains(&HOSTILE.replace('\u{1b}', "\u{fffd}")), "{body}\n{export}");
    }
}

#[test]
fn check_covers_the_export_and_its_figures() {
    let project = project("../README.md", PLOT);
    project.run(&[]).passes();
    project.run(&["check"]).passes();
    project.edit("README.md", "Figure 1", "Figure 7");
    project.run(&["check"]).fails_saying(1, "README.md differs");
    project.run(&[]).passes();
    project.remove("README_files/fig-a.svg");
    project.run(&["check"]).fails_saying(1, "README_files/fig-a.svg is missing");
    project.run(&[]).passes();

    project.write("README_files/mine.svg", "<svg/>");
    project.edit("templates/study.md", "fig-a", "fig-b");
    project.run(&["check"]).fails_saying(1, "fig-a.svg is no longer part");
    project.run(&[]).passes();
    assert_eq!(project.names("README_files"), ["fig-b.svg", "mine.svg"]);
}

#[test]
fn the_export_of_an_unread_page_says_so() {
    let project = project("../README.md", "It is {{ facts.runs[0].accuracy }}.");
    project.run(&[]).passes();
    project.edit("templates/runs.csv", "0.91", "0.5");
    assert_eq!(project.run(&[]).code, Some(0));
    assert_has(&project.read("README.md"), "**Unread.**");
    project.run(&["accept"]).passes();
    assert!(project.read("README.md").ends_with("-->\n\nIt is 0.5.\n"));
}

#[test]
fn an_export_harms_nothing() {
    for mine in ["README.md", "README_files/fig-a.svg"] {
        let project = project("../README.md", PLOT);
        project.write(mine, "Mine.");
        let before = project.contents("");
        project.run(&[]).fails_saying(2, "will not be overwritten");
        assert_eq!(project.contents(""), before);
    }
    for (target, message) in [
        ("../../out.md", "outside the project"),
        ("../gone/../../out.md", "outside the project"),
        ("/out.md", "outside the project"),
        ("../out.html", "not named as a Markdown file"),
        ("other.md", "taken for a write-up"),
    ] {
        project(target, "Text.").run(&[]).fails_saying(2, message);
    }
    let twice = project("../README.md", "Text.");
    twice.write("templates/copy.md", twice.read("templates/study.md"));
    twice.run(&[]).fails_saying(2, "both export to README.md");
}

#[cfg(unix)]
#[test]
fn an_export_follows_no_link_out_of_the_project() {
    let (project, outside) = (project("../README.md", PLOT), Sandbox::with(&[]));
    std::os::unix::fs::symlink(outside.path(""), project.path("README_files")).unwrap();
    project.run(&[]).fails_saying(2, "leaves the project");
    assert!(outside.names("").is_empty());
}

#[test]
fn pandoc_is_left_nothing_to_restyle() {
    let body = "{{ -run.main.mistakes }}-{{ -run.main.mistakes }} and a^b+c^d. $x_\\text{ {{ facts.runs[0].model }} }$";
    let project = project("../out.md", body);
    project.run(&[]).passes();
    assert_has(&project.read("out.md"), r"-13-\-13 and a\^b+c\^d. $x_\text{ {{A}} }$");
}
