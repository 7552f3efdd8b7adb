//! A temporary project, and the binary run inside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_report");

pub struct Sandbox {
    /// The project is a folder inside it, so that `../name` is a place outside the project.
    outer: TempDir,
}

impl Sandbox {
    /// A project that holds the given files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self { outer: TempDir::new().unwrap() };
        fs::create_dir(sandbox.path("")).unwrap();
        for (path, content) in files {
            sandbox.write(path, content);
        }
        sandbox
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.outer.path().join("project").join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative))
            .unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub fn json(&self, relative: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(relative)).unwrap()
    }

    /// Replaces text that must be in the file.
    pub fn edit(&self, relative: &str, from: &str, to: &str) {
        let text = self.read(relative);
        assert!(text.contains(from), "{relative} lacks {from:?}");
        self.write(relative, text.replace(from, to));
    }

    pub fn remove(&self, relative: &str) {
        fs::remove_file(self.path(relative)).unwrap();
    }

    /// Each entry of a folder, hidden ones too, with its text if it has any.
    pub fn contents(&self, folder: &str) -> BTreeMap<String, Option<String>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        entries
            .map(|entry| {
                (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).ok())
            })
            .collect()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.contents(folder).into_keys().collect()
    }

    /// Any program, set to run in the project with none of the caller's terminal or CI settings.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path(""));
        for name in ["GITHUB_ACTIONS", "GITHUB_WORKSPACE", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"]
        {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }
}

#[derive(Debug)]
pub struct Run {
    /// Absent if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    /// Asserts exit 0 and an empty standard error, and gives standard output.
    #[track_caller]
    pub fn passes(self) -> String {
        assert!(self.code == Some(0) && self.stderr.is_empty(), "{:?}\n{}", self.code, self.stderr);
        self.stdout
    }

    /// Asserts the exit code, and gives standard error.
    #[track_caller]
    pub fn fails(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self.stderr
    }

    #[track_caller]
    pub fn fails_saying(self, code: i32, words: &str) {
        assert_has(&self.fails(code), words);
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// Compares text with `snapshots/FOLDER/NAME.snap`.
pub fn snapshot(folder: &str, name: &str, text: &str) {
    snapshot_settings(folder).bind(|| insta::assert_snapshot!(name, text));
}

pub fn snapshot_settings(folder: &str) -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings
        .set_snapshot_path(Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.remove_snapshot_suffix();
    settings
}
