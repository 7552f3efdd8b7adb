//! Ctrl-C and its like, while a step's command runs: the command ends first, and `report` after it.

#[cfg(not(unix))]
pub use console::Interrupts;
#[cfg(unix)]
pub use signals::Interrupts;

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library can neither catch a signal nor send one")]
mod signals {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicI32, AtomicUsize};

    use libc::{SIG_IGN, SIGHUP, SIGINT, SIGKILL, SIGTERM, c_int, pid_t, sighandler_t};

    static COUNT: AtomicUsize = AtomicUsize::new(0);
    static LAST: AtomicI32 = AtomicI32::new(0);

    extern "C" fn note(signal: c_int) {
        LAST.store(signal, SeqCst);
        COUNT.fetch_add(1, SeqCst);
    }

    fn handle(signal: c_int, handler: sighandler_t) -> sighandler_t {
        // SAFETY: the handler is `note`, which only touches atomics, or one that was there before.
        unsafe { libc::signal(signal, handler) }
    }

    /// Catches the signals until it is dropped.
    pub struct Interrupts {
        before: [(c_int, sighandler_t); 3],
        /// In a terminal's foreground the command stays in our group, so that it can prompt, and the
        /// terminal interrupts it. Elsewhere a group of its own lets us reach all that it started.
        has_own_group: bool,
    }

    impl Interrupts {
        pub fn catch(command: &mut Command) -> Self {
            let note = note as extern "C" fn(c_int) as sighandler_t;
            let before = [SIGINT, SIGTERM, SIGHUP].map(|signal| (signal, handle(signal, note)));
            // Under `nohup`, the work must outlive the terminal.
            if before.contains(&(SIGHUP, SIG_IGN)) {
                handle(SIGHUP, SIG_IGN);
            }
            // SAFETY: the calls take no pointer.
            let has_own_group = unsafe { libc::tcgetpgrp(libc::STDIN_FILENO) != libc::getpgrp() };
            if has_own_group {
                command.process_group(0).stdin(Stdio::null());
            }
            Self { before, has_own_group }
        }

        pub fn count(&self) -> usize {
            COUNT.load(SeqCst)
        }

        pub fn pass_on(&self, child: &Child) {
            let signal = LAST.load(SeqCst);
            if self.has_own_group {
                send(-(child.id() as pid_t), signal);
            } else if signal != SIGINT {
                send(child.id() as pid_t, signal);
            }
        }

        /// Whether anything that the command started is still running.
        pub fn has_survivors(&self, child: &Child) -> bool {
            self.has_own_group && send(-(child.id() as pid_t), 0)
        }

        pub fn kill(&self, child: &mut Child) {
            if self.has_own_group {
                send(-(child.id() as pid_t), SIGKILL);
            }
            // It may have ended already.
            let _ = child.kill();
        }
    }

    /// A negative target is a group. Says whether anything was there.
    fn send(target: pid_t, signal: c_int) -> bool {
        // SAFETY: the call takes no pointer.
        unsafe { libc::kill(target, signal) == 0 }
    }

    impl Drop for Interrupts {
        fn drop(&mut self) {
            for (signal, handler) in self.before {
                handle(signal, handler);
            }
        }
    }
}

/// The console ends the command and `report` together, before anything is recorded.
#[cfg(not(unix))]
mod console {
    use std::process::{Child, Command};

    pub struct Interrupts;

    impl Interrupts {
        pub fn catch(_: &mut Command) -> Self {
            Self
        }

        pub fn count(&self) -> usize {
            0
        }

        pub fn pass_on(&self, _: &Child) {}

        pub fn has_survivors(&self, _: &Child) -> bool {
            false
        }

        pub fn kill(&self, _: &mut Child) {}
    }
}
