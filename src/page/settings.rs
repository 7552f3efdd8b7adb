//! The named sections of the front matter, such as `[facts.runs]`, as the grounds of results.

use std::collections::{BTreeMap, BTreeSet};

use toml::de::{DeTable, DeValue};

use super::results::digest;
use crate::project::WriteUp;

#[derive(Default)]
pub struct Settings(BTreeMap<String, Setting>);

struct Setting {
    digest: String,
    file: Option<String>,
    /// The sections that it names, as `data = "toy"` names `data.toy`.
    uses: Vec<String>,
}

impl Settings {
    /// The front matter, which ends at `body_start`, is already known to be valid.
    pub fn read(write_up: &WriteUp, body_start: usize) -> Self {
        let toml = write_up.source.text[..body_start].trim().trim_matches('+');
        let (document, _) = DeTable::parse_recoverable(toml);
        let mut settings = BTreeMap::new();
        for (group, sections) in document.get_ref() {
            for (name, section) in sections.get_ref().as_table().into_iter().flatten() {
                let Some(keys) = section.get_ref().as_table() else { continue };
                let texts = || {
                    keys.iter().filter_map(|(key, value)| {
                        Some((key.get_ref().as_ref(), value.get_ref().as_str()?))
                    })
                };
                let file = texts().find(|(key, _)| *key == "file");
                let mut spelled = String::new();
                spell(section.get_ref(), &mut spelled);
                let setting = Setting {
                    digest: digest(spelled),
                    file: file.map(|(_, path)| write_up.shown(path)),
                    uses: texts().map(|(key, name)| format!("{key}.{name}")).collect(),
                };
                settings.insert(format!("{}.{}", group.get_ref(), name.get_ref()), setting);
            }
        }
        Self(settings)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn digests(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(name, setting)| (name.clone(), setting.digest.clone())).collect()
    }

    /// The files that these sections read, themselves or through those that they name.
    pub fn files(&self, names: &[String]) -> Vec<String> {
        let (mut waiting, mut seen): (Vec<&String>, _) = (names.iter().collect(), BTreeSet::new());
        let mut files = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if let Some(setting) = self.0.get(name).filter(|_| seen.insert(name)) {
                files.extend(setting.file.clone());
                waiting.extend(&setting.uses);
            }
        }
        files.into_iter().collect()
    }
}

/// Without the spaces and comments, which change no result.
fn spell(value: &DeValue, out: &mut String) {
    match value {
        DeValue::String(text) => out.push_str(text),
        DeValue::Integer(integer) => out.push_str(&integer.to_string()),
        DeValue::Float(float) => out.push_str(float.as_str()),
        DeValue::Boolean(is_true) => out.push_str(&is_true.to_string()),
        DeValue::Datetime(date) => out.push_str(&date.to_string()),
        DeValue::Array(items) => items.iter().for_each(|item| spell(item.get_ref(), out)),
        DeValue::Table(keys) => {
            for (key, value) in keys {
                out.extend([key.get_ref().as_ref(), "="]);
                spell(value.get_ref(), out);
            }
        }
    }
    out.push('\0');
}
