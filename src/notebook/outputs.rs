//! Chooses the form in which each output is shown, and says which part of it is a result.

use super::elapsed;
use super::ipynb::{Cell, Output, OutputType};
use super::noise::Noise;
use super::picture::Picture;
use super::terminal::Screen;
use crate::diagnostic::Result;
use crate::markdown::foreign;
use crate::{page, text};

const WIDGET: &str = "application/vnd.jupyter.widget-view+json";

/// Parts of media types that need a script, and what a reader would call each.
const SCRIPTED: [(&str, &str); 7] = [
    ("plotly", "a Plotly chart"),
    ("vega", "a Vega chart"),
    ("bokeh", "a Bokeh chart"),
    ("holoviews", "a HoloViews chart"),
    ("javascript", "a script"),
    ("application/pdf", "a PDF file"),
    ("application/json", "a JSON viewer"),
];

const EMBEDDED: [(&str, &str); 6] = [
    ("<iframe", "an embedded page"),
    ("<video", "a video"),
    ("<audio", "a sound"),
    ("<object", "an embedded object"),
    ("<embed", "an embedded object"),
    ("<script", "a script"),
];

pub enum Shown {
    /// Standard output.
    Printed(Screen),
    /// Standard error.
    Warned(Screen),
    Raised(Screen),
    Value(Screen),
    /// Cleaned, with the addresses of its images as they were.
    Html(String),
    Markdown(String),
    Picture {
        picture: Picture,
        width: Option<u64>,
    },
    /// What a static page cannot show, such as "a video".
    Lost(String),
}

pub fn shown(cell: &Cell) -> Result<Vec<Shown>> {
    let mut shown = Vec::new();
    // A kernel cuts a stream wherever it happens to flush, and the two streams race.
    let is_stream = |output: &Output| output.output_type == OutputType::Stream;
    for run in cell.outputs.chunk_by(|one, next| is_stream(one) && is_stream(next)) {
        match run[0].output_type {
            OutputType::Stream => {
                let [printed, warned] = [false, true].map(|is_error| {
                    let parts = run.iter().filter(|part| (part.name.0 == "stderr") == is_error);
                    Screen::of(&parts.map(|part| &*part.text.0).collect::<String>())
                });
                shown.extend((!printed.text.is_empty()).then_some(Shown::Printed(printed)));
                shown.extend((!warned.text.is_empty()).then_some(Shown::Warned(warned)));
            }
            OutputType::Error => {
                shown.push(Shown::Raised(Screen::of(&match &run[0].traceback[..] {
                    [] => summary(&run[0]),
                    lines => lines.join("\n"),
                })))
            }
            _ => shown.extend(display(&run[0])?),
        }
    }
    Ok(shown)
}

/// "ValueError: no such column".
pub fn summary(error: &Output) -> String {
    let summary = Screen::of(&format!("{}: {}", error.ename.0, error.evalue.0)).text;
    summary.trim_end_matches(':').to_owned()
}

