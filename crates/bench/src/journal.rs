//! A folder's `runs.jsonl`, open for appending by one benchmark at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::results::Merger;
use crate::{BenchError, RUNS_FILE, Record};

/// The lock is the kernel's, so it ends with the process however that ends.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Gives the runs so far to `merger`. Only once it accepts them is a torn last line cut off.
    pub fn open(folder: &Path, merger: &mut Merger) -> Result<Self, BenchError> {
        fs::create_dir_all(folder).map_err(BenchError::io("make the folder", folder))?;
        let path = folder.join(RUNS_FILE);
        let opened = File::options().read(true).append(true).create(true).open(&path);
        let mut file = opened.map_err(BenchError::io("write", &path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(BenchError::Busy(folder.into())),
            // Some cluster file systems have no locks. A run that is then recorded twice is still counted once.
            Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => {}
            Err(TryLockError::Error(cause)) => return Err(BenchError::io("lock", &path)(cause)),
        }
        let mut bytes = Vec::new();
        let read = file.metadata().and_then(|about| (&file).take(about.len()).read_to_end(&mut bytes));
        read.map_err(BenchError::io("read", &path))?;
        let whole = merger.read(&path, &bytes)?;
        let mended = match bytes.last() {
            _ if whole < bytes.len() => file.set_len(whole as u64),
            Some(b'\n') | None => Ok(()),
            Some(_) => file.write_all(b"\n"),
        };
        mended.map_err(BenchError::io("write", &path))?;
        Ok(Self { file, path })
    }

    /// Adds a line in one write, so that a kill can tear only the last.
    pub fn append(&mut self, record: &Record) -> Result<(), BenchError> {
        let line = serde_json::to_string(record).map_err(io::Error::from);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes())).map_err(BenchError::io("write", &self.path))
    }
}
