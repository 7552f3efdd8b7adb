//! `plot`: any list of facts as a chart. This reads and pools the rows, and `chart::plot` draws them.

mod bins;
mod distribution;
mod heatmap;
mod means;
mod notes;
mod pool;
mod request;
mod rows;
mod values;

pub use request::PlotRequest;

use crate::chart::Drawing;
use crate::chart::plot::{self, Ruler};
use crate::diagnostic::{Diagnostic, Result};
use request::{BANDS, KINDS, PlotKind, check_arguments, choose};
use rows::Rows;
use values::Values;

/// Without `x`, items are numbered from 1. Without `y`, they are the numbers to plot; with several, each is a series.
pub fn plot(request: &PlotRequest) -> Result<Drawing> {
    let kind = choose(&request.kind, "plot", &KINDS)?;
    let band = choose(&request.band, "band", &BANDS)?;
    if request.rows.is_empty() {
        return Err(Diagnostic::untrue("the list for this plot is empty")
            .hint("check what selects its rows, or put it inside an `if`"));
    }
    let x = request
        .x
        .as_deref()
        .map(|path| Values::read(&request.rows, path, request.log_x))
        .transpose()?;
    let named = x.as_ref().is_some_and(|x| matches!(x.dimension.ruler, Ruler::Names(_)));
    let usual = if named { PlotKind::Bar } else { PlotKind::Line };
    let kind = kind.unwrap_or(if request.z.is_some() { PlotKind::Heatmap } else { usual });
    check_arguments(request, kind, named)?;
    match kind {
        PlotKind::Scatter => {
            let Rows { plot, tracks, .. } = Rows::read(request, x)?;
            Ok(plot::scatter(&plot, &tracks))
        }
        PlotKind::Line => means::lines(Rows::read(request, x)?, band),
        PlotKind::Bar => means::bars(Rows::read(request, x)?, band),
        PlotKind::Box => distribution::boxes(request, x),
        PlotKind::Histogram => distribution::histogram(request, x),
        PlotKind::Heatmap => match (x, &request.y[..]) {
            (Some(x), [y]) => heatmap::heatmap(request, x, y),
            _ => Err(Diagnostic::invalid("a heat map needs one column for `x` and one for `y`")
                .hint("write `plot(rows, x=\"rate\", y=\"depth\", z=\"loss\", kind=\"heatmap\")`")),
        },
    }
}
