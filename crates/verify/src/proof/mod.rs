//! Proofs that a problem has no tour, and their checker.
//!
//! The checker rebuilds the [`Circuit`] from the problem, and takes nothing in the proof on trust. It calls no
//! solver and no engine.

mod asymmetry;
pub mod clues;
mod elimination;
pub mod geometry;
mod ledger;
pub mod numbering;
mod rings;
mod rup;
mod steps;
#[cfg(test)]
mod tests;
mod text;

use ktour_cnf::{Formula, Sink};
use ktour_graph::Graph;
use ktour_problem::Problem;
use ktour_stop::{Stop, Stopped};

use crate::EdgeFormula;
pub use asymmetry::Asymmetry;
use ktour_graph::Circuit;
use ledger::Ledger;
pub use steps::{Deduction, Inference, Obstruction, Pocket, Step, Subtour};

/// An argument that a problem has no tour. It is a claim until [`Proof::check`] accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    problem: Problem,
    /// Whether it is about the exact form of the circuit, rather than the plain one.
    directed: bool,
    steps: Vec<Step>,
}

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The text is not a proof at all.
    #[error("this is not a ktour proof, whose first line begins with {}", text::OPENING)]
    NotAProof,
    /// A later ktour wrote it.
    #[error("the proof is in version {0} of the format, and this ktour reads version {version}", version = text::VERSION)]
    Version(u64),
    /// The board is too large to list its moves.
    #[error("the board has too many squares to check a proof of this kind")]
    TooLarge,
    /// The replay of an elimination order would pass the checker's limits.
    #[error("the elimination order is too wide to replay within the checker's limits")]
    TooWide,
    /// A line cannot be read, or does not follow, or the proof ends without a contradiction.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Rejected {
        /// The line of the proof's text, from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The check was ended by a limit. The text says which.
    #[error("{0}")]
    Stopped(String),
}

#[doc(hidden)]
impl From<Stopped> for ProofError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped.to_string())
    }
}

/// The clausal part of an accepted proof, for other checkers.
#[derive(Debug)]
pub struct Clausal {
    /// The edge formula with its cuts.
    pub formula: Formula,
    /// The edge of each variable, from the first. Later variables count edges, or number the squares.
    pub edges: Vec<(u32, u32)>,
    /// The lemmas, and those deletions that every DRAT checker reads alike.
    pub inferences: Vec<Inference>,
}

impl Proof {
    /// The problem that it is about.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Succeeds only if the problem has no tour.
    pub fn check(&self) -> Result<(), ProofError> {
        check(self, &Stop::never()).map(drop)
    }
}

/// Puts a proof together. `directed` says whether its vertices are those of the directed form.
pub fn assemble(problem: &Problem, directed: bool, steps: Vec<Step>) -> Proof {
    Proof { problem: problem.clone(), directed, steps }
}

/// The steps of a proof.
pub fn steps(proof: &Proof) -> &[Step] {
    &proof.steps
}

fn rejected(step: usize, cause: impl Into<String>) -> ProofError {
    ProofError::Rejected { line: step as u64 + 2, cause: cause.into() }
}

const UNFINISHED: &str = "the proof ends before it reaches a contradiction";

