//! Rust: one file, with the standard library only.

use super::{Built, Source, Workshop};

const COPY: &str = "solution.rs";
const DRIVER: &str = include_str!("drivers/driver.rs.in");

pub fn build(workshop: &mut Workshop, mut source: Source) -> anyhow::Result<Built> {
    let parameter = r"\bfn\s+solution\s*(?:<[^>]*>)?\s*\([^:)]*:\s*([^)]*)";
    let board_type = source.find(parameter).map(str::to_owned);
    let has_driver =
        workshop.wants_function && (board_type.is_some() || !source.has(r"\bfn\s+main\b"));
    if has_driver {
        let board_type = board_type.unwrap_or_default();
        let borrow = match board_type.strip_prefix('&') {
            Some(borrowed) if borrowed.contains("mut ") => "&mut ",
            Some(_) => "&",
            None => "",
        };
        let is_free = source.find_outermost(r"\bfn\s+(solution)\b").is_some();
        let owner = if !is_free && source.has(r"\bimpl\s+Solution\b") { "Solution::" } else { "" };
        source.replace(r"\bfn\s+(main)\b", "unused_main");
        source.text += &DRIVER.replace("CALL", &format!("{owner}solution({borrow}board)"));
    }
    workshop.write_copy(COPY, &source.text)?;

    let compile = |edition| {
        workshop.compile(&["rustc"], |launch| {
            launch.args(["--edition", edition, "-O", "-Awarnings", "-o", "plain", COPY])
        })
    };
    compile("2021").or_else(|refusal| compile("2024").map_err(|_| refusal))?;
    let program = workshop.launch(workshop.scratch.path().join("plain")).env("RUST_BACKTRACE", "0");
    Ok(Built::new(program, has_driver))
}
