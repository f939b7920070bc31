//! The temporary file that a result is written to, before it is renamed over its destination.
//!
//! There is at most one. It is kept in a global slot, so that the Ctrl-C handler can remove it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

/// Creates an empty draft beside `path`, with the permissions of any new file.
pub fn create(path: &Path) -> io::Result<File> {
    let mut slot = lock();
    let folder = path.parent().unwrap_or(path);
    let made = tempfile::Builder::new().prefix(".ktour-").make_in(folder, |draft| File::create_new(draft))?;
    let (file, draft) = made.into_parts();
    *slot = Some(draft);
    Ok(file)
}

/// The slot. No other thread can create or rename a draft while the guard is held.
pub fn lock() -> MutexGuard<'static, Option<TempPath>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the draft, and keeps the slot [locked](lock).
pub fn discard() -> MutexGuard<'static, Option<TempPath>> {
    let mut slot = lock();
    *slot = None;
    slot
}
