//! The boundary with JavaScript. `js/src/engine.ts` is its other side.

#![allow(unsafe_code)]

use gridwright::schema::{Options, Point, Site, to_json};
use gridwright::{Error, ErrorKind, Interrupt, Pos, Result};
use serde::Serialize;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The bytes in the next input.
    safe fn input_size() -> usize;
    /// Writes that many, and drops the input.
    fn take_input(to: *mut u8);
    /// Copies so many items.
    fn give_output(kind: Kind, from: *const u8, count: usize);
    safe fn should_stop() -> bool;
    /// Milliseconds from any fixed moment.
    #[cfg(feature = "full")]
    pub safe fn now() -> f64;
}

#[derive(Clone, Copy)]
#[repr(u32)]
#[cfg_attr(not(feature = "full"), expect(dead_code))]
pub enum Kind {
    Uint8,
    Int8,
    Uint16,
    Int32,
    Float64,
    Text,
    Json,
    Warning,
    /// JSON with the error's kind and message.
    Failure,
    /// JSON, which is handed on at once.
    Progress,
    /// A path. The next two inputs are then why it cannot be read, if so, and its bytes.
    FileWanted,
}

/// An item of a typed array.
///
/// # Safety
///
/// Any bits are a value, and `KIND` has its size.
pub unsafe trait Item: Copy + Default {
    const KIND: Kind;
}

macro_rules! items {
    ($($item:ty => $kind:ident),*) => {$(
        // SAFETY: it is a plain number, with the array of its own name.
        unsafe impl Item for $item {
            const KIND: Kind = Kind::$kind;
        }
    )*};
}
items!(u8 => Uint8, i8 => Int8, u16 => Uint16, i32 => Int32, f64 => Float64);

pub fn take<T: Item>() -> Vec<T> {
    let mut items = vec![T::default(); input_size().div_ceil(size_of::<T>())];
    // SAFETY: there is room for all that is written, and any bits are an item.
    unsafe { take_input(items.as_mut_ptr().cast()) };
    items
}

pub fn take_text() -> String {
    String::from_utf8(take()).expect("JavaScript encodes text as UTF-8")
}

pub fn take_options() -> Result<Options> {
    Options::from_json(&take_text())
}

/// Each is two numbers.
pub fn take_points() -> Vec<Point> {
    take::<f64>().as_chunks().0.iter().map(|&[x, y]| (x, y).into()).collect()
}

/// An error calls one of them `what`.
pub fn take_cells(site: &Site, what: &str) -> Result<Vec<Pos>> {
    take_points().into_iter().map(|point| site.cell(what, point)).collect()
}

pub fn give<T: Item>(items: &[T]) {
    // SAFETY: the host reads so many items of this size, and keeps no pointer.
    unsafe { give_output(T::KIND, items.as_ptr().cast(), items.len()) }
}

pub fn give_text(kind: Kind, text: &str) {
    assert!(kind as u32 >= Kind::Text as u32);
    // SAFETY: as for `give`, and text is counted in bytes.
    unsafe { give_output(kind, text.as_ptr(), text.len()) }
}

pub fn give_json(result: &impl Serialize) {
    give_text(Kind::Json, &to_json(result));
}

/// Two numbers for each, in the site's notation.
pub fn give_cells(site: &Site, cells: &[Pos]) {
    match site.notation().frame() {
        None => {
            give(Vec::from_iter(cells.iter().map(|at| [at.x as i32, at.y as i32])).as_flattened())
        }
        Some(frame) => {
            give(
                Vec::from_iter(cells.iter().map(|&at| <[f64; 2]>::from(frame.centre(at))))
                    .as_flattened(),
            );
        }
    }
}

pub fn warn(warning: &Error) {
    give_text(Kind::Warning, &spelled(warning));
}

pub fn fail(error: &Error) {
    let kind = match error.kind() {
        ErrorKind::TooLarge => "tooLarge",
        ErrorKind::Io(_) => "file",
        ErrorKind::Interrupted => "interrupted",
        _ => "invalid",
    };
    give_text(Kind::Failure, &to_json(&[kind, &spelled(error)]));
}

pub fn interrupt() -> Interrupt {
    Interrupt::when(|| should_stop())
}

/// With each option in camel case.
pub fn spelled(error: &Error) -> String {
    error.spelled(|name| {
        let mut words = name.split('_');
        let mut camel = format!("`{}", words.next().unwrap_or_default());
        for mut letters in words.map(str::chars) {
            camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            camel.extend(letters);
        }
        camel + "`"
    })
}
