//! What the browser is sent: pages with the reload script, manifests, and failures.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::page::{IndexEntry, Manifest, Review, review};
use crate::text;

const RELOAD_SCRIPT: &str = include_str!("reload.js");
const HTML: &str = "text/html; charset=utf-8";

#[derive(Clone)]
pub struct Resource {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Arc<[u8]>,
    /// Differs when the content does, so that only the tabs that show this resource reload.
    pub tag: String,
}

impl Resource {
    pub fn page(html: &str) -> Self {
        let tag = tag(html);
        let (before, after) = html.split_at(html.rfind("</body>").unwrap_or(html.len()));
        let body =
            format!("{before}<script data-tag=\"{tag}\">\n{RELOAD_SCRIPT}</script>\n{after}");
        Self { status: 200, content_type: HTML, body: body.into_bytes().into(), tag }
    }

    pub fn manifest(manifest: &Manifest) -> Self {
        let json = manifest.to_json();
        let (tag, body) = (tag(&json), json.into_bytes().into());
        Self { status: 200, content_type: "application/json", body, tag }
    }

    /// Stands in for a page that did not build, with links to any others.
    pub fn failure(problems: &[Diagnostic], review: Option<&Review>, pages: &[IndexEntry]) -> Self {
        let list = |review| format!("<h2>What changed</h2>{}", review::list(review, false));
        let changes = review.map(list).unwrap_or_default();
        let drawn = text::escape(&Diagnostic::render_all(problems, false));
        let link = |page: &IndexEntry| {
            format!("<p><a href=\"{}\">{}</a></p>", page.file, text::escape(&page.title))
        };
        let links: String = pages.iter().map(link).collect();
        Self::notice(
            "The build failed",
            &format!("<pre class=\"diagnostics\" tabindex=\"0\">{drawn}</pre>{changes}{links}"),
        )
    }

    /// It reloads like any page, so it gives way when the write-up appears.
    pub fn not_found() -> Self {
        Self { status: 404, ..Self::notice("No such page", "<p><a href=\"/\">All pages</a></p>") }
    }

    /// Not themed, since the theme may be what is broken.
    fn notice(title: &str, body: &str) -> Self {
        Self::page(&format!(include_str!("notice.html"), title = title, body = body))
    }
}

fn tag(content: &str) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}
