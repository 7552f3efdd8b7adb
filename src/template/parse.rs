//! minijinja's syntax tree to ours. Its parser and tokenizer are unstable API, so only this file uses them.

use minijinja::machinery::{self, Token, ast};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;

use super::literals;
use super::syntax::{self, Fault, Parsed};
use super::tree::{Call, Expr, ExprKind, Macro, Node, Span};
use crate::limits;

/// Parses `source[range]`, and adds the span of each expression in it to `spans`.
pub fn template(source: &str, range: Span, spans: &mut Vec<Span>) -> Parsed<Vec<Node>> {
    let masked = literals::masked(&source[range.clone()]);
    let mut parser = Parser::new(source, &masked, range, spans, false)?;
    let parsed =
        machinery::parse(&masked, "", config()).map_err(|error| parser.syntax_error(&error))?;
    parser.nodes(std::slice::from_ref(&parsed))
}

pub fn expression(source: &str, spans: &mut Vec<Span>) -> Parsed<Expr> {
    let masked = literals::masked(source);
    let mut parser = Parser::new(source, &masked, 0..source.len(), spans, true)?;
    let parsed = machinery::parse_expr(&masked).map_err(|error| parser.syntax_error(&error))?;
    parser.expr(&parsed)
}

fn config() -> SyntaxConfig {
    SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default()
}

