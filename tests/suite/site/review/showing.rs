//! How a review reads: in the terminal, on the page and in GitHub Actions.

use super::{BANNER, accepted, review};
use crate::support::{Run, Sandbox, assert_has, snapshot};

const BODY: &str = r#"
## The test

We set out to compare them. The gap is {{ claim(facts.test.p < 0.05, "significant", otherwise="not significant") }}
(p = {{ facts.test.p | fixed(3) }}). That came as no surprise.

So the cheaper model will do.

## The runs

Here are the runs.

{{ table(facts.runs, caption="Each run.") }}

Watch what the seed does.

## Thanks

We thank {{ facts.test.model }}.
"#;

fn changed() -> Sandbox {
    let project = accepted(BODY);
    project.edit("results/test.json", "0.36", "0.030123456789");
    project.edit("results/runs.csv", "0.93", "0.79");
    project
}

#[test]
fn the_terminal_shows_sentences_and_then_tables_with_their_passages() {
    snapshot("review", "terminal", &review(&changed()));
}

#[test]
fn the_page_shows_old_beside_new_and_marks_only_the_sections_that_changed() {
    let project = changed();
    review(&project);
    let page = project.read("reports/study.html");
    assert!(page.find(BANNER) < page.find("<h1>"));
    for part in [
        "<del>0.360</del> <ins>0.030</ins><button",
        "<del>not significant</del> <ins>significant</ins><button",
        "<del>0.93</del> 0.79</td>",
        "<p data-reread>So the cheaper model will do.",
        "<p data-reread>Watch what the seed does.",
        "<p>We thank",
        "<a href=\"#Change-2\">The runs</a>",
        "id=\"Change-2\"",
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn no_theme_can_hide_it() {
    let project = changed();
    project.write("templates/theme/page.html", "{{ body }}");
    review(&project);
    let page = project.read("reports/study.html");
    assert!(
        page.contains(BANNER) && page.contains("[data-reread]") && page.contains("<div popover")
    );
}

#[test]
fn github_gets_an_annotation_for_each_change_and_passage() {
    let project = changed();
    let run = Run::of(project.command(&["check"]).env("GITHUB_ACTIONS", "true"));
    snapshot("review", "annotations", &run.stdout);
    run.fails(1);
}

#[test]
fn sentences_are_found_in_any_script() {
    for (body, said) in [
        (
            "我们比较了两个模型。准确率为{{ facts.test.a | percent }}，令人满意。谢谢。",
            "  准确率为[75% → 50%]，令人满意。\n",
        ),
        (
            "比較しました。精度は{{ facts.test.a }}でした。以上です。",
            "  精度は[0.75 → 0.5]でした。\n",
        ),
        (
            "Мы сравнили модели. Точность равна {{ facts.test.a }}. Спасибо.",
            "  Точность равна [0.75 → 0.5].\n",
        ),
        ("هل نجح؟ الدقة {{ facts.test.a }} هنا.", "  الدقة [0.75 → 0.5] هنا.\n"),
        ("हमने तुलना की। सटीकता {{ facts.test.a }} है। धन्यवाद।", "  सटीकता [0.75 → 0.5] है।\n"),
    ] {
        let project = accepted(body);
        project.edit("results/test.json", "0.75", "0.5");
        assert_has(&review(&project), said);
    }
}

#[test]
fn markup_in_an_old_value_stays_text() {
    let project = accepted(BODY);
    project.edit("results/test.json", "oak", "<script>x</script><x-result 0>");
    project.run(&["accept"]).passes();
    project.edit("results/test.json", "<script>x</script><x-result 0>", "<img src=x>");
    review(&project);
    let page = project.read("reports/study.html");
    assert!(!page.contains("<script") && !page.contains("<img") && !page.contains("<x-"));
}

#[test]
fn a_long_review_is_cut_short_but_all_of_it_is_marked() {
    let project = accepted("{% for row in facts.runs %}\n- Run {{ row.seed }}.\n{% endfor %}");
    let rows = |first: usize| {
        (first..first + 300).map(|seed| format!("oak,{seed},1\n")).collect::<String>()
    };
    project.write("results/runs.csv", format!("model,seed,accuracy\n{}", rows(0)));
    project.run(&["accept"]).passes();
    project.write("results/runs.csv", format!("model,seed,accuracy\n{}", rows(500)));
    assert_has(&review(&project), "and 100 more changes");
    assert_has(&project.read("reports/study.html"), "<del>299</del> <ins>799</ins>");
}
