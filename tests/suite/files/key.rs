//! `key` and `complete`.

use crate::support::{Run, Sandbox, snapshot};

const RUNS: &str = "model,seed,acc\nsvm,0,0.9\nsvm,1,0.8\nknn,0,0.7\nknn,1,0.6\n";
const KEY: &str = "key = [\"model\", \"seed\"]";

fn build(file: &str, content: &str, keys: &str) -> Run {
    let page = format!(
        "+++\n[facts.r]\nfile = \"{file}\"\n{keys}\n+++\nRows: {{{{ facts.r | length }}}}\n"
    );
    Sandbox::with(&[(&format!("templates/{file}"), content), ("templates/p.md", &page)])
        .run(&["build"])
}

#[test]
fn every_combination_once_passes() {
    build("r.csv", RUNS, KEY).passes();
    build("r.csv", &RUNS.replace("svm,1,0.8\n", ""), &format!("{KEY}\ncomplete = false")).passes();
    build("r.yaml", "- {model: a, seed: 0}\n- {model: a, seed: 1}\n", KEY).passes();
    build("r.jsonl", "{\"run\": {\"id\": 1}}\n{\"run\": {\"id\": 2}}\n", "key = [\"run.id\"]")
        .passes();
}

#[test]
fn a_doubled_or_missing_combination_is_untrue_and_named() {
    let doubled = format!("{RUNS}svm,1.0,0.5\n");
    let errors = [
        build("r.csv", &doubled, &format!("{KEY}\ncomplete = false")),
        build("r.csv", &format!("{RUNS}mlp,2,0.5\n"), KEY),
        build("r.csv", &RUNS.replace("knn,1", "knn,"), KEY),
        build("r.json", r#"{"model": ["a", "a"], "seed": [3, 3]}"#, KEY),
        build("r.jsonl", "{\"model\": \"a\", \"seed\": 0}\n{\"model\": \"b\", \"seed\": 1}\n", KEY),
    ];
    snapshot("files", "untrue_keys", &errors.map(|run| run.fails(1)).join("\n"));
}

#[test]
fn a_key_that_cannot_apply_is_bad_input() {
    build("r.csv", RUNS, "key = [\"modle\"]").fails_saying(2, "did you mean `model`?");
    build("r.csv", RUNS, "key = [\"seed\", \"seed\"]").fails_saying(2, "twice");
    build("r.csv", RUNS, "complete = false").fails_saying(2, "needs a `key`");
    build("r.json", "{\"model\": 1}", KEY).fails_saying(2, "not a list of rows");
    build("r.json", "[1, 2]", KEY).fails_saying(2, "expected a record");
}
