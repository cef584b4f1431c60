//! Java: any class name, any file name, and one virtual machine for many cases.

use super::{Built, INPUT_FILE, MEGABYTE, Source, Workshop};

const DRIVER: &str = include_str!("drivers/GridwrightDriver.java");
const DRIVER_FILE: &str = "GridwrightDriver.java";

/// A quick start, one collector thread, and no statistics file in the system's temporary folder.
const MACHINE: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"];
/// In a plain ASCII locale, a class with a Korean name cannot be written to a file.
const LOCALE: &str = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };

pub fn build(workshop: &mut Workshop, mut source: Source) -> anyhow::Result<Built> {
    let mut notes = Vec::new();
    if let Some(package) = source.find_outermost(r"\bpackage\s+([^;\s]+)\s*;").map(str::to_owned) {
        notes.push(format!("Its line `package {package};` was ignored. A judge may refuse it."));
        source.replace(r"\bpackage\s+[^;\s]+\s*;", "");
        // Editors add imports of a file's own nested classes, which need none.
        let package = regex_lite::escape(&package);
        source.replace(&format!(r"\bimport\s+(?:static\s+)?{package}\.[^;]*;"), "");
    }
    source.replace(
        r"\b((?:java\.lang\.)?System\s*\.\s*exit)\s*\(",
        "gridwright.GridwrightDriver.exit",
    );
    let public_class = source.find_outermost(
        r"\bpublic\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|interface|enum|record)\s+([^\s{<(/]+)",
    );
    let copy_name = format!("{}.java", public_class.unwrap_or("Solution"));
    let has_driver = workshop.wants_function
        && (source.has(r"\bsolution\s*\(\s*(?:final\s+)?int\s*(?:\[\s*\]\s*\[|[^\s,)]+\s*\[)")
            || !source.has(r"\bvoid\s+main\s*\("));
    workshop.write_copy(&copy_name, &source.text)?;
    workshop.scratch.write(DRIVER_FILE, DRIVER)?;

    workshop.compile(&["javac"], |launch| {
        launch
            .env("LC_ALL", LOCALE)
            .args(MACHINE.map(|flag| format!("-J{flag}")))
            .args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none"])
            .args(["-cp", ".", "-d", ".", &format!("./{copy_name}"), DRIVER_FILE])
    })?;
    let java = workshop
        .launch("java")
        .env("LC_ALL", LOCALE)
        .args(MACHINE)
        .args([format!("-Xmx{}m", (workshop.memory_limit / MEGABYTE).max(8))])
        .args(["-Xss64m", "-Djava.io.tmpdir=.", "-DONLINE_JUDGE=1", "-cp", "."])
        .args(["gridwright.GridwrightDriver", if has_driver { "function" } else { "program" }]);
    // These reach past the streams that the driver swaps for each case.
    let needs_own_process = source.has(r"\bFileDescriptor\b") || source.text.contains("/dev/std");
    Ok(Built {
        resident: (!needs_own_process).then(|| java.clone().args([INPUT_FILE])),
        runtime_memory: 192 * MEGABYTE,
        notes,
        ..Built::new(java, has_driver)
    })
}
