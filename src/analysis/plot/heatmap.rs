//! Heat maps: the mean of `z` in each cell, or else the number of rows.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bins::Bins;
use super::notes;
use super::pool::Moments;
use super::request::{PlotRequest, check_count};
use super::rows::{Rows, some_of};
use super::values::{self, Values};
use crate::chart::Drawing;
use crate::chart::plot::{self, Dimension, Ruler, Tile};
use crate::diagnostic::Result;
use crate::limits;
use crate::number::{count, counted, hash_key};

/// Numbers with more different values than this are put in bins.
const LEVELS: usize = 100;
const BINS: f64 = 40.0;

/// One direction of the grid.
struct Side {
    dimension: Dimension,
    /// Each row's cell along it, or NaN.
    cells: Vec<f64>,
    /// Where the values are not each a cell of their own.
    bins: Option<Bins>,
}

/// The different numbers or dates, from the least, if there are few and they are settings rather than measurements.
fn levels(values: &[f64]) -> Option<Vec<f64>> {
    let (mut seen, mut levels) = (FxHashMap::default(), Vec::new());
    for &value in values.iter().filter(|value| !value.is_nan()) {
        seen.entry(hash_key(value + 0.0)).or_insert_with(|| levels.push(value + 0.0));
        if levels.len() > LEVELS {
            return None;
        }
    }
    levels.sort_by(f64::total_cmp);
    let are_whole = levels.iter().all(|level| level.fract() == 0.0);
    (are_whole || levels.len() <= 12 || levels.len() * 2 <= values.len()).then_some(levels)
}

impl Side {
    fn new(Values { mut dimension, numbers }: Values) -> Self {
        let place = |cell: &dyn Fn(f64) -> usize| {
            numbers
                .iter()
                .map(|&value| if value.is_nan() { value } else { cell(value) as f64 })
                .collect()
        };
        if matches!(dimension.ruler, Ruler::Names(_)) {
            return Self { dimension, cells: Arc::unwrap_or_clone(numbers), bins: None };
        }
        if let Some(levels) = levels(&numbers) {
            dimension.ruler =
                Ruler::Names(levels.iter().map(|&level| dimension.print(level)).collect());
            dimension.log = false;
            let cells = place(&|value| levels.partition_point(|&level| level < value));
            return Self { dimension, cells, bins: None };
        }
        let wanted = (numbers.len() as f64).sqrt().clamp(8.0, BINS);
        let bins =
            Bins::new(numbers.iter().copied().filter(|value| !value.is_nan()), wanted, &dimension);
        Self { dimension, cells: place(&|value| bins.of(value)), bins: Some(bins) }
    }

    fn names(&self) -> &[String] {
        if let Ruler::Names(names) = &self.dimension.ruler { names } else { &[] }
    }

    fn count(&self) -> usize {
        self.bins.as_ref().map_or(self.names().len(), Bins::count)
    }

    fn span(&self, cell: usize) -> [f64; 2] {
        self.bins.as_ref().map_or([cell as f64 - 0.5, cell as f64 + 0.5], |bins| bins.span(cell))
    }

    fn name(&self, cell: usize) -> String {
        let [from, to] = self.span(cell);
        let Dimension { title, .. } = &self.dimension;
        match self.names().get(cell) {
            Some(name) => format!("{title} {name}"),
            None => {
                format!("{title} {} to {}", self.dimension.print(from), self.dimension.print(to))
            }
        }
    }

    /// Moves each row to its name's position among `names`, which has all of its own.
    fn rename(&mut self, names: &[String]) {
        let moved: Vec<_> =
            self.names().iter().map(|own| names.iter().position(|name| name == own)).collect();
        for cell in self.cells.iter_mut().filter(|cell| !cell.is_nan()) {
            *cell = moved[*cell as usize].unwrap_or_default() as f64;
        }
        self.dimension.ruler = Ruler::Names(names.to_vec());
    }
}

/// Where two sides have mostly the same names, as true and predicted classes do, gives both all of
/// them in one order, so that the diagonal is where they agree.
fn align(x: &mut Side, y: &mut Side) {
    let all: BTreeSet<&String> = x.names().iter().chain(y.names()).collect();
    let shared = x.names().len() + y.names().len() - all.len();
    if shared * 2 <= x.names().len().min(y.names().len()) || x.bins.is_some() || y.bins.is_some() {
        return;
    }
    let mut names: Vec<String> = all.into_iter().cloned().collect();
    let number = |name: &String| name.replace('−', "-").parse::<f64>().unwrap_or(f64::INFINITY);
    names.sort_by(|a, b| number(a).total_cmp(&number(b)));
    x.rename(&names);
    y.rename(&names);
}

