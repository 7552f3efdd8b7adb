//! `compare`, beside scipy's answers, and the sentences for each outcome.

use serde_json::json;

use crate::support::{Sandbox, snapshot};
use crate::write_ups::{on_file, value_of};

const SCORES: [(&str, &[f64]); 9] = [
    ("A", &[0.912, 0.934, 0.905, 0.921, 0.940, 0.918]),
    ("B", &[0.901, 0.915, 0.899, 0.922, 0.917, 0.903]),
    ("C", &[0.95, 0.88, 0.93, 0.97, 0.86, 0.92]),
    ("D", &[0.512, 0.534, 0.501, 0.526, 0.538, 0.519]),
    ("Short", &[0.95, 0.88]),
    ("Shifted", &[0.812, 0.834, 0.805, 0.821, 0.840, 0.818]),
    ("Lone", &[0.9]),
    ("Flat", &[0.5, 0.5]),
    ("Level", &[0.5, 0.5]),
];

/// Every other model lists its seeds backwards, so that pairs must be matched and not zipped.
fn scores() -> Sandbox {
    let mut table = "model,seed,accuracy\n".to_owned();
    for (index, (model, scores)) in SCORES.iter().enumerate() {
        let mut rows: Vec<_> = scores
            .iter()
            .enumerate()
            .map(|(seed, score)| format!("{model},{seed},{score}\n"))
            .collect();
        if index % 2 == 1 {
            rows.reverse();
        }
        table += &rows.concat();
    }
    on_file("r.csv", &table, r#"{% set four = facts.r | where(model=["A", "B", "C", "D"]) %}"#)
}

fn compare(arguments: &str) -> String {
    format!(r#"compare(facts.r, "accuracy", by="model", {arguments})"#)
}

#[track_caller]
fn assert_near(found: &serde_json::Value, expected: f64) {
    assert!((found.as_f64().unwrap() / expected - 1.0).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn tests_agree_with_scipy_to_nine_digits() {
    // From `ttest_rel` and `ttest_ind(equal_var=False)`: t, df, p and the 95% interval.
    let cases = [
        (
            r#"b="B", paired="seed""#,
            [
                3.3970027295237117,
                5.0,
                0.019313794622011764,
                0.0029598997536591388,
                0.02137343357967418,
            ],
        ),
        (
            r#"b="C", paired="seed""#,
            [
                0.1558509904108663,
                5.0,
                0.8822473189461199,
                -0.051646144796376026,
                0.058312811463042735,
            ],
        ),
        (
            r#"b="D", paired="seed""#,
            [
                323.0291412349007,
                5.0,
                5.395736785731913e-12,
                0.3968169041024482,
                0.40318309589755197,
            ],
        ),
        (
            r#"b="B""#,
            [
                1.819888740546433,
                9.160775640912238,
                0.10153791183546158,
                -0.0029163737873779978,
                0.027249707120711314,
            ],
        ),
        (
            r#"b="D""#,
            [
                51.093907485736366,
                9.975026253644298,
                2.1140517425960618e-13,
                0.38255059876385444,
                0.4174494012361454,
            ],
        ),
        (
            r#"b="Short""#,
            [
                0.18825249167058328,
                1.0479747147720206,
                0.8804499614987528,
                -0.3974294855371503,
                0.4107628188704837,
            ],
        ),
    ];
    let project = scores();
    for (arguments, expected) in cases {
        let test = value_of(&project, &compare(&format!(r#"a="A", better="higher", {arguments}"#)));
        let found = [
            &test["t"],
            &test["df"],
            &test["p"],
            &test["interval"]["low"],
            &test["interval"]["high"],
        ];
        found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected));
    }
    let summary = value_of(&project, r#"four | summarise("model", "accuracy") | first"#);
    assert_near(&summary["low"], 0.9077971660143149);
    assert_near(&summary["high"], 0.9355361673190186);
}

#[test]
fn a_family_is_corrected_by_holm() {
    let family = value_of(
        &scores(),
        r#"compare(four, "accuracy", by="model", a="A", paired="seed", better="lower")"#,
    );
    let expected = [
        ("B", 2.0 * 0.019313794622011764, "worse"),
        ("C", 0.8822473189461199, "unclear"),
        ("D", 3.0 * 5.395736785731913e-12, "worse"),
    ];
    assert_eq!(family.as_array().unwrap().len(), expected.len());
    for (index, (b, p, verdict)) in expected.into_iter().enumerate() {
        assert_near(&family[index]["p"], p);
        assert_eq!(
            [&family[index]["b"], &family[index]["verdict"], &family[index]["n"]],
            [&json!(b), &json!(verdict), &json!(6)]
        );
    }
}

#[test]
fn every_outcome_has_a_true_sentence() {
    let described = [
        compare(r#"a="A", b="B", paired="seed", better="higher""#),
        compare(r#"a="B", b="A", paired="seed", better="higher", format="percent""#),
        compare(r#"a="D", b="A", better="lower""#),
        compare(r#"a="A", b="Short", better="higher""#),
        compare(r#"a="A", b="Shifted", paired="seed", better="higher""#),
        compare(r#"a="A", b="Lone", better="higher""#),
        compare(r#"a="Flat", b="Level", better="higher""#),
        r#"compare(four, "accuracy", by="model", a="A", paired="seed", better="higher")"#
            .to_owned(),
        r#"compare(four, "accuracy", by="seed", a=0, b=1, paired="model", better="higher")"#
            .to_owned(),
    ];
    let project = scores();
    let sentences = described
        .map(|test| value_of(&project, &format!("describe({test})")).as_str().unwrap().to_owned());
    snapshot("analysis", "sentences", &sentences.join("\n\n"));
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let project = scores();
    let cases = [
        (
            compare(r#"a="A", b="Short", paired="seed", better="higher""#),
            1,
            "has no partner with seed = 2",
        ),
        (
            compare(r#"a="Short", b="A", paired="seed", better="higher""#),
            1,
            "has no partner with seed = 2",
        ),
        (
            compare(r#"a="Flat", b="Level", paired="accuracy", better="higher""#),
            1,
            "has several partners",
        ),
        (compare(r#"a="A", b="B""#), 2, "needs `better`"),
        (compare(r#"a="A", b="A", better="higher""#), 2, "no other group"),
        (compare(r#"a="A", b="Shrot", better="higher""#), 2, "did you mean `\"Short\"`?"),
        (compare(r#"a="A", b="Lone", better="higher""#) + ".p", 1, "only one value"),
        (
            compare(r#"a="A", b="B", better="higher""#) + r#".verdict == "same""#,
            2,
            "never \"same\"",
        ),
    ];
    for (expression, code, words) in cases {
        project.run(&["facts", "templates/study.md", &expression]).fails_saying(code, words);
    }
}

#[test]
fn a_p_value_shows_which_side_of_the_threshold_it_is_on() {
    let printed =
        value_of(&scores(), r#"[0.0314, 0.0009, 0.04996, 0.0502, 0.9999, 1] | map("pvalue")"#);
    assert_eq!(printed, json!(["0.031", "< 0.001", "0.04996", "0.0502", "> 0.999", "1.000"]));
}
