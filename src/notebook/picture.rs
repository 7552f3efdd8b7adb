//! A picture, as a page embeds it.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::ipynb::Bundle;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::markdown::foreign;
use crate::project::WriteUp;

const SVG: &str = "image/svg+xml";
const MEDIA_TYPES: [&str; 6] =
    [SVG, "image/png", "image/jpeg", "image/gif", "image/webp", "image/avif"];

pub struct Picture {
    pub media_type: &'static str,
    /// A `data:` address, with nothing in it to escape. In an `<img>`, a browser lets an SVG picture
    /// neither run nor load anything.
    pub address: String,
    /// For SVG, its text without what changes on each run.
    drawing: Option<String>,
}

impl Picture {
    /// The first form in a bundle that is a sound picture.
    pub fn in_bundle(bundle: &Bundle) -> Result<Option<Self>> {
        let mut forms =
            MEDIA_TYPES.iter().filter_map(|known| Some((*known, &bundle.get(*known)?.0)));
        let picture = forms.find_map(|(media_type, data)| {
            // An output holds SVG as text, and an attachment in base64.
            let is_text = media_type == SVG && data.contains('<');
            if is_text { Self::from_svg(data) } else { Self::from_base64(media_type, data) }
                .transpose()
        });
        picture.transpose()
    }

    pub fn from_address(address: &str) -> Result<Option<Self>> {
        let Some((kind, data)) =
            address.strip_prefix("data:").and_then(|rest| rest.split_once(','))
        else {
            return Ok(None);
        };
        let named = kind.split(';').next().unwrap_or_default().replace("/jpg", "/jpeg");
        let data = percent_encoding::percent_decode_str(data).decode_utf8_lossy();
        match MEDIA_TYPES.into_iter().find(|known| *known == named) {
            Some(known) if kind.ends_with(";base64") => Self::from_base64(known, &data),
            Some(SVG) => Self::from_svg(&data),
            _ => Ok(None),
        }
    }

    /// `None` if the file is missing, outside the project, or no picture.
    pub fn from_file(notebook: &WriteUp, path: &str) -> Result<Option<Self>> {
        let extension = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let named = format!("image/{}", extension.replace("jpg", "jpeg").replace("svg", "svg+xml"));
        let known = MEDIA_TYPES.into_iter().find(|known| *known == named);
        // A step runs a notebook in the project's root, and saves its copy elsewhere.
        let from_root = || "../".repeat(notebook.path.matches('/').count()) + path;
        let read = || notebook.read(path).or_else(|_| notebook.read(&from_root())).ok();
        let Some((known, bytes)) = known.and_then(|known| Some((known, read()?))) else {
            return Ok(None);
        };
        check_size(bytes.len())?;
        Self::from_base64(known, &STANDARD.encode(bytes))
    }

    pub fn from_svg(svg: &str) -> Result<Option<Self>> {
        check_size(svg.len())?;
        Ok(foreign::clean_svg(svg)?.map(|svg| Self {
            media_type: SVG,
            address: format!("data:{SVG};base64,{}", STANDARD.encode(&svg)),
            drawing: Some(with_ids_in_order(&svg)),
        }))
    }

    fn from_base64(media_type: &'static str, data: &str) -> Result<Option<Self>> {
        check_size(data.len() / 4 * 3)?;
        let mut address = format!("data:{media_type};base64,");
        let start = address.len();
        address.extend(data.split('\n').map(str::trim));
        let data = &address[start..];
        if media_type == SVG {
            let svg = STANDARD.decode(data).unwrap_or_default();
            return Self::from_svg(&String::from_utf8_lossy(&svg));
        }
        let is_digit = |b: u8| b.is_ascii_alphanumeric() | (b == b'+') | (b == b'/') | (b == b'=');
        // With no early exit, this runs on many bytes at once.
        let is_base64 = data.bytes().fold(!data.is_empty(), |so_far, byte| so_far & is_digit(byte));
        Ok(is_base64.then_some(Self { media_type, address, drawing: None }))
    }

    /// What stays the same when the same picture is drawn again.
    pub fn content(&self) -> &str {
        self.drawing.as_ref().unwrap_or(&self.address)
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes <= limits::IMAGE_BYTES {
        return Ok(());
    }
    let limit = limits::IMAGE_BYTES >> 20;
    Err(Diagnostic::invalid(format!("a picture is past the limit of {limit} MiB")))
}

/// Plotting libraries draw the ids of clip paths and markers at random.
fn with_ids_in_order(svg: &str) -> String {
    let mut ids = BTreeMap::new();
    for id in svg.split(" id=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
        let next = ids.len().to_string();
        ids.entry(id).or_insert(next);
    }
    let parts = svg.split_inclusive(['"', '#', ')']);
    let parts =
        parts.flat_map(|part| match part.strip_suffix(['"', ')']).and_then(|id| ids.get(id)) {
            Some(number) => ["id ", number],
            None => [part, ""],
        });
    parts.collect()
}
