//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use ktour::host::{Content, write_buffered, write_gzip};
use pyo3::prelude::*;

use crate::keywords::convert;

/// Writes a file, which is compressed if its name ends in `.gz`. If `content` fails, an earlier file stays as it was.
pub fn write_file(path: &Path, content: Content<'_>) -> PyResult<()> {
    let write = |file: &mut File| match path.extension().is_some_and(|ending| ending == "gz") {
        true => write_gzip(file, content),
        false => write_buffered(file, content),
    };
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let written = match fs::metadata(path) {
        Ok(about) if !about.is_file() => File::create(path).and_then(|mut pipe| write(&mut pipe)),
        _ => (tempfile::Builder::new().prefix(".ktour-"))
            .make_in(target.parent().unwrap_or(path), |draft| File::create_new(draft))
            .and_then(|mut draft| write(draft.as_file_mut()).and_then(|()| Ok(draft.persist(&target).map(drop)?))),
    };
    Ok(written.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))?)
}

#[pyfunction]
pub fn save_bytes(path: &Bound<'_, PyAny>, content: &[u8]) -> PyResult<()> {
    let file = convert::<PathBuf>("path", path)?;
    path.py().detach(|| write_file(&file, Box::new(|out| out.write_all(content))))
}
