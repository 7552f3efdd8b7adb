//! Every filter, test and function: its name, its arguments, its rule for the guard, and what runs it.

use std::cmp::Ordering::{Greater, Less};

use super::call::Carries::{self, *};
use super::call::Run::{Operator, Probe, Syntax, Value};
use super::call::{Builtin, Group, MORE, NAMED, Run};
use super::{analysis, blocks, checks, format, lists, numbers, selection, texts};
use crate::facts::Fact;
use crate::number::statistics;
use crate::template::values;

const fn row(
    name: &'static str,
    parameters: &'static [&'static str],
    carries: Carries,
    run: Run,
) -> Builtin {
    Builtin { name, parameters, carries, run }
}

/// Its arguments only steer it.
const INPUT: Carries = Parts(&[]);
const ATTRIBUTE: &[&str] = &["attribute="];
const EXTREME: &[&str] = &["attribute=", "case_sensitive="];

#[rustfmt::skip]
pub static FILTERS: Group = Group { noun: "filter", all: &[
    // Numbers.
    row("percent", &["places="], Number, Value(numbers::percent)),
    row("fixed", &["places"], Number, Value(numbers::fixed)),
    row("pvalue", &[], Number, Value(numbers::p_value)),
    row("thousands", &[], Number, Value(numbers::thousands)),
    row("words", &[], Number, Value(numbers::words)),
    row("ordinal", &[], Number, Value(numbers::ordinal)),
    row("plural", &["noun", "nouns="], Counted, Value(numbers::plural)),
    row("abs", &[], Number, Value(numbers::abs)),
    row("round", &["precision=", "method="], Number, Value(numbers::round)),
    row("int", &["default=", "base="], Parts(&["default"]), Value(numbers::int)),
    row("float", &["default="], Parts(&["default"]), Value(numbers::float)),
    row("format", &[MORE, NAMED], Everything, Value(format::format)),
    // Statistics.
    row("sum", &["attribute=", "start="], Statistic, Value(analysis::sum)),
    row("mean", ATTRIBUTE, Statistic, Value(|call| analysis::statistic(call, statistics::mean))),
    row("sd", ATTRIBUTE, Statistic, Value(|call| analysis::statistic(call, statistics::sd))),
    row("median", ATTRIBUTE, Statistic, Value(|call| analysis::statistic(call, statistics::median))),
    row("summarise", &["by", "value"], INPUT, Value(analysis::summarise)),
    row("merge", &["other", "on"], Parts(&["other"]), Value(analysis::merge)),
    // Choosing and ordering.
    row("where", &[MORE, NAMED], Items, Value(selection::having)),
    row("select", &["test=", MORE], Items, Value(|call| selection::select(call, true))),
    row("reject", &["test=", MORE], Items, Value(|call| selection::select(call, false))),
    row("selectattr", &["attribute", "test=", MORE], Items, Value(|call| selection::select(call, true))),
    row("rejectattr", &["attribute", "test=", MORE], Items, Value(|call| selection::select(call, false))),
    row("sort", &["attribute=", "reverse=", "case_sensitive="], Items, Value(selection::sort)),
    row("unique", EXTREME, Items, Value(selection::unique)),
    row("groupby", &["attribute", "default=", "case_sensitive="], Parts(&["default"]), Value(selection::group_by)),
    row("dictsort", &["by=", "reverse=", "case_sensitive="], Pairs, Value(selection::sort_record)),
    row("min", EXTREME, Item, Value(|call| selection::extreme(call, Less))),
    row("max", EXTREME, Item, Value(|call| selection::extreme(call, Greater))),
    row("best", &["attribute=", "lowest="], Item, Value(selection::best)),
    // Lists and records.
    row("length", &[], Count, Value(lists::length)),
    row("count", &[], Count, Value(lists::length)),
    row("first", &[], Item, Value(|call| lists::end(call, 0))),
    row("last", &[], Item, Value(|call| lists::end(call, -1))),
    row("list", &[], Items, Value(lists::list)),
    row("reverse", &[], Items, Value(lists::reverse)),
    row("map", &[MORE, NAMED], Mapped, Value(lists::map)),
    row("items", &[], Pairs, Value(lists::items)),
    row("rows", &["key="], INPUT, Value(lists::rows)),
    row("attr", &["name"], INPUT, Value(lists::attribute)),
    row("batch", &["count", "fill_with="], Parts(&["fill_with"]), Value(lists::batch)),
    row("slice", &["count", "fill_with="], Parts(&["fill_with"]), Value(lists::slice)),
    row("chain", &[MORE], Everything, Value(lists::chain)),
    row("zip", &[MORE], Everything, Value(lists::zip)),
    // Text.
    row("string", &[], INPUT, Value(texts::string)),
    row("join", &["d=", "attribute="], Parts(&["d"]), Value(texts::join)),
    row("upper", &[], INPUT, Value(|call| texts::edit(call, &mut str::to_uppercase))),
    row("lower", &[], INPUT, Value(|call| texts::edit(call, &mut str::to_lowercase))),
    row("capitalize", &[], INPUT, Value(texts::capitalise)),
    row("title", &[], INPUT, Value(texts::title)),
    row("replace", &["old", "new", "count="], Parts(&["new"]), Value(texts::replace)),
    row("trim", &["chars="], INPUT, Value(texts::trim)),
    row("indent", &["width=", "first=", "blank="], INPUT, Value(texts::indent)),
    row("split", &["separator=", "most="], INPUT, Value(texts::split)),
    row("lines", &[], INPUT, Value(texts::lines)),
    // The rest.
    row("bool", &[], INPUT, Value(|call| values::truth(&call.input).map(Fact::Bool))),
    row("default", &["words=", "boolean="], Fallback, Probe(checks::default)),
    row("background", &[], INPUT, Syntax),
] };

