//! Where files come from, and what one reading learns besides its result.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Error, IS_WASM, Result};

const MAX_FILE_BYTES: u64 = if IS_WASM { 250_000_000 } else { 1_000_000_000 };

/// Gives readers the bytes at a path. The default is the disk.
///
/// A linked file is asked for by its name, joined to the folder of the file that names it.
///
/// ```
/// use gridwright::formats::{MapReader, Resolver};
///
/// let memory = Resolver::new(|path| match path.to_str() {
///     Some("maps/hall.txt") => Ok(b"S.E".to_vec()),
///     _ => Err(std::io::ErrorKind::NotFound.into()),
/// });
/// let map = MapReader::new().resolver(memory).load("maps/hall.txt")?;
/// assert_eq!(map.grid().width(), 3);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Resolver(Option<Arc<Fetch>>);

type Fetch = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

// Readers keep nothing between calls, so a panic in `Fetch` leaves nothing of theirs half done.
impl UnwindSafe for Resolver {}
impl RefUnwindSafe for Resolver {}

impl Resolver {
    /// Takes every file from `fetch`, and none from the disk.
    pub fn new(fetch: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(fetch)))
    }

    /// The whole file, of up to 1,000,000,000 bytes, or a quarter of that on WebAssembly. On the
    /// disk it may be a pipe. Errors name it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = path.as_ref();
        let Some(fetch) = &self.0 else { return read_file(path) };
        let bytes = fetch(path).map_err(|error| Error::io(path, &error))?;
        require_within_limit(path, bytes.len() as u64).map(|()| bytes)
    }
}

impl fmt::Debug for Resolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Resolver(custom)" } else { "Resolver(disk)" })
    }
}

/// Reads from the disk.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Error::io(path, &error);
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    require_within_limit(path, length)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    require_within_limit(path, bytes.len() as u64).map(|()| bytes)
}

fn require_within_limit(path: &Path, length: u64) -> Result<()> {
    if length > MAX_FILE_BYTES {
        let cause = format!("the file is over the limit of {MAX_FILE_BYTES} bytes");
        return Err(Error::too_large(cause).in_file(path.display()));
    }
    Ok(())
}

/// The reading of one file: it opens the files that this one names, and takes notes.
#[derive(Default)]
pub(super) struct Reading {
    resolver: Resolver,
    linked_files: Distinct<PathBuf>,
    warnings: Distinct<String>,
    advice: RefCell<Vec<Error>>,
}

/// What a reading noted, in order and without repeats.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub(super) linked_files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
    /// The same warnings, with the options that they name kept as data.
    #[cfg_attr(not(feature = "schema"), expect(dead_code))]
    pub(super) doubts: Vec<Error>,
}

#[cfg_attr(not(feature = "editors"), allow(dead_code))]
impl Reading {
    pub(super) fn new(resolver: &Resolver) -> Self {
        Self { resolver: resolver.clone(), ..Self::default() }
    }

    /// Reads a file that the caller named beside the main one.
    pub(super) fn read_given(&self, path: &Path) -> Result<Vec<u8>> {
        self.link(path);
        self.resolver.read(path)
    }

    /// Reads a file that another file names. A pipe or a device, which might never end, is refused.
    pub(super) fn read_linked(&self, path: &Path) -> Result<Vec<u8>> {
        if self.resolver.0.is_none() && path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Error::invalid("this is not an ordinary file").in_file(path.display()));
        }
        self.read_given(path)
    }

    /// Notes a file that is named, even if it is never read, so that nothing is written over it.
    pub(super) fn link(&self, path: &Path) {
        self.linked_files.add(path.to_owned());
    }

    pub(super) fn warn(&self, warning: impl Into<String>) {
        self.warnings.add(warning.into());
    }

    /// Gives a warning that names an option, which each binding spells its own way.
    pub(super) fn advise(&self, advice: Error) {
        self.advice.borrow_mut().push(advice);
    }

    pub(super) fn finish(self) -> Notes {
        let warnings = self.warnings.in_order.into_inner().into_iter().map(Error::invalid);
        let doubts: Vec<_> = warnings.chain(self.advice.into_inner()).collect();
        Notes {
            linked_files: self.linked_files.in_order.into_inner(),
            warnings: doubts.iter().map(Error::to_string).collect(),
            doubts,
        }
    }
}

#[derive(Default)]
struct Distinct<T> {
    in_order: RefCell<Vec<T>>,
    seen: RefCell<BTreeSet<T>>,
}

impl<T: Clone + Ord> Distinct<T> {
    fn add(&self, item: T) {
        if self.seen.borrow_mut().insert(item.clone()) {
            self.in_order.borrow_mut().push(item);
        }
    }
}
