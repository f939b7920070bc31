//! Files and standard input as text, with the name that errors call them by.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::Path;

use ktour_formats::{Judge, Judged, ReadError, text};
use ktour_stop::Stop;

use super::progress::{Metered, RESCANNING, SCANNING};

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

/// Reads and judges a tour of any size. A regular file may be read twice.
pub fn judge(path: &Path, judge: &Judge, reports: &Stop) -> Result<Judged, ReadError> {
    if is_stdin(path) {
        // A spinner would overwrite what is being typed.
        let stage = if io::stdin().is_terminal() { "" } else { SCANNING };
        return judge.judge(|| Ok(Metered::new(io::stdin().lock(), reports, stage, None)), None);
    }
    let (file, mut again) = (File::open(path)?, false);
    let size = Some(file.metadata()?).filter(|about| about.is_file()).map(|about| about.len());
    let open = || {
        let stage = if std::mem::replace(&mut again, true) { (&file).rewind().map(|()| RESCANNING)? } else { SCANNING };
        Ok(Metered::new(&file, reports, if file.is_terminal() { "" } else { stage }, size))
    };
    judge.judge(open, size)
}

pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    if is_stdin(path) { text::read(io::stdin().lock(), limit) } else { text::read_file(path, limit) }
}
