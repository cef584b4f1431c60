//! Writing fields as `.npy` or `.csv`, a band at a time, so that memory does not grow with the file.

use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use gridwright::route::Field;
use gridwright::schema::Number;

use crate::io::OutputFile;

/// Few enough to stay in the processor's cache on their way to the file. Bands end on multiples of
/// this within the file, which lets the system cache them in large pages.
const BAND_BYTES: u64 = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Dtype {
    /// Infinity where there is no route
    Float64,
    /// Half the size; 4294967295 where there is no route. Costs must be whole and below that
    Uint32,
}

impl Dtype {
    fn bytes(self) -> u64 {
        if self == Self::Uint32 { 4 } else { 8 }
    }
}

pub struct TableFile {
    name: String,
    file: Mutex<OutputFile>,
    /// None for a `.csv`.
    header_bytes: Option<u64>,
    dtype: Dtype,
}

/// One thread's room for the costs on their way to the file.
#[derive(Default)]
pub struct Band {
    reals: Vec<f64>,
    wholes: Vec<u32>,
}

impl TableFile {
    pub fn create(
        path: &Path,
        inputs: &[&Path],
        shape: &[usize],
        dtype: Dtype,
    ) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let header = ends_in("npy").then(|| npy_header(shape, dtype));
        if header.is_none() {
            ensure!(ends_in("csv"), "{name}: --out writes a file that ends in .npy or .csv");
            let advice = "write --each and --by-heading to .npy";
            ensure!(shape.len() == 2, "{name}: a .csv holds one plain field; {advice}");
        }
        let header_bytes = header.as_ref().map(|header| header.len() as u64);
        let mut file = OutputFile::create(path, inputs)?;
        #[cfg(target_os = "linux")]
        if let Some(header_bytes) = header_bytes {
            let costs: u64 = shape.iter().map(|&length| length as u64).product();
            file.reserve(header_bytes + costs * dtype.bytes())?;
        }
        file.write_all(&header.unwrap_or_default())?;
        Ok(Self { name, file: Mutex::new(file), header_bytes, dtype })
    }

    /// Writes the field that has this index on the leading axis. Threads may come in any order.
    pub fn write(&self, index: usize, field: &Field, band: &mut Band) -> anyhow::Result<()> {
        let Some(header_bytes) = self.header_bytes else { return self.write_csv(field, band) };
        let (mut first, cost_bytes) = (0, self.dtype.bytes());
        while first < field.len() {
            let place =
                header_bytes + (index as u64 * field.len() as u64 + first as u64) * cost_bytes;
            let room = ((BAND_BYTES - place % BAND_BYTES) / cost_bytes) as usize;
            let bytes = self.fill(band, field, first, room.min(field.len() - first))?;
            let mut file = self.lock();
            file.seek(SeekFrom::Start(place))?;
            file.write_all(bytes)?;
            first += room;
        }
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.file.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
    }

    fn write_csv(&self, field: &Field, band: &mut Band) -> anyhow::Result<()> {
        let width = field.width() as usize;
        let mut line = Vec::new();
        for first in (0..field.len()).step_by(width) {
            self.fill(band, field, first, width)?;
            line.clear();
            // Only the band of the chosen type is ever filled.
            let wholes = band.wholes.iter().map(|&cost| cost.into());
            for cost in band.reals.iter().copied().chain(wholes) {
                if cost.is_finite() {
                    serde_json::to_writer(&mut line, &Number(cost))?;
                } else {
                    line.extend(b"inf");
                }
                line.push(b',');
            }
            line.pop();
            line.push(b'\n');
            self.lock().write_all(&line)?;
        }
        Ok(())
    }

    /// Copies `count` costs into the band, and gives their bytes.
    fn fill<'a>(
        &self,
        band: &'a mut Band,
        field: &Field,
        first: usize,
        count: usize,
    ) -> anyhow::Result<&'a [u8]> {
        if self.dtype == Dtype::Uint32 {
            band.wholes.resize(count, 0);
            field.copy_to_u32(first, &mut band.wholes).with_context(|| self.name.clone())?;
            Ok(bytemuck::cast_slice(&band.wholes))
        } else {
            band.reals.resize(count, 0.0);
            field.copy_to_f64(first, &mut band.reals);
            Ok(bytemuck::cast_slice(&band.reals))
        }
    }

    fn lock(&self) -> MutexGuard<'_, OutputFile> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Version 1.0 of the format: a magic string, a length, and a dictionary padded to 64 bytes.
fn npy_header(shape: &[usize], dtype: Dtype) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let kind = if dtype == Dtype::Uint32 { "u4" } else { "f8" };
    let shape = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let entries =
        format!("{{'descr': '{order}{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    let before = MAGIC.len() + 2;
    let length = (before + entries.len() + 1).next_multiple_of(64) - before;
    let padded = format!("{entries:0$}\n", length - 1);
    [MAGIC, &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
}
