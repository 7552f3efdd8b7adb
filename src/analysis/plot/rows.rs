//! The rows of a list as the points of a plot's tracks.

use std::sync::Arc;

use super::request::{PlotRequest, check_count};
use super::values::{Names, Values, title};
use crate::chart::Fingerprint;
use crate::chart::plot::{Dimension, Plot, Ruler, Track};
use crate::diagnostic::{Diagnostic, Result};
use crate::number::{count, counted};
use crate::{limits, text};

/// Longer lists in a note end in a count of the rest.
const LISTED: usize = 4;

/// Every row that has something to draw.
pub struct Rows<'a> {
    pub plot: Plot,
    /// Their points are in the order of the rows.
    pub tracks: Vec<Track>,
    pub request: &'a PlotRequest,
    x: Values,
    ys: Vec<Values>,
    series: Names,
    facets: Names,
}

impl<'a> Rows<'a> {
    /// With the request's `y`, along `x` or else along the rows' numbers.
    pub fn read(request: &'a PlotRequest, x: Option<Values>) -> Result<Self> {
        let x = x.unwrap_or_else(|| Values {
            dimension: Dimension {
                title: title("item"),
                ruler: Ruler::Numbers,
                log: request.log_x,
            },
            numbers: Arc::new((1..=request.rows.len()).map(|row| row as f64).collect()),
        });
        Self::new(request, x, measures(request, request.log_y)?)
    }

    /// With several `ys`, each is a series.
    pub fn new(request: &'a PlotRequest, x: Values, ys: Vec<Values>) -> Result<Self> {
        let PlotRequest { rows, series, facet, .. } = request;
        let series = Names::read(rows, series.as_deref(), limits::PLOT_SERIES, "series")?;
        let facets = Names::read(rows, facet.as_deref(), limits::PLOT_PANELS, "panels")?;
        let columns = if ys.len() > 1 { &request.y[..] } else { &[] };
        let names: Vec<String> = match (&series.names[..], columns) {
            (names, []) | ([], names) => names.to_vec(),
            (groups, _) => {
                let named = |group| columns.iter().map(move |column| format!("{group}, {column}"));
                groups.iter().flat_map(named).collect()
            }
        };
        check_count(names.len(), limits::PLOT_SERIES, "series", "give `y` fewer columns")?;
        let mut y = ys[0].dimension.clone();
        y.title =
            request.y_label.clone().unwrap_or(if ys.len() > 1 { title("value") } else { y.title });
        let x = x.labelled(&request.x_label);
        let plot = Plot {
            x: x.dimension.clone(),
            y,
            series: names,
            panels: facets.names.clone(),
            notes: Vec::new(),
            data: Fingerprint::default(),
        };
        let mut read = Self { plot, tracks: Vec::new(), request, x, ys, series, facets };
        read.gather()?;
        Ok(read)
    }

    /// Calls `visit` with each row that has a point, the number of its track, and the point, until that says to stop.
    pub fn visit(&self, mut visit: impl FnMut(usize, usize, (f64, f64)) -> bool) {
        let (groups, columns) = (self.series.count(), self.ys.len());
        for (column, values) in self.ys.iter().enumerate() {
            for (row, (&x, &y)) in self.x.numbers.iter().zip(values.numbers.iter()).enumerate() {
                if let (Some(panel), Some(group)) = (self.facets.get(row), self.series.get(row))
                    && !x.is_nan()
                    && !y.is_nan()
                    && !visit(row, (panel * groups + group) * columns + column, (x + 0.0, y))
                {
                    return;
                }
            }
        }
    }

    fn gather(&mut self) -> Result<()> {
        let (series, columns) = (self.plot.series.len().max(1), self.ys.len());
        let mut all = vec![Vec::new(); self.facets.count() * series];
        let share = self.request.rows.len() * columns / all.len();
        all.iter_mut().for_each(|points| points.reserve(share));
        self.visit(|_, track, point| {
            all[track].push(point);
            true
        });
        let mut drawn = vec![0; columns];
        let (x_identity, y_identity) = (self.x.identity(), self.ys[0].identity());
        let mut present = vec![false; series];
        for (track, items) in all.into_iter().enumerate().filter(|track| !track.1.is_empty()) {
            let (panel, series) = (track / series, track % series);
            let name = Fingerprint::name(&self.plot.name(panel, series).unwrap_or_default());
            items
                .iter()
                .for_each(|&(x, y)| self.plot.data.add([name, x_identity(x), y_identity(y)]));
            (drawn[track % columns], present[series]) =
                (drawn[track % columns] + items.len(), true);
            self.tracks.push(Track { panel, series, items, spreads: Vec::new() });
        }
        if let Some(column) = drawn.iter().position(|&points| points == 0) {
            let name =
                self.request.y.get(column).map_or(String::new(), |path| format!(" `{path}` and"));
            return Err(Diagnostic::untrue(format!(
                "there are no points to plot: no row has{name} every other value that a point needs"
            ))
            .hint("check that the columns are filled in the same rows"));
        }
        self.plot.notes.extend(left_out(&self.request.y, &drawn, self.request.rows.len()));
        let absent: Vec<_> = self
            .plot
            .series
            .iter()
            .zip(&present)
            .filter(|named| !named.1)
            .map(|named| named.0.clone())
            .collect();
        if !absent.is_empty() {
            self.plot.notes.push(format!("There is no value for {}.", some_of(&absent)));
        }
        Ok(())
    }
}

/// The columns of numbers that `y` names, or else the items.
pub fn measures(request: &PlotRequest, log: bool) -> Result<Vec<Values>> {
    let paths = request.y.iter().map(|path| Some(path.as_str()));
    let paths = paths.chain(request.y.is_empty().then_some(None));
    paths.map(|path| Values::numbers(&request.rows, path, log)).collect()
}

pub fn some_of(items: &[String]) -> String {
    text::some_of(items.to_vec(), LISTED).unwrap_or_default()
}

/// `drawn` has the number of points from each of the `columns`.
fn left_out(columns: &[String], drawn: &[usize], rows: usize) -> Option<String> {
    if drawn.iter().all(|&points| points == rows) {
        return None;
    }
    if let [points] = drawn {
        let (lacking, verb) = (rows - points, if rows - points == 1 { "is" } else { "are" });
        return Some(format!(
            "Of {}, {} {verb} left out for want of a value.",
            counted(rows, "row"),
            count(lacking)
        ));
    }
    let each = columns
        .iter()
        .zip(drawn)
        .map(|(column, &points)| format!("{column} has {}", count(points)));
    Some(format!(
        "A series skips the rows where it has no value: of {}, {}.",
        counted(rows, "row"),
        some_of(&each.collect::<Vec<_>>())
    ))
}
