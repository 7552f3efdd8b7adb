//! Typed results are refused wherever they could reach the page, and facts pass however they get there.

use crate::support::{Sandbox, assert_has, snapshot};
use crate::write_ups::{FRONT, assert_reads, assert_refused, build, project};

#[test]
fn one_build_reports_every_way_that_the_notebook_drifted() {
    let errors = build(
        "The hand-picked line separates the data.\n\n\
         Training is done at the second epoch.\n\n\
         This is the optimal line.\n\n\
         The guess {{ claim(line.guess.separates, \"separates the data\") }}.\n\n\
         It is {{ claim(run.main.converged_epoch == 2, \"done at the second epoch\") }}.",
    )
    .fails(1);
    assert_eq!(errors.matches("error:").count(), 6, "{errors}");
    assert_has(&errors, "gets 13 of 16 training rows right");
    snapshot("guard", "drift", &errors);

    // Each correction builds as it is pasted.
    let corrections = errors
        .split("`{{")
        .skip(1)
        .filter(|rest| !rest.starts_with(" claim(CONDITION"))
        .map(|rest| format!("{{{{{}}}}}\n\n", rest.split_once("}}`").unwrap().0));
    assert_eq!(corrections.clone().count(), 2);
    build(&corrections.collect::<String>()).passes();
}

#[test]
fn typed_quantities_are_refused_wherever_they_are() {
    let typed = "a typed quantity";
    let bodies = [
        "Accuracy was {{ 97 }}%.",
        "Accuracy was {{ \"97%\" }}.",
        "Accuracy was {{ 0.97 | percent }}.",
        "It made {{ 8 | words }} mistakes.",
        "It made {{ 8 | plural(\"mistake\") }}.",
        "It made {{ 4 + 4 }} mistakes.",
        "It made {{ [1, 1, 1] | length }} mistakes.",
        "It made {{ run.main.mistakes ~ \", or 97%\" }}.",
        "It made {{ 8 if run.main.separates else 9 }} mistakes.",
        "It made {{ run.main.mistakes | plural(\"mistake in 3 epochs\") }}.",
        "{% set best = 0.97 %}Accuracy was {{ best }}.",
        "{% set text = \"Accuracy was 97%.\" %}{{ text }}",
        "{% set text %}Accuracy was 97%.{% endset %}{{ text }}",
        "{% set a = run.main.mistakes %}{% set a = 8 %}It made {{ a }} mistakes.",
        "{% set a = 8 %}{% if run.main.separates %}{% set a = run.main.mistakes %}{% endif %}It made {{ a }} mistakes.",
        "{% set a = 8 %}{% for a in run.main.weights %}{% endfor %}It made {{ a }} mistakes.",
        "{% for a in [0.97, run.main.train.accuracy] %}Accuracy was {{ a }}. {% endfor %}",
        "{% for name, a in [(\"ours\", 0.97)] %}Accuracy was {{ a }}. {% endfor %}",
        "{% macro score(a) %}Accuracy was {{ a * 100 }}.{% endmacro %}{{ score(run.main.train.accuracy) }} {{ score(0.97) }}",
        "{% macro score(a=0.97) %}Accuracy was {{ a }}.{% endmacro %}{{ score() }}",
        "{% macro unused() %}Accuracy was 97%.{% endmacro %}",
        "{% set ns = namespace(a=0.5) %}{% for r in facts.runs %}{% set ns.a = 0.97 %}{% endfor %}Accuracy was {{ ns.a }}.",
        "{% if run.main.separates %}Fine.{% else %}It made 8 mistakes.{% endif %}",
        "{% if run.main.separates %}It made 8 mistakes.{% endif %}",
        "{% raw %}Accuracy was 97%.{% endraw %}",
        "{% filter upper %}Accuracy was 97%.{% endfilter %}",
        "{% filter replace(\"x\", \"97%\") %}Accuracy was x.{% endfilter %}",
        "{% call answer() %}It makes 8 mistakes.{% endcall %}",
        "{{ figure(run.main, \"boundary\", caption=\"After 13 mistakes.\") }}",
        "{% set words = \"After 13 mistakes.\" %}{{ table(run.main, caption=words) }}",
        "{{ table([{\"model\": \"ours\", \"accuracy\": 0.97}]) }}",
        "{{ plot([0.9, 0.5, 0.2]) }}",
        "{{ table(facts.runs, columns={\"Accuracy, 97% at best\": \"accuracy\"}) }}",
        "{{ run.xor.converged_epoch | default(\"after 8 epochs\") }}",
        "## Reaching 97% accuracy",
        "| Model | Accuracy |\n|---|---|\n| Ours | 0.97 |",
        "See [the 97% run](other.html).",
        "The weights are $w = (-11.8, 8.2)$.",
        "<p>Accuracy was <b>97%</b>.</p>",
        "It printed `accuracy: 0.97`.",
        "```\naccuracy: 0.97\n```",
        "```text\naccuracy: 0.97\n```",
        "A note.[^a]\n\n[^a]: It made 8 mistakes.",
        "Accuracy was {{ run.main.train.correct }}.5%.",
    ];
    assert_refused(1, &bodies.map(|body| (body, typed)));
}

