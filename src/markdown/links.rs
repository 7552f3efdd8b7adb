//! Where a page may link, and how an image becomes part of it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use crate::diagnostic::{Diagnostic, Result};
use crate::project::WriteUp;
use crate::{limits, text};

const IMAGE_TYPES: [(&str, &str); 7] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("avif", "avif"),
    ("svg", "svg+xml"),
];

/// The media subtype of a path that is named as an image.
pub fn image_type(path: &str) -> Option<&'static str> {
    let extension = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    IMAGE_TYPES.iter().find(|(known, _)| *known == extension).map(|(_, subtype)| *subtype)
}

/// What a browser would take for the scheme. It decodes entities and skips white space, so those count too.
fn scheme(address: &str) -> Option<String> {
    let end = address.find([':', '&', '/', '?', '#'])?;
    address[end..].starts_with([':', '&']).then(|| address[..end].to_ascii_lowercase())
}

pub fn check_link(address: &str) -> Result<()> {
    match scheme(address).as_deref() {
        None | Some("http" | "https" | "mailto" | "ftp" | "tel" | "doi") => Ok(()),
        Some(_) => Err(Diagnostic::invalid(format!(
            "a page cannot link to `{}`",
            text::shorten(address, 60)
        ))
        .hint("link to an `https:` or `mailto:` address, or to a file by its path")),
    }
}

/// A `data:` address for a local image, since a page is one file that needs no network.
pub fn embed_image(write_up: &WriteUp, address: &str) -> Result<String> {
    if address.starts_with("data:image/") {
        return Ok(address.to_owned());
    }
    if address.contains("://") || address.starts_with("//") {
        return Err(Diagnostic::invalid("a page cannot load an image from the network")
            .hint("save the image beside the write-up, and give its path"));
    }
    let path = percent_decode_str(address).decode_utf8_lossy();
    let Some(subtype) = image_type(&path) else {
        return Err(Diagnostic::invalid(format!("`{path}` is not named as an image"))
            .hint("use PNG, JPEG, GIF, WebP, AVIF or SVG"));
    };
    let bytes = if subtype == "svg+xml" {
        write_up.read_text(&path)?.into_bytes()
    } else {
        write_up.read(&path)?
    };
    if bytes.len() > limits::IMAGE_BYTES {
        return Err(Diagnostic::invalid(format!(
            "`{path}` is past the limit of {} MiB for an image",
            limits::IMAGE_BYTES >> 20
        )));
    }
    Ok(format!("data:image/{subtype};base64,{}", STANDARD.encode(bytes)))
}
