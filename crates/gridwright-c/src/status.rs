//! How a call ends: its status, and the messages that it leaves for its thread.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::LocalKey;

use gridwright::{Error, ErrorKind, Result};

/// How a call ended. Later releases may add failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum gw_status {
    /// It did its work.
    GW_OK = 0,
    /// The question is sound, and the answer is that there is no route.
    GW_NO_ROUTE = 1,
    /// An argument, an option or the content of a file is wrong.
    GW_INVALID = 2,
    /// The job is larger than a documented limit.
    GW_TOO_LARGE = 3,
    /// A file could not be read.
    GW_FILE = 4,
    /// gw_options_cancel stopped the work.
    GW_INTERRUPTED = 5,
    /// A bug in this library. Free the handles that the call was given.
    GW_INTERNAL = 6,
}

/// With none, the text is empty. So a call that has nothing to say allocates nothing.
type Message = RefCell<Option<CString>>;

thread_local! {
    static ERROR: Message = const { RefCell::new(None) };
    static WARNINGS: Message = const { RefCell::new(None) };
}

/// The release of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn gw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's last call did not return GW_OK, or "" if it did. The text is never NULL, and
/// lasts until the thread ends or next calls a function that returns a status.
#[unsafe(no_mangle)]
pub extern "C" fn gw_last_error() -> *const c_char {
    read(&ERROR)
}

/// What this thread's last call warns of, such as a part of a file that was not understood. Each
/// warning is a line that ends with "\n". The text is never NULL, and lasts as gw_last_error's does.
#[unsafe(no_mangle)]
pub extern "C" fn gw_last_warnings() -> *const c_char {
    read(&WARNINGS)
}

/// Runs the body of an exported function.
pub fn guard(work: impl FnOnce() -> Result<()>) -> gw_status {
    guard_search(|| work().map(Some))
}

/// The same for one that may find no route.
pub fn guard_search(work: impl FnOnce() -> Result<Option<()>>) -> gw_status {
    // An argument may be one of the last messages, so they are freed only after the work.
    let _last = [&ERROR, &WARNINGS].map(|message| message.try_with(RefCell::take));
    // What a panic leaves half changed is behind a lock, which it poisons.
    let (status, cause) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(Some(()))) => return gw_status::GW_OK,
        Ok(Ok(None)) => (gw_status::GW_NO_ROUTE, "there is no route".into()),
        Ok(Err(error)) => (status_of(&error), spelled(&error)),
        Err(panic) => (gw_status::GW_INTERNAL, format!("internal error: {}", words_of(&*panic))),
    };
    append(&ERROR, &cause);
    status
}

/// Adds to the warnings of the call that is under way.
pub fn warn(warning: &Error) {
    append(&WARNINGS, &(spelled(warning) + "\n"));
}

/// A string for C, which a zero byte would cut short.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

fn spelled(error: &Error) -> String {
    error.spelled(str::to_owned)
}

fn status_of(error: &Error) -> gw_status {
    match error.kind() {
        ErrorKind::TooLarge => gw_status::GW_TOO_LARGE,
        ErrorKind::Io(_) => gw_status::GW_FILE,
        ErrorKind::Interrupted => gw_status::GW_INTERRUPTED,
        _ => gw_status::GW_INVALID,
    }
}

fn words_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref().copied()).unwrap_or("a panic")
}

fn read(message: &'static LocalKey<Message>) -> *const c_char {
    let text = message.try_with(|text| text.borrow().as_ref().map(|text| text.as_ptr()));
    text.ok().flatten().unwrap_or(c"".as_ptr())
}

fn append(message: &'static LocalKey<Message>, more: &str) {
    // A destructor or an exit handler may call after the thread's storage has gone.
    let _ = message.try_with(|text| {
        let before = text.take().unwrap_or_default();
        text.replace(Some(c_string(&(before.to_string_lossy() + more))));
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::Shared;

    fn last_error() -> String {
        ERROR.with_borrow(|text| text.clone().unwrap_or_default().into_string().unwrap())
    }

    /// No input is known to cause a panic, so the tests in C cannot show this.
    #[test]
    fn a_panic_is_an_internal_error_and_spoils_only_what_it_was_changing() {
        let (changed, other) = (Shared::new(1), Shared::new(2));
        let status = guard(|| changed.change(|value| panic!("at\0 {value}")));
        assert_eq!((status, &*last_error()), (gw_status::GW_INTERNAL, r"internal error: at\0 1"));
        assert_eq!(guard(|| changed.change(|_| Ok(()))), gw_status::GW_INTERNAL);
        assert_eq!((guard(|| other.change(|_| Ok(()))), &*last_error()), (gw_status::GW_OK, ""));
    }
}
