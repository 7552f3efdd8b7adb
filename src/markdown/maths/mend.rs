//! The converter writes MathML 3, and Chromium draws only MathML Core. This turns one into the other.
//!
//! The classes that it sets are drawn by the theme's style sheet.

use super::letters;
use super::node::Node;
use crate::text::is_among;

/// The "colour" that carries a row's tag through the converter.
pub const TAG: &str = "equationtag";
/// Follows the name of a function.
const APPLICATION: &str = "\u{2061}";
/// A short row gets empty cells, so that its rules and its tag line up, but no more than this.
const FILLED_COLUMNS: usize = 32;
const THIN_SPACE: f64 = 0.167;
/// Elements whose children are a line of symbols, and not the parts of a fraction or the like.
const LINES: &str = "math mrow mstyle mtd msqrt mpadded mphantom";

pub fn formula(math: &mut Node) {
    break_lines(math);
    mend(math);
}

fn mend(node: &mut Node) {
    if node.name == "mtable" {
        table(node);
    }
    enclosure(node);
    if !node.children.is_empty() && is_among("mi mo mn mtext", &node.name) {
        // An operator made of letters, such as `\bmod`, would lose its spacing.
        let is_word = node.name == "mo"
            && node.children.iter().all(|child| child.name == "mi" || child.name == "mrow")
            && node.get("lspace").is_some_and(|space| space != "0em");
        node.name = "mrow".to_owned();
        node.attributes.clear();
        if is_word {
            node.add_class("spaced");
        }
    }
    symbol(node);
    letter_style(node);
    node.children.iter_mut().for_each(mend);
    if is_among(LINES, &node.name) {
        space_out(&mut node.children);
    }
    // A row of one symbol is that symbol. An operator is left in its row, which takes its spacing away.
    if let [only] = &node.children[..]
        && node.name == "mrow"
        && node.attributes.is_empty()
        && only.name != "mo"
    {
        *node = node.children.remove(0);
    }
}

/// A `\\` outside any environment.
fn break_lines(math: &mut Node) {
    let is_break = |node: &Node| node.get("linebreak").is_some();
    if let [only] = &mut math.children[..]
        && only.name == "mrow"
    {
        math.children = std::mem::take(&mut only.children);
    }
    if !math.children.iter().any(is_break) {
        return;
    }
    let mut lines = vec![Vec::new()];
    for node in math.children.drain(..) {
        match lines.last_mut() {
            Some(line) if !is_break(&node) => line.push(node),
            _ => lines.push(Vec::new()),
        }
    }
    let rows = lines.into_iter().filter(|line| !line.is_empty());
    let mut table = Node::new(
        "mtable",
        rows.map(|line| Node::new("mtr", vec![Node::new("mtd", line)])).collect(),
    );
    table.set("displaystyle", if math.get("display").is_some() { "true" } else { "false" });
    math.children.push(table);
}

/// Moves a table's alignment, spacing and rules to its cells, and each row's tag to a last column.
fn table(table: &mut Node) {
    let mut list = |name: &str| -> Vec<String> {
        let value = table.attributes.remove(name).unwrap_or_default();
        value.split_whitespace().map(str::to_owned).collect()
    };
    let [alignments, gaps, column_rules, row_rules, row_gap] =
        ["columnalign", "columnspacing", "columnlines", "rowlines", "rowspacing"].map(&mut list);
    if row_gap == ["0.1em"] {
        table.add_class("stacked");
    }
    let nth =
        |list: &[String], at: usize| list.get(at).or(list.last()).cloned().unwrap_or_default();
    let is_rule = |rules: &[String], at: usize| rules.get(at).is_some_and(|rule| rule != "none");
    let width = table.children.iter().map(|row| row.children.len()).max().unwrap_or(0);
    for (line, row) in table.children.iter_mut().enumerate() {
        let tag = row.take(|node| node.get("mathcolor") == Some(TAG));
        row.children.resize_with(width.min(FILLED_COLUMNS).max(row.children.len()), || {
            Node::new("mtd", Vec::new())
        });
        for (column, cell) in row.children.iter_mut().enumerate() {
            let alignment = nth(&alignments, column);
            let classes = [
                (alignment.as_str(), alignment == "left" || alignment == "right"),
                ("joined", column > 0 && nth(&gaps, column - 1) == "0em"),
                ("joins", column + 1 < width && nth(&gaps, column) == "0em"),
                ("rule-right", is_rule(&column_rules, column)),
                ("rule-bottom", is_rule(&row_rules, line)),
            ];
            classes
                .iter()
                .filter(|(_, applies)| *applies)
                .for_each(|(class, _)| cell.add_class(class));
        }
        row.children.extend(tag.map(|tag| {
            let mut cell = Node::new("mtd", tag.children);
            cell.add_class("right row-tag");
            cell
        }));
    }
}

