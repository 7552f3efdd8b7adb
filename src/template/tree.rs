//! A write-up's template as a small syntax tree with exact spans, for the guard to read and the evaluator to run.

use std::ops::Range;

pub type Span = Range<usize>;

/// What `loop` has. The first two are items, and the rest count.
pub const LOOP_FIELDS: [&str; 11] = [
    "previtem",
    "nextitem",
    "index",
    "index0",
    "revindex",
    "revindex0",
    "length",
    "first",
    "last",
    "depth",
    "depth0",
];

#[derive(Default)]
pub struct Tree {
    /// The text that spans refer to. It lines up with the write-up's file.
    pub source: String,
    /// The names that it starts from, one for each kind of section.
    pub roots: Vec<&'static str>,
    pub title: Vec<Node>,
    pub description: Vec<Node>,
    pub body: Vec<Node>,
    /// The span of each expression, by its `id`.
    pub spans: Vec<Span>,
}

impl Tree {
    /// An expression as its author wrote it, on one line.
    pub fn written(&self, id: usize) -> String {
        let lines: Vec<&str> = self.source[self.spans[id].clone()].lines().map(str::trim).collect();
        lines.join(" ")
    }

    /// Whether an expression is printed just before a typed `%`.
    pub fn precedes_percent_sign(&self, expr: &Expr) -> bool {
        let after =
            self.source[expr.span.end..].trim_start_matches([' ', ')', '-']).strip_prefix("}}");
        after.is_some_and(|after| after.trim_start_matches([' ', '\\']).starts_with('%'))
    }
}

pub enum Node {
    Text(Span),
    Print(Expr),
    If {
        branches: Vec<(Expr, Vec<Node>)>,
        otherwise: Vec<Node>,
    },
    For {
        target: Expr,
        items: Expr,
        condition: Option<Box<Expr>>,
        recursive: bool,
        body: Vec<Node>,
        otherwise: Vec<Node>,
    },
    Set {
        target: Expr,
        value: Expr,
    },
    With {
        bindings: Vec<(Expr, Expr)>,
        body: Vec<Node>,
    },
    /// A `filter` block or, with a target, a `set` block. `value` applies the filters to `ExprKind::Captured`.
    Capture {
        target: Option<Expr>,
        value: Expr,
        body: Vec<Node>,
    },
    Macro(Macro),
    CallBlock {
        call: Expr,
        caller: Macro,
    },
    Break,
    Continue,
}

pub struct Macro {
    pub name: String,
    pub parameters: Vec<(String, Option<Expr>)>,
    pub body: Vec<Node>,
}

pub struct Expr {
    pub id: usize,
    pub span: Span,
    pub kind: ExprKind,
}

pub enum ExprKind {
    Name(String),
    Text(String),
    Number(f64),
    Boolean(bool),
    None,
    /// What the body of a `Node::Capture` printed.
    Captured,
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Attribute(Box<Expr>, String),
    Item(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    Arithmetic(&'static str, Box<Expr>, Box<Expr>),
    Compare(&'static str, Box<Expr>, Box<Expr>),
    /// `and` or `or`.
    Logic(&'static str, Vec<Expr>),
    Concat(Vec<Expr>),
    Choice {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    Filter(Box<Expr>, Call),
    Test(Box<Expr>, Call),
    Call(Call),
    Claim {
        condition: Box<Expr>,
        text: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    Background(Box<Expr>),
}

pub struct Call {
    pub name: String,
    pub name_span: Span,
    pub positional: Vec<Expr>,
    pub named: Vec<(String, Expr)>,
}

impl Call {
    pub fn arguments(&self) -> impl Iterator<Item = &Expr> {
        self.positional.iter().chain(self.named.iter().map(|(_, value)| value))
    }
}

impl Expr {
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Name(_)
            | ExprKind::Text(_)
            | ExprKind::Number(_)
            | ExprKind::Boolean(_)
            | ExprKind::None
            | ExprKind::Captured => Vec::new(),
            ExprKind::List(items) | ExprKind::Logic(_, items) | ExprKind::Concat(items) => {
                items.iter().collect()
            }
            ExprKind::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [key, value]).collect()
            }
            ExprKind::Attribute(inner, _)
            | ExprKind::Not(inner)
            | ExprKind::Negative(inner)
            | ExprKind::Background(inner) => vec![inner],
            ExprKind::Item(left, right)
            | ExprKind::Arithmetic(_, left, right)
            | ExprKind::Compare(_, left, right) => vec![left, right],
            ExprKind::Slice(list, bounds) => {
                std::iter::once(&**list).chain(bounds.iter().flatten()).collect()
            }
            ExprKind::Choice { condition, then: text, otherwise }
            | ExprKind::Claim { condition, text, otherwise } => {
                [condition, text].into_iter().chain(otherwise).map(|child| &**child).collect()
            }
            ExprKind::Filter(input, call) | ExprKind::Test(input, call) => {
                std::iter::once(&**input).chain(call.arguments()).collect()
            }
            ExprKind::Call(call) => call.arguments().collect(),
        }
    }

    /// Itself, and every expression within it.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|part| pending.extend(part.children())))
    }

    /// The conditions of `a if p else b if q else c`.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        let mut next = Some(self);
        std::iter::from_fn(move || {
            let ExprKind::Choice { condition, otherwise, .. } = &next?.kind else { return None };
            next = otherwise.as_deref();
            Some(&**condition)
        })
    }

    /// The last name of a path, or else the whole.
    pub fn name_span(&self) -> Span {
        match &self.kind {
            ExprKind::Attribute(_, name) => self.span.end - name.len()..self.span.end,
            _ => self.span.clone(),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let ExprKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// The value of arithmetic on typed numbers alone.
    pub fn constant(&self) -> Option<f64> {
        match &self.kind {
            ExprKind::Number(value) => Some(*value),
            ExprKind::Negative(inner) => Some(-inner.constant()?),
            ExprKind::Arithmetic(operator, left, right) => {
                let (left, right) = (left.constant()?, right.constant()?);
                match *operator {
                    "+" => Some(left + right),
                    "-" => Some(left - right),
                    "*" => Some(left * right),
                    "/" => Some(left / right),
                    "**" => Some(libm::pow(left, right)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
