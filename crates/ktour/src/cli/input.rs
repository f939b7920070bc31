//! Files and standard input, and the words in which the program reports on them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use ktour::host::{Stop, TOUR_LIMIT, read_text, read_text_file};
pub use ktour::host::{flag, spell, with_flags};
use ktour::io::{ReadError, TourReader, Verdict};

use super::progress::{Metered, SCANNING};
use ktour_bench::Instance;

use super::process::remark;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// Opens an input that may be too large to hold.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}

/// Reads an input as text of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    if is_stdin(path) { read_text(io::stdin().lock(), limit) } else { read_text_file(path, limit) }
}

/// The value of a flag that takes text, or `@FILE` for the text of a file.
pub fn text_or_file(value: &str) -> Result<String, String> {
    if value.contains(['.', '/']) && Path::new(value).is_file() {
        return Err(format!("to read the squares from that file, write @{value}"));
    }
    let Some(path) = value.strip_prefix('@').map(Path::new) else { return Ok(value.into()) };
    read(path, TOUR_LIMIT).map_err(|error| format!("{}: {}", name(path), with_flags(&error.message())))
}

/// Verifies a tour of any size, and reports the bytes read to `reports`.
pub fn verify(path: &Path, reader: &TourReader, reports: &Stop) -> Result<Verdict, ReadError> {
    // A spinner would overwrite what is being typed.
    let stage = |is_typed: bool| if is_typed { "" } else { SCANNING };
    if is_stdin(path) {
        return reader.verify(Metered::new(io::stdin().lock(), reports, stage(io::stdin().is_terminal()), None));
    }
    let file = &File::open(path)?;
    let size = Some(file.metadata()?).filter(|about| about.is_file()).map(|about| about.len());
    let metered = Metered::new(file, reports, stage(file.is_terminal()), size);
    match size {
        Some(size) => reader.verify_seekable(metered, size),
        None => reader.verify(metered),
    }
}

/// Prints the notes on how a set's files were read. The files are alike, so each note is printed once.
pub fn remark_on_set(instances: &[Instance]) {
    let mut said = HashSet::new();
    for (name, note) in instances.iter().flat_map(Instance::notes).filter(|(_, note)| said.insert(*note)) {
        remark(format_args!("note: {}: {}", name.escape_debug(), with_flags(note)));
    }
}
