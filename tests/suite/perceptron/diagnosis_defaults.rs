//! The diagnosis must not mislead by default: categories, merged labels, copies and many classes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::diagnosis::{diagnose, noise, table};
use crate::support::{Sandbox, assert_has};

const Y: &[&str] = &["--label", "y"];

/// The value of an expression, in a write-up whose `data.t` and `run.r` have these further keys.
fn fact(table: &str, data: &str, run: &str, expression: &str) -> Value {
    let write_up = format!(
        "+++\n[data.t]\nfile = 't.csv'\nlabel = 'y'\n{data}\n[run.r]\ndata = 't'\n{run}\n+++\n"
    );
    let project = Sandbox::with(&[("t.csv", table), ("w.md", &write_up)]);
    serde_json::from_str(&project.run(&["facts", "w.md", expression]).passes()).unwrap()
}

/// Rows of 60 features that have nothing to do with their labels, each as often as `times` says.
fn repeated_noise(distinct: usize, times: impl Fn(usize) -> usize) -> String {
    let rows: Vec<usize> = (0..distinct).flat_map(|row| vec![row; times(row)]).collect();
    let header: String = (0..60).map(|column| format!("f{column},")).collect();
    table(&(header + "y"), rows.len(), |at| {
        let cells: String = (0..60).map(|column| format!("{},", noise(rows[at], column))).collect();
        format!("{cells}{}", rows[at] % 2)
    })
}

fn passengers() -> String {
    table("name,sex,deck,remark,patient,ship,age,y", 120, |row| {
        let (sex, deck) = (["m", "f"][row % 2], ["A", "", "B", "", ""][row % 5]);
        let remark = format!("this is what was said to be remark {}", row % 12);
        format!("P {row} x,{sex},{deck},{remark},p{},same,{},{}", row % 7, noise(row, 0), row % 2)
    })
}

#[test]
fn categories_are_used_and_ids_and_free_text_are_not() {
    let (printed, page) = diagnose(&passengers(), Y);
    assert!(printed.starts_with("separable: a line puts all 120 rows"), "{printed}");
    assert_has(&printed, "covers: \"sex\", \"deck\" and \"age\"\n");
    assert_has(&page, "covers the columns “sex”, “deck”, “age”, and no other");
    assert_has(&page, "nothing of the 4 skipped columns");
    assert_eq!(
        fact(
            &passengers(),
            "categorical = true",
            "",
            "data.t.skipped | map(attribute='reason') | list"
        ),
        json!(["ids or free text", "ids or free text", "a row number or id", "constant"])
    );
}

#[test]
fn a_write_up_takes_categories_only_if_it_asks() {
    let features = |keys| fact(&passengers(), keys, "", "[data.t.features, data.t.rows]");
    assert_eq!(features(""), json!([["age"], 120]));
    assert_eq!(features("features = ['deck']"), json!([["deck = A", "deck = B"], 48]));
    assert_eq!(
        features("categorical = true"),
        json!([["sex = f", "sex = m", "deck = A", "deck = B", "age"], 120])
    );
}

#[test]
fn categories_keep_their_case_and_merged_labels_are_named() {
    let rows = "g,y\nAA,no\nAa,No\naa,yes\nAA,no\n Aa,no.\naa,yes\n";
    for flags in [Y, &["--label", "y", "--features", "g"]] {
        let (printed, page) = diagnose(rows, flags);
        assert!(printed.starts_with("separable"), "{printed}");
        assert_has(&printed, "merged labels: \"no\" (also spelt \"No\" and \"no.\")");
        assert_has(&page, "g = AA, g = Aa, g = aa");
        assert_has(&page, "The class “no” includes the rows labelled “No”, “no.”");
    }
    let (printed, _) = diagnose("x,y\n1,1.1\n2,1.10\n3,1.2\n4,1.2\n", Y);
    assert_has(&printed, "merged labels: \"1.1\" (also spelt \"1.10\")");
}

