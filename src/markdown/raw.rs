//! Raw HTML in a write-up. Markup passes; anything that could run, or reach the network, is refused.

use super::fill::{Fill, Fills, Form};
use super::links;
use crate::diagnostic::{Diagnostic, Result};
use crate::project::WriteUp;
use crate::text::{self, is_among};

const ALLOWED: &str = "a abbr aside b bdi blockquote br caption center cite code col colgroup dd del details dfn div dl dt em \
    figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp section small span strong sub summary sup \
    table tbody td tfoot th thead time tr u ul var wbr";
const REFUSED: &str = "audio base button embed form iframe input link math meta object script style svg textarea video";
const ATTRIBUTES: &str = "align alt class colspan datetime dir height href id lang name open rel reversed role rowspan scope \
    span src start style target title type valign width";

struct Tag<'a> {
    name: String,
    is_end: bool,
    attributes: Vec<(String, &'a str)>,
    rest: &'a str,
}

/// Writes each tag afresh from what was read of it, so that a browser cannot read it differently.
pub fn clean(mut html: &str, fills: &Fills, write_up: &WriteUp) -> Result<String> {
    let inner =
        |fill: &Fill| if let Form::Block(html) = &fill.form { html.clone() } else { fill.inline() };
    let mut cleaned = String::new();
    while let Some(at) = html.find('<') {
        cleaned += &fills.replace(&html[..at], inner);
        html = &html[at..];
        if let Some(comment) = html.strip_prefix("<!--") {
            html = comment.split_once("-->").map_or("", |(_, rest)| rest);
            continue;
        }
        match read_tag(html) {
            Some(tag) if is_among(REFUSED, &tag.name) => {
                return Err(Diagnostic::invalid(format!("a page cannot hold `<{}>`", tag.name))
                    .note("a page runs no script and needs no network")
                    .hint("to show the tag itself, put it in backticks. Styles go in templates/theme/style.css, and drawings in image files"));
            }
            Some(tag) if is_among(ALLOWED, &tag.name) => {
                cleaned += &write_tag(&tag, fills, write_up)?;
                html = tag.rest;
            }
            // `Vec<f64>` is text.
            _ => {
                cleaned.push_str("&lt;");
                html = &html[1..];
            }
        }
    }
    Ok(cleaned + &fills.replace(html, inner))
}

fn read_tag(html: &str) -> Option<Tag<'_>> {
    let word = |text| -> (String, &str) {
        let (word, rest) = str::split_at(
            text,
            str::find(text, |c: char| !c.is_ascii_alphanumeric() && c != '-')
                .unwrap_or(str::len(text)),
        );
        (word.to_ascii_lowercase(), rest)
    };
    let is_end = html.starts_with("</");
    let (name, mut rest) = word(&html[1 + usize::from(is_end)..]);
    let mut attributes = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '/']);
        if let Some(rest) = rest.strip_prefix('>') {
            return Some(Tag { name, is_end, attributes, rest });
        }
        let (attribute, after) = Some(word(rest)).filter(|(attribute, _)| !attribute.is_empty())?;
        let (value, after) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            None => ("", after),
            Some(quoted) if quoted.starts_with(['"', '\'']) => {
                quoted[1..].split_once(&quoted[..1])?
            }
            Some(bare) => bare.split_at(bare.find([' ', '\t', '\n', '>', '<'])?),
        };
        attributes.push((attribute, value));
        rest = after;
    }
}

fn write_tag(tag: &Tag, fills: &Fills, write_up: &WriteUp) -> Result<String> {
    let mut html = format!("<{}{}", if tag.is_end { "/" } else { "" }, tag.name);
    for (name, written) in &tag.attributes {
        let plain = fills.plain(written);
        let could_load = name == "style"
            && (plain.contains(['\\', '&', '@'])
                || ["url", "image"].iter().any(|word| plain.to_lowercase().contains(word)));
        if could_load
            || !(is_among(ATTRIBUTES, name)
                || name.starts_with("aria-")
                || name.starts_with("data-"))
        {
            return Err(Diagnostic::invalid(format!("a page cannot hold this `{name}` attribute"))
                .note("a page runs no script and needs no network"));
        }
        if name == "href" {
            links::check_link(&plain)?;
        }
        let value = match name.as_str() {
            "src" => text::escape(&links::embed_image(write_up, &plain)?),
            // The author's own character references stand.
            _ => fills.replace(&written.replace('"', "&quot;").replace('<', "&lt;"), |fill| {
                text::escape(&fill.text)
            }),
        };
        html += &format!(" {name}=\"{value}\"");
    }
    Ok(html + ">")
}
