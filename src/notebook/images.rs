//! The images that Markdown and HTML name: attached, inline, in a file, or out of reach.

use percent_encoding::percent_decode_str;

use super::ipynb::Cell;
use super::picture::Picture;
use crate::diagnostic::Result;
use crate::markdown::foreign::{self, Image};
use crate::page;
use crate::project::WriteUp;
use crate::text::{self, escape};

/// Cleaned HTML that needs no other file.
#[derive(Default)]
pub struct Embedded {
    pub html: String,
    /// The path and digest of each image that came from a file.
    pub files: Vec<(String, String)>,
    pub notes: Vec<String>,
}

pub fn embed(cleaned: &str, cell: &Cell, notebook: &WriteUp) -> Result<Embedded> {
    let (mut files, mut notes, mut failure) = (Vec::new(), Vec::new(), None);
    let mut room = crate::limits::PAGE_BYTES;
    let html = foreign::replace_images(cleaned, |image| {
        let address = image.attribute("src").unwrap_or_default();
        let path = percent_decode_str(&address).decode_utf8_lossy();
        let is_remote =
            address.contains("://") && !address.starts_with("data:") || address.starts_with("//");
        let picture = if is_remote || room == 0 || failure.is_some() {
            Ok(None)
        } else if let Some(name) = path.strip_prefix("attachment:") {
            let bundle = cell.attachments.as_ref().and_then(|all| all.get(name));
            bundle.map_or(Ok(None), Picture::in_bundle)
        } else if address.starts_with("data:") {
            Picture::from_address(&address)
        } else {
            let picture = Picture::from_file(notebook, path.split('?').next().unwrap_or_default());
            let found = picture.iter().flatten();
            files.extend(found.map(|picture| (path.to_string(), page::digest(picture.content()))));
            picture
        };
        match picture.map_err(|problem| failure = Some(problem)) {
            Ok(Some(picture)) => {
                // Once the page is past its limit, it is refused whatever follows.
                room = room.saturating_sub(picture.address.len());
                tag(image, &picture)
            }
            _ => {
                let state =
                    if is_remote { "is remote, so the page links to it" } else { "cannot be read" };
                notes.push(format!("the image `{}` {state}", text::shorten(&path, 80)));
                stand_in(image, &address, is_remote)
            }
        }
    });
    failure.map_or(Ok(Embedded { html, files, notes }), Err)
}

fn tag(image: &Image, picture: &Picture) -> String {
    let alt = escape(&image.attribute("alt").unwrap_or_default());
    let others = ["title", "width", "height", "align"].into_iter();
    let others =
        others.filter_map(|name| Some(format!(" {name}=\"{}\"", escape(&image.attribute(name)?))));
    format!("<img src=\"{}\" alt=\"{alt}\"{}>", picture.address, others.collect::<String>())
}

fn stand_in(image: &Image, address: &str, is_remote: bool) -> String {
    let file =
        address.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
    let alt = image.attribute("alt").filter(|alt| !alt.trim().is_empty());
    let words = escape(&alt.unwrap_or_else(|| format!("Image: {}", text::shorten(file, 60))));
    if is_remote && !image.is_in_link {
        let scheme = if address.starts_with("//") { "https:" } else { "" };
        format!(
            "<a class=\"absent\" href=\"{scheme}{}\" rel=\"noopener noreferrer\">{words}</a>",
            escape(address)
        )
    } else {
        format!("<span class=\"absent\">{words}</span>")
    }
}
