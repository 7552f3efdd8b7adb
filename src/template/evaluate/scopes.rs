//! What each name stands for. A macro is never a value, so scopes end in the order opposite to their start.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::facts::Fact;
use crate::template::context::Met;
use crate::template::tree::{Macro, Node};

#[derive(Clone)]
pub enum Slot<'t> {
    /// A value, and what the facts behind it meant.
    Value(Fact, Option<Rc<Met>>),
    /// A value whose error has been reported.
    Spoilt,
    Namespace(Rc<RefCell<FxHashMap<String, Slot<'t>>>>),
    /// With the scope that it was defined in.
    Macro(&'t Macro, usize),
    /// The `loop` of a recursive `for`: its state, the loop, the scope around it, and its depth.
    Recursion(Fact, &'t Node, usize, usize),
}

impl Slot<'_> {
    pub fn of(fact: Fact) -> Self {
        Self::Value(fact, None)
    }
}

#[derive(Default)]
struct Scope<'t> {
    names: FxHashMap<&'t str, Slot<'t>>,
    parent: Option<usize>,
}

/// Those past `open` have ended, and are kept for their memory.
#[derive(Default)]
pub struct Scopes<'t> {
    all: Vec<Scope<'t>>,
    open: usize,
}

impl<'t> Scopes<'t> {
    pub fn innermost(&self) -> usize {
        self.open - 1
    }

    pub fn open(&mut self, parent: Option<usize>) {
        if self.open == self.all.len() {
            self.all.push(Scope::default());
        }
        self.all[self.open].parent = parent.or(self.open.checked_sub(1));
        self.open += 1;
    }

    pub fn close(&mut self) {
        self.open -= 1;
        self.all[self.open].names.clear();
    }

    pub fn bind(&mut self, name: &'t str, slot: Slot<'t>) {
        self.all[self.open - 1].names.insert(name, slot);
    }

    pub fn look_up(&self, name: &str) -> Option<&Slot<'t>> {
        let scopes = std::iter::successors(Some(&self.all[self.open - 1]), |scope| {
            Some(&self.all[scope.parent?])
        });
        scopes.into_iter().find_map(|scope| scope.names.get(name))
    }
}
