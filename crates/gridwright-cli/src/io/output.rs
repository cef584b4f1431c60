//! Output files that are whole or untouched.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use gridwright_judge::OnInterrupt;
use tempfile::NamedTempFile;

use super::is_standard_input;

/// A file that is written beside its destination, and takes its place on [`finish`](Self::finish).
///
/// Create it before the work starts, so that a folder that cannot be written is refused at once.
pub struct OutputFile {
    destination: PathBuf,
    draft: BufWriter<NamedTempFile>,
    _remove_draft: OnInterrupt,
}

impl OutputFile {
    /// Refuses a `path` that is one of `inputs`.
    pub fn create(path: &Path, inputs: &[&Path]) -> anyhow::Result<Self> {
        // Writing through a link keeps the link.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if inputs.iter().any(|input| real_path(input).is_ok_and(|input| input == destination)) {
            bail!("{}: this is also an input; choose another name for the output", path.display());
        }
        let existing = destination.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            bail!("{}: this exists and is not an ordinary file", path.display());
        }
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(existing.map_or_else(
            || std::os::unix::fs::PermissionsExt::from_mode(0o666),
            |existing| existing.permissions(),
        ));
        let draft = builder
            .prefix(".gridwright-")
            .tempfile_in(folder.unwrap_or(Path::new(".")))
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(|| format!("{}: its folder cannot be written to", path.display()))?;
        let draft_path = draft.path().to_owned();
        let _remove_draft = OnInterrupt::run(move || drop(std::fs::remove_file(draft_path)));
        Ok(Self { destination, draft: BufWriter::with_capacity(1 << 16, draft), _remove_draft })
    }

    /// Claims room for a file of this length, so that a disk too small for it is found out before
    /// the work. Writing to claimed room is also faster.
    #[cfg(target_os = "linux")]
    pub fn reserve(&self, bytes: u64) -> anyhow::Result<()> {
        use indicatif::DecimalBytes;
        use rustix::fs::{FallocateFlags, fallocate, fstatvfs};

        let file = self.draft.get_ref();
        // Some file systems give no size.
        let disk = fstatvfs(file).ok().filter(|disk| disk.f_blocks > 0);
        let free = disk.map_or(u64::MAX, |disk| disk.f_bfree.saturating_mul(disk.f_frsize));
        if bytes > free {
            let (name, needed, free) =
                (self.destination.display(), DecimalBytes(bytes), DecimalBytes(free));
            bail!(
                "{name}: cannot be written: it would take {needed}, and the disk has {free} free"
            );
        }
        // If this is refused or not supported, writing still works or says why not.
        let _ = fallocate(file, FallocateFlags::KEEP_SIZE, 0, bytes);
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let Self { destination, draft, _remove_draft } = self;
        draft
            .into_inner()
            .map_err(io::IntoInnerError::into_error)
            .and_then(|draft| draft.persist(&destination).map_err(|failure| failure.error))
            .with_context(|| format!("{}: cannot be written", destination.display()))?;
        Ok(())
    }

    fn named(&self, error: &io::Error) -> io::Error {
        let name = self.destination.display();
        io::Error::new(error.kind(), format!("{name}: cannot be written: {}", error.kind()))
    }
}

/// Where the system tells, that of standard input is the file redirected to it.
fn real_path(input: &Path) -> io::Result<PathBuf> {
    if is_standard_input(input) { Path::new("/dev/stdin") } else { input }.canonicalize()
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes).map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush().map_err(|error| self.named(&error))
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.draft.seek(position).map_err(|error| self.named(&error))
    }
}
