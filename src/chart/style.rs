//! How each kind of mark looks, as plotters' styles.

use plotters::style::{FontStyle, RGBAColor, ShapeStyle, TextStyle};

use super::palette::{HEAT, INK, PALETTE, PAPER, SERIES_COLOURS, SOFT};
use super::svg::pixels;

const DASHES: [Option<&str>; 4] = [None, Some("7 4"), Some("2 3"), Some("10 3 2 3")];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    // Text.
    Tick,
    Title,
    Label,
    // Strokes, from the lightest.
    Grid,
    Axis,
    Faint,
    Ring,
    Thin,
    Outline,
    Line,
    // Fills, from the lightest.
    Tint,
    Band,
    Halo,
    Bar,
    /// A fill of this opacity.
    Shade(f64),
    /// A fill with an edge of paper, which sets it off from what is behind it.
    Mark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    ink: Ink,
    colour: usize,
    pub(super) dash: Option<&'static str>,
}

impl Ink {
    fn coloured(self, colour: usize) -> Style {
        Style { ink: self, colour, dash: None }
    }

    /// In the colour of a series. A bar has no dashes or shape, so it is paler once the colours repeat.
    pub fn of(self, series: usize) -> Style {
        let ink = match (self, series / SERIES_COLOURS % 3) {
            (Self::Bar, 1) => Self::Shade(0.5),
            (Self::Bar, 2) => Self::Shade(0.22),
            _ => self,
        };
        ink.coloured(series % SERIES_COLOURS)
    }

    /// In the grey of things that are there for comparison.
    pub fn muted(self) -> Style {
        self.coloured(SOFT)
    }

    pub fn paper(self) -> Style {
        self.coloured(PAPER)
    }

    pub(super) fn heat(self) -> Style {
        self.coloured(HEAT)
    }
}

impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        ink.coloured(if ink == Ink::Tick { SOFT } else { INK })
    }
}

impl Style {
    pub fn dashed(self, series: usize) -> Self {
        Self { dash: DASHES[series % DASHES.len()], ..self }
    }

    pub fn thin(self) -> Self {
        Self { ink: Ink::Thin, ..self }
    }

    /// The same colour, for another kind of mark.
    pub fn with(self, ink: Ink) -> Self {
        ink.coloured(self.colour)
    }

    pub(super) fn shape(self) -> ShapeStyle {
        let (filled, opacity, width) = match self.ink {
            Ink::Grid => (false, 0.08, 1.0),
            Ink::Axis => (false, 0.3, 1.0),
            Ink::Faint => (false, 0.45, 1.0),
            Ink::Ring => (false, 1.0, 1.0),
            Ink::Thin => (false, 1.0, 1.2),
            Ink::Outline => (false, 1.0, 1.5),
            Ink::Line => (false, 1.0, 2.0),
            Ink::Tint => (true, 0.08, 0.0),
            Ink::Band => (true, 0.17, 0.0),
            Ink::Halo => (true, 0.3, 0.0),
            Ink::Shade(opacity) => (true, opacity, 0.0),
            Ink::Bar | Ink::Tick | Ink::Title | Ink::Label => (true, 1.0, 0.0),
            Ink::Mark => (true, 1.0, 1.2),
        };
        let (red, green, blue) = PALETTE[self.colour].1;
        let color = RGBAColor(red, green, blue, opacity);
        ShapeStyle { color, filled, stroke_width: pixels(width) as u32 }
    }

    /// The style sheet sets the face and the size.
    pub(super) fn text(self) -> TextStyle<'static> {
        let weight = if self.ink == Ink::Label { FontStyle::Bold } else { FontStyle::Normal };
        let color = plotters::style::Color::to_backend_color(&self.shape().color);
        TextStyle { color, ..TextStyle::from(("sans-serif", 1, weight)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Triangle,
    Square,
    Diamond,
    Wedge,
}

impl Shape {
    pub fn of(series: usize) -> Self {
        [Self::Circle, Self::Triangle, Self::Square, Self::Diamond, Self::Wedge][series % 5]
    }

    /// Marks are smaller where there are more of them.
    pub fn radius(marks: usize) -> f64 {
        match marks {
            0..=8 => 5.5,
            9..=60 => 4.3,
            61..=400 => 3.2,
            _ => 2.3,
        }
    }

    /// The corners of a shape that looks as large as a circle of radius 1, which has none.
    pub(super) fn corners(self) -> &'static [(f64, f64)] {
        match self {
            Self::Circle => &[],
            Self::Triangle => &[(0.0, -1.35), (1.2, 0.75), (-1.2, 0.75)],
            Self::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Self::Diamond => &[(0.0, -1.3), (1.15, 0.0), (0.0, 1.3), (-1.15, 0.0)],
            Self::Wedge => &[(0.0, 1.35), (-1.2, -0.75), (1.2, -0.75)],
        }
    }
}
