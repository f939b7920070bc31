//! A [`Proof`] and its text: one JSON value a line, first a header and then the steps.

use std::io::{self, Write};
use std::str::FromStr;

use ktour_problem::{Problem, SerialProblem};
use serde::{Deserialize, Serialize};

use super::error::{OPENING, ProofError, VERSION};
use super::steps::Step;

/// An argument that a problem has no tour. It is a claim until [`Proof::check`] accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    problem: Problem,
    /// Whether it is about the directed form of the graph, if the problem has one.
    pub(super) directed: bool,
    pub(super) steps: Vec<Step>,
}

/// Puts a proof together. `directed` says whether its vertices are those of the directed form.
pub fn assemble(problem: &Problem, directed: bool, steps: Vec<Step>) -> Proof {
    Proof { problem: problem.clone(), directed, steps }
}

/// Whether a proof is about the directed form of the graph, if its problem has one.
pub fn is_directed(proof: &Proof) -> bool {
    proof.directed
}

/// The steps of a proof.
pub fn steps(proof: &Proof) -> &[Step] {
    &proof.steps
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    #[serde(rename = "ktour-proof")]
    version: u64,
    directed: bool,
    problem: SerialProblem,
}

impl Proof {
    /// The problem that it is about.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Writes the text that `ktour check` and [`str::parse`] read.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.write_dyn(&mut out)
    }

    /// It is not generic, so the loops are compiled in this crate.
    fn write_dyn(&self, mut out: &mut dyn Write) -> io::Result<()> {
        // A proof claims the lowest version that has its steps, so that earlier releases can check it too.
        let version = self.steps.iter().map(Step::version).max().unwrap_or(1);
        let header = Header { version, directed: self.directed, problem: SerialProblem::of(&self.problem) };
        serde_json::to_writer(&mut out, &header)?;
        for step in &self.steps {
            out.write_all(b"\n")?;
            serde_json::to_writer(&mut out, step)?;
        }
        out.write_all(b"\n")
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    /// Reads a proof without checking it. Text that begins as a proof and is damaged later is rejected.
    fn from_str(text: &str) -> Result<Self, ProofError> {
        let first = text.lines().next().unwrap_or_default().trim();
        if first.is_empty() || !first.contains("\"ktour-proof\"") && !OPENING.starts_with(first) {
            return Err(ProofError::NotAProof);
        }
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>();
        let header = values.next().ok_or(ProofError::NotAProof)?.map_err(|error| unreadable(&error, 0))?;
        if let Some(version) = header["ktour-proof"].as_u64().filter(|version| !(1..=VERSION).contains(version)) {
            return Err(ProofError::Version(version));
        }
        let header: Header = serde_json::from_value(header).map_err(|error| unreadable(&error, 1))?;
        let problem =
            header.problem.to_problem().map_err(|error| ProofError::Rejected { line: 1, cause: error.to_string() })?;
        let steps = serde_json::Deserializer::from_str(&text[values.byte_offset()..]).into_iter();
        let steps = steps.collect::<Result<_, _>>().map_err(|error| unreadable(&error, 0))?;
        Ok(Self { problem, directed: header.directed, steps })
    }
}

fn unreadable(error: &serde_json::Error, least_line: usize) -> ProofError {
    let text = error.to_string();
    let cause = if error.is_eof() { "the proof is cut short" } else { text.split(" at line ").next().unwrap_or(&text) };
    ProofError::Rejected { line: error.line().max(least_line) as u64, cause: cause.into() }
}
