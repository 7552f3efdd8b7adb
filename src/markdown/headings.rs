//! Headings. Their ids are those that GitHub makes, so that a link works both here and there.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

pub struct Heading {
    pub level: usize,
    pub id: String,
    pub number: Option<String>,
    pub text: String,
}

/// Each id so far, and how often it was asked for again.
#[derive(Default)]
pub struct HeadingIds(BTreeMap<String, usize>);

impl HeadingIds {
    pub fn next(&mut self, heading: &str) -> String {
        let is_kept = |c: &char| c.is_alphanumeric() || is_combining_mark(*c) || "-_ ".contains(*c);
        let kept: String = heading.trim().to_lowercase().chars().filter(is_kept).collect();
        let slug = if kept.is_empty() { "section".to_owned() } else { kept.replace(' ', "-") };
        let mut id = slug.clone();
        while self.0.contains_key(&id) {
            let repeats = self.0.entry(slug.clone()).or_default();
            *repeats += 1;
            id = format!("{slug}-{repeats}");
        }
        self.0.insert(id.clone(), 0);
        id
    }
}
