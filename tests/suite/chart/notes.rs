//! What `plot` says, through the binary: its notes on pooled and missing rows, and its refusals.

use crate::support::{Sandbox, assert_has, snapshot};

const SETTINGS: &str = "+++
facts.runs = { file = 'runs.csv', key = ['model', 'seed', 'epoch'], complete = false }
facts.lightning.file = 'metrics.csv'
facts.trainer.file = 'trainer_state.json'
+++
";

const LIGHTNING: &str =
    "epoch,step,train_loss,val_loss\n0,49,0.9,\n0,99,0.7,\n0,99,,0.8\n1,149,0.6,\n1,199,,0.7\n";

const TRAINER: &str = r#"{"log_history": [
    {"loss": 0.9, "step": 10}, {"eval_loss": 0.8, "step": 10}, {"loss": 0.5, "step": 20},
    {"eval_loss": 0.7, "step": 20}, {"train_runtime": 12.5, "train_loss": 0.7, "step": 20}]}"#;

/// Of two models and three seeds, two of which stop early for the wide model.
fn project(call: &str) -> Sandbox {
    let mut runs = "model,seed,epoch,loss,gap\n".to_owned();
    for (model, ends) in [("narrow", [6, 6, 6]), ("wide", [6, 4, 3])] {
        for (seed, end) in ends.into_iter().enumerate() {
            for epoch in 1..=end {
                runs += &format!("{model},{seed},{epoch},{},{}\n", 12 + seed - epoch, epoch - 1);
            }
        }
    }
    Sandbox::with(&[
        ("templates/a.md", &format!("{SETTINGS}{{{{ {call} }}}}\n")),
        ("templates/runs.csv", &runs),
        ("templates/metrics.csv", LIGHTNING),
        ("templates/trainer_state.json", TRAINER),
    ])
}

#[test]
fn notes_say_what_was_pooled_and_left_out() {
    let calls = [
        r#"plot(facts.runs, x="epoch", y="loss", series="model", band="sd")"#,
        r#"plot(facts.runs, x="epoch", y="loss", band="interval")"#,
        r#"plot(facts.runs | where(model="narrow"), x="epoch", y="loss")"#,
        r#"plot(facts.runs | where(seed=0), x="epoch", y="loss", facet="model")"#,
        r#"plot(facts.runs, x="model", y="loss")"#,
        r#"plot(facts.runs | where(epoch=4), x="model", y="loss", kind="box")"#,
        r#"plot(facts.runs, x="loss", series="model", kind="histogram")"#,
        r#"plot(facts.runs, x="epoch", y="model", z="loss")"#,
        r#"plot(facts.runs, x="seed", y="model", kind="heatmap")"#,
        r#"plot(facts.lightning, x="step", y=["train_loss", "val_loss"])"#,
        r#"plot(facts.lightning, x="epoch", y=["train_loss", "val_loss"])"#,
        r#"plot(facts.trainer.log_history, x="step", y=["loss", "eval_loss"])"#,
    ];
    let project = project(&calls.join(" }}\n\n{{ "));
    project.run(&[]).passes();
    let page = project.read("reports/a.html");
    let between = |text: &str, from: &str, to: char| {
        text.split_once(from).map_or("", |(_, rest)| rest.split(to).next().unwrap()).to_owned()
    };
    let said = page.split("<svg class=\"chart\"").skip(1).zip(calls).map(|(figure, call)| {
        let figure = figure.split("</figure>").next().unwrap();
        let (alt, note) =
            (between(figure, "aria-label=\"", '"'), between(figure, "class=\"note\">", '<'));
        format!("{call}\nalt: {alt}\nnote: {note}\n")
    });
    snapshot("charts", "notes", &said.collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_examples_in_the_docs_build() {
    let blocks = include_str!("../../../docs/charts.md").split("```markdown\n").skip(1);
    let write_up: Vec<&str> = blocks.map(|rest| rest.split_once("```").unwrap().0).collect();
    let write_up = write_up.join("\n");
    let project = Sandbox::with(&[
        ("templates/a.md", &write_up),
        ("templates/losses.csv", include_str!("../../../templates/study/losses.csv")),
        ("templates/scores.csv", include_str!("../../../templates/study/scores.csv")),
        ("templates/sweep.csv", include_str!("../../../templates/study/sweep.csv")),
    ]);
    project.run(&[]).passes();
    let drawn = project.read("reports/a.html").matches("<svg class=\"chart\"").count();
    assert_eq!(drawn, write_up.matches("plot(").count());
}

#[test]
fn what_cannot_be_drawn_truly_is_refused() {
    let cases = [
        (r#"x="epoch", y="loss", kind="hist""#, 2, "histogram"),
        (r#"x="epoch", y="loss", band="std""#, 2, "there is no \"std\" band"),
        (r#"x="epoch", y="loss", kind="box", band="sd""#, 2, "`band` goes with lines and bars"),
        (r#"x="epoch", y="loss", kind="line", z="gap""#, 2, "`z` goes with"),
        (r#"x="epoch", y="loss", series="model", facet="seed", band="sd""#, 1, "a single value"),
        (r#"x="epoch", y="gap", log_y=true"#, 2, "cannot show 0"),
        (r#"x="gap", y="loss", log_x=true"#, 2, "line 2"),
        (r#"x="model", y="loss", log_x=true"#, 2, "`model` holds text"),
        (r#"x="model", y="loss", log_y=true"#, 2, "bars start at zero"),
        (r#"x="epoch", y="loss", kind="histogram""#, 2, "both are given"),
        (r#"x="epoch", kind="heatmap""#, 2, "one column for `x` and one for `y`"),
        (r#"x="epoch", y="model""#, 2, "number"),
        (r#"x="epoch", y="los""#, 2, "`loss`"),
        (r#"x="epoch""#, 2, "needs to know what to draw"),
    ];
    for (arguments, code, words) in cases {
        assert_has(&project(&format!("plot(facts.runs, {arguments})")).run(&[]).fails(code), words);
    }
    let never_together = project(r#"plot(facts.lightning, x="train_loss", y="val_loss")"#);
    never_together.run(&[]).fails_saying(1, "there are no points to plot");
}
