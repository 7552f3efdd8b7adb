//! A line, scatter or bar chart of any list of facts.

mod charts;
mod readings;

use super::Drawing;
use crate::diagnostic::{Diagnostic, Result};
use crate::perceptron::describe::alt;
use crate::{limits, number};
use readings::Readings;

#[derive(Clone, Debug, PartialEq)]
pub enum X {
    Number(f64),
    Category(String),
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: Option<String>,
    pub points: Vec<(X, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Line,
    Scatter,
    Bar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YScale {
    Linear,
    Log,
}

/// In a line or bar chart, several values of one series at one x are drawn as their mean and range.
pub fn plot(
    series: &[Series],
    kind: Kind,
    x_label: &str,
    y_label: &str,
    y_scale: YScale,
) -> Result<Drawing> {
    check(series, kind, y_scale)?;
    let readings = Readings::new(series, kind);
    let axes = charts::Axes { x_label, y_label, y_scale };
    let mut notes = Vec::new();
    let (name, canvas) = match kind {
        Kind::Line => ("Line chart", charts::lines(&readings, &axes, &mut notes)),
        Kind::Scatter => ("Scatter plot", charts::scatter(&readings, &axes, &mut notes)),
        Kind::Bar => ("Bar chart", charts::bars(&readings, &axes, &mut notes)?),
    };
    if y_scale == YScale::Log {
        notes.push("The vertical scale is logarithmic.".to_owned());
    }
    Ok(Drawing::new(&canvas, alt::plot(name, x_label, y_label, &readings.summaries()), &notes))
}

fn check(series: &[Series], kind: Kind, y_scale: YScale) -> Result<()> {
    let mut points = series.iter().flat_map(|series| &series.points).peekable();
    if points.peek().is_none() {
        return Err(Diagnostic::invalid("there are no points to plot")
            .hint("check that the list has rows, and that they have both columns"));
    }
    if series.len() > limits::PLOT_SERIES {
        return Err(Diagnostic::invalid(format!(
            "this plot has {} series, and the limit is {}",
            number::count(series.len()),
            limits::PLOT_SERIES
        ))
        .hint("give `series` a column with fewer distinct values, or plot fewer rows"));
    }
    if kind == Kind::Bar && y_scale == YScale::Log {
        return Err(Diagnostic::invalid("bars start at zero, which a logarithmic scale lacks")
            .hint("use `kind=\"scatter\"`, or a linear scale"));
    }
    for (x, y) in points {
        if !y.is_finite() || matches!(x, X::Number(x) if !x.is_finite()) {
            return Err(Diagnostic::invalid("a value to plot is not a finite number")
                .hint("leave out the rows that hold it"));
        }
        if y_scale == YScale::Log && *y <= 0.0 {
            let y = number::print(*y);
            return Err(Diagnostic::invalid(format!("a logarithmic scale cannot show {y}"))
                .hint("use a linear scale, or plot only the rows above zero"));
        }
    }
    Ok(())
}
