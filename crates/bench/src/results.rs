//! The runs of one or more folders, read back and checked against each other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

use crate::record::{FORMAT, Limits, Record, RunKey};

/// The file of a folder that holds its runs.
pub const RUNS_FILE: &str = "runs.jsonl";

/// How every line that a benchmark writes begins.
const OPENING: &[u8] = b"{\"schema\":";

/// Runs that can be compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The limits of every run.
    pub limits: Limits,
    /// In the order read. Each run appears once, unless its copies give conflicting answers.
    pub records: Vec<Record>,
}

/// Why runs cannot be read, or cannot be merged. A place is a file and a line.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum LoadError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{place}: not the record of a run: {cause}")]
    Malformed { place: String, cause: String },
    #[error("{place}: the run is stored in version {found} of the format, and this ktour reads version {FORMAT}")]
    Version { place: String, found: u32 },
    #[error("{place}: the run had limits of {found}, and cannot be mixed with runs that have {wanted}")]
    OtherLimits { place: String, found: Limits, wanted: Limits },
    #[error("{place}: the instance {name:?} is another problem than the one of that name in the other runs")]
    OtherProblem { place: String, name: String },
    #[error("{} has no {RUNS_FILE}, but folders in it have; to merge them, give {}", .0.display(), .0.join("*").display())]
    Nested(PathBuf),
    #[error("there are no finished runs")]
    Empty,
}

impl LoadError {
    /// The class of the error, as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Io { .. } => "io",
            Self::OtherLimits { .. } | Self::OtherProblem { .. } => "contradiction",
            Self::Malformed { .. } | Self::Version { .. } | Self::Nested(_) | Self::Empty => "bad-input",
        }
    }
}

/// Merges the runs of some folders.
pub fn load(dirs: &[PathBuf]) -> Result<Results, LoadError> {
    let mut merger = RunMerger::default();
    for dir in dirs {
        let path = if dir.is_file() { dir.clone() } else { dir.join(RUNS_FILE) };
        if !path.exists() && holds_shards(dir) {
            return Err(LoadError::Nested(dir.clone()));
        }
        let bytes = fs::read(&path).map_err(|cause| LoadError::Io { path: path.clone(), cause })?;
        merger.read(&path, &bytes)?;
    }
    Ok(Results { limits: merger.limits.ok_or(LoadError::Empty)?, records: merger.records })
}

/// Collects runs and drops duplicates. All must have the same limits, and the same problem for each name: those that
/// are set beforehand, or else those of the first run.
#[derive(Default)]
pub(crate) struct RunMerger {
    pub limits: Option<Limits>,
    pub digests: HashMap<String, String>,
    pub records: Vec<Record>,
    /// The places in `records` of the copies of each run.
    pub seen: HashMap<RunKey, Vec<usize>>,
}

impl RunMerger {
    /// Adds a file's runs, and gives its length without a last line that was cut short.
    pub fn read(&mut self, path: &Path, bytes: &[u8]) -> Result<usize, LoadError> {
        let mut length = 0;
        for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            if is_truncated(line) {
                break;
            }
            length += line.len();
            if !line.trim_ascii().is_empty() {
                let place = || format!("{}, line {}", path.display(), index + 1);
                self.add(parse(line, place)?, place)?;
            }
        }
        Ok(length)
    }

    fn add(&mut self, mut record: Record, place: impl Fn() -> String) -> Result<(), LoadError> {
        let wanted = *self.limits.get_or_insert(record.limits);
        if record.limits != wanted {
            return Err(LoadError::OtherLimits { place: place(), found: record.limits, wanted });
        }
        if *self.digests.entry(record.instance.clone()).or_insert_with(|| record.digest.clone()) != record.digest {
            return Err(LoadError::OtherProblem { place: place(), name: record.instance });
        }
        let copies = self.seen.entry(record.key()).or_default();
        let Some(&first) = copies.first() else {
            copies.push(self.records.len());
            self.records.push(record);
            return Ok(());
        };
        // The copy that is kept counts towards the experiments of both.
        record.planned.append(&mut self.records[first].planned);
        self.records[first].planned.clone_from(&record.planned);
        // A copy with an answer replaces one without, so that the order of the folders cannot hide an answer.
        if !has_answer(&self.records[first]) && has_answer(&record) {
            self.records[first] = record;
        } else if has_answer(&record) && copies.iter().all(|&copy| self.records[copy].status != record.status) {
            copies.push(self.records.len());
            self.records.push(record);
        } else if self.records[first].expected.is_none() {
            self.records[first].expected = record.expected;
        }
        Ok(())
    }
}

/// Whether this is the start of a record whose writer was killed. Any other text may be the user's, and is never cut.
fn is_truncated(line: &[u8]) -> bool {
    !line.ends_with(b"\n")
        && (line.starts_with(OPENING) || OPENING.starts_with(line))
        && serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err()
}

fn holds_shards(dir: &Path) -> bool {
    fs::read_dir(dir).is_ok_and(|entries| entries.flatten().any(|entry| entry.path().join(RUNS_FILE).is_file()))
}

/// Whether the run gave an answer, even one that was rejected.
fn has_answer(record: &Record) -> bool {
    record.status.is_solved() || record.rejected().is_some()
}

fn parse(line: &[u8], place: impl Fn() -> String) -> Result<Record, LoadError> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }
    let malformed = |cause: String| LoadError::Malformed { place: place(), cause };
    let unreadable = |error: serde_json::Error| malformed(error.to_string().replace(" at line 1 column", " at column"));
    let line = line.trim_ascii();
    let found = serde_json::from_slice::<Versioned>(line).map_err(unreadable)?.schema;
    if found != FORMAT {
        return Err(LoadError::Version { place: place(), found });
    }
    let record: Record = serde_json::from_slice(line).map_err(unreadable)?;
    if record.seconds < 0.0 || record.limits.timeout < 0.0 {
        return Err(malformed("a time is negative".into()));
    }
    Ok(record)
}
