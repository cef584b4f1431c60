//! The system calls that the standard library lacks, each behind a safe function.

use std::io;
use std::os::fd::RawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::MEGABYTE;

pub type Pid = libc::pid_t;

/// Judges allow deep recursion.
const STACK_BYTES: u64 = 256 * MEGABYTE;
const LARGEST_FILE_BYTES: u64 = 256 * MEGABYTE;

/// Gives the child a session of its own, so that it can be ended as a group and has no terminal.
pub fn isolate(command: &mut Command) {
    let prepare = || {
        let wanted = [
            (libc::RLIMIT_CORE, 0),
            (libc::RLIMIT_STACK, STACK_BYTES),
            (libc::RLIMIT_FSIZE, LARGEST_FILE_BYTES),
        ];
        // SAFETY: the pointers are to a live local, and the other arguments are plain numbers.
        unsafe {
            libc::setsid();
            for (resource, bytes) in wanted {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(bytes as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            #[cfg(target_os = "linux")]
            {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                // Fixed addresses make a stray read repeatable, and older sanitizers need them.
                libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
            }
        }
        Ok(())
    };
    // SAFETY: `prepare` only makes system calls. It neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
}

/// Makes orphans among our descendants our own children, where the system can.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

pub fn own_group() -> Pid {
    // SAFETY: the call takes no argument and cannot fail.
    unsafe { libc::getpgrp() }
}

pub fn kill(pid: Pid) {
    // SAFETY: the call takes no pointer.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

pub fn kill_group(leader: Pid) {
    // SAFETY: the call takes no pointer.
    unsafe { libc::killpg(leader, libc::SIGKILL) };
}

/// Whether a matching child has exited, or `None` if none matches. It is not reaped, so its
/// number cannot yet pass to another process.
fn peek(kind: libc::idtype_t, pid: Pid) -> Option<bool> {
    let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeroes is a valid `siginfo_t`, and it outlives the call.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        (libc::waitid(kind, pid as libc::id_t, &mut info, flags) == 0).then_some(info.si_signo != 0)
    }
}

pub fn has_exited(child: Pid) -> bool {
    peek(libc::P_PID, child).unwrap_or(true)
}

pub fn has_children() -> bool {
    peek(libc::P_ALL, 0).is_some()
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
    while unsafe { libc::wait4(child, &mut status, 0, &mut usage) } < 0 {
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

/// Waits until one of the pipes can be read without blocking, and says which can.
pub fn readable(pipes: [Option<RawFd>; 2], patience: Duration) -> [bool; 2] {
    let mut polled =
        pipes.map(|fd| libc::pollfd { fd: fd.unwrap_or(-1), events: libc::POLLIN, revents: 0 });
    // SAFETY: the pointer is to two live entries.
    unsafe { libc::poll(polled.as_mut_ptr(), 2, patience.as_millis() as libc::c_int) };
    polled.map(|entry| entry.revents != 0)
}

#[cfg(target_os = "linux")]
pub fn ticks_per_second_and_page_size() -> (u64, u64) {
    // SAFETY: the calls take no pointer.
    unsafe { (libc::sysconf(libc::_SC_CLK_TCK) as u64, libc::sysconf(libc::_SC_PAGESIZE) as u64) }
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
