//! Numbers and captions a figure.

use crate::analysis;
use crate::chart::Drawing;
use crate::diagnostic::Result;
use crate::template::Picture;
use crate::text::escape;

pub fn draw(picture: &Picture, number: usize) -> Result<Drawing> {
    match picture {
        Picture::Of(subject, request) => subject.figure(request, number),
        Picture::Plot(request) => analysis::plot(request),
        Picture::Image(path) => Err(crate::diagnostic::Diagnostic::invalid(format!("{path} is not a chart"))),
    }
}

/// The figure, and its alt text.
pub fn html(drawing: Drawing, number: usize, caption: Option<&str>) -> (String, String) {
    let Drawing { html, alt, note, .. } = drawing;
    let caption = caption.map_or(String::new(), |caption| format!(" {caption}"));
    let note = note
        .map_or(String::new(), |note| format!(" <span class=\"note\">{}</span>", escape(&note)));
    // No heading's id has a capital, so none can collide with this one.
    let caption = format!("<figcaption><b>Figure {number}.</b>{caption}{note}</figcaption>");
    (format!("<figure id=\"Figure-{number}\">{html}\n{caption}</figure>\n"), alt)
}