fn display(output: &Output) -> Result<Vec<Shown>> {
    let form = |media_type: &str| output.data.get(media_type).map(|text| text.0.as_str());
    let plain = Screen::of(form("text/plain").unwrap_or_default());
    let is_stand_in =
        plain.text.is_empty() || plain.text.starts_with('<') && plain.text.ends_with('>');
    let mut lost = SCRIPTED.iter().find_map(|(part, name)| {
        output.data.keys().any(|known| known.contains(part)).then(|| (*name).to_owned())
    });
    if form(WIDGET).is_some() {
        lost = Some(widget(&plain.text));
    }
    // HTML that folds itself with check boxes, as scikit-learn's and xarray's, needs its style sheet.
    if let Some(html) = form("text/html").filter(|html| is_stand_in || !html.contains("<input")) {
        // Beside a bar of progress, words in brackets are its counts and its clock.
        if html.contains("<progress") && (html.contains("<table") || html.contains('[')) {
            return Ok(without_progress(html)?.into_iter().collect());
        }
        let embedded = EMBEDDED.iter().find(|(tag, _)| html.contains(tag));
        lost = lost.or(embedded.map(|(_, name)| (*name).to_owned()));
        let cleaned = foreign::clean_html(html)?;
        let has_table = cleaned.contains("<table");
        let drawing =
            if !has_table && html.contains("<svg") { Picture::from_svg(html)? } else { None };
        let is_blank =
            !has_table && !cleaned.contains("<img") && foreign::words(&cleaned).is_empty();
        let mut shown: Vec<_> = (!is_blank).then_some(Shown::Html(cleaned)).into_iter().collect();
        shown.extend(drawing.map(|picture| Shown::Picture { picture, width: None }));
        if !shown.is_empty() {
            // Colab puts buttons with scripts beside every table, and nothing is lost with them.
            shown.extend(lost.filter(|name| !has_table || name != "a script").map(Shown::Lost));
            return Ok(shown);
        }
    }
    if let Some(markdown) = form("text/markdown").or(form("text/latex")) {
        return Ok(vec![Shown::Markdown(markdown.to_owned())]);
    }
    if let Some(picture) = Picture::in_bundle(&output.data)? {
        let sizes = [&output.metadata[picture.media_type]["width"], &output.metadata["width"]];
        let width = sizes.into_iter().find_map(|width| width.as_f64()).map(|width| width as u64);
        return Ok(vec![Shown::Picture { picture, width }]);
    }
    if output.data.keys().any(|known| known.starts_with("image/")) {
        lost = lost.or(Some("a picture that cannot be read".to_owned()));
    }
    Ok(match lost {
        Some(name) if is_stand_in || form(WIDGET).is_some() => vec![Shown::Lost(name)],
        _ if plain.text.is_empty() || is_stand_in && form("text/html").is_some() => Vec::new(),
        _ => vec![Shown::Value(plain)],
    })
}

/// fastai shows its table of results in one output with its progress bar.
fn without_progress(html: &str) -> Result<Option<Shown>> {
    let table =
        html.find("<table").zip(html.rfind("</table>")).and_then(|(from, to)| html.get(from..to));
    Ok(table.map(foreign::clean_html).transpose()?.map(Shown::Html))
}

/// Names a widget by its text, such as `interactive(children=(FloatSlider(value=0.1, …`.
fn widget(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default().trim();
    if line.is_empty() {
        "a widget".to_owned()
    } else if line.ends_with("/s]") || line.contains("Progress(") {
        "a progress bar widget".to_owned()
    } else {
        format!("the widget `{}`", text::shorten(line, 90))
    }
}

/// What a cell's outputs say, and what its pictures hold.
#[derive(Default)]
pub struct Findings {
    pub lines: Vec<String>,
    /// A digest of each.
    pictures: Vec<String>,
}

impl Findings {
    /// Its lines, and one for each picture.
    pub fn all(&self) -> impl Iterator<Item = String> {
        self.lines
            .iter()
            .cloned()
            .chain(self.pictures.iter().map(|digest| format!("picture {digest}")))
    }

    /// `beside` is the prose right above the cell, and right below it.
    pub fn of(cell: &Cell, beside: [&str; 2], shown: &[Shown]) -> Self {
        let noise = Noise::of(&cell.source.0, beside);
        let mut found = Self::default();
        let mut logged = Vec::new();
        for output in shown {
            match output {
                Shown::Printed(screen) | Shown::Value(screen) => {
                    found.lines.extend(noise.remove(&screen.text))
                }
                Shown::Warned(screen) => logged.extend(noise.remove(&screen.text)),
                Shown::Markdown(markdown) => found.lines.extend(noise.remove(markdown)),
                Shown::Picture { picture, .. } => {
                    found.pictures.push(page::digest(picture.content().as_bytes()))
                }
                Shown::Html(html) => {
                    found.lines.extend(noise.remove(&foreign::words(html)));
                    foreign::replace_images(html, |image| {
                        found
                            .pictures
                            .extend(image.attribute("src").map(|src| page::digest(src.as_bytes())));
                        String::new()
                    });
                }
                // A traceback names the files and lines of libraries.
                Shown::Raised(_) | Shown::Lost(_) => {}
            }
        }
        elapsed::remove(&cell.source.0, &mut found.lines);
        let errors = cell.outputs.iter().filter(|output| output.output_type == OutputType::Error);
        found.lines.extend(errors.flat_map(|error| noise.remove(&summary(error))).chain(logged));
        found
    }
}