#[test]
fn typed_verdicts_are_refused_unless_a_fact_is_tested() {
    let bodies = [
        "It converged.",
        "{{ \"It converged.\" }}",
        "{% if true %}It converged.{% endif %}",
        "{% set yes = 1 > 0 %}{% if yes %}It converged.{% endif %}",
        "{% if run.main.separates or true %}It converged.{% endif %}",
        "{% if run.main.separates %}Good.{% endif %} It converged.",
        "{% for epoch in run.main.epochs %}It converged.{% endfor %}",
        "It converged after {{ run.main.epoch_count }} epochs.",
        "It converged. The epoch is {{ run.main.converged_epoch }}.",
        "It separates the data at epoch {{ run.main.converged_epoch }}.",
    ];
    assert_refused(1, &bodies.map(|body| (body, "a typed verdict")));
    assert_reads(&[
        (
            "{% if run.main.outcome == \"converged\" %}It converged.{% else %}It never converged.{% endif %}",
            "It converged.",
        ),
        (
            "{{ \"It converged.\" if run.xor.outcome == \"converged\" else \"It did not converge.\" }}",
            "It did not converge.",
        ),
        (
            "{% set ok = run.main.separates %}{% if ok %}It separates the data.{% endif %}",
            "It separates the data.",
        ),
        (
            "{% if run.main.separates %}{% set words = \"It separates the data.\" %}{% endif %}{{ words }}",
            "It separates the data.",
        ),
        (
            "{% for r in [run.main, run.xor] if r.separates %}It separates the data.{% endfor %}",
            "It separates the data.",
        ),
        ("It converged at epoch {{ run.main.converged_epoch }}.", "It converged at epoch 3."),
        (
            "{% set e = run.main.converged_epoch %}It converged in the {{ e | ordinal }} epoch.",
            "It converged in the third epoch.",
        ),
    ]);
}

#[test]
fn a_fact_stays_a_fact() {
    assert_reads(&[
        (
            "{% set a = run.main.mistakes %}It made {{ a * 2 + 1 }} mistakes.",
            "It made 27 mistakes.",
        ),
        (
            "{% set a = 8 %}{% set a = run.main.mistakes %}It made {{ a }} mistakes.",
            "It made 13 mistakes.",
        ),
        (
            "{% set a = 0 %}{% if run.main.separates %}{% set a = run.main.mistakes %}{{ a }} mistakes{% endif %}",
            "13 mistakes",
        ),
        (
            "{% for e in run.main.epochs %}{{ loop.index }}: {{ e.mistakes }}; {% endfor %}",
            "1: 8; 2: 5; 3: 0;",
        ),
        ("{% for run in [run.main] %}{{ run.mistakes }} mistakes{% endfor %}", "13 mistakes"),
        (
            "{% for name, r in [(\"*ours*\", run.main)] %}{{ name }}: {{ r.mistakes }}{% endfor %}",
            "ours: 13",
        ),
        (
            "{% for name, r in {\"ours\": run.main} | items %}{{ name }}: {{ r.mistakes }}{% endfor %}",
            "ours: 13",
        ),
        (
            "{% for m in [{\"run\": run.main, \"rank\": 7}] %}{{ m.run.mistakes }} mistakes{% endfor %}",
            "13 mistakes",
        ),
        (
            "{% macro tally(t) %}{{ t.correct }} of {{ t.total }}{% endmacro %}{{ tally(line.guess.train) }}",
            "13 of 16",
        ),
        (
            "{% macro a(n) %}{{ b(n) }}{% endmacro %}{% macro b(n) %}{{ n }}{% if n > 1 %} {{ b(n - 1) }}{% endif %}{% endmacro %}{{ a(run.main.epoch_count) }}",
            "3 2 1",
        ),
        (
            "{% macro each() %}{{ caller(run.main) }}{% endmacro %}{% call(r) each() %}{{ r.mistakes }} mistakes{% endcall %}",
            "13 mistakes",
        ),
        (
            "{% set ns = namespace(n=0) %}{% for e in run.main.epochs %}{% set ns.n = ns.n + 1 %}{% endfor %}{{ ns.n }} epochs",
            "3 epochs",
        ),
        ("{% with t = line.guess.train %}{{ t.accuracy | percent }}{% endwith %}", "81.3%"),
        (
            "{% for i in range(run.main.epoch_count) %}{{ run.main.epochs[i].mistakes }} {% endfor %}",
            "8 5 0",
        ),
        ("{% for i in range(1, 3) %}Step {{ i }}. {% endfor %}", "Step 1. Step 2."),
        ("{{ \"%.2f\" | format(run.main.bias) }}", "-0.10"),
        ("```python\nrate = 0.01\n```", "rate = 0.01"),
    ]);
}

