//! Writing tables as `.npy` or `.csv`, a band at a time, so that memory does not grow with the file.

use std::collections::BTreeMap;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use gridwright::schema::Number;

use crate::io::OutputFile;

/// Few enough to stay in the processor's cache on their way to the file. Bands end on multiples of
/// this within the file, which lets the system cache them in large pages.
const BAND_BYTES: u64 = 1 << 18;

#[derive(clap::Args)]
pub struct OutArgs {
    /// Write the costs as .npy, or as .csv if they have only rows and columns
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// The type of the costs in --out
    #[arg(long, value_name = "TYPE", default_value = "float64")]
    #[arg(requires = "out", ignore_case = true)]
    pub dtype: Dtype,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Dtype {
    /// Infinity where there is no route
    Float64,
    /// Half the size; 4294967295 where there is no route. Costs must be whole and below that
    Uint32,
}

impl OutArgs {
    pub fn create(&self, inputs: &[&Path], shape: &[usize]) -> anyhow::Result<Option<TableFile>> {
        match self.dtype {
            Dtype::Float64 => TableFile::create::<f64>(self.out.as_deref(), inputs, shape),
            Dtype::Uint32 => TableFile::create::<u32>(self.out.as_deref(), inputs, shape),
        }
    }
}

/// A type of number that a table can hold.
pub trait Element: bytemuck::Pod + Into<f64> {
    /// NumPy's letter for its kind.
    const KIND: char = 'i';
}

impl Element for i8 {}
impl Element for i32 {}
impl Element for u32 {
    const KIND: char = 'u';
}
impl Element for f64 {
    const KIND: char = 'f';
}

/// A table whose parts threads may write in any order, all in the type that it was created for.
pub struct TableFile {
    pub name: String,
    /// None for a `.csv`.
    header_bytes: Option<u64>,
    width: usize,
    output: Mutex<Output>,
}

struct Output {
    file: OutputFile,
    /// Where the last band ended. Seeking empties the buffer, which small tables should share.
    position: Option<u64>,
    /// Lines of text have no known place, so those that come early wait here by their number.
    waiting: BTreeMap<usize, Vec<u8>>,
    lines_written: usize,
}

impl TableFile {
    /// Does nothing without a `path`.
    pub fn create<T: Element>(
        path: Option<&Path>,
        inputs: &[&Path],
        shape: &[usize],
    ) -> anyhow::Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let name = path.display().to_string();
        let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let header = ends_in("npy").then(|| npy_header::<T>(shape));
        if header.is_none() {
            ensure!(ends_in("csv"), "{name}: a table goes to a file that ends in .npy or .csv");
            let advice = "write --each and --by-heading to .npy";
            ensure!(shape.len() == 2, "{name}: a .csv holds one plain field; {advice}");
        }
        let header_bytes = header.as_ref().map(|header| header.len() as u64);
        let mut file = OutputFile::create(path, inputs)?;
        #[cfg(target_os = "linux")]
        if let Some(header_bytes) = header_bytes {
            let numbers: u64 = shape.iter().map(|&length| length as u64).product();
            file.reserve(header_bytes + numbers * size_of::<T>() as u64)?;
        }
        file.write_all(&header.unwrap_or_default())?;
        let output =
            Mutex::new(Output { file, position: None, waiting: BTreeMap::new(), lines_written: 0 });
        Ok(Some(Self { name, header_bytes, width: shape[shape.len() - 1], output }))
    }

    /// Whether the two would end up as one file.
    pub fn collides_with(&self, other: &Self) -> bool {
        self.lock().file.collides_with(&other.lock().file)
    }

    /// Writes the part with this `index`, of parts that are whole rows and equally long.
    pub fn write<T: Element>(&self, index: usize, part: &[T]) -> anyhow::Result<()> {
        self.write_in_bands(index, part.len(), &mut Vec::new(), |first, band| {
            band.copy_from_slice(&part[first..][..band.len()]);
            Ok(())
        })
    }

    /// As [`write`](Self::write), for a part that `fill` copies out from a given number onwards.
    pub fn write_in_bands<T: Element>(
        &self,
        index: usize,
        length: usize,
        band: &mut Vec<T>,
        fill: impl Fn(usize, &mut [T]) -> gridwright::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut first, size) = (0, size_of::<T>() as u64);
        while first < length {
            let number = index as u64 * length as u64 + first as u64;
            let place = self.header_bytes.map(|header_bytes| header_bytes + number * size);
            let room = place.map(|place| ((BAND_BYTES - place % BAND_BYTES) / size) as usize);
            band.resize(room.unwrap_or(self.width).min(length - first), T::zeroed());
            fill(first, band).with_context(|| self.name.clone())?;
            if let Some(place) = place {
                self.write_at(place, bytemuck::cast_slice(band))?;
            } else {
                self.write_line((number / self.width as u64) as usize, csv_line(band)?)?;
            }
            first += band.len();
        }
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.output.into_inner().unwrap_or_else(PoisonError::into_inner).file.finish()
    }

    fn write_at(&self, place: u64, bytes: &[u8]) -> anyhow::Result<()> {
        let Output { file, position, .. } = &mut *self.lock();
        if position.take() != Some(place) {
            file.seek(SeekFrom::Start(place))?;
        }
        file.write_all(bytes)?;
        *position = Some(place + bytes.len() as u64);
        Ok(())
    }

    fn write_line(&self, number: usize, line: Vec<u8>) -> anyhow::Result<()> {
        let Output { file, waiting, lines_written, .. } = &mut *self.lock();
        waiting.insert(number, line);
        while let Some(line) = waiting.remove(lines_written) {
            file.write_all(&line)?;
            *lines_written += 1;
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Output> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn csv_line<T: Element>(row: &[T]) -> anyhow::Result<Vec<u8>> {
    let mut line = Vec::new();
    for number in row.iter().map(|&number| Number(number.into())) {
        if number.0.is_finite() {
            serde_json::to_writer(&mut line, &number)?;
        } else {
            line.extend(b"inf");
        }
        line.push(b',');
    }
    line.pop();
    line.push(b'\n');
    Ok(line)
}

/// Version 1.0 of the format: a magic string, a length, and a dictionary padded to 64 bytes.
fn npy_header<T: Element>(shape: &[usize]) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let descr = format!("{order}{}{}", T::KIND, size_of::<T>());
    let shape = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let entries = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape}), }}");
    let before = MAGIC.len() + 2;
    let length = (before + entries.len() + 1).next_multiple_of(64) - before;
    let padded = format!("{entries:0$}\n", length - 1);
    [MAGIC, &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
}
