//! Refuses a typed "Figure 2", which goes stale as soon as a figure is added before it.

use crate::diagnostic::Diagnostic;
use crate::markdown::prose::{self, CITATION, Role, Style};
use crate::markdown::{Numbered, Targets};
use crate::text::is_among;

/// In the order of `Numbered`.
const NOUNS: [&str; 4] = [
    "figure figures fig figs",
    "table tables tab tbl",
    "equation equations eq eqs eqn",
    "section sections sec",
];
/// Before a noun in lower case, these show that it names something, as "the figure 8" does not.
const POINTERS: &str = "in see from of to and at cf also with by while whereas as";
const OWN_PARTS: &str =
    "Section Appendix Figure Table Equation Introduction Method Methods Results Discussion";
const WORKS: &str = "paper papers article book textbook thesis survey review preprint manual standard chapter original supplement \
    documentation tutorial lecture slides post notes";

/// Each typed number in a text, as it is written there, with its problem. `counts` is how many of each kind the page numbers.
pub fn numbers(
    markdown: &str,
    background: &[&str],
    targets: &Targets,
    counts: &[usize; 4],
) -> Vec<(String, Diagnostic)> {
    let mut problems = Vec::new();
    let lower = markdown.to_ascii_lowercase();
    let is_near_a_digit =
        |(at, _): (usize, &str)| lower.as_bytes()[at..].iter().take(20).any(u8::is_ascii_digit);
    if !["fig", "tab", "tbl", "eq", "sec"]
        .iter()
        .any(|start| lower.match_indices(start).any(is_near_a_digit))
    {
        return problems;
    }
    prose::passages(markdown, &mut |passage| {
        let plain = passage
            .styled()
            .filter(|(_, style)| *style == Style::Plain && passage.role != Role::Output);
        for (range, _) in plain {
            for (start, _) in
                passage.text[range.clone()].match_indices(['F', 'f', 'T', 't', 'E', 'e', 'S', 's'])
            {
                let (before, rest) = passage.text[..range.end].split_at(range.start + start);
                let Some((kind, number, length)) = mention(before, rest) else { continue };
                let span = passage.source(before.len()..before.len() + length);
                let is_background = background
                    .iter()
                    .filter(|text| text.contains(&markdown[span.clone()]))
                    .any(|text| {
                        markdown
                            .match_indices(text)
                            .any(|(at, _)| at <= span.start && span.end <= at + text.len())
                    });
                // Where the page numbers no sections or equations, the author does.
                let is_ours =
                    matches!(kind, Numbered::Figure | Numbered::Table) || counts[kind as usize] > 0;
                let is_elsewhere =
                    is_elsewhere(before, &rest[length..]) || is_linked_away(&markdown[span.end..]);
                if is_ours
                    && !is_background
                    && !is_elsewhere
                    && problems.len() <= crate::limits::PROBLEMS
                {
                    let end = markdown[span.end..]
                        .char_indices()
                        .nth(30)
                        .map_or(markdown.len(), |(at, _)| span.end + at);
                    let cause = markdown[span.start..end]
                        .split(['\n', '\u{fdd0}'])
                        .next()
                        .unwrap_or_default();
                    problems.push((
                        cause.to_owned(),
                        refusal(kind, number, &rest[..length], targets, counts[kind as usize]),
                    ));
                }
            }
        }
    });
    problems
}

