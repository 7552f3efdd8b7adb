//! The audited run stays true when its seed changes.

use crate::support::{Sandbox, assert_has};

fn page(seed: u32) -> String {
    let project = Sandbox::with(&[
        ("templates/audit.md", include_str!("../../../templates/perceptron.md")),
        ("src/perceptron/rule.rs", include_str!("../../../src/perceptron/rule.rs")),
    ]);
    project.edit("templates/audit.md", "seed = 42", &format!("seed = {seed}"));
    project.edit("templates/audit.md", "seeds = 1000", "seeds = 50");
    project.run(&[]).passes();
    project.read("reports/audit.html")
}

#[test]
fn the_story_of_the_guess_follows_the_draw() {
    let (missed, lucky) = (page(42), page(7));
    assert_has(&missed, "The eye slides over that corner");
    assert!(!missed.contains("happens to separate"));
    assert_has(&lucky, "happens to separate");
    assert!(!lucky.contains("The eye slides over that corner"));
}

#[test]
fn it_builds_under_other_seeds() {
    for seed in 1..=6 {
        assert_has(&page(seed), "The guess near the origin, enlarged.");
    }
}
