//! `--picture`, on every command. The page's script is tested in `browser-tests/`.

mod files;
mod results;
mod still;
mod trips;
