//! What each figure shows, for a reader who cannot see it.

use crate::number::print;
use crate::text;

/// Longer lists end in a count of the rest.
const LISTED: usize = 6;
const LONGEST_NAME: usize = 60;

fn name(name: &str) -> String {
    text::shorten(name, LONGEST_NAME)
}

/// One series of a plot. Each reading is an x, as text, and its value.
pub struct Summary<'a> {
    pub name: Option<&'a str>,
    /// Whether the values are means.
    pub averaged: bool,
    pub lowest: (String, f64),
    pub highest: (String, f64),
}

pub fn plot(kind: &str, x_label: &str, y_label: &str, series: &[Summary]) -> String {
    let mut alt = format!("{kind} of {} by {}.", name(y_label), name(x_label));
    for Summary { name: series, averaged, lowest, highest } in series.iter().take(LISTED) {
        let subject =
            series.map_or("The".to_owned(), |series| format!("For {}, the", name(series)));
        let value = if *averaged { "mean" } else { "value" };
        let [low, high] = [lowest, highest].map(|(x, y)| format!("{} (at {})", print(*y), name(x)));
        alt += &if lowest.1 == highest.1 {
            format!(" {subject} only {value} is {}.", print(lowest.1))
        } else {
            format!(" {subject} lowest {value} is {low} and the highest is {high}.")
        };
    }
    if series.len() > LISTED {
        alt += &format!(" It has {} series in all.", series.len());
    }
    alt
}
