//! Finds typed results. Each passage is joined into one text, with a hole for each fact, and read as Markdown.

use std::ops::Range;

use super::advice::{self, Adviser};
use super::flow::Id;
use super::licence::Licences;
use super::survey::{Bit, Context, Literal, Passage, Role, Survey, Typed};
use super::wording::{self, Finding, ResultKind, Topic, Vocabulary};
use super::{Problem, claims};
use crate::diagnostic::Diagnostic;
use crate::markdown::prose::HOLE;
use crate::template::tree::{Span, Tree};
use crate::{limits, number, text};

/// How many bytes of a long sentence are read for advice, on each side of a finding.
const CONTEXT: usize = 200;

pub struct Reader<'a> {
    tree: &'a Tree,
    survey: &'a Survey<'a>,
    vocabulary: &'a Vocabulary,
    adviser: &'a Adviser<'a>,
    licences: Licences<'a>,
    steps: usize,
    problems: Vec<Problem>,
}

#[derive(Default)]
struct Joined {
    text: String,
    segments: Vec<Segment>,
    /// Where each hole is, and the value that is printed there.
    holes: Vec<(usize, Id)>,
}

struct Segment {
    start: usize,
    source: Span,
    /// Whether the text is the source, byte for byte.
    is_exact: bool,
    /// Where it was typed, and where it is printed.
    contexts: [Context; 2],
}

pub fn check<'a>(
    tree: &'a Tree,
    licences: Licences<'a>,
    vocabulary: &'a Vocabulary,
    adviser: &'a Adviser<'a>,
) -> Vec<Problem> {
    let survey = licences.survey;
    let mut reader = Reader {
        tree,
        survey,
        vocabulary,
        adviser,
        licences,
        steps: limits::GUARD_WORK,
        problems: Vec::new(),
    };
    for passage in &survey.passages {
        reader.passage(passage);
    }
    if reader.steps == 0 {
        reader.problems.push((0..0, super::too_tangled()));
    }
    reader.problems
}

