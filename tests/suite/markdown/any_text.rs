//! Whatever is typed, nothing panics and every place lies in the text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::markdown::{Cells, Macros, literal, outline, prose};

const MARKDOWN: &[&str] = &[
    "$",
    "$$",
    "\n",
    "\n\n",
    " ",
    "    ",
    "> ",
    "- ",
    "# ",
    "|",
    "|-|\n",
    "`",
    "```",
    "*",
    "_",
    "[",
    "]",
    "](",
    ")",
    "![",
    "[^a]",
    ": ",
    "<b ",
    "title=",
    "\"",
    ">",
    "</b>",
    "<div>",
    "<code>",
    "<",
    "<!--",
    "-->",
    "&",
    "&amp;",
    "@a",
    "-@fig-a",
    "{#sec-a}",
    "{#fig-a}",
    "{#eq-a}",
    "{-}",
    "\\",
    "\\begin{align}",
    "\\end{align}",
    "{",
    "}",
    "é",
    "7",
    ", p. 3",
    "\t",
];
const TEX: &[&str] = &[
    "x",
    "é",
    "1",
    " ",
    "{",
    "}",
    "[",
    "]",
    "^",
    "_",
    "&",
    "#",
    "#1",
    "%",
    "'",
    "*",
    "\\\\",
    "\\a",
    "\\def",
    "\\let",
    "\\newcommand",
    "\\tag",
    "\\label",
    "\\text",
    "\\frac",
    "\\color",
    "\\left(",
    "\\right|",
    "\\big)",
    "\\sin",
    "\\not",
    "\\boxed",
    "\\overline",
    "\\mathbb",
    "\\char",
    "\\verb",
    "\\hline",
    "\\begin{align}",
    "\\end{align}",
    "\\begin{array}",
    "{|}",
    "\\end{array}",
    "\\substack",
    "\\kern",
    "\\rule",
];

fn joined(parts: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..most).prop_map(|parts| parts.concat())
}

fn cell(markdown: &str) -> report::markdown::Cell {
    Cells::default().render(markdown, &mut |_| None, &str::to_owned).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 3000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_place_lies_in_the_text(markdown in joined(MARKDOWN, 30)) {
        let mut places: Vec<_> = outline(&markdown, &mut Macros::default()).into_iter().map(|(_, span)| span).collect();
        prose::passages(&markdown, &mut |passage| {
            places.extend(passage.text.char_indices().map(|(at, c)| passage.source(at..at + c.len_utf8())));
        });
        prop_assert!(places.iter().all(|place| markdown.get(place.clone()).is_some()), "{places:?}");
        let has_marker = cell(&markdown).html.contains(|c| ('\u{fdd0}'..='\u{fdef}').contains(&c));
        prop_assert!(!has_marker);
    }

    #[test]
    fn a_formula_is_drawn_or_noted(tex in joined(TEX, 8)) {
        let cell = cell(&format!("\\begin{{equation}} {tex}\n\\end{{equation}}"));
        prop_assert_eq!(cell.html.contains("<math"), cell.notes.is_empty(), "{}", cell.html);
    }

    #[test]
    fn literal_text_reads_as_it_was(text in joined(MARKDOWN, 12)) {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut read = String::new();
        prose::passages(literal(&text).trim(), &mut |passage| read += &passage.text);
        prop_assert_eq!(words(&read), words(&text));
    }
}
