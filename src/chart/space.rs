//! Finding room for labels among the data.

use std::ops::Range;

use super::labels::LINE_HEIGHT;
use super::{Anchor, Canvas, Chart, Point, Style, WIDTH, between, distance, fit, text_width};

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
    pub fn new(chart: &Chart) -> Self {
        let corners = [(chart.left + 2.0, chart.top), (chart.right - 2.0, chart.bottom)];
        Self { corners, costs: vec![0; COLUMNS * ((chart.bottom / CELL) as usize + 1)] }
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
