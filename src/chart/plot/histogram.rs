//! How many values fall in each bin.

use super::{Plot, Track, alt};
use crate::chart::key::Sample;
use crate::chart::{Bar, Direction, Drawing, Extent, Ink, Scale, Size};
use crate::number;

/// Where bars stand on a logarithmic scale, so that a count of one still shows.
const LOG_BASE: f64 = 0.6;

/// Each track has a bar for every bin, in order. `whole` says that only whole numbers were counted.
pub fn histogram(plot: &Plot, tracks: &[Track<Bar>], whole: bool) -> Drawing {
    let mut x = plot.x.scale(tracks[0].items.iter().flat_map(|bar| bar.span), 0.01);
    if whole {
        x = Scale::whole(&x.title, x.extent);
    }
    let counts = Extent::of(tracks.iter().flat_map(|track| &track.items).map(|bar| bar.value));
    let (y, base) = if plot.y.log {
        let counts = Extent::of([LOG_BASE, counts.high * 1.5]);
        (Scale::logarithmic(&plot.y.title, counts, 0.0), LOG_BASE)
    } else {
        (Scale::whole(&plot.y.title, counts.grounded(0.06)), 0.0)
    };
    let charts = plot.charts((x, y), Size::wide(plot.height()), Some(Sample::Block));
    for Track { panel, series, items, .. } in tracks {
        let chart = &charts[*panel];
        let bars: Vec<Bar> = items.iter().copied().filter(|bar| bar.value > 0.0).collect();
        if plot.series.len() <= 1 {
            chart.histogram(Direction::Upright, (&bars, base), 0.5, Ink::Bar.of(0));
            continue;
        }
        // Series overlap, so each is pale, inside an outline that nothing hides.
        chart.histogram(Direction::Upright, (&bars, base), 0.0, Ink::Band.of(*series));
        for run in bars.chunk_by(|a, b| a.span[1] == b.span[0]) {
            let tops = run.iter().flat_map(|bar| bar.span.map(|x| (x, bar.value)));
            let feet = [run[0].span[0], run[run.len() - 1].span[1]].map(|x| (x, base));
            let outline: Vec<_> = [feet[0]].into_iter().chain(tops).chain([feet[1]]).collect();
            chart.line(&outline, Ink::Outline.of(*series).dashed(*series));
        }
    }
    let opening = format!("Histogram of {}.", alt::short(&plot.x.title));
    let alt = alt::each(plot, opening, tracks, |track| {
        let [_, fullest] = alt::least_and_greatest(&track.items, |bar| bar.value);
        let total: f64 = track.items.iter().map(|bar| bar.value).sum();
        format!(
            "fullest bar, from {} to {}, holds {} of {}",
            plot.x.print(fullest.span[0]),
            plot.x.print(fullest.span[1]),
            number::count(fullest.value as usize),
            number::counted(total as usize, "value")
        )
    });
    let notes =
        (plot.series.len() > 1).then(|| "The series overlap, and are not stacked.".to_owned());
    plot.finish(&charts, alt, notes.as_slice())
}
