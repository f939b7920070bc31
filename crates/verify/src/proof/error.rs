//! Why a proof is not accepted.

use ktour_stop::Stopped;

/// The latest version of the proof format, and the text that every proof begins with.
pub(super) const VERSION: u64 = 2;
pub(super) const OPENING: &str = "{\"ktour-proof\"";

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The text is not a proof at all.
    #[error("this is not a ktour proof, whose first line begins with {}", OPENING)]
    NotAProof,
    /// A later ktour wrote it.
    #[error("the proof is in version {0} of the format, and this ktour reads up to version {version}", version = VERSION)]
    Version(u64),
    /// The board is too large to list its moves.
    #[error("the board has too many squares to check a proof of this kind")]
    TooLarge,
    /// The replay of an elimination order would pass the checker's limits.
    #[error("the elimination order is too wide to replay within the checker's limits")]
    TooWide,
    /// A line cannot be read, or does not follow, or the proof ends without a contradiction.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Rejected {
        /// The line of the proof's text, from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The check was ended by a limit. The text says which.
    #[error("{0}")]
    Stopped(String),
}

#[doc(hidden)]
impl From<Stopped> for ProofError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped.to_string())
    }
}

/// The rejection of the step at `index`. The header is line 1, so step 0 is line 2.
pub(super) fn rejected(index: usize, cause: impl Into<String>) -> ProofError {
    ProofError::Rejected { line: index as u64 + 2, cause: cause.into() }
}
