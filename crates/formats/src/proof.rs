//! The verdict on a proof, and its clausal part in the formats of other checkers.

use std::io::{self, Write};

use ktour_cnf::{Sink, dimacs};
use ktour_problem::{Problem, SerialProblem, Wrap};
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
    let [from, to] = [("from", problem.start()), ("to", problem.end())]
        .map(|(word, end)| end.map(|end| format!(" {word} {}", problem.name(end))).unwrap_or_default());
    if let Some(network) = problem.network() {
        let (kind, edge) = if network.is_directed() { ("directed graph", "arc") } else { ("graph", "edge") };
        let edges = network.edges().count();
        return format!(
            "Hamiltonian {}{from}{to}{} in the {kind} of {} and {}",
            if problem.is_closed() { "cycle" } else { "path" },
            with(&[(problem.fixed_edges().len(), &format!("fixed {edge}"))]),
            if network.vertex_count() == 1 {
                "1 vertex".into()
            } else {
                format!("{} vertices", network.vertex_count())
            },
            counted(edges, edge),
        );
    }
    let board = problem.board();
    let shape = match problem.wrap() {
        Wrap::None => "board",
        Wrap::Cols => "cylinder (columns wrap)",
        Wrap::Rows => "cylinder (rows wrap)",
        _ => "torus",
    };
    format!(
        "{}{}{} tour{from}{to}{} of the {}x{} {shape}{}",
        if problem.is_closed() { "closed " } else { "" },
        problem.invariant().map(|invariant| format!("{invariant}-symmetric ")).unwrap_or_default(),
        problem.piece(),
        with(&[(problem.given_moves().len(), "given move"), (problem.clues().len(), "clue")]),
        board.rows(),
        board.cols(),
        with(&[(board.holes().len(), "hole")]),
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as " with 1 given move and 3 clues", or nothing if every count is 0.
fn with(counts: &[(usize, &str)]) -> String {
    let some: Vec<_> = counts.iter().filter(|count| count.0 > 0).map(|&(count, noun)| counted(count, noun)).collect();
    if some.is_empty() { String::new() } else { format!(" with {}", some.join(" and ")) }
}

/// Writes the formula that a clausal proof refutes, as DIMACS.
pub fn write_formula(mut out: impl Write, clausal: &Clausal) -> io::Result<()> {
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

#[cfg(test)]
mod tests {
    use ktour_problem::{Board, Invariant, Network, Square};

    use super::*;

    #[test]
    fn a_description_names_every_rule() {
        let board = Problem::builder(Board::new(8, 8).unwrap());
        let graph = |directed| Problem::on_network(Network::new(3, &[(0, 1), (1, 2)], &[(0, 1)], directed).unwrap());
        let cases = [
            (board.clone().invariant(Invariant::Rot90), "rot90-symmetric knight tour of the 8x8 board"),
            (board.clue(9, Square::new(0, 0)), "knight tour with 1 clue of the 8x8 board"),
            (graph(false).closed(true), "Hamiltonian cycle with 1 fixed edge in the graph of 3 vertices and 2 edges"),
            (graph(true), "Hamiltonian path with 1 fixed arc in the directed graph of 3 vertices and 2 arcs"),
        ];
        for (builder, words) in cases {
            assert_eq!(describe(&builder.build().unwrap()), words);
        }
    }
}
