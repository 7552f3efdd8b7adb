//! Known answers on real tables.
//!
//! tests/cases/real/iris.csv holds Edgar Anderson's measurements, published by R. A. Fisher in 1936, as
//! scikit-learn distributes them (BSD-3-Clause).

use serde_json::{Value, json};

use crate::support::Sandbox;

const IRIS: &str = include_str!("../../cases/real/iris.csv");

fn facts(table: &str, data: &str, run: &str, expression: &str) -> Value {
    let write_up =
        format!("+++\n[data.d]\nfile = \"t.csv\"\n{data}\n[run.r]\ndata = \"d\"\n{run}\n+++\n");
    let project = Sandbox::with(&[("templates/t.csv", table), ("templates/a.md", &write_up)]);
    serde_json::from_str(&project.run(&["facts", "templates/a.md", expression]).passes()).unwrap()
}

#[test]
fn only_setosa_is_separable() {
    let expression = "[data.d.separability, run.r.epochs | map(attribute='mistakes') | list]";
    let setosa = facts(IRIS, "label = \"target\"\npositive = \"setosa\"", "", expression);
    assert_eq!(setosa, json!(["separable", [2, 2, 1, 0]]));
    let others = "label = \"target\"\npositive = \"virginica\"\nnegative = \"versicolor\"";
    assert_eq!(facts(IRIS, others, "", "data.d.separability"), "inseparable");
}

#[test]
#[ignore = "needs SONAR, the path of Gorman and Sejnowski's sonar table"]
fn sonar_is_separable_but_slow_to_learn() {
    let table = std::fs::read_to_string(std::env::var("SONAR").unwrap()).unwrap();
    let expression = "[data.d.separability, data.d.radius | fixed(5), data.d.margin | fixed(8), \
                      run.r.converged_epoch, run.r.mistakes, run.r.bias]";
    assert_eq!(
        facts(&table, "label = 61\npositive = \"M\"", "max_epochs = 300000", expression),
        json!(["separable", "4.05347", "0.00107931", 275_227, 2_729_231, -219.0])
    );
}
