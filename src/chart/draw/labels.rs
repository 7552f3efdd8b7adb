//! Measuring labels, and finding room for them.

use std::ops::Range;

use super::{Anchor, Canvas, Frame, Point, Style, WIDTH, between, distance};
use crate::text;

/// The largest type that the style sheet sets in a figure.
const TYPE_SIZE: f64 = 16.0;
pub const LINE_HEIGHT: f64 = 18.0;

/// An estimate that holds for the usual system fonts. Measuring would tie the output to one machine.
fn character_width(character: char) -> f64 {
    TYPE_SIZE
        * match character {
            'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | ' ' | '\u{a0}' | '(' | ')' => {
                0.3
            }
            'f' | 'r' | 't' | '-' => 0.4,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
            '\u{2500}'.. | '\u{1100}'..='\u{11ff}' => 1.05,
            _ if character.is_uppercase() => 0.72,
            _ => 0.59,
        }
}

pub fn text_width(words: &str) -> f64 {
    words.chars().map(character_width).sum()
}

/// Shortened in the middle, because long names often differ only at their ends.
pub fn fit(words: &str, width: f64) -> String {
    let words = text::printable(words);
    if text_width(&words) <= width {
        return words;
    }
    let take = |characters: &mut dyn Iterator<Item = char>, mut room: f64| -> Vec<char> {
        let fits = |&character: &char| {
            room -= character_width(character);
            room >= 0.0
        };
        characters.take_while(fits).collect()
    };
    let room = width - character_width('…');
    let head: String = take(&mut words.chars(), room * 0.55).into_iter().collect();
    let tail = take(&mut words.chars().rev(), room - text_width(&head));
    head.chars().chain(['…']).chain(tail.into_iter().rev()).collect()
}

/// A printed number with true minus signs, which are as wide as digits.
pub fn signed(number: &str) -> String {
    number.replace('-', "−")
}

/// Heights near the wanted ones, in the same order, a line apart and within `top..bottom`.
pub fn spread(wanted: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    // Labels that touch move as one block: its first label's height, and how many it holds.
    let mut blocks: Vec<(f64, f64)> = Vec::new();
    for &label in &order {
        let (mut start, mut size) = (wanted[label], 1.0);
        loop {
            start = start.min(bottom - (size - 1.0) * LINE_HEIGHT).max(top);
            let touches = |block: &mut (f64, f64)| block.0 + block.1 * LINE_HEIGHT > start;
            let Some((above, count)) = blocks.pop_if(touches) else { break };
            start = (above * count + (start - count * LINE_HEIGHT) * size) / (count + size);
            size += count;
        }
        blocks.push((start, size));
    }
    let stacked = blocks.into_iter().flat_map(|(start, size)| {
        (0..size as usize).map(move |line| start + line as f64 * LINE_HEIGHT)
    });
    let mut heights = vec![0.0; wanted.len()];
    for (label, height) in order.into_iter().zip(stacked) {
        heights[label] = height;
    }
    heights
}

const CELL: f64 = 5.0;
const COLUMNS: usize = (WIDTH / CELL) as usize;
/// What it costs to cover one cell of each kind of thing.
const OVER_LINE: u8 = 6;
const OVER_MARK: u8 = 14;
const OVER_LABEL: u8 = 250;

/// Which parts of a plotting area are taken.
pub struct Space {
    corners: [Point; 2],
    costs: Vec<u8>,
}

impl Space {
    pub fn new(frame: &Frame) -> Self {
        let corners = [(frame.left + 2.0, frame.top), (frame.right - 2.0, frame.bottom)];
        Self { corners, costs: vec![0; COLUMNS * ((frame.bottom / CELL) as usize + 1)] }
    }

    /// The cells under a box, row by row.
    fn cells(&self, middle: Point, half: Point) -> impl Iterator<Item = Range<usize>> + use<> {
        let span = |middle: f64, half: f64, cells: usize| {
            let cell = |at: f64| ((at / CELL) as usize).min(cells - 1);
            cell(middle - half)..cell(middle + half) + 1
        };
        let across = span(middle.0, half.0, COLUMNS);
        span(middle.1, half.1, self.costs.len() / COLUMNS)
            .map(move |row| row * COLUMNS + across.start..row * COLUMNS + across.end)
    }

