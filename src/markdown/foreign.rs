//! HTML and SVG from somebody else's file, cleaned by ammonia.

use std::borrow::Cow;
use std::sync::LazyLock;

use ammonia::Builder;
use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::text::is_among;

/// Those of the theme that rendered Markdown uses. Any other could pass for the page's own marks.
const CLASSES: &str = "scroll number keyword comment string literal footnote-reference \
    footnote-definition footnote-definition-label";
const STYLES: &str = "text-align font-weight font-style text-decoration display visibility";
/// Elements that go with all that they hold.
const DROPPED: &str = "iframe object noscript template title button select textarea svg progress";
/// Elements that hold nothing, or that the next one closes.
const FLAT: &str = "area base br col embed hr img input link meta source track wbr p li dd dt tr \
    td th thead tbody tfoot option";

const SVG_ELEMENTS: &str = "svg g defs symbol use path rect circle ellipse line polyline polygon \
    text tspan textPath image clipPath mask marker pattern linearGradient radialGradient stop";
const SVG_ATTRIBUTES: &str = "id class style href viewBox preserveAspectRatio width height x y dx \
    dy x1 x2 y1 y2 cx cy fx fy r rx ry d points transform rotate opacity color display visibility \
    overflow fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap \
    stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset clip-path clip-rule mask \
    clipPathUnits font-family font-size font-weight font-style text-anchor dominant-baseline \
    alignment-baseline textLength lengthAdjust offset stop-color stop-opacity gradientUnits \
    gradientTransform patternUnits patternTransform marker-start marker-mid marker-end markerWidth \
    markerHeight markerUnits refX refY orient shape-rendering image-rendering vector-effect";

static HTML: LazyLock<Builder> = LazyLock::new(|| {
    let mut builder = Builder::default();
    builder
        .add_tags(["tfoot"])
        .rm_tags(["area", "map", "article", "header", "footer", "nav"])
        .add_clean_content_tags(DROPPED.split(' '))
        .add_generic_attributes(["id", "class", "style", "align", "hidden"])
        .add_tag_attributes("a", ["name"])
        .add_tag_attributes("pre", ["tabindex"])
        .add_tag_attributes("div", ["tabindex", "role", "aria-label"])
        .add_tag_attributes("details", ["open"])
        .url_schemes(["http", "https", "ftp", "mailto", "data", "attachment"].into())
        .filter_style_properties(STYLES.split(' ').collect())
        .attribute_filter(|element, attribute, value| {
            let is_kept = match (element, attribute) {
                (_, "class") => value.split(' ').all(|class| is_among(CLASSES, class)),
                (_, "style") => !value.contains(['(', '\\']),
                ("a", "href") => !is_data(value),
                _ => true,
            };
            is_kept.then_some(Cow::Borrowed(value))
        });
    builder
});

fn is_data(address: &str) -> bool {
    ammonia::Url::parse(address).is_ok_and(|address| address.scheme() == "data")
}

/// Whether CSS could name something outside its picture.
fn reaches_out(css: &str) -> bool {
    let css = css.to_ascii_lowercase();
    let mut addresses = css.split("url(").skip(1);
    addresses.any(|rest| !rest.trim_start_matches(['"', '\'']).starts_with('#'))
        || ["@import", "image-set", "\\"].iter().any(|word| css.contains(word))
}

/// Well-formed HTML with no script, frame or form, in which each `<` opens a tag. The addresses of
/// its images are left for the caller to replace.
pub fn clean_html(html: &str) -> Result<String> {
    check_depth(html)?;
    Ok(HTML.clean(html).to_string())
}

/// An SVG file with no script or link, or `None` if there is no picture in the text.
pub fn clean_svg(svg: &str) -> Result<Option<String>> {
    check_depth(svg)?;
    let mut builder = Builder::empty();
    builder
        .tags(SVG_ELEMENTS.split(' ').collect())
        .clean_content_tags(["script", "metadata", "title", "desc", "foreignObject"].into())
        .generic_attributes(SVG_ATTRIBUTES.split(' ').collect())
        .url_schemes(["data"].into())
        .attribute_filter(|_, attribute, value| {
            let is_kept = match attribute {
                "href" => ["#", "data:image/png", "data:image/jpeg"]
                    .iter()
                    .any(|start| value.starts_with(start)),
                _ => !value.contains(['(', '\\']) || !reaches_out(value),
            };
            is_kept.then_some(Cow::Borrowed(value))
        })
        .add_tags(["style"]);
    let cleaned = builder.clean(svg).to_string();
    let (Some(start), Some(end)) = (cleaned.find("<svg"), cleaned.rfind("</svg>")) else {
        return Ok(None);
    };
    let parts = cleaned[start + "<svg".len()..end].split_inclusive('<');
    let parts = parts.map(|part| match part.starts_with("style") && reaches_out(part) {
        true => "style><",
        false => part,
    });
    Ok(Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"{}</svg>",
        parts.collect::<String>().replace("&nbsp;", "&#160;")
    )))
}

