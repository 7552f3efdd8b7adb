//! Evaluates a tree once, directly. An error is reported where it arises and then stands as that
//! expression's value, so one pass finds every problem.

mod claims;
mod expressions;
mod output;
mod scopes;
mod slips;
mod statements;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Plan;
use super::context::Context;
use super::piece::Rendered;
use super::tree::{Expr, Node, Span, Tree};
use crate::diagnostic::{Diagnostic, Severity, Source};
use crate::facts::{self, Caveat, Fact, JsonBudget};
use scopes::{Scopes, Slot};

/// The value of an expression whose error has been reported.
struct Reported;

type Evaluated<T = Fact> = Result<T, Reported>;

struct Evaluator<'t> {
    source: &'t Source,
    tree: &'t Tree,
    plan: &'t Plan,
    context: Context,
    scopes: Scopes<'t>,
    /// The Markdown of the page, or of the macro or block that is being evaluated.
    out: String,
    /// How many macros and blocks are being evaluated.
    depth: usize,
    /// What the body of the innermost `filter` or `set` block printed.
    captured: Option<Fact>,
    /// Inside a claim's condition, the facts that it has tested so far.
    operands: Option<Vec<(usize, Fact)>>,
    /// The topics that the enclosing conditions test, and those that the page states.
    tested: Vec<Arc<str>>,
    stated: BTreeSet<Arc<str>>,
    /// Each caveat that the page owes, by its topic and the `id` of the expression that incurred it.
    owed: BTreeMap<(Arc<str>, usize), Arc<Caveat>>,
    /// The `id` of the expression behind each piece that is a share.
    shares: BTreeMap<usize, usize>,
    /// The fact behind the latest value that was printed.
    last_printed: Option<Fact>,
    roots: Vec<Fact>,
    /// Whether the results hold each text that a fact nearly equalled.
    real_spellings: BTreeMap<String, bool>,
    /// Where problems were reported, since a loop meets each again.
    reported: BTreeSet<(usize, Severity)>,
}

pub fn render(
    source: &Source,
    tree: &Tree,
    plan: &Plan,
    roots: &[(&'static str, Fact)],
) -> Rendered {
    let mut evaluator = Evaluator::new(source, tree, plan, roots);
    let [title, description, body] = [&tree.title, &tree.description, &tree.body].map(|nodes| {
        evaluator.scoped(None, |evaluator| evaluator.nodes(nodes));
        std::mem::take(&mut evaluator.out)
    });
    if !evaluator.context.is_halted {
        let rendered = &mut evaluator.context.rendered;
        (rendered.title, rendered.description, rendered.body) = (title, description, body);
        evaluator.check_page();
    }
    let mut rendered = evaluator.context.rendered;
    if evaluator.context.is_halted {
        rendered.pieces.clear();
    }
    rendered
}

/// The value of the expression that ends a tree's body, once the rest has set its variables.
pub fn evaluate(
    source: &Source,
    tree: &Tree,
    plan: &Plan,
    roots: &[(&'static str, Fact)],
) -> (Option<serde_json::Value>, Rendered) {
    let Some((Node::Print(expr), before)) = tree.body.split_last() else {
        unreachable!("`parse_expression` ends the tree with one")
    };
    let mut evaluator = Evaluator::new(source, tree, plan, roots);
    if !before.is_empty() {
        evaluator.scopes.open(None);
        evaluator.nodes(before);
    }
    evaluator.context.met = Default::default();
    evaluator.context.rendered.claims.clear();
    let json = evaluator.needed(expr).and_then(|fact| {
        evaluator.check(&expr.span, facts::json(&fact, &mut JsonBudget::default()))
    });
    (json.ok(), evaluator.context.rendered)
}

impl<'t> Evaluator<'t> {
    fn new(
        source: &'t Source,
        tree: &'t Tree,
        plan: &'t Plan,
        roots: &[(&'static str, Fact)],
    ) -> Self {
        let mut scopes = Scopes::default();
        scopes.open(None);
        roots.iter().for_each(|(name, fact)| scopes.bind(name, Slot::of(fact.clone())));
        Self {
            source,
            tree,
            plan,
            context: Context::default(),
            scopes,
            out: String::new(),
            depth: 0,
            captured: None,
            operands: None,
            tested: Vec::new(),
            stated: BTreeSet::new(),
            owed: BTreeMap::new(),
            shares: BTreeMap::new(),
            last_printed: None,
            roots: roots.iter().map(|(_, fact)| fact.clone()).collect(),
            real_spellings: BTreeMap::new(),
            reported: BTreeSet::new(),
        }
    }

    fn report(&mut self, span: &Span, problem: Diagnostic) -> Reported {
        /// Making a message takes about this many steps, and a loop makes it again each turn.
        const MESSAGE_STEPS: usize = 200;
        let limit = self.context.spend(MESSAGE_STEPS).err();
        for problem in [problem].into_iter().chain(limit) {
            let is_late =
                self.context.is_halted && self.reported.contains(&(usize::MAX, Severity::Invalid));
            if !is_late && self.reported.insert((span.start, problem.severity)) {
                self.context.rendered.problems.push(problem.at(self.source.place(span.clone())));
            }
        }
        // What fails after a limit is passed is only an echo of it.
        if self.context.is_halted {
            self.reported.insert((usize::MAX, Severity::Invalid));
        }
        Reported
    }

    fn check<T>(&mut self, span: &Span, result: crate::diagnostic::Result<T>) -> Evaluated<T> {
        result.map_err(|problem| self.report(span, problem))
    }

    fn written(&self, expr: &Expr) -> String {
        crate::text::shorten(&self.tree.written(expr.id), 120)
    }

    /// `parent` is the scope that a macro was defined in. Without one, the new scope lies in the present one.
    fn scoped<T>(&mut self, parent: Option<usize>, run: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.open(parent);
        let result = run(self);
        self.scopes.close();
        result
    }
}
