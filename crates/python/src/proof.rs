//! Proofs that there is no tour. Python holds one as its text.

use std::fs::File;
use std::path::PathBuf;

use ktour::{CertifyError, Proof, ProofError, io};
use pyo3::prelude::*;

use crate::errors::{UnknownError, bad_value};
use crate::fields::text;
use crate::files::write_file;
use crate::keywords::{DEFAULTS, Keywords, convert};
use crate::problem::{Problem, json_of};
use crate::source::Input;
use crate::worker;

fn rejected(error: ProofError) -> PyErr {
    match error {
        ProofError::Stopped(_) => UnknownError::new_err(error.to_string()),
        _ => bad_value("proof", error),
    }
}

/// The text of a proof, and the problem that it is about.
#[pyfunction]
pub fn read_proof(py: Python<'_>, source: &Bound<'_, PyAny>) -> PyResult<(String, Problem)> {
    let input = Input::of("proof", source)?;
    let (text, problem) = worker::run(py, DEFAULTS.clone(), move |_| {
        let proof = match &input {
            Input::Path(path) => File::open(path).map_err(Into::into).and_then(io::read_proof),
            Input::Content(bytes) => io::read_proof(&bytes[..]),
        };
        let proof = proof.map_err(|error| input.unreadable("proof", error))?;
        Ok((text(|out| proof.write(out))?, proof.problem().clone()))
    })?;
    Ok((text, Problem::stored(py, &problem)?))
}

#[pyfunction]
pub fn check_proof(py: Python<'_>, text: String, problem: &Problem, keywords: Keywords<'_>) -> PyResult<()> {
    let claimed = problem.inner.clone();
    worker::run(py, keywords.into_solver(None)?, move |solver| {
        let proof = text.parse::<Proof>().map_err(rejected)?;
        if json_of(proof.problem())? != json_of(&claimed)? {
            return Err(bad_value(
                "proof",
                format_args!("it is about another problem: the {}", io::describe(proof.problem())),
            ));
        }
        solver.check(&proof).map(drop).map_err(rejected)
    })
}

#[pyfunction]
pub fn save_certificate(
    text: String,
    formula: &Bound<'_, PyAny>,
    refutation: &Bound<'_, PyAny>,
    keywords: Keywords<'_>,
) -> PyResult<()> {
    let paths: [PathBuf; 2] = [convert("formula", formula)?, convert("refutation", refutation)?];
    worker::run(formula.py(), keywords.into_solver(None)?, move |solver| {
        let certificate = solver.certify(&text.parse().map_err(rejected)?).map_err(|error| match error {
            CertifyError::Proof(_) | CertifyError::TooLarge(_) => bad_value("proof", error),
            _ => UnknownError::new_err(error.to_string()),
        })?;
        write_file(&paths[0], Box::new(|out| certificate.write_formula(out)))?;
        write_file(&paths[1], Box::new(|out| certificate.write_proof(out)))
    })
}
