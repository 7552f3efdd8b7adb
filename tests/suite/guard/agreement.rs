//! Words that say more than, or the opposite of, what was tested.

use crate::support::{Run, Sandbox};

const FACTS: &str = r#"{
    "share": 0.5, "err": 0.04, "score": 45.0, "err_pct": 0.4, "n": 3, "p": 0.2, "slope": -0.3,
    "ours": {"acc": 0.7, "loss": 0.6}, "baseline": {"acc": 0.8, "loss": 0.4}, "losses": [0.9, 0.5]
}"#;

fn build(body: &str) -> Run {
    let write_up =
        format!("+++\nfacts.r = {{ file = \"r.json\" }}\n+++\n{{% set r = facts.r %}}\n\n{body}\n");
    Sandbox::with(&[("templates/r.json", FACTS), ("templates/a.md", &write_up)]).run(&[])
}

/// Each claim is in a paragraph of its own, and gets one error that says `message`.
fn assert_each_refused(claims: &[&str], message: &str) {
    let errors = build(&paragraphs(claims)).fails(1);
    assert_eq!(errors.matches(message).count(), claims.len(), "{errors}");
}

fn paragraphs(claims: &[&str]) -> String {
    claims.iter().map(|claim| format!("{{{{ claim({claim}) }}}}\n\n")).collect()
}

#[test]
fn a_bound_that_points_the_other_way_is_refused() {
    let claims = [
        r#"r.share < 0.9, "is over 90%""#,
        r#"0.9 > r.share, "is at least 90%""#,
        r#"not r.share > 0.9, "is 90% or more""#,
        r#"r.share is lt(0.9), "exceeds 0.9""#,
        r#"r.n > 2, "no more than two""#,
        r#"r.ours.acc < 0.9, "reaches 90%""#,
        r#"r.n == 3, "fewer than 3""#,
        r#"r.n > 1 and r.share > 0.1, "is below 10%""#,
        r#"r.share > 0.9, "is over 90%", otherwise="is above 90%""#,
    ];
    assert_each_refused(&claims, "says the opposite");
}

#[test]
fn a_ranking_that_points_the_other_way_is_refused() {
    let claims = [
        r#"r.ours.acc < r.baseline.acc, "is higher than the baseline""#,
        r#"r.ours.acc < r.baseline.acc, "beats the baseline""#,
        r#"r.ours.loss > r.baseline.loss, "is better than the baseline""#,
        r#"r.baseline.acc - r.ours.acc > 0, "beats the baseline""#,
        r#"r.losses[-1] < r.losses[0], "rises""#,
        r#"r.p > 0.05, "is significant""#,
        r#"r.slope < 0, "is positive""#,
    ];
    assert_each_refused(&claims, "says the opposite");
}

#[test]
fn a_percentage_is_compared_on_the_scale_of_its_fact() {
    let claims = [
        r#"r.share < 5, "is under 5%""#,
        r#"r.baseline.acc - r.ours.acc < 3, "is under 3 points""#,
        r#"r.score > 0.9, "is over 90%""#,
        r#"r.share > 40, "is over 40%", otherwise="is under 40%""#,
    ];
    assert_each_refused(&claims, "compares what looks like");
}

#[test]
fn words_that_agree_with_their_condition_pass() {
    build(&paragraphs(&[
        r#"r.share < 0.9, "is under 90%", otherwise="is at least 90%""#,
        r#"r.share < 0.9, "is never over 90%""#,
        r#"r.n <= 3, "no more than three""#,
        r#"r.n == 3, "at least 3""#,
        r#"0.1 < r.share < 0.9, "is over 10% and under 90%""#,
        r#"r.score > 40, "is over 40%""#,
        r#"r.err * 100 < 5, "is under 5%""#,
        r#"r.err_pct < 5, "is under 5%""#,
        r#"r.ours.acc < r.baseline.acc - 0.05, "is over 5 points behind""#,
        r#"r.ours.acc < r.baseline.acc, "is lower than the baseline", otherwise="beats the baseline""#,
        r#"r.baseline.loss < r.ours.loss, "The baseline is more accurate than ours""#,
        r#"r.baseline.loss < r.ours.loss, "The baseline beats ours""#,
        r#"r.losses[0] > r.losses[-1], "falls""#,
        r#"r.p > 0.05, "is not significant""#,
    ]))
    .passes();
}

#[test]
fn that_a_fact_is_there_licenses_no_verdict() {
    for body in [
        "{% if r.share is defined %}The model converged.{% endif %}",
        "{% if r.share is not defined %}Nothing.{% else %}The model converged.{% endif %}",
        "{% set ok = r.share is number %}{% if ok %}It beats the baseline.{% endif %}",
        "{% if r.share is defined or r.n > 5 %}It beats the baseline.{% endif %}",
        "{{ claim(r.share is defined, \"It beats the baseline\") }}",
        "{% if r.share %}The gap is significant.{% endif %}",
        "{% set p = r.share %}{% if p is defined and p %}The gap is significant.{% endif %}",
    ] {
        build(body).fails_saying(1, "a typed verdict");
    }
    build(
        "{% if r.share is defined and r.share > 0.4 %}It beats the baseline.{% endif %}\n\n\
         {% if r.other is not defined %}Some scores are missing.{% endif %}",
    )
    .passes();
}

#[test]
fn a_direction_beside_facts_must_be_claimed() {
    let (first, last) = ("{{ r.losses[0] }}", "{{ r.losses[-1] }}");
    build(&format!("The loss falls from {first} to {last}.")).fails_saying(1, "a typed verdict");
    build(&format!(
        "The loss {{{{ claim(r.losses[-1] < r.losses[0], \"falls\") }}}} from {first} to {last}.\n\n\
         The loss goes from {first} to {last}.\n\n\
         The baseline gains {{{{ claim(r.baseline.acc - r.ours.acc > 0.05, \"over 5 points\") }}}}."
    ))
    .passes();
}

#[test]
fn a_strict_bound_is_false_on_its_edge() {
    let claims =
        [r#"r.n >= 3, "more than 3""#, r#"r.share > 0.5, "is over 50%", otherwise="is below 50%""#];
    assert_each_refused(&claims, "is exactly that");
    build(&paragraphs(&[r#"r.n >= 2, "more than 2""#, r#"r.n >= 3, "at least 3""#])).passes();
}

#[test]
fn signs_and_powers_are_read_as_words_are() {
    assert_each_refused(
        &[r#"r.share < 0.9, "is $\geq 0.9$""#, r#"r.p > 0.001, "$p < 10^{-3}$""#],
        "says the opposite",
    );
    let sound = [
        r#"r.n == 3, "is averaged over three seeds""#,
        r#"r.n >= 3, "is stable over 3 seeds""#,
        r#"r.p >= 0.05, "misses the p < 0.05 threshold""#,
        r#"r.ours.acc < 0.9, "stops before it reaches 90%""#,
        r#"r.share >= 0.4, "is ≥ 0.4""#,
        r#"r.p > 0.001, "$p > 10^{-3}$""#,
        r#"r.p > 0.002, "$p > 2 \times 10^{-3}$""#,
        r#"r.n < 2000000, "under 2 million rows""#,
        r#"r.n ~ "-" ~ r.p == "3-0.2", "is the default""#,
        r#""x" not in r.losses | join(","), "is clean""#,
    ];
    build(&paragraphs(&sound)).passes();
}
