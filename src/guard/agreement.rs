//! A claim's words must not contradict its condition, in direction or in scale.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::survey::Survey;
use super::wording::{self, Number, Vocabulary};
use super::words::{self, Word};
use super::{Problem, claims};
use crate::diagnostic::Diagnostic;
use crate::template::Claimed;
use crate::template::tree::{Expr, ExprKind, Tree};
use crate::{limits, number};

const MORE: &str =
    "over above tops exceeds exceeded exceed beyond more greater higher larger bigger";
const LESS: &str = "under below less fewer lower smaller";
const BETTER: &str = "beats beat better outperforms outperformed";
const WORSE: &str = "worse trails trailed underperforms";
const RISES: &str = "rises rose increases increased grows grew climbs climbed";
const FALLS: &str = "falls fell decreases decreased drops dropped shrinks shrank declines declined";

/// Words in the names of facts.
const SCORES: &str = "accuracy acc f1 auc precision recall correct reward";
const COSTS: &str = "loss error errors err mistakes rmse mse mae";
const EARLIER: &str = "first initial before start old";
const LATER: &str = "last final after end new";

/// `left` stands in this order to `right`, whenever the words are printed.
struct Comparison<'t> {
    left: &'t Expr,
    order: Ordering,
    right: &'t Expr,
}

pub struct Judge<'a> {
    pub tree: &'a Tree,
    pub survey: &'a Survey<'a>,
    pub vocabulary: &'a Vocabulary,
}

impl<'a> Judge<'a> {
    /// A problem if the claim's text, or its `otherwise`, points the other way than its condition.
    pub fn direction(&self, claim: &'a Expr) -> Option<Problem> {
        let mut wordings = claim.children().into_iter().skip(1).zip([true, false]);
        wordings.find_map(|(wording, holds)| {
            let text = self.survey.definition(wording).text()?;
            let comparisons = self.comparisons(claims::condition(claim), holds);
            let said =
                self.opposite_bound(text, &comparisons).or_else(|| match &comparisons[..] {
                    [only] => self.opposite_word(&words::split(text), only),
                    _ => None,
                })?;
            let when = if holds { "true" } else { "false" };
            let condition = self.tree.written(claims::condition(claim).id);
            let problem = format!("the claim says \"{said}\", but its condition says the opposite");
            let problem = Diagnostic::untrue(problem)
                .note(format!("these words are printed when `{condition}` is {when}"))
                .hint("make the words and the condition say the same thing");
            Some((wording.span.clone(), problem))
        })
    }

    /// A problem if the numbers in the words that were printed do not fit the values.
    pub fn fit(&self, claim: &'a Expr, claimed: &Claimed) -> Option<Problem> {
        let wording = *claim.children().get(if claimed.holds { 1 } else { 2 })?;
        let text = self.survey.definition(wording).text()?;
        let numbers = wording::numbers(text, self.vocabulary);
        let comparisons = self.comparisons(claims::condition(claim), claimed.holds);
        self.scale(text, &numbers, &comparisons, claimed).or_else(|| {
            Some((wording.span.clone(), self.edge(text, &numbers, &comparisons, claimed)?))
        })
    }

