//! What a mark means. The style sheet decides how it looks.

use plotters::style::RGBColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Grid,
    Axis,
    Tick,
    Title,
    Label,
    Mark,
    Hollow,
    Ring,
    Halo,
    Line,
    Thin,
    Faint,
    Tint,
    Band,
    Hull,
    Bar,
}

/// In the order of `Ink`.
const CLASSES: [&str; 16] = [
    "grid", "axis", "tick", "title", "label", "mark", "hollow", "ring", "halo", "line", "thin",
    "faint", "tint", "band", "hull", "bar",
];
/// Coprime, so that a pair of colour and dash, or of colour and shape, takes long to repeat.
const COLOURS: usize = 7;
const DASHES: usize = 4;

/// Colour 0 is that of the page's text, and dash 0 is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    ink: Ink,
    colour: u8,
    dash: u8,
}

impl Ink {
    /// In the colour of a series.
    pub fn of(self, series: usize) -> Style {
        Style { colour: (series % COLOURS) as u8 + 1, ..self.into() }
    }

    /// In the grey of things that are there for comparison.
    pub fn muted(self) -> Style {
        Style { colour: COLOURS as u8 + 1, ..self.into() }
    }
}

impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        Self { ink, colour: 0, dash: 0 }
    }
}

impl Style {
    pub fn dashed(self, series: usize) -> Self {
        Self { dash: (series % DASHES) as u8, ..self }
    }

    pub fn thin(self) -> Self {
        Self { ink: Ink::Thin, ..self }
    }

    /// The same colour, for another kind of mark.
    pub fn with(self, ink: Ink) -> Self {
        Self { ink, dash: 0, ..self }
    }

    /// plotters hands a backend only a colour, so the style travels in its three channels.
    pub(super) fn pack(self) -> RGBColor {
        RGBColor(self.ink as u8, self.colour, self.dash)
    }
}

/// The CSS classes of a packed style.
pub(super) fn classes((ink, colour, dash): (u8, u8, u8)) -> String {
    let mut classes = CLASSES[usize::from(ink)].to_owned();
    for (prefix, number) in [(" c", colour), (" d", dash)] {
        if number > 0 {
            classes.push_str(prefix);
            classes.push(char::from(b'0' + number));
        }
    }
    classes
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
