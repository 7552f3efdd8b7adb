//! What each filter and function can carry from its arguments to the page, by the rule in its row of the table.

use super::flow::{Id, Key, Origin};
use super::scopes::Meaning;
use super::survey::{Bit, Role, Typed};
use super::walk::Walker;
use crate::template::tree::{Call, Expr};
use crate::template::{Builtin, Carries, FILTERS, FUNCTIONS, Group};

/// An argument, with the name of the parameter that takes it.
struct Argument<'t> {
    name: &'t str,
    expr: &'t Expr,
}

fn arguments<'t>(builtin: &Builtin, call: &'t Call) -> impl Iterator<Item = Argument<'t>> {
    let positional = call.positional.iter().enumerate();
    let positional = positional
        .map(|(at, expr)| Argument { name: builtin.parameter(at).unwrap_or_default(), expr });
    positional.chain(call.named.iter().map(|(name, expr)| Argument { name, expr }))
}

impl<'t> Walker<'t> {
    /// The builtin that a call names, if there is one and the arguments fit it.
    pub fn builtin(&mut self, expr: &Expr, call: &Call, group: &Group) -> Option<&'static Builtin> {
        let named: Vec<&str> = call.named.iter().map(|(name, _)| name.as_str()).collect();
        let found = group
            .find(&call.name)
            .and_then(|builtin| builtin.check(call.positional.len(), &named).map(|()| builtin));
        found.map_err(|problem| self.refuse(expr, &call.name_span, problem)).ok()
    }

    /// Some of a list's items, in any order.
    pub fn reordered(&mut self, list: Id, depends: Vec<Id>) -> Id {
        let item = self.part(list, Key::Element);
        self.add(Origin::List, vec![item], depends)
    }

    /// The items of a list or, given a path such as `"train.accuracy"`, that part of each.
    fn items(&mut self, list: Id, path: Option<&Expr>) -> Id {
        let item = self.part(list, Key::Element);
        let Some(path) = path.and_then(Expr::text) else { return item };
        let nested = path
            .split('.')
            .take(8)
            .fold(item, |whole, name| self.part(whole, Key::Name(name.to_owned())));
        let whole_key = self.part(item, Key::Name(path.to_owned()));
        self.survey.flow.either(vec![nested, whole_key])
    }

    pub fn filter(&mut self, expr: &Expr, call: &'t Call, input: Id) -> Id {
        let values = self.each(call.arguments());
        match self.builtin(expr, call, &FILTERS) {
            Some(builtin) => self.carried(expr, builtin, call, input, values),
            None => input,
        }
    }

    /// `values` are those of the call's arguments.
    fn carried(
        &mut self,
        expr: &Expr,
        builtin: &Builtin,
        call: &'t Call,
        input: Id,
        values: Vec<Id>,
    ) -> Id {
        let given = |name: &str| {
            arguments(builtin, call)
                .find(|argument| argument.name == name)
                .map(|argument| argument.expr)
        };
        let copies: &dyn Fn(&str) -> bool = match builtin.carries {
            // Only words ever stand in for an absent fact.
            Carries::Fallback if given("words").is_some_and(|words| words.constant().is_some()) => {
                return input;
            }
            Carries::Fallback => {
                return self.add(
                    Origin::Either,
                    [&[input], &values[..values.len().min(1)]].concat(),
                    Vec::new(),
                );
            }
            Carries::Count => return self.count(&expr.span, input),
            Carries::Number => return self.add(Origin::Derived, vec![input], Vec::new()),
            Carries::Counted => {
                let amount = self.add(Origin::Derived, vec![input], Vec::new());
                return self.add(Origin::Mixed, [vec![amount], values].concat(), Vec::new());
            }
            Carries::Statistic => {
                let numbers = self.items(input, given("attribute"));
                let start = arguments(builtin, call)
                    .zip(values)
                    .filter(|(argument, _)| argument.name == "start");
                return self.add(
                    Origin::Derived,
                    start.map(|(_, value)| value).chain([numbers]).collect(),
                    Vec::new(),
                );
            }
            Carries::Item => {
                let item = self.items(input, None);
                return self.add(Origin::Either, vec![item], vec![input]);
            }
            Carries::Items => return self.reordered(input, [vec![input], values].concat()),
            Carries::Pairs => {
                let entry = vec![self.part(input, Key::Keys), self.part(input, Key::Values)];
                let pair = self.add(Origin::List, entry, Vec::new());
                return self.add(Origin::List, vec![pair], Vec::new());
            }
            Carries::Mapped if call.positional.is_empty() && values.len() == 1 => {
                let fields = self.items(input, given("attribute"));
                return self.add(Origin::List, vec![fields], vec![input]);
            }
            Carries::Mapped => {
                let filter = call
                    .positional
                    .first()
                    .and_then(Expr::text)
                    .and_then(|name| FILTERS.find(name).ok());
                let only_steer = filter.is_some_and(|filter| {
                    matches!(filter.carries, Carries::Number | Carries::Statistic)
                });
                let (steering, copied) =
                    values.split_at(if only_steer { values.len() } else { values.len().min(1) });
                let keys = self.part(input, Key::Keys);
                return self.add(
                    Origin::Mixed,
                    [&[input, keys], copied].concat(),
                    steering.to_vec(),
                );
            }
            Carries::Parts(names) => &move |name| names.contains(&name),
            _ => &|_| true,
        };
        let (mut copied, mut steering) = (vec![input, self.part(input, Key::Keys)], Vec::new());
        for (argument, value) in arguments(builtin, call).zip(values) {
            if copies(argument.name) { &mut copied } else { &mut steering }.push(value);
        }
        self.add(Origin::Mixed, copied, steering)
    }

    pub fn call(&mut self, expr: &'t Expr, call: &'t Call) -> Id {
        let name = call.name.as_str();
        if name == "loop" || matches!(self.scopes.look_up(name), Some(Meaning::Macro)) {
            let arguments = self.each(call.arguments());
            self.calls.push((call, arguments));
            return self.results.get(name).copied().unwrap_or_else(|| self.checked());
        }
        let Some(builtin) = self.builtin(expr, call, &FUNCTIONS) else {
            self.each(call.arguments());
            return self.survey.flow.leaf(Origin::Fact);
        };
        if let Carries::Block(labels) = builtin.carries {
            return self.block(builtin, call, labels);
        }
        let (positional, named) =
            (self.each(&call.positional), self.each(call.named.iter().map(|(_, value)| value)));
        match builtin.carries {
            Carries::Namespace => {
                let namespace = self.add(Origin::Namespace, Vec::new(), positional);
                for ((name, _), value) in call.named.iter().zip(named) {
                    let attribute = self.survey.flow.attribute(namespace, name);
                    self.survey.flow.carry(attribute, value);
                }
                namespace
            }
            Carries::Record if positional.is_empty() => {
                let key = |(name, value): &(String, Expr)| {
                    (Some(name.clone()), self.literal(&value.span, Typed::Text(name.clone())))
                };
                let keys = call.named.iter().map(key).collect();
                self.add(Origin::Record(keys), named, Vec::new())
            }
            Carries::Number => self.add(Origin::Derived, [positional, named].concat(), Vec::new()),
            _ => {
                let nothing = self.checked();
                self.carried(expr, builtin, call, nothing, [positional, named].concat())
            }
        }
    }

    /// A figure, table or the like: its caption is prose, and so is anything typed into its rows or labels.
    fn block(&mut self, builtin: &Builtin, call: &'t Call, labels: &[&str]) -> Id {
        for Argument { name, expr } in arguments(builtin, call) {
            if name == "caption" {
                self.passage(Role::Prose, |walker| walker.print(expr));
                continue;
            }
            let value = self.value(expr);
            let labels = match name {
                "thing" => {
                    self.passage(Role::Loose, |walker| walker.emit(Bit::Value(value)));
                    let (rows, own) = (self.part(value, Key::Values), self.part(value, Key::Keys));
                    vec![self.part(rows, Key::Keys), own]
                }
                "columns" => vec![self.part(value, Key::Keys)],
                _ if labels.contains(&name) => vec![value],
                _ => continue,
            };
            self.passage(Role::Labels, |walker| {
                labels.into_iter().for_each(|label| walker.emit(Bit::Value(label)))
            });
        }
        self.checked()
    }
}
