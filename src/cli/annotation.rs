//! Under GitHub Actions, puts each problem and each passage to reread on its line in the pull request.

use std::env;
use std::path::Path;

use super::{review, terminal};
use crate::diagnostic::Diagnostic;
use crate::page::Review;
use crate::project::Project;
use crate::text;

pub fn print(problems: &[Diagnostic]) {
    send(problems.iter().map(|problem| {
        let lines = [&problem.message].into_iter().chain(&problem.notes).chain(&problem.hint);
        let place = problem.place.as_ref();
        Annotation {
            level: "error",
            place: place
                .map(|place| (&*place.path, format!(",line={},col={}", place.line, place.column))),
            lines: lines.cloned().collect(),
        }
    }));
}

/// GitHub shows only the first few of each level, so the passages have one of their own.
pub fn print_unread(unread: &[Review]) {
    for review in unread {
        let place = |line: Option<usize>, title: &str| {
            Some((&*review.source, format!(",line={},title={title}", line.unwrap_or(1))))
        };
        send(review.changes.iter().map(|change| Annotation {
            level: "warning",
            place: place(change.line, "Changed result"),
            lines: review::plain_lines(change).collect(),
        }));
        send(review.passages.iter().map(|passage| Annotation {
            level: "notice",
            place: place(Some(passage.line), "Reread"),
            lines: vec![
                "A result changed in this section. Is this still true?".to_owned(),
                passage.text.clone(),
            ],
        }));
    }
}

struct Annotation<'a> {
    level: &'static str,
    /// A file, and the properties that follow it.
    place: Option<(&'a str, String)>,
    lines: Vec<String>,
}

fn send<'a>(annotations: impl Iterator<Item = Annotation<'a>>) {
    if env::var_os("GITHUB_ACTIONS").is_none_or(|value| value != "true") {
        return;
    }
    let workspace = env::var_os("GITHUB_WORKSPACE");
    let repository = workspace.and_then(|folder| Project::new(Path::new(&folder)).ok());
    let commands = annotations.map(|annotation| command(annotation, repository.as_ref()));
    // Standard error already says as much.
    let _ = terminal::print(&commands.collect::<String>());
}

fn command(Annotation { level, place, lines }: Annotation, repository: Option<&Project>) -> String {
    let properties = place.map(|(path, rest)| {
        let file = repository.and_then(|repository| in_repository(repository, path));
        let file = escape(file.as_deref().unwrap_or(path));
        format!(" file={}{rest}", file.replace(':', "%3A").replace(',', "%2C"))
    });
    let message: Vec<String> = lines.iter().map(|line| escape(line)).collect();
    format!("::{level}{}::{}\n", properties.unwrap_or_default(), message.join("%0A"))
}

/// GitHub counts paths from the top of the repository, and the project may lie below that.
fn in_repository(repository: &Project, path: &str) -> Option<String> {
    let path = repository.relative(&std::path::absolute(path).ok()?);
    (!path.starts_with("../")).then_some(path)
}

fn escape(line: &str) -> String {
    text::printable(line).replace('%', "%25")
}
