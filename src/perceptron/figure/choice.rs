//! `figure`: chooses the drawing for each kind of subject.

use crate::chart::Drawing;
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::FigureRequest;
use crate::perceptron::experiment::Scored;
use crate::perceptron::facts::{DataFacts, Subject};
use crate::perceptron::figure::{self, Beside, Part};
use crate::perceptron::geometry::Line;

/// The figures of each subject. The first is drawn when none is named.
fn kinds(subject: &Subject) -> &'static [&'static str] {
    match subject {
        Subject::Data(_) => &["points", "certificate"],
        Subject::Run(_) => &[
            "boundary",
            "margin",
            "mistakes",
            "weights",
            "steps",
            "scores",
            "features",
            "points",
            "certificate",
        ],
        Subject::Line(_) => &["boundary", "margin", "scores", "features", "points", "certificate"],
        Subject::Example(_) | Subject::Step(_) => &["boundary", "update"],
        Subject::Sweep(_) => &["epochs"],
        Subject::Weights(..) => &[],
    }
}

pub fn draw(
    subject: &Subject,
    request: &FigureRequest,
    beside: &[Subject],
    number: usize,
) -> Result<Drawing> {
    let kinds = kinds(subject);
    let FigureRequest { widest, within, .. } = *request;
    let kind = request.kind.as_deref().or(kinds.first().copied()).unwrap_or_default();
    let unknown = || {
        Diagnostic::invalid(format!("{} has no figure \"{kind}\"", subject.noun()))
            .hint(suggest(kind, kinds))
    };
    if !kinds.contains(&kind) {
        return Err(unknown());
    }
    let scored = subject.scored()?;
    if (widest || !beside.is_empty())
        && !(scored.is_some() && ["boundary", "margin"].contains(&kind))
    {
        return Err(Diagnostic::invalid(
            "`widest` and `beside` go with the \"boundary\" of a run or a line",
        ));
    }
    if within.is_some()
        && kind != "points"
        && !(scored.is_some() && ["boundary", "margin"].contains(&kind))
    {
        return Err(Diagnostic::invalid(
            "`within` goes with \"points\", and with the \"boundary\" or \"margin\" of a run or a line",
        ));
    }
    match (subject, kind, scored) {
        (Subject::Data(data), "points", _) | (_, "points", Some((_, data))) => {
            figure::points(&data.set, within)
        }
        (Subject::Data(data), ..) | (_, "certificate", Some((_, data))) => {
            figure::certificate(&data.set, data.separability())
        }
        (Subject::Run(run), "mistakes", _) => figure::mistakes(run.run()?),
        (Subject::Run(run), "weights", _) => figure::weights(run.run()?),
        (Subject::Run(run), "steps", _) => figure::steps(run.run()?, number),
        (_, "scores", Some((scored, _))) => figure::scores(scored),
        (_, "features", Some((scored, _))) => figure::features(scored),
        (_, _, Some((scored, data))) => {
            boundary(subject, scored, data, widest || kind == "margin", beside, within)
        }
        (Subject::Example(example), ..) => figure::example(example),
        (Subject::Step(step), ..) => figure::step(step.run.run()?, step.index),
        (Subject::Sweep(sweep), ..) => figure::sweep(sweep.sweep()?, Some(sweep.run.run()?)),
        _ => Err(unknown()),
    }
}

fn boundary(
    subject: &Subject,
    scored: &Scored,
    data: &DataFacts,
    with_widest: bool,
    beside: &[Subject],
    within: Option<Part>,
) -> Result<Drawing> {
    let no_widest = || {
        Diagnostic::untrue("these rows have no widest-margin line")
            .hint("only separable rows have one; `separability` says which they are")
    };
    let widest = if with_widest { Some(data.widest().ok_or_else(no_widest)?) } else { None };
    let runs =
        beside.iter().chain([subject]).filter(|line| matches!(line, Subject::Run(_))).count();
    let mut others: Vec<(&str, &Line)> = Vec::new();
    for other in beside {
        let not_a_line = || {
            Diagnostic::invalid(format!(
                "`beside` takes runs and lines, but this is {}",
                other.noun()
            ))
        };
        others.push((name(other, runs), other.scored()?.ok_or_else(not_a_line)?.0.line()));
    }
    figure::boundary(scored, name(subject, runs), Beside { widest, others: &others }, within)
}

/// A line's label, in a figure that shows so many `runs`.
fn name(subject: &Subject, runs: usize) -> &str {
    match subject {
        Subject::Run(_) if runs == 1 => "learned",
        Subject::Run(run) => &run.name,
        Subject::Line(line) => &line.name,
        _ => "",
    }
}
