//! Values that several of the sections take.

use crate::spec::Value;
use crate::{number, text};

/// A list with one item for each feature, if the number of features is known.
pub fn per_feature<'a, T>(
    value: Value<'a>,
    features: Option<usize>,
    item: impl FnMut(Value<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    let items = value.filled_list(item)?;
    match features {
        Some(features) if features != items.len() => value.refuse(
            format!(
                "`{}` has {} for {}",
                value.key,
                number::counted(items.len(), "item"),
                number::counted(features, "feature")
            ),
            "give one for each feature",
        ),
        _ => Some(items),
    }
}

pub fn seed(value: Value) -> Option<u64> {
    if !value.toml.get_ref().is_integer() {
        return value.wrong_type("a seed", "a whole number such as `0`, or remove the key");
    }
    u64::try_from(value.integer()?).ok().or_else(|| {
        let hint = format!("write a whole number from 0 to {}", u64::MAX);
        value.refuse(format!("`{}` is out of range for a seed", value.key), hint)
    })
}

/// A class as 1, 0 or -1.
pub fn label(value: Value) -> Option<i8> {
    match value.number()? {
        label @ (1.0 | 0.0 | -1.0) => Some(label as i8),
        _ => value.refuse(
            format!("{} is not a label", text::shorten(value.written(), 30)),
            "write 1 for the positive class, and 0 or -1 for the negative",
        ),
    }
}
