//! Numbers in the prose, and the values that they quote.

use serde_json::{Value, json};

use super::*;
use crate::support::{assert_has, snapshot};

fn study(sentence: &str, output: &str) -> Vec<Value> {
    vec![prose("# Study"), printing("evaluate(model)", output), prose(sentence)]
}

/// Each stale number as typed, and what to write.
fn stale(before: &[Value], after: &[Value]) -> Vec<String> {
    let review = review(before, after).unwrap_or_default();
    let lines = review.lines().filter_map(|line| line.split_once("stale number: it says "));
    lines.map(|(_, rest)| rest.replace(", so write ", " → ")).collect()
}

#[test]
fn a_number_is_stale_when_its_value_moves() {
    let cases = [
        ("The error is 0.37.", "0.368412", "0.291876", "0.37 → 0.29"),
        ("It gets 91.2% right.", "0.91207", "0.88", "91.2% → 88.0%"),
        ("It gets $91\\%$ right.", "score: 91.3%", "score: 87.9%", "91% → 88%"),
        ("It gets 91 percent right.", "0.913", "0.879", "91% → 88%"),
        ("The share is 0.913.", "91.3%", "87.9%", "0.913 → 0.879"),
        ("Here $p = 0.612$.", "p 0.612871", "p 0.588104", "0.612 → 0.588"),
        ("We keep 12,480 rows.", "(12480, 7)", "(11902, 7)", "12,480 → 11,902"),
        ("We keep about 12,000 rows.", "12480", "15902", "12,000 → 16,000"),
        ("The slope is −1.25.", "-1.2481", "0.5013", "−1.25 → 0.50"),
        ("It falls by 0.16 a year.", "-0.1578", "-0.2144", "0.16 → 0.21"),
        ("So $p = 3.1 \\times 10^{-7}$.", "3.08e-07", "4.4e-05", "3.1 \\times 10^{-7} → 4.4e-5"),
        ("So p = 0.003.", "0.00291", "0.0000412", "0.003 → 0.00004"),
        ("It finds 4 clusters.", "clusters: 4", "clusters: 6", "4 → 6"),
        ("The p-value is 0.13, as if by chance.", "0.132", "0.114", "0.13 → 0.11"),
        ("It gets 0.85, and guessing gets 0.50.", "0.8512", "0.7904", "0.85 → 0.79"),
        ("They get 41%, 35% and 24%.", "41.2 34.9 23.9", "44.2 34.9 23.9", "41% → 44%"),
        ("It gets 100% right.", "accuracy 1.0", "accuracy 0.93", "100% → 93%"),
        ("The error is 3.52.", "3.5219", "np.float64(3.6107)", "3.52 → 3.61"),
        ("It scores over 90%.", "0.904", "0.862", "90% → 86%"),
        ("It scores over 90%.", "0.904", "0.857", "90% → 85%"),
        ("The error is below 0.25.", "0.248", "0.312", "0.25 → 0.32"),
        ("It gets 91% right.", "0.912", "0.997", "91% → 99.7%"),
        ("准确率为0.93。", "0.9312", "0.8807", "0.93 → 0.88"),
        (
            "The loss is 0.31.",
            "loss: 0.312 - acc: 0.884",
            "acc: 0.871 - loss: 0.402",
            "0.31 → 0.40",
        ),
        ("Trees get 0.81.", "trees 0.812\nlines 0.774", "lines 0.812\ntrees 0.79", "0.81 → 0.79"),
        ("Trees get 0.81.", "trees 0.812\nlines 0.811", "trees 0.79\nlines 0.811", "0.81 → 0.79"),
        (
            "Row two has 7.25.",
            "1  3.1  4.2\n2  7.25  1.5",
            "2  6.5  1.5\n1  3.1  4.2",
            "7.25 → 6.50",
        ),
        (
            "The loss ends at 0.21.",
            "loss 0.9\nloss 0.5\nloss 0.21",
            "loss 0.9\nloss 0.6\nloss 0.4\nloss 0.33",
            "0.21 → 0.33",
        ),
    ];
    for (sentence, old, new, expected) in cases {
        assert_eq!(stale(&study(sentence, old), &study(sentence, new)), [expected], "{sentence}");
    }
}

