//! A temporary file that another program can open.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::TempPath;

/// Where `/proc` allows, the file has no name in any folder, so it disappears however this process ends.
pub(crate) struct Scratch {
    file: File,
    path: String,
    /// Elsewhere it has a name, which is removed when this is dropped.
    _name: Option<TempPath>,
}

impl Scratch {
    pub fn new(suffix: &str) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Ok(own) = std::fs::read_link("/proc/self") {
            let file = tempfile::tempfile()?;
            let path = format!("/proc/{}/fd/{}", own.display(), std::os::fd::AsRawFd::as_raw_fd(&file));
            if File::open(Path::new(&path)).is_ok() {
                return Ok(Self { file, path, _name: None });
            }
        }
        let (file, name) = tempfile::Builder::new().prefix("ktour-").suffix(suffix).tempfile()?.into_parts();
        let path = Path::to_str(&name).ok_or_else(|| io::Error::other("its path is not UTF-8"))?.into();
        Ok(Self { file, path, _name: Some(name) })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &str {
        &self.path
    }
}