#[test]
fn background_passes_and_is_listed() {
    let project = project(
        "{{ \"Rosenblatt's machine made 8 mistakes.\" | background }}\n\n\
         {% filter background %}\nOn *separable* data it converged, in {{ run.main.epoch_count }} passes.\n{% endfilter %}\n\n\
         It {{ claim(run.main.train.correct == run.main.train.total, \"is never wrong\") }}.\n\n```python\nrate = 0.01\n```",
    );
    project.run(&[]).passes();
    let page = project.read("reports/study.html");
    snapshot("guard", "ledger", page.split_once("</header>").unwrap().1);
    snapshot("guard", "manifest", &project.read("reports/study.json"));
    assert_refused(
        1,
        &[("{{ \"In theory.\" | background }} It made 8 mistakes.", "a typed quantity")],
    );
}

#[test]
fn the_title_and_description_are_guarded() {
    let titled = |line: &str| {
        let project = project("");
        project.write("templates/study.md", FRONT.replacen("+++\n", &format!("+++\n{line}\n"), 1));
        project
    };
    titled("title = \"97% accuracy\"").run(&[]).fails_saying(1, "a typed quantity");
    titled("description = \"The \\\"run\\\" converged.\"")
        .run(&[])
        .fails_saying(1, "a typed verdict");
    let project = titled("title = \"<b>{{ run.main.mistakes | plural(\\\"mistake\\\") }}\"");
    project.run(&[]).passes();
    assert_has(&project.read("reports/study.html"), "<title>&lt;b&gt;13 mistakes</title>");
}

#[test]
fn a_write_up_can_extend_the_vocabulary() {
    let with = |guard: &str, body: &str| {
        Sandbox::with(&[("templates/a.md", &format!("+++\n[guard]\n{guard}\n+++\n{body}\n"))])
            .run(&[])
    };
    with("", "The network groks.").passes();
    with("verdicts = [\"groks\"]", "The network groks.").fails_saying(1, "a typed verdict");
    with("", "We compare with the 7 dwarfs.").fails(1);
    with("names = [\"the 7 dwarfs\"]", "We compare with the 7 dwarfs.").passes();
}

#[test]
fn an_absent_fact_fails_however_it_is_used() {
    let bodies = [
        "{{ run.xor.converged_epoch }}",
        "{{ run.xor.converged_epoch + 1 }}",
        "{{ run.xor.converged_epoch | words }}",
        "{{ run.xor.held_out.accuracy | percent }}",
        "{{ run.main.epochs[7].mistakes }}",
        "{{ data.xor.margin }}",
        "{{ facts.notes.empty }}",
        "{% if run.xor.converged_epoch %}a{% endif %}",
        "{% if not run.xor.converged_epoch %}a{% endif %}",
        "{% if run.xor.converged_epoch is lt(3) %}a{% endif %}",
        "{% set e = run.xor.converged_epoch %}{{ e }}",
        "{{ claim(run.xor.converged_epoch != 2, \"slow\", otherwise=\"fast\") }}",
        "{{ claim(run.xor.converged_epoch | default(0) < 5, \"quick\") }}",
        "{{ facts.runs | map(attribute=\"loss\") | max }}",
        "{{ facts.runs | map(attribute=\"loss\") | sum }}",
        "{{ facts.runs | mean(\"loss\") }}",
        "{{ (facts.runs | sort(attribute=\"loss\") | first).model }}",
        "{{ facts.runs | selectattr(\"loss\", \"gt\", 0) | list | length }}",
        "{{ facts.runs | selectattr(\"loss\") | list | length }}",
    ];
    assert_refused(1, &bodies.map(|body| (body, "is absent")));
    assert_refused(
        1,
        &[
            (
                "{{ facts.runs | selectattr(\"model\", \"eq\", \"Z\") | mean(\"accuracy\") }}",
                "has no `mean`",
            ),
            (
                "{{ facts.runs | selectattr(\"model\", \"eq\", \"Z\") | map(attribute=\"seed\") | max }}",
                "no value",
            ),
            ("{{ (facts.runs[4:] | best(\"accuracy\")).seed }}", "2 items tie"),
        ],
    );
    assert_reads(&[
        (
            "{{ run.xor.converged_epoch is defined }} {{ run.xor.held_out.accuracy is defined }} {{ run.main.held_out is defined }}",
            "false false true",
        ),
        ("{% set e = run.xor.converged_epoch %}{{ e if e is defined else \"never\" }}", "never"),
        ("{{ run.xor.converged_epoch | default(\"never\") }}", "never"),
        ("{{ facts.runs | selectattr(\"loss\", \"defined\") | mean(\"loss\") }}", "0.5"),
        (
            "{{ facts.notes.other is defined }} {{ \"models\" in facts.notes }} {{ \"other\" in facts.notes }}",
            "false true false",
        ),
    ]);
}