#[test]
fn a_number_that_still_holds_or_quotes_nothing_is_not_stale() {
    let cases = [
        ("The error is 0.37.", "0.368412", "0.371876"),
        ("It scores over 90%.", "0.904", "0.962"),
        ("The score is 0.9134.", "0.9134", "0.91"),
        ("The forest scores 0.912.", "acc\nforest  0.912", "f1  acc\nforest  0.701  0.912"),
        ("With five it is 0.912.", "k=3: 0.874\nk=5: 0.912", "k=5: 0.912\nk=7: 0.893"),
        ("The error is below 0.25.", "0.248", "0.11"),
        ("Men are about 14 cm taller.", "-14.4", "14.3"),
        ("The rate is 0.2 or 0.8.", "0.1505", "0.1439"),
        ("See Section 3.2.", "3.2", "4.1"),
        ("## Step 2.5", "2.5", "4.1"),
        ("See [the notes](notes/0.37.html).", "0.37", "0.5"),
        ("```python\nrate = 0.37\n```", "0.37", "0.5"),
        ("We give a 95% confidence interval.", "0.951", "0.874"),
        ("Written in 2019.", "updated 2019-03-05", "updated 2021-04-06"),
        ("A day has 24 hours.", "3 24 17 5\n9 12 40 6\n1 8 33 2", "3 22 17 5\n9 12 40 6\n1 8 33 2"),
        ("Suppose we train on 80% of it.", "0.8", "0.76"),
        ("The error is 0.52.", "0.368", "0.291"),
        // Too short for the size of the output.
        ("It has 4 steps.", "4", "6"),
        (
            "The rate is 0.37.",
            "0.11 0.52 0.37 0.93 0.48 0.75 0.26",
            "0.11 0.52 0.41 0.93 0.48 0.75 0.26",
        ),
        // Foreseen or recalled.
        ("In theory the share is 0.625.", "0.6252", "0.6213"),
        ("The earlier model had 0.625.", "0.6252", "0.6213"),
        ("My laptop needs 0.625 seconds.", "0.6252", "0.6213"),
        // Its fellows come from elsewhere.
        ("The census has 52%, 35% and 13%.", "41.2 34.9 23.9", "41.2 36.9 21.9"),
        // The sentence has the new value too.
        ("It went from 0.37 to 0.291.", "0.368", "0.291"),
        // Only its column moved.
        ("The slope is 0.372.", "0.3718254 1.52 4.1", "1.52 0.3718254 4.1"),
        // Another kind of value took its place.
        ("The chance is 0.75.", "heads 0.75", "heads 3/4"),
        ("The last rank is 812.", "812.0", "406.5"),
    ];
    for (sentence, old, new) in cases {
        let review =
            review(&study(sentence, old), &study(sentence, new)).expect("the output changed");
        assert!(!review.contains("stale number"), "{review}");
    }
}

#[test]
fn a_tie_follows_its_cell_through_edits() {
    let before =
        [printing("fit(a)\nscore(a, test)", "0.8312"), prose("It scores 0.83 on the test set.")];
    let after = [
        prose("# A new title"),
        printing("len(rows)", "0.5"),
        printing("fit(a, seed=1)\nscore(a, test)", "0.7904"),
        prose("Reworded: on new rows, the score is 0.83."),
    ];
    assert_eq!(stale(&before, &after), ["0.83 → 0.79"]);
}

#[test]
fn a_number_is_tied_to_a_cell_of_a_table_and_to_the_output_below() {
    let cells = |score: &str| {
        let table = format!(
            "<table><tr><th></th><th>f1</th></tr><tr><th>forest</th><td>{score}</td></tr></table>"
        );
        [prose("The forest reaches 0.64:"), code("scores", &[display(json!({"text/html": table}))])]
    };
    assert_eq!(stale(&cells("0.6412"), &cells("0.7001")), ["0.64 → 0.70"]);
}

#[test]
fn a_plain_number_is_tied_on_either_side_of_its_cell() {
    let cases = [
        ("The accuracy is 0.85.", "0.8512", "0.3104", "0.85 → 0.31"),
        ("It gets about 97% right.", "0.9681", "0.962", "97% → 96%"),
        ("That leaves an error of 14.63.", "14.6347", "14.6843", "14.63 → 14.68"),
    ];
    for (sentence, old, new, expected) in cases {
        for layout in [&[0, 1][..], &[1, 0], &[0, 2, 1]] {
            let [before, after] = [old, new].map(|value| {
                let cell = printing(&format!("print({value})"), value);
                let cells = [cell, prose(sentence), printing("len(rows)", "640")];
                layout.iter().map(|&at| cells[at].clone()).collect::<Vec<_>>()
            });
            assert_eq!(stale(&before, &after), [expected], "{sentence} {layout:?}");
        }
    }
}

#[test]
fn a_number_is_tied_only_to_an_output_beside_it() {
    let found = |arrange: &dyn Fn(Value) -> Vec<Value>| {
        let [before, after] =
            ["score 0.8312", "score 0.7904"].map(|value| arrange(printing("run()", value)));
        stale(&before, &after).len()
    };
    let (said, other) = (|| prose("It scores 0.831."), || prose("More words."));
    assert_eq!(found(&|cell| vec![cell, other(), other(), said()]), 1);
    assert_eq!(found(&|cell| vec![cell, other(), other(), other(), said()]), 0);
    assert_eq!(found(&|cell| vec![said(), other(), cell]), 0);
    assert_eq!(found(&|cell| vec![prose("It gets 0.831. Now for another thing."), cell]), 0);

    let under = |count| prose(&("Words.\n\n".repeat(count) + "It scores 0.831."));
    assert_eq!(found(&|cell| vec![cell, under(5)]), 1);
    assert_eq!(found(&|cell| vec![cell, under(6)]), 0);
    let over = |count| prose(&("The score is 0.831.".to_owned() + &"\n\nWords.".repeat(count)));
    assert_eq!(found(&|cell| vec![over(1), cell]), 1);
    assert_eq!(found(&|cell| vec![over(2), cell]), 0);
}

