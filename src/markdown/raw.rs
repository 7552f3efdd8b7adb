//! Raw HTML in a write-up. Markup passes; anything that could run, or reach the network, is refused.

use super::html::Tag;
use super::links;
use crate::diagnostic::{Diagnostic, Result};
use crate::text::is_among;

const ALLOWED: &str = "a abbr aside b bdi blockquote br caption center cite code col colgroup dd del details dfn div dl dt em \
    figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp section small span strong sub summary sup \
    table tbody td tfoot th thead time tr u ul var wbr";
const REFUSED: &str = "audio base button embed form iframe input link math meta object script style svg textarea video";
const ATTRIBUTES: &str = "align alt class colspan datetime dir height href id lang name open rel reversed role rowspan scope \
    span src start style target title type valign width";

/// Any other name after a `<` is text, as in `Vec<f64>`.
pub fn is_element(name: &str) -> bool {
    is_among(ALLOWED, name) || is_among(REFUSED, name)
}

/// The tag with its facts filled in, if a page may hold it.
pub fn checked(mut tag: Tag, fill_in: impl Fn(&str) -> String) -> Result<Tag> {
    let refuse = |what: String| {
        Diagnostic::invalid(format!("a page cannot hold {what}"))
            .note("a page runs no script and needs no network")
    };
    if is_among(REFUSED, &tag.name) {
        return Err(refuse(format!("`<{}>`", tag.name))
            .hint("to show the tag itself, put it in backticks. Styles go in templates/theme/style.css, and drawings in image files"));
    }
    for attribute in &mut tag.attributes {
        let (name, value) = (&attribute.name, fill_in(&attribute.value));
        let could_load = name == "style"
            && (value.contains(['\\', '&', '@'])
                || ["url", "image"].iter().any(|word| value.to_lowercase().contains(word)));
        let is_own = ["aria-", "data-"].iter().any(|prefix| name.starts_with(prefix))
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if could_load || !(is_among(ATTRIBUTES, name) || is_own) {
            return Err(refuse(format!("this `{name}` attribute"))
                .hint("for a less-than sign, write `&lt;`"));
        }
        if name == "href" {
            links::check_link(&value)?;
        }
        attribute.value = value;
    }
    Ok(tag)
}
