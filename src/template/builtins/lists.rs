//! The filters and functions that make lists and records, and take them apart.

use super::{Call, Run};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{Entries, Fact, List};
use crate::limits;
use crate::number::counted;
use crate::template::context::check_items;
use crate::template::values;

pub fn length(call: &mut Call) -> Result<Fact> {
    call.context.notice(&call.input);
    if let Some(text) = call.input.as_text() {
        call.context.scan(text.len())?;
        return Ok(values::letters(&call.input)?.chars().count().into());
    }
    let length = call.items(None)?.len();
    if let Some(record) = call.input.as_record()
        && let Some(rows) = record.rows().and_then(Result::ok).filter(|rows| rows.len() != length)
    {
        let (columns, rows) = (counted(length, "column"), counted(rows.len(), "row"));
        return Err(Diagnostic::invalid(format!(
            "`length` could count this record's {columns} or its {rows}"
        ))
        .hint(
            "for the rows, take the length of one column; for the columns, write `| list | length`",
        ));
    }
    Ok(length.into())
}

/// A list stays as it is, with its meaning.
pub fn list(call: &mut Call) -> Result<Fact> {
    if let Fact::List(_) = call.input.plain() {
        Ok(call.input.clone())
    } else {
        call.items(None).map(Fact::from)
    }
}

pub fn reverse(call: &mut Call) -> Result<Fact> {
    let whole = if call.input.as_record().is_some() { list(call)? } else { call.input.clone() };
    values::slice(call.context, &whole, [None, None, Some(-1)])
}

pub fn end(call: &mut Call, index: i128) -> Result<Fact> {
    let list = call.items(None)?;
    if list.is_empty() {
        Ok(no_item())
    } else {
        values::item(&list.into(), &Fact::Integer(index), &String::new)
    }
}

pub fn no_item() -> Fact {
    Fact::absent("the list is empty, so it has no value to give")
}

pub fn attribute(call: &mut Call) -> Result<Fact> {
    values::item(&call.input, call.required("name")?, &|| "the record".to_owned())
}

