//! The runs of one or more folders, read back and checked against each other.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use serde::Deserialize;

use crate::{FORMAT, Limits, Record, Status};

/// The file of a folder that holds its runs.
pub const RUNS_FILE: &str = "runs.jsonl";

/// The code of a run whose tour the verifier rejected.
pub(crate) const BAD_TOUR: &str = "bad-tour";

/// Runs that can be compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The limits of every run.
    pub limits: Limits,
    /// In the order read. A run is here once, unless a copy of it is evidence of a conflict.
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
    #[error("there are no finished runs")]
    Empty,
}

/// Merges the runs of some folders.
pub fn load(dirs: &[PathBuf]) -> Result<Results, LoadError> {
    let mut merger = Merger::default();
    for dir in dirs {
        let path = if dir.is_file() { dir.clone() } else { dir.join(RUNS_FILE) };
        let bytes = fs::read(&path).map_err(|cause| LoadError::Io { path: path.clone(), cause })?;
        merger.read(&path, &bytes)?;
    }
    Ok(Results { limits: merger.limits.ok_or(LoadError::Empty)?, records: merger.records })
}

/// Gathers runs. The limits and the problems are those first met, unless they are set beforehand.
#[derive(Default)]
pub(crate) struct Merger {
    pub limits: Option<Limits>,
    pub digests: HashMap<String, String>,
    pub records: Vec<Record>,
    pub seen: HashMap<(String, crate::Config, u64), Vec<usize>>,
}

impl Merger {
    /// Adds a file's runs, and gives its length without a torn last line.
    pub fn read(&mut self, path: &Path, bytes: &[u8]) -> Result<usize, LoadError> {
        let mut length = 0;
        for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            if !line.ends_with(b"\n") && serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err() {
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

    fn add(&mut self, record: Record, place: impl Fn() -> String) -> Result<(), LoadError> {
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
        // An answer takes the place of no answer, so that the order of the folders hides none.
        if !is_claim(&self.records[first]) && is_claim(&record) {
            self.records[first] = record;
        } else if is_claim(&record) && copies.iter().all(|&copy| self.records[copy].status != record.status) {
            copies.push(self.records.len());
            self.records.push(record);
        } else if self.records[first].expected.is_none() {
            self.records[first].expected = record.expected;
        }
        Ok(())
    }
}

fn is_claim(record: &Record) -> bool {
    record.status.is_solved() || record.code.as_deref() == Some(BAD_TOUR)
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

/// Evidence of a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The instance's name.
    pub instance: String,
    /// Who says what.
    pub detail: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.instance, self.detail)
    }
}

impl Results {
    /// One conflict for each instance on which runs disagree with each other, the manifest or the verifier.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut instances = BTreeMap::<_, Vec<_>>::new();
        for record in &self.records {
            instances.entry(&record.instance).or_default().push(record);
        }
        let conflict =
            |(name, runs): (&String, Vec<_>)| Some(Conflict { instance: name.clone(), detail: dispute(&runs)? });
        instances.into_iter().filter_map(conflict).collect()
    }
}

fn dispute(runs: &[&Record]) -> Option<String> {
    let who = |run: &Record| format!("{} with seed {}", run.config.label(), run.seed);
    if let Some(run) = runs.iter().find(|run| run.code.as_deref() == Some(BAD_TOUR)) {
        return Some(format!("{} gave a wrong tour: {}", who(run), run.reason.as_deref().unwrap_or("rejected")));
    }
    let saying = |status| runs.iter().find(|run| run.status == status).map(|run| who(run));
    let expects = |status| runs.iter().any(|run| run.expected == Some(status));
    match (saying(Status::Found), saying(Status::None)) {
        (Some(yes), Some(no)) => Some(format!("the runs disagree: {yes} found a tour, but {no} says there is none")),
        (Some(yes), None) if expects(Status::None) => {
            Some(format!("{yes} found a tour, but the manifest expects none"))
        }
        (None, Some(no)) if expects(Status::Found) => Some(format!("{no} says none, but the manifest expects a tour")),
        _ => None,
    }
}
