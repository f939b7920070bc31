//! A solver that is another program. Each call writes the whole formula and starts the program afresh.
//!
//! It is judged by its text. A model is checked against the clauses, and an UNSAT is refused where the way in which
//! the program ended belies it.

mod output;
#[cfg(unix)]
mod process;
mod scratch;

use std::io::{self, Read};
use std::process::ExitStatus;

use ktour_cnf::{Answer, Lit, Sink, dimacs};
use ktour_stop::Stop;

use crate::stored::Stored;
use crate::{Attempt, Solver, SolverCommand, SolverError, Verdict};
use output::Output;
use scratch::Scratch;

/// An answer may take this many bytes for each variable, and [`SPARE_BYTES`] more. Comments do not count.
const BYTES_PER_VARIABLE: usize = 32;
const SPARE_BYTES: usize = 16 << 20;

/// Solvers commonly take a seed as an `int`, and CaDiCaL only up to 2×10^9.
const SEEDS: u64 = 2_000_000_000;

impl SolverCommand {
    /// A solver with no variables or clauses, which runs this command. It is no part of the stable interface.
    #[doc(hidden)]
    pub fn create(&self, seed: u64) -> Box<dyn Solver> {
        Box::new(Outside { command: self.clone(), seed: seed % SEEDS, stored: Stored::default() })
    }
}

struct Outside {
    command: SolverCommand,
    seed: u64,
    stored: Stored,
}

impl Sink for Outside {
    fn fresh(&mut self) -> Lit {
        self.fresh_hinted(false)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.stored.add(clause);
    }
}

impl Solver for Outside {
    /// The hint works on a program that first tries its variables at false.
    fn fresh_hinted(&mut self, value: bool) -> Lit {
        self.stored.fresh(value)
    }

    fn solve(&mut self, stop: &Stop) -> Result<Verdict, SolverError> {
        self.search(&[], stop)
    }

    fn solve_assuming(&mut self, assumed: &[Lit], _: u64, stop: &Stop) -> Result<Attempt, SolverError> {
        Ok(Attempt::by_units(self.search(&self.stored.units(assumed), stop)?, assumed))
    }
}

impl Outside {
    fn search(&self, units: &[Lit], stop: &Stop) -> Result<Verdict, SolverError> {
        stop.check()?;
        let scratch = |suffix| Scratch::new(suffix).map_err(|error| self.no_file(&error));
        let (cnf, out) = (scratch(".cnf")?, scratch(".out")?);
        self.write(units, &cnf, stop)?;
        let limit = SPARE_BYTES + BYTES_PER_VARIABLE * self.stored.formula.variable_count();
        let mut output = Output::new(limit, self.command.mentions("{out}"));
        let arguments = self.command.arguments(cnf.path(), out.path(), self.seed);
        let ended = run(self.command.program(), &arguments, &mut output, stop);
        let status = ended.map_err(|error| stop.check().map_or_else(Into::into, |()| self.failure(error, &output)))?;
        let mut filed = Vec::new();
        out.file().take(limit as u64 + 1).read_to_end(&mut filed).map_err(|error| self.no_file(&error))?;
        let text = if filed.is_empty() { output.answer() } else { &filed };
        if text.len() > limit {
            return Err(self.failure(output::TOO_LONG, &output));
        }
        self.judge(text, status, units).map_err(|fault| self.failure(fault, &output))?.ok_or(SolverError::GaveUp)
    }

    fn clauses<'a>(&'a self, units: &'a [Lit]) -> impl Iterator<Item = &'a [Lit]> {
        units.chunks(1).chain(self.stored.formula.clauses())
    }

    fn write(&self, units: &[Lit], cnf: &Scratch, stop: &Stop) -> Result<(), SolverError> {
        let formula = &self.stored.formula;
        let (variables, clauses) = (formula.variable_count(), formula.clause_count() + units.len());
        let mut writer = dimacs::Writer::new(cnf.file(), variables as u64, clauses as u64);
        (0..variables).for_each(|_| _ = writer.fresh());
        for (turn, clause) in self.clauses(units).enumerate() {
            stop.check_at(turn)?;
            writer.add(clause);
        }
        writer.finish().map(drop).map_err(|error| self.no_file(&error))
    }

    /// The verdict, `None` if the program does not know, or what it did wrong.
    fn judge(&self, text: &[u8], status: ExitStatus, units: &[Lit]) -> Result<Option<Verdict>, String> {
        // A shell reports its command's death by a signal as 128 and more.
        let crashed = status.code().is_none_or(|code| code > 128);
        match Answer::parse(text, self.stored.formula.variable_count()) {
            Ok(Answer::Sat(model)) => {
                match self.clauses(units).position(|clause| !clause.iter().any(|&lit| model.holds(lit))) {
                    // `ktour bench` tells a wrong answer from a breakdown by these words.
                    Some(clause) => Err(format!("gave a model that breaks clause {} of the formula", clause + 1)),
                    None => {
                        Ok(Some(Verdict::Sat(self.stored.phases.assignment(|index| model.holds(Lit::positive(index))))))
                    }
                }
            }
            _ if crashed => Err(format!("crashed ({status})")),
            Ok(Answer::Unsat) if matches!(status.code(), Some(0 | 20)) => Ok(Some(Verdict::Unsat)),
            Ok(Answer::Unsat) => Err(format!("wrote UNSAT, but did not end with 0 or 20 as that calls for ({status})")),
            Ok(Answer::Unknown) => Ok(None),
            Err(error) => Err(format!("gave no usable answer ({status}): {error}")),
        }
    }

    fn failure(&self, fault: impl std::fmt::Display, output: &Output) -> SolverError {
        SolverError::Failed(format!("the outside solver {:?} {fault}{}", self.command.program(), output.last_words()))
    }

    fn no_file(&self, error: &dyn std::fmt::Display) -> SolverError {
        let folder = std::env::temp_dir();
        let program = self.command.program();
        SolverError::Failed(format!("cannot use a temporary file in {} for {program:?}: {error}", folder.display()))
    }
}

/// Runs a program to its end. An error reads on from the program's name.
fn run(program: &str, arguments: &[String], output: &mut Output, stop: &Stop) -> io::Result<ExitStatus> {
    #[cfg(unix)]
    return process::run(program, arguments, output, stop);
    #[cfg(not(unix))]
    Err(io::Error::other("cannot be started: that needs a Unix system"))
}