/// The kind and number that `rest` starts with, and their length.
fn mention<'a>(before: &str, rest: &'a str) -> Option<(Numbered, &'a str, usize)> {
    if before.ends_with(|c: char| c.is_alphanumeric() || "-_/".contains(c)) {
        return None;
    }
    let (noun, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic())?);
    let kind = Numbered::ALL
        .into_iter()
        .find(|kind| is_among(NOUNS[*kind as usize], &noun.to_lowercase()))?;
    let after = if noun.len() <= 4 { after.strip_prefix('.').unwrap_or(after) } else { after };
    let digits = after.trim_start_matches([' ', '\u{a0}', '\u{202f}', '~']);
    let digits = digits.strip_prefix('(').filter(|_| kind == Numbered::Equation).unwrap_or(digits);
    let number = digits
        [..digits.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(digits.len())]
        .trim_end_matches('.');
    let is_named = noun.starts_with(char::is_uppercase)
        || before.trim().is_empty()
        || before.ends_with('(')
        || words(before).next_back().is_some_and(|word| is_among(POINTERS, &word.to_lowercase()));
    // Only a book has a Figure 4.2, and only a file is called table1.csv.
    let can_be_ours = (kind == Numbered::Section || !number.contains('.'))
        && (digits.len() < rest.len() - noun.len());
    (is_named && can_be_ours && number.starts_with(|c: char| c.is_ascii_digit()))
        .then(|| (kind, number, rest.len() - digits.len() + number.len()))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'' && c != '’')
        .filter(|word| !word.is_empty())
}

/// "Their Figure 2", "(Smith 2020, Table 1)" and "Figure 2 of the original paper".
fn is_elsewhere(before: &str, after: &str) -> bool {
    let is_year = |word: &str| {
        word.len() >= 4
            && word.get(..4).is_some_and(|year| {
                year.parse().is_ok_and(|year: u32| (1500..2100).contains(&year))
            })
    };
    let mut earlier = words(before).rev();
    let [last, second_last] = [earlier.next(), earlier.next()].map(Option::unwrap_or_default);
    let is_ours = |word: &str| is_among("this our my", &word.to_lowercase());
    let is_work = last == CITATION && !before.trim_end().ends_with("),")
        || is_year(last)
        || last == "al"
        || is_among(WORKS, last) && !is_ours(second_last);
    let is_owned = is_among("their his her its supplementary", &last.to_lowercase())
        || ["'s", "’s"].iter().any(|end| last.ends_with(end));
    let is_same_clause = last == "al" || !before.trim_end().ends_with(['.', '!', '?', ';']);
    let clause = after.split(['.', ';', ':', '!', '?']).next().unwrap_or_default();
    let is_listed = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit()) || is_among("and or to a b c d", word)
    };
    let later: Vec<&str> = words(clause).skip_while(is_listed).take(4).collect();
    let names_a_work = match &later[..] {
        [joint, next, ..] if is_among("of in from", joint) && !is_ours(next) => {
            let is_part = is_among(OWN_PARTS, next);
            next.starts_with(char::is_uppercase) && !is_part
                || is_among("their his her that", next)
                || later[1..].iter().any(|word| is_among(WORKS, word) || is_year(word))
        }
        _ => false,
    };
    (is_work || is_owned) && is_same_clause || names_a_work
}

/// Whether the Markdown goes on to close a link to another page.
fn is_linked_away(after: &str) -> bool {
    after
        .find(['[', ']', '\n'])
        .is_some_and(|at| after[at..].starts_with("](") && !after[at..].starts_with("](#"))
}

fn refusal(
    kind: Numbered,
    number: &str,
    written: &str,
    targets: &Targets,
    count: usize,
) -> Diagnostic {
    let (noun, prefix) = (kind.noun(), kind.prefix());
    let label = targets.labels.iter().find(|(_, (known, its))| *known == kind && its == number);
    let how = match kind {
        Numbered::Figure | Numbered::Table => format!("`label=\"{prefix}name\"`"),
        _ => format!("the label `{{#{prefix}name}}`"),
    };
    let problem = Diagnostic::untrue(format!("a typed reference: \"{written}\""));
    let problem = match number.parse::<usize>() {
        Ok(number) if number > count && label.is_none() => {
            problem.note(format!("this page has no {noun} {number}"))
        }
        _ => problem,
    };
    problem.note(format!("for a part of another work, name the work: \"{written} of @key\"")).hint(
        match label {
            Some((label, _)) if Numbered::of(label).is_some() => format!("write `@{label}`"),
            Some((label, _)) => format!("write `\\eqref{{{label}}}`"),
            None => format!("give the {} {how}, and write `@{prefix}name`", noun.to_lowercase()),
        },
    )
}
