//! The `--picture` flag, which every command that has a result to draw shares.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridwright::render::{Form, Picture};

use super::OutputFile;
use crate::outcome::warn;

#[derive(clap::Args)]
pub struct PictureArg {
    /// Draw the result: FILE ends in .png, .svg, or .html for a page that replays it
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    picture: Option<PathBuf>,
}

impl PictureArg {
    /// Call it before the work starts: it refuses a file that cannot be written or is in `inputs`.
    pub fn open(&self, inputs: &[&Path]) -> anyhow::Result<PictureFile> {
        let target = match &self.picture {
            Some(path) => Some((path.clone(), Form::of(path)?, OutputFile::create(path, inputs)?)),
            None => None,
        };
        Ok(PictureFile { target, pictures: Vec::new(), results: 0 })
    }
}

/// Gathers the pictures of a command's results. Without `--picture` it does nothing.
pub struct PictureFile {
    target: Option<(PathBuf, Form, OutputFile)>,
    pictures: Vec<Picture>,
    results: usize,
}

impl PictureFile {
    /// Whether the next result would be drawn.
    pub fn wanted(&self) -> bool {
        self.target.is_some() && self.pictures.len() < Picture::MAX_SIDE_BY_SIDE
    }

    /// Refuses to go on if the picture would replace one of these further inputs.
    pub fn spare(&mut self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        if let (Some((path, _, file)), [_, ..]) = (&mut self.target, inputs) {
            *file = OutputFile::create(path, &Vec::from_iter(inputs.iter().map(PathBuf::as_path)))?;
        }
        Ok(())
    }

    /// Counts a result, and calls `draw` if it is to be shown.
    pub fn add(&mut self, draw: impl FnOnce() -> anyhow::Result<Picture>) -> anyhow::Result<()> {
        if self.wanted() {
            self.pictures.push(draw()?);
        }
        self.results += 1;
        Ok(())
    }

    /// Saves the results, side by side if there are several.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let Some((path, form, mut file)) = self.target else { return Ok(()) };
        let (shown, results) = (self.pictures.len(), self.results);
        let part = if shown < results { format!("The first {shown} of ") } else { String::new() };
        let picture = match results {
            0 => {
                warn(&format!("there is nothing to draw, so {} was not written", path.display()));
                return Ok(());
            }
            1 => self.pictures.remove(0),
            _ => Picture::side_by_side(self.pictures).titled(format!("{part}{results} results")),
        };
        file.write_all(&picture.to_bytes(form))?;
        file.finish()
    }
}
