//! A plotters backend that writes compact SVG in the theme's colours.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};

use super::labels::LINE_HEIGHT;
use super::palette::{PALETTE, PAPER, variable};
use super::{Point, WIDTH, text_width};
use crate::text;

/// plotters counts in whole pixels, so each of its pixels is a tenth of a unit here.
const PIXELS_PER_UNIT: f64 = 10.0;

pub const INFALLIBLE: &str = "writing to a string cannot fail";

pub type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub fn pixels(units: f64) -> i32 {
    (units * PIXELS_PER_UNIT).round() as i32
}

pub fn pixel((x, y): Point) -> BackendCoord {
    (pixels(x), pixels(y))
}

fn units(pixels: i32) -> f64 {
    f64::from(pixels) / PIXELS_PER_UNIT
}

#[derive(Clone, Copy, PartialEq)]
struct Paint {
    rgb: (u8, u8, u8),
    opacity: f64,
    width: u32,
    filled: bool,
    dash: Option<&'static str>,
}

/// Shapes or texts that follow each other in one style share an element.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Path(Paint),
    Texts { rgb: (u8, u8, u8), bold: bool, anchor: Option<&'static str> },
}

impl Element {
    fn opening(self) -> String {
        let mut attributes = Vec::new();
        match self {
            Self::Path(Paint { rgb, opacity, width, filled, dash }) => {
                attributes.push((if filled { "fill" } else { "stroke" }, variable(rgb)));
                // What plotters draws without a width is 1 pixel wide, and gets SVG's 1 unit.
                if units(width as i32) > 1.0 {
                    attributes.push(("stroke-width", units(width as i32).to_string()));
                    if filled {
                        attributes.push(("stroke", variable(PALETTE[PAPER].1)));
                        attributes.push(("paint-order", "stroke".to_owned()));
                    }
                }
                attributes.extend((opacity < 1.0).then(|| ("opacity", format!("{opacity:.2}"))));
                attributes.extend(dash.map(|dash| ("stroke-dasharray", dash.to_owned())));
            }
            Self::Texts { rgb, bold, anchor } => {
                attributes.push(("fill", variable(rgb)));
                attributes.extend(anchor.map(|anchor| ("text-anchor", anchor.to_owned())));
                if bold {
                    // The theme mixes a label's own colour with ink, so that it can be read.
                    attributes
                        .extend([("font-weight", "600".to_owned()), ("color", variable(rgb))]);
                }
            }
        }
        let attributes: String =
            attributes.iter().map(|(name, value)| format!(" {name}=\"{value}\"")).collect();
        match self {
            Self::Path(_) => format!("<path{attributes} d=\""),
            Self::Texts { .. } => format!("<g{attributes}>"),
        }
    }
}

#[derive(Default)]
pub struct Svg {
    markup: String,
    open: Option<Element>,
    /// Path data is relative to this, because differences are shorter than places.
    pen: BackendCoord,
    /// For the strokes to come. plotters' styles have no dashes: it would draw each as a path.
    pub dash: Option<&'static str>,
    /// How far down the picture reaches, in units.
    pub height: f64,
}

impl Svg {
    /// Everything drawn since the last call.
    pub fn take(&mut self) -> String {
        self.enter(None);
        std::mem::take(&mut self.markup)
    }

    fn enter(&mut self, element: Option<Element>) {
        if self.open == element {
            return;
        }
        self.markup += match self.open {
            Some(Element::Path(_)) => "\"/>",
            Some(Element::Texts { .. }) => "</g>",
            None => "",
        };
        self.markup.extend(element.map(Element::opening));
        (self.open, self.pen) = (element, (0, 0));
    }

    fn command(&mut self, name: &str, pixels: &[i32]) {
        self.markup += name;
        for (index, &value) in pixels.iter().enumerate() {
            if value < 0 {
                self.markup.push('-');
            } else if index > 0 {
                self.markup.push(' ');
            }
            let (whole, tenths) = (value.abs() / 10, value.abs() % 10);
            if whole > 0 || tenths == 0 {
                self.markup += &whole.to_string();
            }
            if tenths > 0 {
                self.markup.extend(['.', char::from(b'0' + tenths as u8)]);
            }
        }
    }

    /// Adds a run of points to the path of its style. A run that returns to its start is closed.
    fn trace(&mut self, points: &[BackendCoord], style: &impl BackendStyle, filled: bool) -> Drawn {
        let BackendColor { rgb, alpha: opacity } = style.color();
        let Some(&start) = points.first().filter(|_| opacity > 0.0) else { return Ok(()) };
        let paint = Paint { rgb, opacity, width: style.stroke_width(), filled, dash: self.dash };
        self.enter(Some(Element::Path(paint)));
        self.command("m", &[start.0 - self.pen.0, start.1 - self.pen.1]);
        self.pen = start;
        let returns = points.len() > 2 && points.last() == Some(&start);
        for &point in &points[..points.len() - usize::from(returns)] {
            match (point.0 - self.pen.0, point.1 - self.pen.1) {
                (0, 0) => {}
                (across, 0) => self.command("h", &[across]),
                (0, down) => self.command("v", &[down]),
                (across, down) => self.command("l", &[across, down]),
            }
            self.pen = point;
        }
        if returns || (filled && points.len() > 1) {
            self.markup.push('z');
            self.pen = start;
        }
        Ok(())
    }
}

impl DrawingBackend for Svg {
    type ErrorType = Infallible;

    /// Larger than any figure, because plotters moves what lies outside onto the edge.
    fn get_size(&self) -> (u32, u32) {
        (1 << 24, 1 << 24)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_circle(point, 1, &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.trace(&[from, to], style, false)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        filled: bool,
    ) -> Drawn {
        self.trace(&[from, (to.0, from.1), to, (from.0, to.1), from], style, filled)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.trace(&Vec::from_iter(path), style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.trace(&Vec::from_iter(corners), style, true)
    }

    /// One arc that all but closes is half as long to write as two halves.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> Drawn {
        let radius = radius as i32;
        self.trace(&[(x, y - radius)], style, filled)?;
        self.command("a", &[radius, radius]);
        self.markup += " 0 1 0 .1 0z";
        Ok(())
    }

    /// Turned text slopes up to its place, which is easier to read than upright text.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        words: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        if words.is_empty() {
            return Ok(());
        }
        let turned = !matches!(style.transform(), FontTransform::None);
        let half = text_width(words) / 2.0;
        let (anchor, x) = match style.anchor().h_pos {
            HPos::Left => (None, units(x)),
            HPos::Center if !turned => (Some("middle"), units(x).min(WIDTH - half).max(half)),
            _ => (Some("end"), units(x)),
        };
        let y = match style.anchor().v_pos {
            VPos::Top => units(y) + LINE_HEIGHT / 2.0,
            VPos::Center => units(y),
            VPos::Bottom => units(y) - LINE_HEIGHT / 2.0,
        };
        let bold = matches!(style.style(), FontStyle::Bold);
        self.enter(Some(Element::Texts { rgb: style.color().rgb, bold, anchor }));
        let (x, y) = (x.round() as i32, y.round() as i32);
        let turn = if turned { &format!(" transform=\"rotate(-45 {x} {y})\"") } else { "" };
        self.markup += &format!("<text x=\"{x}\" y=\"{y}\"{turn}>{}</text>", text::escape(words));
        Ok(())
    }
}