#[test]
fn a_number_that_the_code_sets_or_another_cell_shows_is_not_stale() {
    let found = |source: Value| {
        let [before, after] = ["0.3504", "0.3712"].map(|share| {
            let simulated = printing("simulate(coin)", share);
            [
                source.clone(),
                prose("Now toss it."),
                simulated,
                prose("Heads come up 35% of the time."),
            ]
        });
        stale(&before, &after)
    };
    assert_eq!(found(code("coin = load()", &[])), ["35% → 37%"]);
    assert!(found(code("coin = Coin(0.35)", &[])).is_empty());
    assert!(found(printing("coin.bias", "0.35\n0.65\n1.0")).is_empty());
}

#[test]
fn a_cell_that_was_rewritten_to_show_something_else_makes_nothing_stale() {
    let cells = |source, value| [printing(source, value), prose("The file has 48.2 kB.")];
    let before = cells("size(path, unit) / kilo", "48.21");
    assert_eq!(stale(&before, &cells("size(path, unit, fresh) / kilo", "51.7")), ["48.2 → 51.7"]);
    assert!(stale(&before, &cells("size(path, unit)", "49367.0")).is_empty());
    assert!(stale(&before, &cells("rows.age.mean()", "51.7")).is_empty());
}

#[test]
fn a_stale_number_blocks_acceptance_until_it_is_corrected() {
    let sentence = "The error is 0.37, so $r = 0.88$.";
    let project =
        changed(&study(sentence, "error 0.368 r 0.881"), &study(sentence, "error 0.291 r 0.93"));
    snapshot("notebook", "stale", &project.run(&["check"]).fails(1));
    let page = project.read("reports/study.html");
    assert_has(&page, "The error is <del>0.37</del> → <ins>0.29</ins>, so");
    assert_has(&page, "(<del>0.88</del> → <ins>0.93</ins>).");
    project.run(&["accept"]).fails_saying(1, "--force");

    project.edit(FILE, "is 0.37", "is 0.29");
    project.run(&["accept"]).fails_saying(1, "it says 0.88");
    project.edit(FILE, "= 0.88", "= 0.93");
    project.run(&["accept"]).passes();
    project.run(&["check"]).passes();

    // The corrected number is tied in its turn.
    project.edit(FILE, "error 0.291", "error 0.402");
    project.run(&["check"]).fails_saying(1, "it says 0.29, so write 0.40");
}

#[test]
fn a_number_whose_output_is_gone_is_named() {
    let (cell, sentence) = (printing("score()", "accuracy 0.913"), prose("The accuracy is 0.913."));
    let before = [cell.clone(), sentence.clone()];
    for after in [
        vec![sentence.clone()],
        vec![code("score()", &[]), sentence.clone()],
        vec![tagged(cell, "remove-output"), sentence.clone()],
    ] {
        let project = changed(&before, &after);
        project
            .run(&["check"])
            .fails_saying(1, "says 0.913, but the output that showed it is gone");
        project.run(&["accept"]).passes();
        project.run(&["check"]).passes();
    }
    assert_eq!(review(&before, &[prose("It is accurate.")]), None);
}

#[test]
fn force_unties_a_number() {
    let sentence = "The error is 0.37.";
    let project = changed(&study(sentence, "0.368"), &study(sentence, "0.291"));
    project.run(&["accept", "--force"]).passes();
    project.run(&["check"]).passes();
    project.edit(FILE, "0.291", "0.455");
    assert!(!project.run(&["check"]).fails(1).contains("stale number"));
}

#[test]
fn putting_the_old_output_back_clears_a_stale_number() {
    let sentence = "The error is 0.37.";
    let project = changed(&study(sentence, "0.368"), &study(sentence, "0.291"));
    project.edit(FILE, "0.291", "0.368");
    project.run(&[]).passes();
    project.run(&["check"]).passes();
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// Values end in 1, 2, 3 or 4, so that Rust's own rounding is the one right answer.
    #[test]
    fn a_rounded_number_is_stale_exactly_when_it_rounds_otherwise(
        old in 1_000u32..99_000, step in 0u32..3, last in 1u32..5, places in 1usize..4,
    ) {
        let value = |units: u32| f64::from(units * 10 + last) / f64::from(10u32.pow(places as u32 + 1));
        let [old, new] = [old, old + step].map(value);
        let sentence = format!("The mean is {old:.places$}.");
        let found = stale(&study(&sentence, &old.to_string()), &study(&sentence, &new.to_string()));
        let expected = (step > 0).then(|| format!("{old:.places$} → {new:.places$}"));
        proptest::prop_assert_eq!(found, Vec::from_iter(expected));
    }
}