    /// A problem if the text's percentage is compared with a value on the other scale.
    fn scale(
        &self,
        text: &str,
        numbers: &[Number],
        comparisons: &[Comparison<'a>],
        claimed: &Claimed,
    ) -> Option<Problem> {
        let mut pairs =
            numbers.iter().flat_map(|number| comparisons.iter().map(move |c| (number, c)));
        pairs.find_map(|(number, Comparison { left, right, .. })| {
            let share = claims::share(text, number).filter(|share| *share != 0.0)?;
            let threshold = self.survey.definition(right).constant()?;
            let inside = |id: usize| left.span.contains(&self.tree.spans[id].start);
            let operands = claimed.operands.iter().filter(|(id, _)| inside(*id));
            let largest = operands.filter_map(|(_, value)| value.as_f64()).map(f64::abs).reduce(f64::max)?;
            let source = self.tree.written(self.survey.definition(left).id);
            let is_share = claimed.shares.iter().any(|id| inside(*id));
            let is_scaled = source.contains(['*', '/']);
            let says_percent = words::split(&source).iter().any(|word| word.is_among("pct percent percentage"));
            let written = self.tree.written(left.id);
            let (size, hint) = if is_scaled {
                return None;
            } else if claims::is_same(threshold, share * 100.0) && largest <= 1.0 && (is_share || !says_percent) {
                let share = number::print(share);
                ("a share", format!("compare with {share}. If it is a percentage already, write `({written}) / 100`"))
            } else if claims::is_same(threshold, share) && largest > 1.0 && share <= 1.0 {
                let percentage = number::print(share * 100.0);
                ("a percentage", format!("compare with {percentage}. If it is a ratio, write `({written}) * 100`"))
            } else {
                return None;
            };
            let said = &text[number.span.clone()];
            let problem = Diagnostic::untrue(format!(
                "the claim says \"{said}\", but compares what looks like {size} with {}",
                number::print(threshold)
            ));
            let note = format!("`{written}` reads {}", number::print(largest));
            Some((right.span.clone(), problem.note(note).hint(hint)))
        })
    }

    /// A problem if the text says "over 3", and the value is exactly 3.
    fn edge(
        &self,
        text: &str,
        numbers: &[Number],
        comparisons: &[Comparison<'a>],
        claimed: &Claimed,
    ) -> Option<Diagnostic> {
        numbers.iter().find_map(|number| {
            let (.., said) = bound(text, number).filter(|(_, is_strict, _)| *is_strict)?;
            let mut tests = self.tests_of(text, number, comparisons).into_iter().peekable();
            let first = tests.peek()?.left;
            let is_on_edge = |test: &Comparison| {
                let value = claimed.operands.iter().find(|(id, _)| *id == test.left.id);
                let threshold = self.survey.definition(test.right).constant();
                value
                    .and_then(|(_, value)| value.as_f64())
                    .zip(threshold)
                    .is_some_and(|(a, b)| number::is_tied(a, b))
            };
            let written = self.tree.written(first.id);
            let problem = Diagnostic::untrue(format!(
                "the claim says \"{said}\", but `{written}` is exactly that"
            ))
            .hint("write \"at least\" or \"at most\", which allow for it");
            tests.all(is_on_edge).then_some(problem)
        })
    }

    /// The comparisons whose threshold is a number of the text.
    fn tests_of<'c>(
        &self,
        text: &str,
        number: &Number,
        all: &'c [Comparison<'a>],
    ) -> Vec<&'c Comparison<'a>> {
        let readings = claims::readings(text, number);
        let tests_it = |comparison: &&Comparison<'a>| {
            let threshold = self.survey.definition(comparison.right).constant();
            threshold.is_some_and(|value| readings.iter().any(|&r| claims::is_same(r, value)))
        };
        all.iter().filter(tests_it).collect()
    }

    /// What is known when the condition is true, or when it is false. A constant is on the right.
    fn comparisons(&self, condition: &'a Expr, holds: bool) -> Vec<Comparison<'a>> {
        self.implied(condition, holds, &mut { limits::NESTING })
    }

    /// Through names a condition could double at each level, so `steps` bounds the walk.
    fn implied(&self, condition: &'a Expr, holds: bool, steps: &mut usize) -> Vec<Comparison<'a>> {
        let Some(left) = steps.checked_sub(1) else { return Vec::new() };
        *steps = left;
        let condition = self.survey.definition(condition);
        let (name, left, right) = match &condition.kind {
            ExprKind::Not(inner) => return self.implied(inner, !holds, steps),
            ExprKind::Logic(joint, parts) if (*joint == "and") == holds => {
                return parts.iter().flat_map(|part| self.implied(part, holds, steps)).collect();
            }
            ExprKind::Compare(operator, left, right) => (*operator, &**left, &**right),
            ExprKind::Test(left, call) if call.positional.len() == 1 => {
                (call.name.as_str(), &**left, &call.positional[0])
            }
            _ => return Vec::new(),
        };
        let order = match name {
            ">" | ">=" | "gt" | "ge" | "greaterthan" => Greater,
            "<" | "<=" | "lt" | "le" | "lessthan" => Less,
            "==" | "eq" | "equalto" if holds => Equal,
            _ => return Vec::new(),
        };
        let order = if holds { order } else { order.reverse() };
        vec![if self.survey.definition(left).constant().is_some() {
            Comparison { left: right, order: order.reverse(), right: left }
        } else {
            Comparison { left, order, right }
        }]
    }

    /// "Over 90%", where the condition holds the value under 0.9.
    fn opposite_bound(&self, text: &str, comparisons: &[Comparison<'a>]) -> Option<String> {
        wording::numbers(text, self.vocabulary).iter().find_map(|number| {
            let tests = self.tests_of(text, number, comparisons);
            let is_score = |test: &&Comparison<'a>| {
                self.name(test.left).iter().any(|part| part.is_among(SCORES))
            };
            let (bound, is_strict, said) = bound(text, number)
                .or_else(|| exact(text, number))
                .or_else(|| attained(text, number).filter(|_| tests.iter().all(is_score)))?;
            let readings = claims::readings(text, number);
            let is_opposed = |test: &Comparison| match bound {
                Equal => test.order != Equal,
                _ => test.order == bound.reverse() || is_strict && test.order == Equal,
            };
            // `x >= 1` may well mean that a share is all.
            let is_end =
                bound == Equal && readings.iter().any(|reading| [0.0, 1.0].contains(reading));
            (!is_end && !tests.is_empty() && tests.into_iter().all(is_opposed)).then_some(said)
        })
    }

    /// "Higher than the baseline", where the condition has the baseline on top.
    fn opposite_word(&self, text: &[Word], comparison: &Comparison<'a>) -> Option<String> {
        let is_about_significance = text.iter().any(|word| word.is_among("significant"));
        if text.iter().any(Word::is_negation) && !is_about_significance {
            return None;
        }
        let Comparison { left, order, right } = *comparison;
        let (word, agrees) = match self.survey.definition(right).constant() {
            None => self.ranking(text, left, order, right)?,
            Some(threshold) => self.against_constant(text, left, order, threshold)?,
        };
        (order != Equal && !agrees).then(|| word.lower_case().to_owned())
    }

    /// A word of the text that says how a value stands to a constant, and whether it agrees.
    fn against_constant<'w>(
        &self,
        text: &'w [Word],
        value: &'a Expr,
        order: Ordering,
        threshold: f64,
    ) -> Option<(&'w Word, bool)> {
        let is_p_value = self.name(value).last().is_some_and(|last| last.is_among("p pvalue pval"));
        if let Some((at, said)) = find(text, "insignificant", "significant").filter(|_| is_p_value)
        {
            let is_negated = text[..at].iter().any(Word::is_negation);
            return Some((&text[at], (said == order) != is_negated));
        }
        if let Some((at, said)) = find(text, "positive", "negative").filter(|_| threshold == 0.0)
            && text[at + 1..].is_empty()
        {
            return Some((&text[at], said == order));
        }
        // `a - b > 0.05` puts `a` on top.
        let is_decisive = if order == Greater { threshold >= 0.0 } else { threshold <= 0.0 };
        match &self.survey.definition(value).kind {
            ExprKind::Arithmetic("-", left, right) if is_decisive => {
                self.ranking(text, left, order, right)
            }
            _ => None,
        }
    }

    /// A word of the text that ranks two facts, and whether it agrees. Their names tell which is which.
    fn ranking<'w>(
        &self,
        text: &'w [Word],
        left: &'a Expr,
        order: Ordering,
        right: &'a Expr,
    ) -> Option<(&'w Word, bool)> {
        let (left, right) = (self.name(left), self.name(right));
        let has = |name: &[Word], words: &str| name.iter().any(|part| part.is_among(words));
        let both_have = |words: &str| has(&left, words) && has(&right, words);
        if let Some((at, said)) = find(text, RISES, FALLS) {
            let is_later = |a: &[Word], b: &[Word]| has(a, LATER) && has(b, EARLIER);
            let (forwards, backwards) = (is_later(&left, &right), is_later(&right, &left));
            let change = if forwards { order } else { order.reverse() };
            return (forwards != backwards).then(|| (&text[at], said == change));
        }
        let (at, said) = match find(text, BETTER, WORSE) {
            Some(found) if both_have(SCORES) => found,
            Some((at, said)) if both_have(COSTS) => (at, said.reverse()),
            Some(_) => return None,
            // "More accurate" may rest on a lower error.
            None => find(text, MORE, LESS).filter(|(at, _)| {
                text.get(at + 1).is_some_and(|next| {
                    next.is_among("than the that") || left.iter().any(|part| part.means(next))
                }) || text[*at].is_among("above below exceeds exceeded")
            })?,
        };
        let object = text.iter().rposition(|word| word.is_among("than")).unwrap_or(at) + 1;
        let names = |own: &[Word], other: &[Word]| {
            let only_own = |part: &&Word| !other.iter().any(|theirs| theirs.means(part));
            let is_mentioned = |part: &Word| {
                let is_article = |word: &Word| word.is_among("a") && !word.has_capital;
                text[object..].iter().any(|word| word.means(part) && !is_article(word))
            };
            own.iter().filter(only_own).any(is_mentioned)
        };
        let (names_left, names_right) = (names(&left, &right), names(&right, &left));
        let subject = if names_right { order } else { order.reverse() };
        (names_left != names_right).then(|| (&text[at], said == subject))
    }

    /// The words in an operand, with the ends of a list spelt out.
    fn name(&self, operand: &'a Expr) -> Vec<Word> {
        let written = self.tree.written(operand.id);
        words::split(&written.replace("[-1]", " last ").replace("[0]", " first "))
    }
}

