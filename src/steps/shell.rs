//! Runs a step's command, exactly as `report.toml` has it, through the platform's shell.

use std::fs;
use std::io::{self, Read};
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{iter, thread};

use super::interrupt::Interrupts;
use super::plan::{Plan, Step};
use crate::diagnostic::{Diagnostic, Result};
use crate::project::{Project, os_problem};

const POLL: Duration = Duration::from_millis(5);
/// The polls for which an interrupted command may tidy up: five seconds.
const GRACE: usize = 1000;

/// What becomes of a command's standard error. It is shown as it comes either way.
#[derive(PartialEq)]
pub enum Errors {
    Shown,
    Noticed,
}

pub enum Ending {
    Exited { status: ExitStatus, wrote_errors: bool },
    Interrupted,
}

impl Ending {
    pub fn require_success(&self, plan: &Plan, step: &Step) -> Result<()> {
        let fault = match self {
            Self::Exited { status, .. } if status.success() => return Ok(()),
            Self::Exited { status, .. } => format!("failed, with {status}"),
            Self::Interrupted => "was interrupted".to_owned(),
        };
        Err(plan
            .at(&step.command_span, Diagnostic::untrue(format!("step `{}` {fault}", step.name))))
    }
}

/// `folder` is the project, or a copy of it.
pub fn run(plan: &Plan, step: &Step, folder: &Project, errors: Errors) -> Result<Ending> {
    for output in &step.outputs {
        let failed =
            |error| os_problem("create", &format!("the folder of {}", output.text), &error);
        let created = fs::create_dir_all(folder.root().join(output.folder()));
        created.map_err(|error| plan.at(&output.span, failed(error)))?;
    }
    let failed = |error| plan.at(&step.command_span, os_problem("run", "the shell", &error));
    let mut command = shell(&step.command);
    command.current_dir(folder.root());
    if errors == Errors::Noticed {
        command.stderr(Stdio::piped());
    }
    let interrupts = Interrupts::catch(&mut command);
    let mut child = command.spawn().map_err(failed)?;
    let written = child.stderr.take().map(relay);
    let Some(status) = wait(&mut child, &interrupts).map_err(failed)? else {
        return Ok(Ending::Interrupted);
    };
    // A process left running in the background may hold the pipe open for ever.
    let next = |written: &Receiver<()>| written.recv_timeout(Duration::from_secs(1)).ok();
    let wrote_errors = written.is_some_and(|written| iter::from_fn(|| next(&written)).count() > 0);
    Ok(Ending::Exited { status, wrote_errors })
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/d /s /c \"{line}\""));
    command
}

/// `None` if it was interrupted, whatever the command then did.
fn wait(child: &mut Child, interrupts: &Interrupts) -> io::Result<Option<ExitStatus>> {
    while interrupts.count() == 0 {
        if let Some(status) = child.try_wait()? {
            return Ok((interrupts.count() == 0).then_some(status));
        }
        thread::sleep(POLL);
    }
    interrupts.pass_on(child);
    for _ in 0..GRACE {
        if interrupts.count() > 1 || child.try_wait()?.is_some() && !interrupts.has_survivors(child)
        {
            break;
        }
        thread::sleep(POLL);
    }
    interrupts.kill(child);
    child.wait().map(|_| None)
}

/// Copies a command's standard error to ours. The channel hears of the first byte, and closes at the last.
fn relay(mut errors: ChildStderr) -> Receiver<()> {
    let (sender, written) = mpsc::channel();
    thread::spawn(move || {
        let mut first = [0];
        if errors.read_exact(&mut first).is_ok() {
            let _ = sender.send(());
            // If our own standard error is closed, the command must still be able to write.
            let _ = io::copy(&mut first.chain(&mut errors), &mut io::stderr());
            let _ = io::copy(&mut errors, &mut io::sink());
        }
    });
    written
}
