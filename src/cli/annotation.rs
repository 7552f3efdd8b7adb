//! Under GitHub Actions, puts each problem on its line in the pull request.

use std::env;
use std::path::Path;

use super::terminal;
use crate::diagnostic::Diagnostic;
use crate::project::Project;
use crate::text;

pub fn print(problems: &[Diagnostic]) {
    if env::var_os("GITHUB_ACTIONS").is_none_or(|value| value != "true") {
        return;
    }
    let workspace = env::var_os("GITHUB_WORKSPACE");
    let repository = workspace.and_then(|folder| Project::new(Path::new(&folder)).ok());
    let commands = problems.iter().map(|problem| command(problem, repository.as_ref()));
    // The same problems are already on standard error.
    let _ = terminal::print(&commands.collect::<String>());
}

fn command(problem: &Diagnostic, repository: Option<&Project>) -> String {
    let properties = problem.place.as_ref().map(|place| {
        let file = repository.and_then(|repository| in_repository(repository, &place.path));
        let file = escape(file.as_ref().unwrap_or(&place.path));
        let file = file.replace(':', "%3A").replace(',', "%2C");
        format!(" file={file},line={},col={}", place.line, place.column)
    });
    let lines = [&problem.message].into_iter().chain(&problem.notes).chain(&problem.hint);
    let message: Vec<String> = lines.map(|line| escape(line)).collect();
    format!("::error{}::{}\n", properties.unwrap_or_default(), message.join("%0A"))
}

/// GitHub counts paths from the top of the repository, and the project may lie below that.
fn in_repository(repository: &Project, path: &str) -> Option<String> {
    let path = repository.relative(&std::path::absolute(path).ok()?);
    (!path.starts_with("../")).then_some(path)
}

fn escape(line: &str) -> String {
    text::printable(line).replace('%', "%25")
}
