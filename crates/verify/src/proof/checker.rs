//! Walks through the steps of a proof, and checks that they come in a valid order and end in a contradiction.
//!
//! A proof is a lone witness, or deductions followed by one of three endings: an obstruction, an elimination order or
//! a clausal proof. A clausal proof is a search step, then cuts, then subtours, and then inferences. A contraction
//! may come in place of the ending, and is then followed by a whole proof about the contracted graph.

use ktour_cnf::{Formula, Sink};
use ktour_problem::Problem;
use ktour_stop::Stop;

use super::edge_states::EdgeStates;
use super::error::{ProofError, rejected};
use super::formula::EdgeFormula;
use super::graph::ProofGraph;
use super::steps::{Inference, Obstruction, Step};
use super::subtours::Links;
use super::text::{Proof, assemble};
use super::{asymmetry, clues, contraction, counts, elimination, geometry, numbering, rup};

const UNFINISHED: &str = "the proof ends before it reaches a contradiction";

/// The clausal part of a proof, for other checkers.
#[derive(Debug)]
pub struct Clausal {
    /// The edge formula with its cuts and subtour clauses.
    pub formula: Formula,
    /// The edge of each variable, from the first. Later variables count edges, or number the squares.
    pub edges: Vec<(u32, u32)>,
    /// How many clauses, from the first, speak only of forced edges and degrees.
    pub degree_clauses: usize,
    /// If the squares are numbered, those that have a variable for each step.
    pub candidates: Vec<Vec<u32>>,
    /// The lemmas, and those deletions that every DRAT checker reads alike.
    pub inferences: Vec<Inference>,
}

impl Proof {
    /// Succeeds only if the problem has no tour.
    pub fn check(&self) -> Result<(), ProofError> {
        check(self, &Stop::never()).map(drop)
    }
}

/// [`Proof::check`] under a stop condition. It returns the clausal part of the proof, if there is one.
pub fn check(proof: &Proof, stop: &Stop) -> Result<Option<Clausal>, ProofError> {
    let problem = proof.problem();
    match &proof.steps[..] {
        [Step::Conclude(obstruction)] if geometry::holds(obstruction, problem) => Ok(None),
        &[Step::Asymmetry(reason)] if asymmetry::holds(reason, problem) => Ok(None),
        [Step::Asymmetry(_)] => Err(rejected(0, "this does not rule out a symmetric drawing")),
        &[Step::CluesApart(from, to)] if clues::are_apart(problem, [from, to], stop)? => Ok(None),
        [Step::CluesApart(..)] => Err(rejected(0, "these are not two clues out of each other's reach")),
        [] | [.., Step::Deduce(_) | Step::Search(_) | Step::SearchNumbered | Step::Cut(_) | Step::Subtour(_)] => {
            Err(rejected(proof.steps.len(), UNFINISHED))
        }
        _ => match check_up_to_inferences(proof, stop)? {
            Some((clausal, next)) => check_inferences(proof, next, clausal, stop).map(Some),
            None => Ok(None),
        },
    }
}

/// The formula that an unfinished clausal proof has built up. Inferences that refute it would complete the proof.
pub fn formula_of(proof: &Proof, stop: &Stop) -> Result<Clausal, ProofError> {
    let (clausal, _) = check_up_to_inferences(proof, stop)?.ok_or(rejected(0, "this proof has no search step"))?;
    Ok(clausal)
}

