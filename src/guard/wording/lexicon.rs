//! The words that the data files mention, with their classes and inflections.

use rustc_hash::FxHashMap;

use super::class::{self, Classes};

/// A word as a data file writes it: `line`, `line+` (or "lines") and `line*` (or "lined") differ.
pub type Key = usize;
/// The keys that a token answers to, one for each way of writing.
pub type Keys = [u32; 3];
pub const NO_KEYS: Keys = [0; 3];

/// Endings to undo, as (inflected, plain).
const ENDINGS: [(&str, &str); 6] =
    [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y")];

pub struct Lexicon {
    entries: FxHashMap<&'static str, Entry>,
    /// By key. Key 0 belongs to unknown words.
    classes: Vec<Classes>,
    class_bits: FxHashMap<String, Classes>,
    /// The verdict words that are also known when misspelt.
    often_misspelt: Vec<&'static str>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    inflects: bool,
    /// The verb of which this is an irregular past form.
    past_of: Option<Key>,
}

/// The `[heading]` sections of a data file: each line that is not blank or a comment, with its heading.
pub fn lines(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    file.lines().filter_map(move |line| {
        if let Some(name) = line.strip_prefix("== ") {
            heading = name;
            return None;
        }
        (!line.is_empty() && !line.starts_with('#')).then_some((heading, line))
    })
}

impl Lexicon {
    pub fn new() -> Self {
        let mut lexicon = Self {
            entries: FxHashMap::with_capacity_and_hasher(3500, Default::default()),
            classes: vec![0; 3],
            class_bits: class::names().zip((0..).map(|bit| 1 << bit)).collect(),
            often_misspelt: Vec::new(),
        };
        for (heading, line) in lines(include_str!("data/words.txt")) {
            if heading == "irregular" {
                line.split(' ').filter_map(|pair| pair.split_once('=')).for_each(|(past, verb)| {
                    let verb = lexicon.entry(verb).key;
                    lexicon.entry(past).past_of = Some(verb);
                });
                continue;
            }
            let classes = heading.split(' ').fold(0, |all, name| all | lexicon.define(name));
            for word in line.split_ascii_whitespace() {
                let key = lexicon.key(word);
                lexicon.classes[key] |= classes;
                if classes == class::MISSPELT {
                    lexicon.often_misspelt.push(word);
                }
            }
        }
        lexicon
    }

    fn define(&mut self, name: &str) -> Classes {
        let next = 1 << self.class_bits.len();
        *self.class_bits.entry(name.to_owned()).or_insert(next)
    }

    pub fn class(&self, name: &str) -> Classes {
        *self.class_bits.get(name).unwrap_or_else(|| panic!("words.txt has no class {name}"))
    }

    pub fn key_count(&self) -> usize {
        self.classes.len()
    }

    fn entry(&mut self, word: &'static str) -> &mut Entry {
        self.entries.entry(word).or_insert_with(|| {
            self.classes.extend([0; 3]);
            Entry { key: self.classes.len() - 3, inflects: false, past_of: None }
        })
    }

    /// The key of a word in a data file, which is added if it is new.
    pub fn key(&mut self, written: &'static str) -> Key {
        let (word, way) = match written.as_bytes() {
            [_, .., b'+'] => (&written[..written.len() - 1], 1),
            [_, .., b'*'] => (&written[..written.len() - 1], 2),
            _ => (written, 0),
        };
        let entry = self.entry(word);
        entry.inflects |= way > 0;
        entry.key + way
    }

    /// The keys and classes of a word in lower case.
    pub fn look_up(&self, word: &str) -> (Keys, Classes) {
        let own = self.entries.get(word);
        let ends_in_ed = word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed");
        let ends_in_s = word.len() > 3
            && word.ends_with('s')
            && !matches!(word.as_bytes(), [.., b's' | b'u' | b'i', _]);
        let [with_s, with_any] = match own {
            Some(Entry { past_of: Some(verb), .. }) => [0, verb + 2],
            Some(Entry { key, inflects: true, .. }) => [key + 1, key + 2],
            _ if ends_in_s => self.stem(word).map_or([0, 0], |key| [key + 1, key + 2]),
            _ if ends_in_ed => self.stem(word).map_or([0, 0], |key| [0, key + 2]),
            _ => [0, 0],
        };
        let keys = [own.map_or(0, |entry| entry.key), with_s, with_any];
        if keys == [0; 3]
            && let Some(meant) = self.meant(word)
        {
            return self.look_up(meant);
        }
        let mut classes = keys.iter().fold(0, |all, key| all | self.classes[*key]);
        if ends_in_ed || own.is_some_and(|entry| entry.past_of.is_some()) {
            classes |= class::ED;
        } else if ends_in_s
            && classes & (class::PRESENT | class::DETERMINER | class::ADVERB | class::JOINER) == 0
        {
            classes |= class::PLURAL;
        }
        if word.len() > 5 && word.ends_with("ly") && classes & class::VERB == 0 {
            classes |= class::ADVERB;
        }
        if word.len() > 5 && word.ends_with("ing") {
            classes |= class::ING;
        } else if word.len() > 5 && word.ends_with("est") && keys == [0; 3] {
            classes |= class::EST;
        }
        (keys.map(|key| key as u32), classes)
    }

    /// The verdict word that an unknown word, such as "seperated", is a slip for.
    fn meant(&self, word: &str) -> Option<&'static str> {
        let slips = if word.len() >= 10 { 2 } else { 1 };
        let may_be = |known: &&str| {
            known.as_bytes().first() == word.as_bytes().first()
                && known.len().abs_diff(word.len()) <= slips
                && known.as_bytes().last() == word.as_bytes().last()
        };
        let near = self.often_misspelt.iter().copied().filter(may_be);
        near.map(|known| (strsim::osa_distance(known, word), known))
            .min()
            .and_then(|(distance, known)| (distance <= slips).then_some(known))
    }

    fn stem(&self, word: &str) -> Option<Key> {
        let known = |stem: &str| {
            self.entries.get(stem).filter(|entry| entry.inflects).map(|entry| entry.key)
        };
        let regular = ENDINGS.iter().find_map(|(inflected, plain)| {
            let stem = word.strip_suffix(inflected)?;
            match *plain {
                "y" => known(&format!("{stem}y")),
                _ => known(&word[..stem.len() + plain.len()]),
            }
        });
        regular.or_else(|| match word.as_bytes() {
            [.., one, other, b'e', b'd'] if one == other && one.is_ascii() => {
                known(&word[..word.len() - 3])
            }
            _ => None,
        })
    }
}
