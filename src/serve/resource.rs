//! What the browser is sent: pages with the reload script, manifests, and failures.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::page::{IndexEntry, Manifest};
use crate::text;

const RELOAD_SCRIPT: &str = include_str!("reload.js");

#[derive(Clone)]
pub struct Resource {
    pub content_type: &'static str,
    pub body: Arc<[u8]>,
    /// Differs when the content does, so that only the tabs that show this resource reload.
    pub etag: String,
}

impl Resource {
    pub fn page(html: &str) -> Self {
        let etag = etag(html);
        let (before, after) = html.split_at(html.rfind("</body>").unwrap_or(html.len()));
        let body =
            format!("{before}<script data-etag='{etag}'>\n{RELOAD_SCRIPT}</script>\n{after}");
        Self { content_type: "text/html; charset=utf-8", body: body.into_bytes().into(), etag }
    }

    pub fn manifest(manifest: &Manifest) -> Self {
        let json = manifest.to_json();
        Self { content_type: "application/json", etag: etag(&json), body: json.into_bytes().into() }
    }

    /// Stands in for a page that did not build, with links to any others.
    pub fn failure(problems: &[Diagnostic], pages: &[IndexEntry]) -> Self {
        let drawn = text::escape(&Diagnostic::render_all(problems, false));
        let link = |page: &IndexEntry| {
            format!("<p><a href=\"{}\">{}</a></p>", page.file, text::escape(&page.title))
        };
        let links: String = pages.iter().map(link).collect();
        Self::notice(
            "The build failed",
            &format!("<pre class=\"diagnostics\">{drawn}</pre>{links}"),
        )
    }

    /// It reloads like any page, so it gives way when the write-up appears.
    pub fn not_found() -> Self {
        Self::notice("No such page", "<p><a href=\"/\">All pages</a></p>")
    }

    /// Not themed, since the theme may be what is broken.
    fn notice(title: &str, body: &str) -> Self {
        Self::page(&format!(include_str!("notice.html"), title = title, body = body))
    }
}

fn etag(content: &str) -> String {
    format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}
