//! The width is chosen once per process, so each narrower one gets a process of its own.

use std::process::Command;

use gridwright::route::vector_bits;

const SETTING: &str = "GRIDWRIGHT_VECTOR_BITS";

#[test]
fn kernel_uses_the_width_asked_for() {
    let limit = std::env::var(SETTING).map_or(512, |bits| bits.parse().unwrap());
    assert!([64, 128, 256, 512].contains(&vector_bits()) && vector_bits() <= limit);
    if cfg!(target_arch = "aarch64") {
        assert_eq!(vector_bits(), limit.min(128), "every such processor has NEON");
    } else if cfg!(target_family = "wasm") {
        assert_eq!(vector_bits(), 128, "`.cargo/config.toml` turns simd128 on");
    }
}

#[test]
fn every_narrower_width_passes_too() {
    for bits in [256, 128, 64].into_iter().filter(|&bits| bits < vector_bits()) {
        let mut tests = Command::new(std::env::current_exe().unwrap());
        let output = tests.arg("kernel").env(SETTING, bits.to_string()).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !report.contains(" 0 passed"), "{bits} bits:\n{report}");
    }
}