const OTHER: &[&str] = &["other"];

#[rustfmt::skip]
pub static TESTS: Group = Group { noun: "test", all: &[
    row("defined", &[], Number, Probe(|call| Ok(values::is_defined(&call.input).into()))),
    row("undefined", &[], Number, Probe(|call| Ok((!values::is_defined(&call.input)).into()))),
    row("none", &[], Number, Probe(checks::is_none)),
    row("eq", OTHER, Number, Operator("==")),
    row("==", OTHER, Number, Operator("==")),
    row("equalto", OTHER, Number, Operator("==")),
    row("ne", OTHER, Number, Operator("!=")),
    row("!=", OTHER, Number, Operator("!=")),
    row("lt", OTHER, Number, Operator("<")),
    row("<", OTHER, Number, Operator("<")),
    row("lessthan", OTHER, Number, Operator("<")),
    row("le", OTHER, Number, Operator("<=")),
    row("<=", OTHER, Number, Operator("<=")),
    row("gt", OTHER, Number, Operator(">")),
    row(">", OTHER, Number, Operator(">")),
    row("greaterthan", OTHER, Number, Operator(">")),
    row("ge", OTHER, Number, Operator(">=")),
    row(">=", OTHER, Number, Operator(">=")),
    row("in", OTHER, Number, Operator("in")),
    row("near", &["other", "within="], Number, Value(checks::near)),
    row("even", &[], Number, Value(|call| checks::leaves(call, &Fact::Integer(2), 0.0))),
    row("odd", &[], Number, Value(|call| checks::leaves(call, &Fact::Integer(2), 1.0))),
    row("divisibleby", OTHER, Number, Value(|call| checks::leaves(call, call.required("other")?, 0.0))),
    row("startingwith", OTHER, Number, Value(|call| checks::texts(call, |text, start| text.starts_with(start)))),
    row("endingwith", OTHER, Number, Value(|call| checks::texts(call, |text, end| text.ends_with(end)))),
    row("lower", &[], Number, Value(|call| checks::cased(call, char::is_lowercase, char::is_uppercase))),
    row("upper", &[], Number, Value(|call| checks::cased(call, char::is_uppercase, char::is_lowercase))),
    row("true", &[], Number, Value(|call| checks::is_flag(call, true))),
    row("false", &[], Number, Value(|call| checks::is_flag(call, false))),
    row("boolean", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::Bool(_))))),
    row("number", &[], Number, Probe(|call| checks::is(call, |fact| fact.as_f64().is_some()))),
    row("integer", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::Integer(_))))),
    row("int", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::Integer(_))))),
    row("float", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::Number(_))))),
    row("string", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::Text(_))))),
    row("sequence", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::List(_))))),
    row("mapping", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::Record(_))))),
    row("iterable", &[], Number, Probe(|call| checks::is(call, |fact| matches!(fact, Fact::List(_) | Fact::Record(_) | Fact::Text(_))))),
] };

#[rustfmt::skip]
pub static FUNCTIONS: Group = Group { noun: "function", all: &[
    row("claim", &["condition", "text", "otherwise="], INPUT, Syntax),
    row("describe", &["thing"], Block(&[]), Value(blocks::describe)),
    row("equation", &["thing"], Block(&[]), Value(blocks::equation)),
    row("figure", &["thing", "kind=", "caption=", "label=", "widest=", "beside=", "within="], Block(&[]), Value(blocks::figure)),
    row("table", &["thing", "columns=", "formats=", "caption=", "label=", "kind="], Block(&[]), Value(blocks::table)),
    row("pivot", &["thing", "rows", "columns=", "value=", "format=", "best=", "caption=", "label="], Block(&[]), Value(blocks::pivot)),
    row("plot", &["thing", "x=", "y=", "series=", "kind=", "z=", "band=", "facet=", "log_x=", "log_y=", "x_label=", "y_label=", "caption=", "label="],
        Block(&["x_label", "y_label"]), Value(blocks::plot)),
    row("image", &["path", "caption=", "label="], Block(&[]), Value(blocks::image)),
    row("listing", &["path", "anchor=", "caption="], Block(&[]), Value(blocks::listing)),
    row("answer", &["label="], Block(&["label"]), Value(blocks::answer)),
    row("compare", &["rows", "value", "by", "a", "b=", "better=", "paired=", "format="], Parts(&["rows"]), Value(analysis::compare)),
    row("range", &["start", "stop=", "step="], Number, Value(lists::range)),
    row("dict", &[MORE, NAMED], Record, Value(lists::record)),
    row("namespace", &[MORE, NAMED], Namespace, Value(lists::record)),
] };
