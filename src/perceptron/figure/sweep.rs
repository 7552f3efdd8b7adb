//! When each of a sweep's seeds had its first clean pass.

use super::Drawing;
use crate::chart::{
    Anchor, Bar, Chart, Direction, Extent, Fingerprint, Ink, Scale, Size, WIDTH, bars, text_width,
};
use crate::diagnostic::Result;
use crate::number::count;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::{Run, Sweep};

const MOST_BARS: usize = 40;
/// The room on the right for the seeds that never had a clean pass.
const NEVER: f64 = 62.0;
const OWN: &str = "this run";

/// `own` is a run to mark among the seeds.
pub fn sweep(sweep: &Sweep, own: Option<&Run>) -> Result<Drawing> {
    let clean = || sweep.runs.iter().filter_map(|run| run.converged_epoch);
    let own = own.map(Run::converged_epoch);
    let longest = sweep.runs.iter().map(|run| run.epoch_count).max();
    let last = clean().chain(own.flatten()).max().or(longest).unwrap_or(1).max(3);
    let width = last.div_ceil(MOST_BARS);
    let bin = |epoch: usize| (epoch - 1) / width;
    let mut seeds = vec![0; bin(last) + 1];
    clean().for_each(|epoch| seeds[bin(epoch)] += 1);
    let never = sweep.runs.len() - clean().count();

    let most = Extent::of(seeds.iter().chain([&never]).map(|&seeds| seeds as f64));
    let chart = Chart::new(
        Scale::whole(
            "epoch of the first clean pass",
            Extent { low: 0.4, high: (seeds.len() * width) as f64 + 0.6 },
        ),
        Scale::whole("seeds", most.grounded(if own.is_some() { 0.3 } else { 0.12 })),
        Size { gutter: NEVER, ..Size::wide(220.0) },
    );
    let bar = |(bin, &seeds): (usize, &usize)| Bar {
        span: [bin, bin + 1].map(|edge| (edge * width) as f64 + 0.5),
        value: seeds as f64,
    };
    let counted: Vec<Bar> = seeds.iter().enumerate().map(bar).collect();
    let annex = chart.annex("never", NEVER - 10.0);
    let slot = (chart.breadth(Direction::Upright, counted[0].span) / (NEVER - 10.0)).min(1.0);
    let unfinished = Bar::centred(0.0, slot, never as f64);
    chart.bars(Direction::Upright, &counted, Ink::Bar.of(0));
    annex.bars(Direction::Upright, &[unfinished], Ink::Bar.muted());
    if let Some(epoch) = own {
        let (holder, bar) =
            epoch.map_or((&annex, unfinished), |epoch| (&chart, counted[bin(epoch)]));
        holder.bars(Direction::Upright, &[bar], Ink::Bar.of(1));
        let ((across, down), half) =
            (holder.place((bar.middle(), bar.value)), text_width(OWN) / 2.0);
        chart.canvas.line(&[(across, chart.top + 18.0), (across, down - 20.0)], Ink::Thin.of(1));
        let label = (across.clamp(chart.left + half, WIDTH - half), chart.top + 8.0);
        chart.canvas.text(OWN, label, Anchor::Middle, Ink::Label.of(1));
    }
    bars::label_ends(&chart, &counted);
    bars::label_ends(&annex, &[Bar::centred(0.0, 2.0, never as f64)]);

    let epoch = |epoch: Option<usize>| epoch.unwrap_or(0) as f64;
    let mut data = Fingerprint::default().with("own", own.map(epoch));
    sweep.runs.iter().for_each(|run| data.add([epoch(run.converged_epoch)]));
    let mut notes = Vec::new();
    notes.extend((width > 1).then(|| format!("Each bar covers {} epochs.", count(width))));
    notes.extend(
        (never > 0).then(|| "“Never” counts the runs that ended without a clean pass.".to_owned()),
    );
    Ok(Drawing::new(&chart.canvas, alt::sweep(sweep, own), &notes, &data))
}
