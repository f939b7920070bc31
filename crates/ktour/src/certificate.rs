//! Certificates that need no trust in ktour: a pseudo-Boolean formula, and a proof of it that VeriPB checks.

use std::io::{self, Write};
use std::time::Duration;

use ktour_certificate::{Translation, TranslationError, is_translatable};
use ktour_problem::Problem;
use ktour_solve::{Outcome, ReasonKind};
use ktour_stop::Stopped;
use ktour_verify::proof::{self, Proof, ProofError};

use crate::solver::Solver;

/// How long another proof is sought, if the solver has no time limit.
const DEFAULT_SEARCH: Duration = Duration::from_secs(60);

impl Solver {
    /// Checks `proof`, and translates it into a refutation of the formula that [`Solver::encode_opb`] makes of its problem.
    ///
    /// A few arguments, such as a dynamic program, have no translation. Another proof is then sought, for 60 s unless
    /// the solver has a time limit of its own.
    ///
    /// # Errors
    /// If the proof is wrong, if no proof is found that can be translated, if the certificate would be too large, and
    /// at a limit.
    pub fn certify(&self, proof: &Proof) -> Result<Certificate, CertifyError> {
        let stop = self.stop();
        let translation = match Translation::new(proof.clone(), &stop) {
            Err(TranslationError::Unsupported(argument)) => {
                let limited = stop.clone().within(stop.remaining().map_or(DEFAULT_SEARCH, |_| Duration::MAX));
                let failure = |cause: String| CertifyError::NoOtherProof { argument, cause };
                let reason = match ktour_solve::prove_by_clauses(proof.problem(), self.options(), &limited) {
                    Ok(Outcome::Impossible(reason)) => reason,
                    Ok(Outcome::Unknown(reason)) if reason.kind() == ReasonKind::GaveUp => {
                        return Err(failure("its record outgrew the memory".into()));
                    }
                    Ok(Outcome::Unknown(reason)) => return Err(failure(reason.to_string())),
                    Ok(Outcome::Found(_)) => return Err(failure("it found a tour, which is a bug".into())),
                    Err(error) => return Err(failure(error.to_string())),
                };
                let other = reason.proof().filter(|other| is_translatable(other).is_ok());
                let other = other.ok_or_else(|| failure("it left no record".into()))?;
                let steps = proof::steps(other).to_vec();
                Translation::new(proof::assemble(proof.problem(), proof::is_directed(other), steps), &stop)
            }
            translation => translation,
        };
        match translation {
            Ok(translation) => Ok(Certificate { solver: self.clone(), translation }),
            Err(TranslationError::Proof(error)) => Err(stop.check().map_or_else(Into::into, |()| error.into())),
            Err(error) => Err(CertifyError::TooLarge(error.to_string())),
        }
    }
}

/// A formula that has a model just if a problem has a tour, and a proof that it has none. The proof adds no axiom.
#[derive(Debug)]
#[must_use]
pub struct Certificate {
    solver: Solver,
    translation: Translation,
}

impl Certificate {
    /// The problem that has no tour.
    pub fn problem(&self) -> &Problem {
        self.translation.formula().problem()
    }

    /// Writes the formula, as [`Opb::write`](crate::formula::Opb::write) does.
    ///
    /// # Errors
    /// If `out` fails, or at one of the solver's limits. In that case the error holds a [`Stopped`].
    pub fn write_formula(&self, out: &mut dyn Write) -> io::Result<()> {
        self.translation.formula().write(out, &self.solver.stop())
    }

    /// Writes the proof, in version 3.0 of VeriPB's format.
    ///
    /// # Errors
    /// As for [`Certificate::write_formula`].
    pub fn write_proof(&self, out: &mut dyn Write) -> io::Result<()> {
        self.translation.write(out, &self.solver.stop())
    }
}

/// Why there is no certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CertifyError {
    /// The checker did not accept the proof.
    #[error(transparent)]
    Proof(#[from] ProofError),
    /// The proof has no translation, and the search for another one failed.
    #[error("the proof rests on {argument}, which has no translation, and the search for another ended: {cause}")]
    #[non_exhaustive]
    NoOtherProof {
        /// The argument that has no translation, in words.
        argument: &'static str,
        /// Why the search ended, in words.
        cause: String,
    },
    /// The certificate would be too large. The text gives the limit.
    #[error("{0}")]
    TooLarge(String),
    /// The time limit was reached, or the task was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
