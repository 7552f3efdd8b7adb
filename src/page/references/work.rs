//! How a work is cited and listed: by author and year.

use biblatex::{Chunk, ChunksExt, Entry, Person};
use unicode_normalization::UnicodeNormalization;

use crate::markdown::{self, Cited, Targets, literal};
use crate::text::{self, is_among};

const FIELDS: &str = "author editor title subtitle year date journal journaltitle booktitle volume number pages publisher school \
    institution organization howpublished note doi url eprint archiveprefix eprinttype";
/// A longer list of authors is cut short.
const LISTED_AUTHORS: usize = 10;

pub struct Work {
    pub key: String,
    pub cited: Cited,
    /// As Markdown: what comes before the year, and what comes after it.
    listed: [String; 2],
}

pub fn shows(field: &str) -> bool {
    is_among(FIELDS, &field.to_ascii_lowercase())
}

impl Work {
    pub fn new(entry: &Entry) -> Self {
        let field = |names: &str| {
            names.split(' ').map(|name| written(entry, name)).find(|text| !text.is_empty())
        };
        let people = |role| {
            // BibTeX takes `AND` too, and the library does not.
            let mut chunks = entry.get(role)?.to_vec();
            for chunk in &mut chunks {
                if let Chunk::Normal(names) = &mut chunk.v {
                    *names = names.replace(" AND ", " and ").replace(" And ", " and ");
                }
            }
            chunks
                .parse::<Vec<Person>>()
                .ok()
                .filter(|people| people.iter().any(|person| !person.name.is_empty()))
        };
        let (authors, editors) = (people("author"), people("editor"));
        let title =
            ["title", "subtitle"].into_iter().filter_map(field).collect::<Vec<_>>().join(": ");
        let (named, listed) = match authors.as_ref().or(editors.as_ref()) {
            Some(people) => {
                let role = if authors.is_some() {
                    ""
                } else {
                    [", ed.", ", eds."][usize::from(people.len() > 1)]
                };
                (
                    names(people, 2, 1, surname),
                    names(people, LISTED_AUTHORS, LISTED_AUTHORS, full_name) + role,
                )
            }
            None => {
                let name = ["organization", "institution", "title"]
                    .into_iter()
                    .map(|name| plain(entry, name))
                    .find(|name| !name.is_empty());
                let name = name.unwrap_or_else(|| entry.key.clone());
                (name.clone(), name)
            }
        };
        let year = Some(plain(entry, "year")).filter(|year| !year.is_empty());
        let year = year
            .or_else(|| plain(entry, "date").get(..4).map(str::to_owned))
            .unwrap_or_else(|| "n.d.".to_owned());

        let container = field("journal journaltitle booktitle");
        let is_book =
            container.is_none() && is_among("book proceedings", &entry.entry_type.to_string());
        let volume = field("volume").map(|volume| {
            volume + &field("number").map_or(String::new(), |number| format!("({number})"))
        });
        let place = [
            container.map(|name| {
                format!(
                    "{}*{name}*",
                    if field("journal journaltitle").is_some() { "" } else { "In " }
                )
            }),
            volume,
            field("pages").map(|pages| pages.replace('-', "–")),
        ];
        let sentences = [
            (literal(&listed) != title).then(|| if is_book { format!("*{title}*") } else { title }),
            Some(place.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            field("publisher school institution howpublished"),
            field("note"),
        ];
        let sentences = sentences
            .into_iter()
            .flatten()
            .filter(|sentence| !sentence.trim_matches('*').is_empty());
        let ended = sentences.map(|text| {
            if text.trim_end_matches('*').ends_with(['.', '?', '!']) { text } else { text + "." }
        });
        let rest = ended.chain(link(entry)).collect::<Vec<_>>().join(" ");
        Self {
            key: entry.key.clone(),
            cited: Cited { authors: named, year },
            listed: [literal(&listed), rest],
        }
    }
}

/// By author and year. Works that would be cited alike get a letter each.
pub fn sorted(mut works: Vec<Work>) -> Vec<Work> {
    let folded = |text: &str| {
        text.nfd().filter(|c| c.is_alphanumeric() || *c == ' ').collect::<String>().to_lowercase()
    };
    works.sort_by_cached_key(|work| {
        (folded(&work.cited.authors), work.cited.year.clone(), work.listed.clone())
    });
    for alike in works.chunk_by_mut(|a, b| a.cited == b.cited).filter(|alike| alike.len() > 1) {
        for (index, work) in alike.iter_mut().enumerate() {
            work.cited.year +=
                &char::from(b'a' + (index % 26) as u8).to_string().repeat(index / 26 + 1);
        }
    }
    works
}

/// As Markdown. For a page, it has what citations link to and what the theme styles.
pub fn list(works: &[Work], is_html: bool) -> String {
    let entry = |Work { key, cited, listed: [authors, rest] }: &Work| {
        let anchor = format!("<span id=\"{}\"></span>", text::escape(&Targets::work_id(key)));
        format!(
            "{}{authors} ({}). {rest}\n\n",
            if is_html { &anchor } else { "" },
            literal::within_line(&cited.year)
        )
    };
    let entries: String = works.iter().map(entry).collect();
    if is_html { format!("<div class=\"works\">\n\n{entries}</div>\n") } else { entries }
}

/// All the names, or the first `kept` and "et al." if there are more than `most`.
fn names(people: &[Person], most: usize, kept: usize, name: fn(&Person) -> String) -> String {
    let names: Vec<String> =
        people.iter().filter(|person| person.name != "others").map(name).collect();
    if people.len() <= most && names.len() == people.len() {
        return text::list(&names);
    }
    names[..kept.min(names.len())].join(", ") + " et al."
}

fn surname(person: &Person) -> String {
    without_tex(&format!("{} {}", person.prefix, person.name))
}

/// "van der Maaten, L. J."
fn full_name(person: &Person) -> String {
    let initials = |word: &str| {
        let letters = word.split('-').filter_map(|part| part.chars().next());
        letters.map(|letter| format!("{letter}.")).collect::<Vec<_>>().join("-")
    };
    let given: Vec<String> = without_tex(&person.given_name)
        .split([' ', '.'])
        .map(initials)
        .filter(|word| !word.is_empty())
        .collect();
    let parts =
        [surname(person), given.join(" ").replace(". -", ".-"), without_tex(&person.suffix)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn plain(entry: &Entry, field: &str) -> String {
    without_tex(
        &entry.get(field).unwrap_or_default().iter().map(|chunk| chunk.v.get()).collect::<String>(),
    )
}

/// A field as Markdown, with its formulas.
fn written(entry: &Entry, field: &str) -> String {
    let (mut markdown, mut words) = (String::new(), String::new());
    for chunk in entry.get(field).unwrap_or_default() {
        match &chunk.v {
            Chunk::Math(tex) if markdown::is_drawable(tex) => {
                let gap = if words.ends_with(' ') { " " } else { "" };
                markdown += &format!("{}{gap}\\\\({tex}\\\\)", literal(&without_tex(&words)));
                words = "\u{200b}".to_owned();
            }
            other => words += other.get(),
        }
    }
    (markdown + &literal(&without_tex(&words))).replace('\u{200b}', "")
}

/// The library has resolved accents and symbols. Of any other command, such as `\emph{…}`, only the words are kept.
fn without_tex(text: &str) -> String {
    let mut parts = text.split('\\');
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_style = rest.starts_with('{')
            || is_among("em it bf sc tt rm sf sl relax", &part[..part.len() - rest.len()]);
        kept += &if is_style { rest.replacen(['{', '}'], "", 2) } else { part.to_owned() };
    }
    let spaced = if kept.contains("://") { kept } else { kept.replace('~', " ") };
    text::unpadded(&spaced.replace("``", "“").replace("''", "”"))
}

fn link(entry: &Entry) -> Option<String> {
    let field = |name| {
        let chunks = entry.get(name)?.iter().map(|chunk| chunk.v.get());
        Some(chunks.collect::<String>().trim().replace('\\', "").replace('–', "--"))
            .filter(|text| !text.is_empty())
    };
    let doi =
        field("doi").and_then(|doi| Some(format!("https://doi.org/{}", &doi[doi.find("10.")?..])));
    let is_arxiv = field("archiveprefix")
        .or(field("eprinttype"))
        .is_some_and(|name| name.eq_ignore_ascii_case("arxiv"));
    let arxiv = field("eprint")
        .filter(|_| is_arxiv)
        .map(|number| format!("https://arxiv.org/abs/{number}"));
    let address = doi.or(field("url")).or(arxiv)?;
    let is_web = address.starts_with("http://") || address.starts_with("https://");
    Some(if is_web { format!("<{}>", literal::address(&address)) } else { literal(&address) })
}
