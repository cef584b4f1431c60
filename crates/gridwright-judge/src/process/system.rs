//! Isolating and reaping a child, and the few calls that `rustix` lacks.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit};

use super::MEGABYTE;

/// Judges allow deep recursion.
const STACK_BYTES: u64 = 256 * MEGABYTE;
const LARGEST_FILE_BYTES: u64 = 256 * MEGABYTE;
/// The last of the real-time signals of Linux.
const LAST_SIGNAL: i32 = 64;

/// Gives the child a session of its own, so that it can be ended as a group and has no terminal.
pub fn isolate(command: &mut Command) {
    let prepare = || {
        process::setsid()?;
        // An ignored signal is inherited, and a verdict must not depend on `nohup` or `&`.
        (1..=LAST_SIGNAL).for_each(restore_default_action);
        for (resource, bytes) in [
            (Resource::Core, 0),
            (Resource::Stack, STACK_BYTES),
            (Resource::Fsize, LARGEST_FILE_BYTES),
        ] {
            let limit = process::getrlimit(resource);
            let current = Some(bytes.min(limit.maximum.unwrap_or(bytes)));
            let _ = process::setrlimit(resource, Rlimit { current, ..limit });
        }
        #[cfg(target_os = "linux")]
        {
            let _ = process::set_parent_process_death_signal(Some(process::Signal::KILL));
            // Fixed addresses make a stray read repeatable, and older sanitizers need them.
            // SAFETY: the call takes no pointer.
            unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
        }
        Ok(())
    };
    // SAFETY: `prepare` only makes system calls. It neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
}

pub fn restore_default_action(signal: i32) {
    // SAFETY: the call takes no pointer, and refuses a signal whose action cannot be set.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

/// The signals that would end us as things stand, but for those that tell of our own crash.
pub fn ending_signals() -> impl Iterator<Item = i32> {
    use libc::{SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    let mut spared = vec![SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH];
    spared.extend(signal_hook::consts::FORBIDDEN);
    #[cfg(target_vendor = "apple")]
    spared.extend([libc::SIGINFO, libc::SIGIO]);
    // SAFETY: all zeroes is a valid `sigaction`, and the call only fills that in.
    let has_default_action = |&signal: &i32| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    };
    (1..=LAST_SIGNAL).filter(move |signal| !spared.contains(signal)).filter(has_default_action)
}

pub struct Reaped {
    pub status: ExitStatus,
    pub time: Duration,
    /// The most resident bytes, or 0 if that cannot be told from what it inherited from us.
    pub memory: u64,
}

/// Waits for a child to end.
pub fn reap(child: Pid) -> io::Result<Reaped> {
    let mut status = 0;
    // SAFETY: all zeroes is a valid `rusage`.
    let [mut usage, mut ours]: [libc::rusage; 2] = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // SAFETY: the pointer is to a live local.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut ours) };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(Reaped {
        status: ExitStatus::from_raw(status),
        time: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: if usage.ru_maxrss > ours.ru_maxrss { usage.ru_maxrss as u64 * unit } else { 0 },
    })
}

pub fn describe_signal(signal: i32) -> &'static str {
    match signal {
        libc::SIGSEGV => "a segmentation fault (SIGSEGV)",
        libc::SIGBUS => "a bad memory access (SIGBUS)",
        libc::SIGABRT => "an abort (SIGABRT)",
        libc::SIGFPE => "an arithmetic fault, such as a division by zero (SIGFPE)",
        libc::SIGILL | libc::SIGTRAP => "a trap, as when a function lacks its `return`",
        libc::SIGXFSZ => "writing too large a file (SIGXFSZ)",
        libc::SIGKILL => "SIGKILL",
        _ => "a signal",
    }
}