/// The only word of the text that is in either list, and which way it points.
fn find(text: &[Word], up: &str, down: &str) -> Option<(usize, Ordering)> {
    let mut found =
        text.iter().enumerate().filter(|(_, word)| word.is_among(up) || word.is_among(down));
    let (at, word) = found.next().filter(|_| found.next().is_none())?;
    Some((at, if word.is_among(up) { Greater } else { Less }))
}

/// Which side of a number the words put a value on, whether they rule out equality, and those words.
fn bound(text: &str, number: &Number) -> Option<(Ordering, bool, String)> {
    let mut before = words::split(&with_sign_in_words(&text[..number.span.start]));
    let after = words::split(&text[number.span.end..]);
    let written = &text[number.span.clone()];
    let has_than = before.pop_if(|word| word.is_among("than")).is_some();
    let (order, mut is_strict, said) = match (&before[..], &after[..]) {
        (_, [or, last, ..]) if or.is_among("or") => (
            find(&after[1..2], MORE, LESS)?.1,
            false,
            format!("{written} or {}", last.lower_case()),
        ),
        ([.., at, last], _) if at.is_among("at") => {
            let order = find(&before[before.len() - 1..], "least", "most")?.1;
            (order, false, format!("at {} {written}", last.lower_case()))
        }
        // "Stable over five seeds".
        ([.., last], [next, ..])
            if last.is_among("over")
                && next.is_among("seeds runs folds splits trials repeats repetitions") =>
        {
            return None;
        }
        ([.., last], _) => {
            let order = find(&before[before.len() - 1..], MORE, LESS)?.1;
            let than = if has_than { " than" } else { "" };
            (order, true, format!("{}{than} {written}", last.lower_case()))
        }
        _ => return None,
    };
    // "Falls by over half" bounds the change, and the condition may bound what is left.
    if before.iter().rev().take(3).any(|word| word.is_among("by")) && number.value == 0.5 {
        return None;
    }
    // "No more than 5" turns the bound round. In "no seed fails, and over 90%" the "no" is too far.
    let negation = before.iter().rev().position(Word::is_negation);
    is_strict &= negation.is_none();
    match negation {
        None => Some((order, is_strict, said)),
        Some(..=2) => Some((order.reverse(), is_strict, said)),
        Some(_) => None,
    }
}

