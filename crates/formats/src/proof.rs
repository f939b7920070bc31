//! Reads a proof, and writes its clausal part as DIMACS and DRAT for other checkers.

use std::io::{self, Read, Write};

use ktour_cnf::{Sink, dimacs, write_drat_line};
use ktour_verify::proof::{Clausal, Inference, Proof};

use crate::decode::{self, TOUR_LIMIT};
use crate::error::{Cause, ReadError};

/// Reads a proof. It shows nothing until [`Proof::check`] accepts it.
///
/// # Errors
/// If the input cannot be read, or is not a well-formed proof.
pub fn read_proof(input: impl Read) -> Result<Proof, ReadError> {
    let text = decode::read_text(input, TOUR_LIMIT)?;
    decode::require_decoded(&text)?;
    Ok(text.parse().map_err(Cause::Proof)?)
}

/// Writes the formula that a clausal proof refutes, as DIMACS.
pub fn write_formula(out: &mut dyn Write, clausal: &Clausal) -> io::Result<()> {
    writeln!(out, "c The edge formula of a ktour proof. Variables not listed here count edges or number squares.")?;
    for (variable, (a, b)) in (1..).zip(&clausal.edges) {
        writeln!(out, "c variable {variable} is the edge between vertices {a} and {b}")?;
    }
    let formula = &clausal.formula;
    // `rate` 0.3 crashes on an empty clause, so each is written as a further variable that is both true and false.
    let empty = formula.clauses().filter(|clause| clause.is_empty()).count();
    let mut writer =
        dimacs::Writer::new(out, (formula.variable_count() + empty) as u64, (formula.clause_count() + empty) as u64);
    (0..formula.variable_count()).for_each(|_| _ = writer.fresh());
    for clause in formula.clauses() {
        if clause.is_empty() {
            let absurd = writer.fresh();
            [absurd, !absurd].into_iter().for_each(|unit| writer.add(&[unit]));
        } else {
            writer.add(clause);
        }
    }
    writer.finish().map(drop)
}

/// Writes a clausal proof as DRAT text.
pub fn write_drat(out: &mut dyn Write, clausal: &Clausal) -> io::Result<()> {
    clausal.inferences.iter().try_for_each(|inference| {
        let (Inference::Lemma(literals) | Inference::Delete(literals)) = inference;
        write_drat_line(out, matches!(inference, Inference::Delete(_)), literals.iter().copied())
    })
}
