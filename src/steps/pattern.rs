//! A path in `report.toml`: one file, a folder, or a pattern with wildcards.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::project::{self, Project, os_problem};

const WILDCARDS: [char; 4] = ['*', '?', '[', ']'];

/// What one level of a path must be.
#[derive(Clone)]
enum Part {
    Name(String),
    Wildcard(glob::Pattern),
    /// `**`: any number of levels.
    Levels,
}

impl Part {
    fn matches(&self, name: &str) -> bool {
        match self {
            Self::Name(own) => own == name,
            // A file may really be called `run[1].csv`.
            Self::Wildcard(own) if own.as_str() == name => true,
            Self::Wildcard(own) => {
                own.matches(name) && (!is_litter(name) || own.as_str().starts_with('.'))
            }
            Self::Levels => !is_litter(name),
        }
    }

    /// Two wildcards are judged by their fixed starts and ends.
    fn may_equal(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(name), part) | (part, Self::Name(name)) => part.matches(name),
            (Self::Wildcard(one), Self::Wildcard(other)) => {
                let both = [one.as_str(), other.as_str()];
                let [a, b] = both.map(|text| text.split(WILDCARDS).next().unwrap_or_default());
                let [y, z] = both.map(|text| text.rsplit(WILDCARDS).next().unwrap_or_default());
                (a.starts_with(b) || b.starts_with(a)) && (y.ends_with(z) || z.ends_with(y))
            }
            _ => true,
        }
    }
}

/// What editors and interpreters leave about, which differs from one machine to the next.
fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name == "__pycache__"
}

/// Whether a symbolic link may lead out of the project.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    StayInside,
    MayLeave,
}

pub struct Pattern {
    /// From the project's folder, with no `.` or `..`.
    pub text: String,
    /// Where `report.toml` spells it.
    pub span: Range<usize>,
    parts: Vec<Part>,
    /// The same with links resolved, so that two spellings of one file are known for one.
    resolved: Vec<Part>,
    ends_in_slash: bool,
    may_be_folder: bool,
    links: Links,
}

impl Pattern {
    pub fn new(project: &Project, written: &str, span: Range<usize>, links: Links) -> Result<Self> {
        let names = levels(written)?;
        let parts = names.iter().map(|name| part(name)).collect::<Result<Vec<_>>>()?;
        let fixed = parts.iter().take_while(|part| matches!(part, Part::Name(_))).count();
        let existing = (0..=fixed).rev().find_map(|length| {
            Some((length, project.root().join(names[..length].join("/")).canonicalize().ok()?))
        });
        let (length, real) = existing.unwrap_or((0, project.root().to_owned()));
        let resolved = match real.strip_prefix(project.root()) {
            Ok(inside) => {
                let names = inside.iter().map(|name| Part::Name(name.to_string_lossy().into()));
                names.chain(parts[length..].iter().cloned()).collect()
            }
            Err(_) if links == Links::MayLeave => parts.clone(),
            Err(_) => return Err(linked_outside(written)),
        };
        let ends_in_slash = written.ends_with('/');
        let may_be_folder = match names.last() {
            _ if length == names.len() => real.is_dir(),
            last => ends_in_slash || last.is_some_and(|name| !name.contains('.')),
        };
        let text = if names.is_empty() { ".".to_owned() } else { names.join("/") };
        Ok(Self { text, span, parts, resolved, ends_in_slash, may_be_folder, links })
    }

    /// Whether it takes in a file, given by its path from the project's folder.
    pub fn covers(&self, path: &str) -> bool {
        let names: Vec<Part> = path.split('/').map(|name| Part::Name(name.to_owned())).collect();
        [&self.parts, &self.resolved].iter().any(|parts| meet((parts, true), (&names, false)))
    }

    /// Whether some file, perhaps not yet made, could belong to both.
    pub fn may_meet(&self, other: &Self) -> bool {
        meet((&self.resolved, self.may_be_folder), (&other.resolved, other.may_be_folder))
    }

    /// The folder that its files go in, as far as that is fixed.
    pub fn folder(&self) -> PathBuf {
        let above =
            &self.parts[..self.parts.len().saturating_sub(usize::from(!self.ends_in_slash))];
        let names = above.iter().map_while(|part| match part {
            Part::Name(name) => Some(name),
            _ => None,
        });
        names.collect()
    }

    /// The files that it matches now, by their paths from the project's folder.
    pub fn files(&self, project: &Project) -> Result<BTreeSet<String>> {
        let mut search =
            Search { project, links: self.links, found: BTreeSet::new(), open: Vec::new() };
        search.visit("", &self.parts)?;
        Ok(search.found)
    }
}

/// The same path with no `.` or `..`, which only a path to nothing still holds.
pub fn tidy(path: String) -> String {
    levels(&path).map(|names| names.join("/")).unwrap_or(path)
}

fn levels(written: &str) -> Result<Vec<&str>> {
    if written.trim().is_empty() {
        return Err(Diagnostic::invalid("this path is empty").hint("name a file or a folder"));
    }
    if written.contains('\\') {
        return Err(Diagnostic::invalid(format!("{written} holds a backslash"))
            .hint("write paths with `/`, on every system"));
    }
    if written.starts_with('/') || written.get(1..3) == Some(":/") {
        return Err(outside(written));
    }
    let mut names = Vec::new();
    for name in written.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop().ok_or_else(|| outside(written))?),
            name => names.push(name),
        }
    }
    if names.len() > limits::NESTING {
        let limit = limits::NESTING;
        return Err(Diagnostic::invalid(format!("this path is past the limit of {limit} levels")));
    }
    Ok(names)
}

