//! The temporary file that a result is written to, before it takes the place of its destination.
//!
//! On Linux a draft has no name until it is finished, so nothing is left of it however the program ends. Where the system
//! cannot do that, it is a hidden file. Such names are kept in a global list, so that the Ctrl-C handler
//! can remove them.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

static HIDDEN_NAMES: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

/// A draft of the file at `path`. Dropping it discards it.
pub struct Draft<'a> {
    pub file: File,
    path: &'a Path,
    hidden_name: Option<PathBuf>,
}

impl<'a> Draft<'a> {
    /// Creates an empty draft in the folder of `path`, with the permissions of any new file.
    pub fn create(path: &'a Path) -> io::Result<Self> {
        if let Some(file) = unnamed::create(folder(path)) {
            return Ok(Self { file, path, hidden_name: None });
        }
        let mut names = lock();
        let (file, name) = hidden().make_in(folder(path), |name| File::create_new(name))?.into_parts();
        let hidden_name = Some(name.to_path_buf());
        names.push(name);
        Ok(Self { file, path, hidden_name })
    }

    /// Puts all the drafts in place, or none if `is_wanted` no longer holds by then. They go to the disk first, so that a
    /// crash leaves each old file or the whole new one.
    pub fn finish(drafts: &[Self], is_wanted: impl Fn() -> bool) -> io::Result<()> {
        drafts.iter().try_for_each(|draft| draft.file.sync_all())?;
        let mut names = lock();
        if !is_wanted() {
            return Err(ErrorKind::Interrupted.into());
        }
        drafts.iter().try_for_each(|draft| draft.put_in_place(&mut names))
    }

    fn put_in_place(&self, names: &mut Vec<TempPath>) -> io::Result<()> {
        let name = match self.take_name(names) {
            Some(name) => name,
            None if self.hidden_name.is_some() => return Err(ErrorKind::Interrupted.into()),
            // A link cannot replace a file, so the draft then needs a name for the moment before it is renamed.
            None => match unnamed::link(&self.file, self.path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    hidden().make_in(folder(self.path), |name| unnamed::link(&self.file, name))?.into_temp_path()
                }
                linked => return linked,
            },
        };
        Ok(name.persist(self.path)?)
    }

    fn take_name(&self, names: &mut Vec<TempPath>) -> Option<TempPath> {
        names.extract_if(.., |name| Some(&**name) == self.hidden_name.as_deref()).next()
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        drop(self.take_name(&mut lock()));
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn hidden() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".ktour-");
    builder
}

/// The hidden names. No other thread can name a draft or put one in place while the guard is held.
fn lock() -> MutexGuard<'static, Vec<TempPath>> {
    HIDDEN_NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft that has a name, and keeps the list [locked](lock).
pub fn discard() -> MutexGuard<'static, Vec<TempPath>> {
    let mut names = lock();
    names.clear();
    names
}

/// Files without a name, as `O_TMPFILE` in open(2) describes them.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// It gives `None` if the file system has no such files, or if `/proc` is not there to link one from.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        descriptor(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io::{self, ErrorKind};
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
