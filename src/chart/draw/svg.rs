//! A plotters backend that writes compact SVG, with classes in place of colours.

use std::convert::Infallible;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use super::style::classes;
use crate::text;

/// plotters counts in whole pixels, so each of its pixels is a tenth of a unit here.
pub const PIXELS_PER_UNIT: f64 = 10.0;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// Shapes or texts that follow each other in one style share an element.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Path((u8, u8, u8)),
    Texts((u8, u8, u8), &'static str),
}

#[derive(Default)]
pub struct Svg {
    markup: String,
    open: Option<Element>,
    /// Path data is relative to this, because differences are shorter than places.
    pen: BackendCoord,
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
            Some(Element::Texts(..)) => "</g>",
            None => "",
        };
        self.markup += &match element {
            Some(Element::Path(style)) => format!("<path class=\"{}\" d=\"", classes(style)),
            Some(Element::Texts(style, anchor)) => {
                format!("<g class=\"{}{anchor}\">", classes(style))
            }
            None => String::new(),
        };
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

    /// Adds a run of points to the path of its colour, and returns where it began.
    fn trace(
        &mut self,
        points: impl IntoIterator<Item = BackendCoord>,
        colour: BackendColor,
    ) -> Option<BackendCoord> {
        let mut start = None;
        for point in points {
            self.enter(Some(Element::Path(colour.rgb)));
            match (start, point.0 - self.pen.0, point.1 - self.pen.1) {
                (None, across, down) => self.command("m", &[across, down]),
                (_, 0, 0) => {}
                (_, across, 0) => self.command("h", &[across]),
                (_, 0, down) => self.command("v", &[down]),
                (_, across, down) => self.command("l", &[across, down]),
            }
            self.pen = point;
            start = start.or(Some(point));
        }
        start
    }
}

impl DrawingBackend for Svg {
    type ErrorType = Infallible;

    /// Larger than any figure, because plotters moves what lies outside onto the edge.
    fn get_size(&self) -> (u32, u32) {
        (1 << 20, 1 << 20)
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

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.trace(path, style.color());
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        if let Some(start) = self.trace(corners, style.color()) {
            self.markup.push('z');
            self.pen = start;
        }
        Ok(())
    }

    /// One arc that all but closes is half as long to write as two halves.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        _fill: bool,
    ) -> Drawn {
        let radius = radius as i32;
        self.trace([(x, y - radius)], style.color());
        self.command("a", &[radius, radius]);
        self.markup += " 0 1 0 .1 0z";
        Ok(())
    }

    /// Turned text is set at a slant, which is easier to read than upright.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        words: &str,
        style: &S,
        at: BackendCoord,
    ) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "",
            HPos::Center => " middle",
            HPos::Right => " end",
        };
        self.enter(Some(Element::Texts(style.color().rgb, anchor)));
        self.command("<text x=\"", &[at.0]);
        self.command("\" y=\"", &[at.1]);
        if !matches!(style.transform(), FontTransform::None) {
            self.command("\" transform=\"rotate(-45 ", &[at.0, at.1]);
            self.markup.push(')');
        }
        self.markup.extend(["\">", &text::escape(words), "</text>"]);
        Ok(())
    }
}
