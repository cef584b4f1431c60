//! The files that a field fills: its costs, its flow, and its nearest goals.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use gridwright::route::{Field, Flow};

use crate::routing::{Dtype, OutArgs, TableFile};

#[derive(clap::Args)]
pub struct TableArgs {
    #[command(flatten)]
    costs: OutArgs,

    /// Write the direction of each cell's next move, clockwise from N; -1 is none, and -2 a link
    #[arg(long, value_name = "F.npy", conflicts_with = "from")]
    flow: Option<PathBuf>,

    /// Write the index of the goal that each cell leads to; -1 is none
    #[arg(long, value_name = "F.npy", conflicts_with = "from")]
    nearest: Option<PathBuf>,
}

pub struct Tables {
    costs: Option<TableFile>,
    dtype: Dtype,
    directions: Option<TableFile>,
    nearest: Option<TableFile>,
}

/// One thread's room for the costs on their way to the file.
#[derive(Default)]
pub struct Band {
    reals: Vec<f64>,
    wholes: Vec<u32>,
}

impl TableArgs {
    pub fn create(&self, inputs: &[&Path], shape: &[usize]) -> anyhow::Result<Tables> {
        let costs = self.costs.create(inputs, shape)?;
        let directions = TableFile::create::<i8>(self.flow.as_deref(), inputs, shape)?;
        let nearest = TableFile::create::<i32>(self.nearest.as_deref(), inputs, shape)?;
        for (flags, first, second) in [
            ("--out and --flow", &costs, &directions),
            ("--out and --nearest", &costs, &nearest),
            ("--flow and --nearest", &directions, &nearest),
        ] {
            let collide = matches!((first, second), (Some(a), Some(b)) if a.collides_with(b));
            ensure!(!collide, "{flags} name the same file; give each its own");
        }
        Ok(Tables { costs, dtype: self.costs.dtype, directions, nearest })
    }
}

impl Tables {
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    pub fn has_flow(&self) -> bool {
        self.directions.is_some() || self.nearest.is_some()
    }

    /// Writes the field that has this index on the leading axis.
    pub fn write_costs(&self, index: usize, field: &Field, band: &mut Band) -> anyhow::Result<()> {
        let Some(table) = &self.costs else { return Ok(()) };
        if self.dtype == Dtype::Uint32 {
            let fill = |first, part: &mut _| field.copy_to_u32(first, part);
            return table.write_in_bands(index, field.len(), &mut band.wholes, fill);
        }
        table.write_in_bands(index, field.len(), &mut band.reals, |first, part| {
            field.copy_to_f64(first, part);
            Ok(())
        })
    }

    pub fn write_flow(&self, index: usize, flow: &Flow) -> anyhow::Result<()> {
        self.directions.iter().try_for_each(|table| table.write(index, flow.directions()))?;
        self.nearest.iter().try_for_each(|table| table.write(index, flow.nearest()))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let tables = [self.costs, self.directions, self.nearest];
        tables.into_iter().flatten().try_for_each(TableFile::finish)
    }
}
