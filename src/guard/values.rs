//! Walks a template's expressions: what each can carry to the page, and whether its names exist.

use super::flow::{Id, Key, Origin};
use super::scopes::Meaning;
use super::survey::{Bit, Role, Typed};
use super::walk::Walker;
use crate::diagnostic::{Diagnostic, suggest};
use crate::template::TESTS;
use crate::template::tree::{Expr, ExprKind, Span};

impl<'t> Walker<'t> {
    /// An expression whose value goes into the current passage.
    pub fn print(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Concat(parts) => parts.iter().for_each(|part| self.print(part)),
            ExprKind::Choice { condition, then, otherwise } => self.restoring(|walker| {
                walker.depend_on(condition, true);
                walker.print(then);
                if let Some(otherwise) = otherwise {
                    walker.emit(Bit::Fork);
                    walker.print(otherwise);
                }
            }),
            ExprKind::Background(inner) => self.restoring(|walker| {
                walker.context.is_background = true;
                walker.print(inner);
            }),
            _ => {
                if expr.text().is_some_and(|text| self.holds_a_print(text)) {
                    let hint = r#"join it on with `~`, as in `"after " ~ count ~ " epochs"`"#;
                    self.refuse(
                        expr,
                        &expr.span,
                        Diagnostic::invalid("`{{ … }}` prints nothing inside quotes").hint(hint),
                    );
                }
                let value = self.value(expr);
                self.emit(Bit::Value(value));
            }
        }
    }

    /// Whether typed text has `{{` before a name that has a value. After `^` or `_`, that is TeX.
    fn holds_a_print(&self, text: &str) -> bool {
        text.match_indices("{{").filter(|(at, _)| !text[..*at].ends_with(['^', '_'])).any(
            |(at, _)| {
                let inside = text[at + 2..].trim_start_matches([' ', '(']);
                let name = inside
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
                    .unwrap_or_default();
                inside.contains("}}")
                    && (self.roots.contains(&name) || self.scopes.look_up(name).is_some())
            },
        )
    }

    pub fn value(&mut self, expr: &'t Expr) -> Id {
        if is_path(expr)
            && root(expr).is_some_and(|name| {
                self.roots.contains(&name) && self.scopes.look_up(name).is_none()
            })
        {
            self.survey.paths.push(expr);
        }
        self.operand(expr)
    }

    fn operand(&mut self, expr: &'t Expr) -> Id {
        let value = self.evaluate(expr);
        self.survey.values[expr.id] = Some((value, self.context));
        self.survey.definitions.entry(value).or_insert(expr);
        value
    }

    pub fn each(&mut self, exprs: impl IntoIterator<Item = &'t Expr>) -> Vec<Id> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    pub fn add(&mut self, origin: Origin, carries: Vec<Id>, depends: Vec<Id>) -> Id {
        self.survey.flow.add(origin, carries, depends)
    }

    pub fn part(&mut self, whole: Id, key: Key) -> Id {
        let name = if let Key::Name(name) = &key { Some(name.clone()) } else { None };
        let part = self.survey.flow.part(whole, key);
        self.survey.fields.extend(name.map(|name| (part, name)));
        part
    }

    pub fn checked(&mut self) -> Id {
        self.survey.flow.leaf(Origin::Checked)
    }

    fn evaluate(&mut self, expr: &'t Expr) -> Id {
        if let Some(constant) = expr.constant() {
            return self.literal(&expr.span, Typed::Number(constant));
        }
        match &expr.kind {
            ExprKind::Name(name) => self.name(expr, name),
            ExprKind::Text(text) => self.literal(&expr.span, Typed::Text(text.clone())),
            ExprKind::Number(value) => self.literal(&expr.span, Typed::Number(*value)),
            ExprKind::Boolean(_) => self.literal(&expr.span, Typed::Boolean),
            ExprKind::None | ExprKind::Captured => self.checked(),
            ExprKind::List(items) => {
                let items = self.each(items);
                self.add(Origin::List, items, Vec::new())
            }
            ExprKind::Map(entries) => {
                let keys: Vec<_> = entries
                    .iter()
                    .map(|(key, _)| (key.text().map(str::to_owned), self.value(key)))
                    .collect();
                let (values, key_values) = (
                    self.each(entries.iter().map(|(_, value)| value)),
                    keys.iter().map(|(_, key)| *key).collect(),
                );
                self.add(Origin::Record(keys), values, key_values)
            }
            ExprKind::Attribute(record, name) => {
                let record =
                    if is_path(record) { self.operand(record) } else { self.value(record) };
                self.part(record, Key::Name(name.clone()))
            }
            ExprKind::Item(list, index) => {
                let (list, key) = (self.value(list), self.value(index));
                let position = index
                    .constant()
                    .filter(|position| *position >= 0.0)
                    .map(|position| Key::Index(position as usize));
                let part = self.part(
                    list,
                    index
                        .text()
                        .map(|name| Key::Name(name.to_owned()))
                        .or(position)
                        .unwrap_or(Key::Values),
                );
                if index.text().is_some() || index.constant().is_some() {
                    return part;
                }
                let chosen = self.survey.flow.either(vec![part]);
                self.survey.flow.choose(chosen, key);
                chosen
            }
            ExprKind::Slice(list, bounds) => {
                let (list, bounds) = (self.value(list), self.each(bounds.iter().flatten()));
                self.reordered(list, bounds)
            }
            ExprKind::Negative(_) | ExprKind::Arithmetic(..) => {
                if let ExprKind::Arithmetic(_, left, right) = &expr.kind {
                    self.check_binding(expr, left, right);
                }
                let operands = self.each(expr.children());
                self.add(Origin::Derived, operands, Vec::new())
            }
            ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::Test(..) => {
                if let ExprKind::Test(_, call) = &expr.kind {
                    self.builtin(expr, call, &TESTS);
                }
                let operands = self.each(expr.children());
                let parts = operands.into_iter().flat_map(|id| self.survey.flow.ingredients(id));
                self.add(Origin::Derived, Vec::new(), parts.collect())
            }
            ExprKind::Logic(_, operands) | ExprKind::Concat(operands) => {
                let operands = self.each(operands);
                self.add(Origin::Mixed, operands, Vec::new())
            }
            ExprKind::Choice { condition, then, otherwise } => self.restoring(|walker| {
                walker.depend_on(condition, true);
                let values =
                    walker.each([then].into_iter().chain(otherwise).map(|branch| &**branch));
                walker.survey.flow.either(values)
            }),
            ExprKind::Filter(input, call) => {
                let input = self.value(input);
                self.filter(expr, call, input)
            }
            ExprKind::Call(call) => self.call(expr, call),
            ExprKind::Claim { condition, text, otherwise } => {
                self.survey.claims.push(expr);
                self.value(condition);
                for wording in [text].into_iter().chain(otherwise) {
                    self.passage(Role::Claim(expr), |walker| walker.print(wording));
                }
                self.checked()
            }
            ExprKind::Background(_) => {
                self.passage(Role::Prose, |walker| walker.print(expr));
                self.checked()
            }
        }
    }

    fn name(&mut self, expr: &Expr, name: &str) -> Id {
        match self.scopes.look_up(name) {
            Some(Meaning::Value(value)) => {
                if let Some(assignment) = self.scopes.take_lost_assignment(name) {
                    let problem = Diagnostic::invalid(format!("`{name}` is read after this loop, but a `set` in a loop lasts only for its own turn"))
                        .hint(format!("use a filter such as `best` or `length`; or write `set ns = namespace({name}=…)` before the loop, and `ns.{name}` after that"));
                    self.survey.problems.push((assignment, problem));
                }
                return value;
            }
            None if self.roots.contains(&name) => {}
            // `{% if caller is defined %}` asks whether a macro was given a body.
            Some(Meaning::Macro) if name == "caller" => return self.checked(),
            Some(Meaning::Macro) => {
                self.refuse(
                    expr,
                    &expr.span,
                    Diagnostic::invalid(format!("`{name}` is a macro"))
                        .hint(format!("call it, as in `{name}()`")),
                );
            }
            None => {
                let known: Vec<&str> =
                    self.roots.iter().copied().chain(self.scopes.names().take(200)).collect();
                let hint = if name.len() == 1 {
                    "in TeX, write `{ {` for two opening braces".to_owned()
                } else {
                    suggest(name, &known)
                };
                self.refuse(
                    expr,
                    &expr.span,
                    Diagnostic::invalid(format!("`{name}` is not a fact or a variable")).hint(hint),
                );
            }
        }
        self.survey.flow.leaf(Origin::Fact)
    }

    pub fn refuse(&mut self, expr: &Expr, span: &Span, problem: Diagnostic) {
        self.survey.plan.faulty.insert(expr.id);
        self.survey.problems.push((span.clone(), problem));
    }

    /// `a / b | round(1)` rounds `b` alone, and its author may have meant either.
    fn check_binding(&mut self, expr: &Expr, left: &Expr, right: &Expr) {
        let last_filter = |side: &'_ Expr| match &side.kind {
            ExprKind::Filter(_, call) => Some(call.name.clone()),
            _ => None,
        };
        // Anywhere else, `int` is as likely to convert a text.
        let scales = matches!(expr.kind, ExprKind::Arithmetic("*" | "/", ..));
        let name = last_filter(right).filter(|name| {
            ["round", "abs", "percent"].contains(&name.as_str()) || (name == "int" && scales)
        });
        let is_bracketed = self.source[..right.span.start].trim_end().ends_with('(');
        if let Some(name) =
            name.filter(|name| !is_bracketed && last_filter(left).as_ref() != Some(name))
        {
            let sign = if let ExprKind::Arithmetic(sign, ..) = expr.kind { sign } else { "/" };
            let problem = Diagnostic::invalid(format!("`{name}` would apply only to what is just before it"))
                .hint(format!("write `(a {sign} b) | {name}` for the whole calculation, or `a {sign} (b | {name})` for that part"));
            self.refuse(expr, &right.span, problem);
        }
    }
}

fn is_path(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Attribute(..))
}

fn root(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Attribute(record, _) => root(record),
        _ => None,
    }
}