/// [`Proof::check`] under a stop condition. It returns the clausal part of the proof, if there is one.
pub fn check(proof: &Proof, stop: &Stop) -> Result<Option<Clausal>, ProofError> {
    let problem = &proof.problem;
    match &proof.steps[..] {
        [Step::Conclude(obstruction)] if geometry::holds(obstruction, problem) => return Ok(None),
        [Step::Asymmetry(reason)] if reason.holds(problem) => return Ok(None),
        [Step::Asymmetry(_)] => return Err(rejected(0, "this does not rule out a symmetric drawing")),
        &[Step::CluesApart(from, to)] if clues::are_apart(problem, [from, to], stop)? => return Ok(None),
        [Step::CluesApart(..)] => return Err(rejected(0, "these are not two clues out of each other's reach")),
        [Step::SearchShortened, rest @ ..] => {
            let (circuit, _, window) =
                geometry::shortened(problem).ok_or(rejected(0, "this board cannot be shortened"))?;
            let strays =
                |step: &Step| matches!(step, Step::Cut(set) if set.iter().any(|v| window.binary_search(v).is_err()));
            if let Some(index) = rest.iter().position(strays) {
                return Err(rejected(index + 1, "the cut reaches to where the board was shortened"));
            }
            let edges = EdgeFormula::new(&circuit, &window);
            return check_search(proof, 1, (&edges, None), edges.to_formula(stop)?, stop).map(Some);
        }
        [] | [.., Step::Deduce(_) | Step::Search(_) | Step::SearchNumbered | Step::Cut(_) | Step::Subtour(_)] => {
            return Err(rejected(proof.steps.len(), UNFINISHED));
        }
        _ => {}
    }
    if Circuit::slot_bound(problem) > Graph::MAX_SLOTS.into() {
        return Err(ProofError::TooLarge);
    }
    let (circuit, legend) = if proof.directed { Circuit::exact(problem) } else { Circuit::plain(problem) };
    let mut ledger = Ledger::new(circuit, &legend);
    for (index, step) in proof.steps.iter().enumerate() {
        stop.check()?;
        match step {
            Step::Deduce(deduction) => ledger.deduce(deduction).map_err(|cause| rejected(index, cause))?,
            Step::Conclude(obstruction) => {
                ledger.conclude(obstruction).map_err(|cause| rejected(index, cause))?;
                return nothing_follows(proof, index).map(|()| None);
            }
            Step::Eliminate(order) => {
                nothing_follows(proof, index)?;
                return elimination::check(&ledger.into_circuit(), order, index, stop).map(|()| None);
            }
            Step::SearchNumbered if legend.is_directed() || problem.network().is_some() => {
                return Err(rejected(index, "this step takes the plain form of a board"));
            }
            Step::Search(_) | Step::SearchNumbered => {
                let circuit = ledger.into_circuit();
                let window = match step {
                    Step::Search(Some(window)) => window.clone(),
                    _ => circuit.graph.vertices().collect(),
                };
                ledger::require_set(&circuit.graph, &window).map_err(|cause| rejected(index, cause))?;
                let edges = EdgeFormula::new(&circuit, &window);
                let mut formula = edges.to_formula(stop)?;
                edges.add_symmetry(&legend, &mut formula);
                if *step == Step::SearchNumbered {
                    numbering::add(&mut formula, &edges, (&circuit, &legend), stop)?;
                }
                return check_search(proof, index + 1, (&edges, Some(&circuit)), formula, stop).map(Some);
            }
            Step::SearchShortened => return Err(rejected(index, "this step can only be the first")),
            Step::Asymmetry(_) | Step::CluesApart(..) => return Err(rejected(index, "this step must stand alone")),
            Step::Cut(_) | Step::Subtour(_) | Step::Infer(_) => {
                return Err(rejected(index, "this step belongs after a search step"));
            }
        }
    }
    Err(rejected(proof.steps.len(), UNFINISHED))
}

/// Rings need the `circuit`, which a shortened board does not give: they might reach to where it was shortened.
fn check_search(
    proof: &Proof,
    first: usize,
    (edges, circuit): (&EdgeFormula, Option<&Circuit>),
    mut formula: Formula,
    stop: &Stop,
) -> Result<Clausal, ProofError> {
    let mut steps = proof.steps.iter().enumerate().skip(first).peekable();
    while let Some((index, Step::Cut(set))) = steps.next_if(|(_, step)| matches!(step, Step::Cut(_))) {
        stop.check()?;
        if !edges.add_cut(set, &mut formula) {
            return Err(rejected(
                index,
                "a cut is some vertices but not all, ascending, with its border in the search",
            ));
        }
    }
    let mut links = None;
    while let Some((index, Step::Subtour(ring))) = steps.next_if(|(_, step)| matches!(step, Step::Subtour(_))) {
        stop.check()?;
        let links = circuit.map(|circuit| &*links.get_or_insert_with(|| rings::Links::new(circuit)));
        let clause = links.and_then(|links| links.clause(ring, edges));
        formula.add(&clause.ok_or_else(|| rejected(index, "these vertices would close no short cycle"))?);
    }
    let mut database = rup::Database::new(&formula);
    let mut inferences = Vec::new();
    for (index, step) in steps {
        stop.check()?;
        stop.report("checking the proof", index as u64, Some(proof.steps.len() as u64));
        let Step::Infer(inference) = step else { return Err(rejected(index, "only inferences can follow the cuts")) };
        if database.apply(inference).map_err(|cause| rejected(index, cause))? {
            inferences.push(inference.clone());
        }
        if *inference == Inference::Lemma(Vec::new()) {
            nothing_follows(proof, index)?;
            return Ok(Clausal { formula, edges: edges.edges().to_vec(), inferences });
        }
    }
    Err(rejected(proof.steps.len(), UNFINISHED))
}

fn nothing_follows(proof: &Proof, last: usize) -> Result<(), ProofError> {
    if last + 1 == proof.steps.len() { Ok(()) } else { Err(rejected(last + 1, "the proof goes on after its end")) }
}
