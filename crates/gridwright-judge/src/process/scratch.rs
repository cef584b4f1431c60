//! A temporary folder that goes away however the command ends.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;

use super::OnInterrupt;

pub struct Scratch {
    path: PathBuf,
    _remove: OnInterrupt,
}

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        // The folder is made while the slot is locked, so an interrupt never misses it.
        let slot = Arc::new(Mutex::new(None::<PathBuf>));
        let shared = Arc::clone(&slot);
        let _remove = OnInterrupt::run(move || {
            let slot = shared.lock().unwrap_or_else(PoisonError::into_inner);
            slot.iter().for_each(|path| remove(path));
            // The process is about to exit, and must not make the folder before it does.
            std::mem::forget(slot);
        });
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::Builder::new().prefix("gridwright-").tempdir();
        let folder = folder.context("no temporary folder can be made; check TMPDIR")?;
        let path = slot.insert(folder.keep()).clone();
        Ok(Self { path, _remove })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a new file, even if a solution has left something else under that name.
    pub fn write(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        let path = self.path.join(name);
        let _ = std::fs::remove_file(&path);
        std::fs::write(&path, text)
            .with_context(|| format!("{}: cannot be written", path.display()))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn remove(path: &Path) {
    // After an interrupt the main thread may still add a file while the folder is being emptied.
    let _ = (0..5).any(|_| std::fs::remove_dir_all(path).is_ok());
}
