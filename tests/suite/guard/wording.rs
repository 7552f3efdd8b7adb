//! Which typed text the guard takes for a result.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::guard::wording::{Finding, Form, ResultKind, Topic, Vocabulary, numbers, scan};
use report::markdown::prose::HOLE;

/// In these tests `HOLE` stands for a printed fact.
fn findings(text: &str) -> (String, Vec<Finding>) {
    let markdown = text.replace("HOLE", &HOLE.to_string());
    let findings = scan(&markdown, &Vocabulary::default());
    (markdown, findings)
}

fn refused(text: &str) -> Vec<String> {
    let (markdown, findings) = findings(text);
    findings.into_iter().map(|finding| markdown[finding.span].replace(HOLE, "HOLE")).collect()
}

fn kinds(text: &str) -> Vec<ResultKind> {
    findings(text).1.into_iter().map(|finding| finding.kind).collect()
}

/// Each case is a text and the source of each finding in it, parted by " + ".
fn assert_refused(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(text, expected)| (text, expected, refused(text).join(" + ")));
    let wrong: Vec<_> = found.filter(|(_, expected, found)| found != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn cases() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/wording"))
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

fn rates(folder: &Path) -> (f64, f64) {
    (rate(&folder.join("results.txt"), true), rate(&folder.join("innocent.txt"), false))
}

#[test]
fn the_lines_that_shaped_the_rules_meet_the_marks() {
    let (refused, passed) = rates(cases());
    assert!(refused >= 0.97 && passed >= 0.98, "refused {refused}, passed {passed}");
}

#[test]
fn honest_pages_pass_whole() {
    for name in ["comparison", "lesson", "methods"] {
        let page = std::fs::read_to_string(cases().join(format!("pages/{name}.md"))).unwrap();
        assert_eq!(refused(&page), [""; 0], "{name}");
    }
}

#[test]
fn what_is_only_mentioned_passes_but_what_is_said_of_it_does_not() {
    assert_refused(&[
        ("The rows that the model got wrong.", ""),
        ("The model that used dropout won.", "won"),
        ("What the model learned.", ""),
        ("We kept the run with the lowest loss.", ""),
        ("We kept the scaled run because it converged.", "converged"),
        ("We tuned the rate and accuracy improved.", "improved"),
        ("A run that did not converge is restarted.", ""),
        ("The run that converged first was the shuffled one.", "converged"),
    ]);
}

#[test]
#[ignore = "needs WORDING_CASES, a folder that holds results.txt and innocent.txt"]
fn other_cases_meet_the_marks() {
    let (refused, passed) = rates(Path::new(&std::env::var("WORDING_CASES").unwrap()));
    assert!(refused >= 0.8 && passed >= 0.96, "refused {refused}, passed {passed}");
}

#[test]
fn every_required_line_gets_the_right_answer() {
    assert_eq!(rates(&cases().join("required")), (1.0, 1.0));
}

#[test]
fn the_notebooks_drift_is_refused_in_any_sentence() {
    let drifts = [
        ("the hand-picked line separates the data", "separates the data"),
        ("training is done at the second epoch", "second epoch"),
        ("this is the optimal line", "optimal"),
    ];
    let frames = [
        "_",
        "## _",
        "If you look at the plot, _.",
        "If you look closely _.",
        "When we run the cell, _.",
        "When the loop ends _.",
        "If the rate is small, _.",
        "To my surprise _.",
        "It is easy to see that _.",
        "We can see that _, so there is nothing to do.",
        "Note that _ when the seed is fixed.",
        "As Rosenblatt would have liked, _.",
        "Look at the figure: _.",
        "_, if the plot is to be believed.",
        "_, but will it generalise?",
        "We wanted to check, and _.",
        "After HOLE updates _.",
    ];
    let mut missed = Vec::new();
    for (drift, words) in drifts {
        let sentences = frames.iter().map(|frame| frame.replace('_', drift));
        missed.extend(
            sentences.filter(|text| !refused(text).iter().any(|found| found.contains(words))),
        );
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn each_result_is_one_finding() {
    assert_refused(&[
        ("It gets 13 of 16 right.", "13 of 16"),
        ("It converged at the second epoch, with 97% accuracy.", "converged + second epoch + 97%"),
        ("It made twenty-three mistakes.", "twenty-three mistakes"),
        ("It separates all HOLE rows.", "separates all HOLE"),
        ("It converged in epoch HOLE.", "converged"),
        ("It scores HOLE.5 or 9HOLE.", "5 + 9"),
        ("It costs $5-$10 and gets 97%.", "5 + 10 + 97%"),
    ]);
}

#[test]
fn a_report_is_refused_for_its_most_telling_words() {
    assert_refused(&[("Most shops report correlated losses.", "correlated")]);
}

#[test]
fn findings_carry_values_and_topics() {
    let quantity = |value, form| ResultKind::Quantity { value: Some(value), form };
    assert_eq!(kinds("It gets 96.7%."), [quantity(0.967, Form::Percent)]);
    assert_eq!(kinds("The bias is −1,284.5."), [quantity(-1284.5, Form::Digits)]);
    assert_eq!(
        kinds("It is the twenty-first epoch, or the 3rd."),
        [21.0, 3.0].map(|n| quantity(n, Form::Ordinal))
    );
    assert_eq!(kinds("It made two hundred and six updates."), [quantity(206.0, Form::Words)]);
    assert_eq!(kinds("It gets ９７ right."), [quantity(97.0, Form::Digits)]);
    let verdicts = [
        ("It converged.", Topic::Convergence),
        ("The run converges in epoch HOLE.", Topic::Convergence),
        ("Training did not converge.", Topic::Convergence),
        ("The line separates the classes.", Topic::Separation),
        ("Here is the optimal line.", Topic::Optimality),
        ("It makes no errors.", Topic::Correctness),
        ("All rows are classified correctly.", Topic::Correctness),
        ("It beats the baseline.", Topic::Comparison),
    ];
    for (text, topic) in verdicts {
        assert_eq!(kinds(text), [ResultKind::Verdict(topic)], "{text}");
    }
}

#[test]
fn a_finding_knows_its_sentence() {
    let (markdown, found) = findings("See Fig. 2, e.g. this. It *converged*\nin epoch HOLE. Good.");
    let sentences: Vec<_> =
        found.iter().map(|finding| &markdown[finding.sentence.clone()]).collect();
    assert_eq!(sentences, [format!("It *converged*\nin epoch {HOLE}.")]);
}

#[test]
fn text_is_read_wherever_a_reader_meets_it() {
    assert_refused(&[
        ("# It gets 97%", "97%"),
        ("| Model | Converged |\n|---|---|\n| A | 0.9 |\n| B | 1 |\n| C | HOLE |", "0.9 + 1"),
        ("[97% right](a/98.html \"It converged\")", "97% + converged"),
        ("![It gets 97%](plot-12.png)", "97%"),
        ("Text.[^12]\n\n[^12]: It took 14 epochs.", "14"),
        ("[a][b]\n\n[b]: x.html 'It gets 97%'", "[a][b]"),
        ("It gets &#57;&#55;%.", "&#57;&#55;%"),
        ("It con*ver*ged.", "con*ver*ged"),
        ("It con<b>ver</b>\u{ad}ged.", "con<b>ver</b>\u{ad}ged"),
        ("It gets `0.97`.", "0.97"),
        ("It gets ٩٧ right.", "٩٧"),
        ("<div style=\"width: 50%\">\n<!-- 12\n13 -->\nIt gets &#57;7%\n</div>", "&#57;7%"),
        ("<img src=\"a.png\" width=300\n alt='It gets 97%'>", "97%"),
        ("An <abbr title=\"It converged\">aside</abbr>.", "converged"),
        ("> <p>Some\n> text with 97%</p>", "97%"),
        ("<style>p { margin: 12px }</style>", ""),
        ("    accuracy 0.97", "0.97"),
        ("```\nepoch 1\nconverged\n```", "1 + converged"),
        ("```Text\n0.97\n```\n\n```console\n12\n```", "0.97 + 12"),
        ("```python\nrate = 0.01\n```\n\n12. An item\n13. <https://example.org/97>", ""),
        ("```python\n>>> fit(rate=0.1,\n...     seed=7)\n0.993\n>>> stop(2)\n```", "0.993"),
        ("```sh\n$ train --seed 7 \\\n  --rate 0.1\n# 2 cores\naccuracy 0.9\n```", "0.9"),
        (
            "```r\nmean(x[2:5])\n#> [1] 0.25\n```\n\n```python\nIn [3]: f(2)\nOut[3]: 12\n```",
            "0.25 + 12",
        ),
        ("```sh\nsort a \\\n  > b\nhead -n 20 b\n```", ""),
        ("$$\nw = (0.4, 17)\n$$", "0.4 + 17"),
        ("$\\text{accuracy} = 97\\%$", "97\\%"),
    ]);
}

#[test]
fn a_write_up_extends_the_vocabulary() {
    let vocabulary = Vocabulary::new(
        &["grokked".into(), "Hits the Wall".into()],
        &["Model 7".into(), "Optimal Line".into()],
    );
    let spans = |text: &'static str| -> Vec<_> {
        scan(text, &vocabulary).into_iter().map(|finding| &text[finding.span]).collect()
    };
    assert_eq!(
        spans("Model 7 grokked, and Model 8 hits the wall."),
        ["grokked", "8", "hits the wall"]
    );
    assert_eq!(spans("We use the Optimal Line kit. Has it grokked?"), [""; 0]);
    assert_eq!(refused("We use Model 7."), ["7"]);
    assert_eq!(numbers("Model 7 wins", &vocabulary), []);
}

#[test]
fn a_claims_numbers_are_those_that_state_an_amount() {
    let cases: &[(&str, &[f64])] = &[
        ("the third epoch", &[3.0]),
        ("third", &[3.0]),
        ("first", &[1.0]),
        ("second", &[2.0]),
        ("eight", &[8.0]),
        ("one", &[1.0]),
        ("two", &[2.0]),
        ("1", &[1.0]),
        ("2025", &[2025.0]),
        ("one mistake", &[1.0]),
        ("only once", &[1.0]),
        ("zero errors", &[0.0]),
        ("on the first pass", &[1.0]),
        ("over 3%", &[0.03]),
        ("ninety-five per cent", &[0.95]),
        ("twice as fast", &[2.0]),
        ("half", &[0.5]),
        ("a third of the rows", &[1.0 / 3.0]),
        ("three quarters", &[0.75]),
        ("a dozen", &[12.0]),
        ("1,284", &[1284.0]),
        ("13 of 16", &[13.0, 16.0]),
        ("$b = -0.04$", &[-0.04]),
        ("the first clean pass is the fourth", &[4.0]),
        ("x1 is one of the best inputs", &[]),
        ("one of the", &[]),
        ("separates the two classes", &[]),
        ("as in Novikoff (1962) and Figure 2", &[]),
    ];
    let values = |text| {
        numbers(text, &Vocabulary::default()).iter().map(|number| number.value).collect::<Vec<_>>()
    };
    let wrong: Vec<_> = cases
        .iter()
        .filter(|(text, expected)| values(text) != *expected)
        .map(|(text, _)| (text, values(text)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    let percent = &numbers("over 3%", &Vocabulary::default())[0];
    assert_eq!((percent.span.clone(), percent.percent), (5..7, true));
}

/// Scraps of markup, numbers and grammar, parted by `¦`.
const SCRAPS: &str = " ¦ ¦ ¦\n¦\n\n¦\r\n¦\t¦\0¦> ¦- ¦# ¦    ¦```¦`¦$¦$$¦*¦_¦^¦{¦}¦\\¦\\text¦\\%¦|¦|-|\n¦[¦]¦(¦)¦![¦[^a]¦: ¦\"¦'¦’¦<¦>¦<p ¦<b>¦</¦\
    <!--¦-->¦<style>¦alt=¦&¦&#57;¦&amp;¦&nbsp¦;¦.¦,¦-¦−¦+¦/¦:¦%¦?¦=¦0¦1¦97¦2024¦000¦e¦x¦th¦é¦İ¦²¦½¦٩¦９¦\u{e000}¦\u{200b}¦one¦twenty¦\
    hundred¦and¦a¦third¦half¦per cent¦the¦it¦n't¦cannot¦if¦to¦of¦epoch¦converged¦separates¦line¦is¦doi:¦http://¦No¦Fig";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_spans_that_lie_in_it(scraps in prop::collection::vec(prop::sample::select(SCRAPS.split('¦').collect::<Vec<_>>()), 0..40)) {
        let text = scraps.concat();
        let vocabulary = Vocabulary::new(&[scraps.iter().take(2).copied().collect()], &[scraps.iter().skip(2).take(2).copied().collect()]);
        let findings = scan(&text, &vocabulary);
        prop_assert!(findings.is_sorted_by_key(|finding| finding.span.start));
        for Finding { span, sentence, .. } in findings {
            prop_assert!(text.get(span.clone()).is_some() && text.get(sentence.clone()).is_some());
            prop_assert!(sentence.start <= span.start && span.end <= sentence.end);
        }
        for number in numbers(&text, &vocabulary) {
            prop_assert!(text.get(number.span).is_some());
        }
    }
}
