//! What a macro or a claim printed, as plain text again, for the cells and labels of tables and charts.

use super::context::{Context, check_text};
use super::piece::Piece;
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Entries, Fact, List};
use crate::limits;
use crate::placeholder::{self, Part};

/// `None` if the value holds nothing that was printed. Only what a template built can.
pub fn settled(context: &mut Context, fact: &Fact) -> Result<Option<Fact>> {
    let mut each = |facts: Vec<Fact>| -> Result<Option<Vec<Fact>>> {
        context.spend(facts.len())?;
        let new = facts.iter().map(|fact| settled(context, fact)).collect::<Result<Vec<_>>>()?;
        let has_any = new.iter().any(Option::is_some);
        Ok(has_any
            .then(|| new.into_iter().zip(facts).map(|(new, old)| new.unwrap_or(old)).collect()))
    };
    match fact.plain() {
        Fact::Text(text) if placeholder::is_in(text) => {
            let mut plain = String::new();
            write(context, text, 0, &mut plain)?;
            Ok(Some(plain.trim().into()))
        }
        Fact::List(list) if list.depth() > 0 && !list.is_columnar() => {
            Ok(each(list.iter().collect::<Result<_>>()?)?.map(|items| List::ready(items).into()))
        }
        Fact::Record(record) if record.depth() > 0 => {
            let pair = |name: &str| Some([record.key(name), record.get(name)?.ok()?]);
            let pairs = record.names().into_iter().filter_map(pair).flatten().collect();
            let Some(pairs) = each(pairs)? else { return Ok(None) };
            let mut entries = Entries::default();
            pairs.chunks(2).try_for_each(|pair| entries.insert_by(&pair[0], pair[1].clone()))?;
            Ok(Some(Fact::of_fields(entries)))
        }
        _ => Ok(None),
    }
}

fn write(context: &mut Context, markdown: &str, depth: usize, plain: &mut String) -> Result<()> {
    context.scan(markdown.len())?;
    for part in placeholder::split(markdown) {
        let piece = match part {
            Part::Text(text) => {
                plain.push_str(text);
                continue;
            }
            Part::Placeholder(index) => context.rendered.pieces.get(index),
        };
        match piece {
            Some(Piece::Value { text, .. }) => plain.push_str(text),
            Some(Piece::Claim { markdown, .. }) if depth < limits::NESTING => {
                let markdown = markdown.clone();
                write(context, &markdown, depth + 1, plain)?
            }
            _ => return Err(misplaced()),
        }
        check_text(plain.len())?;
    }
    Ok(())
}

pub fn misplaced() -> Diagnostic {
    Diagnostic::invalid("a table or a chart cannot hold what was printed here")
        .hint("give it plain values, and join them with `~`, or write the table in Markdown")
}
