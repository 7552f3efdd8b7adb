//! A claim must be able to fail, and its words must match its condition.

use crate::support::Sandbox;
use crate::write_ups::{assert_reads, assert_refused};

#[test]
fn a_true_claim_prints_its_text() {
    assert_reads(&[
        (r#"{{ claim(run.main.separates, "separates *all* of them") }}"#, "separates all of them"),
        (r#"{{ claim(line.guess.separates, "does", otherwise="does not") }}"#, "does not"),
        (r#"{{ claim(run.main.separates, "it does") | capitalize }}"#, "It does"),
        (r#"{{ claim(run.main.mistakes > 0, "made " ~ run.main.mistakes) }}"#, "made 13"),
        (
            r#"{{ claim(run.xor.converged_epoch is defined, run.xor.converged_epoch, otherwise="never") }}"#,
            "never",
        ),
        (r#"{% set ok = run.main.separates %}{{ claim(ok, "yes") }}"#, "yes"),
        (r#"{{ claim(run.main.outcome in ["converged", "cycled"], "ends") }}"#, "ends"),
        (r#"{{ claim(run.main.bias * 3 is near(-0.3), "near") }}"#, "near"),
        (r#"{% if 1 - run.main.bias * 3 is not near(1.3) %}far{% else %}near{% endif %}"#, "near"),
        (r#"{{ claim(line.guess.train.accuracy is near(0.8, 0.02), "about 80%") }}"#, "about 80%"),
        (
            r#"{{ claim((facts.runs | selectattr("loss", "defined") | best("loss", lowest=true)).model == "A", "A wins") }}"#,
            "A wins",
        ),
    ]);
}

#[test]
fn rounding_decides_no_comparison() {
    assert_reads(&[(
        "{% set a = facts.notes.a | mean %}{% set b = facts.notes.b | mean %}\
         {{ a > b }} {{ b > a }} {{ a == b }} {{ a - 0.87 > 0.03 }} {{ a + 0.04 - 0.89 >= 0.05 }} {{ a + 1e-12 > b }}",
        "false false true false true true",
    )]);
}

#[test]
fn a_false_claim_shows_its_values_and_a_true_one() {
    assert_refused(
        1,
        &[
            (
                r#"{{ claim(run.main.mistakes == 8, "eight mistakes") }}"#,
                r#"claim(run.main.mistakes == 13, "thirteen mistakes")"#,
            ),
            (
                r#"{{ claim(run.xor.outcome == "converged", "it converged") }}"#,
                r#"claim(run.xor.outcome == "cycled", "it cycled")"#,
            ),
            (r#"{{ claim(not run.main.separates, "does not separate") }}"#, "rewrite the sentence"),
            (
                r#"{{ claim(line.guess.train.accuracy - run.main.train.accuracy > 0, "beats") }}"#,
                "`line.guess.train.accuracy` is 0.8125",
            ),
            (
                r#"{% for e in run.main.epochs %}{{ claim(e.mistakes > 0, "some") }}{% endfor %}"#,
                "`e.mistakes` is 0",
            ),
            (
                r#"{% filter background %}{{ claim(line.guess.separates, "yes") }}{% endfilter %}"#,
                "this claim is false",
            ),
        ],
    );
}

#[test]
fn a_claim_that_cannot_fail_is_an_error() {
    assert_refused(
        2,
        &[
            (r#"{{ claim(true, "converged") }}"#, "cannot fail"),
            (r#"{{ claim(1 < 2, "converged") }}"#, "reads no fact"),
            (r#"{{ claim(line.guess.separates or true, "separates") }}"#, "cannot fail"),
            (r#"{{ claim(line.guess.separates or 1 == 1, "separates") }}"#, "reads no fact"),
            (
                r#"{% set yes = true %}{{ claim(line.guess.separates or yes, "separates") }}"#,
                "reads no fact",
            ),
            (r#"{{ claim(run.main.mistakes == run.main.mistakes, "same") }}"#, "against itself"),
            (
                r#"{{ claim(run.main.separates or not run.main.separates, "so") }}"#,
                "against itself",
            ),
            (r#"{{ claim("run.main.separates", "separates") }}"#, "reads no fact"),
            (r#"{{ claim(run.main.mistakes, "some") }}"#, "must be true or false"),
            (r#"{{ claim(run.main.train, "good") }}"#, "must be true or false"),
            (r#"{{ claim(run.xor.outcome, "converged") }}"#, "always true"),
            (r#"{% if run.xor.outcome %}It converged.{% endif %}"#, "always true"),
            (
                r#"{{ claim(run.main.outcome != "convergd", "failed") }}"#,
                "did you mean `converged`?",
            ),
            (
                r#"{% set o = run.main.outcome %}{{ claim(o in ["converged", "stoped"], "ends") }}"#,
                "did you mean `stopped`?",
            ),
            (
                r#"{{ [run.main] | selectattr("outcome", "ne", "Converged") | list | length }}"#,
                "never",
            ),
            (
                r#"{{ claim(data.xor.separability != "seperable", "no") }}"#,
                "did you mean `separable`?",
            ),
            (r#"{{ claim(run.main.mistakes != "13", "other") }}"#, "compares a number with text"),
            (
                r#"{{ claim(run.main.train.accuracy | percent > 90, "high") }}"#,
                "compares text with a number",
            ),
            (r#"{{ claim(run.main.train > 0.9, "high") }}"#, "compares a record with a number"),
            (
                r#"{{ claim(run.main.separates == 1, "yes") }}"#,
                "compares a yes or no with a number",
            ),
            (r#"{{ claim(run.main.separates) }}"#, "needs a condition and a text"),
        ],
    );
}

#[test]
fn a_number_in_a_claim_must_be_one_that_it_tests() {
    assert_reads(&[
        (r#"{{ claim(run.main.converged_epoch == 3, "the third epoch") }}"#, "the third epoch"),
        (
            r#"{{ claim(run.main.train.accuracy - line.guess.train.accuracy > 0.03, "over 3%") }}"#,
            "over 3%",
        ),
        (
            r#"{{ claim(run.main.train.accuracy - line.guess.train.accuracy > 0.1, "over 10 points") }}"#,
            "over 10 points",
        ),
        (r#"{{ claim(run.main.train.accuracy * 100 >= 90, "at least 90%") }}"#, "at least 90%"),
        (r#"{{ claim(10 < run.main.mistakes < 20, "between ten and 20") }}"#, "between ten and 20"),
        (r#"{{ claim(run.main.bias == -0.1, "a bias of -0.1") }}"#, "a bias of -0.1"),
        (
            r#"{{ claim(run.main.mistakes > 2 * run.main.epoch_count, "over twice as many") }}"#,
            "over twice as many",
        ),
        (r#"{% set most = 20 %}{{ claim(run.main.mistakes < most, "under 20") }}"#, "under 20"),
    ]);
    let bodies = [
        r#"{{ claim(run.main.converged_epoch == 3, "the second epoch") }}"#,
        r#"{{ claim(run.main.separates, "after 8 mistakes") }}"#,
        r#"{{ claim(run.main.converged_epoch != 2, "the second epoch") }}"#,
        r#"{{ claim(not run.main.converged_epoch == 2, "the second epoch") }}"#,
        r#"{{ claim(run.main.epochs[2].mistakes == 0, "clean at epoch 2") }}"#,
        r#"{{ claim(run.main.bias | round(2) < 0, "2 mistakes") }}"#,
        r#"{{ claim(run.main.train.accuracy > 0.03, "over 30%") }}"#,
        r#"{{ claim(run.main.separates, "yes", otherwise="8 mistakes") }}"#,
        r#"{% set words = "after 8 mistakes" %}{{ claim(run.main.separates, words) }}"#,
        r#"{{ claim(run.main.separates, "after " ~ 8 ~ " mistakes") }}"#,
    ];
    assert_refused(1, &bodies.map(|body| (body, "which its condition does not test")));
}

#[test]
fn nothing_is_claimed_of_an_undecided_data_set() {
    // The classes are apart in the 30th digit, where no line of floats can pass.
    let table = "x,kind\n0.1,a\n0.3141592653589793238462643383271,a\n0.3141592653589793238462643383272,b\n0.9,b\n";
    let build = |body: &str| {
        let write_up = format!("+++\n[data.d]\nfile = \"t.csv\"\nlabel = \"kind\"\n+++\n{body}\n");
        Sandbox::with(&[("templates/t.csv", table), ("templates/a.md", &write_up)]).run(&[])
    };
    build(r#"{{ claim(data.d.separability == "undecided", "open") }} {{ describe(data.d) }}"#)
        .passes();
    for body in [
        r#"{{ claim(data.d.separability != "separable", "no line exists") }}"#,
        r#"{{ claim(data.d.separability == "separable", "yes", otherwise="no") }}"#,
        r#"{% set no = data.d.separability != "separable" %}{{ claim(no, "no line exists") }}"#,
    ] {
        build(body).fails_saying(1, "is undecided");
    }
    let verdict =
        Sandbox::with(&[("t.csv", table)]).run(&["data", "t.csv", "--label", "kind"]).passes();
    assert!(verdict.to_lowercase().starts_with("undecided"), "{verdict}");
}

#[test]
fn a_bound_does_not_show_an_exact_value() {
    let bodies = [
        r#"{{ claim(line.guess.train.accuracy > 0.5, "reaches exactly 50%") }}"#,
        r#"{{ claim(run.main.mistakes < 20, "is 20") }}"#,
    ];
    assert_refused(1, &bodies.map(|body| (body, "the claim says")));
    assert_reads(&[(r#"{{ claim(run.main.mistakes > 10, "is 10 or more") }}"#, "is 10 or more")]);
}
