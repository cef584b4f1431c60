//! Checks on the pointers that C passes, and the ways in which results go back. An error calls an
//! argument by its `name` in the header.

use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use gridwright::Result;
use gridwright::schema::invalid;

use crate::status::{guard, gw_status};

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| invalid(format!("the argument {name} is null")))
}

/// The place for a result, which is null or 0 until there is one.
pub fn cleared<'a, T: Default>(out: Option<&'a mut T>, name: &str) -> Result<&'a mut T> {
    let out = required(out, name)?;
    *out = T::default();
    Ok(out)
}

/// A whole call that gives one value.
pub fn give<T: Default>(
    out: Option<&mut T>,
    name: &str,
    work: impl FnOnce() -> Result<T>,
) -> gw_status {
    guard(|| {
        let out = cleared(out, name)?;
        work().map(|value| *out = value)
    })
}

/// A whole call that gives two.
pub fn give_both<A: Default, B: Default>(
    (first, first_name): (Option<&mut A>, &str),
    (second, second_name): (Option<&mut B>, &str),
    work: impl FnOnce() -> Result<(A, B)>,
) -> gw_status {
    guard(|| {
        let (first, second) = (cleared(first, first_name), cleared(second, second_name));
        let (first, second) = (first?, second?);
        work().map(|values| (*first, *second) = values)
    })
}

/// An array that stays its owner's. An empty one is null, since Rust's points at nothing.
pub fn lent<T>(items: &[T]) -> (*const T, usize) {
    (if items.is_empty() { ptr::null() } else { items.as_ptr() }, items.len())
}

/// A handle that is the caller's to free. Any thread may use it.
pub fn handle<T: Send + Sync>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

/// # Safety
/// `start` is null, or a string that ends with a zero and lasts for `'a`.
pub unsafe fn string<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    required((!start.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(start) }.to_str();
    text.map_err(|error| {
        invalid(format!("the argument {name} is not UTF-8 at byte {}", error.valid_up_to()))
    })
}

/// # Safety
/// If a program could have such an array at all, it has one, which nothing changes during `'a`.
pub unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    require_array(start, count, name)?;
    // SAFETY: it is not null, misaligned or too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

/// An array to fill, whose `length` has to be what is `needed`.
///
/// # Safety
/// As for [`array`], and nothing else reads it during `'a`.
pub unsafe fn buffer<'a, T>(
    start: *mut T,
    length: usize,
    needed: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    if length != needed {
        let cause = format!("the argument {name} must have a length of {needed}, not {length}");
        return Err(invalid(cause));
    } else if length == 0 {
        return Ok(&mut []);
    }
    require_array(start, length, name)?;
    // SAFETY: it is not null, misaligned or too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(start, length) })
}

fn require_array<T>(start: *const T, count: usize, name: &str) -> Result<()> {
    required((!start.is_null()).then_some(()), name)?;
    if !start.is_aligned() {
        return Err(invalid(format!("the argument {name} is not aligned for its type")));
    } else if count > isize::MAX as usize / size_of::<T>() {
        return Err(invalid(format!("the argument {name} cannot have a length of {count}")));
    }
    Ok(())
}