impl Reader<'_> {
    fn passage(&mut self, passage: &Passage) {
        let mut joined = Joined::default();
        if matches!(passage.role, Role::Title) {
            joined.text.push_str("# ");
        }
        for (bit, context) in &passage.bits {
            match bit {
                Bit::Source(span) => {
                    joined.push(&self.tree.source[span.clone()], span.clone(), true, [*context; 2])
                }
                Bit::Fork if joined.text.ends_with('\n') => {}
                Bit::Fork => joined.text.push(' '),
                Bit::Value(value) => self.value(&mut joined, *value, *context, passage.role),
            }
        }
        self.judge(&joined, passage.role);
    }

    /// A value that is one typed thing is read in its place. Any other is a hole, and what it carries is read apart.
    fn value(&mut self, joined: &mut Joined, value: usize, context: Context, role: Role) {
        let survey = self.survey;
        let (mut texts, mut numbers) = (Vec::new(), Vec::new());
        for (index, untouched) in survey.flow.literals(value, &mut self.steps) {
            let literal = &survey.literals[index];
            match literal.typed {
                Typed::Text(_) => texts.push(literal),
                Typed::Number(_) | Typed::Count if untouched && !literal.context.is_background => {
                    numbers.push(literal)
                }
                _ => {}
            }
        }
        let stands_alone = matches!(role, Role::Loose | Role::Labels);
        // 0 and 1 pass in places where another number would not.
        let number = numbers
            .iter()
            .find(|literal| !matches!(literal.typed, Typed::Number(0.0 | 1.0)))
            .or(numbers.first());
        match (number, &texts[..]) {
            _ if stands_alone => texts.extend(numbers),
            (Some(number), _) => self.push_literal(joined, number, context),
            (None, [only]) if !survey.flow.is_fed(value) => {
                return self.push_literal(joined, only, context);
            }
            (None, _) => {
                joined.holes.push((joined.text.len(), value));
                joined.text.push(HOLE);
            }
        }
        for literal in texts {
            let mut apart = Joined::default();
            let (before, after) =
                if matches!(role, Role::Labels) { ("| ", " |\n|-|\n") } else { ("\u{e000} ", "") };
            apart.text.push_str(before);
            self.push_literal(&mut apart, literal, context);
            apart.text.push_str(after);
            self.steps = self.steps.saturating_sub(10 + apart.text.len() / 8);
            self.judge(&apart, role);
        }
    }

    fn push_literal(&self, joined: &mut Joined, literal: &Literal, context: Context) {
        let (span, contexts) = (literal.span.clone(), [literal.context, context]);
        match &literal.typed {
            Typed::Text(text)
                if self.tree.source.get(span.start + 1..span.end - 1) == Some(text) =>
            {
                joined.push(&mask_format(text), span.start + 1..span.end - 1, true, contexts);
            }
            Typed::Text(text) => joined.push(&mask_format(text), span, false, contexts),
            Typed::Number(value) => joined.push(&number::print(*value), span, false, contexts),
            // Its value is not known here, and any count above one reads alike.
            Typed::Count | Typed::Boolean => joined.push("3", span, false, contexts),
        }
    }

    fn judge(&mut self, joined: &Joined, role: Role) {
        if joined.segments.is_empty() || self.problems.len() > limits::PROBLEMS {
            return;
        }
        if let Role::Claim(claim) = role {
            let numbers = wording::numbers(&joined.text, self.vocabulary);
            for number in numbers.into_iter().filter(|number| !joined.is_background(&number.span)) {
                let problem = claims::unlicensed_number(self.survey, claim, &joined.text, &number);
                self.problems.extend(problem.map(|problem| (joined.source(&number.span), problem)));
            }
            if self.licences.by_claim(claim, Topic::Other) {
                return;
            }
        }
        for finding in wording::scan(&joined.text, self.vocabulary) {
            if self.problems.len() > limits::PROBLEMS {
                return;
            }
            if joined.is_background(&finding.span) || self.is_licensed(joined, &finding, role) {
                continue;
            }
            let span = joined.source(&finding.span);
            let written =
                text::shorten(self.tree.source[span.clone()].replace('\n', " ").trim_end(), 80);
            let what =
                if matches!(finding.kind, ResultKind::Verdict(_)) { "verdict" } else { "quantity" };
            let mut problem = Diagnostic::untrue(format!("a typed {what}: \"{written}\""));
            if let Role::Claim(_) = role {
                problem = problem.note("this claim tests only whether a fact is there");
            }
            let (sentence, words) = (&finding.sentence, &finding.span);
            let start = sentence.start.max(words.start.saturating_sub(CONTEXT));
            let end = sentence.end.min(words.end + CONTEXT);
            let typed = advice::Typed {
                before: &joined.text[joined.text.floor_char_boundary(start)..words.start],
                written: &written,
                after: &joined.text[words.end..joined.text.ceil_char_boundary(end)],
            };
            self.problems.push((span, self.adviser.advise(problem, finding.kind, &typed)));
        }
    }

    /// Whether something around a finding ties it to the facts.
    fn is_licensed(&self, joined: &Joined, finding: &Finding, role: Role) -> bool {
        let ResultKind::Verdict(topic) = finding.kind else {
            return matches!(role, Role::Claim(_));
        };
        let from = |offset: usize| joined.holes.partition_point(|(at, _)| *at < offset);
        let holes = &joined.holes[from(finding.sentence.start)..from(finding.sentence.end)];
        let is_claim = |(_, value): &(usize, Id)| self.licences.is_claim(*value);
        // "Gains {{ claim(…, "over 3 points") }}" leads into a claim, and not into a fact.
        let next = holes.iter().find(|(at, _)| *at >= finding.span.start);
        if topic == Topic::Direction && (next.is_some_and(is_claim) || holes.iter().all(is_claim)) {
            return true;
        }
        let contexts = joined.segment(finding.span.start).contexts;
        holes.iter().any(|(_, value)| self.licences.by_name(*value, topic))
            || contexts.iter().any(|context| self.licences.by_context(*context, topic))
            || matches!(role, Role::Claim(claim) if self.licences.by_claim(claim, topic))
    }
}

impl Joined {
    fn push(&mut self, text: &str, source: Span, is_exact: bool, contexts: [Context; 2]) {
        if !text.is_empty() {
            self.segments.push(Segment { start: self.text.len(), source, is_exact, contexts });
            self.text.push_str(text);
        }
    }

    fn segment(&self, offset: usize) -> &Segment {
        &self.segments
            [self.segments.partition_point(|segment| segment.start <= offset).saturating_sub(1)]
    }

    fn is_background(&self, span: &Range<usize>) -> bool {
        [span.start, span.end.saturating_sub(1)].iter().all(|&offset| {
            self.segment(offset).contexts.iter().any(|context| context.is_background)
        })
    }

    /// The source of the part of `span` that lies in one segment: its first, unless it starts with a hole.
    fn source(&self, span: &Range<usize>) -> Span {
        let text = &self.text[span.clone()];
        let start = span.end - text.trim_start_matches([HOLE, ' ']).len();
        let segment = self.segment(start);
        let exact = |offset: usize| {
            (segment.source.start + offset.saturating_sub(segment.start)).min(segment.source.end)
        };
        if segment.is_exact { exact(start)..exact(span.end) } else { segment.source.clone() }
    }
}

/// Blanks each `%.2f`, whose digits are no result, and keeps the text's length.
fn mask_format(text: &str) -> String {
    let mut masked = text.to_owned();
    for (at, _) in text.match_indices('%') {
        let spec =
            text[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || "+.".contains(c));
        if spec.starts_with(['f', 'd', 'e', 'g']) {
            let end = text.len() - spec.len() + 1;
            masked.replace_range(at..end, &"x".repeat(end - at));
        }
    }
    masked
}
