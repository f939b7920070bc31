//! Why a benchmark cannot start or go on. A run that fails is a result, and no error.

use std::io;
use std::path::{Path, PathBuf};

use crate::LoadError;

/// The most runs in one benchmark.
pub(crate) const MAX_RUNS: u64 = 1_000_000;

/// Why a benchmark cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum BenchError {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{set}: {cause}")]
    Set { set: String, cause: String },
    #[error("instance {name:?}: {cause}")]
    Instance { name: String, cause: String },
    #[error("a benchmark has at most {MAX_RUNS} runs; use fewer instances, methods or seeds")]
    TooManyRuns,
    #[error("another benchmark is writing to {}; give each one a folder of its own", .0.display())]
    Busy(PathBuf),
    #[error("{0}; to start afresh, name another folder with -o")]
    Resume(LoadError),
}

impl BenchError {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }

    pub(crate) fn set(set: &Path, cause: impl ToString) -> Self {
        Self::Set { set: set.display().to_string(), cause: cause.to_string() }
    }

    pub(crate) fn instance(name: &str, cause: impl ToString) -> Self {
        Self::Instance { name: name.into(), cause: cause.to_string() }
    }
}