/// Gives `None` if the proof is complete without clauses. Otherwise it gives the formula, and the index of the step at
/// which the inferences begin.
fn check_up_to_inferences(proof: &Proof, stop: &Stop) -> Result<Option<(Clausal, usize)>, ProofError> {
    if proof.steps.first() == Some(&Step::SearchShortened) {
        return check_shortened(proof, stop).map(Some);
    }
    let graph = ProofGraph::new(proof.problem(), proof.directed)?;
    let mut states = EdgeStates::new(&graph);
    for (index, step) in proof.steps.iter().enumerate() {
        stop.check()?;
        let reject = |cause: String| rejected(index, cause);
        match step {
            Step::Deduce(deduction) => states.deduce(deduction).map_err(reject)?,
            Step::Conclude(obstruction) => {
                conclude(&states, obstruction).map_err(reject)?;
                return require_last(proof, index).map(|()| None);
            }
            Step::Contract(parts) => {
                let contracted = contraction::contract(&states, parts).map_err(reject)?;
                return check_contracted(proof, index + 1, &contracted, stop).map(|()| None);
            }
            Step::Eliminate(order) => {
                require_last(proof, index)?;
                return elimination::check(&states, order, index, stop).map(|()| None);
            }
            Step::SearchNumbered if graph.is_directed() => {
                return Err(rejected(index, "this step takes the plain form"));
            }
            Step::Search(_) | Step::SearchNumbered => {
                let window = if let Step::Search(Some(set)) = step { set.clone() } else { graph.vertices().collect() };
                graph.require_set(&window).map_err(reject)?;
                let mut edges = EdgeFormula::new(&states, &window, stop)?;
                if *step == Step::SearchNumbered {
                    numbering::add(&mut edges, stop)?;
                }
                return add_lazy_clauses(proof, index + 1, edges, stop).map(Some);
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

fn conclude(states: &EdgeStates, obstruction: &Obstruction) -> Result<(), String> {
    let holds = match obstruction {
        Obstruction::OddShortage { needy, supply } => counts::violate_tutte(states, needy, supply),
        Obstruction::WeightedCuts { weights, cuts } => counts::outweigh(states, weights, cuts),
        Obstruction::EvenSubtours => counts::has_even_subtours(states),
        _ => return states.conclude(obstruction),
    };
    if holds { Ok(()) } else { Err("this count does not rule out a tour".into()) }
}

/// Checks the steps from `first` on as a proof about the `contracted` graph.
fn check_contracted(proof: &Proof, first: usize, contracted: &Problem, stop: &Stop) -> Result<(), ProofError> {
    let steps = &proof.steps[first..];
    if let Some(again) = steps.iter().position(|step| matches!(step, Step::Contract(_))) {
        return Err(rejected(first + again, "a proof contracts only once"));
    }
    match check(&assemble(contracted, false, steps.to_vec()), stop) {
        Err(ProofError::Rejected { line, cause }) => Err(ProofError::Rejected { line: line + first as u64, cause }),
        result => result.map(drop),
    }
}

/// The short board and the long one agree only within the window, so no step may argue from anything outside it.
fn check_shortened(proof: &Proof, stop: &Stop) -> Result<(Clausal, usize), ProofError> {
    let short = geometry::ShortBoard::of(proof.problem()).ok_or(rejected(0, "this board cannot be shortened"))?;
    let graph = ProofGraph::new(&short.problem, false)?;
    let window: Vec<_> = graph.vertices().filter(|&vertex| short.is_unchanged(graph.square(vertex))).collect();
    for (index, step) in proof.steps.iter().enumerate() {
        match step {
            Step::Cut(set) if set.iter().any(|vertex| window.binary_search(vertex).is_err()) => {
                return Err(rejected(index, "the cut reaches to where the board was shortened"));
            }
            Step::Subtour(_) => return Err(rejected(index, "a shortened board takes no subtour clause")),
            _ => {}
        }
    }
    add_lazy_clauses(proof, 1, EdgeFormula::new(&EdgeStates::new(&graph), &window, stop)?, stop)
}

/// Adds the cuts and then the subtour clauses from step `next` on, and gives the index of the step after them.
fn add_lazy_clauses(
    proof: &Proof,
    mut next: usize,
    mut edges: EdgeFormula,
    stop: &Stop,
) -> Result<(Clausal, usize), ProofError> {
    const BAD_CUT: &str = "a cut is some vertices but not all, ascending, with its border in the search";
    while let Some(Step::Cut(set)) = proof.steps.get(next) {
        stop.check()?;
        edges.add_cut(set).ok_or_else(|| rejected(next, BAD_CUT))?;
        next += 1;
    }
    let mut links = None;
    while let Some(Step::Subtour(subtour)) = proof.steps.get(next) {
        stop.check()?;
        let clause = links.get_or_insert_with(|| Links::new(edges.states)).clause(subtour, &edges.variables);
        edges.formula.add(&clause.ok_or_else(|| rejected(next, "these vertices would close no subtour"))?);
        next += 1;
    }
    let EdgeFormula { formula, variables, degree_clauses, candidates, .. } = edges;
    Ok((Clausal { formula, edges: variables.edges, degree_clauses, candidates, inferences: Vec::new() }, next))
}

/// Checks that the steps from `first` on derive the empty clause, and records them in `clausal`.
fn check_inferences(proof: &Proof, first: usize, mut clausal: Clausal, stop: &Stop) -> Result<Clausal, ProofError> {
    let mut database = rup::Database::new(&clausal.formula);
    for (index, step) in proof.steps.iter().enumerate().skip(first) {
        stop.check()?;
        stop.report("checking the proof", index as u64, Some(proof.steps.len() as u64));
        let Step::Infer(inference) = step else { return Err(rejected(index, "only inferences can follow the cuts")) };
        if database.apply(inference).map_err(|cause| rejected(index, cause))? {
            clausal.inferences.push(inference.clone());
        }
        if *inference == Inference::Lemma(Vec::new()) {
            return require_last(proof, index).map(|()| clausal);
        }
    }
    Err(rejected(proof.steps.len(), UNFINISHED))
}

fn require_last(proof: &Proof, index: usize) -> Result<(), ProofError> {
    if index + 1 == proof.steps.len() { Ok(()) } else { Err(rejected(index + 1, "the proof goes on after its end")) }
}
