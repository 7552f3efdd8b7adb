//! What a write-up's syntax adds to minijinja's, what it leaves out, and how its mistakes are explained.

use super::tree::{Call, Expr, ExprKind, Node, Span};
use crate::diagnostic::Diagnostic;
use crate::{limits, number};

pub type Fault = Box<(Span, Diagnostic)>;
pub type Parsed<T> = Result<T, Fault>;

const CLAIM_FORM: &str =
    r#"write `claim(CONDITION, "text")` or `claim(CONDITION, "text", otherwise="text")`"#;

fn fault(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Fault {
    Box::new((span, Diagnostic::invalid(message).hint(hint)))
}

/// Removes each line that holds only `{% %}` tags and comments, so that a loop can write a table or a list.
/// Each text comes with whether something is printed between it and the text before.
pub fn drop_tag_lines(source: &str, whole: &Span, texts: &[(Span, bool)]) -> Vec<Span> {
    let mut kept: Vec<Span> = texts.iter().map(|(span, _)| span.clone()).collect();
    for (index, (after, printed)) in texts.iter().enumerate() {
        let before = index
            .checked_sub(1)
            .map_or(whole.start..whole.start, |previous| texts[previous].0.clone());
        let indent = source[before.clone()].trim_end_matches([' ', '\t']);
        let line_start = before.start + indent.len();
        let starts_line = line_start == whole.start || source[..line_start].ends_with('\n');
        let rest = source[after.clone()].trim_start_matches([' ', '\t']);
        if !printed && before.end < after.start && starts_line && rest.starts_with('\n') {
            kept[index].start = after.end - rest.len() + 1;
            if index > 0 {
                kept[index - 1].end = line_start.max(kept[index - 1].start);
            }
        }
    }
    kept
}

/// An answer is printed where its `call` tag stands, so it keeps that line's indentation and line break.
pub fn push_in_place(nodes: &mut Vec<Node>, node: Node, source: &str) {
    let own_line = match &node {
        Node::CallBlock { call: Expr { span, kind: ExprKind::Call(call), .. }, .. }
            if call.name == "answer" =>
        {
            let tag = source[..span.start]
                .trim_end()
                .strip_suffix("call")
                .and_then(|before| before.trim_end().strip_suffix("{%"));
            let indent = tag.map(|before| before.trim_end_matches([' ', '\t']).len()..before.len());
            let after = source[span.end..]
                .trim_start()
                .strip_prefix("%}")
                .map(|after| after.trim_start_matches([' ', '\t']));
            let line_break = after
                .filter(|after| after.starts_with('\n'))
                .map(|after| source.len() - after.len());
            indent.filter(|indent| source[..indent.start].ends_with('\n')).zip(line_break)
        }
        _ => None,
    };
    match own_line {
        Some((indent, line_break)) => {
            nodes.extend([Node::Text(indent), node, Node::Text(line_break..line_break + 1)])
        }
        None => nodes.push(node),
    }
}

/// Where an expression starts, if that is with an operand and not with a token of its own.
pub fn first_operand(kind: &ExprKind, source: &str, span: &Span) -> Option<usize> {
    let operand: &Expr = match kind {
        ExprKind::Attribute(first, _)
        | ExprKind::Item(first, _)
        | ExprKind::Slice(first, _)
        | ExprKind::Arithmetic(_, first, _)
        | ExprKind::Compare(_, first, _)
        | ExprKind::Choice { then: first, .. }
        | ExprKind::Filter(first, _)
        | ExprKind::Test(first, _)
        | ExprKind::Background(first) => first,
        ExprKind::Logic(_, operands) | ExprKind::Concat(operands) => operands.first()?,
        // `a is not b` and `a not in b`.
        ExprKind::Not(inner)
            if inner.span.start < span.start || !source[span.start..].starts_with("not") =>
        {
            return Some(inner.span.start);
        }
        _ => return None,
    };
    Some(with_brackets(source, &operand.span).start)
}

/// An operand's span with the round brackets that enclose it.
pub fn with_brackets(source: &str, span: &Span) -> Span {
    let mut span = span.clone();
    while let Some(before) = source[..span.start].trim_end().strip_suffix('(')
        && let Some(after) = source[span.end..].trim_start().strip_prefix(')')
    {
        span = before.len()..source.len() - after.len();
    }
    span
}

pub fn filter(input: Expr, call: Call) -> Parsed<ExprKind> {
    match call.name.as_str() {
        "background" if call.arguments().next().is_some() => Err(fault(
            call.name_span,
            "`background` takes no arguments",
            r#"write `"text" | background`"#,
        )),
        "background" => Ok(ExprKind::Background(Box::new(input))),
        _ => Ok(ExprKind::Filter(Box::new(input), call)),
    }
}

pub fn call(call: Call, span: Span) -> Parsed<ExprKind> {
    const PARAMETERS: [&str; 3] = ["condition", "text", "otherwise"];
    if call.name != "claim" {
        return Ok(ExprKind::Call(call));
    }
    if call.positional.len() > PARAMETERS.len() {
        return Err(fault(span, "`claim` has too many arguments", CLAIM_FORM));
    }
    let mut positional = call.positional.into_iter().map(Box::new);
    let mut arguments = PARAMETERS.map(|_| positional.next());
    for (name, value) in call.named {
        match PARAMETERS.iter().position(|known| *known == name) {
            Some(index) if arguments[index].is_none() => arguments[index] = Some(Box::new(value)),
            _ => {
                return Err(fault(
                    value.span,
                    format!("`claim` does not take `{name}` here"),
                    CLAIM_FORM,
                ));
            }
        }
    }
    match arguments {
        [Some(condition), Some(text), otherwise] => {
            Ok(ExprKind::Claim { condition, text, otherwise })
        }
        _ => Err(fault(span, "a claim needs a condition and a text", CLAIM_FORM)),
    }
}

/// `within` counts from the start of `whole`, and can run past its end.
pub fn unparsable(source: &str, whole: &Span, within: Span, detail: &str) -> Fault {
    let clamp = |offset: usize| source.floor_char_boundary((whole.start + offset).min(whole.end));
    let mut span = clamp(within.start)..clamp(within.end);
    if detail.contains("recursion") {
        return too_deep(span);
    }
    let before = &source[whole.start..span.start];
    let last_opened = |opener: &str| {
        before.rfind(opener).map(|at| whole.start + at..whole.start + at + opener.len())
    };
    let hint = if detail.contains("end of comment") {
        let after_last_close =
            source[whole.clone()].rfind("#}").map_or(whole.start, |at| whole.start + at);
        span = source[after_last_close..]
            .find("{#")
            .map_or(span, |at| after_last_close + at..after_last_close + at + 2);
        "`{#` opens a comment. Close it with `#}` or, in TeX, put a space between the two characters"
    } else if ["include", "import", "extends", "from", "block"]
        .iter()
        .any(|tag| detail == format!("unknown statement {tag}"))
    {
        "a write-up is one file. `listing(path)` shows a source file, and a macro repeats text"
    } else if detail.contains("end of input, expected end of block")
        && let Some(open) = unclosed_block(source, whole)
    {
        let name = &source[open.clone()];
        return fault(
            open.clone(),
            format!("this `{name}` is never closed"),
            format!("end it with `{{% end{name} %}}`"),
        );
    } else if let Some(open) = last_opened("{{").filter(|open| {
        source[open.end..span.start].contains('\n') && !source[open.end..span.start].contains("}}")
    }) {
        span = open;
        "close this `{{` with `}}`"
    } else {
        "`{{ … }}` prints an expression and `{% … %}` holds a statement. For the characters \
         themselves, write `{ {` in TeX or use `{% raw %}…{% endraw %}`"
    };
    fault(span, format!("the template does not parse: {detail}"), hint)
}

/// The keyword of the innermost block that has no end tag.
fn unclosed_block(source: &str, whole: &Span) -> Option<Span> {
    let mut open = Vec::new();
    for (at, _) in source[whole.clone()].match_indices("{%") {
        let tag = source[whole.start + at + 2..].trim_start_matches(['-', '+', ' ']);
        let keyword = &tag[..tag.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(tag.len())];
        let start = source.len() - tag.len();
        match keyword {
            "if" | "for" | "filter" | "macro" | "call" | "with" => {
                open.push(start..start + keyword.len())
            }
            "endif" | "endfor" | "endfilter" | "endmacro" | "endcall" | "endwith" => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}

pub fn unsupported(span: Span, what: &str) -> Fault {
    fault(
        span,
        format!("a write-up cannot use {what}"),
        "the guard could not follow a fact through it; write it out plainly",
    )
}

pub fn method_call(span: Span) -> Fault {
    fault(
        span,
        "only a function or a macro can be called, by its name",
        "use a filter, as in `rows | length` or `record | items`",
    )
}

/// Whether a tag starts as `{{-loss}}` does, whose minus Jinja takes for a request to trim spaces.
pub fn swallows_minus(tag: &str) -> bool {
    tag.strip_prefix("{{-").is_some_and(|rest| {
        rest.starts_with(|first: char| first.is_alphanumeric() || first == '(')
            && rest.split_once("}}").is_some_and(|(inner, _)| !inner.ends_with('-'))
    })
}

pub fn swallowed_minus(span: Span) -> Fault {
    fault(
        span,
        "this `-` would trim the spaces before the tag, and is no minus sign",
        "write `{{ -x }}` for a minus, or `{{- x }}` to trim",
    )
}

pub fn too_long(span: Span) -> Fault {
    let limit = number::count(limits::TAG_TOKENS);
    fault(
        span,
        format!("this is past the limit of {limit} tokens in a tag, or branches in an `if`"),
        "put long data in a `[facts.X]` file",
    )
}

pub fn too_deep(span: Span) -> Fault {
    let (levels, expressions) = (limits::NESTING, number::count(limits::EXPRESSIONS));
    let message = format!(
        "the template is past the limit of {levels} levels of nesting, or of {expressions} expressions"
    );
    fault(span, message, "name the inner parts with `{% set %}`")
}
