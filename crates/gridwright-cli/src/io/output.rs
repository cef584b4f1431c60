//! Output files that are whole or untouched.

use std::fs::Metadata;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gridwright_judge::Cleanup;
use tempfile::NamedTempFile;

use super::is_standard_input;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that is written beside its destination, and takes its place on [`finish`](Self::finish).
///
/// Create it before the work starts, so that a folder that cannot be written is refused at once.
pub struct OutputFile {
    destination: PathBuf,
    draft: BufWriter<NamedTempFile>,
    _remove_draft: Cleanup,
}

impl OutputFile {
    /// Refuses a `path` that is read-only, or is one of `inputs` by any name.
    pub fn create(path: &Path, inputs: &[&Path]) -> anyhow::Result<Self> {
        let name = path.display();
        let destination =
            end_of_links(path).with_context(|| format!("{name}: cannot be written"))?;
        let existing = path.metadata().ok();
        if let Some(existing) = &existing {
            ensure!(
                !inputs.iter().any(|input| identity(file_behind(input)) == identity(path)),
                "{name}: this is also an input; choose another name for the output"
            );
            ensure!(existing.is_file(), "{name}: this exists and is not an ordinary file");
            ensure!(is_writable(path, existing), "{name}: this file is read-only");
        }
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
        let permissions = existing.map(|existing| existing.permissions());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(permissions.clone().unwrap_or(PermissionsExt::from_mode(0o666)));
        builder.prefix(".gridwright-").disable_cleanup(true);
        let made = Cleanup::after(|| {
            let draft = builder.tempfile_in(folder.unwrap_or(Path::new(".")))?;
            let path = draft.path().to_owned();
            Ok((draft, move || drop(std::fs::remove_file(path))))
        });
        let (draft, _remove_draft) = made
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(|| format!("{name}: its folder cannot be written to"))?;
        // The umask has narrowed them. Some file systems keep none, which is no reason to fail.
        let _ = permissions.map(|permissions| draft.as_file().set_permissions(permissions));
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
        let name = self.destination.display();
        let (needed, room) = (DecimalBytes(bytes), DecimalBytes(free));
        ensure!(
            bytes <= free,
            "{name}: cannot be written: it would take {needed}, and the disk has {room} free"
        );
        // If this is refused or not supported, writing still works or says why not.
        let _ = fallocate(file, FallocateFlags::KEEP_SIZE, 0, bytes);
        Ok(())
    }

    /// Whether the two would take the same place.
    pub fn collides_with(&self, other: &Self) -> bool {
        let folder = |file: &Self| file.draft.get_ref().path().parent().and_then(identity);
        self.destination.file_name() == other.destination.file_name()
            && folder(self) == folder(other)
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

/// Where a chain of symbolic links leads, even if no file is there yet. Writing there keeps them.
fn end_of_links(path: &Path) -> anyhow::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("its links go round in a circle")
}

/// Renaming over a file asks nothing of it, and the system lets root write to any.
#[cfg(unix)]
fn is_writable(path: &Path, file: &Metadata) -> bool {
    use rustix::fs::{Access, access};
    const OWNER_MAY_WRITE: u32 = 0o200;
    file.mode() & OWNER_MAY_WRITE != 0 && access(path, Access::WRITE_OK).is_ok()
}

#[cfg(not(unix))]
fn is_writable(_: &Path, file: &Metadata) -> bool {
    !file.permissions().readonly()
}

/// Where the system tells, standard input is the file redirected to it.
fn file_behind(input: &Path) -> &Path {
    if is_standard_input(input) { Path::new("/dev/stdin") } else { input }
}

/// What all the names of a file share.
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    #[cfg(unix)]
    return path.metadata().ok().map(|file| (file.dev(), file.ino()));
    #[cfg(not(unix))]
    path.canonicalize().ok()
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
