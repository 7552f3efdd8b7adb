//! What an unread page shows: its banner, the old beside the new, and the passages to reread.

use super::accepted::{self, Earlier};
use super::change::Review;
use super::diff::{self, Line, Words};
use crate::number::counted;
use crate::page::edits::Edits;
use crate::page::outline::{Mark, Passage};
use crate::page::results::{ResultKind, Shown};
use crate::text::escape;

pub const STYLE: &str = include_str!("unread.css");

/// Past this many changes, the banner's list starts closed.
const OPEN: usize = 20;

/// The changes, with links to their places if the page itself is there to link to.
pub fn list(review: &Review, has_page: bool) -> String {
    let mut items = String::new();
    for (index, change) in review.changes.iter().enumerate() {
        let place = escape(change.section.as_deref().unwrap_or("Opening"));
        let link = format!("<a href=\"#Change-{}\">{place}</a> ", index + 1);
        let lines = change.subject.iter().map(|subject| escape(subject));
        let is_linked = change.is_on_page && has_page;
        // A table's rows are easier to read in the table.
        let details = change.lines.iter().filter(|_| !is_linked || change.subject.is_none());
        let lines: Vec<String> = lines.chain(details.map(html)).collect();
        let link = if is_linked { &link } else { "" };
        items += &format!("<li>{link}{}</li>\n", lines.join("<br>"));
    }
    if review.unlisted > 0 {
        items += &format!("<li>{}</li>\n", counted(review.unlisted, "more change"));
    }
    format!("<ol>\n{items}</ol>")
}

pub fn banner(review: &Review) -> String {
    format!(
        "<aside class=\"unread\" lang=\"en\" aria-label=\"This page is unread\">\n\
         <p><strong>This page is unread.</strong> Its results have changed since its author last \
         accepted them, so the marked passages may no longer be true. Reread them, then run \
         <code>report accept</code>.</p>\n\
         <details{}><summary>{}</summary>\n{}</details>\n</aside>\n",
        if review.count() <= OPEN { " open" } else { "" },
        counted(review.count(), "change"),
        list(review, true),
    )
}

fn html(line: &Line) -> String {
    let stretch = |words: &Words| match words {
        Words::Same(text) => escape(text),
        Words::Changed { old, new } if old.is_empty() => format!("<ins>{}</ins>", escape(new)),
        Words::Changed { old, new } if new.is_empty() => format!("<del>{}</del>", escape(old)),
        Words::Changed { old, new } => {
            format!("<del>{}</del> <ins>{}</ins>", escape(old), escape(new))
        }
    };
    line.iter().map(stretch).collect()
}

fn note(lines: &[Line]) -> String {
    lines.iter().map(html).collect::<Vec<_>>().join("<br>")
}

pub fn anchor(edits: &mut Edits, at: usize, change: usize) {
    edits.insert(at, format!("<span id=\"Change-{}\"></span>", change + 1));
}

pub fn reread(edits: &mut Edits, tag_end: usize) {
    edits.insert(tag_end, " data-reread");
}

/// A changed value or claim. `old_words` is what stood in its place, if that is known and differs.
pub fn inline(
    edits: &mut Edits,
    mark: &Mark,
    shown: &Shown,
    earlier: Option<Earlier>,
    old_words: Option<&str>,
) {
    let content = mark.open.end..mark.close.start;
    match (shown.kind, old_words) {
        (ResultKind::Value, Some(old)) => {
            edits.replace(content, html(&diff::words(old, &shown.value)))
        }
        _ if mark.words.is_none() => {}
        (_, old) => {
            let old = old.map_or(String::new(), |old| format!("<del>{}</del> ", escape(old)));
            edits.insert(content.start, old + "<ins>");
            edits.insert(content.end, "</ins>");
        }
    }
    let moved = earlier.into_iter().flat_map(|earlier| earlier.moved(shown));
    let moved: Vec<String> = moved.map(|(_, old, new)| html(&diff::words(old, new))).collect();
    if !moved.is_empty() {
        edits.insert(
            mark.close.end,
            format!(" <small class=\"moved\">({})</small>", moved.join("; ")),
        );
    }
}

/// A passage whose old text is not its present one with other values, or one that is gone.
pub fn passage(edits: &mut Edits, near: &Passage, lines: &[Line], is_there: bool) {
    let title = if is_there { "Changed" } else { "Gone from after this" };
    edits.insert(near.start, format!("<span class=\"was\"><b>{title}:</b> {}</span>", note(lines)));
}

pub fn block(
    edits: &mut Edits,
    mark: &Mark,
    shown: &Shown,
    earlier: Option<Earlier>,
    lines: &[Line],
) {
    let in_cells = earlier.is_some_and(|earlier| cells(edits, mark, shown, earlier.value));
    let title = if earlier.is_some() { "Changed" } else { "New" };
    let details =
        if in_cells || lines.is_empty() { ".".to_owned() } else { format!(":<br>{}", note(lines)) };
    let tag = if shown.kind == ResultKind::Image { "span" } else { "div" };
    edits.insert(
        mark.open.start,
        format!("<{tag} class=\"changed\"><span class=\"was\"><b>{title}</b>{details}</span>"),
    );
    edits.insert(mark.close.end, format!("</{tag}>"));
}

/// Puts the old text in each cell that changed, if the table kept its shape and its note.
fn cells(edits: &mut Edits, mark: &Mark, shown: &Shown, old: &str) -> bool {
    let [old_rows, new_rows] = [old, &shown.value].map(|value| {
        value.lines().map(|row| row.split('\t').collect::<Vec<_>>()).collect::<Vec<_>>()
    });
    // A generated note is a line too, and comes first when the caption holds it.
    let first =
        new_rows.len().saturating_sub(mark.cells.len()) * usize::from(mark.caption_end.is_some());
    let rows = first..first + mark.cells.len();
    let fits = |(index, (old, new)): (usize, (&Vec<&str>, &Vec<&str>))| {
        if rows.contains(&index) {
            old.len() == new.len() && new.len() == mark.cells[index - first].len()
        } else {
            old == new
        }
    };
    let keeps_shape = shown.kind == ResultKind::Table
        && accepted::is_whole(old)
        && old_rows.len() == new_rows.len()
        && old_rows.iter().zip(&new_rows).enumerate().all(fits);
    for ((olds, news), starts) in
        old_rows.iter().zip(&new_rows).skip(first).zip(&mark.cells).filter(|_| keeps_shape)
    {
        for ((old, _), &start) in
            olds.iter().zip(news).zip(starts).filter(|((old, new), _)| old != new)
        {
            edits.insert(start, format!("<del>{}</del> ", escape(old)));
        }
    }
    keeps_shape
}
