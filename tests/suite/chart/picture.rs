//! Reads the shapes back out of a drawing.

use proptest::prelude::*;
use report::chart::{Drawing, Point};

pub const INK_LINE: &str = r#"stroke="var(--ink)" stroke-width="2""#;
pub const RING: &str = r#"stroke="var(--ink)""#;
// In the colour of the first series.
pub const LINE: &str = r#"stroke="var(--c1)" stroke-width="2""#;
pub const THIN: &str = r#"stroke="var(--c1)" stroke-width="1.2""#;
pub const BAND: &str = r#"fill="var(--c1)" opacity="0.17""#;
pub const BAR: &str = r#"fill="var(--c1)""#;
pub const MARK: &str =
    r#"fill="var(--c1)" stroke-width="1.2" stroke="var(--paper)" paint-order="stroke""#;

/// Each text, in the order in which it is drawn.
pub fn texts(drawing: &Drawing) -> Vec<&str> {
    let ends = drawing.html.split("</text>").filter(|part| part.contains("<text"));
    ends.map(|part| part.rsplit('>').next().unwrap()).collect()
}

pub fn attributes<'a>(html: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap())
}

/// The corners of each shape in a path. A circle is its centre.
fn shapes(path: &str) -> Vec<Vec<Point>> {
    let mut shapes: Vec<Vec<Point>> = Vec::new();
    let mut pen = (0.0, 0.0);
    let spaced = path.replace('-', " -");
    let arguments = spaced.split(char::is_alphabetic).skip(1);
    for (command, numbers) in path.matches(char::is_alphabetic).zip(arguments) {
        let numbers: Vec<f64> = numbers.split_whitespace().map(|n| n.parse().unwrap()).collect();
        let step = match (command, &numbers[..]) {
            ("m" | "l", &[across, down]) => (across, down),
            ("h", &[across]) => (across, 0.0),
            ("v", &[down]) => (0.0, down),
            ("a", &[radius, ..]) => {
                shapes.last_mut().unwrap()[0].1 += radius;
                continue;
            }
            ("z", []) => {
                let shape = shapes.last().unwrap();
                pen = if shape.len() > 1 { shape[0] } else { pen };
                continue;
            }
            _ => panic!("unexpected {command} in {path}"),
        };
        pen = (pen.0 + step.0, pen.1 + step.1);
        if command == "m" {
            shapes.push(Vec::new());
        }
        shapes.last_mut().unwrap().push(pen);
    }
    shapes
}

/// The shapes of the paths that have exactly these attributes.
pub fn drawn(drawing: &Drawing, style: &str) -> Vec<Vec<Point>> {
    // Without the colours that stand by for a theme that has no variables.
    let mut parts = drawing.html.split(",#");
    let first = parts.next().unwrap().to_owned();
    let html = parts.fold(first, |html, part| html + &part[6..]);
    attributes(&html, &format!("<path {style} d=\"")).flat_map(shapes).collect()
}

/// Everything lies within the picture, and nothing in it is a failed calculation.
pub fn assert_sound(drawing: &Drawing) {
    let html = &drawing.html;
    assert!(!html.contains("NaN") && !html.contains("inf"), "{html}");
    let height: f64 = attributes(html, "viewBox=\"0 0 500 ").next().unwrap().parse().unwrap();
    for (x, y) in attributes(html, " d=\"").flat_map(shapes).flatten() {
        assert!((0.01..500.5).contains(&x) && (0.01..height).contains(&y), "({x}, {y}) in {html}");
    }
}

/// Values that are close together, far apart, or at the ends of the floats.
pub fn awkward(count: usize) -> impl Strategy<Value = Vec<f64>> {
    let pools: Vec<&'static [f64]> = vec![
        &[0.0],
        &[3.0],
        &[0.0, 1.0, -2.5, 0.1, 40.0],
        &[1.7e9, 1_700_000_001.0, 1_700_000_003.0],
        &[-1.7e18, -1.700_000_000_000_001e18],
        &[1.0, 1.000_000_000_000_000_2],
        &[1e308, -1e308, f64::MAX, f64::MIN, 0.0],
        &[f64::MAX],
        &[1e-308, -3e-308, 0.0],
        &[5e-324, 1e-323, 0.0],
        &[1e-300, 1.0, 1e300],
    ];
    prop::sample::select(pools)
        .prop_flat_map(move |pool| prop::collection::vec(prop::sample::select(pool), count))
}

/// Compares a drawing with `snapshots/FOLDER/NAME.snap.svg`, which can be opened and looked at.
pub fn snapshot(folder: &str, name: &str, drawing: &Drawing) {
    assert_sound(drawing);
    let mut settings = crate::support::snapshot_settings(folder);
    settings.set_description(drawing.note.as_deref().unwrap_or_default());
    let svg = drawing.svg().replace("><", ">\n<").into_bytes();
    settings.bind(|| insta::assert_binary_snapshot!(&format!("{name}.svg"), svg));
}
