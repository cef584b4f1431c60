//! JavaScript: a new Node.js process for each case of a program, and one for all of a function's.

use super::{Built, INPUT_FILE, MEGABYTE, Source, Workshop};

const DRIVER: &str = include_str!("drivers/driver.js");

pub fn build(workshop: &mut Workshop, mut source: Source) -> anyhow::Result<Built> {
    let is_module = source.has(r"(?m)^\s*(?:import[\s{*]|export\s)");
    let copy_name = if is_module { "solution.mjs" } else { "solution.cjs" };
    let reads_input = source.has(r"\b(?:stdin|readFileSync)\b");
    let takes_board = source.has(r"\bsolution\b[^\n(]*\(?\s*board\b");
    let has_driver = workshop.wants_function && (takes_board || !reads_input);
    if has_driver {
        source.remove_trial_calls();
        source.text += "\n;globalThis.gridwrightSolution = solution;\n";
        workshop.scratch.write("driver.cjs", DRIVER)?;
    }
    workshop.write_copy(copy_name, &source.text)?;

    workshop.compile(&["node"], |launch| launch.args(["--check", copy_name]))?;
    let heap = format!("--max-old-space-size={}", (workshop.memory_limit / MEGABYTE).max(8));
    let node = workshop.launch("node").args([&heap, "--stack-size=32768"]);
    let node = node.args(has_driver.then_some("driver.cjs")).args([copy_name]);
    Ok(Built {
        resident: (has_driver && !reads_input).then(|| node.clone().args([INPUT_FILE])),
        runtime_memory: 128 * MEGABYTE,
        ..Built::new(node, has_driver)
    })
}
