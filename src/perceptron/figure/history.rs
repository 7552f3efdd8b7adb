//! A run, epoch by epoch.

use super::Drawing;
use crate::chart::{
    Bar, Chart, Curve, Direction, Envelope, Extent, Fingerprint, Ink, Scale, Shape, Size, Space,
    bars, key,
};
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
    let chart = Chart::new(
        Scale::whole(
            "epoch",
            Extent { low: 0.4, high: (epochs as f64 + 0.6).max(epochs as f64 * 1.02) },
        ),
        Scale::whole("mistakes", Extent::of(counts.clone().map(|point| point.1)).grounded(0.12)),
        Size { width: 180.0 + 50.0 * epochs as f64, ..Size::wide(HEIGHT) },
    );
    let (mut notes, mut data) = (Vec::new(), Fingerprint::default());
    counts.clone().for_each(|(epoch, count)| data.add([epoch, count]));
    if epochs <= FEW_EPOCHS {
        let bars: Vec<Bar> = counts.map(|(epoch, count)| Bar::centred(epoch, 1.0, count)).collect();
        chart.bars(Direction::Upright, &bars, Ink::Bar.of(0));
        bars::label_ends(&chart, &bars);
    } else {
        let curve = Envelope::across(&chart, counts).curve(MISTAKE_PARTS);
        curve.draw(&chart, Ink::Line.of(0));
        notes = Curve::notes([&curve].into_iter());
        if let Some(epoch) = run.converged_epoch() {
            let (end, mut space) = ((epoch as f64, 0.0), Space::new(&chart));
            for pair in curve.line.windows(2) {
                space.take_line(chart.place(pair[0]), chart.place(pair[1]));
            }
            chart.marks(&[end], Shape::Circle, 3.5, Ink::Mark);
            let label = (&*format!("none at epoch {}", count(epoch)), Ink::Label.into());
            space.label(&chart.canvas, label, (&[chart.place(end)], 9.0), |_| 0.0);
        }
    }
    Ok(Drawing::new(&chart.canvas, alt::mistakes(run), &notes, &data))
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
    let mut data = Fingerprint::default();
    for epoch in 0..=epochs {
        let line = if epoch == 0 { first.clone() } else { run.line_after(epoch - 1)? };
        let values = std::iter::once(line.bias).chain(drawn.iter().map(|&at| line.weights[at]));
        data.add([epoch as f64].into_iter().chain(values.clone()));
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
    let chart = Chart::new(
        Scale::whole("epoch", Extent::of([0.0, epochs as f64]).padded(0.01)),
        Scale::linear("value", Extent::of(points.map(|point| point.1)).with(0.0).padded(0.06)),
        key::size(&labels, HEIGHT + 30.0),
    );
    let mut ends = Vec::new();
    for (index, curve) in curves.iter().enumerate().rev() {
        let (style, shape) = match index {
            0 => (Ink::Line.muted().dashed(1), Shape::Diamond),
            _ if index <= named => (Ink::Line.of(index - 1), Shape::of(index - 1)),
            _ => {
                chart.line(&curve.line, Ink::Axis.muted());
                continue;
            }
        };
        curve.draw(&chart, style);
        if epochs <= FEW_EPOCHS {
            chart.marks(&curve.line, shape, 3.3, style.with(Ink::Mark));
        }
        ends.insert(0, (curve.line[curve.line.len() - 1], style));
    }
    key::at_ends(&chart, &labels, &ends);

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
        .zip(envelopes.iter().filter_map(Envelope::ends))
        .map(|(name, [first, last])| (name.as_str(), first.1, last.1))
        .collect();
    Ok(Drawing::new(&chart.canvas, alt::weights(epochs, &moves), &notes, &data))
}
