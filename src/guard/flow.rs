//! Where each value in a template can have come from: a fact, or something that its author typed.
//!
//! `walk` builds this graph and then solves it. Loops, recursion and namespaces are only cycles in it.

use std::collections::{BTreeMap, BTreeSet};

pub type Id = usize;

/// How many times in a row a value is taken apart before the whole is taken for the part.
const DEEPEST_PART: usize = 6;

#[derive(Clone)]
pub enum Origin {
    Fact,
    /// Text that was checked where it was written, such as what a macro prints.
    Checked,
    Literal(usize),
    /// One of the values that it carries, whole.
    Either,
    /// Made of the values that it carries, in a shape that is not followed.
    Mixed,
    /// Computed from everything that it carries or depends on, so one fact among them makes it a fact.
    Derived,
    /// A namespace's attribute: `Either` in its shape, but `Derived`, since a count starts from a typed zero.
    Running,
    /// How many there are of something: the literal that it carries, unless it depends on a fact.
    Count,
    /// A list of the values that it carries.
    List,
    /// A record of the values that it carries, with each one's key.
    Record(Vec<(Option<String>, Id)>),
    Namespace,
    /// A part of another value, which becomes `Either` once the graph is whole.
    Part(Id, Key),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Name(String),
    Index(usize),
    /// What a loop visits: a list's items or a record's keys.
    Element,
    Values,
    Keys,
}

struct Vertex {
    origin: Origin,
    /// The values whose text can survive in this one.
    carries: Vec<Id>,
    depends: Vec<Id>,
    /// The values that choose which of its alternatives it is, without becoming part of it.
    choosers: Vec<Id>,
    depth: usize,
}

#[derive(Default)]
pub struct Flow {
    vertices: Vec<Vertex>,
    parts: BTreeMap<(Id, Key), Id>,
    /// By namespace and name. One with no namespace was set through another name, and so may be any's.
    attributes: BTreeMap<(Option<Id>, String), Id>,
    fed: Vec<bool>,
    typed: Vec<bool>,
}

impl Flow {
    pub fn add(&mut self, origin: Origin, carries: Vec<Id>, depends: Vec<Id>) -> Id {
        self.vertices.push(Vertex { origin, carries, depends, choosers: Vec::new(), depth: 0 });
        self.vertices.len() - 1
    }

    pub fn leaf(&mut self, origin: Origin) -> Id {
        self.add(origin, Vec::new(), Vec::new())
    }

    pub fn either(&mut self, values: Vec<Id>) -> Id {
        self.add(Origin::Either, values, Vec::new())
    }

    pub fn carry(&mut self, into: Id, value: Id) {
        self.vertices[into].carries.push(value);
    }

    pub fn depend(&mut self, dependent: Id, on: Id) {
        self.vertices[dependent].depends.push(on);
    }

    pub fn choose(&mut self, chosen: Id, by: Id) {
        self.vertices[chosen].choosers.push(by);
    }

    pub fn part(&mut self, whole: Id, key: Key) -> Id {
        if matches!(self.vertices[whole].origin, Origin::Fact) {
            return self.leaf(Origin::Fact);
        }
        if let Some(&part) = self.parts.get(&(whole, key.clone())) {
            return part;
        }
        let part = self.leaf(Origin::Part(whole, key.clone()));
        self.vertices[part].depth = self.vertices[whole].depth + 1;
        self.parts.insert((whole, key), part);
        part
    }

    pub fn attribute(&mut self, namespace: Id, name: &str) -> Id {
        let owner =
            matches!(self.vertices[namespace].origin, Origin::Namespace).then_some(namespace);
        let key = (owner, name.to_owned());
        if !self.attributes.contains_key(&key) {
            let attribute = self.leaf(Origin::Running);
            self.attributes.insert(key.clone(), attribute);
        }
        self.attributes[&key]
    }

    pub fn carried(&self, value: Id) -> &[Id] {
        &self.vertices[value].carries
    }

    /// What a value is made of. A fact with a typed comma joined to it still decides a comparison.
    pub fn ingredients(&self, value: Id) -> Vec<Id> {
        let vertex = &self.vertices[value];
        match vertex.origin {
            Origin::Mixed => [&vertex.carries[..], &vertex.depends].concat(),
            _ => vec![value],
        }
    }

    /// False if the graph would grow past `most` vertices.
    pub fn solve(&mut self, most: usize) -> bool {
        let every_attribute = self.either(self.attributes.values().copied().collect());
        for ((owner, name), attribute) in self.attributes.clone() {
            if let Some(&anyones) = owner.and(self.attributes.get(&(None, name))) {
                self.carry(attribute, anyones);
            }
        }
        let mut next = 0;
        while next < self.vertices.len() {
            if self.vertices.len() > most {
                return false;
            }
            match self.vertices[next].origin {
                Origin::Namespace => self.carry(next, every_attribute),
                _ => self.resolve(next),
            }
            next += 1;
        }
        self.fed = self
            .downstream((0..next).filter(|&id| matches!(self.vertices[id].origin, Origin::Fact)));
        self.typed = self.find_typed();
        true
    }

