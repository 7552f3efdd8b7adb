//! `listing`: a piece of a real source file.

use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::number::counted;
use crate::project::WriteUp;
use crate::text::escape;
use crate::{limits, markdown, text};

/// The listing, and what it shows.
pub fn html(
    write_up: &WriteUp,
    path: &str,
    anchor: Option<&str>,
    caption: Option<&str>,
) -> Result<(String, String)> {
    let (code, shown) = (code(write_up, path, anchor)?, write_up.shown(path));
    let marked = markdown::highlight(&code, language(path));
    let caption = caption.map_or(String::new(), |caption| format!("{caption} "));
    let html = format!(
        "<figure class=\"listing\"><pre \
         tabindex=\"0\"><code>{}</code></pre>\n<figcaption>{caption}<span class=\"note\">From \
         <code>{}</code>.</span></figcaption></figure>\n",
        marked,
        escape(&shown)
    );
    Ok((html, format!("{}, {}", counted(code.lines().count(), "line"), text::digest(&code))))
}

pub fn language(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

pub fn code(write_up: &WriteUp, path: &str, anchor: Option<&str>) -> Result<String> {
    let (source, shown) = (write_up.read_listing(path)?, write_up.shown(path));
    if source.len() > limits::TEXT_BYTES {
        return Err(Diagnostic::invalid(format!(
            "{shown} is past the limit of {} MiB for a listing",
            limits::TEXT_BYTES >> 20
        )));
    }
    let all: Vec<&str> = source.lines().collect();
    let chosen = anchor.map_or(Ok(&all[..]), |anchor| between(&all, anchor, &shown))?;
    let lines = chosen
        .iter()
        .filter(|line| marker(line, "ANCHOR:").or(marker(line, "ANCHOR_END:")).is_none());
    Ok(text::dedent(&lines.map(|line| format!("{line}\n")).collect::<String>()))
}

/// The name after a marker such as `ANCHOR:`.
fn marker<'a>(line: &'a str, marker: &str) -> Option<&'a str> {
    line.split_once(marker)?.1.split_whitespace().next()
}

fn between<'a>(lines: &'a [&'a str], anchor: &str, shown: &str) -> Result<&'a [&'a str]> {
    let Some(start) = lines.iter().position(|line| marker(line, "ANCHOR:") == Some(anchor)) else {
        let known: Vec<&str> = lines.iter().filter_map(|line| marker(line, "ANCHOR:")).collect();
        let hint = if known.is_empty() {
            format!("put comments `ANCHOR: {anchor}` and `ANCHOR_END: {anchor}` around the piece")
        } else {
            suggest(anchor, &known)
        };
        return Err(Diagnostic::invalid(format!("{shown} has no `ANCHOR: {anchor}`")).hint(hint));
    };
    let length = lines[start..].iter().position(|line| marker(line, "ANCHOR_END:") == Some(anchor));
    let unclosed = || {
        Diagnostic::invalid(format!(
            "{shown} has no `ANCHOR_END: {anchor}` after line {}",
            start + 1
        ))
        .hint("add it where the piece ends")
    };
    Ok(&lines[start..start + length.ok_or_else(unclosed)?])
}