/// A text that may end in a sign such as `≥`. The `>` of a tag or an arrow is none.
fn with_sign_in_words(text: &str) -> String {
    let signs = [
        ("≥ >= \\ge \\geq", "at least"),
        ("≤ <= \\le \\leq", "at most"),
        ("> \\gt", "over"),
        ("< \\lt", "under"),
    ];
    let text = text.trim_end_matches([' ', '$']);
    let spelt = signs.iter().find_map(|(signs, words)| {
        let rest = signs.split(' ').find_map(|sign| text.strip_suffix(sign))?;
        // "The p < 0.05 threshold" only names a bound.
        let is_named =
            words::split(rest).iter().rev().take(2).any(|word| word.is_among("the a our"));
        (!is_named && !rest.contains('<') && !rest.ends_with(['-', '=']))
            .then(|| format!("{rest} {words}"))
    });
    spelt.unwrap_or_else(|| text.to_owned())
}

/// "Reaches 90%", which is a lower bound on a score, though not on a loss.
fn attained(text: &str, number: &Number) -> Option<(Ordering, bool, String)> {
    let mut before = words::split(&text[..number.span.start]);
    before.pop_if(|word| word.is_among("than"));
    let last = before.last().filter(|word| {
        word.is_among("reaches reached achieves achieved") || word.is_among(BETTER)
    })?;
    let said = format!("{} {}", last.lower_case(), &text[number.span.clone()]);
    let is_withheld =
        |word: &Word| word.is_negation() || word.is_among("before until nearly almost");
    (!before.iter().any(is_withheld)).then_some((Greater, false, said))
}

/// "Is 50%", or "exactly 50%", which no bound can show.
fn exact(text: &str, number: &Number) -> Option<(Ordering, bool, String)> {
    let before = words::split(&text[..number.span.start]);
    let last =
        before.last().filter(|word| word.is_among("exactly precisely equals is was are were"))?;
    let stands_alone =
        words::split(&text[number.span.end..]).is_empty() || last.is_among("exactly precisely");
    let is_affirmed = !before.iter().any(Word::is_negation);
    (stands_alone && is_affirmed)
        .then(|| (Equal, false, format!("{} {}", last.lower_case(), &text[number.span.clone()])))
}
