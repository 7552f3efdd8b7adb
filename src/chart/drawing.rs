//! A finished figure, for a page or for a file of its own.

use super::palette::{PALETTE, hexadecimal, variable};
use super::{Canvas, Fingerprint, WIDTH};
use crate::text;

/// How much larger than its units a picture is shown outside a page, in pixels.
const ZOOM: f64 = 1.2;
/// Left around such a picture, in units.
const BORDER: f64 = 8.0;

/// What goes inside a `<figure>`.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The SVG, or the stepper's markup. Its colours are the theme's.
    pub html: String,
    pub alt: String,
    /// Plain text to follow the caption: what the marks mean, and what was pooled or left out.
    pub note: Option<String>,
    /// Changes when the data that is drawn does, and with nothing else.
    pub data: String,
    /// The shapes of a single picture, and its height.
    still: (String, f64),
}

impl Drawing {
    /// Of everything on a canvas.
    pub fn new(canvas: &Canvas, alt: String, notes: &[String], data: &Fingerprint) -> Self {
        let markup = canvas.take();
        Self::interactive(canvas.image(&markup, &alt), (canvas, markup), alt, notes, data)
    }

    /// With markup of its own on a page, and elsewhere a still picture, from the shapes that were
    /// taken from a canvas.
    pub fn interactive(
        html: String,
        (canvas, markup): (&Canvas, String),
        alt: String,
        notes: &[String],
        data: &Fingerprint,
    ) -> Self {
        Self {
            html,
            alt,
            note: (!notes.is_empty()).then(|| notes.join(" ")),
            data: data.to_string(),
            still: (markup, canvas.height()),
        }
    }

    /// An SVG file that needs no style sheet. It keeps to attributes that word processors know.
    pub fn svg(&self) -> String {
        let (width, height) = (WIDTH + 2.0 * BORDER, self.still.1 + 2.0 * BORDER);
        // Users' text holds neither `"` nor `<` once it is escaped, so it is never replaced.
        let mut shapes = self.still.0.replace("<text ", "<text dy=\".35em\" ");
        for (_, rgb) in PALETTE {
            let [themed, plain] =
                [variable(rgb), hexadecimal(rgb)].map(|colour| format!("\"{colour}\""));
            shapes = shapes.replace(&themed, &plain);
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\"><title>{}</title>\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\
             <g transform=\"translate({BORDER} {BORDER})\" fill=\"none\" stroke-linejoin=\"round\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12.5\">{shapes}</g></svg>\n",
            (width * ZOOM).round(),
            (height * ZOOM).round(),
            text::escape(&text::printable(&self.alt)),
        )
        // The two characters that HTML allows and XML does not.
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
    }
}
