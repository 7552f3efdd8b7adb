//! `plot`: any list of facts as a chart.

use crate::chart::{self, Drawing, Kind, Series, X, YScale};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::List;

/// The arguments of `plot`, as the write-up gave them.
#[derive(Clone)]
pub struct PlotRequest {
    pub rows: List,
    pub x: Option<String>,
    pub y: Vec<String>,
    pub z: Option<String>,
    pub series: Option<String>,
    pub facet: Option<String>,
    pub kind: Option<String>,
    pub band: Option<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    pub log_x: bool,
    pub log_y: bool,
}

/// Without `x`, items are numbered from 1. Without `y`, they are the numbers to plot; with several, each is a series.
pub fn plot(request: &PlotRequest) -> Result<Drawing> {
    let PlotRequest { rows, x, y, series, .. } = request;
    if rows.is_empty() {
        return Err(Diagnostic::untrue("the list for this plot is empty")
            .hint("check what selects its rows, or put it inside an `if`"));
    }
    let column = |path: &Option<String>| path.as_ref().map(|path| rows.column(path)).transpose();
    let (xs, names) = (column(x)?, column(series)?);
    let is_numeric =
        xs.as_ref().is_none_or(|xs| (0..xs.len()).all(|row| xs.get(row).as_f64().is_some()));
    let mut all: Vec<Series> = Vec::new();
    for path in y.iter().map(|path| Some(path.as_str())).chain(y.is_empty().then_some(None)) {
        for (row, &value) in rows.numbers(path)?.iter().enumerate() {
            let name = names.as_ref().map(|names| names.get(row).print()).transpose()?;
            let own = path.filter(|_| y.len() > 1).map(str::to_owned);
            let name = name.into_iter().chain(own).reduce(|name, own| format!("{name}, {own}"));
            let x = match &xs {
                None => X::Number((row + 1) as f64),
                Some(xs) if is_numeric => X::Number(xs.get(row).number()?),
                Some(xs) => X::Category(xs.get(row).print()?),
            };
            match all.iter_mut().find(|series| series.name == name) {
                Some(series) => series.points.push((x, value)),
                None => all.push(Series { name, points: vec![(x, value)] }),
            }
        }
    }
    let kind = match request.kind.as_deref() {
        None if !is_numeric => Kind::Bar,
        None | Some("line") => Kind::Line,
        Some("scatter") => Kind::Scatter,
        Some("bar") => Kind::Bar,
        Some(other) => {
            return Err(Diagnostic::invalid(format!("there is no \"{other}\" plot"))
                .hint(suggest(other, &["line", "scatter", "bar"])));
        }
    };
    let label = |given: &Option<String>, path: &str| {
        given.clone().unwrap_or_else(|| path.replace(['_', '.'], " "))
    };
    chart::plot(
        &all,
        kind,
        &label(&request.x_label, x.as_deref().unwrap_or("item")),
        &label(&request.y_label, if let [only] = &y[..] { only } else { "value" }),
        if request.log_y { YScale::Log } else { YScale::Linear },
    )
}
