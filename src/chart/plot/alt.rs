//! What a plot shows, for a reader who cannot see it.

use super::{Plot, Track};
use crate::text;

/// Longer lists end in a count of the rest.
const LISTED: usize = 6;

pub fn short(name: &str) -> String {
    text::shorten(name, 60)
}

/// An opening sentence, and then what `course` says of each of the first tracks.
pub fn each<Item>(
    plot: &Plot,
    opening: String,
    tracks: &[Track<Item>],
    course: impl Fn(&Track<Item>) -> String,
) -> String {
    let mut alt = opening;
    for track in tracks.iter().take(LISTED) {
        let subject = plot.name(track.panel, track.series);
        let subject = subject.map_or("The".to_owned(), |name| format!("For {}, the", short(&name)));
        alt += &format!(" {subject} {}.", course(track));
    }
    if tracks.len() > LISTED {
        alt += &format!(" It has {} series in all.", tracks.len());
    }
    alt
}

pub fn opening(plot: &Plot, kind: &str) -> String {
    let by = if plot.x.title.is_empty() { "" } else { &format!(" by {}", short(&plot.x.title)) };
    format!("{kind} of {}{by}.", short(&plot.y.title))
}

/// The first of the least and of the greatest among some items, of which there is at least one.
pub fn least_and_greatest<Item>(items: &[Item], value: impl Fn(&Item) -> f64) -> [&Item; 2] {
    items.iter().fold([&items[0]; 2], |[least, greatest], item| {
        [
            if value(item) < value(least) { item } else { least },
            if value(item) > value(greatest) { item } else { greatest },
        ]
    })
}

/// "lowest mean is 2 (at 1) and the highest is 5 (at 2)"
pub fn extremes(plot: &Plot, noun: &str, points: &[(f64, f64)]) -> String {
    let [lowest, highest] = least_and_greatest(points, |point| point.1);
    if lowest.1 == highest.1 {
        return format!("only {noun} is {}", plot.y.print(lowest.1));
    }
    let [low, high] = [lowest, highest]
        .map(|&(x, y)| format!("{} (at {})", plot.y.print(y), short(&plot.x.print(x))));
    format!("lowest {noun} is {low} and the highest is {high}")
}

pub fn points(plot: &Plot, kind: &str, tracks: &[Track]) -> String {
    each(plot, opening(plot, kind), tracks, |track| {
        extremes(plot, if track.spreads.is_empty() { "value" } else { "mean" }, &track.items)
    })
}
