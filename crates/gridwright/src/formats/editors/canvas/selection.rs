//! The cells that each rule selects, for a form to point at while the rules are still being settled.

#![cfg(all(feature = "render", feature = "schema"))]

use std::collections::HashMap;
use std::ptr;

use serde::Serialize;

use super::sort;
use crate::formats::editors::document::{Document, Sheet};
use crate::formats::editors::quota::Quota;
use crate::formats::editors::rules::{Rule, RuleSet};
use crate::formats::editors::shape::Shape;
use crate::{Pos, Result};

/// Cells are numbered row by row, and each list is in order.
#[derive(Serialize)]
pub(crate) struct Selection {
    width: u32,
    height: u32,
    rules: Vec<Vec<u32>>,
    unruled: Vec<u32>,
}

impl Selection {
    pub(in crate::formats::editors) fn of(
        document: &Document,
        sheets: &[Sheet],
        rules: &RuleSet,
        quota: &Quota,
    ) -> Result<Self> {
        let (sorted, lattice) = sort(document, sheets, rules, quota)?;
        let [width, height] = lattice.within.map(|(_, end)| end);
        let mut by_rule = HashMap::<_, Vec<u32>>::new();
        let mut add = |rule: Option<&Rule>, shape: &Shape, anchor| {
            let cells = by_rule.entry(rule.map(ptr::from_ref)).or_default();
            let cover = |pos: Pos| cells.push(pos.y * width + pos.x);
            if rule.is_some_and(|rule| rule.roles.iter().all(|role| role.takes_one_cell())) {
                lattice.cell_at(anchor).into_iter().for_each(cover);
                return Ok(());
            }
            lattice.cover(shape, cover)
        };
        for sorted in sorted.iter().flatten() {
            for (corner, look, _) in sorted.layer.tiles(&document.looks) {
                let shape = Shape::square(corner, sorted.layer.cell);
                add(sorted.tiles[&look], &shape, shape.centre())?;
            }
            for (object, &rule) in sorted.layer.objects.iter().zip(&sorted.objects) {
                add(rule, &object.shape, object.anchor)?;
            }
        }
        let mut cells_of = |rule: Option<&Rule>| {
            let mut cells = by_rule.remove(&rule.map(ptr::from_ref)).unwrap_or_default();
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        let rules = rules.rules.iter().map(|rule| cells_of(Some(rule))).collect();
        Ok(Self { width, height, rules, unruled: cells_of(None) })
    }
}