fn part(name: &str) -> Result<Part> {
    match name {
        "**" => Ok(Part::Levels),
        _ if !name.contains(WILDCARDS) => Ok(Part::Name(name.to_owned())),
        _ => glob::Pattern::new(name).map(Part::Wildcard).map_err(|error| {
            Diagnostic::invalid(format!("`{name}` is not a valid pattern: {}", error.msg))
                .hint("write `*` for any part of a name, and `**/` for any folders")
        }),
    }
}

fn outside(shown: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{shown} is outside the project"))
        .hint("keep the file in the project, and give its path from the folder of report.toml")
}

fn linked_outside(shown: &str) -> Diagnostic {
    Diagnostic::invalid(format!("{shown} is a link that leads outside the project"))
        .hint("copy it into the project, or if it is an input, list it under `external`")
}

/// Whether one path can match both lists of parts. Each comes with whether it may name a folder.
fn meet((one, one_is_folder): (&[Part], bool), (other, other_is_folder): (&[Part], bool)) -> bool {
    // The pairs of positions that some start of a path can reach.
    let (mut seen, mut next) = (BTreeSet::new(), vec![(0, 0)]);
    let beneath = |is_folder: bool| is_folder.then_some(&Part::Levels);
    while let Some((i, j)) = next.pop() {
        if i == one.len() && j == other.len() {
            return true;
        }
        if !seen.insert((i, j)) {
            continue;
        }
        let (a, b) = (one.get(i), other.get(j));
        next.extend(matches!(a, Some(Part::Levels)).then_some((i + 1, j)));
        next.extend(matches!(b, Some(Part::Levels)).then_some((i, j + 1)));
        if let (Some(a), Some(b)) = (a.or(beneath(one_is_folder)), b.or(beneath(other_is_folder)))
            && a.may_equal(b)
        {
            let step = |part: &Part| usize::from(!matches!(part, Part::Levels));
            next.push((i + step(a), j + step(b)));
        }
    }
    false
}

struct Search<'a> {
    project: &'a Project,
    links: Links,
    found: BTreeSet<String>,
    /// The real paths of the folders being listed, so that a loop of links ends.
    open: Vec<PathBuf>,
}

impl Search<'_> {
    fn visit(&mut self, shown: &str, parts: &[Part]) -> Result<()> {
        let path = self.project.root().join(shown);
        let below =
            |name: &str| if shown.is_empty() { name.into() } else { format!("{shown}/{name}") };
        match parts.split_first() {
            Some((Part::Name(name), rest)) => self.visit(&below(name), rest),
            None if !path.is_dir() => self.take(shown, path),
            // A folder stands for all that it holds.
            None | Some((Part::Levels, [])) => {
                self.each_in(&path, shown, &Part::Levels, |own, name| own.visit(&below(name), &[]))
            }
            Some((part @ Part::Wildcard(_), rest)) => {
                self.each_in(&path, shown, part, |own, name| own.visit(&below(name), rest))
            }
            Some((part @ Part::Levels, rest)) => {
                if !matches!(rest[0], Part::Levels) {
                    self.each_in(&path, shown, part, |own, name| own.visit(&below(name), parts))?;
                }
                self.visit(shown, rest)
            }
        }
    }

    fn each_in(
        &mut self,
        folder: &Path,
        shown: &str,
        part: &Part,
        mut visit: impl FnMut(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        if folder.is_file() {
            return Ok(());
        }
        self.project.watch([folder.join(project::ANY_NAME)]);
        let real = folder.canonicalize().ok().filter(|real| real.is_dir());
        let Some(real) = real.filter(|real| !self.open.contains(real)) else { return Ok(()) };
        if self.links == Links::StayInside && !real.starts_with(self.project.root()) {
            return Err(linked_outside(shown));
        }
        self.open.push(real);
        for entry in project::list(folder).map_err(|error| os_problem("list", shown, &error))? {
            let name = entry.file_name().unwrap_or_default();
            if part.matches(&name.to_string_lossy()) {
                let not_text = || format!("the name of {shown}/{} is not UTF-8", name.display());
                visit(self, name.to_str().ok_or_else(|| Diagnostic::invalid(not_text()))?)?;
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Only a regular file counts: reading a pipe or a device might never end.
    fn take(&mut self, shown: &str, path: PathBuf) -> Result<()> {
        let real = path.canonicalize().ok();
        self.project.watch([path].into_iter().chain(real.clone()));
        let is_file = |real: &PathBuf| fs::metadata(real).is_ok_and(|found| found.is_file());
        let Some(real) = real.filter(is_file) else { return Ok(()) };
        if self.links == Links::StayInside && !real.starts_with(self.project.root()) {
            return Err(linked_outside(shown));
        }
        self.found.insert(shown.to_owned());
        if self.found.len() > limits::STEP_FILES {
            let limit = crate::number::count(limits::STEP_FILES);
            return Err(Diagnostic::invalid(format!("this is past the limit of {limit} files"))
                .hint("pack the files into an archive, and list that"));
        }
        Ok(())
    }
}