pub fn heatmap(request: &PlotRequest, x: Values, y: &str) -> Result<Drawing> {
    let y = Values::read(&request.rows, y, request.log_y)?;
    let z = request
        .z
        .as_deref()
        .map(|path| Values::numbers(&request.rows, Some(path), false))
        .transpose()?;
    // A row without `z` is left out, as one without `y` is.
    let mut kept = y.clone();
    if let Some(z) = z.as_ref().filter(|z| z.numbers.iter().any(|value| value.is_nan())) {
        let both = y.numbers.iter().zip(z.numbers.iter());
        kept.numbers =
            Arc::new(both.map(|(&y, z)| if z.is_nan() { f64::NAN } else { y }).collect());
    }
    let mut rows = Rows::new(request, x.clone(), vec![kept])?;
    rows.tracks.clear();
    let (x_identity, y_identity) = (x.identity(), y.identity());
    let (mut x, mut y) =
        (Side::new(x.labelled(&request.x_label)), Side::new(y.labelled(&request.y_label)));
    let panels = rows.plot.panels.len().max(1);
    let check = |cells| {
        check_count(cells, limits::PLOT_CELLS, "cells", "use columns with fewer different values")
    };
    check(x.count() * y.count() * panels)?;
    if z.is_none() {
        align(&mut x, &mut y);
    }
    let (across, down) = (x.count(), y.count());
    check(across * down * panels)?;

    let (mut pools, mut data) = (vec![Moments::default(); panels * down * across], rows.plot.data);
    rows.visit(|row, panel, point| {
        let pool =
            &mut pools[(panel * down + y.cells[row] as usize) * across + x.cells[row] as usize];
        match &z {
            Some(z) => {
                pool.add(z.numbers[row]);
                data.add([panel as f64, x_identity(point.0), y_identity(point.1), z.numbers[row]]);
            }
            None => pool.count += 1,
        }
        true
    });
    let place = |cell: usize| (cell / across / down, cell % across, cell / across % down);
    // A count of none is a value between names. Among bins, it is better seen as a gap.
    let shows_empty = z.is_none() && x.bins.is_none() && y.bins.is_none();
    let tile = |(cell, pool): (usize, &Moments)| {
        let (panel, column, row) = place(cell);
        let value = if z.is_some() { pool.mean } else { pool.count as f64 };
        (pool.count > 0 || shows_empty).then(|| Tile {
            panel,
            x: x.span(column),
            y: y.span(row),
            value,
        })
    };
    let tiles: Vec<Tile> = pools.iter().enumerate().filter_map(tile).collect();

    let over = notes::over(&rows, None, |row, _| [x.cells[row], y.cells[row]])?;
    let most = pools.iter().map(|pool| pool.count).max().unwrap_or(0);
    let mut plot = rows.plot;
    let name = |(cell, pool): (usize, &Moments)| {
        let (panel, column, row) = place(cell);
        let panel = plot.panels.get(panel).map_or(String::new(), |name| format!(" in {name}"));
        format!("at {} with {}{panel} ({})", x.name(column), y.name(row), count(pool.count))
    };
    let fewer =
        pools.iter().enumerate().filter(|(_, pool)| z.is_some() && (1..most).contains(&pool.count));
    let fewer: Vec<String> = fewer.map(name).collect();
    if z.is_none() {
        let total = counted(pools.iter().map(|pool| pool.count).sum(), "row");
        plot.notes.push(format!("The cells count {total}{over}."));
    } else if most > 1 {
        let up_to = if fewer.is_empty() { "" } else { "up to " };
        plot.notes
            .push(format!("Each cell is the mean of {up_to}{}{over}.", counted(most, "value")));
    }
    plot.notes.extend(
        (!fewer.is_empty()).then(|| format!("The mean is over fewer {}.", some_of(&fewer))),
    );
    plot.notes.extend((tiles.len() < pools.len()).then(|| "A blank cell has no value.".to_owned()));
    (plot.x, plot.y, plot.data) = (x.dimension, y.dimension, data);
    Ok(plot::heatmap(&plot, &values::title(request.z.as_deref().unwrap_or("rows")), &tiles))
}
