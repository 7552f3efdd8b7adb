//! Runs a command on a thread with room for deep templates, while the main thread draws progress.

use std::convert::Infallible;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::project::os_problem;
use crate::{limits, memory, progress};

/// Disconnects when the work ends.
pub struct Running(Receiver<Infallible>);

impl Running {
    fn outlasts(&self, wait: Duration) -> bool {
        self.0.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
    }
}

pub fn run<T: Send>(
    work: impl FnOnce() -> Outcome<T> + Send,
    meanwhile: impl FnOnce(Running),
) -> Outcome<T> {
    let (working, running) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(limits::STACK_BYTES);
        let worker = worker.spawn_scoped(scope, move || {
            let _working = working;
            memory::make_room();
            work()
        });
        let worker = worker.map_err(|error| os_problem("start", "a thread", &error))?;
        meanwhile(Running(running));
        worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// Draws a bar on a terminal, once the work has taken a second.
pub fn show_progress(running: Running) {
    if !io::stderr().is_terminal() || !running.outlasts(Duration::from_secs(1)) {
        return;
    }
    let [measured, open_ended] =
        ["{msg} [{bar:30}] {percent}% {elapsed}", "{msg} {spinner} {elapsed}"]
            .map(|layout| ProgressStyle::with_template(layout).expect("the layout is valid"));
    let measured = measured.progress_chars("=> ");
    let bar = ProgressBar::no_length().with_elapsed(Duration::from_secs(1));
    loop {
        let (label, done, total) = progress::current()
            .map_or(("Working", 0, 0), |task| (task.label, task.done(), task.total));
        bar.set_style(if total > 0 { measured.clone() } else { open_ended.clone() });
        bar.set_message(label);
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if !running.outlasts(Duration::from_millis(100)) {
            return bar.finish_and_clear();
        }
    }
}
