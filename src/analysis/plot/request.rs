//! The arguments of `plot`, and which of them go together.

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::facts::List;
use crate::number;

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlotKind {
    Line,
    Scatter,
    Bar,
    Histogram,
    Box,
    Heatmap,
}

#[derive(Clone, Copy)]
pub enum Band {
    Range,
    Sd,
    Interval,
}

pub const KINDS: [(&str, PlotKind); 6] = [
    ("line", PlotKind::Line),
    ("scatter", PlotKind::Scatter),
    ("bar", PlotKind::Bar),
    ("histogram", PlotKind::Histogram),
    ("box", PlotKind::Box),
    ("heatmap", PlotKind::Heatmap),
];
pub const BANDS: [(&str, Band); 3] =
    [("range", Band::Range), ("sd", Band::Sd), ("interval", Band::Interval)];

pub fn choose<T: Copy>(
    word: &Option<String>,
    noun: &str,
    known: &[(&str, T)],
) -> Result<Option<T>> {
    let Some(word) = word else { return Ok(None) };
    let found = known.iter().find(|entry| entry.0 == word).ok_or_else(|| {
        let words: Vec<&str> = known.iter().map(|entry| entry.0).collect();
        Diagnostic::invalid(format!("there is no \"{word}\" {noun}")).hint(suggest(word, &words))
    })?;
    Ok(Some(found.1))
}

/// Refuses an argument that this kind would ignore. `named` says that `x` holds names.
pub fn check_arguments(request: &PlotRequest, kind: PlotKind, named: bool) -> Result<()> {
    use PlotKind::{Bar, Box, Heatmap, Histogram, Line};
    let PlotRequest { x, y, z, series, band, log_x, log_y, .. } = request;
    let refusals = [
        (
            z.is_some() && kind != Heatmap,
            "`z` goes with `kind=\"heatmap\"`",
            "to tell groups apart, use `series` or `facet`",
        ),
        (
            band.is_some() && ![Line, Bar].contains(&kind),
            "`band` goes with lines and bars, which draw means",
            "leave it out, or use `kind=\"line\"`",
        ),
        (
            *log_y && (kind == Bar || (kind == Histogram && named)),
            "bars start at zero, which a logarithmic scale lacks",
            "use `kind=\"scatter\"`, or a linear scale",
        ),
        (
            *log_x && [Bar, Box].contains(&kind),
            "bars and boxes are evenly spaced, so they take no `log_x`",
            "leave it out, or use `kind=\"line\"`",
        ),
        (
            kind == Histogram && x.is_some() && !y.is_empty(),
            "a histogram counts the values of `x` or of `y`, and here both are given",
            "write `plot(rows, x=\"loss\", kind=\"histogram\")`",
        ),
        (
            kind == Heatmap && series.is_some(),
            "a heat map has no series",
            "use `facet` for a map of each group",
        ),
    ];
    match refusals.into_iter().find(|refusal| refusal.0) {
        Some((_, message, hint)) => Err(Diagnostic::invalid(message).hint(hint)),
        None => Ok(()),
    }
}

/// Refuses a plot that needs more of something than can be read.
pub fn check_count(count: usize, limit: usize, things: &str, hint: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let [count, limit] = [count, limit].map(number::count);
    Err(Diagnostic::invalid(format!("this plot has {count} {things}, and the limit is {limit}"))
        .hint(hint))
}
