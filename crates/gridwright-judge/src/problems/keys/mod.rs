//! The keys problem: several buildings, each with the keys held on arrival.

mod generate;
mod mistakes;
mod model;
#[cfg(test)]
mod tests;

use gridwright::judge::Problem;

use super::board::{Board, parts, spans};
use super::{Case, Edit, Size, edits, joined, numbers};
use crate::process::Limits;

const FLOOR: u8 = b'.';
const WALL: u8 = b'*';
const DOCUMENT: u8 = b'$';

#[derive(Clone, Debug, PartialEq)]
pub struct Keys(Vec<Building>);

#[derive(Clone, Debug, PartialEq)]
struct Building {
    plan: Board,
    held: Vec<u8>,
}

impl Building {
    fn text(&self) -> String {
        let rows = joined(self.plan.rows().map(String::from_utf8_lossy), "\n");
        let held =
            if self.held.is_empty() { "0".into() } else { String::from_utf8_lossy(&self.held) };
        format!("{} {}\n{rows}\n{held}\n", self.plan.height, self.plan.width)
    }

    fn edits(&self) -> impl Iterator<Item = Edit<Self>> {
        let held = self.held.len();
        let lost_keys = std::iter::once(0..held).chain(spans(held, 1));
        let fills = self.plan.blocks().into_iter().flat_map(|it| [(it.clone(), WALL), (it, FLOOR)]);
        edits(self.plan.bands(), |it: &mut Self, band| it.plan = it.plan.without(band))
            .chain(edits(lost_keys, |it: &mut Self, gone| _ = it.held.drain(gone.clone())))
            .chain(edits(fills, |it: &mut Self, (area, value)| it.plan.fill(area, *value)))
    }
}

impl Keys {
    fn symbols(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flat_map(|it| it.plan.cells.iter().chain(&it.held)).copied()
    }

    /// Exchanges two letters, on keys and doors alike.
    fn swap_letters(&mut self, one: u8, other: u8) {
        let symbols = self.0.iter_mut().flat_map(|it| it.plan.cells.iter_mut().chain(&mut it.held));
        for symbol in symbols.filter(|it| [one, other].contains(&it.to_ascii_lowercase())) {
            *symbol ^= one ^ other;
        }
    }
}

impl Case for Keys {
    const PROBLEM: Problem = Problem::Keys;
    const LIMITS: Limits = Limits::new(1, 256);

    fn text(&self) -> String {
        format!("{}\n{}", self.0.len(), joined(self.0.iter().map(Building::text), ""))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let buildings = (0..lines.next()?.parse::<usize>().ok()?).map(|_| {
            let [height, width] = numbers(lines.next()?)?[..] else { return None };
            let rows = lines.by_ref().take(height);
            let cells = rows.flat_map(str::bytes).filter(u8::is_ascii_graphic).collect();
            let held = lines.next()?.bytes().filter(u8::is_ascii_lowercase).collect();
            Some(Building { plan: Board::from_cells(width, height, cells)?, held })
        });
        buildings.collect::<Option<_>>().map(Self)
    }

    fn size(&self) -> Size {
        let clutter = self.symbols().map(|symbol| match symbol {
            WALL => 0,
            FLOOR => 1,
            DOCUMENT => 2,
            letter => 3 + usize::from(letter.to_ascii_lowercase() - b'a'),
        });
        Size { cells: self.0.iter().map(|it| it.plan.cells.len()).sum(), clutter: clutter.sum() }
    }

    fn edits(&self) -> impl Iterator<Item = Edit<Self>> {
        // With many buildings, dropping some comes first.
        let buildings = self.0.iter().enumerate().take(4);
        let inner = buildings.flat_map(|(index, it)| it.edits().map(move |edit| (index, edit)));
        let is_used = |letter: &u8| self.symbols().any(|it| it.eq_ignore_ascii_case(letter));
        let (used, unused): (Vec<u8>, Vec<u8>) = (b'a'..=b'z').partition(is_used);
        let renamings = used.into_iter().rev().zip(unused);
        edits(parts(self.0.len()), |Self(all), gone| _ = all.drain(gone.clone()))
            .chain(edits(inner, |Self(all), (index, edit)| all[*index] = edit(&all[*index])))
            .chain(edits(renamings, |it: &mut Self, &(one, other)| it.swap_letters(one, other)))
    }
}
