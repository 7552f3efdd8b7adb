//! The filters that choose among a list's items, and order them.

use std::cmp::Ordering;

use super::{Call, Run, lists};
use crate::analysis::{self, By, Choices};
use crate::diagnostic::{Diagnostic, Result};
use crate::facts::{self, Column, Fact, List, SortKey, order_numbers};
use crate::number;
use crate::template::{compare, values};

/// A longer list was computed, and so has no slips of typing.
const TYPED_WORDS: usize = 20;

/// `where`.
pub fn having(call: &mut Call) -> Result<Fact> {
    let mut wanted: Vec<(Fact, Fact)> = Vec::new();
    for record in call.more() {
        wanted.extend(values::pairs(call.context, record)?);
    }
    wanted.extend(call.named.iter().map(|(name, value)| ((*name).into(), value.clone())));
    if wanted.is_empty() {
        return Err(Diagnostic::invalid("`where` needs a column and a value")
            .hint("write `where(model=\"SVM\")`"));
    }
    let mut list = call.input.rows()?;
    for (path, value) in wanted {
        let choices = if let Fact::List(choices) = value.usable()? {
            choices.iter().collect::<Result<_>>()?
        } else {
            vec![value]
        };
        call.context.pass_over(&list)?;
        let path = path.print()?;
        let is_quick = Choices::new(&choices).is_some_and(|choices| {
            list.column(&path).is_ok_and(|column| is_looked_up(&choices, &column))
        });
        let tries = if is_quick { 4 } else { choices.len().saturating_sub(1) };
        call.context.scan(list.len().saturating_mul(tries))?;
        list = analysis::having(&list, &path, &choices)?;
    }
    Ok(list.into())
}

/// Whether each value of a column is absent, or of the kind of the choices.
fn is_looked_up(choices: &Choices, column: &Column) -> bool {
    let is_quick = |value: &Fact| value.is_absent() || choices.find(value).is_some();
    match column {
        Column::Coded { values, .. } => values.iter().all(is_quick),
        Column::Numbers(_) => (0..column.len()).all(|row| is_quick(&column.get(row))),
    }
}

