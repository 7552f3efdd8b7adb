//! Numbers and captions a figure or a table.

use super::references::Name;
use super::results::{Shown, digest};
use crate::chart::Drawing;
use crate::diagnostic::Result;
use crate::grid::Grid;
use crate::markdown;
use crate::project::WriteUp;
use crate::text::escape;

/// The figure, and its alt text. `shown` gets what the review compares.
pub fn chart(
    drawing: &Drawing,
    name: &Name,
    caption: Option<&str>,
    shown: &mut Shown,
) -> (String, String) {
    let Drawing { html, alt, note, data, .. } = drawing;
    shown.value = digest(data);
    shown.look = digest(format!("{html}\n{}", note.as_deref().unwrap_or_default()));
    shown.wording = alt.clone();
    (figure(html, name, caption, note.as_deref()), alt.clone())
}

/// As `chart`, for a picture in a file. Its alt text is its caption's words, or else its path.
pub fn image(
    write_up: &WriteUp,
    path: &str,
    alt: Option<String>,
    name: &Name,
    caption: Option<&str>,
    shown: &mut Shown,
) -> Result<(String, String)> {
    let source = markdown::embed_image(write_up, &path.replace('%', "%25"))?;
    let alt = alt.unwrap_or_else(|| write_up.shown(path));
    let content = digest(&source);
    (shown.value, shown.look, shown.wording) = (content.clone(), content, alt.clone());
    let html = format!("<img src=\"{}\" alt=\"{}\">", escape(&source), escape(&alt));
    Ok((figure(&html, name, caption, None), alt))
}

fn figure(
    html: &str,
    Name { number, id }: &Name,
    caption: Option<&str>,
    note: Option<&str>,
) -> String {
    let caption = caption.map_or(String::new(), |caption| format!(" {caption}"));
    let note =
        note.map_or(String::new(), |note| format!(" <span class=\"note\">{}</span>", escape(note)));
    let caption = format!("<figcaption><b>Figure {number}.</b>{caption}{note}</figcaption>");
    format!("<figure id=\"{}\">{html}\n{caption}</figure>\n", escape(id))
}

pub fn table(grid: &Grid, Name { number, id }: &Name, caption: Option<&str>) -> String {
    let caption = format!("<b>Table {number}.</b> {}", caption.unwrap_or_default());
    format!("<div id=\"{}\">{}</div>\n", escape(id), grid.html(Some(caption.trim_end())).trim_end())
}
