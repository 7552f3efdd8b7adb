//! Generated sentences are true of every outcome.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::support::{Sandbox, snapshot};

fn facts(project: &Sandbox, expression: &str) -> Value {
    serde_json::from_str(&project.run(&["facts", "templates/a.md", expression]).passes()).unwrap()
}

fn described(front: &str, subject: &str) -> String {
    let project = Sandbox::with(&[("templates/a.md", &format!("+++\n{front}\n+++\n"))]);
    facts(&project, &format!("describe({subject})")).as_str().unwrap().to_owned()
}

#[test]
fn each_outcome_reads_well() {
    let run = |data: &str, run: &str| {
        described(&format!("[data.d]\n{data}\n[run.r]\ndata = \"d\"\n{run}"), "run.r")
    };
    let example = |settings: &str| described(&format!("[example.e]\n{settings}"), "example.e");
    let sweep = |data: &str, run: &str, seeds: usize| {
        described(
            &format!(
                "[data.d]\n{data}\n[run.r]\ndata = \"d\"\n{run}\n[sweep.s]\nrun = \"r\"\nseeds = {seeds}"
            ),
            "sweep.s",
        )
    };
    let cases = [
        (
            "clean on the first pass",
            run("gate = \"and\"", "start = { weights = [2, 2], bias = -3 }"),
        ),
        ("a single mistake, a vertical line", run("train = [[2, 0, 1], [-2, 0, 0]]", "")),
        ("several epochs", run("gate = \"and\"", "learning_rate = 0.1")),
        (
            "a held-out miss",
            run(
                "train = [[2, 1, 1], [-2, -1, 0]]\nheld_out = [[-1, -1, 1], [-3, 0, 0], [1, 1, 1]]",
                "",
            ),
        ),
        ("every held-out row missed", run("train = [[2, 1], [-2, 0]]\nheld_out = [[-1, 1]]", "")),
        ("cycled, zero weights", run("gate = \"xor\"", "")),
        ("stopped but separable", run("gate = \"and\"", "max_epochs = 2")),
        (
            "stopped and inseparable",
            run("train = [[1, 1, 0], [1, 1, 1], [3, 0, 1]]", "max_epochs = 1\nkeep = \"best\""),
        ),
        (
            "averaged, three features",
            run(
                "generate = \"blobs\"\npoints = 20\nfeatures = 3\ngap = 9\nhold_out = 2",
                "keep = \"averaged\"",
            ),
        ),
        (
            "a line",
            described(
                "[data.d]\ngate = \"or\"\n[line.l]\ndata = \"d\"\nweights = [1, 1]\nbias = -1.5",
                "line.l",
            ),
        ),
        ("a data set", described("[data.d]\ngenerate = \"two-lines\"\nhold_out = 4", "data.d")),
        ("a data set with flips", described("[data.d]\ngate = \"xor\"\nflip = 2", "data.d")),
        ("a forward pass", example("weights = [1, 0.5]\nbias = -2\nx = [1.5, 2]")),
        (
            "an update",
            example("weights = [0.5, -0.5]\nbias = 0\nx = [2, 1]\ny = -1\nlearning_rate = 0.2"),
        ),
        ("an update that falls short", example("weights = [9]\nbias = 0\nx = [1]\ny = -1")),
        ("no update", example("weights = [1]\nbias = 0\nx = [1]\ny = 1")),
        ("a sweep", sweep("generate = \"two-lines\"\nhold_out = 4", "", 50)),
        ("a mixed sweep", sweep("generate = \"two-lines\"", "max_epochs = 2", 50)),
        ("a sweep that never converges", sweep("gate = \"xor\"", "shuffle = 0\nmax_epochs = 5", 3)),
    ];
    snapshot(
        "sentences",
        "outcomes",
        &cases.map(|(case, sentences)| format!("{case}:\n{sentences}\n")).join("\n"),
    );
}

fn rows(least: usize) -> impl Strategy<Value = Vec<[i32; 3]>> {
    prop::collection::vec((-3..4, -3..4, 0..2).prop_map(|(a, b, label)| [a, b, label]), least..6)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_run_is_described_as_its_trace_went(mut train in rows(2), held_out in rows(0), max_epochs in 1..12, rule in prop::sample::select(vec!["score", "prediction"])) {
        (train[0][2], train[1][2]) = (0, 1);
        let held = if held_out.is_empty() { String::new() } else { format!("held_out = {held_out:?}") };
        let front = format!("+++\n[data.d]\ntrain = {train:?}\n{held}\n[run.r]\ndata = \"d\"\nrule = \"{rule}\"\nmax_epochs = {max_epochs}\n+++\n");
        let found = facts(&Sandbox::with(&[("templates/a.md", &front)]), "[describe(run.r), run.r, data.d.separability]");
        let (text, run) = (found[0].as_str().unwrap(), &found[1]);
        let says = |words: &str| text.contains(words);

        let by_epoch: Vec<u64> = run["epochs"].as_array().unwrap().iter().map(|epoch| epoch["mistakes"].as_u64().unwrap()).collect();
        let (converged, mistakes) = (by_epoch.last() == Some(&0), by_epoch.iter().sum::<u64>());
        prop_assert_eq!(says(&format!("converged at epoch {}", by_epoch.len())), converged, "{}", text);
        prop_assert_eq!(says("did not converge"), !converged, "{}", text);
        prop_assert_eq!(says("cycled"), run["outcome"] == "cycled", "{}", text);
        let counted = match mistakes {
            0 => "without an update".to_owned(),
            1 if converged => "a single mistake".to_owned(),
            1 => " 1 mistake,".to_owned(),
            _ => format!(" {mistakes} mistakes"),
        };
        prop_assert!(says(&counted) || says(" 1 mistake."), "{}", text);
        prop_assert_eq!(says("are inseparable"), !converged && found[2] == "inseparable", "{}", text);
        prop_assert_eq!(says("are separable"), !converged && found[2] == "separable", "{}", text);

        let [w1, w2, bias] = [&run["weights"][0], &run["weights"][1], &run["bias"]].map(|value| value.as_f64().unwrap() as i32);
        let right = |rows: &[[i32; 3]]| rows.iter().filter(|[a, b, label]| (w1 * a + w2 * b + bias >= 0) == (*label == 1)).count();
        let tally = match (right(&train), train.len()) {
            (2, 2) => "both training rows".to_owned(),
            (0, total) => format!("none of the {total} training rows"),
            (correct, total) if correct == total => format!("all {total} training rows"),
            (correct, total) => format!("{correct} of the {total} training rows"),
        };
        prop_assert!(says(&format!("classifies {tally}")), "{}", text);
        prop_assert_eq!(says("No rows were held out"), held_out.is_empty(), "{}", text);
        prop_assert_eq!(says(" too."), !held_out.is_empty() && right(&held_out) == held_out.len() && right(&train) == train.len(), "{}", text);
        prop_assert_eq!(says("vertical"), w2 == 0 && w1 != 0, "{}", text);
        prop_assert_eq!(says("no boundary"), w2 == 0 && w1 == 0, "{}", text);
    }
}