/// Boxes, strokes and long bars become rows with borders.
fn enclosure(node: &mut Node) {
    let has_bar = node
        .children
        .get(1)
        .is_some_and(|bar| bar.text == "‾" && bar.get("stretchy") == Some("true"));
    let classes = match node.name.as_str() {
        "mover" | "munder" if has_bar => {
            node.children.pop();
            if node.name == "mover" { "overline" } else { "underline" }.to_owned()
        }
        "menclose" => {
            // The converter names an array's outer rules a quarter turn out.
            let class = |notation| match notation {
                "top" => "rule-left",
                "bottom" => "rule-right",
                "left" => "rule-top",
                "right" => "rule-bottom",
                "actuarial" => "rule-top rule-right",
                "phasorangle" => "rule-left rule-bottom",
                other => other,
            };
            node.get("notation")
                .unwrap_or_default()
                .split(' ')
                .map(class)
                .collect::<Vec<_>>()
                .join(" ")
        }
        "mpadded" if node.get("mathbackground").is_some() => "shaded".to_owned(),
        _ => return,
    };
    node.name = "mrow".to_owned();
    node.attributes.retain(|name, _| name == "mathbackground" || name == "style");
    node.add_class(&classes);
}

/// Symbols that the converter gives in a form that browsers draw badly.
fn symbol(node: &mut Node) {
    let is_prime = |node: &Node| {
        node.text == "′"
            || node.name == "mrow"
                && !node.children.is_empty()
                && node.children.iter().all(|child| child.text == "′")
    };
    match node.text.as_str() {
        // Only these bars stretch.
        "∣" if node.get("fence").is_some() => node.text = "|".to_owned(),
        "∥" if node.get("fence").is_some() => node.text = "‖".to_owned(),
        "≔" | "≕" | "≠" | "∉" | "∷" if node.name == "mi" => {
            node.name = "mo".to_owned();
            node.attributes.clear();
        }
        // Chromium leaves a `\big` bracket small if it has a script, unless it is one of a row.
        "" if is_among("msub msup msubsup", &node.name)
            && node.children.first().is_some_and(|base| base.get("minsize").is_some()) =>
        {
            let row = vec![std::mem::take(&mut node.children[0]), Node::new("mi", Vec::new())];
            node.children[0] = Node::new("mrow", row);
        }
        // A prime is raised already.
        "" if node.name == "msup" && node.children.get(1).is_some_and(is_prime) => {
            node.name = "mrow".to_owned()
        }
        _ => {}
    }
}

fn letter_style(node: &mut Node) {
    let Some(style) = node.attributes.remove("mathvariant") else { return };
    let styled: Option<String> =
        node.text.chars().map(|letter| letters::styled(letter, &style)).collect();
    if let Some(styled) = styled.filter(|_| node.name != "mtext") {
        node.text = styled;
        return;
    }
    if node.name == "mi" && node.text.chars().count() == 1 {
        node.set("mathvariant", "normal");
    }
    for class in ["bold", "italic", "sans-serif", "monospace"] {
        if style.contains(class) {
            node.add_class(class);
        }
    }
}

/// TeX's spacing where a browser's differs: around the name of a function, and after a sign.
fn space_out(line: &mut Vec<Node>) {
    let is_closing = |node: &Node| {
        node.text.starts_with([')', ']', '}', '⟩', '⌋', '⌉', '!', '′', '|', '∣', '∥'])
    };
    let is_operand = |node: &Node| node.name != "mspace" && (node.name != "mo" || is_closing(node));
    let mut at = 0;
    while at < line.len() {
        let follows_operand =
            line[..at].iter().rfind(|node| node.name != "mspace").is_some_and(is_operand);
        if at > 0
            && !follows_operand
            && line[at].name == "mo"
            && is_among("− + ± ∓", &line[at].text)
        {
            line[at].set("form", "prefix");
        }
        if is_function(&line[at]) {
            let name = at - usize::from(line[at].text == APPLICATION && at > 0);
            let is_bracketed = |next: &Node| {
                next.children.first().is_some_and(|first| first.get("fence").is_some())
            };
            if line
                .get(at + 1)
                .is_some_and(|next| is_operand(next) && !is_closing(next) && !is_bracketed(next))
            {
                line.insert(at + 1, Node::space(THIN_SPACE));
            }
            if name > 0 && is_operand(&line[name - 1]) {
                line.insert(name, Node::space(THIN_SPACE));
                at += 1;
            }
        }
        at += 1;
    }
}

/// Whether a node ends the name of a function, with or without scripts.
fn is_function(node: &Node) -> bool {
    match (node.name.as_str(), &node.children[..]) {
        ("mo", _) => node.text == APPLICATION,
        ("mrow", [_, last]) => last.text == APPLICATION,
        ("msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover", [base, ..]) => {
            is_function(base)
        }
        _ => false,
    }
}
