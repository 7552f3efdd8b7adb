//! What each filter and function can carry from its arguments to the page.

use super::flow::{Id, Key, Origin};
use super::scopes::Meaning;
use super::survey::{Bit, Role, Typed};
use super::walk::Walker;
use crate::template::tree::{Call, Expr};
use crate::template::{BLOCKS, FUNCTIONS};

impl<'t> Walker<'t> {
    /// Some of a list's items, in any order.
    pub fn reordered(&mut self, list: Id, depends: Vec<Id>) -> Id {
        let item = self.part(list, Key::Element);
        self.add(Origin::List, vec![item], depends)
    }

    /// The items of a list or, given a path such as `"train.accuracy"`, that part of each.
    fn items(&mut self, list: Id, path: Option<&Expr>) -> Id {
        let item = self.part(list, Key::Element);
        match path.map(Expr::text) {
            Some(Some(path)) => path
                .split('.')
                .take(8)
                .fold(item, |whole, name| self.part(whole, Key::Name(name.to_owned()))),
            _ => item,
        }
    }

    pub fn filter(&mut self, expr: &Expr, call: &'t Call, input: Id, arguments: Vec<Id>) -> Id {
        let attribute =
            call.named.iter().find(|(name, _)| name == "attribute").map(|(_, path)| path);
        match call.name.as_str() {
            // Only words ever stand in for an absent fact.
            "default" if call.positional.first().and_then(Expr::text).is_none() => input,
            "length" | "count" => self.count(&expr.span, input),
            "percent" | "fixed" | "thousands" | "words" | "ordinal" | "abs" | "round" => {
                self.add(Origin::Derived, vec![input], Vec::new())
            }
            "plural" => {
                let amount = self.add(Origin::Derived, vec![input], Vec::new());
                self.add(Origin::Mixed, [vec![amount], arguments].concat(), Vec::new())
            }
            "mean" | "sd" | "median" | "sum" => {
                let numbers = self.items(input, attribute.or(call.positional.first()));
                self.add(Origin::Derived, vec![numbers], Vec::new())
            }
            "first" | "last" | "min" | "max" | "best" => {
                let item = self.items(input, None);
                self.add(Origin::Either, vec![item], vec![input])
            }
            "list" | "reverse" | "sort" | "unique" | "select" | "reject" | "selectattr"
            | "rejectattr" => self.reordered(input, [vec![input], arguments].concat()),
            "map" if attribute.is_some() && arguments.len() == 1 => {
                let values = self.items(input, attribute);
                self.add(Origin::List, vec![values], vec![input])
            }
            "items" | "dictsort" => {
                let entry = vec![self.part(input, Key::Keys), self.part(input, Key::Values)];
                let pair = self.add(Origin::List, entry, Vec::new());
                self.add(Origin::List, vec![pair], Vec::new())
            }
            name => {
                // Most arguments only steer a filter. These are the ones that it can copy into its result.
                let steering =
                    match name {
                        "join" | "default" | "format" | "chain" | "zip" | "int" | "float" => 0,
                        "replace" | "batch" | "slice" => 1,
                        "map"
                            if call.positional.first().and_then(Expr::text).is_some_and(
                                |name| ["fixed", "percent", "round"].contains(&name),
                            ) =>
                        {
                            arguments.len()
                        }
                        "map" => 1,
                        _ => arguments.len(),
                    };
                let (steer, copied) = arguments.split_at(steering.min(arguments.len()));
                let keys = self.part(input, Key::Keys);
                self.add(Origin::Mixed, [&[input, keys], copied].concat(), steer.to_vec())
            }
        }
    }

    pub fn call(&mut self, expr: &'t Expr, call: &'t Call) -> Id {
        let name = call.name.as_str();
        if name == "loop" || matches!(self.scopes.look_up(name), Some(Meaning::Macro)) {
            self.survey.plan.macro_calls.insert(expr.id);
            let arguments = self.each(call.arguments());
            self.calls.push((call, arguments));
            return self.checked();
        }
        let functions = [&BLOCKS[..], &FUNCTIONS].concat();
        self.require(expr, call, "function", &functions);
        if BLOCKS.contains(&name) || name == "answer" {
            return self.block(call);
        }
        let (positional, named) =
            (self.each(&call.positional), self.each(call.named.iter().map(|(_, value)| value)));
        match name {
            "namespace" => {
                for ((name, _), value) in call.named.iter().zip(named) {
                    let attribute = self.survey.flow.attribute(name);
                    self.survey.flow.carry(attribute, value);
                }
                self.add(Origin::Namespace, Vec::new(), positional)
            }
            "dict" if positional.is_empty() => {
                let keys = call
                    .named
                    .iter()
                    .map(|(name, value)| {
                        (Some(name.clone()), self.literal(&value.span, Typed::Text(name.clone())))
                    })
                    .collect();
                self.add(Origin::Record(keys), named, Vec::new())
            }
            "dict" => self.add(Origin::Mixed, [positional, named].concat(), Vec::new()),
            _ => self.add(Origin::Derived, positional, named),
        }
    }

    /// A figure, table or the like: its caption is prose, and so is anything typed into its rows or labels.
    fn block(&mut self, call: &'t Call) -> Id {
        let positional = call.positional.iter().enumerate().map(|(index, argument)| {
            let name = match (call.name.as_str(), index) {
                ("answer", _) => "label",
                ("table" | "plot", 0) => "rows",
                ("table", _) => "columns",
                _ => "",
            };
            (name, argument)
        });
        for (name, argument) in
            positional.chain(call.named.iter().map(|(name, argument)| (name.as_str(), argument)))
        {
            if name == "caption" {
                self.passage(Role::Prose, |walker| walker.print(argument));
                continue;
            }
            let value = self.value(argument);
            let labels = match name {
                "rows" => {
                    self.passage(Role::Loose, |walker| walker.emit(Bit::Value(value)));
                    let (rows, own) = (self.part(value, Key::Values), self.part(value, Key::Keys));
                    vec![self.part(rows, Key::Keys), own]
                }
                "columns" => vec![self.part(value, Key::Keys)],
                "label" | "x_label" | "y_label" => vec![value],
                _ => continue,
            };
            self.passage(Role::Labels, |walker| {
                labels.into_iter().for_each(|label| walker.emit(Bit::Value(label)))
            });
        }
        self.checked()
    }
}
