//! When each of a sweep's seeds had its first clean pass.

use super::Drawing;
use crate::chart::bars::{self, Column};
use crate::chart::draw::{Anchor, Extent, Frame, Ink, Scale, Size, WIDTH, text_width};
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
    let frame = Frame::new(
        Scale::whole(
            "epoch of the first clean pass",
            Extent { low: 0.4, high: (seeds.len() * width) as f64 + 0.6 },
        ),
        Scale::whole("seeds", most.grounded(if own.is_some() { 0.3 } else { 0.12 })),
        Size { gutter: NEVER, ..Size::wide(220.0) },
    );
    let canvas = frame.canvas();
    let slot = frame.across(width as f64) - frame.across(0.0);
    let column = |(bin, &seeds): (usize, &usize)| Column {
        middle: frame.across((bin * width) as f64 + (width as f64 + 1.0) / 2.0),
        slot,
        value: seeds as f64,
        style: Ink::Bar.of(0),
    };
    let mut columns: Vec<Column> = seeds.iter().enumerate().map(column).collect();
    let middle = WIDTH - NEVER / 2.0;
    columns.push(Column {
        middle,
        slot: slot.min(NEVER),
        value: never as f64,
        style: Ink::Bar.muted(),
    });
    let marked = own.map(|epoch| epoch.map_or(seeds.len(), bin));
    if let Some(marked) = marked {
        let column = &mut columns[marked];
        column.style = Ink::Bar.of(1);
        let half = text_width(OWN) / 2.0;
        let label = (column.middle.clamp(frame.left + half, WIDTH - half), frame.top + 8.0);
        let pointer =
            [(column.middle, frame.top + 18.0), (column.middle, frame.down(column.value) - 20.0)];
        canvas.line(&pointer, Ink::Thin.of(1));
        canvas.text(OWN, label, Anchor::Middle, Ink::Label.of(1));
    }
    canvas.line(&[(middle - 26.0, frame.bottom), (middle + 26.0, frame.bottom)], Ink::Axis);
    canvas.text("never", (middle, frame.bottom + 13.0), Anchor::Middle, Ink::Tick);
    bars::columns(&canvas, &frame, &columns);
    columns[seeds.len()].slot = WIDTH;
    bars::label_columns(&canvas, &frame, &columns[..seeds.len()]);
    bars::label_columns(&canvas, &frame, &columns[seeds.len()..]);

    let mut notes = Vec::new();
    notes.extend((width > 1).then(|| format!("Each bar covers {} epochs.", count(width))));
    notes.extend(
        (never > 0).then(|| "“Never” counts the runs that ended without a clean pass.".to_owned()),
    );
    Ok(Drawing::new(&canvas, alt::sweep(sweep, own), &notes))
}
