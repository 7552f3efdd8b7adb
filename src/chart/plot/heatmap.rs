//! A grid of cells, each shaded by its value.

use super::{Dimension, Plot, Ruler, alt};
use crate::chart::labels::{LINE_HEIGHT, aligned_labels, value_label, widest};
use crate::chart::{
    Anchor, Canvas, Chart, Drawing, Extent, Ink, Scale, Size, Style, WIDTH, between, fit,
    text_width,
};

/// Shades are rounded to so many, which keeps the picture small.
const SHADES: f64 = 24.0;
/// The palest cell can still be told from one that has no value.
const PALEST: f64 = 0.07;
/// Text on a shade past this is written in the colour of the paper.
const DARK: f64 = 0.6;
const NAMED_ROWS: f64 = 120.0;
const KEY_WIDTH: f64 = 120.0;

pub struct Tile {
    pub panel: usize,
    /// The part of each axis that it covers.
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub value: f64,
}

/// From the least value to the greatest or, where they have both signs, from zero each way.
struct Shading(Extent);

impl Shading {
    fn diverges(&self) -> bool {
        self.0.low < 0.0 && self.0.high > 0.0
    }

    /// From 0 to 1, or negative for the second colour.
    fn depth(&self, value: f64) -> f64 {
        let depth = match self.0 {
            extent if self.diverges() => value / extent.magnitude(),
            extent if extent.reach() > 0.0 => (value / 2.0 - extent.low / 2.0) / extent.reach(),
            _ => 0.5,
        };
        (depth * SHADES).round() / SHADES
    }

    fn style(&self, value: f64) -> Style {
        let shade = Ink::Shade(PALEST + (1.0 - PALEST) * self.depth(value).abs());
        if self.depth(value) < 0.0 { shade.of(1) } else { shade.heat() }
    }

    /// A strip of the shades, between the least and the greatest value.
    fn key(&self, canvas: &Canvas, title: &str) {
        let Extent { low, high } = self.0;
        let ends = aligned_labels(&[low, high]);
        let (least, greatest) = (&ends[0], &ends[1]);
        let (start, y) = (WIDTH - KEY_WIDTH - 5.0 - text_width(greatest), canvas.height() + 12.0);
        let end = start - text_width(least) - 14.0;
        canvas.text(&fit(title, end), (end, y), Anchor::End, Ink::Title);
        canvas.text(least, (start - 5.0, y), Anchor::End, Ink::Tick);
        canvas.text(greatest, (start + KEY_WIDTH + 5.0, y), Anchor::Start, Ink::Tick);
        for step in 0..12 {
            let (share, left) =
                (f64::from(step) / 11.0, start + f64::from(step) * KEY_WIDTH / 12.0);
            let corners = [(left, y - 5.0), (left + KEY_WIDTH / 12.0, y + 5.0)];
            canvas.rectangle(corners, self.style(low * (1.0 - share) + high * share));
        }
        canvas.extend_to(y + 10.0);
    }
}

fn count(dimension: &Dimension) -> Option<f64> {
    if let Ruler::Names(names) = &dimension.ruler { Some(names.len() as f64) } else { None }
}

/// `title` says what the values are.
pub fn heatmap(plot: &Plot, title: &str, tiles: &[Tile]) -> Drawing {
    let x = plot.x.scale(tiles.iter().flat_map(|tile| tile.x), 0.0);
    let y = plot.y.scale(tiles.iter().flat_map(|tile| tile.y), 0.0);
    let y = if count(&plot.y).is_some() { Scale::downwards(y) } else { y };
    let across = plot.columns() as f64;
    // Each name gets a line of its own, however tall that makes the map.
    let least_row = if y.needs_every_name() { LINE_HEIGHT } else { 0.0 };
    let rows_height =
        |rows: f64| (rows * 34.0).min(360.0 / across.sqrt()).max(rows.min(NAMED_ROWS) * least_row);
    let height = count(&plot.y).map_or(plot.height(), rows_height);
    let width = count(&plot.x).map_or(f64::MAX, |cells| (cells * 110.0).max(240.0) * across);
    let charts = plot.charts((x, y), Size { width, ..Size::wide(height.round()) }, None);

    let shading = Shading(Extent::of(tiles.iter().map(|tile| tile.value)));
    let mut in_order: Vec<&Tile> = tiles.iter().collect();
    in_order.sort_by_key(|tile| (shading.depth(tile.value) * SHADES).round() as i32);
    for Tile { panel, x, y, value } in in_order {
        charts[*panel].tile([(x[0], y[0]), (x[1], y[1])], shading.style(*value));
    }
    write_values(&charts, tiles, &shading);
    shading.key(&charts[0].canvas, title);

    let part = |dimension: &Dimension, [from, to]: [f64; 2]| match dimension.ruler {
        Ruler::Names(_) => alt::short(&dimension.print(from + 0.5)),
        _ => format!("{} to {}", dimension.print(from), dimension.print(to)),
    };
    let [least, greatest] = alt::least_and_greatest(tiles, |tile| tile.value).map(|tile| {
        let panel = plot
            .panels
            .get(tile.panel)
            .map_or(String::new(), |name| format!(" in {}", alt::short(name)));
        format!(
            "{} (at {} and {}{panel})",
            value_label(tile.value),
            part(&plot.x, tile.x),
            part(&plot.y, tile.y)
        )
    });
    let [title, x, y] = [title, &plot.x.title, &plot.y.title].map(alt::short);
    let alt = format!(
        "Heat map of {title} by {x} and {y}. The lowest is {least} and the highest is {greatest}."
    );
    plot.finish(&charts, alt, &[])
}

/// Writes each value in its cell, if all of them fit.
fn write_values(charts: &[Chart], tiles: &[Tile], shading: &Shading) {
    let corner = |side: usize| charts[0].place((tiles[0].x[side], tiles[0].y[side]));
    let (width, height) = (corner(1).0 - corner(0).0, (corner(1).1 - corner(0).1).abs());
    if height < 16.0 || width < 16.0 {
        return;
    }
    let labels = aligned_labels(&Vec::from_iter(tiles.iter().map(|tile| tile.value)));
    if widest(&labels) > width - 5.0 {
        return;
    }
    for on_dark in [false, true] {
        for (tile, label) in tiles.iter().zip(&labels) {
            if (shading.depth(tile.value).abs() > DARK) == on_dark {
                let chart = &charts[tile.panel];
                let (from, to) =
                    (chart.place((tile.x[0], tile.y[0])), chart.place((tile.x[1], tile.y[1])));
                let style = if on_dark { Ink::Title.paper() } else { Ink::Title.into() };
                chart.canvas.text(label, between(from, to, 0.5), Anchor::Middle, style);
            }
        }
    }
}
