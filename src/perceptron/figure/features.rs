//! How much each feature counts in a line.

use super::Drawing;
use crate::chart::{Fingerprint, Ink, bars};
use crate::diagnostic::Result;
use crate::number::count;
use crate::perceptron::data::Scaling;
use crate::perceptron::describe::alt;
use crate::perceptron::experiment::Scored;
use crate::perceptron::geometry::Line;

const SHOWN: usize = 20;

/// Each weight is multiplied by its feature's standard deviation, so that units do not matter.
pub fn features(scored: &Scored) -> Result<Drawing> {
    let data = scored.data();
    let Line { mut weights, mut bias } = scored.line().clone();
    Scaling::fit(data.train.values(), data.train.features()).scale_line(&mut weights, &mut bias);
    // Scaling leaves a constant feature's weight as it is, though its deviation is zero.
    let varies = |at: usize| data.train.iter().any(|(x, _)| x[at] != data.train.x(0)[at]);
    let effect = |at: usize| if varies(at) { weights[at].clamp(f64::MIN, f64::MAX) } else { 0.0 };
    let effects = (0..weights.len()).map(effect);
    let mut effects: Vec<(&str, f64)> =
        data.feature_names.iter().map(String::as_str).zip(effects).collect();
    effects.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let alt = alt::features(&effects);

    let [negative, positive] = data.class_names.each_ref().map(|name| alt::class_name(name));
    let mut notes = vec![format!(
        "A bar is how far the score moves when its feature rises by one standard deviation: \
         right towards {positive}, left towards {negative}."
    )];
    if effects.len() > SHOWN {
        notes.push(format!("These are the {SHOWN} largest of {}.", count(effects.len())));
    }
    let row = |&(name, effect): &(&str, f64)| {
        (name.to_owned(), effect, Ink::Bar.of(usize::from(effect > 0.0)))
    };
    let rows: Vec<_> = effects.iter().take(SHOWN).map(row).collect();
    let data = rows.iter().fold(Fingerprint::default(), |data, row| data.with(&row.0, [row.1]));
    Ok(Drawing::new(&bars::rows(&rows, "weight × standard deviation").canvas, alt, &notes, &data))
}
