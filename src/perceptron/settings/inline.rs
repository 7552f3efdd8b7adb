//! Points written out in the front matter.

use super::values;
use crate::perceptron::data::{Origin, Rows};
use crate::spec::Section;
use crate::spec::Value;
use crate::{limits, number};

pub fn read(section: &Section) -> Option<Origin> {
    let mut pattern = Pattern::default();
    let train = section.read("train", |value| pattern.rows(value));
    let held_out = section.read("held_out", |value| {
        if value.items()?.is_empty() { None } else { pattern.rows(value) }
    });
    Some(Origin::Inline { train: train?, held_out })
}

/// What the first points settle for all the others.
#[derive(Default)]
struct Pattern {
    features: Option<usize>,
    negative_label: Option<i8>,
}

impl Pattern {
    fn rows(&mut self, value: Value) -> Option<Rows> {
        if value.items()?.first().is_some_and(|first| !first.toml.get_ref().is_array()) {
            return value.refuse(
                format!("`{}` needs a list of points", value.key),
                "write each point in brackets of its own: `[[x1, x2, label], ...]`",
            );
        }
        let points = value.filled_list(|point| self.point(point))?;
        let (values, labels): (Vec<_>, _) = points.into_iter().unzip();
        Some(Rows::new(self.features?, values.concat(), labels))
    }

    fn point(&mut self, point: Value) -> Option<(Vec<f64>, bool)> {
        let items = point.items()?;
        let Some((&label, x)) = items.split_last().filter(|(_, x)| !x.is_empty()) else {
            return point.refuse("a point needs a feature and a label", "write `[x1, x2, label]`");
        };
        if x.len() > limits::COLUMNS {
            let limit = number::count(limits::COLUMNS);
            return point
                .refuse(format!("this point is over the limit of {limit} features"), "use fewer");
        }
        let features = *self.features.get_or_insert(x.len());
        if x.len() != features {
            return point.refuse(
                format!(
                    "this point has {} values, and the first has {}",
                    items.len(),
                    features + 1
                ),
                format!("give each point {}, then its label", number::counted(features, "feature")),
            );
        }
        let x = x.iter().filter_map(|value| value.number()).collect();
        match values::label(label)? {
            1 => Some((x, true)),
            negative if *self.negative_label.get_or_insert(negative) == negative => {
                Some((x, false))
            }
            _ => label.refuse("the labels mix 0 and -1", "use 0 and 1 throughout, or -1 and 1"),
        }
    }
}
