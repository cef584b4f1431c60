//! Large allocations that fail with an error, where `Vec` would abort the process.

use crate::{Error, Result};

pub(super) fn out_of_memory<E>(_: E) -> Error {
    Error::too_large("the search needs more memory than there is; try a smaller map or budget")
}

/// Makes room for `len` items in all.
pub(crate) fn reserve_or_refuse<T>(items: &mut Vec<T>, len: usize) -> Result<()> {
    items.try_reserve_exact(len.saturating_sub(items.len())).map_err(out_of_memory)
}

pub(crate) fn resize_or_refuse<T: Clone>(items: &mut Vec<T>, len: usize, fill: T) -> Result<()> {
    reserve_or_refuse(items, len)?;
    items.resize(len, fill);
    Ok(())
}

#[inline]
pub(crate) fn push_or_refuse<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1).map(|()| items.push(item)).map_err(out_of_memory)
}

/// Fails unless so much could be allocated now.
pub(crate) fn require_room(bytes: usize) -> Result<()> {
    // The compiler would otherwise take it that memory which is never used can be had.
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).map_err(out_of_memory)
}
