//! Macros, which last from one formula to the next.
//!
//! They are expanded here and not by the converter, so that their growth has a limit, facts and labels
//! inside them are seen, and an export needs none of them.

use std::collections::BTreeMap;

use super::tokens::{self, Input, Tokens, unparsed};
use crate::diagnostic::{Diagnostic, Result};
use crate::{limits, number};

/// What Jupyter has and the converter lacks. The last three would write to the terminal.
const PREDEFINED: [(&str, usize, &str); 22] = [
    (r"\symbf", 1, r"\boldsymbol{#1}"),
    (r"\eqdef", 0, r"\overset{\mathrm{def}}{=}"),
    (r"\mbox", 1, r"\text{#1}"),
    (r"\textsc", 1, r"\text{#1}"),
    (r"\ensuremath", 1, "{#1}"),
    (r"\mathbbm", 1, r"\mathbb{#1}"),
    (r"\mathds", 1, r"\mathbb{#1}"),
    (r"\mit", 0, r"\it"),
    (r"\scr", 0, r"\cal"),
    (r"\matrix", 1, r"\begin{matrix}#1\end{matrix}"),
    (r"\array", 1, r"\begin{matrix}#1\end{matrix}"),
    (r"\pmatrix", 1, r"\begin{pmatrix}#1\end{pmatrix}"),
    (r"\cases", 1, r"\begin{cases}#1\end{cases}"),
    (r"\eqalign", 1, r"\begin{aligned}#1\end{aligned}"),
    (r"\displaylines", 1, r"\begin{gathered}#1\end{gathered}"),
    (r"\require", 1, ""),
    (r"\hfill", 0, ""),
    (r"\nonumber", 0, ""),
    (r"\notag", 0, ""),
    (r"\message", 1, ""),
    (r"\errmessage", 1, ""),
    (r"\show", 1, ""),
];

/// Starts a command that `\let` copied, so that it keeps its built-in meaning.
const FROZEN: char = '\u{fdd3}';

#[derive(Clone, Default)]
pub struct Macros {
    defined: BTreeMap<String, Macro>,
    /// Bytes that they have expanded to, in all formulas so far.
    expanded: usize,
}

#[derive(Clone, Default)]
struct Macro {
    arguments: usize,
    /// The first argument's value when it is left out.
    default: Option<Tokens>,
    body: Tokens,
}

impl Macros {
    /// The formula without its definitions, and with each macro replaced.
    pub(super) fn expand(&mut self, tex: &str) -> Result<Tokens> {
        let mut written = tex.len();
        self.check_size(written)?;
        let (mut input, mut output) = (Input::new(tokens::read(tex)), Tokens::new());
        while let Some(token) = input.pop() {
            let incomplete = || unparsed(&format!("`{token}` lacks a part"));
            if !token.starts_with('\\') {
                output.push(token.trim_start_matches(FROZEN).to_owned());
            } else if let Some(defined) = self.define(&token, &mut input) {
                defined.ok_or_else(incomplete)?;
            } else if let Some(found) = self.get(&token) {
                let room = limits::FORMULA_BYTES - written;
                let expansion = found.apply(&mut input, room).ok_or_else(incomplete)?;
                let bytes = expansion.iter().map(String::len).sum::<usize>();
                (written, self.expanded) = (written + bytes, self.expanded + bytes);
                self.check_size(written)?;
                input.put_back(expansion);
            } else {
                output.push(token);
            }
        }
        Ok(output)
    }

    fn check_size(&self, formula: usize) -> Result<()> {
        let limit = if formula > limits::FORMULA_BYTES {
            format!("{} bytes in a formula", number::count(limits::FORMULA_BYTES))
        } else if self.expanded > limits::MACRO_BYTES {
            format!("{} bytes from macros on a page", number::count(limits::MACRO_BYTES))
        } else {
            return Ok(());
        };
        Err(Diagnostic::invalid(format!("this maths is past the limit of {limit}")))
    }

    fn get(&self, name: &str) -> Option<Macro> {
        self.defined.get(name).cloned().or_else(|| {
            let &(_, arguments, body) = PREDEFINED.iter().find(|(known, ..)| *known == name)?;
            Some(Macro { arguments, default: None, body: tokens::read(body) })
        })
    }

    /// `None` if the command defines nothing, and `Some(None)` if its definition is incomplete.
    fn define(&mut self, command: &str, input: &mut Input) -> Option<Option<()>> {
        let read: fn(&Self, &mut Input, bool) -> Option<Macro> = match command {
            r"\newcommand" | r"\renewcommand" | r"\providecommand" => |_, input, _| {
                let count =
                    input.option().map_or(Some(0), |count| count.concat().trim().parse().ok())?;
                Some(Macro { arguments: count, default: input.option(), body: input.argument()? })
            },
            r"\def" | r"\gdef" | r"\edef" | r"\xdef" => |_, input, _| {
                let arguments = std::iter::from_fn(|| input.take("#").then(|| input.pop())).count();
                Some(Macro { arguments, default: None, body: input.argument()? })
            },
            r"\DeclareMathOperator" => |_, input, is_starred| {
                let (star, name) =
                    (if is_starred { "*" } else { "" }, tokens::write(&input.argument()?));
                Some(Macro {
                    body: tokens::read(&format!("\\operatorname{star}{{{name}}}")),
                    ..Macro::default()
                })
            },
            r"\let" | r"\futurelet" => |macros, input, _| {
                input.take("=");
                let original = input.argument()?.concat();
                macros.get(&original).or(Some(Macro {
                    body: vec![format!("{FROZEN}{original}")],
                    ..Macro::default()
                }))
            },
            r"\global" | r"\long" => return Some(Some(())),
            _ => return None,
        };
        let is_starred = input.take("*");
        let name = input.argument().map(|name| name.concat().trim().to_owned());
        Some(name.zip(read(self, input, is_starred)).map(|(name, definition)| {
            if command != r"\providecommand" || !self.defined.contains_key(&name) {
                self.defined.insert(name, definition);
            }
        }))
    }
}

impl Macro {
    /// Stops once it has more than `room` tokens, which its caller refuses.
    fn apply(self, input: &mut Input, room: usize) -> Option<Tokens> {
        let mut arguments: Vec<Tokens> =
            self.default.map(|default| input.option().unwrap_or(default)).into_iter().collect();
        while arguments.len() < self.arguments {
            arguments.push(input.argument()?);
        }
        let (mut body, mut expansion) = (self.body.into_iter(), Tokens::new());
        while let Some(token) = body.next().filter(|_| expansion.len() <= room) {
            if token != "#" {
                expansion.push(token);
                continue;
            }
            let next = body.next()?;
            match next.parse::<usize>() {
                Ok(number) => expansion.extend_from_slice(arguments.get(number.checked_sub(1)?)?),
                Err(_) if next == "#" => expansion.push(next),
                Err(_) => expansion.extend([token, next]),
            }
        }
        Some(expansion)
    }
}