/// `select` and `selectattr` keep the items that pass, and `reject` and `rejectattr` the others.
pub fn select(call: &mut Call, keeps: bool) -> Result<Fact> {
    let path = call.text("attribute")?;
    let (path, positional) = (path.as_deref(), call.more());
    let list = call.items(path)?;
    let others @ [_, tests] = call.others;
    let test = call.read("test", |name| tests.find(name.text()?))?;
    test.map_or(Ok(()), |test| test.check(positional.len(), &[]))?;
    let asks_if_defined = test.is_some_and(|test| test.name.ends_with("defined"));
    let column = match call.context.column(&list, path) {
        Err(_) if asks_if_defined && lacks_foreign_key(&list, path)? => {
            let names = list.whole().names()?.iter().map(Fact::from).collect();
            analysis::check_spelling(path.unwrap_or_default(), &Column::of_facts(names))?;
            Column::Numbers(vec![f64::NAN; list.len()].into())
        }
        found => found?,
    };
    let operator =
        test.and_then(
            |test| if let Run::Operator(operator) = test.run { Some(operator) } else { None },
        );
    if let (Some(operator), Column::Numbers(_), Some(other)) =
        (operator, &column, positional.first().and_then(Fact::as_f64))
        && operator != "in"
        && let Ok(numbers) = column.numbers()
    {
        let passes = [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .map(|order| compare::holds(operator)(order) == keeps);
        let rows = analysis::passing_numbers(&numbers, |value| {
            passes[(order_numbers(value, other) as i8 + 1) as usize]
        });
        return Ok(list.pick(rows).into());
    }
    // Among words and numbers, such as depths of `None` and 5, each is simply unequal to the other kind.
    let mut is_mixed = false;
    let wanted = match (operator, positional) {
        (Some("in"), [Fact::List(all)]) => all.iter().collect::<Result<_>>()?,
        (Some("==" | "!=" | "in"), [only]) => vec![only.clone()],
        _ => Vec::new(),
    };
    call.context.spend(wanted.len())?;
    let choices = Choices::new(&wanted).filter(|choices| is_looked_up(choices, &column));
    if let (Column::Coded { values, .. }, [_, ..]) = (&column, &wanted[..]) {
        // A number in quotes is no word, so it is an error beside the numbers.
        let is_alike = |value: &Fact, wanted: &Fact| {
            wanted.kind() == value.kind()
                && wanted.as_text().is_none_or(|text| text.parse::<f64>().is_err())
        };
        is_mixed = choices.is_none()
            && values.iter().any(|value| wanted.iter().any(|wanted| is_alike(value, wanted)));
        for word in wanted
            .iter()
            .filter(|word| word.meaning().is_none())
            .filter_map(Fact::as_text)
            .filter(|_| wanted.len() <= TYPED_WORDS)
        {
            if analysis::check_spelling(word, &column).is_err() && !values.iter().any(Fact::is_word)
            {
                analysis::check_spelling(word, &call.context.column(list.whole(), path)?)?;
            }
            call.context.scan(values.len())?;
        }
    }
    let rows = analysis::passing(&column, |row, value| {
        if !matches!(test.map(|test| test.run), Some(Run::Probe(_)))
            && !values::is_none(value)
            && value.usable().is_err()
        {
            return Err(list.unusable(row, path, value, "a value"));
        }
        if let Some(position) = choices.as_ref().and_then(|choices| choices.find(value)) {
            return Ok(position.is_some() == keeps);
        }
        let Some(builtin) = test else { return Ok(values::truth(value)? == keeps) };
        let (context, expression) = (&mut *call.context, call.expression);
        let is_unlike = |other: &Fact| match other.plain() {
            Fact::List(all) if operator == Some("in") => {
                all.iter().flatten().all(|other| other.kind() != value.kind())
            }
            _ => other.kind() != value.kind(),
        };
        if is_mixed && is_unlike(&positional[0]) {
            return Ok((operator == Some("!=")) == keeps);
        }
        let passes = Call {
            context,
            builtin,
            others,
            expression,
            input: value.clone(),
            positional,
            named: &[],
        }
        .run()?;
        Ok(values::truth(&passes)? == keeps)
    })?;
    Ok(list.pick(rows).into())
}

/// Whether no item has a key that another program was free to leave out.
fn lacks_foreign_key(list: &List, path: Option<&str>) -> Result<bool> {
    let is_foreign = list.whole().get(0)?.as_record().is_some_and(|record| record.is_foreign());
    Ok(is_foreign
        && path
            .map(|path| list.find_column(path))
            .transpose()?
            .is_some_and(|found| found.is_none()))
}

/// Letter case is kept, unless `case_sensitive=false` is given.
fn by<'p>(call: &mut Call, list: &List, path: Option<&'p str>) -> Result<By<'p>> {
    let mut column = call.context.column(list, path)?;
    if let (Some(false), Column::Coded { values, .. }) = (call.flag("case_sensitive")?, &mut column)
    {
        let lower = |value: &Fact| {
            value.as_text().map_or(value.clone(), |text| (&text.to_lowercase()).into())
        };
        *values = values.iter().map(lower).collect::<Vec<_>>().into();
    }
    // Ranking or grouping reads each different value whole.
    if let Column::Coded { values, .. } = &column {
        call.context.spend(values.len().min(list.len()))?;
        for value in values.iter().filter(|value| value.as_f64().is_none()).take(list.len()) {
            call.context.spend(value.weight())?;
        }
    }
    Ok(By { path, column })
}

pub fn sort(call: &mut Call) -> Result<Fact> {
    let mut paths = call.names("attribute")?;
    let list = call.items(paths.first().map(String::as_str))?;
    if let [only] = &paths[..]
        && only.contains(',')
        && list.find_column(only)?.is_none()
    {
        paths = only.split(',').map(|path| path.trim().to_owned()).collect();
    }
    let paths =
        paths.iter().map(|path| Some(path.as_str())).chain(paths.is_empty().then_some(None));
    let keys = paths.map(|path| by(call, &list, path)).collect::<Result<Vec<_>>>()?;
    call.context.spend(list.len() + list.len() * keys.len() / 4)?;
    Ok(analysis::sort(&list, &keys, call.flag("reverse")? == Some(true))?.into())
}

