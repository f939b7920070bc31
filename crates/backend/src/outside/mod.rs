//! A solver that is another program. Each call writes the whole formula and starts the program afresh.
//!
//! Its answer is read from its output. A model is checked against the clauses. An UNSAT cannot be checked, but it is
//! refused unless the program's exit status agrees with it.

#[cfg(unix)]
mod group;
mod output;
#[cfg(unix)]
mod process;

use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::Arc;

use ktour_cnf::{Answer, Formula, Sink, dimacs};
use ktour_stop::Stop;

use crate::command::SolverCommand;
use crate::scratch::Scratch;
use crate::solver::{Solver, SolverError, Verdict};
use crate::stored::{NonIncremental, OneShot};
use output::Output;

/// An answer may take this many bytes for each variable, and [`SPARE_BYTES`] more. Comments do not count.
const BYTES_PER_VARIABLE: usize = 32;
const SPARE_BYTES: usize = 16 << 20;

/// Solvers commonly take a seed as an `int`, and CaDiCaL only up to 2×10^9.
const SEEDS: u64 = 2_000_000_000;

impl SolverCommand {
    /// A solver with no variables or clauses, which runs this command. It is no part of the stable interface.
    #[doc(hidden)]
    pub fn create(&self, seed: u64) -> Box<dyn Solver> {
        Box::new(NonIncremental::new(Outside { command: self.clone(), seed: seed % SEEDS }))
    }
}

struct Outside {
    command: SolverCommand,
    seed: u64,
}

impl OneShot for Outside {
    fn decide(&self, formula: &Arc<Formula>, stop: &Stop) -> Result<Verdict, SolverError> {
        let scratch = |suffix| Scratch::new(suffix).map_err(|error| self.no_file(&error));
        let (cnf, out) = (scratch(".cnf")?, scratch(".out")?);
        self.write(formula, &cnf, stop)?;
        let limit = SPARE_BYTES + BYTES_PER_VARIABLE * formula.variable_count();
        let mut output = Output::new(limit, self.command.mentions("{out}"));
        let arguments = self.command.arguments(cnf.path(), out.path(), self.seed);
        let ended = run(self.command.program(), &arguments, &mut output, stop);
        let status = ended.map_err(|error| stop.check().map_or_else(Into::into, |()| self.failure(error, &output)))?;
        let mut from_file = Vec::new();
        out.file().take(limit as u64 + 1).read_to_end(&mut from_file).map_err(|error| self.no_file(&error))?;
        let text = if from_file.is_empty() { output.answer() } else { &from_file };
        if text.len() > limit {
            return Err(self.failure(output::TOO_LONG, &output));
        }
        judge(text, status, formula).map_err(|fault| self.failure(fault, &output))?.ok_or(SolverError::GaveUp)
    }
}

impl Outside {
    fn write(&self, formula: &Formula, cnf: &Scratch, stop: &Stop) -> Result<(), SolverError> {
        let (variables, clauses) = (formula.variable_count(), formula.clause_count());
        let mut writer = dimacs::Writer::new(cnf.file(), variables as u64, clauses as u64);
        (0..variables).for_each(|_| _ = writer.fresh());
        for (turn, clause) in formula.clauses().enumerate() {
            stop.check_at(turn)?;
            writer.add(clause);
        }
        writer.finish().map(drop).map_err(|error| self.no_file(&error))
    }

    fn failure(&self, fault: impl std::fmt::Display, output: &Output) -> SolverError {
        SolverError::Failed(format!("the outside solver {:?} {fault}{}", self.command.program(), output.stderr_tail()))
    }

    fn no_file(&self, error: &dyn std::fmt::Display) -> SolverError {
        let folder = std::env::temp_dir();
        let program = self.command.program();
        // `ktour bench` tells a failed write from a failed solver by the first words.
        SolverError::Failed(format!("cannot use a temporary file in {} for {program:?}: {error}", folder.display()))
    }
}

/// The verdict, or `None` if the program does not know. An error says what the program did wrong.
fn judge(text: &[u8], status: ExitStatus, formula: &Formula) -> Result<Option<Verdict>, String> {
    // A shell reports its command's death by a signal as an exit code above 128.
    let crashed = status.code().is_none_or(|code| code > 128);
    match Answer::parse(text, formula.variable_count()) {
        Ok(Answer::Sat(model)) => {
            let mut clauses = formula.clauses();
            match clauses.position(|clause| !clause.iter().any(|&lit| model.holds(lit))) {
                // `ktour bench` tells a wrong answer from a failure by these words.
                Some(clause) => Err(format!("gave a model that breaks clause {} of the formula", clause + 1)),
                None => Ok(Some(Verdict::Sat(model))),
            }
        }
        _ if crashed => Err(format!("crashed ({status})")),
        Ok(Answer::Unsat) if matches!(status.code(), Some(0 | 20)) => Ok(Some(Verdict::Unsat)),
        Ok(Answer::Unsat) => Err(format!("wrote UNSAT, but did not end with 0 or 20 as that calls for ({status})")),
        Ok(Answer::Unknown) => Ok(None),
        Err(error) => Err(format!("gave no usable answer ({status}): {error}")),
    }
}

/// Runs a program to its end. The text of an error continues a sentence that begins with the program's name.
fn run(program: &str, arguments: &[String], output: &mut Output, stop: &Stop) -> io::Result<ExitStatus> {
    #[cfg(unix)]
    return process::run(program, arguments, output, stop);
    #[cfg(not(unix))]
    Err(io::Error::other("cannot be started: that needs a Unix system"))
}