#[test]
fn a_misspelt_name_is_an_error_even_in_a_branch_not_taken() {
    assert_refused(
        2,
        &[
            ("{{ run.main.mistaks }}", "did you mean `mistakes`?"),
            ("{{ run.mian.mistakes }}", "there is no `[run.mian]`"),
            ("{{ rnu.main.mistakes }}", "did you mean `run`?"),
            ("{{ run.main.mistakes | percnt }}", "did you mean `percent`?"),
            ("{{ figur(run.main) }}", "did you mean `figure`?"),
            ("{{ figure(run.main, \"boundry\") }}", "did you mean `boundary`?"),
            ("{{ figure(run.main, captoin=\"A\") }}", "captoin"),
            (
                "{% if run.main.convergd_epoch is defined %}a{% endif %}",
                "did you mean `converged_epoch`?",
            ),
            (
                "{% if not run.main.separates %}{{ run.main.train.acuracy }}{% endif %}",
                "did you mean `accuracy`?",
            ),
            (
                "{{ facts.runs | selectattr(\"modle\", \"defined\") | list | length }}",
                "did you mean `model`?",
            ),
            ("{{ facts.runs | mean(\"acuracy\") }}", "did you mean `accuracy`?"),
            ("{{ table(facts.runs, columns=[\"acuracy\"]) }}", "did you mean `accuracy`?"),
            ("{{ facts.notes.loses[0] }}", "did you mean `losses`?"),
            ("{{ facts.runs.accuracy }}", "is a list"),
        ],
    );
}

#[test]
fn one_build_reports_problems_of_every_kind() {
    let errors = build(
        "{% set bad = run.main.mistaks %}\n{{ bad }} and {{ bad + 1 }}\n\
         {{ run.xor.converged_epoch + 1 }}\n\
         {% for e in run.main.bias %}a{% endfor %}\n\
         {{ run.main.train }}\n\n\
         It made 8 mistakes, and $\\nosuch$ is no maths.\n\n\
         {{ claim(run.main.mistakes < 5, \"few\") }}",
    )
    .fails(2);
    assert_eq!(errors.matches("error:").count(), 7, "{errors}");
    snapshot("guard", "many", &errors);
}

#[test]
fn a_run_that_gave_up_is_counted_only_by_a_page_that_says_so() {
    let bodies = [
        "It took {{ run.xor.epoch_count }} epochs.",
        "{% set r = run.xor %}{% set n = r.mistakes %}It made {{ n }} mistakes.",
        "{{ describe(run.main) }} It took {{ run.xor.epoch_count }} epochs.",
        "{% if run.xor.outcome == \"converged\" %}Good.{% endif %} It took {{ run.xor.epoch_count }} epochs.",
    ];
    assert_refused(1, &bodies.map(|body| (body, "never says that it did not converge")));
    for covered in [
        "{{ describe(run.xor) }} {{ run.xor.mistakes }}",
        "{{ run.xor.mistakes }} {{ claim(run.xor.outcome == \"cycled\", \"cycled\") }}",
        "{% if run.xor.outcome == \"cycled\" %}{{ run.xor.mistakes }}{% endif %}",
    ] {
        build(covered).passes();
    }
    let project = project("{{ run.xor.mistakes }}");
    project.edit(
        "templates/study.md",
        "[run.xor]\n",
        "[run.xor]\nexpect = { outcome = \"cycled\" }\n",
    );
    project.run(&[]).passes();
}

#[test]
fn a_missed_expectation_leaves_the_last_good_page() {
    let project = project("{{ describe(run.main) }}");
    project.edit(
        "templates/study.md",
        "[run.main]\n",
        "[run.main]\nexpect = { converged_epoch = 3, train_accuracy = 1, held_out_accuracy = 1 }\n",
    );
    project.run(&[]).passes();
    let before = project.contents("reports");
    project.edit("templates/study.md", "learning_rate = 0.1", "max_epochs = 1");
    project.edit(
        "templates/study.md",
        "[run.xor]\n",
        "[run.xor]\nexpect = { outcome = \"converged\", held_out_accuracy = 0.5 }\n",
    );
    snapshot("guard", "expect", &project.run(&[]).fails(1));
    assert_eq!(project.contents("reports"), before);
}