struct Parser<'a> {
    source: &'a str,
    range: Span,
    spans: &'a mut Vec<Span>,
    /// Each run of text, without the lines that hold only `{% %}` tags and comments.
    texts: std::vec::IntoIter<Span>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads the tokens first, because minijinja recurses without limit on long chains of operators or `elif`.
    fn new(
        source: &'a str,
        text: &str,
        range: Span,
        spans: &'a mut Vec<Span>,
        in_expression: bool,
    ) -> Parsed<Self> {
        let (mut texts, mut printed) = (Vec::new(), false);
        let (mut in_tag, mut branches) = (0, vec![0]);
        for (token, span) in
            machinery::tokenize(text, in_expression, config()).map_while(Result::ok)
        {
            let span =
                range.start + span.start_offset as usize..range.start + span.end_offset as usize;
            in_tag += 1;
            match token {
                Token::TemplateData(data) => {
                    // The token of a `raw` block spans its tags too, so locate the text itself.
                    let start = range.start + (data.as_ptr().addr() - text.as_ptr().addr());
                    texts.push((start..start + data.len(), std::mem::take(&mut printed)));
                    in_tag = 0;
                }
                Token::VariableStart if syntax::swallows_minus(&source[span.start..range.end]) => {
                    return Err(syntax::swallowed_minus(span));
                }
                Token::VariableStart => (in_tag, printed) = (0, true),
                Token::BlockStart => in_tag = 0,
                Token::Ident("if") if in_tag == 1 => branches.push(branches[branches.len() - 1]),
                Token::Ident("elif") if in_tag == 1 => {
                    *branches.last_mut().expect("never emptied") += 1
                }
                Token::Ident("endif") if branches.len() > 1 => drop(branches.pop()),
                _ => {}
            }
            if in_tag.max(branches[branches.len() - 1]) > limits::TAG_TOKENS {
                return Err(syntax::too_long(span));
            }
        }
        let texts = syntax::drop_tag_lines(source, &range, &texts).into_iter();
        Ok(Self { source, range, spans, texts, depth: 0 })
    }

    fn syntax_error(&self, error: &minijinja::Error) -> Fault {
        let within = error.range().unwrap_or(0..0);
        syntax::unparsable(
            self.source,
            &self.range,
            within,
            error.detail().unwrap_or("a syntax error"),
        )
    }

    fn span(&self, span: machinery::Span) -> Span {
        self.range.start + span.start_offset as usize..self.range.start + span.end_offset as usize
    }

    fn nested<T>(&mut self, span: Span, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth > limits::NESTING || self.spans.len() > limits::EXPRESSIONS {
            return Err(syntax::too_deep(span));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn nodes(&mut self, statements: &[ast::Stmt]) -> Parsed<Vec<Node>> {
        let here = self.spans.last().cloned().unwrap_or(self.range.clone());
        self.nested(here, |parser| match statements {
            [ast::Stmt::Template(template)] => parser.nodes(&template.children),
            _ => {
                let mut nodes = Vec::with_capacity(statements.len());
                for statement in statements {
                    let node = parser.node(statement)?;
                    syntax::push_in_place(&mut nodes, node, parser.source);
                }
                Ok(nodes)
            }
        })
    }

    fn node(&mut self, statement: &ast::Stmt) -> Parsed<Node> {
        Ok(match statement {
            ast::Stmt::EmitRaw(_) => Node::Text(self.texts.next().unwrap_or_default()),
            ast::Stmt::EmitExpr(print) => Node::Print(self.expr(&print.expr)?),
            ast::Stmt::IfCond(first) => {
                let (mut branch, mut branches) = (first, Vec::new());
                loop {
                    branches.push((self.expr(&branch.expr)?, self.nodes(&branch.true_body)?));
                    match &branch.false_body[..] {
                        [ast::Stmt::IfCond(next)] => branch = next,
                        otherwise => {
                            break Node::If { branches, otherwise: self.nodes(otherwise)? };
                        }
                    }
                }
            }
            ast::Stmt::ForLoop(each) => Node::For {
                target: self.expr(&each.target)?,
                items: self.expr(&each.iter)?,
                condition: self.optional(&each.filter_expr)?.map(Box::new),
                recursive: each.recursive,
                body: self.nodes(&each.body)?,
                otherwise: self.nodes(&each.else_body)?,
            },
            ast::Stmt::Set(set) => {
                Node::Set { target: self.expr(&set.target)?, value: self.expr(&set.expr)? }
            }
            ast::Stmt::WithBlock(with) => Node::With {
                bindings: self
                    .pairs(with.assignments.iter().map(|(target, value)| (target, value)))?,
                body: self.nodes(&with.body)?,
            },
            ast::Stmt::SetBlock(set) => {
                let target = self.expr(&set.target)?;
                let value = match &set.filter {
                    Some(filter) => self.expr(filter)?,
                    None => self.make(target.span.clone(), ExprKind::Captured),
                };
                Node::Capture { target: Some(target), value, body: self.nodes(&set.body)? }
            }
            ast::Stmt::FilterBlock(block) => Node::Capture {
                target: None,
                value: self.expr(&block.filter)?,
                body: self.nodes(&block.body)?,
            },
            ast::Stmt::Macro(definition) => Node::Macro(self.definition(definition)?),
            ast::Stmt::CallBlock(block) => {
                let (span, kind) = self.call(&block.call)?;
                Node::CallBlock {
                    call: self.make(span, kind),
                    caller: self.definition(&block.macro_decl)?,
                }
            }
            ast::Stmt::Break(_) => Node::Break,
            ast::Stmt::Continue(_) => Node::Continue,
            ast::Stmt::Do(tag) => return Err(syntax::unsupported(self.span(tag.span()), "`do`")),
            ast::Stmt::AutoEscape(tag) => {
                return Err(syntax::unsupported(self.span(tag.span()), "`autoescape`"));
            }
            ast::Stmt::Template(tag) => {
                return Err(syntax::unsupported(self.span(tag.span()), "a nested template"));
            }
        })
    }

    fn definition(&mut self, definition: &ast::Macro) -> Parsed<Macro> {
        let required = definition.args.len() - definition.defaults.len();
        let mut parameters = Vec::new();
        for (index, parameter) in definition.args.iter().enumerate() {
            let default = index
                .checked_sub(required)
                .map(|at| self.expr(&definition.defaults[at]))
                .transpose()?;
            parameters.push((self.source[self.span(parameter.span())].to_owned(), default));
        }
        Ok(Macro {
            name: definition.name.to_owned(),
            parameters,
            body: self.nodes(&definition.body)?,
        })
    }

    fn make(&mut self, span: Span, kind: ExprKind) -> Expr {
        self.spans.push(span.clone());
        Expr { id: self.spans.len() - 1, span, kind }
    }

    fn boxed(&mut self, expr: &ast::Expr) -> Parsed<Box<Expr>> {
        self.expr(expr).map(Box::new)
    }

    fn optional(&mut self, expr: &Option<ast::Expr>) -> Parsed<Option<Expr>> {
        expr.as_ref().map(|expr| self.expr(expr)).transpose()
    }

    fn each(&mut self, items: &[ast::Expr]) -> Parsed<Vec<Expr>> {
        items.iter().map(|item| self.expr(item)).collect()
    }

    fn pairs<'e, 's: 'e>(
        &mut self,
        pairs: impl Iterator<Item = (&'e ast::Expr<'s>, &'e ast::Expr<'s>)>,
    ) -> Parsed<Vec<(Expr, Expr)>> {
        pairs.map(|(left, right)| Ok((self.expr(left)?, self.expr(right)?))).collect()
    }

    fn expr(&mut self, expr: &ast::Expr) -> Parsed<Expr> {
        let span = self.span(expr.span());
        self.nested(span.clone(), |parser| {
            let (mut span, kind) = match expr {
                ast::Expr::Call(call) => parser.call(call)?,
                _ => (span.clone(), parser.kind(expr, span)?),
            };
            // minijinja starts an operation's span early or late, so take the start of its first operand.
            if let Some(first) = syntax::first_operand(&kind, parser.source, &span) {
                span.start = first;
            }
            Ok(parser.make(span, kind))
        })
    }

    fn kind(&mut self, expr: &ast::Expr, span: Span) -> Parsed<ExprKind> {
        Ok(match expr {
            ast::Expr::Var(variable) => ExprKind::Name(variable.id.to_owned()),
            ast::Expr::Const(constant) => match constant.value.kind() {
                ValueKind::String => ExprKind::Text(
                    crate::placeholder::disarm(&literals::text(&self.source[span])).into(),
                ),
                ValueKind::Bool => ExprKind::Boolean(constant.value.is_true()),
                ValueKind::Number => {
                    ExprKind::Number(constant.value.to_string().parse().unwrap_or(f64::INFINITY))
                }
                _ => ExprKind::None,
            },
            ast::Expr::List(list) => ExprKind::List(self.each(&list.items)?),
            ast::Expr::Tuple(tuple) => ExprKind::List(self.each(&tuple.items)?),
            ast::Expr::Map(map) => ExprKind::Map(self.pairs(map.keys.iter().zip(&map.values))?),
            ast::Expr::GetAttr(get) => {
                ExprKind::Attribute(self.boxed(&get.expr)?, get.name.to_owned())
            }
            ast::Expr::GetItem(get) => {
                ExprKind::Item(self.boxed(&get.expr)?, self.boxed(&get.subscript_expr)?)
            }
            ast::Expr::Slice(slice) => ExprKind::Slice(
                self.boxed(&slice.expr)?,
                Box::new([
                    self.optional(&slice.start)?,
                    self.optional(&slice.stop)?,
                    self.optional(&slice.step)?,
                ]),
            ),
            ast::Expr::UnaryOp(unary) => match unary.op {
                ast::UnaryOpKind::Not => ExprKind::Not(self.boxed(&unary.expr)?),
                ast::UnaryOpKind::Neg => ExprKind::Negative(self.boxed(&unary.expr)?),
            },
            ast::Expr::BinOp(binary) => self.binary(binary)?,
            ast::Expr::Compare(chain) => self.chain(chain)?,
            ast::Expr::IfExpr(choice) => ExprKind::Choice {
                then: self.boxed(&choice.true_expr)?,
                condition: self.boxed(&choice.test_expr)?,
                otherwise: self.optional(&choice.false_expr)?.map(Box::new),
            },
            ast::Expr::Filter(filter) => {
                let input = self
                    .optional(&filter.expr)?
                    .unwrap_or_else(|| self.make(span.clone(), ExprKind::Captured));
                syntax::filter(input, self.arguments(filter.name, span.start, &filter.args)?)?
            }
            ast::Expr::Test(test) => ExprKind::Test(
                self.boxed(&test.expr)?,
                self.arguments(test.name, span.start, &test.args)?,
            ),
            ast::Expr::Call(call) => self.call(call)?.1,
        })
    }

    fn binary(&mut self, binary: &ast::BinOp) -> Parsed<ExprKind> {
        use ast::BinOpKind as Op;
        let operands =
            |parser: &mut Self| Ok((parser.boxed(&binary.left)?, parser.boxed(&binary.right)?));
        let compare = |operator, parser: &mut Self| {
            operands(parser).map(|(a, b)| ExprKind::Compare(operator, a, b))
        };
        let arithmetic = |operator, parser: &mut Self| {
            operands(parser).map(|(a, b)| parser.arithmetic(operator, a, b))
        };
        match binary.op {
            Op::Eq => compare("==", self),
            Op::Ne => compare("!=", self),
            Op::Lt => compare("<", self),
            Op::Lte => compare("<=", self),
            Op::Gt => compare(">", self),
            Op::Gte => compare(">=", self),
            Op::In => compare("in", self),
            Op::Add => arithmetic("+", self),
            Op::Sub => arithmetic("-", self),
            Op::Mul => arithmetic("*", self),
            Op::Div => arithmetic("/", self),
            Op::FloorDiv => arithmetic("//", self),
            Op::Rem => arithmetic("%", self),
            Op::Pow => arithmetic("**", self),
            Op::ScAnd => Ok(ExprKind::Logic("and", self.flatten(binary)?)),
            Op::ScOr => Ok(ExprKind::Logic("or", self.flatten(binary)?)),
            Op::Concat => Ok(ExprKind::Concat(self.flatten(binary)?)),
        }
    }

    /// minijinja reads `a - b is near(c)` as `a - (b is near(c))`, which no author means.
    fn arithmetic(
        &mut self,
        operator: &'static str,
        left: Box<Expr>,
        right: Box<Expr>,
    ) -> ExprKind {
        let bracketed = |expr: &Expr| syntax::with_brackets(self.source, &expr.span);
        let (start, is_bare) = (bracketed(&left).start, bracketed(&right) == right.span);
        let mut joined = |left, operand: Box<Expr>| {
            let span = start..syntax::with_brackets(self.source, &operand.span).end;
            let kind = self.arithmetic(operator, left, operand);
            Box::new(self.make(span, kind))
        };
        match right.kind {
            ExprKind::Test(input, call) if is_bare => ExprKind::Test(joined(left, input), call),
            ExprKind::Not(test) if is_bare => ExprKind::Not(joined(left, test)),
            _ => ExprKind::Arithmetic(operator, left, right),
        }
    }

    /// The operands of `a ~ b ~ c`, so that a long chain is not deep.
    fn flatten(&mut self, mut binary: &ast::BinOp) -> Parsed<Vec<Expr>> {
        let mut operands = vec![&binary.right];
        while let ast::Expr::BinOp(left) = &binary.left
            && std::mem::discriminant(&left.op) == std::mem::discriminant(&binary.op)
        {
            binary = left;
            operands.push(&binary.right);
        }
        operands.push(&binary.left);
        operands.into_iter().rev().map(|operand| self.expr(operand)).collect()
    }

    /// `a < b < c` as `a < b and b < c`.
    fn chain(&mut self, chain: &ast::Compare) -> Parsed<ExprKind> {
        use ast::CompareOpKind as Op;
        let (mut left, mut links) = (&chain.expr, Vec::new());
        for link in &chain.ops {
            let (a, b) = (self.boxed(left)?, self.boxed(&link.expr)?);
            let span = syntax::with_brackets(self.source, &a.span).start
                ..syntax::with_brackets(self.source, &b.span).end;
            let operator = match link.op {
                Op::Eq => "==",
                Op::Ne => "!=",
                Op::Lt => "<",
                Op::Lte => "<=",
                Op::Gt => ">",
                Op::Gte => ">=",
                Op::In | Op::NotIn => {
                    return Err(syntax::unsupported(span, "`in` within a chain of comparisons"));
                }
            };
            links.push(self.make(span, ExprKind::Compare(operator, a, b)));
            left = &link.expr;
        }
        Ok(ExprKind::Logic("and", links))
    }

    fn call(&mut self, call: &ast::Spanned<ast::Call>) -> Parsed<(Span, ExprKind)> {
        let callee = self.span(call.expr.span());
        let ast::Expr::Var(name) = &call.expr else { return Err(syntax::method_call(callee)) };
        let span = callee.start..self.span(call.span()).end;
        Ok((span.clone(), syntax::call(self.arguments(name.id, callee.start, &call.args)?, span)?))
    }

    fn arguments(&mut self, name: &str, start: usize, arguments: &[ast::CallArg]) -> Parsed<Call> {
        let name_span = start..start + name.len();
        let mut call =
            Call { name: name.to_owned(), name_span, positional: Vec::new(), named: Vec::new() };
        for argument in arguments {
            match argument {
                ast::CallArg::Pos(value) => call.positional.push(self.expr(value)?),
                ast::CallArg::Kwarg(name, value) => {
                    call.named.push(((*name).to_owned(), self.expr(value)?))
                }
                ast::CallArg::PosSplat(value) | ast::CallArg::KwargSplat(value) => {
                    return Err(syntax::unsupported(
                        self.span(value.span()),
                        "`*` before an argument",
                    ));
                }
            }
        }
        Ok(call)
    }
}