    fn take(&mut self, middle: Point, half: Point, cost: u8) {
        for row in self.cells(middle, half) {
            self.costs[row].iter_mut().for_each(|cell| *cell = cost.max(*cell));
        }
    }

    pub fn take_mark(&mut self, at: Point, radius: f64) {
        self.take(at, (radius, radius), OVER_MARK);
    }

    pub fn take_line(&mut self, from: Point, to: Point) {
        let steps = (distance(from, to) / CELL).clamp(1.0, 200.0).ceil();
        for step in 0..=steps as usize {
            self.take(between(from, to, step as f64 / steps), (0.0, 0.0), OVER_LINE);
        }
    }

    /// Writes a label `gap` or more from one of `targets`, where it covers least. Earlier targets
    /// are preferred, and `penalty` prices a place for the label's middle. Returns the target that
    /// was chosen, and the place on the label that faces it.
    pub fn label(
        &mut self,
        canvas: &Canvas,
        (words, style): (&str, Style),
        (targets, gap): (&[Point], f64),
        penalty: impl Fn(Point) -> f64,
    ) -> [Point; 2] {
        let [(left, top), (right, bottom)] = self.corners;
        let words = fit(words, (right - left).min(260.0));
        let half = (text_width(&words) / 2.0, LINE_HEIGHT / 2.0 - 2.0);
        let sides = [(1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1)];
        let mut best = (f64::INFINITY, targets[0], 1, targets[0]);
        for further in [0.0, 7.0, 18.0, 36.0] {
            for (rank, target) in targets.iter().enumerate() {
                for (across, down) in sides {
                    let gap = (gap + further) * if across * down == 0 { 1.0 } else { 0.7 };
                    let wanted = (
                        target.0 + f64::from(across) * (half.0 + gap),
                        target.1 + f64::from(down) * (half.1 + gap),
                    );
                    let middle = (
                        wanted.0.min(right - half.0).max(left + half.0),
                        wanted.1.min(bottom - half.1 - 3.0).max(top + half.1 + 3.0),
                    );
                    // Smaller type shrinks towards its anchor, so a centred label drifts most.
                    let drift = if across == 0 { 4.0 } else { 0.0 };
                    let mut cost = further + distance(wanted, middle) + rank as f64 * 0.4 + drift;
                    if cost >= best.0 {
                        continue;
                    }
                    let covered = self.cells(middle, half).flat_map(|row| &self.costs[row]);
                    cost += f64::from(covered.map(|&cell| u32::from(cell)).sum::<u32>());
                    if cost < best.0 && cost + penalty(middle) < best.0 {
                        best = (cost + penalty(middle), middle, across, *target);
                    }
                }
            }
        }
        let (_, middle, across, target) = best;
        self.take(middle, (half.0 + 3.0, half.1), OVER_LABEL);
        let anchor = [Anchor::End, Anchor::Middle, Anchor::Start][(across + 1) as usize];
        let start = middle.0 - f64::from(across) * half.0;
        canvas.text(&words, (start, middle.1), anchor, style);
        [
            target,
            (start - f64::from(across) * 2.0, target.1.clamp(middle.1 - half.1, middle.1 + half.1)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_part_evenly_and_stay_inside() {
        assert_eq!(spread(&[100.0, 200.0, 100.0], 0.0, 300.0), [91.0, 200.0, 109.0]);
        assert_eq!(spread(&[299.0, 298.0, 300.0], 0.0, 300.0), [282.0, 264.0, 300.0]);
    }

    #[test]
    fn long_names_keep_both_ends() {
        let short = fit("transformer-large-seed-17", 120.0);
        assert!(short.starts_with("trans") && short.ends_with("-17"), "{short}");
        assert!(text_width(&short) <= 120.0);
    }
}
