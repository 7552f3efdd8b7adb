//! `figure` and `plot`: chooses the drawing, and numbers and captions it.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::experiment::Scored;
use crate::facts::{DataFacts, Subject};
use crate::figure::{self, Beside, Drawing, Kind, Series, X, YScale};
use crate::geometry::Line;
use crate::number;
use crate::template::{Cell, FigureRequest, PlotPoint};
use crate::text::escape;

/// The figure, and its alt text.
pub fn html(
    request: &FigureRequest,
    number: usize,
    caption: Option<&str>,
) -> Result<(String, String)> {
    let Drawing { html, alt, note } = match request {
        FigureRequest::Of { subject, kind, widest, beside } => {
            draw(subject, kind.as_deref(), *widest, beside, number)?
        }
        FigureRequest::Plot { points, kind, x_label, y_label, log_y } => {
            let scale = if *log_y { YScale::Log } else { YScale::Linear };
            figure::plot(
                &series(points),
                plot_kind(kind.as_deref(), points)?,
                x_label,
                y_label,
                scale,
            )?
        }
    };
    let caption = caption.map_or(String::new(), |caption| format!(" {caption}"));
    let note = note
        .map_or(String::new(), |note| format!(" <span class=\"note\">{}</span>", escape(&note)));
    // No heading's id has a capital, so none can collide with this one.
    Ok((
        format!(
            "<figure id=\"Figure-{number}\">{html}\n<figcaption><b>Figure \
             {number}.</b>{caption}{note}</figcaption></figure>\n"
        ),
        alt,
    ))
}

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

fn draw(
    subject: &Subject,
    kind: Option<&str>,
    widest: bool,
    beside: &[Subject],
    number: usize,
) -> Result<Drawing> {
    let kinds = kinds(subject);
    let kind = kind.or(kinds.first().copied()).unwrap_or_default();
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
    match (subject, kind, scored) {
        (Subject::Data(data), "points", _) | (_, "points", Some((_, data))) => {
            figure::points(&data.set)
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
            boundary(subject, scored, data, widest || kind == "margin", beside)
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
    figure::boundary(scored, name(subject, runs), Beside { widest, others: &others })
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

/// Bars for categories and a line for numbers, unless the write-up says.
fn plot_kind(kind: Option<&str>, points: &[PlotPoint]) -> Result<Kind> {
    match kind {
        None if points.iter().any(|point| !matches!(point.x, Cell::Number(_))) => Ok(Kind::Bar),
        None | Some("line") => Ok(Kind::Line),
        Some("scatter") => Ok(Kind::Scatter),
        Some("bar") => Ok(Kind::Bar),
        Some(other) => Err(Diagnostic::invalid(format!("there is no \"{other}\" plot"))
            .hint(suggest(other, &["line", "scatter", "bar"]))),
    }
}

/// In order of first appearance. If any x is text, all are categories.
fn series(points: &[PlotPoint]) -> Vec<Series> {
    let is_numeric = points.iter().all(|point| matches!(point.x, Cell::Number(_)));
    let (mut all, mut positions): (Vec<Series>, _) = (Vec::new(), BTreeMap::new());
    for point in points {
        let position = *positions.entry(&point.series).or_insert(all.len());
        if position == all.len() {
            all.push(Series { name: point.series.clone(), points: Vec::new() });
        }
        let x = match &point.x {
            Cell::Number(x) if is_numeric => X::Number(*x),
            Cell::Number(x) => X::Category(number::print(*x)),
            Cell::Printed(x) | Cell::Text(x) => X::Category(x.clone()),
            Cell::Absent => X::Category(String::new()),
        };
        all[position].points.push((x, point.y));
    }
    all
}
