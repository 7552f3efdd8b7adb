//! Help offers a fact only where pasting it gives a true page.

use crate::support::{Sandbox, assert_has};
use crate::write_ups::build;

/// The errors for a body that reads one file of results.
fn errors(json: &str, body: &str) -> String {
    let write_up = format!("+++\nfacts.r = {{ file = \"r.json\" }}\n+++\n{body}\n");
    Sandbox::with(&[("templates/r.json", json), ("templates/a.md", &write_up)]).run(&[]).fails(1)
}

#[test]
fn a_fact_is_offered_by_its_name() {
    let json =
        r#"{"wide": {"test_acc": 0.9, "epochs": 7}, "narrow": {"test_acc": 0.8, "epochs": 9}}"#;
    let errors = errors(json, "The narrow network has a test accuracy of 90% after 7 epochs.");
    assert_has(&errors, "`{{ facts.r.narrow.test_acc | percent }}`");
    assert_has(&errors, "`{{ facts.r.narrow.epochs }}`");
}

#[test]
fn no_fact_is_offered_where_it_could_be_the_wrong_one() {
    let cases = [
        (r#"{"seed": 12}"#, "It made 12 mistakes."),
        (r#"{"dropout": 0.5}"#, "The network scores 50%."),
        (r#"{"accuracy": 91.5}"#, "Its accuracy is 90%."),
        (r#"{"loss": 0.4}"#, "Its loss is 40%."),
        (r#"{"val_accuracy": 0.9}"#, "Its test accuracy is 90%."),
        (r#"{"a": {"accuracy": 0.9}, "b": {"accuracy": 0.8}}"#, "Its accuracy is 90%."),
        (r#"{"converged": false}"#, "It converged."),
        (r#"{"converged": true}"#, "It never converged."),
        (r#"{"n": 3}"#, r#"{{ claim(facts.r.n > 5, "It is large") }}"#),
        (r#"{"done": false}"#, r#"{{ claim(facts.r.done, "It converged") }}"#),
    ];
    for (json, body) in cases {
        let errors = errors(json, body);
        let help = errors.lines().find(|line| line.contains("help:")).unwrap();
        assert!(!help.contains("facts.r") && !help.contains("run.main"), "{body}\n{errors}");
    }
}

#[test]
fn a_count_is_never_offered_as_a_percentage() {
    let errors = build("Its accuracy is 97% and it converged at epoch 3.").fails(1);
    assert!(!errors.contains("epoch | percent"), "{errors}");
    assert_has(&errors, "`run.main.converged_epoch` is 3");
}