/// Building a tree takes time that grows with the square of its depth.
fn check_depth(html: &str) -> Result<()> {
    if memchr::memchr_iter(b'<', html.as_bytes()).nth(limits::NESTING).is_none() {
        return Ok(());
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut open = Vec::new();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                let is_drawing = || open.iter().any(|name: &html5gum::HtmlString| **name == b"svg");
                let is_flat = FLAT.split(' ').any(|name| name.as_bytes() == &tag.name[..]);
                if !(is_flat || tag.self_closing && is_drawing()) {
                    open.push(tag.name);
                }
            }
            Token::EndTag(tag) => {
                open.truncate(
                    open.iter().rposition(|name| *name == tag.name).unwrap_or(open.len()),
                );
            }
            _ => {}
        }
        if open.len() > limits::NESTING {
            let message =
                format!("the HTML is past the limit of {} levels of nesting", limits::NESTING);
            return Err(Diagnostic::invalid(message));
        }
    }
    Ok(())
}

/// Makes a link of each bare web address in the prose of cleaned HTML, as Jupyter does.
pub fn link_addresses(cleaned: &str) -> String {
    let mut html = String::with_capacity(cleaned.len());
    let mut verbatim = 0usize;
    for part in cleaned.split_inclusive('>') {
        let (mut text, tag) = part.split_at(part.find('<').unwrap_or(part.len()));
        while let Some((before, address, after)) = first_address(text).filter(|_| verbatim == 0) {
            html.extend([before, "<a href=\"", address, "\">", address, "</a>"]);
            text = after;
        }
        html.extend([text, tag]);
        match tag.split([' ', '>']).next().unwrap_or_default() {
            "<a" | "<code" | "<pre" => verbatim += 1,
            "</a" | "</code" | "</pre" => verbatim = verbatim.saturating_sub(1),
            _ => {}
        }
    }
    html
}

/// Text, parted around its first address. That has no character which could end an attribute.
fn first_address(text: &str) -> Option<(&str, &str, &str)> {
    let mut schemes = text.match_indices("http").map(|(at, _)| text.split_at(at));
    let (before, rest) =
        schemes.find(|(_, rest)| rest.starts_with("https://") || rest.starts_with("http://"))?;
    let mut address = rest.split(|c: char| !c.is_ascii_graphic() || c == '"').next()?;
    for entity in ["&lt;", "&gt;", "&nbsp;"] {
        address = address.split(entity).next()?;
    }
    let is_bracketed = !address.contains('(');
    let address = address.trim_end_matches(|c| ".,;:!?'".contains(c) || c == ')' && is_bracketed);
    Some((before, address, &rest[address.len()..]))
}

/// The words of cleaned HTML, with a line for each row or block and two spaces between cells.
pub fn words(cleaned: &str) -> String {
    let mut words = String::new();
    let mut is_preformatted = false;
    for (place, part) in cleaned.split('<').enumerate() {
        let (tag, text) =
            if place == 0 { ("", part) } else { part.split_once('>').unwrap_or_default() };
        match tag.split(' ').next().unwrap_or_default() {
            "/td" | "/th" | "/dt" => words += "  ",
            // Bold often marks the best, and 10³ is not 103.
            "b" | "/b" | "strong" | "/strong" => words.push('*'),
            "sup" => words.push('^'),
            edge @ ("pre" | "/pre") => {
                is_preformatted = edge == "pre";
                words.push('\n');
            }
            "br" | "tr" | "/table" | "/caption" | "/p" | "/div" | "/li" | "/dd" | "/h1" | "/h2"
            | "/h3" | "/h4" | "/summary" => words.push('\n'),
            _ => {}
        }
        if is_preformatted {
            words += text;
        } else if !text.trim().is_empty() || !words.ends_with([' ', '\n']) {
            words.extend(text.chars().map(|c| if c == '\n' { ' ' } else { c }));
        }
    }
    unescape(words.trim())
}

/// Undoes the only escapes that cleaned HTML has.
fn unescape(text: &str) -> String {
    let escapes = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", " "), ("&amp;", "&")];
    escapes.iter().fold(text.to_owned(), |text, (escape, meaning)| text.replace(escape, meaning))
}

/// An `<img>` in cleaned HTML.
pub struct Image<'a> {
    attributes: &'a str,
    pub is_in_link: bool,
}

impl Image<'_> {
    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut parts = self.attributes.split('"');
        let pairs = std::iter::from_fn(|| Some((parts.next()?, parts.next()?)));
        let mut pairs = pairs.map(|(key, value)| (key.trim_matches([' ', '=']), value));
        pairs.find(|(key, _)| *key == name).map(|(_, value)| unescape(value))
    }
}

/// Cleaned HTML with other HTML in the place of each image.
pub fn replace_images(cleaned: &str, mut replacement: impl FnMut(&Image) -> String) -> String {
    let mut parts = cleaned.split("<img");
    let mut before = parts.next().unwrap_or_default();
    let (mut html, mut is_in_link) = (before.to_owned(), false);
    for (attributes, rest) in parts.filter_map(|part| part.split_once('>')) {
        let (opened, closed) = (before.rfind("<a "), before.rfind("</a>"));
        is_in_link = if opened == closed { is_in_link } else { opened > closed };
        html.extend([&replacement(&Image { attributes, is_in_link }), rest]);
        before = rest;
    }
    html
}
