//! Gives each label to its heading, image or table, and finds the captions of tables.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::item::{Item, Items, UNNUMBERED};

pub fn labels(items: Items) -> Items {
    let mut done = Vec::with_capacity(items.len());
    // Where in `done` each open element starts.
    let mut open = Vec::new();
    for (mut item, span) in items {
        match &item {
            Item::Markdown(Event::Start(_)) => open.push(done.len()),
            Item::Markdown(Event::End(end)) => {
                let start = open.pop().unwrap_or(0);
                match end {
                    TagEnd::Heading(_) => heading(&mut done, start),
                    TagEnd::Paragraph
                        if figure(&mut done, start) || table_caption(&mut done, start) =>
                    {
                        item = Item::CaptionEnd;
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        done.push((item, span));
    }
    done
}

/// Takes the label that ends the items, and the space before it.
fn take_label(items: &mut Items, prefix: &str) -> Option<Option<String>> {
    let fits = |label: &Option<String>| {
        label.as_ref().map_or(prefix == "sec-", |name| name.starts_with(prefix))
    };
    let (Item::Label(label), _) =
        items.pop_if(|(item, _)| matches!(item, Item::Label(label) if fits(label)))?
    else {
        return None;
    };
    if let Some((Item::Markdown(Event::Text(text)), span)) = items.last_mut() {
        let kept = text.trim_end().to_owned();
        span.end = span.start.max(span.end.saturating_sub(text.len() - kept.len()));
        *text = kept.into();
    }
    Some(label)
}

fn heading(items: &mut Items, start: usize) {
    let Some(label) = take_label(items, "sec-") else { return };
    if let Item::Markdown(Event::Start(Tag::Heading { id, classes, .. })) = &mut items[start].0 {
        classes.extend(label.is_none().then(|| UNNUMBERED.into()));
        *id = label.map(Into::into);
    }
}

/// A paragraph that is only `![Caption](path){#fig-x}`.
fn figure(items: &mut Items, start: usize) -> bool {
    let [
        (Item::Markdown(Event::Start(Tag::Image { dest_url, .. })), _),
        caption @ ..,
        (Item::Markdown(Event::End(TagEnd::Image)), _),
        (Item::Label(_), _),
    ] = &items[start + 1..]
    else {
        return false;
    };
    let is_image =
        |(item, _): &(Item, _)| matches!(item, Item::Markdown(Event::Start(Tag::Image { .. })));
    let image = Some(dest_url.to_string());
    if caption.iter().any(is_image) {
        return false;
    }
    let Some(label) = take_label(items, "fig-") else { return false };
    items.pop();
    items.remove(start + 1);
    items[start].0 = Item::Caption { label, image };
    true
}

/// A paragraph `: Caption {#tbl-x}` after a table.
fn table_caption(items: &mut Items, start: usize) -> bool {
    let Some(
        [
            (Item::Markdown(Event::End(TagEnd::Table)), _),
            _,
            (Item::Markdown(Event::Text(text)), span),
            ..,
        ],
    ) = items.get_mut(start.saturating_sub(1)..)
    else {
        return false;
    };
    let Some(caption) = text.strip_prefix(": ") else { return false };
    *text = caption.to_owned().into();
    span.start = span.end.min(span.start + 2);
    let label = take_label(items, "tbl-").flatten();
    items[start].0 = Item::Caption { label, image: None };
    true
}
