//! TeX to MathML, with facts filled in.

mod equation;
mod letters;
mod macros;
mod mend;
mod node;
mod tokens;

use std::sync::LazyLock;

use katex::dom_tree::HtmlDomNode;
use katex::types::ParseErrorKind;
use katex::{KatexContext, OutputFormat, Settings, StrictMode, StrictSetting};

pub use equation::{Equation, Numbers, is_environment};
pub use macros::Macros;

use super::fill::{Fill, Fills, Form};
use crate::diagnostic::{Diagnostic, Result};
use crate::placeholder::{self, Part};
use crate::{limits, number, text};
use node::Node;
use tokens::unparsed;

static CONVERTER: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

/// The "colour" in which the converter writes a command that it will not obey, such as `\href`.
const REFUSED: &str = "refusedcommand";

/// Shorter TeX fits the line of a phone.
const LONG_TEX: usize = 50;

pub struct Drawn {
    /// Empty for a formula that only defines macros.
    mathml: String,
    tag: Option<String>,
    /// Whether it could be wider than a phone. No browser breaks a line within a formula.
    is_long: bool,
    /// The fills that it shows.
    pub shown: Vec<usize>,
}

impl Drawn {
    /// `mark` wraps the formula itself.
    pub fn html(&self, is_display: bool, mark: impl Fn(&str) -> String) -> String {
        if self.mathml.is_empty() {
            return String::new();
        }
        let formula = mark(&self.mathml);
        let scrolled = || {
            format!(
                "<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"Formula\">{formula}</div>"
            )
        };
        match (&self.tag, is_display) {
            (None, false) if self.is_long => format!("<span class=\"scroll\">{formula}</span>"),
            (None, false) => formula,
            (Some(tag), false) => format!("{formula}&emsp;{tag}"),
            (None, true) => scrolled() + "\n",
            (Some(tag), true) => format!("<div class=\"equation\">{}{tag}</div>\n", scrolled()),
        }
    }
}

pub fn draw(
    equation: &Equation,
    is_display: bool,
    fills: &Fills,
    numbers: Numbers,
) -> Result<Drawn> {
    let mut shown = Vec::new();
    let mut mathml = |tex: &str, is_display| -> Result<String> {
        // Each fact's placeholder travels with it, to show whether the fact comes out.
        let tex = with_facts(tex, fills, |index, fill| {
            format!("\\text{{{}}}{}", placeholder::spell(index), as_maths(fill).unwrap_or_default())
        });
        let mut math = convert(&tex, is_display)?;
        reveal(&mut math, fills, &mut shown)?;
        mend::formula(&mut math);
        let mut html = String::new();
        math.write(&mut html);
        Ok(html)
    };
    let tex = equation.tex(numbers, |tag| format!("\\textcolor{{{}}}{{{tag}}}", mend::TAG))?;
    let tag = equation.tag(numbers).map(|tag| mathml(&tag, false)).transpose()?;
    let mathml = if tex.is_empty() { String::new() } else { mathml(&tex, is_display)? };
    Ok(Drawn { mathml, tag, is_long: tex.len() > LONG_TEX, shown })
}

pub fn is_drawable(tex: &str) -> bool {
    let equation = Equation::read(tex, None, &mut Macros::default());
    equation.and_then(|equation| draw(&equation, false, &Fills::default(), &|_| None)).is_ok()
}

/// TeX that needs no macro, label or placeholder, for other programs to draw.
pub fn portable(equation: &Equation, fills: &Fills, numbers: Numbers) -> Result<String> {
    let place: fn(&str) -> String = |tag| format!(" \\qquad {tag}");
    let tex = equation.tex(numbers, place)?
        + &equation.tag(numbers).map_or(String::new(), |tag| place(&tag));
    let filled =
        with_facts(&tex, fills, |_, fill| as_maths(fill).unwrap_or_else(|| text::tex(&fill.text)));
    Ok(text::unshield(&without_nested_text(&filled), |mark| match mark {
        "\\" => "\\textbackslash{}".to_owned(),
        "^" => "\\textasciicircum{}".to_owned(),
        "~" => "\\textasciitilde{}".to_owned(),
        "<" => "\\textless{}".to_owned(),
        "`" => "‘".to_owned(),
        "#" | "$" | "%" | "&" | "_" | "{" | "}" => format!("\\{mark}"),
        _ => mark.to_owned(),
    }))
}

/// A fact that is words may already lie in a `\text`, and pandoc reads none within another.
fn without_nested_text(tex: &str) -> String {
    let mut parts = tex.split("\\text{");
    let (mut flat, mut depth) = (parts.next().unwrap_or_default().to_owned(), 0);
    for part in parts {
        flat.extend([if depth > 0 { "{" } else { "\\text{" }, part]);
        depth += 1;
        for character in part.chars() {
            match character {
                '{' if depth > 0 => depth += 1,
                '}' if depth > 0 => depth -= 1,
                // Maths within the text needs its own.
                '$' => depth = 0,
                _ => {}
            }
        }
    }
    flat
}

