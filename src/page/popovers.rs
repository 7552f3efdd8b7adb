//! Lets a tap or a key on a result show where it comes from, with no script.
//!
//! A result is the label of an unseen button, because a button's own text cannot wrap with its line.
//! Results with the same source share one pop-over.

use std::collections::{BTreeMap, BTreeSet};

use super::edits::Edits;
use super::outline::{Mark, Outline};
use super::results::{Origin, ResultKind, Results};
use crate::text::{self, escape};

pub const STYLE: &str = include_str!("popovers.css");

/// Characters of an expression that are shown.
const EXPRESSION: usize = 400;
/// A longer value is not repeated in its pop-over.
const VALUE: usize = 40;

/// A longer value is a generated sentence, which is not underlined from end to end.
const SENTENCE: usize = 80;

/// Replaces the tags of each mark, and gives the pop-overs.
pub fn add(html: &str, outline: &Outline, results: &Results, edits: &mut Edits) -> String {
    let marks = &outline.marks;
    let is_inline = |mark: &Mark| {
        let content = &html[mark.open.end..mark.close.start];
        !results.shown[mark.results[0]].kind.is_block()
            && !["<div", "<figure"].iter().any(|block| content.starts_with(block))
    };
    // Labels cannot nest, so a claim's pop-over also holds the facts in its wording.
    let mut hosts: Vec<usize> = Vec::with_capacity(marks.len());
    let mut guests: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, mark) in marks.iter().enumerate() {
        let host = mark.parent.filter(|&parent| is_inline(&marks[parent]));
        hosts.push(host.map_or(index, |parent| hosts[parent]));
        if host.is_some() {
            guests.entry(hosts[index]).or_default().extend(&mark.results);
        }
    }
    let mut sheet = Sheet::new(results);
    for (index, mark) in marks.iter().enumerate() {
        let (shown, origin) = (&results.shown[mark.results[0]], results.origin(mark.results[0]));
        let content = &html[mark.open.end..mark.close.start];
        let class = match shown.kind {
            ResultKind::Claim => "claim",
            _ if is_number(content) => "fact number",
            _ if shown.value.len() > SENTENCE && !content.contains("<math") => "fact long",
            _ => "fact",
        };
        let mut target = || {
            let guests = guests.get(&index).into_iter().flatten();
            format!("popovertarget=\"Source-{}\"", sheet.number(mark.results.iter().chain(guests)))
        };
        let (mut open, mut close) = (String::new(), String::new());
        let is_printed = matches!(shown.kind, ResultKind::Value | ResultKind::Claim);
        if content.trim().is_empty()
            || !(is_printed || origin.settings.len() + origin.files.len() > 0)
        {
            // A listing names its own file, and a notebook's output stands below its code.
        } else if !is_inline(mark) {
            let from = if origin.files.is_empty() { &origin.settings } else { &origin.files };
            let from =
                if from.is_empty() { String::new() } else { format!(": {}", from.join(", ")) };
            let label = format!(
                "<label class=\"origin\">Source{}<button {}></button></label>",
                escape(&from),
                target()
            );
            match mark.caption_end {
                Some(end) => edits.insert(end, format!(" {label}")),
                None => close = format!("\n<div class=\"origins\">{label}</div>"),
            }
        } else if hosts[index] == index && mark.control_end.is_none() {
            open = format!("<label class=\"{class}\">");
            // A formula gives its label's button no name.
            let name = if content.contains("<math") { " aria-label=\"Source\"" } else { "" };
            close = format!("<button {}{name}></button></label>", target());
        } else {
            (open, close) = (format!("<span class=\"{class}\">"), "</span>".to_owned());
            if let Some(end) = mark.control_end.filter(|_| hosts[index] == index) {
                let button =
                    format!("<button class=\"cue\" {} aria-label=\"Source\"></button>", target());
                edits.insert(end, button);
            }
        }
        edits.replace(mark.open.clone(), open);
        edits.replace(mark.close.clone(), close);
    }
    sheet.html
}

fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '−']).trim_end_matches('%');
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,e+-".contains(&byte))
}

/// A page's pop-overs.
struct Sheet<'a> {
    results: &'a Results,
    /// Whether each origin gave one value throughout, and the first that it gave.
    constants: BTreeMap<usize, (bool, &'a str)>,
    /// By the origins that each describes, with the values that it shows.
    numbers: BTreeMap<Vec<(usize, &'a str)>, usize>,
    html: String,
}

impl<'a> Sheet<'a> {
    fn new(results: &'a Results) -> Self {
        let mut constants = BTreeMap::new();
        for shown in &results.shown {
            let (is_constant, first) =
                constants.entry(shown.origin).or_insert((true, &*shown.value));
            *is_constant &= *first == shown.value;
        }
        Self { results, constants, numbers: BTreeMap::new(), html: String::new() }
    }

    /// The number of the pop-over for these results.
    fn number<'r>(&mut self, results: impl Iterator<Item = &'r usize> + Clone) -> usize {
        let key = |&result: &usize| (self.results.shown[result].origin, self.value(result));
        let key: Vec<_> = results.clone().map(key).collect();
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        let number = self.numbers.len() + 1;
        self.numbers.insert(key, number);
        let origins = results.clone().map(|&result| self.results.origin(result));
        let definitions = origins.clone().flat_map(|origin| &origin.definitions);
        let definitions = definitions.map(|definition| format!("where {}", code(definition)));
        let values = results.flat_map(|&result| self.lines(result));
        let mut lines: Vec<String> =
            values.chain(definitions).chain(origins.filter_map(place)).collect();
        let mut seen = BTreeSet::new();
        lines.retain(|line| seen.insert(line.clone()));
        self.html += &format!(
            "<div popover id=\"Source-{number}\" class=\"source\"><p>{}</p></div>\n",
            lines.join("</p><p>")
        );
        number
    }

    /// Empty where the value would only repeat the page, or give each turn of a loop its own pop-over.
    fn value(&self, result: usize) -> &'a str {
        let shown = &self.results.shown[result];
        match shown.kind {
            ResultKind::Claim => &shown.value,
            ResultKind::Value if self.constants[&shown.origin].0 && shown.value.len() <= VALUE => {
                &shown.value
            }
            _ => "",
        }
    }

    fn lines(&self, result: usize) -> Vec<String> {
        let shown = &self.results.shown[result];
        let is =
            |expression: &str, value: &str| format!("{} is {}", code(expression), escape(value));
        let expression = &self.results.origin(result).expression;
        let first = match self.value(result).split('\t').next() {
            // TeX is no easier to read than the formula.
            Some(value) if !value.is_empty() && !value.contains('\\') => is(expression, value),
            _ => code(expression),
        };
        let operands = shown.operand_values().map(|(operand, value)| is(operand, value));
        [first].into_iter().chain(operands).collect()
    }
}

fn code(expression: &str) -> String {
    format!("<code>{}</code>", escape(&text::shorten(expression, EXPRESSION)))
}

fn place(origin: &Origin) -> Option<String> {
    let list =
        |names: &[String]| text::list(&names.iter().map(|name| code(name)).collect::<Vec<_>>());
    match (&origin.files[..], &origin.settings[..]) {
        ([], []) => None,
        ([], settings) => Some(format!("From the write-up's settings for {}.", list(settings))),
        (files, _) => Some(format!("From {}.", list(files))),
    }
}
