//! Numbers and captions a figure or a table.

use super::references::Name;
use crate::analysis;
use crate::chart::Drawing;
use crate::diagnostic::Result;
use crate::grid::Grid;
use crate::template::Picture;
use crate::text::escape;

pub fn draw(picture: &Picture, number: usize) -> Result<Drawing> {
    match picture {
        Picture::Of(subject, request) => subject.figure(request, number),
        Picture::Plot(request) => analysis::plot(request),
        Picture::Image(path) => {
            Err(crate::diagnostic::Diagnostic::invalid(format!("{path} is not a chart")))
        }
    }
}

/// The figure, and its alt text.
pub fn html(
    drawing: Drawing,
    Name { number, id }: &Name,
    caption: Option<&str>,
) -> (String, String) {
    let Drawing { html, alt, note, .. } = drawing;
    let caption = caption.map_or(String::new(), |caption| format!(" {caption}"));
    let note = note
        .map_or(String::new(), |note| format!(" <span class=\"note\">{}</span>", escape(&note)));
    let caption = format!("<figcaption><b>Figure {number}.</b>{caption}{note}</figcaption>");
    (format!("<figure id=\"{}\">{html}\n{caption}</figure>\n", escape(id)), alt)
}

pub fn table(grid: &Grid, Name { number, id }: &Name, caption: Option<&str>) -> String {
    let caption = format!("<b>Table {number}.</b> {}", caption.unwrap_or_default());
    format!("<div id=\"{}\">{}</div>\n", escape(id), grid.html(Some(caption.trim_end())).trim_end())
}
