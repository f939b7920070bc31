//! The folders that `ktour check` writes for other checkers.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use ktour::host::{self, Envelope};
use ktour::{CertifyError, CheckedProof, Proof, Solver};

use super::output::Output;
use super::process::remark;

/// The files of an export, and those of a certificate.
const EXPORT: [&str; 2] = ["formula.cnf", "proof.drat"];
const CERTIFICATE: [&str; 3] = ["proof.pbp", "formula.opb", "problem.json"];

/// Why a proof that ktour accepts has no certificate.
#[derive(Debug, thiserror::Error)]
#[error("ktour accepts the proof, but has no certificate for VeriPB: {0}")]
pub struct NoCertificate(CertifyError);

fn open<const N: usize>(folder: &Path, names: [&str; N]) -> anyhow::Result<Vec<Output>> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    names.iter().map(|name| Output::open(Some(&folder.join(name)))).collect()
}

/// Writes the certificate of an accepted proof. The proof comes first, as it is the likeliest to meet a limit.
pub fn write_certificate(solver: &Solver, proof: &Proof, folder: &Path) -> anyhow::Result<Result<(), NoCertificate>> {
    let outputs = open(folder, CERTIFICATE)?;
    let certificate = match solver.certify(proof) {
        Ok(certificate) => certificate,
        Err(error) => return Ok(Err(NoCertificate(error))),
    };
    let contents: [&dyn Fn(&mut dyn Write) -> io::Result<()>; 3] =
        [&|out| certificate.write_proof(out), &|out| certificate.write_formula(out), &|out| {
            Envelope::new().bare_problem(certificate.problem()).write(out)
        }];
    match outputs.into_iter().zip(contents).try_for_each(|(output, content)| output.write(content)) {
        Ok(()) => Ok(Ok(())),
        Err(error) => {
            host::stop(solver).check().map_or_else(|stopped| Ok(Err(NoCertificate(stopped.into()))), |()| Err(error))
        }
    }
}

/// Says so if files that were not written now could pass for this proof's certificate.
pub fn warn_of_earlier_certificate(folder: &Path) {
    if CERTIFICATE.iter().any(|name| folder.join(name).exists()) {
        remark(format_args!("note: the files in {} are no certificate of this proof", folder.display()));
    }
}

/// Writes the clausal part of a proof, or says that it has none. It then fails if files are left from another proof,
/// which would pass for this one's.
pub fn export(proof: &CheckedProof, folder: &Path) -> anyhow::Result<()> {
    let Some(drat) = proof.drat() else {
        let cause = "this proof has no clauses about the problem itself; --veripb takes any proof";
        let is_stale = EXPORT.iter().any(|name| folder.join(name).exists());
        ensure!(!is_stale, "{} holds the export of another proof, and {cause}", folder.display());
        remark(format_args!("note: nothing exported, as {cause}"));
        return Ok(());
    };
    let contents: [&dyn Fn(&mut dyn Write) -> io::Result<()>; 2] =
        [&|out| drat.write_formula(out), &|out| drat.write_refutation(out)];
    open(folder, EXPORT)?.into_iter().zip(contents).try_for_each(|(output, content)| output.write_buffered(content))
}
