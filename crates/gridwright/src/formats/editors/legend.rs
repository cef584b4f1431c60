//! Text levels that a legend gives a meaning: each character is a tile, and each level a sheet.

use std::collections::HashMap;
use std::path::Path;

use super::document::{Document, Editor, InText, Layer, Look, Patch, Sheet, Stamp};
use super::quota::Quota;
use super::stem;
use crate::{Error, Result};

/// `is_cell` says which kinds of white space are cells. The others may end a row, or indent a level.
pub(super) fn read(
    text: &str,
    path: &Path,
    is_cell: impl Fn(char) -> bool,
    quota: &Quota,
) -> Result<Document> {
    let is_padding = |c: char| c.is_whitespace() && !is_cell(c);
    let lines = (1..).zip(text.lines().map(|line| line.trim_end_matches(is_padding)));
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let (mut looks, mut stamps, mut sheets) = (Vec::new(), HashMap::new(), Vec::new());
    let mut stamp = |c: char| {
        *stamps.entry(c).or_insert_with(|| {
            looks.push(Look { character: c.into(), ..Look::default() });
            Stamp::new(looks.len() - 1, 0)
        })
    };
    let levels = lines.chunk_by(|above, below| above.0 + 1 == below.0);
    for rows in levels.filter_map(without_stray_spaces) {
        let indents =
            rows.iter().map(|(_, row)| row.chars().take_while(|&c| is_padding(c)).count());
        let indent = indents.min().unwrap_or_default();
        let patch = |(y, (_, row)): (usize, &(usize, &str))| {
            let tiles: Vec<Stamp> = row.chars().skip(indent).map(&mut stamp).collect();
            Patch { corner: [0.0, y as f64], width: tiles.len(), tiles }
        };
        let patches: Vec<Patch> = rows.iter().enumerate().map(patch).collect();
        quota.tiles(patches.iter().map(|row| row.width as u64).sum())?;
        let width = patches.iter().map(|row| row.width).max().unwrap_or_default();
        let inner = rows.get(1..rows.len() - 1).unwrap_or_default();
        let blank_line = inner.iter().find(|(_, row)| row.trim().is_empty()).map(|row| row.0);
        sheets.push(Sheet {
            name: (sheets.len() + 1).to_string(),
            world: None,
            is_placed: false,
            depth: 0,
            corner: [0.0; 2],
            size: [width as f64, rows.len() as f64],
            layers: Ok(vec![Layer { cell: [1.0; 2], patches, ..Layer::default() }]),
            in_text: Some(InText {
                file: stem(path),
                line: rows[0].0,
                column: indent + 1,
                blank_line,
            }),
        });
    }
    if sheets.is_empty() {
        return Err(Error::invalid("the level is empty"));
    }
    Ok(Document { editor: Editor::Text, is_isometric: false, cell: [1.0; 2], looks, sheets })
}

/// A line of spaces above or below a level is one of its rows only if it is as long as one.
fn without_stray_spaces<'a, 'b>(rows: &'a [(usize, &'b str)]) -> Option<&'a [(usize, &'b str)]> {
    let drawn = rows.iter().filter(|(_, row)| !row.trim().is_empty());
    let shortest = drawn.map(|(_, row)| row.chars().count()).min()?;
    let is_row = |(_, row): &(usize, &str)| row.chars().count() >= shortest;
    Some(&rows[rows.iter().position(is_row)?..=rows.iter().rposition(is_row)?])
}