    fn resolve(&mut self, part: Id) {
        let Origin::Part(whole, key) = self.vertices[part].origin.clone() else { return };
        self.vertices[part].origin = Origin::Either;
        self.resolve(whole);
        let Vertex { depends, choosers, .. } = &self.vertices[whole];
        let choosers = [&depends[..], choosers].concat();
        self.vertices[part].choosers.extend(choosers);
        let Vertex { origin, carries, depth, .. } = &self.vertices[whole];
        let (origin, carries) = (origin.clone(), carries.clone());
        self.vertices[part].carries = match (origin, &key) {
            _ if *depth >= DEEPEST_PART => vec![whole],
            (Origin::Either | Origin::Running, _) => {
                carries.into_iter().map(|each| self.part(each, key.clone())).collect()
            }
            (Origin::Record(keys), Key::Keys | Key::Element) => {
                keys.into_iter().map(|(_, key)| key).collect()
            }
            (Origin::Record(keys), Key::Name(name)) => {
                let can_match = |key: &Option<String>| key.as_ref().is_none_or(|key| key == name);
                keys.iter()
                    .zip(carries)
                    .filter(|((key, _), _)| can_match(key))
                    .map(|(_, value)| value)
                    .collect()
            }
            (Origin::List | Origin::Literal(_), Key::Keys) => Vec::new(),
            (Origin::List, Key::Index(index)) if *index < carries.len() => vec![carries[*index]],
            (Origin::List | Origin::Record(_), _) => carries,
            (Origin::Namespace, Key::Name(name)) => {
                let given = self.vertices[whole].depends.clone();
                let attribute = |owner| self.attributes.get(&(owner, name.clone())).copied();
                attribute(Some(whole)).or(attribute(None)).into_iter().chain(given).collect()
            }
            _ => vec![whole],
        };
    }

    fn users(&self) -> Vec<Vec<Id>> {
        let mut users = vec![Vec::new(); self.vertices.len()];
        for (id, vertex) in self.vertices.iter().enumerate() {
            for &input in vertex.carries.iter().chain(&vertex.depends) {
                users[input].push(id);
            }
        }
        users
    }

    /// Every value that one of `sources` can feed.
    fn downstream(&self, sources: impl IntoIterator<Item = Id>) -> Vec<bool> {
        let users = self.users();
        self.spread(sources, |id| users[id].clone())
    }

    fn spread(
        &self,
        from: impl IntoIterator<Item = Id>,
        mut next: impl FnMut(Id) -> Vec<Id>,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.vertices.len()];
        let mut pending: Vec<Id> = from.into_iter().collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                pending.extend(next(id));
            }
        }
        reached
    }

    /// Which values a fact can decide, if only by choosing among things that were typed.
    pub fn decided(&self) -> Vec<bool> {
        let mut users = self.users();
        for (id, vertex) in self.vertices.iter().enumerate() {
            vertex.choosers.iter().for_each(|&chooser| users[chooser].push(id));
        }
        self.spread((0..self.fed.len()).filter(|&id| self.fed[id]), |id| {
            std::mem::take(&mut users[id])
        })
    }

    fn find_typed(&self) -> Vec<bool> {
        let users = self.users();
        let mut untyped_inputs: Vec<usize> = self
            .vertices
            .iter()
            .map(|vertex| vertex.carries.len() + vertex.depends.len())
            .collect();
        let mut carriers = vec![Vec::new(); self.vertices.len()];
        for (id, vertex) in self.vertices.iter().enumerate() {
            if matches!(
                vertex.origin,
                Origin::Either
                    | Origin::Mixed
                    | Origin::List
                    | Origin::Record(_)
                    | Origin::Namespace
            ) {
                vertex.carries.iter().for_each(|&value| carriers[value].push(id));
            }
        }
        let is_computed =
            |id: Id| matches!(self.vertices[id].origin, Origin::Derived | Origin::Running);
        let is_source = |&id: &Id| {
            !self.fed[id]
                && (is_computed(id)
                    || matches!(self.vertices[id].origin, Origin::Literal(_) | Origin::Count))
        };
        self.spread((0..self.vertices.len()).filter(is_source), |id| {
            let all_typed = |&user: &Id| {
                untyped_inputs[user] -= 1;
                untyped_inputs[user] == 0 && is_computed(user)
            };
            users[id]
                .iter()
                .copied()
                .filter(all_typed)
                .chain(carriers[id].iter().copied())
                .collect()
        })
    }

    pub fn literal(&self, id: Id) -> Option<usize> {
        if let Origin::Literal(literal) = self.vertices[id].origin { Some(literal) } else { None }
    }

    pub fn is_fed(&self, id: Id) -> bool {
        self.fed[id]
    }

    /// Whether a fact decides the value, whichever way the template runs.
    pub fn is_fact(&self, id: Id) -> bool {
        self.fed[id] && !self.typed[id]
    }

    /// The literals whose text can survive in a value, each with whether it can do so untouched by any fact.
    /// Each vertex visited costs one of `steps`.
    pub fn literals(&self, value: Id, steps: &mut usize) -> BTreeMap<usize, bool> {
        let (mut found, mut seen) = (BTreeMap::new(), BTreeSet::new());
        let mut pending = vec![(value, true)];
        while let Some((id, untouched)) = pending.pop() {
            let untouched = untouched && self.typed[id];
            *steps = steps.saturating_sub(1);
            if *steps == 0 || !seen.insert((id, untouched)) {
                continue;
            }
            if let Some(literal) = self.literal(id) {
                *found.entry(literal).or_default() |= untouched;
            }
            pending.extend(self.vertices[id].carries.iter().map(|&carried| (carried, untouched)));
        }
        found
    }
}
