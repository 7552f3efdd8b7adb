//! Series' names in the right margin, each level with the end of its series.

use super::draw::{
    Anchor, Canvas, Frame, Ink, LINE_HEIGHT, Point, Shape, Size, Style, WIDTH, fit, spread,
    text_width,
};

const LONGEST_NAME: f64 = 128.0;
/// From the plotting area to the names: room for a leader or a mark.
const INDENT: f64 = 20.0;

pub struct Entry<'a> {
    pub name: &'a str,
    /// Where the series ends.
    pub end: Point,
    pub style: Style,
    /// The series' mark. A series without one gets a leader to its name.
    pub shape: Option<Shape>,
}

/// A plotting area that leaves room for these names, and is tall enough for all of them.
pub fn size<'a>(names: impl Iterator<Item = &'a str>, height: f64) -> Size {
    let widths: Vec<f64> = names.map(|name| text_width(&fit(name, LONGEST_NAME))).collect();
    Size {
        width: WIDTH,
        height: height.max(widths.len() as f64 * LINE_HEIGHT),
        gutter: widths.into_iter().reduce(f64::max).map_or(0.0, |widest| widest + INDENT - 4.0),
    }
}

pub fn draw(canvas: &Canvas, frame: &Frame, entries: &[Entry]) {
    let wanted: Vec<f64> = entries.iter().map(|entry| entry.end.1).collect();
    for (entry, height) in entries.iter().zip(spread(&wanted, frame.top, frame.bottom)) {
        let start = frame.right + INDENT;
        if let Some(shape) = entry.shape {
            canvas.mark((start - 10.0, height), shape, 4.0, entry.style.with(Ink::Mark));
        } else {
            let (x, y) = entry.end;
            let leader = [(x + 4.0, y), (frame.right.max(x + 4.0), y), (start - 4.0, height)];
            canvas.line(&leader, entry.style.with(Ink::Faint));
        }
        let name = fit(entry.name, LONGEST_NAME);
        canvas.text(&name, (start, height), Anchor::Start, entry.style.with(Ink::Label));
    }
}
