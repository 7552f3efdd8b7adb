//! Text as a terminal would leave it: colours applied, and overwritten progress gone.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

use crate::text::escape;

/// The same lines in both forms, with no line break at the end.
#[derive(Default)]
pub struct Screen {
    pub html: String,
    pub text: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Style {
    /// One of the eight basic colours, which the theme makes legible on light and dark.
    colour: Option<u16>,
    background: Option<u16>,
    is_bold: bool,
}

#[derive(Default)]
struct Terminal {
    screen: Screen,
    line: Vec<(char, Style)>,
    column: usize,
    style: Style,
}

impl Screen {
    pub fn of(written: &str) -> Self {
        if !written.bytes().any(|byte| byte < b' ' && !matches!(byte, b'\n' | b'\t')) {
            let text = written.trim_end();
            return Self { html: escape(text), text: text.to_owned() };
        }
        let mut terminal = Terminal::default();
        let mut parser = Parser::<DefaultCharAccumulator>::new();
        for line in written.split('\n') {
            line.bytes().for_each(|byte| parser.advance(&mut terminal, byte));
            terminal.end_line();
            // A sequence that is never closed must not swallow the lines after it.
            parser = Parser::<DefaultCharAccumulator>::new();
        }
        let Self { html, text } = terminal.screen;
        Self { html: html.trim_end().to_owned(), text: text.trim_end().to_owned() }
    }
}

impl Terminal {
    fn end_line(&mut self) {
        while self.line.pop_if(|(character, _)| *character == ' ').is_some() {}
        for run in self.line.chunk_by(|one, next| one.1 == next.1) {
            let text: String = run.iter().map(|(character, _)| character).collect();
            self.screen.html += &run[0].1.apply(&text);
            self.screen.text += &text;
        }
        self.screen.html.push('\n');
        self.screen.text.push('\n');
        self.line.clear();
        self.column = 0;
    }
}

impl Perform for Terminal {
    fn print(&mut self, character: char) {
        match self.line.get_mut(self.column) {
            Some(cell) => *cell = (character, self.style),
            None => self.line.push((character, self.style)),
        }
        self.column += 1;
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\t' => self.print('\t'),
            b'\r' => self.column = 0,
            // In Jupyter a backspace deletes.
            8 => {
                self.column = self.column.saturating_sub(1);
                self.line.truncate(self.column);
            }
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        let mut codes = parameters.iter().flatten().copied();
        match action {
            b'm' => self.style.set(codes),
            b'G' => self.column = 0,
            b'K' => {
                self.column = if codes.next().unwrap_or(0) == 0 { self.column } else { 0 };
                self.line.truncate(self.column);
            }
            _ => {}
        }
    }
}

impl Style {
    fn set(&mut self, mut codes: impl Iterator<Item = u16>) {
        while let Some(code) = codes.next() {
            match code {
                0 => *self = Self::default(),
                1 | 22 => self.is_bold = code == 1,
                30..=37 | 90..=97 => self.colour = Some(code % 10),
                40..=47 | 100..=107 => self.background = Some(code % 10),
                38 => self.colour = nearest_colour(&mut codes),
                48 => self.background = nearest_colour(&mut codes),
                39 => self.colour = None,
                49 => self.background = None,
                _ => {}
            }
        }
    }

    fn apply(self, text: &str) -> String {
        const NAMES: [&str; 6] = ["red", "green", "yellow", "blue", "magenta", "cyan"];
        // Black and white are left to the theme.
        let name = |colour: Option<u16>| NAMES.get(usize::from(colour?.checked_sub(1)?));
        let classes = [
            name(self.colour).map(|name| format!("ansi-{name}")),
            name(self.background).map(|name| format!("ansi-on-{name}")),
            self.is_bold.then(|| "ansi-bold".to_owned()),
        ];
        match classes.into_iter().flatten().collect::<Vec<_>>().join(" ") {
            classes if classes.is_empty() => escape(text),
            classes => format!("<span class=\"{classes}\">{}</span>", escape(text)),
        }
    }
}

/// The basic colour nearest to one of 256, or to one given as red, green and blue.
fn nearest_colour(codes: &mut impl Iterator<Item = u16>) -> Option<u16> {
    let channels = match (codes.next()?, codes.next()?) {
        (5, basic @ 0..16) => return Some(basic % 8),
        (5, cube @ 16..232) => [(cube - 16) / 36, (cube - 16) / 6 % 6, (cube - 16) % 6],
        (2, red) => [red, codes.next()?, codes.next()?],
        _ => return None,
    };
    let strongest = channels.into_iter().max()?;
    let bits = channels.into_iter().zip([1, 2, 4]);
    Some(bits.filter(|(channel, _)| *channel > strongest / 2).map(|(_, bit)| bit).sum())
}