/// `dictsort`.
pub fn sort_record(call: &mut Call) -> Result<Fact> {
    let path = call.read("by", |by| values::choice(by, "by", &[("key", "0"), ("value", "1")]))?;
    let pairs = lists::items(call)?.rows()?;
    let key = By { path: None, ..by(call, &pairs, path.or(Some("0")))? };
    let is_reversed = call.flag("reverse")? == Some(true);
    // Keys such as `4-bit` and `16-bit` are only names, so their alphabetical order is sound.
    let name = |row: usize| {
        let key = key.column.get(row);
        key.as_text().filter(|key| key.contains(char::is_alphabetic)).and(SortKey::of(&key).ok())
    };
    let names =
        (0..pairs.len()).map(name).collect::<Option<Vec<_>>>().filter(|_| path != Some("1"));
    let Some(names) = names else { return Ok(analysis::sort(&pairs, &[key], is_reversed)?.into()) };
    let mut rows: Vec<u32> = (0..pairs.len() as u32).collect();
    rows.sort_by(|&a, &b| {
        let order = names[a as usize].cmp(&names[b as usize]);
        if is_reversed { order.reverse() } else { order }
    });
    Ok(pairs.pick(rows).into())
}

pub fn unique(call: &mut Call) -> Result<Fact> {
    let path = call.text("attribute")?;
    let list = call.items(path.as_deref())?;
    let by = by(call, &list, path.as_deref())?;
    let groups = list.groups_of(&by.column, by.path)?;
    call.context.spend(list.len() / 4 + 4 * groups.keys.len())?;
    Ok(list.pick(facts::Groups::combine(&[groups], list.len()).1).into())
}

/// Groups are in order of their keys or, if those have no sound order, of first appearance.
pub fn group_by(call: &mut Call) -> Result<Fact> {
    let (path, list) = (call.required("attribute")?.print()?, call.input.rows()?);
    let named = call.context.column(&list, Some(&path))?;
    let mut column = by(call, &list, Some(&path))?.column;
    let default = call.get("default");
    let filled = |fact: Fact| default.filter(|_| fact.is_absent()).cloned().unwrap_or(fact);
    if default.is_some() {
        column = Column::of_facts((0..column.len()).map(|row| filled(column.get(row))).collect());
    }
    let groups = list.groups_of(&column, Some(&path))?;
    call.context.spend(list.len() / 4 + 12 * groups.keys.len())?;
    let (rows, starts) = analysis::gather(groups.codes.iter().copied(), groups.keys.len(), 0u32..);
    let group = |ends: &[u32]| {
        let rows = &rows[ends[0] as usize..ends[1] as usize];
        Fact::list([filled(named.get(rows[0] as usize)), list.pick(rows.to_vec()).into()])
            .meant(|it| it.parts = &["grouper", "list"])
    };
    let all = List::ready(starts.windows(2).map(group).collect());
    let by = By { path: None, column: Column::of_facts(groups.keys) };
    Ok(analysis::sort(&all, &[by], false).unwrap_or(all).into())
}

/// `min` and `max`. They give the first of any that tie.
pub fn extreme(call: &mut Call, wanted: Ordering) -> Result<Fact> {
    let (path, list) = (call.text("attribute")?, call.input.rows()?);
    let rows = analysis::extremes(&list, &by(call, &list, path.as_deref())?, wanted)?;
    rows.first().map_or(Ok(lists::no_item()), |&row| list.get(row))
}

pub fn best(call: &mut Call) -> Result<Fact> {
    let (path, list) = (call.text("attribute")?, call.input.rows()?);
    let wanted =
        if call.flag("lowest")? == Some(true) { Ordering::Less } else { Ordering::Greater };
    let by = by(call, &list, path.as_deref())?;
    let numbers = list.numbers_of(&by.column, by.path)?;
    match analysis::extremes(&list, &by, wanted)?[..] {
        [] => Err(super::analysis::too_few("best", 0)),
        [only] => list.get(only),
        ref tied => Err(Diagnostic::untrue(format!(
            "there is no one best: {} items tie on {}",
            tied.len(),
            number::print(numbers[tied[0]])
        ))
        .hint("say that they tie, or rank them by something else")),
    }
}
