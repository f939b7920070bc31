//! The verdict on a proof, and its clausal part in the formats of other checkers.

use std::io::{self, Write};

use ktour_board::{Problem, SerialProblem, Wrap, notation};
use ktour_cnf::{Sink, dimacs};
use ktour_stop::Stopped;
use ktour_verify::proof::{Clausal, Inference};
use serde_json::json;

/// What the check of a proof came to.
#[derive(Debug)]
pub enum Judgement {
    /// This problem has no tour.
    Accepted(Problem),
    /// The proof shows nothing.
    Rejected {
        /// A stable word for the cause.
        code: &'static str,
        /// The cause, with its line.
        reason: String,
    },
    /// A limit ended the check.
    Unknown(Stopped),
}

impl Judgement {
    /// Writes one line of text or of JSON.
    pub fn write(&self, mut out: impl Write, as_json: bool) -> io::Result<()> {
        let (text, body) = match self {
            Self::Accepted(problem) => (
                format!("valid: there is no {}", describe(problem)),
                json!({"valid": true, "status": "none", "problem": SerialProblem::of(problem)}),
            ),
            Self::Rejected { code, reason } => {
                (format!("rejected: {reason}"), json!({"valid": false, "reason": reason, "code": code}))
            }
            Self::Unknown(stopped) => (
                format!("unknown: {stopped}"),
                json!({"status": "unknown", "reason": stopped.to_string(), "code": stopped.code()}),
            ),
        };
        if as_json { crate::json::write(out, body) } else { writeln!(out, "{text}") }
    }
}

/// A problem in words, such as "closed knight tour of the 5x5 board".
pub fn describe(problem: &Problem) -> String {
    let counted = |count: usize, what: &str| match count {
        0 => String::new(),
        1 => format!(" with 1 {what}"),
        _ => format!(" with {count} {what}s"),
    };
    let board = problem.board();
    let shape = match problem.wrap() {
        Wrap::None => "board",
        Wrap::Cols => "cylinder (columns wrap)",
        Wrap::Rows => "cylinder (rows wrap)",
        _ => "torus",
    };
    let [from, to] = [("from", problem.start()), ("to", problem.end())]
        .map(|(word, end)| end.map(|end| format!(" {word} {}", notation::name(end, problem))).unwrap_or_default());
    format!(
        "{}{} tour{from}{to}{} of the {}x{} {shape}{}",
        if problem.is_closed() { "closed " } else { "" },
        problem.piece(),
        counted(problem.given_moves().len(), "given move"),
        board.rows(),
        board.cols(),
        counted(board.holes().len(), "hole"),
    )
}

/// Writes the formula that a clausal proof refutes, as DIMACS.
pub fn write_formula(mut out: impl Write, clausal: &Clausal) -> io::Result<()> {
    writeln!(out, "c The edge formula of a ktour proof. Variables not listed here count the edges at a vertex.")?;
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
pub fn write_drat(mut out: impl Write, clausal: &Clausal) -> io::Result<()> {
    for inference in &clausal.inferences {
        let (prefix, literals) = match inference {
            Inference::Lemma(literals) => ("", literals),
            Inference::Delete(literals) => ("d ", literals),
        };
        out.write_all(prefix.as_bytes())?;
        literals.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        out.write_all(b"0\n")?;
    }
    Ok(())
}
