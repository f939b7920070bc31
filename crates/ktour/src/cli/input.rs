//! Files and standard input as text, with the name that errors call them by.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ktour_formats::{ReadError, text};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// For an input that is too large to hold.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}

pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    if is_stdin(path) { text::read(io::stdin().lock(), limit) } else { text::read_file(path, limit) }
}
