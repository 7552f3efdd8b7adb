//! Which typed text the guard takes for a result.

use std::path::Path;

use report::guard::wording::{Finding, Vocabulary, scan};
use report::markdown::prose::HOLE;

/// In these tests `§§` stands for a printed fact.
fn findings(text: &str) -> (String, Vec<Finding>) {
    let markdown = text.replace("§§", &HOLE.to_string());
    let findings = scan(&markdown, &Vocabulary::default());
    (markdown, findings)
}

fn refused(text: &str) -> Vec<String> {
    let (markdown, findings) = findings(text);
    findings.into_iter().map(|finding| markdown[finding.span].replace(HOLE, "§§")).collect()
}

/// The share of a file's lines that get the right answer. Prints the others.
fn rate(path: &Path, are_results: bool) -> f64 {
    let text = std::fs::read_to_string(path).unwrap();
    let wrong: Vec<_> =
        text.lines().filter(|line| refused(line).is_empty() == are_results).collect();
    let total = text.lines().count();
    println!("{}: {} of {total}", path.display(), total - wrong.len());
    wrong.iter().for_each(|line| println!("    {line} {:?}", refused(line)));
    1.0 - wrong.len() as f64 / total as f64
}

fn assert_meets_the_marks(folder: &Path) {
    let refused = rate(&folder.join("results.txt"), true);
    let passed = rate(&folder.join("innocent.txt"), false);
    assert!(refused >= 0.95 && passed >= 0.97, "refused {refused}, passed {passed}");
}

#[test]
#[ignore = "needs WORDING_CASES, a folder that holds results.txt and innocent.txt"]
fn other_cases_meet_the_marks() {
    assert_meets_the_marks(Path::new(&std::env::var("WORDING_CASES").unwrap()));
}