/// `map(attribute="name")`, or `map("filter", arguments)`.
pub fn map(call: &mut Call) -> Result<Fact> {
    let others @ [filters, _] = call.others;
    let (builtin, positional, named, list) = match (call.more(), call.text("attribute")?) {
        ([name, more @ ..], _) => {
            (filters.find(name.text()?)?, more, call.named.to_vec(), call.items(None)?)
        }
        ([], Some(path)) => {
            if let Some((stray, _)) =
                call.named.iter().find(|(name, _)| !["attribute", "default"].contains(name))
            {
                return Err(Diagnostic::invalid(format!("`map` has no argument `{stray}`"))
                    .hint("its arguments are `attribute` and `default`, or a filter's name and then its own"));
            }
            let rows = call.input.rows()?;
            let cells = List::of_field(call.context.column(&rows, Some(&path))?, &rows, &path);
            let Some(words) = call.get("default") else { return Ok(cells.into()) };
            (filters.find("default")?, std::slice::from_ref(words), Vec::new(), cells)
        }
        ([], None) => {
            return Err(Diagnostic::invalid("`map` needs to know what to take").hint(
                "write `map(attribute=\"name\")`, or name a filter, as in `map(\"percent\")`",
            ));
        }
    };
    builtin.check(positional.len(), &named.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
    let mut mapped = Vec::new();
    for (row, input) in list.iter().enumerate() {
        let input = input?;
        if input.usable().is_err() && !matches!(builtin.run, Run::Probe(_)) {
            return Err(list.unusable(row, None, &input, "a value"));
        }
        call.context.notice(&input);
        let expression = call.expression;
        mapped.push(
            Call {
                context: call.context,
                builtin,
                others,
                expression,
                input,
                positional,
                named: &named,
            }
            .run()?,
        );
    }
    Ok(Fact::list(mapped))
}

pub fn items(call: &mut Call) -> Result<Fact> {
    let pairs = values::pairs(call.context, &call.input)?;
    Ok(Fact::list(pairs.into_iter().map(|pair| Fact::list(<[Fact; 2]>::from(pair)))))
}

/// A record of records, as results are often saved, as a list with each one's name under `key`.
pub fn rows(call: &mut Call) -> Result<Fact> {
    let key = call.text("key")?.unwrap_or_else(|| "name".to_owned());
    let mut rows = Vec::new();
    for (name, value) in values::pairs(call.context, &call.input)? {
        let mut row = Entries::default();
        row.insert(&key, name.clone());
        row.is_foreign = value.as_record().is_some_and(|record| record.is_foreign());
        let fields = match value.as_record() {
            Some(record) if record.subject().is_none() => values::pairs(call.context, &value)?,
            Some(record) => {
                let cheap = values::entries(call.context, record)?.into_iter();
                cheap.filter_map(|(field, value)| Some((field, value?))).collect()
            }
            None => vec![("value".into(), value)],
        };
        for (field, value) in fields {
            let is_clash = field.key()? == key && value.key().ok() != name.key().ok();
            let clash = || {
                Diagnostic::invalid(format!(
                    "`{key}` is both the record's key and one of its fields"
                ))
                .hint("give the keys another name, as in `rows(\"id\")`")
            };
            row.insert(&field.key()?, if is_clash { Fact::fault(clash()) } else { value });
        }
        rows.push(Fact::of_fields(row));
    }
    Ok(Fact::list(rows))
}

/// Lists of `count` items each.
pub fn batch(call: &mut Call) -> Result<Fact> {
    let (list, count) = (call.items(None)?, size(call)?);
    let ranges = (0..list.len()).step_by(count).map(|start| start..list.len().min(start + count));
    parts(call, &list, ranges.collect(), count)
}

/// `count` lists, as even as can be.
pub fn slice(call: &mut Call) -> Result<Fact> {
    let (list, count) = (call.items(None)?, size(call)?);
    call.context.spend(count)?;
    let (least, longer) = (list.len() / count, list.len() % count);
    let start = |part: usize| part * least + part.min(longer);
    parts(call, &list, (0..count).map(|part| start(part)..start(part + 1)).collect(), least + 1)
}

fn size(call: &Call) -> Result<usize> {
    let count = call.count("count", limits::LIST_ITEMS)?.filter(|&count| count > 0);
    count.ok_or_else(|| {
        Diagnostic::invalid(format!("the count of `{}` must be above zero", call.builtin.name))
    })
}

fn parts(
    call: &mut Call,
    list: &List,
    ranges: Vec<std::ops::Range<usize>>,
    full: usize,
) -> Result<Fact> {
    let filler = call.get("fill_with");
    let part = |range: std::ops::Range<usize>| {
        let length = filler.map_or(range.len(), |_| full);
        let fill = filler.into_iter().cycle().cloned().map(Ok);
        call.context.list(length, range.map(|index| list.get(index)).chain(fill).take(length))
    };
    Ok(Fact::list(ranges.into_iter().map(part).collect::<Result<Vec<_>>>()?))
}

/// Records join into one record, and anything else into one list.
pub fn chain(call: &mut Call) -> Result<Fact> {
    let all = [std::slice::from_ref(&call.input), call.more()].concat();
    if all.iter().all(|part| part.as_record().is_some()) {
        return joined_records(call, &all).map(Fact::of_fields);
    }
    let lists =
        all.iter().map(|part| values::items(call.context, part)).collect::<Result<Vec<_>>>()?;
    call.context.list(lists.iter().map(List::len).sum(), lists.iter().flat_map(List::iter))
}

pub fn zip(call: &mut Call) -> Result<Fact> {
    let all = [std::slice::from_ref(&call.input), call.more()].concat();
    let lists =
        all.iter().map(|part| values::items(call.context, part)).collect::<Result<Vec<_>>>()?;
    let length = lists.iter().map(List::len).min().unwrap_or_default();
    call.context.spend(length.saturating_mul(2 + lists.len()))?;
    let tuple = |index| {
        Ok(Fact::list(lists.iter().map(|list| list.get(index)).collect::<Result<Vec<_>>>()?))
    };
    call.context.list(length, (0..length).map(tuple))
}

pub fn range(call: &mut Call) -> Result<Fact> {
    let [first, second, step] =
        ["start", "stop", "step"].map(|name| call.read(name, values::whole));
    let (first, step) = (first?.unwrap_or_default(), step?.unwrap_or(1));
    let (start, stop) = second?.map_or((0, first), |stop| (first, stop));
    if step == 0 {
        return Err(Diagnostic::invalid("a range cannot step by zero"));
    }
    let span = if (stop > start) == (step > 0) { stop.abs_diff(start) } else { 0 };
    let length = usize::try_from(span.div_ceil(step.unsigned_abs())).unwrap_or(usize::MAX);
    check_items(length, limits::RANGE_ITEMS)?;
    Ok(Fact::lazy_list(length, move |index| {
        Ok(Fact::Integer(start.wrapping_add(step.wrapping_mul(index as i128))))
    }))
}

pub fn record(call: &mut Call) -> Result<Fact> {
    let mut entries = joined_records(call, call.more())?;
    call.named.iter().for_each(|(name, value)| entries.insert(name, value.clone()));
    Ok(Fact::of_fields(entries))
}

fn joined_records(call: &mut Call, records: &[Fact]) -> Result<Entries> {
    let mut entries = Entries::open();
    for record in records {
        for (key, value) in values::pairs(call.context, record)? {
            entries.insert_by(&key, value)?;
        }
    }
    Ok(entries)
}
