//! The folders that `ktour check` writes for other checkers.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use ktour::host::{self, Content, Envelope, write_buffered};
use ktour::{CertifyError, CheckedProof, Proof, Solver};

use super::input;
use super::output::{Output, write_together};
use super::process::remark;

/// The files of an export, and those of a certificate.
const EXPORT: [&str; 2] = ["formula.cnf", "proof.drat"];
const CERTIFICATE: [&str; 3] = ["proof.pbp", "formula.opb", "problem.json"];

/// Why a proof that ktour accepts has no certificate.
#[derive(Debug, thiserror::Error)]
#[error("ktour accepts the proof, but has no certificate for VeriPB: {0}")]
pub struct NoCertificate(CertifyError);

fn open(folder: &Path, names: &[&str]) -> anyhow::Result<Vec<Output>> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    names.iter().map(|name| Output::open(Some(&folder.join(name)))).collect()
}

/// A folder that is known to take a certificate.
pub struct CertificateFolder {
    path: PathBuf,
    outputs: Vec<Output>,
}

impl CertificateFolder {
    /// Fails if the certificate could not be written, or would replace the verdict or one of the `inputs`.
    pub fn open(path: &Path, verdict: &Output, inputs: &[&Path]) -> anyhow::Result<Self> {
        ensure!(!input::is_stdin(path), "--veripb takes a folder, since a certificate is three files");
        let outputs = open(path, &CERTIFICATE)?;
        for (output, name) in outputs.iter().zip(CERTIFICATE) {
            let is_taken = output.is_same_as(verdict) || inputs.iter().any(|input| output.replaces(input));
            ensure!(!is_taken, "--veripb would write {}, which the command names too", path.join(name).display());
        }
        Ok(Self { path: path.into(), outputs })
    }

    /// Writes the certificate of an accepted proof, or says why there is none.
    pub fn write(self, solver: &Solver, proof: &Proof) -> anyhow::Result<Option<NoCertificate>> {
        let certificate = match solver.certify(proof) {
            Ok(certificate) => certificate,
            Err(error) => return Ok(Some(NoCertificate(error))),
        };
        let contents: Vec<Content> = vec![
            Box::new(|out| certificate.write_proof(out)),
            Box::new(|out| certificate.write_formula(out)),
            Box::new(|out| Envelope::new().bare_problem(certificate.problem()).write(out)),
        ];
        match (write_together(self.outputs, contents), host::stop(solver).check()) {
            (Ok(()), _) => Ok(None),
            (Err(_), Err(stopped)) => Ok(Some(NoCertificate(stopped.into()))),
            (Err(error), Ok(())) => Err(error.context(format!("cannot write {}", self.path.display()))),
        }
    }
}

/// Says so if files that are left from before could pass for this proof's certificate.
pub fn warn_of_earlier_certificate(folder: &Path) {
    if CERTIFICATE.iter().any(|name| folder.join(name).exists()) {
        remark(format_args!("note: the certificate in {} was not written by this run", folder.display()));
    }
}

/// Writes the clausal part of a proof, or says that it has none. It then fails if files are left from another proof,
/// which would pass for this one's.
pub fn export(proof: &CheckedProof, folder: &Path) -> anyhow::Result<()> {
    let Some(drat) = proof.drat() else {
        let cause = "this proof has no clauses about the problem itself; use --veripb for a whole certificate";
        let is_stale = EXPORT.iter().any(|name| folder.join(name).exists());
        ensure!(!is_stale, "{} holds the export of another proof, and {cause}", folder.display());
        remark(format_args!("note: nothing exported, as {cause}"));
        return Ok(());
    };
    let contents: Vec<Content> = vec![
        Box::new(|out| write_buffered(out, Box::new(|out| drat.write_formula(out)))),
        Box::new(|out| write_buffered(out, Box::new(|out| drat.write_refutation(out)))),
    ];
    write_together(open(folder, &EXPORT)?, contents).with_context(|| format!("cannot write {}", folder.display()))
}
