//! The module's side of `wasm.mjs`, which runs tests on `wasm32-unknown-unknown`.

#![allow(unsafe_code)]

// SAFETY: the runner only reads what it is given, and keeps no pointer.
#[link(wasm_import_module = "runner")]
unsafe extern "C" {
    safe fn note_panic(message: *const u8, length: usize);
    /// A panic runs no `Drop` there, so each seed is told before its case.
    pub safe fn note_seed(seed: u64);
}

/// `test` has the type that `#[test]` gives it. A panic is told to the runner, and then traps.
#[expect(improper_ctypes_definitions, reason = "to the runner it is only a place in the table")]
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn run_test(test: fn() -> Result<(), String>) {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        note_panic(message.as_ptr(), message.len());
    }));
    test().unwrap();
}
