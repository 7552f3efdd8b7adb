//! Box plots and histograms, which show how values are spread.

use super::bins::Bins;
use super::means::check_lanes;
use super::notes::{self, Counts};
use super::pool;
use super::request::PlotRequest;
use super::rows::{Rows, measures, some_of};
use super::values::{self, Values};
use crate::chart::plot::{self, Dimension, Distribution, Ruler, Track};
use crate::chart::{Bar, Drawing, Extent, between};
use crate::diagnostic::Result;
use crate::limits;
use crate::number::counted;

/// A box for each value of `x`. Without `x`, or with it alone, there is one for each series.
pub fn boxes(request: &PlotRequest, x: Option<Values>) -> Result<Drawing> {
    let has_groups = x.is_some() && !request.y.is_empty();
    let ys = match &request.x {
        Some(path) if !has_groups => {
            vec![Values::numbers(&request.rows, Some(path), request.log_y)?]
        }
        _ => measures(request, request.log_y)?,
    };
    let x = x.filter(|_| has_groups).unwrap_or_else(|| Values::constant(&request.rows, ""));
    let mut rows = Rows::new(request, x, ys)?;
    let (mut tracks, mut counts, mut boxes) = (Vec::new(), Vec::new(), 0);
    for Track { panel, series, items: points, spreads } in std::mem::take(&mut rows.tracks) {
        let (mut items, mut own) = (Vec::new(), Counts::new(panel, series));
        pool::by_x(points, Vec::push, |x, values| {
            boxes += 1;
            if boxes <= limits::PLOT_BARS {
                own.push(x, values.len());
                items.push(distribution(if has_groups { x } else { series as f64 }, values));
            }
        });
        tracks.push(Track { panel, series, items, spreads });
        counts.push(own);
    }
    check_lanes(boxes, "boxes")?;
    let behind = notes::behind(&rows, &counts)?;
    let mut plot = rows.plot;
    plot.notes.push(format!("Each box stands for {behind}."));
    plot.notes.extend(
        notes::fewer(&plot, &counts, false).map(|fewer| format!("There are fewer {fewer}.")),
    );
    if !has_groups && !plot.series.is_empty() {
        plot.x.ruler = Ruler::Names(plot.series.clone());
    }
    Ok(plot::boxes(&plot, &tracks))
}

/// Quartiles by linear interpolation, as NumPy and R have them, and Tukey's whiskers.
fn distribution(x: f64, mut values: Vec<f64>) -> Distribution {
    let last = values.len() - 1;
    let [lower, median, upper] = [1, 2, 3].map(|quarters| {
        let (rank, share) = (last * quarters / 4, (last * quarters % 4) as f64 / 4.0);
        let (_, &mut at, above) = values.select_nth_unstable_by(rank, f64::total_cmp);
        let next = above.iter().copied().reduce(f64::min).unwrap_or(at);
        between((x, at), (x, next), share).1
    });
    let fences = lower - 1.5 * (upper - lower)..=upper + 1.5 * (upper - lower);
    let inside = values.iter().copied().filter(|value| fences.contains(value));
    let Extent { low, high } = Extent::of(inside.chain([lower, upper]));
    values.retain(|value| !fences.contains(value));
    // The selection above leaves them in an order that is not promised.
    values.sort_unstable_by(f64::total_cmp);
    Distribution { x, five: [low, lower, median, upper, high], outliers: values }
}

/// Of `x`, or of each `y`, or of the items. Names are counted one by one.
pub fn histogram(request: &PlotRequest, x: Option<Values>) -> Result<Drawing> {
    let ys = x.map_or_else(|| measures(request, request.log_x), |x| Ok(vec![x]))?;
    let mut along = ys[0].dimension.clone();
    along.title = request.x_label.clone().unwrap_or(if ys.len() > 1 {
        values::title("value")
    } else {
        along.title
    });
    let rows = Rows::new(request, Values::constant(&request.rows, ""), ys)?;
    let over = notes::over(&rows, None, |_, _| [0.0; 2])?;
    let Rows { mut plot, tracks, .. } = rows;
    let title = request.y_label.clone().unwrap_or_else(|| values::title("count"));
    (plot.x, plot.y) = (along, Dimension { title, ruler: Ruler::Numbers, log: request.log_y });

    let each = |track: &Track| {
        let name = plot
            .name(track.panel, track.series)
            .map_or(String::new(), |name| format!(" for {name}"));
        format!("{}{name}", counted(track.items.len(), "value"))
    };
    let total = match &tracks[..] {
        [first, rest @ ..]
            if !rest.is_empty()
                && rest.iter().all(|track| track.items.len() == first.items.len()) =>
        {
            format!("{} in each group", counted(first.items.len(), "value"))
        }
        _ => some_of(&Vec::from_iter(tracks.iter().map(each))),
    };
    plot.notes.push(format!("The bars count {total}{over}."));

    if let Ruler::Names(names) = &plot.x.ruler {
        check_lanes(names.len() * tracks.len(), "bars")?;
        let tally = |track| {
            count(track, names.len(), |name| name as usize, |name, count| (name as f64, count))
        };
        let tracks: Vec<_> = tracks.iter().map(tally).collect();
        return Ok(plot::bars(&plot, &tracks));
    }
    let fullest = tracks.iter().map(|track| track.items.len()).max().unwrap_or(0) as f64;
    // A little finer than Rice's rule, because rounding the width makes the bins fewer.
    let wanted =
        (3.0 * libm::cbrt(fullest)).clamp(8.0, if plot.panels.len() > 1 { 30.0 } else { 60.0 });
    let bins = Bins::new(
        tracks.iter().flat_map(|track| &track.items).map(|point| point.1),
        wanted,
        &plot.x,
    );
    let bar = |bin, value| Bar { span: bins.span(bin), value };
    let tracks: Vec<_> =
        tracks.iter().map(|track| count(track, bins.count(), |y| bins.of(y), bar)).collect();
    Ok(plot::histogram(&plot, &tracks, bins.whole && matches!(plot.x.ruler, Ruler::Numbers)))
}

/// A track with an item for each of so many bins, made from its number and its count.
fn count<Item>(
    track: &Track,
    bins: usize,
    bin: impl Fn(f64) -> usize,
    item: impl Fn(usize, f64) -> Item,
) -> Track<Item> {
    let mut counts = vec![0usize; bins];
    track.items.iter().for_each(|point| counts[bin(point.1)] += 1);
    let items = counts.into_iter().enumerate().map(|(bin, count)| item(bin, count as f64));
    Track { panel: track.panel, series: track.series, items: items.collect(), spreads: Vec::new() }
}