#[test]
fn copies_of_noise_are_not_learned() {
    let (keys, run) = ("hold_out = 0.2", "scale = 'standard'\nfolds = 5\nmax_epochs = 100");
    for rows in [repeated_noise(100, |_| 4), repeated_noise(100, |row| 1 + row % 9)] {
        let [train, held_out] = ["train", "held_out"].map(|part| {
            let rows = fact(&rows, keys, "", &format!("data.t.{part}"));
            rows.as_array().unwrap().iter().map(Value::to_string).collect::<BTreeSet<_>>()
        });
        assert!(train.is_disjoint(&held_out) && train.len() + held_out.len() == 100);
        assert!((15..=30).contains(&held_out.len()), "{}", held_out.len());
        // The training rows can be learned by heart, so any leak into a fold would show.
        let found =
            fact(&rows, keys, run, "[run.r.train.accuracy, run.r.cross_validation.accuracy]");
        assert!(found[0] == 1.0 && found[1].as_f64().unwrap() < 0.7, "{found}");
    }
    let (printed, page) = diagnose(&repeated_noise(100, |_| 4), Y);
    assert_has(&printed, "on 20 distinct rows");
    assert_has(&printed, "copies: 100 of the 400 rows are distinct");
    assert_has(&page, "do not show that the perceptron does better");
    assert_has(&page, "separability is no evidence of signal");
}

#[test]
fn a_column_that_numbers_the_copies_does_not_hide_them() {
    let (table, mut seen) = (repeated_noise(100, |_| 4), Vec::new());
    let (header, rows) = table.split_once('\n').unwrap();
    let numbered = rows.lines().map(|row| {
        seen.push(row);
        format!("{},{row}\n", seen.iter().filter(|earlier| **earlier == row).count())
    });
    let (printed, _) =
        diagnose(&format!("Replicate,{header}\n{}", numbered.collect::<String>()), Y);
    assert_has(&printed, "copies: 100 of the 400 rows are distinct");
}

#[test]
fn a_hold_out_or_a_fold_smaller_than_its_copies_takes_them_whole() {
    let rows = repeated_noise(24, |_| 5);
    let found = fact(
        &rows,
        "hold_out = 2",
        "folds = 110",
        "[data.t.held_out_rows, run.r.cross_validation.folds | length]",
    );
    assert_eq!(found, json!([10, 22]));
}

#[test]
fn few_distinct_rows_are_not_called_unseen() {
    let answers = |row: usize, column| (noise(row, column) * 3.0) as usize;
    let survey = table("a,b,c,y", 500, |row| {
        let [a, b, c] = [0, 1, 2].map(|column| answers(row, column));
        format!("{a},{b},{c},{}", usize::from(a + b > 2))
    });
    for (rows, distinct) in [(survey, "27 among 500"), (repeated_noise(10, |_| 9), "10 among 90")] {
        let (printed, page) = diagnose(&rows, Y);
        assert_has(&printed, "held-out rows may repeat training rows");
        assert_has(&page, &format!("few distinct rows: {distinct}"));
        assert!(!page.contains("had not seen"));
    }
}

#[test]
fn a_hundred_classes_each_get_a_verdict() {
    for prefix in ["", "species "] {
        // Each class lies on its own stretch of a parabola, so a line can cut it off.
        let rows = table("u,v,y", 300, |row| {
            let u = (row % 100) as f64 + noise(row, 0) / 8.0;
            format!("{u},{},{prefix}{}", u * u, row % 100)
        });
        let printed = diagnose(&rows, Y).0;
        assert_eq!(printed.lines().filter(|line| line.starts_with("separable")).count(), 100);
    }
}

#[test]
fn a_column_of_many_values_is_skipped_or_refused_before_it_is_encoded() {
    let rows =
        table("town,a,y", 40_000, |row| format!("t{},{},{}", row % 900, noise(row, 0), row % 2));
    let project = Sandbox::with(&[("t.csv", &rows)]);
    let skipped = project.run(&["data", "t.csv", "--label", "y"]).passes();
    assert_has(&skipped, "\"town\" (too many categories)");
    let refused = project.run(&["data", "t.csv", "--label", "y", "--features", "town"]).fails(2);
    assert_has(&refused, "`town` has 900 values");
}

#[test]
fn a_count_with_an_open_last_level_is_categories() {
    let cars = table("doors,y", 40, |row| {
        format!("{},{}", ["2", "3", "4", "5more"][row % 4], usize::from(row % 4 == 1))
    });
    assert!(diagnose(&cars, Y).0.starts_with("separable"));
}