fn with_facts(tex: &str, fills: &Fills, write: impl Fn(usize, &Fill) -> String) -> String {
    let (mut filled, mut parts) = (String::new(), placeholder::split(tex).peekable());
    while let Some(part) = parts.next() {
        match part {
            Part::Text(text) => filled += text,
            Part::Placeholder(index) => {
                let Some(fill) = fills.get(index) else { continue };
                let is_base = matches!(parts.peek(), Some(Part::Text(after)) if after.trim_start().starts_with('^'));
                let is_divisor =
                    ["/", "\\div"].iter().any(|sign| filled.trim_end().ends_with(sign));
                // Braces keep a value whole after `^` or `\frac`. Brackets keep its sign and its power of ten with it.
                let needs_brackets = as_maths(fill).is_some_and(|value| {
                    (is_base && value.starts_with('-'))
                        || ((is_base || is_divisor) && value.contains('^'))
                });
                let value = write(index, fill);
                filled +=
                    &if needs_brackets { format!("{{({value})}}") } else { format!("{{{value}}}") };
            }
        }
    }
    filled
}

/// `None` for a fact that is words.
fn as_maths(fill: &Fill) -> Option<String> {
    let is_vector = fill.text.starts_with('(')
        && fill.text.chars().all(|c| c.is_ascii_digit() || "()-., ".contains(c));
    match &fill.form {
        Form::Maths(tex) => Some(tex.clone()),
        Form::Number => Some(number::tex(&fill.text)),
        // A bound, as `pvalue` prints one.
        _ if fill.text.starts_with(['<', '>']) && fill.text[1..].trim().parse::<f64>().is_ok() => {
            Some(fill.text.clone())
        }
        _ => is_vector.then(|| fill.text.clone()),
    }
}

fn convert(tex: &str, is_display: bool) -> Result<Node> {
    // The converter would take an accented letter apart, and draw the accent badly.
    let whole = |c: char| {
        if c.is_alphabetic() && matches!(c, 'À'..='ɏ' | 'Ѐ'..='ӿ' | 'Ḁ'..='ỿ') {
            format!("{{\\char{}}}", c as u32)
        } else {
            c.to_string()
        }
    };
    let settings = Settings {
        display_mode: is_display,
        output: OutputFormat::Mathml,
        strict: StrictSetting::Mode(StrictMode::Ignore),
        error_color: REFUSED.to_owned(),
        max_expand: limits::FORMULA_BYTES,
        ..Settings::default()
    };
    let tree = katex::render_to_dom_tree(
        &CONVERTER,
        &tex.chars().map(whole).collect::<String>(),
        &settings,
    );
    let tree = tree.map_err(|error| match *error.kind {
        ParseErrorKind::NestingLimitExceeded { limit } => Diagnostic::invalid(format!(
            "this maths is past the limit of {limit} levels of nesting"
        )),
        kind => unparsed(&placeholder::disarm(&kind.to_string())),
    })?;
    let [HtmlDomNode::MathML(math)] = &tree.children[..] else {
        return Err(unparsed("it gives no MathML"));
    };
    let mut math = Node::of(math);
    math.attributes.remove("xmlns");
    // The formula is the first child of `<semantics>`, and its source is the second.
    math.children = math
        .children
        .drain(..)
        .flat_map(|semantics| semantics.children.into_iter().take(1))
        .collect();
    Ok(math)
}

/// Replaces each placeholder that came through with its words, if it has any.
fn reveal(node: &mut Node, fills: &Fills, shown: &mut Vec<usize>) -> Result<()> {
    if node.get("mathcolor") == Some(REFUSED) {
        return Err(Diagnostic::invalid("a formula cannot hold a link, an image or HTML")
            .hint("put it outside the formula"));
    }
    let seen = shown.len();
    if placeholder::is_in(&node.text) {
        shown.extend(placeholder::find(&node.text).map(|(index, _)| index));
        node.text = fills.replace(&node.text, |fill| {
            as_maths(fill).map_or_else(|| text::printable(&fill.text), |_| String::new())
        });
    }
    node.children.iter_mut().try_for_each(|child| reveal(child, fills, shown))?;
    if node.name == "mrow" {
        node.children.retain(|child| {
            child.name != "mtext" || !child.text.is_empty() || !child.children.is_empty()
        });
    } else if node.name == "mphantom" {
        shown.truncate(seen);
    }
    Ok(())
}
