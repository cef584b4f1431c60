//! A file that a command names, or standard input for `-`.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use gridwright::formats::Resolver;
use gridwright::schema::Source;

/// The library's limit for the files that it opens itself.
const MAX_BYTES: u64 = 1_000_000_000;
const STANDARD_INPUT: &str = "standard input";

pub fn source(path: &Path) -> anyhow::Result<Source> {
    if !is_standard_input(path) {
        return Ok(Source::File(path.to_owned()));
    }
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes);
    let length = read.with_context(|| format!("{STANDARD_INPUT}: cannot be read"))?;
    ensure!(length as u64 <= MAX_BYTES, "{STANDARD_INPUT} is over the limit of {MAX_BYTES} bytes");
    Ok(Source::Content { name: Some(STANDARD_INPUT.into()), bytes })
}

/// Hands the bytes of an input to `parse`. An error names the input.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> gridwright::Result<T>,
) -> anyhow::Result<T> {
    Ok(source(path)?.parse(&Resolver::default(), parse)?)
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in messages.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { STANDARD_INPUT.into() } else { path.display().to_string() }
}
