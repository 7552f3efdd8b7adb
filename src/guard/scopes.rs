//! Which value a name has at each point of a template.

use std::collections::BTreeMap;

use super::flow::{Flow, Id};
use crate::template::tree::Span;

#[derive(Clone, Copy)]
pub enum Meaning {
    Value(Id),
    Macro,
}

struct Binding {
    now: Option<Meaning>,
    /// Every value that it ever has, which is what a macro's body may see.
    ever: Id,
    /// A `set` of the same name in a loop, which an author may take to have changed it.
    lost: Option<Span>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Extent {
    #[default]
    Block,
    Loop,
    Macro,
}

#[derive(Default)]
struct Scope {
    names: BTreeMap<String, Binding>,
    extent: Extent,
    /// Each `set` made directly in a loop.
    assignments: Vec<(String, Span)>,
    /// What each assignment replaced, so that a branch can be undone.
    replaced: Vec<(String, Option<Meaning>)>,
}

#[derive(Default)]
pub struct Scopes(Vec<Scope>);

/// What one branch of an `if` assigned.
pub type Assigned = BTreeMap<String, Meaning>;

impl Scopes {
    pub fn open(&mut self, extent: Extent) {
        self.0.push(Scope { extent, ..Scope::default() });
    }

    pub fn close(&mut self) {
        for (name, span) in self.0.pop().into_iter().flat_map(|scope| scope.assignments) {
            if let Some(outer) = self.binding(&name) {
                outer.lost = Some(span);
            }
        }
    }

    /// A name's binding, looking no further out than the macro that this is in.
    fn binding(&mut self, name: &str) -> Option<&mut Binding> {
        let outermost = self.0.iter().rposition(|scope| scope.extent == Extent::Macro).unwrap_or(0);
        self.0[outermost..].iter_mut().rev().find_map(|scope| scope.names.get_mut(name))
    }

    pub fn note_assignment(&mut self, name: &str, span: &Span) {
        let scope = self.innermost();
        if scope.extent == Extent::Loop {
            scope.assignments.push((name.to_owned(), span.clone()));
        }
    }

    pub fn is_from_before_loop(&mut self, name: &str) -> bool {
        let scope = self.innermost();
        scope.extent == Extent::Loop
            && scope.names.get(name).is_none_or(|own| own.now.is_none())
            && self.look_up(name).is_some()
    }

    pub fn take_lost_assignment(&mut self, name: &str) -> Option<Span> {
        self.binding(name)?.lost.take()
    }

    fn innermost(&mut self) -> &mut Scope {
        self.0.last_mut().expect("the walk opens a scope first")
    }

    pub fn bind(&mut self, flow: &mut Flow, name: &str, meaning: Meaning) {
        let scope = self.innermost();
        let binding = scope.names.entry(name.to_owned()).or_insert_with(|| Binding {
            now: None,
            ever: flow.either(Vec::new()),
            lost: None,
        });
        binding.lost = None;
        scope.replaced.push((name.to_owned(), binding.now.replace(meaning)));
        if let Meaning::Value(value) = meaning {
            flow.carry(binding.ever, value);
        }
    }

    pub fn look_up(&self, name: &str) -> Option<Meaning> {
        let mut in_macro = false;
        for scope in self.0.iter().rev() {
            match scope.names.get(name) {
                Some(Binding { now: Some(Meaning::Value(_)), ever, .. }) if in_macro => {
                    return Some(Meaning::Value(*ever));
                }
                Some(Binding { now: Some(meaning), .. }) => return Some(*meaning),
                _ => in_macro |= scope.extent == Extent::Macro,
            }
        }
        None
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|scope| scope.names.keys()).map(String::as_str)
    }

    pub fn start_branch(&mut self) -> usize {
        self.innermost().replaced.len()
    }

    /// Undoes the assignments made since `start`, and gives them.
    pub fn end_branch(&mut self, start: usize) -> Assigned {
        let scope = self.innermost();
        let mut assigned = Assigned::new();
        for (name, before) in scope.replaced.split_off(start).into_iter().rev() {
            if let Some(after) = scope
                .names
                .get_mut(&name)
                .and_then(|binding| std::mem::replace(&mut binding.now, before))
            {
                assigned.entry(name).or_insert(after);
            }
        }
        assigned
    }

    /// After an `if`, a name has the value from any branch, or its old one if some branch left it alone.
    pub fn merge(&mut self, flow: &mut Flow, branches: Vec<Assigned>) {
        let count = branches.len();
        let mut meanings: BTreeMap<String, Vec<Meaning>> = BTreeMap::new();
        for (name, meaning) in branches.into_iter().flatten() {
            meanings.entry(name).or_default().push(meaning);
        }
        for (name, mut meanings) in meanings {
            if meanings.len() < count {
                meanings.extend(self.look_up(&name));
            }
            let values = meanings.iter().map(|meaning| {
                if let Meaning::Value(value) = meaning { Some(*value) } else { None }
            });
            let merged = values
                .collect::<Option<_>>()
                .map_or(Meaning::Macro, |values| Meaning::Value(flow.either(values)));
            self.bind(flow, &name, merged);
        }
    }
}
