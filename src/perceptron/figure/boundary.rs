//! A data set's points, alone or with lines through them.

use super::cloud::{Badges, Cloud, shown};
use super::plane::{Part, Plane, TINT_NOTE};
use super::{Drawing, coefficients};
use crate::chart::{Ink, Shape};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::counted;
use crate::perceptron::data::DataSet;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Scored;
use crate::perceptron::geometry::{Line, Margin};

const WIDEST: &str = "widest margin";

/// What to draw beside a line, for comparison.
#[derive(Clone, Copy, Default)]
pub struct Beside<'a> {
    /// From `geometry::widest_line`.
    pub widest: Option<&'a Margin>,
    pub others: &'a [(&'a str, &'a Line)],
}

pub fn points(data: &DataSet, part: Option<Part>) -> Result<Drawing> {
    let mut plane = Plane::within(data, part)?;
    let mut cloud = Cloud::new(&plane, data);
    cloud.draw(&mut plane, data);
    cloud.name_classes(&mut plane, &data.class_names);
    Ok(Drawing::new(
        &plane.chart.canvas,
        alt::within(alt::points(data), part),
        &cloud.notes,
        &cloud.data,
    ))
}

/// `name` labels the line when there are others beside it.
pub fn boundary(
    scored: &Scored,
    name: &str,
    beside: Beside,
    part: Option<Part>,
) -> Result<Drawing> {
    let data = scored.data();
    let mut plane = Plane::within(data, part)?;
    let widest = beside.widest.map(|widest| (WIDEST, &widest.line));
    let others: Vec<_> = widest.into_iter().chain(beside.others.iter().copied()).collect();
    if let Some((name, line)) =
        others.iter().find(|other| other.1.weights.len() != data.train.features())
    {
        let (weights, features) =
            (counted(line.weights.len(), "weight"), counted(data.train.features(), "feature"));
        return Err(Diagnostic::invalid(format!(
            "`{name}` has {weights}, and this figure has {features}"
        ))
        .hint("compare lines on the same data"));
    }

    plane.tint(scored.line());
    let absence = plane.absence(scored.line(), "The line");
    let mut notes = vec![absence.unwrap_or_else(|| TINT_NOTE.to_owned())];
    if let Some(Margin { margin, line }) = beside.widest {
        plane.band(line, *margin, Ink::Band.muted());
        notes.push(
            "The grey band is the widest that fits between the classes' training points."
                .to_owned(),
        );
    }
    let mut segments = Vec::new();
    for (index, &(name, line)) in others.iter().enumerate() {
        // The first two colours are the classes'.
        let style = if index == 0 { Ink::Line.muted() } else { Ink::Line.of(2 + (index - 1) % 5) };
        let style = style.dashed(1 + index % 3);
        segments.extend(plane.rule(line, style).map(|ends| (ends, name, style)));
        notes.extend(plane.absence(line, &format!("The line “{name}”")));
    }
    let own = plane.rule(scored.line(), Ink::Line.into()).filter(|_| !others.is_empty());
    segments.extend(own.map(|ends| (ends, name, Ink::Line.into())));

    let mut cloud = Cloud::new(&plane, data);
    cloud.draw(&mut plane, data);
    let parts = std::iter::once(scored.train()).chain(scored.held_out());
    let wrong = parts.flat_map(|part| shown(&plane, part.rows(), part.wrong_rows())).collect();
    let wrong = Badges::new(&plane, wrong);
    wrong.draw(&mut plane, Shape::Circle, cloud.ring(), Ink::Ring.into());
    for (ends, name, style) in segments.into_iter().rev() {
        plane.name_segment(ends, name, style);
    }
    cloud.name_classes(&mut plane, &data.class_names);
    notes.extend(wrong.note("A ring marks a misclassified point"));
    notes.append(&mut cloud.notes);
    let names: Vec<&str> = others.iter().map(|other| other.0).collect();
    let own = cloud.data.with("line", coefficients(scored.line()));
    // The widest line is left out: the rows settle it, and its last digits are the solver's.
    let data =
        beside.others.iter().fold(own, |data, other| data.with("other", coefficients(other.1)));
    Ok(Drawing::new(
        &plane.chart.canvas,
        alt::within(alt::boundary(scored, &names), part),
        &notes,
        &data,
    ))
}
