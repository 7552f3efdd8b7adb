//! Lines and bars, which draw the mean of the values that share an x.

use std::collections::BTreeMap;

use super::notes::{self, Counts};
use super::pool::{self, Moments};
use super::request::{Band, check_count};
use super::rows::Rows;
use crate::chart::{Drawing, Extent, plot};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

pub fn lines(mut rows: Rows, band: Option<Band>) -> Result<Drawing> {
    average(&mut rows, band, ["point", "band"])?;
    Ok(plot::lines(&rows.plot, &rows.tracks))
}

pub fn bars(mut rows: Rows, band: Option<Band>) -> Result<Drawing> {
    average(&mut rows, band, ["bar", "whisker"])?;
    check_lanes(rows.tracks.iter().map(|track| track.items.len()).sum(), "bars")?;
    Ok(plot::bars(&rows.plot, &rows.tracks))
}

pub fn check_lanes(count: usize, things: &str) -> Result<()> {
    check_count(count, limits::PLOT_BARS, things, "use `kind=\"line\"` or `kind=\"scatter\"`")
}

/// Replaces each track's points by their means, and says so. The nouns are for a mean and its band.
fn average(rows: &mut Rows, asked: Option<Band>, [mean, band]: [&str; 2]) -> Result<()> {
    let mut counts = Vec::new();
    let mut quantiles = BTreeMap::new();
    for track in &mut rows.tracks {
        let mut own = Counts::new(track.panel, track.series);
        if track.items.is_sorted_by(|a, b| a.0 < b.0) {
            track.items.iter().for_each(|point| own.push(point.0, 1));
        } else {
            pool::by_x(std::mem::take(&mut track.items), Moments::add, |x, pool| {
                let Moments { count, mean, range, .. } = pool;
                own.push(x, count);
                track.items.push((x, mean.clamp(range.low, range.high)));
                // One value says nothing of a spread, and a band of no width would say that there is none.
                if count == 1 {
                    return;
                }
                let around = |reach: f64| Extent::of([mean - reach, mean, mean + reach]);
                let spread = match asked.unwrap_or(Band::Range) {
                    Band::Range => range,
                    Band::Sd => around(pool.sd()),
                    Band::Interval => {
                        let quantile = quantiles
                            .entry(count)
                            .or_insert_with(|| number::student::reach_of_95((count - 1) as f64));
                        around(*quantile * pool.sd() / (count as f64).sqrt())
                    }
                };
                track.spreads.push((x, spread));
            });
        }
        counts.push(own);
    }
    if rows.tracks.iter().all(|track| track.spreads.is_empty()) {
        return match asked {
            Some(_) => Err(Diagnostic::untrue(format!(
                "there is no {band} to draw, because each {mean} has a single value"
            ))
            .hint("plot the rows of every seed or fold, and not a summary of them")),
            None => Ok(()),
        };
    }
    let meaning = match asked.unwrap_or(Band::Range) {
        Band::Range => "runs from the least to the greatest",
        Band::Sd => "reaches one standard deviation each way",
        Band::Interval => "is the 95% t-interval of that mean",
    };
    let behind = notes::behind(rows, &counts)?;
    rows.plot.notes.push(format!("Each {mean} is the mean of {behind}, and its {band} {meaning}."));
    let fewer = notes::fewer(&rows.plot, &counts, mean == "point");
    rows.plot.notes.extend(fewer.map(|fewer| format!("The mean is over fewer {fewer}.")));
    if counts.iter().any(|own| own.least() == 1) {
        rows.plot.notes.push(format!("A single value has no {band}."));
    }
    Ok(())
}
