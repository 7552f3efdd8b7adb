//! A run, epoch by epoch.

use super::Drawing;
use crate::chart::bars::{self, Column};
use crate::chart::draw::{Curve, Envelope, Extent, Frame, Ink, Scale, Shape, Size, Space};
use crate::chart::key::{self, Entry};
use crate::diagnostic::Result;
use crate::number::count;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Run;
use crate::perceptron::geometry::Line;

const HEIGHT: f64 = 210.0;
/// Up to this many epochs get a bar or a mark each.
const FEW_EPOCHS: usize = 30;
/// Weights with a colour and a name, and those drawn at all.
const NAMED_WEIGHTS: usize = 5;
const DRAWN_WEIGHTS: usize = 20;
/// How many parts a jagged curve is averaged over: fewer where curves cross each other.
const MISTAKE_PARTS: usize = 110;
const WEIGHT_PARTS: usize = 24;

/// The line before any update.
pub fn start(run: &Run) -> Result<Line> {
    if run.mistakes() == 0 { run.line_after(0) } else { Ok(run.step(0)?.before) }
}

pub fn mistakes(run: &Run) -> Result<Drawing> {
    let epochs = run.epoch_count();
    let counts = run
        .mistakes_by_epoch()
        .enumerate()
        .map(|(index, count)| (index as f64 + 1.0, count as f64));
    let frame = Frame::new(
        Scale::whole(
            "epoch",
            Extent { low: 0.4, high: (epochs as f64 + 0.6).max(epochs as f64 * 1.02) },
        ),
        Scale::whole("mistakes", Extent::of(counts.clone().map(|point| point.1)).grounded(0.12)),
        Size { width: 180.0 + 50.0 * epochs as f64, ..Size::wide(HEIGHT) },
    );
    let canvas = frame.canvas();
    let mut notes = Vec::new();
    if epochs <= FEW_EPOCHS {
        let slot = frame.across(1.0) - frame.across(0.0);
        let column = |(epoch, value)| Column {
            middle: frame.across(epoch),
            slot,
            value,
            style: Ink::Bar.of(0),
        };
        let columns: Vec<Column> = counts.map(column).collect();
        bars::columns(&canvas, &frame, &columns);
        bars::label_columns(&canvas, &frame, &columns);
    } else {
        let curve = Envelope::across(&frame, counts).curve(MISTAKE_PARTS);
        let places = curve.draw(&canvas, &frame, Ink::Line.of(0));
        notes = Curve::notes([&curve].into_iter());
        if let Some(epoch) = run.converged_epoch() {
            let (end, mut space) = (places[places.len() - 1], Space::new(&frame));
            places.windows(2).for_each(|pair| space.take_line(pair[0], pair[1]));
            canvas.mark(end, Shape::Circle, 3.5, Ink::Mark);
            let label = format!("none at epoch {}", count(epoch));
            space.label(&canvas, (&label, Ink::Label.into()), (&[end], 9.0), |_| 0.0);
        }
    }
    Ok(Drawing::new(&canvas, alt::mistakes(run), &notes))
}

pub fn weights(run: &Run) -> Result<Drawing> {
    let (epochs, names) = (run.epoch_count(), &run.data().feature_names);
    let (first, last) = (start(run)?, run.line_after(epochs - 1)?);
    let mut drawn: Vec<usize> = (0..names.len()).collect();
    drawn.sort_by(|&a, &b| last.weights[b].abs().total_cmp(&last.weights[a].abs()));
    drawn.truncate(DRAWN_WEIGHTS);
    let named = drawn.len().min(NAMED_WEIGHTS);
    drawn[..named].sort_unstable();

    // The bias is curve 0, and the named weights follow it.
    let mut envelopes = vec![Envelope::default(); drawn.len() + 1];
    for epoch in 0..=epochs {
        let line = if epoch == 0 { first.clone() } else { run.line_after(epoch - 1)? };
        let values = std::iter::once(line.bias).chain(drawn.iter().map(|&at| line.weights[at]));
        for (envelope, value) in envelopes.iter_mut().zip(values) {
            envelope.push(epoch as f64 / epochs as f64, (epoch as f64, value));
        }
    }
    let curves = envelopes.iter().map(|envelope| envelope.curve(WEIGHT_PARTS));
    let curves: Vec<Curve> =
        curves.map(|curve| if names.len() > 2 { curve.without_band() } else { curve }).collect();
    let points = curves.iter().flat_map(|curve| curve.line.iter().chain(&curve.band));

    let is_plain = |at: usize| names[at] == format!("x{}", at + 1);
    let label = |&at: &usize| {
        if names.len() <= 2 || is_plain(at) { format!("w{}", at + 1) } else { names[at].clone() }
    };
    let labels: Vec<String> =
        ["bias".to_owned()].into_iter().chain(drawn[..named].iter().map(label)).collect();
    let frame = Frame::new(
        Scale::whole("epoch", Extent::of([0.0, epochs as f64]).padded(0.01)),
        Scale::linear("value", Extent::of(points.map(|point| point.1)).with(0.0).padded(0.06)),
        key::size(labels.iter().map(String::as_str), HEIGHT + 30.0),
    );
    let canvas = frame.canvas();
    let mut entries = Vec::new();
    for (index, curve) in curves.iter().enumerate().rev() {
        let Some(name) = labels.get(index) else {
            canvas.line(&frame.places(&curve.line), Ink::Axis.muted());
            continue;
        };
        let (style, shape) = match index {
            0 => (Ink::Line.muted().dashed(1), Shape::Diamond),
            _ => (Ink::Line.of(index - 1), Shape::of(index - 1)),
        };
        let places = curve.draw(&canvas, &frame, style);
        for &place in places.iter().filter(|_| epochs <= FEW_EPOCHS) {
            canvas.mark(place, shape, 3.3, style.with(Ink::Mark));
        }
        entries.push(Entry { name, end: places[places.len() - 1], style, shape: None });
    }
    key::draw(&canvas, &frame, &entries);

    let mut notes =
        vec!["Values are those at the end of each epoch, and epoch 0 is the start.".to_owned()];
    if names.len() <= 2 {
        let renamed = (0..names.len()).filter(|&at| !is_plain(at));
        notes.extend(renamed.map(|at| format!("w{} is the weight of {}.", at + 1, names[at])));
    }
    if names.len() > named {
        let others = if drawn.len() < names.len() {
            format!("the next {} of {}", drawn.len() - named, count(names.len()))
        } else {
            "the rest".to_owned()
        };
        notes.push(format!(
            "The {named} weights that end largest in size are named, and grey lines show {others}."
        ));
    }
    notes.extend(Curve::notes(curves.iter()));
    let moves: Vec<_> = labels
        .iter()
        .zip(&curves)
        .map(|(name, Curve { line, .. })| (name.as_str(), line[0].1, line[line.len() - 1].1))
        .collect();
    Ok(Drawing::new(&canvas, alt::weights(epochs, &moves), &notes))
}
